//! Does what the flags ask for, to each scan in turn.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use common::Axis;
use common::internal::map_in_parallel;
use itertools::Itertools;

use super::outputs::check_outputs;
use crate::cli::console::{print, tell, watch};
use crate::cli::failure::Failure;
use crate::cli::shared_flags::Shared;
use crate::figure::{Figure, Layout, Page, View};
use crate::formats::paths::name_of;
use crate::formats::{Progress, list_series};
use crate::output::answers::{Answer, answers, unmeasured};
use crate::output::export::{Export, check_is_none_of_its_files};
use crate::output::files::{Target, check_folder};
use crate::output::info;
use crate::output::page::{CohortPage, Entry};
use crate::settings::args::Args;
use crate::settings::open as build;
use crate::settings::request::{Options, fill_in};
use crate::settings::table::FLAGS;
use crate::ui::scene::Scene;
use crate::ui::scenes::volume::{Loader, Subjects, VolumeScene};

pub struct Job<'a> {
    options: Options,
    shared: &'a Shared,
    target: Option<Target>,
    /// `None` is the phantom.
    scans: Vec<Option<PathBuf>>,
}

/// What became of one scan. It is small, unlike the scan.
#[derive(Default)]
struct Outcome {
    warnings: Vec<String>,
    answers: Vec<Answer>,
    entry: Option<Entry>,
    failure: Option<Failure>,
    /// Whether the page would replace one of its files, which stops the whole job.
    is_fatal: bool,
}

impl<'a> Job<'a> {
    /// Every flag is checked here, so that a typo does not wait for a long load.
    pub fn new(args: &Args, shared: &'a Shared, target: Option<Target>) -> Result<Self, Failure> {
        let mut options = args.options(FLAGS)?;
        options.check(target)?;
        if target == Some(Target::Html)
            && options.axis.is_none()
            && matches!(options.view(), View::Slice | View::Slab { .. })
        {
            options.layout.get_or_insert(Layout::Row);
        }
        options.title = options.title.take().filter(|title| !title.is_empty());
        let mut scans = args.operands.iter().cloned().map(Some).collect_vec();
        if scans.is_empty() && options.answers.list {
            return Err(Failure::usage("--list needs a DICOM folder"));
        }
        scans.resize(scans.len().max(1), None);
        Ok(Self { options, shared, target, scans })
    }

    pub fn needs_window(&self) -> bool {
        self.target.is_none() && !self.options.answers.any()
    }

    fn figure(
        &self,
        scan: Option<&Path>,
        progress: &Progress,
    ) -> Result<(Figure, Vec<String>), Failure> {
        let layers = build::load_layers(&self.options, scan, progress)?;
        let figure = build::figure(
            &self.options,
            layers,
            self.shared.scale(),
            self.target != Some(Target::Csv),
        )?;
        let mut warnings = figure.layer_warnings();
        if self.options.spin.is_some() && self.options.axis == Some(Axis::Z) {
            warnings.push(
                "--spin turns about axis 2 and cannot look along it, so it starts from axis 1"
                    .into(),
            );
        }
        if figure.neurological && figure.scan().sides(Axis::X).is_none() {
            warnings.push(
                "--neurological mirrors the picture, but this scan does not say which side is left"
                    .into(),
            );
        }
        Ok((figure, warnings))
    }

    /// The window's scene, at the first scan that opens, and the size that suits it.
    pub fn scene(&self) -> Result<(Box<dyn Scene>, [usize; 2]), Failure> {
        let mut first = 0;
        let (figure, warnings) = loop {
            let scan = self.scans[first].as_deref();
            match watch(&label(scan), |progress| self.figure(scan, progress)) {
                Err(failure @ Failure::Input(_)) if first + 1 < self.scans.len() => tell(failure),
                outcome => break outcome?,
            }
            first += 1;
        };
        warnings.iter().for_each(tell);
        let (options, scans) = (self.options.clone(), self.scans.clone());
        let loader: Loader = Arc::new(move |subject, series| {
            let mut options = options.clone();
            options.base.load.series = series.or(options.base.load.series);
            build::load_layers(&options, scans[subject].as_deref(), &Progress::default())
        });
        let size = Page::natural_size(&Figure { scale: 1.0, ..figure.clone() });
        Ok((
            Box::new(VolumeScene::new(
                figure,
                Some(Subjects::new(self.scans.len(), first, loader)),
            )),
            size,
        ))
    }

