//! The model in words and numbers, for the status line and the panel.

use hw6_graphics::{Color, Point, Size};
use itertools::Itertools;

use super::model::VolumeModel;
use crate::figure::numbers::{brief, coordinate, precise, spacing_in_words, with_unit};
use crate::figure::{Coloring, Figure, Layer, Layout, Pane, PaneKind, Renderer, View};
use crate::measure::{Reading, probe};
use crate::scan::{Scan, SeriesSummary, Window};
use crate::space::{PLANE_NAMES, Turn, Vec3};
use crate::ui::input::Pick;
use crate::ui::panel::{Histogram, Row, Section};

const BINS: usize = 77;
/// The panel lists this many series, around the open one.
const SERIES_SHOWN: usize = 7;

pub fn status(model: &VolumeModel, renderer: &mut Renderer, picture: Size) -> String {
    let figure = &model.figure;
    let page = model.page(picture);
    let timed = &figure.layers[model.timed_layer()];
    let window = renderer.window(figure, &figure.layers[model.picked_scan()], figure.axis).ok();
    let mark = figure.marks.iter().rev().find_map(|mark| {
        let pane = page
            .panes
            .iter()
            .find(|pane| pane.stack.contains(&model.picked) && mark.is_in(pane))?;
        Some(format!("{} {}", mark.name(), mark.text(figure, pane)[0]))
    });
    let parts = [
        Some(view_name(figure)),
        (timed.scan.frames() > 1)
            .then(|| format!("Frame {} (0-{})", timed.frame.number, timed.scan.frames() - 1)),
        window
            .map(|window| format!("Window {}, level {}", brief(window.width), brief(window.level))),
        ((figure.zoom - 1.0).abs() > 1e-6).then(|| format!("Zoom {:.2}x", figure.zoom)),
        mark,
        model
            .pointer
            .and_then(|pointer| under_pointer(figure, page.pane_at(pointer)?, pointer, renderer)),
    ];
    parts.into_iter().flatten().join("  |  ")
}

fn view_name(figure: &Figure) -> String {
    let (axis, scan) = (figure.axis, figure.scan());
    let (index, side) = (figure.slice(axis), figure.grid().side(axis));
    let plane = if scan.grid().space.is_some() {
        PLANE_NAMES[axis.index()].into()
    } else {
        format!("{axis:?}")
    };
    let shown = match figure.view {
        View::Spin { degrees } => return format!("MIP turned {degrees:.0}°"),
        View::Render(view) if figure.layout == Layout::Single => {
            return format!("3D from {:.0}°, {:.0}°", view.azimuth, view.elevation);
        }
        _ if matches!(figure.layout, Layout::Montage { .. }) => "Montage".into(),
        View::Slab { projection, thickness } => {
            let slab = View::slab(thickness, index, side);
            format!("{} of slices {}-{}", projection.name(), slab.start, slab.end - 1)
        }
        _ if figure.is_resliced() => format!("Plane {index} (0-{})", side - 1),
        _ => format!("Slice {index} (0-{})", side - 1),
    };
    let plane = match figure.turn_shown() {
        None => plane,
        Some(Turn::UPRIGHT) => format!("{plane}, upright"),
        Some(Turn(degrees)) => {
            format!("{plane}, turned {}°", degrees.map(|part| precise(part, 3)).join("°, "))
        }
    };
    format!("Axis {} ({plane})  |  {shown}", axis.index())
}

fn under_pointer(
    figure: &Figure,
    pane: &Pane,
    pointer: Point,
    renderer: &mut Renderer,
) -> Option<String> {
    let (layers, place) = (&figure.layers[pane.stack.clone()], pane.place_at(pointer));
    let base = &layers[0];
    let values = match pane.kind {
        PaneKind::Slice if pane.frame.contains(pointer) => {
            let Reading { value, color, .. } = probe(base.source(), place);
            color.map_or(vec![value?], Vec::from)
        }
        _ => renderer.values_at(base, pane, pointer)?,
    };
    let values =
        values.iter().map(|&value| with_unit(value, 7, &base.scan.details().unit)).join(", ");
    let voxel = place.index_on(&base.affine).nearest_voxel(base.scan.grid().shape);
    let mut indices = voxel.map(|index| index.to_string());
    let mut regions = String::new();
    match pane.kind {
        PaneKind::Slice => {
            let names = layers.iter().filter_map(|layer| probe(layer.source(), place).name);
            regions = names.map(|name| format!("  |  {name}")).join("");
        }
        PaneKind::Slab(_) if !figure.is_resliced() => indices[pane.axis.index()] = "*".into(),
        _ => return Some(format!("Value {values}")),
    }
    Some(format!("Value {values} at {}{regions}", indices.join(", ")))
}

pub fn notes(scan: &Scan) -> Vec<String> {
    let spacing =
        spacing_in_words(scan.grid()).map(|spacing| format!(" of {spacing}")).unwrap_or_default();
    let size = format!("{} voxels{spacing}", scan.grid().shape.iter().join("x"));
    [size].into_iter().chain(scan.notes().take(3).map(String::from)).collect()
}

