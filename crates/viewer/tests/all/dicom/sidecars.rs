//! Converting a folder, and what is written beside each file.

use std::fs;

use common::Grid;
use itertools::{Itertools, iproduct};
use viewer::Scan;

use super::{flat, folder};
use crate::support::dicom::Dicom;
use crate::support::{Desk, assert_near, numbers_in};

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

/// A gradient as it is given, in GE's tags.
fn of_ge(image: Dicom, b_value: f64, parts: [f64; 3]) -> Dicom {
    let image = image.with(0x0043_1039, "IS", b_value.to_string());
    (0x0019_10bb..).zip(parts).fold(image, |image, (tag, part)| image.numbers(tag, &[part]))
}

#[test]
fn gradients_along_the_images_axes_are_turned_into_the_patients() {
    let along_rows = |image: Dicom, b, way| of_ge(image.with(0x0018_1312, "CS", "ROW"), b, way);
    // As dcm2niix gives them, for an axial, a sagittal and a coronal plane.
    let expected = [[0.48, 0.36, 0.8], [0.8, -0.48, 0.36], [-0.48, 0.8, -0.36]];
    for (plane, way) in PLANES.into_iter().zip(expected) {
        assert_near(&direction(&desk("GE", plane, 2, along_rows), ""), &way, 1e-4);
    }
    let uih = |image: Dicom, b: f64, way: [f64; 3]| {
        let image = image.with(0x0065_1009, "FD", b.to_le_bytes());
        image.with(0x0065_1037, "FD", way.map(f64::to_le_bytes).concat())
    };
    assert_near(&direction(&desk("UIH", PLANES[2], 2, uih), ""), &[0.36, 0.8, 0.48], 1e-4);
}

#[test]
fn canon_and_toshiba_use_the_standard_tags() {
    let toshiba = |image, b, way| if b > 0.0 { standard(image, b, way) } else { image };
    for desk in [desk("TOSHIBA", PLANES[3], 2, toshiba), desk("CANON_MEC", PLANES[3], 2, standard)]
    {
        assert_near(&direction(&desk, ""), &DIRECTION, 1e-4);
    }
}

#[test]
fn a_direction_whose_convention_is_not_known_is_not_written() {
    let prone = |image: Dicom, b, way| of_ge(image.with(0x0018_5100, "CS", "HFP"), b, way);
    let in_comments = |image, b, way| standard(image, b, way).without(0x0018_9089);
    for desk in [desk("GE", PLANES[0], 2, prone), desk("CANON_MEC", PLANES[0], 2, in_comments)] {
        assert!(desk.says("dwi --sidecar -o a.nii").contains("It gets no .bvec"));
        assert!(desk.path("a.bval").exists() && !desk.path("a.bvec").exists());
    }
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
    assert_eq!(desk.columns("dwi --series all --stats", "min max series").last().unwrap(), "5 5 1");
}

/// Frames of one slice, each of which holds its own number.
fn run<T: Copy>(frames: &[T], describe: impl Fn(Dicom, T) -> Dicom) -> Desk {
    folder(frames.iter().enumerate().map(|(number, &frame)| {
        let image = flat(number as f64, 0.0).with(0x0008_0060, "CS", "MR");
        describe(image.numbers(0x0020_0013, &[number as f64]), frame)
    }))
}

/// As Philips's files describe it: a plain spin echo, with no clock.
fn shells(frames: &[(f64, [f64; 3])]) -> Desk {
    run(frames, |image, (b_value, way)| {
        standard(image, b_value, way)
            .with(0x0008_0070, "LO", "Philips")
            .with(0x0018_0020, "CS", "SE")
            .numbers(0x0018_0080, &[3000.0])
    })
}

/// The text of one of the sidecars, and the numbers of the frames that are written.
fn converted(desk: &Desk, flags: &str, extension: &str) -> (String, Vec<f64>) {
    desk.says(&format!("ct {flags} --sidecar -o a.nii"));
    let scan = Scan::open(desk.path("a.nii")).unwrap();
    let frames = (0..scan.frames()).map(|frame| scan.value([0; 3], frame).unwrap()).collect();
    (fs::read_to_string(desk.path(&format!("a.{extension}"))).unwrap(), frames)
}

const NO_WAY: [f64; 3] = [0.0; 3];
const AXES: [[f64; 3]; 3] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];

