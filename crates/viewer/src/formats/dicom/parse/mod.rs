//! From bytes to the elements that are kept, and their values as text and numbers.

mod characters;
pub mod clock;
pub mod csa;
mod elements;
mod frame_elements;
pub mod ge;
mod guard;
mod parser;
pub mod tags;

pub use clock::DAY;
pub use elements::Elements;
pub use frame_elements::FrameElements;
pub use guard::{is_decoding, without_panic};
pub use parser::{DECOMPRESS, Extras, Parser, PixelData, overrun, unsupported_syntax};
