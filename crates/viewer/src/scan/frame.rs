//! One frame of a scan, and how it is made of a file's voxels.

use itertools::Itertools;

use super::error::Fault;
use super::reorder::reorder;
use super::resample::{Blend, Plan};
use super::voxels::{Interval, Voxel, Voxels, with_volumes};
use crate::space::Reordering;

pub struct Frame {
    pub number: usize,
    /// On the scan's grid: columns run to the patient's left, rows to the back and slices to the feet.
    pub voxels: Voxels,
    /// The file's own voxels in its own order, if the grid does not hold just those.
    pub originals: Option<Voxels>,
    /// The least and the greatest stored value.
    pub range: [f64; 2],
}

impl Frame {
    /// The voxels that were never interpolated.
    pub fn acquired(&self) -> &Voxels {
        self.originals.as_ref().unwrap_or(&self.voxels)
    }
}

impl std::fmt::Debug for Frame {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Frame {}", self.number)
    }
}

/// What is done to each frame's voxels to put them on the scan's grid.
pub struct Arrangement {
    pub order: Reordering,
    pub resampling: Option<(Plan, Blend)>,
    pub has_even_gaps: bool,
    pub padding: Interval,
}

impl Arrangement {
    pub fn frame(&self, number: usize, stored: Voxels) -> Result<Frame, Fault> {
        let range = stored.range(self.padding);
        let (voxels, originals);
        if let Some((plan, blend)) = &self.resampling {
            voxels =
                with_volumes!(&stored, |old| Voxel::wrap(plan.apply(old, *blend, self.order)?));
            originals = Some(stored);
        } else {
            originals = (!self.has_even_gaps).then(|| stored.clone());
            voxels = with_volumes!(stored, |old| {
                Voxel::wrap(
                    old.into_iter().map(|volume| reorder(volume, self.order)).try_collect()?,
                )
            });
        }
        Ok(Frame { number, voxels, originals, range })
    }
}
