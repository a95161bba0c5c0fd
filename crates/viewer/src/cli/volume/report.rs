//! What is printed of each scan, and what is gathered from scan to scan into one table or page.

use std::collections::HashSet;
use std::path::Path;

use super::member::Member;
use crate::answers::{Answer, CHECKS, Cell, CohortSummary, Finding, Printer, rank, ranking_table};
use crate::cli::console::{print_bytes, tell};
use crate::cli::failure::Failure;
use crate::formats::Batch;
use crate::output::{CohortPage, Entry, TableFile, Target};
use crate::settings::Wanted;

/// What became of one scan. It is small, unlike the scan.
#[derive(Default)]
pub struct Outcome {
    pub warnings: Vec<String>,
    /// Of the settings that had no effect.
    pub notes: Vec<String>,
    pub answers: Vec<Answer>,
    pub entry: Option<Entry>,
    pub files: Batch,
    pub failure: Option<Failure>,
    /// The failure, as a sentence for the ranking.
    pub concern: Option<String>,
    /// Whether the failure is of an output, and not of the scan. That stops the whole job.
    pub is_fatal: bool,
}

pub struct Report<'a> {
    wanted: &'a Wanted,
    file: Option<(&'a Path, Target)>,
    printer: Printer,
    told: HashSet<String>,
    page: Option<CohortPage>,
    table: Option<TableFile>,
    findings: Vec<Finding>,
    summary: Option<CohortSummary>,
    files: Batch,
}

impl<'a> Report<'a> {
    /// `file` is the one that all the scans go into.
    pub fn new(
        wanted: &'a Wanted,
        file: Option<(&'a Path, Target)>,
        files: Batch,
        is_cohort: bool,
    ) -> Result<Self, Failure> {
        let page = matches!(file, Some((_, Target::Html))).then(CohortPage::new).transpose()?;
        Ok(Self {
            wanted,
            file,
            printer: Printer::default(),
            told: HashSet::new(),
            page,
            table: file.and_then(|(_, target)| target.table_format(wanted)).map(TableFile::new),
            findings: Vec::new(),
            summary: (wanted.questions.summary && is_cohort).then(CohortSummary::default),
            files,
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
        if self.wanted.questions.has(&CHECKS) {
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
        if let Some((page, entry)) = self.page.as_mut().zip(outcome.entry) {
            page.add(scan.title(), entry.with_figures(&outcome.answers, &self.wanted.questions))?;
        }
        if let Some((summary, rank)) = self.summary.as_mut().zip(self.wanted.questions.of_regions())
        {
            let own = outcome.answers.get_mut(rank).and_then(|answer| answer.table.take());
            own.iter().for_each(|table| summary.add(table));
        }
        self.print(&outcome.answers)?;
        Ok(self.files.append(outcome.files)?)
    }

    fn print(&mut self, answers: &[Answer]) -> Result<(), Failure> {
        // The checks of a scan are known only once all are ranked.
        if let Some(table) = &mut self.table
            && (!self.wanted.questions.has(&CHECKS) || self.findings.is_empty())
        {
            table.add(answers);
        }
        print_bytes(&self.printer.lines(answers, self.wanted.json))
    }

    /// Writes the file of all the scans, and then replaces every output.
    pub fn finish(mut self, title: Option<&str>) -> Result<(), Failure> {
        let ranking =
            self.wanted.questions.has(&CHECKS).then(|| rank(std::mem::take(&mut self.findings)));
        if let Some(ranking) = &ranking {
            self.print(&[Answer::table(ranking_table(ranking))])?;
        }
        if let Some(summary) = self.summary.take() {
            self.print(&[Answer::table(summary.table())])?;
        }
        if let Some(((path, _), page)) = self.file.zip(self.page) {
            page.save(path, title, ranking.as_deref(), &mut self.files)?;
        }
        if let Some(((path, _), table)) = self.file.zip(self.table) {
            table.write(path, &mut self.files)?;
        }
        Ok(self.files.commit()?)
    }
}
