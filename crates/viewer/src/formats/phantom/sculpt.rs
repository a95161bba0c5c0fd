//! Solids as signed distances, painted into a volume one over another.
//!
//! Places are millimetres: x from the midline, y backwards from the middle, and z down from the top.

use std::array;
use std::f32::consts::TAU;
use std::ops::Range;

use common::internal::{Rng, for_each_in_parallel};
use common::{Grid, Volume};

pub const AIR: f32 = -1000.0;
const FAR: f32 = 1000.0;

pub type Place = [f32; 3];

#[derive(Clone, Copy)]
pub enum Shape {
    /// A middle and three radii.
    Oval(Place, Place),
    /// Two ends, each with its radius.
    Rod((Place, f32), (Place, f32)),
}

/// A solid, the same on the left and on the right, and the layers that fill it.
#[derive(Default)]
pub struct Part {
    pub shapes: Vec<Shape>,
    pub cuts: Vec<Shape>,
    /// Shapes that are nearer than this flow together.
    pub blend: f32,
    /// Each layer starts this deep under the surface, and has this value.
    pub layers: Vec<(f32, f32)>,
    /// Creases the surface as a brain's is, at this wavelength.
    pub folds: Option<f32>,
}

impl Shape {
    fn mirrored(self) -> Option<Self> {
        let flip = |[x, y, z]: Place| [-x, y, z];
        match self {
            Shape::Oval(middle, radii) => {
                (middle[0] != 0.0).then(|| Shape::Oval(flip(middle), radii))
            }
            Shape::Rod(a, b) => (a.0[0] != 0.0 || b.0[0] != 0.0)
                .then(|| Shape::Rod((flip(a.0), a.1), (flip(b.0), b.1))),
        }
    }

    fn extent(self, axis: usize, margin: f32) -> Range<f32> {
        let (low, high) = match self {
            Shape::Oval(middle, radii) => (middle[axis] - radii[axis], middle[axis] + radii[axis]),
            Shape::Rod((a, ra), (b, rb)) => {
                ((a[axis] - ra).min(b[axis] - rb), (a[axis] + ra).max(b[axis] + rb))
            }
        };
        low - margin..high + margin
    }

    /// Passes the distance at each of `xs` along one row to `merge`.
    #[inline]
    fn along_row(
        self,
        xs: &[f32],
        y: f32,
        z: f32,
        field: &mut [f32],
        merge: impl Fn(f32, f32) -> f32,
    ) {
        let cells = field.iter_mut().zip(xs);
        match self {
            Shape::Oval(middle, radii) => {
                let [a, b, c] = radii.map(|radius| radius.powi(-2));
                let (y2, z2) = ((y - middle[1]).powi(2) * b, (z - middle[2]).powi(2) * c + 1e-6);
                cells.for_each(|(cell, x)| {
                    // How far off the surface it is in radii, over how fast that changes.
                    let x2 = (x - middle[0]).powi(2) * a;
                    let radii_out = (x2 + y2 + z2).sqrt();
                    *cell = merge(
                        *cell,
                        radii_out * (radii_out - 1.0) / (x2 * a + y2 * b + z2 * c).sqrt(),
                    );
                });
            }
            Shape::Rod((from, first), (to, last)) => {
                let [u, v, w]: Place = array::from_fn(|axis| to[axis] - from[axis]);
                let (y, z, scale) = (y - from[1], z - from[2], (u * u + v * v + w * w).recip());
                cells.for_each(|(cell, x)| {
                    let x = x - from[0];
                    let t = ((x * u + y * v + z * w) * scale).clamp(0.0, 1.0);
                    let off_axis =
                        ((x - t * u).powi(2) + (y - t * v).powi(2) + (z - t * w).powi(2)).sqrt();
                    *cell = merge(*cell, off_axis - first - t * (last - first));
                });
            }
        }
    }
}

pub fn carve(parts: &[Part], shape @ [cols, rows, slices]: [usize; 3], voxel: f32) -> Volume<i16> {
    let places =
        |count: usize| (0..count).map(|i| (i as f32 + 0.5 - count as f32 / 2.0) * voxel).collect();
    let lattice = Lattice { xs: places(cols), ys: places(rows), voxel };
    let folds: Vec<_> =
        parts.iter().map(|part| part.folds.map(|length| Folds::new(length, &lattice.xs))).collect();
    let mut voxels = vec![0; cols * rows * slices];
    for_each_in_parallel(voxels.chunks_mut(cols * rows).enumerate(), usize::MAX, |(slice, out)| {
        let (mut values, mut field) =
            (Grid::filled(rows, cols, AIR), Grid::filled(rows, cols, FAR));
        for (part, folds) in parts.iter().zip(&folds) {
            lattice.paint(
                part,
                folds.as_ref(),
                (slice as f32 + 0.5) * voxel,
                &mut field,
                &mut values,
            );
        }
        out.iter_mut()
            .zip(values)
            .for_each(|(voxel, value)| *voxel = (value - AIR + 0.5) as i16 + AIR as i16);
    });
    Volume::from_vec(shape, voxels).expect("there is a voxel for each place")
}

