//! From panes to any canvas, with the caches.
//!
//! ```text
//! pane -> a cut through each layer -> its section -> colours -> lines -> lettering -> any Canvas
//! ```

mod air;
mod annotate;
mod blank;
mod blend;
mod cache;
mod carving;
mod color_bar;
mod cut;
mod edges;
mod glass;
mod images;
mod isolines;
mod legend;
mod lettering;
mod marking;
mod overlapping;
mod overlay;
mod pane_labels;
mod pane_look;
mod pixel_values;
pub mod plot;
mod polarity;
mod projection;
mod ramp;
mod renderer;
mod section;
mod shaded;
mod solid;
mod stage;
mod still_pane;
mod surfaces;
mod whole_page;
mod windowed;

pub use annotate::handles;
pub use blank::new_pixmap;
pub use cut::Cut;
pub use marking::summary_in_circle;
pub use overlapping::edge_of;
pub use renderer::Renderer;
pub use section::{Extraction, Section};
pub use stage::Stage;
