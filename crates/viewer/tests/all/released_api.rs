//! Every public item of release `0b4c5f3`, used as a program may use it. The check is that this
//! compiles. A release adds lines here, and none changes one.
#![allow(unused, clippy::all, clippy::pedantic, reason = "it spells signatures out, and is never run")]

use std::fmt::Debug;
use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

use viewer::{
    Axis, ColorMap, Error, ErrorKind, Figure, Overlay, Pixmap, Scan, Volume,
};

mod of_error {
    use super::*;
    fn kind(this: &Error) -> ErrorKind { Error::kind(this) }
    fn path(this: &Error) -> &Path { Error::path(this) }
    fn traits_0(this: Error) -> impl Send + Sync + Clone + Debug + PartialEq + Eq + Display + std::error::Error { this }
}

mod of_error_kind {
    use super::*;
    fn variants(this: ErrorKind) {
        match this {
            ErrorKind::Io(part0) => { let _: std::io::ErrorKind = part0; }
            ErrorKind::Damaged => {}
            ErrorKind::NotAnImage => {}
            ErrorKind::Unsupported => {}
            ErrorKind::NeedsScansFeature => {}
            ErrorKind::MissingHalf => {}
            ErrorKind::TooLarge => {}
            ErrorKind::OutOfMemory => {}
            ErrorKind::BadText => {}
            ErrorKind::Shape => {}
            ErrorKind::NotCsv => {}
            ErrorKind::NotDicom => {}
            ErrorKind::OutOfRange => {}
            ErrorKind::NoGeometry => {}
            ErrorKind::NoSpacing => {}
            ErrorKind::OverwritesInput => {}
            _ => {}
        }
    }
    fn traits_0(this: ErrorKind) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq { this }
}

mod of_figure {
    use super::*;
    fn new(scan: impl Into<Arc<Scan>>) -> Figure { Figure::new(scan) }
    fn overlay(this: Figure, overlay: Overlay) -> Result<Figure, Error> { Figure::overlay(this, overlay) }
    fn at_world(this: Figure, millimetres: [f64; 3]) -> Result<Figure, Error> { Figure::at_world(this, millimetres) }
    fn along(this: Figure, axis: Axis) -> Figure { Figure::along(this, axis) }
    fn row(this: Figure) -> Figure { Figure::row(this) }
    fn montage(this: Figure, slices: usize) -> Figure { Figure::montage(this, slices) }
    fn range(this: Figure, low: f64, high: f64) -> Figure { Figure::range(this, low, high) }
    fn neurological(this: Figure) -> Figure { Figure::neurological(this) }
    fn title(this: Figure, title: impl Into<String>) -> Figure { Figure::title(this, title) }
    fn draw(this: &Figure, picture: &mut Pixmap) -> Result<(), Error> { Figure::draw(this, picture) }
    fn to_pixmap(this: &Figure) -> Result<Pixmap, Error> { Figure::to_pixmap(this) }
    fn traits_0(this: Figure) -> impl Send + Sync + Clone + Debug { this }
}

mod of_overlay {
    use super::*;
    fn new(scan: impl Into<Arc<Scan>>) -> Overlay { Overlay::new(scan) }
    fn threshold(this: Overlay, threshold: f64) -> Overlay { Overlay::threshold(this, threshold) }
    fn range(this: Overlay, low: f64, high: f64) -> Overlay { Overlay::range(this, low, high) }
    fn colors(this: Overlay, colors: ColorMap) -> Overlay { Overlay::colors(this, colors) }
    fn opacity(this: Overlay, opacity: f64) -> Overlay { Overlay::opacity(this, opacity) }
    fn outline(this: Overlay) -> Overlay { Overlay::outline(this) }
    fn traits_0(this: Overlay) -> impl Send + Sync + Clone + Debug { this }
}

mod of_scan {
    use super::*;
    fn save_nifti(this: &Scan, path: impl AsRef<Path>) -> Result<(), Error> { Scan::save_nifti(this, path) }
    fn open(path: impl AsRef<Path>) -> Result<Scan, Error> { Scan::open(path) }
    fn open_series(folder: impl AsRef<Path>, series: usize) -> Result<Scan, Error> { Scan::open_series(folder, series) }
    fn phantom() -> Scan { Scan::phantom() }
    fn values(this: &Scan, frame: usize) -> Result<Volume<f64>, Error> { Scan::values(this, frame) }
    fn shape(this: &Scan) -> [usize; 3] { Scan::shape(this) }
    fn frames(this: &Scan) -> usize { Scan::frames(this) }
    fn affine(this: &Scan) -> Option<[[f64; 4]; 4]> { Scan::affine(this) }
    fn world(this: &Scan, index: [usize; 3]) -> Option<[f64; 3]> { Scan::world(this, index) }
    fn value(this: &Scan, index: [usize; 3], frame: usize) -> Option<f64> { Scan::value(this, index, frame) }
    fn notes(this: &Scan) -> impl Iterator<Item = &str> { Scan::notes(this) }
    fn traits_0(this: Scan) -> impl Send + Sync + Debug { this }
}
