//! Which of a map's voxels count, and how they are gathered into clusters.

use common::Volume;
use hw5_grids::{Connectivity, Run, connected_parts};

use crate::scan::memory::check_room;
use crate::scan::{Fault, Frame, Scan, Voxel, with_volumes};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signs {
    Both,
    Positive,
    Negative,
}

impl Signs {
    #[inline]
    pub fn include(self, value: f64) -> bool {
        (value > 0.0 && self != Self::Negative) || (value < 0.0 && self != Self::Positive)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sieve {
    pub threshold: f64,
    pub signs: Signs,
    pub least_voxels: usize,
    pub connectivity: Connectivity,
}

impl Sieve {
    /// The clusters of a frame's acquired voxels: those that count, and those that do not.
    pub fn clusters(self, scan: &Scan, frame: &Frame) -> Result<[Vec<Vec<Run>>; 2], Fault> {
        let voxels = frame.acquired();
        // Noise with no threshold has a run for every other voxel.
        check_room(
            voxels.shape().iter().product::<usize>() * if self.threshold > 0.0 { 1 } else { 32 },
        )?;
        let counts = |runs: &Vec<Run>| {
            let first =
                scan.real(voxels.stored(0, [runs[0].cols.start, runs[0].row, runs[0].slice]));
            self.signs.include(first) && count_of(runs) >= self.least_voxels
        };
        let parts = with_volumes!(voxels, |volumes| self.parts(&volumes[0], scan));
        let (kept, dropped) = parts.into_iter().partition(counts);
        Ok([kept, dropped])
    }

    /// The signs are kept apart, and NaN joins nothing.
    fn parts<T: Voxel>(self, volume: &Volume<T>, scan: &Scan) -> Vec<Vec<Run>> {
        let (rescale, padding) = (scan.rescale(), scan.details().padding);
        let least = self.threshold.max(f64::MIN_POSITIVE);
        connected_parts(volume, self.connectivity, |&voxel| {
            let value = rescale.apply(voxel.into());
            ((value.abs() >= least) & !padding.contains(voxel.into())).then_some(value > 0.0)
        })
    }

    /// The frame with 0 in the clusters that do not count.
    pub fn sift(self, scan: &Scan, frame: &Frame) -> Result<Frame, Fault> {
        let [_, dropped] = self.clusters(scan, frame)?;
        scan.frame_without(frame, &dropped.concat())
    }
}

pub fn count_of(runs: &[Run]) -> usize {
    runs.iter().map(|run| run.cols.len()).sum()
}
