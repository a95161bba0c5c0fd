//! Overlays, layouts and films.

use crate::support::nifti::Nifti;
use crate::support::{Desk, assert_near, middle_of, numbers_in, png};
use common::{Grid, Volume};
use itertools::Itertools;

const CENTRE: [f64; 3] = [30.0, 22.0, -18.0];

/// `value(distance from CENTRE)` on a grid whose middle voxel is near there.
fn ball(
    side: usize,
    steps: [[f64; 3]; 3],
    origin: [f64; 3],
    value: impl Fn(f64) -> f64,
) -> Vec<u8> {
    let volume = Volume::from_fn([side; 3], |index| {
        let from_centre = |axis: usize| {
            origin[axis] + (0..3).map(|i| steps[i][axis] * index[i] as f64).sum::<f64>()
                - CENTRE[axis]
        };
        value((0..3).map(|axis| from_centre(axis).powi(2)).sum::<f64>().sqrt())
    });
    Nifti { sform: Some(steps), origin, datatype: 16, ..Nifti::of(volume) }.bytes()
}

/// A base with a ball in it, and the same ball on a turned, mirrored and coarser grid.
fn desk() -> Desk {
    let desk = Desk::new();
    let upright = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, -1.0]];
    desk.write(
        "base.nii",
        ball(50, upright, [0.0; 3], |distance| (10.5 - distance).clamp(0.0, 1.0)),
    );
    let steps = [[0.0, 1.6, 1.2], [0.0, -1.2, 1.6], [-2.0, 0.0, 0.0]];
    let origin =
        [0, 1, 2].map(|axis| CENTRE[axis] - 12.0 * (0..3).map(|i| steps[i][axis]).sum::<f64>());
    desk.write(
        "mask.nii",
        ball(25, steps, origin, |distance| f64::from(u8::from(distance < 10.1))),
    );
    desk.write("map.nii", ball(25, steps, origin, |distance| (distance - 15.0).min(0.0)));
    desk.write(
        "atlas.nii",
        ball(25, steps, origin, |distance| {
            if distance < 5.0 {
                7.0
            } else if distance < 10.1 {
                300.0
            } else {
                0.0
            }
        }),
    );
    desk
}

/// The middles of the separate patches of pixels that pass a test, from left to right.
fn patches(picture: &Grid<[u8; 3]>, passes: impl Fn([u8; 3]) -> bool) -> Vec<[f64; 2]> {
    let mut left = picture.map(|&pixel| passes(pixel));
    let mut middles = Vec::new();
    for start in left.positions() {
        let mut patch = Vec::from_iter(left[start].then_some(start));
        let mut done = 0;
        while let Some(&pos) = patch.get(done) {
            left[pos] = false;
            for next in left.neighbors(pos) {
                patch.extend(std::mem::take(&mut left[next]).then_some(next));
            }
            done += 1;
        }
        let mean = |part: fn(&common::Pos) -> usize| {
            patch.iter().map(part).sum::<usize>() as f64 / patch.len() as f64
        };
        middles.extend((patch.len() > 30).then(|| [mean(|pos| pos.col), mean(|pos| pos.row)]));
    }
    middles.into_iter().sorted_by_key(|[x, y]| ((x / 20.0) as usize, *y as usize)).collect()
}

/// The middles of the base's ball in a layout, and those of each overlay's.
fn balls(desk: &Desk, layout: &str) -> (Vec<[f64; 2]>, [Vec<[f64; 2]>; 3]) {
    let draw = |flags: &str| {
        let words = format!("base.nii --world -30,-22,-18 --size 420x300 --bare {layout} {flags}");
        desk.picture(&words)
    };
    let base = patches(&draw("--range 0,1"), |[red, ..]| red > 127);
    assert!(!base.is_empty(), "{layout}");
    let overlays = ["mask.nii", "map.nii --threshold 5", "atlas.nii"].map(|overlay| {
        let alone = draw(&format!("--opacity 0 --overlay {overlay} --opacity 1"));
        patches(&alone, |pixel| pixel != [0; 3])
    });
    (base, overlays)
}

