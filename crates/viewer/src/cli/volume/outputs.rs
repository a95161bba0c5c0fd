//! The check on `--out` and `--save` that is made before anything is read or written.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use itertools::iproduct;

use crate::cli::failure::Failure;
use crate::output::{Inputs, Target};
use crate::settings::{Request, fill_in};

/// Refuses two scans that would write the same file, and a file that some scan is to be read from.
pub fn check_outputs(
    out: Option<&Path>,
    is_shared: bool,
    scans: &[Option<PathBuf>],
    request: &Request,
) -> Result<(), Failure> {
    let inputs = Inputs::new(scans, &request.files);
    let saves = request.wanted.saves.iter().map(|(_, template)| ("--save", template.as_path()));
    let mut writers = HashMap::new();
    for ((flag, template), scan) in
        iproduct!(out.map(|template| ("--out", template)).into_iter().chain(saves), scans)
    {
        let path = fill_in(template, scan.as_deref());
        if !Target::Stdout.is_named_by(&path) {
            inputs.check_is_none(&path)?;
        }
        let advice = match flag {
            "--out" => {
                "put what differs, {stem} or {dir}, in --out, or write one page with --out FILE.html"
            }
            _ => "put what differs, {stem} or {dir}, in --save",
        };
        let refusal = match (writers.insert(resolved(&path), scan), scan) {
            (None, _) => continue,
            (Some(_), _) if is_shared && flag == "--out" => continue,
            (Some(Some(first)), Some(second)) if scans.len() > 1 => {
                format!(
                    "{} and {} would both write {}; {advice}",
                    first.display(),
                    second.display(),
                    path.display()
                )
            }
            _ => format!("{} would be written twice", path.display()),
        };
        return Err(Failure::Usage(refusal));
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
