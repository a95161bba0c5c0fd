//! Makes numbered sets of voxels from their runs, and refuses those that would not fit in memory.

use std::collections::BTreeMap;

use common::internal::map_in_parallel;
use hw5_grids::{Run, VoxelSet};
use itertools::{Itertools, iproduct};

use crate::scan::error::Fault;
use crate::scan::memory::{check_room, make_room};

/// Of a run in its set, and when it is looked up by row.
const BYTES_A_RUN: usize = 32;
/// Of one slice of a set, and of its part in a measurement.
const BYTES_A_PART: usize = 160;
/// Of a region, and of its row in a table.
const BYTES_A_REGION: usize = 1024;

#[derive(Default)]
pub struct Gathering {
    pub sets: BTreeMap<i64, VoxelSet>,
    /// About how many are needed, and for how many there is known to be room.
    bytes: usize,
    room: usize,
}

impl Gathering {
    /// From runs in any order, each with the number of its set.
    pub fn of(shape: [usize; 3], mut runs: Vec<(i64, Run)>) -> Result<Self, Fault> {
        // Each set then finds its runs in order already.
        runs.sort_unstable_by_key(|(number, run)| (*number, run.slice, run.row, run.cols.start));
        let by_set = runs.chunk_by(|a, b| a.0 == b.0);
        let bytes = runs.len() * BYTES_A_RUN + by_set.clone().count() * BYTES_A_PART;
        check_room(4 * bytes)?;
        let set_of = |runs: &[(i64, Run)]| {
            (runs[0].0, VoxelSet::from_runs(shape, runs.iter().map(|(_, run)| run.clone())))
        };
        Ok(Self { sets: by_set.map(set_of).collect(), bytes, room: 0 })
    }

    /// Whenever the memory has doubled, there must be room for it to double again.
    pub fn include(&mut self, other: Self) -> Result<(), Fault> {
        self.bytes += other.bytes;
        for (number, set) in other.sets {
            self.sets.entry(number).and_modify(|known| known.include(&set)).or_insert(set);
        }
        let needed = self.bytes + self.sets.len() * BYTES_A_REGION;
        if needed > self.room {
            self.room = 2 * needed;
            check_room(self.room)?;
        }
        Ok(())
    }
}

/// Adds the runs of a row of a slice to a list, each with the number of its set.
type ReadRow<'a> = &'a (dyn Fn(usize, usize, &mut Vec<(i64, Run)>) + Sync);

/// The sets of all a grid's rows, which are read on as many threads as so many `steps` are worth.
pub fn gather(
    shape: [usize; 3],
    steps: usize,
    read: ReadRow,
) -> Result<BTreeMap<i64, VoxelSet>, Fault> {
    let [cols, rows, slices] = shape;
    // A lone slice is shared among the threads too.
    let band = if slices == 1 { 64 } else { rows };
    let read_band = |(slice, top): (usize, usize)| {
        let mut runs = Vec::new();
        for row in top..rows.min(top + band) {
            read(row, slice, make_room(&mut runs, cols)?);
        }
        runs.retain(|(_, run)| !run.cols.is_empty());
        Gathering::of(shape, runs)
    };
    let bands = iproduct!(0..slices, (0..rows).step_by(band)).collect_vec();
    let mut all = Gathering::default();
    map_in_parallel(bands.into_iter(), steps, read_band, |part| all.include(part?))?;
    Ok(all.sets)
}