pub fn sections(model: &VolumeModel) -> Vec<Section> {
    let (figure, scan) = (&model.figure, model.figure.scan());
    let readings =
        figure.layers.iter().map(|layer| probe(layer.source(), figure.cursor)).collect_vec();
    let finest = scan.grid().finest();
    let fact = |name: &str, value: String| Row { name: name.into(), value, ..Row::default() };
    let in_millimetres = |Vec3(world)| world.map(|mm| coordinate(mm, finest)).join(", ") + " mm";
    let cursor = [
        figure.world().map(|world| fact("World", in_millimetres(world))),
        readings[0].voxel.map(|voxel| fact("Voxel", voxel.iter().join(", "))),
        Some(fact("Value", reading_in_words(&readings[0], figure.base()))),
        frame_in_words(&figure.layers[model.timed_layer()]).map(|frame| fact("Frame", frame)),
    ];
    let mut sections =
        vec![Section { heading: "Cursor".into(), rows: cursor.into_iter().flatten().collect() }];

    if figure.layers.len() > 1 {
        let layers = figure.layers.iter().zip(&readings).enumerate().rev();
        let rows = layers.map(|(number, (layer, reading))| {
            layer_row(number, layer, reading, number == model.picked)
        });
        let threshold = figure.layers[model.picked].style.threshold;
        let heading = if threshold > 0.0 {
            format!("Layers (threshold {})", brief(threshold))
        } else {
            "Layers".into()
        };
        sections.push(Section { heading, rows: rows.collect() });
    }
    let all = &scan.details().series;
    if all.len() > 1 {
        let open = all
            .iter()
            .position(|series| Some(series.number) == scan.details().open_series)
            .unwrap_or(0);
        let first =
            open.saturating_sub(SERIES_SHOWN / 2).min(all.len().saturating_sub(SERIES_SHOWN));
        let rows = all[first..]
            .iter()
            .take(SERIES_SHOWN)
            .map(|series| series_row(series, series.number == all[open].number));
        sections.push(Section { heading: format!("Series ({})", all.len()), rows: rows.collect() });
    }
    sections
}

/// What the layer's frame is, if the file says.
fn frame_in_words(layer: &Layer) -> Option<String> {
    let axis = &layer.scan.details().frame_axis;
    let time = axis.seconds(layer.frame.number).map(|seconds| with_unit(seconds, 6, "s"));
    let what = axis.name(layer.frame.number).map(String::from).or(time)?;
    Some(format!("{}: {what}", layer.frame.number))
}

fn reading_in_words(reading: &Reading, layer: &Layer) -> String {
    match reading {
        Reading { name: Some(name), .. } => name.clone(),
        Reading { color: Some(color), .. } => {
            color.iter().map(|&channel| precise(channel, 3)).join(", ")
        }
        Reading { value: Some(value), .. } => with_unit(*value, 6, &layer.scan.details().unit),
        _ => "outside".into(),
    }
}

fn layer_row(number: usize, layer: &Layer, reading: &Reading, is_current: bool) -> Row {
    let swatch = match !layer.is_windowed() {
        true => {
            let coloring = Coloring::new(layer);
            let shown = reading.value.filter(|&value| coloring.shows(value));
            coloring.color(shown.unwrap_or(coloring.span[1])).with_alpha(255)
        }
        false => Color::GRAY,
    };
    Row {
        name: layer.scan.name(),
        value: reading_in_words(reading, layer),
        swatch: Some(if layer.is_shown() { swatch } else { swatch.with_alpha(50) }),
        is_current,
        is_faint: !layer.is_shown(),
        pick: Some(Pick::Layer(number)),
    }
}

fn series_row(series: &SeriesSummary, is_current: bool) -> Row {
    let description =
        if series.description.is_empty() { &series.modality } else { &series.description };
    let frames = (series.frames > 1).then_some(&series.frames);
    Row {
        name: format!("{}  {description}", series.number),
        value: series.shape.iter().chain(frames).join("x"),
        swatch: None,
        is_current,
        is_faint: series.problem.is_some(),
        pick: Some(Pick::Series(series.number)),
    }
}

/// The first frame's values. The heights are square roots, and the tallest bin, which is nearly
/// always the background, is cut down to the next.
pub fn histogram(scan: &Scan) -> Histogram {
    let span @ [low, high] = scan.usual_window().ends();
    // Bins that hold unequal numbers of whole values would show as a comb.
    let distinct = if scan.first_frame().voxels.is_integer() {
        (high - low) / scan.rescale().slope + 1.0
    } else {
        f64::INFINITY
    };
    let per_bin = (distinct / BINS as f64).ceil();
    let (bins, width) = match distinct < 2000.0 {
        true => ((distinct / per_bin).ceil() as usize, per_bin * scan.rescale().slope),
        false => (BINS, (high - low) / BINS as f64),
    };
    let mut counts = vec![0.0f64; bins.max(1)];
    for value in scan.sample().into_iter().filter(|value| (low..=high).contains(value)) {
        let bin = (((value - low) / width + 1e-6) as usize).min(counts.len() - 1);
        counts[bin] += 1.0;
    }
    let tallest =
        counts.iter().copied().sorted_by(f64::total_cmp).nth_back(1).unwrap_or(1.0).max(1.0);
    let heights = counts.iter().map(|count| (count / tallest).sqrt().min(1.0)).collect();
    Histogram { heading: String::new(), heights, span, marked: span }
}

/// The histogram with the window marked on it, or the ramp of a rendering that stands alone.
pub fn marked(
    histogram: &Histogram,
    model: &VolumeModel,
    renderer: &mut Renderer,
) -> Option<Histogram> {
    let (figure, layer) = (&model.figure, &model.figure.layers[model.picked_scan()]);
    let (name, marked) = match (figure.view, &figure.layout) {
        (View::Render(rendering), Layout::Single) => {
            ("Ramp", renderer.ramp(layer, rendering.ramp).ok()?)
        }
        _ => ("Window", renderer.window(figure, layer, figure.axis).map(Window::ends).ok()?),
    };
    let heading = format!("{name}: {} to {}", brief(marked[0]), brief(marked[1]));
    Some(Histogram { heading, marked, heights: histogram.heights.clone(), span: histogram.span })
}
