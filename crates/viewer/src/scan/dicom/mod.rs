//! DICOM: one file, or a folder of series.

mod codec;
mod elements;
mod folder;
mod instance;
mod pixels;
mod series;
mod tags;

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::Scan;
use super::progress::Progress;
use crate::failure::Failure;
use crate::file_name::name_of;
use folder::Found;

/// Opens the series with the index `wanted`, or the largest.
pub fn load(root: &Path, wanted: Option<usize>, progress: &Progress) -> Result<Scan, Failure> {
    let (mut images, mut damaged, mut strays, mut sources) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (path, found) in folder::survey(root, progress)? {
        match found {
            Found::Image(instance) => {
                images.push(*instance);
                sources.push(path);
            }
            Found::Damaged { series_uid, cause } => damaged.push((path, series_uid, cause)),
            Found::NotDicom => strays.push(path),
            Found::Other => sources.push(path),
        }
    }
    let all = series::group(images);
    let index = wanted.unwrap_or(0);

    // A damaged file stops the load unless it plainly belongs to another series.
    let is_elsewhere = |uid: &str| {
        all.iter().any(|series| series.0[0].series_uid == uid)
            && all.get(index).is_some_and(|series| series.0[0].series_uid != uid)
    };
    if let Some((path, _, cause)) = damaged.iter().find(|(_, uid, _)| !is_elsewhere(uid)) {
        let otherwise = if path == root { "" } else { ", or move it out of the folder" };
        return Err(Failure::in_file(path, format!("{cause}{otherwise}")));
    }
    let Some(series) = all.get(index) else {
        return Err(Failure::in_file(
            root,
            match all.len() {
                0 => "holds no DICOM image; for NIfTI or CSV, give the file itself".into(),
                count => format!(
                    "--series {index} is out of range: the series run from 0 to {}",
                    count - 1
                ),
            },
        ));
    };
    if let Some((file, cause)) =
        series.0.iter().find_map(|file| Some((file, file.unsupported.as_ref()?)))
    {
        return Err(Failure::in_file(&file.path, cause));
    }

    let stack = series.stack()?;
    let (middle, note) = (stack.frames[0][stack.frames[0].len() / 2], stack.note);
    let mut scan = pixels::read(stack, progress)?;
    (scan.contrast, scan.inverted, scan.sources) = (middle.contrast, middle.inverted, sources);
    scan.unit = if middle.modality == "CT" { " HU" } else { "" };
    scan.notes.extend(note.map(String::from));
    scan.notes.extend(middle.inverted.then(|| "MONOCHROME1: high values are dark".into()));
    scan.notes.extend(middle.spacing_at_detector.then(|| "Sizes are those at the detector".into()));
    scan.facts.insert(0, ("format", "DICOM".into()));
    for (number, series) in all.iter().enumerate() {
        scan.facts.push((
            "series",
            format!(
                "{number}: {}{}",
                series.summary(),
                if number == index { " (open)" } else { "" }
            ),
        ));
    }

    if all.len() > 1 && wanted.is_none() {
        scan.warnings.push(format!(
            "The largest of {} series is open; --info lists them and --series picks",
            all.len()
        ));
    }
    let siblings = all.iter().filter(|other| {
        !std::ptr::eq(*other, series) && other.0[0].series_uid == middle.series_uid
    });
    let misfits = siblings.flat_map(|other| &other.0).map(|file| file.path.clone()).collect_vec();
    let damaged = damaged.into_iter().map(|(path, ..)| path).collect_vec();
    for (why, files) in [
        ("of another size or orientation", misfits),
        ("damaged, in another series", damaged),
        ("not DICOM", strays),
    ] {
        scan.warnings.extend(
            (!files.is_empty()).then(|| format!("Left out as {why}: {}", some_names(&files))),
        );
    }
    Ok(scan)
}

fn some_names(files: &[PathBuf]) -> String {
    const SHOWN: usize = 5;
    let names = files.iter().take(SHOWN).map(|path| name_of(path)).join(", ");
    if files.len() > SHOWN { format!("{names} and {} more", files.len() - SHOWN) } else { names }
}
