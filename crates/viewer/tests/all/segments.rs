//! Regions from 3D Slicer and from probabilistic atlases, and how any regions are picked, saved and scored.

use common::Volume;
use common::internal::Rng;
use itertools::{Itertools, iproduct};
use viewer::Scan;
use viewer::internal::App;

use crate::support::nifti::Nifti;
use crate::support::window::say;
use crate::support::{Desk, assert_near, corrupt, middle_of, numbers_in};

const SHAPE: [usize; 3] = [12, 10, 8];

fn in_box(index: [usize; 3], low: usize, high: usize) -> bool {
    index.iter().all(|i| (low..high).contains(i))
}

fn write(desk: &Desk, name: &str, value: impl Fn([usize; 3]) -> f64) {
    desk.write(name, Nifti { datatype: 16, ..Nifti::of(Volume::from_fn(SHAPE, value)) }.bytes());
}

/// A liver of 4 by 4 by 4 and a tumour of 2 by 2 by 2 within it, cropped to start at voxel 1,1,1.
pub fn slicer_file() -> Vec<u8> {
    let header = "NRRD0004\ntype: uchar\ndimension: 4\nspace: left-posterior-superior\nsizes: 2 4 4 4\n\
        space directions: none (1,0,0) (0,2,0) (0,0,-3)\nkinds: list domain domain domain\nencoding: raw\n\
        space origin: (8,9,4)\nSegment0_Name:=Tumour, big\nSegment0_Layer:=1\nSegment0_LabelValue:=1\n\
        Segment0_Color:=0 0 1\nSegment1_Name:=Liver\nSegment1_Layer:=0\nSegment1_LabelValue:=1\n\
        Segment1_Color:=1 0 0\nSegment2_Name:=Empty\nSegment2_Layer:=0\nSegment2_LabelValue:=2\n\n";
    let voxels =
        iproduct!(0..4, 0..4, 0..4).flat_map(|index| [1, u8::from(in_box(index.into(), 1, 3))]);
    header.bytes().chain(voxels).collect()
}

fn desk() -> Desk {
    let desk = Desk::new();
    write(&desk, "scan.nii", |[i, j, k]| (i * 7 + j * j + k) as f64 + 0.5);
    write(&desk, "atlas.nii", |[i, _, k]| if k < 4 { (i / 4 * 5) as f64 } else { 0.0 });
    desk.write("atlas.txt", "5 Caudate_L\n10 5\n");
    desk.write("a.seg.nrrd", slicer_file());
    desk
}

fn counts(desk: &Desk, words: &str) -> Vec<f64> {
    numbers_in(&desk.prints(&format!("{words} --stats --json")), "voxels")
}

#[test]
fn slicers_layers_are_regions_that_overlap() {
    let (desk, words) = (desk(), "scan.nii --overlay a.seg.nrrd");
    assert_eq!(counts(&desk, words), [8.0, 64.0, 0.0]);
    assert!(
        desk.says(&format!("{words} --voxel 2,2,2 --probe"))
            .contains("label 1, Tumour, big; label 2, Liver")
    );
    assert_eq!(counts(&desk, &format!("{words} --as mask")), [64.0]);
    assert_eq!(counts(&desk, &format!("{words} --frame 1")), [8.0]);

    let blue = |more: &str| {
        let picture = desk
            .picture(&format!("{words} --opacity 1 --voxel 2,2,2 --bare --size 120x200 {more}"));
        [[0, 0, 255], [255, 0, 0]].map(|color| middle_of(&picture, |_, pixel| pixel == color).1)
    };
    assert_eq!(
        [blue(""), blue("--except 1"), blue("--only 1")],
        [[800, 2400], [0, 3200], [800, 0]]
    );
    let legend = String::from_utf8(
        desk.exports(&format!("{words} --voxel 2,2,2 --legend --outline"), "a.svg"),
    )
    .unwrap();
    assert!(
        legend.contains(">Liver<") && legend.contains(">Tumour, big<") && !legend.contains("Empty")
    );
}

