//! The limits of a list and a board, which the errors quote.

pub(super) const MAX_WORDS: usize = 1000;
pub(super) const MAX_LETTERS: usize = 50;
pub(super) const MAX_SIDE: usize = 500;
