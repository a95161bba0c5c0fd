//! The camera and the light of a shaded pane, which the scan and every solid in it share.

use std::ops::Range;

use common::Pos;
use hw5_grids::{Camera, Hit};
use hw6_graphics::Color;
use hw6_graphics::internal::level;

use super::surfaces::Surface;
use crate::document::Rendering;
use crate::layout::Pane;
use crate::scan::Scan;
use crate::space::{Affine, Vec3};

const HIGHLIGHT: f32 = 0.2;
/// How much darker the back of the anatomy is than its front.
const FOG: f32 = 0.3;
const EXPOSURE: f32 = 1.1;
/// The widest hollow that is darkened, over the anatomy's radius. That is an eye socket in a head.
const HOLLOW_WIDTH: f64 = 0.2;

pub struct Stage {
    /// The picture's `(rows, cols)`.
    shape: (usize, usize),
    pixel_size: f64,
    rendering: Rendering,
    spacing: [f64; 3],
    /// From an index on the scan's grid to lengths to the right of the picture's middle, below it,
    /// and behind the anatomy's.
    to_view: Affine,
    /// Of the anatomy.
    radius: f64,
}

impl Stage {
    /// One pixel stands for a square of `coarseness` of the pane's.
    pub fn new(scan: &Scan, pane: &Pane, rendering: Rendering, coarseness: usize) -> Self {
        let [rows, cols] = [pane.rect.height(), pane.rect.width()]
            .map(|side| (side as usize).max(1).div_ceil(coarseness));
        let unit = pane.cell.width / pane.frame.width();
        let (shift, spacing) =
            ((pane.frame.center() - pane.rect.center()) * unit, scan.grid().proportions);
        let directions =
            Camera::new(0, 0, 1.0).turned(rendering.azimuth, rendering.elevation).directions();
        let turn = Affine {
            steps: [0, 1, 2].map(|axis| Vec3(directions.map(|way| way[axis] * spacing[axis]))),
            ..Affine::IDENTITY
        };
        let middle = turn.apply(Vec3(scan.ball().middle));
        Self {
            shape: (rows, cols),
            pixel_size: coarseness as f64 * unit,
            rendering,
            spacing,
            to_view: Affine { origin: Vec3([shift.x, shift.y, 0.0]) - middle, ..turn },
            radius: pane.cell.width / 2.0,
        }
    }

    /// `to_grid` takes the volume's indices to the scan's.
    pub fn shot_of(&self, shape: [usize; 3], to_grid: &Affine) -> Shot {
        let to_pixels =
            to_grid.then(&self.to_view).then(&Affine::scaling([1.0 / self.pixel_size; 3]));
        let [low, high] =
            to_pixels.bounds(Vec3([-0.5; 3]), Vec3(shape.map(|side| side as f64 - 0.5)));
        let within = |axis: usize, count: usize| -> Range<usize> {
            let [start, end] = [low[axis].floor() - 1.0, high[axis].ceil() + 1.0]
                .map(|edge| ((edge + count as f64 / 2.0) as usize).min(count));
            start..end
        };
        let (rows, cols) = (within(1, self.shape.0), within(0, self.shape.1));
        let shift = |axis: usize, pixels: &Range<usize>, count: usize| {
            low[axis].midpoint(high[axis])
                + (count as f64 - (pixels.start + pixels.end) as f64) / 2.0
        };
        let spacing = [0, 1, 2].map(|axis| self.spacing[axis] * to_grid.steps[axis][axis]);
        let camera = Camera::new(rows.len(), cols.len(), self.pixel_size)
            .spacing(spacing)
            .turned(self.rendering.azimuth, self.rendering.elevation)
            .shifted(shift(0, &cols, self.shape.1), shift(1, &rows, self.shape.0))
            .darkening_hollows(HOLLOW_WIDTH * self.radius)
            .adaptive();
        let diagonal = Vec3([0, 1, 2].map(|axis| shape[axis] as f64 * spacing[axis])).length();
        Shot {
            corner: Pos::new(rows.start, cols.start),
            camera,
            centre: (low[2].midpoint(high[2]) * self.pixel_size / self.radius) as f32,
            reach: (diagonal / 2.0 / self.radius) as f32,
        }
    }

    /// From an index on the scan's grid to the pixel of a sharp picture that it is drawn at, and
    /// its depth in pixels.
    pub fn to_pixels(&self, pane: &Pane) -> Affine {
        let middle = pane.rect.center();
        let scaling = Affine::scaling([1.0 / self.pixel_size; 3]);
        self.to_view.then(&Affine { origin: Vec3([middle.x, middle.y, 0.0]), ..scaling })
    }

    pub fn shape(&self) -> (usize, usize) {
        self.shape
    }
}

/// The pixels that one volume may cover, and the camera that takes just those.
pub struct Shot {
    pub corner: Pos,
    pub camera: Camera,
    /// How far the volume's centre is behind the anatomy's, and half its diagonal, in radii of that.
    centre: f32,
    reach: f32,
}

impl Shot {
    /// What a ray met, with up to this opacity. A cut face is not lit.
    #[inline]
    pub fn surface(&self, hit: &Hit, [red, green, blue]: [f32; 3], opacity: f32) -> Surface {
        if hit.opacity == 0.0 {
            return Surface::NONE;
        }
        let distance = self.centre + hit.depth * self.reach;
        let behind = (0.5 * (distance + 0.7)).clamp(0.0, 1.0);
        let exposure = EXPOSURE * (1.0 - FOG * behind) / hit.opacity;
        let (light, highlight, covered) = match hit.is_cut {
            true => (1.0, 0.0, 1.0),
            false => (exposure * hit.light, exposure * HIGHLIGHT * hit.highlight, hit.opacity),
        };
        let lit = |channel: f32| level(channel * light + highlight);
        let color = Color::rgb(lit(red), lit(green), lit(blue));
        Surface { distance, color: color.with_alpha(level(covered * opacity)) }
    }
}
