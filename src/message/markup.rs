//! Tags inside a string.
