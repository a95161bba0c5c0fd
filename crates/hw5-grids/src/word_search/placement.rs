use std::ops::Range;

use common::{Grid, Pos, Step};

/// Letters, and `None` where a cell is still empty.
pub(super) type Board = Grid<Option<char>>;

/// Where a word starts on a board, and which way it runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    /// The first cell.
    pub start: Pos,
    /// One of [`Step::KING`].
    pub direction: Step,
}

impl Placement {
    /// The first `count` cells from the start, which the caller knows to be on the board.
    pub fn cells(self, count: usize) -> impl ExactSizeIterator<Item = Pos> + DoubleEndedIterator {
        let Self { start, direction } = self;
        (0..count as isize).map(move |steps| Pos {
            row: start.row.wrapping_add_signed(steps * direction.rows),
            col: start.col.wrapping_add_signed(steps * direction.cols),
        })
    }

    /// The rows and the columns from which `length` letters stay on a square board of `side`.
    pub(super) fn starts(direction: Step, length: usize, side: usize) -> [Range<usize>; 2] {
        [direction.rows, direction.cols].map(|step| match step.signum() {
            -1 => length - 1..side,
            0 => 0..side,
            _ => 0..side + 1 - length,
        })
    }

    pub(super) fn write(self, word: &[char], board: &mut Board) {
        for (pos, &letter) in self.cells(word.len()).zip(word) {
            board[pos] = Some(letter);
        }
    }
}
