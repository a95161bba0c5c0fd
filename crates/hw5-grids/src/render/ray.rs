//! One ray, from front to back.

use std::array;
use std::ops::Range;

use common::Volume;

use super::camera::Rays;
use super::sampler::Sampler;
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
struct Ray {
    origin: [f32; 3],
    /// The steps, with fractions, at which it enters and leaves the volume.
    enter: f32,
    leave: f32,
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

    /// `steps` has a bit for each whole step at which the value may be above `low`.
    #[inline]
    pub fn trace(&self, row: usize, col: usize, steps: &[u64]) -> Option<Hit> {
        let Rays { origin, strides, clip, .. } = self.rays;
        let origin = array::from_fn(|i| {
            (origin[i] + strides[0][i] * col as f64 + strides[1][i] * row as f64) as f32
        });
        let mut ray =
            Ray { origin, enter: *clip, leave: f32::INFINITY, hit: Hit::NOTHING, heaviest: 0.0 };
        let mut face = None;
        for (axis, last) in self.sampler.last().into_iter().enumerate() {
            let [a, b] =
                [-0.5, last + 0.5].map(|edge| (edge - origin[axis]) * self.per_index[axis]);
            let (near, far) = if a < b { (a, b) } else { (b, a) };
            if near > ray.enter {
                ray.enter = near;
                face = Some(axis);
            }
            ray.leave = if far < ray.leave { far } else { ray.leave };
        }
        if ray.enter >= ray.leave {
            return None;
        }

        let mut passed = ray.enter;
        let entry_step = ray.enter as usize;
        let may_start_inside =
            steps.get(entry_step / 64).is_some_and(|word| word >> (entry_step % 64) & 1 == 1);
        if may_start_inside && self.value(&ray, ray.enter) > self.low {
            // The volume's own face, or the clipping plane, is the surface here.
            let normal =
                face.map_or([0.0, 0.0, 1.0], |axis| self.rays.to_camera.map(|way| way[axis]));
            passed = self.pass_through(&mut ray, passed, Some(normal));
            if face.is_none() {
                ray.hit = Hit { place: self.place(&ray, ray.enter), is_cut: true, ..ray.hit };
                ray.heaviest = f32::INFINITY;
            }
        }
        // The last step whose value is known, and that value.
        let mut known = (f32::NAN, 0.0);
        'steps: for (first, &word) in (0..).step_by(64).zip(steps) {
            let mut bits = word;
            while bits != 0 {
                let step = (first + bits.trailing_zeros() as i32) as f32;
                bits &= bits - 1;
                if step > ray.leave || ray.hit.opacity > 1.0 - OPAQUE {
                    break 'steps;
                }
                if step <= passed {
                    continue;
                }
                let value = self.value(&ray, step);
                if value > self.low {
                    let before = if step - 1.0 > passed { step - 1.0 } else { passed };
                    let outside =
                        if known.0 == before { known.1 } else { self.value(&ray, before) };
                    let surface = self.find_surface(&ray, (before, outside), (step, value));
                    passed = self.pass_through(&mut ray, surface, None).max(step);
                }
                known = (step, value);
            }
        }
        (ray.hit.opacity > 0.0).then_some(ray.hit)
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
                self.rays.to_camera.map(|way| dot(way, gradient))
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
