//! New puzzles: fill a board at random, and rub out each number that the others decide.

use std::fmt;
use std::ops::RangeInclusive;

use common::internal::Rng;
use common::{Grid, Pos};
use itertools::{Itertools, iproduct};

use super::solver::{Solver, solve_sudoku};

/// How many clues [`make_sudoku`] can leave. Puzzles exist down to 17, but chance gets to 22 on one
/// board in thirty, and to 20 on one in many thousands.
pub const SUDOKU_CLUES: RangeInclusive<usize> = 22..=81;

/// A 9x9 sudoku with exactly `clues` numbers and one solution. A seed always gives the same one.
///
/// # Errors
/// If `clues` is not among [`SUDOKU_CLUES`].
pub fn make_sudoku(seed: u64, clues: usize) -> Result<Grid<u32>, ClueCountError> {
    if !SUDOKU_CLUES.contains(&clues) {
        return Err(ClueCountError(clues));
    }
    let mut rng = Rng::new(seed);
    loop {
        let mut board = full_board(&mut rng);
        let mut places = board.positions().collect_vec();
        rng.shuffle(&mut places);
        let mut left = board.len();
        for pos in places {
            if left > clues {
                let number = std::mem::take(&mut board[pos]);
                match solve_sudoku(&board) {
                    Ok(_) => left -= 1,
                    Err(_) => board[pos] = number,
                }
            }
        }
        if left == clues {
            return Ok(board);
        }
    }
}

/// The three boxes on the diagonal share no row or column, so they may be filled in any way.
fn full_board(rng: &mut Rng) -> Grid<u32> {
    let mut board = Grid::filled(9, 9, 0);
    for corner in [0, 3, 6] {
        let mut numbers = (1..=9).collect_vec();
        rng.shuffle(&mut numbers);
        for ((row, col), number) in iproduct!(0..3, 0..3).zip(numbers) {
            board[Pos::new(corner + row, corner + col)] = number;
        }
    }
    let solutions = Solver::new(&board).and_then(Solver::two_solutions);
    solutions.expect("such a board is quickly solved in many ways").remove(0)
}

/// A count of clues that [`make_sudoku`] cannot leave.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClueCountError(usize);

impl fmt::Display for ClueCountError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (fewest, most) = SUDOKU_CLUES.into_inner();
        write!(f, "a sudoku of {} clues cannot be made; ask for {fewest} to {most}", self.0)
    }
}

impl std::error::Error for ClueCountError {}
