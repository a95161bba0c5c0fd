//! What is being looked at, and the images that follow from that.

use std::ops::Range;
use std::rc::Rc;

use common::Axis;
use hw6_graphics::{Point, Size, Vector};

use super::mapping::{Mapping, panes};
use crate::scan::{Contrast, Cut, Image, Projection, Scan};

#[derive(Clone)]
pub struct Settings {
    pub axis: Axis,
    /// The voxel that all three slices pass through.
    pub at: [usize; 3],
    pub frame: usize,
    pub projecting: bool,
    pub projection: Projection,
    /// How many slices are projected, if not all.
    pub slab: Option<usize>,
    /// Degrees about `Z` from the view along `Y`. While it is set, the image is a whole MIP on `Y`.
    pub spin: Option<f64>,
    pub spinning: bool,
    pub planes: bool,
    /// `[dx, dy]` for the image along each axis.
    pub pans: [[isize; 2]; 3],
    pub zoom: f64,
    pub blocky: bool,
    /// The user's choice, which overrides each image's first window.
    pub contrast: Option<Contrast>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            axis: Axis::Z,
            at: [0; 3],
            frame: 0,
            projecting: false,
            projection: Projection::Maximum,
            slab: None,
            spin: None,
            spinning: false,
            planes: false,
            pans: [[0; 2]; 3],
            zoom: 1.0,
            blocky: false,
            contrast: None,
        }
    }
}

impl Settings {
    pub fn spin_by(&mut self, degrees: f64) {
        let from = self.spin.unwrap_or(if self.axis == Axis::X { 90.0 } else { 0.0 });
        self.spin = Some((from + degrees % 360.0).rem_euclid(360.0));
        (self.axis, self.planes) = (Axis::Y, false);
        (self.projecting, self.projection, self.slab) = (true, Projection::Maximum, None);
    }

    /// The slices that a projection along `axis` takes in. A slab is cut short at the ends.
    pub fn slab_along(&self, axis: Axis, side: usize) -> Range<usize> {
        let index = self.at[axis.index()];
        self.slab.map_or(0..side, |slab| {
            index.saturating_sub(slab / 2)..(index + slab.div_ceil(2)).min(side)
        })
    }
}

/// A line that the user drew, in the voxels of the image along `axis`.
#[derive(Clone, Copy)]
pub struct Ruler {
    pub axis: Axis,
    pub ends: [Point; 2],
}

/// An image, kept with what it was made from.
#[derive(Clone)]
pub struct Shown {
    made_from: (usize, Cut),
    unpanned: Rc<dyn Image>,
    pan: [isize; 2],
    pub image: Rc<dyn Image>,
    first_contrast: Contrast,
}

#[derive(Clone)]
pub struct VolumeModel {
    pub scan: Rc<Scan>,
    pub settings: Settings,
    pub ruler: Option<Ruler>,
    pub pointer: Option<Point>,
    /// The picture's size at the last action, which is what `pointer` refers to.
    pub picture: Size,
    /// The first window for slices.
    first_contrast: Contrast,
    shown: [Option<Shown>; 3],
}

impl VolumeModel {
    pub fn new(scan: Scan, settings: Settings) -> Self {
        let (first_contrast, picture) = (scan.first_contrast(), Size::default());
        let (scan, shown) = (Rc::new(scan), Default::default());
        let mut model =
            Self { scan, settings, ruler: None, pointer: None, picture, first_contrast, shown };
        model.refresh();
        model
    }

    /// Makes again those visible images whose inputs have changed.
    pub fn refresh(&mut self) {
        for axis in
            Axis::ALL.into_iter().filter(|&axis| self.settings.planes || axis == self.settings.axis)
        {
            let wanted = (self.settings.frame, self.cut(axis));
            let mut shown = match self.shown[axis.index()].take() {
                Some(shown) if shown.made_from == wanted => shown,
                old => self.make(axis, wanted, old),
            };
            let pan = self.settings.pans[axis.index()];
            if shown.pan != pan {
                (shown.image, shown.pan) = (shown.unpanned.panned(pan, self.scan.range.0), pan);
            }
            self.shown[axis.index()] = Some(shown);
        }
    }

