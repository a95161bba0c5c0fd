//! Tables, pictures, NIfTI and pages, as text or as files, for the library and the command.

mod answers;
mod cells;
mod clusters;
mod courses;
mod export;
pub mod files;
mod header;
mod info;
mod inputs;
mod json;
mod overlaps;
mod page;
mod probe;
mod save;
mod sheet;
mod statistics;
mod table;
mod target;
mod text;

pub use answers::{Answer, Printer, answers, answers_of, from_headers};
pub use cells::Cells;
pub use clusters::cluster_table;
pub use export::{Export, write_tsv};
pub use inputs::{Inputs, check_is_none_of_its_files};
pub use page::{CohortPage, Entry};
pub use save::save_layers;
pub use sheet::Sheet;
pub use statistics::{Statistics, statistics};
pub use table::{Cell, Table};
pub use target::{Target, check, products, takes_long};
pub use text::{missing_glyphs, printable};
