//! The names and colours of an atlas's regions, as the common tools write them.

mod fsl_xml;
mod table;
mod words;

use std::path::{Path, PathBuf};

use hw6_graphics::Color;
use itertools::Itertools;

use crate::formats::paths::{extension, name_of, unzipped, without_extensions};
use crate::formats::text::read_text;
use crate::scan::memory::check_room;
use crate::scan::{Error, Label, LabelTable};

/// MRIcron's palette: all the reds, then the greens, then the blues.
const PALETTE_BYTES: usize = 768;

pub fn read(path: &Path) -> Result<LabelTable, Error> {
    let mut table = LabelTable { is_given: true, ..LabelTable::default() };
    read_into(&mut table, path)?;
    Ok(table)
}

/// What the label files beside `atlas` hold, if there are any, and why any of them was passed over.
pub fn read_beside(atlas: &Path) -> (Option<LabelTable>, Vec<Error>) {
    let mut table = LabelTable::default();
    let errors =
        beside(atlas).iter().filter_map(|path| read_into(&mut table, path).err()).collect();
    ((!table.labels.is_empty()).then_some(table), errors)
}

/// The label files that lie beside `atlas` under its name: `aal.nii.txt`, `aal.lut`, `x_dseg.tsv`.
pub fn beside(atlas: &Path) -> Vec<PathBuf> {
    let stems = [unzipped(atlas), without_extensions(atlas)];
    let named = stems
        .iter()
        .cartesian_product([".txt", ".tsv", ".lut", ".label", ".ctbl", ".ctab", ".xml"]);
    let paths = named.map(|(stem, ending)| {
        let mut name = stem.clone().into_os_string();
        name.push(ending);
        PathBuf::from(name)
    });
    let mut found = paths.unique().filter(|path| path != atlas && path.is_file()).collect_vec();
    // In BIDS, one `dseg.tsv` may serve a whole folder.
    if found.is_empty() && stems[1].to_string_lossy().ends_with("_dseg") {
        found.extend(Some(atlas.with_file_name("dseg.tsv")).filter(|path| path.is_file()));
    }
    if found.is_empty() {
        found.extend(above(atlas, &name_of(&stems[1])));
    }
    found
}

/// FSL keeps an atlas's images in a folder, and the XML that names them beside that.
fn above(atlas: &Path, stem: &str) -> Option<PathBuf> {
    let folder = atlas.parent()?.parent().filter(|folder| name_of(folder) == "atlases")?;
    let files = folder.read_dir().ok()?.filter_map(|entry| Some(entry.ok()?.path()));
    let names_it =
        |path: &PathBuf| read_text(path, 16).is_ok_and(|text| fsl_xml::names_image(&text, stem));
    files.filter(|path| extension(path) == "xml").sorted().find(names_it)
}

/// Adds what one file holds to `table`, and keeps any name or colour that is there already.
fn read_into(table: &mut LabelTable, path: &Path) -> Result<(), Error> {
    let labels = match palette(path) {
        Some(labels) => labels,
        None => {
            let text = read_text(path, 16)?;
            // Each word and each label is an allocation of its own.
            check_room(64 * text.len()).map_err(|fault| fault.in_file(path))?;
            let is_xml = fsl_xml::is_one(&text);
            table.is_probabilistic |= is_xml && fsl_xml::is_probabilistic(&text);
            if is_xml { fsl_xml::parse(&text) } else { table::parse(&text) }
                .map_err(|fault| fault.in_file(path))?
        }
    };
    for (number, label) in labels {
        let known = table.labels.entry(number).or_default();
        known.name = known.name.take().or(label.name);
        known.color = known.color.or(label.color);
    }
    table.sources.push(path.to_owned());
    Ok(())
}

fn palette(path: &Path) -> Option<Vec<(i64, Label)>> {
    let is_sized = extension(path) == "lut" && path.metadata().ok()?.len() == PALETTE_BYTES as u64;
    let bytes = is_sized.then(|| std::fs::read(path).ok())??;
    let is_text = str::from_utf8(&bytes).is_ok_and(|text| !text.contains('\0'));
    if is_text || bytes.len() != PALETTE_BYTES {
        return None;
    }
    let color = |index: usize| Color::rgb(bytes[index], bytes[256 + index], bytes[512 + index]);
    Some(
        (1..256)
            .map(|index| (index as i64, Label { name: None, color: Some(color(index)) }))
            .collect(),
    )
}
