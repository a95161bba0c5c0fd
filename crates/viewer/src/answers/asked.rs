//! The table of answers. A row lives in its answer's own file, and gives its flag, what it reads
//! and how it is found.

use itertools::Itertools;

use super::kinds::{Kind, Questions};
use super::{
    clusters, courses, doses, header, info, list, marks, overlaps, probe, ranking, statistics,
};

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
