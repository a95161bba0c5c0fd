//! A line as it is typed at the window's prompt: the command's settings, with a few liberties.

mod choices;
mod order;
mod phrases;

pub use choices::{Choices, offered};
pub use order::Order;
pub use phrases::about;
