//! Carries out the lines that are typed at the prompt, and keeps what they answer.

use std::path::{Path, PathBuf};
use std::time::Duration;

use hw6_graphics::Size;
use itertools::Itertools;

use super::listed_answer::ListedAnswer;
use super::model::VolumeModel;
use crate::answers::Printer;
use crate::document::{Document, LayerFile};
use crate::formats::{Batch, Subject};
use crate::output::{self, Export, Inputs, Target};
use crate::scan::{Error, Progress};
use crate::settings::session::{Session, Surroundings};
use crate::settings::typed::Order;
use crate::settings::{Wanted, warnings};
use crate::ui::input::Key;
use crate::ui::picker::{Picker, Recent, files_of};
use crate::ui::prompt::Prompt;
use crate::ui::scene::Speech;
use crate::ui::task::Task;

#[derive(Default)]
pub struct Console {
    pub prompt: Prompt,
    /// It stays open behind the line that it has made, and comes back if that changes nothing.
    pub picker: Option<Picker>,
    pub recent: Recent,
    pub listed: Option<ListedAnswer>,
    /// How many answers have been listed.
    pub lists: usize,
    /// What the last line warned of, beyond what stands beside the layers and the listed answer.
    pub warnings: Vec<String>,
    /// It stands in for the status line until the next edit.
    pub message: Option<String>,
    pub speech: Speech,
    task: Option<Task<Result<Outcome, Halt>>>,
}

/// A line, and what it finds in the window.
struct Job {
    line: String,
    old: Document,
    around: Surroundings,
    /// A picture is of the window's size, as with the command that C prints.
    size: [usize; 2],
    /// The files that the user has agreed to have replaced.
    agreed: Vec<PathBuf>,
}

/// Why a line has changed nothing.
enum Halt {
    Refused(Error),
    WouldReplace(Vec<PathBuf>),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

struct Outcome {
    document: Document,
    listed: Option<ListedAnswer>,
    /// Those that it has opened or written.
    files: Vec<PathBuf>,
    printed: Vec<u8>,
    warnings: Vec<String>,
    message: Option<String>,
    brush: Option<Option<f64>>,
    filed: Filed,
}

/// What a line has had to do with a session.
enum Filed {
    Nothing,
    Saved(PathBuf),
    Opened(Surroundings),
}

/// Whether the work is in a session of the user's, after a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Applied {
    Edit,
    Saved,
}

impl Console {
    pub fn press(&mut self, key: Key, model: &VolumeModel, picture: Size) {
        // Only Escape comes while a line is carried out, and it leaves the line to be mended.
        if self.task.take().is_some() {
            self.prompt.percent = None;
        } else if let Some((line, agreed)) = self.line_entered_by(key, model.document()) {
            let (document, mut around) = (model.document().clone(), model.surroundings());
            let size = [picture.width, picture.height].map(|side| side as usize);
            around.shelf.keep(&document);
            let job = Job { line, old: document, around, size, agreed };
            self.task = Some(Task::start(move |progress| carry_out(&job, progress)));
            self.prompt.percent = Some(0);
        }
        self.return_to_picker();
    }

    /// Once a line that was picked is neither under way nor in question.
    fn return_to_picker(&mut self) {
        if let Some(picker) = &mut self.picker
            && self.task.is_none()
            && !self.prompt.is_asking()
        {
            (picker.error, self.prompt.is_open) = (self.prompt.error.take(), false);
        }
    }

    /// As if its line had been typed, whatever letters its path has.
    pub fn open_session(&mut self, path: &Path, document: &Document) {
        self.prompt.open(format!("open {}", path.display()), document);
        let path = path.to_owned();
        self.task = Some(Task::start(move |progress| open_session(&path, progress)));
        self.prompt.percent = Some(0);
    }

    /// With the files that it may replace.
    fn line_entered_by(&mut self, key: Key, document: &Document) -> Option<(String, Vec<PathBuf>)> {
        match self.prompt.is_asking() {
            true => self.prompt.answer(key),
            false => Some((self.prompt.press(key, document)?, Vec::new())),
        }
    }

    pub fn is_working(&self) -> bool {
        self.task.is_some()
    }

