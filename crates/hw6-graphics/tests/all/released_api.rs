//! Every public item of release `0b4c5f3`, used as a program may use it. The check is that this
//! compiles. A release adds lines here, and none changes one.
#![allow(unused, clippy::all, clippy::pedantic, reason = "it spells signatures out, and is never run")]

use std::fmt::Debug;
use std::fmt::Display;
use std::hash::Hash;
use std::ops::Add;
use std::ops::Mul;
use std::ops::Neg;
use std::ops::Range;
use std::ops::Sub;
use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use hw6_graphics::{
    Align, AnimatedPng, Canvas, Color, ColorMap, Ellipse, Grid, MAX_PICTURE_SIDE, Paper,
    ParseColorError, ParseColorMapError, Pdf, PictureSizeError, Pixmap, Point, Pos, Rect,
    ShapeError, Size, StarError, Stroke, SudokuError, Svg, TextStyle, Vector, VerticalAlign,
    draw_star, draw_sudoku_board, grid, has_glyph, is_kings_tour, round_ticks,
};

mod of_align {
    use super::*;
    fn variants(this: Align) {
        match this {
            Align::Left => {}
            Align::Center => {}
            Align::Right => {}
            _ => {}
        }
    }
    fn traits_0(this: Align) -> impl Send + Sync + Clone + Copy + Debug + Default + PartialEq + Eq + Hash { this }
}

mod of_animated_png {
    use super::*;
    fn new<W: std::io::Write>(out: W, frames: u32, delay: Duration) -> AnimatedPng<W> { AnimatedPng::new(out, frames, delay) }
    fn add_frame<W: std::io::Write>(this: &mut AnimatedPng<W>, picture: &Pixmap) -> std::io::Result<()> { AnimatedPng::add_frame(this, picture) }
    fn finish<W: std::io::Write>(this: AnimatedPng<W>) -> std::io::Result<W> { AnimatedPng::finish(this) }
    fn traits_0<W: Send>(this: AnimatedPng<W>) -> impl Send { this }
    fn traits_1<W: Sync>(this: AnimatedPng<W>) -> impl Sync { this }
    fn traits_2<W: Debug>(this: AnimatedPng<W>) -> impl Debug { this }
}

mod of_canvas {
    use super::*;
    fn size<S: Canvas>(this: &S) -> Size { Canvas::size(this) }
    fn fill_polygon<S: Canvas>(this: &mut S, points: &[Point], color: Color) { Canvas::fill_polygon(this, points, color) }
    fn bounds<S: Canvas>(this: &S) -> Rect { Canvas::bounds(this) }
    fn clear<S: Canvas>(this: &mut S, color: Color) { Canvas::clear(this, color) }
    fn fill_rect<S: Canvas>(this: &mut S, rect: Rect, color: Color) { Canvas::fill_rect(this, rect, color) }
    fn fill_ellipse<S: Canvas>(this: &mut S, ellipse: Ellipse, color: Color) { Canvas::fill_ellipse(this, ellipse, color) }
    fn fill_circle<S: Canvas>(this: &mut S, center: Point, radius: f64, color: Color) { Canvas::fill_circle(this, center, radius, color) }
    fn stroke_line<S: Canvas>(this: &mut S, from: Point, to: Point, stroke: Stroke) { Canvas::stroke_line(this, from, to, stroke) }
    fn stroke_path<S: Canvas>(this: &mut S, points: &[Point], stroke: Stroke) { Canvas::stroke_path(this, points, stroke) }
    fn stroke_arc<S: Canvas>(this: &mut S, ellipse: Ellipse, angles: Range<f64>, stroke: Stroke) { Canvas::stroke_arc(this, ellipse, angles, stroke) }
    fn stroke_polygon<S: Canvas>(this: &mut S, points: &[Point], stroke: Stroke) { Canvas::stroke_polygon(this, points, stroke) }
    fn stroke_rect<S: Canvas>(this: &mut S, rect: Rect, stroke: Stroke) { Canvas::stroke_rect(this, rect, stroke) }
    fn stroke_circle<S: Canvas>(this: &mut S, center: Point, radius: f64, stroke: Stroke) { Canvas::stroke_circle(this, center, radius, stroke) }
    fn stroke_dashed<S: Canvas>(this: &mut S, points: &[Point], dash: f64, gap: f64, stroke: Stroke) { Canvas::stroke_dashed(this, points, dash, gap, stroke) }
    fn draw_text_upward<S: Canvas>(this: &mut S, text: &str, anchor: Point, style: TextStyle) { Canvas::draw_text_upward(this, text, anchor, style) }
    fn draw_text<S: Canvas>(this: &mut S, text: &str, anchor: Point, style: TextStyle) { Canvas::draw_text(this, text, anchor, style) }
    struct Outside;
    impl Canvas for Outside {
        fn size(&self) -> Size { unreachable!() }
        fn fill_polygon(&mut self, _: &[Point], _: Color) { unreachable!() }
    }
    fn as_object(_: &dyn Canvas) {}
    fn implemented_1(this: Pdf) -> impl Canvas { this }
    fn implemented_2(this: Pixmap) -> impl Canvas { this }
    fn implemented_3(this: Svg) -> impl Canvas { this }
}

