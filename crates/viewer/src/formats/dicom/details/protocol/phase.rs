//! The phase encoding, from which a pipeline undoes an echo-planar image's distortion.

use crate::formats::dicom::describe::Image;
use crate::formats::dicom::details::facts::phase_axis;
use crate::formats::dicom::parse::{FrameElements, csa, ge, tags};
use crate::scan::Facts;

/// Where the direction is not sure, it gives only the axis.
pub fn phase_facts(described: &FrameElements, image: &Image) -> Facts {
    let axis = phase_axis(described);
    let direction = axis
        .zip(is_forward(described, image))
        .map(|(axis, is_forward)| [["i-", "i"], ["j-", "j"]][axis][usize::from(is_forward)]);
    let lines = axis.map(|axis| image.size[axis] as f64);
    let spacing = lines
        .and_then(|lines| echo_spacing(described, lines))
        .filter(|&seconds| seconds.is_normal() && seconds > 0.0);
    let readout = spacing.zip(lines).map(|(spacing, lines)| spacing * (lines - 1.0));
    vec![
        ("PhaseEncodingDirection", direction.into()),
        (
            "PhaseEncodingAxis",
            axis.filter(|_| direction.is_none()).map(|axis| ["i", "j"][axis]).into(),
        ),
        ("EffectiveEchoSpacing", spacing.into()),
        ("TotalReadoutTime", readout.into()),
    ]
}

/// Whether it runs towards higher columns, or higher rows.
fn is_forward(described: &FrameElements, image: &Image) -> Option<bool> {
    match described.maker() {
        "Siemens" => {
            let of_header =
                || Some(csa::numbers(described.file, "PhaseEncodingDirectionPositive")?[0]);
            Some(described.hint(tags::SIEMENS_PHASE_SIGN).or_else(of_header)? > 0.0)
        }
        "GE" if described.is_echo_planar() => {
            // These sequences have a switch of their own, and only that of epi_pepolar is known.
            let sequence = described.text(tags::GE_SEQUENCE).to_lowercase();
            if sequence.contains("pepolar") && !sequence.contains("epi_pepolar") {
                return None;
            }
            let of_sequence = match described.text(tags::PHASE_REORDERING).as_str() {
                "LINEAR" => false,
                "REVERSE_LINEAR" => true,
                "" => ge::is_phase_forward(described.file)?,
                _ => return None,
            };
            Some(of_sequence != image.is_reversed)
        }
        _ => None,
    }
}

/// The seconds from one line to the next, had each of the image's `lines` been taken in turn.
fn echo_spacing(described: &FrameElements, lines: f64) -> Option<f64> {
    match described.maker() {
        "Siemens" => {
            let of_header =
                || Some(csa::numbers(described.file, "BandwidthPerPixelPhaseEncode")?[0]);
            let own = described
                .double(tags::SIEMENS_PHASE_BANDWIDTH)
                .or(described.double(tags::PHASE_BANDWIDTH));
            Some(1.0 / (own.or_else(of_header)? * lines))
        }
        // Its bandwidth is that of a pixel as it was acquired, before any interpolation.
        "UIH" => {
            Some(1.0 / (described.double(tags::PHASE_BANDWIDTH)? * acquired_lines(described)?))
        }
        "GE" => echo_spacing_of_ge(described),
        _ => None,
    }
}

/// The matrix has the rows and columns of frequency, and then those of phase. One of each pair is 0.
fn acquired_lines(described: &FrameElements) -> Option<f64> {
    let matrix = described.file.shorts(tags::ACQUISITION_MATRIX);
    matrix.get(2..4)?.iter().max().map(|&lines| f64::from(lines))
}

/// GE gives the time between echoes. Acceleration takes a share of the matrix's lines, which is
/// rounded up to a multiple of 2, or of 4 with partial Fourier.
fn echo_spacing_of_ge(described: &FrameElements) -> Option<f64> {
    let file = described.file;
    let microseconds = f64::from(file.short(tags::GE_ECHO_SPACING)?.cast_signed());
    let share = file.hint(tags::GE_ACCELERATION).filter(|share| (0.01..=1.0).contains(share))?;
    let matrix = acquired_lines(described)?;
    let multiple = if file.has_term(tags::SCAN_OPTIONS, &["PFF"]) { 4.0 } else { 2.0 };
    let echoes = (matrix * share / multiple).ceil() * multiple;
    (matrix > 1.0).then(|| (echoes - 1.0) * microseconds / 1e6 / (matrix - 1.0))
}
