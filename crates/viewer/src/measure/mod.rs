//! Answers about scans, as data: probes, statistics and time courses. Nothing here knows a figure.

mod check;
mod clusters;
mod concerns;
mod locator;
mod middle;
mod overlap;
mod patch;
mod percentile;
mod probe;
mod regions;
mod sieve;
mod source;
mod summary;
mod time;
mod usual;

pub use check::Check;
pub use clusters::{Cluster, clusters};
pub use concerns::{Concern, FAULT, Measure, concerns};
pub use middle::{labels_in, middle_of};
pub use overlap::{Overlap, compare};
pub use patch::Patch;
pub use percentile::percentiles_in;
pub use probe::{Reading, RegionAt, probe};
pub use regions::{Region, regions, sphere, summary_at};
pub use sieve::{Sieve, Signs};
pub use source::Source;
pub use summary::Summary;
pub use time::{changes, region_courses, time_course};
