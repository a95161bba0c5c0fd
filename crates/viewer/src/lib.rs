//! The viewer crate.