mod of_color {
    use super::*;
    const _: Color = Color::BLACK;
    const _: Color = Color::WHITE;
    const _: Color = Color::GRAY;
    const _: Color = Color::LIGHT_GRAY;
    const _: Color = Color::RED;
    const _: Color = Color::ORANGE;
    const _: Color = Color::GOLD;
    const _: Color = Color::YELLOW;
    const _: Color = Color::GREEN;
    const _: Color = Color::CYAN;
    const _: Color = Color::BLUE;
    const _: Color = Color::PURPLE;
    const _: Color = Color::MAGENTA;
    const _: Color = Color::PINK;
    const _: Color = Color::BROWN;
    const fn rgb(red: u8, green: u8, blue: u8) -> Color { Color::rgb(red, green, blue) }
    const fn hex(rgb: u32) -> Color { Color::hex(rgb) }
    const fn with_alpha(this: Color, alpha: u8) -> Color { Color::with_alpha(this, alpha) }
    const fn to_rgb(this: Color) -> [u8; 3] { Color::to_rgb(this) }
    const fn to_hex(this: Color) -> u32 { Color::to_hex(this) }
    const fn alpha(this: Color) -> u8 { Color::alpha(this) }
    fn mix(this: Color, other: Color, amount: f64) -> Color { Color::mix(this, other, amount) }
    fn traits_0(this: Color) -> impl Send + Sync + Clone + Copy + PartialEq + Eq + Hash + FromStr + Display + Debug { this }
}

mod of_color_map {
    use super::*;
    const _: ColorMap = ColorMap::GRAY;
    const _: ColorMap = ColorMap::HOT;
    const _: ColorMap = ColorMap::RED_YELLOW;
    const _: ColorMap = ColorMap::BLUE_LIGHT_BLUE;
    const _: ColorMap = ColorMap::BLUE_WHITE_RED;
    const _: ColorMap = ColorMap::VIRIDIS;
    const _: ColorMap = ColorMap::INFERNO;
    const _: ColorMap = ColorMap::PLASMA;
    const _: &[ColorMap] = ColorMap::NAMED;
    const fn ramp(color: Color) -> ColorMap { ColorMap::ramp(color) }
    fn at(this: ColorMap, value: f64) -> Color { ColorMap::at(this, value) }
    fn traits_0(this: ColorMap) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Display + FromStr { this }
}

mod of_ellipse {
    use super::*;
    fn fields(Ellipse { center, radius_x, radius_y }: Ellipse) -> (Point, f64, f64) { (center, radius_x, radius_y) }
    fn new(center: impl Into<Point>, radius_x: f64, radius_y: f64) -> Ellipse { Ellipse::new(center, radius_x, radius_y) }
    fn circle(center: impl Into<Point>, radius: f64) -> Ellipse { Ellipse::circle(center, radius) }
    fn point_at(this: Ellipse, radians: f64) -> Point { Ellipse::point_at(this, radians) }
    fn traits_0(this: Ellipse) -> impl Send + Sync + Clone + Copy + Debug + Default + PartialEq { this }
}

mod of_paper {
    use super::*;
    fn variants(this: Paper) {
        match this {
            Paper::A4 => {}
            Paper::Letter => {}
            _ => {}
        }
    }
    const fn size(this: Paper) -> Size { Paper::size(this) }
    fn traits_0(this: Paper) -> impl Send + Sync + Clone + Copy + Debug + Default + PartialEq + Eq + Hash { this }
}

mod of_parse_color_error {
    use super::*;
    fn traits_0(this: ParseColorError) -> impl Send + Sync + Clone + Debug + PartialEq + Eq + Display + std::error::Error { this }
}

