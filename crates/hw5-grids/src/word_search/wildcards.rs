use std::fmt;
use std::num::{IntErrorKind, NonZeroUsize};
use std::str::FromStr;

use common::{Grid, Pos, Step};
use itertools::Itertools;

use super::Placement;

/// Where `word` first appears on `board`, trying cells and then directions in reading order.
///
/// A wildcard takes one cell and exactly its count of letters. The empty word is not found.
pub fn word_search_with_integer_wildcards(board: &Grid<Cell>, word: &str) -> Option<Placement> {
    let word: Vec<char> = word.chars().collect();
    board.positions().find_map(|start| word_search_from_cell(board, &word, start))
}

fn word_search_from_cell(board: &Grid<Cell>, word: &[char], start: Pos) -> Option<Placement> {
    Step::KING
        .into_iter()
        .find(|&direction| word_search_from_cell_in_direction(board, word, start, direction))
        .map(|direction| Placement { start, direction })
}

fn word_search_from_cell_in_direction(
    board: &Grid<Cell>,
    word: &[char],
    start: Pos,
    direction: Step,
) -> bool {
    let mut rest = word;
    for pos in std::iter::successors(Some(start), |&pos| board.step(pos, direction)) {
        let after = match board[pos] {
            Cell::Letter(letter) => rest.strip_prefix(&[letter]),
            Cell::Wildcard(count) => rest.get(count.get()..),
        };
        match after {
            None => return false,
            Some([]) => return true,
            Some(letters) => rest = letters,
        }
    }
    false
}

/// A cell of a board with wildcards. `"p"` parses to a letter, and `"2"` to a wildcard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    /// Matches this letter, in this case.
    Letter(char),
    /// Matches exactly this many letters.
    Wildcard(NonZeroUsize),
}

/// Always a letter: `Cell::from('2')` matches only the character 2. For a wildcard, parse `"2"`.
impl From<char> for Cell {
    fn from(letter: char) -> Self {
        Self::Letter(letter)
    }
}

impl FromStr for Cell {
    type Err = ParseCellError;

    fn from_str(text: &str) -> Result<Self, ParseCellError> {
        let refusal = || ParseCellError(text.to_owned());
        if !text.bytes().all(|byte| byte.is_ascii_digit()) {
            return text.chars().exactly_one().map(Self::Letter).map_err(|_| refusal());
        }
        match text.parse() {
            Ok(count) => Ok(Self::Wildcard(count)),
            // No word is that long, so the largest count matches the same words: none.
            Err(error) if *error.kind() == IntErrorKind::PosOverflow => {
                Ok(Self::Wildcard(NonZeroUsize::MAX))
            }
            Err(_) => Err(refusal()),
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Letter(letter) => letter.fmt(f),
            Self::Wildcard(count) => count.fmt(f),
        }
    }
}

/// Text that is not a [`Cell`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseCellError(String);

impl fmt::Display for ParseCellError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} is neither one letter nor a count of 1 or more", self.0)
    }
}

impl std::error::Error for ParseCellError {}
