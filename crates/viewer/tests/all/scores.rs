//! The scores of a segmentation against slow, obvious versions, and their summary over a test set.

use common::Volume;
use common::internal::Rng;
use itertools::{Itertools, iproduct};

use crate::support::nifti::Nifti;
use crate::support::{Desk, SPACING, assert_near, numbers_in};

type Voxel = [usize; 3];
const SHAPE: Voxel = [14, 10, 8];

fn file_of(label: impl FnMut(Voxel) -> f64) -> Vec<u8> {
    Nifti::of(Volume::from_fn(SHAPE, label)).bytes()
}

/// The voxels of a few boxes.
fn boxes(rng: &mut Rng) -> Vec<Voxel> {
    let mut voxels = Vec::new();
    for _ in 0..=rng.below(5) {
        let [cols, rows, slices] = SHAPE.map(|side| {
            let start = rng.below(side);
            start..side.min(start + 1 + rng.below(5))
        });
        voxels.extend(iproduct!(cols, rows, slices).map(Voxel::from));
    }
    voxels.into_iter().unique().collect()
}

fn steps_between(a: &Voxel, b: &Voxel) -> Voxel {
    [0, 1, 2].map(|axis| a[axis].abs_diff(b[axis]))
}

fn share_a_face(a: &Voxel, b: &Voxel) -> bool {
    steps_between(a, b).iter().sum::<usize>() == 1
}

/// MONAI's: a surface is what one erosion across faces removes.
fn surface_dice(sides: [&[Voxel]; 2], tolerance: f64) -> f64 {
    let [one, other] = sides.map(|all| {
        all.iter().filter(|a| all.iter().filter(|b| share_a_face(a, b)).count() < 6).collect_vec()
    });
    let is_near = |a: &Voxel, b: &Voxel| {
        let lengths =
            steps_between(a, b).into_iter().zip(SPACING).map(|(steps, mm)| steps as f64 * mm);
        lengths.map(|length| length * length).sum::<f64>().sqrt() <= tolerance
    };
    let near = |from: &[&Voxel], to: &[&Voxel]| {
        from.iter().filter(|a| to.iter().any(|b| is_near(a, b))).count()
    };
    (near(&one, &other) + near(&other, &one)) as f64 / (one.len() + other.len()) as f64
}

fn parts(voxels: &[Voxel], touch: fn(&Voxel, &Voxel) -> bool) -> Vec<Vec<Voxel>> {
    let mut parts: Vec<Vec<Voxel>> = Vec::new();
    for voxel in voxels {
        let joined = parts.extract_if(.., |part| part.iter().any(|other| touch(voxel, other)));
        let joined = joined.flatten().chain([*voxel]).collect();
        parts.push(joined);
    }
    parts
}

#[test]
fn iou_surface_dice_and_lesions_are_those_of_their_definitions() {
    let (desk, mut rng) = (Desk::new(), Rng::new(39));
    for round in 0..24 {
        let [truth, model] = [(); 2].map(|()| boxes(&mut rng));
        desk.write("truth.nii", file_of(|voxel| truth.contains(&voxel).into()));
        desk.write("model.nii", file_of(|voxel| model.contains(&voxel).into()));
        let (flags, tolerance, touch): (_, _, fn(&Voxel, &Voxel) -> bool) = match round % 2 {
            0 => ("--compare", 1.0, share_a_face),
            _ => ("--connectivity 26 --tolerance 3", 3.0, |a, b| {
                steps_between(a, b).iter().all(|&steps| steps < 2)
            }),
        };
        let said = desk.says(&format!("truth.nii --overlay model.nii {flags} --json"));
        assert!(!said.contains("no effect"), "{said}");

        let shared = truth.iter().filter(|voxel| model.contains(voxel)).count();
        let [lesions, predicted] = [&truth, &model].map(|voxels| parts(voxels, touch));
        let meeting = |parts: &[Vec<Voxel>], other: &[Voxel]| {
            parts.iter().filter(|part| part.iter().any(|voxel| other.contains(voxel))).count()
        };
        let expected = [
            shared as f64 / (truth.len() + model.len() - shared) as f64,
            surface_dice([&truth, &model], tolerance),
            lesions.len() as f64,
            meeting(&lesions, &model) as f64,
            (predicted.len() - meeting(&predicted, &truth)) as f64,
        ];
        let columns = ["iou", "surface_dice", "lesions", "lesions_found", "lesions_false"];
        assert_near(&columns.map(|name| numbers_in(&said, name)[0]), &expected, 1e-12);
    }
}

/// Three cases, each with a liver of 400 voxels. The model finds half of the first tumour and misses
/// the second, and the third case has none.
fn test_set() -> Desk {
    let desk = Desk::new();
    let labels =
        |tumour_cols: usize| {
            file_of(move |[col, ..]| {
                if col < 5 { 1.0 } else { 2.0 * f64::from((8..8 + tumour_cols).contains(&col)) }
            })
        };
    for (case, truth, model) in [("a", 4, 2), ("b", 4, 0), ("c", 0, 0)] {
        desk.write(
            &format!("raw/imagesTs/{case}_0000.nii"),
            file_of(|[col, row, _]| (7 * col + row) as f64),
        );
        desk.write(&format!("raw/labelsTs/{case}.nii"), labels(truth));
        desk.write(&format!("predicted/{case}.nii"), labels(model));
    }
    let json = r#"{"name": "labels", "channel_names": {"labels": {"x": 1}},
        "labels": {"background": 0, "both": [1, 2], "liver": 1, "tum\u00f6r <b>": [2]}, "numTraining": 3}"#;
    desk.write("raw/dataset.json", json);
    desk.write("predicted/dataset.json", json);
    desk
}

