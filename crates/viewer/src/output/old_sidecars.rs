//! Which old files `--sidecar` may replace. The user names none of them, and may have put work into them.

use std::fs;
use std::path::{Path, PathBuf};

use crate::formats::text::read_text;
use crate::scan::{Error, ErrorKind, Fault};

/// Every field that a sidecar of ours can have.
const FIELDS: &[&str] = &[
    "EchoTime",
    "EchoTime1",
    "EchoTime2",
    "EffectiveEchoSpacing",
    "FlipAngle",
    "FrameDuration",
    "FrameTimesStart",
    "InversionTime",
    "KVP",
    "MRAcquisitionType",
    "MagneticFieldStrength",
    "Manufacturer",
    "Modality",
    "MultibandAccelerationFactor",
    "PatientPosition",
    "PhaseEncodingAxis",
    "PhaseEncodingDirection",
    "PhilipsRescaleIntercept",
    "PhilipsRescaleSlope",
    "PhilipsScaleSlope",
    "PixelBandwidth",
    "RepetitionTime",
    "SeriesNumber",
    "SliceThickness",
    "SliceTiming",
    "SpacingBetweenSlices",
    "TotalReadoutTime",
    "Units",
    "UsePhilipsFloatNotDisplayScaling",
    "VolumeTiming",
];

/// Refuses to change or remove an old sidecar, unless we wrote it with the NIfTI file that is being
/// replaced. `paths` start with the `.json`, and `texts` are what each is to hold.
pub fn check_are_replaceable(
    nifti: &Path,
    paths: &[PathBuf],
    texts: &[Option<String>],
) -> Result<(), Error> {
    let read = |path: &Path| read_text(path, 16).ok();
    let changed_at = |path: &Path| fs::metadata(path).and_then(|found| found.modified()).ok();
    // We write the `.json` first and the NIfTI file last. What dates from another time is the user's.
    let is_ours = |path: &Path| {
        (changed_at(&paths[0])..=changed_at(nifti)).contains(&changed_at(path))
            && read(&paths[0]).is_some_and(|old| is_our_json(&old))
    };
    for (path, text) in paths.iter().zip(texts).filter(|(path, _)| path.exists()) {
        if !((text.is_some() && read(path) == *text) || is_ours(path)) {
            let cause = "holds something that --sidecar would not write; move it away, or give --out another name";
            return Err(
                Fault::new(ErrorKind::Io(std::io::ErrorKind::AlreadyExists), cause).in_file(path)
            );
        }
    }
    Ok(())
}

/// Whether it has only our fields, one to a line.
fn is_our_json(text: &str) -> bool {
    let is_our_line = |line: &str| {
        let field = line.strip_prefix("  \"").and_then(|line| line.split_once("\": "));
        field.is_some_and(|(name, value)| FIELDS.contains(&name) && !value.contains(':'))
    };
    let body = text.strip_prefix("{\n").and_then(|text| text.strip_suffix("\n}\n"));
    body.is_some_and(|body| body.lines().all(is_our_line))
}
