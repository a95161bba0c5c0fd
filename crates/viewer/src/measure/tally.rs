//! Statistics of an image in sets of its acquired voxels.

use common::Volume;
use common::internal::for_each_in_parallel;
use hw5_grids::{Run, VoxelSet};
use itertools::Itertools;

use super::source::Source;
use super::summary::Summary;
use crate::scan::{Voxel, with_volumes};
use crate::space::Place;

/// The values that a filter lets through in some voxels.
#[derive(Clone, Default)]
pub struct Tally {
    pub summary: Summary,
    /// Of the voxels that were counted, in the cube of the grid's unit.
    pub volume: f64,
}

impl Tally {
    /// Slices are summed apart and merged in order, so the threads do not change the last digits.
    pub fn of_each(sets: &[&VoxelSet], image: &Source) -> Vec<Self> {
        let (voxels, stack) = (image.frame.acquired(), image.scan.acquired_stack());
        let mut parts = Vec::new();
        for (set, voxels) in sets.iter().enumerate() {
            parts.extend(voxels.slices().map(|slice| (set, slice, Summary::default())));
        }
        let steps = 16 * sets.iter().map(|set| set.len()).sum::<usize>();
        for_each_in_parallel(parts.chunks_mut(8), steps, |parts| {
            for (set, slice, summary) in parts {
                let runs = sets[*set].runs_in_slice(*slice);
                *summary = with_volumes!(voxels, |volumes| summary_of(&volumes[0], runs, image));
            }
        });

        let mut tallies = vec![Self::default(); sets.len()];
        for (set, slice, summary) in parts {
            tallies[set].summary.merge(summary);
            tallies[set].volume += summary.count as f64 * stack.voxel_volume(slice);
        }
        tallies
    }
}

fn summary_of<T: Voxel>(
    volume: &Volume<T>,
    runs: impl Iterator<Item = Run>,
    image: &Source,
) -> Summary {
    let (scan, mut summary) = (&*image.scan, Summary::default());
    let stored =
        runs.flat_map(|run| &volume.row(run.row, run.slice)[run.cols]).map(|&voxel| voxel.into());
    if image.filter.hides_any() {
        summary.add(stored.map(|stored| image.value(stored)));
    } else {
        summary.add(stored.map(|stored| scan.real(stored)));
    }
    summary
}

/// The acquired voxels at some places, each counted once if its centre is inside.
pub fn summary_at(source: &Source, places: &[Place], is_inside: impl Fn(Place) -> bool) -> Summary {
    let voxels =
        places.iter().filter_map(|&place| source.voxel_at(place)).sorted_unstable().dedup();
    let voxels = voxels
        .filter(|&voxel| is_inside(Place::of(source.scan.grid_index_of(voxel), &source.affine)));
    let mut summary = Summary::default();
    let values = voxels.map(|voxel| source.scan.value_in(&source.frame, voxel));
    summary.add(values.filter(|&value| !source.hides(value)));
    summary
}
