//! The names and colours of an atlas's regions.

use std::collections::HashMap;
use std::path::PathBuf;

use hw6_graphics::Color;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Label {
    pub name: Option<String>,
    pub color: Option<Color>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LabelTable {
    pub labels: HashMap<i64, Label>,
    /// The files that it was read from.
    pub sources: Vec<PathBuf>,
    /// Whether the user named the file, and it was not just found beside the atlas.
    pub is_given: bool,
    /// Whether it is for an atlas that may have a frame of probabilities for each label.
    pub is_probabilistic: bool,
}

impl LabelTable {
    pub fn name(&self, label: i64) -> Option<&str> {
        self.labels.get(&label)?.name.as_deref()
    }

    pub fn color(&self, label: i64) -> Option<Color> {
        self.labels.get(&label)?.color
    }
}
