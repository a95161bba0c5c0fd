//! The settings of how a layer looks, and of what it hides.

use std::ffi::OsString;
use std::path::PathBuf;

use hw5_grids::Connectivity;
use itertools::Itertools;

use crate::document::{self, Document, Edit, Restyle};
use crate::numbers::{exact, precise};
use crate::scan::{Content, Window};
use crate::settings::args::Group::Layer;
use crate::settings::effects;
use crate::settings::names::{self, CONNECTIVITIES, TAILS, WINDOWS};
use crate::settings::setting::{Setting, doing, editing, requesting};
use crate::settings::values::{choice, finite, items, line, list, name_of, number, within};
use crate::settings::words::{numbers, switch, word};

#[rustfmt::skip]
pub fn rows() -> Vec<Setting> {
    vec![
        editing(Layer, "--window", "PRESET|WIDTH,LEVEL", "brain, soft-tissue, bone or lung, or a width above 0 and a level",
            |text| Some(Restyle::Window(Some(window(text)?)).into()))
            .reading(|_, layer| word(layer.style.window.filter(|_| range_of(layer).is_none()).map(window_in_words))).excluding(&["--range"])
            .filtering().acting(effects::window).cleared_by(Restyle::Window(None)).offering(names::windows),
        editing(Layer, "--range", "LOW,HIGH", "the window by its ends, with LOW below HIGH",
            |text| Some(Restyle::Window(Some(Window::spanning(list(text, finite)?)?)).into()))
            .reading(|_, layer| word(range_of(layer).map(numbers)))
            .filtering().acting(effects::window).cleared_by(Restyle::Window(None)),
        editing(Layer, "--cmap", "NAME", "gray, hot, red-yellow, viridis, magma, turbo, jet, RdBu, coolwarm and more, or a colour; _r after it reverses it, as in gray_r",
            |text| Some(Restyle::Colors(Some(text.parse().ok()?)).into()))
            .reading(|_, layer| word(layer.style.colors))
            .acting(effects::colors).cleared_by(Restyle::Colors(None)).offering(names::color_maps),
        editing(Layer, "--threshold", "T", "hide values nearer to zero than T, which is 0 or more",
            |text| Some(Restyle::Threshold(Some(within(text, 0.0..=f64::MAX)?)).into()))
            .reading(|_, layer| word(layer.style.threshold.map(exact)))
            .filtering().acting(effects::threshold).cleared_by(Restyle::Threshold(None)),
        editing(Layer, "--tail", "positive|negative|both", "which sign of a map counts",
            |text| Some(Restyle::Tail(Some(choice(text, &TAILS)?)).into()))
            .reading(|_, layer| word(layer.style.tail.and_then(|tail| name_of(&tail, &TAILS))))
            .filtering().acting(effects::filter).cleared_by(Restyle::Tail(None)),
        editing(Layer, "--min-cluster", "N", "hide clusters of fewer than N voxels",
            |text| Some(Restyle::LeastCluster(number(text)?).into()))
            .reading(|_, layer| word(Some(layer.style.least_cluster).filter(|&voxels| voxels > 0)))
            .filtering().acting(effects::filter).cleared_by(Restyle::LeastCluster(0)),
        editing(Layer, "--connectivity", "6|18|26", "a voxel's neighbours in a cluster: 6 by default, as in nilearn; SPM has 18 and FSL 26",
            |text| Some(Restyle::Connectivity(choice(text, &CONNECTIVITIES)?).into()))
            .reading(|_, layer| word(name_of(&layer.style.connectivity, &CONNECTIVITIES[1..])))
            .acting(effects::connectivity).cleared_by(Restyle::Connectivity(Connectivity::Faces)),
        editing(Layer, "--only", "NAME|N,...", "show and measure only these regions", |text| line(text).map(Edit::Only))
            .reading(|_, layer| regions_in_words(layer, layer.style.pick.only.iter().flatten())).repeating()
            .keeping(|_, layer| regions_by_name(layer, layer.style.pick.only.iter().flatten().copied().collect()))
            .filtering().acting(effects::kind).cleared_by(Restyle::Only(None)).offering(Document::region_names),
        editing(Layer, "--except", "NAME|N,...", "show and measure all but these regions", |text| line(text).map(Edit::Except))
            .reading(|_, layer| regions_in_words(layer, &layer.style.pick.except)).repeating()
            .keeping(|_, layer| regions_by_name(layer, layer.style.pick.except.iter().copied().collect()))
            .filtering().acting(effects::kind).cleared_by(Restyle::Except(None)).offering(Document::region_names),
        doing(Layer, "--solid", "draw the regions in 3D as solids", Edit::Solid)
            .reading(|document, layer| switch(layer.style.solid && document.view.is_rendered())).keeping(|_, layer| switch(layer.style.solid))
            .acting(effects::painting).cleared_by(Restyle::Solid(false)),
        requesting(Layer, "--save", "FILE", "write what the layer shows as .nii, .nrrd or .mha on the scan's grid, or its regions as .seg.nrrd, .dcm or .stl; {name} makes a file of each", |request, value| {
            request.wanted.saves.push((request.files.len() - 1, PathBuf::from(&value.raw)));
            Some(())
        })
            .acting(effects::always),
        editing(Layer, "--opacity", "0..1", "from 0, which is clear, to 1",
            |text| Some(Restyle::Opacity(Some(within(text, 0.0..=1.0)?)).into()))
            .reading(|_, layer| word(if layer.style.is_hidden { Some(0.0) } else { layer.style.opacity }.map(exact)))
            .keeping(|_, layer| word(layer.style.opacity.map(exact)))
            .acting(effects::panes).cleared_by(Restyle::Opacity(None)),
        editing(Layer, "--name", "TEXT", "names it in tables and the legend, on its colour bar, and beside other scans",
            |text| Some(Restyle::Name(line(text)).into()))
            .reading(|_, layer| word(layer.style.name.as_ref()))
            .acting(effects::name).cleared_by(Restyle::Name(None)),
        doing(Layer, "--picked", "the layer that circles measure, that -o writes if computed, and that the window starts on; the last by default", Edit::Pick)
            .reading(|document, layer| switch(document.heeds_pick() && is_picked(document, layer))).keeping(|document, layer| switch(is_picked(document, layer)))
            .acting(effects::picked),
        doing(Layer, "--outline", "draw only the edges", Restyle::Outline(true).into())
            .reading(|_, layer| switch(layer.style.outline))
            .acting(effects::painting).cleared_by(Restyle::Outline(false)),
        editing(Layer, "--isolines", "V,V,...", "draw a map as its labelled contours at up to 64 values; with --opacity, over its colours", isolines)
            .reading(|_, layer| word(Some(layer.style.isolines.clone()).filter(|values| !values.is_empty()).map(numbers)))
            .acting(effects::isolines).cleared_by(Restyle::Isolines(Vec::new())),
        doing(Layer, "--edges", "draw the boundaries between an anatomical scan's tissues", Restyle::Edges(true).into())
            .reading(|_, layer| switch(layer.style.edges))
            .acting(effects::edges).cleared_by(Restyle::Edges(false)),
        doing(Layer, "--blocky", "magnify and resample without smoothing", Restyle::Blocky(true).into())
            .reading(|_, layer| switch(layer.style.blocky))
            .acting(effects::sampling).cleared_by(Restyle::Blocky(false)),
    ]
}