#[test]
fn a_trace_image_is_left_out_however_low_its_shell() {
    let shell = |b_value| AXES.into_iter().chain([NO_WAY]).map(move |way| (b_value, way));
    let frames = [(0.0, NO_WAY)].into_iter().chain(shell(50.0)).chain(shell(800.0));
    let (b_values, written) = converted(&shells(&frames.collect_vec()), "", "bval");
    assert_eq!(b_values, "0 50 50 50 800 800 800\n");
    assert_eq!(written, [0.0, 1.0, 2.0, 3.0, 5.0, 6.0, 7.0]);

    let references = shells(&[(5.0, NO_WAY), (800.0, AXES[0]), (5.0, NO_WAY)]);
    assert_eq!(converted(&references, "", "bval").0, "5 800 5\n");
}

#[test]
fn a_series_of_trace_images_keeps_them_with_their_b_values() {
    let desk = shells(&[0.0, 600.0, 1400.0].map(|b_value| (b_value, NO_WAY)));
    assert_eq!(converted(&desk, "", "bval"), ("0 600 1400\n".into(), vec![0.0, 1.0, 2.0]));
    assert_eq!(converted(&desk, "", "bvec").0, "0 0 0\n".repeat(3));
    assert_eq!(converted(&desk, "--frame 2", "bval").0, "1400\n");
}

#[test]
fn a_diffusion_series_has_one_repetition_time_in_both_files() {
    let desk = shells(&[(0.0, NO_WAY), (50.0, AXES[0]), (50.0, AXES[1])]);
    assert!(converted(&desk, "", "json").0.contains("\"RepetitionTime\": 3\n"));
    assert_eq!(numbers_in(&desk.prints("a.nii --header --json"), "repetition_time"), [3.0]);
}

/// The numbers of a field, which has a line to itself.
pub fn field(json: &str, name: &str) -> Vec<f64> {
    numbers_in(&json.replace([' ', '\n'], ""), name)
}

#[test]
fn a_sidecar_has_the_echo_times_of_the_frames_that_are_written() {
    let desk = run(&[4.92, 7.38], |image, echo| image.numbers(0x0018_0081, &[echo]));
    let echoes = |flags| field(&converted(&desk, flags, "json").0, "EchoTime");
    assert_near(&echoes("--frame 1"), &[0.00738], 1e-12);
    assert_near(&echoes(""), &[0.00492, 0.00738], 1e-12);
    assert_near(&echoes("--over-time mean"), &[], 0.0);
}

#[test]
fn uneven_frames_keep_their_starts_and_durations() {
    let frames = [("100000", 10e3), ("100010", 60e3), ("100110", 300e3)];
    let desk = run(&frames, |image, (clock, milliseconds)| {
        let image = image.with(0x0008_0060, "CS", "PT").with(0x0008_0032, "TM", clock);
        image.numbers(0x0018_1242, &[milliseconds])
    });
    let timing = |flags| {
        let (json, _) = converted(&desk, flags, "json");
        ["FrameTimesStart", "FrameDuration", "RepetitionTime"].map(|name| field(&json, name))
    };
    assert_eq!(timing(""), [vec![0.0, 10.0, 70.0], vec![10.0, 60.0, 300.0], vec![]]);
    assert_eq!(timing("--frame 2"), [vec![70.0], vec![300.0], vec![]]);
    assert_eq!(desk.says("ct --sidecar -o b.nii"), "");
    assert!(desk.says("ct -o c.nii").contains("--sidecar writes them"));
}

#[test]
fn two_volumes_of_a_run_are_written_with_its_repetition_time() {
    let desk = run(&["140336.15", "140348.20"], |image, clock| {
        let image = image.with(0x0018_0020, "CS", "EP").with(0x0008_0032, "TM", clock);
        image.numbers(0x0018_0080, &[3000.0])
    });
    let (json, _) = converted(&desk, "", "json");
    assert_eq!(field(&json, "RepetitionTime"), [3.0]);
    assert_eq!(field(&json, "FrameTimesStart"), [0.0, 12.05]);
    assert_eq!(numbers_in(&desk.prints("a.nii --header --json"), "repetition_time"), [3.0]);
}

#[test]
fn a_scan_that_is_not_dicom_has_no_sidecar_to_give() {
    let desk = folder([flat(1.0, 0.0)]);
    desk.says("ct -o a.nii");
    desk.refuses("a.nii --sidecar -o b.nii", 1, &["a.nii", "not DICOM"]);
    assert!(!desk.path("b.nii").exists());
}
