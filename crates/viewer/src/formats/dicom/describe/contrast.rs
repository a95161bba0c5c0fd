//! How an image was taken, which tells it from the others of its place and time.

use super::field_map::is_field_map;
use crate::formats::dicom::parse::{FrameElements, tags};
use crate::space::Vec3;

/// Up to this b-value an image is a reference, which needs no direction.
pub const GREATEST_REFERENCE: f64 = 50.0;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct Contrast {
    pub part: Part,
    pub echo: Echo,
    pub b_value: Option<f64>,
    /// The direction of diffusion, in thousandths.
    pub gradient: Option<[i16; 3]>,
}

/// Of the complex signal (PS3.3 C.8.13.3.1.5).
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Part {
    Magnitude,
    Real,
    Imaginary,
    Phase,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct Echo {
    pub milliseconds: Option<f64>,
    pub number: Option<f64>,
}

impl Contrast {
    pub fn of(frame: &FrameElements) -> Self {
        let image_type = frame.text(tags::IMAGE_TYPE);
        let component = frame.text(tags::COMPLEX_COMPONENT);
        let mut kinds = [component.as_str()].into_iter().chain(image_type.split('\\').skip(2));
        let part = kinds.find_map(|kind| match kind.trim() {
            "MAGNITUDE" => Some(Part::Magnitude),
            "R" | "REAL" => Some(Part::Real),
            "I" | "IMAGINARY" => Some(Part::Imaginary),
            "P" | "PHASE" => Some(Part::Phase),
            _ => None,
        });
        let of_ge = || {
            let is_ge = frame.maker() == "GE" && frame.text(tags::MODALITY) == "MR";
            let code = frame.file.short(tags::GE_PART).filter(|_| is_ge)?;
            [Part::Magnitude, Part::Phase, Part::Real, Part::Imaginary]
                .get(usize::from(code))
                .copied()
        };
        let part = if is_field_map(frame) { Some(Part::Real) } else { part.or_else(of_ge) };
        let (private_b_value, private_gradient) = match frame.maker() {
            "Philips" => (frame.file.float(tags::PHILIPS_B_VALUE), frame.philips_gradient()),
            "UIH" => (frame.file.double(tags::UIH_B_VALUE), None),
            _ => (
                frame.hint(tags::SIEMENS_B_VALUE).filter(|_| image_type.contains("DIFFUSION")),
                None,
            ),
        };
        Self {
            part: part.unwrap_or(Part::Magnitude),
            echo: Echo {
                milliseconds: frame
                    .double(tags::EFFECTIVE_ECHO_TIME)
                    .or(frame.hint(tags::ECHO_TIME)),
                number: frame.hint(tags::ECHO_NUMBER),
            },
            b_value: frame.double(tags::B_VALUE).or(private_b_value),
            gradient: frame
                .gradient()
                .or(private_gradient)
                .map(|parts| parts.map(|part| (1000.0 * part).round() as i16)),
        }
    }

    /// Whether they could be slices of one volume. Some makers work out each slice's own weighting.
    pub fn is_like(&self, other: &Self) -> bool {
        let are_near = |a: f64, b: f64, least: f64| (a - b).abs() <= (0.05 * a.max(b)).max(least);
        let is_same_echo = match (self.echo.milliseconds, other.echo.milliseconds) {
            (Some(a), Some(b)) if self.echo.number == other.echo.number => are_near(a, b, 0.0),
            (Some(a), Some(b)) => a == b,
            _ => self.echo.number == other.echo.number,
        };
        let [b_value, other_b_value] = [self, other].map(|one| one.b_value.unwrap_or(0.0));
        let [way, other_way] =
            [self, other].map(|one| Vec3(one.gradient.unwrap_or_default().map(f64::from)) * 0.001);
        // A gradient and its opposite weigh alike.
        let turn = (way - other_way).length().min((way + other_way).length());
        self.part == other.part
            && is_same_echo
            && are_near(b_value, other_b_value, 10.0)
            && (turn < 0.1 || b_value <= GREATEST_REFERENCE)
    }
}

impl Part {
    pub fn name(self) -> &'static str {
        match self {
            Self::Magnitude => "magnitude",
            Self::Real => "real part",
            Self::Imaginary => "imaginary part",
            Self::Phase => "phase",
        }
    }
}

impl Echo {
    pub fn name(self) -> String {
        match (self.milliseconds, self.number) {
            (Some(milliseconds), _) => format!("echo at {} ms", milliseconds as f32),
            (None, Some(number)) => format!("echo {number}"),
            (None, None) => "unknown echo".into(),
        }
    }
}
