//! How much of a structure gets how much dose: the dose-volume histogram.

use std::collections::BTreeMap;

use common::internal::for_each_in_parallel;
use hw5_grids::VoxelSet;
use itertools::Itertools;

use super::line::LineReader;
use super::source::Source;
use super::summary::Summary;
use crate::scan::memory::check_room;
use crate::scan::{Error, Fault, Region};

/// The doses are counted in so many bins, which say where among them to look.
const BINS: usize = 1024;
/// Sums of volumes that differ by less than this share are equal.
const SLACK: f64 = 1e-9;

/// The dose at each voxel of a structure. Volumes are in the cube of the grid's unit.
pub struct DoseVolume {
    pub volume: f64,
    /// What lies beyond the dose's grid, and counts as no dose.
    pub outside: f64,
    pub mean: f64,
    pub range: [f64; 2],
    slabs: Vec<Slab>,
    /// The volume in each bin of the range.
    bins: Vec<f64>,
}

/// Voxels that are all of one size.
#[derive(Default)]
struct Slab {
    voxel_volume: f64,
    doses: Vec<f32>,
    summary: Summary,
    outside: usize,
}

impl Slab {
    fn add(&mut self, doses: &mut [f64]) {
        for dose in doses.iter_mut().filter(|dose| dose.is_nan()) {
            self.outside += 1;
            *dose = 0.0;
        }
        self.summary.add(doses.iter().copied());
        self.doses.extend(doses.iter().map(|&dose| dose as f32));
    }
}

/// By its label, something of each of an atlas's regions, in which `dose` is sampled at the voxels of `base`.
/// What a colour wash hides is dose all the same, so the dose's filter is not heeded.
pub fn map_dose_volumes<T>(
    [dose, base, atlas]: [&Source; 3],
    measure: impl Fn(&DoseVolume) -> T,
) -> Result<BTreeMap<i64, T>, Error> {
    dose.scan.check_is_grey()?;
    let in_file = |fault: Fault| fault.in_file(atlas.scan.path());
    let (own, own_stack) = (atlas.regions().map_err(in_file)?, atlas.scan.acquired_stack());
    let beyond_base = |region: &Region| {
        let whole =
            own_stack.volume_of(&region.voxels) / (1.0 - atlas.share_cut_off(region.number));
        (region.number, whole * atlas.share_of_region_outside(region, base))
    };
    let beyond: BTreeMap<i64, f64> = own.iter().map(beyond_base).collect();
    let measure = |(label, set): (i64, VoxelSet)| {
        check_room(3 * size_of::<f32>() * set.len()).map_err(in_file)?;
        let mut slabs = sample(dose, base, &set);
        // What the scan does not reach cannot be sampled. It is one large voxel with no dose.
        if let Some(&voxel_volume) = beyond.get(&label).filter(|volume| volume.is_normal()) {
            let mut slab = Slab { voxel_volume, ..Slab::default() };
            slab.add(&mut [f64::NAN]);
            slabs.push(slab);
        }
        Ok((label, measure(&DoseVolume::new(slabs))))
    };
    atlas.by_label(own, base).map_err(in_file)?.into_iter().map(measure).collect()
}

/// A slab for each slice of some acquired voxels of `base`.
fn sample(dose: &Source, base: &Source, set: &VoxelSet) -> Vec<Slab> {
    let (reader, stack) = (LineReader::new(dose), base.scan.acquired_stack());
    let shared = stack.mapped(&base.to_shared());
    let slab_for = |slice| Slab { voxel_volume: stack.voxel_volume(slice), ..Slab::default() };
    let mut slabs = set.slices().map(slab_for).collect_vec();
    let jobs = set.slices().collect_vec().into_iter().zip(&mut slabs);
    for_each_in_parallel(jobs, 64 * set.len(), |(slice, slab): (usize, &mut Slab)| {
        let mut line = vec![0.0; set.shape()[0]];
        slab.doses.reserve_exact(set.runs_in_slice(slice).map(|run| run.cols.len()).sum());
        for run in set.runs_in_slice(slice) {
            let start = shared.world_at([run.cols.start, run.row, slice].into());
            reader.read(start, shared.affine.steps[0], &mut line[run.cols.clone()]);
            slab.add(&mut line[run.cols]);
        }
    });
    slabs
}

