//! The order of frames, their times and their names.

use common::Grid;
use itertools::{Itertools, iproduct};

use super::stacks::{nested, text};
use super::{flat, folder};
use crate::support::dicom::{Dicom, EXPLICIT, element};
use crate::support::{Desk, numbers_in};

const DATE: u32 = 0x0008_0022;
const TIME: u32 = 0x0008_0032;
const REPETITION: u32 = 0x0018_0080;
const ECHO: u32 = 0x0018_0081;
const TRIGGER: u32 = 0x0018_1060;
const B_VALUE: u32 = 0x0018_9087;
const NUMBER: u32 = 0x0020_0013;
const FRAME_TIME: u32 = 0x0054_1300;

/// Two slices of each frame, which holds its own number. `describe` is given that and the slice.
fn series(frames: usize, describe: impl Fn(Dicom, usize, usize) -> Dicom) -> Desk {
    let file = |(frame, slice): (usize, usize)| {
        let image = flat(frame as f64, slice as f64).with(0x0008_0060, "CS", "MR");
        describe(image.numbers(NUMBER, &[(2 * frame + slice) as f64]), frame, slice)
    };
    folder(iproduct!(0..frames, 0..2).map(file))
}

/// The seconds and the values of a time course, which both slices must share.
#[track_caller]
fn course(desk: &Desk, flags: &str) -> [String; 2] {
    let [first, second] =
        [0, 1].map(|slice| desk.prints(&format!("ct --voxel 0,0,{slice} --timecourse {flags}")));
    assert_eq!(first, second);
    [1, 2].map(|column| {
        first.lines().skip(1).map(|line| line.split(',').nth(column).unwrap()).join(" ")
    })
}

/// Each frame is a value, a slice, and its index along the dimension that `pointer` names.
fn indexed(pointer: u32, frames: &[(f64, u32, u32)], more: impl Fn(f64) -> Vec<u8>) -> Desk {
    let group = |&(value, slice, index): &(f64, u32, u32)| {
        let indices = [slice + 1, index].map(u32::to_le_bytes).concat();
        let content = [more(value), element(EXPLICIT, 0x0020_9157, "UL", &indices)].concat();
        let position = text(0x0020_0032, &format!("0\\0\\{slice}"));
        [nested(0x0020_9111, content), nested(0x0020_9113, position)].concat()
    };
    let dimension =
        |tag: u32| element(EXPLICIT, 0x0020_9165, "AT", &tag.rotate_left(16).to_le_bytes());
    let images = frames.iter().map(|&(value, ..)| Grid::filled(2, 2, value)).collect();
    folder([Dicom { frames: images, ..flat(0.0, 0.0) }
        .with(0x0028_0008, "IS", frames.len().to_string())
        .sequence(0x0020_9222, &[0x0020_9057, pointer].map(dimension))
        .sequence(0x5200_9230, &frames.iter().map(group).collect_vec())])
}

#[test]
fn dimension_indices_come_before_the_order_in_the_file() {
    let shuffled = [(7.0, 0, 2), (5.0, 0, 1), (5.0, 1, 1), (7.0, 1, 2)];
    for pointer in [0x0020_9128, B_VALUE] {
        assert_eq!(course(&indexed(pointer, &shuffled, |_| vec![]), ""), [" ", "5 7"]);
    }
}

