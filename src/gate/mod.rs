//! The integrity gate: what a translation must keep of its source before it may be written.
