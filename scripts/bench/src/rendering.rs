use std::fs;

use hw5_grids::{BlockMaxima, Camera, Volume, render_volume};
use hw6_graphics::{Pixmap, Point};
use viewer::internal::{Arrow, Button, Drag, Event, Key};

use crate::volumes::{frame, open};
use crate::{median, report, time};

/// 800 pixels across 270 mm, with opacity from 200 to 600, at 12 angles. The pictures are left
/// beside the raw volume, to be compared with VTK's. Gives the pixels that the first covers.
pub fn kernel(file: &str, shape: &str, spacing: &str) -> usize {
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

    let blocks = BlockMaxima::new(&volume);
    let mut steps = 0..12;
    report("kernel", median(12, || render(&blocks, steps.next().unwrap())));
    for step in 0..12 {
        fs::write(format!("{file}.{step}"), render(&blocks, step).as_slice()).unwrap();
    }
    render(&blocks, 0).iter().filter(|&&grey| grey > 8).count()
}

/// The window's own finished frame, with its panel, at 12 angles, zoomed to cover as many pixels as the kernel's.
pub fn frame_of(scan: &str, covered: usize) {
    let open = |zoom: f64, degrees: u32| {
        let flags =
            format!("--render 200,600 --size 800x800 --bare --zoom {zoom} --view {degrees},0");
        viewer::internal::open(&[scan].into_iter().chain(flags.split(' ')).collect::<Vec<_>>())
            .unwrap()
    };
    let share_at = |zoom| {
        let picture = open(zoom, 0).sharp_picture().unwrap();
        picture.pixels().iter().filter(|&&pixel| pixel >> 16 > 8).count() as f64 / covered as f64
    };
    let zoom = 1.0 / share_at(1.0).sqrt();
    assert!((share_at(zoom) - 1.0).abs() < 0.05, "the viewer's picture is at another scale");
    let (mut firsts, mut frames) = (Vec::new(), Vec::new());
    for degrees in (0..360).step_by(30) {
        let mut app = open(zoom, degrees);
        firsts.push(time(|| app.draw()));
        // A turn may be drawn coarse, and is then drawn sharp once it has been still for a whole tick.
        let events = [Event::Key(Key::Arrow(Arrow::Right)), Event::Tick(1.0), Event::Tick(1.0)];
        let [turned, _, still] = events.map(|event| time(|| frame(&mut app, event)));
        assert!(app.sharp_picture().unwrap() == *app.picture(), "the timed frame is not sharp");
        frames.push(turned.max(still));
    }
    for (name, mut times) in [("first", firsts), ("frame", frames)] {
        times.sort_by(f64::total_cmp);
        report(name, times[times.len() / 2]);
    }
}

/// The largest side of blocks whose edges hold nine in ten of the changes along the picture's rows.
fn block_side(picture: &Pixmap) -> usize {
    let rows = picture.pixels().chunks(picture.width());
    let changes: Vec<usize> =
        rows.flat_map(|row| (1..row.len()).filter(|&x| row[x] != row[x - 1])).collect();
    let on_edges = |side: usize| changes.iter().filter(|&&x| x % side == 0).count();
    (1..=16).rfind(|&side| 10 * on_edges(side) >= 9 * changes.len()).unwrap_or(1)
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
        report(format!("{name} blocks"), block_side(app.picture()) as f64);
    }
    let (start, end) = (Point::new(400.0, 400.0), Point::new(520.0, 364.0));
    let release = Event::Release(Button::Right, Drag { start, previous: end, current: end });
    report("sharp", time(|| frame(&mut app, release)));
    assert!(app.sharp_picture().unwrap() == *app.picture(), "the last frame is not sharp");
}