fn isolines(text: &str) -> Option<Edit> {
    let mut values = items(text, finite).filter(|values| values.len() <= 64)?;
    values.sort_unstable_by(f64::total_cmp);
    values.dedup();
    Some(Restyle::Isolines(values).into())
}

pub fn window(text: &str) -> Option<Window> {
    let given = || list(text, finite).and_then(|[width, level]| Window::new(width, level));
    choice(&text.replace([' ', '_'], "-"), &WINDOWS).or_else(given)
}

pub fn window_in_words(window: Window) -> String {
    name_of(&window, &WINDOWS).map_or(numbers([window.width, window.level]), String::from)
}

/// An overlay's window by its ends, unless it is a preset or those would not give it back.
fn range_of(layer: &document::Layer) -> Option<[f64; 2]> {
    let window = layer.style.window.filter(|window| name_of(window, &WINDOWS).is_none())?;
    let ends = window.ends().map(|end| precise(end, 12).parse().unwrap_or(end));
    (layer.kind != Content::Anatomy && Window::spanning(ends) == Some(window)).then_some(ends)
}

/// A sign keeps a number from being taken for a name.
fn regions_in_words<'a>(
    layer: &document::Layer,
    labels: impl IntoIterator<Item = &'a i64>,
) -> Vec<OsString> {
    let in_words = |label: &i64| match layer.regions_named(&label.to_string()).is_empty() {
        true => label.to_string(),
        false => format!("{label:+}"),
    };
    word(Some(labels.into_iter().map(in_words).join(",")).filter(|list| !list.is_empty()))
}

/// One value for each, if all have names of their own. Another subject's may have other numbers.
fn regions_by_name(layer: &document::Layer, labels: Vec<i64>) -> Vec<OsString> {
    const MOST_NAMED: usize = 150;
    let name_of = |&label: &i64| {
        let (_, name) = layer.labels.as_ref()?.names().find(|&(own, _)| own == label)?;
        let name = line(name).filter(|name| name.contains(char::is_alphabetic))?;
        (layer.regions_named(&name) == [label]).then(|| name.into())
    };
    let may_name = layer.kind.is_regions() && labels.len() <= MOST_NAMED;
    let names = may_name.then(|| labels.iter().map(name_of).collect());
    names.flatten().unwrap_or_else(|| regions_in_words(layer, &labels))
}

/// The last layer is picked unless another is said to be.
fn is_picked(document: &Document, layer: &document::Layer) -> bool {
    let (picked, last) = (document.picked(), document.layers.len() - 1);
    picked < last && std::ptr::eq(layer, &raw const document.layers[picked])
}
