//! How much a run may tidy.

/// What `tidy::plan` may do.
#[derive(Clone, Copy)]
pub struct TidyOptions {
    /// Whether translations follow their renamed keys.
    pub follows_keys: bool,
    /// Whether orphans are removed.
    pub prunes: bool,
    /// Whether the run has read every catalog, and so knows which records nothing needs any more.
    pub sees_everything: bool,
}
