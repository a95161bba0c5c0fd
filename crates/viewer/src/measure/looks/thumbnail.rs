//! Tiny copies of heads and of their masks, all of one size, by which each is held against the rest.

use common::Volume;
use itertools::Itertools;

use super::head::Head;
use crate::measure::percentile::percentile;
use crate::measure::usual::Usual;
use crate::space::Vec3;

const SIDE: usize = 12;
/// Its width, over that of a cube of the head's volume.
const WIDTH: f64 = 1.35;

#[derive(Clone)]
pub struct Thumbnail(Volume<u8>);

impl Thumbnail {
    /// It is centred on the head, and scaled to it. `white` is the greatest value that it holds.
    pub fn of(smooth: &Volume<f32>, white: f64, head: &Head) -> Self {
        Self(Volume::from_fn([SIDE; 3], |index| {
            let offset = |axis: usize| (index[axis] as f64 + 0.5) / SIDE as f64 - 0.5;
            let place = head.centre + Vec3([0, 1, 2].map(|i| offset(i) * WIDTH * head.size[i]));
            let value = place.voxel_in(smooth.shape()).map_or(0.0, |cell| smooth[cell]);
            (255.0 * f64::from(value) / white) as u8
        }))
    }

    pub fn median(all: &[&Self]) -> Option<Self> {
        let at = |index| percentile(&mut all.iter().map(|one| one.0[index]).collect_vec(), 50.0);
        (all.len() >= Usual::FEWEST).then(|| Self(Volume::from_fn([SIDE; 3], |i| at(i) as u8)))
    }

    /// As it would be in each of the 48 orders and directions of its axes.
    pub fn in_every_order(&self) -> impl Iterator<Item = Self> {
        (0..3).permutations(3).cartesian_product(0..8).map(|(axes, flips)| {
            let place = |index: [usize; 3], axis: usize| match flips >> axis & 1 {
                0 => index[axes[axis]],
                _ => SIDE - 1 - index[axes[axis]],
            };
            Self(Volume::from_fn([SIDE; 3], |index| self.0[[0, 1, 2].map(|i| place(index, i))]))
        })
    }

    /// With a mean of 0 and a length of 1, so that the dot product of two is their correlation.
    pub fn standardised(&self) -> Vec<f64> {
        let mean = self.0.iter().copied().map(f64::from).sum::<f64>() / self.0.len() as f64;
        let centred = self.0.iter().map(|&value| f64::from(value) - mean).collect_vec();
        let length = dot(&centred, &centred).sqrt();
        centred.into_iter().map(|value| value / length).collect()
    }

    /// The share of a mask's solid inside of which this one has next to nothing.
    pub fn share_lacking(&self, usual: &Self) -> f64 {
        let inside = self.0.iter().zip(usual.0.iter()).filter(|&(_, &usual)| usual > 200);
        inside.clone().filter(|&(&own, _)| own < 50).count() as f64 / inside.count() as f64
    }
}

pub fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}
