//! The one writer of volumes: a layer on the first scan's grid or on its own, with 0 wherever it is hidden.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;

use super::destination::{Destination, grid_owner, turned_grid};
use crate::document::{Document, Layer, region_color};
use crate::formats::{Batch, RegionForm, Saving, writer_of};
use crate::measure::Source;
use crate::scan::{
    Content, Details, Error, Extent, Label, LabelTable, Make, Progress, Recipe, Regions, Rescale,
    Scan,
};
use crate::steps::{NewGrid, Resample};

/// Drafts these frames of a layer, and returns any warnings.
pub(super) fn save_layer(
    document: &Document,
    number: usize,
    frames: &[usize],
    path: &Path,
    batch: &mut Batch,
    progress: &Progress,
) -> Result<Vec<String>, Error> {
    let (layer, base) =
        (&document.layers[number], grid_owner(document, number, RegionForm::Volume));
    let turned = turned_grid(document, &base.scan);
    let lies = |scan: &Scan| (scan.shape(), scan.stack().clone(), scan.grid().space);
    let is_own_grid =
        std::ptr::eq(layer, base) || (layer.is_computed() && lies(&layer.scan) == lies(&base.scan));
    let table = named_regions(layer);
    let saving = Saving { scan: &layer.scan, frames, labels: table.as_ref(), path, progress };
    if is_own_grid && turned.is_none() && is_as_stored(layer) {
        return write(saving, batch);
    }
    let to = Arc::new(Destination::of(document, number, RegionForm::Volume, path)?);
    let source = layer.unsifted();
    let overlaps = layer.kind == Content::Labels
        && layer.frame.regions().is_some()
        && source.regions().is_ok_and(|regions| regions.overlap());
    let warnings = if overlaps {
        let labels = source.expected_regions();
        let names = labels.iter().map(|&label| source.name_of(label).unwrap_or(label.to_string()));
        let (path, names) = (path.display(), names.collect_vec().join(", "));
        let warning = format!("The regions overlap, so {path} has a frame for each: {names}");
        let (scan, frames) = (&each_region_alone(layer, &to)?, &Vec::from_iter(0..labels.len()));
        [vec![warning], write(Saving { scan, frames, ..saving }, batch)?].concat()
    } else if layer.kind.is_regions() {
        write(Saving { scan: &regions(source, &to)?, ..saving }, batch)?
    } else {
        let (to, mixing) =
            (NewGrid { shape: to.shape, geometry: to.geometry.clone() }, layer.mixing());
        let resample = Resample { to, mixing, may_keep_type: is_own_grid, is_nan_outside: false };
        write(Saving { scan: &resample.of(&source, &Progress::default())?, ..saving }, batch)?
    };
    Ok([to.warnings(layer, frames), warnings].concat())
}

/// Drafts these frames of each of a layer's regions as 0 and 1, and returns any warnings. `path`
/// stands for all their files.
pub(super) fn save_masks(
    document: &Document,
    number: usize,
    frames: &[usize],
    (path, masks): (&Path, &[(i64, PathBuf)]),
    batch: &mut Batch,
) -> Result<Vec<String>, Error> {
    let (layer, progress) = (document.layers[number].as_overlay(), &Progress::default());
    let to = Destination::of(document, number, RegionForm::Volume, path)?;
    let (source, scan) = (layer.unsifted(), &layer.scan);
    let regions_in =
        |&frame: &usize| regions_on(&source.at_frame(&scan.frame(frame, progress)?)?, &to);
    let all: Arc<[Regions]> = frames.iter().map(regions_in).try_collect()?;
    let mut warnings = to.warnings(&layer, frames);
    let frames = &Vec::from_iter(0..all.len());
    for (label, path) in masks {
        let (all, label, named) = (Arc::clone(&all), *label, path.clone());
        let make = move |frame: usize| {
            let alone = all[frame].renumbered(&|number| (number == label).then_some(1));
            alone.painted(1).map_err(|fault| fault.in_file(&named))
        };
        let details = Details { frame_axis: scan.details().frame_axis.clone(), ..details_of(scan) };
        let scan = &made(frames.len(), &to, details, Box::new(make))?;
        warnings.extend(write(Saving { scan, frames, labels: None, path, progress }, batch)?);
    }
    Ok(warnings.into_iter().unique().collect())
}

