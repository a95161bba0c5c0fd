//! Rulers and circles. Each belongs to the slice, slab or angle that it was drawn on.

use hw6_graphics::{Canvas, Color, Point, Rect, Stroke, TextStyle, Vector};

use crate::figure::numbers::{brief, precise, with_unit};
use crate::figure::{Figure, Page, Pane, PaneKind, draw_label};
use crate::measure::summary_at;
use crate::space::{Place, Plane};

const INK: Color = Color::hex(0x5cf2d6);

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Ruler,
    /// From its centre to its rim.
    Circle,
}

#[derive(Clone)]
pub struct Mark {
    pub shape: Shape,
    on: (Plane, PaneKind),
    /// In the image's coordinates.
    ends: [Point; 2],
}

impl Mark {
    /// A circle needs a slice, whose pixels are voxels. A rendering takes no marks.
    pub fn new(pane: &Pane, shape: Shape, start: Point, end: Point) -> Option<Self> {
        let on = Some((pane.plane, pane.kind)).filter(|_| {
            pane.kind == PaneKind::Slice || (shape == Shape::Ruler && pane.slab().is_some())
        })?;
        Some(Self { shape, on, ends: [start, end].map(|pixel| pane.image_at(pixel)) })
    }

    pub fn is_in(&self, pane: &Pane) -> bool {
        (pane.plane, pane.kind) == self.on
    }

    pub fn starts_as(&self, other: &Self) -> bool {
        (self.shape, &self.on, self.ends[0]) == (other.shape, &other.on, other.ends[0])
    }

    /// Pixels from `point` to the nearest of its ends and its middle.
    pub fn distance(&self, pane: &Pane, point: Point) -> f64 {
        let [from, to] = self.ends.map(|end| pane.pixel_at(end));
        [from, to, from + (to - from) * 0.5]
            .into_iter()
            .map(|place| (place - point).length())
            .fold(f64::INFINITY, f64::min)
    }

    /// In the unit of the pane's cells.
    fn length(&self, pane: &Pane) -> f64 {
        let cells = self.ends[1] - self.ends[0];
        Vector::new(cells.x * pane.cell.width, cells.y * pane.cell.height).length()
    }

    /// What it measures, a line at a time.
    pub fn text(&self, figure: &Figure, pane: &Pane) -> Vec<String> {
        let length = self.length(pane);
        if self.shape == Shape::Ruler {
            return vec![match pane.is_measured(figure) {
                true if length < 1.0 => format!("{} mm", precise(length, 2)),
                true => format!("{length:.1} mm"),
                false => format!("{:.1} voxels", (self.ends[1] - self.ends[0]).length()),
            }];
        }
        let summary =
            summary_at(figure.base().source(), &places_within(pane, self.ends[0], length));
        let [least, most] = summary.range().map(brief);
        let area = match pane.is_measured(figure) {
            true => format!("{} mm², ", brief(std::f64::consts::PI * length * length)),
            false => String::new(),
        };
        vec![
            format!(
                "{} ± {}",
                brief(summary.mean()),
                with_unit(summary.deviation(), 3, &figure.scan().details().unit)
            ),
            format!("{least} to {most}"),
            format!("{area}{} voxels", summary.count),
        ]
    }

    /// `pane` is alone on `canvas`.
    pub fn draw(&self, figure: &Figure, page: &Page, pane: &Pane, canvas: &mut dyn Canvas) {
        let [from, to] = self.ends.map(|end| pane.pixel_at(end));
        let radius = (to - from).length();
        let width = 1.5 * page.line_width;
        for stroke in
            [Stroke::new(width + 2.0, Color::BLACK.with_alpha(170)), Stroke::new(width, INK)]
        {
            if self.shape == Shape::Circle {
                canvas.stroke_circle(from, radius, stroke);
            } else {
                canvas.stroke_line(from, to, stroke);
                canvas.fill_circle(from, 1.5 + stroke.width, stroke.color);
                canvas.fill_circle(to, 1.5 + stroke.width, stroke.color);
            }
        }
        let lines = self.text(figure, pane);
        let style = TextStyle::new(page.font_size.max(14.0), INK);
        let line_height = 1.3 * style.size;
        let corner = if self.shape == Shape::Circle {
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

/// The middles of the pane's cells that are within `radius` of `centre`.
fn places_within(pane: &Pane, centre: Point, radius: f64) -> Vec<Place> {
    let near = |middle: f64, size: f64, count: usize| {
        ((middle - radius / size) as usize)..((middle + radius / size + 1.0) as usize).min(count)
    };
    let cells = itertools::iproduct!(
        near(centre.y, pane.cell.height, pane.shape.0),
        near(centre.x, pane.cell.width, pane.shape.1)
    );
    let middles = cells.map(|(row, col)| Point::new(col as f64 + 0.5, row as f64 + 0.5));
    let inside = middles.filter(|middle| {
        ((middle.x - centre.x) * pane.cell.width).hypot((middle.y - centre.y) * pane.cell.height)
            <= radius
    });
    inside.map(|middle| pane.plane.place_at(middle.x, middle.y)).collect()
}
