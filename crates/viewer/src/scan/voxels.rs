//! The few types that voxels are held in, and the last code that is generic over them.

use std::ops::Range;
use std::rc::Rc;

use common::internal::Rng;
use common::{Axis, Volume};
use hw5_grids as grids;

use super::Image;

/// The most voxels in a scan, over all its frames: 2048 x 2048 x 1024.
const MAX_VOXELS: u64 = 1 << 32;
const MAX_SIDE: usize = 65_536;
/// Enough values to place a percentile well.
const SAMPLE: usize = 1 << 16;

pub trait Voxel: grids::Number + Default + Into<f64> + 'static {
    const NAME: &'static str;

    /// The value of this type that is nearest to `real`.
    fn nearest(real: f64) -> Self;
}

macro_rules! voxels {
    ($($type:ty, $name:literal, $half:literal;)*) => {$(
        impl Voxel for $type {
            const NAME: &'static str = concat!(stringify!($type), " (", $name, ")");

            #[inline]
            fn nearest(real: f64) -> Self {
                // The cast cuts towards zero, so adding a half makes it round.
                (real + f64::copysign($half, real)) as Self
            }
        }
    )*};
}

voxels! {
    u8, "8-bit unsigned integers", 0.5;
    i16, "16-bit integers", 0.5;
    u16, "16-bit unsigned integers", 0.5;
    i32, "32-bit integers", 0.5;
    f32, "32-bit floats", 0.0;
    f64, "64-bit floats", 0.0;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Projection {
    Maximum,
    Minimum,
    Mean,
}

/// How an image is taken from a volume.
#[derive(Clone, Debug, PartialEq)]
pub enum Cut {
    Slice(usize),
    Slab(Projection, Range<usize>),
    /// The MIP, turned by so many degrees.
    Rotated(f64),
}

/// One or more frames of the same shape.
pub trait Voxels {
    fn shape(&self) -> [usize; 3];
    fn frames(&self) -> usize;
    fn type_name(&self) -> &'static str;
    fn image(&self, frame: usize, axis: Axis, cut: &Cut) -> Rc<dyn Image>;
    /// Some stored values from all over the first frame.
    fn sample(&self) -> Vec<f64>;
}

impl<T: Voxel> Voxels for Vec<Volume<T>> {
    fn shape(&self) -> [usize; 3] {
        self[0].shape()
    }

    fn frames(&self) -> usize {
        self.len()
    }

    fn type_name(&self) -> &'static str {
        T::NAME
    }

    fn image(&self, frame: usize, axis: Axis, cut: &Cut) -> Rc<dyn Image> {
        let volume = &self[frame];
        match cut.clone() {
            Cut::Slice(index) => Rc::new(grids::vol_slicer(volume, index, axis)),
            Cut::Slab(Projection::Maximum, slab) => {
                Rc::new(grids::slab_maximum_projection(volume, slab, axis))
            }
            Cut::Slab(Projection::Minimum, slab) => {
                Rc::new(grids::slab_minimum_projection(volume, slab, axis))
            }
            Cut::Slab(Projection::Mean, slab) => {
                Rc::new(grids::slab_mean_projection(volume, slab, axis))
            }
            Cut::Rotated(degrees) => Rc::new(grids::rotated_maximum_projection(volume, degrees)),
        }
    }

    fn sample(&self) -> Vec<f64> {
        sample(self[0].as_slice())
    }
}

/// One voxel from each of many equal runs. A fixed stride could fall in step with the rows.
pub fn sample<T: Voxel>(voxels: &[T]) -> Vec<f64> {
    let mut rng = Rng::new(0);
    voxels.chunks(voxels.len().div_ceil(SAMPLE)).map(|run| rng.pick(run).into()).collect()
}

/// The least and the greatest value that is not NaN.
pub fn range<T: Voxel>(frames: &[Volume<T>]) -> (f64, f64) {
    frames.iter().fold((f64::NAN, f64::NAN), |(low, high), volume| {
        let axis = Axis::ALL.into_iter().max_by_key(|&axis| volume.side(axis)).unwrap_or(Axis::Z);
        let lows = grids::minimum_intensity_projection(volume, axis).into_iter().map(T::into);
        let highs = grids::maximum_intensity_projection(volume, axis).into_iter().map(T::into);
        (lows.fold(low, f64::min), highs.fold(high, f64::max))
    })
}

pub fn check_size(shape: [usize; 3], frames: usize) -> Result<(), String> {
    let sides = [shape[0], shape[1], shape[2], frames];
    let count = sides.iter().fold(1u64, |count, &side| count.saturating_mul(side as u64));
    if count == 0 || count > MAX_VOXELS || sides.iter().any(|&side| side > MAX_SIDE) {
        let [cols, rows, slices] = shape;
        return Err(format!(
            "claims {frames} frames of {cols}x{rows}x{slices} voxels, but the limits are 1 to \
             {MAX_SIDE} a side and {MAX_VOXELS} in all; if it is not damaged, crop it"
        ));
    }
    Ok(())
}

/// A volume of zeros, or a refusal if there is no memory for it.
///
/// The system hands zeroed memory over only as it is written, so a false claim costs nothing.
pub fn zeroed<T: Voxel>(shape: [usize; 3]) -> Result<Volume<T>, String> {
    check_size(shape, 1)?;
    let count = shape.into_iter().fold(1, usize::saturating_mul);
    // `vec!` aborts when memory runs out, so a trial comes first.
    let mut trial = Vec::<T>::new();
    let needed = count.saturating_mul(size_of::<T>()) >> 20;
    trial
        .try_reserve_exact(count)
        .map_err(|_| format!("needs {needed} MiB of memory, which is not available"))?;
    drop(std::hint::black_box(trial));
    Volume::from_vec(shape, vec![T::default(); count]).map_err(|error| error.to_string())
}
