//! An answer as a table, and the one place that writes it as CSV, TSV or JSON.

use std::io::{self, Write};

use super::json::Json;
use crate::numbers::precise;
use crate::text::printable;

/// As many as a voxel's 32-bit float holds. JSON has them all.
const DIGITS: usize = 7;

#[derive(Clone, Default)]
pub struct Table {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone)]
pub enum Cell {
    Unknown,
    Text(String),
    Sentences(Vec<String>),
    Whole(i64),
    Real(f64),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Csv,
    Tsv,
    /// One object a line.
    Json,
}

impl Table {
    pub fn new(columns: &[&str], rows: Vec<Vec<Cell>>) -> Self {
        Self { columns: columns.iter().map(|&name| name.into()).collect(), rows }
    }

    pub fn of_one_row<const N: usize>(cells: [(&str, Cell); N]) -> Self {
        let (columns, row): (Vec<_>, _) = cells.into_iter().unzip();
        Self::new(&columns, vec![row])
    }

    pub fn column(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| column == name)
    }

    /// With the same cell in every row.
    pub fn add_column(&mut self, name: &str, cell: Cell) {
        self.columns.push(name.into());
        self.rows.iter_mut().for_each(|row| row.push(cell.clone()));
    }

    /// Adds another table's rows, by the names of its columns.
    pub fn append(&mut self, other: Self) {
        for name in &other.columns {
            if self.column(name).is_none() {
                self.add_column(name, Cell::Unknown);
            }
        }
        let places = Vec::from_iter(self.columns.iter().map(|name| other.column(name)));
        for row in &other.rows {
            let cell =
                |place: &Option<usize>| place.map_or(Cell::Unknown, |place| row[place].clone());
            self.rows.push(places.iter().map(cell).collect());
        }
    }

    pub fn write(&self, out: &mut dyn Write, format: Format, has_header: bool) -> io::Result<()> {
        let mut builder = csv::WriterBuilder::new();
        match format {
            // Some spreadsheets split at a semicolon too. As the mark of a comment, it gets quoted.
            Format::Csv => builder.comment(Some(b';')),
            Format::Tsv => builder.delimiter(b'\t'),
            Format::Json => {
                return self.objects().try_for_each(|object| writeln!(out, "{object}"));
            }
        };
        let mut writer = builder.from_writer(out);
        if has_header {
            writer.write_record(self.columns.iter().map(|name| Cell::Text(name.clone()).text()))?;
        }
        for row in &self.rows {
            writer.write_record(row.iter().map(Cell::text))?;
        }
        writer.flush()
    }

    /// One for each row.
    pub fn objects(&self) -> impl Iterator<Item = Json> {
        let names = || self.columns.iter().map(String::as_str);
        self.rows.iter().map(move |row| Json::object(names().zip(row.iter().map(Cell::json))))
    }
}

impl Cell {
    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// Unless it is text, or is not known.
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Whole(number) => Some(number as f64),
            Self::Real(number) if !number.is_nan() => Some(number),
            _ => None,
        }
    }

    /// An apostrophe goes before what a spreadsheet would take for a formula.
    fn text(&self) -> String {
        match self {
            Self::Text(text) if text.trim_start().starts_with(['=', '+', '-', '@']) => {
                format!("'{}", printable(text))
            }
            Self::Text(text) => printable(text),
            Self::Sentences(all) => Self::Text(all.join(" ")).text(),
            Self::Whole(number) => number.to_string(),
            Self::Real(number) if !number.is_nan() => precise(*number, DIGITS),
            Self::Real(_) | Self::Unknown => String::new(),
        }
    }

    fn json(&self) -> Json {
        match self {
            Self::Unknown => f64::NAN.into(),
            Self::Text(text) => text.as_str().into(),
            Self::Sentences(all) => Json::array(all.iter().map(String::as_str)),
            Self::Whole(number) => (*number).into(),
            Self::Real(number) => (*number).into(),
        }
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<i64> for Cell {
    fn from(number: i64) -> Self {
        Self::Whole(number)
    }
}

impl From<f64> for Cell {
    fn from(number: f64) -> Self {
        Self::Real(number)
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Unknown, Into::into)
    }
}
