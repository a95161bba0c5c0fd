//! Patterns, and the ranking of a cohort by its faults.

use crate::support::nifti::Nifti;
use crate::support::{Desk, numbered};

#[test]
fn a_pattern_takes_the_scans_keys_and_must_match_one_file() {
    let (desk, file) = (Desk::new(), Nifti::of(numbered()).bytes());
    for subject in ["01", "02", "03"] {
        desk.write(&format!("sub-{subject}/ses-a/sub-{subject}_run-2_T1w.nii"), &file);
    }
    for name in [
        "sub-01/a_x_run-2_mask.nii",
        "sub-01/.a_run-2_mask.nii",
        "sub-02/a_x_run-2_mask.nii",
        "sub-02/a_y_run-2_mask.nii",
    ] {
        desk.write(&format!("derived/{name}"), &file);
    }
    let scans = "sub-01/ses-a/sub-01_run-2_T1w.nii sub-02/ses-a/sub-02_run-2_T1w.nii sub-03/ses-a/sub-03_run-2_T1w.nii";
    let output = desk.run(&format!("{scans} --overlay d*/sub-{{sub}}/{{ses}}_*_run-{{run}}_mask.nii --probe -o {{sub}}{{echo}}.png"));
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    for part in [
        "derived/sub-01/a_x_run-2_mask.nii: voxel",
        "matches 2 files: derived/sub-02/a_x",
        "matches no file",
        "2 of 3 scans failed",
    ] {
        assert!(said.contains(part), "{part}: {said}");
    }
    assert!(desk.path("01{echo}.png").exists());

    let first = scans.split(' ').next().unwrap();
    desk.refuses(&format!("{first} --overlay {{task}}.nii --probe"), 1, &["no task-VALUE"]);
    desk.refuses(
        &format!(
            "{first} --overlay derived/sub-{{sub}}/*.nii -o derived/sub-01/a_x_run-2_mask.nii"
        ),
        1,
        &["never written over"],
    );
    desk.write("{sub}*.nii", &file);
    assert!(
        desk.says(&format!("{first} --overlay {{sub}}*.nii --probe")).contains("{sub}*.nii: voxel")
    );
}
