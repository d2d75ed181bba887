//! The arguments that several of these tools take.

use crate::project::{MAX_SETS, MAX_TARGETS};
use crate::tools::{Param, ParamKind};

pub const LOCALES: Param = Param::optional(
    "locales",
    ParamKind::Names { max: MAX_TARGETS },
    "Target locales. Default: all.",
);
pub const SETS: Param =
    Param::optional("sets", ParamKind::Names { max: MAX_SETS }, "Names of sets. Default: all.");
pub const LOCALE: Param =
    Param::required("locale", ParamKind::Name, "A target locale from the config.");
pub const KEY: Param =
    Param::required("key", ParamKind::Name, "The key, spelled as status_diff lists it.");
