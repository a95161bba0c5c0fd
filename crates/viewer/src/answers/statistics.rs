//! The statistics of every image, region by region and frame by frame.

use std::collections::BTreeMap;
use std::path::PathBuf;

use hw5_grids::VoxelSet;
use itertools::Itertools;

use super::answer::Answer;
use super::kinds::{Inquiry, Kind, Origin, Questions};
use super::peak::peak_in;
use super::reads::Reads;
use super::table::{Cell, Table};
use crate::document::{Document, Layer};
use crate::measure::{Source, Summary, Tally, percentiles_in};
use crate::scan::{Error, ErrorKind, Fault, Progress, SUV};

pub static STATISTICS: Kind = Kind {
    flag: "--stats",
    help: "the statistics of each scan and map in each region, as CSV",
    name: "the statistics",
    origin: Origin::Voxels { reads, find },
};

fn reads(document: &Document, questions: &Questions) -> Reads {
    let mut layers = document.measured_layers();
    if questions.sphere.is_none() {
        layers.extend(document.layers.iter().positions(|layer| layer.kind.is_regions()));
    }
    let every_frame = layers.iter().copied().filter(|&layer| document.layers[layer].is_series());
    Reads {
        every_frame: every_frame.collect(),
        chooses_layers: true,
        names: true,
        cursor: questions.sphere.is_some(),
        ..Reads::layers(layers)
    }
}

/// The acquired voxels of a layer in one region, without NaN and what the layer hides. What they
/// are too few for is NaN.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Statistics {
    /// The file of the layer that was measured.
    pub file: PathBuf,
    /// The region's number, unless it is the whole scan.
    pub label: Option<i64>,
    /// The region's name, if a label file gives one.
    pub name: Option<String>,
    /// How many were counted.
    pub voxels: u64,
    /// Their volume, if the scan says how large they are.
    pub volume_mm3: Option<f64>,
    /// Their mean.
    pub mean: f64,
    /// Their standard deviation, with n - 1.
    pub sd: f64,
    /// The least value.
    pub min: f64,
    /// The greatest value.
    pub max: f64,
    /// The name of the layer that was measured.
    pub layer: String,
    /// The name of the layer that the region is in.
    pub regions: Option<String>,
    /// The values' unit, if the file gives one.
    pub unit: Option<String>,
    /// The frame, from 0.
    pub frame: usize,
    /// The share of the region that lies beyond the layer's grid, and so was not measured.
    pub outside: Option<f64>,
    /// For SUV: the highest mean of a ball of 1 ml that is centred on one of the voxels.
    pub peak: Option<f64>,
}

/// Statistics, and the percentiles that go with them.
type Row = (Statistics, Vec<f64>);

pub fn statistics(document: &Document) -> Result<Vec<Statistics>, Error> {
    let rows = Survey::new(document, None, &[]).rows(&Progress::default())?;
    Ok(rows.into_iter().map(|(statistics, _)| statistics).collect())
}

fn find(inquiry: &Inquiry) -> Result<Answer, Error> {
    let Questions { sphere, percentiles: percents, .. } = inquiry.questions;
    let cells = |(row, percentiles): Row| {
        let mut cells = vec![
            row.file.to_string_lossy().into_owned().into(),
            row.label.into(),
            row.name.into(),
            (row.voxels as i64).into(),
            row.volume_mm3.into(),
        ];
        cells.extend(
            [row.mean, row.sd, row.min, row.max].into_iter().chain(percentiles).map(Cell::Real),
        );
        cells.extend([
            row.layer.into(),
            row.regions.into(),
            row.unit.into(),
            (row.frame as i64).into(),
            row.outside.into(),
        ]);
        cells
    };
    let rows = Survey::new(inquiry.document, *sphere, percents).rows(inquiry.progress)?;
    let warnings = outside_warnings(&rows);
    let peaks = rows.iter().map(|(row, _)| row.peak).collect_vec();
    let mut table = Table::new(
        &["file", "label", "name", "voxels", "volume_mm3", "mean", "sd", "min", "max"],
        rows.into_iter().map(cells).collect(),
    );
    table.columns.extend(percents.iter().map(|percent| format!("p{percent}")));
    table.columns.extend(["layer", "regions", "unit", "frame", "outside"].map(String::from));
    if peaks.iter().any(Option::is_some) {
        table.columns.push("peak".into());
        table.rows.iter_mut().zip(peaks).for_each(|(row, peak)| row.push(peak.into()));
    }
    Ok(Answer { warnings, ..Answer::table(table) })
}

