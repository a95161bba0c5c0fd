//! Plots: one plotter, and the charts that a document's layers give it.

mod carpet;
mod chart;
mod histogram;
mod labels;
mod plotter;

pub use chart::{Chart, Subject};
pub use plotter::{Axis, Curve, Look, Plot, Ticks};
