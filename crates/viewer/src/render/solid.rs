//! A region as a smooth solid: a small volume around it, of how much of each cell it fills.

use std::sync::Arc;

use common::Volume;
use common::internal::map_in_parallel;
use hw5_grids::{BlockMaxima, Tissue, Transfer, VoxelSet, box_blur_volume};
use hw6_graphics::Color;
use itertools::{Itertools, iproduct};

use super::carving::regions_on_grid;
use super::ramp::stop_of;
use crate::document::Layer;
use crate::scan::memory::check_room;
use crate::scan::{Fault, Region};
use crate::space::{Affine, Vec3};

/// A solid's surface is where its cells rise past this, of 255.
const SURFACE: u8 = 112;
/// It is opaque within so many cells of its surface.
const SKIN_CELLS: f64 = 0.5;
/// The most cells of one solid, and of all a layer's. Past them, cells are made coarser.
const MOST_CELLS: usize = 1 << 21;
const MOST_IN_ALL: usize = 1 << 25;
/// Smoothing reaches up to so many cells each way, twice.
const MOST_REACH: usize = 4;
const RIM_PLACES: usize = 48;

pub struct Solid {
    pub label: i64,
    pub cells: Volume<u8>,
    pub tissue: Tissue,
    /// From its cells to indices on the scan's grid, and back.
    pub to_grid: Affine,
    to_cells: Affine,
    /// The voxels in the box around it.
    span: usize,
    /// Some indices on the scan's grid that are just outside it.
    rim: Vec<Vec3>,
    /// Its region's voxels, and the most cells that it could have.
    made_of: (VoxelSet, usize),
}

impl Solid {
    /// One for each of a layer's regions, on the grid of the scan under it. Those of `known`,
    /// which are on that grid, stand for the regions that have not changed.
    pub fn all_of(
        layer: &Layer,
        base: &Layer,
        known: &[Arc<Self>],
    ) -> Result<Vec<Arc<Self>>, Fault> {
        let grid = base.scan.grid();
        let regions = regions_on_grid(layer, base)?;
        let regions = regions.iter().sorted_by_key(|region| region.number).collect_vec();
        let most = (MOST_IN_ALL / regions.len().max(1)).clamp(8, MOST_CELLS);
        check_room(2 * (8 * MOST_CELLS + regions.len().saturating_mul(most + 4096)))?;
        let mut solids = Vec::new();
        let make = |Region { number, voxels }: &Region| {
            let is_same = |old: &&Arc<Self>| {
                (old.label, &old.made_of.0, old.made_of.1) == (*number, voxels, most)
            };
            let new = || Arc::new(Self::new(*number, voxels, grid.proportions, most));
            known.iter().find(is_same).map_or_else(new, Arc::clone)
        };
        map_in_parallel(regions.into_iter(), usize::MAX, make, |solid| {
            solids.push(solid);
            Ok::<(), Fault>(())
        })?;
        Ok(solids)
    }