/// One for each pair of a measured layer and a layer of regions that reaches beyond it.
fn outside_warnings(rows: &[Row]) -> Vec<String> {
    let cut_off = rows.iter().filter(|(row, _)| row.outside.is_some_and(|share| share > 0.0));
    let pairs = cut_off.filter_map(|(row, _)| Some((row.regions.as_ref()?, &row.layer))).unique();
    let warning = |(regions, layer)| {
        format!(
            "{regions} reaches outside {layer}, and only the part inside is measured; the column outside has the rest's share"
        )
    };
    pairs.map(warning).collect()
}

struct Survey<'a> {
    document: &'a Document,
    names: Vec<String>,
    /// Of a sphere around the cursor, which takes the place of the regions.
    radius: Option<f64>,
    percents: &'a [f64],
}

/// Where an image is measured: in a layer's regions, or else in the sphere or all over.
struct Within {
    atlas: Option<(usize, Source)>,
    /// By label, or else under `None`.
    sets: BTreeMap<Option<i64>, VoxelSet>,
    /// By label, the share that is beyond the image, of each region that has voxels.
    outside: BTreeMap<i64, f64>,
}

impl<'a> Survey<'a> {
    fn new(document: &'a Document, radius: Option<f64>, percents: &'a [f64]) -> Self {
        Self { document, names: document.layer_names(), radius, percents }
    }

    fn rows(&self, progress: &Progress) -> Result<Vec<Row>, Error> {
        let is_atlas = |layer: &Layer| layer.kind.is_regions() && self.radius.is_none();
        let mut atlases = self.document.layers.iter().positions(is_atlas).map(Some).collect_vec();
        if atlases.is_empty() {
            atlases.push(None);
        }
        let of_layer = |layer: usize| self.rows_of(layer, &atlases, progress);
        self.document.measured_layers().into_iter().map(of_layer).flatten_ok().collect()
    }

    /// A series is read once, however many atlases there are. An atlas that has frames goes with
    /// it frame by frame.
    fn rows_of(
        &self,
        number: usize,
        atlases: &[Option<usize>],
        progress: &Progress,
    ) -> Result<Vec<Row>, Error> {
        let layer = &self.document.layers[number];
        let image = layer.source()?;
        image.scan.check_is_grey()?;
        let within = |atlas: Option<(usize, Source)>| self.within(&image, atlas);
        let source_of =
            |atlas: usize| Ok::<_, Error>((atlas, self.document.layers[atlas].source()?));
        let all: Vec<Within> = atlases
            .iter()
            .map(|atlas| atlas.map(source_of).transpose().and_then(within))
            .try_collect()?;

        let measure = |image: &Source, still: &Within| match &still.atlas {
            Some((atlas, source)) if self.document.layers[*atlas].is_series() => {
                let frames = self.frames_in_step(layer, image, source)?;
                let of_frame = |frame: usize| {
                    let source =
                        source.at_frame(&source.scan.frame(frame, &Progress::default())?)?;
                    self.measure(number, image, &within(Some((*atlas, source)))?, frame)
                };
                frames.map(of_frame).flatten_ok().collect()
            }
            _ => self.measure(number, image, still, image.frame.number),
        };
        let in_each =
            |image: &Source| all.iter().map(|within| measure(image, within)).try_collect();
        let mut by_frame: Vec<Vec<Vec<Row>>> = match layer.is_series() {
            true => image.map_frames(progress, &in_each)?,
            false => vec![in_each(&image)?],
        };
        let mut rows = Vec::new();
        for atlas in 0..all.len() {
            by_frame.iter_mut().for_each(|by_atlas| rows.append(&mut by_atlas[atlas]));
        }
        Ok(rows)
    }

