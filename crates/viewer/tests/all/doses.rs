//! Dose-volume measures against the exact ones of a ball in a linear dose, and against sorting.

use std::f64::consts::PI;

use common::Volume;
use common::internal::Rng;
use itertools::Itertools;

use crate::support::nifti::Nifti;
use crate::support::{Desk, assert_near, numbers_in};

const RADIUS: f64 = 15.0;
type Place = [f64; 3];

/// Floats on a grid whose first voxel is at `origin`.
fn sampled(
    shape: [usize; 3],
    steps: [Place; 3],
    origin: Place,
    value: impl Fn(Place) -> f64,
) -> Vec<u8> {
    let along = |voxel: [usize; 3], axis: usize| {
        (0..3).map(|i| voxel[i] as f64 * steps[i][axis]).sum::<f64>()
    };
    let volume = Volume::from_fn(shape, |voxel| {
        value([0, 1, 2].map(|axis| origin[axis] + along(voxel, axis)))
    });
    Nifti { datatype: 16, sform: Some(steps), origin, ..Nifti::of(volume) }.bytes()
}

fn square(size: f64) -> [Place; 3] {
    [[size, 0.0, 0.0], [0.0, size, 0.0], [0.0, 0.0, size]]
}

/// It rises by 1 Gy a millimetre, along none of the axes.
fn linear([x, y, z]: Place) -> f64 {
    40.0 + (2.0 * x + 3.0 * y + 6.0 * z) / 7.0
}

/// A CT, a ball at the origin, and a dose of 3 mm that covers it.
pub fn plan() -> Desk {
    let (desk, corner) = (Desk::new(), [-17.63, -17.41, -17.5]);
    let is_in_ball =
        |place: Place| place.iter().map(|part| part * part).sum::<f64>() <= RADIUS * RADIUS;
    desk.write("ct.nii", sampled([36; 3], square(1.0), corner, |[x, ..]| x));
    desk.write(
        "ball.nii",
        sampled([36; 3], square(1.0), corner, |place| f64::from(is_in_ball(place))),
    );
    desk.write("dose.nii", sampled([15; 3], square(3.0), [-21.0; 3], linear));
    desk
}

/// The share of the ball that lies beyond a plane this far from its centre.
pub fn cap(distance: f64) -> f64 {
    let height = RADIUS - distance;
    height * height * (3.0 * RADIUS - height) / (4.0 * RADIUS.powi(3))
}

fn measures(desk: &Desk, dose: &str, words: &str) -> Vec<f64> {
    let json = desk.prints(&format!(
        "ct.nii --overlay {dose} --overlay ball.nii --json --dvh D95,D50,D2cc,V30,V45Gy,V45cc"
    ));
    words.split(' ').flat_map(|word| numbers_in(&json, word)).collect()
}

#[test]
fn a_ball_in_a_linear_dose_has_its_exact_histogram_on_any_grid() {
    let desk = plan();
    let (sin, cos) = 0.5f64.sin_cos();
    let tilted = [
        [2.5 * cos, 2.5 * sin, 0.0],
        [-2.0 * sin * cos, 2.0 * cos * cos, 2.0 * sin],
        [3.0 * sin * sin, -3.0 * sin * cos, 3.0 * cos],
    ];
    let origin = [0, 1, 2].map(|axis| -12.0 * tilted.iter().map(|step| step[axis]).sum::<f64>());
    desk.write("tilted.nii", sampled([25; 3], tilted, origin, linear));

    let millilitres = 4.0 / 3.0 * PI * RADIUS.powi(3) / 1000.0;
    let dose_to = |share: f64| {
        let distances = (-15_000..15_000).map(|step| f64::from(step) / 1000.0);
        40.0 + distances.take_while(|&distance| cap(distance) >= share).last().unwrap()
    };
    let (v30, v45) = (100.0 * cap(-10.0), cap(5.0));
    let exact = [
        dose_to(0.95),
        40.0,
        dose_to(2.0 / millilitres),
        v30,
        100.0 * v45,
        v45 * millilitres,
        40.0,
    ];
    for dose in ["dose.nii", "tilted.nii"] {
        let found = measures(&desk, dose, "D95 D50 D2cc V30 V45Gy V45cc mean");
        let ratios = found.iter().zip(exact).map(|(found, exact)| found / exact).collect_vec();
        assert_near(&ratios, &[1.0; 7], 0.01);
        assert_eq!(measures(&desk, dose, "outside"), [0.0]);
    }
}

