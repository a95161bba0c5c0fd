//! A plane in the world, with the coordinates of an image on it.

use super::affine::Affine;
use super::place::Place;
use super::vector::Vec3;

/// Image coordinates are in cells, of which the first runs from (0, 0) to (1, 1). Depth is in slices.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    /// From image coordinates and a depth to the world.
    pub affine: Affine,
    pub depth: f64,
}

impl Plane {
    pub fn place_at(&self, x: f64, y: f64) -> Place {
        Place::of(Vec3([x, y, self.depth]), &self.affine)
    }

    /// A place's image coordinates and its depth.
    pub fn image_of(&self, place: Place) -> Vec3 {
        place.index_on(&self.affine)
    }
}
