//! Answers about a figure, as data: probes, statistics and time courses.

mod locator;
mod probe;
mod regions;
mod summary;
mod time;

pub use probe::{Reading, probe};
pub use regions::{Region, disc_summary, regions};
pub use time::{changes, time_course};
