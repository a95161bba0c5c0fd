//! The distance from each voxel of one set to the nearest of another, which is usually near.
//!
//! The other set is laid out as rows of bits. One read of a row, and a count of its zeros, finds the
//! nearest voxel in that row. So a search looks at a few rows around a voxel, the nearest first, and
//! stops at one that is further off than its best. What has nothing near is left to a k-d tree.

use itertools::{Itertools, iproduct};

use super::{Bounds, VoxelSet};
use crate::volume::nearest::nearest_distances;

/// Rows are searched this many voxels around, for a voxel of the mean size.
const REACH: f64 = 8.0;
/// One read has this many columns on each side of a voxel, whichever bit of a byte that is.
const SIDE: usize = 28;

impl VoxelSet {
    /// For each of its voxels, in the order of its runs, the distance to the nearest of `other`.
    ///
    /// Distances are between centres, and are infinite if `other` is empty. It is quickest for two
    /// surfaces that are close together.
    ///
    /// ```
    /// use hw5_grids::{Volume, VoxelSet};
    ///
    /// let image = Volume::from([[[1, 1, 0, 0], [0, 0, 0, 0], [0, 0, 0, 2]]]);
    /// let [ones, twos] = [1, 2].map(|label| VoxelSet::from_volume(&image, |&value| value == label));
    /// assert_eq!(ones.distances_to(&twos, [1.0, 2.0, 1.0]), [5.0, 20f64.sqrt()]);
    /// ```
    pub fn distances_to(&self, other: &Self, spacing: [f64; 3]) -> Vec<f64> {
        let Some(bounds) = other.bounds() else { return vec![f64::INFINITY; self.len()] };
        let rows = BitRows::new(other, &bounds, spacing);
        let (mut distances, mut far) = (Vec::with_capacity(self.len()), Vec::new());
        for voxel in self.runs().flat_map(|run| run.voxels()) {
            let distance = rows.distance_from(voxel);
            far.extend(distance.is_none().then_some((distances.len(), voxel)));
            distances.push(distance.unwrap_or_default());
        }
        if !far.is_empty() {
            let place =
                |voxel: [usize; 3]| [0, 1, 2].map(|axis| voxel[axis] as f64 * spacing[axis]);
            let from = far.iter().map(|&(_, voxel)| place(voxel)).collect_vec();
            let to = other.runs().flat_map(|run| run.voxels()).map(place).collect_vec();
            for ((number, _), distance) in far.into_iter().zip(nearest_distances(&from, &to)) {
                distances[number] = distance;
            }
        }
        distances
    }
}

/// A set's voxels in the box around it, with margins so wide that no search leaves it.
struct BitRows {
    bytes: Vec<u8>,
    /// The box of the voxels that may have one within the radius.
    near: Bounds,
    /// What is added to a voxel's index, and the bits from one to the next, along each axis.
    shift: [usize; 3],
    strides: [usize; 3],
    /// From the nearest on, each row's squared distance, and how many bytes away it is.
    around: Vec<(f64, isize)>,
    /// The squared length of each number of columns.
    along: [f64; 65],
    squared_radius: f64,
}

impl BitRows {
    fn new(set: &VoxelSet, bounds: &Bounds, spacing: [f64; 3]) -> Self {
        let finest = spacing.into_iter().fold(f64::INFINITY, f64::min);
        let radius = (REACH * spacing.iter().product::<f64>().cbrt()).min(SIDE as f64 * finest);
        let reach = spacing.map(|size| ((radius / size) as usize).min(SIDE));
        let margins = [2 * SIDE + 8, 2 * reach[1], 2 * reach[2]];
        let [cols, rows, slices] = [0, 1, 2].map(|axis| bounds[axis].len() + 2 * margins[axis]);
        let row_bytes = cols.div_ceil(8);

        let steps = |axis: usize| -(reach[axis] as isize)..=reach[axis] as isize;
        let row_at = |(down, deep): (isize, isize)| {
            let squared = (down as f64 * spacing[1]).powi(2) + (deep as f64 * spacing[2]).powi(2);
            (squared, (deep * rows as isize + down) * row_bytes as isize)
        };
        let mut around = iproduct!(steps(1), steps(2)).map(row_at).collect_vec();
        around.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));

        let mut bits = Self {
            bytes: vec![0; row_bytes * rows * slices],
            near: [0, 1, 2].map(|axis| {
                bounds[axis].start.saturating_sub(reach[axis])..bounds[axis].end + reach[axis]
            }),
            shift: [0, 1, 2].map(|axis| margins[axis].wrapping_sub(bounds[axis].start)),
            strides: [1, 8 * row_bytes, 8 * row_bytes * rows],
            around,
            along: std::array::from_fn(|cols| (cols as f64 * spacing[0]).powi(2)),
            squared_radius: radius * radius,
        };
        for voxel in set.runs().flat_map(|run| run.voxels()) {
            let bit = bits.bit_of(voxel);
            bits.bytes[bit / 8] |= 1 << (bit % 8);
        }
        bits
    }

    fn bit_of(&self, voxel: [usize; 3]) -> usize {
        (0..3).map(|axis| voxel[axis].wrapping_add(self.shift[axis]) * self.strides[axis]).sum()
    }

    /// To the nearest voxel, if that is within the radius.
    fn distance_from(&self, voxel: [usize; 3]) -> Option<f64> {
        if !(0..3).all(|axis| self.near[axis].contains(&voxel[axis])) {
            return None;
        }
        let (first, mut least) = (self.bit_of(voxel) - SIDE, self.squared_radius);
        for &(across, bytes) in &self.around {
            if across >= least {
                break;
            }
            let row = self.bytes[(first / 8).wrapping_add_signed(bytes)..].first_chunk()?;
            let bits = u64::from_le_bytes(*row) >> (first % 8);
            let cols = (bits >> SIDE).trailing_zeros().min((bits << (63 - SIDE)).leading_zeros());
            let squared = across + self.along[cols as usize];
            least = if squared < least { squared } else { least };
        }
        (least < self.squared_radius).then(|| least.sqrt())
    }
}
