//! The volume scene: a document, and the little that only a window has.

mod actions;
mod bindings;
mod console;
mod controls;
mod drawing;
mod entry;
mod history;
mod layer_rows;
mod listed_answer;
mod listing;
mod mark_edits;
mod mark_rows;
mod model;
mod painter;
mod plots;
mod pointer;
mod reader;
mod region_rows;
mod scene;
mod status;
mod step_rows;
mod subjects;
mod tones;
mod tool;
mod tool_clicks;
mod verdict_row;
mod view_rows;

pub use scene::VolumeScene;