/// The voxels' places in a slice.
struct Lattice {
    xs: Vec<f32>,
    ys: Vec<f32>,
    voxel: f32,
}

impl Lattice {
    /// Paints one slice of `part` over `values`. `field` is all `FAR` before and after.
    fn paint(
        &self,
        part: &Part,
        folds: Option<&Folds>,
        z: f32,
        field: &mut Grid<f32>,
        values: &mut Grid<f32>,
    ) {
        let outermost = part.layers.iter().map(|layer| -layer.0).fold(0.0, f32::max);
        let (margin, blend) = (outermost + part.blend + self.voxel, part.blend.max(0.01));
        let least = |a: f32, b: f32| {
            let (low, high) = if a < b { (a, b) } else { (b, a) };
            low - (low + blend - high).clamp(0.0, blend).powi(2) * (0.25 / blend)
        };
        let Some((rows, cols)) = self.merge(&part.shapes, z, margin, field, least) else { return };
        self.merge(&part.cuts, z, margin + 12.0, field, |old, cut| -least(-old, cut));

        // Edges fade over about two fine voxels, as in a scanner, or a narrow window shows them as steps.
        let sharpness = self.voxel.max(2.4).recip();
        for row in rows {
            let (field, values) =
                (&mut field.row_mut(row)[cols.clone()], &mut values.row_mut(row)[cols.clone()]);
            if let Some(folds) = folds {
                folds.crease(field, cols.start, self.ys[row], z);
            }
            for &(depth, value) in &part.layers {
                for (old, distance) in values.iter_mut().zip(&*field) {
                    let inside = (0.5 - (distance + depth) * sharpness).clamp(0.0, 1.0);
                    *old += (value - *old) * inside * inside * (3.0 - 2.0 * inside);
                }
            }
            field.fill(FAR);
        }
    }

    /// Merges the shapes and their mirror images into `field`, and gives the rows and columns met.
    fn merge(
        &self,
        shapes: &[Shape],
        z: f32,
        margin: f32,
        field: &mut Grid<f32>,
        merge: impl Fn(f32, f32) -> f32 + Copy,
    ) -> Option<(Range<usize>, Range<usize>)> {
        let within = |places: &[f32], span: Range<f32>| {
            places.partition_point(|&place| place < span.start)
                ..places.partition_point(|&place| place < span.end)
        };
        let hull = |a: Range<usize>, b: Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        let near = shapes.iter().filter(|shape| shape.extent(2, margin).contains(&z));
        let areas =
            near.flat_map(|&shape| [Some(shape), shape.mirrored()]).flatten().map(|shape| {
                let (rows, cols) = (
                    within(&self.ys, shape.extent(1, margin)),
                    within(&self.xs, shape.extent(0, margin)),
                );
                for row in rows.clone() {
                    shape.along_row(
                        &self.xs[cols.clone()],
                        self.ys[row],
                        z,
                        &mut field.row_mut(row)[cols.clone()],
                        merge,
                    );
                }
                (rows, cols)
            });
        areas.reduce(|a, b| (hull(a.0, b.0), hull(a.1, b.1)))
    }
}

/// Waves of one length in many directions. The surfaces where they cancel wind like sulci.
struct Folds {
    wavelength: f32,
    /// Each wave's direction and phase, and its sine and cosine along x.
    waves: Vec<(Place, f32, Vec<f32>, Vec<f32>)>,
}

impl Folds {
    fn new(wavelength: f32, xs: &[f32]) -> Self {
        let mut rng = Rng::new(3);
        let wave = |_| {
            let way: Place = array::from_fn(|_| rng.between(-1.0, 1.0) as f32);
            let way = way.map(|part| {
                part * TAU / wavelength / way.iter().map(|p| p * p).sum::<f32>().sqrt()
            });
            let (sines, cosines) = xs.iter().map(|x| (x * way[0]).sin_cos()).unzip();
            (way, rng.between(0.0, 1.0) as f32 * TAU, sines, cosines)
        };
        Self { wavelength, waves: (0..9).map(wave).collect() }
    }

    fn crease(&self, field: &mut [f32], first_col: usize, y: f32, z: f32) {
        let mut sums = vec![0.0; field.len()];
        for (way, phase, sines, cosines) in &self.waves {
            let (sine, cosine) = (way[1] * y + way[2] * z + phase).sin_cos();
            for (sum, along_sine, along_cosine) in
                itertools::izip!(&mut sums, &sines[first_col..], &cosines[first_col..])
            {
                *sum += along_sine * cosine + along_cosine * sine;
            }
        }
        for (distance, sum) in field.iter_mut().zip(sums) {
            // A crease is open at the surface, and closes further in.
            let closing = (-*distance - 0.3 * self.wavelength).clamp(0.0, FAR) * 0.45;
            let crease = 0.7 - sum.abs() * self.wavelength / 13.0 - closing;
            *distance = if crease > *distance { crease } else { *distance };
        }
    }
}
