//! `--header`: what a file says, without its voxels.

use crate::support::nifti::Nifti;
use crate::support::{Desk, assert_near, numbered, numbers_in};

#[test]
fn both_versions_of_nifti_give_their_fields() {
    for (version, big_endian) in [(1, false), (2, true)] {
        let file = Nifti {
            version,
            big_endian,
            frames: vec![numbered(); 3],
            qform: Some([0.0, 0.0, 1.0, -1.0]),
            scaling: [-0.5, 3.0],
            ..Nifti::of(numbered())
        };
        let mut bytes = file.bytes();
        let [slice_code, description] = [[122, 148], [499, 240]][version - 1];
        bytes[slice_code] = 3;
        bytes[description..][..6].copy_from_slice(b"SECRET");
        let desk = Desk::new();
        desk.write("a.nii", bytes);

        let json = desk.prints("a.nii --header --json");
        let info = desk.prints("a.nii --info --json");
        for name in ["shape", "frames", "spacing", "affine"] {
            assert_eq!(numbers_in(&json, name), numbers_in(&info, name), "{name}");
        }
        assert_eq!(numbers_in(&json, "sform"), numbers_in(&info, "affine"));
        let diagonal: Vec<f64> = numbers_in(&json, "qform").into_iter().step_by(5).collect();
        assert_near(&diagonal, &[-1.0, -2.0, -3.0, 1.0], 1e-9);
        for (name, value) in [("slope", -0.5), ("intercept", 3.0), ("slice_code", 3.0)] {
            assert_eq!(numbers_in(&json, name), [value], "{name}");
        }
        let text = desk.prints("a.nii --header");
        assert!(text.contains(" LPI\n") && text.contains(" i16\n"), "{text}");
        assert!(!(text + &json).contains("SECRET"));
    }
}

#[test]
fn a_cohort_is_one_table_in_which_a_file_with_no_voxels_has_its_row() {
    let (desk, bytes) = (Desk::new(), Nifti::of(numbered()).bytes());
    desk.write("a.nii", &bytes);
    desk.write("cut.nii", &bytes[..544]);
    assert!(desk.says("a.nii cut.nii --header -o all.tsv").contains("too short"));
    let table = std::fs::read_to_string(desk.path("all.tsv")).unwrap();
    let rows: Vec<_> = table.lines().skip(1).collect();
    assert!(rows[0].starts_with("a.nii\tNIfTI-1\t4x3x2\t1\t1x2x3\tLPI\t"), "{table}");
    assert!(rows[1].starts_with("cut.nii\tNIfTI-1\t4x3x2") && rows[1].contains("too short"));

    desk.write("a.csv", "1,2\n3,4");
    desk.refuses("a.csv --header", 1, &["no header"]);
    desk.refuses("a.nii --header -o a.png", 2, &[".tsv"]);
    assert!(desk.says("a.nii --header --mip").contains("--mip has no effect on --header"));
}

#[cfg(feature = "scans")]
#[test]
fn dicom_tells_how_it_was_taken_and_nothing_of_the_patient() {
    use crate::support::dicom::Dicom;
    let desk = Desk::new();
    for (slice, slope) in [1.0, 2.0].into_iter().enumerate() {
        let file = Dicom::axial(common::Grid::from_fn(3, 4, |_| 1.0), 2.0 * slice as f64)
            .numbers(0x0018_0081, &[30.0])
            .numbers(0x0018_1314, &[52.0])
            .with(0x0018_1312, "CS", "COL")
            .numbers(0x0028_1053, &[slope]);
        desk.write(&format!("d/{slice}.dcm"), file.bytes());
    }
    desk.write("d/SECRET report.txt", "");
    let json = desk.prints("d --header --json");
    let facts = ["echo_time\":0.03", "flip_angle\":52", "axis\":\"j", "slope\":null", "\"LPS\""];
    assert!(facts.iter().all(|fact| json.contains(fact)) && !json.contains("SECRET"), "{json}");
}