    fn cut(&self, axis: Axis) -> Cut {
        let settings = &self.settings;
        match settings.spin {
            Some(degrees) => Cut::Rotated(self.spun(degrees).0),
            None if settings.projecting => {
                Cut::Slab(settings.projection, settings.slab_along(axis, self.scan.side(axis)))
            }
            None => Cut::Slice(settings.at[axis.index()]),
        }
    }

    fn make(&self, axis: Axis, made_from: (usize, Cut), old: Option<Shown>) -> Shown {
        let image = self.scan.voxels.image(made_from.0, axis, &made_from.1);
        // A whole projection's values are far from a slice's, so it gets a first window of its own.
        // That one stays while the MIP spins, or the picture would flicker.
        let spinning = old.filter(|old| {
            matches!((&old.made_from.1, &made_from.1), (Cut::Rotated(_), Cut::Rotated(_)))
        });
        let first_contrast = match spinning {
            Some(old) => old.first_contrast,
            None if self.settings.projecting && self.settings.slab.is_none() => {
                self.scan.contrast_for(&*image)
            }
            None => self.first_contrast,
        };
        Shown { made_from, unpanned: Rc::clone(&image), pan: [0, 0], image, first_contrast }
    }

    /// Voxels that are not square look like square ones seen from another angle. This is that
    /// angle, and the width of a pixel of the image that it gives.
    fn spun(&self, degrees: f64) -> (f64, f64) {
        let ([across, down, _], way) =
            (self.scan.proportions(), Vector::from_angle(degrees.to_radians()));
        let stretched = Vector::new(way.x * across, way.y * down);
        (stretched.y.atan2(stretched.x).to_degrees(), stretched.length())
    }

    pub fn shown(&self, axis: Axis) -> &Shown {
        self.shown[axis.index()].as_ref().expect("every visible image is refreshed after an action")
    }

    pub fn contrast(&self, axis: Axis) -> Contrast {
        self.settings.contrast.unwrap_or(self.shown(axis).first_contrast)
    }

    /// Whether distances in the image along `axis` are millimetres.
    pub fn is_measured(&self, axis: Axis) -> bool {
        let (down, across) = axis.image_axes();
        let known = |axis: Axis| self.scan.spacing[axis.index()].is_some();
        known(down) && known(across) && (self.settings.spin.is_none() || known(axis))
    }

    /// The mapping of each visible image into a picture of this size, the current axis first.
    pub fn mappings(&self, picture: Size) -> Vec<Mapping> {
        let (settings, proportions) = (&self.settings, self.scan.proportions());
        let extent = |axis: Axis| self.scan.side(axis) as f64 * proportions[axis.index()];
        let map = |(axis, pane): (Axis, _)| {
            let (down, across) = axis.image_axes();
            // A spinning image gets room for its widest view, so that its scale holds still.
            let (voxel_width, room) = match settings.spin {
                Some(degrees) => (self.spun(degrees).1, extent(Axis::X).hypot(extent(Axis::Y))),
                None => (proportions[across.index()], extent(across)),
            };
            let (voxel, shown) =
                (Size::new(voxel_width, proportions[down.index()]), self.shown(axis));
            let room = Size::new(room / settings.zoom, extent(down) / settings.zoom);
            Mapping::new(axis, pane, room, voxel, shown.image.shape(), shown.pan)
        };
        panes(picture, settings.axis, settings.planes).into_iter().map(map).collect()
    }

    pub fn mapping_under(&self, point: Point) -> Option<Mapping> {
        self.mappings(self.picture).into_iter().find(|mapping| mapping.pane.contains(point))
    }
}
