//! The rays of one tile, from front to back.

use std::array;
use std::ops::Range;

use common::Volume;

use super::camera::Rays;
use super::sampler::Sampler;
use super::tiles::Tile;
use crate::Number;

/// A ray stops once so little light gets through.
const OPAQUE: f32 = 0.01;
/// Towards the lamp, and halfway between that and the camera: right, down and into the picture.
const LAMP: [f32; 3] = [-0.36, -0.48, -0.8];
const HALFWAY: [f32; 3] = [-0.1897, -0.2530, -0.9487];
/// What a surface that is turned from the lamp still gets, and what it gains by facing the camera.
const AMBIENT: f32 = 0.12;
const FILL: f32 = 0.22;

/// What a ray met. For a picture on black, a pixel is `colour * light + white * highlight`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// How much of the background is hidden, from 0 to 1. The rest is 0 where this is.
    pub opacity: f32,
    /// The diffuse light that reaches the camera, from 0 to `opacity`.
    pub light: f32,
    /// The lamp's reflection, from 0 to `opacity`.
    pub highlight: f32,
    /// The `[col, row, slice]` of the surface that hides the most.
    pub place: [f32; 3],
    /// How far that is behind the volume's centre, from -1 to 1 in halves of the volume's diagonal.
    pub depth: f32,
    /// Whether the ray starts inside something, where the camera clips it. `place` is then there.
    pub is_cut: bool,
}

impl Hit {
    pub(super) const NOTHING: Self = Self {
        opacity: 0.0,
        light: 0.0,
        highlight: 0.0,
        place: [0.0; 3],
        depth: 0.0,
        is_cut: false,
    };
}

pub(super) struct Tracer<'a, T> {
    sampler: Sampler<'a, T>,
    rays: &'a Rays,
    /// The change of index in one step, and 1 over that.
    forward: [f32; 3],
    per_index: [f32; 3],
    pub low: f32,
    /// The opacity of one step, for each unit of value above `low`.
    gain: f32,
}

/// A ray on its way.
pub(super) struct Ray {
    /// Its row and column in the picture.
    pixel: (usize, usize),
    origin: [f32; 3],
    /// The steps, with fractions, at which it enters and leaves the volume.
    enter: f32,
    leave: f32,
    /// The axis across whose face it enters, or `None` where it starts at the clipping plane.
    face: Option<usize>,
    /// The step up to which it has gathered opacity, or NaN before it has entered.
    passed: f32,
    /// The last step whose value is known, and that value.
    known: (f32, f32),
    /// The value at the step that it takes next.
    ahead: f32,
    hit: Hit,
    /// How much the surface at `hit.place` hides.
    heaviest: f32,
}

impl<'a, T: Number> Tracer<'a, T> {
    pub fn new(volume: &'a Volume<T>, rays: &'a Rays, ramp: Range<f64>) -> Self {
        let forward = rays.strides[2].map(|change| change as f32);
        Self {
            sampler: Sampler::new(volume),
            rays,
            forward,
            per_index: forward
                .map(|change| 1.0 / if change.abs() < 1e-12 { 1e-12 } else { change }),
            low: ramp.start as f32,
            gain: rays.step_length / ((ramp.end - ramp.start) as f32).max(1e-30),
        }
    }

    /// A test of whether any ray of `tile` may find a value above `low` from a step to the next.
    /// One look at a few voxels then stands for a sample on every ray.
    pub fn may_meet_something(&self, tile: &Tile) -> impl Fn(f32) -> bool {
        /// Allows for rounding.
        const MARGIN: f64 = 0.01;
        let [across, down, _] = self.rays.strides;
        let half = |pixels: &Range<usize>| (pixels.len() - 1) as f64 / 2.0;
        let (half_width, half_height) = (half(&tile.cols), half(&tile.rows));
        let middle =
            self.origin(tile.rows.start as f64 + half_height, tile.cols.start as f64 + half_width);
        let reach: [f32; 3] = array::from_fn(|i| {
            (across[i].abs() * half_width + down[i].abs() * half_height + MARGIN) as f32
        });
        let (first_entry, last_entry) = self.entries(tile);
        let voxel_rows = (2.0 * reach[1] + 2.0) * (2.0 * reach[2] + 2.0);
        let is_dearer_than_samples = voxel_rows > (3 * tile.rows.len() * tile.cols.len()) as f32;
        move |step| {
            let corner = |side: f32| {
                array::from_fn(|i| middle[i] + self.forward[i] * step + side * reach[i])
            };
            // A ray may enter between two steps, at a place that neither of them looks at.
            is_dearer_than_samples
                || (first_entry - 1.0..=last_entry + 1.0).contains(&step)
                || self.sampler.bound(corner(-1.0), corner(1.0)) > self.low
        }
    }

