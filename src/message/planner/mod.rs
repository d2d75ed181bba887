//! The plural planner: which forms a target needs, and which of the source's each is made from.
//!
//! Forms may be entries of a catalog (`entries`) or branches inside one string (`branches`). Both
//! ask `wording` whether the source's singular can serve the counts of a target's form.

mod branch_plan;
mod branches;
mod by_category;
mod by_place;
mod entries;
mod served_counts;
mod wording;

pub use branch_plan::NewCategories;
pub use branches::plan_branches;
pub use entries::{Leeway, PlannedForm, Planner, SourceForm};
pub use served_counts::{assign_served_counts, unserved_counts};
