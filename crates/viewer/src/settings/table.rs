//! The volume scene's flags.

use common::Axis;

use crate::figure::{self, Cuts, MAX_ZOOM, MIN_ZOOM, Projection, Ramp};
use crate::scan::{Content, OverTime, Window};
use crate::settings::args::Group::{
    Answers, Cursor, Layer, Layout, NewLayer, Output, Rendering, View,
};
use crate::settings::args::{Flag, Group, Value, flag};
use crate::settings::request::{Animation, LayerOptions, Options, Place};
use crate::settings::values::{choice, finite, items, line, list, number, set, turn_on, within};
use crate::space::SPACINGS;

#[rustfmt::skip]
const AXES: [(&str, Axis); 9] = [
    ("0", Axis::X), ("x", Axis::X), ("sagittal", Axis::X),
    ("1", Axis::Y), ("y", Axis::Y), ("coronal", Axis::Y),
    ("2", Axis::Z), ("z", Axis::Z), ("axial", Axis::Z),
];
pub const WINDOWS: [(&str, Window); 5] = [
    ("brain", Window::BRAIN),
    ("soft-tissue", Window::SOFT_TISSUE),
    ("soft", Window::SOFT_TISSUE),
    ("bone", Window::BONE),
    ("lung", Window::LUNG),
];
pub const CONTENTS: [(&str, Content); 3] =
    [("map", Content::Map), ("mask", Content::Mask), ("labels", Content::Labels)];
pub const OVER_TIME: [(&str, OverTime); 3] = [
    ("mean", OverTime::Mean),
    ("sd", OverTime::StandardDeviation),
    ("tsnr", OverTime::SignalToNoise),
];
pub const RAMPS: [(&str, Ramp); 3] =
    [("bone", Ramp::Bone), ("skin", Ramp::Skin), ("auto", Ramp::Auto)];
const ANIMATIONS: [(&str, Animation); 3] =
    [("turn", Animation::Turn), ("slices", Animation::Slices), ("frames", Animation::Frames)];

/// The flags that a rendering cannot be given with.
const FLAT: &[&str] = &["--mip", "--minip", "--mean", "--slab", "--spin", "--montage", "--cuts"];

/// `flag`, with the options' type known to the closure.
const fn own(
    group: Group,
    name: &'static str,
    value: &'static str,
    help: &'static str,
    apply: fn(&mut Options, &Value) -> Option<()>,
) -> Flag<Options> {
    flag(group, name, value, help, apply)
}

