//! The commands of the scenes that are made of shapes.

mod commands;
mod export;

pub use commands::{COMMANDS, open};
pub use export::{export, natural_size};
