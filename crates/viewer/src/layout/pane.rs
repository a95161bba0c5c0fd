//! One part of a picture, and its one mapping between pixels and the world.

use std::ops::Range;

use common::Axis;
use hw6_graphics::{Point, Rect, Size, Vector};

use crate::document::{Document, Layout, Projection, View};
use crate::space::{Affine, Place, Plane, Vec3, VoxelGrid};

#[derive(Clone, Debug)]
pub struct Pane {
    /// Where it is in the picture, on whole pixels.
    pub rect: Rect,
    /// The layers that it shows, of which the first is a scan.
    pub stack: Range<usize>,
    pub axis: Axis,
    pub plane: Plane,
    pub kind: PaneKind,
    /// The image's `(rows, cols)`, and one cell's size in millimetres or proportions.
    pub shape: (usize, usize),
    pub cell: Size,
    /// Where the whole image lies, which may be partly outside the pane.
    pub frame: Rect,
    pub is_mirrored: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PaneKind {
    Slice,
    Slab(Slab),
    /// The MIP of the grid that has this affine, turned by so many degrees as if its voxels were square.
    Spun {
        slab: Slab,
        grid: Affine,
        degrees: f64,
    },
    /// Its image is one cell, as large as the anatomy.
    Shaded,
}

/// `count` planes, one depth apart from `first` on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slab {
    pub projection: Projection,
    pub first: f64,
    pub count: usize,
}

impl Slab {
    pub fn depths(self) -> Range<f64> {
        self.first - 0.5..self.first + self.count as f64 - 0.5
    }
}

impl Pane {
    /// The pane for a slice or a slab through a place, not yet put in the picture.
    pub fn flat(document: &Document, axis: Axis, through: Place) -> Self {
        let grid = document.grid();
        let (down, across) = axis.image_axes();
        let index = grid.index_of(through);
        // With no noise in its depth, a plane is the same while the cursor moves within it.
        let depth = (index[axis.index()] * 1e9).round() / 1e9;
        let kind = match document.view {
            View::Slab { projection, thickness } => {
                let slice = index.nearest_voxel(grid.shape)[axis.index()];
                let slices = View::slab(thickness, slice, grid.side(axis));
                // Resliced planes have no slices of their own, so a slab is centred on the place.
                let is_centred = thickness.is_some() && document.is_resliced();
                let shift = if is_centred { depth - slice as f64 } else { 0.0 };
                PaneKind::Slab(Slab {
                    projection,
                    first: slices.start as f64 + shift,
                    count: slices.len(),
                })
            }
            _ => PaneKind::Slice,
        };
        let steps = [across, down, axis].map(|axis| Vec3::along(axis.index()));
        let to_grid = Affine { steps, origin: (steps[0] + steps[1]) * -0.5 };
        Self {
            rect: Rect::default(),
            stack: 0..1,
            axis,
            plane: Plane { affine: to_grid.then(&grid.affine), depth },
            kind,
            shape: (grid.side(down), grid.side(across)),
            cell: Size::new(grid.proportions[across.index()], grid.proportions[down.index()]),
            frame: Rect::default(),
            is_mirrored: document.is_mirrored(axis),
        }
    }

    /// The pane for the MIP at an angle. The kernel takes voxels as square, so it is given the
    /// angle at which square ones would line up in the same way, and its pixels are then stretched.
    pub fn spun(document: &Document, degrees: f64) -> Self {
        let VoxelGrid { shape, affine, proportions: [across, deep, high], .. } = document.grid();
        let way = Vector::from_angle(degrees.to_radians());
        let stretched = Vector::new(way.x * across, way.y * deep);
        let angle = stretched.y.atan2(stretched.x);
        let Vector { x: cos, y: sin } = Vector::from_angle(angle);
        let [last_col, last_row, _] = shape.map(|side| (side - 1) as f64);
        let width = (last_col * cos.abs() + last_row * sin.abs()).round() + 1.0;
        let length = (last_col * sin.abs() + last_row * cos.abs()).round() + 1.0;
        let steps = [Vec3([cos, sin, 0.0]), Vec3::along(2), Vec3([-sin, cos, 0.0])];
        let middle = Vec3([last_col / 2.0, last_row / 2.0, 0.0]);
        let to_grid = Affine { steps, origin: middle - steps[0] * (width / 2.0) - steps[1] * 0.5 };
        let slab = Slab {
            projection: Projection::Maximum,
            first: (1.0 - length) / 2.0,
            count: length as usize,
        };
        Self {
            plane: Plane { affine: to_grid.then(&affine), depth: 0.0 },
            kind: PaneKind::Spun { slab, grid: affine, degrees: angle.to_degrees() },
            shape: (shape[2], width as usize),
            cell: Size::new(stretched.length(), high),
            ..Self::flat(document, Axis::Y, document.cursor)
        }
    }

