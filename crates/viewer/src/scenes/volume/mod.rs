//! The volume scene.

mod actions;
mod describe;
mod magnify;
mod mapping;
mod model;
mod options;
mod view;

use crate::scene::SceneKind;

pub const SCENE: SceneKind = SceneKind {
    name: "",
    operand: "[FILE|FOLDER]",
    summary: "Shows a CT or MRI volume: CSV, NIfTI or DICOM. With no file, a synthetic head.\n\
        Indices count from 0. This is not a medical device.",
    flags: options::FLAGS,
    formats: &["png", "csv"],
    size: [760, 680],
    open: options::open,
};
