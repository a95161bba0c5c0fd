//! The figure itself: plain data, which actions edit and a renderer only reads.

use std::sync::Arc;

use common::Axis;

use super::layer::{Layer, extent};
use super::view::{Layout, View};
use crate::scan::{Error, ErrorKind, Scan};
use crate::space::{Place, Vec3};

pub const MIN_ZOOM: f64 = 0.25;
pub const MAX_ZOOM: f64 = 64.0;

/// A scan, any others laid over it, and how they are shown.
///
/// It starts as the middle slice, in the plane in which the scan was taken.
#[derive(Clone, Debug)]
#[must_use]
pub struct Figure {
    /// The base, whose grid is the view's, and then the overlays from the bottom up.
    pub(crate) layers: Vec<Layer>,
    /// An index on the base's grid, with fractions. The slices pass through the voxel that it is in.
    pub(crate) cursor: Vec3,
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
            cursor: scan.grid().shape.map(|side| side / 2).into(),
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

    pub(crate) fn place(&self) -> Place {
        self.scan().grid().place_of(self.cursor)
    }

    /// The cursor's millimetres, if the first scan says where its voxels lie.
    pub(crate) fn world(&self) -> Option<Vec3> {
        self.scan().grid().space.map(|_| self.scan().world_on_grid(self.cursor))
    }

    /// The voxel of the base's grid that the cursor is in.
    pub(crate) fn voxel(&self) -> [usize; 3] {
        self.cursor.nearest_voxel(self.scan().grid().shape)
    }

    pub(crate) fn set_slice(&mut self, axis: Axis, index: usize) {
        self.cursor[axis.index()] = index as f64;
    }

    /// Puts the cursor at some world coordinates.
    pub(crate) fn go_to(&mut self, world: Vec3) -> Result<(), Error> {
        let scan = self.scan();
        if scan.grid().space.is_none() {
            let cause = "has no geometry: it does not say where its voxels lie, and so has no world coordinates";
            return Err(scan.error(ErrorKind::NoGeometry, cause));
        }
        let index = scan.grid_index_at(world);
        if index.voxel_in(scan.grid().shape).is_none() {
            let [x, y, z] = world.0;
            let tilt = if scan.grid().obliquity() >= 1.0 { "part of " } else { "" };
            let cause =
                format!("{x},{y},{z} is outside the scan, which covers {tilt}{}", extent(scan));
            return Err(scan.error(ErrorKind::OutOfRange, cause));
        }
        self.cursor = index;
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
        let offset = |axis: Axis| {
            self.voxel()[axis.index()] as f64 + 0.5 - self.scan().grid().side(axis) as f64 / 2.0
        };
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