#[test]
fn a_ball_from_another_grid_lands_within_a_pixel_in_every_layout() {
    let desk = desk();
    for layout in [
        "--axis 0",
        "--axis 1 --neurological",
        "--planes",
        "--row",
        "--row --zoom 1.2 --pan 1,2,-3,0,2,2",
        "--cuts -14,-18,-22 --zoom 0.6",
        "--montage 3 --axis 0 --zoom 0.6",
        "--mip --planes",
        "--slab 5",
    ] {
        println!("{layout}");
        let (base, overlays) = balls(&desk, layout);
        for overlay in overlays {
            assert_near(overlay.as_flattened(), base.as_flattened(), 1.0);
        }
    }
}

/// A spun MIP shifts its rows by whole voxels, so here the true place comes from geometry.
#[test]
fn a_ball_from_another_grid_lands_within_a_pixel_in_a_spin() {
    let desk = desk();
    let pixels_a_voxel = 420.0 / 50f64.hypot(50.0);
    let [left, back, down] = CENTRE.map(|millimetres| (millimetres.abs() - 24.5) * pixels_a_voxel);
    for (degrees, flag, side) in [(37f64, "", 1.0), (200.0, "--neurological", -1.0)] {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let place = [209.5 + side * (left * cos + back * sin), 149.5 + down];
        let (base, overlays) = balls(&desk, &format!("--spin {degrees} {flag}"));
        assert_near(base.as_flattened(), &place, pixels_a_voxel / 2.0);
        for overlay in overlays {
            assert_near(overlay.as_flattened(), &place, 1.0);
        }
    }
}

#[test]
fn each_kind_of_layer_looks_right_with_no_flags() {
    let desk = desk();
    let colors = |words: &str| {
        desk.picture(&format!("{words} --world -30,-22,-18 --bare --size 300x300"))
            .into_iter()
            .unique()
            .sorted()
            .collect_vec()
    };
    let over_black = |overlay: &str| colors(&format!("base.nii --opacity 0 --overlay {overlay}"));
    assert_eq!(over_black("mask.nii"), [[0; 3], [128, 30, 24]]);
    assert_eq!(over_black("atlas.nii").len(), 3);
    assert!(
        over_black("map.nii").iter().all(|[red, _, blue]| red <= blue)
            && over_black("map.nii").len() > 50
    );
    assert_eq!(over_black("mask.nii --cmap lime --opacity 1"), [[0; 3], [0, 255, 0]]);
    // Labels are not interpolated as the base either.
    assert_eq!(colors("atlas.nii").len(), 3);

    let outline = |zoom: &str| {
        desk.picture(&format!("base.nii --world -30,-22,-18 --bare --size 300x300 --zoom {zoom} --opacity 0 --overlay mask.nii --outline"))
    };
    let [near, far] =
        ["1", "2"].map(|zoom| middle_of(&outline(zoom), |_, pixel| pixel != [0; 3]).1 as f64);
    assert!((far / near - 2.0).abs() < 0.2 && near < 600.0, "{near} {far}");
}

#[test]
fn over_a_projection_a_map_shows_its_greatest_magnitude() {
    let desk = Desk::new();
    desk.write("base_1_1_3.csv", "1\n2\n3");
    desk.write("map_1_1_3.csv", "2.5\n-4.5\n3.5");
    let [red, _, blue] =
        desk.picture("base_1_1_3.csv --mip --bare --size 9x9 --overlay map_1_1_3.csv")[(4, 4)];
    assert!(red < 100 && blue > 200);
}

