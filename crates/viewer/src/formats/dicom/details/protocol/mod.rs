//! A series' protocol under BIDS's names. Every field is a number or one of a few fixed words, so
//! none can carry a name, an ID or a date.

mod files;
mod ge_slices;
mod phase;
mod slicing;
mod stated_slices;

use std::f64::consts::TAU;

use itertools::Itertools;

use super::facts;
use crate::formats::dicom::describe::{Image, Part, find_low_traces, weighting};
use crate::formats::dicom::parse::{FrameElements, csa, tags};
use crate::scan::{Error, Fact, Facts, FrameProtocol, Protocol, Weighting, shared_facts};
use files::Files;
use slicing::Slicing;

/// `frames` has the slices of each frame.
pub fn protocol(frames: &[Vec<Image>]) -> Result<Protocol, Error> {
    let (mut files, mut protocol) = (Files::default(), Protocol::default());
    for slices in frames {
        protocol.frames.push(frame_protocol(slices, &mut files)?);
        protocol.weightings.push(frame_weighting(slices, &mut files)?);
    }
    let first = files.describe(&frames[0][0])?;
    if first.maker() == "Philips" {
        find_low_traces(&mut protocol.weightings);
    }
    // GE keeps other things in the tag of the b-value too.
    let is_anatomical = frames.len() == 1 && first.maker() == "GE" && !first.is_echo_planar();
    if is_anatomical || !protocol.weightings.iter().copied().any(is_weighted) {
        protocol.weightings.clear();
    }

    // The first frame of some multiband sequences has the times of its single-band reference.
    let slices = &frames[1.min(frames.len() - 1)];
    let Slicing { times, bands } = slicing(slices, frames.len() > 1, &mut files)?;
    let bands = Fact::from(bands.filter(|&bands| bands > 1).map(|bands| bands as f64));
    for frame in &mut protocol.frames {
        frame.facts.push(("MultibandAccelerationFactor", bands.clone()));
    }
    let first = files.describe(&slices[0])?;
    if frames.len() > 1 && first.is_echo_planar() {
        let has_direction = protocol.frames[0]
            .grid_facts
            .iter()
            .any(|(name, fact)| *name == "PhaseEncodingDirection" && *fact != Fact::Unknown);
        let unknown = [("PhaseEncodingDirection", has_direction), ("SliceTiming", times.is_some())];
        let names =
            unknown.iter().filter(|(_, is_known)| !is_known).map(|(name, _)| name).join(" or ");
        protocol.doubts.extend((!names.is_empty()).then(|| {
            format!("Its sidecar has no {names}, which its files do not give in a known way")
        }));
    }
    let in_microseconds = |seconds: f64| (seconds * 1e6).round() / 1e6;
    protocol.slice_times = times.map(|times| times.into_iter().map(in_microseconds).collect());
    Ok(protocol)
}

fn slicing<'a>(
    slices: &'a [Image],
    is_series: bool,
    files: &mut Files<'a>,
) -> Result<Slicing, Error> {
    let first = files.describe(&slices[0])?;
    match first.maker() {
        _ if first.text(tags::MODALITY) != "MR" || first.text(tags::ACQUISITION_TYPE) == "3D" => {
            Ok(Slicing::default())
        }
        "GE" => Ok(ge_slices::slicing(&first, slices, is_series)),
        "Siemens" | "UIH" => stated_slices::slicing(slices, files),
        _ => Ok(Slicing::default()),
    }
}

/// What the slices at both ends agree on.
fn frame_protocol<'a>(slices: &'a [Image], files: &mut Files<'a>) -> Result<FrameProtocol, Error> {
    let (mut facts, mut of_grid) = (Vec::new(), Vec::new());
    for image in [&slices[slices.len() - 1], &slices[0]] {
        let described = files.describe(image)?;
        facts.push(
            [series_facts(&described), echo_facts(&described, image), scale_facts(image)].concat(),
        );
        of_grid.push(grid_facts(&described, image));
    }
    Ok(FrameProtocol {
        facts: shared_facts(facts),
        grid_facts: shared_facts(of_grid),
        duration: slices.iter().map(|image| image.moment.duration).all_equal_value().ok().flatten(),
    })
}

fn is_weighted(weighting: Weighting) -> bool {
    match weighting {
        Weighting::Directed(b, _) | Weighting::Unknown(Some(b), _) => b > 0.0,
        Weighting::Unknown(None, why) => !why.is_empty(),
        Weighting::Trace(_) | Weighting::Derived => true,
    }
}

