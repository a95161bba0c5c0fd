//! The command line, CSV volumes, and the files that `--out` writes.

use std::process::Stdio;

use crate::support::{Desk, numbered};
use common::{Axis, Volume, grid};
use hw5_grids::*;
use itertools::Itertools;

fn desk_with_volume() -> Desk {
    let desk = Desk::new();
    let lines = numbered().as_slice().chunks(4).map(|row| row.iter().join(",")).join("\n");
    desk.write("v_4_3_2.csv", &lines);
    desk.write("plain.csv", &lines);
    desk
}

#[test]
fn flags_choose_the_image() {
    let (desk, volume) = (desk_with_volume(), numbered());
    let image = |flags: &str| desk.image(&format!("v_4_3_2.csv {flags}"));
    assert_eq!(image(""), vol_slicer(&volume, 1, Axis::Z));
    assert_eq!(image("--axis Sagittal --index=3"), vol_slicer(&volume, 3, Axis::X));
    assert_eq!(image("--axis y --voxel 0,2,0"), vol_slicer(&volume, 2, Axis::Y));
    assert_eq!(image("--axis 1 --mip"), maximum_intensity_projection(&volume, Axis::Y));
    assert_eq!(image("--minip"), minimum_intensity_projection(&volume, Axis::Z));
    assert_eq!(
        image("--axis 0 --mean --slab 3 --index 0"),
        slab_mean_projection(&volume, 0..2, Axis::X)
    );
    assert_eq!(
        image("--axis 0 --slab 3 --index 1"),
        slab_maximum_projection(&volume, 0..3, Axis::X)
    );
    assert_eq!(
        image("--spin -270 --spacing 1,2,3"),
        maximum_intensity_projection(&volume, Axis::X)
    );
    assert_eq!(image("--pan -1,2"), pan_image(&image(""), -1, 2, 1.0));
    assert_eq!(desk.image("plain.csv --shape 4,3,2"), image(""));
}

#[test]
fn values_come_out_as_they_went_in() {
    let desk = Desk::new();
    for (text, kind) in
        [("1,-2\n3,4\n", "i16"), ("1,16777217\n3,4\n", "i32"), ("0.1,NaN\n-inf,4\n", "f64")]
    {
        desk.write("v.csv", text);
        assert_eq!(desk.exports("v.csv", "OUT.CSV"), text.as_bytes());
        assert!(desk.says("v.csv --info").contains(kind));
    }
}

#[test]
fn info_gives_the_shape_its_source_and_the_range() {
    let info = desk_with_volume().says("v_4_3_2.csv --info");
    assert!(
        ["4x3x2", "from the file name", "1 to 74"].iter().all(|part| info.contains(part)),
        "{info}"
    );
}

