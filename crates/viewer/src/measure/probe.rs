//! What each layer holds at one place.

use crate::figure::{Figure, Layer};
use crate::scan::Content;
use crate::space::Vec3;

pub struct Probe {
    /// `None` if the base does not say where its voxels lie.
    pub world: Option<Vec3>,
    /// One for each layer, the base first.
    pub readings: Vec<Reading>,
}

/// A layer's acquired voxel that is nearest to the place. Everything is `None` outside the layer.
#[derive(Default)]
pub struct Reading {
    /// In the file's own order.
    pub voxel: Option<[usize; 3]>,
    pub value: Option<f64>,
    pub color: Option<[f64; 3]>,
    pub is_atlas: bool,
    pub label: Option<i64>,
    pub name: Option<String>,
}

/// `index` is on the base's grid.
pub fn probe(figure: &Figure, index: Vec3) -> Probe {
    let scan = figure.scan();
    let read = |(number, layer): (usize, &Layer)| {
        let content = if number == 0 { layer.content() } else { layer.content_as_overlay() };
        let is_atlas = content == Content::Labels;
        let Some(voxel) = layer.scan.file_voxel_at(layer.from_base.apply(index)) else {
            return Reading { is_atlas, ..Reading::default() };
        };
        let value = layer.scan.value(voxel, layer.frame);
        let color = layer
            .scan
            .details()
            .is_color
            .then(|| [0, 1, 2].map(|channel| layer.scan.channel(voxel, layer.frame, channel)));
        let label =
            value.filter(|value| is_atlas && value.is_finite()).map(|value| value.round() as i64);
        let name =
            label.filter(|&label| label != 0).and_then(|label| layer.labels.as_ref()?.name(label));
        Reading { voxel: Some(voxel), value, color, is_atlas, label, name: name.map(String::from) }
    };
    Probe {
        world: scan.grid().space.map(|_| scan.world_on_grid(index)),
        readings: figure.layers.iter().enumerate().map(read).collect(),
    }
}
