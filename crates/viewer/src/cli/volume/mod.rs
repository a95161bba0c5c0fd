//! The volume scene's command.

mod answers;
mod build;
mod command_line;
mod export;
mod flags;
mod info;
mod job;
mod options;
mod outputs;
mod page;

pub use command_line::command_line;
pub use export::print_on_terminal;
pub use flags::COMMAND;
pub use job::Job;
