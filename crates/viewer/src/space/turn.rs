//! A turn of the upright planes, and the grid that lies along the turned ones.

use super::affine::Affine;
use super::grid::VoxelGrid;
use super::place::Place;
use super::reordering::VIEWER_AXES;
use super::vector::Vec3;

/// Degrees about x, then y, then z, each by the right-hand rule about the world's fixed axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turn(pub [f64; 3]);

impl Turn {
    pub const UPRIGHT: Self = Self([0.0; 3]);

    fn rotation(self) -> Affine {
        let [x, y, z] = [0, 1, 2].map(|axis| rotation_about(axis, self.0[axis]));
        x.then(&y).then(&z)
    }

    /// This turn and then one about its own `axis`, to a hundredth of a degree.
    pub fn further(self, axis: usize, degrees: f64) -> Self {
        let [x, y, z] = rotation_about(axis, degrees).then(&self.rotation()).steps;
        let about_y = (-x[2]).clamp(-1.0, 1.0).asin();
        // At a right angle about y, the other two turns are about one line.
        let [about_x, about_z] = match x[2].abs() > 1.0 - 1e-12 {
            true => [0.0, (-y[0]).atan2(y[1])],
            false => [y[2].atan2(z[2]), x[1].atan2(x[0])],
        };
        Self(
            [about_x, about_y, about_z]
                .map(|radians| (100.0 * radians.to_degrees()).round() / 100.0),
        )
    }

    /// The grid along the turned planes that covers `grid`, is as fine, and has a voxel at `anchor`.
    /// It is `grid` itself if that lies so already.
    pub fn grid_over(self, grid: &VoxelGrid, anchor: Place) -> VoxelGrid {
        let (rotation, to_index) = (self.rotation(), grid.affine.inverse());
        let ways = VIEWER_AXES.map(|way| rotation.apply_to_step(way));
        let is_along = |axis: usize| {
            let drift =
                (grid.affine.steps[axis].unit() - ways[axis]).length() * grid.shape[axis] as f64;
            drift < 0.01
        };
        if (0..3).all(is_along) {
            return grid.clone();
        }
        let millimetres = Affine { steps: ways, origin: anchor.0 };
        let [low, high] = grid.bounds_under(&grid.affine.then(&millimetres.inverse()));
        // Very long voxels would otherwise be cut into countless short ones.
        let most_steps = 4.0 * grid.shape.iter().sum::<usize>() as f64;
        let spacing = [0, 1, 2].map(|axis| {
            let a_voxel = 1.0 / to_index.apply_to_step(ways[axis]).length();
            a_voxel.max((high[axis] - low[axis]) / most_steps)
        });
        let first = Vec3([0, 1, 2].map(|axis| (low[axis] / spacing[axis]).ceil()));
        let shape = [0, 1, 2].map(|axis| (high[axis] / spacing[axis] - first[axis]) as usize + 1);
        let shift = Affine { origin: first, ..Affine::IDENTITY };
        let is_measured = grid.spacing.iter().all(Option::is_some);
        VoxelGrid {
            shape,
            affine: shift.then(&Affine::scaling(spacing)).then(&millimetres),
            space: grid.space,
            spacing: spacing.map(|side| is_measured.then_some(side)),
            proportions: spacing,
        }
    }
}

fn rotation_about(axis: usize, degrees: f64) -> Affine {
    let (sin, cos) = (degrees % 360.0).to_radians().sin_cos();
    let (from, to) = ((axis + 1) % 3, (axis + 2) % 3);
    let mut rotation = Affine::IDENTITY;
    rotation.steps[from] = Vec3::along(from) * cos + Vec3::along(to) * sin;
    rotation.steps[to] = Vec3::along(to) * cos - Vec3::along(from) * sin;
    rotation
}
