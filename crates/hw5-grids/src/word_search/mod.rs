//! Finding words on a board, and hiding them there.

mod cell;
mod columns;
mod error;
mod headings;
mod hider;
mod limits;
mod make_word_search;
mod placement;
mod puzzle;
mod rude;
mod trie;
mod typed_list;
mod typed_rows;
mod wildcards;
mod word_list;

pub use cell::{Cell, ParseCellError};
pub use error::PuzzleError;
pub use make_word_search::{make_word_search, make_word_search_from};
pub use placement::Placement;
pub use puzzle::{Directions, Puzzle, PuzzleOptions};
pub use wildcards::word_search_with_integer_wildcards;
pub use word_list::WordList;
