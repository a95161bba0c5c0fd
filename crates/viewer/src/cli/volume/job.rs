//! Does what the flags ask for, to each scan in turn.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use common::internal::map_in_parallel;
use itertools::Itertools;

use super::opening::{Opening, label};
use super::outputs::check_outputs;
use super::terminal::print_on_terminal;
use crate::cli::console::{print_bytes, tell, watch};
use crate::cli::failure::Failure;
use crate::figure::{Figure, Layout, View};
use crate::output::files::check_folder;
use crate::output::{self, Answer, CohortPage, Entry, Export, Printer, Table, Target};
use crate::scan::Progress;
use crate::settings::args::Args;
use crate::settings::{Request, fill_in, has_fields, warnings};

pub struct Job<'a> {
    request: Request,
    preview: Figure,
    out: Option<(&'a Path, Target)>,
    /// `None` is the phantom.
    scans: Vec<Option<PathBuf>>,
}

/// What became of one scan. It is small, unlike the scan.
#[derive(Default)]
struct Outcome {
    warnings: Vec<String>,
    /// Of the settings that had no effect.
    notes: Vec<String>,
    answers: Vec<Answer>,
    entry: Option<Entry>,
    failure: Option<Failure>,
    /// Whether the file for all the scans would replace one of its own, which stops the whole job.
    is_fatal: bool,
}

/// What is gathered from scan to scan.
#[derive(Default)]
struct Report {
    printer: Printer,
    told: HashSet<String>,
    page: Option<CohortPage>,
    table: Option<Table>,
}

