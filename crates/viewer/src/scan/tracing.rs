//! Gathers a segmentation's regions run by run, and then makes its one volume.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use common::Volume;
use itertools::Itertools;

use super::error::{ErrorKind, Fault};
use super::labels::LabelTable;
use super::memory::{check_size, make_room, zeroed};
use super::segments::Segments;
use super::voxels::{Voxel, Voxels};

/// No region has a higher number.
pub const MAX_LABEL: i64 = 1 << 30;
/// The most regions that are listed in all the sets that share a voxel.
const MAX_SHARERS: usize = 1 << 22;

/// Ten times what a hundred segments of a whole body have.
const MAX_SPANS: usize = 1 << 25;

pub struct Tracing {
    spans: usize,
    shape: [usize; 3],
    slices: Vec<Vec<Span>>,
    sizes: HashMap<u32, usize>,
}

#[derive(Clone, Copy)]
struct Span {
    row: u32,
    start: u32,
    end: u32,
    value: u32,
}

impl Tracing {
    pub fn new(shape: [usize; 3]) -> Result<Self, Fault> {
        check_size(shape, 1)?;
        Ok(Self { spans: 0, shape, slices: vec![Vec::new(); shape[2]], sizes: HashMap::new() })
    }

    /// `label` is from 1 to [`MAX_LABEL`], and the voxels are within the shape.
    pub fn add(
        &mut self,
        label: i64,
        cols: Range<usize>,
        row: usize,
        slice: usize,
    ) -> Result<(), Fault> {
        let [row, start, end, value] =
            [row, cols.start, cols.end, label as usize].map(|n| n as u32);
        self.spans += 1;
        if self.spans > MAX_SPANS {
            return Err(Fault::new(
                ErrorKind::TooLarge,
                format_args!("is over the limit of {MAX_SPANS} runs of voxels in its regions"),
            ));
        }
        *self.sizes.entry(value).or_default() += cols.len();
        make_room(&mut self.slices[slice], 1)?.push(Span { row, start, end, value });
        Ok(())
    }

    /// `table` has every region that the file defines, even one with no voxels.
    pub fn finish(mut self, mut table: LabelTable) -> Result<(Voxels, Segments), Fault> {
        for &label in self.sizes.keys() {
            table.labels.entry(label.into()).or_default();
        }
        let first_shared = table.labels.keys().max().map_or(1, |last| last + 1);
        let mut sets = Sets { first: first_shared as u32, ..Sets::default() };
        for spans in &mut self.slices {
            spans.sort_unstable_by_key(|span| (span.row, span.start));
            let mut parted = Vec::new();
            for row in spans.chunk_by(|a, b| a.row == b.row) {
                sets.part(row, make_room(&mut parted, 2 * row.len())?)?;
            }
            parted.shrink_to_fit();
            *spans = parted;
        }

        let by_size = |(set, _): (Vec<u32>, u32)| {
            set.into_iter()
                .sorted_by_key(|label| Reverse(self.sizes[label]))
                .map(i64::from)
                .collect()
        };
        let shared =
            sets.values.into_iter().sorted_by_key(|&(_, value)| value).map(by_size).collect_vec();
        let spans = self.slices.iter().enumerate().flat_map(|(slice, spans)| {
            spans.iter().map(move |span| {
                let first = (slice * self.shape[1] + span.row as usize) * self.shape[0];
                (first + span.start as usize..first + span.end as usize, i64::from(span.value))
            })
        });
        let voxels =
            label_volume(self.shape, first_shared - 1 + shared.len() as i64, &mut { spans })?;
        Ok((voxels, Segments { table: Arc::new(table), first_shared, shared, probabilities: None }))
    }
}

/// Zeros, and these values at these offsets, in the narrowest type that holds the `greatest`.
pub fn label_volume(
    shape: [usize; 3],
    greatest: i64,
    runs: &mut dyn Iterator<Item = (Range<usize>, i64)>,
) -> Result<Voxels, Fault> {
    fn filled<T: Voxel>(
        mut volume: Volume<T>,
        runs: &mut dyn Iterator<Item = (Range<usize>, i64)>,
    ) -> Voxels {
        runs.for_each(|(voxels, value)| {
            volume.as_mut_slice()[voxels].fill(T::nearest(value as f64));
        });
        T::wrap(vec![volume])
    }
    Ok(match greatest {
        0..=0xff => filled::<u8>(zeroed(shape)?, runs),
        0x100..=0xffff => filled::<u16>(zeroed(shape)?, runs),
        _ => filled::<i32>(zeroed(shape)?, runs),
    })
}

/// The value that stands for each set of regions that has been met.
#[derive(Default)]
struct Sets {
    first: u32,
    values: HashMap<Vec<u32>, u32>,
    sharers: usize,
}

impl Sets {
    /// Cuts one row's spans wherever a region starts or ends, so that none overlap.
    fn part(&mut self, spans: &[Span], parted: &mut Vec<Span>) -> Result<(), Fault> {
        if spans.windows(2).all(|pair| pair[0].end <= pair[1].start) {
            parted.extend(spans);
            return Ok(());
        }
        let cuts = spans.iter().flat_map(|span| [span.start, span.end]).sorted_unstable().dedup();
        let (mut waiting, mut open) = (spans.iter().peekable(), Vec::<Span>::new());
        for (start, end) in cuts.tuple_windows() {
            open.retain(|span| span.end > start);
            open.extend(waiting.peeking_take_while(|span| span.start == start));
            let value =
                match open.iter().map(|span| span.value).sorted_unstable().dedup().collect_vec() {
                    set if set.len() > 1 => Some(self.value_of(set)?),
                    set => set.first().copied(),
                };
            parted.extend(value.map(|value| Span { row: spans[0].row, start, end, value }));
        }
        Ok(())
    }

    fn value_of(&mut self, set: Vec<u32>) -> Result<u32, Fault> {
        let (next, count) = (self.first + self.values.len() as u32, set.len());
        let value = *self.values.entry(set).or_insert(next);
        self.sharers += if value == next { count } else { 0 };
        if self.sharers > MAX_SHARERS {
            let cause =
                format!("is over the limit of {MAX_SHARERS} ways in which its regions overlap");
            return Err(Fault::new(ErrorKind::TooLarge, cause));
        }
        Ok(value)
    }
}
