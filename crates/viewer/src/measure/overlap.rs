//! How well two segmentations agree, region by region. The distances are defined as MedPy's are.

use std::collections::BTreeMap;

use common::internal::map_in_parallel;
use hw5_grids::{Connectivity, VoxelSet, nearest_distances};
use itertools::{EitherOrBoth, Itertools};

use super::percentile::percentile;
use super::source::Source;
use crate::scan::memory::check_room;
use crate::scan::{Content, Error, Fault, plain_name};
use crate::space::Stack;

pub struct Overlap {
    pub label: i64,
    pub name: Option<String>,
    /// Of the reference and of the other, in the cube of the grid's unit.
    pub volumes: [f64; 2],
    /// NaN if both are empty.
    pub dice: f64,
    /// The 95th percentile, the greatest and the mean of the distances from each surface to the other.
    pub distances: Option<[f64; 3]>,
    /// The share of both surfaces that is within the tolerance of the other, as in MONAI.
    pub surface_dice: Option<f64>,
    pub lesions: Option<Lesions>,
    /// Whether both sides know of it.
    pub is_on_both_sides: bool,
}

/// Counts of connected parts.
#[derive(Clone, Copy)]
pub struct Lesions {
    pub in_reference: usize,
    /// Those of the reference that share a voxel with the other side.
    pub found: usize,
    /// Those of the other side that share none with the reference.
    pub false_ones: usize,
}

/// What is wanted beside the volumes and Dice.
#[derive(Clone, Copy, Default)]
pub struct Scoring {
    /// With one, surfaces are measured.
    pub tolerance: Option<f64>,
    /// With one, lesions are counted.
    pub connectivity: Option<Connectivity>,
}

/// The labels of a region on the two sides.
type Pair = EitherOrBoth<i64>;

/// Both sides are sampled at the acquired voxels of `base`.
pub fn compare(
    base: &Source,
    sides: [&Source; 2],
    Scoring { tolerance, connectivity }: Scoring,
) -> Result<Vec<Overlap>, Error> {
    let regions = [sides[0].voxels_by_label(base)?, sides[1].voxels_by_label(base)?];
    let (stack, empty) = (base.scan.acquired_stack(), VoxelSet::new(base.scan.acquired_shape()));
    let measure = |pair: Pair| {
        let labels = <[Option<i64>; 2]>::from(pair.left_and_right());
        let sets = [0, 1].map(|side| labels[side].map_or(&empty, |label| &regions[side][&label]));
        let (shared, empty_sides) =
            (sets[0].intersection(sets[1]), sets.iter().filter(|set| set.is_empty()).count());
        let mut pooled = (tolerance.is_some() && empty_sides == 0)
            .then(|| surface_distances(sets, &stack))
            .transpose()?;
        let surface_dice = |tolerance: f64| {
            // A voxel of 1 mm may be 1.0000001 in a header.
            let is_near = |distance: &&f64| **distance <= tolerance * (1.0 + 1e-6);
            pooled
                .as_ref()
                .map_or(0.0, |all| all.iter().filter(is_near).count() as f64 / all.len() as f64)
        };
        Ok(Overlap {
            is_on_both_sides: pair.is_both(),
            label: pair.into_left(),
            name: name_of(sides, labels),
            volumes: sets.map(|set| stack.volume_of(set)),
            dice: 2.0 * shared.len() as f64 / (sets[0].len() + sets[1].len()) as f64,
            surface_dice: tolerance.filter(|_| empty_sides < 2).map(surface_dice),
            distances: pooled.as_deref_mut().map(summary_of),
            lesions: connectivity
                .map(|connectivity| lesions(sets, &shared, connectivity))
                .transpose()?,
        })
    };
    let mut all = Vec::new();
    let steps = 256 * regions[0].values().map(|set| set.runs().count()).sum::<usize>();
    let take = |overlap: Result<Overlap, Fault>| overlap.map(|overlap| all.push(overlap));
    let measured = map_in_parallel(pairs(sides, &regions).into_iter(), steps, measure, take);
    measured.map(|()| all).map_err(|fault| fault.in_file(sides[1].scan.path()))
}

/// A class that only the side with no names has is named by the other's table, as in every other case.
fn name_of(sides: [&Source; 2], labels: [Option<i64>; 2]) -> Option<String> {
    let own = (0..2).find_map(|side| sides[side].name_of(labels[side]?));
    let borrowed = |side: usize| {
        let lends = sides[side].content == Content::Labels && sides[1 - side].labels.is_none();
        sides[side].name_of(labels[1 - side].filter(|_| lends)?)
    };
    own.or_else(|| (0..2).find_map(borrowed))
}

