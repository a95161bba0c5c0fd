//! When an image was taken, which tells it from the others at its place.

use dicom_core::Tag;

use crate::formats::dicom::parse::clock::Instant;
use crate::formats::dicom::parse::{FrameElements, tags};

/// Times are in seconds.
#[derive(Clone, Default)]
pub struct Moment {
    /// The dimension indices (PS3.3 C.7.6.17) before the first that counts echoes or b-values.
    pub indices: Vec<u32>,
    /// The rest, which say nothing of time.
    pub contrast_indices: Vec<u32>,
    pub temporal_position: Option<f64>,
    /// After the heartbeat, or after the first scan.
    pub trigger: Option<f64>,
    /// After the start of a PET series or of a cine loop.
    pub frame_time: Option<f64>,
    pub clock: Option<f64>,
    /// How long it took to gather.
    pub duration: Option<f64>,
    pub acquisition: f64,
}

impl Moment {
    pub fn of(frame: &FrameElements) -> Self {
        let longs = |tag| frame.with(tag).longs(tag);
        let mut indices = longs(tags::DIMENSION_INDICES);
        let first_of_contrast = first_contrast_dimension(frame).unwrap_or(usize::MAX);
        let contrast_indices = indices.split_off(first_of_contrast.min(indices.len()));
        let temporal_index = longs(tags::TEMPORAL_INDEX).pop().map(f64::from);
        let trigger = frame.double(tags::TRIGGER_DELAY).or(frame.hint(tags::TRIGGER_TIME));
        let [date, time] =
            [tags::ACQUISITION_DATE, tags::ACQUISITION_TIME].map(|tag| frame.text(tag));
        let clock = Instant::from_date_time(&frame.text(tags::FRAME_DATE_TIME), "")
            .or_else(|| Instant::from_date_time(&frame.text(tags::ACQUISITION_DATE_TIME), ""))
            .or_else(|| Instant::new(&date, &time, ""))
            .map(Instant::on_one_clock);
        // An MR frame's is that of the whole scan as often as its own.
        let of_enhanced =
            frame.double(tags::FRAME_DURATION).filter(|_| frame.text(tags::MODALITY) != "MR");
        let duration = frame.hint(tags::ACTUAL_FRAME_DURATION).or(of_enhanced);
        let seconds = |milliseconds: f64| milliseconds / 1000.0;
        Self {
            indices,
            contrast_indices,
            temporal_position: temporal_index.or(frame.hint(tags::TEMPORAL_POSITION)),
            trigger: trigger.map(seconds),
            frame_time: frame.hint(tags::FRAME_REFERENCE_TIME).map(seconds),
            clock,
            duration: duration.map(seconds).filter(|&duration| duration > 0.0),
            acquisition: frame.hint(tags::ACQUISITION_NUMBER).unwrap_or(0.0),
        }
    }
}

fn first_contrast_dimension(frame: &FrameElements) -> Option<usize> {
    const OF_CONTRAST: [Tag; 4] =
        [tags::MR_ECHO, tags::EFFECTIVE_ECHO_TIME, tags::MR_DIFFUSION, tags::B_VALUE];
    frame.file.items(tags::DIMENSIONS).iter().position(|dimension| {
        let pointers =
            [tags::DIMENSION_POINTER, tags::DIMENSION_GROUP].map(|tag| dimension.tags(tag));
        pointers.iter().flatten().any(|tag| OF_CONTRAST.contains(tag))
    })
}
