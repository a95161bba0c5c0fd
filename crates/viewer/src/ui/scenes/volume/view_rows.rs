//! The panel's rows for the cursor, the view and the series.

use common::Axis;
use itertools::Itertools;

use super::model::VolumeModel;
use super::status::reading_at;
use crate::document::{Document, Layer, Layout, Part, Projection, Ramp, Rendering, View};
use crate::numbers::{coordinate, with_unit};
use crate::scan::{Scan, SeriesSummary, Window};
use crate::ui::input::Key;
use crate::ui::look::{QUIET, TEXT};
use crate::ui::panel::{Control, Face, Hint, Icon, Row, Section, Slider, Widget};
use crate::ui::picker::shape_in_words;

pub fn line(text: &str) -> Control {
    Control::Line(text.into())
}

pub fn key(letter: char) -> Control {
    Control::Key(Key::Char(letter))
}

pub fn ctrl(letter: char) -> Control {
    Control::Key(Key::Ctrl(letter))
}

/// A name, a slider at some share of its way, and its value, which a click puts at the prompt in `edit`.
pub fn slider_row(
    slider: Slider,
    share: f64,
    value: String,
    edit: String,
    Hint { name, keys, flag }: Hint,
) -> Row {
    Row::new([
        Widget::label(name),
        Widget::new(Face::Slider(share)).doing(Control::Slide(slider), name, keys, flag),
        Widget::field(value).wide(66.0).doing(Control::Edit(edit), name, keys, flag),
    ])
}

pub fn cursor_rows(model: &VolumeModel) -> Vec<Row> {
    let document = model.document();
    let reading = reading_at(document.base(), document.cursor);
    let finest = document.scan().grid().finest();
    let world = document.world().map(|world| world.0.map(|mm| coordinate(mm, finest)).join(", "));
    let voxel = reading.voxel.map(|voxel| voxel.iter().join(", "));
    let place_row = |name, text: &str, unit: &str, flag: &'static str| {
        let edit = Control::Edit(format!("{} {text}", &flag[2..]));
        Row::new([
            Widget::label(name),
            Widget::field(format!("{text}{unit}")).doing(edit, name, "", flag),
        ])
    };
    let mut rows = Vec::new();
    rows.extend(world.as_ref().map(|world| place_row("World", world, " mm", "--world")));
    rows.extend(voxel.as_ref().map(|voxel| place_row("Voxel", voxel, "", "--voxel")));
    let (name, _) = document.slice_naming(document.axis);
    let place = match name {
        "plane" => world.map(|world| format!("world {world}")),
        _ => voxel.map(|voxel| format!("voxel {voxel}")),
    };
    if has_slices(document) {
        let number = document.slice_number(document.axis, document.slice(document.axis));
        let share = number as f64 / (document.grid().side(document.axis) - 1) as f64;
        let value =
            if name.ends_with('=') { format!("{name} {number}") } else { number.to_string() };
        let hint = Hint { name: "Slice", keys: "Up  Down", flag: "--voxel" };
        rows.push(slider_row(Slider::Slice, share, value, place.unwrap_or_default(), hint));
    }
    rows.extend(frame_rows(model));
    rows.iter_mut().take(1).for_each(|row| row.margin = 3.0);
    rows
}

fn has_slices(document: &Document) -> bool {
    let shows_all = matches!(
        document.view,
        View::Slab { thickness: None, .. } | View::Spin { .. } | View::Render(_)
    );
    document.layout.is_linked() || (document.layout == Layout::Single && !shows_all)
}

