//! The viewer of Homework 5 and no more: slices and MIPs along three axes, which can be panned.
//!
//! `cargo run --release --example statement -- [head_ct_50_50_50.csv]`

use std::error::Error;

use hw5_grids::{
    Axis, Grid, Volume, maximum_intensity_projection, pan_image, read_csv_volume, vol_slicer,
};
use hw6_graphics::{Canvas, Color, Pixmap, Point, Rect, TextStyle};
use minifb::{Key, KeyRepeat, Window, WindowOptions};

const PHANTOM: &str = "fixtures/head_phantom_50_50_50.csv";
const IMAGE_SIDE: usize = 500;
const WIDTH: usize = IMAGE_SIDE + 260;
const INSTRUCTIONS: &str = "X, Y, Z: change the axis\nUp, Down: change the slice\nM: slice or MIP\nW, A, S, D: pan\nEscape: quit";

/// The model.
struct Viewer {
    volume: Volume<i32>,
    axis: Axis,
    index: usize,
    is_mip: bool,
    dx: isize,
    dy: isize,
}

/// The controller changes the model, and never draws.
fn key_pressed(viewer: &mut Viewer, key: Key) {
    match key {
        Key::X => viewer.axis = Axis::X,
        Key::Y => viewer.axis = Axis::Y,
        Key::Z => viewer.axis = Axis::Z,
        Key::Up => viewer.index = viewer.index.saturating_sub(1),
        Key::Down => viewer.index += 1,
        Key::M => viewer.is_mip = !viewer.is_mip,
        Key::W => viewer.dy -= 1,
        Key::A => viewer.dx -= 1,
        Key::S => viewer.dy += 1,
        Key::D => viewer.dx += 1,
        _ => {}
    }
    viewer.index = viewer.index.min(viewer.volume.side(viewer.axis) - 1);
}

/// The view draws the model, and never changes it.
fn redraw_all(viewer: &Viewer, canvas: &mut Pixmap) {
    let (image, name) = if viewer.is_mip {
        (maximum_intensity_projection(&viewer.volume, viewer.axis), "MIP".to_owned())
    } else {
        (vol_slicer(&viewer.volume, viewer.index, viewer.axis), format!("Slice {}", viewer.index))
    };
    let darkest = image.iter().copied().min().unwrap_or(0);
    canvas.clear(Color::BLACK);
    draw_image(&pan_image(&image, viewer.dx, viewer.dy, darkest), darkest, canvas);
    let text = format!("{name} along {:?}\n\n{INSTRUCTIONS}", viewer.axis);
    let corner = Point::new(IMAGE_SIDE as f64 + 20.0, 40.0);
    canvas.draw_text(&text, corner, TextStyle::new(17.0, Color::WHITE));
}

/// A square for each pixel, from black for `darkest` to white for the brightest.
fn draw_image(image: &Grid<i32>, darkest: i32, canvas: &mut Pixmap) {
    let above_darkest = |value: i32| f64::from(value) - f64::from(darkest);
    let span = image.iter().copied().map(above_darkest).fold(1.0, f64::max);
    let scale = IMAGE_SIDE as f64 / image.rows().max(image.cols()) as f64;
    let edge = |index: usize| (index as f64 * scale).round();
    for (pos, &value) in image.indexed() {
        let (left, top) = (edge(pos.col), edge(pos.row));
        let square = Rect { left, top, right: edge(pos.col + 1), bottom: edge(pos.row + 1) };
        canvas.fill_rect(square, Color::BLACK.mix(Color::WHITE, above_darkest(value) / span));
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).unwrap_or(PHANTOM.into());
    let volume = read_csv_volume(path, None)?.volume;
    let index = volume.side(Axis::Z) / 2;
    let mut viewer = Viewer { volume, axis: Axis::Z, index, is_mip: false, dx: 0, dy: 0 };

    let mut window = Window::new("Volume viewer", WIDTH, IMAGE_SIDE, WindowOptions::default())?;
    let mut canvas = Pixmap::new(WIDTH, IMAGE_SIDE)?;
    window.set_target_fps(60);
    redraw_all(&viewer, &mut canvas);
    while window.is_open() && !window.is_key_down(Key::Escape) {
        for key in window.get_keys_pressed(KeyRepeat::Yes) {
            key_pressed(&mut viewer, key);
            redraw_all(&viewer, &mut canvas);
        }
        window.update_with_buffer(canvas.pixels(), WIDTH, IMAGE_SIDE)?;
    }
    Ok(())
}