mod of_parse_color_map_error {
    use super::*;
    fn traits_0(this: ParseColorMapError) -> impl Send + Sync + Clone + Debug + PartialEq + Eq + Display + std::error::Error { this }
}

mod of_pdf {
    use super::*;
    fn new(paper: Paper) -> Pdf { Pdf::new(paper) }
    fn write_pdf(this: &Pdf, out: impl std::io::Write) -> std::io::Result<()> { Pdf::write_pdf(this, out) }
    fn save(this: &Pdf, path: impl AsRef<Path>) -> std::io::Result<()> { Pdf::save(this, path) }
    fn traits_0(this: Pdf) -> impl Send + Sync + Clone + Debug + PartialEq + Canvas { this }
}

mod of_picture_size_error {
    use super::*;
    fn traits_0(this: PictureSizeError) -> impl Send + Sync + Clone + Debug + PartialEq + Eq + Display + std::error::Error { this }
}

mod of_pixmap {
    use super::*;
    fn new(width: usize, height: usize) -> Result<Pixmap, PictureSizeError> { Pixmap::new(width, height) }
    fn from_grid(colors: &Grid<Color>) -> Result<Pixmap, PictureSizeError> { Pixmap::from_grid(colors) }
    fn width(this: &Pixmap) -> usize { Pixmap::width(this) }
    fn height(this: &Pixmap) -> usize { Pixmap::height(this) }
    fn pixel(this: &Pixmap, x: usize, y: usize) -> Option<Color> { Pixmap::pixel(this, x, y) }
    fn set_pixel(this: &mut Pixmap, x: usize, y: usize, color: Color) { Pixmap::set_pixel(this, x, y, color) }
    fn pixels(this: &Pixmap) -> &[u32] { Pixmap::pixels(this) }
    fn pixels_mut(this: &mut Pixmap) -> &mut [u32] { Pixmap::pixels_mut(this) }
    fn draw_pixmap(this: &mut Pixmap, source: &Pixmap, x: usize, y: usize) { Pixmap::draw_pixmap(this, source, x, y) }
    fn write_png(this: &Pixmap, out: impl std::io::Write) -> std::io::Result<()> { Pixmap::write_png(this, out) }
    fn save(this: &Pixmap, path: impl AsRef<Path>) -> std::io::Result<()> { Pixmap::save(this, path) }
    fn traits_0(this: Pixmap) -> impl Send + Sync + Clone + Canvas + PartialEq + Eq + Debug { this }
}

mod of_point {
    use super::*;
    fn fields(Point { x, y }: Point) -> (f64, f64) { (x, y) }
    const fn new(x: f64, y: f64) -> Point { Point::new(x, y) }
    fn traits_0(this: Point) -> impl Send + Sync + Clone + Copy + Debug + Default + PartialEq + From<(f64, f64)> + Add<Vector> + Sub<Vector> + Sub { this }
}

mod of_rect {
    use super::*;
    fn fields(Rect { left, top, right, bottom }: Rect) -> (f64, f64, f64, f64) { (left, top, right, bottom) }
    fn new(corner: impl Into<Point>, size: impl Into<Size>) -> Rect { Rect::new(corner, size) }
    fn width(this: Rect) -> f64 { Rect::width(this) }
    fn height(this: Rect) -> f64 { Rect::height(this) }
    fn center(this: Rect) -> Point { Rect::center(this) }
    fn corners(this: Rect) -> [Point; 4] { Rect::corners(this) }
    fn inflated(this: Rect, margin: f64) -> Rect { Rect::inflated(this, margin) }
    fn contains(this: Rect, point: Point) -> bool { Rect::contains(this, point) }
    fn traits_0(this: Rect) -> impl Send + Sync + Clone + Copy + Debug + Default + PartialEq + From<Size> { this }
}

mod of_size {
    use super::*;
    fn fields(Size { width, height }: Size) -> (f64, f64) { (width, height) }
    const fn new(width: f64, height: f64) -> Size { Size::new(width, height) }
    fn traits_0(this: Size) -> impl Send + Sync + Clone + Copy + Debug + Default + PartialEq + From<(f64, f64)> { this }
    fn traits_1(this: Rect) -> impl From<Size> { this }
}

mod of_star_error {
    use super::*;
    fn variants(this: StarError) {
        match this {
            StarError::Points(part0) => { let _: usize = part0; }
            StarError::Diameter(part0) => { let _: f64 = part0; }
            _ => {}
        }
    }
    fn traits_0(this: StarError) -> impl Send + Sync + Clone + Debug + PartialEq + Display + std::error::Error { this }
}