fn frame_rows(model: &VolumeModel) -> Vec<Row> {
    let (layer, frame) = (&model.document().layers[model.timed_layer()], model.frame());
    if layer.scan.frames() == 1 {
        return Vec::new();
    }
    let share = frame as f64 / (layer.scan.frames() - 1) as f64;
    let hint = Hint { name: "Frame", keys: ",  .", flag: "--frame" };
    let play = Widget::icon(if model.playing.is_some() { Icon::Pause } else { Icon::Play });
    let mut widgets = vec![
        Widget::label(""),
        play.doing(key('q'), "Play", "Q", "--animate"),
        Widget::text(frame_in_words(layer).unwrap_or_default(), QUIET),
    ];
    if model.document().has_frames() {
        widgets.push(Widget::button("Plot", model.has_plot).doing(
            key('t'),
            "Plot",
            "T",
            "--timecourse",
        ));
        if model.document().layers.iter().any(|layer| layer.kind.is_regions()) {
            let region = Widget::button("Region", model.has_plot && model.plots_region);
            widgets.push(region.doing(ctrl('t'), "Plot the region at the cursor", "Ctrl+T", ""));
        }
    }
    vec![
        slider_row(Slider::Frame, share, frame.to_string(), format!("frame {frame}"), hint),
        Row::new(widgets),
    ]
}

/// What the layer's frame is, if the file says.
fn frame_in_words(layer: &Layer) -> Option<String> {
    let axis = &layer.scan.details().frame_axis;
    let time = axis.seconds(layer.frame.number).map(|seconds| with_unit(seconds, 6, "s"));
    axis.name(layer.frame.number).map(String::from).or(time)
}

pub fn view_section(model: &VolumeModel) -> Section {
    let document = model.document();
    let axis = |text, name, axis: Axis, keys: &'static str| {
        Widget::button(text, document.axis == axis).doing(
            key(char::from(b"xyz"[axis.index()])),
            name,
            keys,
            "--axis",
        )
    };
    let choice = |text, is_on: bool, words: &str, keys, flag| {
        Widget::button(text, is_on).doing(line(words), text, keys, flag)
    };
    let projection = match document.view {
        View::Slab { projection, .. } => Some(projection),
        View::Spin { .. } => Some(Projection::Maximum),
        _ => None,
    };
    let is_rendered = matches!(document.view, View::Render(_));
    let mut rows = vec![
        Row::new([
            axis("Sag", "Sagittal", Axis::X, "X"),
            axis("Cor", "Coronal", Axis::Y, "Y"),
            axis("Ax", "Axial", Axis::Z, "Z"),
            Widget::gap(),
            choice(
                "One",
                document.layout == Layout::Single,
                "no-planes no-row no-montage no-glass",
                "V",
                "",
            ),
            choice("Three", document.layout == Layout::Planes, "planes", "V", "--planes"),
            choice("Row", document.layout == Layout::Row, "row", "", "--row"),
            choice("Many", document.layout.is_montage(), "montage 12", "G", "--montage"),
        ]),
        Row::new([
            choice(
                "Slice",
                document.view == View::Slice && document.layout != Layout::Glass,
                "no-mip no-minip no-mean no-render no-glass",
                "M",
                "",
            ),
            choice("MIP", projection == Some(Projection::Maximum), "mip", "M", "--mip"),
            choice("Min", projection == Some(Projection::Minimum), "minip", "N", "--minip"),
            choice("Mean", projection == Some(Projection::Mean), "mean", "N", "--mean"),
            Widget::button("3D", is_rendered).doing(key('e'), "3D", "E", "--render"),
            choice("Glass", document.layout == Layout::Glass, "glass", "", "--glass"),
            Widget::gap(),
            Widget::button("Upright", document.turn_shown().is_some()).doing(
                key('j'),
                "Upright",
                "J",
                "--upright",
            ),
        ]),
    ];
    if let View::Slab { thickness, .. } = document.view {
        let side = document.grid().side(document.axis);
        let (slices, hint) =
            (thickness.unwrap_or(side), Hint { name: "Slab", keys: "[  ]", flag: "--slab" });
        let value = thickness.map_or("all".into(), |slices| slices.to_string());
        rows.push(slider_row(
            Slider::Slab,
            (slices as f64 / side as f64).sqrt(),
            value,
            format!("slab {slices}"),
            hint,
        ));
    }
    let scan = &document.layers[model.picked_scan()];
    if let View::Render(rendering) = document.view {
        rows.extend(rendering_rows(rendering, &scan.scan));
    }
    rows.extend(presets_row(scan));
    Section::folding("view", view_heading(document), rows)
}

