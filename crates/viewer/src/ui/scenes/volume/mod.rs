//! The volume scene: a figure, and the little that only a window has.

mod actions;
mod bindings;
mod describe;
mod model;
mod painter;
mod plot;
mod plots;
mod pointer;
mod reader;
mod scene;
mod subjects;

pub use scene::VolumeScene;
pub use subjects::Subjects;
