//! The command line: flags, help, text and JSON, files, progress and exit statuses. Only this module
//! prints, or names a flag.

mod args;
mod console;
mod drawings;
mod failure;
mod files;
mod help;
mod json;
mod run;
mod shared_flags;
mod show;
mod terminal;
mod values;
mod volume;

pub use run::{command_line, flag_names, main, open};
