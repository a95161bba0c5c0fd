use common::internal::Rng;
use common::{Grid, Step};

use super::hider::Hider;
use super::rude::RudeWords;
use super::trie::Trie;
use super::{Placement, PuzzleError, WordList, limits};

/// Each try that fails makes the board a little larger.
const TRIES: usize = 24;

/// A word search to hand out, with its key.
///
/// Every word can be read exactly once, in any of the eight directions. A palindrome's second
/// reading does not count, and nor does a word inside another listed word. No common swear word, slur,
/// insult or sexual term of English or Spanish can be read, unless it is inside a listed word.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    letters: Grid<char>,
    answers: Vec<(String, Placement)>,
}

impl Puzzle {
    /// Hides the words on a square board. The same list and options give the same puzzle.
    ///
    /// # Errors
    /// [`PuzzleError::NoArrangement`] if 24 tries fail, which takes hundreds of very short words,
    /// and [`PuzzleError::DoesNotFit`] if the options give a side that will not do.
    pub fn generate(list: &WordList, options: PuzzleOptions) -> Result<Self, PuzzleError> {
        Self::generate_avoiding(list, options, [""; 0])
    }

    /// [`generate`](Self::generate), with more words that must not be readable.
    ///
    /// Only the filler that spells such a word changes. A listed word moves only if it spells one
    /// together with other listed words. Case and accents do not matter.
    ///
    /// # Errors
    /// As for [`generate`](Self::generate).
    pub fn generate_avoiding(
        list: &WordList,
        options: PuzzleOptions,
        avoided: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self, PuzzleError> {
        let words: Vec<Vec<char>> = list.words().iter().map(|w| w.chars().collect()).collect();
        let usual_side = first_side(&words);
        let mut failure = PuzzleError::NoArrangement;
        if let Some(side) = options.side {
            failure = PuzzleError::DoesNotFit { side, usual_side };
            let letters: usize = words.iter().map(Vec::len).sum();
            // No list has been packed with two letters to a cell.
            if side > PuzzleOptions::MAX_SIDE
                || words.iter().any(|word| word.len() > side)
                || letters > 2 * side * side
            {
                return Err(failure);
            }
        }
        let trie = Trie::new(&words);
        let rude = RudeWords::with(avoided);
        let mut rng = Rng::new(options.seed);
        let larger = |&side: &usize| Some(options.side.unwrap_or(side + 1 + side / 30));
        let sides = std::iter::successors(options.side.or(Some(usual_side)), larger);
        let (letters, placements) = sides
            .take(TRIES)
            .find_map(|side| {
                Hider::new(&words, &trie, options.directions.steps(), side, &mut rng)
                    .hide_all(&rude, options.side.is_none() && side == usual_side)
            })
            .ok_or(failure)?;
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
    side: Option<usize>,
}

impl PuzzleOptions {
    /// The most letters along a side that can be asked for.
    pub const MAX_SIDE: usize = limits::MAX_SIDE;

    /// Makes the board exactly this many letters a side. By default it suits the list.
    pub fn side(self, side: usize) -> Self {
        Self { side: Some(side), ..self }
    }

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
