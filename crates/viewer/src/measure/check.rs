//! The few numbers by which a scan and its mask are checked against their cohort.

use std::hash::{DefaultHasher, Hash, Hasher};

use common::Volume;
use hw5_grids::VoxelSet;
use itertools::Itertools;

use super::looks::Looks;
use super::overlap::{Overlap, Scoring, compare};
use super::percentile::percentile;
use super::source::Source;
use super::time::changes;
use super::usual::Usual;
use crate::scan::{Content, Error, Progress, Scan, Voxel, equal_runs, with_volumes};

#[derive(Clone, Default)]
pub struct Check {
    /// From side to side, from front to back, and upwards.
    pub shape: [usize; 3],
    pub frames: usize,
    pub spacing: [Option<f64>; 3],
    pub tilt: Option<f64>,
    /// Of the tissue, and the value of what is around that.
    pub median: f64,
    pub background: f64,
    pub is_ct: bool,
    /// The value of every voxel, if they all have one. It is NaN if none has a value.
    pub constant: Option<f64>,
    pub nan_share: f64,
    /// Scans that have the same are copies.
    pub fingerprint: u64,
    /// The frames that differ from the one before them far more than the others do.
    pub jumps: Vec<usize>,
    /// Those that do not differ from it at all.
    pub repeats: Vec<usize>,
    pub seconds_a_frame: Option<f64>,
    pub mask: Option<MaskCheck>,
    /// The mean over the regions.
    pub dice: Option<f64>,
    pub looks: Option<Looks>,
}

#[derive(Clone)]
pub struct MaskCheck {
    pub is_empty: bool,
    pub cubic_millimetres: Option<f64>,
    /// The share of it that is outside the scan, and of the rest that is on the scan's background.
    pub outside: f64,
    pub off_tissue: f64,
    pub median: f64,
}

impl Check {
    pub fn of(
        base: &Source,
        mask: Option<&Source>,
        pair: Option<[&Source; 2]>,
        progress: &Progress,
    ) -> Result<Self, Error> {
        let (scan, grid) = (&*base.scan, base.scan.grid());
        let (sample, [least, most]) = (
            scan.sample_of(&base.frame),
            base.frame.range.map(|stored| scan.rescale().apply(stored)),
        );
        let empty = scan.empty_level();
        let mut tissue = sample
            .iter()
            .copied()
            .filter(|&value| value > empty && !base.hides(value))
            .collect_vec();
        let mut hasher = DefaultHasher::new();
        (grid.shape, scan.frames()).hash(&mut hasher);
        sample
            .iter()
            .step_by(8)
            .chain([&least, &most])
            .for_each(|value| value.to_bits().hash(&mut hasher));
        // A sample may miss all of a small mask.
        if scan.content().is_regions() {
            with_volumes!(base.frame.voxels(), |volumes| equal_runs(volumes[0].as_slice())
                .for_each(|(run, _)| run.hash(&mut hasher)));
        }
        let dice = pair.map(|pair| mean_dice(base, pair)).transpose()?.flatten();
        let changes = if is_time_series(scan) { changes(scan, progress)? } else { Vec::new() };
        let mask = mask.filter(|_| !scan.details().is_color);
        let mask = mask.map(|mask| Source { content: Content::Mask, ..mask.clone() });
        Ok(Self {
            shape: grid.shape,
            frames: scan.frames(),
            spacing: grid.spacing,
            tilt: grid.space.map(|_| grid.obliquity()),
            median: percentile(&mut tissue, 50.0),
            background: scan.usual_window().ends()[0],
            is_ct: scan.is_ct(),
            constant: (least == most || least.is_nan()).then_some(least),
            nan_share: with_volumes!(base.frame.voxels(), |volumes| nan_share(&volumes[0])),
            fingerprint: hasher.finish(),
            jumps: jumps(&changes),
            repeats: changes
                .iter()
                .positions(|&change| change == 0.0)
                .filter(|&frame| frame > 0)
                .collect(),
            seconds_a_frame: scan.details().frame_axis.step.filter(|_| scan.frames() > 1),
            mask: mask.as_ref().map(|mask| MaskCheck::of(mask, base)).transpose()?,
            looks: Looks::of(base, mask.as_ref()),
            dice,
        })
    }
}

