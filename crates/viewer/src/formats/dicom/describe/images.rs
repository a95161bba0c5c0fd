//! A file as a list of 2D images. After this, nothing knows a classic file from an enhanced one,
//! a mosaic or a nuclear medicine stack.

use std::cmp::Ordering;
use std::sync::Arc;

use dicom_core::Tag;
use itertools::Itertools;

use super::contrast::Contrast;
use super::header::Header;
use super::mapping::Mapping;
use super::moment::Moment;
use super::mosaic::Mosaic;
use super::pet::Pet;
use super::polarity;
use crate::formats::dicom::parse::{Elements, FrameElements, tags};
use crate::scan::Fault;
use crate::space::{SPACINGS, Vec3};

/// Where an image is in the patient.
#[derive(Clone, Copy)]
pub struct Pose {
    pub position: Vec3,
    /// Unit steps along a row, and down a column.
    pub across: Vec3,
    pub down: Vec3,
}

impl Pose {
    pub fn normal(self) -> Vec3 {
        self.across.cross(self.down).unit()
    }

    /// The axis of the world that its normal is nearest to.
    pub fn plane(self) -> usize {
        self.normal().0.map(f64::abs).into_iter().position_max_by(f64::total_cmp).unwrap_or(2)
    }
}

#[derive(Clone)]
pub struct Image {
    pub file: Arc<Header>,
    /// Which of the file's stored frames it is in, and its top left pixel there.
    pub frame: usize,
    pub corner: [usize; 2],
    /// `[cols, rows]`.
    pub size: [usize; 2],
    /// Whether its phase encoding was reversed, and its rows are stored from last to first.
    pub is_reversed: bool,
    pub pose: Option<Pose>,
    /// Whether the file only implies which way its slices follow one another.
    pub is_direction_assumed: bool,
    /// For an image with no pose, which of its file's slices it is.
    pub slice: usize,
    /// Between columns, and between rows.
    pub spacing: Option<[f64; 2]>,
    pub is_spacing_at_detector: bool,
    /// Between slices, for when positions do not show it, and whether they are made up.
    pub gap: Option<f64>,
    pub is_gap_assumed: bool,
    pub thickness: Option<f64>,
    pub mapping: Mapping,
    pub moment: Moment,
    pub contrast: Contrast,
    pub pet: Option<Arc<Pet>>,
}

impl Image {
    /// The order in which the scanner numbered its images.
    pub fn by_number(&self, other: &Self) -> Ordering {
        let numbers = self.file.instance_number.total_cmp(&other.file.instance_number);
        numbers.then(self.frame.cmp(&other.frame))
    }
}

impl FrameElements<'_> {
    /// Nuclear medicine keeps its position and orientation with the detector.
    fn placing<const N: usize>(&self, tag: Tag) -> Result<Option<[f64; N]>, Fault> {
        match (self.exactly(tag)?, self.file.items(tags::DETECTORS)) {
            (None, [detector, ..]) if self.file.has(tags::SLICE_VECTOR) => detector.exactly(tag),
            (found, _) => Ok(found),
        }
    }

    fn directions(&self) -> Result<Option<[Vec3; 2]>, Fault> {
        let cosines = self.placing(tags::ORIENTATION)?.filter(|cosines| *cosines != [0.0; 6]);
        let Some([a, b, c, x, y, z]) = cosines else { return Ok(None) };
        let [across, down] = [[a, b, c], [x, y, z]].map(Vec3::from_lps);
        let is_unit = |step: Vec3| (step.length() - 1.0).abs() < 0.02;
        if !(is_unit(across) && is_unit(down) && across.dot(down).abs() < 0.7) {
            return Err(Fault::damaged("its orientation is not two unit directions"));
        }
        Ok(Some([across.unit(), down.unit()]))
    }

    /// Without a position, nothing says which way the slices are stacked.
    fn pose(&self) -> Result<Option<Pose>, Fault> {
        let Some(position) = self.placing(tags::POSITION)?.map(Vec3::from_lps) else {
            return Ok(None);
        };
        Ok(self.directions()?.map(|[across, down]| Pose { position, across, down }))
    }

    fn image(&self, file: &Arc<Header>) -> Result<Image, Fault> {
        // The gap between rows comes first in the file.
        let believable = |[rows, cols]: [f64; 2]| {
            Some([cols, rows]).filter(|mm| mm.iter().all(|mm| SPACINGS.contains(mm)))
        };
        let spacing = self.exactly(tags::PIXEL_SPACING)?.and_then(believable);
        let at_detector =
            self.exactly(tags::IMAGER_PIXEL_SPACING).ok().flatten().and_then(believable);
        let length = |tag| self.hint(tag).filter(|mm| SPACINGS.contains(&mm.abs()));
        Ok(Image {
            file: Arc::clone(file),
            frame: self.frame,
            corner: [0, 0],
            size: [file.encoding.shape[0], file.encoding.shape[1]],
            is_reversed: polarity::is_reversed(self) == Ok(true),
            pose: self.pose()?,
            is_direction_assumed: false,
            slice: self.frame,
            spacing: spacing.or(at_detector),
            is_spacing_at_detector: spacing.is_none() && at_detector.is_some(),
            gap: length(tags::SPACING_BETWEEN_SLICES).or(length(tags::SLICE_THICKNESS)),
            is_gap_assumed: false,
            thickness: length(tags::SLICE_THICKNESS),
            mapping: Mapping::of(self, file)?,
            moment: Moment::of(self),
            contrast: Contrast::of(self),
            pet: Pet::of(self).map(Arc::new),
        })
    }
}

