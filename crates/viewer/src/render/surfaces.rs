//! The surfaces that each pixel's ray meets, of several volumes, laid over one another in depth.

use common::{Grid, Pos};
use hw6_graphics::Color;

use super::blend::blend;

/// Those behind so many others hardly show.
const DEPTH: usize = 4;

#[derive(Clone, Copy)]
pub struct Surface {
    /// Away from the camera, in radii of the anatomy.
    pub distance: f32,
    pub color: Color,
}

impl Surface {
    pub const NONE: Self = Self { distance: f32::INFINITY, color: Color::BLACK.with_alpha(0) };
}

/// For each pixel, from the nearest back.
pub struct Surfaces(Grid<[Surface; DEPTH]>);

impl Surfaces {
    pub const BYTES_A_PIXEL: usize = (DEPTH + 2) * size_of::<Surface>();

    pub fn new(rows: usize, cols: usize) -> Self {
        Self(Grid::filled(rows, cols, [Surface::NONE; DEPTH]))
    }

    /// Adds those of a part of the picture, which starts at a corner.
    pub fn add(&mut self, (corner, part): (Pos, Grid<Surface>)) {
        for (pos, &surface) in part.indexed().filter(|(_, surface)| surface.color.alpha() > 0) {
            let known = &mut self.0[(corner.row + pos.row, corner.col + pos.col)];
            // The last place is kept for the nearest opaque one.
            let places = if surface.color.alpha() == 255 {
                &mut known[DEPTH - 1..]
            } else {
                &mut known[..DEPTH - 1]
            };
            if let Some(place) = places.iter().position(|other| surface.distance < other.distance) {
                places[place..].rotate_right(1);
                places[place] = surface;
            }
        }
    }

    pub fn over(&self, ground: Color) -> Grid<u32> {
        self.0.map(|surfaces| {
            let shown =
                surfaces.iter().filter(|surface| surface.distance <= surfaces[DEPTH - 1].distance);
            shown.rfold(ground.to_hex(), |pixel, surface| blend(pixel, surface.color))
        })
    }
}
