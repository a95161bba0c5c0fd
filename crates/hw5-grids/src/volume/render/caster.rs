//! The rays of a row of pixels, from their columns to their hits.
//!
//! Each stage is done for the whole row before the next. Its rays do not wait for one another, so
//! the processor works on several at once.

use super::camera::Camera;
use super::columns::Columns;
use super::gradient::Gradients;
use super::hollows::Hollows;
use super::light::{Hit, shade};
use super::march::{Face, Marcher, OPAQUE, Patch, Ray};
use super::planes::Planes;
use super::quad::Quad;
use super::rays::Rays;
use super::sampler::Voxels;
use super::tissue::Tissue;

/// A patch that makes up less of its pixel gets no gradient, and is lit as if it faced the camera.
const FAINT: f32 = 0.025;

pub(super) struct Caster<'a> {
    rays: &'a Rays,
    columns: Columns<'a>,
    planes: Planes<'a>,
    marcher: Marcher<'a>,
    gradients: Gradients<'a>,
    hollows: Option<Hollows>,
}

/// What one row needs, which is kept for the next.
#[derive(Default)]
pub(super) struct Row<'a> {
    rays: Vec<Ray<'a>>,
    /// The numbers of those that are still on their way.
    moving: Vec<u32>,
    patches: Vec<Patch>,
    gradients: Vec<Quad>,
    sums: Vec<Sum>,
    hits: Vec<(usize, Hit)>,
    /// Whether only the hits' depths are wanted.
    is_unlit: bool,
}

/// A ray's patches, lit and added up.
#[derive(Default)]
struct Sum {
    col: usize,
    /// Red, green, blue and 1, times the light.
    lit: Quad,
    opacity: f32,
    highlight: f32,
    /// The squares of the shares, and the planes times those. By the shares themselves, the far wall
    /// of a skull that just shows through would make a hollow of the near one.
    weight: f32,
    moment: f32,
    /// The patch that hides the most, or the cut face, whose share counts as endless.
    main_share: f32,
    main_place: Quad,
}

impl<'a> Caster<'a> {
    pub fn new(
        voxels: &'a dyn Voxels,
        tissue: &'a Tissue,
        camera: &Camera,
        rays: &'a Rays,
    ) -> Self {
        let caster = Self {
            rays,
            columns: Columns::new(tissue, rays),
            planes: Planes::new(voxels, rays),
            marcher: Marcher::new(rays, &tissue.transfer),
            gradients: Gradients::new(voxels, camera.spacing, camera.finest_spacing()),
            hollows: None,
        };
        let hollows = Hollows::new(camera, rays.half_diagonal, &|row, cols| {
            caster.cast(row, cols, &mut Row { is_unlit: true, ..Row::default() }).to_vec()
        });
        Self { hollows, ..caster }
    }

    /// Casts the rays of these columns of a row, and gives the columns and hits of those that meet
    /// something.
    pub fn cast<'s, 'w>(
        &'s self,
        row: usize,
        cols: impl Iterator<Item = usize>,
        work: &'w mut Row<'s>,
    ) -> &'w [(usize, Hit)] {
        work.rays.clear();
        work.sums.clear();
        cols.for_each(|col| {
            let start = self.rays.start(col, row);
            if let Some(slabs) = self.columns.slabs(start) {
                self.add_ray((col, row), start, slabs, work);
            }
        });
        self.march(work);
        self.light(work);
        self.finish(row, work);
        &work.hits
    }

    fn add_ray<'s>(
        &self,
        (col, row): (usize, usize),
        start: [f64; 3],
        slabs: &'s [u64],
        work: &mut Row<'s>,
    ) {
        let (ends, axis) = self.rays.ends(col, row, start);
        if let Some(ray) =
            Ray::new(Quad::of(start), slabs, ends, axis.map_or(Face::Cut, Face::Outer))
        {
            work.rays.push(ray);
            work.sums.push(Sum { col, ..Sum::default() });
        }
    }

    fn march(&self, Row { rays, moving, patches, .. }: &mut Row) {
        patches.clear();
        moving.extend(0..rays.len() as u32);
        while !moving.is_empty() {
            self.planes.sample(rays, moving);
            self.marcher.advance(rays, moving, patches);
        }
    }

    fn light(&self, Row { patches, gradients, sums, is_unlit, .. }: &mut Row) {
        let needs_gradient =
            |patch: &Patch| !*is_unlit && patch.face.is_none() && patch.color.0[3] >= FAINT;
        gradients.clear();
        gradients
            .extend(patches.iter().filter(|patch| needs_gradient(patch)).map(|patch| patch.place));
        self.gradients.find(gradients);
        let mut gradients = gradients.iter();
        let [x, y, z] = self.rays.to_camera;
        for patch in patches {
            let normal = match patch.face {
                Some(Face::Outer(axis)) => self.rays.to_camera[usize::from(axis)],
                _ if needs_gradient(patch) => gradients
                    .next()
                    .map_or(Quad::ZERO, |rise| x * rise.0[0] + y * rise.0[1] + z * rise.0[2]),
                _ => Quad::ZERO,
            };
            let (light, highlight) = shade(normal);
            let (sum, share) = (&mut sums[patch.ray as usize], patch.color.0[3]);
            sum.lit = sum.lit + patch.color * light;
            sum.opacity += share;
            sum.highlight += share * highlight;
            let weight = (share * share).max(f32::MIN_POSITIVE);
            sum.weight += weight;
            sum.moment += weight * patch.plane;
            let rank = if patch.face == Some(Face::Cut) { f32::INFINITY } else { share };
            if rank > sum.main_share {
                (sum.main_share, sum.main_place) = (rank, patch.place);
            }
        }
    }

    fn finish(&self, row: usize, Row { sums, hits, .. }: &mut Row) {
        hits.clear();
        for sum in sums.iter().filter(|sum| sum.lit.0[3] > 0.0) {
            let Quad([red, green, blue, _]) = sum.lit * (1.0 / sum.lit.0[3]);
            let Quad([x, y, z, _]) = sum.main_place;
            let (opacity, gain) = if sum.opacity > 1.0 - OPAQUE {
                (1.0, 1.0 / sum.opacity)
            } else {
                (sum.opacity, 1.0)
            };
            let hit = Hit {
                opacity,
                color: [red, green, blue],
                light: gain * sum.lit.0[3],
                highlight: gain * sum.highlight,
                place: [x, y, z],
                depth: self.rays.depth(sum.col, row, sum.moment / sum.weight),
                is_cut: sum.main_share == f32::INFINITY,
            };
            hits.push((sum.col, hit));
        }
        if let Some(hollows) = &self.hollows {
            hollows.darken(row, hits);
        }
    }
}