    fn new(label: i64, voxels: &VoxelSet, spacing: [f64; 3], most_cells: usize) -> Self {
        let spans = voxels.bounds().unwrap_or_default();
        let mut sides = [1; 3];
        let counts =
            |sides: [usize; 3]| [0, 1, 2].map(|axis| (spans[axis].len() - 1) / sides[axis] + 1);
        let lengths = |sides: [usize; 3]| [0, 1, 2].map(|axis| sides[axis] as f64 * spacing[axis]);
        while counts(sides).iter().product::<usize>() > most_cells {
            let finest = (0..3)
                .filter(|&axis| counts(sides)[axis] > 1)
                .min_by(|&a, &b| lengths(sides)[a].total_cmp(&lengths(sides)[b]));
            sides[finest.unwrap_or(0)] += 1;
        }
        // Thick slices leave steps, which take as wide a smoothing within the slices.
        let coarsest = lengths(sides).into_iter().fold(0.0, f64::max);
        let reach = lengths(sides)
            .map(|length| ((0.7 * coarsest / length).round() as usize).clamp(1, MOST_REACH));
        let margins = reach.map(|cells| cells + 1);

        let mut filled =
            Volume::filled([0, 1, 2].map(|axis| counts(sides)[axis] + 2 * margins[axis]), 0.0f32);
        let share = 255.0 / sides.iter().product::<usize>() as f32;
        let cell_of = |voxel: [usize; 3]| {
            [0, 1, 2].map(|axis| (voxel[axis] - spans[axis].start) / sides[axis] + margins[axis])
        };
        let inside = voxels.runs().flat_map(|run| run.voxels());
        inside.for_each(|voxel| filled[cell_of(voxel)] += share);
        let mut smooth = box_blur_volume(&box_blur_volume(&filled, reach), reach);
        // Smoothing shrinks what is small. The surface is put where the solid keeps its volume.
        let mut values =
            smooth.as_slice().iter().copied().filter(|&value| value > 1.0).collect_vec();
        let outside = values
            .len()
            .saturating_sub((filled.as_slice().iter().sum::<f32>() / 255.0) as usize + 1);
        let level = if values.is_empty() {
            255.0
        } else {
            *values.select_nth_unstable_by(outside, f32::total_cmp).1
        };
        let gain = (f32::from(SURFACE) / level).clamp(1.0, 2.0);
        smooth.as_mut_slice().iter_mut().for_each(|value| *value *= gain);
        // What is so thin that smoothing would dissolve it, such as a vessel, is kept as it is.
        let cells = Volume::from_fn(filled.shape(), |cell| {
            let near = |way: [isize; 3]| {
                [0, 1, 2]
                    .map(|axis| cell[axis].saturating_add_signed(way[axis] * reach[axis] as isize))
            };
            let is_by_a_body = || {
                iproduct!(-1..=1, -1..=1, -1..=1)
                    .any(|way| smooth[near(way.into())] > 1.2 * f32::from(SURFACE))
            };
            if filled[cell] > 100.0 && smooth[cell] < 1.2 * f32::from(SURFACE) && !is_by_a_body() {
                255
            } else {
                smooth[cell] as u8
            }
        });

        let stride = voxels.runs().count().div_ceil(RIM_PLACES / 2);
        let rim = voxels.runs().step_by(stride).flat_map(|run| {
            let past = sides[0] as f64;
            [run.cols.start as f64 - past, run.cols.end as f64 - 1.0 + past]
                .map(|col| Vec3([col, run.row as f64, run.slice as f64]))
        });
        let first = |axis: usize| {
            spans[axis].start as f64 + sides[axis] as f64 * (0.5 - margins[axis] as f64) - 0.5
        };
        let to_grid = Affine {
            origin: Vec3([0, 1, 2].map(first)),
            ..Affine::scaling(sides.map(|side| side as f64))
        };
        let stops =
            [0.0, 1.0].map(|above| stop_of(f64::from(SURFACE) + above, Color::WHITE, above));
        let transfer = Transfer::new(
            &stops,
            SKIN_CELLS * lengths(sides).into_iter().fold(f64::INFINITY, f64::min),
        );
        Self {
            label,
            tissue: Tissue::new(&cells, &BlockMaxima::new(&cells), transfer),
            cells,
            to_cells: to_grid.inverse(),
            to_grid,
            span: spans.iter().map(ExactSizeIterator::len).product(),
            rim: rim.collect(),
            made_of: (voxels.clone(), most_cells),
        }
    }

    /// Whether most of a smaller solid lies in it, as a tumour does in its organ, or is walled in by
    /// it, as by a skull.
    pub fn holds(&self, other: &Self) -> bool {
        let is_held = |&&place: &&Vec3| {
            let cell = self.to_cells.apply(place).voxel_in(self.cells.shape());
            cell.is_some_and(|cell| self.surrounds(cell))
        };
        self.span > other.span
            && 10 * other.rim.iter().filter(is_held).count() > 6 * other.rim.len()
    }

    /// Whether it is met in at least five of the six directions from a cell. A skull is open below.
    fn surrounds(&self, cell: [usize; 3]) -> bool {
        let is_open = |&(axis, is_forward): &(usize, bool)| {
            let mut way =
                if is_forward { cell[axis]..self.cells.shape()[axis] } else { 0..cell[axis] + 1 };
            way.all(|index| {
                let mut met = cell;
                met[axis] = index;
                self.cells[met] <= SURFACE
            })
        };
        iproduct!(0..3, [false, true]).filter(is_open).nth(1).is_none()
    }
}
