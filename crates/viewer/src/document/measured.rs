//! Which of a document's layers are measured, and in which.

use itertools::Itertools;

use super::layer::{Layer, Role};
use super::model::Document;

impl Document {
    /// Every scan and every map. Colour has no values, but is refused if there is nothing else.
    pub fn measured_layers(&self) -> Vec<usize> {
        let has_values = |layer: &Layer| {
            (layer.role == Role::Scan || layer.kind.is_image()) && !layer.scan.details().is_color
        };
        let measured = self.layers.iter().positions(has_values).collect_vec();
        if measured.is_empty() { vec![0] } else { measured }
    }
}