#[test]
fn refusals_name_the_cause_and_the_way_out() {
    let desk = desk_with_volume();
    desk.write("ragged.csv", "1,2\n3\n4,5\n");
    desk.write("scan.mif", "mrtrix image\n");
    for (words, status, parts) in [
        ("missing.csv", 1, &["missing.csv"][..]),
        ("ragged.csv", 1, &["ragged.csv, line 2"]),
        ("plain.csv", 1, &["plain.csv", "6 lines", "--shape"]),
        ("scan.mif", 1, &["scan.mif", "MRtrix", "mrconvert"]),
        ("v_4_3_2.csv --world 0,0,0", 1, &["no geometry"]),
        ("--world 0,0,500", 1, &["outside", "z -119.4 to 120.6"]),
        ("--voxel 160,0,0", 1, &["from 0 to 159"]),
        ("--plnaes", 2, &["did you mean --planes"]),
        ("--spacing 0,1,1", 2, &["0.000001"]),
        ("--render bone --mip", 2, &["conflict"]),
        ("--overlay a --outline --outline", 2, &["twice"]),
        ("--animate turn", 2, &["--out"]),
        ("wordsearch --side 5", 1, &["do not fit", "try"]),
        ("v_4_3_2.csv --index 2", 1, &["from 0 to 1"]),
        ("v_4_3_2.csv --voxel -1,0,0", 1, &["from 0 to 3"]),
        ("v_4_3_2.csv --frame 1", 1, &["from 0 to 0"]),
        ("v_4_3_2.csv --out ./v_4_3_2.csv", 1, &["is the input"]),
        ("star --out plain.csv/star.png", 1, &["plain.csv/star.png"]),
        ("sudoku --margin 250 --out a.png", 1, &["0 to 249"]),
        ("knight 4", 1, &["no knight's tour"]),
        ("knight 99999x99999", 1, &["limit"]),
        ("--bogus", 2, &["--bogus", "viewer --help"]),
        ("--axis 3", 2, &["0|1|2"]),
        ("--index", 2, &["needs a value"]),
        ("--mip --mean", 2, &["conflict"]),
        ("--spin 5 --planes", 2, &["conflict"]),
        ("--window 0,40", 2, &["above 0"]),
        ("--shape 1,1,1", 2, &["only for CSV"]),
        ("--size 99999x5", 2, &["16384"]),
        ("--out a.jpg", 2, &[".png, .svg"]),
        ("a.csv b.csv -o a.png", 2, &["b.csv", "{stem}"]),
        ("star --points 1", 2, &["from 2", "viewer star --help"]),
        ("star --color golden", 2, &["golden"]),
        ("sun --mip", 2, &["--mip"]),
    ] {
        desk.refuses(words, status, parts);
    }
    desk.shows("v_4_3_2.csv", &numbered());
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_message_points_to_out() {
    Desk::new().refuses("star", 1, &["--out"]);
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output =
        Desk::new().command("--help").stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn every_scene_has_help_and_writes_a_picture_of_any_size() {
    let desk = Desk::new();
    for scene in ["", "star", "sudoku", "sun", "stella", "kimchee", "knight", "wordsearch"] {
        assert!(desk.says(&format!("{scene} --help")).contains(&format!("Usage: viewer {scene}")));
        for (width, height) in [(1u32, 1u32), (300, 7)] {
            let png = desk.exports(&format!("{scene} --size {width}x{height}"), "a.png");
            assert_eq!(png[16..24], [width.to_be_bytes(), height.to_be_bytes()].concat());
        }
        assert!(scene.is_empty() || desk.exports(scene, "a.svg").ends_with(b"</svg>\n"));
    }
}

#[test]
fn a_scenes_name_wins_over_a_path() {
    let desk = Desk::new();
    desk.write("knight", "7");
    assert_eq!(desk.image("./knight"), grid![[7.0]]);
    let tour = desk.image("--size 9x9 knight 3x4").map(|&number| number as u32);
    assert!(tour.shape() == (3, 4) && hw10_recursion::is_knights_tour(&tour));
}

#[test]
fn the_fixture_is_the_phantom() {
    let fixture: Volume<i16> =
        read_csv_volume("../../fixtures/head_phantom_50_50_50.csv", None).unwrap().volume;
    let made = viewer::internal::phantom::volume(50, 50);
    // Sines differ in their last bits from one system to another.
    assert!(fixture.as_slice().iter().zip_eq(made.as_slice()).all(|(a, b)| a.abs_diff(*b) <= 1));
    assert!(made[[0, 0, 0]] == -1000 && (0..60).contains(&made[[20, 25, 12]]));
}

#[cfg(target_os = "linux")]
#[test]
fn names_that_are_not_utf8_pipes_and_a_lack_of_memory() {
    use std::os::unix::ffi::OsStrExt;
    let desk = Desk::new();
    assert!(
        desk.command("star")
            .arg(std::ffi::OsStr::from_bytes(b"--out=\xff.png"))
            .status()
            .unwrap()
            .success()
    );
    assert!(desk.path("").join(std::ffi::OsStr::from_bytes(b"\xff.png")).exists());
    assert_eq!(desk.run("--size 50x40 --out -").stdout, desk.exports("--size 50x40", "a.png"));
    desk.refuses("--size 16384x16384 -o a.png", 1, &["memory"]);
    assert!(desk.says("--spin 5 --axis 2 -o a.png").contains("cannot look along"));
}

#[test]
fn the_manual_has_every_flag_and_key_and_no_other() {
    let pages = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/docs")).unwrap();
    let pages = pages.map(|page| std::fs::read_to_string(page.unwrap().path()).unwrap());
    let pages = pages.collect_vec();
    let first_cells = |heading: &str| {
        let sections = pages.iter().filter_map(|page| page.split(heading).nth(1));
        let lines = sections.flat_map(|section| section.split("\n## ").next().unwrap().lines());
        let cells = lines.filter_map(|line| line.strip_prefix("| `")?.split(" | ").next());
        cells.map(|cell| cell.trim_end_matches('`').to_owned()).collect_vec()
    };
    let flags = first_cells("\n## Flags\n");
    let listed =
        flags.iter().map(|cell| cell.split(' ').next().unwrap()).sorted().dedup().collect_vec();
    assert_eq!(listed, viewer::internal::flag_names().into_iter().sorted().collect_vec());
    let bound = viewer::internal::open(&[])
        .unwrap()
        .keys()
        .into_iter()
        .map(|(keys, _)| keys.replace("  ", " "));
    assert_eq!(first_cells("\n## Keys\n"), bound.collect_vec());
}
