//! What is printed of each scan, and what is gathered from scan to scan into one table or page.

use std::collections::HashSet;
use std::path::Path;

use super::member::Member;
use crate::cli::console::{print_bytes, tell};
use crate::cli::failure::Failure;
use crate::output::files::check_folder;
use crate::output::{
    self, Answer, Cell, CohortPage, Entry, Finding, Printer, Table, Target, rank, ranking_table,
};
use crate::settings::Wanted;

/// What became of one scan. It is small, unlike the scan.
#[derive(Default)]
pub struct Outcome {
    pub warnings: Vec<String>,
    /// Of the settings that had no effect.
    pub notes: Vec<String>,
    pub answers: Vec<Answer>,
    pub entry: Option<Entry>,
    pub failure: Option<Failure>,
    /// The failure, as a sentence for the ranking.
    pub concern: Option<String>,
    /// Whether the file for all the scans would replace one of its own, which stops the whole job.
    pub is_fatal: bool,
}

pub struct Report<'a> {
    wanted: &'a Wanted,
    file: Option<(&'a Path, Target)>,
    printer: Printer,
    told: HashSet<String>,
    page: Option<CohortPage>,
    table: Option<Table>,
    findings: Vec<Finding>,
}

impl<'a> Report<'a> {
    /// `file` is the one that all the scans go into.
    pub fn new(wanted: &'a Wanted, file: Option<(&'a Path, Target)>) -> Result<Self, Failure> {
        file.iter().try_for_each(|(path, _)| check_folder(path))?;
        let page = matches!(file, Some((_, Target::Html))).then(CohortPage::new).transpose()?;
        Ok(Self {
            wanted,
            file,
            printer: Printer::default(),
            told: HashSet::new(),
            page,
            table: None,
            findings: Vec::new(),
        })
    }

    /// `prefix` goes before its warnings. A note on a setting is told once.
    pub fn add(
        &mut self,
        scan: &Member,
        prefix: &str,
        mut outcome: Outcome,
    ) -> Result<(), Failure> {
        outcome.warnings.iter().for_each(|warning| tell(format_args!("{prefix}{warning}")));
        outcome.notes.into_iter().filter(|note| self.told.insert(note.clone())).for_each(tell);
        if self.wanted.qc {
            let own = outcome
                .answers
                .pop_if(|answer| answer.finding.is_some())
                .and_then(|answer| answer.finding);
            self.findings.push(Finding {
                file: scan.title(),
                failure: outcome.concern,
                ..own.unwrap_or_default()
            });
        }
        for table in outcome.answers.iter_mut().filter_map(|answer| answer.table.as_mut()) {
            scan.series()
                .into_iter()
                .for_each(|number| table.add_column("series", Cell::Whole(number as i64)));
        }
        self.print(outcome.answers)?;
        if let Some((page, entry)) = self.page.as_mut().zip(outcome.entry) {
            page.add(scan.title(), entry)?;
        }
        Ok(())
    }

    fn print(&mut self, answers: Vec<Answer>) -> Result<(), Failure> {
        print_bytes(&self.printer.lines(&answers, self.wanted.json))?;
        if let Some((_, Target::Tsv)) = self.file {
            answers
                .into_iter()
                .filter_map(|answer| answer.table)
                .for_each(|table| self.table.get_or_insert_default().append(table));
        }
        Ok(())
    }

    pub fn finish(mut self, title: Option<&str>) -> Result<(), Failure> {
        let ranking = self.wanted.qc.then(|| rank(std::mem::take(&mut self.findings)));
        if let Some(ranking) = &ranking {
            self.print(vec![Answer::table(ranking_table(ranking))])?;
        }
        if let Some((path, _)) = self.file {
            self.page.iter().try_for_each(|page| page.save(path, title, ranking.as_deref()))?;
            self.table.iter().try_for_each(|table| output::write_tsv(path, table))?;
        }
        Ok(())
    }
}
