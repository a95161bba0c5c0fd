use std::fs;
use std::hint::black_box;

use common::internal::for_each_in_parallel;
use hw5_grids::{Axis, Number, Volume, maximum_intensity_projection};
use hw6_graphics::Point;
use viewer::internal::App;
use viewer::internal::{Arrow, Button, Drag, Event, Key};

use crate::{in_turns, report, time};

/// Projects a raw cube, and writes each image beside it for NumPy to check.
pub fn mip<T: Number, const N: usize>(
    file: &str,
    decode: fn([u8; N]) -> T,
    encode: fn(T) -> [u8; N],
) {
    let bytes = fs::read(file).unwrap();
    let voxels: Vec<T> = bytes.as_chunks().0.iter().copied().map(decode).collect();
    let side = (voxels.len() as f64).cbrt().round() as usize;
    let volume = Volume::from_vec([side; 3], voxels).unwrap();
    let read = |part: &[u8]| {
        // Four places at a time is the quickest plain read that was found.
        let [a, b, c, d] =
            [0, 1, 2, 3].map(|quarter| part.chunks(part.len() / 4).nth(quarter).unwrap());
        black_box(
            a.iter().zip(b).zip(c).zip(d).fold(0, |sum, (((a, b), c), d)| sum ^ a ^ b ^ c ^ d),
        );
    };
    for axis in Axis::ALL {
        let project = || drop(maximum_intensity_projection(&volume, axis));
        let (ours, reading) =
            in_turns(project, || for_each_in_parallel(bytes.chunks(1 << 23), usize::MAX, read));
        report(axis.index(), ours);
        report(format!("read {}", axis.index()), reading);
        let image = maximum_intensity_projection(&volume, axis).into_iter().flat_map(encode);
        fs::write(format!("{file}.{}", axis.index()), image.collect::<Vec<_>>()).unwrap();
    }
}

pub fn open(words: &[&str]) -> App {
    let mut app = viewer::internal::open(words).unwrap();
    app.handle(Event::Resize(1280, 800));
    app
}

pub fn frame(app: &mut App, event: Event) {
    app.handle(event);
    app.draw();
}

/// From an event to a whole frame with its panel: the 95th percentile of 100, on the worst axis.
pub fn frames(file: &str) {
    let drag = |button, step: usize| {
        let at = |step: usize| Point::new(400.0 + 2.0 * step as f64, 400.0 + step as f64);
        Event::Drag(button, Drag { start: at(0), previous: at(step), current: at(step + 1) })
    };
    let down = |_| Event::Key(Key::Arrow(Arrow::Down));
    let run = |name: &str, flags: &[&str], event: &dyn Fn(usize) -> Event| {
        let mut app = open(&[&[file], flags].concat());
        let on_axis = |key: char| {
            app.handle(Event::Key(Key::Char(key)));
            let mut times: Vec<f64> =
                (0..100).map(|step| time(|| frame(&mut app, event(step)))).collect();
            times.sort_by(f64::total_cmp);
            times[94]
        };
        report(name, "xyz".chars().map(on_axis).fold(0.0, f64::max));
    };
    run("scrolling", &[], &down);
    run("panning", &[], &|step| drag(Button::Left, step));
    run("windowing", &[], &|step| drag(Button::Right, step));
    run("moving a 20-slice slab", &["--slab", "20"], &down);
}

/// Three planes under an atlas and a map, while the crosshair is dragged: the 95th percentile of 100.
pub fn layered_frames(base: &str, atlas: &str, map: &str, flags: &[&str]) {
    let mut app =
        open(&[&[base, "--planes", "--overlay", atlas, "--overlay", map], flags].concat());
    let at = |step: usize| Point::new(200.0 + 2.0 * step as f64, 300.0 + 2.0 * step as f64);
    let drag = |step| {
        Event::Drag(Button::Left, Drag { start: at(0), previous: at(step), current: at(step + 1) })
    };
    let mut times: Vec<f64> = (0..100).map(|step| time(|| frame(&mut app, drag(step)))).collect();
    times.sort_by(f64::total_cmp);
    report("frame", times[94]);
}

/// A whole frame at the worst of the whole degrees in half a turn. The other half mirrors them.
pub fn spin(file: &str) {
    let mut app = open(&[file]);
    app.handle(Event::Key(Key::Char(' ')));
    let mut times = [(); 180].map(|()| Vec::new());
    for degree in 0..3 * 180 {
        times[degree % 180].push(time(|| frame(&mut app, Event::Tick(1.0 / 45.0))));
    }
    times.iter_mut().for_each(|three| three.sort_by(f64::total_cmp));
    report("worst", times.iter().map(|three| three[1]).fold(0.0, f64::max));
}
