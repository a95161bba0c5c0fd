//! How many of some voxels have each value.

use common::Volume;
use hw5_grids::VoxelSet;

use super::source::Source;
use crate::scan::{Voxel, with_volumes};

/// Ranges of real values, all as wide.
#[derive(Clone, Copy)]
pub struct Bins {
    start: f64,
    width: f64,
    count: usize,
}

impl Bins {
    /// About so many over a range. Where the values come in steps, as stored whole numbers do,
    /// each bin holds as many of those, or the counts would show as a comb.
    pub fn new([low, high]: [f64; 2], count: usize, step: Option<f64>) -> Self {
        let width = (high - low) / count as f64;
        match step {
            Some(step) => {
                let width = (width / step).ceil().max(1.0) * step;
                let count = ((high - low + step) / width - 1e-6).ceil().max(1.0) as usize;
                Self { start: low - step / 2.0, width, count }
            }
            None if width > 0.0 => Self { start: low, width, count },
            None => Self { start: low - 0.5, width: 1.0, count: 1 },
        }
    }

    /// Where a bin starts, and the one before it ends.
    pub fn edge(self, bin: usize) -> f64 {
        self.start + self.width * bin as f64
    }

    /// The last bin has its upper edge too. NaN and what is out of range are not counted.
    pub fn count(self, values: impl Iterator<Item = f64>) -> Vec<f64> {
        let mut counts = vec![0.0; self.count];
        let places = values.map(|value| (value - self.start) / self.width);
        let within = places.filter(|place| (0.0..=self.count as f64 + 1e-9).contains(place));
        within.for_each(|place| counts[(place as usize).min(self.count - 1)] += 1.0);
        counts
    }

    /// Of the values that an image shows in some of its acquired voxels.
    pub fn count_in(self, set: &VoxelSet, image: &Source) -> Vec<f64> {
        fn within<T: Voxel>(
            volume: &Volume<T>,
            set: &VoxelSet,
            image: &Source,
            bins: Bins,
        ) -> Vec<f64> {
            let voxels = set.runs().flat_map(|run| &volume.row(run.row, run.slice)[run.cols]);
            bins.count(voxels.map(|&voxel| image.value(voxel.into())))
        }
        with_volumes!(image.frame.acquired(), |volumes| within(&volumes[0], set, image, self))
    }
}
