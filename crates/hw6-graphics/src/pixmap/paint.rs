use std::ops::Range;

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
        // With green moved clear of red and blue, all three channels share one multiplication.
        const CHANNELS: u64 = 0x00_ff00_00ff_00ff;
        let spread = |rgb: u32| (u64::from(rgb) << 32 | u64::from(rgb)) & CHANNELS;
        let sum = spread(self.rgb) * u64::from(new) + spread(*pixel) * u64::from(FULL - new);
        let mixed = (sum + 0x00_8000_0080_0080) >> 8 & CHANNELS;
        *pixel = (mixed >> 32 | mixed) as u32;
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

/// The pixels, among `0..count`, whose middles lie between `low` and `high`.
#[inline]
pub(super) fn pixels_between(low: f64, high: f64, count: usize) -> Range<usize> {
    // A cast rounds towards zero and stops at the type's ends, and needs no call to `floor`.
    let index = |edge: f64| (((edge + 0.5) as i32).max(0) as usize).min(count);
    index(low)..index(high).max(index(low))
}