#[test]
fn what_the_dose_does_not_reach_gets_none() {
    let desk = plan();
    desk.write(
        "half.nii",
        sampled([15, 15, 10], square(3.0), [-21.0, -21.0, 1.5], |[.., z]| 40.0 + z),
    );
    let found = measures(&desk, "half.nii", "outside V30 V45Gy D95 min");
    assert_near(&[100.0 * found[0], found[1], found[2]], &[50.0, 50.0, 100.0 * cap(5.0)], 0.25);
    assert_eq!(found[3..], [0.0, 0.0]);
    assert!(
        desk.says("ct.nii --overlay half.nii --overlay ball.nii --dvh D95")
            .contains("counts as no dose")
    );

    // Nor does a structure shrink to the part of it that the first scan has.
    let json = desk.prints("half.nii --as map --overlay ball.nii --json --dvh V30");
    assert_near(
        &[100.0 * numbers_in(&json, "outside")[0], numbers_in(&json, "V30")[0]],
        &[50.0; 2],
        3.0,
    );
}

#[test]
fn the_measures_are_those_of_the_sorted_doses() {
    let mut rng = Rng::new(38);
    for levels in [2, 30, 30_000] {
        let dose = Volume::from_fn([10, 10, 10], |_| rng.below(levels) as f64);
        let mask = Volume::from_fn([10, 10, 10], |[col, ..]| f64::from(col < 8));
        let inside = dose.as_slice().iter().zip(mask.as_slice()).filter(|(_, is_in)| **is_in > 0.0);
        let hottest = inside.map(|(&dose, _)| dose).sorted_by(|a, b| b.total_cmp(a)).collect_vec();
        let desk = Nifti::of(dose).desk();
        desk.write("mask.nii", Nifti::of(mask).bytes());
        let json = desk.prints(
            "a.nii --as map --overlay mask.nii --json --dvh D95,d33.3%,D0.6cc,Dmax,Dmin,V1,D5cc",
        );
        let found = ["D95", "d33.3%", "D0.6cc", "Dmax", "Dmin", "V1"]
            .map(|word| numbers_in(&json, word)[0]);
        let v1 = hottest.iter().filter(|&&dose| dose >= 1.0).count() as f64 / 8.0;
        assert_near(
            &found,
            &[hottest[759], hottest[266], hottest[99], hottest[0], hottest[799], v1],
            1e-9,
        );
        assert!(numbers_in(&json, "D5cc")[0].is_nan());
    }
}

#[test]
fn what_is_missing_or_unclear_is_named() {
    let desk = plan();
    desk.refuses("ct.nii --overlay ball.nii --dvh D95", 1, &["no dose"]);
    desk.refuses("ct.nii --overlay dose.nii --dvh D95", 1, &["no structures"]);
    for word in ["V95%", "D101", "X5", "D", "D-1"] {
        desk.refuses(&format!("ct.nii --dvh {word}"), 2, &["D2cc"]);
    }
}

#[test]
fn a_dose_is_measured_whole_whatever_its_colour_wash_hides() {
    let desk = plan();
    let measured = |flags: &str| {
        desk.prints(&format!("ct.nii --overlay dose.nii {flags} --overlay ball.nii --dvh D95,V20"))
    };
    for flags in ["--range 42,50", "--threshold 42"] {
        assert_eq!(measured(flags), measured(""), "{flags}");
    }
}

#[test]
fn isolines_are_labelled_vectors_at_their_values_between_the_doses_slices() {
    let desk = plan();
    let words = "ct.nii --opacity 0 --overlay dose.nii --isolines 44,35 --world 0,0,1.5";
    let svg = String::from_utf8(desk.exports(&format!("{words} --size 90mm"), "a.svg")).unwrap();
    assert!(svg.contains(">35</text>") && svg.contains(">44</text>"));
    let without = desk.exports("ct.nii --opacity 0 --size 90mm", "b.svg");
    let image_of =
        |svg: &str| svg.split('<').find(|element| element.starts_with("image")).map(str::to_owned);
    assert_eq!(image_of(&svg), image_of(&String::from_utf8(without).unwrap()));

    let picture = desk.picture(&format!("{words} --bare --size 360x360"));
    let bright = picture.indexed().filter(|(_, pixel)| pixel.iter().any(|&channel| channel > 150));
    let (mut counts, to_world) =
        ([0; 2], |pixel: usize, first: f64| first - 0.5 + (pixel as f64 + 0.5) / 10.0);
    for (pos, [red, _, blue]) in bright {
        let is_hot = red > blue;
        let dose = linear([to_world(pos.col, -17.63), to_world(pos.row, -17.41), 1.5]);
        assert_near(&[dose], &[if is_hot { 44.0 } else { 35.0 }], 0.1);
        counts[usize::from(is_hot)] += 1;
    }
    assert!(counts.iter().all(|&count| count > 150), "{counts:?}");
}
