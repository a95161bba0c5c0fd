//! SUV in the window, in tables and in files.

use std::fs;

use common::internal::Rng;

use super::*;
use crate::support::window::{click, command, controls, say};

#[test]
fn the_switch_takes_the_window_and_the_threshold_with_it() {
    let file = scaled(slice(), AT_INJECTION).with(DECAY, "CS", "ADMIN");
    let desk = folder([file.numbers(0x0028_1050, &[10_000.0]).numbers(0x0028_1051, &[20_000.0])]);
    assert_eq!(desk.picture("ct --suv --bare --size 2x4"), desk.picture("ct --bare --size 2x4"));

    let mut app = desk.app("ct --window 20000,10000 --threshold 2500");
    let before = command(&app);
    click(&mut app, "Body-weight SUV", 0);
    let after = command(&app);
    assert!(
        ["--suv", "--window 4,2", "--threshold 0.5"].iter().all(|it| after.contains(it)),
        "{after}"
    );
    click(&mut app, "The scanner's unit", 0);
    assert_eq!(command(&app), before);
    say(&mut app, "threshold 1.5 suv");
    assert!(command(&app).contains("--threshold 1.5"));
    say(&mut app, "remove-step 1");
    assert!(command(&app).contains("--threshold 7500"));

    assert!(controls(&mut folder([flat(1.0, 0.0)]).app("ct"), "Body-weight SUV").is_empty());
    // On a command line they are in SUV, wherever they stand.
    assert_eq!(desk.columns("ct --threshold 2.5 --suv --stats", "voxels"), ["0"]);
}

#[test]
fn the_peak_is_the_highest_mean_of_a_millilitre() {
    let mut rng = Rng::new(5);
    // Even slices, and then uneven ones that lean.
    for (heights, lean) in [([0.0, 3.0, 6.0, 9.0, 12.0], 0.0), ([0.0, 2.0, 7.0, 9.5, 16.0], 0.4)] {
        let images = heights.map(|_| Grid::from_fn(8, 9, |_| rng.below(1000) as f64));
        let file = |(image, &height): (&Grid<f64>, &f64)| {
            Dicom::axial(image.clone(), height)
                .numbers(0x0020_0032, &[0.0, lean * height, height])
                .numbers(0x0028_0030, &[3.0, 2.5])
                .with(0x0008_0060, "CS", "PT")
                .with(UNITS, "CS", "GML")
        };
        let desk = folder(images.iter().zip(&heights).map(file));
        let voxel = |(slice, row, col): (usize, usize, usize)| {
            let place =
                [2.5 * col as f64, 3.0 * row as f64 + lean * heights[slice], heights[slice]];
            (place, images[slice][(row, col)])
        };
        let voxels = iproduct!(0..5, 0..8, 0..9).map(voxel).collect_vec();
        let mean_around = |centre: [f64; 3]| {
            let is_near = |place: [f64; 3]| {
                (0..3).map(|at| (place[at] - centre[at]).powi(2)).sum::<f64>().sqrt() <= 6.2035
            };
            let ball =
                voxels.iter().filter(|(place, _)| is_near(*place)).map(|it| it.1).collect_vec();
            ball.iter().sum::<f64>() / ball.len() as f64
        };
        for least in [0.0, 950.0] {
            let centres = voxels.iter().filter(|(_, value)| *value >= least);
            let peak = centres.map(|(place, _)| mean_around(*place)).fold(0.0, f64::max);
            let found = numbers(&desk, &format!("ct --suv --threshold {least} --stats"), "peak");
            assert_near(&found, &[peak], 1e-4);
        }
    }
    assert!(!folder([slice()]).table("ct --stats")[0].contains_key("peak"));
}

#[test]
fn no_weight_and_no_time_of_day_is_written() {
    let file = injected(slice(), "101737", "350", "6586.2").with(WEIGHT, "DS", "71.375");
    let desk =
        folder([file.with(SERIES_TIME, "TM", "111943").with(ACQUISITION_TIME, "TM", "111943")]);
    let answers = ["--info", "--info --json", "--header", "--list", "--suv --stats --json"];
    let mut written = answers.map(|flags| desk.says(&format!("ct {flags}")).into_bytes()).to_vec();
    written.extend(["a.view", "a.nrrd", "a.svg"].map(|name| desk.exports("ct --suv", name)));
    written.push(desk.exports("ct --suv --sidecar", "a.nii"));
    written.push(fs::read(desk.path("a.json")).unwrap());
    for (bytes, secret) in
        iproduct!(&written, ["71.37", "71375", "101737", "10:17", "111943", "11:19"])
    {
        assert!(!String::from_utf8_lossy(bytes).contains(secret), "{secret}");
    }
    assert_eq!(
        desk.columns("a.view --stats", "max unit"),
        desk.columns("ct --suv --stats", "max unit")
    );
}

#[test]
fn a_relative_dose_is_not_in_grays() {
    let dose = flat(950.0, 0.0).with(0x3004_0002, "CS", "RELATIVE").numbers(0x3004_000e, &[0.001]);
    let desk = folder([dose.with(0x0028_1054, "LO", "GY")]);
    assert_eq!(desk.columns("ct --stats", "unit"), ["relative"]);
}
