//! A place in the world, which is kept apart from an index on some grid by its type.

use super::affine::Affine;
use super::vector::Vec3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place(pub Vec3);

impl Place {
    /// The place of an index on the grid that `affine` puts in the world.
    pub fn of(index: Vec3, affine: &Affine) -> Self {
        Self(affine.apply(index))
    }

    /// Its index on that grid. What is whole but for rounding comes back whole.
    pub fn index_on(self, affine: &Affine) -> Vec3 {
        let whole =
            |part: f64| if (part - part.round()).abs() < 1e-6 { part.round() } else { part };
        Vec3(affine.inverse().apply(self.0).0.map(whole))
    }
}
