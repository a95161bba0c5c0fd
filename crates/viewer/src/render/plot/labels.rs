//! What a plot's axes are called.

use super::plotter::{Axis, Ticks};
use crate::scan::Scan;

/// What a scan's values are, with their unit: "Dose (Gy)". They go by the `name` that the user gave, or by a `usual` word.
pub fn value_label(scan: &Scan, name: Option<&str>, usual: &str) -> String {
    match (name, scan.details().unit.as_str()) {
        (None, unit @ ("Gy" | "relative")) => format!("Dose ({unit})"),
        (None, unit) if unit.starts_with("SUV") => unit.into(),
        (name, "" | "HU") if scan.is_ct() => format!("{} (HU)", name.unwrap_or("CT number")),
        (name, "") => name.unwrap_or(usual).into(),
        (name, unit) => format!("{} ({unit})", name.unwrap_or(usual)),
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
