//! Times our side of each comparison, and the peers that are written in Rust.
//!
//! Each line of output is a name, a tab and a number. Times are milliseconds.

mod computing;
mod drawing;
mod outlining;
mod planes;
mod puzzles;
mod rendering;
mod strokes;
mod volumes;

use std::hint::black_box;
use std::time::Instant;

fn main() {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let number = |text: &str| text.parse().expect("a whole number");
    match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["mip", "u8", file] => volumes::mip(file, u8::from_ne_bytes, u8::to_ne_bytes),
        ["mip", "i16", file] => volumes::mip(file, i16::from_ne_bytes, i16::to_ne_bytes),
        ["mip", "f32", file] => volumes::mip(file, f32::from_ne_bytes, f32::to_ne_bytes),
        ["frames", file] => volumes::frames(file),
        ["spin", file] => volumes::spin(file),
        ["layers", base, atlas, map, ref flags @ ..] => {
            volumes::layered_frames(base, atlas, map, flags);
        }
        ["brush", scan, regions] => strokes::frames(scan, regions),
        ["strokes", scan, regions] => strokes::memory(scan, regions),
        ["oblique", file, vectors] => planes::oblique(file, vectors),
        ["render", raw, shape, spacing, scan, function] => {
            rendering::frame_of(scan, function, rendering::kernel(raw, shape, spacing, function));
        }
        ["kernel", "smooth", file] => computing::smooth(file),
        ["kernel", "formula", a, b, formula] => computing::new_layer(&[a, b], &["--calc", formula]),
        ["kernel", "resample", file] => computing::new_layer(&[file], &["--resample", "0.7"]),
        ["kernel", "grow", file, col, row, slice, low, high] => {
            outlining::grow(file, [col, row, slice, low, high].map(number));
        }
        ["kernel", "fill", file] => outlining::fill(file),
        ["kernel", "surface", file] => outlining::surface(file),
        ["seeds", file] => computing::seeds(file),
        ["turning", file] => rendering::window(file),
        ["png", out, ref words @ ..] => drawing::png(out, words),
        ["drawing"] => drawing::compare(),
        ["zoomed"] => drawing::zoomed_fractals(),
        ["knight"] => puzzles::knight(),
        ["words", file] => puzzles::word_search(file),
        ["once", job, size] => puzzles::once(job, number(size)),
        _ => panic!("run scripts/benchmark, which calls this"),
    }
}

fn time<R>(work: impl FnOnce() -> R) -> f64 {
    let start = Instant::now();
    let result = black_box(work());
    let elapsed = start.elapsed();
    drop(result);
    elapsed.as_secs_f64() * 1000.0
}

fn median<R>(runs: usize, mut work: impl FnMut() -> R) -> f64 {
    let mut times: Vec<f64> = (0..runs).map(|_| time(&mut work)).collect();
    times.sort_by(f64::total_cmp);
    times[runs / 2]
}

/// Both times in the turn with the median ratio. Taking turns shares out any change in the machine's speed.
fn in_turns(mut ours: impl FnMut(), mut peer: impl FnMut()) -> (f64, f64) {
    let mut turns = [(); 15].map(|()| (median(3, &mut ours), median(3, &mut peer)));
    turns.sort_by(|a, b| (a.1 / a.0).total_cmp(&(b.1 / b.0)));
    turns[turns.len() / 2]
}

fn report(name: impl std::fmt::Display, value: f64) {
    println!("{name}\t{value}");
}
