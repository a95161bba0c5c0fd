//! The direction in which values rise, from the 4³ voxels around a place.
//!
//! It is the gradient of a spline, which bends smoothly from one voxel to the next. Straight lines
//! between voxels would show as terraces.

use super::quad::Quad;
use super::sampler::{BATCH, Cube, Voxels};

/// How four voxels in a line count, as polynomials in the place between the middle two, from the
/// cube down. All are six times too great.
type Spline = [[f32; 4]; 4];

/// The cubic B-spline, and its derivative.
const FINE: [Spline; 2] = [
    [[-1.0, 3.0, -3.0, 1.0], [3.0, -6.0, 3.0, 0.0], [-3.0, 0.0, 3.0, 0.0], [1.0, 4.0, 1.0, 0.0]],
    [[0.0; 4], [-3.0, 9.0, -9.0, 3.0], [6.0, -12.0, 6.0, 0.0], [-3.0, 0.0, 3.0, 0.0]],
];
/// The mean of three slices, and central differences. An edge counts nearly the same wherever it lies
/// in a thick slice, so the slices leave no rings.
const BROAD: [Spline; 2] = [
    [[0.0; 4], [0.0; 4], [-2.0, 0.0, 0.0, 2.0], [2.0, 2.0, 2.0, 0.0]],
    [[0.0; 4], [0.0; 4], [3.0, -3.0, -3.0, 3.0], [-3.0, 0.0, 3.0, 0.0]],
];
/// Voxels that are so many times longer than the finest get the broad spline.
const THICK: f64 = 1.25;

pub(super) struct Gradients<'a> {
    voxels: &'a dyn Voxels,
    /// For each axis, with its derivative.
    splines: [[[Quad; 4]; 2]; 3],
}

impl<'a> Gradients<'a> {
    pub fn new(voxels: &'a dyn Voxels, spacing: [f64; 3], finest: f64) -> Self {
        let splines = spacing.map(|side| if side > THICK * finest { BROAD } else { FINE });
        Self { voxels, splines: splines.map(|pair| pair.map(|spline| spline.map(Quad))) }
    }

    /// Replaces each place by the gradient there, along each axis and in no particular unit.
    pub fn find(&self, places: &mut [Quad]) {
        let mut firsts = [[0; 3]; BATCH];
        let mut cubes = [Cube::default(); BATCH];
        let mut lines = [[Quad::ZERO; 3]; BATCH];
        for batch in places.chunks_mut(BATCH) {
            for (place, first) in batch.iter_mut().zip(&mut firsts) {
                let (next, [col, row, slice, _]) = (*place + 0.5).round();
                *first = [col as i32 - 2, row as i32 - 2, slice as i32 - 2];
                *place = *place + 1.0 - next;
            }
            self.voxels.cubes(&firsts[..batch.len()], &mut cubes);
            for ((shares, cube), lines) in batch.iter().zip(&cubes).zip(&mut lines) {
                self.blend(cube, shares, lines);
            }
            for (gradient, [x, y, z]) in batch.iter_mut().zip(&lines) {
                *gradient = Quad([x.sum(), y.sum(), z.sum(), 0.0]);
            }
        }
    }

    /// Leaves only the sums along a row to be done. If this were inlined, the compiler would take
    /// its vectors apart.
    #[inline(never)]
    fn blend(&self, cube: &Cube, shares: &Quad, lines: &mut [Quad; 3]) {
        #[inline(always)]
        fn weights([[a, b, c, d], [_, e, f, g]]: [[Quad; 4]; 2], t: f32) -> [Quad; 2] {
            [((a * t + b) * t + c) * t + d, (e * t + f) * t + g]
        }
        #[inline(always)]
        fn weighed(lines: [Quad; 4], Quad([a, b, c, d]): Quad) -> Quad {
            (lines[0] * a + lines[1] * b) + (lines[2] * c + lines[3] * d)
        }
        let [x, x_slopes] = weights(self.splines[0], shares.0[0]);
        let [y, y_slopes] = weights(self.splines[1], shares.0[1]);
        let [z, z_slopes] = weights(self.splines[2], shares.0[2]);
        let [mut values, mut rises] = [[Quad::ZERO; 4]; 2];
        for row in 0..4 {
            let slices = [cube[0][row], cube[1][row], cube[2][row], cube[3][row]];
            (values[row], rises[row]) = (weighed(slices, z), weighed(slices, z_slopes));
        }
        *lines =
            [weighed(values, y) * x_slopes, weighed(values, y_slopes) * x, weighed(rises, y) * x];
    }
}
