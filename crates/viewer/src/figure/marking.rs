//! How rulers and circles are measured and drawn on the panes that pass through them.

use hw6_graphics::{Canvas, Color, Point, Rect, Stroke, TextStyle, Vector};
use itertools::iproduct;

use super::label::draw_label;
use super::layer::Layer;
use super::layout::Page;
use super::mark::Mark;
use super::model::Figure;
use super::numbers::{brief, precise, with_unit};
use super::pane::{Pane, PaneKind, Slab};
use crate::measure::summary_at;
use crate::space::Place;

const INK: Color = Color::hex(0x5cf2d6);

impl Mark {
    /// Whether the pane passes through it. A circle needs a slice, whose pixels are voxels.
    pub fn is_in(self, pane: &Pane) -> bool {
        let depth_of = |place: Place| pane.plane.image_of(place)[2];
        let slice = pane.plane.depth - 0.5..pane.plane.depth + 0.5;
        let depths = pane.slab().map_or(slice, Slab::depths);
        match (self, pane.kind) {
            (_, PaneKind::Shaded) => false,
            // Seen at any other angle, it would not be as long as it says.
            (Self::Ruler([from, to]), PaneKind::Spun { .. }) => {
                (depth_of(from) - depth_of(to)).abs() < 0.5
            }
            (Self::Ruler(ends), _) => ends.iter().all(|&end| depths.contains(&depth_of(end))),
            (Self::Circle { centre, axis, .. }, kind) => {
                kind == PaneKind::Slice && axis == pane.axis && depths.contains(&depth_of(centre))
            }
        }
    }

    /// The pixels of its ends, or of its centre and its rim.
    pub fn ends_in(self, pane: &Pane) -> [Point; 2] {
        match self {
            Self::Ruler(ends) => ends.map(|end| pane.pixel_of(end)),
            Self::Circle { centre, radius, .. } => {
                let centre = pane.pixel_of(centre);
                [centre, centre + Vector::new(radius * pane.scale(), 0.0)]
            }
        }
    }

    /// What it measures, a line at a time.
    pub fn text(self, figure: &Figure, pane: &Pane) -> Vec<String> {
        let (centre, radius) = match self {
            Self::Ruler(ends) => return vec![length_in_words(ends, figure, pane)],
            Self::Circle { centre, radius, .. } => (centre, radius),
        };
        let layer = &figure.layers[pane.stack.start];
        let middle = pane.plane.image_of(centre);
        let is_inside = |place: Place| {
            let cells = pane.plane.image_of(place) - middle;
            (cells[0] * pane.cell.width).hypot(cells[1] * pane.cell.height) <= radius * (1.0 + 1e-9)
        };
        let summary =
            summary_at(layer.source(), &places_around(layer, pane, centre, radius), is_inside);
        let [least, most] = summary.range().map(brief);
        let area = match pane.is_measured(figure) {
            true => format!("{} mm², ", brief(std::f64::consts::PI * radius * radius)),
            false => String::new(),
        };
        vec![
            format!(
                "{} ± {}",
                brief(summary.mean()),
                with_unit(summary.deviation(), 3, &layer.scan.details().unit)
            ),
            format!("{least} to {most}"),
            format!("{area}{} voxels", summary.count),
        ]
    }

    /// `pane` is alone on `canvas`.
    pub fn draw(self, figure: &Figure, page: &Page, pane: &Pane, canvas: &mut dyn Canvas) {
        let [from, to] = self.ends_in(pane);
        let is_circle = matches!(self, Self::Circle { .. });
        let radius = (to - from).length();
        let width = 1.5 * page.line_width;
        for stroke in
            [Stroke::new(width + 2.0, Color::BLACK.with_alpha(170)), Stroke::new(width, INK)]
        {
            if is_circle {
                canvas.stroke_circle(from, radius, stroke);
            } else {
                canvas.stroke_line(from, to, stroke);
                canvas.fill_circle(from, 1.5 + stroke.width, stroke.color);
                canvas.fill_circle(to, 1.5 + stroke.width, stroke.color);
            }
        }
        if figure.bare {
            return;
        }
        let lines = self.text(figure, pane);
        let style = TextStyle::new(page.font_size.max(14.0), INK);
        let line_height = 1.3 * style.size;
        let corner = if is_circle {
            from + Vector::new(radius + 8.0, -0.5 * line_height)
        } else {
            to + Vector::new(10.0, -10.0)
        };
        let Rect { right, bottom, .. } = canvas.bounds();
        let widest = lines.iter().map(|line| style.width(line)).fold(0.0, f64::max);
        let x = corner.x.min(right - widest - 4.0).max(4.0);
        let y = corner.y.min(bottom - line_height * (lines.len() as f64 - 0.5)).max(line_height);
        for (number, line) in lines.iter().enumerate() {
            draw_label(canvas, line, Point::new(x, y + line_height * number as f64), style);
        }
    }
}

fn length_in_words([from, to]: [Place; 2], figure: &Figure, pane: &Pane) -> String {
    let millimetres = (to.0 - from.0).length();
    match pane.is_measured(figure) {
        true if millimetres < 1.0 => format!("{} mm", precise(millimetres, 2)),
        true => format!("{millimetres:.1} mm"),
        false => {
            format!("{:.1} voxels", (pane.plane.image_of(to) - pane.plane.image_of(from)).length())
        }
    }
}

/// Places on the pane all over the square around a circle, as close together as the layer's voxels.
fn places_around(layer: &Layer, pane: &Pane, centre: Place, radius: f64) -> Vec<Place> {
    let to_layer = pane.plane.affine.then(&layer.affine.inverse());
    let middle = pane.plane.image_of(centre);
    let near = |way: usize, size: f64, count: usize| {
        let fineness = (to_layer.steps[way].length() - 0.01).ceil().clamp(1.0, 8.0);
        let [start, end] = [-radius - size, radius + size].map(|reach| {
            ((middle[way] + reach / size).min(count as f64) * fineness).round() as usize
        });
        (start..end).map(move |sample| (sample as f64 + 0.5) / fineness)
    };
    let around =
        iproduct!(near(1, pane.cell.height, pane.shape.0), near(0, pane.cell.width, pane.shape.1));
    around.map(|(y, x)| pane.plane.place_at(x, y)).collect()
}
