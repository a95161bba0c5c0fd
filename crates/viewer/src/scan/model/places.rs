//! Between the world, the file's indices and those of the viewer's grid.

use common::Axis;

use crate::space::{SIDES, Vec3};

use super::Scan;

impl Scan {
    /// The patient's sides at the low and the high end of one of the grid's axes.
    pub(crate) fn sides(&self, axis: Axis) -> Option<[&'static str; 2]> {
        match self.grid.space {
            Some(_) => Some(SIDES[axis.index()]),
            None => self.details.edges?.get(axis.index()).copied(),
        }
    }

    /// The world coordinates of an index on the grid.
    pub(crate) fn world_on_grid(&self, index: Vec3) -> Vec3 {
        if self.is_resampled {
            return self.grid.affine.apply(index);
        }
        self.stack.world_at(self.order.to_stored(self.shape()).apply(index))
    }

    /// The index on the grid of some world coordinates.
    pub(crate) fn grid_index_at(&self, world: Vec3) -> Vec3 {
        if self.is_resampled || self.originals.is_none() {
            return self.grid.affine.inverse().apply(world);
        }
        self.order.inverse().to_stored(self.grid.shape).apply(self.stack.index_at(world))
    }

    /// The index on the grid of one of the file's voxels.
    pub(crate) fn grid_index_of(&self, voxel: [usize; 3]) -> Vec3 {
        if self.is_resampled {
            return self.grid_index_at(self.stack.world_at(voxel.into()));
        }
        self.order.inverse().to_stored(self.grid.shape).apply(voxel.into())
    }

    /// The file's voxel that is nearest to an index on the grid, if the index is inside the scan.
    pub(crate) fn file_voxel_at(&self, index: Vec3) -> Option<[usize; 3]> {
        if self.is_resampled {
            return self.stack.index_at(self.grid.affine.apply(index)).voxel_in(self.shape());
        }
        let voxel = index.voxel_in(self.grid.shape)?;
        self.order.to_stored(self.shape()).apply(voxel.into()).voxel_in(self.shape())
    }
}
