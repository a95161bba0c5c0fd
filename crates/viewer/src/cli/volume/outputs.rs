//! The check on `--out` that is made before anything is read or written.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::cli::failure::Failure;
use crate::output::{Inputs, Target};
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
    let inputs = Inputs::new(scans, &request.files);
    let mut writers = HashMap::new();
    for scan in scans {
        let path = fill_in(template, scan.as_deref());
        if target != Target::Stdout {
            inputs.check_is_none(&path)?;
        }
        if let Some(Some(other)) = writers.insert(resolved(&path), scan).filter(|_| !is_one_file) {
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

/// The real path of a file that may not be there yet.
fn resolved(path: &Path) -> PathBuf {
    let in_real_folder = || {
        let folder = std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?;
        Some(folder.join(path.file_name()?))
    };
    path.canonicalize().ok().or_else(in_real_folder).unwrap_or_else(|| path.to_owned())
}
