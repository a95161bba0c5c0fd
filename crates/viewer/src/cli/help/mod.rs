//! What the viewer says of itself: its help, and completions for shells. The flags in both come
//! from the tables that parse them.

mod command;
mod completions;
mod page;
mod text;
mod topics;

pub use command::Command;
pub use completions::script;
pub use text::{brief, full, on};
