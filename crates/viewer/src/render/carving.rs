//! A scan with regions taken out of it, for a rendering that should not show them.

use std::sync::Arc;

use common::Volume;

use crate::document::Layer;
use crate::scan::memory::check_room;
use crate::scan::{Fault, Frame, Regions, Voxel, with_volumes};
use crate::space::Stack;

/// The frame of `base`, with its lowest value in every region of `layers`.
pub fn carved(base: &Layer, layers: &[Layer]) -> Result<Arc<Frame>, Fault> {
    let shape = base.scan.grid().shape;
    check_room(
        shape.iter().product::<usize>()
            * base.scan.channels()
            * base.frame.voxels().bytes_a_voxel(),
    )?;
    let lowest = base.frame.range[usize::from(base.scan.rescale().slope < 0.0)];
    let mut voxels = base.frame.voxels().clone();
    for layer in layers {
        let regions = regions_on_grid(layer, base)?;
        with_volumes!(&mut voxels, |volumes| fill(&mut volumes[0], &regions, lowest));
    }
    Ok(Arc::new(base.frame.with_values(voxels, None)))
}

/// A layer's regions, on the grid that `base` is rendered on.
pub fn regions_on_grid(layer: &Layer, base: &Layer) -> Result<Regions, Fault> {
    let grid = base.scan.grid();
    layer.unsifted().regions_on(
        &base.unsifted(),
        &Stack::even(grid.affine, grid.shape[2]),
        grid.shape,
    )
}

fn fill<T: Voxel>(volume: &mut Volume<T>, regions: &Regions, stored: f64) {
    let [cols, rows, _] = volume.shape();
    for run in regions.iter().flat_map(|region| region.voxels.runs()) {
        volume.as_mut_slice()[(run.slice * rows + run.row) * cols..][run.cols]
            .fill(T::nearest(stored));
    }
}
