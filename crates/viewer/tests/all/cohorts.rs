//! Patterns, and the ranking of a cohort by its faults.

use common::Volume;
use common::internal::Rng;
use itertools::Itertools;

use crate::support::nifti::Nifti;
use crate::support::{Desk, numbered};

#[test]
fn a_pattern_takes_the_scans_keys_and_must_match_one_file() {
    let (desk, file) = (Desk::new(), Nifti::of(numbered()).bytes());
    for subject in ["01", "02", "03"] {
        desk.write(&format!("sub-{subject}/ses-a/sub-{subject}_run-2_T1w.nii"), &file);
    }
    for name in [
        "sub-01/a_x_run-2_mask.nii",
        "sub-01/.a_run-2_mask.nii",
        "sub-02/a_x_run-2_mask.nii",
        "sub-02/a_y_run-2_mask.nii",
    ] {
        desk.write(&format!("derived/{name}"), &file);
    }
    let scans = "sub-01/ses-a/sub-01_run-2_T1w.nii sub-02/ses-a/sub-02_run-2_T1w.nii sub-03/ses-a/sub-03_run-2_T1w.nii";
    let output = desk.run(&format!(
        "{scans} --overlay d*/sub-{{sub}}/{{ses}}_*_run-{{run}}_mask.nii --probe -o {{sub}}.png"
    ));
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    for part in [
        "derived/sub-01/a_x_run-2_mask.nii: voxel",
        "matches 2 files: derived/sub-02/a_x",
        "matches no file",
        "2 of 3 scans failed",
    ] {
        assert!(said.contains(part), "{part}: {said}");
    }
    assert!(desk.path("01.png").exists());

    let first = scans.split(' ').next().unwrap();
    desk.refuses(&format!("{first} --overlay {{task}}.nii --probe"), 1, &["no task-VALUE"]);
    desk.refuses(
        &format!(
            "{first} --overlay derived/sub-{{sub}}/*.nii -o derived/sub-01/a_x_run-2_mask.nii"
        ),
        1,
        &["never written over"],
    );
    desk.write("{sub}*.nii", &file);
    assert!(
        desk.says(&format!("{first} --overlay {{sub}}*.nii --probe")).contains("{sub}*.nii: voxel")
    );
}

/// A head of some size and brightness with its mask, and a prediction of that. The first nine have faults.
fn write_subject(desk: &Desk, number: usize, rng: &mut Rng) {
    let mut about =
        |spread: f64| 1.0 + spread * (0..4).map(|_| rng.between(-0.87, 0.87)).sum::<f64>();
    let (radius, brightness, tilt) =
        (8.5 * about(0.03), 300.0 * about(0.12), 0.06 * (about(1.0) - 1.0));
    let radius_of =
        |index: [usize; 3]| index.iter().map(|&i| (i as f64 - 11.5).powi(2)).sum::<f64>().sqrt();
    let (sin, cos) = if number == 0 { 0.6 } else { tilt }.sin_cos();
    let place = |volume| Nifti {
        datatype: 16,
        sform: Some([[6.0, 0.0, 0.0], [0.0, 6.0 * cos, 6.0 * sin], [0.0, -6.0 * sin, 6.0 * cos]]),
        ..Nifti::of(volume)
    };
    let ball = |radius: f64, label: f64| {
        place(Volume::from_fn([24; 3], |index| label * f64::from(radius_of(index) < radius)))
    };
    let (mut mask, guess) = (
        ball(0.8 * radius * if number == 1 { 0.7 } else { 1.0 }, 1.0),
        ball(0.78 * radius * about(0.01), 1.0),
    );
    let mut scan = place(Volume::from_fn([24; 3], |index| match number {
        2 if index == [12; 3] => f64::NAN,
        3 => 7.0,
        _ => {
            rng.between(0.0, 9.0)
                + f64::from(radius_of(index) < radius)
                    * brightness
                    * if number == 4 { 4.0 } else { 1.0 }
        }
    }));
    match number {
        5 => mask.origin[0] += 40.0,
        6 => mask = ball(1.0, 0.0),
        7 => scan.sform.as_mut().unwrap()[0][0] = 6.6,
        _ => {}
    }
    desk.write(&format!("{number}.nii"), scan.bytes());
    desk.write(&format!("{number}_guess.nii"), guess.bytes());
    desk.write(&format!("{}_mask.nii", if number == 8 { 99 } else { number }), mask.bytes());
}

