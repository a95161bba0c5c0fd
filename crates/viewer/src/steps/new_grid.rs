//! An even grid that a layer is put on.

use itertools::Itertools;

use crate::scan::memory::{MAX_SIDE, MAX_VOXELS, check_size};
use crate::scan::{Error, ErrorKind, Scan};
use crate::space::{Affine, Geometry, Stack};

#[derive(Clone)]
pub struct NewGrid {
    pub shape: [usize; 3],
    pub geometry: Geometry,
}

impl NewGrid {
    /// The one that a scan is written on, which is its file's own unless that is uneven.
    pub fn of(scan: &Scan) -> Result<Self, Error> {
        Ok(Self::in_world_of(scan, scan.written_grid()?))
    }

    pub fn in_world_of(scan: &Scan, (shape, affine): ([usize; 3], Affine)) -> Self {
        let old = scan.geometry();
        let across_slices = old.stack.affine.steps[old.plane].unit();
        let cosines = affine.steps.map(|step| step.unit().dot(across_slices).abs());
        let plane = cosines.into_iter().position_max_by(f64::total_cmp).unwrap_or(old.plane);
        Self { shape, geometry: Geometry { stack: Stack::even(affine, shape[2]), plane, ..old } }
    }

    pub fn affine(&self) -> Affine {
        self.geometry.stack.affine
    }

    /// Refuses a shape that is past the limits, before anything is made for it.
    pub(super) fn check_shape(scan: &Scan, shape: [usize; 3]) -> Result<(), Error> {
        check_size(shape, 1).map_err(|_| {
            let shape = shape.iter().join("x");
            let cause = format!("would have {shape} voxels, but the limits are {MAX_SIDE} a side and {MAX_VOXELS} in all");
            scan.error(ErrorKind::OutOfRange, cause)
        })
    }
}
