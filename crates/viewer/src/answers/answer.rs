//! An answer, and how it is printed.

use std::collections::HashMap;

use super::json::Json;
use super::table::{Format, Table};
use crate::document::Verdict;
use crate::measure::Check;

/// It is printed as its text, if it has one, and else as its table.
#[derive(Default)]
pub struct Answer {
    pub text: Option<String>,
    pub table: Option<Table>,
    /// What `--json` prints, where that is not the table's rows.
    pub json: Option<Vec<Json>>,
    /// What a reader of it must be told.
    pub warnings: Vec<String>,
    /// For a table that judges a scan alone, what a cohort would judge it by.
    pub finding: Option<Finding>,
}

/// One scan of a cohort. One that failed may still have been measured without its overlays.
#[derive(Clone, Default)]
pub struct Finding {
    pub file: String,
    pub check: Option<Check>,
    pub verdict: Option<Verdict>,
    pub failure: Option<String>,
    /// Of the layers that may not line up, and the like.
    pub doubts: Vec<String>,
}

impl Answer {
    pub fn text(text: impl ToString) -> Self {
        Self { text: Some(text.to_string()), ..Self::default() }
    }

    pub fn table(table: Table) -> Self {
        Self { table: Some(table), ..Self::default() }
    }

    pub(super) fn in_words(text: String, table: Table, json: Vec<Json>) -> Self {
        Self { text: Some(text), json: Some(json), ..Self::table(table) }
    }

    /// Each as one line of JSON.
    pub fn objects(&self) -> Vec<String> {
        match &self.json {
            Some(objects) => objects.iter().map(Json::to_string).collect(),
            None => self.table.iter().flat_map(Table::objects).map(|row| row.to_string()).collect(),
        }
    }
}

/// Turns answers into lines. A table's header stands once, for as long as the scans share it.
#[derive(Default)]
pub struct Printer {
    /// The last header of each of a scan's answers.
    headers: HashMap<usize, Vec<String>>,
}

impl Printer {
    pub fn lines(&mut self, answers: &[Answer], is_json: bool) -> Vec<u8> {
        let mut out = Vec::new();
        for (number, answer) in answers.iter().enumerate() {
            match (&answer.text, &answer.table) {
                _ if is_json => out.extend(
                    answer.objects().into_iter().flat_map(|line| (line + "\n").into_bytes()),
                ),
                (Some(text), _) if !text.is_empty() => out.extend(text.bytes().chain([b'\n'])),
                (None, Some(table)) => {
                    let last = self.headers.insert(number, table.columns.clone());
                    table
                        .write(&mut out, Format::Csv, last.as_ref() != Some(&table.columns))
                        .expect("memory takes any bytes");
                }
                _ => {}
            }
        }
        out
    }
}