#[test]
fn a_row_says_how_much_of_its_region_is_beyond_the_map() {
    let desk = desk();
    // It covers the first 6 of the 12 columns, in voxels twice as wide, and has NaN in one row.
    let values = Volume::from_fn([3, 10, 8], |[_, j, _]| if j == 0 { f64::NAN } else { 1.5 });
    let sform = Some([[2.0, 0.0, 0.0], [0.0, 2.0, 0.0], [0.0, 0.0, -3.0]]);
    let map = Nifti { datatype: 16, sform, origin: [7.5, 7.0, 7.0], ..Nifti::of(values) };
    desk.write("dose.nii", map.bytes());
    let words = "scan.nii --overlay dose.nii --as map --overlay atlas.nii --stats";
    let rows = desk.prints(&format!("{words} --json"));
    assert_eq!(numbers_in(&rows, "outside"), [0.0, 0.0, 0.5, 1.0]);
    assert_eq!(numbers_in(&rows, "voxels"), [160.0, 160.0, 36.0, 0.0]);
    assert_eq!(desk.says(words).matches("reaches outside").count(), 1);
    assert!(!desk.says("scan.nii --overlay atlas.nii --stats").contains("reaches outside"));
}

#[test]
fn a_slice_that_is_kept_while_regions_change_is_still_true() {
    let desk = desk();
    // The tumour is in one of the three planes, so hiding it leaves the other two as they were.
    let words = "scan.nii --overlay a.seg.nrrd --planes --voxel 2,1,1";
    let lines = ["except 1", "except 2", "no-except", "only 1", "no-only"];
    let (mut kept, mut pictures) = (desk.app(words), Vec::new());
    for (done, line) in (1..).zip(lines) {
        kept.draw();
        say(&mut kept, line);
        let mut fresh = desk.app(words);
        lines[..done].iter().for_each(|line| say(&mut fresh, line));
        [&mut kept, &mut fresh].into_iter().for_each(App::draw);
        assert!(kept.picture().pixels() == fresh.picture().pixels(), "{line}");
        pictures.push(kept.picture().pixels().to_vec());
    }
    assert_eq!(pictures.iter().unique().count(), 4);
}

#[test]
fn regions_are_picked_by_name_before_number() {
    let desk = desk();
    let labels = |more: &str| {
        numbers_in(
            &desk.prints(&format!("scan.nii --overlay atlas.nii --stats --json {more}")),
            "label",
        )
    };
    assert_eq!(labels("--only caudate-l"), [5.0]);
    assert_eq!(labels("--only 5"), [10.0]);
    assert_eq!(labels("--only 10 --only Caudate_L"), [5.0, 10.0]);
    assert_eq!(labels("--only 10,Caudate_L --except 10"), [5.0]);
    desk.refuses(
        "scan.nii --overlay atlas.nii --only Caudat_L --stats",
        1,
        &["did you mean Caudate_L"],
    );
    desk.refuses("scan.nii --only 1 --stats", 1, &["taken as a map"]);
    assert!(desk.says("scan.nii --overlay atlas.nii --only 7 --stats").contains("has no region 7"));

    let open = |words: &[&str]| viewer::Figure::open(desk.path("a.seg.nrrd"), words).unwrap();
    assert_eq!(open(&["--only", "tumour, big"]).stats().unwrap()[0].voxels, 8);
    let figure = viewer::Figure::open(desk.path("atlas.nii"), &["--only", "Caudate_L"]).unwrap();
    assert!(figure.command().contains("--only +5"));
}

#[test]
fn a_layer_is_saved_on_the_scans_grid_with_zero_where_it_is_hidden() {
    let desk = desk();
    let saved = |words: &str| {
        desk.says(&format!("scan.nii {words} --save out.nii"));
        let scan = Scan::open(desk.path("out.nii")).unwrap();
        assert_eq!(scan.affine(), Scan::open(desk.path("scan.nii")).unwrap().affine());
        (0..scan.frames())
            .map(|frame| Volume::from_fn(scan.shape(), |index| scan.value(index, frame).unwrap()))
            .collect_vec()
    };
    let boxed = |low, high, label: f64| {
        Volume::from_fn(SHAPE, |index| label * f64::from(in_box(index, low, high)))
    };
    assert_eq!(saved("--overlay a.seg.nrrd --except Empty"), [boxed(2, 4, 1.0), boxed(1, 5, 2.0)]);
    assert_eq!(saved("--overlay a.seg.nrrd --only Liver"), [boxed(1, 5, 2.0)]);
    write(&desk, "map.nii", |index| {
        if index == [9, 9, 7] { 9.0 } else { 2.5 * f64::from(in_box(index, 1, 3)) - 0.25 }
    });
    assert_eq!(
        saved("--overlay map.nii --as map --threshold 1 --min-cluster 2"),
        [boxed(1, 3, 2.25)]
    );

    desk.refuses("scan.nii --overlay atlas.nii --save atlas.nii", 1, &["never written over"]);
    desk.refuses("scan.nii --save a.nii -o a.nii", 2, &["twice"]);
    desk.refuses("scan.nii --save a.png", 2, &["FILE.nii"]);
}

