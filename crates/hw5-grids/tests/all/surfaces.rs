use common::internal::Rng;
use hw5_grids::{
    Connectivity, Run, Volume, VoxelSet, connected_parts, nearest_distances, shared_runs,
    surface_voxels,
};
use itertools::{Itertools, iproduct};

fn runs_of(mask: &Volume<bool>) -> Vec<Run> {
    let parts = connected_parts(mask, Connectivity::Faces, |&is_in| is_in.then_some(()));
    parts.concat().into_iter().sorted_by_key(|run| (run.slice, run.row, run.cols.start)).collect()
}

#[test]
fn surfaces_and_shared_runs_are_those_of_a_look_at_every_voxel() {
    let mut rng = Rng::new(25);
    for _ in 0..200 {
        let shape @ [cols, rows, slices] = [9, 6, 6].map(|most| 1 + rng.below(most));
        let [one, other] = [12, 2].map(|odds| Volume::from_fn(shape, |_| rng.below(odds) > 0));
        let voxels =
            iproduct!(0..slices, 0..rows, 0..cols).map(|(slice, row, col)| [col, row, slice]);
        let has_face_outside = |voxel: [usize; 3]| {
            iproduct!(0..3, [-1, 1]).any(|(axis, step)| {
                let mut next = voxel;
                next[axis] = next[axis].wrapping_add_signed(step);
                next[axis] >= shape[axis] || !one[next]
            })
        };
        let surface = voxels.clone().filter(|&voxel| one[voxel] && has_face_outside(voxel));
        assert_eq!(surface_voxels(&runs_of(&one)), surface.collect_vec());
        let shared = shared_runs(&runs_of(&one), &runs_of(&other));
        assert!(
            shared
                .iter()
                .flat_map(Run::voxels)
                .eq(voxels.filter(|&voxel| one[voxel] && other[voxel]))
        );
    }
}

#[test]
fn nearest_distances_are_those_of_brute_force() {
    let mut rng = Rng::new(26);
    for round in 0..60 {
        let (spacing, apart) = ([0.7, 1.0, rng.between(0.1, 9.0)], rng.pick(&[0.0, 3.0, 500.0]));
        let mut points = |count: usize, shift: f64| {
            (0..count)
                .map(|_| spacing.map(|step| shift + step * rng.below(12) as f64))
                .collect_vec()
        };
        let (from, to) = (points(200, apart), points(round * round / 4, 0.0));
        let distance =
            |a: &[f64; 3], b: &[f64; 3]| (0..3).map(|i| (a[i] - b[i]).powi(2)).sum::<f64>().sqrt();
        let least = |a| to.iter().map(|b| distance(a, b)).fold(f64::INFINITY, f64::min);
        assert_eq!(nearest_distances(&from, &to), from.iter().map(least).collect_vec());
    }
}

#[test]
fn distances_between_sets_are_those_of_brute_force_near_and_far() {
    let mut rng = Rng::new(39);
    for _ in 0..150 {
        let shape = [90, 24, 24].map(|most| 1 + rng.below(most));
        let spacing = [(); 3].map(|()| rng.pick(&[0.05, 0.7, 1.0, 1.0, 5.0]));
        let [one, other] = [40, rng.pick(&[30, 500, 8000])].map(|odds| {
            VoxelSet::from_volume(&Volume::from_fn(shape, |_| rng.below(odds)), |&draw| draw == 0)
        });
        let voxels = |set: &VoxelSet| set.runs().flat_map(|run| run.voxels()).collect_vec();
        let (others, found) = (voxels(&other), one.distances_to(&other, spacing));
        for (from, found) in voxels(&one).into_iter().zip_eq(found) {
            let squared = |to: &[usize; 3]| {
                (0..3).map(|i| (from[i].abs_diff(to[i]) as f64 * spacing[i]).powi(2)).sum()
            };
            let least = others.iter().map(squared).fold(f64::INFINITY, f64::min).sqrt();
            assert!(found == least || (found - least).abs() < 1e-9, "{found} is not {least}");
        }
    }
}
