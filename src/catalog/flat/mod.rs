//! Catalogs that list their entries line by line.

pub mod fluent;
pub mod gettext;
pub mod ini;
mod lines;
pub mod properties;
#[cfg(test)]
mod testing;