fn view_heading(document: &Document) -> Row {
    let redo = Control::Key(Key::CtrlShift('z'));
    let buttons = [
        Widget::button("Undo", false).doing(ctrl('z'), "Undo", "Ctrl+Z", ""),
        Widget::button("Redo", false).doing(redo, "Redo", "Ctrl+Shift+Z", ""),
        Widget::button("Cursor", document.shows(Part::Crosshair)).doing(
            ctrl('x'),
            "Cursor",
            "Ctrl+X",
            "--hide",
        ),
        Widget::button("Swap L/R", document.neurological).doing(
            key('/'),
            "Swap left and right",
            "/",
            "--neurological",
        ),
    ];
    Row::heading("View", buttons)
}

/// Presets in Hounsfield units are offered only for a CT.
fn rendering_rows(rendering: Rendering, scan: &Scan) -> [Row; 2] {
    let presets: &[_] = match scan.is_ct() {
        true => &[
            ("Bone", Ramp::Bone),
            ("Skin", Ramp::Skin),
            ("Both", Ramp::SkinAndBone),
            ("Vessels", Ramp::Vessels),
            ("Muscle", Ramp::Muscle),
            ("Lungs", Ramp::Lungs),
        ],
        false => &[("Plain", Ramp::Auto), ("Brain", Ramp::Brain)],
    };
    let preset = |&(text, ramp): &(&'static str, Ramp)| {
        let words = format!("render {ramp}");
        Widget::button(text, rendering.ramp == ramp).doing(line(&words), text, "", "--render")
    };
    let toggle = |text, is_on: bool, name, flag: &'static str| {
        let words = format!("{}{}", if is_on { "no-" } else { "" }, &flag[2..]);
        Widget::button(text, is_on).doing(line(&words), name, "", flag)
    };
    [
        Row::new(presets.iter().map(preset)),
        Row::new([
            toggle("Clip", rendering.clip, "Remove what is before the cursor", "--clip"),
            toggle("Carve", rendering.carve, "Remove what the regions cover", "--carve"),
        ]),
    ]
}

fn presets_row(layer: &Layer) -> Option<Row> {
    let presets = [
        ("Brain", '1', "1", Window::BRAIN),
        ("Soft tissue", '2', "2", Window::SOFT_TISSUE),
        ("Bone", '3', "3", Window::BONE),
        ("Lung", '4', "4", Window::LUNG),
    ];
    let buttons = presets.map(|(name, digit, keys, window)| {
        let is_on = layer.style.window == Some(window);
        Widget::button(name, is_on).doing(key(digit), name, keys, "--window")
    });
    layer.scan.is_ct().then(|| Row::new([Widget::label("Window")].into_iter().chain(buttons)))
}

pub fn series_section(scan: &Scan) -> Option<Section> {
    let (all, open) = (&scan.details().series, scan.details().open_series);
    let row = |series: &SeriesSummary| {
        let description =
            if series.description.is_empty() { &series.modality } else { &series.description };
        let shape = shape_in_words(series.shape, series.frames);
        let color = if series.problem.is_some() { QUIET } else { TEXT };
        let row = Row::new([
            Widget::text(format!("{}  {description}", series.number), color),
            Widget::text(shape, color).fitted(150.0),
        ]);
        let hint = Hint { name: "Open this series", keys: "{  }", flag: "--series" };
        row.choosing(Control::Series(series.number), hint, Some(series.number) == open)
    };
    let heading = Row::heading(format!("Series ({})", all.len()), []);
    let section = Section::folding("series", heading, Vec::new());
    (all.len() > 1).then(|| section.with_list(all.iter().map(row).collect()))
}
