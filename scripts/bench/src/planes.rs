use std::fs;

use hw5_grids::{Plane, Sampling, Volume, sample_plane};

use crate::{median, report};

/// Samples an 800x800 plane of a raw `i16` cube, and a slab of 20, and writes each image beside it.
/// `vectors` are the first pixel's place and the steps down, across and through.
pub fn oblique(file: &str, vectors: &str) {
    let bytes = fs::read(file).unwrap();
    let voxels: Vec<i16> = bytes.as_chunks().0.iter().copied().map(i16::from_ne_bytes).collect();
    let side = (voxels.len() as f64).cbrt().round() as usize;
    let volume = Volume::from_vec([side; 3], voxels).unwrap();
    let numbers: Vec<f64> = vectors.split(',').map(|number| number.parse().unwrap()).collect();
    let &[first, down, across, through] = numbers.as_chunks().0 else { panic!("four vectors") };
    let slice = Plane::new(800, 800, first, down, across);
    for (kind, plane) in [("slice", slice), ("slab", slice.maximum_of(20, through))] {
        for (way, sampling) in [("nearest", Sampling::NEAREST), ("trilinear", Sampling::TRILINEAR)]
        {
            let sample = || sample_plane(&volume, &plane, sampling);
            report(format!("{kind} {way}"), median(25, sample));
            let image: Vec<u8> = sample().into_iter().flat_map(f64::to_ne_bytes).collect();
            fs::write(format!("{file}.{kind}.{way}"), image).unwrap();
        }
    }
}
