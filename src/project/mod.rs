//! Locale projects: config, key states, lock, glossary, gate and runs.
