//! `{{name}}`, as ngx-translate has it.

use crate::message::rules::{braces, icu, percent};
use crate::message::syntax::Definition;

pub static MUSTACHE: Definition = Definition {
    reserved: &[percent::RESERVED, braces::RESERVED],
    ..Definition::of_rules(&[
        icu::EMBEDDED,
        braces::MUSTACHE,
        braces::POSSIBLE_FIELD,
        braces::STRAY_PAIR,
        percent::USUAL,
    ])
};
