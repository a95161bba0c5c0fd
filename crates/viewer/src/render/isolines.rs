//! The lines along which a map has certain values, such as a plan's isodose lines, and their labels.

use std::sync::Arc;

use hw5_grids::{Sampling, contour_lines, simplify_line};
use hw6_graphics::{Color, Point, Stroke, TextStyle};
use itertools::Itertools;

use super::air::Survey;
use super::cut::Cut;
use super::lettering::{Letterer, with_true_minus};
use super::renderer::{Contours, Lines, Renderer};
use super::section::Extraction;
use crate::document::{Document, Layer};
use crate::layout::{Page, Pane, PaneKind};
use crate::numbers::precise;
use crate::scan::Fault;

/// A label is tried at so many places along its line.
const TRIES: usize = 48;
/// A line that is shorter than so many font sizes would be hidden by its label.
const LEAST_LABELLED: f64 = 5.0;

struct Isoline {
    value: f64,
    color: Color,
    /// Among the pane's pixels.
    lines: Contours,
}

impl Renderer {
    fn isolines_in(&mut self, layer: &Layer, pane: &Pane) -> Result<Vec<Isoline>, Fault> {
        let (values, colors): (Vec<f64>, Vec<Color>) = layer.isolines().into_iter().unzip();
        let is_drawn = !values.is_empty() && layer.is_shown() && pane.kind != PaneKind::Shaded;
        let Some(cut) = is_drawn.then(|| cut_through(layer, pane)).flatten() else {
            return Ok(Vec::new());
        };
        let trace = || {
            let survey = Survey::new(layer, pane, cut.clone())?;
            Ok(values.iter().map(|&value| contours(&survey, value)).collect())
        };
        let all: Arc<Vec<Contours>> =
            self.isolines.get(layer, &(cut.clone(), values.clone()), trace)?;
        let in_pixels =
            |line: &Vec<Point>| line.iter().map(|&point| pane.pixel_at(point)).collect();
        let isoline = |((value, color), lines): (_, &Contours)| Isoline {
            value,
            color,
            lines: lines.iter().map(in_pixels).collect(),
        };
        Ok(values.into_iter().zip(colors).zip(all.iter()).map(isoline).collect())
    }

    /// Over a map's own colours, each has a dark edge.
    pub(super) fn isoline_strokes(
        &mut self,
        page: &Page,
        layer: &Layer,
        pane: &Pane,
    ) -> Result<Lines, Fault> {
        let (width, mut strokes) = (1.5 * page.line_width, Lines::new());
        let edge = layer.is_washed().then_some(Stroke::new(2.0 * width, Color::BLACK));
        for Isoline { color, lines, .. } in self.isolines_in(layer, pane)? {
            for stroke in edge.into_iter().chain([Stroke::new(width, color)]) {
                strokes.extend(lines.iter().map(|line| (line.clone(), stroke)));
            }
        }
        Ok(strokes)
    }

    /// Each value stands once in a pane, on its longest line. The labels start apart, and go round to a free place.
    pub(super) fn label_isolines(
        &mut self,
        document: &Document,
        page: &Page,
        pane: &Pane,
        letterer: &mut Letterer,
    ) -> Result<(), Fault> {
        let size = if page.medium.is_paper() { 0.875 * page.font_size } else { page.font_size };
        for layer in &document.layers[pane.stack.clone()] {
            for (rank, isoline) in self.isolines_in(layer, pane)?.into_iter().rev().enumerate() {
                let longest = isoline.lines.iter().max_by(|a, b| length(a).total_cmp(&length(b)));
                let Some(line) = longest.filter(|line| length(line) > LEAST_LABELLED * size) else {
                    continue;
                };
                // The outermost line has room for the unit.
                let is_outermost = layer.style.isolines.first() == Some(&isoline.value);
                let unit =
                    if is_outermost && layer.scan.details().unit == "Gy" { " Gy" } else { "" };
                let text = with_true_minus(&precise(isoline.value, 6)) + unit;
                let style = TextStyle::new(size, isoline.color.mix(Color::WHITE, 0.35)).centered();
                let shares = (0..TRIES)
                    .map(|step| (0.38 * rank as f64 + step as f64 / TRIES as f64).fract());
                let mut places = shares.map(|share| along(line, share * length(line)));
                _ = places.any(|place| letterer.write_on_plate(&text, place, style, pane.rect));
            }
        }
        Ok(())
    }
}

/// A map's zeros are clear in its colours, but its contours are found from them too.
fn cut_through(layer: &Layer, pane: &Pane) -> Option<Cut> {
    let mut cut = Cut::new(layer, &pane.surveyed())?;
    if let Extraction::Sampled { sampling, .. } = &mut cut.extraction {
        let padding = layer.scan.details().padding;
        *sampling = Sampling::TRILINEAR.skipping(padding.low..=padding.high);
    }
    Some(cut)
}

/// A line stops where the values do.
fn contours(survey: &Survey, value: f64) -> Contours {
    let values = &survey.values;
    let finite =
        values.map(|&own| if own.is_nan() { value as f32 } else { own.clamp(-1e30, 1e30) });
    let is_known = |&(x, y): &(f64, f64)| {
        let cells =
            |place: f64| [place - 1.0 + 1e-6, place + 1e-6].map(|edge| edge.max(0.0) as usize);
        let mut around = cells(y).into_iter().cartesian_product(cells(x));
        around.all(|cell| !values.get(cell).is_some_and(|value| value.is_nan()))
    };
    let in_image = |part: &[(f64, f64)]| {
        simplify_line(part, 0.02).into_iter().map(|point| survey.in_image(point.into())).collect()
    };
    let lines = contour_lines(&finite, value as f32);
    let parts = lines.iter().flat_map(|line| line.split(|point| !is_known(point)));
    parts.filter(|part| part.len() > 1).map(in_image).collect()
}

fn length(line: &[Point]) -> f64 {
    line.iter().tuple_windows().map(|(&from, &to)| (to - from).length()).sum()
}

/// The point that is so far from a line's start.
fn along(line: &[Point], mut distance: f64) -> Point {
    for (&from, &to) in line.iter().tuple_windows() {
        let length = (to - from).length();
        if distance < length {
            return from + (to - from) * (distance / length);
        }
        distance -= length;
    }
    line[line.len() - 1]
}
