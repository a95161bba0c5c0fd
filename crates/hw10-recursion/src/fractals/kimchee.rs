use std::collections::VecDeque;

use hw6_graphics::{Canvas, Color, Ellipse, Point, Size, Vector};

use super::may_show;
use super::pen::Pen;

const OUTLINE: Color = Color::hex(0xe58ba5);
const SKIN: Color = Color::hex(0xffd9e0);
const CHIN: Color = Color::hex(0xffecef);
const BLUSH: Color = Color::hex(0xffadc0);
const INK: Color = Color::hex(0x3a1f33);
const LIP: Color = Color::hex(0x9c3359);
const STALK: Color = Color::hex(0xf590b0);
const FROND: Color = Color::hex(0xe8457f);
const FROND_TIP: Color = Color::hex(0xffb3cf);

/// The right-hand gills: where each leaves the face, in degrees clockwise from the right, and how
/// many degrees it curls on its way.
const GILLS: [(f64, f64); 3] = [(-51.0, -18.0), (-17.0, -16.0), (15.0, -6.0)];
/// A stalk's length and its width at the face, in the face's shorter radius.
const STALK_LENGTH: f64 = 1.12;
const STALK_WIDTH: f64 = 0.25;
const STALK_STEPS: usize = 24;
/// The steps at which a pair of trees grows from the stalk.
const TREE_STEPS: [usize; 4] = [8, 13, 18, 22];
/// A first trunk's height, in widths. Its branches are squares.
const TRUNK_HEIGHT: f64 = 2.3;
/// How far a whole tree reaches from the top of its trunk, in widths of that.
const CROWN_REACH: f64 = 3.7;
/// A narrower branch, in pixels, does not fork.
const SMALLEST_BRANCH: f64 = 1.2;

/// Draws the oval, pale pink face of Kimchee the axolotl, without gills.
pub fn draw_kimchee_face(canvas: &mut dyn Canvas, center: impl Into<Point>, size: impl Into<Size>) {
    let Some(face) = face(center.into(), size.into()) else { return };
    let mut pen = Pen { canvas, face };
    pen.oval((0.0, 0.0), (1.0, 1.0), OUTLINE);
    pen.oval((0.0, 0.0), (0.975, 0.965), SKIN);
    pen.oval((0.0, 0.55), (0.62, 0.37), CHIN);
    pen.dot((0.0, -0.72), 0.04, BLUSH);
    for side in [-1.0, 1.0] {
        pen.dot((0.15 * side, -0.62), 0.03, BLUSH);
        pen.oval((0.71 * side, 0.25), (0.15, 0.13), BLUSH);
        pen.dot((0.57 * side, -0.12), 0.165, INK);
        pen.dot((0.57 * side - 0.035, -0.18), 0.058, Color::WHITE);
        pen.dot((0.57 * side + 0.045, -0.06), 0.025, Color::WHITE);
        pen.dot((0.09 * side, 0.06), 0.022, OUTLINE);
    }
    pen.blob(&[(0.08, 0.42), (0.3, 0.35), (0.22, 0.62), (0.07, 0.68)], LIP);
    pen.oval((0.0, 0.595), (0.12, 0.07), STALK);
    pen.arc((0.0, 0.08), (0.58, 0.33), 25.0..155.0, (0.05, LIP));
}

/// Draws Kimchee's six gills around a face of that `center` and `size`, and never over it.
///
/// Each gill is a stalk lined with Pythagoras trees of `level` levels. Level 0 has no gills.
pub fn draw_gills(
    canvas: &mut dyn Canvas,
    center: impl Into<Point>,
    size: impl Into<Size>,
    level: usize,
) {
    let Some(face) = face(center.into(), size.into()).filter(|_| level > 0) else { return };
    for mirror in [-1.0, 1.0] {
        let mut painter = GillPainter { canvas, face, mirror };
        GILLS.into_iter().for_each(|gill| painter.gill(gill, level));
    }
}

