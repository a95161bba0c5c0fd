//! From a file to lines of cells: finds the separator, and skips the title, heading and index.

use std::io::{self, BufRead, BufReader, Chain, Cursor, Read};

use common::internal::{Tally, counts_up, is_comment};
use csv::{ByteRecord, ReaderBuilder};
use itertools::Itertools;

use super::CsvErrorKind;
use super::cell::{looks_numeric, text_of};
use super::error::Fault;
use super::index::Index;
use super::line_ends::UnixLineEnds;
use super::skipped::Skipped;

/// In order of preference, when several serve equally well.
const SEPARATORS: [u8; 5] = *b",;\t |";
/// The separator is found from about this much of the file's start.
const SAMPLE_BYTES: u64 = 16 << 10;
/// What follows the sample, with a last line end.
type Rest<R> = BufReader<UnixLineEnds<Chain<R, &'static [u8]>>>;

/// Which lines above the numbers may be skipped. The less a caller is told, the fewer may be.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Titles {
    /// Any that does not look like the numbers, as the caller gets a note of it.
    Noted,
    /// Only those that cannot be a row of numbers gone wrong: narrower ones, and columns' names.
    Certain,
    /// Only a line with no separator above a table of numbers, as text may be the caller's data.
    Lone,
}

pub(super) struct Records<R> {
    reader: csv::Reader<Chain<Cursor<Vec<u8>>, Rest<R>>>,
    record: ByteRecord,
    pub separator: u8,
    /// The number of cells on the first line that has only numbers.
    width: usize,
    titles: Titles,
    in_title: bool,
    pub index: Option<Index>,
    pub skipped: Skipped,
}

impl<R: Read> Records<R> {
    pub fn new(source: R, titles: Titles) -> Result<Self, Fault> {
        // With a line end after every record, the reader is always one line past the last.
        let mut text = BufReader::new(UnixLineEnds::new(source.chain(&b"\n"[..])));
        let sample = read_sample(&mut text)?;
        let (separator, width) = best_separator(&sample);
        let reader = splitter(separator).from_reader(Cursor::new(sample).chain(text));
        let (record, skipped) = Default::default();
        Ok(Self { reader, record, separator, width, titles, in_title: true, index: None, skipped })
    }

    /// Moves to the next line that is not a title, a comment or empty, and gives its number.
    pub fn advance(&mut self) -> Result<Option<usize>, Fault> {
        while self.reader.read_byte_record(&mut self.record).map_err(into_io)? {
            let line = self.reader.position().line() as usize - 1;
            let Some(is_comment) = self.cells().next().map(starts_comment) else { continue };
            let is_title = self.in_title && self.is_title();

            // Only a title may have a quoted line end, and then the quote must close.
            let bytes = self.record.as_slice();
            let runs_to_end = bytes.ends_with(b"\n");
            if runs_to_end || (bytes.contains(&b'\n') && (is_comment || !is_title)) {
                let line_ends = bytes.iter().filter(|&&byte| byte == b'\n').count();
                let message = "a quote opens here and does not close; remove it".to_owned();
                let first_line = line + usize::from(runs_to_end) - line_ends;
                return Err(Fault::new(CsvErrorKind::NotANumber, message).on_line(first_line));
            }
            if is_comment {
                self.skipped.comments.push(line);
            } else if is_title {
                self.skipped.titles.push(line);
                self.skipped.header = self.texts().collect();
            } else {
                if self.in_title && self.texts().any(|text| !text.is_empty()) {
                    self.in_title = false;
                    self.index = Index::find(&self.skipped, &self.texts().collect_vec())?;
                }
                if let Some(index) = &mut self.index {
                    index.check(&self.record, line)?;
                }
                return Ok(Some(line));
            }
        }
        Ok(None)
    }

    /// The cells of the current line, less its index.
    pub fn cells(&self) -> impl Iterator<Item = &[u8]> {
        let runs_are_one = self.separator == b' ';
        let mut cells = self.record.iter().filter(move |cell| !(runs_are_one && cell.is_empty()));
        if self.index.is_some() {
            cells.next();
        }
        cells
    }

    pub fn texts(&self) -> impl Iterator<Item = String> {
        self.cells().map(|cell| text_of(cell).into_owned())
    }

    fn is_title(&self) -> bool {
        let texts = self.texts().collect_vec();
        let filled = texts.iter().filter(|text| !text.is_empty()).collect_vec();
        let is_text = tally(self.cells()).is_title(filled.len() == self.width);
        let is_numbered_heading = texts[0].is_empty() && counts_up(&filled);
        let are_names = filled.iter().all_unique()
            && filled.iter().all(|text| text.starts_with(char::is_alphabetic));
        match self.titles {
            Titles::Lone => is_text && texts.len() == 1 && self.width > 1,
            _ if is_numbered_heading => !Index::is_heading(&self.skipped.header),
            Titles::Certain => is_text && (filled.len() < self.width || are_names),
            Titles::Noted => is_text,
        }
    }
}

fn starts_comment(cell: &[u8]) -> bool {
    if !cell.contains(&b'#') {
        return false;
    }
    is_comment(&text_of(cell))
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

/// The separator that yields the most numbers on lines where it leaves nothing else, and how many
/// the first such line has. Where there are none, it is the one that cuts the most lines.
fn best_separator(sample: &[u8]) -> (u8, usize) {
    // An unclosed quote would swallow the lines after it.
    let has_pairs = |line: &&[u8]| line.iter().filter(|&&byte| byte == b'"').count() % 2 == 0;
    let sample = sample
        .split_inclusive(|&byte| byte == b'\n')
        .filter(has_pairs)
        .collect::<Vec<_>>()
        .concat();
    let trial = |separator: u8| {
        let records = splitter(separator).from_reader(&sample[..]).into_byte_records().flatten();
        let records = records.collect_vec();
        let tallies = records.iter().map(|record| tally(record.iter()));
        let numeric = tallies.filter(|tally| tally.others == 0 && tally.values > 0);
        let widths = numeric.map(|tally| tally.values).collect_vec();
        let is_cut = |record: &&ByteRecord| record.len() > 1 && separator != b' ';
        let score = (widths.iter().sum::<usize>(), records.iter().filter(is_cut).count());
        (score, (separator, widths.first().copied().unwrap_or(0)))
    };
    let best = SEPARATORS.into_iter().rev().map(trial).max_by_key(|&(score, _)| score);
    best.expect("there are separators").1
}

fn tally<'a>(cells: impl Iterator<Item = &'a [u8]>) -> Tally {
    Tally::of(cells.map(text_of).filter(|text| !text.is_empty()).map(|text| looks_numeric(&text)))
}
