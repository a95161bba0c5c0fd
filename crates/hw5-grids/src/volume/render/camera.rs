//! Where a picture is taken from.

/// A view of a volume with parallel rays, turned about the volume's centre.
///
/// The volume is taken to be a patient whose columns run to the left, rows to the back and slices
/// to the feet, as [`Axis`](crate::Axis) has it. Those axes are left-handed, and the picture is what
/// a person at the camera would see, not its mirror image.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Camera {
    pub(super) rows: usize,
    pub(super) cols: usize,
    pub(super) pixel_size: f64,
    pub(super) spacing: [f64; 3],
    azimuth: f64,
    elevation: f64,
    pub(super) shift: [f64; 2],
    pub(super) clip: Option<[f64; 3]>,
    pub(super) hollow_width: Option<f64>,
    is_adaptive: bool,
}

impl Camera {
    pub(super) const MOST_STRIDE: usize = 4;

    /// A picture of `rows` by `cols` pixels that faces the patient. `pixel_size` is in the unit of
    /// the voxels' spacing, which is 1 by default.
    pub fn new(rows: usize, cols: usize, pixel_size: f64) -> Self {
        Self {
            rows,
            cols,
            pixel_size,
            spacing: [1.0; 3],
            azimuth: 0.0,
            elevation: 0.0,
            shift: [0.0; 2],
            clip: None,
            hollow_width: None,
            is_adaptive: false,
        }
    }

    /// The size of a voxel along each axis.
    pub fn spacing(self, spacing: [f64; 3]) -> Self {
        Self { spacing, ..self }
    }

    /// In degrees. An azimuth of 90 looks from the patient's left. An elevation of 90 looks from
    /// above, with the face at the bottom.
    pub fn turned(self, azimuth: f64, elevation: f64) -> Self {
        Self { azimuth, elevation, ..self }
    }

    /// Moves the volume's centre this many pixels to the right and down from the picture's.
    pub fn shifted(self, right: f64, down: f64) -> Self {
        Self { shift: [right, down], ..self }
    }

    /// Removes all that is nearer to the camera than the place `[col, row, slice]`.
    pub fn clipped_at(self, index: [f64; 3]) -> Self {
        Self { clip: Some(index), ..self }
    }

    /// Where voxels are larger than pixels, casts rays two to four pixels apart, and for the pixels
    /// between only where those do not meet one smooth surface. That is several times quicker, but
    /// can miss a speck that is smaller than a voxel.
    pub fn adaptive(self) -> Self {
        Self { is_adaptive: true, ..self }
    }

    /// Darkens what lies deeper than its surroundings, in hollows up to about this wide. The width is
    /// in the unit of the spacing.
    pub fn darkening_hollows(self, width: f64) -> Self {
        Self { hollow_width: Some(width), ..self }
    }

    /// The directions to the picture's right, to its bottom and into it, each of length 1 along
    /// the volume's axes.
    pub fn directions(&self) -> [[f64; 3]; 3] {
        let (sin, cos) = self.azimuth.to_radians().sin_cos();
        let (rise, level) = self.elevation.to_radians().sin_cos();
        [[cos, sin, 0.0], [sin * rise, -cos * rise, level], [-sin * level, cos * level, rise]]
    }

    /// The pixels from one ray to the next, on a smooth surface.
    pub(super) fn stride(&self) -> usize {
        let voxel = self.finest_spacing() / self.pixel_size;
        if self.is_adaptive && voxel > 1.0 {
            (voxel.round() as usize).clamp(2, Self::MOST_STRIDE)
        } else {
            1
        }
    }

    pub(super) fn finest_spacing(&self) -> f64 {
        self.spacing.into_iter().fold(f64::INFINITY, f64::min)
    }
}
