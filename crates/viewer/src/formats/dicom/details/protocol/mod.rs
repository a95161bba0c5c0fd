//! A series' protocol under BIDS's names. Every field is a number or one of a few fixed words, so
//! none can carry a name, an ID or a date.

use std::path::Path;

use itertools::Itertools;

use super::facts;
use crate::formats::dicom::describe::{Image, find_low_traces, weighting};
use crate::formats::dicom::parse::{Elements, FrameElements, Parser, csa, tags};
use crate::scan::{Error, Fact, Facts, FrameProtocol, Protocol, Weighting, shared_facts};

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
    let times = slice_times(slices, &mut files)?;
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
    protocol.slice_times = times;
    Ok(protocol)
}

/// What the slices at both ends agree on.
fn frame_protocol<'a>(slices: &'a [Image], files: &mut Files<'a>) -> Result<FrameProtocol, Error> {
    let (mut facts, mut of_grid) = (Vec::new(), Vec::new());
    for image in [&slices[slices.len() - 1], &slices[0]] {
        let described = files.describe(image)?;
        facts.push(series_facts(&described));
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

/// It keeps the last file's elements, as the next image is often of the same file.
#[derive(Default)]
struct Files<'a> {
    path: Option<&'a Path>,
    elements: Elements,
}

impl<'a> Files<'a> {
    fn describe(&mut self, image: &'a Image) -> Result<FrameElements<'_>, Error> {
        let file = &image.file;
        if self.path.replace(&file.path) != Some(&file.path) {
            self.elements = Elements::default();
            let parsed = Parser::open(&file.path, &mut self.elements);
            file.stamp.vouch_for(&file.path, parsed).map_err(|fault| fault.in_file(&file.path))?;
        }
        Ok(FrameElements::new(&self.elements, image.frame))
    }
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

fn grid_facts(described: &FrameElements, image: &Image) -> Facts {
    let axis = facts::phase_axis(described);
    let of_siemens =
        |own: Option<f64>, name: &str| own.or_else(|| Some(csa::numbers(described.file, name)?[0]));
    // This sequence of GE's has a switch of its own, which may turn at every frame.
    let is_reversible = described.text(tags::GE_SEQUENCE).contains("pepolar");
    let (is_forward, bandwidth) =
        match (described.maker(), axis, described.text(tags::PHASE_REORDERING).as_str()) {
            ("Siemens", ..) => (
                of_siemens(
                    described.hint(tags::SIEMENS_PHASE_SIGN),
                    "PhaseEncodingDirectionPositive",
                )
                .map(|sign| sign > 0.0),
                of_siemens(
                    described.double(tags::SIEMENS_PHASE_BANDWIDTH),
                    "BandwidthPerPixelPhaseEncode",
                ),
            ),
            ("GE", Some(1), order @ ("LINEAR" | "REVERSE_LINEAR"))
                if described.is_echo_planar() && !is_reversible =>
            {
                (Some(order != "LINEAR"), None)
            }
            _ => (None, None),
        };
    let direction = axis
        .zip(is_forward)
        .map(|(axis, is_forward)| [["i-", "i"], ["j-", "j"]][axis][usize::from(is_forward)]);
    let lines = axis.map(|axis| image.size[axis] as f64);
    let spacing = bandwidth
        .zip(lines)
        .map(|(bandwidth, lines)| 1.0 / (bandwidth * lines))
        .filter(|seconds| seconds.is_normal());
    vec![
        ("SpacingBetweenSlices", described.hint(tags::SPACING_BETWEEN_SLICES).map(f64::abs).into()),
        ("PhaseEncodingDirection", direction.into()),
        (
            "PhaseEncodingAxis",
            axis.filter(|_| direction.is_none()).map(|axis| ["i", "j"][axis]).into(),
        ),
        ("EffectiveEchoSpacing", spacing.into()),
        (
            "TotalReadoutTime",
            spacing.zip(lines).map(|(spacing, lines)| spacing * (lines - 1.0)).into(),
        ),
    ]
}

/// In seconds from the first slice to be taken. Only Siemens states them.
fn slice_times<'a>(slices: &'a [Image], files: &mut Files<'a>) -> Result<Option<Vec<f64>>, Error> {
    let mut times = Vec::new();
    for image in slices {
        let described = files.describe(image)?;
        let of_tile = || {
            // A mosaic whose images are numbered backwards may not list its times in the order of its tiles.
            let is_plain = csa::numbers(described.file, "ProtocolSliceNumber")
                .is_none_or(|number| number[0] == 0.0);
            let across = image.file.encoding.shape[0] / image.size[0];
            let tile = image.corner[1] / image.size[1] * across + image.corner[0] / image.size[0];
            let all = csa::numbers(described.file, "MosaicRefAcqTimes")
                .filter(|all| is_plain && all.len() == slices.len())?;
            Some(all.get(tile)? / 1000.0)
        };
        let is_of_slices =
            described.maker() == "Siemens" && described.text(tags::ACQUISITION_TYPE) != "3D";
        let Some(time) =
            of_tile().or(described.hint(tags::SIEMENS_SLICE_TIME)).filter(|_| is_of_slices)
        else {
            return Ok(None);
        };
        times.push(time);
    }
    let repetition =
        files.describe(&slices[0])?.hint(tags::REPETITION_TIME).unwrap_or(0.0) / 1000.0;
    let (first, last) = times.iter().copied().minmax().into_option().unwrap_or_default();
    let is_believable = first >= 0.0 && first < last && last - first < repetition;
    Ok(is_believable
        .then(|| times.into_iter().map(|time| ((time - first) * 1e6).round() / 1e6).collect()))
}
