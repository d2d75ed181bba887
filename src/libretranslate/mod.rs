//! The typed client: codes, limits, pacing and errors.
