//! How a file's axes are turned and mirrored into the viewer's order.

use super::affine::Affine;
use super::vector::Vec3;

/// The patient's sides at the low and the high end of each axis.
pub const SIDES: [[&str; 2]; 3] = [["R", "L"], ["A", "P"], ["S", "I"]];
/// The ways in which the viewer's columns, rows and slices run: to the left, the back and the feet.
/// They are left-handed.
pub const VIEWER_AXES: [Vec3; 3] =
    [Vec3([-1.0, 0.0, 0.0]), Vec3([0.0, -1.0, 0.0]), Vec3([0.0, 0.0, -1.0])];

/// Each of the viewer's axes is the file's axis `source[axis]`, and runs backwards if `reversed`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reordering {
    pub source: [usize; 3],
    pub reversed: [bool; 3],
}

impl Reordering {
    pub const NONE: Self = Self { source: [0, 1, 2], reversed: [false; 3] };

    /// The reordering that brings a file's steps nearest to [`VIEWER_AXES`].
    pub fn nearest(steps: [Vec3; 3]) -> Self {
        let cosine = |axis: usize, stored: usize| VIEWER_AXES[axis].dot(steps[stored].unit());
        let fit = |source: &[usize; 3]| -> f64 {
            (0..3).map(|axis| cosine(axis, source[axis]).abs()).sum()
        };
        let orders = [[2, 1, 0], [2, 0, 1], [1, 2, 0], [1, 0, 2], [0, 2, 1], [0, 1, 2]];
        let best = orders.into_iter().max_by(|a, b| fit(a).total_cmp(&fit(b)));
        let source = best.unwrap_or([0, 1, 2]);
        Self { source, reversed: [0, 1, 2].map(|axis| cosine(axis, source[axis]) < 0.0) }
    }

    /// One value for each of the file's axes, put in the viewer's order.
    pub fn permute<T: Copy>(self, values: [T; 3]) -> [T; 3] {
        self.source.map(|stored| values[stored])
    }

    /// The viewer's axis that the file's axis `stored` becomes.
    pub fn axis_of(self, stored: usize) -> usize {
        self.source.iter().position(|&source| source == stored).unwrap_or(stored)
    }

    /// The sides toward which the file's axes run, such as "RAS".
    pub fn letters(self) -> String {
        let toward = |axis: usize| SIDES[axis][usize::from(!self.reversed[axis])];
        (0..3).map(|stored| toward(self.axis_of(stored))).collect()
    }

    /// The reordering that goes back to the file's order.
    pub fn inverse(self) -> Self {
        let source = [0, 1, 2].map(|stored| self.axis_of(stored));
        Self { source, reversed: source.map(|axis| self.reversed[axis]) }
    }

    /// From a reordered index to the index that it had in a volume of `stored_shape`.
    pub fn to_stored(self, stored_shape: [usize; 3]) -> Affine {
        let mut affine = Affine::IDENTITY;
        for (axis, stored) in self.source.into_iter().enumerate() {
            affine.steps[axis] = Vec3::along(stored);
            if self.reversed[axis] {
                affine.steps[axis] = affine.steps[axis] * -1.0;
                affine.origin[stored] = (stored_shape[stored] - 1) as f64;
            }
        }
        affine
    }
}
