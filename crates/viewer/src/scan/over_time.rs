//! One volume from all the frames of a time series.

use common::Volume;
use common::internal::for_each_in_parallel;
use itertools::izip;

use super::error::Fault;
use super::memory::zeroed;
use super::voxels::{Interval, Voxel, Voxels, with_volumes};
use super::window::Rescale;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OverTime {
    Mean,
    /// With n - 1.
    StandardDeviation,
    /// The mean over the standard deviation, and NaN where that is 0.
    SignalToNoise,
}

impl OverTime {
    pub fn name(self) -> &'static str {
        match self {
            Self::Mean => "mean",
            Self::StandardDeviation => "standard deviation",
            Self::SignalToNoise => "temporal signal-to-noise ratio",
        }
    }

    /// The statistic of a voxel's real values, from the moments of its stored ones.
    fn of(self, count: f64, mean: f64, squares: f64, rescale: Rescale) -> f64 {
        let mean = if count > 0.0 { rescale.apply(mean) } else { f64::NAN };
        let variance = if count > 1.0 { squares / (count - 1.0) } else { f64::NAN };
        let deviation = rescale.slope * variance.sqrt();
        match self {
            Self::Mean => mean,
            Self::StandardDeviation => deviation,
            Self::SignalToNoise if deviation == 0.0 => f64::NAN,
            Self::SignalToNoise => mean / deviation,
        }
    }
}

/// For each voxel, the count and the mean of its values so far, without NaN and padding, and the
/// sum of their squared differences from that mean.
pub struct Moments([Volume<f64>; 3]);

impl Moments {
    pub const BYTES_A_VOXEL: usize = 3 * size_of::<f64>();

    pub fn new(shape: [usize; 3]) -> Result<Self, Fault> {
        Ok(Self([zeroed(shape)?, zeroed(shape)?, zeroed(shape)?]))
    }

    pub fn add(&mut self, frames: &[Voxels], padding: Interval) {
        /// So many voxels' moments stay in the cache from frame to frame.
        const CHUNK: usize = 1 << 10;
        let steps = self.0[0].len() * frames.len();
        let [counts, means, squares] =
            self.0.each_mut().map(|volume| volume.as_mut_slice().chunks_mut(CHUNK));
        let chunks = izip!((0..).step_by(CHUNK), counts, means, squares);
        for_each_in_parallel(chunks, steps, |(start, counts, means, squares)| {
            for frame in frames {
                with_volumes!(frame, |volumes| {
                    take_in(&volumes[0].as_slice()[start..], [counts, means, squares], padding);
                });
            }
        });
    }

    pub fn finish(self, how: OverTime, rescale: Rescale) -> Volume<f64> {
        let [counts, mut result, squares] = self.0;
        for (&count, mean, &squares) in
            izip!(counts.as_slice(), result.as_mut_slice(), squares.as_slice())
        {
            *mean = how.of(count, *mean, squares, rescale);
        }
        result
    }
}

/// Welford's method, which a large offset does not upset. With no branch, the loop is vectorised.
fn take_in<T: Voxel>(voxels: &[T], [counts, means, squares]: [&mut [f64]; 3], padding: Interval) {
    for (&voxel, count, mean, square) in izip!(voxels, counts, means, squares) {
        let stored: f64 = voxel.into();
        let is_measured = !stored.is_nan() & !padding.contains(stored);
        let change = if is_measured { stored - *mean } else { 0.0 };
        *count += if is_measured { 1.0 } else { 0.0 };
        *mean += change / if is_measured { *count } else { 1.0 };
        *square += if is_measured { change * (stored - *mean) } else { 0.0 };
    }
}