impl<'a> Job<'a> {
    pub fn new(args: &Args, out: Option<(&'a Path, Target)>) -> Result<Self, Failure> {
        let mut request = Request::new(args, None)?;
        if out.is_some() || request.wanted.is_anything() {
            request.keep_no_frames();
        }
        let preview = request.preview()?;
        output::check(&preview, &request.wanted, out.map(|(_, target)| target))?;
        let mut scans = args.operands.iter().cloned().map(Some).collect_vec();
        if scans.is_empty() && request.wanted.list {
            return Err(Failure::usage("--list needs a DICOM folder"));
        }
        if scans.is_empty() && request.wanted.header {
            return Err(Failure::usage("--header needs a scan's file"));
        }
        scans.resize(scans.len().max(1), None);
        Ok(Self { request, preview, out, scans })
    }

    pub fn needs_window(&self) -> bool {
        self.out.is_none() && !self.request.wanted.is_anything()
    }

    fn target(&self) -> Option<Target> {
        self.out.map(|(_, target)| target)
    }

    /// The page or the table that all the scans go into, unless each has its own.
    fn shared_file(&self) -> Option<(&'a Path, Target)> {
        self.out.filter(|&(path, target)| {
            matches!(target, Target::Html | Target::Tsv) && !has_fields(path)
        })
    }

    fn figure(&self, scan: Option<&Path>, progress: &Progress) -> Result<Figure, Failure> {
        // A zoom must not move the values in a table.
        let mut figure = self.request.open(scan, self.target() != Some(Target::Csv), progress)?;
        let is_one_plane = figure.layout == Layout::Single
            && matches!(figure.view, View::Slice | View::Slab { .. });
        if self.target() == Some(Target::Html) && is_one_plane && !self.request.has("--axis") {
            figure.set_layout(Layout::Row);
        }
        Ok(figure)
    }

    pub fn into_opening(self) -> Opening {
        Opening { request: self.request, scans: self.scans, preview: self.preview }
    }

    pub fn run(&self) -> Result<(), Failure> {
        let out =
            self.out.filter(|(_, target)| !target.is_terminal()).map(|(template, _)| template);
        check_outputs(out, self.shared_file().is_some(), &self.scans, &self.request)?;
        let mut report = Report::default();
        if let Some((path, target)) = self.shared_file() {
            check_folder(path)?;
            report.page = (target == Target::Html).then(CohortPage::new).transpose()?;
        }
        let failures = match &self.scans[..] {
            [only] => {
                let mut outcome = watch(&label(only.as_deref()), |progress| {
                    self.process(only.as_deref(), progress)
                });
                let failure = outcome.failure.take();
                self.report(None, outcome, &mut report)?;
                failure.map_or(Ok(0), Err)?
            }
            all => watch(&format!("{} scans", all.len()), |progress| {
                self.run_cohort(&mut report, progress)
            })?,
        };
        if let Some((path, _)) = self.shared_file() {
            report
                .page
                .iter_mut()
                .try_for_each(|page| page.save(path, self.preview.title.as_deref()))?;
            report.table.iter().try_for_each(|table| output::write_tsv(path, table))?;
        }
        if failures > 0 {
            return Err(Failure::Input(format!("{failures} of {} scans failed", self.scans.len())));
        }
        Ok(())
    }

    /// Takes one scan on each core, reports them in order, and counts the failures.
    fn run_cohort(&self, report: &mut Report, progress: &Progress) -> Result<usize, Failure> {
        let mut failures = 0;
        let steps = if self.target() == Some(Target::Stdout) { 0 } else { usize::MAX };
        progress.begin(self.scans.len());
        let scans = self.scans.iter().map(Option::as_deref);
        let process = |scan| {
            let outcome = self.process(scan, &Progress::default());
            progress.advance(1);
            (scan, outcome)
        };
        map_in_parallel(scans, steps, process, |(scan, mut outcome)| {
            match outcome.failure.take() {
                Some(failure) if outcome.is_fatal => return Err(failure),
                Some(failure) => {
                    let path = scan.unwrap_or(Path::new(""));
                    let is_named = failure.to_string().starts_with(&*path.to_string_lossy());
                    tell(if is_named {
                        failure.to_string()
                    } else {
                        format!("{}: {failure}", path.display())
                    });
                    outcome.entry = Some(Entry::failed(path, &failure));
                    failures += 1;
                }
                None => {}
            }
            self.report(scan, outcome, report)
        })?;
        Ok(failures)
    }

    fn process(&self, scan: Option<&Path>, progress: &Progress) -> Outcome {
        let mut outcome = Outcome::default();
        outcome.failure = self.fill(&mut outcome, scan, progress).err();
        outcome
    }

    fn fill(
        &self,
        outcome: &mut Outcome,
        scan: Option<&Path>,
        progress: &Progress,
    ) -> Result<(), Failure> {
        let wanted = &self.request.wanted;
        let products = output::products(wanted, self.target());
        if let Some(path) = scan.filter(|_| wanted.needs_only_headers()) {
            let (series, is_cohort) = (self.request.files[0].options.series, self.scans.len() > 1);
            let answer = output::from_headers(path, series, wanted, is_cohort, progress)?;
            let own_file = self.out.filter(|_| self.shared_file().is_none());
            if let Some(((template, _), table)) = own_file.zip(answer.table.as_ref()) {
                output::write_tsv(&fill_in(template, scan), table)?;
            }
            (outcome.warnings, outcome.answers) = (answer.warnings.clone(), vec![answer]);
            outcome.notes = self.request.idle_notes(&self.preview, &products);
            return Ok(());
        }
        if let Some((template, _)) = self.out {
            check_folder(&fill_in(template, scan))?;
        }
        progress.expect(1 + usize::from(output::takes_long(wanted, self.target())));
        let figure = self.figure(scan, progress)?;
        outcome.warnings = warnings(&figure);
        outcome.answers =
            output::answers(&figure, wanted, self.target(), self.scans.len() > 1, progress)?;
        outcome.notes = self.request.idle_notes(&figure, &products);
        outcome.warnings.extend(outcome.answers.iter().flat_map(|answer| answer.warnings.clone()));
        outcome.warnings.extend(output::save_layers(&figure, &self.request.saves(&figure))?);
        match (self.shared_file(), self.out) {
            (Some((path, target)), _) => {
                output::check_is_none_of_its_files(path, &figure)
                    .inspect_err(|_| outcome.is_fatal = true)?;
                let entry = || Entry::new(&figure, &outcome.warnings, wanted);
                outcome.entry = (target == Target::Html).then(entry).transpose()?;
            }
            (_, Some((_, target))) if target.is_terminal() => {
                print_on_terminal(&figure, wanted)?;
            }
            (_, Some((template, target))) => {
                let export = Export { path: &fill_in(template, scan), target, wanted };
                outcome.warnings.extend(export.write(&figure, &outcome.answers, progress)?);
            }
            (_, None) => {}
        }
        Ok(())
    }

    /// `scan` is named in its warnings. A note on a setting is told once.
    fn report(
        &self,
        scan: Option<&Path>,
        outcome: Outcome,
        report: &mut Report,
    ) -> Result<(), Failure> {
        let prefix = scan.map(|scan| format!("{}: ", scan.display())).unwrap_or_default();
        outcome.warnings.iter().for_each(|warning| tell(format_args!("{prefix}{warning}")));
        outcome.notes.into_iter().filter(|note| report.told.insert(note.clone())).for_each(tell);
        print_bytes(&report.printer.lines(&outcome.answers, self.request.wanted.json))?;
        if let Some((_, Target::Tsv)) = self.shared_file() {
            for table in outcome.answers.into_iter().filter_map(|answer| answer.table) {
                report.table.get_or_insert_default().append(table);
            }
        }
        if let Some((page, entry)) = report.page.as_mut().zip(outcome.entry) {
            page.add(entry)?;
        }
        Ok(())
    }
}
