//! Everything under a folder: its series, from their headers alone, and the files that are in none.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::folder::{Found, Unreadable, survey};
use super::groups::group;
use super::numbering::stacks_in_order;
use super::philips_scale::bring_to_one_scale;
use super::places::{Place, position};
use super::stacking::{Stacked, stack};
use crate::formats::dicom::describe::{Filing, Image, Part, RegionFile};
use crate::formats::paths::name_of;
use crate::formats::text::first_few;
use crate::scan::memory::check_size;
use crate::scan::{Error, ErrorKind, Fault, Note, NoteKind, Progress, SeriesSummary};
use crate::space::PLANE_NAMES;

pub struct Series {
    pub number: usize,
    /// Any one of its images, and all of its files.
    pub sample: Image,
    pub files: Vec<PathBuf>,
    slices: usize,
    /// Its images in order, or why it will not open.
    pub stacked: Result<Stacked, Error>,
}

#[derive(Default)]
pub struct Catalogue {
    /// In the order of their numbers.
    pub series: Vec<Series>,
    /// They are numbered after the series.
    pub region_files: Vec<RegionFile>,
    pub unreadable: Vec<Unreadable>,
    pub no_image: Vec<PathBuf>,
    pub not_dicom: Vec<PathBuf>,
    /// Every DICOM file.
    pub sources: Vec<PathBuf>,
}

impl Catalogue {
    pub fn of(root: &Path, progress: &Progress) -> Result<Self, Error> {
        let mut catalogue = Self::default();
        let mut files = Vec::new();
        for (path, found) in survey(root, progress)? {
            if !matches!(found, Found::NotDicom) {
                catalogue.sources.push(path.clone());
            }
            match found {
                Found::Images(images) => files.push(images),
                Found::Regions(file) => catalogue.region_files.push(*file),
                Found::Unreadable(file) => catalogue.unreadable.push(file),
                Found::NoImage => catalogue.no_image.push(path),
                Found::NotDicom => catalogue.not_dicom.push(path),
                Found::Index => {}
            }
        }

        let mut groups = group(files);
        groups.iter_mut().for_each(|images| bring_to_one_scale(images));
        let stacks = stacks_in_order(groups).into_iter().enumerate();
        catalogue.series = stacks.map(|(number, places)| Series::new(number, places)).collect();
        for (number, file) in (catalogue.series.len()..).zip(&mut catalogue.region_files) {
            file.number = number;
        }
        catalogue.block_damaged_series(root);
        if catalogue.series.is_empty() && catalogue.region_files.is_empty() {
            return Err(catalogue.why_empty(root));
        }
        Ok(catalogue)
    }

    /// The series that a file names, or else the only one that has its frame of reference.
    pub fn series_under(&self, file: &RegionFile) -> Option<&Series> {
        let is_named = |series: &&Series| file.drawn_on.contains(&series.sample.file.series_key);
        let shares_places = |series: &&Series| {
            file.frame_of_reference.is_some()
                && series.sample.file.frame_of_reference == file.frame_of_reference
        };
        let by_places = || self.series.iter().filter(shares_places).exactly_one().ok();
        self.series
            .iter()
            .find(is_named)
            .or_else(|| by_places().filter(|_| file.drawn_on.is_empty()))
    }

    /// An unreadable file may be a slice, so it stops every series that it could belong to.
    fn block_damaged_series(&mut self, root: &Path) {
        let by_series: HashMap<_, _> =
            self.unreadable.iter().rev().map(|file| (file.series_uid.as_str(), file)).collect();
        for series in &mut self.series {
            if let Some(file) =
                by_series.get(series.sample.file.series_uid.as_str()).or(by_series.get(""))
            {
                series.stacked = Err(file.error(root));
            }
        }
    }

    fn why_empty(&self, root: &Path) -> Error {
        let cause = match (&self.unreadable[..], &self.no_image[..]) {
            ([file, ..], _) => return file.error(root),
            (_, [only]) if only == root => {
                "is DICOM that holds no image, as a report or a spectrum is"
            }
            _ => "holds no DICOM image; for any other format, give the file itself",
        };
        Fault::new(ErrorKind::NotAnImage, cause).in_file(root)
    }

