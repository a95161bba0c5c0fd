use common::internal::Rng;
use common::{Grid, Step};

use super::hider::Hider;
use super::trie::Trie;
use super::{Placement, PuzzleError, WordList};

/// Each try that fails makes the board a little larger.
const TRIES: usize = 24;

/// A word search to hand out, with its key.
///
/// Every word can be read exactly once, in any of the eight directions. A palindrome's second
/// reading does not count, and nor does a word inside another listed word.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    letters: Grid<char>,
    answers: Vec<(String, Placement)>,
}

impl Puzzle {
    /// Hides the words on a square board. The same list and options give the same puzzle.
    ///
    /// # Errors
    /// [`PuzzleError::NoArrangement`] if 24 tries fail, which takes hundreds of very short words.
    pub fn generate(list: &WordList, options: PuzzleOptions) -> Result<Self, PuzzleError> {
        let words: Vec<Vec<char>> = list.words().iter().map(|w| w.chars().collect()).collect();
        let (trie, directions) = (Trie::new(&words), options.directions.steps());
        let mut rng = Rng::new(options.seed);
        let sides =
            std::iter::successors(Some(first_side(&words)), |side| Some(side + 1 + side / 30));
        let (letters, placements) = sides
            .take(TRIES)
            .find_map(|side| Hider::new(&words, &trie, directions, side, &mut rng).hide_all())
            .ok_or(PuzzleError::NoArrangement)?;
        Ok(Self { letters, answers: list.words().iter().cloned().zip(placements).collect() })
    }

    /// The board.
    pub fn letters(&self) -> &Grid<char> {
        &self.letters
    }

    /// Each word and where it is, in the list's order.
    pub fn answers(&self) -> impl ExactSizeIterator<Item = (&str, Placement)> {
        self.answers.iter().map(|(word, placement)| (word.as_str(), *placement))
    }
}

/// Short lists get room for filler. Long ones are packed, so that the print stays large.
fn first_side(words: &[Vec<char>]) -> usize {
    let letters: usize = words.iter().map(Vec::len).sum();
    let side_at = |letters_a_cell: f64| (letters as f64 / letters_a_cell).sqrt().ceil() as usize;
    let longest = words.iter().map(Vec::len).max().unwrap_or(0);
    // Crossings let 1.12 letters a cell fit at once. More takes a search, which is worth its time
    // where it keeps the board within a side of 26 or 27. On larger boards a word sees fewer crossings.
    let packed = match side_at(1.23) {
        ..=26 => side_at(1.12).min(26),
        27 => 27,
        _ => side_at(1.05),
    };
    side_at(0.55).clamp(6, 20).max(packed).max(longest)
}

/// How to make a [`Puzzle`]. The default is seed 0 and all eight directions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct PuzzleOptions {
    seed: u64,
    directions: Directions,
}

impl PuzzleOptions {
    /// Another seed gives another puzzle.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Limits the ways in which words run.
    pub fn directions(self, directions: Directions) -> Self {
        Self { directions, ..self }
    }
}

/// The ways in which a [`Puzzle`]'s words may run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Directions {
    /// Right and down.
    Easy,
    /// Right, down, and the two diagonals that run to the right.
    Medium,
    /// All eight.
    #[default]
    All,
}

impl Directions {
    /// The directions as steps.
    pub fn steps(self) -> &'static [Step] {
        match self {
            Self::Easy => &[Step::RIGHT, Step::DOWN],
            Self::Medium => &[Step::RIGHT, Step::DOWN, Step::DOWN_RIGHT, Step::UP_RIGHT],
            Self::All => &Step::KING,
        }
    }
}
