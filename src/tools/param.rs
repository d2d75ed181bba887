//! How a tool declares its parameters.

/// A name, a code, a key or a path. gettext's keys are whole paragraphs.
pub const MAX_NAME_CHARS: usize = 20_000;

/// One parameter of a tool, or one field of a record.
pub struct Param {
    pub name: &'static str,
    pub kind: ParamKind,
    pub required: bool,
    pub description: &'static str,
}

/// What a parameter takes.
pub enum ParamKind {
    /// A code, a key or a path. `""` counts as absent.
    Name,
    /// Text to translate or to search for. It is never parsed: it may be `[1]` or `null`.
    Prose,
    /// A string of which `""` and null mean themselves. `max` counts UTF-16 units.
    Exact { max: usize },
    /// One of these words, in any case.
    Choice(&'static [&'static str]),
    /// True or false.
    Switch,
    /// A whole number.
    Number { min: u64, max: u64 },
    /// A list of 1 to `max` names.
    Names { max: usize },
    /// A list of 1 to `max` texts.
    ProseList { max: usize },
    /// A list of objects, each checked against `fields`.
    Records { fields: &'static [Param], max: usize },
    /// Records that the tool checks one by one, so that a bad one does not stop the others.
    Batch { fields: &'static [Param], max: usize },
}

impl Param {
    /// A parameter without which the call fails.
    pub const fn required(name: &'static str, kind: ParamKind, description: &'static str) -> Self {
        Self { name, kind, required: true, description }
    }

    /// A parameter that may be left out.
    pub const fn optional(name: &'static str, kind: ParamKind, description: &'static str) -> Self {
        Self { name, kind, required: false, description }
    }
}

impl ParamKind {
    /// What a value of this kind must be, in words.
    pub fn expected(&self) -> String {
        match self {
            Self::Name => format!("a string of 1 to {MAX_NAME_CHARS} characters"),
            Self::Prose => "a string".into(),
            Self::Exact { max } => format!("a string of at most {max} characters"),
            Self::Choice(choices) => format!("one of {}", choices.join(", ")),
            Self::Switch => "true or false".into(),
            Self::Number { min, max } => format!("a whole number from {min} to {max}"),
            Self::Names { max } | Self::ProseList { max } => {
                format!("an array of 1 to {max} strings")
            }
            Self::Records { max, .. } => format!("an array of at most {max} objects"),
            Self::Batch { max, .. } => format!("an array of 1 to {max} objects"),
        }
    }
}
