//! Everything under a folder: its series, from their headers alone, and the files that are in none.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::folder::{Found, survey};
use super::groups::group;
use super::images::Image;
use super::numbering::numbered_stacks;
use super::places::Place;
use super::stacking::{Stacked, stack};
use crate::formats::paths::name_of;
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

pub struct Unreadable {
    pub path: PathBuf,
    /// Empty if the file does not get far enough to name its series.
    pub series_uid: String,
    pub fault: Fault,
}

#[derive(Default)]
pub struct Catalogue {
    /// In the order of their numbers.
    pub series: Vec<Series>,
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
                Found::Unreadable { series_uid, fault } => {
                    catalogue.unreadable.push(Unreadable { path, series_uid, fault });
                }
                Found::NoImage => catalogue.no_image.push(path),
                Found::NotDicom => catalogue.not_dicom.push(path),
                Found::Index => {}
            }
        }

        catalogue.series = numbered_stacks(group(files))
            .into_iter()
            .map(|(number, places)| Series::new(number, places))
            .collect();
        catalogue.series.sort_by_key(|series| series.number);
        catalogue.block_damaged_series(root);
        if catalogue.series.is_empty() {
            return Err(catalogue.why_empty(root));
        }
        Ok(catalogue)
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
        let mut summaries = Vec::new();
        for series in &self.series {
            let Image { file, size: [cols, rows], pose, .. } = &series.sample;
            let next_patient = patients.len() + 1;
            let (patient, studies) =
                patients.entry(file.patient).or_insert((next_patient, HashMap::new()));
            let next_study = studies.len() + 1;
            let steepest = pose.and_then(|pose| {
                pose.normal().0.map(f64::abs).into_iter().position_max_by(f64::total_cmp)
            });
            summaries.push(SeriesSummary {
                number: series.number,
                patient: *patient,
                study: *studies.entry(file.study).or_insert(next_study),
                description: file.description.clone(),
                modality: file.modality.clone(),
                plane: steepest.map(|axis| PLANE_NAMES[axis]),
                echo: series.echo(),
                scanner_number: file.series_number,
                shape: [*cols, *rows, series.slices],
                frames: series.stacked.as_ref().map_or(1, |stacked| stacked.frames.len()),
                problem: series.stacked.as_ref().err().map(Error::to_string),
            });
        }
        summaries
    }

    /// Warnings of mixed patients, and of the files that are in no series.
    pub fn warnings(&self) -> Vec<Note> {
        let patients = self.series.iter().map(|series| series.sample.file.patient).unique().count();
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

pub fn left_out<'a>(why: &str, files: impl IntoIterator<Item = &'a PathBuf>) -> Option<Note> {
    const SHOWN: usize = 5;
    let mut files = files.into_iter();
    let names = files.by_ref().take(SHOWN).map(|path| name_of(path)).join(", ");
    let more = match files.count() {
        0 => String::new(),
        count => format!(" and {count} more"),
    };
    (!names.is_empty()).then(|| Note {
        kind: NoteKind::LeftOut,
        text: format!("Left out as {why}: {names}{more}"),
    })
}

impl Unreadable {
    fn error(&self, root: &Path) -> Error {
        let mut fault = self.fault.clone();
        if self.path != root {
            fault.cause += ", and may be a slice of any series in its folder";
        }
        fault.in_file(&self.path)
    }
}

impl Series {
    /// Its echo, if it has just one and that is timed.
    fn echo(&self) -> Option<f64> {
        let frames = self.stacked.as_ref().ok()?.frames.iter();
        frames.map(|frame| frame[0].contrast.echo.milliseconds).all_equal_value().ok()?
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
