//! What a row of the table of answers is, and what it is asked with.

use std::path::Path;

use super::answer::Answer;
use super::dose_measure::DoseMeasure;
use super::reads::Reads;
use crate::document::Document;
use crate::formats::{SeriesChoice, Survey};
use crate::scan::{Error, Progress};

pub struct Kind {
    pub flag: &'static str,
    pub help: &'static str,
    /// What notes and the panel call it.
    pub name: &'static str,
    pub origin: Origin,
}

pub enum Origin {
    /// It reads no voxel, so it needs no document, and goes with no other answer.
    Headers { is_of_one_series: bool, find: fn(&HeaderInquiry) -> Result<Answer, Error> },
    Voxels {
        reads: fn(&Document, &Questions) -> Reads,
        find: fn(&Inquiry) -> Result<Answer, Error>,
    },
}

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        self.flag == other.flag
    }
}

impl Kind {
    pub fn needs_only_headers(&self) -> bool {
        matches!(self.origin, Origin::Headers { .. })
    }

    pub fn reads(&self, document: &Document, questions: &Questions) -> Reads {
        match self.origin {
            Origin::Headers { is_of_one_series, .. } => Reads::header(is_of_one_series),
            Origin::Voxels { reads, .. } => reads(document, questions),
        }
    }
}

/// The answers that are asked for, and their options.
#[derive(Clone, Default)]
pub struct Questions {
    pub asked: Vec<&'static Kind>,
    pub sphere: Option<f64>,
    /// Whether the sphere is there to be a seed, and so has no part in an answer.
    pub is_seed: bool,
    pub percentiles: Vec<f64>,
    pub by_region: bool,
    pub summary: bool,
    pub tolerance: Option<f64>,
    pub dose_measures: Vec<DoseMeasure>,
}

pub struct Inquiry<'a> {
    pub document: &'a Document,
    pub questions: &'a Questions,
    /// In a cohort, each answer names its scan.
    pub is_cohort: bool,
    pub progress: &'a Progress,
}

pub struct HeaderInquiry<'a> {
    pub path: &'a Path,
    pub series: Option<SeriesChoice>,
    /// Its folder's headers, if they have been read.
    pub survey: Option<&'a Survey>,
    pub is_cohort: bool,
    pub progress: &'a Progress,
}
