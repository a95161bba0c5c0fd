use std::str::FromStr;

/// A primitive integer or float: what can be projected, and read from CSV.
///
/// The trait is sealed, so it can gain methods without breaking anyone.
pub trait Number: Copy + Send + Sync + PartialOrd + FromStr + sealed::Arithmetic {}

pub(crate) mod sealed {
    pub trait Arithmetic: Sized {
        /// The value that `larger` always passes over.
        const NO_MAXIMUM: Self;
        /// The value that `smaller` always passes over.
        const NO_MINIMUM: Self;

        /// Minus infinity, for a type that has it.
        const BOTTOM: Option<Self>;

        fn larger(self, other: Self) -> Self;
        fn smaller(self, other: Self) -> Self;
        fn to_real(self) -> f64;
        /// `None` if this type cannot hold the value. Floats may round.
        fn from_whole(whole: i64) -> Option<Self>;
        /// `None` if this type cannot hold the value. Floats may round.
        fn from_real(real: f64) -> Option<Self>;
    }
}

macro_rules! numbers {
    ($($type:ty),*; $no_maximum:ident, $no_minimum:ident, $bottom:expr, $from_whole:expr, $from_real:expr) => {$(
        impl Number for $type {}

        impl sealed::Arithmetic for $type {
            const NO_MAXIMUM: Self = Self::$no_maximum;
            const NO_MINIMUM: Self = Self::$no_minimum;
            const BOTTOM: Option<Self> = $bottom;

            #[inline]
            fn larger(self, other: Self) -> Self {
                self.max(other)
            }

            #[inline]
            fn smaller(self, other: Self) -> Self {
                self.min(other)
            }

            #[inline]
            fn to_real(self) -> f64 {
                self as f64
            }

            #[inline]
            fn from_whole(whole: i64) -> Option<Self> {
                $from_whole(whole)
            }

            #[inline]
            fn from_real(real: f64) -> Option<Self> {
                $from_real(real)
            }
        }
    )*};
}

fn narrow<T: TryFrom<i64>>(whole: i64) -> Option<T> {
    whole.try_into().ok()
}

/// Up to here an `f64` holds every whole number, so none was rounded on the way in.
const EXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

numbers!(
    i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize;
    MIN, MAX, None,
    narrow,
    |real: f64| {
        let whole = real as i64;
        Self::from_whole(whole).filter(|_| whole as f64 == real && real.abs() < EXACT)
    }
);

// A float's `max` and `min` return the other argument when one is NaN.
numbers!(
    f32, f64;
    NAN, NAN, Some(Self::NEG_INFINITY),
    |whole| Some(whole as Self),
    |real| Some(real as Self)
);