#[test]
fn planted_faults_come_first_among_scans_that_vary() {
    let (desk, mut false_alarms) = (Desk::new(), 0);
    for seed in 0..6 {
        let mut rng = Rng::new(seed);
        (0..30).for_each(|number| write_subject(&desk, number, &mut rng));
        desk.write("9.nii", "cut off");
        for kind in ["", "_mask", "_guess"] {
            desk.write(
                &format!("29{kind}.nii"),
                std::fs::read(desk.path(&format!("28{kind}.nii"))).unwrap(),
            );
        }
        let scans = (0..30).map(|number| format!("{number}.nii")).join(" ");
        let output = desk.run(&format!(
            "{scans} --overlay {{stem}}_guess.nii --overlay {{stem}}_mask.nii --qc --json"
        ));
        let rows = String::from_utf8(output.stdout).unwrap();
        let said = [
            "tilted by 34°",
            "too small for this head",
            "are NaN",
            "Every voxel is 7",
            "as bright as usual",
            "of the mask is",
            "mask is empty",
            "spacing is 6.6 x",
            "8_mask.nii",
            "The scan failed",
        ];
        for (number, words) in said.into_iter().enumerate().chain([(29, "a copy of 28.nii")]) {
            let row =
                rows.lines().take(12).find(|row| row.contains(&format!("\"file\":\"{number}.nii")));
            assert!(row.is_some_and(|row| row.contains(words)), "seed {seed}, {number}: {rows}");
        }
        let flagged = rows.lines().filter(|row| !row.contains("\"concerns\":[]")).count();
        assert!(
            rows.lines().count() == 30 && flagged <= 12 && output.status.code() == Some(1),
            "{rows}"
        );
        false_alarms += flagged - 11;
    }
    assert!(false_alarms <= 1, "{false_alarms}");
}

#[test]
fn scans_that_are_nearly_alike_have_no_concern_but_a_jump_and_the_page_links_to_each() {
    let (desk, mut rng) = (Desk::new(), Rng::new(1));
    for number in 0..6 {
        let frame = |frame: usize| {
            let spike = if (number, frame) == (4, 7) { 40.0 } else { 0.0 };
            Volume::from_fn([8; 3], |[i, ..]| {
                spike + rng.between(0.0, 9.0) + if i > 2 { 500.0 + number as f64 } else { 0.0 }
            })
        };
        desk.write(
            &format!("<{number}.nii"),
            Nifti { frames: (0..12).map(frame).collect(), ..Nifti::of(numbered()) }.bytes(),
        );
    }
    let table = desk.says("<0.nii <1.nii <2.nii <3.nii <4.nii <5.nii --qc -o qc.html");
    assert!(table.starts_with(
        "file,shape,spacing,tilt,median,mask_mm3,mask_outside,mask_median,dice,concerns,"
    ));
    assert!(table.lines().nth(1).unwrap().starts_with("<4.nii,8x8x8x12,1x2x3,0,"));
    assert_eq!(table.matches("The ").count(), 1);
    let page = std::fs::read_to_string(desk.path("qc.html")).unwrap();
    assert!(page.contains("<main>\n<section id=\"scan4\" class=\"odd\"><h2>&lt;4.nii</h2><ul><li>The signal jumps at frames 7, 8.</li>"));
    assert!(
        (0..6).all(|number| page.contains(&format!("href=\"#scan{number}\">&lt;{number}.nii")))
            && !page.contains("<4.nii")
    );
}

#[test]
fn edges_lie_on_the_boundaries_between_tissues_and_nowhere_else() {
    let (desk, mut rng) = (Desk::new(), Rng::new(2));
    let place = |volume| {
        Nifti {
            sform: Some([[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, -1.0]]),
            ..Nifti::of(volume)
        }
        .bytes()
    };
    let radius_of = |x: f64, y: f64| (x - 30.0).hypot(y - 30.0);
    let tissue = |[i, j, _]: [usize; 3]| {
        [12.0, 24.0]
            .map(|edge| 300.0 * f64::from(radius_of(i as f64 + 0.5, j as f64 + 0.5) < edge))
            .iter()
            .sum::<f64>()
    };
    desk.write(
        "other.nii",
        place(Volume::from_fn([60, 60, 3], |index| tissue(index) + rng.between(0.0, 30.0))),
    );
    desk.write("scan.nii", place(Volume::filled([60, 60, 3], 0.0)));
    let picture =
        desk.picture("scan.nii --range 0,1 --overlay other.nii --edges --bare --size 240x240");
    let lines = picture
        .indexed()
        .filter(|(_, pixel)| pixel[0] > 128)
        .map(|(pos, _)| radius_of((pos.col as f64 + 0.5) / 4.0, (pos.row as f64 + 0.5) / 4.0));
    let counts =
        lines.counts_by(|radius| [12.0, 24.0].iter().position(|edge| (radius - edge).abs() < 0.8));
    assert!(
        !counts.contains_key(&None) && counts[&Some(0)] > 200 && counts[&Some(1)] > 400,
        "{counts:?}"
    );
}
