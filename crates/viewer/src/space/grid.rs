//! A regular grid of voxels in the viewer's order.

use common::Axis;

use super::affine::Affine;
use super::geometry::Space;
use super::place::Place;
use super::reordering::VIEWER_AXES;
use super::vector::Vec3;

/// The plane that is seen along each axis.
pub const PLANE_NAMES: [&str; 3] = ["sagittal", "coronal", "axial"];

#[derive(Clone, Debug, PartialEq)]
pub struct VoxelGrid {
    pub shape: [usize; 3],
    /// From an index to the world. It means nothing to a user unless `space` is known.
    pub affine: Affine,
    pub space: Option<Space>,
    /// Millimetres along each axis, where that is known.
    pub spacing: [Option<f64>; 3],
    /// The spacing, with any unknown side taken to be like a known one.
    pub proportions: [f64; 3],
}

impl VoxelGrid {
    pub fn side(&self, axis: Axis) -> usize {
        self.shape[axis.index()]
    }

    pub fn place_of(&self, index: Vec3) -> Place {
        Place::of(index, &self.affine)
    }

    pub fn index_of(&self, place: Place) -> Vec3 {
        place.index_on(&self.affine)
    }

    /// The centre of the middle voxel.
    pub fn middle(&self) -> Place {
        self.place_of(self.shape.map(|side| side / 2).into())
    }

    /// The smallest side of a voxel, in the unit of its proportions.
    pub fn finest(&self) -> f64 {
        self.proportions.into_iter().fold(f64::INFINITY, f64::min)
    }

    /// The grid's length along `axis`, in the unit of its proportions.
    pub fn extent(&self, axis: Axis) -> f64 {
        self.side(axis) as f64 * self.proportions[axis.index()]
    }

    /// The least and the greatest coordinates that the voxels cover, after `map`.
    pub fn bounds_under(&self, map: &Affine) -> [Vec3; 2] {
        let half = Vec3([0.5; 3]);
        map.bounds(half * -1.0, Vec3::from(self.shape) - half)
    }

    /// The least and the greatest world coordinates that the voxels cover.
    pub fn bounds(&self) -> [Vec3; 2] {
        self.bounds_under(&self.affine)
    }

    /// The largest angle, in degrees, between an axis and the direction that it stands for.
    pub fn obliquity(&self) -> f64 {
        let cosines = (0..3).map(|axis| VIEWER_AXES[axis].dot(self.affine.steps[axis].unit()));
        cosines.map(|cosine| cosine.abs().min(1.0).acos().to_degrees()).fold(0.0, f64::max)
    }
}
