//! A layer as a file that holds only regions: a segmentation, or their surfaces.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::destination::{Destination, region_name};
use crate::document::{Coloring, Document, Layer, region_color};
use crate::formats::{Batch, RegionForm, RegionSaving, RegionWriter, Segment};
use crate::scan::{Coding, Content, Error, ErrorKind, Progress};

/// The layer that `--out` writes in such a format: a volume's if that was computed, or else the last of regions.
pub(super) fn written_regions(document: &Document) -> usize {
    let (layers, written) = (&document.layers, document.written());
    if layers[written].is_computed() {
        return written;
    }
    let last = layers.iter().rposition(|layer| layer.as_overlay().kind.is_regions());
    last.unwrap_or(layers.len() - 1)
}

/// Drafts a layer's regions, and returns any warnings. If each has a file of its own in `apart`,
/// then `path` only stands for those.
pub(super) fn save_regions(
    document: &Document,
    number: usize,
    writer: RegionWriter,
    (path, apart): (&Path, Option<&[(i64, PathBuf)]>),
    batch: &mut Batch,
    progress: &Progress,
) -> Result<Vec<String>, Error> {
    let layer = regions_of(&document.layers[number], path)?;
    if writer.form == RegionForm::Frames {
        check_patient(document, number, path)?;
    }
    let to = Destination::of(document, number, writer.form, path)?;
    let segments = segments_of(&layer, &to)?;
    let mut warnings = to.warnings(&layer, &[layer.frame.number]);
    // Frames match the scan's images pixel for pixel, whatever their size.
    if writer.form != RegionForm::Frames && to.geometry.measured.contains(&false) {
        warnings.push("The voxels' size is unknown, so the regions are not to scale".into());
    }

    let first_scan = (&*document.base().origin.scan, frame_of_first_scan(document, number));
    let saving =
        RegionSaving { segments: &segments, geometry: &to.geometry, first_scan, path, progress };
    let Some(apart) = apart else { return Ok([warnings, (writer.write)(saving, batch)?].concat()) };
    for (number, path) in apart {
        let Some(rank) = segments.iter().position(|segment| segment.number == *number) else {
            continue;
        };
        let segments = &segments[rank..=rank];
        if writer.form == RegionForm::Surfaces && segments[0].voxels.is_empty() {
            warnings.push(format!("{} is not written, as its region is empty", path.display()));
        } else {
            warnings.extend((writer.write)(RegionSaving { segments, path, ..saving }, batch)?);
        }
    }
    Ok(warnings.into_iter().unique().collect())
}

/// The frame of the first scan's file that a layer's regions go with. A formula has that scan's frames.
fn frame_of_first_scan(document: &Document, number: usize) -> usize {
    let (first, layer) = (document.base(), &document.layers[number]);
    let has_its_frames = layer.formula().is_some()
        && layer.origin.scan.frames() == first.scan.frames()
        && document.with_operands(&[number]).contains(&0);
    let shown = match has_its_frames {
        true => layer.frames_skipped() + layer.frame.number,
        false => first.frame.number,
    };
    first.frames_skipped() + shown
}

/// Refuses to file under the first scan's patient what may be another's. Files with one frame of
/// reference are one patient's, however each spells the name.
fn check_patient(document: &Document, number: usize, path: &Path) -> Result<(), Error> {
    let (path, own) = (path.display(), document.base().origin.scan.details());
    for number in document.with_operands(&[number, document.scan_under(number)]) {
        let layer = &document.layers[number];
        let other = layer.origin.scan.details();
        let is_anothers = own.patient.zip(other.patient).is_some_and(|(own, other)| own != other)
            && own.frame_of_reference.is_none_or(|own| Some(own) != other.frame_of_reference);
        let cause = if layer.steps.iter().any(|listed| listed.step.scans.len() > 1) {
            "is stacked with other scans"
        } else if is_anothers {
            "is of another patient than the first scan"
        } else {
            continue;
        };
        let cause = format!("{cause}, and {path} would be filed under the first scan's patient");
        return Err(layer.scan.error(ErrorKind::Unsupported, cause));
    }
    Ok(())
}

/// The layer, if it is one frame of regions. A first scan is, if it would be as an overlay.
fn regions_of(layer: &Layer, path: &Path) -> Result<Layer, Error> {
    let layer = if layer.kind.is_regions() { layer.clone() } else { layer.as_overlay() };
    let path = path.display();
    let cause = if layer.kind.is_image() {
        format!(
            "is an image, and {path} holds only regions; make a mask with --threshold T --as mask, or --calc 'a > T'"
        )
    } else if layer.is_series() {
        format!("has {} frames, and {path} holds one; pick it with --frame", layer.scan.frames())
    } else {
        return Ok(layer);
    };
    Err(layer.scan.error(ErrorKind::OutOfRange, cause))
}

/// Each region that the layer shows or that its file defines.
fn segments_of(layer: &Layer, to: &Destination) -> Result<Vec<Segment>, Error> {
    let source = layer.source()?;
    let one_color = Coloring::one_color(layer).map(|colors| colors.at(1.0));
    let segment = |(number, voxels)| {
        let label = source.label_of(number).cloned().unwrap_or_default();
        let own_color = label.color.filter(|_| layer.kind == Content::Labels);
        let coding = label.coding.as_deref().cloned().unwrap_or_default();
        // After a step, the voxels are no longer just that algorithm's.
        let algorithm = coding.algorithm.clone().filter(|_| !layer.is_computed());
        Segment {
            number,
            name: region_name(layer, number),
            color: one_color.or(own_color).unwrap_or_else(|| region_color(number)),
            coding: Coding { algorithm, ..coding },
            voxels,
        }
    };
    let segments = to.regions_of(&source)?.into_iter().map(segment).collect_vec();
    match segments.is_empty() {
        true => Err(layer.scan.error(ErrorKind::OutOfRange, "has no region to save")),
        false => Ok(segments),
    }
}
