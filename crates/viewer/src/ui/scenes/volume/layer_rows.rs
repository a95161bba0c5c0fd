//! The panel's list of layers, and the controls of the picked one.

use hw6_graphics::{Color, ColorMap};

use super::model::VolumeModel;
use super::status::{reading_at, reading_in_words};
use super::step_rows::step_rows;
use super::tones::{Bins, Tones};
use super::view_rows::{ctrl, key, line, slider_row};
use crate::document::{Coloring, DISTINCT, Layer, Role};
use crate::measure::Signs;
use crate::numbers::{brief, precise};
use crate::render::Renderer;
use crate::scan::{Content, SUV};
use crate::steps::{TO_SUV, Work};
use crate::ui::look::{QUIET, TEXT};
use crate::ui::panel::{Control, Face, Hint, Icon, Row, Section, Slider, Widget};

/// From the top layer down to the first scan.
pub fn layer_list(model: &VolumeModel) -> Section {
    let names = model.document().layer_names();
    let title = if names.len() > 1 { format!("Layers ({})", names.len()) } else { "Layers".into() };
    let buttons = [
        Widget::button("Add…", false).doing(ctrl('l'), "Add a layer", "Ctrl+L", "--overlay"),
        Widget::button("Beside…", false).doing(Control::Beside, "Add a scan", "", "--beside"),
    ];
    let rows = names.into_iter().enumerate().map(|(number, name)| layer_row(model, number, name));
    Section::pinned("layers", vec![Row::heading(title, buttons)]).with_list(rows.rev().collect())
}

pub fn picked_section(model: &VolumeModel, renderer: &mut Renderer, bins: &mut Bins) -> Section {
    let (document, layer) = (model.document(), model.picked());
    let mut rows = Vec::from_iter((document.layers.len() > 1).then(|| drawing_row(layer)));
    rows.extend(unit_row(layer));
    rows.extend(step_rows(document, layer));
    rows.extend(kind_row(layer));
    rows.push(colors_row(layer));
    let opacity = if layer.kind == Content::Anatomy {
        layer.style.opacity.unwrap_or(1.0)
    } else {
        Coloring::new(layer).opacity
    };
    let hint = Hint { name: "Opacity", keys: "F", flag: "--opacity" };
    rows.push(slider_row(
        Slider::Opacity,
        opacity,
        precise(opacity, 2),
        format!("opacity {opacity}"),
        hint,
    ));
    let tones = Tones::of(model, renderer);
    if tones.is_some() || (layer.kind == Content::Mask && layer.style.content.is_some()) {
        let (threshold, hint) = (
            layer.filter().threshold,
            Hint { name: "Threshold", keys: "(  )", flag: "--threshold" },
        );
        let share = if threshold > 0.0 { threshold / layer.scan.usual_peak() } else { 0.0 };
        rows.push(slider_row(
            Slider::Threshold,
            share,
            brief(threshold),
            format!("threshold {threshold}"),
            hint,
        ));
        if std::ptr::eq(layer, model.document().map()) && layer.is_thresholded() {
            rows.push(clusters_row(layer));
        }
        rows.extend(tones.into_iter().flat_map(|tones| range_rows(&tones, layer, bins)));
    }
    let name = document.layer_names().swap_remove(document.picked());
    Section::folding("picked layer", Row::heading(name, order_buttons(document.picked())), rows)
}

fn layer_row(model: &VolumeModel, number: usize, name: String) -> Row {
    let layer = &model.document().layers[number];
    let reading = reading_at(layer, model.document().cursor);
    let swatch = if layer.kind == Content::Anatomy {
        Color::GRAY
    } else {
        let coloring = Coloring::new(layer);
        let shown = reading.value.filter(|&value| coloring.shows(value));
        coloring.color(shown.unwrap_or(coloring.span[1])).with_alpha(255)
    };
    let color = if layer.is_shown() { TEXT } else { QUIET.with_alpha(150) };
    let row = Row::new([
        Widget::icon(Icon::Eye { is_open: layer.is_shown() }).doing(
            Control::Show(number),
            "Hide or show",
            "U",
            "--opacity",
        ),
        Widget::icon(Icon::Dot(swatch.with_alpha(color.alpha()))).wide(13.0),
        Widget::text(name, color),
        Widget::text(reading_in_words(&reading, layer), color).fitted(165.0),
    ]);
    let hint = Hint { name: "Pick this layer", keys: "L", flag: "" };
    row.choosing(Control::Pick(number), hint, number == model.document().picked())
}

fn drawing_row(Layer { style, .. }: &Layer) -> Row {
    let blocky = line(if style.blocky { "no-blocky" } else { "blocky" });
    Row::new([
        Widget::label("Show"),
        Widget::button("Outline", style.outline).doing(key('o'), "Outline", "O", "--outline"),
        Widget::button("Blocky", style.blocky).doing(blocky, "Blocky", "B", "--blocky"),
    ])
}

/// The first scan keeps its place.
fn order_buttons(picked: usize) -> impl Iterator<Item = Widget> {
    let buttons = [
        (Icon::Up, Control::Move(picked, 1), "Raise the picked layer", ""),
        (Icon::Down, Control::Move(picked, -1), "Lower the picked layer", ""),
        (Icon::Cross, Control::Close(picked), "Close the picked layer", "close"),
    ];
    let button = |(icon, control, name, flag)| Widget::icon(icon).doing(control, name, "", flag);
    buttons.into_iter().filter(move |_| picked > 0).map(button)
}

