//! The tables of a page of scores: each region's over the cohort, and each case's own.

use std::io::{self, Write};

use common::internal::Ordered;
use hw6_graphics::{Color, ColorMap};
use itertools::Itertools;

use super::html::escape;
use crate::answers::{Answer, Cell, CohortSummary, Table};
use crate::document::{Document, Goto, Restyle};
use crate::numbers::precise;
use crate::scan::Progress;

pub const STYLE: &str = ".table{max-height:60vh;margin:12px 0;overflow:auto}section .table{max-height:16em;margin-bottom:0;font-size:12px}\
small{color:#aab5c5}h2 small{margin-left:.6em;color:#ffd479;font-size:inherit}";

/// The overlaps come first, as one looks for them first.
const FIRST: [&str; 3] = ["dice", "iou", "surface_dice"];
const MOST_LINKED: usize = 10;
/// A line in its region's own colour would be lost on the fill.
const OUTLINE: Color = Color::hex(0xffee00);

/// Outlines the scored side over the filled reference, unless the user has outlined one. It says which is which.
pub fn tell_sides_apart(document: &mut Document) -> Option<String> {
    let [reference, other] = document.compared()?;
    if !document.layers[reference].style.outline {
        // A reference that is the first scan is drawn in its regions' colours too.
        let kind = document.layers[reference].as_overlay().kind;
        document.layers[reference].restyle(Restyle::Content(Some(kind)));
        document.layers[reference].style.opacity.get_or_insert(0.5);
        document.layers[other].restyle(Restyle::Outline(true));
        document.layers[other].style.colors.get_or_insert(ColorMap::ramp(OUTLINE));
    }
    let look =
        |layer: usize| if document.layers[layer].style.outline { "outlined" } else { "filled" };
    Some(format!("The reference is {}, and what is scored is {}.", look(reference), look(other)))
}

/// Puts the cursor in the region with the lowest Dice, unless the user has moved it. A small lesion
/// is in none of the scan's middle planes.
pub fn go_to_worst_region(document: &mut Document, answers: &[Answer]) {
    let worst_of = |table: &Table| {
        let number = |row: &[Cell], column| cell(table, row, column).number();
        let scored = |row: &Vec<Cell>| Some((number(row, "dice")?, number(row, "label")?));
        table.rows.iter().filter_map(scored).min_by(|a, b| a.0.total_cmp(&b.0))
    };
    let worst = answers.iter().find_map(|answer| worst_of(answer.table.as_ref()?));
    let (Some((_, label)), Some(sides)) = (worst, document.compared()) else { return };
    // A false region is only on the scored side.
    for side in sides {
        if document.cursor == document.grid().middle() {
            let region = Goto::Region(format!("{label:+}"));
            let _ = document.apply(side, region.into(), &Progress::default());
        }
    }
}

pub struct Case<'a> {
    pub number: usize,
    path: &'a str,
    figures: Option<&'a Table>,
    /// Over its regions, if they were compared.
    mean_dice: Option<f64>,
}

impl<'a> Case<'a> {
    pub fn new(number: usize, path: &'a str, figures: Option<&'a Table>) -> Self {
        let rows = figures
            .iter()
            .flat_map(|table| table.rows.iter().map(move |row| cell(table, row, "dice")));
        let scores = rows.filter_map(Cell::number).collect_vec();
        let mean_dice =
            (!scores.is_empty()).then(|| scores.iter().sum::<f64>() / scores.len() as f64);
        Self { number, path, figures, mean_dice }
    }

    pub fn heading(&self) -> String {
        let score = self.mean_dice.map(|dice| format!("<small>Dice {dice:.3}</small>"));
        escape(self.path) + &score.unwrap_or_default()
    }

    pub fn write_table(&self, out: &mut dyn Write) -> io::Result<()> {
        let Some(table) = self.figures else { return Ok(()) };
        let measures = in_order(
            table
                .columns
                .iter()
                .map(String::as_str)
                .filter(|column| CohortSummary::is_measure(column)),
        );
        let row = |row: &Vec<Cell>| {
            let cells = measures.iter().map(|measure| in_words(cell(table, row, measure)));
            [region_of(table, row)].into_iter().chain(cells).collect()
        };
        write_table(out, &measures, table.rows.iter().map(row))
    }
}

