//! The values at which rays cross the planes of voxels.

use super::march::Ray;
use super::quad::Quad;
use super::rays::Rays;
use super::sampler::{BATCH, Places, Voxels};

/// A volume as a stack of planes. Its axes are in the rays' order: across, down and through.
pub(super) struct Planes<'a> {
    voxels: &'a dyn Voxels,
    axes: [usize; 3],
    forward: [f32; 3],
    /// From a voxel to the next, or 0 if there is no other.
    strides: [usize; 3],
    /// The index of the last voxel, and of the last that has another after it.
    last: [f32; 3],
    last_cell: [f32; 3],
}

impl<'a> Planes<'a> {
    pub fn new(voxels: &'a dyn Voxels, rays: &Rays) -> Self {
        let Rays { axes, shape: shape @ [cols, rows, _], .. } = *rays;
        Self {
            voxels,
            axes,
            forward: axes.map(|axis| rays.forward[axis] as f32),
            strides: axes
                .map(|axis| if shape[axis] > 1 { [1, cols, cols * rows][axis] } else { 0 }),
            last: axes.map(|axis| (shape[axis] - 1) as f32),
            last_cell: axes.map(|axis| shape[axis].saturating_sub(2) as f32),
        }
    }

    /// Gives each of the `chosen` rays the values at its four planes. A place outside the voxels'
    /// centres counts as the nearest inside.
    pub fn sample(&self, rays: &mut [Ray], chosen: &[u32]) {
        let [right, below, behind] = self.strides;
        let mut places = [Places::default(); BATCH];
        let mut shares = [[Quad::ZERO; 2]; BATCH];
        let mut corners = [[Quad::ZERO; 4]; BATCH];
        let mut indices = [[[0; 4]; 3]; BATCH];
        for batch in chosen.chunks(BATCH) {
            for ((&ray, indices), shares) in batch.iter().zip(&mut indices).zip(&mut shares) {
                self.locate(&rays[ray as usize], indices, shares);
            }
            for (places, [across, down, through]) in places[..batch.len()].iter_mut().zip(&indices)
            {
                for (i, place) in places.iter_mut().enumerate() {
                    *place = across[i] as usize * right
                        + down[i] as usize * below
                        + through[i] as usize * behind;
                }
            }
            self.voxels.gather(
                &places[..batch.len()],
                [0, right, below, right + below],
                &mut corners,
            );
            for ((&ray, &[a, b, c, d]), &[across, down]) in batch.iter().zip(&corners).zip(&shares)
            {
                rays[ray as usize].values =
                    a.towards(b, across).towards(c.towards(d, across), down);
            }
        }
    }

    /// The voxel before each of a ray's four places, and how far across and down from it they are.
    #[inline(never)]
    fn locate(&self, ray: &Ray, indices: &mut [[u32; 4]; 3], shares: &mut [Quad; 2]) {
        let planes = Quad([0.0, 1.0, 2.0, 3.0]) + ray.plane as f32;
        let along = |i: usize| {
            (planes * self.forward[i] + ray.start.0[self.axes[i] % 4]).max(0.0).min(self.last[i])
        };
        for i in 0..2 {
            let (before, index) = (along(i) - 0.5).min(self.last_cell[i]).round();
            (indices[i], shares[i]) = (index, along(i) - before);
        }
        indices[2] = along(2).round().1;
    }
}
