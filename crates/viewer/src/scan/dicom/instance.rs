//! What one image file says about itself.

use std::path::PathBuf;

use super::codec;
use super::elements::{Elements, Pixels, damaged};
use super::tags;
use crate::scan::geometry::Vec3;
use crate::scan::voxels::check_size;
use crate::scan::{Contrast, Linear, SPACINGS};

/// How a pixel's value lies in its bytes.
#[derive(Clone, Copy, PartialEq)]
pub struct Bits {
    pub allocated: u16,
    pub stored: u16,
    pub high: u16,
    pub signed: bool,
}

/// Where an image is in the patient.
#[derive(Clone, Copy)]
pub struct Pose {
    pub position: Vec3,
    /// Unit steps along a row, and down a column.
    pub across: Vec3,
    pub down: Vec3,
}

pub struct Instance {
    pub path: PathBuf,
    pub uid: String,
    pub series_uid: String,
    /// The modality and the series number, for the list of series.
    pub modality: String,
    pub series_number: Option<f64>,
    pub number: f64,
    /// `[cols, rows, frames]`.
    pub shape: [usize; 3],
    pub bits: Bits,
    pub scaling: Linear,
    pub pose: Option<Pose>,
    /// Between columns, and between rows.
    pub spacing: Option<[f64; 2]>,
    pub spacing_at_detector: bool,
    /// Between frames, and whether the file says which way they are stacked.
    pub gap: Option<f64>,
    pub gap_is_directed: bool,
    pub frame_offsets: Vec<f64>,
    pub contrast: Option<Contrast>,
    pub inverted: bool,
    /// Why its pixels cannot be shown, if they cannot. That only matters if its series is opened.
    pub unsupported: Option<String>,
}

impl Instance {
    pub fn new(path: PathBuf, elements: &Elements) -> Result<Self, String> {
        let short = |tag, name: &str| {
            elements.short(tag).ok_or_else(|| damaged(format_args!("it has no {name}")))
        };
        let one = |tag| Ok::<_, String>(elements.exactly(tag)?.map(|[value]| value));
        let frames = one(tags::NUMBER_OF_FRAMES)?.unwrap_or(1.0).max(1.0) as usize;
        let shape =
            [short(tags::COLUMNS, "Columns")?.into(), short(tags::ROWS, "Rows")?.into(), frames];
        check_size(shape, 1)?;

        let allocated = short(tags::BITS_ALLOCATED, "BitsAllocated")?;
        let stored = elements.short(tags::BITS_STORED).unwrap_or(allocated);
        if !(1..=allocated).contains(&stored) {
            return Err(damaged(format_args!("it claims to store {stored} bits in {allocated}")));
        }
        let high =
            elements.short(tags::HIGH_BIT).filter(|high| (stored - 1..allocated).contains(high));
        let signed = elements.short(tags::PIXEL_REPRESENTATION) == Some(1);
        let bits = Bits { allocated, stored, high: high.unwrap_or(stored - 1), signed };

        let slope =
            one(tags::RESCALE_SLOPE)?.or(one(tags::DOSE_SCALING)?).filter(|&slope| slope != 0.0);
        let believable = |[rows, cols]: [f64; 2]| {
            Some([cols, rows]).filter(|mm| mm.iter().all(|mm| SPACINGS.contains(mm)))
        };
        // The gap between rows comes first in the file.
        let spacing = elements.exactly(tags::PIXEL_SPACING)?.and_then(believable);
        let at_detector =
            elements.exactly(tags::IMAGER_PIXEL_SPACING).ok().flatten().and_then(believable);
        let gap = |tag| elements.hint(tag).filter(|mm| SPACINGS.contains(&mm.abs()));
        let window = elements.hint(tags::WINDOW_WIDTH).zip(elements.hint(tags::WINDOW_CENTER));
        let instance = Self {
            path,
            uid: elements.text(tags::INSTANCE_UID),
            series_uid: elements.text(tags::SERIES_UID),
            modality: elements.text(tags::MODALITY).chars().take(16).collect(),
            series_number: elements.hint(tags::SERIES_NUMBER),
            number: elements.hint(tags::INSTANCE_NUMBER).unwrap_or(0.0),
            shape,
            bits,
            scaling: Linear {
                slope: slope.unwrap_or(1.0),
                intercept: one(tags::RESCALE_INTERCEPT)?.unwrap_or(0.0),
            },
            pose: pose(elements)?,
            spacing: spacing.or(at_detector),
            spacing_at_detector: spacing.is_none() && at_detector.is_some(),
            gap: gap(tags::SPACING_BETWEEN_SLICES).or(gap(tags::SLICE_THICKNESS)),
            gap_is_directed: gap(tags::SPACING_BETWEEN_SLICES).is_some(),
            frame_offsets: elements.numbers(tags::GRID_FRAME_OFFSETS)?,
            contrast: window.and_then(|(width, level)| Contrast::new(width, level)),
            inverted: elements.text(tags::PHOTOMETRIC) == "MONOCHROME1",
            unsupported: unsupported(elements, bits)?,
        };
        match elements.pixels {
            _ if instance.unsupported.is_some() => Ok(instance),
            Pixels::Missing => Err(damaged("it has no pixels")),
            // Some writers pad the pixels. More than a row extra means that a side is wrong.
            Pixels::Native(length, _)
                if !(instance.bytes()..=instance.bytes() + instance.row_bytes())
                    .contains(&length) =>
            {
                Err(damaged(format_args!(
                    "it has {length} bytes of pixels, and needs {}",
                    instance.bytes()
                )))
            }
            _ => Ok(instance),
        }
    }

