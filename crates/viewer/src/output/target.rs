//! The kinds of file that can be written, and what each can be asked for with.

use std::io::{self, IsTerminal};
use std::path::Path;

use itertools::Itertools;

use crate::answers::{Format, INFO};
use crate::document::{Arrangement, Document, Layout, PlotKind, View};
use crate::formats::paths::{extension, is_stdout};
use crate::formats::{RegionForm, region_endings, region_writer_of, writer_of, written_endings};
use crate::scan::Error;
use crate::settings::{Animation, Wanted};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Png,
    Svg,
    Pdf,
    Csv,
    Tsv,
    Json,
    /// In any format that has a writer.
    Volume,
    /// In a format that holds only those.
    Regions(RegionForm),
    Html,
    Session,
    /// Half blocks on a terminal, and PNG in a pipe.
    Stdout,
}

impl Target {
    pub const OF_A_FIGURE: &[Self] = &[
        Self::Png,
        Self::Svg,
        Self::Pdf,
        Self::Csv,
        Self::Tsv,
        Self::Json,
        Self::Volume,
        Self::Regions(RegionForm::Volume),
        Self::Regions(RegionForm::Frames),
        Self::Regions(RegionForm::Surfaces),
        Self::Html,
        Self::Session,
        Self::Stdout,
    ];

    pub fn extensions(self) -> Vec<&'static str> {
        vec![match self {
            Self::Png => "png",
            Self::Svg => "svg",
            Self::Pdf => "pdf",
            Self::Csv => "csv",
            Self::Tsv => "tsv",
            Self::Json => "json",
            Self::Html => "html",
            Self::Session => "view",
            Self::Volume => return written_endings(),
            Self::Regions(form) => return region_endings(form),
            Self::Stdout => return Vec::new(),
        }]
    }

    pub fn is_named_by(self, path: &Path) -> bool {
        match self {
            Self::Stdout => is_stdout(path),
            Self::Volume => writer_of(path).is_some(),
            Self::Regions(form) => region_writer_of(path).is_some_and(|writer| writer.form == form),
            _ => self.extensions() == [extension(path)],
        }
    }

    /// The kind of file that a figure would be saved as under this name.
    pub fn of_file(path: &Path) -> Result<Self, Error> {
        let is_named = |target: &Self| *target != Self::Stdout && target.is_named_by(path);
        let kinds = Self::OF_A_FIGURE.iter().flat_map(|target| target.extensions()).join(", .");
        let refusal = format!("a figure cannot be saved as {}, but as .{kinds}", path.display());
        Self::OF_A_FIGURE.iter().copied().find(is_named).ok_or(Error::bad_setting(refusal))
    }

    /// How it holds the answer, if it does. With no answer, a `.csv` holds a slice's values.
    pub fn table_format(self, wanted: &Wanted) -> Option<Format> {
        match self {
            Self::Csv if !wanted.questions.is_empty() => Some(Format::Csv),
            Self::Tsv => Some(Format::Tsv),
            Self::Json => Some(Format::Json),
            _ => None,
        }
    }

    pub fn holds_values(self, wanted: &Wanted) -> bool {
        self == Self::Csv && self.table_format(wanted).is_none()
    }

    pub fn is_volume(self) -> bool {
        self == Self::Volume
    }

    pub fn holds_a_layer(self) -> bool {
        matches!(self, Self::Volume | Self::Regions(_))
    }

    pub fn is_terminal(self) -> bool {
        self == Self::Stdout && io::stdout().is_terminal()
    }
}

/// Whether writing is a stage of its own in a job's progress.
pub fn takes_long(wanted: &Wanted, target: Option<Target>) -> bool {
    target.is_some_and(Target::holds_a_layer) || wanted.animation.is_some()
}

pub fn writes_every_frame(document: &Document, wanted: &Wanted, target: Option<Target>) -> bool {
    (target.is_some_and(Target::is_volume) && !document.layers[document.written()].is_frame_chosen)
        || wanted.animation == Some(Animation::Frames)
        || (matches!(target, Some(Target::Png | Target::Svg | Target::Pdf))
            && wanted.animation.is_none()
            && document.layout.plot().is_some_and(PlotKind::is_over_time))
}

/// Refuses what cannot be made of this view and layout, whatever the scans.
pub fn check(
    arrangement: &Arrangement,
    wanted: &Wanted,
    target: Option<Target>,
) -> Result<(), Error> {
    let answers = wanted.questions.kinds();
    // `--info` may be printed beside it.
    let has_one_table = answers.len() == 1 || (answers.len() == 2 && *answers[0] == INFO);
    let is_table = target.is_some_and(|target| target.table_format(wanted).is_some());
    let is_values = target.is_some_and(|target| target.holds_values(wanted));
    let is_png = matches!(target, Some(Target::Png | Target::Stdout))
        && !target.is_some_and(Target::is_terminal);
    let is_whole =
        matches!(arrangement.view, View::Slab { thickness: None, .. } | View::Spin { .. });
    let refusal = match (target, wanted.animation) {
        _ if wanted.json && answers.is_empty() => {
            "--json needs an answer, such as --info or --stats"
        }
        _ if wanted.questions.summary && wanted.questions.of_regions().is_none() => {
            "--summary needs one of --compare, --stats and --dvh"
        }
        _ if wanted.sidecar && !target.is_some_and(Target::is_volume) => {
            "--sidecar goes beside --out FILE.nii, .nii.gz, .nrrd or .mha"
        }
        _ if wanted.questions.of_headers().is_some() && !wanted.saves.is_empty() => {
            "--header and --list read no voxel, and so take no --save"
        }
        _ if !wanted
            .saves
            .iter()
            .all(|(_, path)| Target::of_file(path).is_ok_and(Target::holds_a_layer)) =>
        {
            "--save writes FILE.nii, .nii.gz, .nrrd or .mha, and regions as .seg.nrrd, .dcm or .stl"
        }
        (Some(_), _) if wanted.questions.of_headers().is_some() && !is_table => {
            "--header and --list read no voxel, and so write only --out FILE.csv, .tsv or .json"
        }
        _ if is_table && !has_one_table => {
            "the file of --out holds one table; ask for one answer, such as --stats or --clusters"
        }
        _ if is_values && arrangement.layout.plot().is_some() => {
            "a plot is a picture; for its numbers, ask for --timecourse, --stats or --dvh"
        }
        _ if is_values && arrangement.layout != Layout::Single => {
            "this layout shows several images, and .csv holds one; use --axis"
        }
        _ if is_values && matches!(arrangement.view, View::Render(_)) => {
            "a rendering has no values for .csv; use .png"
        }
        (None, _) if wanted.millimetres.is_some() && answers.is_empty() => {
            "a --size in millimetres is for --out FILE.png, FILE.pdf or FILE.svg"
        }
        (_, Some(_)) if !is_png => "--animate needs --out FILE.png",
        (_, Some(Animation::Slices)) if arrangement.layout.is_montage() || is_whole => {
            "--animate slices is for slices and slabs"
        }
        _ => return Ok(()),
    };
    Err(Error::bad_setting(refusal))
}
