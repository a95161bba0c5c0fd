//! The settings that a session may hold, of which a few are its own.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use crate::document::Pair;
use crate::scan::Error;
use crate::settings::args::{About, Args, Group};
use crate::settings::line::setting_named;
use crate::steps::STEPS;

pub const OPEN: &str = "--open";
pub const HIDDEN: &str = "--hidden";
/// As a flag it asks for a rendering too.
pub const SOLID: &str = "--solid";
pub const SHOWN_FRAME: &str = "--shown-frame";
pub const ASKED_SERIES: &str = "--asked-series";
pub const STACKED: &str = "--stacked";
pub const COHORT: &str = "--cohort";
pub const CURRENT: &str = "--current";
pub const VISITED: &str = "--visited";
pub const DRAWN_ON: &str = "--drawn-on";
pub const UNSAVED: &str = "--unsaved";

#[rustfmt::skip]
const OWN: [About; 11] = [
    About::new(Group::NewLayer, OPEN, "FILE", "the first scan"),
    About::new(Group::Layer, HIDDEN, "", "the layer is not drawn"),
    About::new(Group::Layer, SOLID, "", "its regions are solids, whenever there is a rendering"),
    About::new(Group::Layer, SHOWN_FRAME, "N", "the frame that shows, of a series that is measured whole"),
    About::new(Group::Layer, ASKED_SERIES, "N|TEXT", "the series that the other scans of the cohort open"),
    About::new(Group::Layer, STACKED, "FILE", "one of the scans that the layer stacks"),
    About::new(Group::Scene, COHORT, "FILE", "one of the scans that the window steps through"),
    About::new(Group::Scene, CURRENT, "", "the place in the cohort"),
    About::new(Group::Scene, VISITED, "FILE", "a scan that is not shown, and that has marks, drawings or a verdict"),
    About::new(Group::Scene, DRAWN_ON, "TEXT", "the layer of a visited scan that the next drawing is of"),
    About::new(Group::Scene, UNSAVED, "", "the work is in no other session"),
];

pub fn is_own(flag: &str) -> bool {
    OWN.iter().any(|about| about.name == flag)
}

pub fn about(flag: &str) -> Option<About> {
    let own = OWN.into_iter().find(|about| about.name == flag);
    own.or_else(|| Some(setting_named(flag)?.about))
}

/// Whether a setting asks for an answer or an output, or says how one is written.
pub fn is_output(about: About) -> bool {
    let has_no_place = matches!(about.group, Group::Answers | Group::Output);
    (has_no_place && !["--scale", "--sphere"].contains(&about.name)) || about.name == "--save"
}

/// Whether this value is a path, and so starts from the session's folder.
pub fn is_path(flag: &str, value: &OsStr) -> bool {
    match STEPS.iter().find(|row| row.flag == flag && row.value.ends_with("FILE")) {
        Some(row) => {
            row.step(value.to_string_lossy().trim()).is_some_and(|step| step.file().is_some())
        }
        None => about(flag).is_some_and(|about| about.value == "FILE"),
    }
}

/// A path as this setting's value. A bare name may read as a step's number or keyword.
pub fn path_value(flag: &str, path: OsString) -> OsString {
    if is_path(flag, &path) { path } else { ["./".into(), path].into_iter().collect() }
}

pub fn paths_in(pairs: &[Pair]) -> impl Iterator<Item = &Path> {
    let values = pairs.iter().filter_map(|(flag, value)| Some((flag, value.as_deref()?)));
    values.filter(|(flag, value)| is_path(flag, value)).map(|(_, value)| Path::new(value))
}

pub fn value_in<'a>(pairs: &'a [Pair], flag: &str) -> Option<&'a OsStr> {
    let (_, value) = pairs.iter().rfind(|(name, _)| *name == flag)?;
    Some(value.as_deref().unwrap_or_default())
}

/// Those that are a command's flags, as that would give them.
pub fn args_of(pairs: &[Pair]) -> Result<Args, Error> {
    let stacked = pairs.iter().filter(|(flag, _)| *flag == STACKED);
    let operands = stacked.filter_map(|(_, path)| path.clone()).map(PathBuf::from).collect();
    let mut args = Args { operands, ..Args::default() };
    for (flag, value) in pairs.iter().filter(|(flag, _)| !is_own(flag)) {
        if let Some(about) = about(flag) {
            args.add(about, value.clone().unwrap_or_default())?;
        }
    }
    Ok(args)
}
