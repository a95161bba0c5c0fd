//! Finds the label files that belong to an atlas.

use std::fs::File;
use std::io::Read;
use std::path::{self, Component, Path, PathBuf};

use itertools::Itertools;

use super::{fsl_xml, table};
use crate::formats::paths::{extension, name_of, unzipped, without_extensions};

const ENDINGS: [&str; 7] = ["txt", "tsv", "lut", "label", "ctbl", "ctab", "xml"];
/// Enough for a table's header, and for the images that an XML file lists.
const START_BYTES: u64 = 1 << 14;
/// No BIDS name has more.
const MAX_ENTITIES: usize = 10;

/// Those under its name, such as `aal.nii.txt` and `aal.lut`, or else the one that BIDS, FSL or nnU-Net gives it.
pub fn beside(atlas: &Path) -> Vec<PathBuf> {
    let stems = [unzipped(atlas), without_extensions(atlas)];
    let paths = stems
        .iter()
        .cartesian_product(ENDINGS)
        .map(|(stem, ending)| stem.with_added_extension(ending));
    let found = paths.unique().filter(|path| path != atlas && may_hold_labels(path)).collect_vec();
    if !found.is_empty() {
        return found;
    }
    let stem = name_of(&stems[1]);
    let elsewhere = |folder: PathBuf| {
        inherited(&folder, &stem)
            .or_else(|| above(&folder, &stem))
            .or_else(|| of_data_set(&folder, &stem))
    };
    folder_of(atlas).and_then(elsewhere).into_iter().collect()
}

/// Empty if it is no file that can be read.
fn start_of(path: &Path) -> String {
    let mut bytes = Vec::new();
    if path.is_file() {
        let _ = File::open(path).and_then(|file| file.take(START_BYTES).read_to_end(&mut bytes));
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

/// People name their results after their scans too.
fn may_hold_labels(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0)
        && !table::holds_answers(&start_of(path))
}

/// With all of its parents in its path, however the file was named.
fn folder_of(file: &Path) -> Option<PathBuf> {
    let folder = path::absolute(file).ok()?.parent()?.to_owned();
    match folder.components().contains(&Component::ParentDir) {
        true => folder.canonicalize().ok(),
        false => Some(folder),
    }
}

/// BIDS's inheritance principle: a `dseg.tsv` serves each segmentation in or below its folder whose
/// name has all the entities of its own. The nearest wins, and then the one with the most entities.
fn inherited(folder: &Path, stem: &str) -> Option<PathBuf> {
    let entities = stem.strip_suffix("_dseg")?.split('_').take(MAX_ENTITIES);
    let name = |entities: Vec<&str>| entities.into_iter().chain(["dseg.tsv"]).join("_");
    let names = entities.powerset().map(name).collect_vec();
    // A data set's root is at most above a datatype's, a session's and a subject's folder.
    let is_root = |folder: &Path| folder.join("dataset_description.json").is_file();
    let is_subject =
        |folder: &Path| ["sub-", "tpl-"].iter().any(|key| name_of(folder).starts_with(key));
    let described = folder.ancestors().take(4).position(is_root);
    let above_subject = folder.ancestors().take(3).position(is_subject).map(|level| level + 1);
    let levels = described.into_iter().chain(above_subject).min().unwrap_or(0);
    let places = folder.ancestors().take(levels + 1).cartesian_product(names.iter().rev());
    places.map(|(folder, name)| folder.join(name)).find(|path| may_hold_labels(path))
}

/// FSL keeps an atlas's images in a folder, and the XML that names them beside that.
fn above(folder: &Path, stem: &str) -> Option<PathBuf> {
    let mut files = vec![folder.with_added_extension("xml")];
    if let Some(atlases) = folder.parent().filter(|parent| name_of(parent) == "atlases") {
        let entries = atlases.read_dir().ok()?.filter_map(|entry| Some(entry.ok()?.path()));
        files.extend(entries.filter(|path| extension(path) == "xml").sorted());
    }
    files.into_iter().find(|path| fsl_xml::names_image(&start_of(path), stem))
}

/// nnU-Net keeps a `dataset.json` among its predictions, above a folder of labels, and two folders
/// above those of a fold's validation. Elsewhere, `x_0000.nii.gz` is an image and has no labels.
fn of_data_set(folder: &Path, stem: &str) -> Option<PathBuf> {
    let name = name_of(folder);
    let levels = match name.as_str() {
        "validation" => 2,
        "gt_segmentations" | "postprocessed" => 1,
        _ if name.starts_with("labels") || name.starts_with("crossval_results") => 1,
        _ if name.starts_with("images") || stem.ends_with("_0000") => return None,
        _ => 0,
    };
    let paths = folder.ancestors().take(levels + 1).map(|folder| folder.join("dataset.json"));
    paths.into_iter().find(|path| may_hold_labels(path))
}
