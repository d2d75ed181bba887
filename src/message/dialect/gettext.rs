//! gettext's messages. A flag such as `c-format` names the language that formats a message, and
//! `msgfmt --check` holds the translation to that language's rules.

use super::{android, dotnet, java, qt};
use crate::message::rules::printf::{self, Certainty, Printf};
use crate::message::rules::{braces, icu, percent};
use crate::message::scan::{run_length, split_run};
use crate::message::syntax::{
    DialectDefinition, PluralConventions, Reserved, Rule, RuleReader, RuleResult, TextContext,
    found,
};
use crate::message::tree::{NodeKind, Placeholder, Requirement};

/// The syntax that a message's flags name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FormatFlag {
    C,
    Python,
    /// `str.format` in Python, and its like in Rust and C++.
    Braces,
    PythonAndBraces,
    Java,
    JavaPrintf,
    CSharp,
    Php,
    /// A printf that can number its arguments, if it numbers them all.
    NumberedPrintf,
    /// A printf that takes its arguments only in turn.
    UnnumberedPrintf,
    Ruby,
    Qt,
    Kde,
    Boost,
    Shell,
    Lisp,
    /// `no-c-format` and the like: `%` is text.
    Unformatted,
}

/// Each flag's name without its `-format`. Where a message has several, the first here decides.
const FLAG_NAMES: [(FormatFlag, &str); 15] = [
    (FormatFlag::Kde, "kde kde-kuit"),
    (FormatFlag::Qt, "qt qt-plural"),
    (FormatFlag::C, "c objc"),
    (FormatFlag::Python, "python"),
    (FormatFlag::Java, "java"),
    (FormatFlag::JavaPrintf, "java-printf"),
    (FormatFlag::CSharp, "csharp"),
    (FormatFlag::Php, "php"),
    (FormatFlag::NumberedPrintf, "javascript perl awk tcl elisp librep"),
    (FormatFlag::UnnumberedPrintf, "lua go object-pascal"),
    (FormatFlag::Ruby, "ruby"),
    (FormatFlag::Boost, "boost"),
    (FormatFlag::Shell, "sh"),
    (FormatFlag::Lisp, "lisp scheme"),
    (FormatFlag::Braces, "python-brace rust c++"),
];

impl FormatFlag {
    /// The syntax that `flags` name, if they name one that we know.
    pub(super) fn among<'a>(flags: impl Iterator<Item = &'a str>) -> Option<Self> {
        let names = flags.filter_map(|flag| flag.strip_suffix("-format"));
        let names: Vec<_> = names.map(|name| name.trim_start_matches("possible-")).collect();
        let mut listed = FLAG_NAMES.iter();
        let named = listed.find(|(_, known)| known.split(' ').any(|name| names.contains(&name)));
        let denies_printf = |name: &&str| name.starts_with("no-") && !name.ends_with("-brace");
        match named {
            Some((Self::Python, _)) if names.contains(&"python-brace") => {
                Some(Self::PythonAndBraces)
            }
            Some((flag, _)) => Some(*flag),
            None => names.iter().any(denies_printf).then_some(Self::Unformatted),
        }
    }

    /// The syntax of the messages with this flag.
    pub(super) fn definition(self) -> &'static DialectDefinition {
        match self {
            Self::C => &C,
            Self::Python => &PYTHON,
            Self::Braces => &BRACES,
            Self::PythonAndBraces => &PYTHON_AND_BRACES,
            Self::Java => &JAVA,
            Self::JavaPrintf => &JAVA_PRINTF,
            Self::CSharp => &C_SHARP,
            Self::Php => &PHP,
            Self::NumberedPrintf => &NUMBERED_PRINTF,
            Self::UnnumberedPrintf => &UNNUMBERED_PRINTF,
            Self::Ruby => &RUBY,
            Self::Qt => &QT,
            Self::Kde => &KDE,
            Self::Boost => &BOOST,
            Self::Shell => &SHELL,
            Self::Lisp => &LISP,
            Self::Unformatted => &UNFORMATTED,
        }
    }
}

/// For a message with no flag. Any language may read it, so its arguments are never numbered:
/// Python's cannot be.
pub static UNFLAGGED: DialectDefinition = DialectDefinition {
    reserved: &[percent::RESERVED, Reserved { when: braces::are_used, ..braces::RESERVED }],
    ..DialectDefinition::of_rules(&[
        icu::EMBEDDED,
        braces::MUSTACHE,
        braces::FIELD,
        braces::DOUBLED,
        braces::STRAY,
        percent::DATE,
        percent::ESCAPED,
        percent::RUBY_BRACES,
        Rule::new("%", |reader| c_directive(&ANY_PRINTF, reader)),
        percent::POSSIBLE_NUMBERED,
        percent::STRAY,
    ])
};

