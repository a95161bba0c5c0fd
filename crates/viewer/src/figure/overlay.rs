//! Overlays, sampled at each pixel of a pane and blended onto it.

use std::ops::Range;
use std::sync::Arc;

use common::Grid;
use common::internal::for_each_in_parallel;
use hw6_graphics::{Color, Pixmap};

use super::coloring::{Coloring, blend};
use super::layer::Layer;
use super::magnify::pixels_in;
use super::pane::Pane;
use super::projection::ProjectedLayer;
use super::sampling::{nearest_voxel, sample_line};
use crate::scan::Content;
use crate::space::Vec3;

/// Rows that one thread takes at a time.
const BAND: usize = 32;

pub struct Overlay<'a> {
    pub layer: &'a Layer,
    pub coloring: &'a Coloring,
    /// What stands in for the layer over a projection.
    pub shadow: Option<Arc<ProjectedLayer>>,
}

/// `pane` is alone on `picture`. Overlays show only over the base's image.
pub fn draw(picture: &mut Pixmap, pane: &Pane, overlays: &[Overlay], line_width: usize) {
    let width = picture.width();
    let cols = pixels_in(pane.frame.left..pane.frame.right, width);
    let rows = pixels_in(pane.frame.top..pane.frame.bottom, picture.height());
    if overlays.is_empty() || cols.is_empty() {
        return;
    }
    let steps = 16 * rows.len() * cols.len() * overlays.len();
    let bands = picture.pixels_mut()[rows.start * width..rows.end * width].chunks_mut(BAND * width);
    for_each_in_parallel(
        rows.step_by(BAND).zip(bands),
        steps,
        |(top, band): (usize, &mut [u32])| {
            for overlay in overlays {
                let margin = if overlay.layer.style.outline { line_width } else { 0 };
                let values =
                    overlay.sample(pane, top..top + band.len() / width, cols.clone(), margin);
                for (row, line) in (margin..).zip(band.chunks_mut(width)) {
                    overlay.paint_row(&mut line[cols.clone()], &values, row, margin);
                }
            }
        },
    );
}

impl Overlay<'_> {
    /// The values at some pixels, and at `margin` more all round.
    fn sample(
        &self,
        pane: &Pane,
        rows: Range<usize>,
        cols: Range<usize>,
        margin: usize,
    ) -> Grid<f64> {
        let mut values = Grid::filled(rows.len() + 2 * margin, cols.len() + 2 * margin, 0.0);
        let to_image = pane.pixels_to_image();
        let to_layer = to_image.then(&pane.to_image.inverse()).then(&self.layer.from_base);
        let is_smooth = self.coloring.content == Content::Map && !self.layer.style.blocky;
        let [left, top] = [cols.start, rows.start].map(|first| first as f64 - margin as f64 + 0.5);
        // Where pixel rows run along voxel rows, those within one voxel row are all the same.
        let [across, down, _] = to_layer.steps;
        let can_repeat = !is_smooth && across.only_axis().is_some() && across.dot(down) == 0.0;
        let (width, mut last_voxel) = (values.cols(), None);
        for row in 0..values.rows() {
            let pixel = Vec3([left, top + row as f64, pane.index as f64]);
            let start = to_layer.apply(pixel);
            let voxel = Some(nearest_voxel(start));
            match &self.shadow {
                Some(shadow) => shadow.sample_line(
                    to_image.apply(pixel),
                    to_image.steps[0][0],
                    values.row_mut(row),
                ),
                None if can_repeat && voxel == last_voxel => {
                    values.as_mut_slice().copy_within((row - 1) * width..row * width, row * width);
                }
                None => sample_line(self.layer, is_smooth, start, across, values.row_mut(row)),
            }
            last_voxel = voxel;
        }
        values
    }

    fn paint_row(&self, pixels: &mut [u32], values: &Grid<f64>, row: usize, margin: usize) {
        let mut last = (0.0, Color::BLACK);
        for (col, (pixel, &value)) in
            (margin..).zip(pixels.iter_mut().zip(&values.row(row)[margin..]))
        {
            if !self.coloring.shows(value)
                || (margin > 0 && !self.is_edge(values, row, col, margin))
            {
                continue;
            }
            if value != last.0 {
                last = (value, self.coloring.color(value));
            }
            *pixel = blend(*pixel, last.1);
        }
    }

    /// Whether a pixel that shows is within `width` of one that does not. Where two regions meet,
    /// only the upper or left one draws the line, so that it is no thicker there.
    fn is_edge(&self, values: &Grid<f64>, row: usize, col: usize, width: usize) -> bool {
        let here = values[(row, col)];
        let is_clear = |value: f64| !self.coloring.shows(value);
        let is_other = |value: f64| {
            is_clear(value)
                || (self.coloring.content == Content::Labels && value.round() != here.round())
        };
        (1..=width).any(|by| {
            is_other(values[(row, col + by)])
                || is_other(values[(row + by, col)])
                || is_clear(values[(row, col - by)])
                || is_clear(values[(row - by, col)])
        })
    }
}