#[test]
fn label_files_name_and_colour_the_regions() {
    let desk = desk();
    let mut palette = vec![0; 768];
    palette[256 + 7] = 255;
    for (name, text, is_green) in [
        ("atlas.nii.txt", "7 Inner_core 6001\r\n300\tShell\r\n", false),
        (
            "snap.label",
            "# ITK-SNAP\n 0 0 0 0 0 0 0 \"Clear\"\n 7 0 255 0 1 1 1 \"Inner_core\"\n",
            true,
        ),
        ("fsl.lut", "7 0.0 1.0 0.0 Inner_core\n", true),
        ("free.txt", "#No. Name R G B A\n7   Inner_core   0 255 0 0\n", true),
        ("dseg.tsv", "name\tindex\tcolor\nInner_core\t7\t#00ff00\n", true),
        ("sheet.csv", "\u{feff}My atlas;\nIndex;Name\n7;\"Inner_core\"\n;\n", false),
    ] {
        desk.write(name, text);
        let labels =
            if name.starts_with("atlas") { String::new() } else { format!("--labels {name}") };
        let words = format!("base.nii --world -30,-22,-18 --overlay atlas.nii {labels}");
        assert!(
            desk.prints(&format!("{words} --probe --json"))
                .contains("\"label\":7,\"name\":\"Inner_core\""),
            "{name}"
        );
        assert_eq!(
            desk.picture(&format!("{words} --opacity 1 --bare")).iter().contains(&[0, 255, 0]),
            is_green,
            "{name}"
        );
    }
    desk.write("atlas.nii.lut", palette);
    assert!(
        desk.picture("base.nii --index 18 --overlay atlas.nii --opacity 1")
            .iter()
            .contains(&[0, 255, 0])
    );
    desk.write("bad.txt", "7 Core\nShell\n");
    desk.refuses("base.nii --overlay atlas.nii --labels bad.txt --probe", 1, &["bad.txt, line 2"]);
}

#[test]
fn overlays_that_cannot_meet_the_base_are_named() {
    let desk = desk();
    desk.write(
        "far.nii",
        Nifti { origin: [900.0; 3], ..Nifti::of(crate::support::numbered()) }.bytes(),
    );
    let said = desk.says("base.nii --overlay far.nii --probe --json");
    assert!(said.contains("x -903.5 to -899.5") && said.contains("x -49.5 to 0.5"), "{said}");
    assert!(numbers_in(&said, "value")[1].is_nan());
    desk.write("a.csv", "1,2\n3,4");
    desk.write("b.csv", "1");
    desk.says("a.csv --overlay a.csv --probe");
    desk.refuses("a.csv --overlay b.csv --probe", 1, &["2x2x1", "1x1x1"]);
    desk.refuses("base.nii --overlay a.csv --probe", 1, &["a.csv", "where its voxels lie"]);
    desk.refuses("base.nii --cuts 5", 1, &["-49.5 to 0.5"]);
    desk.refuses("base.nii --overlay mask.nii -o mask.nii", 1, &["is the input"]);
}

#[test]
fn a_film_is_its_stills() {
    let desk = desk();
    for (film, count, still) in [
        ("--animate turn --render 0.2,0.8 --view 10,20", 72, "--render 0.2,0.8 --view 25,20"),
        ("--animate turn", 72, "--spin 15"),
        ("--animate slices --axis 0", 50, "--axis 0 --index 3"),
    ] {
        let frames =
            png::decode(&desk.exports(&format!("base.nii --size 60x50 {film}"), "film.png"));
        assert!(
            frames.len() == count
                && frames[3] == desk.picture(&format!("base.nii --size 60x50 {still}")),
            "{film}"
        );
    }
}

#[test]
fn a_rendering_takes_its_overlays_colours_and_a_cut_shows_grey() {
    let desk = desk();
    let middle = |flags: &str| {
        let picture = desk.picture(&format!("base.nii --world -30,-22,-18 --range 0,2 --render 0.2,0.8 --bare --size 100x100 {flags}"));
        let ([x, y], _) = middle_of(&picture, |_, pixel| pixel != [0; 3]);
        picture[(y as usize, x as usize)]
    };
    assert_eq!(middle("--clip"), [128; 3]);
    let [red, green, _] = middle("--overlay mask.nii --cmap lime --opacity 1");
    assert!(green > 150 && red < 40);
}

