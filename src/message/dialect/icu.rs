//! ICU MessageFormat, as FormatJS reads it for react-intl and next-intl, and as ICU itself does.

use crate::message::rules::icu::{self, ApostropheQuoting, IcuGrammar};
use crate::message::syntax::{DialectDefinition, Invalidity};

pub static FORMAT_JS: DialectDefinition = DialectDefinition {
    escape: |text, out, context| icu::escape(&FORMAT_JS_GRAMMAR, text, out, context),
    has_quotes: |_| true,
    invalid_is: Invalidity::MessageWithoutPlaceholders,
    ..DialectDefinition::of_grammar("{}'", |text| FORMAT_JS_GRAMMAR.parse(text))
};

/// ICU's own. It serves plain text in which FormatJS would refuse a tag or a type of argument.
pub static CLASSIC: DialectDefinition = DialectDefinition {
    escape: |text, out, context| icu::escape(&CLASSIC_GRAMMAR, text, out, context),
    has_quotes: |_| true,
    ..DialectDefinition::of_grammar("{}'", |text| CLASSIC_GRAMMAR.parse(text))
};

const FORMAT_JS_GRAMMAR: IcuGrammar = IcuGrammar {
    has_tags: true,
    has_pound: true,
    allows_lone_brace: true,
    quoting: ApostropheQuoting::BeforeSyntax,
    argument_types: &["number", "date", "time"],
};

const CLASSIC_GRAMMAR: IcuGrammar = IcuGrammar {
    has_tags: false,
    argument_types: &["number", "date", "time", "spellout", "ordinal", "duration"],
    ..FORMAT_JS_GRAMMAR
};
