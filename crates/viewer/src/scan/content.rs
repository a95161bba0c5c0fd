//! What a volume's values stand for, and how masks and labels are told from measurements.

use std::collections::BTreeMap;

use common::Volume;
use itertools::Itertools;

use super::voxels::{Voxel, equal_runs};
use super::window::Rescale;

/// The first two are images, whose values are measured. The others are regions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// Seen through a window, with nothing beneath it.
    Anatomy,
    /// Drawn as colours over what is beneath it.
    Map,
    /// Whatever is not zero is region 1.
    Mask,
    /// Each whole number but zero is a region.
    Labels,
}

impl Content {
    pub fn is_image(self) -> bool {
        matches!(self, Self::Anatomy | Self::Map)
    }

    pub fn is_regions(self) -> bool {
        !self.is_image()
    }
}

/// Values this near to whole numbers are labels. A tool that stores them with a rescale leaves
/// 0.99998 for 1.
pub const LABEL_SLACK: f64 = 0.001;
/// The same, where a label table or the user says that they are labels.
pub const NAMED_LABEL_SLACK: f64 = 0.05;
/// Whole numbers up to this are too few to be a measurement.
pub const FEW_LABELS: f64 = 32.0;

pub fn is_whole(value: f64, slack: f64) -> bool {
    (value - value.round()).abs() <= slack
}

/// A mask has zero and one other value. Labels are whole numbers in flat patches.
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
        let value = real(first);
        let is_label = is_whole(value, LABEL_SLACK) && ![0.0, 1.0, 255.0].contains(&value.round());
        return if is_label { Content::Labels } else { Content::Mask };
    }
    // A few rows show that an anatomical scan has no patches, and spare it a longer look.
    let few = Patches::of_rows(volume, rescale, (volume.len() / volume.shape()[0] / 64) | 1);
    if few.is_none_or(|few| few.runs > 3000 && 3 * few.single_runs > 2 * few.runs) {
        return Content::Map;
    }
    match Patches::of(volume, rescale) {
        Some(patches) if patches.are_flat() && patches.may_be_labels() => Content::Labels,
        _ => Content::Map,
    }
}

/// Whether its values are whole numbers that could be labels, however ragged their regions are.
pub fn may_be_labels<T: Voxel>(volume: &Volume<T>, rescale: Rescale) -> bool {
    Patches::of(volume, rescale).is_some_and(|patches| patches.may_be_labels())
}

/// How the whole numbers in some of a volume's rows lie.
#[derive(Default)]
struct Patches {
    /// Runs of equal values other than zero, along all three axes.
    runs: usize,
    /// Those of just one voxel, which are the rule in a measurement.
    single_runs: usize,
    zeros: usize,
    levels: BTreeMap<i64, Level>,
}

#[derive(Default)]
struct Level {
    voxels: usize,
    /// Its faces that touch a lower value, and those of them where that is only a step lower.
    drops: usize,
    steps: usize,
}

impl Patches {
    /// It is `None` if some value is not whole. A thousand rows decide, unless the regions are so
    /// small that those miss them.
    fn of<T: Voxel>(volume: &Volume<T>, rescale: Rescale) -> Option<Self> {
        let [_, rows, slices] = volume.shape();
        let stride = (rows * slices / 1000) | 1;
        let some = Self::of_rows(volume, rescale, stride)?;
        if some.runs >= 1000 || stride == 1 {
            Some(some)
        } else {
            Self::of_rows(volume, rescale, 1)
        }
    }

    fn of_rows<T: Voxel>(volume: &Volume<T>, rescale: Rescale, stride: usize) -> Option<Self> {
        let [cols, rows, slices] = volume.shape();
        // The cast cuts towards zero, and is several times as quick as rounding.
        let label_of = |voxel: &T| {
            let real = rescale.apply((*voxel).into());
            (real + 0.5f64.copysign(real)) as i64
        };
        let mut patches = Self::default();
        for line in (0..rows * slices).step_by(stride) {
            let (row, slice) = (line % rows, line / rows);
            let voxels = volume.row(row, slice);
            let row_at = |row: usize, slice: usize| match row < rows && slice < slices {
                true => volume.row(row, slice),
                false => &[],
            };
            let (above, below) = (row_at(row.wrapping_sub(1), slice), row_at(row + 1, slice));
            let (before, after) = (row_at(row, slice.wrapping_sub(1)), row_at(row, slice + 1));
            for (run, voxel) in equal_runs(voxels) {
                let (real, label) = (rescale.apply(voxel.into()), label_of(&voxel));
                if !real.is_nan() && !is_whole(real, LABEL_SLACK) {
                    return None;
                }
                if label == 0 {
                    patches.zeros += run.len();
                    continue;
                }
                let level = patches.levels.entry(label).or_default();
                level.voxels += run.len();
                for col in run {
                    let neighbours = [
                        (cols, [voxels.get(col.wrapping_sub(1)), voxels.get(col + 1)]),
                        (rows, [above.get(col), below.get(col)]),
                        (slices, [before.get(col), after.get(col)]),
                    ];
                    for (_, pair) in neighbours.into_iter().filter(|&(side, _)| side > 1) {
                        let [previous, next] = pair.map(|voxel| voxel.map(label_of));
                        if previous != Some(label) {
                            patches.runs += 1;
                            patches.single_runs += usize::from(next != Some(label));
                        }
                        if let Some(lower) = previous.filter(|&other| other < label) {
                            level.drops += 1;
                            level.steps +=
                                usize::from(label.saturating_sub(lower) <= 1 + label / 8);
                        }
                    }
                }
            }
        }
        Some(patches)
    }

    fn are_flat(&self) -> bool {
        2 * self.single_runs < self.runs
    }

    /// Labels count from near zero, unless they lie on a ground of zeros. That tells an atlas with
    /// negative numbers from a CT.
    fn may_be_labels(&self) -> bool {
        let inside: usize = self.levels.values().map(|level| level.voxels).sum();
        let fits = match self.levels.keys().next() {
            Some(..0) => 3 * self.zeros >= inside,
            Some(&least) => self.zeros > 0 || least as f64 <= FEW_LABELS,
            None => false,
        };
        fits && !self.are_counts()
    }

    /// A count of overlapping lesions is a hill: it climbs a step at a time, and each level is
    /// smaller than the one below. Up to three such levels are as likely to be a tumour's parts.
    fn are_counts(&self) -> bool {
        let levels = || self.levels.values();
        let is_gentle = |level: &&Level| 2 * level.steps >= level.drops;
        let slack = levels().map(|level| level.voxels).sum::<usize>() / 50;
        let narrows = |(lower, upper): (&Level, &Level)| upper.voxels < lower.voxels + slack;
        self.levels.keys().take(4).copied().eq(1..=4)
            && 5 * levels().filter(is_gentle).count() > 4 * self.levels.len()
            && levels().tuple_windows().all(narrows)
            && self.levels[&1].voxels > 2 * levels().last().map_or(0, |top| top.voxels)
    }
}
