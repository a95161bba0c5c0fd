//! What a scan's frames are.

use crate::space::Affine;

/// Time points, with their times if the file gives them, or things that have names.
#[derive(Clone, Debug, Default)]
pub struct FrameAxis {
    /// The repetition time: seconds from one volume to the next, as they were taken.
    pub step: Option<f64>,
    /// Each frame's seconds after the first, unless they are all one step apart.
    pub times: Vec<f64>,
    /// Such as "b = 1000", for frames that are not time points.
    pub names: Vec<String>,
    /// If three frames are the parts of a vector, what takes that to the world. It stays that of
    /// their file, whatever grid they are put on.
    pub vector_axes: Option<Affine>,
}

impl FrameAxis {
    pub fn every(seconds: f64) -> Self {
        Self { step: Some(seconds), ..Self::default() }
    }

    /// Two or more times, from 0 up. They are even if they are so to within a clock's rounding.
    #[cfg(feature = "scans")]
    pub fn at(times: Vec<f64>) -> Self {
        let step = times[times.len() - 1] / (times.len() - 1) as f64;
        let slack = (0.05 * step).min(0.01);
        let is_even =
            (0..).zip(&times).all(|(frame, time)| (time - f64::from(frame) * step).abs() <= slack);
        if is_even { Self::every(step) } else { Self { times, ..Self::default() } }
    }

    /// The seconds from the first frame to this one.
    pub fn seconds(&self, frame: usize) -> Option<f64> {
        self.times.get(frame).copied().or(self.step.map(|step| step * frame as f64))
    }

    pub fn name(&self, frame: usize) -> Option<&str> {
        self.names.get(frame).map(String::as_str)
    }
}

/// What the values stand for, such as a t statistic or a field of vectors. It is only carried from
/// the file that is read to the one that is written, in NIfTI's numbers.
#[derive(Clone, Debug, Default)]
pub struct Intent {
    pub code: i64,
    pub parameters: [f64; 3],
    /// One letter in each.
    pub name: [i64; 16],
    /// The frames as time points by components, and so on. Empty if they are only time points.
    pub sides: Vec<usize>,
}

impl Intent {
    pub fn vectors(components: usize) -> Self {
        Self { code: 1007, sides: vec![1, components], ..Self::default() }
    }
}
