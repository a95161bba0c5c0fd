//! The one vocabulary of the command line and the library.

pub mod args;
pub mod command;
pub mod open;
pub mod request;
pub mod table;
pub mod values;
