//! One part of a picture, and its one mapping between pixels and the volume.

use common::{Axis, Pos};
use hw6_graphics::{Point, Rect, Size, Vector};

use super::model::Figure;
use super::section::Extraction;
use super::view::{Layout, View};
use crate::space::{Affine, Vec3};

/// Image coordinates are in cells of the pane's image, whose first runs from (0, 0) to (1, 1).
#[derive(Clone, Debug)]
pub struct Pane {
    /// Where it is in the picture, on whole pixels.
    pub rect: Rect,
    pub axis: Axis,
    /// The slice along `axis` that it shows, or that its slab lies around.
    pub index: usize,
    /// `None` for a shaded rendering, whose image is one cell as large as the anatomy.
    pub extraction: Option<Extraction>,
    /// The image's `(rows, cols)`, and one cell's size in millimetres or proportions.
    pub shape: (usize, usize),
    pub cell: Size,
    /// Where the whole image lies, which may be partly outside the pane.
    pub frame: Rect,
    pub is_mirrored: bool,
    /// From an index on the base's grid to image coordinates and a depth in voxels.
    pub to_image: Affine,
}

impl Pane {
    /// The pane for a slice or a slab along `axis`, not yet placed.
    pub(super) fn flat(figure: &Figure, axis: Axis, index: usize) -> Self {
        let grid = figure.scan().grid();
        let (down, across) = axis.image_axes();
        let extraction = match figure.view {
            View::Slab { projection, thickness } => {
                Extraction::Slab(axis, projection, View::slab(thickness, index, grid.side(axis)))
            }
            _ => Extraction::Slice(axis, index),
        };
        let mut to_image = Affine { origin: Vec3([0.5, 0.5, 0.0]), ..Affine::IDENTITY };
        for (image_axis, axis) in [across, down, axis].into_iter().enumerate() {
            to_image.steps[axis.index()] = Vec3::along(image_axis);
        }
        Self {
            rect: Rect::default(),
            axis,
            index,
            extraction: Some(extraction),
            shape: (grid.side(down), grid.side(across)),
            cell: Size::new(grid.proportions[across.index()], grid.proportions[down.index()]),
            frame: Rect::default(),
            is_mirrored: figure.is_mirrored(axis),
            to_image,
        }
    }

    /// The pane for the MIP at an angle. The kernel takes voxels as square, so it is given the
    /// angle at which square ones would line up in the same way, and its pixels are then stretched.
    pub(super) fn spun(figure: &Figure, degrees: f64) -> Self {
        let grid = figure.scan().grid();
        let [across, deep, high] = grid.proportions;
        let way = Vector::from_angle(degrees.to_radians());
        let stretched = Vector::new(way.x * across, way.y * deep);
        let angle = stretched.y.atan2(stretched.x);
        let Vector { x: cos, y: sin } = Vector::from_angle(angle);
        let [last_col, last_row, _] = grid.shape.map(|side| (side - 1) as f64);
        let width = (last_col * cos.abs() + last_row * sin.abs()).round() + 1.0;
        let steps = [Vec3([cos, 0.0, -sin]), Vec3([sin, 0.0, cos]), Vec3::along(1)];
        let middle = Vec3([last_col / 2.0, last_row / 2.0, 0.0]);
        let origin = Affine { steps, origin: Vec3([width / 2.0, 0.5, 0.0]) }.apply(middle * -1.0);
        Self {
            extraction: Some(Extraction::Rotated(angle.to_degrees())),
            shape: (grid.shape[2], width as usize),
            cell: Size::new(stretched.length(), high),
            to_image: Affine { steps, origin },
            ..Self::flat(figure, Axis::Y, 0)
        }
    }

    pub(super) fn shaded(figure: &Figure) -> Self {
        let diameter = 2.0 * figure.scan().bounds().radius;
        let flat = Self::flat(figure, figure.axis, 0);
        Self {
            extraction: None,
            shape: (1, 1),
            cell: Size::new(diameter, diameter),
            is_mirrored: false,
            ..flat
        }
    }

    /// The whole image's size, in the unit of its cells.
    pub fn extent(&self) -> Size {
        Size::new(self.shape.1 as f64 * self.cell.width, self.shape.0 as f64 * self.cell.height)
    }

