//! The colour of each value of an overlay.

use common::Volume;
use itertools::Itertools;

use crate::support::nifti::Nifti;
use crate::support::{Desk, assert_near, numbers_in};

const BLACK: [u8; 3] = [0; 3];

fn desk_of(values: &[f64]) -> Desk {
    let desk = Desk::new();
    desk.write("a.csv", values.iter().join(","));
    desk
}

/// The colour in the middle of each voxel of one row, laid over black.
fn colors(values: &[f64], flags: &str) -> Vec<[u8; 3]> {
    let (count, shape) = (values.len(), format!("--shape {},1,1", values.len()));
    let words = format!("a.csv {shape} --opacity 0 --overlay a.csv {shape} --opacity 1 {flags}");
    let picture = desk_of(values).picture(&format!("{words} --bare --size {}x5", 5 * count));
    (0..count).map(|voxel| picture[(2, 5 * voxel + 2)]).collect()
}

#[test]
fn a_range_on_one_side_of_zero_leaves_the_other_clear() {
    let values = [-7.9, 3.0, 8.0];
    for flags in ["--threshold 3 --range 3,8 --cmap red-yellow --blocky", "--range 3,8 --blocky"] {
        assert_eq!(colors(&values, flags), [BLACK, [255, 0, 0], [255, 255, 0]]);
    }
    assert_eq!(colors(&values, "--range -7.9,-3 --cmap red-yellow"), [[255, 0, 0], BLACK, BLACK]);
    // Along the row, the greatest magnitude is of the hidden sign.
    let desk = desk_of(&[-9.0, 8.0, 0.5]);
    let words = "a.csv --shape 3,1,1 --overlay a.csv --shape 3,1,1 --range 3,8 --axis 0 --mip";
    assert_eq!(desk.picture(&format!("{words} --bare --size 5x5"))[(2, 2)], [255, 255, 0]);
}

#[test]
fn a_bar_has_only_the_colours_that_are_drawn() {
    let desk = desk_of(&[-7.9, 3.0, 8.0]);
    let picture = desk.picture("a.csv --shape 3,1,1 --overlay a.csv --shape 3,1,1 --range 3,8");
    let is_blue = |&[red, _, blue]: &[u8; 3]| red < 100 && blue > 200;
    assert!(!picture.iter().any(is_blue));
}

#[test]
fn one_colour_is_that_of_every_region() {
    assert_eq!(
        colors(&[1.0, 0.0, 90.0], "--as labels --cmap lime"),
        [[0, 255, 0], BLACK, [0, 255, 0]]
    );
    let words = "a.csv --shape 3,1,1 --as labels --outline --cmap lime --bare --size 15x5";
    assert_eq!(desk_of(&[1.0, 0.0, 90.0]).picture(words)[(2, 4)], [0, 255, 0]);
}

#[test]
fn infinite_values_are_at_the_ends_of_the_scale() {
    let values = [f64::NEG_INFINITY, -4.0, 4.0, 2.0, f64::INFINITY];
    let drawn = colors(&values, "--cmap blue-white-red");
    assert_eq!(
        [drawn[0], drawn[1], drawn[2], drawn[4]],
        [[0, 0, 255], [0, 0, 255], [255, 0, 0], [255, 0, 0]]
    );
    assert!(drawn[3][1].abs_diff(128) <= 1);
    let info = desk_of(&values).prints("a.csv --shape 5,1,1 --info --json");
    assert_eq!(numbers_in(&info, "range"), [-4.0, 4.0]);
    assert!(desk_of(&values[1..]).prints("a.csv --shape 4,1,1 --stats").contains(",inf,,-4,inf"));
}

#[test]
fn the_first_range_reaches_a_hot_spot_and_not_a_lone_voxel() {
    let uptake = |[x, y, z]: [usize; 3]| match (x, y, z) {
        (10..13, 10, 10) => [20.0, 40.0, 30.0][x - 10],
        (30, 30, 30) => 9000.0,
        _ => 1.5 + ((x + 2 * y + 3 * z) % 5) as f64,
    };
    let desk = Nifti { datatype: 16, ..Nifti::of(Volume::from_fn([40; 3], uptake)) }.desk();
    let picture = desk.picture("a.nii --overlay a.nii --cmap gray --opacity 1 --blocky --axis 2 --index 10 --bare --size 40x80");
    assert_eq!([picture[(20, 10)], picture[(20, 12)]], [[170; 3], [255; 3]]);
}

fn count_of(picture: &common::Grid<[u8; 3]>, color: [u8; 3]) -> usize {
    picture.iter().filter(|&&pixel| pixel == color).count()
}

