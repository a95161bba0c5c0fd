//! What a plot's axes are called.

use super::plotter::{Axis, Ticks};
use crate::scan::Scan;

/// A quantity with the unit of a scan's values, such as "Dose (Gy)".
pub fn with_unit_of(scan: &Scan, quantity: &str) -> String {
    match scan.details().unit.as_str() {
        "" if scan.is_ct() => format!("{quantity} (HU)"),
        "" => quantity.into(),
        unit => format!("{quantity} ({unit})"),
    }
}

/// Each frame's seconds, if all are known, or else its number, and the axis for those.
pub fn time_axis(scan: &Scan) -> (Vec<f64>, Axis) {
    let frame_axis = &scan.details().frame_axis;
    let seconds: Option<Vec<f64>> =
        (0..scan.frames()).map(|frame| frame_axis.seconds(frame)).collect();
    match seconds.filter(|_| frame_axis.names.is_empty()) {
        Some(seconds) => (seconds.clone(), Axis::spanning("Time (s)", seconds.into_iter(), 0.0)),
        None => frame_axis_of(scan),
    }
}

pub fn frame_axis_of(scan: &Scan) -> (Vec<f64>, Axis) {
    let numbers = (0..scan.frames()).map(|frame| frame as f64);
    (
        numbers.clone().collect(),
        Axis { ticks: Ticks::Whole, ..Axis::spanning("Frame", numbers, 0.0) },
    )
}
