//! What is measured: one frame of a scan, where it lies, and what its values stand for.

use crate::scan::{Content, Frame, LabelTable, Pick, Scan};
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
    /// Regions that are less likely than this are not there.
    pub least_probability: f64,
    pub pick: &'a Pick,
}

impl<'a> Source<'a> {
    /// The picked regions of a voxel that has this real value. The last is the one on top.
    pub fn regions_at(self, value: f64) -> impl DoubleEndedIterator<Item = i64> + 'a {
        let value = if value.abs() >= self.least_magnitude { value } else { 0.0 };
        self.pick.regions_at(value, self.scan.segments())
    }

    /// Whether a voxel that has this real value is in the mask that all its regions make.
    pub fn is_inside(self, value: f64) -> bool {
        let is_picked = self.pick.is_all() || self.regions_at(value).next().is_some();
        value != 0.0 && value.abs() >= self.least_magnitude && is_picked
    }

    /// A mask that is made of several regions has the name of none.
    pub fn name_of(self, label: i64) -> Option<String> {
        let table =
            self.labels.filter(|table| self.content != Content::Mask || table.labels.len() == 1)?;
        table.name(label).map(String::from)
    }

    /// The regions that have a row in a table even with no voxels: a segmentation's, or those asked for.
    pub fn expected_regions(self) -> Vec<i64> {
        let defined =
            self.scan.segments().into_iter().flat_map(|segments| segments.table.labels.keys());
        let all = defined.chain(self.pick.only.iter().flatten()).copied();
        all.filter(|&label| self.content == Content::Labels && self.pick.has(label)).collect()
    }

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
