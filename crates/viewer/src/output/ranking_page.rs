//! The top of a ranked page: a plot of each measure, and a table of all the scans. Both link to them.

use std::io::{self, Write};

use itertools::Itertools;

use super::html::escape;
use crate::answers::{Cell, Ranked};
use crate::document::Verdict;
use crate::measure::{BASICS, Column, Measure, OF_THE_IMAGE, OF_THE_MASKS_FIT};
use crate::numbers::brief;

pub const STYLE: &str = "section ul:empty{display:none}\
h3{margin:16px 0 6px;font-size:15px}.plots{display:flex;flex-wrap:wrap;gap:8px}figure{margin:0;padding:6px 8px;background:#1f2630;border-radius:8px}\
figcaption small{display:block;color:#8fa3bd;font-size:11px}svg{display:block;fill:#8fa3bd;font-size:11px}svg .odd{fill:#ffd479}svg .other{fill:none;stroke:#ffd479}\
.all{max-height:70vh;margin-top:14px;overflow:auto}th{z-index:1}th,td{vertical-align:top}\
td:first-child{position:sticky;left:0;min-width:18em;background:#14181e;white-space:normal;overflow-wrap:anywhere}\
.words{text-align:left}td.words{min-width:30em;white-space:normal;color:#ffd479}\
b{padding:0 6px;border-radius:3px;color:#14181e;font-size:13px}.good{background:#7ddc9a}.doubtful{background:#ffd479}.bad{background:#ff6b5e}";

const GROUPS: [(&str, &[Column]); 3] = [
    ("The image", OF_THE_IMAGE),
    ("The mask's fit", OF_THE_MASKS_FIT),
    ("Sizes and values", BASICS),
];

/// Of a plot, in pixels.
const WIDTH: f64 = 180.0;
const HEIGHT: f64 = 44.0;

pub fn write_summary(out: &mut dyn Write, ranking: &[Ranked]) -> io::Result<()> {
    match ranking.iter().filter(|ranked| !ranked.concerns.is_empty()).count() {
        0 => writeln!(out, "<p>None has a concern.</p>")?,
        count => writeln!(
            out,
            "<p>Scans with concerns: {count}. The worst come first. A yellow dot is the value behind a concern, and a ring is a scan that has another.</p>"
        )?,
    }
    let verdicts = ranking.iter().filter_map(|ranked| ranked.finding.verdict).collect_vec();
    if !verdicts.is_empty() {
        let count = |verdict| verdicts.iter().filter(|&&given| given == verdict).count();
        let counts = Verdict::ALL.map(|verdict| format!("{} {}", count(verdict), verdict.name()));
        let rest = ranking.len() - verdicts.len();
        writeln!(out, "<p>Verdicts: {}, and {rest} still to judge.</p>", counts.join(", "))?;
    }
    for (heading, columns) in GROUPS {
        let has_plot = |column: &&Column| span_of(ranking, column.measure).is_some();
        let plotted = columns.iter().filter(has_plot).collect_vec();
        if !plotted.is_empty() {
            writeln!(out, "<h3>{heading}</h3><div class=\"plots\">")?;
            plotted.into_iter().try_for_each(|column| write_plot(out, ranking, column))?;
            writeln!(out, "</div>")?;
        }
    }
    write_table(out, ranking)
}

/// What follows a scan's name, if it has a verdict.
pub fn badge(verdict: Option<Verdict>) -> String {
    verdict.map(|verdict| format!(" <b class=\"{0}\">{0}</b>", verdict.name())).unwrap_or_default()
}

