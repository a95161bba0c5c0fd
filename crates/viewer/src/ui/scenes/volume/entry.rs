//! One row of an answer's table, as the panel lists it.

use itertools::Itertools;

use crate::answers::{Cell, DoseMeasure, Table};
use crate::document::Document;
use crate::formats::paths::name_of;
use crate::numbers::{brief, coordinate, exact, millilitres};
use crate::scan::Content;
use crate::ui::panel::Control;

/// The first of these that a table has is what its rows end with.
const MAIN_COLUMNS: [&str; 4] = ["concerns", "dice", "mean", "value"];

pub struct Entry {
    /// What it measured, if the table says. It stands above the first of the rows that share it.
    pub caption: Option<String>,
    pub name: String,
    /// One for each column.
    pub cells: Vec<String>,
    /// The whole row, which shows when it is picked.
    pub details: String,
    /// What goes to its place.
    pub control: Option<Control>,
}

pub struct Column {
    pub title: String,
    /// In pixels at a scale of 1.
    pub width: f64,
    holds: Holds,
}

#[derive(Clone, Copy)]
enum Holds {
    Place,
    /// These give a column of the table.
    Millilitres(usize),
    Value(usize),
}

/// Those that one chooses a row by, if the table can be listed.
pub fn columns_of(table: &Table) -> Option<Vec<Column>> {
    let has = |name: &str| {
        let is_filled = |cell: &Cell| in_words(cell, exact).is_some();
        table.column(name).is_some_and(|at| table.rows.iter().any(|row| is_filled(&row[at])))
    };
    let main = MAIN_COLUMNS.into_iter().find(|name| table.column(name).is_some())?;
    let column = |title: &str, width, holds| Column { title: title.into(), width, holds };
    let value = |title: &str, width, name: &str| {
        Some(column(title, width, Holds::Value(table.column(name)?)))
    };
    if table.column("mark").is_some() {
        let sizes = [("mm", "length_mm"), ("°", "degrees"), ("mean", "mean")].into_iter();
        return sizes
            .filter(|(_, name)| has(name))
            .map(|(title, name)| value(title, 52.0, name))
            .collect();
    }
    let doses =
        table.columns.iter().filter(|name| DoseMeasure::parse(name).is_some()).collect_vec();
    if !doses.is_empty() {
        return doses.into_iter().take(3).map(|name| value(name, 52.0, name)).collect();
    }
    let volume = ["volume_mm3", "reference_mm3"].into_iter().find(|name| has(name));
    let size = match volume.filter(|_| !has("cluster")) {
        Some(name) => Some(column("mL", 46.0, Holds::Millilitres(table.column(name)?))),
        None => value("voxels", 42.0, "voxels").filter(|_| has("voxels")),
    };
    let place = (has("cluster") && has("x")).then(|| column("x, y, z", 82.0, Holds::Place));
    let width = if main == "concerns" { 150.0 } else { 56.0 };
    Some([place, size, value(main, width, main)].into_iter().flatten().collect())
}

pub fn entries_of(
    table: &Table,
    columns: &[Column],
    document: &Document,
    most: usize,
) -> Vec<Entry> {
    let is_later = |cell: &Cell| !matches!(cell, Cell::Whole(0));
    let has_frames =
        table.column("frame").is_some_and(|at| table.rows.iter().any(|row| is_later(&row[at])));
    let names = document.layer_names();
    let record = |row| Record { table, row, document, names: &names, has_frames };
    table.rows.iter().take(most).map(|row| record(row).entry(columns)).collect()
}

struct Record<'a> {
    table: &'a Table,
    row: &'a [Cell],
    document: &'a Document,
    /// Of the document's layers.
    names: &'a [String],
    has_frames: bool,
}

