//! Grids from text, and as text.

use std::fmt;
use std::str::FromStr;

use crate::{Grid, ShapeError};

/// One row a line, and one cell a character. Empty lines before and after the rows are ignored.
impl FromStr for Grid<char> {
    type Err = ShapeError;

    fn from_str(text: &str) -> Result<Self, ShapeError> {
        let lines = text.trim_start_matches('\u{feff}').trim_matches(['\r', '\n']).lines();
        Self::from_rows(lines.map(|line| line.chars().collect()).collect())
    }
}

/// The whole grid, one row a line, with the cells aligned to the right and a space between them.
///
/// A width or a precision, as in `{:5.1}`, applies to each cell. `{:#}` leaves out the spaces
/// between cells, which is how a `Grid<char>` parses.
impl<T: fmt::Display> fmt::Display for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let texts = self.map(|cell| match f.precision() {
            Some(precision) => format!("{cell:.precision$}"),
            None => cell.to_string(),
        });
        let width =
            texts.iter().map(|text| text.chars().count()).chain(f.width()).max().unwrap_or(0);
        let gap = if f.alternate() { "" } else { " " };
        for (row, texts) in texts.iter_rows().enumerate() {
            f.write_str(if row == 0 { "" } else { "\n" })?;
            for (col, text) in texts.iter().enumerate() {
                write!(f, "{}{text:>width$}", if col == 0 { "" } else { gap })?;
            }
        }
        Ok(())
    }
}

/// One row a line. A grid of over 4,096 cells shows only its top-left corner, except with `{:#?}`.
impl<T: fmt::Debug> fmt::Debug for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_whole = f.alternate() || self.len().max(self.rows()) <= 4096;
        let shown = if is_whole { usize::MAX } else { 16 };
        let more = |side: usize| if side > shown { " ..." } else { "" };
        write!(f, "Grid {}x{}", self.rows(), self.cols())?;
        for row in self.iter_rows().take(shown) {
            write!(f, "\n  {:?}{}", &row[..self.cols().min(shown)], more(self.cols()))?;
        }
        write!(f, "\n{}", more(self.rows()))
    }
}
