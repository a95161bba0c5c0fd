//! Four numbers that are worked on together, which the compiler turns into vector instructions.

use std::ops::{Add, Div, Mul, Sub};

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(16))]
pub(super) struct Quad(pub [f32; 4]);

impl Quad {
    pub const ZERO: Self = Self([0.0; 4]);

    #[inline(always)]
    pub fn of([x, y, z]: [f64; 3]) -> Self {
        Self([x as f32, y as f32, z as f32, 0.0])
    }

    #[inline(always)]
    pub fn zip(self, other: impl Into<Self>, combine: impl Fn(f32, f32) -> f32) -> Self {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.into().0);
        Self([combine(a, e), combine(b, f), combine(c, g), combine(d, h)])
    }

    /// NaN gives `other`.
    #[inline(always)]
    pub fn max(self, other: impl Into<Self>) -> Self {
        self.zip(other, |a, b| if a > b { a } else { b })
    }

    /// NaN gives `other`.
    #[inline(always)]
    pub fn min(self, other: impl Into<Self>) -> Self {
        self.zip(other, |a, b| if a < b { a } else { b })
    }

    #[inline(always)]
    pub fn towards(self, other: Self, share: Self) -> Self {
        self + (other - self) * share
    }

    /// The nearest whole numbers, for values from -0.5 to four million, as floats and as integers.
    #[inline(always)]
    pub fn round(self) -> (Self, [u32; 4]) {
        // Adding this leaves a whole number in the low bits, in fewer instructions than a cast.
        const ROUNDER: f32 = 12_582_912.0;
        let sum @ Self([a, b, c, d]) = self + ROUNDER;
        let whole = |part: f32| part.to_bits().wrapping_sub(ROUNDER.to_bits());
        (sum - ROUNDER, [whole(a), whole(b), whole(c), whole(d)])
    }

    #[inline(always)]
    pub fn sum(self) -> f32 {
        let [a, b, c, d] = self.0;
        (a + c) + (b + d)
    }
}

impl From<f32> for Quad {
    #[inline(always)]
    fn from(value: f32) -> Self {
        Self([value; 4])
    }
}

macro_rules! part_by_part {
    ($($operator:ident $method:ident),*) => {$(
        impl<Other: Into<Quad>> $operator<Other> for Quad {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Other) -> Self {
                self.zip(other, f32::$method)
            }
        }
    )*};
}

part_by_part!(Add add, Sub sub, Mul mul, Div div);
