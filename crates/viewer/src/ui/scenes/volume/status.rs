//! The model in words and numbers, for the status line.

use hw6_graphics::{Point, Size};
use itertools::Itertools;

use super::model::VolumeModel;
use crate::document::{Document, Layer, Layout, Role, View};
use crate::layout::{Pane, PaneKind};
use crate::measure::{Reading, RegionAt, probe};
use crate::numbers::{brief, precise, with_unit};
use crate::render::Renderer;
use crate::scan::Content;
use crate::space::{PLANE_NAMES, Place, Turn};

pub fn status(model: &VolumeModel, renderer: &mut Renderer, picture: Size) -> String {
    let document = model.document();
    let page = model.page(picture);
    let timed = &document.layers[model.timed_layer()];
    let window =
        renderer.window(document, &document.layers[model.picked_scan()], document.axis).ok();
    let mark = document.marks.iter().rev().find_map(|mark| {
        let pane = page
            .panes
            .iter()
            .find(|pane| pane.stack.contains(&model.document().picked()) && mark.is_in(pane))?;
        let sifted = renderer.sift(document).ok()?;
        Some(format!("{} {}", mark.name(), mark.text(&sifted, pane)[0]))
    });
    let parts = [
        model.toolbox.in_hand.map(|tool| tool.instruction().into()),
        Some(view_name(document)),
        (timed.scan.frames() > 1)
            .then(|| format!("Frame {} (0-{})", timed.frame.number, timed.scan.frames() - 1)),
        window
            .map(|window| format!("Window {}, level {}", brief(window.width), brief(window.level))),
        ((document.zoom - 1.0).abs() > 1e-6).then(|| format!("Zoom {:.2}x", document.zoom)),
        mark,
        model
            .pointer
            .and_then(|pointer| model.end_at(page.pane_at(pointer)?, pointer))
            .map(|_| "Drag to change it".into()),
        model
            .pointer
            .and_then(|pointer| under_pointer(document, page.pane_at(pointer)?, pointer, renderer)),
    ];
    parts.into_iter().flatten().join("  |  ")
}

fn view_name(document: &Document) -> String {
    let (axis, scan) = (document.axis, document.scan());
    let (index, side) = (document.slice(axis), document.grid().side(axis));
    let plane = if scan.grid().space.is_some() {
        PLANE_NAMES[axis.index()].into()
    } else {
        format!("{axis:?}")
    };
    let shown = match document.view {
        View::Spin { degrees } => return format!("MIP turned {degrees:.0}°"),
        View::Render(view) if document.layout == Layout::Single => {
            return format!("3D from {:.0}°, {:.0}°", view.azimuth, view.elevation);
        }
        _ if document.layout.plot().is_some() => return "Plot".into(),
        _ if document.layout == Layout::Glass => return "Glass".into(),
        _ if matches!(document.layout, Layout::Montage { .. }) => "Montage".into(),
        View::Slab { projection, thickness } => {
            let slab = View::slab(thickness, index, side);
            let [one, other] =
                [slab.start, slab.end - 1].map(|end| document.slice_number(axis, end));
            format!("{} of slices {}-{}", projection.name(), one.min(other), one.max(other))
        }
        _ => {
            let name = match document.slice_naming(axis).0 {
                "plane" => "Plane".into(),
                "slice" => "Slice".into(),
                letter => format!("Slice {letter}"),
            };
            format!("{name} {} (0-{})", document.slice_number(axis, index), side - 1)
        }
    };
    let plane = match document.turn_shown() {
        None => plane,
        Some(Turn::UPRIGHT) => format!("{plane}, upright"),
        Some(Turn(degrees)) => {
            format!("{plane}, turned {}°", degrees.map(|part| precise(part, 3)).join("°, "))
        }
    };
    format!("Axis {} ({plane})  |  {shown}", axis.index())
}

fn under_pointer(
    document: &Document,
    pane: &Pane,
    pointer: Point,
    renderer: &mut Renderer,
) -> Option<String> {
    let (layers, place) = (&document.layers[pane.stack.clone()], pane.place_at(pointer));
    let base = &layers[0];
    let values = match pane.kind {
        PaneKind::Slice if pane.frame.contains(pointer) => {
            let Reading { value, color, .. } = reading_at(base, place);
            color.map_or(vec![value?], Vec::from)
        }
        _ => renderer.values_at(base, pane, pointer)?,
    };
    let values =
        values.iter().map(|&value| with_unit(value, 7, &base.scan.details().unit)).join(", ");
    let on_grid = place.index_on(&base.affine).nearest_voxel(base.scan.grid().shape);
    let voxel = base.unfiltered().voxel_at(place).or(base.scan.file_voxel_at(on_grid.into()));
    let mut indices = voxel?.map(|index| index.to_string());
    let mut overlays = String::new();
    match pane.kind {
        PaneKind::Slice => {
            let names = document.layer_names().into_iter().skip(pane.stack.start);
            for (layer, name) in layers.iter().zip(names).filter(|(layer, _)| {
                layer.is_shown() && (layer.labels.is_some() || layer.role != Role::Scan)
            }) {
                let reading = reading_at(layer, place);
                if reading.value.is_some_and(|value| value.abs() > 0.0) {
                    let name = if reading.name.is_some() { String::new() } else { name + " " };
                    overlays += &format!("  |  {name}{}", reading_in_words(&reading, layer));
                }
            }
        }
        PaneKind::Slab(_) if !document.is_resliced() && !base.scan.is_resampled() => {
            indices[base.scan.order().source[pane.axis.index()]] = "*".into();
        }
        _ => return Some(format!("Value {values}")),
    }
    Some(format!("Value {values} at {}{overlays}", indices.join(", ")))
}

/// An image's value is read even where it is hidden, as one chooses a threshold by it.
pub fn reading_at(layer: &Layer, place: Place) -> Reading {
    probe(&if layer.kind.is_image() { layer.unfiltered() } else { layer.unsifted() }, place)
}

/// A region's name or number, a colour, or a value with its unit.
pub fn reading_in_words(reading: &Reading, layer: &Layer) -> String {
    match reading {
        Reading { regions, .. }
            if regions.len() > 1 || regions.iter().any(|region| region.probability.is_some()) =>
        {
            let in_words = |region: &RegionAt| {
                let name = region.name.clone().unwrap_or_else(|| region.label.to_string());
                region
                    .probability
                    .iter()
                    .fold(name, |name, &value| format!("{name} {}", precise(value, 3)))
            };
            regions.iter().map(in_words).join(", ")
        }
        Reading { name: Some(name), .. } => name.clone(),
        Reading { color: Some(color), .. } => {
            color.iter().map(|&channel| precise(channel, 3)).join(", ")
        }
        Reading { value: Some(value), .. } => with_unit(
            *value,
            if layer.kind == Content::Anatomy { 6 } else { 4 },
            &layer.scan.details().unit,
        ),
        _ => "outside".into(),
    }
}