/// A mask beside an atlas may be a prediction that missed every class but the first. It is not meant
/// to match if the atlas has many regions, or has several and lies within it, as in a brain mask.
fn mean_dice(base: &Source, pair: [&Source; 2]) -> Result<Option<f64>, Error> {
    const MOST_CLASSES: usize = 10;
    let overlaps = compare(base, pair, Scoring::default())?;
    let holds_atlas = || {
        let whole = pair.map(|side| Source { content: Content::Mask, ..side.clone() });
        let Overlap { volumes, dice, .. } =
            compare(base, [&whole[0], &whole[1]], Scoring::default())?[0];
        let atlas = volumes[usize::from(pair[0].content == Content::Mask)];
        Ok::<_, Error>(dice * (volumes[0] + volumes[1]) / 2.0 > 0.9 * atlas)
    };
    let is_meant = pair[0].content == pair[1].content
        || overlaps.len() <= 2
        || overlaps.iter().any(|overlap| overlap.dice >= 0.5)
        || (overlaps.len() <= MOST_CLASSES && !holds_atlas()?);
    let scores =
        overlaps.iter().map(|overlap| overlap.dice).filter(|dice| !dice.is_nan()).collect_vec();
    Ok((is_meant && !scores.is_empty()).then(|| scores.iter().sum::<f64>() / scores.len() as f64))
}

fn nan_share<T: Voxel>(volume: &Volume<T>) -> f64 {
    volume.as_slice().iter().filter(|&&voxel| voxel.into().is_nan()).count() as f64
        / volume.len() as f64
}

/// Frames that have names, such as b-values, are meant to differ.
fn is_time_series(scan: &Scan) -> bool {
    scan.frames() > Usual::FEWEST
        && scan.details().frame_axis.names.is_empty()
        && scan.content().is_image()
}

/// The change to a frame of only NaN is NaN, as is that to the first.
fn jumps(changes: &[f64]) -> Vec<usize> {
    let logs = changes.iter().map(|change| (change + f64::MIN_POSITIVE).ln());
    let usual = Usual::of(logs.clone(), 0.1);
    let is_jump = |log: f64| log.is_nan() || usual.is_some_and(|usual| usual.excess(log) > 1.0);
    logs.positions(is_jump).filter(|&frame| frame > 0).collect()
}

impl MaskCheck {
    fn of(mask: &Source, base: &Source) -> Result<Self, Error> {
        let whole = |base: &Source| {
            let set = mask.voxels_by_label(base)?.into_values().next();
            Ok::<_, Error>(set.unwrap_or_else(|| VoxelSet::new(base.scan.acquired_shape())))
        };
        let (own, stack) = (whole(mask)?, mask.scan.acquired_stack());
        let (volume, outside) = (stack.volume_of(&own), mask.share_outside(&own, base));
        let is_empty = own.is_empty();
        let on_base = if mask.has_grid_of(base) { own } else { whole(base)? };
        let mut values = sample_of(&on_base)
            .map(|voxel| base.value(base.frame.acquired().stored(0, voxel)))
            .collect_vec();
        let (count, empty) = (values.len() as f64, base.scan.empty_level());
        values.retain(|value| !value.is_nan());
        let median = percentile(&mut values, 50.0);
        Ok(Self {
            is_empty,
            cubic_millimetres: mask.scan.cubic_millimetres(volume),
            outside,
            off_tissue: 1.0
                - values.into_iter().filter(|&value| value > empty).count() as f64 / count,
            median,
        })
    }
}

/// Voxels from all over a set, evenly. Of a small mask it gives them all.
fn sample_of(set: &VoxelSet) -> impl Iterator<Item = [usize; 3]> {
    let (stride, mut passed) = (set.len() / 30_000 + 1, 0);
    set.runs().flat_map(move |run| {
        let skipped = (stride - passed % stride) % stride;
        passed += run.cols.len();
        run.cols.skip(skipped).step_by(stride).map(move |col| [col, run.row, run.slice])
    })
}
