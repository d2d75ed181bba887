//! `{{name}}`, as ngx-translate has it.

use crate::message::rules::{braces, icu, percent};
use crate::message::syntax::DialectDefinition;

pub static MUSTACHE: DialectDefinition = DialectDefinition {
    reserved: &[percent::RESERVED, braces::RESERVED],
    ..DialectDefinition::of_rules(&[
        icu::EMBEDDED,
        braces::MUSTACHE,
        braces::POSSIBLE_FIELD,
        braces::STRAY_PAIR,
        percent::USUAL,
    ])
};
