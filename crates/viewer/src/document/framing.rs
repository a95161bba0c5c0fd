//! The zoom and the pans.

use common::Axis;

use super::model::Document;
use super::view::{Layout, Pans, View};
use crate::space::Turn;

pub const MIN_ZOOM: f64 = 0.25;
pub const MAX_ZOOM: f64 = 64.0;

#[derive(Clone, Debug, PartialEq)]
pub enum Framing {
    Set {
        zoom: f64,
        pans: Pans,
    },
    /// To a factor, about the images' middles or the cursor. The pans end on whole voxels.
    Zoom {
        factor: f64,
        holds_cursor: bool,
    },
    /// To a factor, about a point of each image, which is given from its middle.
    ZoomAbout {
        factor: f64,
        fixed: Pans,
    },
    /// By whole voxels. Two numbers are for the current axis, and six for all three.
    Pan(Vec<isize>),
    PanTo(Pans),
    /// Turns the planes, and pans so that the cursor stays as many millimetres from each pane's middle.
    TurnAboutCursor(Option<Turn>),
}

impl Document {
    pub(super) fn reframe(&mut self, framing: Framing) {
        match framing {
            Framing::Set { zoom, pans } => (self.zoom, self.pans) = (zoom, pans),
            Framing::Zoom { factor, holds_cursor } => {
                self.zoom_about(
                    factor,
                    if holds_cursor { self.cursor_offsets() } else { Pans::default() },
                );
                self.pans = self.pans.map(|pan| pan.map(f64::round));
            }
            Framing::ZoomAbout { factor, fixed } => self.zoom_about(factor, fixed),
            Framing::Pan(voxels) => {
                let first = if voxels.len() == 2 { 2 * self.axis.index() } else { 0 };
                for (pan, by) in self.pans.as_flattened_mut()[first..].iter_mut().zip(voxels) {
                    *pan += by as f64;
                }
            }
            Framing::PanTo(pans) => self.pans = pans,
            Framing::TurnAboutCursor(turn) => self.turn_about_cursor(turn),
        }
    }

    /// The pan that is left to give, after the one that its zoom about the cursor makes.
    pub fn pan_after_zoom(&self) -> Option<Vec<f64>> {
        let mut zoomed = Self { zoom: 1.0, pans: Pans::default(), ..self.clone() };
        zoomed.reframe(Framing::Zoom { factor: self.zoom, holds_cursor: true });
        let pairs = self.pans.as_flattened().iter().zip(zoomed.pans.as_flattened());
        let left: Vec<f64> = pairs.map(|(whole, made)| whole.round() - made).collect();
        left.iter().any(|&voxels| voxels != 0.0).then_some(left)
    }

    fn turn_about_cursor(&mut self, turn: Option<Turn>) {
        let (old_offsets, old_sides) = (self.cursor_offsets(), self.grid().proportions);
        self.turn = turn;
        let (offsets, sides) = (self.cursor_offsets(), self.grid().proportions);
        for axis in Axis::ALL {
            let (down, across) = axis.image_axes();
            for (way, side) in [across.index(), down.index()].into_iter().enumerate() {
                let pan = &mut self.pans[axis.index()][way];
                let millimetres = (old_offsets[axis.index()][way] + *pan) * old_sides[side];
                *pan = millimetres / sides[side] - offsets[axis.index()][way];
            }
        }
    }

    fn zoom_about(&mut self, zoom: f64, fixed: Pans) {
        let zoom = zoom.clamp(MIN_ZOOM, MAX_ZOOM);
        for (pan, fixed) in self.pans.as_flattened_mut().iter_mut().zip(fixed.as_flattened()) {
            *pan = (fixed + *pan) * (self.zoom / zoom) - fixed;
        }
        self.zoom = zoom;
    }

    pub fn pan(&self, axis: Axis) -> [isize; 2] {
        self.pans[axis.index()].map(|voxels| voxels.round() as isize)
    }

    /// Where the cursor is in the image along each axis, from its middle. A
    /// view that turns, or shows many slices, has no one such place, and zooms about its middle.
    pub fn cursor_offsets(&self) -> Pans {
        let grid = self.grid();
        let mut index = grid.index_of(self.cursor);
        if !self.is_resliced() {
            index = index.nearest_voxel(grid.shape).into();
        }
        let offset = |axis: Axis| index[axis.index()] + 0.5 - grid.side(axis) as f64 / 2.0;
        let is_centred = matches!(
            (self.view, &self.layout),
            (View::Spin { .. }, _)
                | (View::Render(_), Layout::Single)
                | (_, Layout::Montage { .. } | Layout::Glass | Layout::Plot(_))
        );
        Axis::ALL.map(|axis| {
            let (down, across) = axis.image_axes();
            let rightward = if self.is_mirrored(axis) { -1.0 } else { 1.0 };
            if is_centred { [0.0; 2] } else { [rightward * offset(across), offset(down)] }
        })
    }
}