mod of_stroke {
    use super::*;
    fn fields(Stroke { width, color, .. }: Stroke) -> (f64, Color) { (width, color) }
    const fn new(width: f64, color: Color) -> Stroke { Stroke::new(width, color) }
    fn traits_0(this: Stroke) -> impl Send + Sync + Clone + Copy + Debug + PartialEq { this }
}

mod of_sudoku_error {
    use super::*;
    fn variants(this: SudokuError) {
        match this {
            SudokuError::BoardTooSmall { rows, cols } => { let _: usize = rows; let _: usize = cols; }
            SudokuError::MarginTooLarge { margin, canvas } => { let _: usize = margin; let _: Size = canvas; }
            _ => {}
        }
    }
    fn traits_0(this: SudokuError) -> impl Send + Sync + Clone + Debug + PartialEq + Display + std::error::Error { this }
}

mod of_svg {
    use super::*;
    fn new(width: usize, height: usize) -> Result<Svg, PictureSizeError> { Svg::new(width, height) }
    fn on_paper(paper: Paper) -> Svg { Svg::on_paper(paper) }
    fn save(this: &Svg, path: impl AsRef<Path>) -> std::io::Result<()> { Svg::save(this, path) }
    fn traits_0(this: Svg) -> impl Send + Sync + Clone + Debug + PartialEq + Canvas + Display { this }
}

mod of_text_style {
    use super::*;
    fn fields(TextStyle { size, color, bold, align, vertical_align, .. }: TextStyle) -> (f64, Color, bool, Align, VerticalAlign) { (size, color, bold, align, vertical_align) }
    const fn new(size: f64, color: Color) -> TextStyle { TextStyle::new(size, color) }
    const fn bold(this: TextStyle) -> TextStyle { TextStyle::bold(this) }
    const fn aligned(this: TextStyle, align: Align, vertical_align: VerticalAlign) -> TextStyle { TextStyle::aligned(this, align, vertical_align) }
    const fn centered(this: TextStyle) -> TextStyle { TextStyle::centered(this) }
    fn shrunk_to_fit(this: TextStyle, text: &str, width: f64) -> TextStyle { TextStyle::shrunk_to_fit(this, text, width) }
    fn width(this: TextStyle, text: &str) -> f64 { TextStyle::width(this, text) }
    fn traits_0(this: TextStyle) -> impl Send + Sync + Clone + Copy + Debug + PartialEq { this }
}

mod of_vector {
    use super::*;
    fn fields(Vector { x, y }: Vector) -> (f64, f64) { (x, y) }
    const fn new(x: f64, y: f64) -> Vector { Vector::new(x, y) }
    fn from_angle(radians: f64) -> Vector { Vector::from_angle(radians) }
    fn length(this: Vector) -> f64 { Vector::length(this) }
    const fn perpendicular(this: Vector) -> Vector { Vector::perpendicular(this) }
    fn traits_0(this: Vector) -> impl Send + Sync + Clone + Copy + Debug + Default + PartialEq + Add + Sub + Mul<f64> + Neg { this }
    fn traits_1(this: Point) -> impl Add<Vector> + Sub<Vector> { this }
}

mod of_vertical_align {
    use super::*;
    fn variants(this: VerticalAlign) {
        match this {
            VerticalAlign::Top => {}
            VerticalAlign::Middle => {}
            VerticalAlign::Baseline => {}
            _ => {}
        }
    }
    fn traits_0(this: VerticalAlign) -> impl Send + Sync + Clone + Copy + Debug + Default + PartialEq + Eq + Hash { this }
}

mod functions {
    use super::*;
    const _: usize = MAX_PICTURE_SIDE;
    fn draw_star(canvas: &mut dyn Canvas, center: impl Into<Point>, diameter: f64, points: usize, color: Color) -> Result<(), StarError> { hw6_graphics::draw_star(canvas, center, diameter, points, color) }
    fn draw_sudoku_board<T: Display + Default + PartialEq>(canvas: &mut dyn Canvas, board: &Grid<T>, margin: usize) -> Result<(), SudokuError> { hw6_graphics::draw_sudoku_board(canvas, board, margin) }
    fn has_glyph(character: char) -> bool { hw6_graphics::has_glyph(character) }
    fn round_ticks(low: f64, high: f64, most: usize) -> Vec<f64> { hw6_graphics::round_ticks(low, high, most) }
}
