//! A synthetic head in Hounsfield units, as if scanned with contrast in its vessels.

mod anatomy;
mod sculpt;

use common::Volume;

use super::{Contrast, Scan};

/// The head fits a cube of this side, in millimetres.
const FIELD: f64 = 240.0;

/// The head in a volume that is `side` voxels high and deep, and `cols` wide.
pub fn volume(cols: usize, side: usize) -> Volume<i16> {
    sculpt::carve(&anatomy::head(), [cols, side, side], (FIELD / side as f64) as f32)
}

pub(super) fn scan() -> Scan {
    const SIDE: usize = 200;
    Scan {
        name: "Synthetic head phantom".into(),
        unit: " HU",
        spacing: [Some(FIELD / SIDE as f64); 3],
        oriented: true,
        contrast: Contrast::new(200.0, 28.0),
        synthetic: true,
        notes: vec!["Generated, not scanned. To open a scan: viewer FILE".into()],
        ..Scan::new(vec![volume(160, SIDE)])
    }
}
