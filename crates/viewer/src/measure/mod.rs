//! Answers about scans, as data: probes, statistics and time courses. Nothing here knows a document.

mod carpet;
mod check;
mod clusters;
mod concerns;
mod dose;
mod filter;
mod histogram;
mod line;
mod middle;
mod overlap;
mod parts;
mod peaks;
mod percentile;
mod probe;
mod regions;
mod source;
mod summary;
mod tally;
mod time;
mod usual;

pub use carpet::Carpet;
pub use check::Check;
pub use clusters::{Cluster, clusters};
pub use concerns::{Concern, FAULT, Measure, concerns};
pub use dose::{DoseVolume, map_dose_volumes};
pub use filter::{Filter, Signs};
pub use histogram::Bins;
pub use line::profile;
pub use middle::{labels_in, labels_where, middle_of};
pub use overlap::{Overlap, Scoring, compare};
pub use percentile::{percentile, percentiles_in};
pub use probe::{Reading, RegionAt, probe};
pub use source::Source;
pub use summary::Summary;
pub use tally::{Tally, summary_at};
pub use time::{changes, courses_in, region_courses, time_course};
