//! ICU MessageFormat.