    pub fn summaries(&self) -> Vec<SeriesSummary> {
        let mut patients: HashMap<u64, (usize, HashMap<u64, usize>)> = HashMap::new();
        let mut counted = |filing: &Filing| {
            let next_patient = patients.len() + 1;
            let (patient, studies) =
                patients.entry(filing.patient).or_insert((next_patient, HashMap::new()));
            let next_study = studies.len() + 1;
            SeriesSummary {
                patient: *patient,
                study: *studies.entry(filing.study).or_insert(next_study),
                description: filing.description.clone(),
                scanner_number: filing.series_number,
                ..SeriesSummary::default()
            }
        };
        let mut summaries = Vec::new();
        for series in &self.series {
            let Image { file, size: [cols, rows], .. } = &series.sample;
            summaries.push(SeriesSummary {
                number: series.number,
                modality: file.modality.clone(),
                plane: plane_of(&series.sample),
                echo: series.echo(),
                part: series.part(),
                is_reversed: series.sample.is_reversed,
                shape: [*cols, *rows, series.slices],
                frames: series.stacked.as_ref().map_or(1, |stacked| stacked.frames.len()),
                problem: series.stacked.as_ref().err().map(Error::to_string),
                ..counted(&file.filing)
            });
        }
        for file in &self.region_files {
            let (under, frames) =
                (self.series_under(file), file.frames.as_deref().unwrap_or_default());
            let places =
                frames.iter().map(|image| position(image).0.map(f64::to_bits)).unique().count();
            let sample = frames
                .first()
                .map(|image| (image, places))
                .or(under.map(|series| (&series.sample, series.slices)));
            summaries.push(SeriesSummary {
                number: file.number,
                modality: if file.is_structure_set { "RTSTRUCT" } else { "SEG" }.into(),
                plane: sample.and_then(|(image, _)| plane_of(image)),
                shape: sample
                    .map_or([0; 3], |(image, slices)| [image.size[0], image.size[1], slices]),
                frames: 1,
                regions: Some(file.regions),
                belongs_to: under.map(|series| series.number),
                problem: file.problem().map(|fault| fault.in_file(&file.path).to_string()),
                ..counted(&file.filing)
            });
        }
        summaries
    }

    /// Warnings of mixed patients, and of the files that are in no series.
    pub fn warnings(&self) -> Vec<Note> {
        let patients =
            self.series.iter().map(|series| series.sample.file.filing.patient).unique().count();
        let mixed = (patients > 1)
            .then(|| Note::warning(format!("This folder holds scans of {patients} patients")));
        let is_damaged = |file: &&Unreadable| file.fault.kind == ErrorKind::Damaged;
        let (damaged, others): (Vec<_>, Vec<_>) = self.unreadable.iter().partition(is_damaged);
        let notes = [
            mixed,
            left_out("damaged, in another series", damaged.iter().map(|file| &file.path)),
            left_out("unreadable, in another series", others.iter().map(|file| &file.path)),
            left_out("DICOM that holds no image", &self.no_image),
            left_out("not DICOM", &self.not_dicom),
        ];
        notes.into_iter().flatten().collect()
    }
}

fn plane_of(image: &Image) -> Option<&'static str> {
    Some(PLANE_NAMES[image.pose?.plane()])
}

pub fn left_out<'a>(why: &str, files: impl IntoIterator<Item = &'a PathBuf>) -> Option<Note> {
    const SHOWN: usize = 5;
    let names = first_few(files.into_iter().map(|path| name_of(path)), SHOWN);
    let text = format!("Left out as {why}: {names}");
    (!names.is_empty()).then_some(Note { kind: NoteKind::LeftOut, text })
}

impl Series {
    /// Its echo, if it has just one and that is timed.
    fn echo(&self) -> Option<f64> {
        let frames = self.stacked.as_ref().ok()?.frames.iter();
        frames
            .map(|frame| frame[0].contrast.echo.milliseconds)
            .all_equal_value()
            .ok()?
            .filter(|&echo| echo > 0.0)
    }

    /// Its part of the signal, if it has just one and that is not the magnitude.
    fn part(&self) -> Option<&'static str> {
        let frames = self.stacked.as_ref().ok()?.frames.iter();
        let part = frames.map(|frame| frame[0].contrast.part).all_equal_value().ok()?;
        let name = if self.sample.mapping.unit == "Hz" { "field map" } else { part.name() };
        (part != Part::Magnitude).then_some(name)
    }

    fn new(number: usize, places: Vec<Place>) -> Self {
        let sample = places[0][0].clone();
        let slices = places.len();
        let headers = || places.iter().flatten().map(|image| &image.file);
        let files = headers().map(|file| &file.path).unique().cloned().collect();
        let unsupported =
            headers().find_map(|file| Some(file.unsupported.clone()?.in_file(&file.path)));
        let stacked = unsupported.map_or_else(|| stack(places), Err).and_then(|stacked| {
            let fits = check_size([sample.size[0], sample.size[1], slices], stacked.frames.len());
            fits.map(|()| stacked).map_err(|fault| fault.in_file(&sample.file.path))
        });
        Self { number, sample, files, slices, stacked }
    }
}
