//! Picks a series, reads it, and gathers how it asks to be shown.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use super::decode::Pixels;
use super::describe::{Photometric, RegionFile};
use super::details::{
    edges_of, facts, frame_axis, in_real_values, protocol, source_images, suv_factors, window_of,
};
use super::parse::{Elements, Extras, FrameElements, Parser, tags};
use super::regions::{Lattice, segmentation, structure_set};
use super::sort::{Catalogue, Series, left_out};
use crate::formats::request::Request;
use crate::scan::{
    Acquisition, Details, Error, Fault, ImageLister, Note, NoteKind, Progress, ProtocolReader,
    SeriesSummary, Supply,
};

/// The headers of a folder, which serve each of its series.
#[derive(Clone)]
pub struct Survey(Arc<Catalogue>);

impl Survey {
    pub fn of(root: &Path, progress: &Progress) -> Result<Self, Error> {
        Ok(Self(Arc::new(Catalogue::of(root, progress)?)))
    }

    /// Whoever has a survey takes every series in turn, so none is said to be left out.
    pub fn read(&self, request: Request) -> Result<Acquisition, Error> {
        read_from(&self.0, request, true)
    }

    pub fn series(&self) -> Vec<SeriesSummary> {
        self.0.summaries()
    }

    /// Of the files that are in no series.
    pub fn warnings(&self) -> Vec<Note> {
        self.0.warnings()
    }
}