    /// Bounds on the steps at which a tile's rays enter the volume.
    fn entries(&self, tile: &Tile) -> (f32, f32) {
        let [rows, cols] = [&tile.rows, &tile.cols].map(|pixels| [pixels.start, pixels.end - 1]);
        let corners = [(0, 0), (0, 1), (1, 0), (1, 1)]
            .map(|(row, col)| self.origin(rows[row] as f64, cols[col] as f64));
        let mut entries = (self.rays.clip, self.rays.clip);
        for axis in 0..3 {
            let nears = corners.map(|origin| self.crossings(origin, axis).0);
            entries.0 = entries.0.max(nears.into_iter().fold(f32::INFINITY, f32::min));
            entries.1 = nears.into_iter().fold(entries.1, f32::max);
        }
        entries
    }

    /// Follows the rays of `tile` through `steps`, which must hold every one at which they may meet
    /// something, and calls `found` for each that does. `bundle` is working memory.
    #[inline]
    pub fn trace(
        &self,
        tile: &Tile,
        steps: impl Iterator<Item = f32>,
        bundle: &mut Vec<Ray>,
        mut found: impl FnMut(usize, usize, Hit),
    ) {
        let mut finish = |ray: &Ray| {
            if ray.hit.opacity > 0.0 {
                found(ray.pixel.0, ray.pixel.1, ray.hit);
            }
        };
        bundle.clear();
        for row in tile.rows.clone() {
            bundle.extend(
                tile.cols
                    .clone()
                    .map(|col| self.start(row, col))
                    .filter(|ray| ray.enter < ray.leave),
            );
        }
        for step in steps {
            // With no branch between them, the processor works on several samples at once.
            for ray in bundle.iter_mut() {
                ray.ahead = self.value(ray, step);
            }
            let mut index = 0;
            while let Some(ray) = bundle.get_mut(index) {
                self.advance(ray, step);
                if step > ray.leave || ray.hit.opacity > 1.0 - OPAQUE {
                    finish(&bundle.swap_remove(index));
                } else {
                    index += 1;
                }
            }
            if bundle.is_empty() {
                break;
            }
        }
        bundle.iter().for_each(finish);
    }

    #[inline(always)]
    fn origin(&self, row: f64, col: f64) -> [f32; 3] {
        let Rays { origin, strides, .. } = self.rays;
        array::from_fn(|i| (origin[i] + strides[0][i] * col + strides[1][i] * row) as f32)
    }

    /// The steps at which a ray crosses the volume's two faces on one axis, the nearer first.
    #[inline(always)]
    fn crossings(&self, origin: [f32; 3], axis: usize) -> (f32, f32) {
        let step_at = |edge: f32| (edge - origin[axis]) * self.per_index[axis];
        let (a, b) = (step_at(-0.5), step_at(self.sampler.last()[axis] + 0.5));
        if a < b { (a, b) } else { (b, a) }
    }

    #[inline]
    fn start(&self, row: usize, col: usize) -> Ray {
        let origin = self.origin(row as f64, col as f64);
        let (mut enter, mut leave, mut face) = (self.rays.clip, f32::INFINITY, None);
        for axis in 0..3 {
            let (near, far) = self.crossings(origin, axis);
            if near > enter {
                (enter, face) = (near, Some(axis));
            }
            leave = if far < leave { far } else { leave };
        }
        let (passed, known) = (f32::NAN, (f32::NAN, 0.0));
        Ray {
            pixel: (row, col),
            origin,
            enter,
            leave,
            face,
            passed,
            known,
            ahead: 0.0,
            hit: Hit::NOTHING,
            heaviest: 0.0,
        }
    }

    /// Takes the sample at `step`, and if that is inside something, passes through it.
    #[inline(always)]
    fn advance(&self, ray: &mut Ray, step: f32) {
        if step + 1.0 <= ray.enter {
            return;
        }
        if ray.passed.is_nan() {
            ray.passed = ray.enter;
            if step <= ray.enter {
                self.enter(ray);
            }
        }
        if step <= ray.passed || step > ray.leave || ray.hit.opacity > 1.0 - OPAQUE {
            return;
        }
        let value = ray.ahead;
        if value > self.low {
            let before = if step - 1.0 > ray.passed { step - 1.0 } else { ray.passed };
            let outside = if ray.known.0 == before { ray.known.1 } else { self.value(ray, before) };
            let surface = self.find_surface(ray, (before, outside), (step, value));
            ray.passed = self.pass_through(ray, surface, None).max(step);
        }
        ray.known = (step, value);
    }

