//! Backtracking: write a number, solve the rest, and rub the number out again.

use common::{Grid, Pos};
use hw6_graphics::sudoku_box_shape;

use super::SolveError;
use super::numbers::{MAX_SIDE, Numbers, only};

/// A search may look at this many cells, which takes about two seconds.
const BUDGET: usize = 300_000_000;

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

/// A unit is a row, a column or a box.
pub(super) struct Solver {
    board: Grid<u32>,
    /// The indices of each cell's three units.
    units: Grid<[usize; 3]>,
    /// The numbers that each unit still lacks.
    lacking: Vec<Numbers>,
    solutions: Vec<Grid<u32>>,
    budget: usize,
}

impl Solver {
    /// Adds every way to finish the board to `solutions`, until that has two.
    fn search(&mut self) -> Result<(), SolveError> {
        self.budget = self.budget.checked_sub(self.board.len()).ok_or(SolveError::TooHard)?;
        let Some((pos, numbers)) = self.narrowest_choice() else {
            self.solutions.push(self.board.clone());
            return Ok(());
        };
        for number in 1..=self.board.rows() as u32 {
            if numbers & only(number) != 0 && self.solutions.len() < 2 {
                self.write(pos, number);
                self.search()?;
                self.rub_out(pos);
            }
        }
        Ok(())
    }

    /// The blank with the fewest numbers to try, and those numbers. A full board has none.
    fn narrowest_choice(&self) -> Option<(Pos, Numbers)> {
        let blanks = self.board.indexed().filter(|(_, number)| **number == 0);
        let choices = blanks.map(|(pos, _)| (pos, self.fitting(pos)));
        let choices: Vec<(Pos, Numbers)> = choices.collect();
        let &(pos, numbers) = choices.iter().min_by_key(|(_, numbers)| numbers.count_ones())?;
        if numbers.count_ones() <= 1 {
            return Some((pos, numbers));
        }
        // Every number must go somewhere in each unit, so count the places where it fits.
        let (mut once, mut twice) = (vec![0; self.lacking.len()], vec![0; self.lacking.len()]);
        for &(pos, numbers) in &choices {
            for unit in self.units[pos] {
                twice[unit] |= once[unit] & numbers;
                once[unit] |= numbers;
            }
        }
        if once != self.lacking {
            return Some((pos, 0));
        }
        let forced = choices.iter().find_map(|&(pos, numbers)| {
            let only_here = self.units[pos].map(|unit| numbers & !twice[unit]);
            only_here.into_iter().find(|&numbers| numbers != 0).map(|numbers| (pos, numbers))
        });
        forced.or(Some((pos, numbers)))
    }

    fn fitting(&self, pos: Pos) -> Numbers {
        let [in_row, in_col, in_box] = self.units[pos].map(|unit| self.lacking[unit]);
        in_row & in_col & in_box
    }

    fn write(&mut self, pos: Pos, number: u32) {
        self.board[pos] = number;
        for unit in self.units[pos] {
            self.lacking[unit] &= !only(number);
        }
    }

    fn rub_out(&mut self, pos: Pos) {
        for unit in self.units[pos] {
            self.lacking[unit] |= only(self.board[pos]);
        }
        self.board[pos] = 0;
    }

    /// Writes the given numbers on an empty board, and refuses any that does not fit.
    pub fn new(givens: &Grid<u32>) -> Result<Self, SolveError> {
        let (side, cols) = givens.shape();
        if side != cols || !(1..=MAX_SIDE).contains(&side) {
            return Err(SolveError::Shape { rows: side, cols });
        }
        // On a board that has no boxes, each row stands in for one.
        let (height, width) = sudoku_box_shape(side, side).unwrap_or((1, side));
        let units =
            |Pos { row, col }| [row, side + col, 2 * side + row / height * height + col / width];
        let mut solver = Self {
            board: Grid::filled(side, side, 0),
            units: Grid::from_fn(side, side, units),
            lacking: vec![Numbers::MAX >> (MAX_SIDE - side); 3 * side],
            solutions: Vec::new(),
            budget: BUDGET,
        };
        for (at, &number) in givens.indexed().filter(|(_, number)| **number != 0) {
            if number as usize > side {
                return Err(SolveError::TooGreat { at, number });
            }
            if solver.fitting(at) & only(number) == 0 {
                let shares_a_unit = |pos| (0..3).any(|kind| units(pos)[kind] == units(at)[kind]);
                let first =
                    givens.positions().find(|&pos| givens[pos] == number && shares_a_unit(pos));
                return Err(SolveError::Conflict {
                    first: first.unwrap_or(at),
                    second: at,
                    number,
                });
            }
            solver.write(at, number);
        }
        Ok(solver)
    }

    /// The first two solutions, or as many as there are.
    pub fn two_solutions(mut self) -> Result<Vec<Grid<u32>>, SolveError> {
        self.search()?;
        Ok(self.solutions)
    }
}