/// The concerns come before the measures, which may run off the screen.
fn write_table(out: &mut dyn Write, ranking: &[Ranked]) -> io::Result<()> {
    let is_known = |column: &&Column| {
        ranking.iter().any(|ranked| !in_words(&ranked.cell(column.measure)).is_empty())
    };
    let columns = GROUPS.iter().flat_map(|&(_, columns)| columns).filter(is_known).collect_vec();
    write!(out, "<div class=\"all\"><table><tr><th>file</th><th class=\"words\">concerns</th>")?;
    for Column { name, meaning, .. } in &columns {
        write!(out, "<th title=\"{meaning}\">{name}</th>")?;
    }
    writeln!(out, "</tr>")?;
    for ranked @ Ranked { number, finding, concerns } in ranking {
        let (file, badge) = (escape(&finding.file), badge(finding.verdict));
        write!(out, "<tr><td><a href=\"#scan{number}\">{file}</a>{badge}</td>")?;
        let concerns = concerns.iter().map(|concern| escape(&concern.text)).join("<br>");
        write!(out, "<td class=\"words\">{concerns}</td>")?;
        for column in &columns {
            let words = escape(&in_words(&ranked.cell(column.measure)));
            match is_odd(ranked, column.measure) {
                true => write!(out, "<td><mark>{words}</mark></td>")?,
                false => write!(out, "<td>{words}</td>")?,
            }
        }
        writeln!(out, "</tr>")?;
    }
    writeln!(out, "</table></div>")
}

fn in_words(cell: &Cell) -> String {
    match cell {
        Cell::Text(text) => text.clone(),
        Cell::Real(number) if number.abs() >= 1000.0 => format!("{number:.0}"),
        Cell::Real(number) if !number.is_nan() => brief(*number),
        _ => String::new(),
    }
}

fn is_odd(ranked: &Ranked, measure: Measure) -> bool {
    ranked.concerns.iter().any(|concern| concern.measure == Some(measure))
}

fn number_of(ranked: &Ranked, measure: Measure) -> Option<f64> {
    match ranked.cell(measure) {
        Cell::Real(value) if value.is_finite() => Some(value),
        _ => None,
    }
}

/// The least and the greatest value of a measure, if the scans differ in it.
fn span_of(ranking: &[Ranked], measure: Measure) -> Option<(f64, f64)> {
    let values = ranking.iter().filter_map(|ranked| number_of(ranked, measure));
    values.minmax().into_option().filter(|(least, most)| least < most)
}

/// A dot for each scan, at its value. Their heights only keep them apart.
fn write_plot(out: &mut dyn Write, ranking: &[Ranked], column: &Column) -> io::Result<()> {
    let &Column { measure, name, meaning } = column;
    let Some((least, most)) = span_of(ranking, measure) else { return Ok(()) };
    let value = |ranked| number_of(ranked, measure);
    write!(
        out,
        "<figure><figcaption>{name}<small>{meaning}</small></figcaption><svg width=\"{WIDTH}\" height=\"{}\">",
        HEIGHT + 16.0
    )?;
    // The worst are drawn last, and so on top.
    for (ranked, value) in ranking.iter().rev().filter_map(|ranked| Some((ranked, value(ranked)?)))
    {
        let x = 5.0 + (WIDTH - 10.0) * (value - least) / (most - least);
        let y = 5.0 + (HEIGHT - 10.0) * (0.618 * ranked.number as f64 + 0.5).fract();
        let (class, radius) = match is_odd(ranked, measure) {
            true => ("odd", 4.0),
            false if ranked.concerns.is_empty() => ("", 2.5),
            false => ("other", 2.5),
        };
        let title = escape(&format!("{}: {}", ranked.finding.file, in_words(&value.into())));
        write!(
            out,
            "<a href=\"#scan{}\"><circle class=\"{class}\" cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius}\"><title>{title}</title></circle></a>",
            ranked.number
        )?;
    }
    let ([least, most], y) = ([least, most].map(|end| in_words(&end.into())), HEIGHT + 13.0);
    writeln!(
        out,
        "<text y=\"{y}\">{least}</text><text x=\"{WIDTH}\" y=\"{y}\" text-anchor=\"end\">{most}</text></svg></figure>"
    )
}