static UNFORMATTED: DialectDefinition = DialectDefinition::of_rules(&[
    braces::MUSTACHE,
    braces::FIELD,
    percent::DATE,
    percent::PLAIN_PRINTF,
]);

static C: DialectDefinition = DialectDefinition {
    validate: printf::validate_numbering,
    ..of_printf(&printf_rules(|reader| c_directive(&C_PRINTF, reader)))
};

static PYTHON: DialectDefinition = DialectDefinition {
    validate: printf::validate_unnumbered,
    ..of_printf(&printf_rules(|reader| PYTHON_PRINTF.read(reader)))
};

static BRACES: DialectDefinition = DialectDefinition {
    reserved: &[braces::RESERVED_DOUBLED],
    escape: escape_by_doubling,
    ..checked(DialectDefinition::of_rules(&[
        braces::DOUBLED,
        braces::TIGHT_FIELD,
        braces::STRAY,
        percent::PLAIN_PRINTF,
    ]))
};

static PYTHON_AND_BRACES: DialectDefinition = DialectDefinition {
    validate: printf::validate_unnumbered,
    reserved: &[DECLARED_PERCENT, braces::RESERVED_DOUBLED],
    escape: escape_by_doubling,
    ..checked(DialectDefinition::of_rules(&[
        braces::DOUBLED,
        braces::TIGHT_FIELD,
        braces::STRAY,
        percent::ESCAPED,
        Rule::new("%", |reader| PYTHON_PRINTF.read(reader)),
        percent::STRAY,
    ]))
};

static JAVA: DialectDefinition = checked(java::MESSAGE_FORMAT);

static JAVA_PRINTF: DialectDefinition = of_printf(&printf_rules(|reader| {
    android::formatter(&Printf { certainty: Certainty::Declared, ..android::FORMATTER }, reader)
}));

static C_SHARP: DialectDefinition = checked(dotnet::COMPOSITE_FORMAT);

static PHP: DialectDefinition = of_printf(&NUMBERED_RULES);

static NUMBERED_PRINTF: DialectDefinition =
    DialectDefinition { validate: printf::validate_unmixed, ..of_printf(&NUMBERED_RULES) };

static UNNUMBERED_PRINTF: DialectDefinition = DialectDefinition {
    validate: printf::validate_unnumbered,
    ..of_printf(&printf_rules(|reader| IN_TURN_PRINTF.read(reader)))
};

static RUBY: DialectDefinition = DialectDefinition {
    validate: printf::validate_unmixed,
    ..of_printf(&printf_rules(ruby_directive))
};

static QT: DialectDefinition = checked(DialectDefinition::of_rules(&[
    qt::COUNT,
    Rule::new("%", |reader| numbered(reader, Requirement::ShownAlways)),
    braces::FIELD,
]));

/// The count is always the first number among the arguments, and the singular may leave it out.
static KDE: DialectDefinition = checked(DialectDefinition::of_rules(&[
    Rule::new("%", |reader| numbered(reader, Requirement::Shown)),
    braces::FIELD,
]));

static BOOST: DialectDefinition =
    of_printf(&printf_rules(|reader| boost_argument(reader).or_else(|| OTHER_PRINTF.read(reader))));

static SHELL: DialectDefinition = DialectDefinition {
    reserved: &[Reserved {
        characters: "$",
        when: |_, _| true,
        cause: "a $ that starts no variable",
    }],
    ..checked(DialectDefinition::of_rules(&[Rule::new("$", shell_variable)]))
};

static LISP: DialectDefinition =
    checked(DialectDefinition::of_rules(&[Rule::new("~", lisp_directive)]));

const ANY_PRINTF: Printf = Printf {
    flags: "-+#0' ",
    conversions: "disuoxXfFeEgGcrp",
    certainty: Certainty::Usual,
    ..Printf::PLAIN
};

const C_PRINTF: Printf = Printf {
    flags: "-+#0' I",
    conversions: "diouxXeEfFgGaAcCsSpn@",
    certainty: Certainty::Declared,
    has_names: false,
    can_number: true,
    uses_every_argument: false,
};

const PYTHON_PRINTF: Printf =
    Printf { conversions: "diouxXeEfFgGcrsa", has_names: true, ..IN_TURN_PRINTF };

