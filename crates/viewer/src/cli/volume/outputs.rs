//! The check on `--out` and `--save` that is made before anything is read or written.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use itertools::iproduct;

use super::member::Member;
use crate::cli::failure::Failure;
use crate::output::{Inputs, Target, sidecar_paths};
use crate::settings::Request;

/// Refuses two scans that would write the same file, and a file that some scan is to be read from.
pub fn check_outputs(
    out: Option<&Path>,
    is_shared: bool,
    scans: &[Member],
    request: &Request,
) -> Result<(), Failure> {
    let inputs = Inputs::new(scans.iter().map(Member::subject), &request.files);
    let saves = request.wanted.saves.iter().map(|(_, template)| ("--save", template.as_path()));
    let mut writers = HashMap::new();
    for ((flag, template), scan) in
        iproduct!(out.map(|template| ("--out", template)).into_iter().chain(saves), scans)
    {
        let path = scan.subject().fill_in(template);
        if !Target::Stdout.is_named_by(&path) {
            inputs.check_is_none(&path)?;
        }
        if flag == "--out" && request.wanted.sidecar {
            sidecar_paths(&path).iter().try_for_each(|path| inputs.check_is_none(path))?;
        }
        let fields =
            if request.wanted.every_series { "{series} and {stem}" } else { "{stem} or {dir}" };
        let page = if flag == "--out" { ", or write one page with --out FILE.html" } else { "" };
        let refusal = match writers.insert(resolved(&path), scan) {
            None => continue,
            Some(_) if is_shared && flag == "--out" => continue,
            Some(first) if !std::ptr::eq(first, scan) => {
                let [first, second] = [first, scan].map(Member::title);
                format!(
                    "{first} and {second} would both write {}; put what differs, {fields}, in {flag}{page}",
                    path.display()
                )
            }
            Some(_) => format!("{} would be written twice", path.display()),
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
