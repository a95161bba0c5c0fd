//! Finding words on a board, and hiding them there.

mod hider;
mod make_word_search;
mod placement;
mod puzzle;
mod trie;
mod wildcards;
mod word_list;

pub use make_word_search::make_word_search;
pub use placement::Placement;
pub use puzzle::{Directions, Puzzle, PuzzleOptions};
pub use wildcards::{Cell, ParseCellError, word_search_with_integer_wildcards};
pub use word_list::{PuzzleError, WordList};
