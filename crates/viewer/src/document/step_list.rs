//! What a layer's list of steps says of it, and the edits of that list.

use std::path::PathBuf;
use std::sync::Arc;

use super::layer::Layer;
use super::origin::{Listed, Origin};
use super::renumbering::pick_by_name;
use super::style::Style;
use crate::numbers::precise;
use crate::scan::{Content, Error, Pick, Scan, Window};
use crate::steps::{Made, Step, Work, pen_region};

impl Layer {
    /// Whether a formula or a step has had a hand in it.
    pub fn is_computed(&self) -> bool {
        self.origin.calculation.is_some() || !self.steps.is_empty()
    }

    /// Whether it no longer has a file's own values, so that what it holds is no fact about a file.
    pub fn has_new_values(&self) -> bool {
        self.origin.calculation.is_some() || self.steps.iter().any(|listed| listed.filter.is_some())
    }

    pub fn has_step(&self, work: Work) -> bool {
        self.steps.iter().any(|listed| listed.step.row.work == work)
    }

    /// Its settings, with the window and the threshold that it kept from `old` put in its new unit, if
    /// it has gained or lost `--suv` since then.
    pub fn style_in_new_unit(&self, old: &Self) -> Option<Style> {
        let (is_suv, origin) = (self.has_step(Work::Unit), &self.origin.scan);
        if is_suv == old.has_step(Work::Unit) || !Arc::ptr_eq(origin, &old.origin.scan) {
            return None;
        }
        let to_suv = origin.details().suv.as_ref()?.as_ref().ok()?.typical();
        let factor = if is_suv { to_suv } else { 1.0 / to_suv };
        // Nobody wants the factor's last digits.
        let converted = |value: f64| precise(value * factor, 3).parse().unwrap_or(value * factor);
        let mut style = self.style.clone();
        if style.window == old.style.window {
            style.window =
                style.window.and_then(|window| Window::spanning(window.ends().map(converted)));
        }
        if style.threshold == old.style.threshold {
            style.threshold = style.threshold.map(converted);
        }
        Some(style)
    }

    /// How many frames its steps have dropped from the start of its origin.
    pub fn frames_skipped(&self) -> usize {
        self.steps.iter().map(|listed| listed.step.operation.frames_skipped()).sum()
    }

    pub fn follows_cursor(&self) -> bool {
        self.steps.iter().any(|listed| listed.step.operation.follows_cursor())
    }

    /// Whether both come from the same file or formula, by the same steps.
    pub fn is_made_like(&self, other: &Self) -> bool {
        let has_same_origin = match (self.definition(), other.definition()) {
            (None, None) => Arc::ptr_eq(&self.origin.scan, &other.origin.scan),
            (own, others) => own == others,
        };
        has_same_origin && self.steps == other.steps
    }

    fn results(&self) -> impl Iterator<Item = &Made> {
        self.steps.iter().filter_map(|listed| Some(&listed.result.as_ref()?.1))
    }

    /// Its origin, and what each of its steps has made.
    pub fn held_scans(&self) -> impl Iterator<Item = &Arc<Scan>> {
        [&self.origin.scan].into_iter().chain(self.results().map(|made| &made.scan))
    }

    /// Every file that went into it.
    pub fn files_read(&self) -> impl Iterator<Item = &PathBuf> {
        let tables = self.origin.labels.iter().flat_map(|table| &table.sources);
        let of_steps = self.results().flat_map(|made| &made.read);
        self.origin.scan.details().sources.iter().chain(tables).chain(of_steps)
    }

    /// Of how it was read, and then of how it was worked out.
    pub fn all_warnings(&self) -> impl Iterator<Item = &String> {
        let of_formula =
            self.origin.calculation.iter().flat_map(|calculation| &calculation.warnings);
        self.warnings.iter().chain(of_formula).chain(self.results().flat_map(|made| &made.warnings))
    }

    /// As it is before any step, with the filter that the first would see.
    pub fn at_origin(&self) -> Self {
        let Origin { scan, labels, kind, .. } = self.origin.clone();
        let (frame, style) = (Arc::clone(scan.first_frame()), self.style_at(0));
        Self {
            steps: Vec::new(),
            scan,
            frame,
            is_frame_chosen: false,
            style,
            labels,
            made_as: kind,
            ..self.clone()
        }
    }

    /// Its settings as the step of this rank sees them: with the filter of the next step that uses one up.
    pub(super) fn style_at(&self, rank: usize) -> Style {
        match self.steps[rank..].iter().find_map(|listed| listed.filter.clone()) {
            Some(filter) => {
                Style { connectivity: self.style.connectivity, blocky: self.style.blocky, ..filter }
            }
            None => self.style.clone(),
        }
    }