impl Record<'_> {
    fn entry(&self, columns: &[Column]) -> Entry {
        let is_detail = |column: &&String| {
            !["file", "name", "layer", "regions", "unit"].contains(&column.as_str())
        };
        let detail = |column: &String| Some(format!("{column}\u{a0}{}", self.brief(column)?));
        Entry {
            caption: self.caption(),
            name: self.name().unwrap_or_default(),
            cells: columns.iter().map(|column| self.cell(column).unwrap_or_default()).collect(),
            details: self.table.columns.iter().filter(is_detail).filter_map(detail).join(",  "),
            control: self.control(),
        }
    }

    fn text(&self, column: &str) -> Option<String> {
        in_words(&self.row[self.table.column(column)?], exact)
    }

    fn brief(&self, column: &str) -> Option<String> {
        in_words(&self.row[self.table.column(column)?], brief)
    }

    fn number<T: std::str::FromStr>(&self, column: &str) -> Option<T> {
        self.text(column)?.parse().ok()
    }

    fn titled(&self, column: &str, title: &str) -> Option<String> {
        Some(format!("{title} {}", self.text(column)?))
    }

    fn place(&self) -> Option<[f64; 3]> {
        Some([self.number("x")?, self.number("y")?, self.number("z")?])
    }

    /// The layer that its region is in.
    fn atlas(&self) -> Option<usize> {
        let name = self.text("regions")?;
        self.names.iter().position(|own| *own == name)
    }

    /// A mask is one region, which goes by the name of its layer.
    fn mask(&self) -> Option<String> {
        let mask = self.atlas().filter(|&layer| self.document.layers[layer].kind == Content::Mask);
        mask.map(|layer| self.names[layer].clone())
    }

    /// One of a cluster's lesser peaks, which follow its main one.
    fn is_lesser_peak(&self) -> bool {
        self.number("peak").is_some_and(|rank: usize| rank > 1)
    }

    fn name(&self) -> Option<String> {
        if let Some(measure) = self.text("measure") {
            return Some(format!(
                "{} {measure}",
                self.text("name").or(self.text("label")).unwrap_or_default()
            ));
        }
        if let Some(cluster) = self.text("cluster") {
            let number = if self.is_lesser_peak() { "  ".into() } else { cluster };
            return Some(format!("{number}  {}", self.text("name").unwrap_or_default()));
        }
        self.text("name")
            .or(self.text("kind").and_then(|kind| self.titled("mark", &kind)))
            .or(self.mask())
            .or(self.titled("label", "Region"))
            .or(self.titled("frame", "Frame").filter(|_| self.has_frames))
            .or(self.text("file").map(|path| name_of(path.as_ref())))
    }

    fn caption(&self) -> Option<String> {
        let parts = [
            Some(self.titled("layer", "Of")?),
            self.titled("unit", "in"),
            self.titled("regions", "by").filter(|_| self.mask().is_none()),
            self.titled("frame", "frame").filter(|_| self.has_frames && self.atlas().is_some()),
        ];
        Some(parts.into_iter().flatten().join(", "))
    }

    fn cell(&self, column: &Column) -> Option<String> {
        // Whole millimetres place a peak, but for the small voxels of a small animal.
        let finest = self.document.scan().grid().finest();
        let short = |mm: f64| coordinate(if finest < 0.4 { mm } else { mm.round() }, 5.0 * finest);
        match column.holds {
            Holds::Place => Some(self.place()?.map(short).join(", ")),
            Holds::Millilitres(at) => self.row[at].number().map(millilitres),
            Holds::Value(_) if column.title == "voxels" && self.is_lesser_peak() => None,
            Holds::Value(at) => in_words(&self.row[at], brief),
        }
    }

    fn control(&self) -> Option<Control> {
        let region = self.text("name").or(self.text("label"));
        self.place()
            .map(|place| Control::Line(place.map(exact).join(",")))
            .or(self.atlas().zip(self.number("label")).map(|(at, label)| Control::Visit(at, label)))
            .or(region.map(|region| Control::Line(format!("region \"{region}\""))))
            .or(self.number("frame").map(Control::Frame))
    }
}

fn in_words(cell: &Cell, number: fn(f64) -> String) -> Option<String> {
    match cell {
        Cell::Text(text) => Some(text.clone()),
        Cell::Sentences(all) => Some(if all.is_empty() { "none".into() } else { all.join(" ") }),
        Cell::Whole(whole) => Some(whole.to_string()),
        Cell::Real(real) if !real.is_nan() => Some(number(*real)),
        _ => None,
    }
}