    /// Puts the image in `rect` at `scale` pixels a unit, with its middle `shift` cells from the rect's.
    pub(super) fn placed(self, rect: Rect, scale: f64, shift: Vector) -> Self {
        // However thin the image is, it stays a pixel thick.
        let extent = self.extent();
        let size = Vector::new((extent.width * scale).max(1.0), (extent.height * scale).max(1.0));
        let shift = Vector::new(
            shift.x * size.x / self.shape.1 as f64,
            shift.y * size.y / self.shape.0 as f64,
        );
        let frame = Rect::new(rect.center() - size * 0.5 + shift, (size.x, size.y));
        Self { rect, frame, ..self }
    }

    /// The same pane, for a canvas that is just its own rectangle.
    pub fn alone(&self) -> Self {
        let shift = Vector::new(self.rect.left, self.rect.top);
        let moved =
            |rect: Rect| Rect::new(rect.corners()[0] - shift, (rect.width(), rect.height()));
        Self { rect: moved(self.rect), frame: moved(self.frame), ..self.clone() }
    }

    /// How many cells a pan of one voxel moves the image. A rendering moves by the finest voxel,
    /// and only when it stands alone.
    pub fn cells_a_pan(&self, figure: &Figure) -> f64 {
        let finest = figure.scan().grid().proportions.into_iter().fold(f64::INFINITY, f64::min);
        match self.extraction {
            Some(_) => 1.0,
            None if figure.layout == Layout::Single => finest / self.cell.width,
            None => 0.0,
        }
    }

    /// One cell's size in pixels.
    pub fn cell_pixels(&self) -> Size {
        Size::new(
            self.frame.width() / self.shape.1 as f64,
            self.frame.height() / self.shape.0 as f64,
        )
    }

    /// From a pixel's `[x, y, depth]` to image coordinates and the same depth.
    pub(super) fn pixels_to_image(&self) -> Affine {
        let Size { width, height } = self.cell_pixels();
        let (left, width) =
            if self.is_mirrored { (self.frame.right, -width) } else { (self.frame.left, width) };
        let steps = [Vec3([1.0 / width, 0.0, 0.0]), Vec3([0.0, 1.0 / height, 0.0]), Vec3::along(2)];
        Affine { steps, origin: Vec3([-left / width, -self.frame.top / height, 0.0]) }
    }

    pub fn image_at(&self, pixel: Point) -> Point {
        let Vec3([x, y, _]) = self.pixels_to_image().apply(Vec3([pixel.x, pixel.y, 0.0]));
        Point::new(x, y)
    }

    pub fn pixel_at(&self, image: Point) -> Point {
        let Size { width, height } = self.cell_pixels();
        let x = if self.is_mirrored {
            self.frame.right - image.x * width
        } else {
            self.frame.left + image.x * width
        };
        Point::new(x, self.frame.top + image.y * height)
    }

    /// Where an index on the base's grid is drawn.
    pub fn pixel_of(&self, index: Vec3) -> Point {
        let Vec3([x, y, _]) = self.to_image.apply(index);
        self.pixel_at(Point::new(x, y))
    }

    /// The index on the base's grid of image coordinates, in the pane's own slice.
    pub fn index_at(&self, image: Point) -> Vec3 {
        self.to_image.inverse().apply(Vec3([image.x, image.y, self.index as f64]))
    }

    /// The cell that is shown at `pixel`, if one is.
    pub fn cell_at(&self, pixel: Point) -> Option<Pos> {
        let image = self.image_at(pixel);
        let cell = Pos::new(
            (image.y as usize).min(self.shape.0 - 1),
            (image.x as usize).min(self.shape.1 - 1),
        );
        self.frame.contains(pixel).then_some(cell)
    }

    /// Whether it is along one of the grid's axes, so that each cell stands for a voxel or a row of them.
    pub fn is_flat(&self) -> bool {
        matches!(self.extraction, Some(Extraction::Slice(..) | Extraction::Slab(..)))
    }

    /// Whether its distances are millimetres.
    pub fn is_measured(&self, figure: &Figure) -> bool {
        let is_known = |axis: Axis| figure.scan().grid().spacing[axis.index()].is_some();
        let (down, across) = self.axis.image_axes();
        is_known(down) && is_known(across) && (self.is_flat() || is_known(self.axis))
    }
}