pub fn images_of(mut header: Header, elements: &Elements) -> Result<Vec<Image>, Fault> {
    let frames = header.encoding.shape[2];
    let described = elements.items(tags::PER_FRAME_GROUPS).len();
    if described > 0 && described < frames {
        return Err(Fault::damaged(format_args!(
            "it describes {described} of its {frames} frames"
        )));
    }
    if described == 0 && frames > 1 << 16 {
        return Err(Fault::damaged(format_args!("it claims {frames} frames")));
    }
    let first = FrameElements::new(elements, 0);
    let directions = if frames == 1 { first.directions().ok().flatten() } else { None };
    let steps = directions.zip(first.exactly(tags::PIXEL_SPACING)?);
    let steps =
        steps.map(|([across, down], [row_gap, col_gap])| [across * col_gap, down * row_gap]);
    let [cols, rows, _] = header.encoding.shape;
    let mosaic = Mosaic::of(elements, [cols, rows], steps).unwrap_or_else(|fault| {
        header.unsupported.get_or_insert(fault);
        None
    });

    header.unsupported = header.unsupported.or(polarity::is_reversed(&first).err());

    let file = Arc::new(header);
    let image = first.image(&file)?;
    if let Some((mosaic, directions)) = mosaic.zip(directions) {
        Ok(tiles(&image, &mosaic, directions))
    } else if frames == 1 {
        Ok(vec![image])
    } else if described > 0 {
        (0..frames).map(|frame| FrameElements::new(elements, frame).image(&file)).collect()
    } else {
        plain_frames(&image, elements, first.hint(tags::SPACING_BETWEEN_SLICES).is_some())
    }
}

fn tiles(sheet: &Image, mosaic: &Mosaic, [across, down]: [Vec3; 2]) -> Vec<Image> {
    let [cols, rows] = mosaic.size;
    let tile = |(index, &position): (usize, &Vec3)| Image {
        corner: [index % mosaic.tiles_across * cols, index / mosaic.tiles_across * rows],
        size: mosaic.size,
        pose: Some(Pose { position, across, down }),
        ..sheet.clone()
    };
    mosaic.positions.iter().enumerate().map(tile).collect()
}

/// The frames of a file that describes only its first. The others follow it in space or in time.
fn plain_frames(
    first: &Image,
    elements: &Elements,
    is_gap_directed: bool,
) -> Result<Vec<Image>, Fault> {
    let frames = first.file.encoding.shape[2];
    let slice_numbers = elements.shorts(tags::SLICE_VECTOR);
    let offsets = elements.numbers(tags::GRID_FRAME_OFFSETS)?;
    let has_offsets = offsets.len() == frames && first.pose.is_some();
    let is_time = !has_offsets && runs_in_time(elements);
    let times = frame_times(elements, frames).filter(|_| is_time);
    let image = |frame: usize| {
        let slice = match slice_numbers.get(frame) {
            Some(number) if slice_numbers.len() == frames => usize::from(*number).saturating_sub(1),
            _ if is_time => 0,
            _ => frame,
        };
        let height = match has_offsets {
            true => offsets[frame] - offsets[0],
            false => first.gap.unwrap_or(1.0) * slice as f64,
        };
        let is_stacked = !has_offsets && !is_time;
        Image {
            frame,
            slice,
            pose: first
                .pose
                .map(|pose| Pose { position: pose.position + pose.normal() * height, ..pose }),
            is_direction_assumed: is_stacked && first.pose.is_some() && !is_gap_directed,
            is_gap_assumed: is_stacked && first.gap.is_none(),
            moment: Moment {
                frame_time: times.as_ref().map(|times| times[frame]),
                ..first.moment.clone()
            },
            ..first.clone()
        }
    };
    Ok((0..frames).map(image).collect())
}

/// Each frame's seconds after the first. The vector holds the steps between them (PS3.3 C.7.6.5.1).
fn frame_times(elements: &Elements, frames: usize) -> Option<Vec<f64>> {
    let mut steps = elements.numbers(tags::FRAME_TIME_VECTOR).unwrap_or_default();
    if steps.len() != frames {
        steps = vec![elements.hint(tags::FRAME_TIME)?; frames];
    }
    let mut milliseconds = -steps[0];
    let time = |step: f64| {
        milliseconds += step;
        milliseconds / 1000.0
    };
    Some(steps.into_iter().map(time).collect())
}

/// Whether the frame pointer names times, or nuclear medicine's phases, angles and energies.
fn runs_in_time(elements: &Elements) -> bool {
    let pointers = elements.tags(tags::FRAME_POINTER);
    if pointers.is_empty() {
        return elements.has(tags::FRAME_TIME) || elements.has(tags::FRAME_TIME_VECTOR);
    }
    pointers.into_iter().all(|tag| {
        [tags::FRAME_TIME, tags::FRAME_TIME_VECTOR].contains(&tag)
            || (tag.group() == tags::SLICE_VECTOR.group() && tag != tags::SLICE_VECTOR)
    })
}
