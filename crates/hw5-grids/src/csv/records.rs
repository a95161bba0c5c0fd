//! From a file to lines of cells: finds the separator and skips the title.

use std::io::{self, BufRead, BufReader, Chain, Cursor, Read};

use common::internal::{Tally, is_comment};
use csv::{ByteRecord, ReaderBuilder};

use super::CsvErrorKind;
use super::cell::{looks_numeric, text_of};
use super::error::Fault;
use super::line_ends::UnixLineEnds;

/// In order of preference, when several serve equally well.
const SEPARATORS: [u8; 5] = *b",;\t |";
/// The separator is found from about this much of the file's start.
const SAMPLE_BYTES: u64 = 16 << 10;
/// What follows the sample, with a last line end.
type Rest<R> = BufReader<UnixLineEnds<Chain<R, &'static [u8]>>>;

pub(super) struct Records<R> {
    reader: csv::Reader<Chain<Cursor<Vec<u8>>, Rest<R>>>,
    record: ByteRecord,
    pub separator: u8,
    /// The number of cells on the first line that has only numbers.
    width: usize,
    in_title: bool,
    pub skipped: Skipped,
}

/// The lines that were not read as data.
#[derive(Default)]
pub(super) struct Skipped {
    pub titles: Vec<usize>,
    pub comments: Vec<usize>,
    /// The cells of the last title, which may name the columns.
    pub header: Vec<String>,
}

impl<R: Read> Records<R> {
    pub fn new(source: R) -> Result<Self, Fault> {
        // With a line end after every record, the reader is always one line past the last.
        let mut text = BufReader::new(UnixLineEnds::new(source.chain(&b"\n"[..])));
        let sample = read_sample(&mut text)?;
        let (separator, width) = best_separator(&sample);
        let reader = splitter(separator).from_reader(Cursor::new(sample).chain(text));
        let (record, skipped) = Default::default();
        Ok(Self { reader, record, separator, width, in_title: true, skipped })
    }

    /// Moves to the next line that is not a title, a comment or empty, and gives its number.
    pub fn advance(&mut self) -> Result<Option<usize>, Fault> {
        while self.reader.read_byte_record(&mut self.record).map_err(into_io)? {
            let line = self.reader.position().line() as usize - 1;
            let Some(is_comment) = self.cells().next().map(starts_comment) else { continue };
            let tally = if self.in_title { tally(self.cells()) } else { Tally::default() };
            let is_title = tally.is_title(tally.values + tally.others == self.width);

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
                self.skipped.header = self.cells().map(|cell| text_of(cell).into_owned()).collect();
            } else {
                self.in_title &= tally.values == 0;
                return Ok(Some(line));
            }
        }
        Ok(None)
    }

    /// The cells of the current line.
    pub fn cells(&self) -> impl Iterator<Item = &[u8]> {
        let runs_are_one = self.separator == b' ';
        self.record.iter().filter(move |cell| !(runs_are_one && cell.is_empty()))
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
/// the first such line has.
fn best_separator(sample: &[u8]) -> (u8, usize) {
    // An unclosed quote would swallow the lines after it.
    let has_pairs = |line: &&[u8]| line.iter().filter(|&&byte| byte == b'"').count() % 2 == 0;
    let sample = sample
        .split_inclusive(|&byte| byte == b'\n')
        .filter(has_pairs)
        .collect::<Vec<_>>()
        .concat();
    let widths = |separator: u8| -> (u8, Vec<usize>) {
        let records = splitter(separator).from_reader(&sample[..]).into_byte_records().flatten();
        let tallies = records.map(|record| tally(record.iter()));
        (
            separator,
            tallies
                .filter(|tally| tally.others == 0 && tally.values > 0)
                .map(|tally| tally.values)
                .collect(),
        )
    };
    let best = SEPARATORS
        .into_iter()
        .rev()
        .map(widths)
        .max_by_key(|(_, widths)| widths.iter().sum::<usize>());
    best.map_or((b',', 0), |(separator, widths)| (separator, widths.first().copied().unwrap_or(0)))
}

fn tally<'a>(cells: impl Iterator<Item = &'a [u8]>) -> Tally {
    Tally::of(cells.map(text_of).filter(|text| !text.is_empty()).map(|text| looks_numeric(&text)))
}