#[test]
fn b_values_match_slices_and_never_undo_a_known_order() {
    let by_b_value = [(1.0, 1), (3.0, 1), (2.0, 2)];
    let frames = iproduct!(0..2, by_b_value).map(|(slice, (value, index))| (value, slice, index));
    let clock = |value: f64| {
        element(EXPLICIT, 0x0018_9074, "DT", format!("2020010110000{value}").as_bytes())
    };
    assert_eq!(course(&indexed(B_VALUE, &frames.collect_vec(), clock), "")[1], "1 2 3");

    // The second slice's numbers put its b = 1000 first.
    let desk = series(3, |file, frame, slice| {
        let number = [[0.0, 2.0, 4.0], [3.0, 1.0, 5.0]][slice][frame];
        file.numbers(NUMBER, &[number]).with(
            B_VALUE,
            "FD",
            [0.0, 1000.0, 0f64][frame].to_le_bytes(),
        )
    });
    assert_eq!(course(&desk, ""), ["  ", "0 1 2"]);
    assert!(
        desk.prints("ct --info --json").contains(r#""frame_names":["b = 0","b = 1000","b = 0"]"#)
    );
}

#[test]
fn times_come_before_instance_numbers() {
    let misnumbered = |file: Dicom, frame: usize, slice: usize| {
        file.numbers(NUMBER, &[((frame + slice + 1) % 3) as f64])
    };
    for tag in [TRIGGER, FRAME_TIME] {
        let desk = series(3, |file, frame, slice| {
            misnumbered(file, frame, slice).numbers(tag, &[50.0 * frame as f64])
        });
        assert_eq!(course(&desk, ""), ["0 0.05 0.1", "0 1 2"]);
    }
    for dates in [["20191231", "20200101"], ["20200229", "20200301"], ["", ""]] {
        let desk = series(3, |file, frame, slice| {
            let file = misnumbered(file, frame, slice).with(DATE, "DA", dates[frame.min(1)]);
            file.with(TIME, "TM", ["235950", "0000", "00:00:10.0"][frame])
        });
        assert_eq!(course(&desk, ""), ["0 10 20", "0 1 2"]);
    }
}

#[test]
fn the_jitter_of_gating_is_no_order() {
    let desk = series(3, |file, frame, _| file.numbers(TRIGGER, &[[112.5, 115.0, 110.0][frame]]));
    assert_eq!(course(&desk, ""), ["  ", "0 1 2"]);
}

#[test]
fn a_time_is_never_invented() {
    let pet = series(5, |file, frame, _| {
        let file = file.with(TIME, "TM", ["100000", "100010", "100020", "100120", "100620"][frame]);
        file.numbers(FRAME_TIME, &[[5e3, 15e3, 50e3, 230e3, 530e3][frame]])
    });
    assert_eq!(course(&pet, "")[0], "0 10 20 80 380");
    assert!(numbers_in(&pet.prints("ct --info --json"), "repetition_time")[0].is_nan());

    let repeating = |milliseconds: f64, clocks: [&str; 3]| {
        let desk = series(3, |file, frame, _| {
            file.numbers(REPETITION, &[milliseconds]).with(TIME, "TM", clocks[frame])
        });
        course(&desk, "")[0].clone()
    };
    assert_eq!(repeating(720.0, ["100000", "100001", "100001"]), "0 0.72 1.44");
    assert_eq!(repeating(2000.0, ["100000.1", "100002.11", "100004.1"]), "0 2 4");
    assert_eq!(repeating(2000.0, ["100000.1", "100002.6", "100005.1"]), "0 2.5 5");
    assert_eq!(repeating(4.0, [""; 3]), "  ");

    let frames = vec![Grid::filled(2, 2, 0.0); 3];
    let cine = Dicom { frames, ..flat(0.0, 0.0) }.with(0x0028_0008, "IS", "3");
    let cine = folder([cine.numbers(0x0018_1065, &[0.0, 40.0, 100.0])]);
    assert!(cine.prints("ct --timecourse").ends_with("1,0.04,0\n2,0.14,0\n"));
}

#[test]
fn echoes_and_parts_say_what_they_are() {
    let image = |file: Dicom, frame: usize, _| {
        let kind = ["M", "M", "P"][frame];
        let file = file.with(0x0008_0008, "CS", format!("ORIGINAL\\PRIMARY\\{kind}"));
        file.numbers(ECHO, &[[4.92, 7.38, 7.38][frame]]).numbers(REPETITION, &[500.0])
    };
    let field_map = series(3, image);
    assert_eq!(course(&field_map, ""), [" ", "0 1"]);
    assert!(field_map.prints("ct --info").contains("1: echo at 7.38 ms"));
    assert!(field_map.prints("ct --list").contains("(phase, echo at 7.38 ms)"));
    assert_eq!(field_map.image("ct --series 1")[(0, 0)], 2.0);
    // Where a contrast is repeated, the parts are frames of one series.
    let run = series(4, |file, frame, slice| image(file, 1 + frame % 2, slice));
    assert!(run.prints("ct --info").contains("2: phase"));
}

#[test]
fn echoes_over_time_are_series_that_come_after_the_others() {
    let desk = series(6, |file, frame, _| {
        file.numbers(ECHO, &[[10.0, 30.0][frame % 2]]).numbers(REPETITION, &[1500.0])
    });
    desk.write("ct/stray", flat(8.0, 3000.0).with(0x0008_0060, "CS", "MR").bytes());
    desk.write("ct/other", flat(9.0, 0.0).with(0x0020_000e, "UI", "1.9").bytes());
    assert_eq!(course(&desk, ""), ["0 1.5 3", "0 2 4"]);
    assert_eq!(
        [1, 3].map(|series| desk.image(&format!("ct --series {series}"))[(0, 0)]),
        [9.0, 8.0]
    );
    assert_eq!(course(&desk, "--series 2"), ["0 1.5 3", "1 3 5"]);
    assert!(desk.prints("ct --list").contains("(echo at 30 ms)"));
}

#[test]
fn stations_are_series_and_a_stack_that_steps_aside_is_one() {
    for rise in [0.0, 0.3] {
        let desk = series(2, |file, station, slice| {
            let [station, slice] = [station as f64, slice as f64];
            file.numbers(0x0020_0032, &[0.0, 200.0 * station, slice + rise * station])
        });
        for station in [0.0, 1.0] {
            let probe = desk.prints(&format!("ct --series {station} --voxel 0,0,1 --probe --json"));
            assert_eq!(numbers_in(&probe, "world"), [0.0, -200.0 * station, 1.0 + rise * station]);
            assert_eq!(numbers_in(&probe, "value"), [station]);
        }
    }
    let stepped = series(2, |file, half, slice| {
        file.numbers(0x0020_0032, &[5.0 * half as f64, 0.0, (2 * half + slice) as f64])
    });
    assert_eq!(numbers_in(&stepped.prints("ct --list --json"), "shape"), [2.0, 2.0, 4.0]);
}

#[test]
fn a_clock_or_a_trigger_that_does_not_tell_frames_apart_gives_way() {
    // In a 4D CT each couch position is finished before the next, and starts at another phase.
    let gated_ct = series(3, |file, frame, slice| {
        file.with(TIME, "TM", format!("1000{slice}{}", (frame + slice) % 3))
    });
    assert_eq!(course(&gated_ct, ""), ["  ", "0 1 2"]);
    let beats_apart = series(3, |file, frame, _| {
        file.numbers(TRIGGER, &[[130.0, 100.0, 165.0][frame]]).with(
            TIME,
            "TM",
            format!("1000{}0", 2 * frame),
        )
    });
    assert_eq!(course(&beats_apart, ""), ["0 20 40", "0 1 2"]);
    for (tag, value) in [(0x0018_9008, "SPIN"), (0x0018_0020, "GR\\IR"), (0x0020_0110, "20000")] {
        let slow =
            series(2, |file, _, _| file.numbers(REPETITION, &[2300.0]).with(tag, "CS", value));
        assert_eq!(course(&slow, "")[0], " ");
    }
}

#[test]
fn diffusion_directions_match_slices_and_shells_stay_together() {
    let desk = series(4, |file, frame, slice| {
        let direction =
            [frame.min(1) as f64, (frame / 3) as f64, 0.0].map(f64::to_le_bytes).concat();
        let file = file.with(B_VALUE, "FD", [0.0, 1e3, 2e3, 2e3f64][frame].to_le_bytes());
        let file = file.numbers(ECHO, &[[60.0, 60.0, 80.0, 80.0][frame]]);
        file.numbers(NUMBER, &[(frame ^ slice) as f64]).with(0x0018_9089, "FD", direction)
    });
    assert_eq!(course(&desk, "")[1], "0 1 2 3");
}

#[test]
fn volumes_that_were_not_neighbours_keep_their_times_and_the_runs_repetition() {
    let timing = |seconds: &[f64], count_step: usize| {
        let desk = series(seconds.len(), |file, frame, _| {
            file.with(0x0018_0020, "CS", "EP")
                .numbers(REPETITION, &[3000.0])
                .numbers(0x0020_0100, &[(1 + count_step * frame) as f64])
                .with(TIME, "TM", format!("1000{:05.2}", seconds[frame]))
        });
        let info = desk.prints("ct --info --json");
        assert_eq!(numbers_in(&info, "frame_seconds"), seconds);
        numbers_in(&info, "repetition_time")[0]
    };
    assert_eq!(timing(&[0.0, 12.05], 1), 3.0);
    assert_eq!(timing(&[0.0, 3.0, 6.0, 12.0], 1), 3.0);
    assert_eq!(timing(&[0.0, 6.0, 12.0], 2), 3.0);
    // These are runs with a pause after each volume.
    assert_eq!(timing(&[0.0, 6.0, 12.0], 1), 6.0);
    assert_eq!(timing(&[0.0, 7.5], 1), 7.5);
}

#[test]
fn a_pet_frames_time_is_its_start_even_where_the_file_gives_its_middle() {
    for stated in [[0.0, 10e3, 20e3, 80e3], [5e3, 15e3, 50e3, 229e3]] {
        let pet = series(4, |file, frame, _| {
            file.numbers(FRAME_TIME, &[stated[frame]])
                .numbers(0x0018_1242, &[[10e3, 10e3, 60e3, 300e3][frame]])
        });
        assert_eq!(course(&pet, "")[0], "0 10 20 80");
    }
}

#[test]
fn frames_that_would_mix_contrasts_are_refused() {
    let weighted = |b_values: [[f64; 2]; 2]| {
        series(2, |file, frame, slice| {
            file.with(B_VALUE, "FD", b_values[slice][frame].to_le_bytes())
        })
    };
    weighted([[0.0, 1000.0], [0.0, 2000.0]]).refuses("ct --info", 1, &["I02", "I03", "b-value"]);
    assert_eq!(course(&weighted([[0.0, 1000.0], [3.0, 1012.0]]), "")[1], "0 1");
    let echoes =
        series(2, |file, frame, slice| file.numbers(ECHO, &[(5 + 5 * (frame + slice)) as f64]));
    echoes.refuses("ct --info", 1, &["another echo"]);
}
