//! Solving sudokus, and making them.

mod error;
mod make;
mod numbers;
mod solver;

pub use error::SolveError;
pub use make::{ClueCountError, SUDOKU_CLUES, make_sudoku};
pub use solver::solve_sudoku;
