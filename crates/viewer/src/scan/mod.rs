//! Loaders, and the one kind of thing that they all hand over. Nothing after them knows a format.

mod contrast;
mod csv;
#[cfg(feature = "scans")]
mod dicom;
mod format;
mod geometry;
mod image;
mod nifti;
pub mod phantom;
mod progress;
mod reorder;
mod resample;
mod voxels;

use std::ops::RangeInclusive;
use std::path::PathBuf;

use common::{Axis, Volume};

pub use contrast::{Contrast, Linear};
pub use format::{Hints, load};
pub use image::Image;
use voxels::Voxel;
pub use voxels::{Cut, Projection, Voxels};

/// A believable size for a voxel, in millimetres.
pub const SPACINGS: RangeInclusive<f64> = 1e-6..=1e6;

/// The plane that is seen along each axis.
pub const PLANE_NAMES: [&str; 3] = ["sagittal", "coronal", "axial"];
/// The patient's sides at the low and the high end of each axis.
pub const SIDES: [[&str; 2]; 3] = [["R", "L"], ["A", "P"], ["S", "I"]];

const NO_ORIENTATION: &str = "No orientation in the file: left and right are unknown";
/// Deflate cannot shrink anything by more than this.
#[cfg(feature = "scans")]
const BEST_DEFLATE_RATIO: u64 = 1032;

/// A volume whose columns run to the patient's left, rows to the back and slices to the feet.
pub struct Scan {
    pub name: String,
    pub voxels: Box<dyn Voxels>,
    /// From stored values to real ones. The slope is positive, so a maximum stays a maximum.
    pub scaling: Linear,
    /// The least and the greatest stored value.
    pub range: (f64, f64),
    /// What follows a value, with its space.
    pub unit: &'static str,
    /// Millimetres along each axis, where that is known.
    pub spacing: [Option<f64>; 3],
    /// Whether the file says which way the patient lay.
    pub oriented: bool,
    /// The axis along which it was taken.
    pub plane: Axis,
    /// The file's own window.
    pub contrast: Option<Contrast>,
    /// Whether high values are dark.
    pub inverted: bool,
    pub synthetic: bool,
    /// For the panel and `--info`.
    pub notes: Vec<String>,
    /// Notes on what was left out, which also go to stderr.
    pub warnings: Vec<String>,
    /// For `--info` alone.
    pub facts: Vec<(&'static str, String)>,
    pub sources: Vec<PathBuf>,
}

impl Scan {
    /// A scan of which nothing is known but its voxels. There is at least one.
    fn new<T: Voxel>(frames: Vec<Volume<T>>) -> Self {
        Self {
            name: String::new(),
            range: voxels::range(&frames),
            voxels: Box::new(frames),
            scaling: Linear::IDENTITY,
            unit: "",
            spacing: [None; 3],
            oriented: false,
            plane: Axis::Z,
            contrast: None,
            inverted: false,
            synthetic: false,
            notes: Vec::new(),
            warnings: Vec::new(),
            facts: Vec::new(),
            sources: Vec::new(),
        }
    }

    pub fn side(&self, axis: Axis) -> usize {
        self.voxels.shape()[axis.index()]
    }

    /// The spacing, with any unknown side taken to be like a known one.
    pub fn proportions(&self) -> [f64; 3] {
        let guess = self.spacing.into_iter().flatten().reduce(f64::max).unwrap_or(1.0);
        self.spacing.map(|known| known.unwrap_or(guess))
    }

    /// The least and the greatest real value.
    pub fn real_range(&self) -> [f64; 2] {
        [self.range.0, self.range.1].map(|stored| self.scaling.apply(stored))
    }

    pub fn first_contrast(&self) -> Contrast {
        self.contrast.unwrap_or_else(|| self.contrast_from(self.voxels.sample()))
    }

    pub fn contrast_for(&self, image: &dyn Image) -> Contrast {
        self.contrast_from(image.sample())
    }

    fn contrast_from(&self, stored: Vec<f64>) -> Contrast {
        let real = stored.into_iter().map(|value| self.scaling.apply(value)).collect();
        Contrast::from_sample(real, self.real_range())
    }

    /// From stored values to 0 for black and 1 for white.
    pub fn brightness(&self, contrast: Contrast) -> Linear {
        let gain = if self.inverted { -1.0 } else { 1.0 } / contrast.width;
        let intercept = 0.5 + (self.scaling.intercept - contrast.level) * gain;
        Linear { slope: self.scaling.slope * gain, intercept }
    }
}