/// That of the first slice, which the rest of a weighted frame must share.
fn frame_weighting<'a>(slices: &'a [Image], files: &mut Files<'a>) -> Result<Weighting, Error> {
    let first = weighting(&files.describe(&slices[0])?, slices[0].pose);
    for image in slices[1..].iter().filter(|_| is_weighted(first)) {
        let is_alike = match (first, weighting(&files.describe(image)?, image.pose)) {
            (Weighting::Directed(b, way), Weighting::Directed(other_b, other)) => {
                (b - other_b).abs() < 1.0 && (way - other).length() < 0.01
            }
            (first, other) => first == other,
        };
        if !is_alike {
            return Ok(Weighting::Unknown(None, "the slices of a frame differ in their weighting"));
        }
    }
    Ok(first)
}

fn series_facts(image: &FrameElements) -> Facts {
    let among = |tag, words: &[&str]| {
        Fact::from(words.iter().copied().find(|&word| image.text(tag) == word))
    };
    let above_zero = |number: Option<f64>| Fact::from(number.filter(|&number| number > 0.0));
    let [repetition, echo, inversion] = facts::times(image).map(above_zero);
    vec![
        ("Modality", among(tags::MODALITY, &["MR", "CT", "PT", "NM", "US"])),
        ("Manufacturer", image.maker().into()),
        ("MRAcquisitionType", among(tags::ACQUISITION_TYPE, &["2D", "3D"])),
        (
            "PatientPosition",
            among(
                tags::PATIENT_POSITION,
                &["HFS", "HFP", "HFDL", "HFDR", "FFS", "FFP", "FFDL", "FFDR"],
            ),
        ),
        ("SeriesNumber", image.hint(tags::SERIES_NUMBER).into()),
        ("PixelBandwidth", image.hint(tags::PIXEL_BANDWIDTH).into()),
        ("MagneticFieldStrength", above_zero(image.hint(tags::FIELD_STRENGTH))),
        ("SliceThickness", above_zero(image.hint(tags::SLICE_THICKNESS))),
        ("RepetitionTime", repetition),
        ("EchoTime", echo),
        ("InversionTime", inversion),
        ("FlipAngle", above_zero(image.hint(tags::FLIP_ANGLE))),
        ("KVP", above_zero(image.hint(tags::KVP))),
    ]
}

/// A field map is made from two echoes. Siemens stores the difference of their phases, and GE hertz.
fn echo_facts(described: &FrameElements, image: &Image) -> Facts {
    let echoes = || match described.maker() {
        "Siemens" if image.contrast.part == Part::Phase => {
            let [first, second] = ["alTE[0]", "alTE[1]"].map(|name| csa::setting(described, name));
            Some([first? / 1e6, second? / 1e6])
        }
        // GE keeps the hertz of a radian, negated, in a tag that is meant for flow.
        "GE" if image.mapping.unit == "Hz" => {
            let first = image.contrast.echo.milliseconds? / 1000.0;
            let scale = described.hint(tags::GE_VELOCITY_SCALE).filter(|&scale| scale < 0.0)?;
            Some([first, first - 1.0 / (TAU * scale)])
        }
        _ => None,
    };
    let echoes =
        echoes().filter(|&[first, second]| 0.0 < first && first < second && second.is_finite());
    let echo = |rank: usize| echoes.map(|echoes| echoes[rank]).into();
    vec![("EchoTime1", echo(0)), ("EchoTime2", echo(1))]
}

/// Philips's values over the product of the two slopes can be compared from one scan to another.
fn scale_facts(image: &Image) -> Facts {
    let scale = image.mapping.philips_scale;
    vec![
        ("PhilipsRescaleSlope", scale.map(|scale| scale.rescale.slope).into()),
        ("PhilipsRescaleIntercept", scale.map(|scale| scale.rescale.intercept).into()),
        ("PhilipsScaleSlope", scale.map(|scale| scale.slope).into()),
        ("UsePhilipsFloatNotDisplayScaling", scale.map(|_| 0.0).into()),
    ]
}

fn grid_facts(described: &FrameElements, image: &Image) -> Facts {
    let spacing = described.hint(tags::SPACING_BETWEEN_SLICES).map(f64::abs);
    [vec![("SpacingBetweenSlices", spacing.into())], phase::phase_facts(described, image)].concat()
}
