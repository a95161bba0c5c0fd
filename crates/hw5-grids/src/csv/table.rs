//! The numbers in a file, and what lay between and above them.

use std::io::Read;

use common::Grid;
use itertools::Itertools;

use super::CsvErrorKind;
use super::cell::CellReader;
use super::error::Fault;
use super::limits::MAX_VALUES;
use super::records::{Records, Titles};
use super::skipped::Skipped;
use crate::Number;

pub(super) struct Table<T> {
    pub lines: Grid<T>,
    /// The lengths of the runs of lines that blank lines and comments separate.
    pub blocks: Vec<usize>,
    pub gaps: Vec<Gap>,
    pub skipped: Skipped,
    pub notes: Vec<String>,
}

/// A run of rows whose cells are all empty.
pub(super) struct Gap {
    first_line: usize,
    pub rows: usize,
    /// How many values come before it.
    offset: usize,
}

impl<T: Number> Table<T> {
    pub fn read(source: impl Read, titles: Titles) -> Result<Self, Fault> {
        let mut records = Records::new(source, titles)?;
        let mut reader = CellReader::new(records.separator);
        let mut values = Vec::new();
        let mut blocks = Vec::new();
        let mut gaps: Vec<Gap> = Vec::new();
        let mut first = None;
        let mut previous_line = 0;
        while let Some(line) = records.advance()? {
            let found = reader.read_line(records.cells(), line, &mut values)?;
            if found == 0 {
                match gaps.last_mut() {
                    _ if records.cells().nth(1).is_none() => {}
                    Some(gap) if gap.first_line + gap.rows == line => gap.rows += 1,
                    _ => gaps.push(Gap { first_line: line, rows: 1, offset: values.len() }),
                }
                continue;
            }
            let (first_line, expected) = *first.get_or_insert((line, found));
            if found != expected {
                let has_empty_cell = found < expected && records.cells().count() >= expected;
                let is_last = matches!(records.advance(), Ok(None));
                if has_empty_cell {
                    let or_cut = if is_last { ", or the file is cut off" } else { "" };
                    let message =
                        format!("cell {} is empty{or_cut}; write a number or NaN in it", found + 1);
                    return Err(Fault::new(CsvErrorKind::Ragged, message).on_line(line));
                }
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
        reader.check_marks()?;
        let (_, width) = first.ok_or_else(Fault::no_numbers)?;
        let lines = Grid::from_vec(values.len() / width, width, values).expect("no line is ragged");
        let mut skipped = records.skipped;
        let index = records.index.map(|index| {
            skipped.header.remove(0);
            format!("The index is skipped: the first column, below line {}", index.heading)
        });
        let rounded = reader.rounded_on.map(|line| {
            format!("A whole number on line {line} has too many digits, and is rounded")
        });
        let notes = [
            counted("Title", &skipped.titles),
            counted("Comment", &skipped.comments),
            index,
            rounded,
        ];
        Ok(Self { lines, blocks, gaps, skipped, notes: notes.into_iter().flatten().collect() })
    }

    /// Refuses a table of points, and one whose first column only names the rows.
    pub fn check_is_image(&self, has_shape: bool) -> Result<(), Fault> {
        let header = self.skipped.header.iter().map(|head| head.to_lowercase()).collect_vec();
        let named = header.iter().filter(|head| !head.is_empty()).map(String::as_str).collect_vec();
        let (rows, width) = self.lines.shape();
        let first_column = self.lines.col(0).map(|value| value.to_real());
        let counts_up = rows > 1 && first_column.tuple_windows().all(|(a, b)| b == a + 1.0);
        let has_row_names = counts_up && named.len() + 1 == width;
        let is_square_without = width > 2 && rows.is_multiple_of(width - 1);
        let may_have_index = counts_up && self.lines[(0, 0)].to_real() == 0.0 && is_square_without;
        let message = if named.len() == width
            && matches!(named[..], ["x", "y", _, ..] | ["i", "j", _, ..])
        {
            "is a table of points, and not an image; write one row of voxels on each line"
        } else if !named.is_empty() && width > 2 && has_row_names {
            "its first column names the rows; write it without, as with row.names=FALSE in R or index=False in pandas"
        } else if may_have_index && !has_shape {
            "its first column counts the rows; if that is an index, write it without, and if not, give the volume's shape"
        } else {
            return Ok(());
        };
        let line = self.skipped.titles.last().copied().unwrap_or(1);
        Err(Fault::new(CsvErrorKind::NotAnImage, message.into()).on_line(line))
    }

    /// Puts a slice of NaN where each `height` rows are empty.
    pub fn fill_empty_slices(&mut self, height: usize) -> Result<(), Fault> {
        let width = self.lines.cols();
        let gaps = self.gaps.iter().filter(|gap| gap.rows >= height).collect_vec();
        let first_line = gaps[0].first_line;
        let message =
            format!("a slice is empty, and {} cannot hold NaN", std::any::type_name::<T>());
        let missing = T::from_real(f64::NAN)
            .ok_or_else(|| Fault::new(CsvErrorKind::DoesNotFit, message).on_line(first_line))?;
        let slices: usize = gaps.iter().map(|gap| gap.rows / height).sum();
        let total = (slices * height).saturating_mul(width).saturating_add(self.lines.len());
        if total > MAX_VALUES {
            return Err(Fault::too_large(MAX_VALUES));
        }
        let mut values = Vec::new();
        values.try_reserve_exact(total).map_err(std::io::Error::from)?;
        let mut copied = 0;
        for gap in gaps {
            values.extend_from_slice(&self.lines.as_slice()[copied..gap.offset]);
            values.resize(values.len() + gap.rows / height * height * width, missing);
            copied = gap.offset;
        }
        values.extend_from_slice(&self.lines.as_slice()[copied..]);
        self.lines = Grid::from_vec(total / width, width, values).expect("whole rows were added");
        self.blocks = if height == width {
            Vec::new()
        } else {
            vec![height; self.lines.rows().div_ceil(height)]
        };
        self.notes
            .push(format!("Slices of empty cells, read as NaN: {slices}, from line {first_line}"));
        Ok(())
    }
}

fn counted(kind: &str, lines: &[usize]) -> Option<String> {
    const SHOWN: usize = 5;
    let which = lines.iter().take(SHOWN).map(|line| format!("line {line}")).join(", ");
    let more = if lines.len() > SHOWN { ", ..." } else { "" };
    (!lines.is_empty()).then(|| format!("{kind} lines skipped: {} ({which}{more})", lines.len()))
}
