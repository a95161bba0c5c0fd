//! What goes beside a NIfTI file for the next tool: BIDS's `.json`, and FSL's `.bval` and `.bvec`.

use std::path::{Path, PathBuf};

use super::bids::sidecar_json;
use super::destination::{grid_owner, turned_grid};
use super::gradients::Gradients;
use super::old_sidecars::check_are_replaceable;
use crate::document::{Document, Layer};
use crate::formats::RegionForm;
use crate::formats::paths::unzipped;
use crate::formats::{Batch, UNEVEN_TIMES, UNNAMED_FRAMES};
use crate::scan::{Error, ErrorKind};
use crate::steps::Work;

pub struct Sidecar {
    /// Those of the scan that it describes.
    pub frames: Vec<usize>,
    /// The `.json`, the `.bval` and the `.bvec`.
    paths: [PathBuf; 3],
    texts: [Option<String>; 3],
    warnings: Vec<String>,
}

pub fn sidecar_paths(nifti: &Path) -> [PathBuf; 3] {
    ["json", "bval", "bvec"].map(|extension| unzipped(nifti).with_extension(extension))
}

pub(super) fn frames_to_write(layer: &Layer) -> Vec<usize> {
    if layer.is_frame_chosen {
        vec![layer.frame.number]
    } else {
        (0..layer.scan.frames()).collect()
    }
}

impl Sidecar {
    pub fn of(document: &Document, nifti: &Path) -> Result<Self, Error> {
        let (number, paths) = (document.written(), sidecar_paths(nifti));
        let (layer, base) =
            (&document.layers[number], grid_owner(document, number, RegionForm::Volume));
        let scan = &layer.scan;
        if !std::ptr::eq(layer, base) || (layer.is_computed() && scan.details().protocol.is_none())
        {
            let cause =
                "is computed, and so no scanner's sidecar describes it; leave out --sidecar";
            return Err(scan.error(ErrorKind::Unsupported, cause));
        }
        let mut sidecar = Self {
            frames: frames_to_write(layer),
            paths,
            texts: [None, None, None],
            warnings: Vec::new(),
        };
        let Some(read) = &scan.details().protocol else {
            if scan.details().open_series.is_none() {
                let cause =
                    "is not DICOM, so there is nothing to put in a sidecar; leave out --sidecar";
                return Err(scan.error(ErrorKind::Unsupported, cause));
            }
            sidecar.warnings.push("It holds regions, and so gets no sidecar".into());
            return Ok(sidecar);
        };
        let protocol = read.0()?;
        let turned = turned_grid(document, scan).map(|grid| scan.in_file_order(&grid));
        let is_as_acquired = turned.is_none()
            && scan.stack().is_even()
            && scan.stack() == layer.origin.scan.stack()
            && scan.shape() == layer.origin.scan.shape();
        if is_as_acquired {
            sidecar.warnings.clone_from(&protocol.doubts);
        } else if layer.has_step(Work::Grid) {
            sidecar.warnings.push("On a new grid the sidecar has no phase encoding, readout time or slice timing; to keep those, convert the series as it is".into());
        }
        if !protocol.weightings.is_empty() && scan.details().summary.is_none() {
            let (_, affine) = turned.map_or_else(|| scan.written_grid(), Ok)?;
            let Gradients { frames, bval, bvec, warnings } =
                Gradients::of(&protocol.weightings, &sidecar.frames, &affine);
            (sidecar.frames, sidecar.texts[1], sidecar.texts[2]) = (frames, bval, bvec);
            sidecar.warnings.extend(warnings);
        }
        sidecar.texts[0] = Some(sidecar_json(scan, &protocol, &sidecar.frames, is_as_acquired));
        Ok(sidecar)
    }

    /// It comes before the NIfTI file. An old `.bval` or `.bvec` of ours that has no successor goes.
    pub fn write(&self, nifti: &Path, batch: &mut Batch) -> Result<(), Error> {
        check_are_replaceable(nifti, &self.paths, &self.texts)?;
        for (path, text) in self.paths.iter().zip(&self.texts) {
            match text {
                Some(text) => batch.write(path, |out| out.write_all(text.as_bytes()))?,
                None if path.exists() => batch.remove(path),
                None => {}
            }
        }
        Ok(())
    }

    /// `warnings` are those of the NIfTI file, which its own join.
    pub fn add_warnings(self, warnings: &mut Vec<String>) {
        warnings.retain(|warning| !warning.ends_with(UNNAMED_FRAMES) || self.texts[1].is_none());
        warnings.retain(|warning| !warning.ends_with(UNEVEN_TIMES));
        warnings.extend(self.warnings);
    }
}
