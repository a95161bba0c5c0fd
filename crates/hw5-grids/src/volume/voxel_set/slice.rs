//! One slice of a set, as the places where its runs start and end.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

/// The left side of a voxel: its row, and below that its column. So edges sort in reading order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Edge(u64);

impl Edge {
    /// It comes after any voxel's.
    const LAST: Self = Self(u64::MAX);

    /// A set's sides are checked to fit when it is made.
    fn new(row: usize, col: usize) -> Self {
        Self((row as u64) << 32 | u64::from(col as u32))
    }

    fn row(self) -> usize {
        (self.0 >> 32) as usize
    }

    fn col(self) -> usize {
        self.0 as u32 as usize
    }
}

/// The edges at which runs start and end, in turn. They strictly increase, so there is only one way
/// to hold each set, and a voxel is in it if an odd number of edges come before its middle.
#[derive(Clone, Default)]
pub(super) struct Slice(Arc<[Edge]>);

impl Slice {
    /// From each run's row and columns, in any order. The runs may overlap, touch or be empty.
    pub fn from_runs(runs: impl IntoIterator<Item = (usize, Range<usize>)>) -> Self {
        let ends = runs
            .into_iter()
            .filter(|(_, cols)| !cols.is_empty())
            .map(|(row, cols)| (Edge::new(row, cols.start), Edge::new(row, cols.end)));
        let ends = ends.sorted_unstable();
        let mut edges = Vec::with_capacity(2 * ends.len());
        for (start, end) in ends {
            match edges.last_mut() {
                Some(last_end) if start <= *last_end => *last_end = end.max(*last_end),
                _ => edges.extend([start, end]),
            }
        }
        Self(edges.into())
    }

    /// Each run's row and columns, in reading order.
    pub fn runs(&self) -> impl Iterator<Item = (usize, Range<usize>)> + Clone {
        let (pairs, _) = self.0.as_chunks();
        pairs.iter().map(|[start, end]| (start.row(), start.col()..end.col()))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn area(&self) -> usize {
        self.runs().map(|(_, cols)| cols.len()).sum()
    }

    pub fn contains(&self, row: usize, col: usize) -> bool {
        self.0.partition_point(|&edge| edge <= Edge::new(row, col)) % 2 == 1
    }

    pub fn union(&self, other: &Self) -> Self {
        self.combine(other, |in_self, in_other| in_self || in_other)
    }

    pub fn intersection(&self, other: &Self) -> Self {
        self.combine(other, |in_self, in_other| in_self && in_other)
    }

    pub fn difference(&self, other: &Self) -> Self {
        self.combine(other, |in_self, in_other| in_self && !in_other)
    }

    /// The voxels that `keeps` accepts, given whether each is in this slice and in the other.
    /// A result that is like either slice shares its memory.
    fn combine(&self, other: &Self, keeps: impl Fn(bool, bool) -> bool) -> Self {
        // Most slices of an edit are of these kinds, and need no look at their runs.
        let all_or_none =
            |slice: &Self, is_kept| if is_kept { slice.clone() } else { Self::default() };
        if other.is_empty() {
            return all_or_none(self, keeps(true, false));
        } else if self.is_empty() {
            return all_or_none(other, keeps(false, true));
        } else if self.shares_memory_with(other) {
            return all_or_none(self, keeps(true, true));
        }

        // Both lists are walked at once. A slice is entered at an even edge, and left at an odd one.
        let (own, others) = (&*self.0, &*other.0);
        let (mut edges, mut passed) = (Vec::with_capacity(own.len() + others.len()), [0, 0]);
        while passed[0] < own.len() || passed[1] < others.len() {
            let next = [own.get(passed[0]), others.get(passed[1])]
                .map(|edge| *edge.unwrap_or(&Edge::LAST));
            let edge = next[0].min(next[1]);
            passed = [0, 1].map(|side| passed[side] + usize::from(next[side] == edge));
            if keeps(passed[0] % 2 == 1, passed[1] % 2 == 1) != (edges.len() % 2 == 1) {
                edges.push(edge);
            }
        }
        match [self, other].into_iter().find(|slice| *slice.0 == edges) {
            Some(alike) => alike.clone(),
            None => Self(edges.into()),
        }
    }

    /// The voxels whose four neighbours in this slice are in it too.
    pub fn interior(&self) -> Self {
        let shortened = self.runs().map(|(row, cols)| (row, cols.start + 1..cols.end - 1));
        let moved_down = self.runs().map(|(row, cols)| (row + 1, cols));
        let moved_up = self.runs().filter_map(|(row, cols)| Some((row.checked_sub(1)?, cols)));
        Self::from_runs(shortened)
            .intersection(&Self::from_runs(moved_down))
            .intersection(&Self::from_runs(moved_up))
    }

    /// The slice with its rows as columns. A run down a column starts or ends where a row differs from the last.
    pub fn transposed(&self) -> Self {
        let moved_down = Self::from_runs(self.runs().map(|(row, cols)| (row + 1, cols)));
        let changes = self.combine(&moved_down, |in_row, in_last| in_row != in_last);
        let edges = changes.runs().flat_map(|(row, cols)| cols.map(move |col| Edge::new(col, row)));
        Self(edges.sorted_unstable().collect())
    }

    pub fn shares_memory_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl PartialEq for Slice {
    fn eq(&self, other: &Self) -> bool {
        self.shares_memory_with(other) || self.0 == other.0
    }
}

impl Eq for Slice {}