#[test]
fn a_probabilistic_atlas_shows_the_likeliest_and_lists_them_all() {
    let desk = desk();
    let frames = [|i: usize| 70 - 10 * i.min(7), |i: usize| 5 * i]
        .map(|percent| Volume::from_fn(SHAPE, |[i, ..]| percent(i) as f64));
    desk.write(
        "atlases/Lobes/prob.nii",
        Nifti { frames: frames.into(), ..Nifti::of(Volume::filled(SHAPE, 0.0)) }.bytes(),
    );
    let xml = "<atlas><type>Probabilistic</type><imagefile>/Lobes/prob</imagefile><label index=\"0\">Front</label><label index=\"1\">Back</label></atlas>";
    desk.write("atlases/Lobes.xml", xml);
    let words = "scan.nii --overlay atlases/Lobes/prob.nii";
    assert_eq!(counts(&desk, words), [400.0, 560.0]);
    assert_eq!(counts(&desk, &format!("{words} --only Back --threshold 10")), [800.0]);
    let probe = desk.says(&format!("{words} --voxel 6,0,0 --probe"));
    assert!(
        probe.contains("label 2, Back, probability 30; label 1, Front, probability 10"),
        "{probe}"
    );
    assert!(desk.says(&format!("{words} --frame 1 --voxel 6,0,0 --probe")).contains("value 30"));
}

/// Each voxel with a face outside, in millimetres.
fn surface(mask: &Volume<bool>) -> Vec<[f64; 3]> {
    let all = iproduct!(0..SHAPE[0], 0..SHAPE[1], 0..SHAPE[2]).map(<[usize; 3]>::from);
    let is_outside = |mut index: [usize; 3], axis: usize, step: isize| {
        index[axis] = index[axis].wrapping_add_signed(step);
        index[axis] >= SHAPE[axis] || !mask[index]
    };
    let outer = all.filter(|&index| {
        mask[index] && iproduct!(0..3, [-1, 1]).any(|(axis, step)| is_outside(index, axis, step))
    });
    outer.map(|[i, j, k]| [i as f64, 2.0 * j as f64, 3.0 * k as f64]).collect()
}

#[test]
fn scores_are_those_of_brute_force() {
    let (desk, mut rng) = (desk(), Rng::new(5));
    for _ in 0..5 {
        let masks = ["a.nii", "b.nii"].map(|name| {
            let (low, high) = (rng.below(4), 5 + rng.below(7));
            let mask =
                Volume::from_fn(SHAPE, |index| in_box(index, low, high) && rng.below(20) > 0);
            write(&desk, name, |index| {
                f64::from(mask[index]) * if name == "a.nii" { 1.0 } else { 255.0 }
            });
            mask
        });
        let [a, b] = [0, 1].map(|side| surface(&masks[side]));
        let nearest = |point: &[f64; 3], to: &[[f64; 3]]| {
            to.iter()
                .map(|other| (0..3).map(|i| (point[i] - other[i]).powi(2)).sum::<f64>().sqrt())
                .fold(f64::MAX, f64::min)
        };
        let pooled = a
            .iter()
            .map(|point| nearest(point, &b))
            .chain(b.iter().map(|point| nearest(point, &a)));
        let pooled = pooled.sorted_by(f64::total_cmp).collect_vec();
        let rank = 0.95 * (pooled.len() - 1) as f64;
        let count = |is_in: fn(bool, bool) -> bool| {
            masks[0]
                .as_slice()
                .iter()
                .zip(masks[1].as_slice())
                .filter(|(a, b)| is_in(**a, **b))
                .count() as f64
        };
        let expected = [
            6.0 * count(|a, _| a),
            2.0 * count(|a, b| a && b) / (count(|a, _| a) + count(|_, b| b)),
            pooled[rank as usize] * (1.0 - rank.fract()) + pooled[rank as usize + 1] * rank.fract(),
            pooled[pooled.len() - 1],
            pooled.iter().sum::<f64>() / pooled.len() as f64,
        ];
        let row = desk.prints("a.nii --overlay b.nii --compare --json");
        let found = ["reference_mm3", "dice", "hd95_mm", "hd_mm", "assd_mm"]
            .map(|name| numbers_in(&row, name)[0]);
        assert_near(&found, &expected, 1e-8);
    }
}

