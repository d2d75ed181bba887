//! Finds what a model must not touch in ordinary text.
