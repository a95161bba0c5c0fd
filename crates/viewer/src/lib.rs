//! The inside of the `viewer` command, shared with its tests and benchmarks.
//!
//! None of it is promised. The viewer's interface is its command line, its keys and its files.
#![doc(hidden)]
#![allow(missing_docs, clippy::missing_errors_doc)]

pub mod app;
mod args;
mod command;
mod export;
mod failure;
mod file_name;
pub mod input;
mod panel;
pub mod scan;
mod scene;
mod scenes;
mod window;

pub use command::{main, open};
