//! From a document and a size to panes, bars and labels: rectangles, with no pixel.

mod anatomy;
mod bar;
mod captions;
mod glass;
mod legend;
mod linked;
mod medium;
mod page;
mod pane;
mod panes;
mod plan;
mod text;
mod tiling;
mod traces;

pub use bar::Bar;
pub use captions::{pane_name, scan_name, side_labels};
pub use legend::Legend;
pub use medium::Medium;
pub use page::Page;
pub use pane::{Pane, PaneKind, Slab};
pub use plan::{height_for, natural_size, usual_size};
pub use text::width_of;
pub use tiling::CAPTION_HEIGHT;
pub use traces::{Trace, lightness, traces};
