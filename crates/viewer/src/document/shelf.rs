//! What belongs to one scan, kept while the window shows another.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::drawings::Drawing;
use super::edit::Edit;
use super::identity::{Identity, identity};
use super::mark::Mark;
use super::model::Document;
use super::verdict::Verdict;
use crate::scan::{Error, Progress, Window};
use crate::space::Place;

#[derive(Clone, Debug, Default)]
pub struct Shelf(Arc<BTreeMap<Identity, Belongings>>);

#[derive(Clone, Debug, Default)]
pub struct Belongings {
    /// The scan's, as it was asked for.
    pub path: Option<PathBuf>,
    pub series: Option<usize>,
    /// Their places are a user's coordinates, which can be told without the scan.
    pub marks: Vec<Mark>,
    pub verdict: Option<Verdict>,
    pub window: Option<Window>,
    pub drawings: Vec<Drawing>,
}

impl Belongings {
    /// What the document's first scan has now.
    pub fn of(document: &Document) -> Self {
        let (scan, details) = (document.scan(), document.scan().details());
        let as_given = |mark: &Mark| mark.map(|place| Place(scan.coordinates_of(place)));
        Self {
            path: details.path.clone(),
            series: details.open_series,
            marks: document.marks.iter().map(as_given).collect(),
            verdict: document.verdict,
            window: document.base().style.window,
            drawings: document.drawings(),
        }
    }
}

impl Shelf {
    pub fn keep(&mut self, document: &Document) {
        if !document.has_stand_in() {
            // A drawing stays in sight from series to series, and is kept with the last of them.
            let (keys, (path, _)) = (
                document.drawing_keys(),
                identity(document.scan().details().path.as_deref(), None),
            );
            for (_, kept) in
                Arc::make_mut(&mut self.0).iter_mut().filter(|((own, _), _)| *own == path)
            {
                kept.drawings.retain(|drawing| keys.iter().all(|(_, key)| *key != drawing.layer));
            }
            let mut belongings = Belongings::of(document);
            // Those of a layer that has been closed, or of another series, wait for it.
            belongings
                .drawings
                .extend(self.of(document).into_iter().flat_map(|kept| kept.drawings.clone()));
            self.put(belongings);
        }
    }

    pub fn put(&mut self, belongings: Belongings) {
        let identity = identity(belongings.path.as_deref(), belongings.series);
        Arc::make_mut(&mut self.0).insert(identity, belongings);
    }

    /// If `new` has another first scan than `old`, which it was made from, it gets that scan's marks
    /// in place of the old one's. A scan that takes a stand-in's place takes its marks too.
    pub fn marks_for(&self, old: &Document, new: &Document) -> Edit {
        if Arc::ptr_eq(&old.base().origin.scan, &new.base().origin.scan) {
            return Edit::Marks(new.marks.clone());
        }
        let own = if old.has_stand_in() { old.marks.clone() } else { self.marks_of(new) };
        let added = new.marks.iter().filter(|mark| !old.marks.contains(mark));
        Edit::Marks(own.iter().chain(added).copied().collect())
    }

    /// The marks that the document's first scan was left with.
    pub fn marks_of(&self, document: &Document) -> Vec<Mark> {
        let placed = |mark: &Mark| mark.map(|place| document.scan().place_at(place.0));
        self.of(document).iter().flat_map(|kept| &kept.marks).map(placed).collect()
    }

    /// If `new` has another first scan than `old`, it gets that scan's verdict, unless it has one.
    pub fn verdict_for(&self, old: &Document, new: &Document) -> Edit {
        let kept = || self.verdict_of(new).filter(|_| !old.is_of(new.scan()));
        Edit::Verdict(new.verdict.or_else(kept))
    }

    /// The verdict that the document's first scan was left with.
    pub fn verdict_of(&self, document: &Document) -> Option<Verdict> {
        self.of(document)?.verdict
    }

    /// Gives a document that has just got its first scan what was drawn on that.
    pub fn restore_drawings(&self, document: &mut Document) -> Result<(), Error> {
        let (path, _) = identity(document.scan().details().path.as_deref(), None);
        let kept =
            self.0.iter().filter(|((own, _), _)| *own == path).flat_map(|(_, kept)| &kept.drawings);
        for (number, key) in document.drawing_keys() {
            let drawing = kept.clone().find(|drawing| drawing.layer == key);
            if let Some(drawing) = drawing.filter(|_| !document.layers[number].is_drawn_by_hand()) {
                document.apply(number, Edit::Step(drawing.step.clone()), &Progress::default())?;
            }
        }
        Ok(())
    }

    /// The window and level that it was left with.
    pub fn window_of(&self, document: &Document) -> Option<Window> {
        self.of(document)?.window
    }

    /// Those of every scan but the document's first.
    pub fn others(&self, document: &Document) -> impl Iterator<Item = &Belongings> {
        let own = self.of(document);
        self.0.values().filter(move |kept| !own.is_some_and(|own| std::ptr::eq(own, *kept)))
    }

    /// A folder that could not be read has left its belongings with no series.
    fn of(&self, document: &Document) -> Option<&Belongings> {
        let details = document.scan().details();
        let kept = |series| self.0.get(&identity(details.path.as_deref(), series));
        kept(details.open_series).or_else(|| kept(None))
    }
}
