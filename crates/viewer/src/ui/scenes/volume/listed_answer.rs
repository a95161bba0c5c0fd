//! The answer that the panel lists, worked out again whenever what it is of has changed.

use std::time::Duration;

use itertools::Itertools;

use super::listing::Listing;
use crate::answers::{Answer, DOSES, Kind, OVERLAPS, Questions, STATISTICS, TIME_COURSE};
use crate::document::{Document, Layer, LayerFile, Mark, Style};
use crate::numbers::exact;
use crate::output::answers;
use crate::scan::{Content, Error};
use crate::settings::Wanted;
use crate::space::{Place, Turn};
use crate::ui::task::Task;

type Answers = Result<Vec<Answer>, Error>;

pub struct ListedAnswer {
    pub listing: Listing,
    kind: &'static Kind,
    wanted: Wanted,
    /// It is none while the list is out of date.
    listed: Option<Basis>,
    /// With no basis once it is cancelled.
    work: Option<(Option<Basis>, Task<Answers>)>,
}

/// All of a document that an answer depends on.
#[derive(Clone, PartialEq)]
struct Basis {
    scans: Vec<usize>,
    layers: Vec<(LayerFile, Style, bool)>,
    frames: Vec<usize>,
    cursor: Option<Place>,
    marks: Option<(Vec<Mark>, Option<Turn>)>,
}

impl Basis {
    fn of(document: &Document, kind: &Kind, questions: &Questions) -> Self {
        let reads = kind.reads(document, questions);
        let settings =
            |layer: &Layer| (LayerFile::of(layer), without_looks(layer), layer.is_frame_chosen);
        let at_one_frame = reads.layers.iter().filter(|layer| !reads.every_frame.contains(layer));
        Self {
            scans: document.scan_addresses(),
            layers: document.layers.iter().map(settings).collect(),
            frames: at_one_frame.map(|&layer| document.layers[layer].frame.number).collect(),
            cursor: reads.cursor.then_some(document.cursor),
            marks: reads.marks.then(|| (document.marks.clone(), document.turn_shown())),
        }
    }
}

/// Without what a drag changes many times a second, and no answer reads.
fn without_looks(layer: &Layer) -> Style {
    let window = layer.style.window.filter(|_| layer.kind == Content::Map);
    Style { window, opacity: None, ..layer.style.clone() }
}

impl ListedAnswer {
    /// The last answer that a line wants, as it has been worked out for this document.
    pub fn new(wanted: &Wanted, answer: Answer, document: &Document) -> Option<Self> {
        let mut listed = Self::asking(wanted.questions.kinds().pop()?, &wanted.questions, document);
        listed.take(answer, document);
        Some(listed)
    }

    /// One that is still to be worked out.
    pub fn asking(kind: &'static Kind, options: &Questions, document: &Document) -> Self {
        let wanted = Wanted {
            questions: Questions { asked: vec![kind], ..options.clone() },
            ..Wanted::default()
        };
        Self { listing: Listing::pending(kind, document), kind, wanted, listed: None, work: None }
    }

    /// The settings that ask for it, as they would be typed.
    pub fn question(&self) -> String {
        let Questions { sphere, percentiles, by_region, dose_measures, tolerance, .. } =
            &self.wanted.questions;
        let percents = percentiles.iter().map(|&percent| exact(percent)).join(",");
        let options = [
            sphere
                .filter(|_| [&STATISTICS, &TIME_COURSE].contains(&self.kind))
                .map(|radius| format!("sphere {}", exact(radius))),
            (*self.kind == STATISTICS && !percentiles.is_empty())
                .then(|| format!("percentiles {percents}")),
            (*self.kind == DOSES)
                .then(|| dose_measures.iter().map(|measure| &measure.word).join(",")),
            tolerance
                .filter(|_| *self.kind == OVERLAPS)
                .map(|mm| format!("tolerance {}", exact(mm))),
            (*self.kind == TIME_COURSE && *by_region).then(|| "by-region".into()),
        ];
        [self.kind.flag[2..].to_owned()].into_iter().chain(options.into_iter().flatten()).join(" ")
    }

    /// Whether it measures a sphere that the document no longer has.
    pub fn has_lost_its_sphere(&self, document: &Document) -> bool {
        self.wanted.questions.sphere.is_some_and(|radius| document.sphere != Some(radius))
    }

    fn take(&mut self, answer: Answer, document: &Document) {
        let reads = self.kind.reads(document, &self.wanted.questions);
        self.listing.renew(Listing::new(self.kind, &answer, &reads, document));
        self.listed = Some(Basis::of(document, self.kind, &self.wanted.questions));
    }

    /// Brings the listing up to date, or else has it say that it is not, and tells if it changed.
    pub fn refresh(&mut self, document: &Document, patience: Duration) -> bool {
        let basis = Basis::of(document, self.kind, &self.wanted.questions);
        if self.listed.as_ref() == Some(&basis) {
            return false;
        }
        let was_current = self.listed.take().is_some();
        let Some(answers) = self.work_out(&basis, document, patience) else {
            let has_news = was_current || !self.listing.is_of(document);
            self.listing.mark_outdated(self.kind, document);
            return has_news;
        };
        self.take(
            answers.map_or_else(Answer::text, |mut all| all.pop().unwrap_or_default()),
            document,
        );
        true
    }

    /// Work on another basis is left to end first, so that a drag does not pile up threads.
    fn work_out(
        &mut self,
        basis: &Basis,
        document: &Document,
        patience: Duration,
    ) -> Option<Answers> {
        let (begun, task) = self.work.get_or_insert_with(|| {
            let (document, wanted) = (document.clone(), self.wanted.clone());
            let task =
                Task::start(move |progress| answers(&document, &wanted, None, false, progress));
            (Some(basis.clone()), task)
        });
        if begun.take_if(|begun| begun != basis).is_some() {
            task.progress().cancel();
        }
        let answers = task.wait(patience)?;
        self.work.take()?.0.map(|_| answers)
    }
}
