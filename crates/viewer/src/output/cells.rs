//! An image's values, a board or a puzzle, as CSV with no header.

use std::io::{self, Write};

use common::{Grid, Pos};

/// Rows and columns of numbers or letters.
pub struct Cells<'a> {
    pub shape: (usize, usize),
    pub cell: Box<dyn Fn(Pos) -> String + 'a>,
}

impl<'a> Cells<'a> {
    pub fn of(grid: &'a Grid<impl ToString>) -> Self {
        Self { shape: grid.shape(), cell: Box::new(|pos| grid[pos].to_string()) }
    }

    /// Cells are numbers or single letters, so none can be taken for a formula.
    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let (rows, cols) = self.shape;
        let mut writer = csv::Writer::from_writer(out);
        for row in 0..rows {
            writer.write_record((0..cols).map(|col| (self.cell)(Pos { row, col })))?;
        }
        writer.flush()
    }
}
