//! What the flags ask for, before any file is opened.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use common::Axis;

use crate::cli::failure::Failure;
use crate::figure::{Cuts, Layout, Projection, Ramp, Rendering, Style, View};
use crate::formats::LoadOptions;
use crate::formats::paths::without_extensions;
use crate::output::files::Target;

#[derive(Clone, Default)]
pub struct LayerOptions {
    /// Of an overlay. It may have `{dir}` and `{stem}` in it.
    pub path: PathBuf,
    pub load: LoadOptions,
    pub style: Style,
    pub frame: Option<i128>,
    pub labels: Option<PathBuf>,
}

#[derive(Clone, Copy)]
pub enum Place {
    /// Along the current axis.
    Index(i128),
    /// On the viewer's grid.
    At([i128; 3]),
    /// In the file's order.
    Voxel([i128; 3]),
    World([f64; 3]),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Animation {
    Turn,
    Slices,
    Frames,
}

#[derive(Clone, Default)]
pub struct Answers {
    pub info: bool,
    pub list: bool,
    pub probe: bool,
    pub stats: bool,
    pub time_course: bool,
    pub sphere: Option<f64>,
    pub json: bool,
}

#[derive(Clone, Default)]
pub struct Options {
    pub base: LayerOptions,
    pub overlays: Vec<LayerOptions>,
    pub axis: Option<Axis>,
    pub place: Option<Place>,
    /// Two numbers for the current axis, or two for each.
    pub pan: Vec<isize>,
    pub zoom: Option<f64>,
    pub projection: Option<Projection>,
    pub slab: Option<usize>,
    pub spin: Option<f64>,
    pub ramp: Option<Ramp>,
    pub camera: Option<[f64; 2]>,
    pub clip: bool,
    pub layout: Option<Layout>,
    pub columns: Option<usize>,
    pub neurological: bool,
    pub title: Option<String>,
    pub bare: bool,
    pub answers: Answers,
    pub animation: Option<Animation>,
}

impl Answers {
    /// A sphere alone asks for its statistics.
    pub fn wants_stats(&self) -> bool {
        self.stats || (self.sphere.is_some() && !self.time_course)
    }

    pub fn any(&self) -> bool {
        self.info || self.list || self.probe || self.wants_stats() || self.time_course
    }
}

impl Options {
    /// The layer that a layer flag belongs to.
    pub fn layer(&mut self) -> &mut LayerOptions {
        self.overlays.last_mut().unwrap_or(&mut self.base)
    }

    pub fn show_montage(&mut self, cuts: Option<Cuts>) -> Option<()> {
        self.layout = Some(Layout::Montage { cuts: cuts?, columns: None });
        Some(())
    }

    /// A camera or a clip alone asks for a rendering, and an animation of turning for a spin.
    pub fn view(&self) -> View {
        if self.ramp.is_some() || self.camera.is_some() || self.clip {
            let [azimuth, elevation] = self.camera.unwrap_or_default();
            View::Render(Rendering {
                ramp: self.ramp.unwrap_or(Ramp::Auto),
                azimuth,
                elevation,
                clip: self.clip,
            })
        } else if self.spin.is_some() || self.animation == Some(Animation::Turn) {
            View::spin(
                if self.axis == Some(Axis::X) { 90.0 } else { 0.0 }
                    + self.spin.unwrap_or(0.0) % 360.0,
            )
        } else if self.projection.is_some() || self.slab.is_some() {
            View::Slab {
                projection: self.projection.unwrap_or(Projection::Maximum),
                thickness: self.slab,
            }
        } else {
            View::Slice
        }
    }

    /// Refuses what is wrong in ways that a flag's own list of conflicts cannot say.
    pub fn check(&self, target: Option<Target>) -> Result<(), Failure> {
        let view = self.view();
        let is_montage = matches!(self.layout, Some(Layout::Montage { .. }));
        let is_turned_otherwise = self.layout.is_some()
            || self.slab.is_some()
            || self.projection.is_some_and(|kind| kind != Projection::Maximum);
        let is_whole = matches!(view, View::Slab { thickness: None, .. } | View::Spin { .. });
        let refusal = match (target, self.animation) {
            _ if self.columns.is_some() && !is_montage => "--columns is for --montage or --cuts",
            _ if is_montage && is_whole => {
                "a montage of whole projections would repeat one image; give --slab N"
            }
            _ if self.answers.json && (self.answers.time_course || !self.answers.any()) => {
                "--json is for --info, --list, --probe and --stats"
            }
            (Some(_), _) if self.answers.list => "--list opens no series, and so takes no --out",
            (Some(Target::Csv), _) if self.layout.is_some() => {
                "this layout shows several images, and .csv holds one; use --axis"
            }
            (Some(Target::Csv), _) if matches!(view, View::Render(_)) => {
                "a rendering has no values for .csv; use .png"
            }
            (target, Some(_))
                if !matches!(target, Some(Target::Png | Target::Stdout))
                    || target.is_some_and(Target::is_terminal) =>
            {
                "--animate needs --out FILE.png"
            }
            (_, Some(Animation::Turn))
                if matches!(view, View::Spin { .. }) && is_turned_otherwise =>
            {
                "--animate turn is for --render or the whole MIP"
            }
            (_, Some(Animation::Slices)) if is_montage || is_whole => {
                "--animate slices is for slices and slabs"
            }
            _ => return Ok(()),
        };
        Err(Failure::usage(refusal))
    }
}

/// `template` with the scan's folder for `{dir}`, and its name without extensions for `{stem}`.
pub fn fill_in(template: &Path, scan: Option<&Path>) -> PathBuf {
    let Some(mut rest) = template.to_str() else { return template.to_owned() };
    let bare = scan.map_or("phantom".into(), without_extensions);
    let folder =
        bare.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let fields = [("{dir}", folder.as_os_str()), ("{stem}", bare.file_name().unwrap_or_default())];
    let mut filled = OsString::new();
    while let Some(first) = rest.chars().next() {
        let field = fields.iter().find(|(name, _)| rest.starts_with(name));
        let length = field.map_or(first.len_utf8(), |(name, _)| name.len());
        filled.push(field.map_or(rest[..length].as_ref(), |&(_, value)| value));
        rest = &rest[length..];
    }
    filled.into()
}
