//! How rulers, angles and circles are measured and drawn on the panes that pass through them.

use std::f64::consts::{PI, TAU};

use common::internal::Ordered;
use hw6_graphics::{
    Align, Canvas, Color, Ellipse, Point, Rect, Stroke, TextStyle, Vector, VerticalAlign,
};
use itertools::{Itertools, iproduct};

use super::lettering::Letterer;
use crate::document::{Document, Layer, Mark};
use crate::layout::{Page, Pane, PaneKind, Slab};
use crate::measure::{Summary, summary_at};
use crate::numbers::{brief, precise, with_unit};
use crate::space::{Affine, Place};

const INK: Color = Color::hex(0x5cf2d6);
const SPHERE_INK: Color = Color::hex(0xffd479);
const PLATE: Color = Color::hex(0x0d1014).with_alpha(225);

impl Document {
    /// A command gives them kind by kind, so their order in time must not show.
    pub fn marks_in(&self, pane: &Pane) -> impl Iterator<Item = &Mark> {
        self.marks.iter().filter(|mark| mark.is_in(pane)).ordered_by_key(|mark| mark.name())
    }

    pub fn has_circles(&self) -> bool {
        self.marks.iter().any(|mark| matches!(mark, Mark::Circle { .. }))
    }

    /// The layer whose values label a pane's circles: the picked one, or the image beneath that.
    fn circled_layer(&self, pane: &Pane) -> usize {
        let top = self.picked.filter(|picked| pane.stack.contains(picked));
        let mut candidates = pane.stack.start..top.map_or(pane.stack.end, |top| top + 1);
        candidates.rfind(|&layer| self.layers[layer].kind.is_image()).unwrap_or(pane.stack.start)
    }
}

impl Mark {
    /// Whether the pane passes through it. A circle needs a slice, whose pixels are voxels.
    pub fn is_in(self, pane: &Pane) -> bool {
        let depth_of = |place: Place| pane.plane.image_of(place)[2];
        let slice = pane.plane.depth - 0.5..pane.plane.depth + 0.5;
        let depths = pane.slab().map_or(slice, Slab::depths);
        let mut own_depths = self.places().iter().map(|&place| depth_of(place));
        match (self, pane.kind) {
            (_, PaneKind::Shaded) => false,
            (Self::Circle { axis, .. }, kind) if kind != PaneKind::Slice || axis != pane.axis => {
                false
            }
            // Seen at any other angle, it would not be as long as it says.
            (_, PaneKind::Spun { .. }) => {
                own_depths.all(|depth| (depth - depth_of(self.places()[0])).abs() < 0.5)
            }
            _ => own_depths.all(|depth| depths.contains(&depth)),
        }
    }

    /// The pixels of its places, and of a circle's rim.
    pub fn pixels_in(self, pane: &Pane) -> Vec<Point> {
        let mut pixels = self.places().iter().map(|&place| pane.pixel_of(place)).collect_vec();
        if let Self::Circle { radius, .. } = self {
            pixels.push(pixels[0] + Vector::new(radius * pane.scale(), 0.0));
        }
        pixels
    }

    /// What it measures, a line at a time.
    pub fn text(self, document: &Document, pane: &Pane) -> Vec<String> {
        let (centre, radius) = match self {
            Self::Ruler(ends) => return vec![length_in_words(ends, document, pane)],
            Self::Angle(corners) => return vec![format!("{:.1}°", Self::degrees(corners))],
            Self::Circle { centre, radius, .. } => (centre, radius),
        };
        let measured = document.circled_layer(pane);
        let layer = &document.layers[measured];
        let summary = summary_in_circle(layer, pane, centre, radius);
        let [least, most] = summary.range().map(brief);
        let area = match pane.is_measured(document) {
            true => format!("{} mm², ", brief(PI * radius * radius)),
            false => String::new(),
        };
        let shown = if layer.filter().hides_any() { " shown" } else { "" };
        let images =
            document.layers[pane.stack.clone()].iter().filter(|layer| layer.kind.is_image());
        let name = match images.count() {
            0 | 1 => String::new(),
            _ => format!("{}: ", document.layer_names()[measured]),
        };
        vec![
            format!(
                "{name}{} ± {}",
                brief(summary.mean()),
                with_unit(summary.deviation(), 3, &layer.scan.details().unit)
            ),
            format!("{least} to {most}"),
            format!("{area}{} voxels{shown}", summary.count),
        ]
    }

    /// `pane` is alone on `canvas`.
    pub fn draw(self, page: &Page, pane: &Pane, canvas: &mut dyn Canvas) {
        let pixels = self.pixels_in(pane);
        let (first, second) = (pixels[0], pixels[1]);
        let (width, size) = (1.5 * page.line_width, page.font_size.max(14.0));
        for stroke in
            [Stroke::new(width + 2.0, Color::BLACK.with_alpha(200)), Stroke::new(width, INK)]
        {
            if matches!(self, Self::Circle { .. }) {
                canvas.stroke_circle(first, (second - first).length(), stroke);
                continue;
            }
            for (&from, &to) in pixels.iter().tuple_windows() {
                canvas.stroke_line(from, to, stroke);
            }
            pixels
                .iter()
                .for_each(|&end| canvas.fill_circle(end, 1.5 + stroke.width, stroke.color));
            if let [from, vertex, to] = pixels[..] {
                draw_arc(canvas, vertex, [from - vertex, to - vertex], 1.6 * size, stroke);
            }
        }
    }

