//! An overlay over a projection: one value for all that each ray passes.

use std::ops::Range;

use common::{Grid, Volume};
use itertools::iproduct;

use super::coloring::Signs;
use super::layer::Layer;
use super::pane::Pane;
use super::section::Extraction;
use crate::scan::memory::check_room;
use crate::scan::{Content, Fault, Scan, Voxel, with_volumes};
use crate::space::{Affine, Vec3};

/// A map's value of greatest magnitude, or a mask's shadow, or the first label. Zero is clear.
pub struct ProjectedLayer {
    pub values: Grid<f64>,
    /// How many of its cells there are to one of the pane's, across and down.
    pub fineness: [f64; 2],
}

impl ProjectedLayer {
    /// Every voxel that is not clear is thrown onto the cells that it covers, so none is missed
    /// however thin it is, and the time is that of reading the layer once.
    pub fn new(
        layer: &Layer,
        pane: &Pane,
        signs: Signs,
        least_magnitude: f64,
    ) -> Result<Self, Fault> {
        let to_image = layer.from_base.inverse().then(&pane.to_image);
        let footprint = to_image.bounds(Vec3::default(), Vec3([1.0; 3]));
        let fineness = [0, 1].map(|axis| match footprint[1][axis] - footprint[0][axis] {
            // A voxel of 2 mm over voxels of 1 mm ends halfway through one of them.
            1.01.. => 2.0,
            size => (0.99 / size).ceil().clamp(1.0, 4.0),
        });
        let (rows, cols) =
            (pane.shape.0 * fineness[1] as usize, pane.shape.1 * fineness[0] as usize);
        check_room(rows.saturating_mul(cols).saturating_mul(2 * size_of::<f64>()))?;
        let steps = [Vec3::along(0) * fineness[0], Vec3::along(1) * fineness[1], Vec3::along(2)];
        let mut screen = Screen {
            values: Grid::filled(rows, cols, 0.0),
            merits: Grid::filled(rows, cols, f64::NEG_INFINITY),
            to_cells: to_image.then(&Affine { steps, origin: Vec3::default() }),
            depths: match &pane.extraction {
                Some(Extraction::Slab(_, _, slab)) => {
                    slab.start as f64 - 0.5..slab.end as f64 - 0.5
                }
                _ => f64::NEG_INFINITY..f64::INFINITY,
            },
            signs,
            least_magnitude,
            prefers_nearest: layer.content() == Content::Labels,
        };
        if !layer.scan.details().is_color {
            with_volumes!(layer.scan.voxels(), |volumes| screen
                .receive(&volumes[layer.frame], &layer.scan));
        }
        Ok(Self { values: screen.values, fineness })
    }

    /// Fills `out` with the values from the image coordinates `start` on, `step` apart across.
    pub fn sample_line(&self, start: Vec3, step: f64, out: &mut [f64]) {
        let cell = |place: f64| if place < 0.0 { usize::MAX } else { place as usize };
        let row = cell(start[1] * self.fineness[1]);
        for (along, out) in out.iter_mut().enumerate() {
            let col = cell((start[0] + step * along as f64) * self.fineness[0]);
            *out = self.values.get((row, col)).copied().unwrap_or(0.0);
        }
    }
}

struct Screen {
    values: Grid<f64>,
    /// What each value has won its cell with.
    merits: Grid<f64>,
    /// From the layer's indices to cells and a depth.
    to_cells: Affine,
    depths: Range<f64>,
    /// What is clear must not win a cell from what shows.
    signs: Signs,
    least_magnitude: f64,
    prefers_nearest: bool,
}

impl Screen {
    fn receive<T: Voxel>(&mut self, volume: &Volume<T>, scan: &Scan) {
        let [low, high] = self.to_cells.bounds(Vec3::default(), Vec3([1.0; 3]));
        let reach = (high - low) * 0.5;
        let [_, rows, slices] = volume.shape();
        let (cell_rows, cell_cols) = self.values.shape();
        // The cells whose middles are within reach, and at least the one that the voxel is in.
        let covered = |middle: f64, reach: f64, count: usize| {
            let reach = reach.max(0.5);
            ((middle - reach + 0.5 - 1e-6) as usize).min(count)
                ..((middle + reach + 0.5 - 1e-6) as usize).min(count)
        };
        for (slice, row) in iproduct!(0..slices, 0..rows) {
            let start = self.to_cells.apply([0, row, slice].into());
            for (col, &voxel) in volume.row(row, slice).iter().enumerate() {
                let value = scan.real(voxel.into());
                if !self.signs.include(value) || value.abs() < self.least_magnitude {
                    continue;
                }
                let Vec3([x, y, depth]) = start + self.to_cells.steps[0] * col as f64;
                if depth + reach[2] <= self.depths.start + 1e-6
                    || depth - reach[2] >= self.depths.end - 1e-6
                {
                    continue;
                }
                let merit = if self.prefers_nearest { -depth } else { value.abs() };
                for cell_row in covered(y, reach[1], cell_rows) {
                    for cell_col in covered(x, reach[0], cell_cols) {
                        if merit > self.merits[(cell_row, cell_col)] {
                            self.merits[(cell_row, cell_col)] = merit;
                            self.values[(cell_row, cell_col)] = value;
                        }
                    }
                }
            }
        }
    }
}
