//! Answers about scans, as data: probes, statistics and time courses. Nothing here knows a figure.

mod locator;
mod middle;
mod probe;
mod regions;
mod source;
mod summary;
mod time;

pub use middle::middle_of;
pub use probe::{Reading, probe};
pub use regions::{Region, regions, sphere, summary_at};
pub use source::Source;
pub use time::{changes, region_courses, time_course};
