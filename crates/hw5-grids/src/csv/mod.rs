//! The one CSV reader for grids and volumes.

mod cell;
mod error;
mod index;
mod limits;
mod line_ends;
mod records;
mod shape;
mod skipped;
mod table;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use common::{Grid, Volume};

use crate::Number;
use error::Fault;
pub use error::{CsvError, CsvErrorKind};
use limits::{MAX_FILE_BYTES, MAX_TEXT_CELLS};
use records::{Records, Titles};
pub use shape::ShapeSource;
use table::Table;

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
    /// A sentence for each thing that was skipped, filled in or rounded, to pass on to the user.
    /// Lines are named by number, as a title may hold a patient's name.
    pub notes: Vec<String>,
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
/// A line of text above them is skipped only if it is narrower than they are, or gives each column a
/// name of its own.
///
/// # Errors
/// If the file cannot be read, is ragged, or has a cell that is not a `T`.
pub fn read_csv_grid<T: Number>(path: impl AsRef<Path>) -> Result<Grid<T>, CsvError> {
    with_file(path.as_ref(), |file| Ok(Table::read(file, Titles::Certain)?.lines))
}

/// [`read_csv_grid`] from any reader, such as standard input or a string's bytes.
///
/// # Errors
/// As [`read_csv_grid`].
pub fn read_csv_grid_from<T: Number>(reader: impl Read) -> Result<Grid<T>, CsvError> {
    Table::read(reader, Titles::Certain).map(|table| table.lines).map_err(Fault::in_no_file)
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
    with_file(path.as_ref(), |file| volume(file, shape, path.as_ref()))
}

/// [`read_csv_volume`] from any reader. There is then no name to take a shape from.
///
/// # Errors
/// As [`read_csv_volume`].
pub fn read_csv_volume_from<T: Number>(
    reader: impl Read,
    shape: Option<[usize; 3]>,
) -> Result<CsvVolume<T>, CsvError> {
    volume(reader, shape, Path::new("")).map_err(Fault::in_no_file)
}

/// Reads a small table, such as a puzzle, and leaves its cells as text.
///
/// Only comments are skipped, and a title with no separator in it above a table of numbers. Empty
/// cells are kept, and rows may differ in length.
///
/// # Errors
/// If the file cannot be read, or has over a million cells.
pub fn read_csv_rows(path: impl AsRef<Path>) -> Result<Vec<CsvRow>, CsvError> {
    with_file(path.as_ref(), rows)
}

/// [`read_csv_rows`] from any reader.
///
/// # Errors
/// As [`read_csv_rows`].
pub fn read_csv_rows_from(reader: impl Read) -> Result<Vec<CsvRow>, CsvError> {
    rows(reader).map_err(Fault::in_no_file)
}

fn with_file<R>(path: &Path, read: impl FnOnce(File) -> Result<R, Fault>) -> Result<R, CsvError> {
    let open_and_read = || {
        let file = File::open(path)?;
        if file.metadata()?.len() > MAX_FILE_BYTES {
            let message = format!("over the limit of {} GiB; crop it", MAX_FILE_BYTES >> 30);
            return Err(Fault::new(CsvErrorKind::TooLarge, message));
        }
        read(file)
    };
    open_and_read().map_err(|fault| fault.in_file(path))
}

fn volume<T: Number>(
    reader: impl Read,
    given: Option<[usize; 3]>,
    path: &Path,
) -> Result<CsvVolume<T>, Fault> {
    given.map_or(Ok(()), shape::check_limit)?;
    let mut table = Table::read(reader, Titles::Noted)?;
    table.check_is_image(given.or(shape::from_name(path)).is_some())?;
    let gaps: Vec<usize> = table.gaps.iter().map(|gap| gap.rows).collect();
    if let Some(rows) =
        shape::height_of_empty_slices(given, path, table.lines.shape(), &table.blocks, &gaps)
    {
        table.fill_empty_slices(rows)?;
    }
    let (shape, shape_source) = shape::settle(given, path, table.lines.shape(), &table.blocks)?;
    let volume = Volume::from_vec(shape, table.lines.into_vec()).expect("the shape fits the lines");
    Ok(CsvVolume {
        volume,
        shape_source,
        title_lines: table.skipped.titles.len(),
        notes: table.notes,
    })
}

fn rows(reader: impl Read) -> Result<Vec<CsvRow>, Fault> {
    let mut records = Records::new(reader, Titles::Lone)?;
    let mut rows = Vec::new();
    let mut count = 0;
    while let Some(line) = records.advance()? {
        let cells: Vec<_> = records.texts().collect();
        count += cells.len();
        if count > MAX_TEXT_CELLS {
            return Err(Fault::too_large(MAX_TEXT_CELLS));
        }
        rows.push(CsvRow { line, cells });
    }
    Ok(rows)
}
