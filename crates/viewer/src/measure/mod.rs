//! Answers about scans, as data: probes, statistics and time courses. Nothing here knows a figure.

mod clusters;
mod locator;
mod middle;
mod patch;
mod probe;
mod regions;
mod sieve;
mod source;
mod summary;
mod time;

pub use clusters::{Cluster, clusters};
pub use middle::{labels_in, middle_of};
pub use probe::{Reading, probe};
pub use regions::{Region, regions, sphere, summary_at};
pub use sieve::{Sieve, Signs};
pub use source::Source;
pub use time::{changes, region_courses, time_course};
