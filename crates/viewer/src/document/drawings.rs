//! What was drawn by hand belongs to one scan, and does not go on to the next subject.

use std::sync::Arc;

use itertools::Itertools;

use super::layer::Layer;
use super::model::Document;
use super::origin::Listed;
use crate::formats::has_fields;
use crate::formats::paths::name_of;
use crate::steps::{Made, Step, Work};

/// A layer's regions, while its scan is not shown.
#[derive(Clone, Debug)]
pub struct Drawing {
    /// As [`Document::drawing_keys`] has it.
    pub layer: String,
    pub step: Step,
}

impl Layer {
    pub fn is_drawn_by_hand(&self) -> bool {
        self.steps.iter().any(|listed| listed.step.is_drawn())
    }

    /// Whether its files are others for each first scan.
    pub fn follows_scan(&self) -> bool {
        [&self.asked.path, &self.asked.labels].into_iter().flatten().any(|path| has_fields(path))
    }

    /// Those that another subject's layer goes through.
    pub fn steps_for_others(&self) -> Vec<Listed> {
        let is_own =
            |listed: &Listed| listed.step.row.work == Work::Drawing && self.is_drawn_by_hand();
        self.steps.iter().filter(|listed| !is_own(listed)).map(Listed::without_result).collect()
    }

    /// One step for all that has been made of what was drawn by hand.
    fn drawing(&self) -> Option<Step> {
        let scan =
            self.held_scans().filter(|scan| scan.first_frame().regions().is_some()).last()?;
        let made = Made::of(Arc::clone(scan)).holding(self.made_as?, self.labels.clone());
        self.is_drawn_by_hand().then(|| Step::holding(made))
    }
}

/// Whether the layer of this number is another for each subject, and not one that they all share.
pub fn is_each_subjects(number: usize, layer: &Layer) -> bool {
    number == 0 || layer.follows_scan() || layer.definition().is_some()
}

impl Document {
    /// For each layer that is its subject's own, a name that lasts while other layers come and go.
    pub fn drawing_keys(&self) -> Vec<(usize, String)> {
        let name = |(number, layer): (usize, &Layer)| match (layer.definition(), &layer.asked.path)
        {
            _ if number == 0 => {
                (0, format!("series {}", layer.origin.scan.details().open_series.unwrap_or(0)))
            }
            (Some(definition), _) => (number, definition.text().to_owned()),
            (None, path) => (number, path.as_deref().map(name_of).unwrap_or_default()),
        };
        let own = self
            .layers
            .iter()
            .enumerate()
            .filter(|&(number, layer)| is_each_subjects(number, layer));
        let names = own.map(name).collect_vec();
        let key = |(rank, (number, name)): (usize, &(usize, String))| match names[..rank]
            .iter()
            .filter(|(_, other)| other == name)
            .count()
        {
            0 => (*number, name.clone()),
            earlier => (*number, format!("{name} #{}", earlier + 1)),
        };
        names.iter().enumerate().map(key).collect()
    }

    pub(super) fn drawings(&self) -> Vec<Drawing> {
        let drawing = |(number, layer): (usize, String)| {
            Some(Drawing { layer, step: self.layers[number].drawing()? })
        };
        self.drawing_keys().into_iter().filter_map(drawing).collect()
    }
}