/// Whether a side is one region by its nature, and not just because a model missed the others.
fn is_one_region(side: &Source) -> bool {
    side.content == Content::Mask || side.expected_regions().len() == 1
}

/// By name where both sides have names, and else by number. Two sides of one region each need neither.
fn pairs(sides: [&Source; 2], regions: &[BTreeMap<i64, VoxelSet>; 2]) -> Vec<Pair> {
    if let [Ok(&one), Ok(&other)] = [0, 1].map(|side| regions[side].keys().exactly_one())
        && sides.into_iter().all(is_one_region)
    {
        return vec![Pair::Both(one, other)];
    }
    let by_name = sides
        .iter()
        .all(|side| side.labels.as_ref().is_some_and(|table| table.names().next().is_some()));
    let key = |side: usize, label: i64| {
        sides[side].name_of(label).filter(|_| by_name).map(|name| plain_name(&name)).ok_or(label)
    };
    let keyed = |side: usize| regions[side].keys().map(|&label| (key(side, label), label)).sorted();
    let pairs = keyed(0).merge_join_by(keyed(1), |(a, _), (b, _)| a.cmp(b));

    // What one side was told to leave out is not missing from it.
    let is_left_out = |side: usize, key: &Result<String, i64>| {
        let label = key
            .as_ref()
            .map_or_else(|&label| Some(label), |name| sides[side].labels.as_ref()?.find(name));
        label.map_or(sides[side].filter.pick.only.is_some(), |label| {
            !sides[side].filter.pick.has(label)
        })
    };
    let is_empty_mask = |side: usize, label: &i64| {
        sides[side].content == Content::Mask && regions[side][label].is_empty()
    };
    let wanted = pairs.filter(|pair| match pair {
        EitherOrBoth::Both(..) => true,
        EitherOrBoth::Left((key, label)) => !is_left_out(1, key) && !is_empty_mask(0, label),
        EitherOrBoth::Right((key, label)) => !is_left_out(0, key) && !is_empty_mask(1, label),
    });
    let labels = wanted.map(|pair| pair.map_any(|(_, label)| label, |(_, label)| label));
    labels.sorted_by_key(|pair| (by_name && !pair.has_left(), pair.into_left())).collect()
}

fn lesions(
    sets: [&VoxelSet; 2],
    shared: &VoxelSet,
    connectivity: Connectivity,
) -> Result<Lesions, Fault> {
    // In noise each run is a part, and so a set of its own.
    const BYTES_A_RUN: usize = 256;
    check_room(BYTES_A_RUN * (sets[0].runs().count() + sets[1].runs().count()))?;
    let is_met = |part: &&VoxelSet| {
        part.runs().flat_map(|run| run.voxels()).any(|voxel| shared.contains(voxel))
    };
    let [(in_reference, found), (in_other, true_ones)] = sets.map(|set| {
        let parts = set.parts(connectivity);
        (parts.len(), parts.iter().filter(is_met).count())
    });
    Ok(Lesions { in_reference, found, false_ones: in_other - true_ones })
}

/// From each voxel of each surface to the other surface.
fn surface_distances(sets: [&VoxelSet; 2], stack: &Stack) -> Result<Vec<f64>, Fault> {
    // A surface has up to twice the runs. Each of its voxels then needs a place in the tree, and
    // distances.
    const BYTES_A_RUN: usize = 32;
    const BYTES_A_VOXEL: usize = 64;
    check_room(BYTES_A_RUN * (sets[0].runs().count() + sets[1].runs().count()))?;
    let surfaces = sets.map(VoxelSet::surface);
    check_room(BYTES_A_VOXEL * (surfaces[0].len() + surfaces[1].len()))?;
    let [one, other] = &surfaces;
    Ok([(one, other), (other, one)].map(|(from, to)| distances_to(from, to, stack)).concat())
}

fn summary_of(distances: &mut [f64]) -> [f64; 3] {
    let greatest = distances.iter().copied().fold(0.0, f64::max);
    let mean = distances.iter().sum::<f64>() / distances.len() as f64;
    [percentile(distances, 95.0), greatest, mean]
}

fn distances_to(from: &VoxelSet, to: &VoxelSet, stack: &Stack) -> Vec<f64> {
    if let Some(spacing) = stack.square_spacing() {
        return from.distances_to(to, spacing);
    }
    let [across, down, _] = stack.affine.steps;
    let place = |[col, row, slice]: [usize; 3]| {
        (stack.origins[slice] + across * col as f64 + down * row as f64).0
    };
    let [from, to] =
        [from, to].map(|set| set.runs().flat_map(|run| run.voxels()).map(place).collect_vec());
    nearest_distances(&from, &to)
}
