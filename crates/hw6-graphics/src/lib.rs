//! The hw6-graphics crate.