    /// Its text stands clear of its lines: beyond an end, or outside a vertex.
    pub fn label(self, document: &Document, page: &Page, pane: &Pane, letterer: &mut Letterer) {
        let pixels = self.pixels_in(pane);
        let away =
            pixels.iter().fold(Vector::default(), |sum, &other| sum + unit(pixels[1] - other));
        draw_plate(
            letterer,
            &self.text(document, pane),
            pixels[1],
            unit(away),
            text_size(page),
            pane.rect,
        );
    }
}

/// Of a layer's voxels on a pane whose centres are within a circle.
pub fn summary_in_circle(layer: &Layer, pane: &Pane, centre: Place, radius: f64) -> Summary {
    let middle = pane.plane.image_of(centre);
    let is_inside = |place: Place| {
        let cells = pane.plane.image_of(place) - middle;
        (cells[0] * pane.cell.width).hypot(cells[1] * pane.cell.height) <= radius * (1.0 + 1e-9)
    };
    summary_at(&layer.unsifted(), &places_around(layer, pane, centre, radius), is_inside)
}

/// Draws where a flat pane cuts a sphere, or for a slab the widest of its cuts.
pub fn draw_sphere(centre: Place, radius: f64, page: &Page, pane: &Pane, canvas: &mut dyn Canvas) {
    const CORNERS: usize = 180;
    let Affine { steps: [across, down, deep], .. } = pane.plane.affine;
    let (normal, own_depth) = (across.cross(down).unit(), pane.plane.image_of(centre)[2]);
    let depths = pane.slab().map_or(pane.plane.depth..pane.plane.depth, Slab::depths);
    let height = (own_depth.clamp(depths.start, depths.end) - own_depth) * deep.dot(normal);
    if height.abs() >= radius {
        return;
    }
    let (middle, reach) = (centre.0 + normal * height, (radius * radius - height * height).sqrt());
    let (right, up) = (across.unit() * reach, normal.cross(across).unit() * reach);
    let corner = |number: usize| {
        let (sin, cos) = (TAU * number as f64 / CORNERS as f64).sin_cos();
        pane.pixel_of(Place(middle + right * cos + up * sin))
    };
    let rim = (0..CORNERS).map(corner).collect_vec();
    let width = 1.5 * page.line_width;
    canvas.stroke_polygon(&rim, Stroke::new(width + 2.0, Color::BLACK.with_alpha(200)));
    canvas.stroke_polygon(&rim, Stroke::new(width, SPHERE_INK));
}

fn text_size(page: &Page) -> f64 {
    if page.medium.is_paper() { page.font_size } else { page.font_size.max(14.0) }
}

fn unit(way: Vector) -> Vector {
    way * (1.0 / way.length().max(1e-9))
}

fn draw_arc(
    canvas: &mut dyn Canvas,
    vertex: Point,
    arms: [Vector; 2],
    radius: f64,
    stroke: Stroke,
) {
    let [from, to] = arms.map(|arm| arm.y.atan2(arm.x));
    let turn = (to - from + PI).rem_euclid(TAU) - PI;
    let radius = arms.iter().fold(radius, |radius, arm| radius.min(0.5 * arm.length()));
    let start = from + turn.min(0.0);
    canvas.stroke_arc(Ellipse::circle(vertex, radius), start..start + turn.abs(), stroke);
}

/// White lines on a dark plate, which can be read on any tissue. It lies `away` from a point, or
/// as near to there as is free.
fn draw_plate(
    letterer: &mut Letterer,
    lines: &[String],
    point: Point,
    away: Vector,
    size: f64,
    room: Rect,
) {
    let style = TextStyle::new(size, Color::WHITE).aligned(Align::Left, VerticalAlign::Middle);
    let (line_height, padding) = (1.3 * size, 0.4 * size);
    let width =
        (lines.iter().map(|line| style.width(line)).fold(0.0, f64::max) + 2.0 * padding).round();
    let height = (line_height * lines.len() as f64 + 0.5 * padding).round();
    let reach = (0.5 * width / away.x.abs()).min(0.5 * height / away.y.abs()).min(width);
    let (middle, bounds) = (point + away * (reach + 0.7 * size), letterer.canvas.bounds());
    let left = (middle.x - width / 2.0).min(room.right - width - 2.0).max(room.left + 2.0).round();
    let top = (middle.y - height / 2.0).min(room.bottom - height - 2.0).max(room.top + 2.0);
    let mut plates = (0..40).flat_map(|step| [step, -step]).map(|step| {
        Rect::new((left, (top + f64::from(step) * 0.5 * size).round()), (width, height))
    });
    let Some(plate) = plates.find(|&plate| letterer.take(plate, bounds)) else { return };
    letterer.canvas.fill_rect(plate, PLATE);
    for (number, line) in lines.iter().enumerate() {
        let y = plate.top + 0.25 * padding + line_height * (number as f64 + 0.5);
        letterer.canvas.draw_text(line, Point::new(left + padding, y), style);
    }
}

fn length_in_words([from, to]: [Place; 2], document: &Document, pane: &Pane) -> String {
    let millimetres = (to.0 - from.0).length();
    match pane.is_measured(document) {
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
