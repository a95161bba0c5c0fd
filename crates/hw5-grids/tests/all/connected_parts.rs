//! Connected parts, against a flood fill.

use common::internal::Rng;
use hw5_grids::{Connectivity, Run, Volume, connected_parts};
use itertools::{Itertools, iproduct};

/// Neighbours differ along up to so many axes.
fn flood_fill(volume: &Volume<u8>, most_axes: usize) -> Vec<Vec<[usize; 3]>> {
    let [cols, rows, slices] = volume.shape();
    let mut left = iproduct!(0..slices, 0..rows, 0..cols).map(|(z, y, x)| [x, y, z]).collect_vec();
    left.retain(|&voxel| volume[voxel] != 0);
    let mut parts = Vec::new();
    while !left.is_empty() {
        let (mut part, mut next) = (vec![left.remove(0)], 0);
        while let Some(&voxel) = part.get(next) {
            part.extend(left.extract_if(.., |other| {
                let steps = [0, 1, 2].map(|axis| voxel[axis].abs_diff(other[axis]));
                volume[*other] == volume[voxel]
                    && steps.iter().all(|&step| step <= 1)
                    && steps.iter().sum::<usize>() <= most_axes
            }));
            next += 1;
        }
        part.sort_by_key(|&[x, y, z]| [z, y, x]);
        parts.push(part);
    }
    parts
}

#[test]
fn parts_are_those_of_a_flood_fill() {
    let mut rng = Rng::new(24);
    for round in 0..300 {
        let shape = [9, 7, 6].map(|most| rng.below(most));
        let volume =
            Volume::from_fn(shape, |_| rng.below(3 + round % 6).saturating_sub(round % 6) as u8);
        for (connectivity, most_axes) in
            [(Connectivity::Faces, 1), (Connectivity::Edges, 2), (Connectivity::Corners, 3)]
        {
            let parts = connected_parts(&volume, connectivity, |&kind| (kind != 0).then_some(kind));
            let voxels = parts.iter().map(|runs| runs.iter().flat_map(Run::voxels).collect_vec());
            assert_eq!(voxels.collect_vec(), flood_fill(&volume, most_axes), "round {round}");
        }
    }
}
