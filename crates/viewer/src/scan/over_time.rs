//! One volume from all the frames of a time series.

use common::Volume;
use common::internal::for_each_in_parallel;
use itertools::izip;

use super::error::Fault;
use super::memory::zeroed;
use super::voxels::{Interval, Voxel};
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

    /// The statistic of each voxel's real values, leaving out NaN and padding.
    pub(super) fn of<T: Voxel>(
        self,
        frames: &[Volume<T>],
        rescale: Rescale,
        padding: Interval,
    ) -> Result<Volume<f64>, Fault> {
        const CHUNK: usize = 1 << 12;
        let mut result = zeroed::<f64>(frames[0].shape())?;
        let steps = result.len() * frames.len();
        let chunks = (0..).step_by(CHUNK).zip(result.as_mut_slice().chunks_mut(CHUNK));
        for_each_in_parallel(chunks, steps, |(start, means): (usize, &mut [f64])| {
            // Welford's method, which a large offset does not upset.
            let mut counts = vec![0.0; means.len()];
            let mut squares = vec![0.0; means.len()];
            for frame in frames {
                let voxels = &frame.as_slice()[start..];
                for (&voxel, count, mean, square) in
                    izip!(voxels, &mut counts, &mut *means, &mut squares)
                {
                    let stored: f64 = voxel.into();
                    if !stored.is_nan() && !padding.contains(stored) {
                        let change = stored - *mean;
                        *count += 1.0;
                        *mean += change / *count;
                        *square += change * (stored - *mean);
                    }
                }
            }
            for (out, count, square) in izip!(means, counts, squares) {
                let mean = if count > 0.0 { rescale.apply(*out) } else { f64::NAN };
                let variance = if count > 1.0 { square / (count - 1.0) } else { f64::NAN };
                let deviation = rescale.slope * variance.sqrt();
                *out = match self {
                    Self::Mean => mean,
                    Self::StandardDeviation => deviation,
                    Self::SignalToNoise if deviation == 0.0 => f64::NAN,
                    Self::SignalToNoise => mean / deviation,
                };
            }
        });
        Ok(result)
    }
}
