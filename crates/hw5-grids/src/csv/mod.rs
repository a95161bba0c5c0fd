//! The one CSV reader for grids and volumes.

mod cell;
mod error;
mod line_ends;
mod records;
mod shape;

use std::path::Path;

use common::{Grid, Volume};

use crate::Number;
use cell::{CellReader, text_of};
use error::Fault;
pub use error::{CsvError, CsvErrorKind};
use records::Records;
pub use shape::ShapeSource;

/// The most values in one file: a volume of 1024 cubed.
const MAX_VALUES: usize = 1 << 30;
/// The most cells that [`read_csv_rows`] keeps, because each one is a `String`.
const MAX_TEXT_CELLS: usize = 1 << 20;

/// A volume, and how its file was understood.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CsvVolume<T> {
    /// The voxels.
    pub volume: Volume<T>,
    /// Where the shape came from.
    pub shape_source: ShapeSource,
    /// How many lines of text above the numbers were skipped as a title.
    pub title_lines: usize,
}

/// One line of a file, cut into cells.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CsvRow {
    /// The line's number, from 1.
    pub line: usize,
    /// The cells, without quotes and surrounding spaces.
    pub cells: Vec<String>,
}

/// Reads a rectangle of numbers, one row a line.
///
/// # Errors
/// If the file cannot be read, is ragged, or has a cell that is not a `T`.
pub fn read_csv_grid<T: Number>(path: impl AsRef<Path>) -> Result<Grid<T>, CsvError> {
    let path = path.as_ref();
    Table::read(path).map(|table| table.lines).map_err(|fault| fault.in_file(path))
}

/// Reads a volume that has one image row a line, with the slices stacked.
///
/// `shape` is `[cols, rows, slices]`. Without it, the first [`ShapeSource`] that applies is used.
///
/// # Errors
/// As [`read_csv_grid`], and if the lines do not fit the shape.
pub fn read_csv_volume<T: Number>(
    path: impl AsRef<Path>,
    shape: Option<[usize; 3]>,
) -> Result<CsvVolume<T>, CsvError> {
    let path = path.as_ref();
    let read = || {
        shape.map_or(Ok(()), shape::check_limit)?;
        let Table { lines, blocks, title_lines } = Table::read(path)?;
        let (shape, shape_source) = shape::settle(shape, path, lines.shape(), &blocks)?;
        let volume = Volume::from_vec(shape, lines.into_vec()).expect("the shape fits the lines");
        Ok(CsvVolume { volume, shape_source, title_lines })
    };
    read().map_err(|fault: Fault| fault.in_file(path))
}

/// Reads a small table of numbers with gaps, such as a puzzle, and leaves its cells as text.
///
/// Separators, titles and comments are handled as in [`read_csv_grid`]. Empty cells are kept, and
/// rows may differ in length.
///
/// # Errors
/// If the file cannot be read, or has over a million cells.
pub fn read_csv_rows(path: impl AsRef<Path>) -> Result<Vec<CsvRow>, CsvError> {
    let path = path.as_ref();
    let read = || {
        let mut records = Records::open(path)?;
        let (mut rows, mut count) = (Vec::new(), 0);
        while let Some(line) = records.advance()? {
            let cells: Vec<_> = records.cells().map(|cell| text_of(cell).into_owned()).collect();
            count += cells.len();
            if count > MAX_TEXT_CELLS {
                return Err(Fault::too_large(MAX_TEXT_CELLS));
            }
            rows.push(CsvRow { line, cells });
        }
        Ok(rows)
    };
    read().map_err(|fault| fault.in_file(path))
}

/// The numbers in a file.
struct Table<T> {
    lines: Grid<T>,
    /// The lengths of the runs of lines that blank lines and comments separate.
    blocks: Vec<usize>,
    title_lines: usize,
}

impl<T: Number> Table<T> {
    fn read(path: &Path) -> Result<Self, Fault> {
        let mut records = Records::open(path)?;
        let mut reader = CellReader::new(records.separator());
        let (mut values, mut blocks) = (Vec::new(), Vec::new());
        let (mut first, mut previous_line) = (None, 0);
        while let Some(line) = records.advance()? {
            let found = reader.read_line(records.cells(), line, &mut values)?;
            if found == 0 {
                continue;
            }
            let (first_line, expected) = *first.get_or_insert((line, found));
            if found != expected {
                let is_last = matches!(records.advance(), Ok(None));
                return Err(Fault::ragged(line, found, first_line, expected, is_last));
            }
            if values.len() > MAX_VALUES {
                return Err(Fault::too_large(MAX_VALUES));
            }
            values.try_reserve(found).map_err(std::io::Error::from)?;
            match blocks.last_mut() {
                Some(length) if line == previous_line + 1 => *length += 1,
                _ => blocks.push(1),
            }
            previous_line = line;
        }
        reader.finish()?;
        let (_, width) = first.ok_or_else(Fault::no_numbers)?;
        let lines = Grid::from_vec(values.len() / width, width, values).expect("no line is ragged");
        Ok(Self { lines, blocks, title_lines: records.title_lines() })
    }
}
