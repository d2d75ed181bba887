//! The pieces of syntax that several dialects share. A dialect lists the ones that it has.

pub mod braces;
pub mod icu;
pub mod percent;
pub mod pipes;
pub mod printf;
pub mod xml;