    pub(super) fn add_step(&mut self, step: Step) {
        let is_replaced = |last: &Listed| last.step.row.flag == step.row.flag && !step.row.repeats;
        if let Some(last) = self.steps.last_mut().filter(|last| is_replaced(last)) {
            (last.step, last.result) = (step, None);
            return;
        }
        let filter = step.row.work.takes_filter().then(|| self.take_filter(step.row.work));
        self.steps.push(Listed { step, filter, result: None });
    }

    /// What was drawn by hand stands for the drawing that led up to it.
    pub(super) fn replace_drawing(&mut self, step: Step) {
        let mut filter = Some(self.take_filter(Work::Drawing));
        while let Some(old) = self.steps.pop_if(|last| last.step.row.work == Work::Drawing) {
            filter = old.filter;
        }
        self.steps.push(Listed { step, filter, result: None });
    }

    /// The region that its pen draws, if that is there already or has been given by its number.
    pub fn pen_region(&self) -> Option<i64> {
        let defined = Vec::from_iter(self.unfiltered().expected_regions());
        let is_known = self.style.pen.region.is_some()
            || self.kind == Content::Mask
            || self.scan.is_segmentation();
        pen_region(&self.style.pen, self.labels.as_deref(), &defined).filter(|_| is_known)
    }

    /// Moves the settings that say what is hidden out of its style. A range is one only if it hides something.
    fn take_filter(&mut self, work: Work) -> Style {
        let keeps_hiding = work == Work::Drawing && self.as_overlay().kind == Content::Labels;
        let without_range =
            Self { style: Style { window: None, ..self.style.clone() }, ..self.clone() };
        let range_hides = without_range.filter() != self.filter();
        let style = &mut self.style;
        Style {
            content: style.content.take(),
            window: style.window.take_if(|_| range_hides),
            threshold: style.threshold.take(),
            tail: style.tail.take(),
            least_cluster: std::mem::take(&mut style.least_cluster),
            pick: if keeps_hiding { Pick::ALL } else { std::mem::take(&mut style.pick) },
            pen: style.pen.clone(),
            ..Style::default()
        }
    }

    /// Gives a step another value, or with none removes it.
    pub(super) fn change_step(&mut self, rank: usize, step: Option<Step>) -> Result<(), Error> {
        let count = self.steps.len();
        let Some(listed) = self.steps.get_mut(rank) else {
            return Err(Error::bad_setting(format!(
                "the picked layer has no step {}; it has {count}",
                rank + 1
            )));
        };
        match step {
            Some(step) if step.row.flag == listed.step.row.flag => {
                (listed.step, listed.result) = (step, None);
            }
            Some(_) => {
                let name = &listed.step.row.flag[2..];
                return Err(Error::bad_setting(format!(
                    "step {} is {name}, and only its value can be changed",
                    rank + 1
                )));
            }
            None => self.remove_step(rank),
        }
        Ok(())
    }

    /// Those that have this flag.
    pub(super) fn remove_steps(&mut self, flag: &str) {
        while let Some(rank) = self.steps.iter().rposition(|listed| listed.step.row.flag == flag) {
            self.remove_step(rank);
        }
    }

    /// The filter that it used up acts on whatever comes next, unless that has settings of its own.
    fn remove_step(&mut self, rank: usize) {
        let Some(freed) = self.steps.remove(rank).filter else { return };
        let next = self.steps[rank..].iter_mut().find_map(|listed| listed.filter.as_mut());
        let next = next.unwrap_or(&mut self.style);
        next.content = next.content.or(freed.content);
        next.window = next.window.or(freed.window);
        next.threshold = next.threshold.or(freed.threshold);
        next.tail = next.tail.or(freed.tail);
        next.least_cluster = next.least_cluster.max(freed.least_cluster);
        if next.pick.is_all() {
            next.pick = freed.pick;
        }
    }

    /// Takes the steps of another subject's layer. They pick the regions that have the same names.
    pub(super) fn take_steps_of(&mut self, old: &Self) -> Result<(), Error> {
        let (mut was, now) = (old.at_origin(), self.at_origin());
        let mut steps = old.steps_for_others();
        for filter in steps.iter_mut().filter_map(|listed| listed.filter.as_mut()) {
            was.style.pick = filter.pick.clone();
            filter.pick = pick_by_name(&was, &now)?;
        }
        self.steps = steps;
        Ok(())
    }
}
