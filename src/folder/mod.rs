//! The granted folder: paths that stay inside it, and writes that are whole or absent.
