//! The figure itself: plain data, which actions edit and a renderer only reads.

use std::sync::Arc;

use common::Axis;

use super::alignment::{affine_in, doubt, extent};
use super::layer::{Layer, Role};
use super::view::{Layout, View};
use crate::scan::{Error, ErrorKind, Scan};
use crate::space::{Place, Vec3, VoxelGrid};

pub const MIN_ZOOM: f64 = 0.25;
pub const MAX_ZOOM: f64 = 64.0;

/// A scan, any others laid over it, and how they are shown.
///
/// It starts as the middle slice, in the plane in which the scan was taken.
#[derive(Clone, Debug)]
#[must_use]
pub struct Figure {
    /// Each scan, followed by its overlays from the bottom up. The first gives the defaults.
    pub(crate) layers: Vec<Layer>,
    /// The planes pass through it.
    pub(crate) cursor: Place,
    pub(crate) axis: Axis,
    pub(crate) view: View,
    pub(crate) layout: Layout,
    /// Voxels to the right and down for the image along each axis. They are rounded when used.
    pub(crate) pans: [[f64; 2]; 3],
    pub(crate) zoom: f64,
    pub(crate) neurological: bool,
    pub(crate) title: Option<String>,
    pub(crate) bare: bool,
    /// Of lettering and lines.
    pub(crate) scale: f64,
}

impl Figure {
    /// A figure of one scan. Give an `Arc` to share the scan with other figures.
    pub fn new(scan: impl Into<Arc<Scan>>) -> Self {
        let scan = scan.into();
        Self {
            cursor: scan.grid().middle(),
            axis: scan.plane(),
            layers: vec![Layer::new(scan)],
            view: View::Slice,
            layout: Layout::Single,
            pans: [[0.0; 2]; 3],
            zoom: 1.0,
            neurological: false,
            title: None,
            bare: false,
            scale: 1.0,
        }
    }

    pub(crate) fn base(&self) -> &Layer {
        &self.layers[0]
    }

    pub(crate) fn scan(&self) -> &Scan {
        &self.layers[0].scan
    }

    /// Puts a layer on top, and places it among the others.
    pub(crate) fn add(&mut self, mut layer: Layer) -> Result<(), Error> {
        layer.affine = affine_in(&layer.scan, self.scan())?;
        if let Role::Overlay { rank } = &mut layer.role {
            *rank = self.layers.iter().filter(|layer| layer.role != Role::Scan).count();
        }
        self.layers.push(layer);
        Ok(())
    }

    /// Why the layers may not line up, after what is in doubt about each.
    pub(crate) fn layer_warnings(&self) -> Vec<String> {
        let mut warnings = self.base().warnings.clone();
        for layer in &self.layers[1..] {
            let name = layer.scan.name();
            warnings.extend(layer.warnings.iter().map(|warning| format!("{name}: {warning}")));
            warnings.extend(doubt(&layer.scan, self.scan()));
        }
        warnings
    }

    /// The grid that the planes lie along.
    pub(crate) fn grid(&self) -> VoxelGrid {
        self.scan().grid().clone()
    }

    /// The cursor's millimetres, if the first scan says where its voxels lie.
    pub(crate) fn world(&self) -> Option<Vec3> {
        self.scan().grid().space.map(|_| self.scan().coordinates_of(self.cursor))
    }

    /// The slice along `axis` that the cursor is in.
    pub(crate) fn slice(&self, axis: Axis) -> usize {
        let grid = self.grid();
        grid.index_of(self.cursor).nearest_voxel(grid.shape)[axis.index()]
    }

    pub(crate) fn set_slice(&mut self, axis: Axis, slice: usize) {
        let grid = self.grid();
        let mut index = grid.index_of(self.cursor);
        index[axis.index()] = slice as f64;
        self.cursor = grid.place_of(index);
    }

    /// Puts the cursor at some world coordinates.
    pub(crate) fn go_to(&mut self, world: Vec3) -> Result<(), Error> {
        let scan = self.scan();
        if scan.grid().space.is_none() {
            let cause = "has no geometry: it does not say where its voxels lie, and so has no world coordinates";
            return Err(scan.error(ErrorKind::NoGeometry, cause));
        }
        let place = scan.place_at(world);
        if scan.grid().index_of(place).voxel_in(scan.grid().shape).is_none() {
            let [x, y, z] = world.0;
            let tilt = if scan.grid().obliquity() >= 1.0 { "part of " } else { "" };
            let cause =
                format!("{x},{y},{z} is outside the scan, which covers {tilt}{}", extent(scan));
            return Err(scan.error(ErrorKind::OutOfRange, cause));
        }
        self.cursor = place;
        Ok(())
    }

    /// Whether the image along `axis` is shown with its columns reversed.
    pub(crate) fn is_mirrored(&self, axis: Axis) -> bool {
        let (_, across) = axis.image_axes();
        self.neurological
            && self.scan().sides(across).map_or(across == Axis::X, |[left, _]| left == "R")
    }

    pub(crate) fn pan(&self, axis: Axis) -> [isize; 2] {
        self.pans[axis.index()].map(|voxels| voxels.round() as isize)
    }

    /// Zooms, and pans so that `fixed` stays where it is in the image along each axis. `fixed` is
    /// in voxels from the image's middle, as it is shown.
    pub(crate) fn zoom_about(&mut self, zoom: f64, fixed: [[f64; 2]; 3]) {
        let zoom = zoom.clamp(MIN_ZOOM, MAX_ZOOM);
        for (pan, fixed) in self.pans.as_flattened_mut().iter_mut().zip(fixed.as_flattened()) {
            *pan = (fixed + *pan) * (self.zoom / zoom) - fixed;
        }
        self.zoom = zoom;
    }

    /// Where the cursor is in the image along each axis, for [`zoom_about`](Self::zoom_about). A
    /// view that turns, or shows many slices, has no one such place, and zooms about its middle.
    pub(crate) fn cursor_offsets(&self) -> [[f64; 2]; 3] {
        let grid = self.grid();
        let index = grid.index_of(self.cursor);
        let offset = |axis: Axis| index[axis.index()] + 0.5 - grid.side(axis) as f64 / 2.0;
        let is_centred = matches!(
            (self.view, &self.layout),
            (View::Spin { .. }, _)
                | (View::Render(_), Layout::Single)
                | (_, Layout::Montage { .. })
        );
        Axis::ALL.map(|axis| {
            let (down, across) = axis.image_axes();
            let rightward = if self.is_mirrored(axis) { -1.0 } else { 1.0 };
            if is_centred { [0.0; 2] } else { [rightward * offset(across), offset(down)] }
        })
    }
}
