//! The plumbing that the other crates share.

use std::{fs, io};

use common::internal::{Rng, for_each_in_parallel, replace_file};

#[test]
fn a_failed_write_leaves_the_old_file_and_no_draft() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept.txt");
    replace_file(&path, |out| out.write_all(b"old")).unwrap();
    let failed = replace_file(&path, |out| {
        out.write_all(&[0; 100_000])?;
        Err(io::Error::other("disk full"))
    });
    assert!(failed.is_err());
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn every_job_runs_once() {
    for steps in [0, usize::MAX] {
        let mut runs = vec![0; 1000];
        for_each_in_parallel(runs.iter_mut(), steps, |count| *count += 1);
        assert_eq!(runs, [1; 1000]);
    }
}

#[test]
fn the_random_sequence_is_splitmix64() {
    assert_eq!(Rng::new(0).bits(), 0xe220_a839_7b1d_cdaf);
}
