//! What a PET image says that its SUV depends on. None of it is judged here, or shown anywhere.

use crate::formats::dicom::parse::clock::Instant;
use crate::formats::dicom::parse::{Elements, FrameElements, tags};

/// In seconds, by the nuclide's old and new SNOMED codes (PS3.16 CID 4020).
const HALF_LIVES: [([&str; 2], f64); 9] = [
    (["C-105A1", "40565003"], 1221.8),    // Carbon 11
    (["C-107A1", "21576001"], 597.9),     // Nitrogen 13
    (["C-B1038", "129504001"], 122.24),   // Oxygen 15
    (["C-111A1", "77004003"], 6586.2),    // Fluorine 18
    (["C-127A2", "3932008"], 45_724.0),   // Copper 64
    (["C-131A3", "35337001"], 4062.6),    // Gallium 68
    (["C-159A2", "79197006"], 75.45),     // Rubidium 82
    (["C-168A4", "63360001"], 282_276.0), // Zirconium 89
    (["C-114A5", "40937006"], 360_806.0), // Iodine 124
];

pub struct Pet {
    pub exam: Exam,
    pub series_time: Option<Instant>,
    /// When its own acquisition began.
    pub start: Option<Instant>,
    /// The moment to which it is corrected for decay, in an enhanced file.
    pub corrected_to: Option<Instant>,
    /// The same, by GE's or Siemens's own tag. Anonymisers leave those dates behind, so it has none.
    pub makers_start: Option<Instant>,
    /// Philips's, from counts. Zero says that there is no way.
    pub suv_scale: Option<f64>,
    pub activity_scale: Option<f64>,
    pub dose_calibration: Option<f64>,
}

/// What all the images of a series must agree on. Each number is as it was entered.
#[derive(PartialEq)]
pub struct Exam {
    pub weight: Option<f64>,
    pub height: Option<f64>,
    pub sex: String,
    pub suv_type: String,
    pub tracers: usize,
    pub dose: Option<f64>,
    pub half_life: Option<f64>,
    pub injection: Option<Instant>,
    /// The older tag for the same, which has no date.
    pub injection_time: Option<Instant>,
    pub decay: Option<DecayCorrection>,
    /// The terms of Corrected Image, if the file has any.
    corrections: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum DecayCorrection {
    None,
    ToStart,
    ToInjection,
    ToStatedTime,
}

impl Pet {
    pub fn of(frame: &FrameElements) -> Option<Self> {
        let file = frame.file;
        if file.text(tags::MODALITY) != "PT" {
            return None;
        }
        let zone = file.text(tags::TIME_ZONE);
        let whole = |tag| Instant::from_date_time(&frame.text(tag), &zone);
        let in_parts = |date, time| Instant::new(&file.text(date), &file.text(time), &zone);
        let of_philips = |tag| file.hint(tag).filter(|_| frame.maker() == "Philips");
        let makers_start = match frame.maker() {
            "GE" => whole(tags::GE_SCAN_DATE_TIME),
            "Siemens" => whole(tags::SIEMENS_DECAY_DATE_TIME),
            _ => None,
        };
        Some(Self {
            exam: Exam::of(file, &zone),
            series_time: in_parts(tags::SERIES_DATE, tags::SERIES_TIME),
            start: whole(tags::FRAME_DATE_TIME)
                .or_else(|| in_parts(tags::ACQUISITION_DATE, tags::ACQUISITION_TIME))
                .or_else(|| whole(tags::ACQUISITION_DATE_TIME).filter(|_| frame.is_alone())),
            corrected_to: whole(tags::DECAY_DATE_TIME),
            makers_start: makers_start.map(Instant::without_date),
            suv_scale: of_philips(tags::PHILIPS_SUV_SCALE),
            activity_scale: of_philips(tags::PHILIPS_ACTIVITY_SCALE),
            dose_calibration: frame.hint(tags::DOSE_CALIBRATION),
        })
    }
}

impl Exam {
    fn of(file: &Elements, zone: &str) -> Self {
        let (tracers, none) = (file.items(tags::TRACERS), Elements::default());
        let tracer = tracers.first().unwrap_or(&none);
        let given = |holder: &Elements, tag| holder.hint(tag).filter(|&number| number != 0.0);
        let [date_time, time] =
            [tags::INJECTION_DATE_TIME, tags::INJECTION_TIME].map(|tag| tracer.text(tag));
        let injection = Instant::from_date_time(&date_time, zone)
            .or_else(|| Instant::new(&date_time, &time, zone));
        let stated = [tags::DECAY_CORRECTION, tags::IS_DECAY_CORRECTED].map(|tag| file.text(tag));
        let decay = match stated.each_ref().map(String::as_str) {
            ["START", _] => Some(DecayCorrection::ToStart),
            ["ADMIN", _] => Some(DecayCorrection::ToInjection),
            ["NONE", _] | ["", "NO"] => Some(DecayCorrection::None),
            ["", "YES"] => Some(DecayCorrection::ToStatedTime),
            _ => None,
        };
        Self {
            weight: given(file, tags::PATIENT_WEIGHT),
            height: given(file, tags::PATIENT_HEIGHT),
            sex: file.text(tags::PATIENT_SEX),
            suv_type: file.text(tags::SUV_TYPE),
            tracers: tracers.len(),
            dose: given(tracer, tags::TOTAL_DOSE),
            half_life: given(tracer, tags::HALF_LIFE).or_else(|| half_life_by_code(tracer)),
            injection,
            injection_time: Instant::new("", &time, zone),
            decay,
            corrections: corrections(file),
        }
    }

    /// Whether a correction was made, by its term in Corrected Image, unless the file lists none.
    pub fn is_corrected(&self, term: &str) -> Option<bool> {
        (!self.corrections.is_empty()).then(|| self.corrections.iter().any(|own| own == term))
    }
}

fn half_life_by_code(tracer: &Elements) -> Option<f64> {
    let code = tracer.items(tags::NUCLIDE_CODES).first()?.text(tags::CODE_VALUE);
    HALF_LIVES.iter().find(|(codes, _)| codes.contains(&code.as_str())).map(|&(_, seconds)| seconds)
}

/// An enhanced file says yes or no to each, and a no is kept as an empty term.
fn corrections(file: &Elements) -> Vec<String> {
    if file.has(tags::IS_ATTENUATION_CORRECTED) {
        let flags = [(tags::IS_ATTENUATION_CORRECTED, "ATTN"), (tags::IS_DECAY_CORRECTED, "DECY")];
        return flags
            .map(|(tag, term)| if file.text(tag) == "YES" { term } else { "" }.into())
            .into();
    }
    file.text(tags::CORRECTIONS).split_terminator('\\').map(|term| term.trim().into()).collect()
}