    fn row_bytes(&self) -> u64 {
        self.shape[0] as u64 * u64::from(self.bits.allocated / 8)
    }

    pub fn bytes(&self) -> u64 {
        self.row_bytes() * self.shape[1] as u64 * self.shape[2] as u64
    }

    /// Whether the two can be slices of one volume, if they are of one series.
    pub fn stacks_with(&self, other: &Self) -> bool {
        let alike = |a: Vec3, b: Vec3| (a - b).length() < 0.002;
        let same_way = match (self.pose, other.pose) {
            (Some(a), Some(b)) => alike(a.across, b.across) && alike(a.down, b.down),
            (a, b) => a.is_none() && b.is_none(),
        };
        let [mine, theirs] =
            [self.spacing, other.spacing].map(|spacing| spacing.unwrap_or([1.0; 2]));
        let same_pixels = (0..2).all(|i| (mine[i] / theirs[i] - 1.0).abs() < 0.002);
        self.shape == other.shape && self.shape[2] == 1 && same_way && same_pixels
    }
}

fn pose(elements: &Elements) -> Result<Option<Pose>, String> {
    let cosines = elements.exactly(tags::ORIENTATION)?.filter(|cosines| *cosines != [0.0; 6]);
    // Without a position, nothing says which way the slices are stacked.
    let Some((position, [a, b, c, x, y, z])) = elements.exactly(tags::POSITION)?.zip(cosines)
    else {
        return Ok(None);
    };
    let (across, down) = (Vec3([a, b, c]), Vec3([x, y, z]));
    let is_unit = |step: Vec3| (step.length() - 1.0).abs() < 0.02;
    if !(is_unit(across) && is_unit(down) && across.dot(down).abs() < 0.7) {
        return Err(damaged("its orientation is not two unit directions"));
    }
    Ok(Some(Pose { position: Vec3(position), across: across.unit(), down: down.unit() }))
}

fn unsupported(elements: &Elements, bits: Bits) -> Result<Option<String>, String> {
    let (syntax, photometric) = (elements.syntax()?, elements.text(tags::PHOTOMETRIC));
    let is_grey = photometric.is_empty() || photometric.starts_with("MONOCHROME");
    let kind = if !is_grey || elements.short(tags::SAMPLES_PER_PIXEL).unwrap_or(1) != 1 {
        "colour DICOM"
    } else if elements.has(tags::SHARED_GROUPS) || elements.has(tags::PER_FRAME_GROUPS) {
        "enhanced multi-frame DICOM"
    } else if elements.text(tags::IMAGE_TYPE).contains("MOSAIC") {
        "a DICOM mosaic"
    } else if elements.has(tags::MODALITY_LUT) {
        "DICOM with a modality lookup table"
    } else if ![8, 16, 32].contains(&bits.allocated) {
        "DICOM whose pixels are not of 8, 16 or 32 bits"
    } else {
        return Ok((!syntax.can_decode_all()).then(|| codec::unsupported(syntax)));
    };
    Ok(Some(format!(
        "is {kind}, which is not supported; convert it to NIfTI, with dcm2niix for example"
    )))
}
