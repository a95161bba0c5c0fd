//! How a stack of lines is cut into slices.

use std::fmt;
use std::path::Path;

use itertools::Itertools;

use super::CsvErrorKind;
use super::error::Fault;
use super::limits::MAX_VALUES;

/// Where a CSV volume's shape came from, in the order in which the sources are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ShapeSource {
    /// The caller gave it.
    Given,
    /// The name ends in `_COLS_ROWS_SLICES`, and `COLS` is the width of the lines.
    FileName,
    /// Blank lines or comments cut the file into equal blocks of several lines.
    BlankLines,
    /// Slices are taken to be square.
    SquareSlices,
}

impl fmt::Display for ShapeSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Given => "as given",
            Self::FileName => "from the file name",
            Self::BlankLines => "from the blank lines",
            Self::SquareSlices => "assuming square slices",
        })
    }
}

pub(super) fn check_limit(shape: [usize; 3]) -> Result<(), Fault> {
    let values = shape.into_iter().fold(1, usize::saturating_mul);
    if values > MAX_VALUES { Err(Fault::too_large(MAX_VALUES)) } else { Ok(()) }
}

/// The rows of a slice, if some runs of empty rows are that tall, and are missing slices.
///
/// `blocks` are the lengths of the runs of numbers, and `gaps` those of the runs of empty rows.
pub(super) fn height_of_empty_slices(
    given: Option<[usize; 3]>,
    path: &Path,
    (lines, width): (usize, usize),
    blocks: &[usize],
    gaps: &[usize],
) -> Option<usize> {
    let is_in_squares = width > 1 && blocks.iter().chain(gaps).all(|run| run.is_multiple_of(width));
    let rows = match given.or(from_name(path).filter(|shape| shape[0] == width)) {
        Some([_, rows, slices]) if rows.saturating_mul(slices) == lines => return None,
        Some([_, rows, _]) => rows,
        None if are_slices(blocks) && !is_in_squares => blocks[0],
        None => width,
    };
    (rows > 0 && gaps.iter().any(|&gap| gap >= rows)).then_some(rows)
}

fn are_slices(blocks: &[usize]) -> bool {
    blocks.len() > 1 && blocks[0] > 1 && blocks.iter().all_equal()
}

pub(super) fn settle(
    given: Option<[usize; 3]>,
    path: &Path,
    (lines, width): (usize, usize),
    blocks: &[usize],
) -> Result<([usize; 3], ShapeSource), Fault> {
    let misfit = |wanted: String| {
        let message = format!("has {lines} lines of {width} values, but {wanted}");
        Err(Fault::new(CsvErrorKind::Shape, message))
    };
    let (shape, source) = if let Some(shape) = given {
        (shape, ShapeSource::Given)
    } else if let Some(shape) = from_name(path).filter(|shape| shape[0] == width) {
        (shape, ShapeSource::FileName)
    } else if are_slices(blocks) {
        ([width, blocks[0], blocks.len()], ShapeSource::BlankLines)
    } else if lines.is_multiple_of(width) {
        ([width, width, lines / width], ShapeSource::SquareSlices)
    } else {
        return misfit(format!("square slices need a multiple of {width} lines"));
    };
    let [cols, rows, slices] = shape;
    let needed = rows.saturating_mul(slices);
    if (needed, cols) != (lines, width) {
        return misfit(format!("{cols}x{rows}x{slices} ({source}) needs {needed} lines of {cols}"));
    }
    Ok((shape, source))
}

pub(super) fn from_name(path: &Path) -> Option<[usize; 3]> {
    let stem = path.file_stem()?.to_string_lossy();
    let (slices, rows, cols, _) = stem.rsplitn(4, '_').collect_tuple()?;
    Some([cols.parse().ok()?, rows.parse().ok()?, slices.parse().ok()?])
}
