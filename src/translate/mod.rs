//! The pipeline: split, mask, send, verify, restore.
