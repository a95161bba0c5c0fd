//! The table of answers. A row lives in its answer's own file, and gives its flag, what it reads
//! and how it is found.

use std::path::Path;

use itertools::Itertools;

use super::answer::Answer;
use super::dose_measure::DoseMeasure;
use super::reads::Reads;
use super::{
    clusters, courses, doses, header, info, list, marks, overlaps, probe, ranking, statistics,
};
use crate::document::Document;
use crate::formats::{SeriesChoice, Survey};
use crate::scan::{Error, Progress};

/// They are printed in this order.
pub static KINDS: &[&Kind] = &[
    &info::INFO,
    &header::HEADER,
    &list::LIST,
    &probe::PROBE,
    &statistics::STATISTICS,
    &doses::DOSES,
    &marks::MARKS,
    &clusters::CLUSTERS,
    &overlaps::OVERLAPS,
    &courses::TIME_COURSE,
    &ranking::CHECKS,
];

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

impl Questions {
    pub fn kinds(&self) -> Vec<&'static Kind> {
        KINDS.iter().copied().filter(|kind| self.has(kind)).collect()
    }

    /// An option alone asks for its answer.
    pub fn has(&self, kind: &Kind) -> bool {
        let has_course = self.by_region || self.asked.contains(&&courses::TIME_COURSE);
        let has_statistics = !self.percentiles.is_empty() || (self.sphere.is_some() && !has_course);
        self.asked.contains(&kind)
            || (self.tolerance.is_some() && *kind == overlaps::OVERLAPS)
            || (has_course && *kind == courses::TIME_COURSE)
            || (has_statistics && *kind == statistics::STATISTICS)
    }

    pub fn is_empty(&self) -> bool {
        self.kinds().is_empty()
    }

    /// The rank among its answers of the one that has figures for each region, if just one has.
    pub fn of_regions(&self) -> Option<usize> {
        let has_regions = |kind: &&Kind| {
            [&overlaps::OVERLAPS, &statistics::STATISTICS, &doses::DOSES].contains(kind)
        };
        self.kinds().iter().positions(has_regions).exactly_one().ok()
    }

    /// The one that is asked for, if it needs only headers.
    pub fn of_headers(&self) -> Option<&'static Kind> {
        self.asked.iter().copied().find(|kind| kind.needs_only_headers())
    }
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
