//! What is measured: one frame of a scan, where it lies, and what its values stand for.

use crate::scan::{Content, Frame, LabelTable, Scan};
use crate::space::{Affine, Place, Vec3};

#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub scan: &'a Scan,
    pub frame: &'a Frame,
    /// From an index on the scan's grid to the world that it shares with the other sources. It is
    /// the grid's own, unless the scan has no geometry.
    pub affine: Affine,
    pub content: Content,
    pub labels: Option<&'a LabelTable>,
    /// Values nearer to zero than this are in no region.
    pub least_magnitude: f64,
}

impl Source<'_> {
    /// The file's voxel at a place, if the scan reaches it.
    pub fn voxel_at(&self, place: Place) -> Option<[usize; 3]> {
        self.scan.file_voxel_at(place.index_on(&self.affine))
    }

    /// A place, as the scan's acquired slices count their millimetres.
    pub(super) fn world_at(&self, place: Place) -> Vec3 {
        self.scan.world_on_grid(place.index_on(&self.affine))
    }

    /// From the scan's own world to the shared one.
    pub(super) fn to_shared(self) -> Affine {
        self.scan.grid().affine.inverse().then(&self.affine)
    }
}