fn face(center: Point, Size { width, height }: Size) -> Option<Ellipse> {
    (width > 0.0 && height > 0.0).then(|| Ellipse::new(center, width / 2.0, height / 2.0))
}

/// Works on the right-hand side, from the middle of the face, and mirrors only as it paints.
struct GillPainter<'a> {
    canvas: &'a mut dyn Canvas,
    face: Ellipse,
    mirror: f64,
}

impl GillPainter<'_> {
    fn gill(&mut self, (root, curl): (f64, f64), level: usize) {
        let rim = Ellipse { center: Point::default(), ..self.face };
        let (unit, root) = (rim.radius_x.min(rim.radius_y), root.to_radians());
        let way = Vector::from_angle(root);
        // A stalk that leaves square to the rim cannot lean back over it, whatever the oval.
        let outward = Vector::new(way.x * rim.radius_y, way.y * rim.radius_x);
        let spread = STALK_WIDTH * unit / outward.length();
        let foot = (-4..=4).map(|step| rim.point_at(root + spread * f64::from(step) / 8.0));
        let mut outline: VecDeque<Point> = foot.collect();

        let mut spine = rim.point_at(root);
        for step in 1..=STALK_STEPS {
            let share = step as f64 / STALK_STEPS as f64;
            let heading = outward.y.atan2(outward.x) + curl.to_radians() * share * share;
            let ahead = Vector::from_angle(heading);
            spine += ahead * (STALK_LENGTH * unit / STALK_STEPS as f64);
            let half = ahead.perpendicular() * (STALK_WIDTH / 2.0 * unit * (1.0 - 0.7 * share));
            outline.push_front(spine - half);
            outline.push_back(spine + half);
            if TREE_STEPS.contains(&step) {
                let width = 0.082 * unit * (1.0 - 1.6 * (share - 0.65).powi(2));
                for side in [-1.0, 1.0] {
                    let up = Vector::from_angle(heading + side * (1.05 - 0.3 * share)) * width;
                    self.tree(spine + half * (0.45 * side), up, level, 0);
                }
            } else if step == STALK_STEPS {
                let up = ahead * (2.0 * half.length());
                self.tree(spine - up * 0.4, up, level, 0);
                outline.extend([
                    spine + half * 0.6 + up * 0.5,
                    spine + up * 0.7,
                    spine - half * 0.6 + up * 0.5,
                ]);
            }
        }
        self.fill(outline.make_contiguous(), STALK);
    }

    /// A Pythagoras tree: a trunk, a right triangle on it, and a smaller tree on each of the
    /// triangle's legs. `up` points along the trunk from its `root`, and is as long as that is wide.
    fn tree(&mut self, root: Point, up: Vector, level: usize, depth: usize) {
        let top = root + up * if depth == 0 { TRUNK_HEIGHT } else { 1.0 };
        let width = up.length();
        if !may_show(self.canvas, self.place(top), width * CROWN_REACH) {
            return;
        }
        let half = up.perpendicular() * 0.5;
        let (left, apex, right) = (top - half, top + up * 0.5, top + half);
        if level > 1 && width >= SMALLEST_BRANCH {
            for (from, leg) in [(left, apex - left), (apex, right - apex)] {
                self.tree(from + leg * 0.5, -leg.perpendicular(), level - 1, depth + 1);
            }
        }
        let color = FROND.mix(FROND_TIP, (depth as f64 / 5.0).sin().powi(2));
        self.fill(&[root - half, left, apex, right, root + half], color);
    }

    fn place(&self, point: Point) -> Point {
        self.face.center + Vector::new(self.mirror * point.x, point.y)
    }

    fn fill(&mut self, points: &[Point], color: Color) {
        let placed: Vec<Point> = points.iter().map(|&point| self.place(point)).collect();
        self.canvas.fill_polygon(&placed, color);
    }
}