    pub fn shaded(document: &Document) -> Self {
        let diameter = 2.0 * document.scan().ball().radius;
        Self {
            kind: PaneKind::Shaded,
            shape: (1, 1),
            cell: Size::new(diameter, diameter),
            is_mirrored: false,
            ..Self::flat(document, document.axis, document.cursor)
        }
    }

    /// The planes that it projects, unless it is a slice or a rendering.
    pub fn slab(&self) -> Option<Slab> {
        match self.kind {
            PaneKind::Slab(slab) | PaneKind::Spun { slab, .. } => Some(slab),
            PaneKind::Slice | PaneKind::Shaded => None,
        }
    }

    /// The whole image's size, in the unit of its cells.
    pub fn extent(&self) -> Size {
        Size::new(self.shape.1 as f64 * self.cell.width, self.shape.0 as f64 * self.cell.height)
    }

    /// Puts the image in `rect` at `scale` pixels a unit, with its middle `shift` cells from the rect's.
    pub fn placed(self, rect: Rect, scale: f64, shift: Vector) -> Self {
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

    /// The pane with all of its image in sight, at about a pixel a cell.
    pub fn surveyed(&self) -> Self {
        let Size { width, height } = self.extent();
        let scale = (1.0 / self.cell.width.min(self.cell.height)).min(1024.0 / width.max(height));
        let rect = Rect::from(Size::new((width * scale).ceil(), (height * scale).ceil()));
        Self { is_mirrored: false, ..self.clone() }.placed(rect, scale, Vector::default())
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
    pub fn cells_a_pan(&self, document: &Document) -> f64 {
        match self.kind {
            PaneKind::Shaded if document.layout != Layout::Single => 0.0,
            PaneKind::Shaded => document.scan().grid().finest() / self.cell.width,
            _ => 1.0,
        }
    }

    /// The figure's pan, in cells.
    pub fn pan(&self, document: &Document) -> Vector {
        let [right, down] = document.pan(self.axis).map(|voxels| voxels as f64);
        Vector::new(right, down) * self.cells_a_pan(document)
    }

    /// One cell's size in pixels.
    pub fn cell_pixels(&self) -> Size {
        Size::new(
            self.frame.width() / self.shape.1 as f64,
            self.frame.height() / self.shape.0 as f64,
        )
    }

    pub fn image_at(&self, pixel: Point) -> Point {
        let Size { width, height } = self.cell_pixels();
        let across =
            if self.is_mirrored { self.frame.right - pixel.x } else { pixel.x - self.frame.left };
        Point::new(across / width, (pixel.y - self.frame.top) / height)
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

    /// Where a place is drawn.
    pub fn pixel_of(&self, place: Place) -> Point {
        let Vec3([x, y, _]) = self.plane.image_of(place);
        self.pixel_at(Point::new(x, y))
    }

    /// The place in its plane that is drawn at `pixel`.
    pub fn place_at(&self, pixel: Point) -> Place {
        let Point { x, y } = self.image_at(pixel);
        self.plane.place_at(x, y)
    }

    /// Pixels to a millimetre, or to the unit of its cells.
    pub fn scale(&self) -> f64 {
        self.cell_pixels().width / self.cell.width
    }

    /// The whole image, in its own coordinates.
    pub fn whole_image(&self) -> Rect {
        Size::new(self.shape.1 as f64, self.shape.0 as f64).into()
    }

    /// Whether it is a slice or a slab, which shows the cursor.
    pub fn is_flat(&self) -> bool {
        matches!(self.kind, PaneKind::Slice | PaneKind::Slab(_))
    }

    /// Whether its distances are millimetres.
    pub fn is_measured(&self, document: &Document) -> bool {
        let is_known = |axis: Axis| document.grid().spacing[axis.index()].is_some();
        let (down, across) = self.axis.image_axes();
        is_known(down) && is_known(across) && (self.is_flat() || is_known(self.axis))
    }
}
