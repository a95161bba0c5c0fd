//! From an image's stored values to real ones, and their unit. DICOM has three ways to say it.

use super::field_map::is_field_map;
use super::header::Header;
use super::real_world::{Pieces, RealWorld, unit_code};
use super::units;
use crate::formats::dicom::parse::{FrameElements, tags};
use crate::scan::{Fault, Rescale};

#[derive(Clone)]
pub struct Mapping {
    pub rescale: Rescale,
    /// Empty if it is not known.
    pub unit: String,
    /// From the values that the file's window is given in to real ones.
    pub from_window: Rescale,
    pub philips_scale: Option<PhilipsScale>,
    /// In place of the rescale, where real values are not on one straight line.
    pub curve: Option<Pieces>,
}

/// The signal is a real value over the product of the two slopes.
#[derive(Clone, Copy)]
pub struct PhilipsScale {
    pub rescale: Rescale,
    /// From the signal to stored values.
    pub slope: f64,
    /// A map that is made from images of the signal, such as an ADC map or a field map, has its own unit.
    pub is_of_signal: bool,
}

impl Mapping {
    pub fn of(frame: &FrameElements, file: &Header) -> Result<Self, Fault> {
        let plain = |rescale, unit: String| Self {
            rescale,
            unit,
            from_window: Rescale::IDENTITY,
            philips_scale: philips_scale(frame, rescale),
            curve: None,
        };
        if file.encoding.is_color() {
            return Ok(plain(Rescale::IDENTITY, String::new()));
        }
        let unit = named_unit(frame, file);
        if file.has_modality_table {
            return Ok(plain(Rescale::IDENTITY, unit));
        }
        let number = |tag| frame.with(tag).number(tag);
        // PS3.3 C.8.8.3: this alone gives the dose. A dose has no rescale, whatever its writer adds.
        if let Some(slope) = number(tags::DOSE_SCALING)?.filter(|&slope| slope != 0.0) {
            return Ok(plain(Rescale { slope, intercept: 0.0 }, unit));
        }
        let rescale = Rescale {
            slope: number(tags::RESCALE_SLOPE)?.filter(|&slope| slope != 0.0).unwrap_or(1.0),
            intercept: number(tags::RESCALE_INTERCEPT)?.unwrap_or(0.0),
        };
        // A rescale that has a unit gives real values already, and any mapping is an alternative.
        let mappings = frame.group(tags::REAL_WORLD_MAPPINGS);
        if mappings.is_empty() || !unit.is_empty() {
            return Ok(plain(rescale, unit));
        }
        let read =
            || RealWorld::of(mappings, file.encoding.bits.signed || file.encoding.bits.is_float);
        let real_world = match frame.has_own(tags::REAL_WORLD_MAPPINGS) {
            true => read(),
            false => file.shared_mapping.get_or_init(read).clone(),
        };
        let code = unit_code(&mappings[0]);
        // Philips's mapping names no unit, and its rescale gives what the scanner shows. UCUM's 1 is a ratio's unit.
        let (unit, is_ratio) = (units::in_words(&code, ""), code == "1");
        Ok(match real_world? {
            None => plain(rescale, String::new()),
            Some(_) if unit.is_empty() && !is_ratio && rescale != Rescale::IDENTITY => {
                plain(rescale, unit)
            }
            Some(RealWorld::Line(real)) => {
                let slope = real.slope / rescale.slope;
                let from_window = Rescale { slope, intercept: real.apply(rescale.undo(0.0)) };
                Self { from_window, ..plain(real, unit) }
            }
            Some(RealWorld::Curve(pieces)) => {
                Self { curve: Some(pieces), ..plain(Rescale::IDENTITY, unit) }
            }
        })
    }

    #[inline]
    pub fn real_value(&self, stored: f64) -> f64 {
        self.curve.as_ref().map_or(self.rescale.apply(stored), |curve| curve.at(stored))
    }

    pub fn multiply(&mut self, factor: f64) {
        for line in [&mut self.rescale, &mut self.from_window] {
            *line = Rescale { slope: line.slope * factor, intercept: line.intercept * factor };
        }
    }
}

fn named_unit(frame: &FrameElements, file: &Header) -> String {
    if is_field_map(frame) {
        return "Hz".into();
    }
    let table =
        frame.file.items(tags::MODALITY_TABLES).first().map(|table| table.text(tags::TABLE_TYPE));
    let named = [tags::PET_UNITS, tags::DOSE_UNITS, tags::RESCALE_TYPE].map(|tag| frame.text(tag));
    match table.into_iter().chain(named).find(|name| !name.is_empty()) {
        Some(name) => units::in_words(&name, &frame.text(tags::SUV_TYPE)),
        // PS3.3 C.8.2.1: a CT names its unit only if that is another.
        None if file.modality == "CT" => "HU".into(),
        None => String::new(),
    }
}

fn philips_scale(image: &FrameElements, rescale: Rescale) -> Option<PhilipsScale> {
    let own = image.group(tags::PHILIPS_FRAME).first();
    let holder = own.filter(|own| own.has(tags::PHILIPS_SCALE_SLOPE)).unwrap_or(image.file);
    let slope = holder.float(tags::PHILIPS_SCALE_SLOPE).filter(|&slope| slope > 0.0)?;
    let is_of_signal = holder.has_term(tags::IMAGE_TYPE, &["M", "R", "I"]);
    (image.maker() == "Philips").then_some(PhilipsScale { rescale, slope, is_of_signal })
}
