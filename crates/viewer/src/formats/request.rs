//! What a reader is asked for.

use std::path::Path;

use crate::scan::{Adjustments, Progress};

/// What the user said about a file.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LoadOptions {
    /// Of a CSV volume.
    pub shape: Option<[usize; 3]>,
    /// In a DICOM folder.
    pub series: Option<usize>,
    pub adjustments: Adjustments,
}

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub path: &'a Path,
    pub options: LoadOptions,
    /// Whether no voxel may be read, even to get past it.
    pub is_for_header: bool,
    pub progress: &'a Progress,
}
