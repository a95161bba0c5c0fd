//! A set of voxels that takes memory by its surface, and whose copies share what they have in common.

mod between;
mod distance;
mod flood;
mod lists;
mod morph;
mod morphology;
mod near;
mod parts;
mod seeds;
mod slice;

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use common::Volume;
use itertools::Itertools;

use super::runs::Run;
pub use lists::{shared_runs, surface_voxels};
pub use morphology::dilate_regions;
pub use seeds::grow_seeds;
use slice::Slice;

/// The longest side of a set's grid, so that a run fits in 16 bytes.
const MAX_SIDE: usize = u32::MAX as usize;

/// The columns, rows and slices of a box.
type Bounds = [Range<usize>; 3];

/// Some of the voxels of a grid, held as runs along its rows.
///
/// Shapes are `[cols, rows, slices]` and voxels are `[col, row, slice]`, as in a [`Volume`]. A set
/// takes 16 bytes for each run and 40 for each slice that has any. A side has fewer than 2³² voxels.
///
/// A clone shares all its runs, and the result of an operation shares every
/// slice that came through unchanged. So old versions are cheap to keep, and
/// [`changed_slices`](Self::changed_slices) is quick.
///
/// ```
/// use hw5_grids::{Run, Volume, VoxelSet};
///
/// let scan = Volume::from_fn([8, 8, 8], |[col, row, slice]| col.max(row).max(slice));
/// let cube = VoxelSet::from_volume(&scan, |&value| value < 3);
/// assert_eq!((cube.len(), cube.surface().len()), (27, 26));
///
/// let stroke = VoxelSet::from_runs(cube.shape(), [Run { cols: 2..6, row: 0, slice: 1 }]);
/// let painted = cube.union(&stroke);
/// assert!(painted.contains([5, 0, 1]));
/// assert_eq!(painted.bounds(), Some([0..6, 0..3, 0..3]));
/// assert!(painted.changed_slices(&cube).eq([1]));
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct VoxelSet {
    shape: [usize; 3],
    /// Those that are not empty, with their numbers, in order. A copy shares even this list.
    slices: Arc<Vec<(usize, Slice)>>,
}

impl VoxelSet {
    /// The empty set on a grid of `shape`.
    ///
    /// # Panics
    /// If a side is 2³² or more.
    #[track_caller]
    pub fn new(shape: [usize; 3]) -> Self {
        check_sides(shape);
        Self { shape, slices: Arc::default() }
    }

    /// The voxels of `volume` whose values `is_inside` accepts. It is asked once for each.
    ///
    /// # Panics
    /// If a side is 2³² or more.
    #[track_caller]
    pub fn from_volume<T>(volume: &Volume<T>, mut is_inside: impl FnMut(&T) -> bool) -> Self {
        let shape @ [cols, rows, slices] = volume.shape();
        check_sides(shape);
        let scan_slice = |slice| {
            let mut runs = Vec::new();
            for row in 0..rows {
                let mut values = volume.row(row, slice).iter().enumerate();
                while let Some((start, _)) = values.find(|(_, value)| is_inside(value)) {
                    let outside = values.find(|(_, value)| !is_inside(value));
                    runs.push((row, start..outside.map_or(cols, |(col, _)| col)));
                }
            }
            (slice, Slice::from_runs(runs))
        };
        Self::from_slices(shape, (0..slices).map(scan_slice))
    }

    /// The voxels of `runs`, which may be in any order, and may overlap, touch or be empty.
    ///
    /// # Panics
    /// If a run has a voxel outside `shape`, or a side is 2³² or more.
    #[track_caller]
    pub fn from_runs(shape: [usize; 3], runs: impl IntoIterator<Item = Run>) -> Self {
        check_sides(shape);
        let [cols, rows, slices] = shape;
        let mut runs = runs.into_iter().filter(|run| !run.cols.is_empty()).collect_vec();
        for run in &runs {
            assert!(
                run.cols.end <= cols && run.row < rows && run.slice < slices,
                "{run:?} is outside a {cols}x{rows}x{slices} grid"
            );
        }
        runs.sort_unstable_by_key(|run| (run.slice, run.row, run.cols.start));
        let slices = runs.chunk_by(|a, b| a.slice == b.slice).map(|runs| {
            (runs[0].slice, Slice::from_runs(runs.iter().map(|run| (run.row, run.cols.clone()))))
        });
        Self::from_slices(shape, slices)
    }

    /// The `[cols, rows, slices]` of its grid.
    pub fn shape(&self) -> [usize; 3] {
        self.shape
    }

    /// The number of voxels, which is counted run by run.
    pub fn len(&self) -> usize {
        self.runs().map(|run| run.cols.len()).sum()
    }

