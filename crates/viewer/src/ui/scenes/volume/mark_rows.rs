//! The panel's measuring tools, its list of the marks that they have made, and its plots.

use super::model::VolumeModel;
use super::tool::Kind;
use super::view_rows::{ctrl, line};
use crate::document::{Document, Mark, PlotKind};
use crate::layout::Pane;
use crate::numbers::{exact, precise};
use crate::ui::look::TEXT;
use crate::ui::panel::{Control, Hint, Icon, Row, Section, Widget};

pub fn measure_section(model: &VolumeModel) -> Section {
    let tool = |text, kind: Kind, letter, keys, flag| {
        let is_on = model.tool.as_ref().is_some_and(|tool| tool.kind == kind);
        Widget::button(text, is_on).doing(ctrl(letter), text, keys, flag)
    };
    let clear = line("no-ruler no-angle no-circle");
    let buttons = [
        tool("Ruler", Kind::Ruler, 'r', "Ctrl+R", "--ruler"),
        tool("Angle", Kind::Angle, 'a', "Ctrl+A", "--angle"),
        tool("Circle", Kind::Circle, 'e', "Ctrl+E", "--circle"),
        Widget::button("Clear", false).doing(clear, "Remove every measurement", "", ""),
    ];
    let document = model.document();
    let marks = 0..document.marks.len();
    let rows = [report_row(document)].into_iter().chain(document.sphere.map(sphere_row)).collect();
    Section::folding("marks", Row::heading("Measure", buttons), rows)
        .with_news(marks.len())
        .with_list(marks.rev().map(|number| mark_row(document, number)).collect())
}

/// A button for each plot that has what it needs, and one for the table of marks.
fn report_row(document: &Document) -> Row {
    let plots = [
        ("Histogram", PlotKind::Histogram, "plot histogram"),
        ("Profile", PlotKind::Profile, "plot profile"),
        ("Carpet", PlotKind::Carpet, "plot carpet"),
        ("DVH", PlotKind::DoseVolume, "plot dvh"),
    ];
    let button = |(text, kind, words): (&'static str, PlotKind, &str)| {
        let is_on = document.layout.plot() == Some(kind);
        let button = Widget::button(text, is_on).doing(
            line(if is_on { "no-plot" } else { words }),
            "Draw this plot",
            "",
            "--plot",
        );
        (is_on || document.plotted(kind).is_ok()).then_some(button)
    };
    let table =
        Widget::button("Marks", false).doing(line("marks"), "List the measurements", "", "--marks");
    let table = (!document.marks.is_empty()).then_some(table);
    Row::new(plots.into_iter().filter_map(button).chain(table))
}

fn sphere_row(radius: f64) -> Row {
    let edit = Control::Edit(format!("sphere {}", exact(radius)));
    Row::new([
        Widget::label("Sphere"),
        Widget::field(format!("radius {} mm", exact(radius))).doing(edit, "Sphere", "", "--sphere"),
        Widget::icon(Icon::Cross).doing(line("no-sphere"), "Remove the sphere", "", ""),
    ])
}

/// It is lit while the cursor is where a click on it leads.
fn mark_row(document: &Document, number: usize) -> Row {
    let mark = document.marks[number];
    let same_kind = document.marks[..=number].iter().filter(|other| other.name() == mark.name());
    let row = Row::new([
        Widget::text(format!("{} {}", mark.name(), same_kind.count()), TEXT),
        Widget::cell(size_in_words(document, mark), TEXT, 140.0),
        Widget::icon(Icon::Cross).doing(Control::Unmark(number), "Remove this mark", "", ""),
    ]);
    let hint = Hint { name: "Go to this mark", ..Hint::default() };
    row.choosing(Control::Mark(number), hint, document.cursor == document.place_to_see(mark))
}

fn size_in_words(document: &Document, mark: Mark) -> String {
    let pane = document.plane_of(mark);
    let pane = pane.unwrap_or_else(|| Pane::flat(document, document.axis, document.cursor));
    match mark {
        Mark::Circle { radius, .. } => {
            let unit = if pane.is_measured(document) { "mm" } else { "voxels" };
            format!("radius {} {unit}", precise(radius, 3))
        }
        _ => mark.text(document, &pane).remove(0),
    }
}
