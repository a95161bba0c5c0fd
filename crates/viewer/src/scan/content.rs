//! Tells masks and labels from measurements, by their values.

use common::Volume;

use super::voxels::{Voxel, equal_runs};
use super::window::Rescale;

/// What a volume's values stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Content {
    /// Measurements or statistics, which may be interpolated.
    Map,
    /// Zero is outside, and anything else is inside.
    Mask,
    /// Each whole number but zero is a region.
    Labels,
}

/// Values this near to whole numbers are labels. A tool that stores them with a rescale leaves
/// 0.99998 for 1.
pub const LABEL_SLACK: f64 = 0.001;
/// The same, where a label table or the user says that they are labels.
pub const NAMED_LABEL_SLACK: f64 = 0.05;

pub fn is_label(value: f64, slack: f64) -> bool {
    value >= -slack && (value - value.round()).abs() <= slack
}

/// A mask has zero and one other value. Labels are whole numbers from zero up, in flat patches.
pub fn guess<T: Voxel>(volume: &Volume<T>, rescale: Rescale) -> Content {
    let real = |voxel: T| rescale.apply(voxel.into());
    let zero = T::nearest(rescale.undo(0.0));
    // Most of a mask is long runs, and one voxel of each is enough.
    let run_values = equal_runs(volume.as_slice()).map(|(_, voxel)| voxel);
    let mut inside = run_values.filter(|&voxel| voxel != zero && !real(voxel).is_nan());
    let Some(first) = inside.next() else { return Content::Map };
    if real(zero).abs() > LABEL_SLACK {
        return Content::Map;
    }
    if inside.all(|voxel| voxel == first) {
        return Content::Mask;
    }
    // A few thousand rows decide, unless the regions are so small that those miss them.
    let [_, rows, slices] = volume.shape();
    for stride in [(rows * slices / 1000) | 1, 1] {
        let Some(Runs { all, single }) = count_runs(volume, rescale, stride) else { break };
        if all >= 1000 || stride == 1 {
            return if 2 * single < all { Content::Labels } else { Content::Map };
        }
    }
    Content::Map
}

/// Runs of equal values other than zero, along all three axes.
#[derive(Default)]
struct Runs {
    all: usize,
    /// Those of just one voxel, which are the rule in a measurement.
    single: usize,
}

/// The runs that start in every `stride`th row, or `None` if some value there is no label.
fn count_runs<T: Voxel>(volume: &Volume<T>, rescale: Rescale, stride: usize) -> Option<Runs> {
    let [cols, rows, slices] = volume.shape();
    let label = |voxel: &T| (rescale.apply((*voxel).into()) + 0.5) as u32;
    let mut runs = Runs::default();
    for line in (0..rows * slices).step_by(stride) {
        let (row, slice) = (line % rows, line / rows);
        let voxels = volume.row(row, slice);
        let row_at = |row: usize, slice: usize| match row < rows && slice < slices {
            true => volume.row(row, slice),
            false => &[],
        };
        let (above, below) = (row_at(row.wrapping_sub(1), slice), row_at(row + 1, slice));
        let (before, after) = (row_at(row, slice.wrapping_sub(1)), row_at(row, slice + 1));
        for (col, voxel) in voxels.iter().enumerate() {
            let real = rescale.apply((*voxel).into());
            if real == 0.0 || real.is_nan() {
                continue;
            }
            if !is_label(real, LABEL_SLACK) {
                return None;
            }
            let own = Some(label(voxel)).filter(|&label| label > 0);
            let neighbours = [
                (cols, [voxels.get(col.wrapping_sub(1)), voxels.get(col + 1)]),
                (rows, [above.get(col), below.get(col)]),
                (slices, [before.get(col), after.get(col)]),
            ];
            for (side, [previous, next]) in neighbours {
                let is_start = (side > 1) & own.is_some() & (previous.map(label) != own);
                runs.all += usize::from(is_start);
                runs.single += usize::from(is_start & (next.map(label) != own));
            }
        }
    }
    Some(runs)
}