const CASES: &str = "raw/imagesTs/a_0000.nii raw/imagesTs/b_0000.nii raw/imagesTs/c_0000.nii \
    --overlay raw/labelsTs/{case}.nii --overlay predicted/{case}.nii";

#[test]
fn the_folders_of_nnunet_give_each_case_its_files_and_its_names() {
    let desk = test_set();
    let expected = ["liver 1", "tumör <b> 0.6666667", "liver 1", "tumör <b> 0", "liver 1"];
    assert_eq!(desk.columns(&format!("{CASES} --compare"), "name dice"), expected);
    desk.write("raw/dataset.json", r#"{"labels": {"0": "background", "1": "Leber"}}"#);
    assert_eq!(
        desk.columns("raw/labelsTs/a.nii --as labels --stats", "label name"),
        ["1 Leber", "2 "]
    );
    // A case may be named as an image is.
    desk.write("raw/labelsTs/a_0000.nii", std::fs::read(desk.path("raw/labelsTs/a.nii")).unwrap());
    assert_eq!(desk.columns("raw/labelsTs/a_0000.nii --as labels --stats", "name"), ["Leber", ""]);
    desk.write("cut.json", r#"{"labels": {"liver": 1, "tum"#);
    desk.refuses("raw/labelsTs/a.nii --labels cut.json --stats", 1, &["cut.json", "labels"]);
}

#[test]
fn a_summary_counts_a_missed_class_as_0_and_leaves_out_one_that_neither_has() {
    let desk = test_set();
    let rows = desk.columns(
        &format!("{CASES} --compare --summary"),
        "label name measure n mean sd median min max",
    );
    for expected in [
        "1 liver dice 3 1 0 1 1 1",
        "2 tumör <b> dice 2 0.3333333 0.4714045 0.3333333 0 0.6666667",
        "2 tumör <b> hd_mm 1 2  2 2 2",
        "2 tumör <b> lesions_found 2 0.5 0.7071068 0.5 0 1",
    ] {
        assert!(rows.iter().any(|row| row == expected), "{expected} in {rows:#?}");
    }
    let saved = desk.exports(&format!("{CASES} --compare --summary"), "summary.csv");
    assert_eq!(saved, desk.prints(&format!("{CASES} --compare --summary")).as_bytes());

    let rows = desk.columns(&format!("{CASES} --stats --summary"), "layer name measure n mean");
    let tumours = rows.iter().filter(|row| row.contains("tumör <b> voxels")).collect_vec();
    assert_eq!(tumours, ["*_0000 tumör <b> voxels 2 320", "a_0000 tumör <b> voxels 1 160"]);
    desk.refuses(&format!("{CASES} --summary"), 2, &["--compare"]);
}

#[test]
fn the_page_has_the_summary_and_then_the_worst_cases_first() {
    let page = String::from_utf8(test_set().exports(&format!("{CASES} --compare"), "scores.html"))
        .unwrap();
    let headings = page.split("<h2>raw/imagesTs/").skip(1).map(|rest| &rest[..1]);
    assert_eq!(headings.collect_vec(), ["b", "a", "c"]);
    let summary = page.split("<main>").next().unwrap();
    assert!(
        summary.contains("tumör &lt;b&gt; <small></small><td>2<td>0.333<small> ± 0.471"),
        "{summary}"
    );
    assert!(!page.contains("<b>"));
}

#[test]
fn a_false_class_is_named_as_in_the_other_cases_and_two_folders_are_no_test_set() {
    let desk = test_set();
    desk.write("bare/c.nii", std::fs::read(desk.path("predicted/a.nii")).unwrap());
    let rows = desk.columns("raw/labelsTs/c.nii --overlay bare/c.nii --compare", "name dice");
    assert_eq!(rows, ["liver 1", "tumör <b> 0"]);
    let said =
        String::from_utf8(desk.run("raw/labelsTs --overlay predicted --compare").stderr).unwrap();
    assert!(said.contains("{case}"), "{said}");
}

#[test]
fn a_case_is_pictured_at_its_worst_region_unless_the_cursor_is_placed() {
    let desk = test_set();
    let page = |flags: &str| {
        let case = "raw/imagesTs/a_0000.nii --overlay raw/labelsTs/a.nii --overlay predicted/a.nii";
        desk.exports(&format!("{case} --compare {flags}"), "a.html")
    };
    let at = |label: u8| {
        let found = format!("raw/labelsTs/a.nii --region {label} --probe --json");
        let world = numbers_in(&desk.prints(&found), "world");
        page(&format!("--world {}", world.iter().join(",")))
    };
    assert!(page("") == at(2) && page("") != at(1));
}
