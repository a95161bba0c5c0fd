use std::fs;

use hw5_grids::{BlockMaxima, Camera, Stop, Tissue, Transfer, Volume, render_tissue};
use hw6_graphics::{Color, Pixmap, Point};
use viewer::internal::{Arrow, Button, Drag, Event, Key};

use crate::volumes::{frame, open};
use crate::{median, report, time};

/// `LOW,HIGH` or a list of stops, as `--render` takes them.
fn transfer(function: &str, finest: f64) -> Transfer {
    let stop = |value: &str, color: &str, opacity: &str| Stop {
        value: value.parse().unwrap(),
        color: color.parse::<Color>().unwrap().to_rgb().map(|part| f32::from(part) / 255.0),
        opacity: opacity.parse().unwrap(),
    };
    let items: Vec<Vec<&str>> = function.split(',').map(|item| item.split(':').collect()).collect();
    if items[0].len() == 1 {
        return Transfer::new(
            &[stop(items[0][0], "white", "0"), stop(items[1][0], "white", "1")],
            finest,
        );
    }
    Transfer::new(&Vec::from_iter(items.iter().map(|item| stop(item[0], item[1], item[2]))), 1.0)
}

/// 800 pixels across 270 mm, at 12 angles. The pictures' red is left beside the raw volume, to be
/// compared with VTK's. Gives the pixels that the first covers.
pub fn kernel(file: &str, shape: &str, spacing: &str, function: &str) -> usize {
    let three = |text: &str| -> [f64; 3] {
        text.split(',').map(|part| part.parse().unwrap()).collect::<Vec<_>>().try_into().unwrap()
    };
    let voxels =
        fs::read(file).unwrap().as_chunks().0.iter().copied().map(i16::from_ne_bytes).collect();
    let volume = Volume::from_vec(three(shape).map(|side| side as usize), voxels).unwrap();
    let finest = three(spacing).into_iter().fold(f64::INFINITY, f64::min);
    let tissue = Tissue::new(&volume, &BlockMaxima::new(&volume), transfer(function, finest));
    let camera = |step: u8| {
        Camera::new(800, 800, 270.0 / 800.0)
            .spacing(three(spacing))
            .turned(30.0 * f64::from(step), 0.0)
    };
    let render = |camera: Camera| {
        render_tissue(&volume, &tissue, &camera, |hit| (255.0 * hit.color[0] * hit.light) as u8)
    };

    let mut steps = (0..12).cycle();
    report("kernel", median(12, || render(camera(steps.next().unwrap()).adaptive())));
    report("every ray", median(12, || render(camera(steps.next().unwrap()))));
    for step in 0..12 {
        fs::write(format!("{file}.{step}"), render(camera(step).adaptive()).as_slice()).unwrap();
    }
    render(camera(0)).iter().filter(|&&red| red > 8).count()
}

/// The window's own finished frame, with its panel, at 12 angles, zoomed to cover as many pixels as the kernel's.
pub fn frame_of(scan: &str, function: &str, covered: usize) {
    let open = |zoom: f64, degrees: u32| {
        let flags =
            format!("--render={function} --size 800x800 --bare --zoom {zoom} --view {degrees},0");
        viewer::internal::open(&[scan].into_iter().chain(flags.split(' ')).collect::<Vec<_>>())
            .unwrap()
    };
    let share_at = |zoom| {
        let picture = open(zoom, 0).sharp_picture().unwrap();
        picture.pixels().iter().filter(|&&pixel| pixel >> 16 > 8).count() as f64 / covered as f64
    };
    // One round is not enough where the picture's edge cuts something off.
    let zoom = (0..3).fold(1.0, |zoom: f64, _| zoom / share_at(zoom).sqrt());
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
    let mut app = open(&[file, "--render", "bone"]);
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
