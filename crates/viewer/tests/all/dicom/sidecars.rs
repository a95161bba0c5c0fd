//! Converting a folder, and what is written beside each file.

use std::fs;

use common::Grid;
use itertools::{Itertools, iproduct};
use viewer::Scan;

use crate::support::dicom::Dicom;
use crate::support::{Desk, assert_near};

/// To the left, the back and the head.
const DIRECTION: [f64; 3] = [0.36, -0.48, 0.8];
const PLANES: [[f64; 6]; 4] = [
    [1.0, 0.0, 0.0, 0.0, 1.0, 0.0],
    [0.0, 1.0, 0.0, 0.0, 0.0, -1.0],
    [1.0, 0.0, 0.0, 0.0, 0.0, -1.0],
    [0.8, 0.6, 0.0, -0.48, 0.64, 0.6],
];

fn normal_of([a, b, c, x, y, z]: [f64; 6]) -> [f64; 3] {
    [b * z - c * y, c * x - a * z, a * y - b * x]
}

/// A reference and a weighted frame, and with `frames` of 3 a trace image between them.
fn desk(
    maker: &str,
    plane: [f64; 6],
    frames: usize,
    weigh: impl Fn(Dicom, f64, [f64; 3]) -> Dicom,
) -> Desk {
    let desk = Desk::new();
    for (frame, slice) in iproduct!(0..frames, 0..2) {
        let image = Dicom::axial(Grid::filled(3, 4, frame as f64), (2 * frame + slice) as f64)
            .with(0x0008_0060, "CS", "MR")
            .with(0x0008_0070, "LO", maker)
            .with(0x0018_1312, "CS", "COL")
            .with(0x0018_5100, "CS", "HFS")
            .with(0x0020_0013, "IS", (2 * frame + slice).to_string())
            .numbers(0x0018_0081, &[80.0])
            .numbers(0x0020_0037, &plane)
            .numbers(0x0020_0032, &normal_of(plane).map(|part| -3.0 * part * slice as f64));
        let image = weigh(
            image,
            if frame == 0 { 0.0 } else { 1000.0 },
            if frame + 1 == frames { DIRECTION } else { [0.0; 3] },
        );
        desk.write(&format!("dwi/{frame}{slice}"), image.bytes());
    }
    desk
}

fn standard(image: Dicom, b_value: f64, way: [f64; 3]) -> Dicom {
    image.with(0x0018_9087, "FD", b_value.to_le_bytes()).with(
        0x0018_9089,
        "FD",
        way.map(f64::to_le_bytes).concat(),
    )
}

/// The last frame's direction in the patient, as FSL would take it.
fn direction(desk: &Desk, flags: &str) -> [f64; 3] {
    desk.says(&format!("dwi {flags} --sidecar -o a.nii"));
    assert_eq!(fs::read_to_string(desk.path("a.bval")).unwrap(), "0 1000\n");
    let lines = fs::read_to_string(desk.path("a.bvec")).unwrap();
    let mut parts = lines
        .lines()
        .map(|line| line.strip_prefix("0 ").unwrap().parse::<f64>().unwrap())
        .collect_vec();
    let affine = Scan::open(desk.path("a.nii")).unwrap().affine().unwrap();
    let [i, j, k] = [0, 1, 2].map(|axis| {
        let step = [-affine[0][axis], -affine[1][axis], affine[2][axis]];
        step.map(|part| part / step.iter().map(|part| part * part).sum::<f64>().sqrt())
    });
    let normal = normal_of([i[0], i[1], i[2], j[0], j[1], j[2]]);
    parts[0] *= -(0..3).map(|axis| normal[axis] * k[axis]).sum::<f64>().signum();
    [0, 1, 2].map(|axis| parts[0] * i[axis] + parts[1] * j[axis] + parts[2] * k[axis])
}

#[test]
fn a_gradient_keeps_its_direction_in_the_patient_in_any_plane() {
    let siemens = |image: Dicom, b: f64, way: [f64; 3]| {
        image.with(0x0019_100c, "IS", b.to_string()).with(
            0x0019_100e,
            "FD",
            way.map(f64::to_le_bytes).concat(),
        )
    };
    let philips = |image: Dicom, b: f64, way: [f64; 3]| {
        let image = image.with(0x2001_1003, "FL", (b as f32).to_le_bytes());
        (0x2005_10b0..)
            .zip(way)
            .fold(image, |image, (tag, part)| image.with(tag, "FL", (part as f32).to_le_bytes()))
    };
    for (plane, signs) in PLANES.into_iter().zip([
        [-1.0, -1.0, 1.0],
        [1.0, 1.0, -1.0],
        [-1.0, 1.0, 1.0],
        [-1.0, -1.0, 1.0],
    ]) {
        let ge = |image: Dicom, b: f64, way: [f64; 3]| {
            let axes = [&plane[..3], &plane[3..], &normal_of(plane)[..]]
                .map(|axis| axis.iter().zip(way).map(|(a, b)| a * b).sum::<f64>());
            let image = image.with(0x0043_1039, "IS", format!("{}\\8", 1e9 + b));
            (0..3).fold(image, |image, axis| {
                image.numbers(0x0019_10bb + axis as u32, &[signs[axis] * axes[axis]])
            })
        };
        let desks = [
            desk("Other", plane, 2, standard),
            desk("SIEMENS", plane, 2, siemens),
            desk("Philips Medical", plane, 3, philips),
            desk("GE MEDICAL", plane, 2, ge),
        ];
        desks.iter().for_each(|desk| assert_near(&direction(desk, ""), &DIRECTION, 1e-4));
        assert_near(&direction(&desks[0], "--oblique 10,20,30"), &DIRECTION, 1e-4);
        assert_eq!(Scan::open(desks[2].path("a.nii")).unwrap().value([0; 3], 1), Some(2.0));
    }
}

#[test]
fn a_direction_whose_convention_is_not_known_is_not_written() {
    let desk = desk("CANON_MEC", PLANES[0], 2, standard);
    assert!(desk.says("dwi --sidecar -o a.nii").contains("It gets no .bvec"));
    assert!(desk.path("a.bval").exists() && !desk.path("a.bvec").exists());
}

#[test]
fn every_series_is_converted_with_only_the_allowed_facts() {
    let desk = desk("SECRET MAKER", PLANES[0], 2, standard);
    desk.write(
        "dwi/1.json",
        Dicom::axial(Grid::filled(2, 2, 5.0), 50.0).with(0x0020_000e, "UI", "1.3").bytes(),
    );
    desk.says("dwi --series all --sidecar -o {series}.nii.gz");
    let json = fs::read_to_string(desk.path("0.json")).unwrap();
    assert_eq!(
        json,
        "{\n  \"Modality\": \"MR\",\n  \"PatientPosition\": \"HFS\",\n  \"EchoTime\": 0.08,\n  \"PhaseEncodingAxis\": \"j\"\n}\n"
    );
    assert!(
        Scan::open(desk.path("1.nii.gz")).unwrap().shape() == [2, 2, 1]
            && !desk.path("1.bval").exists()
    );
    desk.refuses("dwi --series all -o a.nii", 2, &["series 0 and", "{series}"]);
    desk.refuses(
        "dwi --series all --sidecar -o dwi/{series}.nii",
        1,
        &["1.json", "never written over"],
    );
    assert!(desk.says("dwi --series all --stats").ends_with(",5,5,1\n"));
}
