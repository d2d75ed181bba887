//! How a tool declares its parameters.

/// A name, a code, a key or a path. gettext's keys are whole paragraphs.
pub const MAX_NAME_CHARS: usize = 20_000;

/// One parameter of a tool, or one field of a record.
pub struct Param {
    pub name: &'static str,
    pub kind: Kind,
    pub required: bool,
    pub description: &'static str,
}

/// What a parameter takes.
pub enum Kind {
    /// A short string, of which `""` means absent.
    Name,
    /// Text to translate or to search for. It is never parsed: it may be `[1]` or `null`.
    Prose,
    /// A string of which `""` and null mean themselves. `max` counts UTF-16 units.
    Exact {
        max: usize,
    },
    Choice(&'static [&'static str]),
    Switch,
    Number {
        min: u64,
        max: u64,
    },
    Names {
        max: usize,
    },
    ProseList {
        max: usize,
    },
    Records {
        fields: &'static [Param],
        max: usize,
    },
    /// Records that the tool checks one by one, so that a bad one does not stop the others.
    Batch {
        fields: &'static [Param],
        max: usize,
    },
}

impl Param {
    pub const fn required(name: &'static str, kind: Kind, description: &'static str) -> Self {
        Self { name, kind, required: true, description }
    }

    pub const fn optional(name: &'static str, kind: Kind, description: &'static str) -> Self {
        Self { name, kind, required: false, description }
    }
}

impl Kind {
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
