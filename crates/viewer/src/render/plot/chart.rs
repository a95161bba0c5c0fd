//! A document's plot: measured once, and then drawn at any size.

use std::collections::BTreeMap;

use hw5_grids::VoxelSet;
use hw6_graphics::{Align, Canvas, Color, Point, Rect, VerticalAlign};
use itertools::Itertools;

use super::carpet::CarpetChart;
use super::histogram::histogram;
use super::labels::{time_axis, value_label};
use super::plotter::{Axis, Curve, Look, Plot};
use crate::document::{Document, Layer, PlotKind};
use crate::layout::{Trace, traces};
use crate::measure::{DoseVolume, Source, courses_in, map_dose_volumes, profile, time_course};
use crate::scan::{Content, Error, ErrorKind, Fault, Progress};
use crate::space::Place;

/// No legend tells more apart, and each takes memory for all its points.
const MOST_CURVES: usize = 1000;

/// All of a document that its plot depends on, but for the ground that its colours must show on.
#[derive(PartialEq)]
pub struct Subject {
    kind: PlotKind,
    layers: Vec<Layer>,
    picked: usize,
    cursor: Option<(Place, Option<f64>)>,
    ruler: Option<[Place; 2]>,
    ground: Color,
}

impl Subject {
    /// A plot over time is the same whichever frame of its series is shown.
    pub fn of(document: &Document, kind: PlotKind) -> Self {
        let mut layers = document.layers.clone();
        if kind.is_over_time() {
            let series = &mut layers[document.timed()];
            series.frame = series.scan.first_frame().clone();
        }
        let is_local = document.measured_sphere().is_some()
            || (kind == PlotKind::TimeCourse && document.atlases().is_empty());
        let cursor = is_local.then_some((document.cursor, document.sphere));
        Self {
            kind,
            layers,
            picked: document.picked(),
            cursor,
            ruler: document.last_ruler(),
            ground: document.ground(),
        }
    }
}

pub struct Chart {
    pub traces: Vec<Trace>,
    body: Body,
}

enum Body {
    /// With a remark, which stands at its top right.
    Curves(Plot, Option<String>),
    Carpet(Box<CarpetChart>),
}

impl Chart {
    pub fn new(document: &Document, kind: PlotKind) -> Result<Self, Error> {
        let plotted = document.plotted(kind)?;
        let (traces, layer) = (traces(document, &plotted)?, &document.layers[plotted.images[0]]);
        layer.scan.check_is_grey()?;
        let refusal = match traces.len() {
            0 => Some("has no region with a voxel in it to plot".into()),
            1..=MOST_CURVES => None,
            count => Some(format!(
                "has {count} regions, and a plot up to {MOST_CURVES}; --only picks some"
            )),
        };
        if let Some(cause) = refusal {
            return Err(document.layers[plotted.atlases[0]]
                .scan
                .error(ErrorKind::OutOfRange, cause));
        }
        let own_name = layer.style.name.as_deref().filter(|_| plotted.images.len() == 1);
        let value = |usual: &str| value_label(&layer.scan, own_name, usual);
        let usual = if layer.kind == Content::Anatomy { "Intensity" } else { "Value" };
        let body = match kind {
            PlotKind::TimeCourse => Body::Curves(time_courses(document, &traces, &value)?, None),
            PlotKind::Profile => Body::Curves(profiles(document, &traces, value(usual))?, None),
            PlotKind::DoseVolume => dose_volumes(document, &traces)?,
            PlotKind::Histogram => {
                let (plot, remark) =
                    histogram(document, &traces, voxels_of(document, &traces)?, value(usual))?;
                Body::Curves(plot, remark)
            }
            PlotKind::Carpet => Body::Carpet(Box::new(CarpetChart::new(
                layer,
                &traces,
                voxels_of(document, &traces)?,
            )?)),
        };
        Ok(Self { traces, body })
    }

    pub fn draw(&self, canvas: &mut dyn Canvas, room: Rect, look: Look) -> Result<(), Fault> {
        let (plot, remark) = match &self.body {
            Body::Carpet(carpet) => return carpet.draw(canvas, room, look),
            Body::Curves(plot, remark) => (plot, remark),
        };
        let height = if remark.is_some() { 1.2 * look.font_size } else { 0.0 };
        let below = Rect { top: room.top + height, ..room };
        let area = plot.area_in(below, look);
        plot.draw(canvas, below, area, look);
        if let Some(remark) = remark {
            let style =
                look.text(Align::Left, VerticalAlign::Middle).shrunk_to_fit(remark, area.width());
            canvas.draw_text(remark, Point::new(area.left, room.top + 0.7 * height), style);
        }
        Ok(())
    }
}

