//! The table of rulers, angles and circles.

use std::f64::consts::PI;

use common::internal::Ordered;
use itertools::Itertools;

use super::answer::Answer;
use super::kinds::{Inquiry, Kind, Origin, Questions};
use super::probe::tidy;
use super::reads::Reads;
use super::table::{Cell, Table};
use crate::document::{Document, Layer, Mark};
use crate::layout::Pane;
use crate::render::summary_in_circle;
use crate::scan::Error;

pub static MARKS: Kind = Kind {
    flag: "--marks",
    help: "the length, angle or statistics of each ruler, angle and circle, as CSV",
    name: "--marks",
    origin: Origin::Voxels { reads, find },
};

const COLUMNS: [&str; 15] = [
    "file",
    "mark",
    "kind",
    "x",
    "y",
    "z",
    "length_mm",
    "degrees",
    "area_mm2",
    "layer",
    "unit",
    "mean",
    "sd",
    "min",
    "max",
];

fn reads(document: &Document, _: &Questions) -> Reads {
    let has_circles = document.has_circles();
    let layers = if has_circles { document.measured_layers() } else { Vec::new() };
    Reads { marks: true, names: has_circles, planes: has_circles, ..Reads::chosen(layers) }
}

/// Marks are counted kind by kind, as the panel counts them.
fn find(&Inquiry { document, .. }: &Inquiry) -> Result<Answer, Error> {
    let (scan, names) = (document.scan(), document.layer_names());
    let is_measured = scan.check_is_measured().is_ok();
    let millimetres = |size: f64| is_measured.then(|| tidy(size));
    let images: Vec<(&String, Layer)> = (reads(document, &Questions::default()).layers.into_iter())
        .map(|number| Ok::<_, Error>((&names[number], document.layers[number].sifted()?)))
        .try_collect()?;

    let rank =
        |mark: &&Mark| ["Ruler", "Angle", "Circle"].iter().position(|name| *name == mark.name());
    let marks = document.marks.iter().ordered_by_key(rank).collect_vec();
    let numbered = marks.chunk_by(|a, b| a.name() == b.name()).flat_map(|alike| (1..).zip(alike));
    let mut rows = Vec::new();
    for (number, &&mark) in numbered {
        let sizes = match mark {
            Mark::Ruler([from, to]) => [millimetres((to.0 - from.0).length()), None, None],
            Mark::Angle(corners) => [None, Some(tidy(Mark::degrees(corners))), None],
            Mark::Circle { radius, .. } => [None, None, millimetres(PI * radius * radius)],
        };
        let file = scan.path().to_string_lossy().into_owned();
        let mut row = vec![file.into(), Cell::Whole(number), mark.name().to_lowercase().into()];
        row.extend(scan.coordinates_of(mark.middle()).0.map(|part| tidy(part).into()));
        row.extend(sizes.map(Cell::from));
        let Mark::Circle { centre, radius, axis } = mark else {
            row.resize(COLUMNS.len(), Cell::Unknown);
            rows.push(row);
            continue;
        };
        let pane = Pane::flat(document, axis, centre);
        for (name, layer) in &images {
            layer.scan.check_is_grey()?;
            let summary = summary_in_circle(layer, &pane, centre, radius);
            let unit = Some(layer.scan.details().unit.clone()).filter(|unit| !unit.is_empty());
            let [min, max] = summary.range();
            let values = [summary.mean(), summary.deviation(), min, max].map(Cell::Real);
            rows.push([&row[..], &[(*name).clone().into(), unit.into()], &values].concat());
        }
    }
    let advice = "There are no marks; --ruler, --angle and --circle make them, and a session keeps those of the window";
    let warnings = Vec::from_iter(rows.is_empty().then(|| advice.into()));
    Ok(Answer { warnings, ..Answer::table(Table::new(&COLUMNS, rows)) })
}
