//! A figure is layers, a cursor, a view and a layout. A renderer draws it.
//!
//! ```text
//! Figure -> layout -> panes -> base image, magnified -> overlays -> annotation -> Pixmap
//! ```

mod annotate;
mod cache;
mod color_bar;
mod coloring;
mod layer;
mod layout;
mod magnify;
mod model;
pub mod numbers;
mod overlay;
mod pane;
mod polarity;
mod projection;
mod ramp;
mod renderer;
mod sampling;
mod section;
mod shaded;
mod view;

pub use annotate::{draw_label, pane_name, side_labels};
pub use coloring::Coloring;
pub use layer::{Layer, Role, Style};
pub use layout::{Page, slice_coordinate};
pub use model::{Figure, MAX_ZOOM, MIN_ZOOM};
pub use pane::Pane;
pub use renderer::{Renderer, new_pixmap};
pub use sampling::sample_line;
pub use section::Extraction;
pub use view::{Cuts, Layout, Projection, Ramp, Rendering, View};
