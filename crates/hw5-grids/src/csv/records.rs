//! From a file to lines of cells: finds the separator and skips the title.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use csv::{ByteRecord, ReaderBuilder};

use super::cell::{looks_numeric, text_of};
use super::error::Fault;
use super::line_ends::UnixLineEnds;
use super::{CsvErrorKind, MAX_VALUES};

/// In order of preference, when several serve equally well.
const SEPARATORS: [u8; 5] = *b",;\t |";
/// The separator is found from about this much of the file's start.
const SAMPLE_BYTES: u64 = 16 << 10;
const MAX_FILE_BYTES: u64 = 32 * MAX_VALUES as u64;

pub(super) struct Records {
    reader: csv::Reader<Box<dyn Read>>,
    record: ByteRecord,
    separator: u8,
    title_lines: usize,
    in_title: bool,
}

impl Records {
    pub fn open(path: &Path) -> Result<Self, Fault> {
        let file = File::open(path)?;
        if file.metadata()?.len() > MAX_FILE_BYTES {
            let message = format!("over the limit of {} GiB; crop it", MAX_FILE_BYTES >> 30);
            return Err(Fault::new(CsvErrorKind::TooLarge, message));
        }
        // With a line end after every record, the reader is always one line past the last.
        let mut text = BufReader::new(UnixLineEnds::new(file.chain(&b"\n"[..])));
        let sample = read_sample(&mut text)?;
        let separator = best_separator(&sample);
        let whole: Box<dyn Read> = Box::new(Cursor::new(sample).chain(text));
        let reader = splitter(separator).from_reader(whole);
        Ok(Self { reader, record: ByteRecord::new(), separator, title_lines: 0, in_title: true })
    }

    pub fn separator(&self) -> u8 {
        self.separator
    }

    pub fn title_lines(&self) -> usize {
        self.title_lines
    }

    /// Moves to the next line that is not a title, a comment or empty, and gives its number.
    pub fn advance(&mut self) -> Result<Option<usize>, Fault> {
        while self.reader.read_byte_record(&mut self.record).map_err(into_io)? {
            let line = self.reader.position().line() as usize - 1;
            match self.cells().next().map(starts_comment) {
                Some(true) if self.record.as_slice().contains(&b'\n') => {
                    let message =
                        "a # line opens a quotation and does not close it; remove the quote";
                    return Err(Fault::new(CsvErrorKind::NotANumber, message.into()));
                }
                Some(true) | None => continue,
                Some(false) => {}
            }
            if self.in_title {
                let (numbers, others) = tally(self.cells());
                // A line of mostly numbers is data with a typo in it, and must not vanish.
                if others > 0 && others >= numbers {
                    self.title_lines += 1;
                    continue;
                }
                self.in_title = numbers == 0;
            }
            return Ok(Some(line));
        }
        Ok(None)
    }

    /// The cells of the current line.
    pub fn cells(&self) -> impl Iterator<Item = &[u8]> {
        let runs_are_one = self.separator == b' ';
        self.record.iter().filter(move |cell| !(runs_are_one && cell.is_empty()))
    }
}

/// A spreadsheet's `#N/A` or `#DIV/0!` is a bad cell, and its line must not vanish as a comment.
fn starts_comment(cell: &[u8]) -> bool {
    if !cell.contains(&b'#') {
        return false;
    }
    let text = text_of(cell);
    let is_error = text == "#N/A" || (text.ends_with(['!', '?']) && !text.contains(' '));
    text.starts_with('#') && !is_error
}

fn splitter(separator: u8) -> ReaderBuilder {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    builder.buffer_capacity(1 << 16);
    builder
}

fn into_io(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}

fn read_sample(text: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut sample = Vec::new();
    text.take(SAMPLE_BYTES).read_to_end(&mut sample)?;
    // Finish the line, and take one more in case that was a long header.
    text.read_until(b'\n', &mut sample)?;
    text.read_until(b'\n', &mut sample)?;
    Ok(sample)
}

/// The separator that yields the most numbers on lines where it leaves nothing else.
fn best_separator(sample: &[u8]) -> u8 {
    let score = |separator: &u8| -> usize {
        let records = splitter(*separator).from_reader(sample).into_byte_records().flatten();
        let tallies = records.map(|record| tally(record.iter()));
        tallies.filter(|&(_, others)| others == 0).map(|(numbers, _)| numbers).sum()
    };
    SEPARATORS.into_iter().rev().max_by_key(score).unwrap_or(b',')
}

/// How many cells are numbers, and how many are neither numbers nor empty.
fn tally<'a>(cells: impl Iterator<Item = &'a [u8]>) -> (usize, usize) {
    cells.map(text_of).filter(|text| !text.is_empty()).fold((0, 0), |(numbers, others), text| {
        if looks_numeric(&text) { (numbers + 1, others) } else { (numbers, others + 1) }
    })
}
