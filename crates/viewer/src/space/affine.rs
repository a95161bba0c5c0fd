//! Maps from one system of coordinates to another.

use super::vector::Vec3;

/// Takes `[i, j, k]` to `origin + i * steps[0] + j * steps[1] + k * steps[2]`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Affine {
    pub steps: [Vec3; 3],
    pub origin: Vec3,
}

impl Affine {
    pub const IDENTITY: Self = Self {
        steps: [Vec3([1.0, 0.0, 0.0]), Vec3([0.0, 1.0, 0.0]), Vec3([0.0, 0.0, 1.0])],
        origin: Vec3([0.0; 3]),
    };

    #[inline]
    pub fn apply(&self, place: Vec3) -> Vec3 {
        self.origin + self.apply_to_step(place)
    }

    /// What becomes of the difference between two places.
    #[inline]
    pub fn apply_to_step(&self, step: Vec3) -> Vec3 {
        self.steps[0] * step[0] + self.steps[1] * step[1] + self.steps[2] * step[2]
    }

    /// The map that applies this one and then `next`.
    pub fn then(&self, next: &Self) -> Self {
        let steps = self.steps.map(|step| next.apply_to_step(step));
        Self { steps, origin: next.apply(self.origin) }
    }

    /// The map that multiplies each coordinate by its factor.
    pub fn scaling(factors: [f64; 3]) -> Self {
        Self { steps: [0, 1, 2].map(|axis| Vec3::along(axis) * factors[axis]), ..Self::IDENTITY }
    }

    /// The directions along which FSL gives a vector's parts: those of the voxels, with the first
    /// reversed if they are right-handed.
    pub fn fsl_axes(&self) -> Self {
        let [first, second, third] = self.steps.map(Vec3::unit);
        let sign = if self.determinant() > 0.0 { -1.0 } else { 1.0 };
        Self { steps: [first * sign, second, third], origin: Vec3::default() }
    }

    /// The volume of the image of a unit cube. It is negative if the map mirrors.
    pub fn determinant(&self) -> f64 {
        self.steps[0].cross(self.steps[1]).dot(self.steps[2])
    }

    /// Whether its steps are further from square than a header's rounding would leave them.
    pub fn is_sheared(&self) -> bool {
        let [a, b, c] = self.steps.map(Vec3::unit);
        [a.dot(b), a.dot(c), b.dot(c)].iter().any(|cosine| cosine.abs() >= 1e-3)
    }

    pub fn inverse(&self) -> Self {
        let [a, b, c] = self.steps;
        let rows = [b.cross(c), c.cross(a), a.cross(b)];
        let determinant = self.determinant();
        let steps = [0, 1, 2].map(|column| Vec3(rows.map(|row| row[column] / determinant)));
        let unshifted = Self { steps, origin: Vec3::default() };
        Self { steps, origin: unshifted.apply(self.origin) * -1.0 }
    }

    /// The 4 by 4 matrix, row by row.
    pub fn rows(&self) -> [[f64; 4]; 4] {
        let [a, b, c] = self.steps;
        // Adding zero turns -0 into 0.
        let row = |axis: usize| [a, b, c, self.origin].map(|column| column[axis] + 0.0);
        [row(0), row(1), row(2), [0.0, 0.0, 0.0, 1.0]]
    }

    /// The least and the greatest coordinates of the image of the box from `low` to `high`.
    pub fn bounds(&self, low: Vec3, high: Vec3) -> [Vec3; 2] {
        let middle = self.apply((low + high) * 0.5);
        let half = (high - low) * 0.5;
        let reach = |axis: usize| (0..3).map(|i| (self.steps[i][axis] * half[i]).abs()).sum();
        let reach = Vec3([0, 1, 2].map(reach));
        [middle - reach, middle + reach]
    }
}
