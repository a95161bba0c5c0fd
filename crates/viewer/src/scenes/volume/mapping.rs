//! The one mapping between voxels and pixels, for the drawing, the pointer, the ruler and the crosshair.

use common::{Axis, Pos};
use hw6_graphics::{Point, Rect, Size, Vector};

/// Pixels between panes.
const GUTTER: f64 = 2.0;

/// The part of the picture that each visible axis gets. Of three, the current one is the large one.
pub fn panes(picture: Size, axis: Axis, planes: bool) -> Vec<(Axis, Rect)> {
    let whole = Rect::from(picture);
    if !planes {
        return vec![(axis, whole)];
    }
    let (split, half) = ((0.62 * picture.width).round(), (picture.height / 2.0).round());
    let others = Axis::ALL.into_iter().filter(|&other| other != axis);
    let side = Rect { left: split + GUTTER, ..whole };
    let rects = [
        Rect { right: split, ..whole },
        Rect { bottom: half, ..side },
        Rect { top: half + GUTTER, ..side },
    ];
    [axis].into_iter().chain(others).zip(rects).collect()
}

/// Image coordinates are in voxels before panning: the first voxel runs from (0, 0) to (1, 1).
#[derive(Clone, Copy)]
pub struct Mapping {
    pub axis: Axis,
    pub pane: Rect,
    /// Where the whole image lies. Panning moves the voxels within it.
    pub frame: Rect,
    /// A voxel's size in pixels, and in millimetres or proportions.
    pub pixels: Size,
    pub voxel: Size,
    shape: (usize, usize),
    pan: Vector,
}

impl Mapping {
    /// Centres an image of `shape` in `pane`, at the scale at which `room` just fits.
    pub fn new(
        axis: Axis,
        pane: Rect,
        room: Size,
        voxel: Size,
        shape: (usize, usize),
        pan: [isize; 2],
    ) -> Self {
        let margin = (0.045 * pane.width().min(pane.height())).clamp(0.0, 28.0);
        let inside = pane.inflated(-margin);
        let scale = (inside.width() / room.width).min(inside.height() / room.height);
        // However thin the image is, it stays a pixel thick.
        let (rows, cols) = (shape.0 as f64, shape.1 as f64);
        let size = Vector::new(
            (cols * voxel.width * scale).max(1.0),
            (rows * voxel.height * scale).max(1.0),
        );
        let frame = Rect::new(pane.center() - size * 0.5, (size.x, size.y));
        let (pixels, pan) =
            (Size::new(size.x / cols, size.y / rows), Vector::new(pan[0] as f64, pan[1] as f64));
        Self { axis, pane, frame, pixels, voxel, shape, pan }
    }

    /// The same mapping for a canvas that is just the pane.
    pub fn within_pane(self) -> Self {
        let shift = Vector::new(self.pane.left, self.pane.top);
        let moved =
            |rect: Rect| Rect::new(rect.corners()[0] - shift, (rect.width(), rect.height()));
        Self { pane: moved(self.pane), frame: moved(self.frame), ..self }
    }

    pub fn to_pixels(self, image: Point) -> Point {
        let panned = image + self.pan;
        self.frame.corners()[0]
            + Vector::new(panned.x * self.pixels.width, panned.y * self.pixels.height)
    }

    pub fn to_image(self, pixel: Point) -> Point {
        let offset = pixel - self.frame.corners()[0];
        Point::new(offset.x / self.pixels.width, offset.y / self.pixels.height) - self.pan
    }

    /// The voxel nearest to `pixel`.
    pub fn nearest_voxel(self, pixel: Point) -> Pos {
        let image = self.to_image(pixel);
        Pos::new((image.y as usize).min(self.shape.0 - 1), (image.x as usize).min(self.shape.1 - 1))
    }

    /// The voxel that is shown at `pixel`, if one is.
    pub fn voxel_at(self, pixel: Point) -> Option<Pos> {
        let image = Rect::from(Size::new(self.shape.1 as f64, self.shape.0 as f64));
        (self.frame.contains(pixel) && image.contains(self.to_image(pixel)))
            .then(|| self.nearest_voxel(pixel))
    }
}
