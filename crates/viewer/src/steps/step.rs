//! What a step is, what it takes, and what it makes.

use std::collections::BTreeSet;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::resample::Mixing;
use crate::measure::Source;
use crate::scan::{Content, Error, LabelTable, Progress, Scan};
use crate::space::Place;

pub const DRAWN_FLAG: &str = "--drawn";

/// A row of the table.
pub struct StepRow {
    pub flag: &'static str,
    /// What the help calls its value. It is empty if there is none.
    pub value: &'static str,
    pub help: &'static str,
    pub work: Work,
    /// Whether it makes sense to do it twice running. If not, the second takes the first's place.
    pub repeats: bool,
    pub parse: fn(&str) -> Option<Parsed>,
}

/// A flag's value as a printed command spells it, and what it asks for.
pub type Parsed = (String, Arc<dyn Operation>);

/// What a step changes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Work {
    Frames,
    Grid,
    /// Every value is multiplied, and the filter is in the new unit.
    Unit,
    Values,
    /// As with values, but it takes a scan for regions if it can.
    Regions,
    /// As with regions, and it takes the pen. Those of an atlas that are hidden stay in it, and stay hidden.
    Drawing,
}

impl Work {
    /// Whether the step takes only what the layer's filter lets through, and so uses the filter up.
    /// After any other step, the filter goes on to act on the result.
    pub fn takes_filter(self) -> bool {
        matches!(self, Self::Values | Self::Regions | Self::Drawing)
    }
}

pub trait Operation: Send + Sync + RefUnwindSafe {
    /// A result that has frames works each out when it is needed, by a [`Recipe`](crate::scan::Recipe).
    fn apply(&self, input: &Input) -> Result<Made, Error>;

    /// Whether the filter matters to it, even if it does not use that up.
    fn reads_filter(&self) -> bool {
        false
    }

    fn follows_cursor(&self) -> bool {
        false
    }

    /// How many frames it drops from the start of a series.
    fn frames_skipped(&self) -> usize {
        0
    }

    /// Its value, if that is voxels: they are too long to keep as words, and too long for a command.
    fn spelled_voxels(&self) -> Option<String> {
        None
    }

    /// The file that its value names, which may be a pattern.
    fn file(&self) -> Option<&Path> {
        None
    }
}

/// An operation, with the words that ask for it.
#[derive(Clone)]
pub struct Step {
    pub row: &'static StepRow,
    pub value: String,
    /// All the scans of the command, if it is a step that takes them in.
    pub scans: Vec<PathBuf>,
    pub operation: Arc<dyn Operation>,
}

impl StepRow {
    /// The step that this value asks for, if it is a valid one.
    pub fn step(&'static self, text: &str) -> Option<Step> {
        let (value, operation) = (self.parse)(text)?;
        Some(Step { row: self, value, scans: Vec::new(), operation })
    }
}

impl Step {
    pub fn file(&self) -> Option<&Path> {
        self.operation.file()
    }

    /// Whether it is what was drawn by hand.
    pub fn is_drawn(&self) -> bool {
        self.row.flag == DRAWN_FLAG
    }

    /// Its scans, but for the one that is open.
    pub fn scans_beside(&self, open: Option<&Path>) -> Vec<PathBuf> {
        let mut others = self.scans.clone();
        if let Some(own) = others.iter().position(|path| Some(path.as_path()) == open) {
            others.remove(own);
        }
        others
    }
}

impl PartialEq for Step {
    fn eq(&self, other: &Self) -> bool {
        (self.row.flag, &self.value, &self.scans) == (other.row.flag, &other.value, &other.scans)
            && (!self.is_drawn() || Arc::ptr_eq(&self.operation, &other.operation))
    }
}

impl std::fmt::Debug for Step {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.row.flag, self.value)
    }
}

pub struct Input<'a> {
    /// The layer as it is before the step, in its scan's own world. It is not yet sifted.
    pub source: Source,
    /// Whether another step has come before it.
    pub follows_a_step: bool,
    /// Whether its values may be interpolated.
    pub mixing: Mixing,
    pub seed: Seed,
    pub pen: Pen,
    /// The first scan, with nothing hidden, in the same world.
    pub base: Source,
    /// Whether the two have the very same acquired voxels.
    pub is_on_base: bool,
    /// Those of the step, but for the one that is open.
    pub other_scans: Vec<PathBuf>,
    pub files: Arc<dyn Files>,
    pub progress: &'a Progress,
}

/// How the steps that draw, and the brush, change a layer.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pen {
    /// A name or a number, of which 0 erases. With none, the layer must have just one region.
    pub region: Option<String>,
    /// Only voxels where the first scan's value is in this range are changed.
    pub within: Option<[f64; 2]>,
    /// These regions neither gain a voxel nor lose one.
    pub locked: BTreeSet<i64>,
}

/// The cursor, and the radius of any sphere about it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seed {
    pub place: Place,
    pub radius: Option<f64>,
}

/// Reads other files into the world of a step's input.
pub trait Files: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// The file that a pattern stands for, as it would be if it were laid over the scan.
    fn overlay(&self, pattern: &Path) -> Result<Source, Error>;

    /// The input as it would be if another scan had been opened.
    fn for_scan(&self, scan: &Path) -> Result<Source, Error>;
}

#[derive(Clone, Debug)]
pub struct Made {
    pub scan: Arc<Scan>,
    /// What it holds and what its regions are called, unless those are as they were.
    pub kind: Option<(Content, Option<Arc<LabelTable>>)>,
    pub warnings: Vec<String>,
    /// The files that the step itself read, none of which may be written over.
    pub read: Vec<PathBuf>,
}

impl Made {
    pub fn new(scan: Scan) -> Self {
        Self::of(Arc::new(scan))
    }

    pub fn of(scan: Arc<Scan>) -> Self {
        Self { scan, kind: None, warnings: Vec::new(), read: Vec::new() }
    }

    /// [`Content::Anatomy`] stands for any image, which is a map if it lies over another.
    pub fn holding(self, content: Content, labels: Option<Arc<LabelTable>>) -> Self {
        Self { kind: Some((content, labels)), ..self }
    }
}

impl Input<'_> {
    pub fn scan(&self) -> &Arc<Scan> {
        &self.source.scan
    }
}
