//! Documents, one file a format: text to a layout of prose and copied bytes.
