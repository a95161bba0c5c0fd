//! The check on `--out` that is made before anything is read or written.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use crate::cli::failure::Failure;
use crate::formats::{companions, is_dicom_file};
use crate::output::Target;
use crate::scan::{ErrorKind, Fault};
use crate::settings::{Request, fill_in};

/// Refuses two scans that would write the same file, and a file that some scan is to be read from.
pub fn check_outputs(
    template: &Path,
    target: Target,
    scans: &[Option<PathBuf>],
    is_one_file: bool,
    request: &Request,
) -> Result<(), Failure> {
    if target.is_terminal() {
        return Ok(());
    }
    let inputs = LazyCell::new(|| inputs(scans, request));
    let mut writers = HashMap::new();
    for scan in scans {
        let path = fill_in(template, scan.as_deref());
        let real = resolved(&path);
        let is_read = || {
            inputs.contains(&real)
                || (real.ancestors().any(|folder| inputs.contains(folder)) && is_dicom_file(&real))
        };
        if target != Target::Stdout && real.exists() && is_read() {
            let cause = "is the input, which is never written over";
            return Err(Fault::new(ErrorKind::OverwritesInput, cause).in_file(path).into());
        }
        if let Some(Some(other)) = writers.insert(real, scan).filter(|_| !is_one_file) {
            let [first, second] =
                [other, scan.as_ref().unwrap_or(other)].map(|scan| scan.display());
            let advice = "put what differs, {stem} or {dir}, in --out, or write one page with --out FILE.html";
            return Err(Failure::Usage(format!(
                "{first} and {second} would both write {}; {advice}",
                path.display()
            )));
        }
    }
    Ok(())
}

/// The real paths of the scans, of the overlays and label files of each, and of the files that
/// their headers name.
fn inputs(scans: &[Option<PathBuf>], request: &Request) -> HashSet<PathBuf> {
    let files = scans.iter().flat_map(|scan| request.files_for(scan.as_deref()));
    files
        .flat_map(|file| [file.path, file.labels])
        .chain(scans.iter().cloned())
        .flatten()
        .flat_map(|path| companions(&path).into_iter().chain([path]))
        .filter_map(|path| path.canonicalize().ok())
        .collect()
}

/// The real path of a file that may not be there yet.
fn resolved(path: &Path) -> PathBuf {
    let in_real_folder = || {
        let folder = std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?;
        Some(folder.join(path.file_name()?))
    };
    path.canonicalize().ok().or_else(in_real_folder).unwrap_or_else(|| path.to_owned())
}
