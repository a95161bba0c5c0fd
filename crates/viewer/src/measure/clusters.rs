//! A map's clusters, and the peaks of each.

use std::collections::HashSet;

use common::Volume;
use hw5_grids::Run;
use itertools::{Itertools, iproduct};

use super::sieve::{Sieve, count_of};
use super::source::Source;
use crate::scan::{Error, Scan, Voxel, with_volumes};
use crate::space::{Place, Stack, Vec3};

const MOST_PEAKS: usize = 3;
const PEAKS_APART_MILLIMETRES: f64 = 8.0;

pub struct Cluster {
    pub voxels: usize,
    /// In the cube of the grid's unit.
    pub volume: f64,
    /// From the greatest magnitude down. There is at least one.
    pub peaks: Vec<Peak>,
}

#[derive(Clone, Copy)]
pub struct Peak {
    pub place: Place,
    pub value: f64,
}

/// From the greatest magnitude down, and then from the largest.
pub fn clusters(map: Source, sieve: Sieve) -> Result<Vec<Cluster>, Error> {
    let (scan, stack, to_shared) = (map.scan, map.scan.acquired_stack(), map.to_shared());
    scan.check_is_grey()?;
    let [kept, _] = sieve.clusters(scan, map.frame).map_err(|fault| fault.in_file(scan.path()))?;
    let cluster = |runs: &Vec<Run>| {
        let peaks =
            with_volumes!(map.frame.acquired(), |volumes| Hill { volume: &volumes[0], scan, runs }
                .peaks(&stack));
        Cluster {
            voxels: count_of(runs),
            volume: runs
                .iter()
                .map(|run| run.cols.len() as f64 * stack.voxel_volume(run.slice))
                .sum(),
            peaks: peaks
                .into_iter()
                .map(|(world, value)| Peak { place: Place(to_shared.apply(world)), value })
                .collect(),
        }
    };
    let mut clusters = kept.iter().map(cluster).collect_vec();
    let strength = |cluster: &Cluster| cluster.peaks[0].value.abs();
    clusters.sort_by(|a, b| strength(b).total_cmp(&strength(a)).then(b.voxels.cmp(&a.voxels)));
    Ok(clusters)
}

/// One cluster's magnitudes, as heights.
struct Hill<'a, T> {
    volume: &'a Volume<T>,
    scan: &'a Scan,
    runs: &'a [Run],
}

impl<T: Voxel> Hill<'_, T> {
    fn value(&self, voxel: [usize; 3]) -> f64 {
        self.scan.real(self.volume[voxel].into())
    }

    fn height(&self, voxel: [usize; 3]) -> f64 {
        self.value(voxel).abs()
    }

    fn holds(&self, [col, row, slice]: [usize; 3]) -> bool {
        let at = self
            .runs
            .partition_point(|run| (run.slice, run.row, run.cols.end) <= (slice, row, col));
        self.runs
            .get(at)
            .is_some_and(|run| (run.slice, run.row) == (slice, row) && run.cols.contains(&col))
    }

    /// Those of the 26 voxels around one that are in the volume.
    fn around(&self, voxel: [usize; 3]) -> impl Iterator<Item = [usize; 3]> + use<T> {
        let shape = self.volume.shape();
        let [cols, rows, slices] =
            [0, 1, 2].map(|axis| voxel[axis].saturating_sub(1)..(voxel[axis] + 2).min(shape[axis]));
        iproduct!(slices, rows, cols)
            .map(|(slice, row, col)| [col, row, slice])
            .filter(move |&other| other != voxel)
    }

    fn has_none_higher(&self, voxel: [usize; 3]) -> bool {
        let height = self.height(voxel);
        !self.around(voxel).any(|other| self.height(other) > height && self.holds(other))
    }

    /// The voxels that are as high as this one and are joined to it by such.
    fn plateau(&self, start: [usize; 3], seen: &mut HashSet<[usize; 3]>) -> Vec<[usize; 3]> {
        let (mut plateau, height) = (vec![start], self.height(start));
        let mut next = 0;
        while let Some(&voxel) = plateau.get(next) {
            let is_new = |&other: &[usize; 3]| {
                self.height(other) == height && !seen.contains(&other) && self.holds(other)
            };
            let found = self.around(voxel).filter(is_new).collect_vec();
            seen.extend(&found);
            plateau.extend(found);
            next += 1;
        }
        plateau
    }

    /// The millimetres and the value of each. Of equal plateaus, the larger comes first.
    fn peaks(&self, stack: &Stack) -> Vec<(Vec3, f64)> {
        let mut tops = self
            .runs
            .iter()
            .flat_map(Run::voxels)
            .filter(|&voxel| self.has_none_higher(voxel))
            .collect_vec();
        tops.sort_by(|&a, &b| self.height(b).total_cmp(&self.height(a)));
        let (mut peaks, mut seen) = (Vec::<(Vec3, f64)>::new(), HashSet::new());
        for tied in tops.chunk_by(|&a, &b| self.height(a) == self.height(b)) {
            let mut plateaus = Vec::new();
            for &top in tied {
                if seen.insert(top) {
                    plateaus.push(self.plateau(top, &mut seen));
                }
            }
            // One that leads further up is only a shoulder.
            plateaus.retain(|plateau| plateau.iter().all(|&voxel| self.has_none_higher(voxel)));
            plateaus.sort_by_key(|plateau| std::cmp::Reverse(plateau.len()));
            for plateau in plateaus {
                let world = nearest_to_centre(&plateau, stack);
                if peaks
                    .iter()
                    .all(|&(other, _)| (other - world).length() >= PEAKS_APART_MILLIMETRES - 1e-6)
                {
                    peaks.push((world, self.value(plateau[0])));
                }
                if peaks.len() == MOST_PEAKS {
                    return peaks;
                }
            }
        }
        peaks
    }
}

fn nearest_to_centre(voxels: &[[usize; 3]], stack: &Stack) -> Vec3 {
    let places = voxels.iter().map(|&voxel| stack.world_at(voxel.into()));
    let centre = places.clone().fold(Vec3::default(), |sum, place| sum + place)
        * (1.0 / voxels.len() as f64);
    places
        .min_by(|&a, &b| (a - centre).length().total_cmp(&(b - centre).length()))
        .unwrap_or(centre)
}
