//! What a scan holds at one place.

use super::source::Source;
use crate::scan::Content;
use crate::space::Place;

/// A layer's acquired voxel that is nearest to a place. Everything is `None` outside the layer.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Reading {
    /// In the file's own order.
    pub voxel: Option<[usize; 3]>,
    /// As [`Scan::value`](crate::Scan::value) gives it.
    pub value: Option<f64>,
    /// The red, green and blue of a scan in colour.
    pub color: Option<[f64; 3]>,
    /// The number of an atlas's region.
    pub label: Option<i64>,
    /// That region's name, if a label file gives one.
    pub name: Option<String>,
}

pub fn probe(source: Source, place: Place) -> Reading {
    let Source { scan, frame, .. } = source;
    let Some(voxel) = source.voxel_at(place) else { return Reading::default() };
    let value = Some(scan.value_in(frame, voxel));
    let channels = || [0, 1, 2].map(|channel| scan.channel(frame, voxel, channel));
    let is_label = |value: &f64| source.content == Content::Labels && value.is_finite();
    let label = value.filter(is_label).map(|value| value.round() as i64);
    let name = label.filter(|&label| label != 0).and_then(|label| source.labels?.name(label));
    Reading {
        voxel: Some(voxel),
        value,
        color: scan.details().is_color.then(channels),
        label,
        name: name.map(String::from),
    }
}
