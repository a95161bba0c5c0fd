//! How a mask fits its scan: its size against the head's, and its edge against the image's.

use common::Volume;
use hw5_grids::box_blur_volume;

use super::coarse::Coarse;
use super::head::{Cell, Head, line_starts, moved};
use super::thumbnail::Thumbnail;
use crate::measure::measures::Measure;
use crate::measure::source::Source;
use crate::space::Affine;

/// A mask on fewer cells is too small for a coarse copy to tell of.
const FEWEST_CELLS: usize = 200;

pub struct Mask<'a> {
    coarse: &'a Coarse<'a>,
    mask: &'a Source,
    /// From the scan's indices to the mask's.
    to_mask: Affine,
    /// Whether it holds the first voxel of each block.
    cells: Volume<bool>,
}

impl<'a> Mask<'a> {
    pub fn on(coarse: &'a Coarse<'a>, mask: &'a Source) -> Option<Self> {
        mask.frame.check_values().ok()?;
        let to_mask = coarse.base.affine.then(&mask.affine.inverse());
        let mut sampled = Self { coarse, mask, to_mask, cells: Volume::filled([0; 3], false) };
        sampled.cells =
            Volume::from_fn(coarse.values.shape(), |cell| sampled.holds(coarse.voxel_of(cell)));
        (sampled.count() >= FEWEST_CELLS).then_some(sampled)
    }

    pub fn measures(&self, head: &Head) -> [(Measure, f64); 2] {
        let share = self.count() as f64 / head.set.len() as f64;
        [(Measure::MaskShare, share), (Measure::MaskEdge, self.edge_contrast())]
    }

    pub fn thumbnail(&self, head: &Head) -> Thumbnail {
        let shares = box_blur_volume(&self.cells.map(|&is_inside| f32::from(is_inside)), [1; 3]);
        Thumbnail::of(&shares, 1.0, head)
    }

    fn count(&self) -> usize {
        self.cells.iter().filter(|&&is_inside| is_inside).count()
    }

    /// Whether it holds a voxel of the scan.
    fn holds(&self, voxel: [usize; 3]) -> bool {
        let Source { scan, frame, .. } = self.mask;
        let own = self.to_mask.apply(voxel.into()).voxel_in(scan.grid().shape);
        own.is_some_and(|own| {
            self.mask.region_of(scan.real(frame.voxels().stored(0, own))).is_some()
        })
    }

    /// The mean of Michelson's contrast across its edge, which is positive if the inside is the
    /// brighter. An edge that wanders through the anatomy has nearly none.
    fn edge_contrast(&self) -> f64 {
        let (shape, mut contrasts) = (self.cells.shape(), Vec::new());
        for (axis, side) in shape.into_iter().enumerate() {
            for start in line_starts(shape, axis).step_by(2) {
                for at in 1..side {
                    let (from, to) = (moved(start, axis, at - 1), moved(start, axis, at));
                    if self.cells[from] != self.cells[to] {
                        contrasts.push(self.contrast_between(from, to, axis));
                    }
                }
            }
        }
        contrasts.iter().sum::<f64>() / contrasts.len() as f64
    }

    /// It finds the edge between two cells among the scan's own voxels, and looks to either side.
    fn contrast_between(&self, from: Cell, to: Cell, axis: usize) -> f64 {
        let (start, end) = (self.coarse.voxel_of(from), self.coarse.voxel_of(to)[axis]);
        let is_across = |&at: &usize| self.holds(moved(start, axis, at)) != self.cells[from];
        let edge = (start[axis] + 1..end).find(is_across).unwrap_or(end);
        let (reach, last) = ((end - start[axis]) / 2, self.coarse.last_voxel(axis));
        let level = |at: usize| self.coarse.level_at(moved(start, axis, at.min(last)));
        let (before, after) = (level((edge - 1).saturating_sub(reach)), level(edge + reach));
        let fall = if self.cells[from] { before - after } else { after - before };
        if fall == 0.0 { 0.0 } else { fall / (before + after) }
    }
}