#[test]
fn a_head_fills_its_rendering_though_a_thin_holder_reaches_further() {
    let desk = Desk::new();
    let volume = Volume::from_fn([96; 3], |[x, y, z]| {
        let [x, y, z] = [x, y, z].map(|index| index as f64 - 48.0);
        if x.hypot(y).hypot(z) < 26.0 { 900.0 + x / 7.0 } else { 700.0 * f64::from(x == -46.0) }
    });
    let sform = Some([[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]);
    desk.write("a.nii", Nifti { sform, datatype: 16, ..Nifti::of(volume) }.bytes());
    let picture = desk.picture("a.nii --render auto --bare --size 100x100");
    let across = picture.row(50).iter().filter(|&&pixel| pixel != [0; 3]).count();
    assert!((80..98).contains(&across), "{across}");
}

#[test]
fn a_transfer_function_mixes_its_tissues_and_regions_can_be_carved_out() {
    let desk = desk();
    let picture =
        |flags: &str| desk.picture(&format!("base.nii --as anatomy --bare --size 60x60 {flags}"));
    let middle = |flags: &str| picture(flags)[(30, 30)];
    let [red, green, blue] =
        middle("--render 0.2:blue:0,0.4:blue:0.8,0.6:blue:0,0.9:red:0,1:red:1");
    assert!(red > 80 && blue > 30 && green < 40, "{red} {green} {blue}");
    // The ball is 19 mm across, of which each hides a twentieth.
    let [red, ..] = middle("--render 0.9:black:0,1:black:0.05 --background white");
    assert!((f64::from(red) / 255.0 - 0.95f64.powi(19)).abs() < 0.06, "{red}");

    let shown = |flags: &str| picture(flags).iter().filter(|&&pixel| pixel != [0; 3]).count();
    let whole = shown("--render 0.8,1 --overlay mask.nii");
    // With its whole grid in sight, it would cover an eighth.
    assert!(whole > 60 * 60 / 3, "the ball does not fill the picture: {whole}");
    assert!(shown("--render 0.8,1 --overlay mask.nii --carve") < whole / 2);
    assert_eq!(shown("--render 0.8,1 --overlay mask.nii --opacity 0 --carve"), whole);
    assert!(desk.says("base.nii --render auto --carve -o a.png").contains("--carve has no effect"));
    assert!(desk.says("base.nii --render bone -o a.png").contains("--render bone is for a CT"));
}

#[test]
fn the_library_draws_what_the_command_does() {
    use viewer::{ErrorKind, Figure, Overlay, Scan};
    let desk = desk();
    let [base, map] = ["base.nii", "map.nii"].map(|name| Scan::open(desk.path(name)).unwrap());
    assert_eq!(
        base.save_nifti(desk.path("base.nii")).unwrap_err().kind(),
        ErrorKind::OverwritesInput
    );
    assert_eq!((base.value([30, 22, 18], 0), base.value([50, 0, 0], 0)), (Some(1.0), None));
    let figure = Figure::new(base)
        .overlay(Overlay::new(map).threshold(4.0))
        .unwrap()
        .montage(4)
        .title("Ball");
    figure.to_pixmap().unwrap().save(desk.path("library.png")).unwrap();
    assert!(
        std::fs::read(desk.path("library.png")).unwrap()
            == desk.exports(
                "base.nii --overlay map.nii --threshold 4 --montage 4 --title Ball",
                "a.png"
            )
    );
    assert_eq!(figure.at_world([9e9; 3]).unwrap_err().kind(), ErrorKind::OutOfRange);
}
