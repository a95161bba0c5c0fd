//! A grid transposed or turned.

use crate::{Grid, Pos};

impl<T: Clone> Grid<T> {
    /// A copy whose rows are this grid's columns.
    #[must_use]
    pub fn transposed(&self) -> Self {
        self.with_sides_swapped(|Pos { row, col }| (col, row))
    }

    /// A copy after a quarter turn clockwise: the left column becomes the top row.
    #[must_use]
    pub fn turned_right(&self) -> Self {
        self.with_sides_swapped(|Pos { row, col }| (self.rows() - 1 - col, row))
    }

    /// A copy after a quarter turn anticlockwise: the right column becomes the top row.
    #[must_use]
    pub fn turned_left(&self) -> Self {
        self.with_sides_swapped(|Pos { row, col }| (col, self.cols() - 1 - row))
    }

    fn with_sides_swapped(&self, source: impl Fn(Pos) -> (usize, usize)) -> Self {
        Self::from_fn(self.cols(), self.rows(), |pos| self[source(pos)].clone())
    }
}
