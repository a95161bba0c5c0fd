//! Command lines that users rely on, held to their results.
//!
//! Each file in `released/` is a transcript: a `$` line, its exit status, a digest of what it wrote
//! (of the pixels, for a PNG), and lines that it must still print, in order. New lines may come
//! between those. To correct a wrong result, run with `RECORD=1` and keep only that change.


use std::fs;

use common::Volume;
use itertools::Itertools;
use crate::support::nifti::Nifti;
use crate::support::{Desk, png};

/// Smooth and lopsided, so that any flip or shift shows.
fn lump(seed: f64) -> Volume<f64> {
    Volume::from_fn([20, 16, 12], |index| {
        let [x, y, z] = index.map(|index| index as f64);
        900.0 + seed - 5.0 * (x - 7.0).powi(2) - 9.0 * (y - 9.0).powi(2) - 11.0 * (z - 4.0).powi(2)
    })
}

fn desk() -> Desk {
    let desk = Desk::new();
    let head = fs::read("../../fixtures/head_phantom_50_50_50.csv").unwrap();
    desk.write("head.csv", head);
    let plain = Nifti::of(lump(0.0));
    let oblique = [[0.0, -1.96, 0.4], [0.0, 0.2, 0.98], [3.0, 0.0, 0.0]];
    let sheared = [[1.0, 0.0, 0.0], [0.0, 2.0, 0.0], [0.0, 1.0, -3.0]];
    for (name, file) in [
        ("plain.nii", plain.clone()),
        ("oblique.nii", Nifti { sform: Some(oblique), ..plain.clone() }),
        ("sheared.nii", Nifti { sform: Some(sheared), ..plain.clone() }),
        ("unplaced.nii", Nifti { sform: None, datatype: 16, ..plain.clone() }),
        ("time.nii", Nifti { frames: vec![lump(0.0), lump(50.0)], scaling: [0.5, -9.0], ..plain }),
    ] {
        desk.write(name, file.bytes());
    }
    desk.write("board.txt", "1.3.\n..1.\n.1..\n4..1\n");
    desk.write("words.txt", "otter, sea lion, seal, walrus\n");
    desk
}

fn digest(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, |sum, &byte| {
        (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

fn outcome(desk: &Desk, words: &str) -> Vec<String> {
    let output = desk.run(words);
    let mut lines = vec![format!("status {}", output.status.code().unwrap())];
    if let Some((_, name)) = words.split_once("--out ").filter(|_| output.status.success()) {
        let mut bytes = fs::read(desk.path(name)).unwrap();
        if name.ends_with(".png") {
            bytes = png::decode(&bytes)[0].as_slice().concat();
        }
        lines.push(format!("wrote {:016x}", digest(&bytes)));
    }
    lines.extend(String::from_utf8(output.stdout).unwrap().lines().map(String::from));
    lines
}

fn replay(desk: &Desk, name: &str) {
    let path = format!("tests/all/released/{name}.txt");
    let (mut recorded, mut changed) = (String::new(), Vec::new());
    for entry in fs::read_to_string(&path).unwrap().split("$ ").skip(1) {
        let words = entry.lines().next().unwrap();
        let expected = entry.lines().skip(1).collect_vec();
        let found = outcome(desk, words);
        let mut rest = found.iter();
        if !expected.is_empty() && expected.iter().all(|line| rest.any(|found| found == line)) {
            recorded += &format!("$ {entry}");
        } else {
            recorded += &format!("$ {words}\n{}\n", found.join("\n"));
            changed.push(format!("{words}: {found:?}"));
        }
    }
    if std::env::var_os("RECORD").is_some() {
        fs::write(path, recorded).unwrap();
    }
    assert!(changed.is_empty(), "{}", changed.join("\n"));
}

#[test]
fn volumes_give_their_released_results() {
    replay(&desk(), "volumes");
}

#[test]
fn other_scenes_give_their_released_results() {
    replay(&desk(), "scenes");
}

#[cfg(feature = "scans")]
#[test]
fn dicom_gives_its_released_results() {
    use common::Axis;
    use hw5_grids::vol_slicer;
    use crate::support::dicom::Dicom;
    let desk = Desk::new();
    for slice in 0..12 {
        let file = Dicom::axial(vol_slicer(&lump(0.0), slice, Axis::Z), 3.0 * slice as f64);
        let small = file.clone().with(0x0020_000e, "UI", "1.1").numbers(0x0028_1052, &[-5.0]);
        desk.write(&format!("ct/{slice}"), file.bytes());
        if slice < 3 {
            desk.write(&format!("ct/small{slice}"), small.bytes());
        }
    }
    replay(&desk, "dicom");
}
