use crate::Color;

/// The coverage of a pixel that a shape fills.
pub(super) const FULL: u32 = 256;

/// A colour, ready to blend into pixels.
#[derive(Clone, Copy)]
pub(super) struct Paint {
    rgb: u32,
    /// From 0 to `FULL`.
    opacity: u32,
}

impl From<Color> for Paint {
    fn from(color: Color) -> Self {
        let alpha = u32::from(color.alpha());
        Self { rgb: color.to_hex(), opacity: alpha + alpha / 128 }
    }
}

impl Paint {
    #[inline]
    pub fn blend(self, pixel: &mut u32, coverage: u32) {
        let new = (coverage * self.opacity + FULL / 2) / FULL;
        // Red and blue are far enough apart in a pixel to share one multiplication.
        let mix = |mask: u32| {
            let sum = (self.rgb & mask) * new + (*pixel & mask) * (FULL - new);
            ((sum + (0x80_8080 & mask)) / FULL) & mask
        };
        *pixel = mix(0xff_00ff) | mix(0x00_ff00);
    }

    #[inline]
    pub fn span(self, pixels: &mut [u32], coverage: u32) {
        if coverage == FULL && self.opacity == FULL {
            pixels.fill(self.rgb);
        } else if coverage > 0 {
            pixels.iter_mut().for_each(|pixel| self.blend(pixel, coverage));
        }
    }
}

/// A share of a pixel, clamped to between none and all, as a coverage.
#[inline]
pub(super) fn coverage(share: f64) -> u32 {
    ((share * f64::from(FULL) + 0.5) as i32).clamp(0, FULL as i32) as u32
}