#[rustfmt::skip]
pub const FLAGS: &[Flag<Options>] = &[
    own(Cursor, "--world", "X,Y,Z", "millimetres to the right, the front and the head, as in NIfTI and papers",
        |o, v| set(&mut o.place, list(&v.text, finite).map(Place::World))).excluding(&["--voxel", "--at", "--index"]),
    own(Cursor, "--voxel", "I,J,K", "a voxel in the file's own order, as nibabel counts",
        |o, v| set(&mut o.place, list(&v.text, number).map(Place::Voxel))).excluding(&["--at", "--index"]),
    own(Cursor, "--at", "COL,ROW,SLICE", "a voxel in the viewer's order: to the left, the back and the feet",
        |o, v| set(&mut o.place, list(&v.text, number).map(Place::At))).excluding(&["--index"]),
    own(Cursor, "--index", "N", "the slice along the axis; the middle one by default",
        |o, v| set(&mut o.place, number(&v.text).map(Place::Index))),

    own(View, "--axis", "0|1|2", "or x, y, z, or sagittal, coronal, axial", |o, v| set(&mut o.axis, choice(&v.text, &AXES))),
    own(View, "--mip", "", "the maximum intensity projection", |o, _| set(&mut o.projection, Some(Projection::Maximum))).excluding(&["--minip", "--mean"]),
    own(View, "--minip", "", "the minimum intensity projection", |o, _| set(&mut o.projection, Some(Projection::Minimum))).excluding(&["--mean"]),
    own(View, "--mean", "", "the mean projection", |o, _| set(&mut o.projection, Some(Projection::Mean))),
    own(View, "--slab", "N", "project only N slices, 1 or more, around the current one", |o, v| set(&mut o.slab, within(&v.text, 1..=usize::MAX))),
    own(View, "--spin", "DEGREES", "the MIP turned about axis 2, from the view along axis 1 or 0", |o, v| set(&mut o.spin, finite(&v.text)))
        .excluding(&["--minip", "--mean", "--slab", "--planes", "--row", "--montage", "--cuts"]),
    own(View, "--zoom", "FACTOR", "from 0.25 to 64; 1 fits the picture; about the cursor with --world or --voxel",
        |o, v| set(&mut o.zoom, within(&v.text, MIN_ZOOM..=MAX_ZOOM))),
    own(View, "--pan", "DX,DY", "shift the image right and down, in whole voxels; six numbers shift all three axes",
        |o, v| set(&mut o.pan, items(&v.text, number::<isize>).filter(|pan| [2, 6].contains(&pan.len())))),

    own(NewLayer, "--overlay", "FILE", "lay a mask, an atlas or a map over the scan; {dir} and {stem} are the scan's", |o, v| {
        o.overlays.push(LayerOptions { path: v.raw.clone().into(), ..LayerOptions::default() });
        Some(())
    }),
    own(Layer, "--as", "map|mask|labels", "what the values are; found from the file by default", |o, v| {
        o.layer().load.adjustments.content = choice(&v.text, &CONTENTS);
        set(&mut o.layer().style.content, choice(&v.text, &CONTENTS))
    }),
    own(Layer, "--window", "PRESET|WIDTH,LEVEL", "brain, soft-tissue, bone or lung, or a width above 0 and a level", |o, v| {
        let given = || list(&v.text, finite).and_then(|[width, level]| Window::new(width, level));
        set(&mut o.layer().style.window, choice(&v.text.replace([' ', '_'], "-"), &WINDOWS).or_else(given))
    }).excluding(&["--range"]),
    own(Layer, "--range", "LOW,HIGH", "the window by its ends, with LOW below HIGH",
        |o, v| set(&mut o.layer().style.window, list(&v.text, finite).and_then(Window::spanning))),
    own(Layer, "--cmap", "NAME", "gray, hot, red-yellow, blue-lightblue, blue-white-red, viridis, inferno, plasma, or a colour",
        |o, v| set(&mut o.layer().style.colors, v.text.parse::<hw6_graphics::ColorMap>().ok())),
    own(Layer, "--threshold", "T", "hide values nearer to zero than T, which is 0 or more",
        |o, v| set(&mut o.layer().style.threshold, within(&v.text, 0.0..=f64::MAX))),
    own(Layer, "--opacity", "0..1", "from 0, which is clear, to 1", |o, v| set(&mut o.layer().style.opacity, within(&v.text, 0.0..=1.0))),
    own(Layer, "--outline", "", "draw only the edges", |o, _| turn_on(&mut o.layer().style.outline)),
    own(Layer, "--labels", "FILE", "the regions' names and colours; found beside the atlas by default",
        |o, v| set(&mut o.layer().labels, Some(std::path::PathBuf::from(&v.raw)))),
    own(Layer, "--blocky", "", "magnify without smoothing", |o, _| turn_on(&mut o.layer().style.blocky)),
    own(Layer, "--frame", "N", "the time point of a 4D scan", |o, v| set(&mut o.layer().frame, number::<i128>(&v.text))).excluding(&["--over-time"]),
    own(Layer, "--over-time", "mean|sd|tsnr", "one volume from all the frames",
        |o, v| set(&mut o.layer().load.adjustments.over_time, choice(&v.text, &OVER_TIME))),
    own(Layer, "--series", "N", "the series in a DICOM folder, from 0, as --list numbers them", |o, v| set(&mut o.layer().load.series, number::<usize>(&v.text))),
    own(Layer, "--as-acquired", "", "a tilted or uneven stack without resampling", |o, _| turn_on(&mut o.layer().load.adjustments.as_acquired)),
    own(Layer, "--shape", "COLS,ROWS,SLICES", "the shape of a CSV volume, each 1 or more",
        |o, v| set(&mut o.layer().load.shape, list(&v.text, |side| within(side, 1..=usize::MAX)))),
    own(Layer, "--spacing", "X,Y,Z", "a voxel's size in millimetres, each from 0.000001 to 1000000",
        |o, v| set(&mut o.layer().load.adjustments.spacing, list(&v.text, |side| within(side, SPACINGS)))),

    own(Layout, "--planes", "", "three linked planes", |o, _| set(&mut o.layout, Some(figure::Layout::Planes))).excluding(&["--row", "--montage", "--cuts"]),
    own(Layout, "--row", "", "three planes side by side, at one scale", |o, _| set(&mut o.layout, Some(figure::Layout::Row))).excluding(&["--montage", "--cuts"]),
    own(Layout, "--montage", "N", "from 1 to 1000 slices along the axis, over what is not empty",
        |o, v| o.show_montage(within(&v.text, 1..=Cuts::MOST).map(Cuts::Spread))).excluding(&["--cuts"]),
    own(Layout, "--cuts", "MM,MM,...", "up to 1000 slices along the axis, at these world coordinates",
        |o, v| o.show_montage(items(&v.text, finite).filter(|cuts| cuts.len() <= Cuts::MOST).map(Cuts::At))),
    own(Layout, "--columns", "N", "of a montage, from 1 to 1000", |o, v| set(&mut o.columns, within(&v.text, 1..=Cuts::MOST))),
    own(Layout, "--neurological", "", "the patient's left on the left, in pictures", |o, _| turn_on(&mut o.neurological)),
    own(Layout, "--title", "TEXT", "a line above the panes", |o, v| set(&mut o.title, line(&v.text))),
    own(Layout, "--bare", "", "no lettering, crosshair, frame, colour bar or margin", |o, _| turn_on(&mut o.bare)),

    own(Rendering, "--render", "bone|skin|auto|LOW,HIGH", "shaded; opacity rises from none at LOW to full at HIGH, which is above it", |o, v| {
        let given = || list(&v.text, finite).filter(|[low, high]| low < high).map(Ramp::Between);
        set(&mut o.ramp, choice(&v.text, &RAMPS).or_else(given))
    }).excluding(FLAT),
    own(Rendering, "--view", "AZIMUTH,ELEVATION", "degrees: 0,0 faces the patient, 90,0 is from their left, 0,90 from above",
        |o, v| set(&mut o.camera, list(&v.text, finite))).excluding(FLAT),
    own(Rendering, "--clip", "", "remove what lies between the camera and the cursor", |o, _| turn_on(&mut o.clip)).excluding(FLAT),

    own(Answers, "--info", "", "the shape, type, range and geometry", |o, _| turn_on(&mut o.answers.info)),
    own(Answers, "--list", "", "the series in a DICOM folder, from their headers", |o, _| turn_on(&mut o.answers.list))
        .excluding(&["--info", "--probe", "--stats", "--sphere", "--timecourse"]),
    own(Answers, "--probe", "", "each layer's voxel, value and region at the cursor", |o, _| turn_on(&mut o.answers.probe)),
    own(Answers, "--stats", "", "the scan's statistics in each label of the last mask or atlas, as CSV", |o, _| turn_on(&mut o.answers.stats)),
    own(Answers, "--sphere", "RADIUS", "measure within this many millimetres of the cursor, above 0",
        |o, v| set(&mut o.answers.sphere, within(&v.text, f64::MIN_POSITIVE..=1e150))),
    own(Answers, "--timecourse", "", "each frame's value at the cursor, or the sphere's mean, as CSV", |o, _| turn_on(&mut o.answers.time_course)),
    own(Answers, "--json", "", "one object a line, for --info, --list, --probe and --stats", |o, _| turn_on(&mut o.answers.json)),

    own(Output, "--animate", "turn|slices|frames", "write a looping animated PNG", |o, v| set(&mut o.animation, choice(&v.text, &ANIMATIONS))),
];
