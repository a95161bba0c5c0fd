//! What a file says beside its voxels and their places.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::coding::ImageLister;
use super::fact::Facts;
use super::frame_axis::{FrameAxis, Intent};
use super::labels::LabelTable;
use super::probabilities::Probabilities;
use super::protocol::ProtocolReader;
use super::suv::{NoSuv, SuvFactors};
use super::timing::Timing;
use super::voxels::Interval;
use super::window::{Curve, Window};

#[derive(Clone, Debug, Default)]
pub struct Details {
    /// The file or folder that was asked for. One that was made in memory has none.
    pub path: Option<PathBuf>,
    pub is_phantom: bool,
    /// Every file that was read, none of which may be written over.
    pub sources: Vec<PathBuf>,
    pub format: Option<String>,
    /// The shape that the user gave for a CSV volume.
    pub given_shape: Option<[usize; 3]>,
    /// Empty if it is not known.
    pub unit: String,
    /// For DICOM PET: what takes its values to SUV, or why nothing does.
    pub suv: Option<Result<SuvFactors, NoSuv>>,
    /// A hash of the name of its coordinates. Scans with different ones need not line up.
    pub frame_of_reference: Option<u64>,
    /// A hash of its patient's name and ID.
    pub patient: Option<u64>,
    /// A hash of its DICOM series' UID.
    pub series_key: Option<u64>,
    /// The stored values that mark where nothing was measured, as outside a CT's circle.
    pub padding: Interval,
    /// The file's own window, and how brightness rises across it.
    pub window: Option<Window>,
    pub curve: Option<Curve>,
    /// A window that counts only if it suits the values. Writers often leave a stale one behind.
    pub suggested_window: Option<Window>,
    /// For each of the file's slices, whether high values are dark. Empty if none is.
    pub inverted: Vec<bool>,
    /// The patient's sides at the ends of the rows and of the columns of an image with no place.
    pub edges: Option<[[&'static str; 2]; 2]>,
    /// Whether the header says that the values are labels.
    pub is_labels: bool,
    /// The names and colours that the file itself gives its regions.
    pub labels: Option<Arc<LabelTable>>,
    /// By its label, the share of a contoured region that lay beyond the scan whose grid it took.
    pub cut_off: BTreeMap<i64, f64>,
    /// Of each region of an atlas whose values are the likeliest ones.
    pub probabilities: Option<Arc<Probabilities>>,
    /// Whether each frame is three volumes: red, green and blue.
    pub is_color: bool,
    pub frame_axis: FrameAxis,
    pub intent: Intent,
    pub timing: Option<Timing>,
    pub summary: Option<Summary>,
    pub notes: Vec<Note>,
    /// What only this format's header says.
    pub facts: Facts,
    pub protocol: Option<ProtocolReader>,
    #[cfg_attr(not(feature = "scans"), expect(dead_code, reason = "only DICOM refers to images"))]
    pub images: Option<ImageLister>,
    /// Every series in a DICOM folder, and the number of this one.
    pub series: Vec<SeriesSummary>,
    pub open_series: Option<usize>,
}

impl Details {
    /// For values that are no longer the numbers of its regions.
    pub fn forget_regions(&mut self) {
        (self.is_labels, self.labels, self.probabilities) = (false, None, None);
    }

    /// What is true of any other values on the same grid.
    pub fn of_grid(&self) -> Self {
        let Self { is_phantom, frame_of_reference, edges, .. } = *self;
        Self { path: self.path.clone(), is_phantom, frame_of_reference, edges, ..Self::default() }
    }

    /// Keeps what is true of one volume that is made of all the frames.
    pub fn summarise(&mut self, summary: Summary) {
        self.summary = Some(summary);
        (self.frame_axis, self.intent) = (FrameAxis::default(), Intent::default());
        self.timing = self.timing.map(Timing::of_summary);
        if !summary.is_like_frames {
            (self.window, self.suggested_window, self.curve) = (None, None, None);
        }
    }

    /// The file's or folder's name.
    pub fn name(&self) -> String {
        let Some(path) = &self.path else {
            return if self.is_phantom { "Synthetic head phantom" } else { "volume" }.into();
        };
        path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
    }

    /// The path as it was given, or else the name.
    pub fn path_or_name(&self) -> PathBuf {
        self.path.clone().unwrap_or_else(|| self.name().into())
    }
}

/// What a volume is, if it was made of all the frames of a series.
#[derive(Clone, Copy, Debug)]
pub struct Summary {
    /// For its colour bar.
    pub label: &'static str,
    /// Whether its values mean what the frames' did, so that low ones are still air.
    pub is_like_frames: bool,
}

/// Something that a user should know about how a file was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub kind: NoteKind,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoteKind {
    Remark,
    /// Something was left out or is in doubt, which must not pass unseen.
    Warning,
    /// A warning that the folder holds other series.
    #[cfg_attr(not(feature = "scans"), expect(dead_code, reason = "only DICOM has series"))]
    OtherSeries,
    /// A warning that names files after its colon. Exports often name them after the patient.
    LeftOut,
}

impl Note {
    pub fn remark(text: impl Into<String>) -> Self {
        Self { kind: NoteKind::Remark, text: text.into() }
    }

    pub fn warning(text: impl Into<String>) -> Self {
        Self { kind: NoteKind::Warning, text: text.into() }
    }

    /// As the command says it, with the flags that act on it.
    pub fn worded(&self) -> String {
        match self.kind {
            NoteKind::OtherSeries => format!("{}; --info lists them and --series picks", self.text),
            _ => self.text.clone(),
        }
    }

    pub fn no_orientation() -> Self {
        Self::remark("No orientation in the file: left and right are unknown")
    }
}

/// One series of a DICOM folder, from its headers.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SeriesSummary {
    pub number: usize,
    /// Counts from 1. A study's count is within its patient.
    pub patient: usize,
    pub study: usize,
    /// Free text, which may hold a name. It is for lists of series alone.
    pub description: String,
    pub modality: String,
    pub plane: Option<&'static str>,
    /// In milliseconds, if all its frames have one.
    pub echo: Option<f64>,
    /// What it holds in place of a magnitude, such as a phase.
    pub part: Option<&'static str>,
    /// Whether its phase encoding is the reverse of its sequence's own.
    pub is_reversed: bool,
    pub scanner_number: Option<f64>,
    /// In the file's order.
    pub shape: [usize; 3],
    pub frames: usize,
    /// For a segmentation or a structure set: how many regions it has, and the series that they lie on.
    pub regions: Option<usize>,
    pub belongs_to: Option<usize>,
    /// Why it will not open.
    pub problem: Option<String>,
}

impl SeriesSummary {
    /// What tells it from the other series that were split off the same one.
    pub fn variant(&self) -> Option<String> {
        let echo = self.echo.map(|milliseconds| format!("echo at {} ms", milliseconds as f32));
        let polarity = self.is_reversed.then(|| "reversed phase encoding".to_owned());
        let traits = [self.part.map(String::from), echo, polarity].into_iter().flatten();
        traits.reduce(|first, next| format!("{first}, {next}"))
    }

    /// Without the description, which may name the patient.
    pub fn in_brief(&self) -> String {
        let [cols, rows, slices] = self.shape;
        let parts = [
            Some(format!("{cols}x{rows}x{slices}")),
            (self.frames > 1).then(|| format!("{} frames", self.frames)),
            Some(self.modality.clone()).filter(|modality| !modality.is_empty()),
            self.plane.map(String::from),
            self.variant(),
            self.scanner_number.map(|number| format!("the scanner's #{number}")),
            self.problem.as_ref().map(|_| "does not open".into()),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}
