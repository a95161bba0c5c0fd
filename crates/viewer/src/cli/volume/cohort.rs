//! Does what the flags ask for, to each scan in turn.

use std::path::Path;

use common::internal::map_in_parallel;
use itertools::Itertools;

use super::member::Member;
use super::opening::label;
use super::outputs::{inputs_of, prepare_outputs};
use super::report::{Outcome, Report};
use super::resumed::{Opened, Resumed};
use super::terminal::print_on_terminal;
use crate::answers::{Answer, CHECKS, Finding, Kind};
use crate::cli::console::{tell, watch};
use crate::cli::failure::Failure;
use crate::document::{Arrange, Layout, View};
use crate::formats::{Batch, Folders, Subject};
use crate::output::{self, Entry, Export, Inputs, TableFile, Target};
use crate::scan::Progress;
use crate::settings::session::Surroundings;
use crate::settings::{Request, warnings};

pub struct Cohort<'a> {
    request: &'a Request,
    out: Option<(&'a Path, Target)>,
    /// The page, the table or the session that all the scans go into, unless each has its own.
    shared_file: Option<(&'a Path, Target)>,
    scans: &'a [Member],
    inputs: Inputs<'a>,
    folders: Folders,
    resumed: Option<&'a Resumed>,
    /// For a session of all the scans.
    around: Surroundings,
}

impl<'a> Cohort<'a> {
    pub fn new(
        request: &'a Request,
        out: Option<(&'a Path, Target)>,
        mut scans: &'a [Member],
        resumed: Option<&'a Resumed>,
    ) -> Self {
        let shared_file = out.filter(|&(path, target)| {
            (matches!(target, Target::Html | Target::Session)
                || target.table_format(&request.wanted).is_some())
                && scans
                    .iter()
                    .all(|scan| scan.subject().fill_in(path).is_ok_and(|own| own == path))
        });
        let session = resumed.map(|resumed| &resumed.session);
        let inputs = inputs_of(scans, request, session);
        let cohort = scans.iter().map(|scan| scan.path.clone()).dedup().collect();
        let around = resumed.map_or_else(
            || Surroundings { cohort, ..Surroundings::default() },
            |resumed| resumed.session.around.clone(),
        );
        // A session only names the scans that it does not show.
        if matches!(shared_file, Some((_, Target::Session))) && !request.wanted.is_anything() {
            scans = std::slice::from_ref(shown_among(scans, &around));
        }
        Self {
            request,
            out,
            shared_file,
            scans,
            inputs,
            folders: Folders::default(),
            resumed,
            around,
        }
    }

    /// The file that each scan has for itself, if any.
    fn own_file(&self) -> Option<(&Path, Target)> {
        self.out.filter(|(_, target)| self.shared_file.is_none() && !target.is_terminal())
    }

    fn target(&self) -> Option<Target> {
        self.out.map(|(_, target)| target)
    }

    pub fn run(&self) -> Result<(), Failure> {
        let out = self.shared_file.or(self.own_file());
        let files = prepare_outputs(
            out,
            self.shared_file.is_some(),
            self.scans,
            self.request,
            &self.inputs,
        )?;
        let mut report =
            Report::new(&self.request.wanted, self.shared_file, files, self.scans.len() > 1)?;
        let failures = match self.scans {
            [only] if !self.request.wanted.questions.has(&CHECKS) => {
                let mut outcome =
                    watch(&label(only.path.as_deref()), |progress| self.process(only, progress));
                let failure = outcome.failure.take();
                report.add(only, "", outcome)?;
                failure.map_or(Ok(0), Err)?
            }
            all => watch(&format!("{} scans", all.len()), |progress| {
                self.run_all(&mut report, progress)
            })?,
        };
        report.finish(self.request.title())?;
        if failures > 0 {
            return Err(Failure::Input(format!("{failures} of {} scans failed", self.scans.len())));
        }
        Ok(())
    }

    /// Takes one scan on each core, reports them in order, and counts the failures.
    fn run_all(&self, report: &mut Report, progress: &Progress) -> Result<usize, Failure> {
        let mut failures = 0;
        let steps = if self.target() == Some(Target::Stdout) { 0 } else { usize::MAX };
        progress.begin(self.scans.len());
        let process = |scan| {
            let outcome = self.process(scan, &Progress::default());
            progress.advance(1);
            (scan, outcome)
        };
        map_in_parallel(self.scans.iter(), steps, process, |(scan, mut outcome)| {
            let title = scan.title();
            match outcome.failure.take() {
                Some(failure @ Failure::Usage(_)) if self.scans.len() == 1 => return Err(failure),
                Some(failure) if outcome.is_fatal => return Err(failure),
                Some(failure) => {
                    let is_named = failure.to_string().starts_with(&title);
                    tell(if is_named {
                        failure.to_string()
                    } else {
                        format!("{title}: {failure}")
                    });
                    outcome.entry.get_or_insert_with(|| Entry::failed(&failure));
                    failures += 1;
                }
                None => {}
            }
            report.add(scan, &format!("{title}: "), outcome)
        })?;
        Ok(failures)
    }

    fn process(&self, scan: &Member, progress: &Progress) -> Outcome {
        let (request, mut outcome) = (scan.own(self.request), Outcome::default());
        let done = match scan.path.as_deref().zip(request.wanted.questions.of_headers()) {
            Some(asked) => {
                self.read_headers(&mut outcome, &request, asked, scan.subject(), progress)
            }
            None => self.fill(&mut outcome, &request, scan, progress),
        };
        outcome.failure = done.err();
        if outcome.failure.is_some() {
            outcome.files = Batch::default();
        }
        if let Some(failure) = outcome
            .failure
            .as_ref()
            .filter(|_| request.wanted.questions.has(&CHECKS))
            .map(Failure::to_string)
        {
            let what = if self.check_alone(&mut outcome, &request, scan).is_ok() {
                "Its mask, or another file of its own,"
            } else {
                "The scan"
            };
            outcome.concern =
                Some(format!("{what} failed: {}.", failure.split("; ").next().unwrap_or("")));
        }
        outcome
    }

    /// A scan whose mask fails is still measured and shown.
    fn check_alone(
        &self,
        outcome: &mut Outcome,
        request: &Request,
        scan: &Member,
    ) -> Result<(), Failure> {
        let (request, progress) = (request.for_first_scan(), Progress::default());
        let document = match self.resumed {
            Some(resumed) => resumed.session.open_for(scan.path.as_deref(), true, &progress)?,
            None => self.document(&request, scan.subject(), &progress)?.0,
        };
        outcome.answers =
            vec![Answer { finding: Some(Finding::of(&document, &progress)?), ..Answer::default() }];
        if let Some((_, Target::Html)) = self.shared_file {
            outcome.entry = Some(Entry::new(&document, &[], &[], &request.wanted)?);
        }
        Ok(())
    }

    fn read_headers(
        &self,
        outcome: &mut Outcome,
        request: &Request,
        (path, kind): (&Path, &Kind),
        scan: Subject,
        progress: &Progress,
    ) -> Result<(), Failure> {
        let answer =
            output::from_headers(kind, path, &request.files[0], self.scans.len() > 1, progress)?;
        (outcome.warnings, outcome.answers) = (answer.warnings.clone(), vec![answer]);
        if let Some((template, target)) = self.own_file()
            && let Some(mut file) = target.table_format(&request.wanted).map(TableFile::new)
        {
            file.add(&outcome.answers);
            let written = file.write(&scan.fill_in(template)?, &mut outcome.files);
            written.inspect_err(|_| outcome.is_fatal = true)?;
        }
        outcome.notes = request.notes_for_headers(kind);
        Ok(())
    }

    fn document(
        &self,
        request: &Request,
        scan: Subject,
        progress: &Progress,
    ) -> Result<Opened, Failure> {
        // A zoom must not move the values in a table.
        let may_pan = !self.target().is_some_and(|target| target.holds_values(&request.wanted));
        let (mut document, request, around) = match self.resumed {
            Some(resumed) => {
                resumed.open((self.scans.len() > 1).then_some(scan.path), may_pan, progress)?
            }
            None => {
                let mut request = request.clone();
                // A session holds patterns as they were asked for.
                if self.target() != Some(Target::Session) {
                    request.find_files(scan.path, &self.folders)?;
                }
                (request.open(scan.path, may_pan, progress)?, request, self.around.clone())
            }
        };
        let is_one_plane = document.layout == Layout::Single
            && matches!(document.view, View::Slice | View::Slab { .. });
        if self.target() == Some(Target::Html) && is_one_plane && !request.has("--axis") {
            document.edit(Arrange::Layout(Layout::Row))?;
        }
        Ok((document, request, around))
    }

    fn fill(
        &self,
        outcome: &mut Outcome,
        request: &Request,
        scan: &Member,
        progress: &Progress,
    ) -> Result<(), Failure> {
        let wanted = &request.wanted;
        progress.expect(1 + usize::from(output::takes_long(wanted, self.target())));
        let (document, ref request, mut around) =
            self.document(request, scan.subject(), progress)?;
        outcome.warnings = warnings(&document);
        outcome.answers =
            output::answers(&document, wanted, self.target(), self.scans.len() > 1, progress)?;
        outcome.notes =
            request.notes(&document, &output::products(&document, request, self.target()));
        outcome.warnings.extend(outcome.answers.iter().flat_map(|answer| answer.warnings.clone()));
        if let Some((path, _)) = self.shared_file {
            output::check_is_none_of_its_files(path, &document)
                .inspect_err(|_| outcome.is_fatal = true)?;
        }
        let is_shown = std::ptr::eq(scan, shown_among(self.scans, &self.around));
        let out = match (self.own_file(), self.shared_file) {
            (Some((path, target)), _) => {
                around = Surroundings::default();
                Some((Subject::of(document.scan()).fill_in(path)?, target))
            }
            (_, Some((path, Target::Session))) if is_shown => Some((path.into(), Target::Session)),
            _ => None,
        };
        let export = Export::new(&document, request, out)?.among(&around);
        // The files of a layer's regions were not known before it was read.
        let drafted = (export.paths().iter().try_for_each(|path| self.inputs.check_is_none(path)))
            .and_then(|()| export.draft(&outcome.answers, &mut outcome.files, progress));
        outcome.warnings.extend(drafted.inspect_err(|error| {
            outcome.is_fatal = export.paths().iter().any(|path| path == error.path());
        })?);
        if let Some((_, Target::Html)) = self.shared_file {
            outcome.entry =
                Some(Entry::new(&document, &outcome.warnings, &outcome.answers, wanted)?);
        } else if self.target().is_some_and(Target::is_terminal) {
            print_on_terminal(&document, wanted)?;
        }
        Ok(())
    }
}

/// The one that a session of them all shows.
fn shown_among<'a>(scans: &'a [Member], around: &Surroundings) -> &'a Member {
    &scans[around.subject.min(scans.len() - 1)]
}
