//! The command line: flags, help, text and JSON, files, progress and exit statuses. Only this module
//! prints, or names a flag.

pub(crate) mod console;
mod drawings;
pub(crate) mod failure;
mod help;
mod run;
mod shared_flags;
mod show;
pub(crate) mod terminal;
mod volume;

pub use run::{command_line, flag_names, main, open};
