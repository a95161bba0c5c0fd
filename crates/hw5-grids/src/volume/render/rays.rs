//! A camera's rays, among the voxels.
//!
//! They are sampled where they cross the planes of voxels that face them most, so a sample takes
//! four voxels and not eight. Plane 0 lies just before the volume, and slab `n` between planes `n`
//! and `n + 1`.

use std::array;

use super::camera::Camera;
use super::quad::Quad;

pub(super) struct Rays {
    pub shape: [usize; 3],
    /// The two axes within a plane, and the one through the planes.
    pub axes: [usize; 3],
    /// The index at which the first pixel's ray crosses plane 0, and its change with each column,
    /// each row and each plane.
    origin: [f64; 3],
    per_col: [f64; 3],
    per_row: [f64; 3],
    pub forward: [f64; 3],
    planes_a_voxel: [f64; 3],
    /// How far that crossing is behind the volume's centre, and the change with a column and a row.
    distance: [f64; 3],
    /// The length of a ray within a slab.
    pub slab_length: f64,
    /// What is less than this far behind the volume's centre is removed.
    clip: f64,
    pub half_diagonal: f64,
    /// For each axis, a rise of value from voxel to voxel as a gradient in the camera's directions.
    pub to_camera: [Quad; 3],
}

impl Rays {
    /// `None` if there is nothing to see, or a length or an angle is not a usable number.
    pub fn new(camera: &Camera, shape: [usize; 3]) -> Option<Self> {
        let Camera { spacing, pixel_size, shift, .. } = *camera;
        let directions = camera.directions();
        let [right, down, ahead] =
            directions.map(|way| [0, 1, 2].map(|axis| way[axis] / spacing[axis]));
        let through = (0..3).max_by(|&a, &b| ahead[a].abs().total_cmp(&ahead[b].abs()))?;
        let slab_length = 1.0 / ahead[through].abs();
        let centre = shape.map(|side| (side as f64 - 1.0) / 2.0);

        // A step across the picture, and then along the ray until it is in the same plane again.
        let sheared = |way: [f64; 3]| {
            let back = -way[through] / ahead[through];
            (
                array::from_fn(|axis| pixel_size * (way[axis] + back * ahead[axis])),
                pixel_size * back,
            )
        };
        let ((per_col, col_distance), (per_row, row_distance)): (([f64; 3], _), _) =
            (sheared(right), sheared(down));
        let col = (camera.cols as f64 - 1.0) / 2.0 + shift[0];
        let row = (camera.rows as f64 - 1.0) / 2.0 + shift[1];
        let before = (centre[through] + 1.0) * slab_length;
        let origin: [f64; 3] = array::from_fn(|axis| {
            centre[axis] - before * ahead[axis] - col * per_col[axis] - row * per_row[axis]
        });
        let behind_centre = |index: [f64; 3]| {
            (0..3)
                .map(|axis| (index[axis] - centre[axis]) * spacing[axis] * directions[2][axis])
                .sum()
        };
        let finest = camera.finest_spacing();
        let squares = (0..3).map(|axis| (shape[axis] as f64 * spacing[axis]).powi(2));
        let is_usable = !shape.contains(&0)
            && finest > 0.0
            && pixel_size > 0.0
            && origin.iter().chain(&spacing).all(|value| value.is_finite());
        let forward = ahead.map(|change| change / ahead[through].abs());
        is_usable.then(|| Self {
            shape,
            axes: [[1, 2, 0], [0, 2, 1], [0, 1, 2]][through],
            origin,
            per_col,
            per_row,
            forward,
            planes_a_voxel: forward
                .map(|change| 1.0 / if change.abs() < 1e-12 { 1e-12 } else { change }),
            distance: [behind_centre(origin), col_distance, row_distance],
            slab_length,
            clip: camera.clip.map_or(f64::NEG_INFINITY, behind_centre),
            half_diagonal: squares.sum::<f64>().sqrt() / 2.0,
            to_camera: [0, 1, 2]
                .map(|axis| Quad::of([right, down, ahead].map(|way| way[axis] * finest))),
        })
    }

    /// The index at which a pixel's ray crosses plane 0.
    #[inline(always)]
    pub fn start(&self, col: usize, row: usize) -> [f64; 3] {
        let (col, row) = (real(col), real(row));
        let along =
            |axis: usize| self.origin[axis] + row * self.per_row[axis] + col * self.per_col[axis];
        [along(0), along(1), along(2)]
    }

    /// The planes, with fractions, at which a pixel's ray enters and leaves what is not clipped of
    /// the volume. If it enters through one of the volume's own faces, the axis across that.
    #[inline(always)]
    pub fn ends(&self, col: usize, row: usize, start: [f64; 3]) -> ([f32; 2], Option<u8>) {
        let cut = (self.clip - self.start_distance(col, row)) / self.slab_length;
        let (mut enter, mut leave, mut face) = (cut, f64::INFINITY, None);
        for (axis, start) in start.into_iter().enumerate() {
            let plane_at = |edge: f64| (edge - start) * self.planes_a_voxel[axis];
            let (a, b) = (plane_at(-0.5), plane_at(real(self.shape[axis]) - 0.5));
            let (near, far) = if a < b { (a, b) } else { (b, a) };
            if near > enter {
                (enter, face) = (near, Some(axis as u8));
            }
            leave = if far < leave { far } else { leave };
        }
        ([enter as f32, leave as f32], face)
    }

    /// How far a pixel's ray is behind the volume's centre at a plane, in halves of the diagonal.
    #[inline(always)]
    pub fn depth(&self, col: usize, row: usize, plane: f32) -> f32 {
        let distance = self.start_distance(col, row) + f64::from(plane) * self.slab_length;
        distance as f32 / self.half_diagonal as f32
    }

    #[inline(always)]
    fn start_distance(&self, col: usize, row: usize) -> f64 {
        self.distance[0] + real(row) * self.distance[2] + real(col) * self.distance[1]
    }
}

/// A signed number is converted in one instruction.
#[inline(always)]
fn real(count: usize) -> f64 {
    count as i64 as f64
}
