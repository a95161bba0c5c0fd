//! The names and colours of an atlas's regions, as the common tools write them.

mod beside;
pub(super) mod caret_xml;
mod cells;
mod columns;
mod dataset_json;
mod fsl_xml;
mod table;
mod words;
mod xml;

use std::collections::HashMap;
use std::path::Path;

use hw6_graphics::Color;

pub use self::beside::beside;
use crate::formats::paths::extension;
use crate::formats::text::{read_bytes, text_of};
use crate::scan::memory::check_room;
use crate::scan::{Error, ErrorKind, Fault, Label, LabelTable};

const MAX_MEBIBYTES: u64 = 16;
/// MRIcron's palette: all the reds, then the greens, then the blues.
const PALETTE_BYTES: usize = 768;

pub fn read(path: &Path) -> Result<LabelTable, Error> {
    let mut table = LabelTable { is_given: true, ..LabelTable::default() };
    read_into(&mut table, path).map_err(|fault| fault.in_file(path))?;
    Ok(table)
}

/// What the label files beside `atlas` hold, if there are any, and why any of them was passed over.
///
/// Damage is an error. Without its XML, an atlas's probabilities would pass for labels.
pub fn read_beside(atlas: &Path) -> Result<(Option<LabelTable>, Vec<Error>), Error> {
    let (mut table, mut errors) = (LabelTable::default(), Vec::new());
    for path in beside(atlas) {
        match read_into(&mut table, &path).map_err(|fault| fault.in_file(&path)) {
            Err(error) if error.kind() == ErrorKind::Damaged => return Err(error),
            outcome => errors.extend(outcome.err()),
        }
    }
    Ok(((!table.labels.is_empty()).then_some(table), errors))
}

/// Adds what one file holds to `table`, and keeps any name or colour that is there already.
fn read_into(table: &mut LabelTable, path: &Path) -> Result<(), Fault> {
    let bytes = read_bytes(path, MAX_MEBIBYTES)?;
    // Each word and each label is an allocation of its own.
    check_room(64 * bytes.len())?;
    let labels = if is_palette(path, &bytes) {
        palette(&bytes)
    } else if extension(path) == "json" {
        dataset_json::parse(&text_of(bytes)?)?
    } else if fsl_xml::is_xml(&bytes) {
        let text = fsl_xml::text_of(&bytes)?;
        let labels = fsl_xml::parse(&text)?;
        table.is_probabilistic |= fsl_xml::is_probabilistic(&text);
        labels
    } else {
        table::parse(&text_of(bytes)?)?
    };
    for (number, label) in labels {
        let known = table.labels.entry(number).or_default();
        known.name = known.name.take().or(label.name);
        known.color = known.color.or(label.color);
    }
    table.sources.push(path.to_owned());
    Ok(())
}

fn is_palette(path: &Path, bytes: &[u8]) -> bool {
    extension(path) == "lut" && bytes.len() == PALETTE_BYTES && text_of(bytes.to_vec()).is_err()
}

fn palette(bytes: &[u8]) -> HashMap<i64, Label> {
    let color = |index: usize| Color::rgb(bytes[index], bytes[256 + index], bytes[512 + index]);
    (1..256)
        .map(|index| (index as i64, Label { name: None, color: Some(color(index)), coding: None }))
        .collect()
}
