//! What a layer is made from: its origin, its steps, and what each of them last took.

use std::path::PathBuf;
use std::sync::Arc;

use super::style::Style;
use crate::measure::Filter;
use crate::scan::{Content, Frame, LabelTable, Scan};
use crate::steps::{Made, Mixing, Pen, Seed, Step};

/// What a layer's steps start from: a scan as it was read, or a formula's values.
#[derive(Clone, Debug)]
pub struct Origin {
    pub scan: Arc<Scan>,
    pub labels: Option<Arc<LabelTable>>,
    /// What it holds, if it was made as that.
    pub kind: Option<Content>,
    pub calculation: Option<Calculation>,
}

/// A step in a layer's list.
#[derive(Clone, Debug)]
pub struct Listed {
    pub step: Step,
    /// The settings of the filter that it [used up](crate::steps::Work::takes_filter) and of its pen, and no others.
    pub filter: Option<Style>,
    /// It stands for as long as the step takes the same.
    pub(super) result: Option<(Taken, Made)>,
}

impl PartialEq for Listed {
    fn eq(&self, other: &Self) -> bool {
        (&self.step, &self.filter) == (&other.step, &other.filter)
    }
}

impl Listed {
    pub(super) fn result_for(&self, taken: &Taken) -> Option<&Made> {
        self.result.as_ref().filter(|(own, _)| own == taken).map(|(_, made)| made)
    }

    pub(super) fn without_result(&self) -> Self {
        Self { step: self.step.clone(), filter: self.filter.clone(), result: None }
    }

    pub(super) fn with_result(&self, result: (Taken, Made)) -> Self {
        Self { result: Some(result), ..self.clone() }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Definition {
    Formula(String),
    /// With one empty region of this name.
    Blank(String),
}

impl Definition {
    pub fn text(&self) -> &str {
        let (Self::Formula(text) | Self::Blank(text)) = self;
        text
    }
}

#[derive(Clone, Debug)]
pub struct Calculation {
    pub(super) definition: Definition,
    /// The first scan's grid and each operand, as the origin's scan was made of them.
    pub(super) taken: Vec<Taken>,
    pub(super) warnings: Vec<String>,
}

impl Calculation {
    /// One that is still to be worked out.
    pub(super) fn new(definition: Definition) -> Self {
        Self { definition, taken: Vec::new(), warnings: Vec::new() }
    }
}

/// All of a layer that a result depends on. What does not matter to it is left out.
#[derive(Clone, Debug)]
pub(super) struct Taken {
    pub(super) scan: Arc<Scan>,
    pub(super) labels: Option<Arc<LabelTable>>,
    /// The first scan, for a step that draws.
    pub(super) base: Option<Arc<Frame>>,
    pub(super) settings: Settings,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Settings {
    pub(super) kind: Option<(Content, Mixing)>,
    pub(super) filter: Option<Filter>,
    pub(super) frame: Option<usize>,
    pub(super) seed: Option<Seed>,
    pub(super) pen: Option<Pen>,
    /// The scan that fills in a pattern.
    pub(super) subject: Option<PathBuf>,
}

impl PartialEq for Taken {
    fn eq(&self, other: &Self) -> bool {
        let labels = |taken: &Self| taken.labels.as_ref().map(Arc::as_ptr);
        Arc::ptr_eq(&self.scan, &other.scan)
            && labels(self) == labels(other)
            && self.base.as_ref().map(Arc::as_ptr) == other.base.as_ref().map(Arc::as_ptr)
            && self.settings == other.settings
    }
}
