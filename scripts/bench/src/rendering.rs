use std::fs;

use hw5_grids::{BlockMaxima, Camera, Volume, render_volume};
use hw6_graphics::Point;
use viewer::internal::{Button, Drag, Event};

use crate::volumes::{frame, open};
use crate::{median, report, time};

/// 800 pixels across 270 mm, with opacity from 200 to 600, at 12 angles. The pictures are left
/// beside the raw volume, to be compared with VTK's.
pub fn kernel(file: &str, shape: &str, spacing: &str) {
    let three = |text: &str| -> [f64; 3] {
        text.split(',').map(|part| part.parse().unwrap()).collect::<Vec<_>>().try_into().unwrap()
    };
    let voxels =
        fs::read(file).unwrap().as_chunks().0.iter().copied().map(i16::from_ne_bytes).collect();
    let volume = Volume::from_vec(three(shape).map(|side| side as usize), voxels).unwrap();
    let render = |blocks: &BlockMaxima, step: u8| {
        let camera = Camera::new(800, 800, 270.0 / 800.0)
            .spacing(three(spacing))
            .turned(30.0 * f64::from(step), 0.0);
        render_volume(&volume, blocks, &camera, 200.0..600.0, |hit| (255.0 * hit.light) as u8)
    };
    report("first", median(5, || render(&BlockMaxima::new(&volume), 1)));
    let blocks = BlockMaxima::new(&volume);
    let mut steps = 0..12;
    report("frame", median(12, || render(&blocks, steps.next().unwrap())));
    for step in 0..12 {
        fs::write(format!("{file}.{step}"), render(&blocks, step).as_slice()).unwrap();
    }
}

/// The window's frames while the rendering is turned and its ramp is moved, and the sharp one after.
pub fn window(file: &str) {
    let mut app = open(&[file, "--render", "bone", "--zoom", "1.3"]);
    app.draw();
    for (name, button) in [("turning", Button::Left), ("moving the ramp", Button::Right)] {
        let at = |step: u32| Point::new(400.0 + f64::from(step), 400.0 - 0.3 * f64::from(step));
        let drag = |step: u32| {
            Event::Drag(
                button,
                Drag { start: at(0), previous: at(3 * step), current: at(3 * step + 3) },
            )
        };
        let mut times: Vec<f64> =
            (0..40).map(|step| time(|| frame(&mut app, drag(step)))).collect();
        times.sort_by(f64::total_cmp);
        report(name, times[37]);
    }
    let (start, end) = (Point::new(400.0, 400.0), Point::new(520.0, 364.0));
    let release = Event::Release(Button::Right, Drag { start, previous: end, current: end });
    report("sharp", time(|| frame(&mut app, release)));
    assert!(app.sharp_picture().unwrap() == *app.picture(), "the last frame is not sharp");
}