/// A case with no figures has failed, and one with no score has nothing wrong with it.
pub fn worst_first(cases: Vec<Case>) -> Vec<Case> {
    let score = |case: &Case| case.figures.map_or(-1.0, |_| case.mean_dice.unwrap_or(2.0));
    cases.into_iter().ordered_by(|a, b| score(a).total_cmp(&score(b))).collect()
}

pub fn write_summary(out: &mut dyn Write, cases: &[Case]) -> io::Result<()> {
    let mut summary = CohortSummary::default();
    let in_order_given = cases.iter().ordered_by_key(|case| case.number);
    in_order_given.filter_map(|case| case.figures).for_each(|table| summary.add(table));
    let table = &summary.table();
    let measure_of =
        |row: &'_ [Cell]| cell(table, row, "measure").as_text().unwrap_or("").to_owned();
    let all = table.rows.iter().map(|row| measure_of(row)).unique().collect_vec();
    let measures = in_order(all.iter().map(String::as_str));

    let region = |rows: &[Vec<Cell>]| {
        let count = |row: &Vec<Cell>| cell(table, row, "n").number().unwrap_or(0.0);
        let most = rows.iter().map(count).fold(0.0, f64::max);
        let figure = |row: &Vec<Cell>| {
            let [mean, sd] = ["mean", "sd"].map(|column| in_words(cell(table, row, column)));
            let sd = if sd.is_empty() { sd } else { format!(" ± {sd}") };
            let fewer =
                if count(row) < most { format!(" (n = {})", count(row)) } else { String::new() };
            format!("{mean}<small>{sd}{fewer}</small>")
        };
        let figures =
            measures.iter().flat_map(|measure| rows.iter().find(|row| measure_of(row) == *measure));
        [region_of(table, &rows[0]), most.to_string()]
            .into_iter()
            .chain(figures.map(figure))
            .collect()
    };
    writeln!(
        out,
        "<p>Each figure is the mean ± the standard deviation over the n scans that have the region.</p>"
    )?;
    write_table(
        out,
        &[&["n"], &measures[..]].concat(),
        table.rows.chunks(all.len().max(1)).map(region),
    )?;

    let link = |case: &Case| {
        Some(format!(
            "<a href=\"#scan{}\">{}</a> {:.3}",
            case.number,
            escape(case.path),
            case.mean_dice?
        ))
    };
    match cases.iter().filter_map(link).take(MOST_LINKED).join(", ") {
        links if links.is_empty() => Ok(()),
        links => writeln!(out, "<p>The worst come first, by their mean Dice: {links}</p>"),
    }
}

/// Each row starts with its region, and is HTML already.
fn write_table(
    out: &mut dyn Write,
    columns: &[&str],
    rows: impl Iterator<Item = Vec<String>>,
) -> io::Result<()> {
    let heads = columns.iter().map(|column| escape(column)).join("<th>");
    writeln!(out, "<div class=\"table\"><table><tr><th>region<th>{heads}")?;
    for cells in rows {
        writeln!(out, "<tr><td>{}", cells.join("<td>"))?;
    }
    writeln!(out, "</table></div>")
}

fn in_order<'a>(measures: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    measures
        .ordered_by_key(|measure| {
            FIRST.iter().position(|first| first == measure).unwrap_or(FIRST.len())
        })
        .collect()
}

fn cell<'a>(table: &Table, row: &'a [Cell], column: &str) -> &'a Cell {
    table.column(column).map_or(&Cell::Unknown, |at| &row[at])
}

fn in_words(cell: &Cell) -> String {
    cell.as_text()
        .map(escape)
        .or(cell.number().map(|number| precise(number, 3)))
        .unwrap_or_default()
}

/// Its name or its number, and then what was measured in it.
fn region_of(table: &Table, row: &[Cell]) -> String {
    let words =
        |column: &str| Some(in_words(cell(table, row, column))).filter(|words| !words.is_empty());
    let frame = words("frame").filter(|frame| frame != "0").map(|frame| format!("frame {frame}"));
    let details = [words("layer"), words("unit"), frame].into_iter().flatten().join(", ");
    format!("{} <small>{details}</small>", words("name").or(words("label")).unwrap_or("all".into()))
}
