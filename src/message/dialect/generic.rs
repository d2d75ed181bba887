//! The commonest placeholders of all platforms, for a format that does not say who reads it.

use crate::message::rules::{braces, icu, percent};
use crate::message::syntax::DialectDefinition;

pub static GENERIC: DialectDefinition = DialectDefinition {
    reserved: &[percent::RESERVED],
    ..DialectDefinition::of_rules(&[
        icu::EMBEDDED,
        braces::MUSTACHE,
        braces::FIELD,
        percent::RUBY_BRACES,
        percent::POSSIBLE_NUMBERED,
        percent::USUAL,
    ])
};
