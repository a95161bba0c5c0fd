//! The other scans that the window can switch to, which are loaded on a thread of their own.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use crate::document::{Layer, LayerFile, Listed, is_each_subjects, layers_for};
use crate::formats::SeriesChoice;
use crate::scan::{Error, Scan};
use crate::ui::task::Task;

/// Each layer's file, and the steps that it goes through.
type Wanted = Vec<(LayerFile, Vec<Listed>)>;
type Loaded = Result<Vec<Layer>, Error>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Choice {
    /// By its place in the cohort.
    Subject(usize),
    /// Of the folder that is open.
    Series(usize),
}

pub struct Subjects {
    /// `None` is the phantom.
    pub scans: Arc<[Option<PathBuf>]>,
    /// The one that was last asked for. It may still be loading, or have failed.
    pub subject: usize,
    pub shown: usize,
    pub awaited: Option<Choice>,
    /// With what it reads, or with nothing once it is cancelled.
    load: Option<(Option<Wanted>, Task<Loaded>)>,
    direction: isize,
}

impl Subjects {
    /// `subject` is the one that is already shown.
    pub fn new(scans: Arc<[Option<PathBuf>]>, subject: usize) -> Self {
        Self { scans, subject, shown: subject, awaited: None, load: None, direction: 1 }
    }

    /// Undo or a session has brought this one back, so no other is awaited.
    pub fn settle_on(&mut self, scans: &Arc<[Option<PathBuf>]>, subject: usize) {
        self.scans = Arc::clone(scans);
        (self.subject, self.shown, self.awaited) = (subject, subject, None);
    }

    pub fn move_by(&mut self, step: isize) {
        if let Some(next) = self.subject_after(step) {
            (self.subject, self.direction) = (next, step);
            self.awaited = Some(Choice::Subject(next));
        }
    }

    /// To the next series of `scan`'s folder that opens, or to the one before.
    pub fn move_series(&mut self, step: isize, scan: &Scan) {
        let now = match self.awaited {
            Some(Choice::Series(series)) => Some(series),
            _ => scan.details().open_series,
        };
        let sound = scan.details().series.iter().filter(|series| series.problem.is_none());
        let mut numbers = sound.map(|series| series.number);
        let next = match step > 0 {
            true => numbers.find(|&number| Some(number) > now),
            false => numbers.rfind(|&number| Some(number) < now),
        };
        self.awaited = next.map(Choice::Series).or(self.awaited);
    }

    fn subject_after(&self, step: isize) -> Option<usize> {
        self.subject.checked_add_signed(step).filter(|&subject| subject < self.scans.len())
    }

    fn files_for(&self, choice: Choice, layers: &[Layer]) -> Wanted {
        let mut files: Vec<LayerFile> = layers.iter().map(LayerFile::as_asked).collect();
        match choice {
            Choice::Subject(subject) => files[0].path.clone_from(&self.scans[subject]),
            Choice::Series(series) => files[0].options.series = Some(SeriesChoice::Number(series)),
        }
        let steps = |(number, layer): (usize, &Layer)| {
            if is_each_subjects(number, layer) { layer.steps_for_others() } else { Vec::new() }
        };
        files.into_iter().zip(layers.iter().enumerate().map(steps)).collect()
    }

    /// What is to replace `layers`, once it is loaded. Meanwhile, and afterwards, it keeps one load
    /// going: the awaited one, or else that of the subject who is likely to be next.
    pub fn poll(&mut self, layers: &[Layer], patience: Duration) -> Option<(Choice, Loaded)> {
        let choice = self.awaited.or(self.subject_after(self.direction).map(Choice::Subject));
        let wanted = choice.map(|choice| self.files_for(choice, layers));
        let Some((files, task)) = &mut self.load else {
            let (first, layers) = (wanted.as_ref()?[0].0.clone(), layers.to_vec());
            let task = Task::start(move |progress| layers_for(&first, &layers, progress));
            self.load = Some((wanted, task));
            return None;
        };
        if *files != wanted {
            // It is left to end before the next begins, so that two never take memory at once.
            *files = None;
            task.progress().cancel();
        }
        let is_wanted = files.is_some();
        if is_wanted && self.awaited.is_none() {
            return None;
        }
        let loaded = task.wait(patience)?;
        self.load = None;
        self.awaited.take_if(|_| is_wanted).map(|choice| (choice, loaded))
    }

    /// How far the awaited scan has been read.
    pub fn percent(&self) -> Option<u64> {
        self.load.as_ref().filter(|(files, _)| files.is_some())?.1.progress().percent()
    }
}
