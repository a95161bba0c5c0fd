//! Parallel slices as they were acquired, which may be tilted or unevenly spaced.

use hw5_grids::VoxelSet;
use itertools::Itertools;

use super::affine::Affine;
use super::vector::Vec3;

/// Where each voxel of a file lies.
#[derive(Clone, Debug, PartialEq)]
pub struct Stack {
    /// Exact for an even stack. Otherwise its third step is the mean one.
    pub affine: Affine,
    /// The first voxel of each slice, in order through the stack. There is at least one.
    pub origins: Vec<Vec3>,
}

impl Stack {
    pub fn even(affine: Affine, slices: usize) -> Self {
        let origins = (0..slices).map(|slice| affine.apply([0, 0, slice].into())).collect();
        Self { affine, origins }
    }

    /// The place of the file's index `[i, j, k]`. Past the ends, the stack goes on evenly.
    pub fn world_at(&self, index: Vec3) -> Vec3 {
        let below = (index[2].max(0.0) as usize).min(self.origins.len().saturating_sub(2));
        let [across, down, _] = self.affine.steps;
        let origin = self.origins[below] + self.step_after(below) * (index[2] - below as f64);
        origin + across * index[0] + down * index[1]
    }

    /// The file's index at a place: the nearest slice, and the place within that.
    pub fn index_at(&self, world: Vec3) -> Vec3 {
        let normal = self.basis()[2];
        let height = world.dot(normal);
        let after = self.origins.partition_point(|origin| origin.dot(normal) <= height);
        let below = after.saturating_sub(1).min(self.origins.len().saturating_sub(2));
        let share = (world - self.origins[below]).dot(normal) / self.step_after(below).dot(normal);
        let slice = (below as f64 + share + 0.5 + 1e-7).floor();
        let [across, down, _] = self.affine.steps;
        let origin = self.world_at(Vec3([0.0, 0.0, slice]));
        let mut index = Affine { steps: [across, down, normal], origin }.inverse().apply(world);
        index[2] = slice;
        index
    }

    fn step_after(&self, slice: usize) -> Vec3 {
        match self.origins.get(slice + 1) {
            Some(&next) => next - self.origins[slice],
            None => self.affine.steps[2],
        }
    }

    /// The cubic millimetres that a voxel of `slice` stands for: halfway to each neighbour.
    pub fn voxel_volume(&self, slice: usize) -> f64 {
        let at = |shift: f64| self.world_at(Vec3([0.0, 0.0, slice as f64 + shift]));
        let [across, down, _] = self.affine.steps;
        across.cross(down).dot(at(0.5) - at(-0.5)).abs()
    }

    /// The cubic millimetres of some of its voxels.
    pub fn volume_of(&self, voxels: &VoxelSet) -> f64 {
        voxels.slices().fold(0.0, |volume, slice| {
            let count: usize = voxels.runs_in_slice(slice).map(|run| run.cols.len()).sum();
            volume + count as f64 * self.voxel_volume(slice)
        })
    }

    /// The same stack, with every place sent through `map`.
    pub fn mapped(&self, map: &Affine) -> Self {
        let origins = self.origins.iter().map(|&origin| map.apply(origin)).collect();
        Self { affine: self.affine.then(map), origins }
    }

    /// Three square directions: along the rows, down the slices' plane, and through the stack.
    pub fn basis(&self) -> [Vec3; 3] {
        let [across, down, through] = self.affine.steps;
        let first = across.unit();
        let normal = across.cross(down).unit();
        [first, (down - first * down.dot(first)).unit(), normal * normal.dot(through).signum()]
    }

    /// From the first slice's first voxel to each slice's.
    pub fn offsets(&self) -> impl Iterator<Item = Vec3> {
        self.origins.iter().map(|&origin| origin - self.origins[0])
    }

    /// Whether one affine places every slice, to within a header's rounding.
    pub fn is_even(&self) -> bool {
        let [across, down, through] = self.affine.steps;
        let normal = self.basis()[2];
        let slack = 0.5 * across.length().min(down.length());
        let is_in_line = |(slice, offset): (usize, Vec3)| {
            (offset - through * slice as f64).cross(normal).length() <= slack
        };
        self.has_even_gaps() && self.offsets().enumerate().all(is_in_line)
    }

    /// A voxel's sides, if all lie on one grid of right angles, to a float's precision.
    pub fn square_spacing(&self) -> Option<[f64; 3]> {
        const SLACK: f64 = 1e-6;
        let steps @ [across, down, through] = self.affine.steps;
        let is_square = |(a, b): (Vec3, Vec3)| a.unit().dot(b.unit()).abs() < SLACK;
        let is_in_place = |(slice, offset): (usize, Vec3)| {
            (offset - through * slice as f64).length() < SLACK * through.length()
        };
        let pairs = [(across, down), (down, through), (through, across)];
        (pairs.into_iter().all(is_square) && self.offsets().enumerate().all(is_in_place))
            .then(|| steps.map(Vec3::length))
    }

    fn has_even_gaps(&self) -> bool {
        let normal = self.basis()[2];
        let gap = self.affine.steps[2].dot(normal);
        let mut heights = self.offsets().map(|offset| offset.dot(normal) / gap).enumerate();
        heights.all(|(slice, height)| (height - slice as f64).abs() <= 0.1)
    }

    /// What keeps the voxels off a square grid. Errors as small as a header's rounding are let go.
    pub fn irregularities(&self, rows: usize) -> Vec<String> {
        let [across, down, through] = self.affine.steps;
        let [first, _, normal] = self.basis();
        let slack = 0.5 * across.length().min(down.length());
        let mut found = Vec::new();
        let skew = down.unit().dot(first).abs();
        if skew > 0.002 && skew * down.length() * (rows - 1) as f64 > slack {
            found.push(format!("rows sheared by {:.1}°", skew.asin().to_degrees()));
        }
        let lean = |offset: Vec3| offset.cross(normal).length();
        if self.offsets().any(|offset| lean(offset) > slack.max(0.002 * offset.length())) {
            let degrees = lean(through.unit()).min(1.0).asin().to_degrees();
            found.push(format!("slices tilted or sheared by {degrees:.1}°"));
        }
        if !self.has_even_gaps() {
            let gaps = self.offsets().tuple_windows().map(|(a, b)| (b - a).dot(normal));
            let (least, most) = gaps.minmax().into_option().unwrap_or_default();
            found.push(format!("uneven gaps of {least:.2} to {most:.2} mm"));
        }
        found
    }
}