impl PartialEq for Survey {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

pub fn read(request: Request) -> Result<Acquisition, Error> {
    read_from(&Catalogue::of(request.path, request.progress)?, request, false)
}

fn read_from(
    catalogue: &Catalogue,
    request: Request,
    takes_all: bool,
) -> Result<Acquisition, Error> {
    let number = match &request.options.series {
        Some(choice) => choice
            .number_among(&catalogue.summaries())
            .map_err(|fault| fault.in_file(request.path))?,
        None => first_supported(catalogue),
    };
    let details = Details {
        format: Some("DICOM".into()),
        series: catalogue.summaries(),
        open_series: Some(number),
        sources: catalogue.sources.clone(),
        ..Details::default()
    };
    if let Some(file) = catalogue.region_files.iter().find(|file| file.number == number) {
        return read_regions(catalogue, file, request, details)
            .map_err(|fault| fault.in_file(&file.path));
    }
    let series = &catalogue.series[number];
    let stacked = series.stacked.as_ref().map_err(Error::clone)?;
    let pixels = Pixels::new(stacked.frames.clone());
    let (rescale, padding) = (pixels.rescale, pixels.padding);

    let slices = &stacked.frames[0];
    let middle = &slices[slices.len() / 2];
    let mut elements = Elements::default();
    Parser::open(&middle.file.path, &mut elements)
        .map_err(|fault| fault.in_file(&middle.file.path))?;
    let described = FrameElements::new(&elements, middle.frame);
    // No window of real values matches one that was set before a curve.
    let (window, curve) =
        window_of(&described, middle).filter(|_| middle.mapping.curve.is_none()).unzip();
    let mut geometry = stacked.geometry.clone();
    if let (None, Ok(Some([down, across]))) = (middle.spacing, elements.exactly(tags::ASPECT_RATIO))
    {
        geometry.aspect =
            Some(down / across).filter(|aspect| (0.01..=100.0).contains(aspect)).unwrap_or(1.0);
    }
    let inverted = slices
        .iter()
        .map(|image| image.file.encoding.photometric == Photometric::InvertedGrey)
        .collect_vec();

    let mut notes = stacked.notes.clone();
    if inverted.contains(&true) {
        let which = if inverted.contains(&false) { " in some slices" } else { "" };
        notes.push(Note::remark(format!("High values are dark{which}, as the file asks")));
    }
    if middle.is_spacing_at_detector {
        notes.push(Note::remark("Sizes are those at the detector"));
    }
    if !takes_all {
        notes.extend(other_series(catalogue, series, request.options.series.is_some()));
        notes.extend(catalogue.warnings());
    }
    let firsts = stacked.frames.iter().map(|frame| &frame[0]).collect_vec();
    let mut units = firsts.iter().map(|image| &image.mapping.unit);
    let (frames, stack) = (Arc::new(stacked.frames.clone()), geometry.stack.clone());
    let images = {
        let frames = Arc::clone(&frames);
        move |frame: usize| source_images(&frames[frame.min(frames.len() - 1)], &stack)
    };
    let details = Details {
        unit: units.all_equal_value().cloned().unwrap_or_default(),
        suv: suv_factors(&stacked.frames),
        frame_of_reference: middle.file.frame_of_reference,
        patient: Some(middle.file.filing.patient),
        series_key: Some(middle.file.series_key),
        padding,
        window: window.and_then(|window| in_real_values(window, middle)),
        curve: curve.flatten(),
        inverted,
        edges: edges_of(&described.text(tags::PATIENT_ORIENTATION)),
        is_color: middle.file.encoding.is_color(),
        frame_axis: frame_axis(&firsts, &stacked.timeline, &described),
        notes,
        facts: facts::acquisition(&described),
        images: Some(ImageLister(Arc::new(images))),
        protocol: Some(ProtocolReader(Arc::new(move || protocol(&frames)))),
        ..details
    };
    Ok(Acquisition { supply: Supply::File(Box::new(pixels)), geometry, rescale, details })
}

/// They take the grid of the scan that they will lie over, or else of their own series.
fn read_regions(
    catalogue: &Catalogue,
    file: &RegionFile,
    request: Request,
    mut details: Details,
) -> Result<Acquisition, Fault> {
    let frames = file.problem().map_or(file.frames.as_deref().map_err(Fault::clone), Err)?;
    let of_series = || {
        let (series, geometry) = catalogue
            .series_under(file)
            .and_then(|series| Some((series, &series.stacked.as_ref().ok()?.geometry)))?;
        let [cols, rows] = series.sample.size;
        Some(Lattice {
            shape: [cols, rows, geometry.stack.origins.len()],
            geometry: geometry.clone(),
            frame_of_reference: series.sample.file.frame_of_reference,
            series: Some(series.sample.file.series_key),
        })
    };
    let lattice = (request.under)().map(|scan| Lattice::of(&scan)).or_else(of_series);
    let lattice = lattice.filter(|lattice| lattice.geometry.space.is_some());
    details.frame_of_reference = file.frame_of_reference;
    details.patient = Some(file.filing.patient);
    if request.options.series.is_none() && details.series.len() > 1 {
        let text = format!("The first of {} series is open", details.series.len());
        details.notes.push(Note { kind: NoteKind::OtherSeries, text });
    }
    let mut elements = Elements::default();
    let parser = Parser::open_keeping(&file.path, &mut elements, Extras::REGIONS)?;
    match parser.filter(|_| !frames.is_empty()) {
        Some(parser) => {
            segmentation::read(frames, &elements, parser, lattice, details, request.progress)
        }
        None => structure_set::read(elements, &file.drawn_on, lattice, details),
    }
}

/// The number of the first series of a kind that can be read. Damage is not passed over, as the
/// damaged series is likely to be the one that was meant.
fn first_supported(catalogue: &Catalogue) -> usize {
    let is_supported = |series: &Series| series.sample.file.unsupported.is_none();
    catalogue.series.iter().position(is_supported).unwrap_or(0)
}

fn other_series(catalogue: &Catalogue, open: &Series, was_picked: bool) -> Vec<Note> {
    let count = catalogue.series.len();
    let text = match open.number {
        0 => format!("The largest of {count} series is open"),
        number => {
            format!("Series {number} of {count} is open, as those before it are not supported")
        }
    };
    let several = (count > 1 && !was_picked).then_some(Note { kind: NoteKind::OtherSeries, text });
    let is_sibling = |series: &&Series| {
        series.number != open.number && series.sample.file.series_uid == open.sample.file.series_uid
    };
    let misfits = catalogue.series.iter().filter(is_sibling).flat_map(|series| &series.files);
    let own: HashSet<_> = open.files.iter().collect();
    let misfits = misfits.filter(|file| !own.contains(file)).unique();
    several
        .into_iter()
        .chain(left_out(
            "of another size, orientation, place, pass, part, echo or polarity",
            misfits,
        ))
        .collect()
}
