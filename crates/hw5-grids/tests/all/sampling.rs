//! Planes and slabs at any angle, against the definition.

use common::internal::Rng;
use hw5_grids::{Axis, Grid, Plane, Sampling, Volume, sample_line, sample_plane, vol_slicer};
use itertools::iproduct;

/// Every voxel's weight is a tent about its index. Zero and NaN have none.
fn slow_sample(volume: &Volume<f32>, place: [f64; 3], is_trilinear: bool) -> f64 {
    let shape @ [cols, rows, slices] = volume.shape();
    if (0..3).any(|axis| !(-0.5..shape[axis] as f64 - 0.5).contains(&place[axis])) {
        return f64::NAN;
    }
    let (mut sum, mut total) = (0.0, 0.0);
    for index in iproduct!(0..cols, 0..rows, 0..slices).map(<[usize; 3]>::from) {
        let tent = |axis: usize| {
            let place = if is_trilinear { place[axis] } else { place[axis].round() };
            (1.0 - (place.clamp(0.0, shape[axis] as f64 - 1.0) - index[axis] as f64).abs()).max(0.0)
        };
        if volume[index].is_normal() {
            sum += tent(0) * tent(1) * tent(2) * f64::from(volume[index]);
            total += tent(0) * tent(1) * tent(2);
        }
    }
    if total >= 0.5 { sum / total } else { f64::NAN }
}

#[test]
fn any_plane_or_slab_has_the_values_of_the_definition() {
    let mut rng = Rng::new(1);
    for round in 0..240 {
        let shape = [(); 3].map(|()| 1 + rng.below(5));
        let volume =
            Volume::from_fn(shape, |_| rng.pick(&[0.0, f32::NAN, 1.0, 4.0, -2.5, 9.0, 7.0]));
        let mut vector = |reach: f64| [(); 3].map(|()| rng.between(-reach, reach));
        let (first, down, mut across, through) =
            (vector(2.0).map(f64::abs), vector(0.5), vector(0.04), vector(0.7));
        if round % 5 == 0 {
            across[round % 3] = 0.0;
        }
        let (flat, is_trilinear) = (Plane::new(3, 110, first, down, across), round % 8 < 4);
        let slabs =
            [flat.maximum_of(3, through), flat.minimum_of(3, through), flat.mean_of(3, through)];
        let (plane, depth) = slabs.get(round % 4).map_or((flat, 1), |&slab| (slab, 3));
        let sampling = if is_trilinear { Sampling::TRILINEAR } else { Sampling::NEAREST };
        for (pos, &found) in sample_plane(&volume, &plane, sampling.skipping(0.0..=0.0)).indexed() {
            let place = |deep: usize| {
                [0, 1, 2].map(|i| {
                    first[i]
                        + pos.row as f64 * down[i]
                        + pos.col as f64 * across[i]
                        + deep as f64 * through[i]
                })
            };
            let values = (0..depth).map(|deep| slow_sample(&volume, place(deep), is_trilinear));
            let values: Vec<f64> = values.filter(|value| !value.is_nan()).collect();
            let expected = match round % 4 {
                0 => values.into_iter().fold(f64::NAN, f64::max),
                1 => values.into_iter().fold(f64::NAN, f64::min),
                _ => values.iter().sum::<f64>() / values.len() as f64,
            };
            assert!(
                (found - expected).abs() < 1e-7 || (found.is_nan() && expected.is_nan()),
                "round {round}, {pos:?}: {found} is not {expected}"
            );
        }
    }
}

#[test]
fn a_plane_along_the_axes_is_a_slice() {
    let volume = Volume::from_fn([9, 40, 7], |[x, y, z]| (x + 10 * y + 500 * z) as f32);
    let plane = Plane::new(7, 40, [4.0, 0.0, 0.0], [0.0, 0.0, 1.0], [0.0, 1.0, 0.0]);
    let slice: Grid<f64> = vol_slicer(&volume, 4, Axis::X).map(|&voxel| voxel.into());
    for sampling in [Sampling::NEAREST, Sampling::TRILINEAR] {
        assert_eq!(sample_plane(&volume, &plane, sampling), slice);
    }
}

#[test]
fn an_infinite_voxel_keeps_to_itself_and_wild_places_are_outside() {
    let volume = Volume::from_fn([3; 3], |index| if index == [1; 3] { f32::INFINITY } else { 2.0 });
    let mut values = [0.0; 3];
    sample_line(&volume, [0.4, 1.0, 1.0], [0.4, 0.0, 0.0], Sampling::TRILINEAR, &mut values);
    assert_eq!(values, [2.0, f64::INFINITY, f64::INFINITY]);
    for wild in [f64::NAN, f64::INFINITY, 1e300, -1e18] {
        sample_line(&volume, [0.2; 3], [wild, 0.1, 0.0], Sampling::TRILINEAR, &mut values);
        assert!(values[1].is_nan() && values[2].is_nan());
        sample_line(&volume, [wild; 3], [0.1; 3], Sampling::NEAREST, &mut values);
        assert!(values.iter().all(|value| value.is_nan()));
    }
}
