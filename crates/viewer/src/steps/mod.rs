//! Steps: operations from a layer's voxels to new ones. A layer is an origin and a list of them.
//!
//! To add one, write its [`StepRow`] and its [`Operation`](step::Operation) in a file of its own, and list it in [`STEPS`].

mod calculate;
mod correlate;
mod crop;
mod directions;
mod drawing;
mod formula;
mod frames;
mod morphology;
mod new_grid;
mod onto_grid;
mod over_time;
mod parts;
mod reals;
mod regrid;
mod resample;
mod reshape;
mod smooth;
mod stack;
mod step;
mod suv;
mod table;

pub use calculate::{Operand, calculate};
pub use directions::DIRECTIONS;
pub use drawing::{DRAWN, Stroke, blank, pen_region};
pub use formula::{Formula, LayerName, letter_of, relettered};
pub use new_grid::NewGrid;
pub use resample::{Mixing, Resample};
pub use stack::STACK;
pub use step::{Files, Input, Made, Pen, Seed, Step, StepRow, Work};
pub use suv::TO_SUV;
pub use table::STEPS;
