//! The hw10-recursion crate.
