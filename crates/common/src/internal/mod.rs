//! Plumbing that the workspace's crates share. It is no part of this crate's interface.

mod parallel;
mod random;
mod replace;

pub use parallel::{cores, for_each_in_parallel};
pub use random::Rng;
pub use replace::replace_file;