/// A PET's own unit, or SUV. Where there is no SUV, a click says why.
fn unit_row(layer: &Layer) -> Option<Row> {
    let details = layer.origin.scan.details();
    let (own, is_suv) = (details.unit.as_str(), layer.has_step(Work::Unit));
    let buttons = [
        Widget::button(if own.is_empty() { "Stored" } else { own }, !is_suv).doing(
            line("no-suv"),
            "The scanner's unit",
            "",
            TO_SUV.flag,
        ),
        Widget::button(SUV, is_suv).doing(
            line(if is_suv { "no-suv" } else { "suv" }),
            "Body-weight SUV",
            "",
            TO_SUV.flag,
        ),
    ];
    (details.suv.is_some() && own != SUV)
        .then(|| Row::new([Widget::label("Unit")].into_iter().chain(buttons)))
}

/// Only a scan can be anatomy, and only whole numbers labels.
fn kind_row(layer: &Layer) -> Option<Row> {
    let kinds = [
        ("Anatomy", Content::Anatomy, layer.role == Role::Scan),
        ("Map", Content::Map, true),
        ("Mask", Content::Mask, true),
        ("Labels", Content::Labels, layer.kind == Content::Labels || layer.scan.has_whole_values()),
    ];
    let button = |(name, kind, _): (&'static str, Content, bool)| {
        let plain =
            if kind == Content::Anatomy { " no-outline no-solid no-only no-except" } else { "" };
        let words = format!("as {}{plain}", name.to_lowercase());
        Widget::button(name, layer.kind == kind).doing(
            Control::Line(words),
            "What it holds",
            "",
            "--as",
        )
    };
    let buttons = kinds.into_iter().filter(|&(_, _, is_offered)| is_offered).map(button);
    (!layer.scan.details().is_color)
        .then(|| Row::new([Widget::label("Kind")].into_iter().chain(buttons)))
}

/// The layer's own colours come first. Masks, regions and outlines are offered single colours.
fn colors_row(layer: &Layer) -> Row {
    let is_plain = layer.kind.is_regions() || layer.style.outline;
    let maps: Vec<ColorMap> = match is_plain {
        true => DISTINCT[..8].iter().map(|&color| ColorMap::ramp(Color::hex(color))).collect(),
        false => ColorMap::NAMED[..8].into(),
    };
    let swatch = |map: ColorMap| {
        let colors = (0..10)
            .map(|step| map.at(if is_plain { 1.0 } else { f64::from(step) / 9.0 }))
            .collect();
        Widget::new(Face::Colors { colors, is_on: layer.style.colors == Some(map) }).doing(
            Control::Line(format!("cmap {map}")),
            "Colours",
            "",
            "--cmap",
        )
    };
    let own = Widget::button("Auto", layer.style.colors.is_none()).doing(
        line("no-cmap"),
        "Its own colours",
        "",
        "--cmap",
    );
    Row::new([Widget::label("Colours"), own].into_iter().chain(maps.into_iter().map(swatch)))
}

fn clusters_row(layer: &Layer) -> Row {
    let (least, tail) = (layer.style.least_cluster.max(1), layer.style.tail);
    let sign = |text, signs: Signs, words: &str| {
        let is_on = tail == Some(signs);
        Widget::button(text, is_on).doing(
            line(if is_on { "no-tail" } else { words }),
            "Only this sign",
            "",
            "--tail",
        )
    };
    Row::new([
        Widget::label("Clusters"),
        Widget::field(format!("{least}+ voxels")).doing(
            Control::Edit(format!("min-cluster {least}")),
            "Least size",
            "",
            "--min-cluster",
        ),
        sign("Pos", Signs::Positive, "tail positive"),
        sign("Neg", Signs::Negative, "tail negative"),
        Widget::button("List", false).doing(
            Control::Clusters,
            "List the clusters",
            "Ctrl+N",
            "--clusters",
        ),
    ])
}

fn range_rows(tones: &Tones, layer: &Layer, bins: &mut Bins) -> [Row; 2] {
    let [low, high] = tones.ends.map(brief);
    let (name, flag, auto) = match tones.setting {
        "render" => ("Ramp", "--render", "render auto"),
        _ => ("Range", "--range", "no-range"),
    };
    let keys = if layer.kind == Content::Anatomy { "Right drag" } else { "" };
    let histogram = Widget::new(Face::Histogram(tones.histogram(layer, bins)));
    let edit = Control::Edit(tones.line());
    [
        Row::new([
            Widget::label(name),
            Widget::field(format!("{low} to {high}")).doing(edit, name, keys, flag),
            Widget::button("Auto", false).doing(
                line(auto),
                "The first range",
                if layer.kind == Content::Anatomy { "0" } else { "" },
                flag,
            ),
        ]),
        Row {
            height: 50.0,
            ..Row::new([histogram.doing(Control::Slide(Slider::Handle(0)), "Handles", keys, flag)])
        },
    ]
}
