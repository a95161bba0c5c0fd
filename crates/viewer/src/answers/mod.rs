//! One table of answers. Each is a table with typed columns, which one place writes as text, CSV, TSV or JSON.

mod answer;
mod asked;
mod clusters;
mod courses;
mod dose_measure;
mod doses;
mod header;
mod info;
mod json;
mod kinds;
mod list;
mod marks;
mod overlaps;
mod peak;
mod probe;
mod ranking;
mod reads;
mod statistics;
mod summary;
mod table;

pub use answer::{Answer, Finding, Printer};
pub use asked::KINDS;
pub use clusters::CLUSTERS;
pub use courses::TIME_COURSE;
pub use dose_measure::DoseMeasure;
pub use doses::DOSES;
pub use info::INFO;
pub use json::Json;
pub use kinds::{HeaderInquiry, Inquiry, Kind, Origin, Questions};
pub use list::LIST;
pub use overlaps::OVERLAPS;
pub use ranking::{CHECKS, Ranked, rank, ranking_table};
pub use reads::Reads;
pub use statistics::{STATISTICS, Statistics, statistics};
pub use summary::CohortSummary;
pub use table::{Cell, Format, Table};