#[test]
fn regions_are_paired_by_name_and_a_missing_one_scores_zero() {
    let desk = desk();
    write(
        &desk,
        "own.nii",
        |index| if in_box(index, 1, 5) { 9.0 } else { f64::from(in_box(index, 6, 8)) },
    );
    desk.write("own.txt", "9 liver\n1 Spleen\n");
    let rows = |words: &str| {
        desk.says(&format!("scan.nii --overlay a.seg.nrrd {words} --compare"))
            .lines()
            .skip(1)
            .map(|row| row.rsplitn(6, ',').last().unwrap())
            .join("|")
    };
    let all = "scan.nii,1,\"Tumour, big\",48,0,0,,,|scan.nii,2,Liver,384,384,1,0,0,0|scan.nii,3,Empty,0,0,,,,|scan.nii,1,Spleen,0,48,0,,,";
    assert_eq!(rows("--overlay own.nii"), all);
    assert_eq!(rows("--only Liver --overlay own.nii"), "scan.nii,2,Liver,384,384,1,0,0,0");
    assert!(rows("--overlay atlas.nii").contains("No region is in both"));
    desk.refuses("scan.nii --overlay own.nii --compare", 1, &["no two masks"]);
}

#[test]
fn percentiles_and_each_regions_course_are_columns() {
    let desk = desk();
    let frames =
        (0..3).map(|frame| Volume::from_fn(SHAPE, |[i, ..]| (100 * frame + i) as f64)).collect();
    desk.write("run.nii", Nifti { frames, ..Nifti::of(Volume::filled(SHAPE, 0.0)) }.bytes());
    let row = desk.prints("run.nii --frame 0 --overlay atlas.nii --percentiles 0,50,75 --json");
    assert_eq!(
        ["p0", "p50", "p75"].map(|name| numbers_in(&row, name)),
        [[4.0, 8.0], [5.5, 9.5], [6.25, 10.25]]
    );
    let table = desk.says("run.nii --overlay atlas.nii --timecourse --by-region");
    assert_eq!(table, "frame,seconds,Caudate_L,5\n0,,5.5,9.5\n1,,105.5,109.5\n2,,205.5,209.5\n");
}

#[test]
fn a_solid_shows_through_the_one_that_holds_it() {
    let desk = desk();
    let ball = |index: [usize; 3], radius: f64| {
        index.iter().map(|&i| (i as f64 - 15.0).powi(2)).sum::<f64>().sqrt() < radius
    };
    let organ = Volume::from_fn([31; 3], |index| {
        f64::from(ball(index, 13.0)) + 2.0 * f64::from(ball(index, 4.0))
    });
    desk.write("organ.nii", Nifti::of(organ).bytes());
    let middle = |more: &str| {
        desk.picture(&format!("organ.nii --solid --bare --size 99x99 {more}"))[(49, 49)]
    };
    let ([red, _, blue], [_, _, hidden], [alone, _, bare]) =
        (middle(""), middle("--opacity 1"), middle("--only 3"));
    assert!(
        red > alone && bare > blue && blue > hidden + 40,
        "{red} {alone} {bare} {blue} {hidden}"
    );
}

#[test]
fn damage_to_a_slicer_file_is_named_or_harmless() {
    let (desk, mut rng, file) = (desk(), Rng::new(8), slicer_file());
    for round in 0..60 {
        desk.write("b.seg.nrrd", corrupt(&file, file.len(), &mut rng));
        desk.survives("b.seg.nrrd", round);
    }
}
