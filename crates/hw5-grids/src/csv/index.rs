//! The column in which pandas, R and spreadsheets number a table's rows. It is not data.

use common::internal::counts_up;
use csv::ByteRecord;

use super::CsvErrorKind;
use super::cell::text_of;
use super::error::Fault;
use super::skipped::Skipped;

pub(super) struct Index {
    /// The line whose empty first cell stands above the index.
    pub heading: usize,
    /// The number that the next row has, unless the count starts again.
    next: u64,
}

impl Index {
    /// Whether `cells` name some columns, but not the first.
    pub fn is_heading(cells: &[String]) -> bool {
        matches!(cells, [corner, a, b, ..] if corner.is_empty() && !a.is_empty() && !b.is_empty())
    }

    /// The index, if the heading names every cell of the first row but its first.
    pub fn find(skipped: &Skipped, first_row: &[String]) -> Result<Option<Self>, Fault> {
        let Some(&heading) = skipped.titles.last() else { return Ok(None) };
        let names = || skipped.header.iter().filter(|name| !name.is_empty());
        let filled = first_row.iter().filter(|cell| !cell.is_empty()).count();
        if Self::is_heading(&skipped.header) && names().count() + 1 == filled {
            return Ok(Some(Self { heading, next: 0 }));
        }
        // Numbers that head no index were a row of data after all.
        if counts_up(names()) && names().all(|name| name.parse::<u64>().is_ok()) {
            let message = "cell 1 is empty; write a number there, or NaN".to_owned();
            return Err(Fault::new(CsvErrorKind::NotANumber, message).on_line(heading));
        }
        Ok(None)
    }

    /// Refuses a row that is not numbered in turn. The count may start again, as at a new slice.
    pub fn check(&mut self, row: &ByteRecord, line: usize) -> Result<(), Fault> {
        match text_of(&row[0]).parse::<u64>() {
            Ok(number) if number == self.next || number <= 1 => self.next = number + 1,
            _ if row.iter().all(|cell| text_of(cell).is_empty()) => {}
            _ => {
                let message = format!(
                    "cell 1 is empty, as above an index, but line {line} is not numbered in turn; \
                     write a number or NaN there, or save the table without its index and heading"
                );
                return Err(Fault::new(CsvErrorKind::NotAnImage, message).on_line(self.heading));
            }
        }
        Ok(())
    }
}