fn write(saving: Saving, batch: &mut Batch) -> Result<Vec<String>, Error> {
    let unknown = || Error::bad_setting("a volume has no such format");
    writer_of(saving.path).ok_or_else(unknown)?(saving, batch)
}

/// The names of those that are picked, with their colours in an atlas's picture.
fn named_regions(layer: &Layer) -> Option<LabelTable> {
    let table = layer.labels.as_ref().filter(|_| layer.kind == Content::Labels)?;
    let label = |(number, name): (i64, &str)| {
        let color = table.color(number).unwrap_or_else(|| region_color(number));
        (number, Label { name: Some(name.into()), color: Some(color), coding: None })
    };
    let picked = table.names().filter(|&(number, _)| layer.style.pick.has(number));
    Some(LabelTable { labels: picked.map(label).collect(), ..LabelTable::default() })
}

/// Whether its file's own voxels are just what it shows.
fn is_as_stored(layer: &Layer) -> bool {
    let scan = &layer.scan;
    let holds_its_values = match layer.kind {
        Content::Anatomy | Content::Map => true,
        Content::Mask => {
            layer.style.content.is_none()
                && layer.has_new_values()
                && layer.made_as == Some(Content::Mask)
        }
        Content::Labels => {
            layer.style.content.is_none() && layer.formula().is_none() && !scan.has_overlaps()
        }
    };
    holds_its_values && !layer.filter().hides_any()
}

/// Each voxel holds the number of its region.
fn regions(source: Source, to: &Arc<Destination>) -> Result<Scan, Error> {
    let scan = Arc::clone(&source.scan);
    // Every frame must be of one type.
    let greatest = match source.content {
        Content::Labels => {
            let range = scan.whole_range(&Progress::default())?;
            let [least, most] = range.map(|stored| scan.rescale().apply(stored));
            if least <= -0.5 { i64::MAX } else { most.round() as i64 }
        }
        _ => 1,
    };
    let mut details = details_of(&scan);
    details.frame_axis = scan.details().frame_axis.clone();
    if source.content == Content::Labels {
        details.intent = scan.details().intent.clone();
    }
    let make = {
        let to = Arc::clone(to);
        move |number: usize| {
            let source = source.at_frame(&source.scan.frame(number, &Progress::default())?)?;
            let painted = regions_on(&source, &to)?.painted(greatest);
            painted.map_err(|fault| fault.in_file(source.scan.path()))
        }
    };
    made(scan.frames(), to, details, Box::new(make))
}

/// A frame for each region.
fn each_region_alone(layer: &Layer, to: &Destination) -> Result<Scan, Error> {
    let (source, path) = (layer.source()?, layer.scan.path());
    let regions = regions_on(&source, to)?;
    let labels = Vec::from_iter(source.expected_regions());
    let count = labels.len();
    let make = move |number: usize| {
        let alone = regions.only(&|label| label == labels[number]);
        alone.painted(0).map_err(|fault| fault.in_file(&path))
    };
    made(count, to, details_of(&layer.scan), Box::new(make))
}

fn details_of(scan: &Scan) -> Details {
    Details { path: Some(scan.path()), ..Details::default() }
}

fn made(frames: usize, to: &Destination, details: Details, make: Make) -> Result<Scan, Error> {
    let extent =
        Extent { shape: to.shape, frames, bytes_a_voxel: size_of::<u16>(), is_divisible: true };
    let (geometry, rescale, inputs) = (to.geometry.clone(), Rescale::IDENTITY, Vec::new());
    Recipe { extent, geometry, rescale, details, inputs, is_as_acquired: false }
        .scan(make, &Progress::default())
}

fn regions_on(source: &Source, to: &Destination) -> Result<Regions, Error> {
    Ok(Regions::new(to.shape, to.regions_of(source)?))
}
