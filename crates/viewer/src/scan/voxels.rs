//! The few types that voxels are held in.

use std::ops::Range;

use common::internal::Rng;
use common::{Axis, Volume};
use hw5_grids::{Number, maximum_intensity_projection, minimum_intensity_projection};

pub trait Voxel: Number + Default + Into<f64> + 'static {
    const NAME: &'static str;

    /// The value of this type that is nearest to `real`.
    fn nearest(real: f64) -> Self;
    /// A whole number that this type is known to hold.
    #[cfg(feature = "scans")]
    fn from_integer(whole: i64) -> Self;
    fn put_little_endian(self, bytes: &mut [u8]);
    fn wrap(volumes: Vec<Volume<Self>>) -> Voxels;
    /// The volumes, if they are of this type.
    fn volumes_of(voxels: &Voxels) -> Option<&[Volume<Self>]>;
}

macro_rules! voxel_types {
    ($($variant:ident, $type:ty, $name:literal, $half:literal;)*) => {
        /// One or more volumes of the same shape and type: one for each channel of a frame.
        #[derive(Clone)]
        pub enum Voxels {
            $($variant(Vec<Volume<$type>>),)*
        }

        $(impl Voxel for $type {
            const NAME: &'static str = concat!(stringify!($type), " (", $name, ")");

            #[inline]
            fn nearest(real: f64) -> Self {
                // The cast cuts towards zero, so adding a half makes it round.
                (real + f64::copysign($half, real)) as Self
            }

            #[cfg(feature = "scans")]
            #[inline]
            fn from_integer(whole: i64) -> Self {
                whole as Self
            }

            #[inline]
            fn put_little_endian(self, bytes: &mut [u8]) {
                bytes.copy_from_slice(&self.to_le_bytes());
            }

            fn wrap(volumes: Vec<Volume<Self>>) -> Voxels {
                Voxels::$variant(volumes)
            }

            fn volumes_of(voxels: &Voxels) -> Option<&[Volume<Self>]> {
                if let Voxels::$variant(volumes) = voxels { Some(volumes) } else { None }
            }
        })*
    };
}

voxel_types! {
    U8, u8, "8-bit unsigned integers", 0.5;
    I16, i16, "16-bit integers", 0.5;
    U16, u16, "16-bit unsigned integers", 0.5;
    I32, i32, "32-bit integers", 0.5;
    F32, f32, "32-bit floats", 0.0;
    F64, f64, "64-bit floats", 0.0;
}

/// Evaluates `$body` with the volumes of some [`Voxels`] in their own type, as a generic closure
/// would if there were such a thing.
macro_rules! with_volumes {
    ($voxels:expr, |$volumes:ident| $body:expr) => {
        match $voxels {
            $crate::scan::Voxels::U8($volumes) => $body,
            $crate::scan::Voxels::I16($volumes) => $body,
            $crate::scan::Voxels::U16($volumes) => $body,
            $crate::scan::Voxels::I32($volumes) => $body,
            $crate::scan::Voxels::F32($volumes) => $body,
            $crate::scan::Voxels::F64($volumes) => $body,
        }
    };
}
pub(crate) use with_volumes;

impl Voxels {
    pub fn shape(&self) -> [usize; 3] {
        with_volumes!(self, |volumes| volumes[0].shape())
    }

    pub fn type_name(&self) -> &'static str {
        fn name_of<T: Voxel>(_: &[Volume<T>]) -> &'static str {
            T::NAME
        }
        with_volumes!(self, |volumes| name_of(volumes))
    }

    pub fn is_integer(&self) -> bool {
        !matches!(self, Self::F32(_) | Self::F64(_))
    }

    pub fn bytes_a_voxel(&self) -> usize {
        with_volumes!(self, |volumes| size_of_val(&volumes[0].as_slice()[0]))
    }

    pub fn stored(&self, volume: usize, index: [usize; 3]) -> f64 {
        fn read<T: Voxel>(volume: &Volume<T>, index: [usize; 3]) -> f64 {
            volume[index].into()
        }
        with_volumes!(self, |volumes| read(&volumes[volume], index))
    }

    /// The least and the greatest stored value that is finite and is not padding.
    pub fn range(&self, padding: Interval) -> [f64; 2] {
        with_volumes!(self, |volumes| spanning(volumes.iter().map(|v| range(v, padding))))
    }
}

