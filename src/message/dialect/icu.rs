//! ICU MessageFormat, as FormatJS reads it for react-intl and next-intl, and as ICU itself does.

use crate::message::rules::icu::{self, Grammar, Quoting};
use crate::message::syntax::{Definition, Invalidity};

pub static FORMAT_JS: Definition = Definition {
    escape: |text, out, context| icu::escape(&FORMAT_JS_GRAMMAR, text, out, context),
    has_quotes: |_| true,
    invalid_is: Invalidity::MessageWithoutPlaceholders,
    ..Definition::of_grammar("{}'", |text| FORMAT_JS_GRAMMAR.parse(text))
};

/// It serves plain text in which FormatJS finds fault with a tag or a type of argument.
pub static CLASSIC: Definition = Definition {
    escape: |text, out, context| icu::escape(&CLASSIC_GRAMMAR, text, out, context),
    has_quotes: |_| true,
    ..Definition::of_grammar("{}'", |text| CLASSIC_GRAMMAR.parse(text))
};

const FORMAT_JS_GRAMMAR: Grammar = Grammar {
    has_tags: true,
    has_pound: true,
    allows_lone_brace: true,
    quoting: Quoting::BeforeSyntax,
    argument_types: &["number", "date", "time"],
};

const CLASSIC_GRAMMAR: Grammar = Grammar {
    has_tags: false,
    argument_types: &["number", "date", "time", "spellout", "ordinal", "duration"],
    ..FORMAT_JS_GRAMMAR
};