    /// Whether there are no voxels.
    pub fn is_empty(&self) -> bool {
        self.slices.is_empty()
    }

    /// Whether a voxel is in the set, by a binary search of its slice. None outside the grid is.
    pub fn contains(&self, [col, row, slice]: [usize; 3]) -> bool {
        let [cols, rows, _] = self.shape;
        col < cols && row < rows && self.slice(slice).is_some_and(|slice| slice.contains(row, col))
    }

    /// Its runs in order of slice, row and column. None is empty, and no two overlap or touch end to end.
    pub fn runs(&self) -> impl Iterator<Item = Run> + Clone {
        self.slices().flat_map(|slice| self.runs_in_slice(slice))
    }

    /// The slices in which it has voxels, in order.
    pub fn slices(&self) -> impl Iterator<Item = usize> + Clone {
        self.slices.iter().map(|&(number, _)| number)
    }

    /// The [`runs`](Self::runs) of one slice. A slice outside the grid has none.
    pub fn runs_in_slice(&self, slice: usize) -> impl Iterator<Item = Run> + Clone {
        let runs = self.slice(slice).into_iter().flat_map(Slice::runs);
        runs.map(move |(row, cols)| Run { cols, row, slice })
    }

    /// The columns, rows and slices of the least box around it, unless it is empty.
    pub fn bounds(&self) -> Option<[Range<usize>; 3]> {
        let boxes =
            self.runs().map(|Run { cols, row, slice }| [cols, row..row + 1, slice..slice + 1]);
        boxes.reduce(around_both)
    }

    /// The voxels that are in either set.
    ///
    /// # Panics
    /// If the shapes differ.
    #[must_use]
    #[track_caller]
    pub fn union(&self, other: &Self) -> Self {
        self.combine(other, Slice::union)
    }

    /// Becomes its [`union`](Self::union) with `other`, with no look at the slices that `other` lacks.
    ///
    /// # Panics
    /// If the shapes differ.
    #[track_caller]
    pub fn include(&mut self, other: &Self) {
        self.check_grid_of(other);
        let slices = Arc::make_mut(&mut self.slices);
        for (number, slice) in other.slices.iter() {
            match slices.binary_search_by_key(number, |&(number, _)| number) {
                Ok(found) => slices[found].1 = slices[found].1.union(slice),
                Err(place) => slices.insert(place, (*number, slice.clone())),
            }
        }
    }

    /// The voxels that are in both sets.
    ///
    /// # Panics
    /// If the shapes differ.
    #[must_use]
    #[track_caller]
    pub fn intersection(&self, other: &Self) -> Self {
        self.combine(other, Slice::intersection)
    }

    /// The voxels that are in this set and not in `other`.
    ///
    /// # Panics
    /// If the shapes differ.
    #[must_use]
    #[track_caller]
    pub fn difference(&self, other: &Self) -> Self {
        self.combine(other, Slice::difference)
    }

    /// The voxels that have a neighbour across a face that is outside the set, or off the grid.
    #[must_use]
    pub fn surface(&self) -> Self {
        let slices = self.slices.iter().map(|(number, slice)| {
            let before = number.checked_sub(1).and_then(|number| self.slice(number));
            let inner = before
                .zip(self.slice(number + 1))
                .map(|(before, after)| slice.interior().intersection(before).intersection(after));
            (*number, slice.difference(&inner.unwrap_or_default()))
        });
        Self::from_slices(self.shape, slices)
    }

    /// How many faces its voxels have on the outside. Its [`mesh`](Self::mesh) has a vertex for each.
    pub fn outer_faces(&self) -> usize {
        let faces = self.slices.iter().map(|(number, slice)| {
            let next_rows = Slice::from_runs(slice.runs().map(|(row, cols)| (row + 1, cols)));
            let next_slice = self.slice(number + 1).cloned().unwrap_or_default();
            // Along each axis, as many faces look one way as the other.
            let ends = [next_rows, next_slice].map(|beside| slice.difference(&beside).area());
            2 * (slice.runs().count() + ends[0] + ends[1])
        });
        faces.sum()
    }

    /// The slices in which the two sets do not have the same voxels, in order.
    ///
    /// A slice that they share is passed over without a look at its runs.
    ///
    /// # Panics
    /// If the shapes differ.
    #[track_caller]
    pub fn changed_slices(&self, other: &Self) -> impl Iterator<Item = usize> {
        let pairs = self.slices_beside(other);
        pairs.filter(|(_, ours, theirs)| ours != theirs).map(|(number, ..)| number)
    }

