//! The tools with which an agent works on many entries a call, and on the keys themselves.

mod entries_list;
mod entries_write;
mod key_add;
mod key_remove;
mod key_rename;
mod listed_entry;
mod page;
mod query;
mod review_decide;
mod shared;
mod similar;

use super::Tool;

pub static TOOLS: &[Tool] = &[
    entries_list::TOOL,
    entries_write::TOOL,
    review_decide::TOOL,
    key_add::TOOL,
    key_rename::TOOL,
    key_remove::TOOL,
];
