//! The head as voxels, and as a scan.

use common::Volume;

use super::{anatomy, sculpt};
use crate::scan::{Acquisition, Details, Note, Rescale, Supply, Voxels, Window};
use crate::space::{Affine, Geometry, Space, VIEWER_AXES, Vec3};

/// The head fits a cube of this side, in millimetres.
const FIELD: f64 = 240.0;

/// The head in a volume that is `side` voxels high and deep, and `cols` wide.
pub fn volume(cols: usize, side: usize) -> Volume<i16> {
    sculpt::carve(&anatomy::head(), [cols, side, side], (FIELD / side as f64) as f32)
}

/// The voxel in the middle is at the world's origin.
pub(in crate::formats) fn acquisition() -> Acquisition {
    const COLS: usize = 160;
    const SIDE: usize = 200;
    let steps = VIEWER_AXES.map(|axis| axis * (FIELD / SIDE as f64));
    let middle = Vec3::from([COLS / 2, SIDE / 2, SIDE / 2]);
    let origin = Affine { steps, origin: Vec3::default() }.apply(middle * -1.0);
    Acquisition {
        supply: Supply::Volume(Voxels::I16(vec![volume(COLS, SIDE)])),
        geometry: Geometry::placed(Affine { steps, origin }, SIDE, Space::Scanner),
        rescale: Rescale::IDENTITY,
        details: Details {
            is_phantom: true,
            unit: "HU".into(),
            window: Window::new(200.0, 28.0),
            notes: vec![Note::remark("Generated, not scanned. To open a scan: viewer FILE")],
            ..Details::default()
        },
    }
}
