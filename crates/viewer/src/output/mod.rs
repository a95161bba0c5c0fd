//! Answers, pictures, volumes and pages as files, for the library and the command.

mod asking;
mod bids;
mod cells;
mod destination;
mod export;
pub mod files;
mod gradients;
mod html;
mod inputs;
mod masks;
mod old_sidecars;
mod page;
mod products;
mod ranking_page;
mod region_files;
mod save;
mod scores_page;
mod sheet;
mod sidecar;
mod table_file;
mod target;
mod values;

pub use asking::{answers, from_headers};
pub use cells::Cells;
pub use export::{Export, with_sidecars};
pub use inputs::{Inputs, check_is_none_of_its_files};
pub use page::{CohortPage, Entry};
pub use products::products;
pub use sheet::Sheet;
pub use table_file::TableFile;
pub use target::{Target, check, takes_long};
