//! The voxels in which something is measured: a layer's regions on any grid, a sphere, or all.

use std::collections::BTreeMap;
use std::ops::Range;

use hw5_grids::{Run, VoxelSet};

use super::source::Source;
use crate::scan::{Content, Error, Fault, Region, Regions, gather};
use crate::space::{Place, Stack, Vec3};

impl Source {
    /// The regions that its filter lets through, as sets of its acquired voxels. It must be
    /// [sifted](Self::sifted).
    pub fn regions(&self) -> Result<Regions, Fault> {
        self.scan.regions_in(&self.frame, &|value| self.region_of(value))
    }

    /// The same on its scan's regular grid.
    pub fn regions_on_grid(&self) -> Result<Regions, Fault> {
        let (scan, regions) = (&self.scan, self.regions()?);
        if !scan.has_originals() {
            return Ok(regions);
        }
        regions.sampled(scan.grid().shape, &|voxel| scan.acquired_index(voxel.into()))
    }

    /// The same for any voxels in the world of `base`, each of which is in a region if its centre is.
    pub fn regions_on(
        &self,
        base: &Self,
        stack: &Stack,
        shape: [usize; 3],
    ) -> Result<Regions, Fault> {
        self.moved(self.regions()?, base, stack, shape)
    }

    /// By its label, the acquired voxels of `base` in each region that has a row in a table, even
    /// if there are none.
    pub fn voxels_by_label(&self, base: &Self) -> Result<BTreeMap<i64, VoxelSet>, Error> {
        let sets = self.regions().and_then(|own| self.by_label(own, base));
        sets.map_err(|fault| fault.in_file(self.scan.path()))
    }

    /// The same, where its [regions](Self::regions) are at hand.
    pub fn by_label(&self, own: Regions, base: &Self) -> Result<BTreeMap<i64, VoxelSet>, Fault> {
        self.by_label_on(own, base, &base.scan.acquired_stack(), base.scan.acquired_shape())
    }

    /// The same for any voxels in the world of `base`.
    pub fn by_label_on(
        &self,
        own: Regions,
        base: &Self,
        stack: &Stack,
        shape: [usize; 3],
    ) -> Result<BTreeMap<i64, VoxelSet>, Fault> {
        let mut labels = self.expected_regions();
        labels.extend(own.iter().map(|region| region.number));
        let mut sets = self.moved(own, base, stack, shape)?.into_sets();
        let mut set_of = |label: i64| sets.remove(&label).unwrap_or_else(|| VoxelSet::new(shape));
        Ok(labels.into_iter().map(|label| (label, set_of(label))).collect())
    }

    /// The share of the volume of some of its acquired voxels whose centres are in none of those of `base`.
    pub fn share_outside(&self, set: &VoxelSet, base: &Self) -> f64 {
        if self.has_grid_of(base) && !set.is_empty() {
            return 0.0;
        }
        let (stack, shape) = (self.scan.acquired_stack(), base.scan.acquired_shape());
        let index_at = base.index_in_world_of(self);
        let is_outside =
            |voxel: [usize; 3]| index_at(stack.world_at(voxel.into())).voxel_in(shape).is_none();
        let leaves = |run: &Run| {
            [run.cols.start, run.cols.end - 1]
                .into_iter()
                .any(|col| is_outside([col, run.row, run.slice]))
        };
        let outside = set.runs().filter(leaves).fold(0.0, |volume, run| {
            let count = run.voxels().filter(|&voxel| is_outside(voxel)).count();
            volume + count as f64 * stack.voxel_volume(run.slice)
        });
        outside / stack.volume_of(set)
    }

    /// The same for one of its regions, with what was cut off it as it was read.
    pub fn share_of_region_outside(&self, region: &Region, base: &Self) -> f64 {
        let (cut_off, outside) =
            (self.share_cut_off(region.number), self.share_outside(&region.voxels, base));
        if cut_off == 1.0 { 1.0 } else { cut_off + (1.0 - cut_off) * outside }
    }

    pub(super) fn share_cut_off(&self, label: i64) -> f64 {
        let cut_off = self.scan.details().cut_off.get(&label).copied();
        cut_off.filter(|_| self.content == Content::Labels).unwrap_or(0.0)
    }

    /// From another's millimetres to an index among its own acquired voxels. The two worlds differ
    /// only for scans with no geometry.
    fn index_in_world_of(&self, other: &Self) -> impl Fn(Vec3) -> Vec3 + use<> {
        let own = self.scan.acquired_stack();
        let to_world = other.to_shared().then(&self.to_shared().inverse());
        let to_index = own.is_even().then(|| to_world.then(&own.affine.inverse()));
        move |world| {
            to_index.map_or_else(|| own.index_at(to_world.apply(world)), |map| map.apply(world))
        }
    }

    fn moved(
        &self,
        regions: Regions,
        base: &Self,
        stack: &Stack,
        shape: [usize; 3],
    ) -> Result<Regions, Fault> {
        let own = self.scan.acquired_stack();
        let shares_world = (self.affine, self.scan.grid()) == (base.affine, base.scan.grid());
        if shares_world && own == *stack && regions.shape() == shape {
            return Ok(regions);
        }
        let index_at = self.index_in_world_of(base);
        regions.sampled(shape, &|voxel| index_at(stack.world_at(voxel.into())))
    }

    /// The acquired voxels whose centres are within some distance of a place.
    pub fn sphere(&self, centre: Place, radius: f64) -> Result<VoxelSet, Error> {
        self.scan.check_is_grey()?;
        self.scan.check_is_measured()?;
        let (stack, [cols, ..]) = (self.scan.acquired_stack(), self.scan.acquired_shape());
        let (centre, across) = (self.world_at(centre), stack.affine.steps[0]);
        self.voxels_of_rows(&|row, slice| {
            // The columns t for which |offset + t * across| is at most the radius.
            let offset = stack.world_at([0, row, slice].into()) - centre;
            let middle = -offset.dot(across) / across.dot(across);
            let nearest = offset + across * middle;
            let room = radius * radius * (1.0 + 1e-9) - nearest.dot(nearest);
            let half = room.sqrt() / across.length();
            let (start, end) = ((middle - half).ceil(), (middle + half + 1.0).floor());
            if room >= 0.0 { start as usize..(end as usize).min(cols) } else { 0..0 }
        })
    }

    pub fn all_voxels(&self) -> Result<VoxelSet, Error> {
        let [cols, ..] = self.scan.acquired_shape();
        self.voxels_of_rows(&|_, _| 0..cols)
    }

    fn voxels_of_rows(
        &self,
        cols_of: &(dyn Fn(usize, usize) -> Range<usize> + Sync),
    ) -> Result<VoxelSet, Error> {
        let shape = self.scan.acquired_shape();
        let sets = gather(shape, 0, &|row, slice, runs| {
            runs.push((0, Run { cols: cols_of(row, slice), row, slice }));
        });
        let mut sets = sets.map_err(|fault| fault.in_file(self.scan.path()))?;
        Ok(sets.remove(&0).unwrap_or_else(|| VoxelSet::new(shape)))
    }
}
