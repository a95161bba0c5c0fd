//! Label tables as text: with a header that names the columns, or as lines of words.

use common::internal::split_cells;
use hw6_graphics::Color;
use itertools::Itertools;

use super::words::{Row, read_rows, whole};
use crate::scan::{ErrorKind, Fault, Label};

pub fn parse(text: &str) -> Result<Vec<(i64, Label)>, Fault> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let is_padding = |c: char| c.is_whitespace() || ",;\"".contains(c);
    let lines = (1..).zip(text.split(['\n', '\r']));
    let mut columns: Option<Columns> = None;
    let (mut labels, mut rows) = (Vec::new(), Vec::new());
    for (number, line) in lines.filter(|(_, line)| !line.chars().all(is_padding)) {
        // Under a header, a line that starts with # may start with a colour.
        if let Some(label) = columns.as_ref().and_then(|columns| columns.read(line)) {
            labels.push(label);
        } else if line.trim_start_matches(is_padding).starts_with('#') {
            continue;
        } else if let Some(row) = Row::of(line).filter(|_| columns.is_none()) {
            rows.push(row);
        } else if labels.is_empty()
            && rows.is_empty()
            && !line.trim_start().starts_with(|c: char| c.is_ascii_digit())
        {
            columns = columns.or(Columns::from_header(line));
        } else {
            return Err(Fault::bad_text(number, "this is not a label's number and its name"));
        }
    }
    labels.extend(read_rows(&rows));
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
    name: Option<usize>,
    color: Option<usize>,
    /// Red, green and blue, in 3D Slicer's tables.
    channels: Option<[usize; 3]>,
    /// How many columns a quoted header names. R then puts a row's own name before them.
    quoted_count: Option<usize>,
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
        let index = find(&["index", "id", "number", "value", "labelvalue", "label"])?;
        let name = find(&["name", "region", "label", "abbreviation"]);
        let named_so = || names.iter().position(|name| name.to_lowercase().contains("name"));
        let name = name.filter(|&name| name != index).or_else(named_so);
        let channels = ["color_r", "color_g", "color_b"]
            .iter()
            .filter_map(|word| find(&[word]))
            .collect_array();
        let color = find(&["color", "colour"]);
        // Without these, it is as likely a title that happens to have such a word in it.
        let is_header =
            name.or(color).is_some() || (separator != ' ' && find(&["index"]).is_some());
        let name = name.or((names.len() == 2 && color.is_none()).then(|| 1 - index));
        let quoted_count = line.starts_with('"').then_some(names.len());
        is_header.then_some(Self { separator, index, name, color, channels, quoted_count })
    }

    fn read(&self, line: &str) -> Option<(i64, Label)> {
        let cells = split_cells(line, &[self.separator]);
        let cells = &cells[usize::from(self.quoted_count == Some(cells.len() - 1))..];
        let cell = |column: Option<usize>| {
            cells.get(column?).filter(|cell| !["", "n/a"].contains(&cell.as_str()))
        };
        let color = cell(self.color).and_then(|color| color.parse().ok());
        let levels =
            self.channels.iter().flatten().filter_map(|&column| cells.get(column)?.parse().ok());
        let color =
            color.or(levels.collect_array().map(|[red, green, blue]| Color::rgb(red, green, blue)));
        Some((whole(cells.get(self.index)?)?, Label { name: cell(self.name).cloned(), color }))
    }
}
