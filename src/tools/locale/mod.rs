//! The tools of a locale project.

mod glossary_get;
mod glossary_write;
mod key_integrity;
mod key_value;
mod locale_integrity;
mod lock_state;
mod page;
mod project_baseline;
mod project_check;
mod project_doctor;
mod project_init;
mod project_snapshot;
mod review_queue;
mod shared;
mod status_check;
mod status_diff;
mod translation_edit_entry;
mod translation_retranslate_entry;
mod translation_translate_pending;
mod usage_summary;

use super::Tool;

pub static TOOLS: &[Tool] = &[
    project_snapshot::TOOL,
    status_check::TOOL,
    status_diff::TOOL,
    glossary_get::TOOL,
    glossary_write::TOOL,
    lock_state::TOOL,
    key_integrity::TOOL,
    locale_integrity::TOOL,
    key_value::TOOL,
    translation_edit_entry::TOOL,
    translation_retranslate_entry::TOOL,
    translation_translate_pending::TOOL,
    review_queue::TOOL,
    usage_summary::TOOL,
    project_init::TOOL,
    project_doctor::TOOL,
    project_check::TOOL,
    project_baseline::TOOL,
];
