//! The ways in which an MCP client reaches the component.

mod busy_poll;
pub mod http;
mod lines;
pub mod signals;
mod socket;
pub mod stdio;
mod streams;
mod threads;