#[test]
fn a_high_threshold_leaves_the_bar_to_what_is_drawn() {
    const HIDDEN: [u8; 3] = [0x3c, 0x40, 0x48];
    let words = "a.csv --shape 3,1,1 --opacity 0 --overlay a.csv --shape 3,1,1 --threshold 0.95";
    let grey = |values: &[f64], flags: &str| {
        count_of(&desk_of(values).picture(&format!("{words} {flags} --size 500x400")), HIDDEN)
    };
    assert_eq!(grey(&[0.1, 0.96, 1.0], ""), 0);
    // The bar is 13 pixels by 312.
    assert!((100..13 * 312 / 6).contains(&grey(&[-1.0, 0.96, 1.0], "")));
    let drawn = colors(&[0.1, 0.95, 1.0], "--threshold 0.95 --cmap gray --blocky");
    assert!(drawn[1][0].abs_diff(128) <= 1 && drawn[2] == [255; 3], "{drawn:?}");
}

#[test]
fn maps_beside_each_other_share_a_range_and_a_bar_unless_they_have_their_own() {
    let desk = Desk::new();
    desk.write("strong.csv", "0,7.5,10");
    desk.write("weak.csv", "0,4.5,6");
    let words = |own: &str| {
        let over = |map: &str| {
            format!("--shape 3,1,1 --overlay {map} --shape 3,1,1 --cmap gray --opacity 1 --blocky")
        };
        format!("strong.csv {} --beside strong.csv {} {own}", over("strong.csv"), over("weak.csv"))
    };
    let brightest_of_weak =
        |own: &str| desk.picture(&format!("{} --bare --size 60x10", words(own)))[(5, 55)];
    assert_eq!(brightest_of_weak(""), [153; 3]);
    assert_eq!(brightest_of_weak("--range 0,6"), [255; 3]);

    let text = |own: &str| String::from_utf8(desk.exports(&words(own), "a.svg")).unwrap();
    assert_eq!(text("").matches(">10</text>").count(), 1);
    assert_eq!(text("--range 0,10.01").matches(">10</text>").count(), 2);
    assert!(text("").contains(">weak</text>"));
}

#[test]
fn directions_are_coloured_by_the_world_whatever_the_files_axes() {
    let field = |sform: [[f64; 3]; 3], vector: [f64; 3]| {
        let frames = vector.map(|part| Volume::filled([5; 3], part)).to_vec();
        let origin = [0, 1, 2].map(|axis| -2.0 * sform.iter().map(|step| step[axis]).sum::<f64>());
        Nifti {
            datatype: 16,
            sform: Some(sform),
            origin,
            frames,
            ..Nifti::of(Volume::filled([5; 3], 0.0))
        }
    };
    let (desk, square) = (Desk::new(), [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]);
    let color = |words: &str| {
        numbers_in(&desk.prints(&format!("{words} --world 0,0,0 --probe --json")), "rgb")
    };
    // The file's axes run up, to the left and to the back.
    desk.write(
        "sagittal.nii",
        field([[0.0, 0.0, 2.0], [2.0, 0.0, 0.0], [0.0, 2.0, 0.0]], [-0.6, 0.8, 0.0]).bytes(),
    );
    assert_eq!(color("sagittal.nii --as directions"), [204.0, 0.0, 153.0]);
    assert_eq!(color("sagittal.nii --reorient RAS --as directions"), [204.0, 0.0, 153.0]);

    let fa = field(square, [0.5; 3]);
    desk.write("fa.nii", Nifti { frames: fa.frames[..1].to_vec(), ..fa }.bytes());
    let dimmed = "fa.nii --overlay sagittal.nii --as map --calc a*b --as directions";
    assert_near(&color(dimmed), &[102.0, 0.0, 76.5], 0.5);
    let shown = desk.picture(&format!("{dimmed} --bare --size 10x10"))[(5, 5)];
    assert_eq!(shown.map(f64::from).to_vec(), color(dimmed));
    desk.says(&format!("{dimmed} -o work.view"));
    assert_eq!(color("work.view"), color(dimmed));

    // FSL reverses the first axis of a right-handed file, which shows once that is oblique.
    desk.write(
        "oblique.nii",
        field([[0.6, 0.8, 0.0], [-0.8, 0.6, 0.0], [0.0, 0.0, 1.0]], [0.6, 0.8, 0.0]).bytes(),
    );
    assert_eq!(color("oblique.nii --as directions"), [255.0, 0.0, 0.0]);
    desk.refuses("fa.nii --as directions --probe", 1, &["3 frames"]);
}
