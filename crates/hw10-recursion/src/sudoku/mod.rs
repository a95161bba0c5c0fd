//! Solving sudokus, and making them.

mod error;
mod make;
mod solver;

use common::Grid;

pub use error::{ClueCountError, SolveError};
pub use make::{SUDOKU_CLUES, make_sudoku};
use solver::Solver;

/// The one way to fill the zeros of `board` so that no row, column or box has a number twice.
///
/// The board is a square of up to 64 a side, with the boxes that `draw_sudoku_board` draws.
///
/// ```
/// # use hw10_recursion::{grid, solve_sudoku};
/// let board = grid![[1, 0, 3, 0], [0, 4, 0, 2], [2, 0, 0, 0], [0, 3, 0, 1]];
/// assert_eq!(solve_sudoku(&board)?.row(0), [1, 2, 3, 4]);
/// # Ok::<(), hw10_recursion::SolveError>(())
/// ```
///
/// # Errors
/// If there is not exactly one way, or if a few seconds' search does not settle it.
pub fn solve_sudoku(board: &Grid<u32>) -> Result<Grid<u32>, SolveError> {
    let solver = Solver::new(board)?;
    let first_guess = solver.narrowest_choice();
    let mut solutions = solver.two_solutions()?.into_iter();
    match (solutions.next(), solutions.next()) {
        (Some(solution), None) => Ok(solution),
        (Some(one), Some(other)) => {
            let at = one.positions().find(|&pos| one[pos] != other[pos]).unwrap_or_default();
            Err(SolveError::Several { at, numbers: [one[at], other[at]] })
        }
        (None, _) => Err(SolveError::NoSolution { at: first_guess.unwrap_or_default().0 }),
    }
}