    fn within(&self, image: &Source, atlas: Option<(usize, Source)>) -> Result<Within, Error> {
        let mut outside = BTreeMap::new();
        let mut sets = match (&atlas, self.radius) {
            (Some((_, atlas)), _) => {
                let in_file = |fault: Fault| fault.in_file(atlas.scan.path());
                let own = atlas.regions().map_err(in_file)?;
                for region in own.iter() {
                    outside.insert(region.number, atlas.share_of_region_outside(region, image));
                }
                let sets = atlas.by_label(own, image).map_err(in_file)?.into_iter();
                sets.map(|(label, set)| (Some(label), set)).collect()
            }
            (None, Some(radius)) => [(None, image.sphere(self.document.cursor, radius)?)].into(),
            (None, None) => BTreeMap::from([(None, image.all_voxels()?)]),
        };
        // An atlas that has no region at all still has a row.
        if sets.is_empty() {
            sets.insert(None, VoxelSet::new(image.scan.acquired_shape()));
        }
        Ok(Within { atlas, sets, outside })
    }

    /// The frames of an atlas that go with one frame of a layer.
    fn frames_in_step(
        &self,
        layer: &Layer,
        image: &Source,
        atlas: &Source,
    ) -> Result<std::ops::Range<usize>, Error> {
        let (own, count) = (layer.scan.frames(), atlas.scan.frames());
        if own == count {
            Ok(image.frame.number..image.frame.number + 1)
        } else if !layer.is_series() {
            Ok(0..count)
        } else {
            let name = layer.scan.name();
            let cause =
                format!("has {count} frames of regions, and {name} has {own}; --frame picks one");
            Err(atlas.scan.error(ErrorKind::Shape, cause))
        }
    }

    fn measure(
        &self,
        layer: usize,
        image: &Source,
        within: &Within,
        frame: usize,
    ) -> Result<Vec<Row>, Error> {
        let (scan, atlas) = (&image.scan, within.atlas.as_ref().map(|(_, atlas)| atlas));
        let tallies = Tally::of_each(&within.sets.values().collect_vec(), image);
        // Where regions overlap, their own values are no measurements.
        let has_values = !scan.has_overlaps();
        let row = |((&label, set), Tally { summary, volume }): ((&Option<i64>, _), Tally)| {
            let percentiles = match has_values && !self.percents.is_empty() {
                true => percentiles_in(set, image, self.percents),
                false => Ok(vec![f64::NAN; self.percents.len()]),
            };
            let values = if has_values { summary } else { Summary::default() };
            let [min, max] = values.range();
            let statistics = Statistics {
                file: scan.path(),
                label,
                name: atlas.zip(label).and_then(|(atlas, label)| atlas.name_of(label)),
                voxels: summary.count,
                volume_mm3: scan.cubic_millimetres(volume),
                mean: values.mean(),
                sd: values.deviation(),
                min,
                max,
                layer: self.names[layer].clone(),
                regions: within.atlas.as_ref().map(|&(atlas, _)| self.names[atlas].clone()),
                unit: Some(scan.details().unit.clone()).filter(|unit| !unit.is_empty()),
                frame,
                outside: label.and_then(|label| within.outside.get(&label).copied()),
                peak: scan.details().unit.starts_with(SUV).then(|| peak_in(set, image)),
            };
            Ok((statistics, percentiles.map_err(|fault| fault.in_file(scan.path()))?))
        };
        within.sets.iter().zip(tallies).map(row).collect()
    }
}
