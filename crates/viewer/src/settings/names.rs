//! The words that settings take for their choices.

use common::Axis;
use hw5_grids::Connectivity;
use hw6_graphics::ColorMap;
use itertools::Itertools;

use super::wanted::Animation;
use crate::document::{Document, Part, Ramp};
use crate::measure::Signs;
use crate::scan::{Content, Window};
use crate::space::PLANE_NAMES;

#[rustfmt::skip]
pub const AXES: [(&str, Axis); 9] = [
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
pub const CONTENTS: [(&str, Content); 4] = [
    ("anatomy", Content::Anatomy),
    ("map", Content::Map),
    ("mask", Content::Mask),
    ("labels", Content::Labels),
];
pub const ANIMATIONS: [(&str, Animation); 3] =
    [("turn", Animation::Turn), ("slices", Animation::Slices), ("frames", Animation::Frames)];
pub const TAILS: [(&str, Signs); 3] =
    [("positive", Signs::Positive), ("negative", Signs::Negative), ("both", Signs::Both)];
pub const CONNECTIVITIES: [(&str, Connectivity); 3] =
    [("6", Connectivity::Faces), ("18", Connectivity::Edges), ("26", Connectivity::Corners)];
pub const PARTS: [(&str, Part); 5] = [
    ("crosshair", Part::Crosshair),
    ("sides", Part::Sides),
    ("coordinates", Part::Coordinates),
    ("scale", Part::Scale),
    ("bar", Part::Bar),
];

pub fn windows(_: &Document) -> Vec<String> {
    WINDOWS.iter().dedup_by(|a, b| a.1 == b.1).map(|(name, _)| (*name).into()).collect()
}

pub fn ramps(_: &Document) -> Vec<String> {
    Ramp::PRESETS.map(|(name, _)| name.into()).into()
}

pub fn color_maps(_: &Document) -> Vec<String> {
    let reversed = ColorMap::NAMED.iter().map(|map| map.reversed());
    ColorMap::NAMED.iter().copied().chain(reversed).map(|map| map.to_string()).collect()
}

pub fn planes(_: &Document) -> Vec<String> {
    PLANE_NAMES.map(String::from).into()
}

pub fn parts(_: &Document) -> Vec<String> {
    PARTS.map(|(name, _)| name.into()).into()
}
