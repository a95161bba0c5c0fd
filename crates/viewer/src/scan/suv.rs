//! What takes a PET series' values to body-weight SUV. It keeps no weight and no time of day.

use std::sync::Arc;

/// The unit of body-weight SUV. Those of the other kinds start with it.
pub const SUV: &str = "SUV";

#[derive(Clone, Debug)]
pub enum SuvFactors {
    /// For every voxel.
    One(f64),
    /// For each frame, those of the file's slices.
    BySlice(Arc<[Vec<f64>]>),
}

impl SuvFactors {
    pub fn of(&self, frame: usize, slice: usize) -> f64 {
        match self {
            Self::One(factor) => *factor,
            Self::BySlice(frames) => frames[frame][slice],
        }
    }

    /// For what applies to all slices alike, as a window does.
    pub fn typical(&self) -> f64 {
        match self {
            Self::One(factor) => *factor,
            Self::BySlice(frames) => frames[0][frames[0].len() / 2],
        }
    }
}

/// Why there is no SUV, as the end of a sentence.
pub type NoSuv = &'static str;