    pub fn run(&self) -> Result<(), Failure> {
        if let Some((template, target)) = self.shared.out.as_ref().zip(self.target) {
            check_outputs(template, target, &self.scans, &self.options)?;
            if target == Target::Html {
                check_folder(template)?;
            }
        }
        let mut page = (self.target == Some(Target::Html))
            .then(CohortPage::new)
            .transpose()
            .map_err(in_temporary_folder)?;
        let failures = match &self.scans[..] {
            [only] => {
                let mut outcome = watch(&label(only.as_deref()), |progress| {
                    self.process(only.as_deref(), progress)
                });
                let failure = outcome.failure.take();
                self.report(None, outcome, &mut HashSet::new(), &mut page)?;
                failure.map_or(Ok(0), Err)?
            }
            all => watch(&format!("{} scans", all.len()), |progress| {
                self.run_cohort(&mut page, progress)
            })?,
        };
        if let Some((page, path)) = page.as_mut().zip(self.shared.out.as_ref()) {
            page.save(path, self.options.title.as_deref())?;
        }
        if failures > 0 {
            return Err(Failure::Input(format!("{failures} of {} scans failed", self.scans.len())));
        }
        Ok(())
    }

    /// Takes one scan on each core, reports them in order, and counts the failures.
    fn run_cohort(
        &self,
        page: &mut Option<CohortPage>,
        progress: &Progress,
    ) -> Result<usize, Failure> {
        let mut failures = 0;
        let mut headers = HashSet::new();
        let steps = if self.target == Some(Target::Stdout) { 0 } else { usize::MAX };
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
            self.report(scan, outcome, &mut headers, page)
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
        let wanted = &self.options.answers;
        if let Some(folder) = scan.filter(|_| wanted.list) {
            let (series, notes) = list_series(folder, progress)?;
            let text =
                if wanted.json { info::list_as_json(folder, &series) } else { info::list(&series) };
            outcome.answers.push(Answer { header: None, text });
            outcome.warnings.extend(notes.into_iter().map(|note| note.text));
            return Ok(());
        }
        if let Some(template) =
            self.shared.out.as_ref().filter(|_| self.target != Some(Target::Html))
        {
            check_folder(&fill_in(template, scan))?;
        }
        let (figure, warnings) = self.figure(scan, progress)?;
        outcome.warnings = [warnings, unmeasured(&figure, wanted)].concat();
        outcome.answers = answers(&figure, wanted, self.scans.len() > 1)?;
        let Some((template, target)) = self.shared.out.as_ref().zip(self.target) else {
            return Ok(());
        };
        if target == Target::Html {
            let checked = check_is_none_of_its_files(template, &figure);
            outcome.is_fatal = checked.is_err();
            checked?;
            // The title heads the page, and is not repeated in each figure.
            outcome.entry = Some(Entry::new(
                &Figure { title: None, ..figure },
                &outcome.warnings,
                self.shared.size,
            )?);
        } else {
            let export = Export {
                path: &fill_in(template, scan),
                target,
                size: self.shared.size,
                animation: self.options.animation,
                frame: self.options.base.frame.map(|_| figure.base().frame),
            };
            outcome.warnings.extend(export.write(&figure, progress)?);
        }
        Ok(())
    }

    /// `scan` is named in its warnings, and `headers` are those that have been printed.
    fn report(
        &self,
        scan: Option<&Path>,
        outcome: Outcome,
        headers: &mut HashSet<&str>,
        page: &mut Option<CohortPage>,
    ) -> Result<(), Failure> {
        let prefix = scan.map(|scan| format!("{}: ", scan.display())).unwrap_or_default();
        outcome.warnings.iter().for_each(|warning| tell(format_args!("{prefix}{warning}")));
        for Answer { header, text } in outcome.answers {
            if let Some(header) = header
                && headers.insert(header)
            {
                print(header)?;
            }
            if !text.is_empty() {
                print(&text)?;
            }
        }
        page.as_mut()
            .zip(outcome.entry)
            .map_or(Ok(()), |(page, entry)| page.add(entry).map_err(in_temporary_folder))
    }
}

fn in_temporary_folder(error: std::io::Error) -> Failure {
    Failure::in_file(&std::env::temp_dir(), format!("cannot hold the page's pictures: {error}"))
}

fn label(scan: Option<&Path>) -> String {
    scan.map_or("The phantom".into(), name_of)
}
