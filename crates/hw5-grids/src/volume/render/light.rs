//! The lamp, and what a ray brings back.

use super::quad::Quad;

/// Towards the lamp, and halfway between that and the camera: right, down and into the picture.
const LAMP: [f32; 3] = [-0.36, -0.48, -0.8];
const HALFWAY: [f32; 3] = [-0.1897, -0.2530, -0.9487];
/// What a surface that is turned from the lamp still gets, and what it gains by facing the camera.
const AMBIENT: f32 = 0.12;
const FILL: f32 = 0.22;

/// What a ray met. For a picture on black, a pixel is `color * light + white * highlight`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
// In this order, the numbers are interpolated four at a time.
#[repr(C)]
pub struct Hit {
    /// How much of the background is hidden, from 0 to 1. The rest is 0 where this is.
    pub opacity: f32,
    /// The red, green and blue of the tissues, from 0 to 1, mixed by the light that each gives.
    pub color: [f32; 3],
    /// The diffuse light that reaches the camera, from 0 to `opacity`.
    pub light: f32,
    /// The lamp's reflection, from 0 to `opacity`.
    pub highlight: f32,
    /// The `[col, row, slice]` of the surface that hides the most.
    pub place: [f32; 3],
    /// How far behind the volume's centre the tissues are, by the square of the share that each
    /// hides. It goes from -1 to 1, in halves of the volume's diagonal.
    pub depth: f32,
    /// Whether the ray starts inside something, where the camera clips it. `place` is then there.
    pub is_cut: bool,
}

impl Hit {
    pub(super) const NOTHING: Self = Self {
        opacity: 0.0,
        color: [0.0; 3],
        light: 0.0,
        highlight: 0.0,
        place: [0.0; 3],
        depth: 0.0,
        is_cut: false,
    };

    /// This share of the way to another hit.
    #[inline(always)]
    pub(super) fn towards(&self, other: &Self, share: f32) -> Self {
        let mix = |from: f32, to: f32| from + (to - from) * share;
        let mix_each = |[a, b, c]: [f32; 3], [d, e, f]: [f32; 3]| [mix(a, d), mix(b, e), mix(c, f)];
        Self {
            opacity: mix(self.opacity, other.opacity),
            color: mix_each(self.color, other.color),
            light: mix(self.light, other.light),
            highlight: mix(self.highlight, other.highlight),
            place: mix_each(self.place, other.place),
            depth: mix(self.depth, other.depth),
            is_cut: self.is_cut,
        }
    }
}

#[inline(always)]
fn dot(a: [f32; 3], b: [f32; 3]) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// The diffuse light and the highlight on a surface, by Blinn and Phong's model. The normal may
/// have any length, and point to either side. With no length, it faces the camera.
#[inline(always)]
pub(super) fn shade(Quad([x, y, z, _]): Quad) -> (f32, f32) {
    let square = dot([x, y, z], [x, y, z]);
    let (normal, square) = if square > f32::MIN_POSITIVE && square < f32::INFINITY {
        ([x, y, z], square)
    } else {
        ([0.0, 0.0, 1.0], 1.0)
    };
    let scale = (1.0 / square.sqrt()).copysign(-normal[2]);
    let at_least = |least: f32, value: f32| if value > least { value } else { least };
    let direct = at_least(0.0, dot(normal, LAMP) * scale);
    let light = direct * (1.0 - AMBIENT - FILL) - normal[2] * scale * FILL + AMBIENT;
    // The 32nd power. Starting from 0.1 keeps it clear of subnormal numbers, which are slow.
    let highlight =
        (0..5).fold(at_least(0.1, dot(normal, HALFWAY) * scale), |power, _| power * power);
    (light, highlight)
}