impl DoseVolume {
    fn new(slabs: Vec<Slab>) -> Self {
        let total =
            |of: fn(&Slab) -> f64| slabs.iter().map(|slab| of(slab) * slab.voxel_volume).sum();
        let volume: f64 = total(|slab| slab.doses.len() as f64);
        let mut all = Summary::default();
        slabs.iter().for_each(|slab| all.merge(slab.summary));
        let mut doses = Self {
            volume,
            outside: total(|slab| slab.outside as f64),
            mean: total(|slab| slab.summary.sum()) / volume,
            range: all.range(),
            bins: vec![0.0; BINS],
            slabs,
        };
        let bin_of = doses.binning();
        for slab in &doses.slabs {
            let mut counts = [0u32; BINS];
            slab.doses.iter().for_each(|&dose| counts[bin_of(dose)] += 1);
            for (bin, count) in doses.bins.iter_mut().zip(counts) {
                *bin += f64::from(count) * slab.voxel_volume;
            }
        }
        doses
    }

    fn binning(&self) -> impl Fn(f32) -> usize + use<> {
        let [least, most] = self.range.map(|dose| dose as f32);
        let bins_a_unit = BINS as f32 / (most - least);
        move |dose| (((dose - least) * bins_a_unit) as u32 as usize).min(BINS - 1)
    }

    /// The least dose in the hottest part that has this volume, or NaN if it is not so large.
    pub fn least_in_hottest(&self, volume: f64) -> f64 {
        let mut missing = volume * (1.0 - SLACK);
        let mut is_enough = |part: f64| {
            let is_enough = part > 0.0 && part >= missing;
            missing -= if is_enough { 0.0 } else { part };
            is_enough
        };
        let Some(bin) = self.bins.iter().rposition(|&part| is_enough(part)) else {
            return f64::NAN;
        };

        // Each voxel of that bin, with the number of its slab.
        let (bin_of, mut within) = (self.binning(), Vec::<(f32, u32)>::new());
        for (number, slab) in (0..).zip(&self.slabs) {
            let doses = slab.doses.iter().filter(|&&dose| bin_of(dose) == bin);
            within.extend(doses.map(|&dose| (dose, number)));
        }
        within.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let last =
            within.iter().rfind(|(_, slab)| is_enough(self.slabs[*slab as usize].voxel_volume));
        let (dose, _) = last.unwrap_or(&within[0]);
        // A float's own shortest digits, and not those of the double that equals it.
        dose.to_string().parse().unwrap_or(f64::NAN)
    }

    /// From no dose up, each dose and the percentage of the volume that gets it or more.
    pub fn curve(&self) -> Vec<[f64; 2]> {
        const BINS_A_POINT: usize = 4;
        let ([least, most], mut rest) = (self.range, self.volume);
        let mut points = vec![[least.min(0.0), 100.0]];
        for (first, bins) in (0..).step_by(BINS_A_POINT).zip(self.bins.chunks(BINS_A_POINT)) {
            let dose = least + (most - least) * f64::from(first) / BINS as f64;
            points.push([dose, 100.0 * rest / self.volume]);
            rest -= bins.iter().sum::<f64>();
        }
        points.push([most, 0.0]);
        points
    }

    /// The volume that gets this dose or more.
    pub fn volume_with(&self, least: f64) -> f64 {
        let count = |slab: &Slab| slab.doses.iter().filter(|&&dose| dose >= least as f32).count();
        self.slabs.iter().fold(0.0, |sum, slab| sum + count(slab) as f64 * slab.voxel_volume)
    }
}
