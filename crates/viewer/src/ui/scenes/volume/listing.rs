//! An answer as a list in the panel, whose rows lead to their places.

use itertools::Itertools;

use super::entry::{Column, Entry, columns_of, entries_of};
use crate::answers::{Answer, Kind, Reads};
use crate::document::Document;
use crate::ui::look::{KEYS, QUIET, TEXT};
use crate::ui::panel::{Control, Hint, Icon, Row, Section, Widget};

const MOST_ENTRIES: usize = 1000;
const PENDING: &str = "Working it out…";

pub struct Listing {
    heading: String,
    /// What it is an answer about, in words and by the scans' addresses.
    source: Option<String>,
    scans: Vec<usize>,
    pub warnings: Vec<String>,
    columns: Vec<Column>,
    entries: Vec<Entry>,
    /// Of an answer that is no table.
    lines: Vec<String>,
    left_out: usize,
    current: Option<usize>,
}

impl Listing {
    pub fn new(kind: &Kind, answer: &Answer, reads: &Reads, document: &Document) -> Self {
        let mut heading = kind.name.trim_start_matches("--").trim_start_matches("the ").to_owned();
        heading[..1].make_ascii_uppercase();
        let number = reads.layers.first().copied().unwrap_or(0);
        let layer = &document.layers[number];
        let is_of_one_frame =
            layer.scan.frames() > 1 && reads.voxels && !reads.every_frame.contains(&number);
        let frame =
            if is_of_one_frame { format!(", frame {}", layer.frame.number) } else { String::new() };
        let mut listing = Self {
            source: Some(format!("Of {}{frame}", layer.scan.name())),
            scans: document.scan_addresses(),
            heading,
            warnings: answer.warnings.clone(),
            columns: Vec::new(),
            entries: Vec::new(),
            lines: Vec::new(),
            left_out: 0,
            current: None,
        };
        match answer.table.as_ref().and_then(|table| Some((table, columns_of(table)?))) {
            Some((table, columns)) => {
                listing.entries = entries_of(table, &columns, document, MOST_ENTRIES);
                listing.columns = columns;
                listing.source.take_if(|_| table.column("layer").is_some());
                listing.left_out = table.rows.len() - listing.entries.len();
                listing.current = (table.rows.len() == 1).then_some(0);
            }
            None => {
                let lines = answer
                    .text
                    .as_deref()
                    .unwrap_or("It is too wide to list. Add out FILE.tsv to its line to save it.")
                    .lines()
                    .take(MOST_ENTRIES);
                listing.lines = lines.map(|line| line.split_whitespace().join(" ")).collect();
            }
        }
        listing
    }

    /// One whose answer is still being worked out.
    pub fn pending(kind: &Kind, document: &Document) -> Self {
        Self {
            source: Some(PENDING.into()),
            ..Self::new(kind, &Answer::text(""), &Reads::default(), document)
        }
    }

    /// Whether it is about this document's scans.
    pub fn is_of(&self, document: &Document) -> bool {
        self.scans == document.scan_addresses()
    }

    /// Its rows stay until the new ones come, unless they are of other scans.
    pub fn mark_outdated(&mut self, kind: &Kind, document: &Document) {
        match self.is_of(document) {
            true => self.source = Some(PENDING.into()),
            false => *self = Self::pending(kind, document),
        }
    }

    /// The picked row stays picked, if it is still there.
    pub fn renew(&mut self, mut new: Self) {
        let is_same = |&row: &usize| {
            new.entries.get(row).map(|entry| &entry.name)
                == self.entries.get(row).map(|entry| &entry.name)
        };
        new.current = self.current.filter(is_same).or(new.current);
        *self = new;
    }

    /// What goes to that entry's place, if it has one.
    pub fn pick(&mut self, entry: usize) -> Option<Control> {
        self.current = Some(entry);
        self.entries.get(entry)?.control.clone()
    }

    /// The entry so many on from the picked one, going round at the ends.
    pub fn entry_after(&self, step: isize) -> Option<usize> {
        let now = self.current.map_or(-step.max(0), |current| current as isize);
        (now + step).checked_rem_euclid(self.entries.len() as isize).map(|entry| entry as usize)
    }

    /// What all of its entries are of stands above the list, beside the columns' titles.
    pub fn section(&self) -> Section {
        let mut captions = self.entries.iter().map(|entry| &entry.caption);
        let mut caption = captions.all_equal_value().unwrap_or(&None);
        let subject =
            Widget::small(self.source.clone().or(caption.clone()).unwrap_or_default(), QUIET);
        let titles =
            self.columns.iter().map(|column| Widget::cell(&column.title, QUIET, column.width));
        let titles = Row::low([subject].into_iter().chain(titles));

        let warnings = self.warnings.iter().flat_map(|warning| Row::note(warning, KEYS, 4));
        let lines = self.lines.iter().flat_map(|line| Row::note(line, TEXT, 6));
        let mut list = warnings.chain(lines).collect_vec();
        for (number, entry) in self.entries.iter().enumerate() {
            if std::mem::replace(&mut caption, &entry.caption) != &entry.caption {
                list.extend(caption.iter().flat_map(|caption| Row::note(caption, QUIET, 2)));
            }
            list.push(self.row_of(number, entry));
            if self.current == Some(number) {
                list.extend(Row::note(&entry.details, QUIET, 5));
            }
        }
        if self.left_out > 0 {
            list.extend(Row::note(
                &format!("{} more rows are not listed", self.left_out),
                QUIET,
                1,
            ));
        }
        let close =
            Widget::icon(Icon::Cross).doing(Control::Entry(None), "Put this answer away", "", "");
        Section::folding("answer", Row::heading(&self.heading, [close]), vec![titles])
            .with_list(list)
    }

    fn row_of(&self, number: usize, entry: &Entry) -> Row {
        let cells = entry.cells.iter().zip(&self.columns);
        let cells = cells.map(|(text, column)| Widget::cell(text, TEXT, column.width));
        let hint = Hint { name: "Go to this row's place", ..Hint::default() };
        Row::new([Widget::text(&entry.name, TEXT)].into_iter().chain(cells)).choosing(
            Control::Entry(Some(number)),
            hint,
            self.current == Some(number),
        )
    }
}