    /// A volume of its shape that is `true` in its voxels.
    ///
    /// # Panics
    /// If the product of the sides overflows.
    #[track_caller]
    pub fn to_volume(&self) -> Volume<bool> {
        let [cols, rows, _] = self.shape;
        let mut volume = Volume::filled(self.shape, false);
        for run in self.runs() {
            let row_start = (run.slice * rows + run.row) * cols;
            volume.as_mut_slice()[row_start..][run.cols].fill(true);
        }
        volume
    }

    /// Its [`bounds`](Self::bounds) with a margin along each axis, as far as the grid goes.
    fn bounds_with(&self, margins: [usize; 3]) -> Option<Bounds> {
        let bounds = self.bounds()?;
        Some([0, 1, 2].map(|axis| {
            let end = bounds[axis].end.saturating_add(margins[axis]).min(self.shape[axis]);
            bounds[axis].start.saturating_sub(margins[axis])..end
        }))
    }

    /// The voxels of a box that are not in the set.
    fn outside_within(&self, [cols, rows, slices]: &Bounds) -> Self {
        let full = Slice::from_runs(rows.clone().map(|row| (row, cols.clone())));
        let slices = slices.clone().map(|number| (number, full.clone()));
        Self::from_slices(self.shape, slices).difference(self)
    }

    fn from_slices(shape: [usize; 3], slices: impl Iterator<Item = (usize, Slice)>) -> Self {
        Self { shape, slices: Arc::new(slices.filter(|(_, slice)| !slice.is_empty()).collect()) }
    }

    fn slice(&self, number: usize) -> Option<&Slice> {
        let found = self.slices.binary_search_by_key(&number, |&(number, _)| number).ok()?;
        Some(&self.slices[found].1)
    }

    #[track_caller]
    fn combine(&self, other: &Self, operation: fn(&Slice, &Slice) -> Slice) -> Self {
        let pairs = self.slices_beside(other);
        let slices = pairs.map(|(number, ours, theirs)| (number, operation(&ours, &theirs)));
        Self::from_slices(self.shape, slices)
    }

    /// Each slice in which either set has voxels, with its number.
    #[track_caller]
    fn slices_beside(&self, other: &Self) -> impl Iterator<Item = (usize, Slice, Slice)> {
        self.check_grid_of(other);
        let slice_of = |set: &Self, number: usize| set.slice(number).cloned().unwrap_or_default();
        let numbers = self.slices().merge(other.slices()).dedup();
        numbers.map(move |number| (number, slice_of(self, number), slice_of(other, number)))
    }

    #[track_caller]
    fn check_grid_of(&self, other: &Self) {
        let (ours, theirs) = (self.shape, other.shape);
        assert!(ours == theirs, "the sets are on different grids, of {ours:?} and {theirs:?}");
    }
}

fn around_both(a: Bounds, b: Bounds) -> Bounds {
    [0, 1, 2].map(|axis| a[axis].start.min(b[axis].start)..a[axis].end.max(b[axis].end))
}

#[track_caller]
fn check_sides(shape: [usize; 3]) {
    let fits = shape.iter().all(|&side| side <= MAX_SIDE);
    assert!(fits, "a set's grid has up to {MAX_SIDE} voxels a side, not {shape:?}");
}

/// The shape and the first runs, or with `{:#?}` all of them.
impl fmt::Debug for VoxelSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [cols, rows, slices] = self.shape;
        let mut runs = self.runs();
        let shown = runs.by_ref().take(if f.alternate() { usize::MAX } else { 16 }).collect_vec();
        let more = if runs.next().is_some() { " ..." } else { "" };
        write!(f, "VoxelSet {cols}x{rows}x{slices} {shown:?}{more}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_shares_every_slice_that_it_leaves_as_it_was() {
        let half = Volume::from_fn([8, 4, 5], |[col, _, _]| col < 4);
        let set = VoxelSet::from_volume(&half, |&is_inside| is_inside);
        let runs = [Run { cols: 0..2, row: 0, slice: 1 }, Run { cols: 6..8, row: 0, slice: 3 }];
        let stroke = VoxelSet::from_runs(set.shape(), runs);
        let copied = |edited: VoxelSet| {
            edited
                .slices_beside(&set)
                .positions(|(_, new, old)| !new.shares_memory_with(&old))
                .collect_vec()
        };
        assert!(copied(set.clone()).is_empty());
        assert_eq!(copied(set.union(&stroke)), [3]);
        assert_eq!(copied(stroke.union(&set)), [3]);
        assert_eq!(copied(set.difference(&stroke)), [1]);
        assert!(copied(set.intersection(&set.union(&stroke))).is_empty());
    }
}
