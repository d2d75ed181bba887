//! Tells a misspelt option, which must not be ignored, from an argument that a client adds to all.

use super::Param;

/// Options that limit what a tool does. A tool that lacks one refuses it, since it would otherwise
/// do more than the caller meant.
const RESTRAINTS: [&str; 5] = ["dryRun", "locales", "keys", "sets", "missingOnly"];
/// A name up to this length may have one typo, and a longer one two. Shorter names are not compared
/// by their start.
const SHORT_NAME_CHARS: usize = 4;
/// No option's name is nearly this long, and comparing names takes time.
const MAX_OPTION_BYTES: usize = 40;

/// Whether the unknown argument `name` was probably meant for this tool.
pub fn looks_like_an_option(name: &str, params: &[Param]) -> bool {
    if name.len() > MAX_OPTION_BYTES {
        return false;
    }
    let name = folded(name);
    RESTRAINTS.iter().any(|restraint| folded(restraint) == name)
        || params.iter().any(|param| resembles(&name, &folded(param.name)))
}

/// `dry_run` and `DryRun` both become `dryrun`.
fn folded(name: &str) -> String {
    name.to_lowercase().replace(['_', '-', ' '], "")
}

fn resembles(name: &str, option: &str) -> bool {
    let shorter = name.len().min(option.len());
    let most_slips = if shorter <= SHORT_NAME_CHARS { 1 } else { 2 };
    // `sourceLang` means `source`, and `contextId` is a client's own.
    let shares_start = shorter >= SHORT_NAME_CHARS
        && !name.ends_with("id")
        && (name.starts_with(option) || option.starts_with(name));
    shares_start || strsim::osa_distance(name, option) <= most_slips
}
