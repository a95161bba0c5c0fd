use std::fmt;

use common::Pos;

use super::numbers::MAX_SIDE;

/// Why [`solve_sudoku`](crate::solve_sudoku) gave no solution. Its text counts rows and columns from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SolveError {
    /// The board is not a square of 1 to 64 a side.
    Shape {
        /// The number of rows.
        rows: usize,
        /// The number of columns.
        cols: usize,
    },
    /// A number is greater than the board's side.
    TooGreat {
        /// Where it is.
        at: Pos,
        /// The number.
        number: u32,
    },
    /// A row, a column or a box has a number twice.
    Conflict {
        /// The earlier cell.
        first: Pos,
        /// The later cell.
        second: Pos,
        /// The number.
        number: u32,
    },
    /// The blanks cannot all be filled.
    NoSolution {
        /// The blank with the fewest numbers to try, of which none leads anywhere.
        at: Pos,
    },
    /// The blanks can be filled in more than one way.
    Several {
        /// A blank in which two solutions differ.
        at: Pos,
        /// What they have there.
        numbers: [u32; 2],
    },
    /// The search ran out of its budget.
    TooHard,
}

impl fmt::Display for SolveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = |pos: Pos| Pos::new(pos.row + 1, pos.col + 1);
        match *self {
            Self::Shape { rows, cols } => write!(
                f,
                "the board is {rows}x{cols}, and only a square of up to {MAX_SIDE} a side can be solved"
            ),
            Self::TooGreat { at, number } => {
                write!(f, "the {number} at {} is greater than the board's side", place(at))
            }
            Self::Conflict { first, second, number } => write!(
                f,
                "the board has a conflict: {number} is at {} and again at {}",
                place(first),
                place(second)
            ),
            Self::NoSolution { at } => {
                write!(f, "the board has no solution: no number at {} leads to one", place(at))
            }
            Self::Several { at, numbers: [one, other] } => {
                write!(f, "the board has several solutions: {} may be {one} or {other}", place(at))
            }
            Self::TooHard => f.write_str(
                "the board is too hard to settle within the limit on the search; give more clues",
            ),
        }
    }
}

impl std::error::Error for SolveError {}
