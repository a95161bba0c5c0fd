//! Plots: one plotter, and the charts that a document's layers give it.

mod plotter;

pub use plotter::{Axis, Curve, Look, Plot, Ticks};