/// Stored values from one to another: a scan's padding, or what a threshold hides.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    pub const NONE: Self = Self { low: f64::INFINITY, high: f64::NEG_INFINITY };

    #[inline]
    pub fn contains(self, stored: f64) -> bool {
        (self.low <= stored) & (stored <= self.high)
    }

    pub fn exists(self) -> bool {
        self.low <= self.high
    }
}

impl Default for Interval {
    fn default() -> Self {
        Self::NONE
    }
}

/// The range that spans all of these. NaN stands for a range with nothing in it.
pub fn spanning(ranges: impl IntoIterator<Item = [f64; 2]>) -> [f64; 2] {
    ranges.into_iter().fold([f64::NAN; 2], |[low, high], [a, b]| [low.min(a), high.max(b)])
}

/// One voxel from each of many equal runs. A fixed stride could fall in step with the rows.
pub fn sample<T: Voxel>(voxels: &[T]) -> Vec<f64> {
    /// Enough values to place a percentile well.
    const COUNT: usize = 1 << 16;
    let mut rng = Rng::new(0);
    voxels.chunks(voxels.len().div_ceil(COUNT)).map(|run| rng.pick(run).into()).collect()
}

/// Each run of equal voxels: where it lies, and its value. It is quick where runs are long.
pub fn equal_runs<T: Voxel>(voxels: &[T]) -> impl Iterator<Item = (Range<usize>, T)> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let (start, &value) = (end, voxels.get(end)?);
        end = start + 1 + count_leading(&voxels[start + 1..], value);
        Some((start..end, value))
    })
}

/// How many voxels at the start equal `value`.
#[inline]
fn count_leading<T: Voxel>(voxels: &[T], value: T) -> usize {
    /// A block is compared with no early exit, so that the compiler can compare all of it at once.
    const BLOCK: usize = 16;
    let is_even =
        |block: &&[T; BLOCK]| block.iter().fold(true, |is_even, &voxel| is_even & (voxel == value));
    let in_blocks = BLOCK * voxels.as_chunks().0.iter().take_while(is_even).count();
    in_blocks + voxels[in_blocks..].iter().take_while(|&&voxel| voxel == value).count()
}

fn range<T: Voxel>(volume: &Volume<T>, padding: Interval) -> [f64; 2] {
    let longest = Axis::ALL.into_iter().max_by_key(|&axis| volume.side(axis)).unwrap_or(Axis::Z);
    let lows = minimum_intensity_projection(volume, longest).into_iter().map(T::into);
    let highs = maximum_intensity_projection(volume, longest).into_iter().map(T::into);
    let [low, high] = [lows.fold(f64::NAN, f64::min), highs.fold(f64::NAN, f64::max)];
    if low.is_infinite() || high.is_infinite() {
        let values = volume.as_slice().iter().map(|&voxel| -> f64 { voxel.into() });
        let finite = values.filter(|&value| value.is_finite() && !padding.contains(value));
        return finite.fold([f64::NAN; 2], |[low, high], value| [low.min(value), high.max(value)]);
    }
    if !padding.contains(low) && !padding.contains(high) {
        return [low, high];
    }
    // Selecting in the voxels' own type lets the compiler vectorise the loop.
    let [first, last, bottom, top] = [padding.low, padding.high, low, high].map(T::nearest);
    let (mut least, mut most) = (top, bottom);
    for &voxel in volume.as_slice() {
        let is_padding = (first <= voxel) & (voxel <= last);
        let [for_least, for_most] = if is_padding { [top, bottom] } else { [voxel; 2] };
        least = if for_least < least { for_least } else { least };
        most = if for_most > most { for_most } else { most };
    }
    let is_all_padding = least > most || padding.contains(least.into());
    if is_all_padding { [f64::NAN; 2] } else { [least.into(), most.into()] }
}
