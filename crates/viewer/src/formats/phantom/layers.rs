//! Labels and a statistical map to lay over the phantom. Neither is anatomy or a result.

use common::Volume;
use common::internal::Rng;

use super::head::acquisition;
use crate::scan::{Acquisition, Adjustments, Details, Progress, Rescale, Scan, Supply, Voxels};
use crate::space::{Affine, Geometry, Space, Vec3};

/// The name of each label, from 1.
pub const LABEL_NAMES: [&str; 10] = [
    "Frontal_L",
    "Frontal_R",
    "Parietal_L",
    "Parietal_R",
    "Temporal_L",
    "Temporal_R",
    "Occipital_L",
    "Occipital_R",
    "Cerebellum_L",
    "Cerebellum_R",
];

/// The map's peaks: where, how high, and how wide in millimetres.
const PEAKS: [([f64; 3], f64, f64); 5] = [
    ([36.0, -6.0, 66.0], 8.0, 13.0),
    ([48.0, -4.0, 26.0], 5.5, 9.0),
    ([8.0, 30.0, 66.0], 5.5, 9.0),
    ([-36.0, -8.0, 64.0], -7.0, 11.0),
    ([18.0, -58.0, 40.0], -5.5, 10.0),
];

/// How far a place is inside the brain, as a share of its radius. It is negative outside.
fn depth_in_brain(Vec3([x, y, z]): Vec3) -> f64 {
    let oval =
        |[x, y, z]: [f64; 3], [a, b, c]: [f64; 3]| 1.0 - Vec3([x / a, y / b, z / c]).length();
    let cerebrum = oval([x, y + 6.0, z - 37.0], [62.0, 83.0, 60.0]);
    let cerebellum = oval([x, y + 40.0, z + 10.0], [45.0, 38.0, 23.0]);
    let orbits = oval([x, y - 66.0, z + 21.0], [92.0, 54.0, 45.0]);
    cerebrum.max(cerebellum).min(-orbits)
}

fn label_at(world @ Vec3([x, y, z]): Vec3) -> u8 {
    let lobe = match () {
        () if depth_in_brain(world) < 0.0 => return 0,
        () if z < 8.0 + 0.1 * (y + 40.0) && y < -8.0 => 4,
        () if y + 0.35 * z < -38.0 => 3,
        () if z < 30.0 - 0.2 * y && y < 32.0 => 2,
        () if y + 0.4 * z < 22.0 => 1,
        () => 0,
    };
    2 * lobe + if x < 0.0 { 1 } else { 2 }
}

/// Lobes, on the phantom's own grid.
pub fn labels() -> Scan {
    let Acquisition { supply, geometry, .. } = acquisition();
    let volume = Volume::from_fn(supply.extent().shape, |index| {
        label_at(geometry.stack.affine.apply(index.into()))
    });
    scan_of(Voxels::U8(vec![volume]), geometry, true)
}

/// Signed peaks in some noise, in 3 mm voxels that are stored the other way round.
pub fn map() -> Scan {
    let affine = Affine {
        steps: Affine::IDENTITY.steps.map(|step| step * 3.0),
        origin: Vec3([-69.0, -96.0, -39.0]),
    };
    let mut rng = Rng::new(1);
    let volume = Volume::from_fn([47, 61, 48], |index| {
        let world = affine.apply(index.into());
        let peak = |(centre, height, width): ([f64; 3], f64, f64)| {
            height * (-0.5 * ((world - Vec3(centre)).length() / width).powi(2)).exp()
        };
        let value = PEAKS.into_iter().map(peak).sum::<f64>() + rng.between(-0.35, 0.35);
        if depth_in_brain(world) < 0.0 { 0.0 } else { value as f32 }
    });
    scan_of(Voxels::F32(vec![volume]), Geometry::placed(affine, 48, Space::Scanner), false)
}

fn scan_of(voxels: Voxels, geometry: Geometry, is_labels: bool) -> Scan {
    let details = Details { is_labels, ..Details::default() };
    let supply = Supply::Volume(voxels);
    let acquisition = Acquisition { supply, geometry, rescale: Rescale::IDENTITY, details };
    Scan::new(acquisition, Adjustments::default(), &Progress::default())
        .expect("the grid is regular")
}
