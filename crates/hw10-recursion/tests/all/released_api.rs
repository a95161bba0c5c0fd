//! Every public item of release `0b4c5f3`, used as a program may use it. The check is that this
//! compiles. A release adds lines here, and none changes one.
#![allow(unused, clippy::all, clippy::pedantic, reason = "it spells signatures out, and is never run")]

use std::convert::TryInto;
use std::fmt::Debug;
use std::fmt::Display;
use std::path::Path;
use std::path::PathBuf;

use hw10_recursion::{
    Align, Canvas, Color, Ellipse, Grid, LargestFiles, PictureSizeError, Pixmap, Point, Pos, Rect,
    ShapeError, Size, SizedFile, Stroke, Svg, TextStyle, TourError, Unreadable, Vector,
    VerticalAlign, create_knights_tour, draw_fractal_stella, draw_fractal_sun, draw_gills,
    draw_kimchee_face, draw_stella_face, find_largest_file, find_largest_files,
    find_largest_files_skipping, grid, is_knights_tour, knights_tour, my_join, print_2d_list_result,
};

mod of_largest_files {
    use super::*;
    fn fields(LargestFiles { files, unreadable, .. }: LargestFiles) -> (Vec<SizedFile>, Vec<Unreadable>) { (files, unreadable) }
    fn traits_0(this: LargestFiles) -> impl Send + Sync + Debug + Default { this }
}

mod of_sized_file {
    use super::*;
    fn fields(SizedFile { path, bytes, .. }: SizedFile) -> (PathBuf, u64) { (path, bytes) }
    fn traits_0(this: SizedFile) -> impl Send + Sync + Clone + Debug + PartialEq + Eq { this }
}

mod of_tour_error {
    use super::*;
    fn variants(this: TourError) {
        match this {
            TourError::NoTour { rows, cols } => { let _: usize = rows; let _: usize = cols; }
            TourError::TooLarge { rows, cols } => { let _: usize = rows; let _: usize = cols; }
            _ => {}
        }
    }
    fn traits_0(this: TourError) -> impl Send + Sync + Clone + Debug + PartialEq + Eq + Display + std::error::Error { this }
}

mod of_unreadable {
    use super::*;
    fn fields(Unreadable { path, error, .. }: Unreadable) -> (PathBuf, std::io::Error) { (path, error) }
    fn traits_0(this: Unreadable) -> impl Send + Sync + Debug { this }
}

mod functions {
    use super::*;
    fn create_knights_tour(n: usize) -> Option<Grid<u32>> { hw10_recursion::create_knights_tour(n) }
    fn draw_fractal_stella(canvas: &mut dyn Canvas, center: impl Into<Point>, radius: f64, level: usize) { hw10_recursion::draw_fractal_stella(canvas, center, radius, level) }
    fn draw_fractal_sun(canvas: &mut dyn Canvas, center: impl Into<Point>, radius: f64, level: usize) { hw10_recursion::draw_fractal_sun(canvas, center, radius, level) }
    fn draw_gills(canvas: &mut dyn Canvas, center: impl Into<Point>, size: impl Into<Size>, level: usize) { hw10_recursion::draw_gills(canvas, center, size, level) }
    fn draw_kimchee_face(canvas: &mut dyn Canvas, center: impl Into<Point>, size: impl Into<Size>) { hw10_recursion::draw_kimchee_face(canvas, center, size) }
    fn draw_stella_face(canvas: &mut dyn Canvas, center: impl Into<Point>, radius: f64) { hw10_recursion::draw_stella_face(canvas, center, radius) }
    fn find_largest_file(folder: impl AsRef<Path>) -> std::io::Result<Option<PathBuf>> { hw10_recursion::find_largest_file(folder) }
    fn find_largest_files(folder: impl AsRef<Path>, count: usize) -> std::io::Result<LargestFiles> { hw10_recursion::find_largest_files(folder, count) }
    fn find_largest_files_skipping(folder: impl AsRef<Path>, count: usize, skip: impl Fn(&Path) -> bool + Sync) -> std::io::Result<LargestFiles> { hw10_recursion::find_largest_files_skipping(folder, count, skip) }
    fn is_knights_tour<T: Copy + TryInto<usize>>(board: &Grid<T>) -> bool { hw10_recursion::is_knights_tour(board) }
    fn knights_tour(rows: usize, cols: usize) -> Result<Grid<u32>, TourError> { hw10_recursion::knights_tour(rows, cols) }
    fn my_join(items: impl IntoIterator<Item = impl Display>, sep: &str) -> String { hw10_recursion::my_join(items, sep) }
}