    /// If a ray starts inside something, the volume's own face or the clipping plane is the surface.
    fn enter(&self, ray: &mut Ray) {
        if self.value(ray, ray.enter) > self.low {
            let normal =
                ray.face.map_or([0.0, 0.0, 1.0], |axis| self.rays.to_camera.map(|way| way[axis]));
            ray.passed = self.pass_through(ray, ray.enter, Some(normal));
            if ray.face.is_none() {
                ray.hit = Hit { place: self.place(ray, ray.enter), is_cut: true, ..ray.hit };
                ray.heaviest = f32::INFINITY;
            }
        }
    }

    #[inline(always)]
    fn place(&self, ray: &Ray, step: f32) -> [f32; 3] {
        array::from_fn(|axis| ray.origin[axis] + self.forward[axis] * step)
    }

    #[inline(always)]
    fn value(&self, ray: &Ray, step: f32) -> f32 {
        self.sampler.value(self.place(ray, step))
    }

    /// Where the value rises past `low`, between a step and its value outside and those inside.
    #[inline]
    fn find_surface(&self, ray: &Ray, outside: (f32, f32), inside: (f32, f32)) -> f32 {
        let between = |(near, below): (f32, f32), (far, above): (f32, f32)| {
            let share = (self.low - below) / (above - below);
            near + (far - near) * if (0.0..=1.0).contains(&share) { share } else { 1.0 }
        };
        let step = between(outside, inside);
        let guess = (step, self.value(ray, step));
        if guess.1 > self.low { between(outside, guess) } else { between(guess, inside) }
    }

    /// Gathers the opacity of the material that starts at `surface`, lights it once, and returns
    /// the step at which it ends.
    ///
    /// The samples are counted from the surface and not from the camera. Otherwise their distance
    /// from it would change across the picture, and show as rings.
    #[inline]
    fn pass_through(&self, ray: &mut Ray, surface: f32, normal: Option<[f32; 3]>) -> f32 {
        let mut clear = 1.0 - ray.hit.opacity;
        let mut hidden = 0.0;
        let mut moment = 0.0;
        let mut step = surface + 0.5f32.min((ray.leave - surface) / 2.0);
        while step <= ray.leave && clear >= OPAQUE {
            let opacity = (self.value(ray, step) - self.low) * self.gain;
            if opacity.is_nan() || opacity <= 0.0 {
                break;
            }
            let share = clear * if opacity < 1.0 { opacity } else { 1.0 };
            hidden += share;
            moment += share * step;
            clear -= share;
            step += 1.0;
        }
        if hidden > 0.0 {
            // Deep inside something even, the gradient is only noise.
            let middle = (moment / hidden).min(surface + 1.0);
            let place = self.place(ray, middle);
            let normal = normal.unwrap_or_else(|| {
                let gradient = self.sampler.gradient(place);
                let [right, down, forward] = self.rays.to_camera;
                [dot(right, gradient), dot(down, gradient), dot(forward, gradient)]
            });
            let (light, highlight) = shade(normal);
            ray.hit.opacity += hidden;
            ray.hit.light += hidden * light;
            ray.hit.highlight += hidden * highlight;
            if hidden > ray.heaviest {
                ray.heaviest = hidden;
                ray.hit.place = place;
                ray.hit.depth = 2.0 * middle / (self.rays.steps - 1) as f32 - 1.0;
            }
        }
        step
    }
}

#[inline(always)]
fn dot(a: [f32; 3], b: [f32; 3]) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// The diffuse light and the highlight on a surface, by Blinn and Phong's model. The normal may
/// have any length, and point to either side.
#[inline]
fn shade(normal: [f32; 3]) -> (f32, f32) {
    let length = dot(normal, normal).sqrt();
    let scale = -(1.0 / length).copysign(normal[2]);
    let normal =
        if length.is_normal() { normal.map(|part| part * scale) } else { [0.0, 0.0, -1.0] };
    let lit = dot(normal, LAMP).max(0.0);
    let light = AMBIENT - FILL * normal[2] + (1.0 - AMBIENT - FILL) * lit;
    (light, dot(normal, HALFWAY).clamp(0.0, 1.0).powi(32))
}
