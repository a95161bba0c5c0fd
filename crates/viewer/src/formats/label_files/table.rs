//! Label tables as text: with a header that names the columns, or as lines of words.

use common::internal::split_cells;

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
        let name = find(&["name", "region", "label", "abbreviation"]).filter(|&name| name != index);
        let color = find(&["color", "colour"]);
        // Without these, it is as likely a title that happens to have such a word in it.
        let is_header =
            name.or(color).is_some() || (separator != ' ' && find(&["index"]).is_some());
        is_header.then_some(Self { separator, index, name, color })
    }

    fn read(&self, line: &str) -> Option<(i64, Label)> {
        let cells = split_cells(line, &[self.separator]);
        let cell = |column: Option<usize>| {
            cells.get(column?).filter(|cell| !["", "n/a"].contains(&cell.as_str()))
        };
        let color = cell(self.color).and_then(|color| color.parse().ok());
        Some((whole(cells.get(self.index)?)?, Label { name: cell(self.name).cloned(), color }))
    }
}