/// Each trace's voxels of its image: its region's, or the sphere's. With neither there are none.
fn voxels_of(document: &Document, traces: &[Trace]) -> Result<Option<Vec<VoxelSet>>, Error> {
    let image_of = |trace: &Trace| document.layers[trace.image].unsifted();
    if let Some(radius) = document.measured_sphere() {
        return traces
            .iter()
            .map(|trace| image_of(trace).sphere(document.cursor, radius))
            .try_collect()
            .map(Some);
    }
    let image = image_of(&traces[0]);
    let sets = by_region(document, traces, |atlas| atlas.voxels_by_label(&image))?;
    Ok(Some(sets).filter(|sets| !sets.is_empty()))
}

/// For each trace of a region, its part of what is found for each atlas by label.
fn by_region<T>(
    document: &Document,
    traces: &[Trace],
    find: impl Fn(&Source) -> Result<BTreeMap<i64, T>, Error>,
) -> Result<Vec<T>, Error> {
    let regions = traces.iter().filter_map(|trace| trace.region).collect_vec();
    let mut all = Vec::new();
    for of_atlas in regions.chunk_by(|a, b| a.0 == b.0) {
        let mut found = find(&document.layers[of_atlas[0].0].source()?)?;
        all.extend(of_atlas.iter().filter_map(|(_, label)| found.remove(label)));
    }
    Ok(all)
}

fn curves(traces: &[Trace], lines: Vec<Vec<[f64; 2]>>) -> Vec<Curve> {
    let curve =
        |(trace, points): (&Trace, _)| Curve { points, color: trace.color, is_filled: false };
    traces.iter().zip(lines).map(curve).collect()
}

fn axis_over(curves: &[Curve], part: usize, label: String, margin: f64) -> Axis {
    Axis::spanning(
        label,
        curves.iter().flat_map(|curve| &curve.points).map(|point| point[part]),
        margin,
    )
}

/// Refuses a plot that would be empty.
fn with_values(plot: Plot, layer: &Layer) -> Result<Plot, Error> {
    match plot.curves.iter().flat_map(|curve| &curve.points).any(|[_, y]| y.is_finite()) {
        true => Ok(plot),
        false => Err(layer.scan.error(ErrorKind::OutOfRange, "has no value there to plot")),
    }
}

fn time_courses(
    document: &Document,
    traces: &[Trace],
    label: &dyn Fn(&str) -> String,
) -> Result<Plot, Error> {
    let (layer, progress) = (&document.layers[traces[0].image], &Progress::default());
    let (series, (times, x)) = (layer.unsifted(), time_axis(&layer.scan));
    let (quantity, courses) = match voxels_of(document, traces)? {
        Some(sets) => ("Mean signal", courses_in(&series, &sets.iter().collect_vec(), progress)?),
        None => ("Signal", vec![time_course(&series, document.cursor, None, progress)?]),
    };
    let line =
        |values: Vec<f64>| times.iter().zip(values).map(|(&time, value)| [time, value]).collect();
    let curves = curves(traces, courses.into_iter().map(line).collect());
    with_values(Plot { x, y: axis_over(&curves, 1, label(quantity), 0.05), curves }, layer)
}

fn profiles(document: &Document, traces: &[Trace], label: String) -> Result<Plot, Error> {
    let line = |(trace, ends): (&Trace, _)| profile(&document.layers[trace.image].source()?, ends);
    let lines = traces.iter().cartesian_product(document.last_ruler()).map(line).try_collect()?;
    let curves = curves(traces, lines);
    let unit = if document.scan().check_is_measured().is_ok() { "mm" } else { "voxels" };
    let (x, y) = (
        axis_over(&curves, 0, format!("Distance ({unit})"), 0.0),
        axis_over(&curves, 1, label, 0.05),
    );
    with_values(Plot { x, y, curves }, &document.layers[traces[0].image])
}

fn dose_volumes(document: &Document, traces: &[Trace]) -> Result<Body, Error> {
    let number = traces[0].image;
    let (dose, base) = (document.layers[number].unfiltered(), document.base().unsifted());
    let measure = |doses: &DoseVolume| (doses.curve(), doses.outside > 0.0);
    let measured =
        by_region(document, traces, |atlas| map_dose_volumes([&dose, &base, atlas], measure))?;
    let (lines, is_cut_off): (Vec<_>, Vec<bool>) = measured.into_iter().unzip();
    let remark = is_cut_off
        .contains(&true)
        .then(|| "What lies beyond the dose's grid counts as no dose".into());

    let maps = document.layers.iter().filter(|layer| layer.kind == Content::Map);
    let name = (maps.count() > 1).then(|| format!("Dose of {}", document.layer_names()[number]));
    let curves = curves(traces, lines);
    let mut x = axis_over(&curves, 0, value_label(&dose.scan, name.as_deref(), "Dose"), 0.0);
    x.range[1] += 0.04 * (x.range[1] - x.range[0]);
    let y = Axis::spanning("Volume (%)", [0.0, 103.0].into_iter(), 0.0);
    Ok(Body::Curves(Plot { x, y, curves }, remark))
}
