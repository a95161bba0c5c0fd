use std::ops::Range;

use hw6_graphics::{Canvas, Color, Ellipse, Point, Stroke, Vector};

/// Draws a face in its own units, in which the outline is a circle of radius 1 around (0, 0).
pub(super) struct Pen<'a> {
    pub canvas: &'a mut dyn Canvas,
    pub face: Ellipse,
}

impl Pen<'_> {
    pub fn oval(&mut self, center: (f64, f64), radii: (f64, f64), color: Color) {
        self.canvas.fill_ellipse(self.ellipse(center, radii), color);
    }

    /// A circle, which stays round on a face that is not.
    pub fn dot(&mut self, center: (f64, f64), radius: f64, color: Color) {
        self.canvas.fill_circle(self.place(center), radius * self.unit(), color);
    }

    /// An arc between angles in degrees, clockwise from the right.
    pub fn arc(
        &mut self,
        center: (f64, f64),
        radii: (f64, f64),
        degrees: Range<f64>,
        line: (f64, Color),
    ) {
        let angles = degrees.start.to_radians()..degrees.end.to_radians();
        let stroke = Stroke::new(line.0 * self.unit(), line.1);
        self.canvas.stroke_arc(self.ellipse(center, radii), angles, stroke);
    }

    /// A rounded shape with left and right alike. `half` is the polygon that its right side hugs.
    pub fn blob(&mut self, half: &[(f64, f64)], color: Color) {
        let mirrored = half.iter().rev().map(|&(x, y)| (-x, y));
        let corners = half.iter().copied().chain(mirrored).map(|corner| self.place(corner));
        let rounds = (self.unit().log2() / 2.0).clamp(1.0, 7.0).ceil() as usize;
        self.canvas.fill_polygon(&rounded(corners.collect(), rounds), color);
    }

    fn unit(&self) -> f64 {
        self.face.radius_x.min(self.face.radius_y)
    }

    fn place(&self, (x, y): (f64, f64)) -> Point {
        self.face.center + Vector::new(x * self.face.radius_x, y * self.face.radius_y)
    }

    fn ellipse(&self, center: (f64, f64), (x, y): (f64, f64)) -> Ellipse {
        Ellipse::new(self.place(center), x * self.face.radius_x, y * self.face.radius_y)
    }
}

/// Chaikin's method: cuts every corner off, and then the new corners.
fn rounded(corners: Vec<Point>, rounds: usize) -> Vec<Point> {
    if rounds == 0 {
        return corners;
    }
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    let cuts = sides.flat_map(|(&from, &to)| [0.25, 0.75].map(|share| from + (to - from) * share));
    rounded(cuts.collect(), rounds - 1)
}
