//! A section drawn as colours over what is below it.

use std::ops::Range;

use common::internal::for_each_in_parallel;
use common::{Grid, Volume};
use hw5_grids::{Connectivity, connected_parts};
use hw6_graphics::{Color, Pixmap, Point, Vector};

use super::coloring::{Coloring, blend};
use super::contours::{simplified, trace};
use super::layer::Layer;
use super::magnify::Placement;
use super::pixel_values::PixelValues;
use super::section::Section;
use crate::scan::Content;

/// Rows that one thread takes at a time.
const BAND: usize = 32;

pub struct Painted<'a> {
    pub layer: &'a Layer,
    pub coloring: &'a Coloring,
    /// Whether values are mixed between the section's cells.
    pub is_smooth: bool,
    pub line_width: usize,
}

impl Painted<'_> {
    pub fn draw(&self, picture: &mut Pixmap, section: &Section, placement: Placement) {
        let (width, (rows, cols)) = (picture.width(), placement.pixels(picture));
        if cols.is_empty() {
            return;
        }
        // An outline is found from the values all round each pixel.
        let margin = if self.layer.style.outline { self.line_width } else { 0 };
        let widened = |first: usize, count: usize| {
            first as isize - margin as isize..(first + count + margin) as isize
        };
        let values = PixelValues::new(
            &self.layer.scan,
            section,
            placement,
            widened(cols.start, cols.len()),
            self.is_smooth,
        );
        let steps = 16 * rows.len() * cols.len();
        let bands =
            picture.pixels_mut()[rows.start * width..rows.end * width].chunks_mut(BAND * width);
        for_each_in_parallel(
            rows.step_by(BAND).zip(bands),
            steps,
            |(top, band): (usize, &mut [u32])| {
                let values = values.of_rows(widened(top, band.len() / width));
                for (row, line) in (margin..).zip(band.chunks_mut(width)) {
                    self.paint_row(&mut line[cols.clone()], &values, row, margin);
                }
            },
        );
    }

    /// A layer's outlines as lines among the pixels, each with its colour.
    pub fn outlines(
        &self,
        picture: &Pixmap,
        section: &Section,
        placement: Placement,
    ) -> Vec<(Vec<Point>, Color)> {
        let (rows, cols) = placement.pixels(picture);
        let widened = |pixels: &Range<usize>| pixels.start as isize - 1..pixels.end as isize + 1;
        let values =
            PixelValues::new(&self.layer.scan, section, placement, widened(&cols), self.is_smooth)
                .of_rows(widened(&rows));
        let is_labels = self.coloring.content == Content::Labels;
        let region = |&value: &f64| {
            self.coloring.shows(value).then_some(if is_labels { value.round() as i64 } else { 1 })
        };
        let regions = Volume::from_fn([values.cols(), values.rows(), 1], |[col, row, _]| {
            region(&values[(row, col)])
        });
        let mut outlines = Vec::new();
        for part in connected_parts(&regions, Connectivity::Edges, |&region| region) {
            // The part is drawn alone, with a border of one pixel, and its edge is traced.
            let (top, left) =
                (part[0].row, part.iter().map(|run| run.cols.start).min().unwrap_or(0));
            let right = part.iter().map(|run| run.cols.end).max().unwrap_or(0);
            let mut alone = Grid::filled(part[part.len() - 1].row - top + 3, right - left + 2, 0.0);
            for run in &part {
                alone.row_mut(run.row - top + 1)[run.cols.start - left + 1..][..run.cols.len()]
                    .fill(1.0);
            }
            let shift =
                Vector::new((cols.start + left) as f64 - 2.0, (rows.start + top) as f64 - 2.0);
            let color = self.coloring.color(values[(top, part[0].cols.start)]);
            let in_picture = |line: Vec<Point>| {
                simplified(&line, 0.75).into_iter().map(|point| point + shift).collect()
            };
            outlines.extend(trace(&alone, 0.5).into_iter().map(|line| (in_picture(line), color)));
        }
        outlines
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
