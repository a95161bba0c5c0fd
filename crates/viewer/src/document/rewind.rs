//! An old document's drawings, kept as how they differ from a newer one's. A stroke then takes
//! memory by the voxels that it changed, and not by the slices that it crossed.

use std::sync::Arc;

use hw5_grids::{Run, VoxelSet};
use itertools::Itertools;

use super::layer::Layer;
use super::model::Document;
use super::origin::Listed;
use super::style::Style;
use crate::scan::memory::MAX_SIDE;
use crate::scan::{Error, Progress, Regions};
use crate::steps::{Made, Step};

/// What leads from a layer's drawing back to an earlier one.
pub struct Rewind {
    layer: usize,
    /// That of the earlier one's step.
    filter: Option<Style>,
    changes: Vec<Change>,
    /// About how many it takes.
    pub bytes: usize,
}

struct Change {
    number: i64,
    gained: Runs,
    lost: Runs,
}

/// Each run's slice, row, and first and last column, in one block. No side is past 65,536.
struct Runs(Box<[[u16; 4]]>);

impl Runs {
    fn of(set: &VoxelSet) -> Self {
        let packed = |Run { cols, row, slice }| [slice, row, cols.start, cols.end - 1];
        Self(set.runs().map(|run| packed(run).map(|index| index as u16)).collect())
    }

    fn to_set(&self, shape: [usize; 3]) -> VoxelSet {
        let run = |[slice, row, first, last]: [usize; 4]| Run { cols: first..last + 1, row, slice };
        VoxelSet::from_runs(shape, self.0.iter().map(|packed| run(packed.map(usize::from))))
    }
}

const _: () = assert!(MAX_SIDE <= 1 << u16::BITS);

impl Layer {
    /// Its regions, if they are just as they were left by hand.
    fn regions_by_hand(&self) -> Option<&Regions> {
        self.steps.last().filter(|last| last.step.is_drawn())?;
        Some(self.scan.first_frame().regions()?)
    }

    /// What its regions gain and lose to become another's, if only their voxels differ.
    fn changes_to(&self, next: &Self) -> Option<Vec<Change>> {
        let (old, new) = self.regions_by_hand().zip(next.regions_by_hand())?;
        if Arc::ptr_eq(&self.scan, &next.scan) {
            return Some(Vec::new());
        }
        let is_alike = self.scan.lineage().ptr_eq(&next.scan.lineage())
            && (self.made_as, &self.labels) == (next.made_as, &next.labels)
            && self.scan.details().labels == next.scan.details().labels;
        let [old, new] = [old, new].map(|regions| regions.clone().into_sets());
        let none = VoxelSet::new(self.scan.acquired_shape());
        let change = |number: &i64| {
            let [old, new] = [&old, &new].map(|sets| sets.get(number).unwrap_or(&none));
            let (gained, lost) =
                (old != new).then(|| (new.difference(old), old.difference(new)))?;
            Some(Change { number: *number, gained: Runs::of(&gained), lost: Runs::of(&lost) })
        };
        is_alike.then(|| old.keys().merge(new.keys()).dedup().filter_map(change).collect())
    }
}

impl Document {
    /// Lets go of the drawings that can be made again from those of `next`. It is then fit only
    /// for [`restore_drawings`](Self::restore_drawings).
    pub fn shed_drawings(&mut self, next: &Self) -> Vec<Rewind> {
        let shed = |(number, (layer, next)): (usize, (&mut Layer, &Layer))| {
            let changes = layer.changes_to(next)?;
            let filter = layer.steps.pop()?.filter;
            layer.steps.shrink_to_fit();
            (layer.scan, layer.labels) = (Arc::clone(&layer.origin.scan), None);
            layer.frame = Arc::clone(layer.scan.first_frame());
            let runs = changes.iter().flat_map(|change| [&change.gained, &change.lost]);
            let bytes = runs.map(|runs| size_of_val(&*runs.0)).sum();
            Some(Rewind { layer: number, filter, changes, bytes })
        };
        self.layers.iter_mut().zip(&next.layers).enumerate().filter_map(shed).collect()
    }

    /// `next` must have the drawings that it had when these were shed.
    pub fn restore_drawings(&mut self, rewinds: Vec<Rewind>, next: &Self) -> Result<(), Error> {
        for Rewind { layer, filter, changes, .. } in rewinds {
            let (next, layer) = (next.layers.get(layer), &mut self.layers[layer]);
            let (next, regions) = next
                .and_then(|next| Some((next, next.regions_by_hand()?)))
                .ok_or_else(|| Error::bad_setting("that drawing is no longer kept"))?;
            let mut step = next.steps[next.steps.len() - 1].step.clone();
            if !changes.is_empty() {
                let add = |regions: Regions, change: &Change| regions.with_region(change.number);
                let old = changes.iter().fold(regions.clone(), add).edited(&|region| {
                    let change = changes.iter().find(|change| change.number == region.number);
                    change.map_or(region.voxels.clone(), |Change { gained, lost, .. }| {
                        let [gained, lost] =
                            [gained, lost].map(|runs| runs.to_set(regions.shape()));
                        region.voxels.difference(&gained).union(&lost)
                    })
                });
                let (details, kind) = (next.scan.details(), next.made_as.unwrap_or(next.kind));
                let defined = details.labels.clone().unwrap_or_default();
                let scan = next.scan.with_regions(old, defined, details.of_grid())?;
                step = Step::holding(Made::new(scan).holding(kind, next.labels.clone()));
            }
            (layer.scan, layer.frame) = (Arc::clone(&next.scan), Arc::clone(&next.frame));
            layer.steps.push(Listed { step, filter, result: None });
        }
        self.work_out(&Progress::default())
    }
}