/// The conversions of all the other languages together.
const OTHER_PRINTF: Printf = Printf {
    flags: "-+#0' ",
    conversions: "abcdefgijopqstuvxABEFGSTUX",
    can_number: false,
    ..C_PRINTF
};

const IN_TURN_PRINTF: Printf = Printf { flags: "-+#0 ", uses_every_argument: true, ..OTHER_PRINTF };

const NUMBERED_RULES: [Rule; 6] =
    printf_rules(|reader| Printf { can_number: true, ..OTHER_PRINTF }.read(reader));

const DECLARED_PERCENT: Reserved = Reserved { when: |_, _| true, ..percent::RESERVED };

/// `definition`, for a message that `msgfmt` checks.
const fn checked(definition: DialectDefinition) -> DialectDefinition {
    DialectDefinition {
        plurals: PluralConventions { follows_plural: true, ..definition.plurals },
        ..definition
    }
}

/// The rules of a language whose placeholders `directive` reads. A program may fill in braces too.
const fn printf_rules(directive: fn(&mut RuleReader) -> RuleResult) -> [Rule; 6] {
    let directive = Rule::new("%", directive);
    [percent::DATE, percent::ESCAPED, directive, percent::STRAY, braces::MUSTACHE, braces::FIELD]
}

const fn of_printf(rules: &'static [Rule]) -> DialectDefinition {
    DialectDefinition {
        reserved: &[DECLARED_PERCENT],
        ..checked(DialectDefinition::of_rules(rules))
    }
}

fn escape_by_doubling(text: &str, out: &mut String, context: TextContext) {
    out.push_str(&context.usage.doubled(text, "%{}"));
}

/// C adds glibc's error message `%m`, and macros such as `%<PRIu64>`.
fn c_directive(printf: &Printf, reader: &mut RuleReader) -> RuleResult {
    let rest = reader.rest();
    if rest.strip_prefix("%m").is_some_and(|after| !after.starts_with(char::is_alphabetic)) {
        return found(2, Placeholder::new("%m"));
    }
    let start = 1 + printf::position(&rest[1..]).len();
    let Some(name) = rest[start..].strip_prefix("<PRI") else { return printf.read(reader) };
    let length = start + run_length(name, printf::is_in_name) + "<PRI>".len();
    let token = rest.get(..length).filter(|token| token.ends_with('>'))?;
    found(length, printf.argument(reader, token, &token[start..]))
}

fn ruby_directive(reader: &mut RuleReader) -> RuleResult {
    let named = [percent::RUBY_BRACES, percent::RUBY_FORMATTED];
    named.iter().find_map(|rule| (rule.read)(reader)).or_else(|| IN_TURN_PRINTF.read(reader))
}

/// `%1`. Unlike Qt itself, `msgfmt` does not let a translation write `%L1` for it.
fn numbered(reader: &RuleReader, requirement: Requirement) -> RuleResult {
    let token = qt::numbered(reader.rest())?;
    found(token.len(), Placeholder { requirement, ..Placeholder::new(token) })
}

/// `%1%`.
fn boost_argument(reader: &RuleReader) -> RuleResult {
    let length = qt::numbered(reader.rest())?.len() + 1;
    let token = reader.rest().get(..length).filter(|token| token.ends_with('%'))?;
    found(length, Placeholder::new(token))
}

/// `$name` and `${name}`.
fn shell_variable(reader: &mut RuleReader) -> RuleResult {
    let rest = reader.rest();
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let (name, length) = match braces::inside(&rest[1..]) {
        Some(name) => (name, name.len() + "${}".len()),
        None => {
            let (name, _) = split_run(&rest[1..], is_in_name);
            (name, name.len() + 1)
        }
    };
    if name.starts_with(|c: char| !c.is_ascii_digit()) && name.chars().all(is_in_name) {
        found(length, Placeholder::labelled(format!("${name}"), &rest[..length]))
    } else {
        found(1, NodeKind::Stray('$'))
    }
}

/// `~a`, `~10,2f`, `~%`. Each must stay as it is, and in its turn.
fn lisp_directive(reader: &mut RuleReader) -> RuleResult {
    let rest = reader.rest();
    let (options, after) = split_run(&rest[1..], |c| c.is_ascii_digit() || ",:@".contains(c));
    let token = &rest[..1 + options.len() + after.chars().next()?.len_utf8()];
    found(token.len(), IN_TURN_PRINTF.argument(reader, token, &token.to_ascii_lowercase()))
}
