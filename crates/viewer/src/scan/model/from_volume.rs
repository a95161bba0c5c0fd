//! A scan that is made in memory.

use common::Volume;

use super::{Acquisition, Adjustments, Scan};
use crate::scan::details::Details;
use crate::scan::error::{Error, ErrorKind, Fault};
use crate::scan::memory::check_size;
use crate::scan::progress::Progress;
use crate::scan::supply::Supply;
use crate::scan::voxels::Voxel;
use crate::scan::window::Rescale;
use crate::space::{Affine, Geometry, Space, Vec3};

impl Scan {
    /// A scan of `u8`, `i16`, `u16`, `i32`, `f32` or `f64` voxels, indexed by `[i, j, k]`, with an
    /// [`affine`](Self::affine).
    ///
    /// # Errors
    /// If the volume is empty or too large, or the affine does not span a solid.
    pub fn from_volume<T: Voxel>(volume: Volume<T>, affine: [[f64; 4]; 4]) -> Result<Self, Error> {
        let shape = volume.shape();
        let [x, y, z, origin] =
            [0, 1, 2, 3].map(|column| Vec3([0, 1, 2].map(|row| affine[row][column])));
        let placed = Affine { steps: [x, y, z], origin };
        let refuse = |kind, cause| Err(Fault::new(kind, cause).in_file("volume"));
        if shape.contains(&0) {
            return refuse(ErrorKind::NotAnImage, "has no voxels");
        }
        if affine[3] != [0.0, 0.0, 0.0, 1.0] || !Geometry::is_sound(&placed) {
            let cause = "needs an affine, row by row, whose steps span a solid";
            return refuse(ErrorKind::NoGeometry, cause);
        }
        check_size(shape, 1).map_err(|fault| fault.in_file("volume"))?;
        let acquisition = Acquisition {
            supply: Supply::Volume(T::wrap(vec![volume])),
            geometry: Geometry::placed(placed, shape[2], Space::Aligned)
                .with_likely_plane(shape, None),
            rescale: Rescale::IDENTITY,
            details: Details::default(),
        };
        Self::new(acquisition, Adjustments::default(), &Progress::default())
    }
}
