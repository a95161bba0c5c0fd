use std::mem;

use common::{Grid, Pos};

/// A new grid that has every cell of `grid` but those in `row` and `col`.
///
/// # Panics
/// If `row` or `col` is out of range.
#[track_caller]
pub fn nondestructive_remove_row_and_col<T: Clone>(
    grid: &Grid<T>,
    row: usize,
    col: usize,
) -> Grid<T> {
    check_in_range(grid, Pos { row, col });
    let past = |index: usize, removed: usize| index + usize::from(index >= removed);
    Grid::from_fn(grid.rows() - 1, grid.cols() - 1, |new| {
        grid[(past(new.row, row), past(new.col, col))].clone()
    })
}

/// Takes `row` and `col` out of `grid`, in place and without allocating.
///
/// # Panics
/// If `row` or `col` is out of range. The grid is then unchanged.
#[track_caller]
pub fn destructive_remove_row_and_col<T>(grid: &mut Grid<T>, row: usize, col: usize) {
    check_in_range(grid, Pos { row, col });
    let (rows, cols) = grid.shape();
    let mut positions = grid.positions();
    let mut cells = mem::take(grid).into_vec();
    cells.retain(|_| positions.next().is_some_and(|pos| pos.row != row && pos.col != col));
    *grid = Grid::from_vec(rows - 1, cols - 1, cells).expect("one row and one column are gone");
}

#[track_caller]
fn check_in_range<T>(grid: &Grid<T>, pos: Pos) {
    assert!(grid.get(pos).is_some(), "{pos} is outside a {}x{} grid", grid.rows(), grid.cols());
}