    /// Applies the line if it is done within this time, and says so.
    pub fn finish(
        &mut self,
        model: &mut VolumeModel,
        patience: Duration,
        picture: Size,
    ) -> Option<Applied> {
        let task = self.task.as_ref()?;
        self.prompt.percent = task.progress().percent().or(Some(0));
        let outcome = task.wait(patience)?;
        (self.task, self.prompt.percent) = (None, None);
        let outcome = match outcome {
            Ok(outcome) => outcome,
            Err(Halt::Refused(error)) => {
                self.prompt.error = Some(error.to_string());
                self.return_to_picker();
                return None;
            }
            Err(Halt::WouldReplace(files)) => {
                (self.prompt.at_stake, self.prompt.error) = (files, None);
                return None;
            }
        };
        (self.prompt.is_open, self.picker) = (false, None);
        self.recent.note(outcome.files, patience);
        let applied = match outcome.filed {
            Filed::Nothing | Filed::Opened(Surroundings { is_unsaved: true, .. }) => Applied::Edit,
            Filed::Saved(_) | Filed::Opened(_) => Applied::Saved,
        };
        match outcome.filed {
            Filed::Nothing => model.replace(outcome.document),
            Filed::Saved(file) => {
                model.replace(outcome.document);
                model.file = Some(file);
            }
            Filed::Opened(around) => {
                (*model, self.listed) = (VolumeModel::among(outcome.document, around), None);
            }
        }
        if let Some(Err(error)) = outcome.brush.map(|radius| model.set_brush(radius, picture)) {
            model.failure = Some(error);
        }
        let mut shown = model.document().layer_warnings();
        shown.extend(outcome.listed.iter().flat_map(|listed| listed.listing.warnings.clone()));
        self.lists += usize::from(outcome.listed.is_some());
        self.listed = outcome.listed.or(self.listed.take());
        self.speech.answers.extend(outcome.printed);
        self.speech.warnings.extend(outcome.warnings.clone());
        (self.warnings, self.message) = (outcome.warnings, outcome.message);
        self.warnings.retain(|warning| !shown.contains(warning));
        Some(applied)
    }
}

fn open_session(path: &Path, progress: &Progress) -> Result<Outcome, Halt> {
    let (document, around) = Session::read(path)?.open(true, progress)?;
    let warnings = warnings(&document);
    let message = Some(warnings.join(".  ")).filter(|message| !message.is_empty());
    let (printed, filed) = (Vec::new(), Filed::Opened(around));
    Ok(Outcome {
        document,
        listed: None,
        brush: None,
        files: vec![path.into()],
        printed,
        warnings,
        message,
        filed,
    })
}

fn carry_out(job: &Job, progress: &Progress) -> Result<Outcome, Halt> {
    let Job { line, old, around, .. } = job;
    let mut order =
        Order::parse(line, old, &Vec::from_iter(around.cohort.iter().flatten().cloned()))?;
    if let Some(path) = &order.session {
        return open_session(path, progress);
    }
    let target = order.out.as_deref().map(Target::of_file).transpose()?;
    let Wanted { sidecar, dpi, .. } = order.request.wanted;
    if target.is_none() && (sidecar || dpi.is_some()) {
        return Err(Error::bad_setting("sidecar and dpi go on the line of out FILE").into());
    }
    let mut document = order.applied_to(old, progress)?;
    document.edit(around.shelf.marks_for(old, &document))?;
    document.edit(around.shelf.verdict_for(old, &document))?;
    if order.opens {
        around.shelf.restore_drawings(&mut document)?;
    }
    let out =
        order.out.as_ref().map(|out| Subject::of(document.scan()).fill_in(out)).transpose()?;
    let files = Vec::from_iter(document.layers.iter().map(LayerFile::as_asked));
    let inputs = Inputs::new(
        around.cohort.iter().map(|path| Subject { path: path.as_deref(), series: None }),
        &files,
        order.request.step_files(),
    );
    order.request.wanted.size.get_or_insert(job.size);
    let wanted = &order.request.wanted;
    output::check(&document.arrangement(), wanted, target)?;
    let session = out.clone().filter(|_| target == Some(Target::Session));
    let export = Export::new(&document, &order.request, out.zip(target))?.among(around);
    let paths = export.paths();
    paths.iter().try_for_each(|path| inputs.check_is_none(path))?;
    let replaced = paths.into_iter().filter(|path| path.is_file()).collect_vec();
    if !replaced.iter().all(|path| job.agreed.contains(path)) {
        return Err(Halt::WouldReplace(replaced));
    }

    let known = warnings(old);
    let mut warnings = warnings(&document);
    warnings.retain(|warning| !known.contains(warning));
    let mut answers = Vec::new();
    if target.is_some() || wanted.is_anything() {
        answers = output::answers(&document, wanted, target, false, progress)?;
        warnings.extend(answers.iter().flat_map(|answer| answer.warnings.clone()));
    }
    let mut batch = Batch::default();
    warnings.extend(export.draft(&answers, &mut batch, progress)?);
    // Escape may have come while the files were drafted.
    progress.go_on().map_err(|fault| fault.in_file(document.scan().path()))?;
    batch.commit()?;
    let printed = Printer::default().lines(&answers, wanted.json);
    let saved = export.named_paths().map(|path| format!("Saved {}", path.display()));
    let message =
        Some(saved.chain(warnings.clone()).join(".  ")).filter(|message| !message.is_empty());
    let listed = answers.pop().and_then(|answer| ListedAnswer::new(wanted, answer, &document));
    let (was_open, mut files) = (files_of(old), files_of(&document));
    files.retain(|file| !was_open.contains(file));
    files.extend(export.named_paths().map(PathBuf::from));
    let filed = session.map_or(Filed::Nothing, Filed::Saved);
    Ok(Outcome { document, listed, files, printed, warnings, message, filed, brush: order.brush })
}
