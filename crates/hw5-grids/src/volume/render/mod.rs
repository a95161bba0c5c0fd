//! Shaded pictures of a volume, by casting parallel rays through it.
//!
//! ```text
//! transfer -> tissue: a bit for each cell -> columns: a bit for each slab of each ray
//!          -> march: patches of colour -> caster: lit hits -> hollows
//! ```

mod bits;
mod blocks;
mod camera;
mod caster;
mod columns;
mod gradient;
mod hollows;
mod lattice;
mod light;
mod march;
mod planes;
mod quad;
mod rays;
mod sampler;
mod tissue;
mod transfer;

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use common::internal::for_each_in_parallel;
use common::{Grid, Volume};

use crate::Number;
pub use blocks::BlockMaxima;
pub use camera::Camera;
use caster::Caster;
use lattice::{Lattice, TakeHits};
pub use light::Hit;
use rays::Rays;
use sampler::Voxels;
pub use tissue::Tissue;
pub use transfer::{Stop, Transfer};

/// One core takes so many rows at a time, as neighbouring rays read the same voxels.
const BAND_ROWS: usize = 48;

/// A shaded picture of `volume` in colour, in which `paint` turns what each ray meets into a pixel.
///
/// Rays gather the colour and the opacity of `tissue` from front to back. Values are interpolated
/// between voxels, and NaN is clear. Each surface is lit by the gradient there, with a lamp above
/// the camera's left shoulder. The work is shared among all cores.
///
/// ```
/// use hw5_grids::{BlockMaxima, Camera, Stop, Tissue, Transfer, Volume, render_tissue};
///
/// let from_middle = |index: [usize; 3]| index.iter().map(|&i| (i as f32 - 15.5).powi(2)).sum::<f32>();
/// let ball = Volume::from_fn([32; 3], |index| 12.0 - from_middle(index).sqrt());
/// // A red stone in blue haze.
/// let (red, blue) = ([1.0, 0.0, 0.0], [0.0, 0.0, 1.0]);
/// let stops = [(0.0, blue, 0.0), (6.0, blue, 0.05), (7.0, red, 1.0)];
/// let stops = stops.map(|(value, color, opacity)| Stop { value, color, opacity });
/// let tissue = Tissue::new(&ball, &BlockMaxima::new(&ball), Transfer::new(&stops, 1.0));
/// let colors = render_tissue(&ball, &tissue, &Camera::new(100, 100, 0.4), |hit| hit.color);
/// assert!(colors[(50, 50)][0] > 0.6 && colors[(50, 72)][2] > 0.99);
/// ```
///
/// # Panics
/// If `tissue` was made from a volume of another shape.
#[track_caller]
pub fn render_tissue<T: Number, P: Clone + Send>(
    volume: &Volume<T>,
    tissue: &Tissue,
    camera: &Camera,
    paint: impl Fn(Hit) -> P + Sync,
) -> Grid<P> {
    assert_eq!(tissue.volume_shape, volume.shape(), "the tissue is that of another volume");
    let mut picture = Grid::filled(camera.rows, camera.cols, paint(Hit::NOTHING));
    let rows =
        Vec::from_iter(picture.as_mut_slice().chunks_mut(camera.cols.max(1)).map(Mutex::new));
    cast_rows(volume, tissue, camera, &|row, hits| {
        let mut pixels = rows[row].lock().unwrap_or_else(PoisonError::into_inner);
        hits.iter().for_each(|&(col, hit)| pixels[col] = paint(hit));
    });
    picture
}

/// The same for one white tissue. A value up to `ramp.start` is clear. Above that, the opacity of a
/// layer as thick as the finest voxel rises in a straight line, to 1 at `ramp.end`.
///
/// This makes a [`Tissue`] each time. For several pictures, make one and call [`render_tissue`].
///
/// ```
/// use hw5_grids::{BlockMaxima, Camera, Volume, render_volume};
///
/// let from_middle = |index: [usize; 3]| index.iter().map(|&i| (i as f32 - 15.5).powi(2)).sum::<f32>();
/// let ball = Volume::from_fn([32; 3], |index| 12.0 - from_middle(index).sqrt());
/// let camera = Camera::new(100, 100, 0.4).turned(30.0, 20.0);
/// let grey = render_volume(&ball, &BlockMaxima::new(&ball), &camera, 0.0..1.0, |hit| {
///     (255.0 * hit.light) as u8
/// });
/// assert_eq!(grey[(0, 0)], 0);
/// assert!(grey[(40, 40)] > grey[(68, 68)]);
/// ```
///
/// # Panics
/// If `blocks` was made from a volume of another shape.
#[track_caller]
pub fn render_volume<T: Number, P: Clone + Send>(
    volume: &Volume<T>,
    blocks: &BlockMaxima,
    camera: &Camera,
    ramp: Range<f64>,
    paint: impl Fn(Hit) -> P + Sync,
) -> Grid<P> {
    let stop = |value, opacity| Stop { value, color: [1.0; 3], opacity };
    let stops = [stop(ramp.start, 0.0), stop(ramp.end.max(ramp.start), 1.0)];
    let transfer = Transfer::new(&stops, camera.finest_spacing());
    render_tissue(volume, &Tissue::new(volume, blocks, transfer), camera, paint)
}

fn cast_rows(voxels: &dyn Voxels, tissue: &Tissue, camera: &Camera, take: TakeHits) {
    let Camera { rows, cols, .. } = *camera;
    let Some(rays) = Rays::new(camera, tissue.volume_shape).filter(|_| cols > 0) else { return };
    let caster = Caster::new(voxels, tissue, camera, &rays);
    let depth_a_pixel = (camera.pixel_size / rays.half_diagonal) as f32;
    let lattice = Lattice { caster: &caster, cols, stride: camera.stride(), depth_a_pixel };
    for_each_in_parallel((0..rows).step_by(BAND_ROWS), 64 * rows * cols, |top| {
        lattice.draw(top..rows.min(top + BAND_ROWS), take);
    });
}
