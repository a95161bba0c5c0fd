//! The names and colours of an atlas's regions, as the common tools write them.

use std::path::{Path, PathBuf};

use common::internal::split_cells;
use hw6_graphics::Color;
use itertools::Itertools;

use super::paths::{extension, unzipped, without_extensions};
use super::text::read_text;
use crate::scan::{Error, ErrorKind, Fault, Label, LabelTable};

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
fn beside(atlas: &Path) -> Vec<PathBuf> {
    let stems = [unzipped(atlas), without_extensions(atlas)];
    let named = stems.iter().cartesian_product([".txt", ".tsv", ".lut", ".label", ".ctbl"]);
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
    found
}

/// Adds what one file holds to `table`, and keeps any name or colour that is there already.
fn read_into(table: &mut LabelTable, path: &Path) -> Result<(), Error> {
    let labels = match palette(path) {
        Some(labels) => labels,
        None => parse(&read_text(path, 16)?).map_err(|fault| fault.in_file(path))?,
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

fn parse(text: &str) -> Result<Vec<(i64, Label)>, Fault> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let is_padding = |c: char| c.is_whitespace() || ",;\"".contains(c);
    let lines = (1..).zip(text.split(['\n', '\r']));
    let lines = lines.filter(|(_, line)| !line.trim_start_matches(is_padding).starts_with('#'));
    let lines = lines.filter(|(_, line)| !line.chars().all(is_padding));

    let mut columns = None;
    let mut labels = Vec::new();
    for (number, line) in lines {
        let label = match &columns {
            Some(columns) => Columns::read(columns, line),
            None => read_words(line),
        };
        match label {
            Some(label) => labels.push(label),
            None if labels.is_empty()
                && !line.trim_start().starts_with(|c: char| c.is_ascii_digit()) =>
            {
                columns = columns.or(Columns::from_header(line));
            }
            None => {
                return Err(Fault::bad_text(number, "this is not a label's number and its name"));
            }
        }
    }
    if labels.is_empty() {
        return Err(Fault::new(
            ErrorKind::BadText,
            "has no line with a label's number and its name",
        ));
    }
    Ok(labels)
}

/// Where a table with a header, such as BIDS's `dseg.tsv`, has each thing.
struct Columns {
    separator: char,
    index: usize,
    name: usize,
    color: Option<usize>,
}

impl Columns {
    fn from_header(line: &str) -> Option<Self> {
        let separator =
            ['\t', ',', ';', '|', ' '].into_iter().find(|&c| line.trim().contains(c))?;
        let names = split_cells(line, &[separator]);
        let find = |wanted: &[&str]| {
            wanted
                .iter()
                .find_map(|word| names.iter().position(|name| name.eq_ignore_ascii_case(word)))
        };
        let index = find(&["index", "id", "number", "value", "label"])?;
        let name = find(&["name", "region", "label"]).filter(|&name| name != index)?;
        Some(Self { separator, index, name, color: find(&["color", "colour"]) })
    }

    fn read(&self, line: &str) -> Option<(i64, Label)> {
        let cells = split_cells(line, &[self.separator]);
        let name =
            Some(cells.get(self.name)?.clone()).filter(|name| !["", "n/a"].contains(&&**name));
        let color = self.color.and_then(|column| cells.get(column)?.parse().ok());
        Some((whole(cells.get(self.index)?)?, Label { name, color }))
    }
}

fn whole(word: &str) -> Option<i64> {
    let real: f64 = word.parse().ok()?;
    (real.fract() == 0.0).then_some(real as i64)
}

/// A line with no header above it. Each tool is known by where it puts its numbers.
fn read_words(line: &str) -> Option<(i64, Label)> {
    let after_number = line.trim_start_matches(|c: char| c.is_ascii_digit() || " \"".contains(c));
    let words = match after_number.chars().next()? {
        separator @ (',' | ';' | '|') => split_cells(line, &[separator]),
        _ => split_cells(line, &[' ', '\t']),
    };
    let words = words.into_iter().filter(|word| !word.is_empty()).collect_vec();
    let (number, rest) = words.split_first()?;
    let real = |word: &String| word.parse::<f64>().ok().filter(|value| value.is_finite());
    let leading = rest.iter().map_while(real).collect_vec();
    let trailing = rest.iter().rev().map_while(real).count();
    let rgb = |parts: &[f64], scale: f64| {
        let [red, green, blue] = [0, 1, 2].map(|channel| (parts[channel] * scale).round() as u8);
        Some(Color::rgb(red, green, blue))
    };
    let (name, color) = if leading.len() >= 6 && rest.len() > 6 {
        // ITK-SNAP: a colour, three switches and the name.
        (&rest[6..], rgb(&leading, 1.0))
    } else if leading.len() >= 3 {
        // FSL: a colour from 0 to 1, and the name.
        let scale = if leading[..3].iter().all(|&part| part <= 1.0) { 255.0 } else { 1.0 };
        (&rest[3..], rgb(&leading, scale))
    } else if trailing >= 3 {
        // FreeSurfer: the name, a colour and perhaps its opacity.
        let (name, color) = rest.split_at(rest.len() - trailing.min(4));
        (name, rgb(&color.iter().filter_map(real).collect_vec(), 1.0))
    } else if rest.len() == 2 && trailing == 1 && rest[1].len() > 3 {
        // MRIcron: the name and a code of its own.
        (&rest[..1], None)
    } else {
        (rest, None)
    };
    let name = Some(name.join(" ")).filter(|name| !name.is_empty());
    Some((whole(number)?, Label { name, color }))
}
