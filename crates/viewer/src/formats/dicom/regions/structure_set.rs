//! A radiotherapy structure set (PS3.3 C.8.8.5 and C.8.8.6): regions that are drawn as contours.

use std::collections::HashMap;

use hw6_graphics::Color;
use itertools::Itertools;

use super::contours::{Contour, fill, share_beyond};
use super::segment_grid::Lattice;
use crate::formats::dicom::parse::{Elements, tags};
use crate::scan::{
    Acquisition, Details, ErrorKind, Fault, Label, LabelTable, MAX_LABEL, Note, Tracing,
};
use crate::space::{SPACINGS, Vec3};

pub fn read(
    file: Elements,
    drawn_on: &[u64],
    scan: Option<Lattice>,
    mut details: Details,
) -> Result<Acquisition, Fault> {
    let cause = "is a structure set, which has no voxels of its own; lay it over a scan that says where its voxels lie";
    let scan = scan.ok_or_else(|| Fault::new(ErrorKind::NotAnImage, cause))?;
    let (rois, drawings) = (file.items(tags::ROIS), file.items(tags::ROI_CONTOURS));
    if !rois.is_empty() && drawings.is_empty() {
        return Err(Fault::damaged("it has no contours"));
    }
    let number_in = |item: &Elements, tag| item.hint(tag).map(|number| number as i64);
    let drawings: HashMap<_, Vec<_>> =
        drawings.iter().into_group_map_by(|item| number_in(item, tags::REFERENCED_ROI));
    let numbers = rois.iter().map(|roi| number_in(roi, tags::ROI_NUMBER)).collect_vec();
    if !numbers.iter().all_unique() || drawings.keys().any(|number| !numbers.contains(number)) {
        return Err(Fault::damaged("its contours and its regions do not match by their numbers"));
    }
    let frame_of = |roi: &Elements| {
        roi.has(tags::ROI_FRAME_OF_REFERENCE).then(|| roi.hash(&[tags::ROI_FRAME_OF_REFERENCE]))
    };
    let frames = rois.iter().filter_map(frame_of).collect_vec();
    let own_frame = scan.frame_of_reference.filter(|frame| frames.contains(frame));
    details.frame_of_reference =
        own_frame.or(frames.first().copied()).or(details.frame_of_reference);

    // Zero is no region, so one of that number comes after the others.
    let is_label = |number: &i64| (1..MAX_LABEL / 2).contains(number);
    let mut unused = numbers.iter().flatten().copied().filter(is_label).max().unwrap_or(0) + 1..;
    let (mut table, mut contours) = (LabelTable::default(), Vec::new());
    let (mut lines, mut foreign, mut cut) = (Vec::new(), Vec::new(), Vec::new());
    for (roi, number) in rois.iter().zip(&numbers) {
        let label = number.filter(is_label).or_else(|| unused.next()).unwrap_or(1);
        let name = Some(roi.words(tags::ROI_NAME, &file)).filter(|name| !name.is_empty());
        let title = name.clone().unwrap_or_else(|| format!("region {label}"));
        if frame_of(roi).is_some_and(|frame| Some(frame) != details.frame_of_reference) {
            foreign.push(title);
            continue;
        }
        let drawn = drawings.get(number).map_or(&[][..], Vec::as_slice);
        let all = drawn.iter().flat_map(|item| item.items(tags::CONTOURS));
        let (closed, open): (Vec<_>, Vec<_>) =
            all.partition(|item| item.text(tags::CONTOUR_TYPE).starts_with("CLOSED"));
        lines.extend((!open.is_empty()).then(|| title.clone()));
        if open.is_empty() || !closed.is_empty() {
            table.labels.insert(
                label,
                Label { name, color: drawn.first().copied().and_then(color_of), coding: None },
            );
        }
        let mut own: Vec<_> =
            closed.into_iter().map(|item| contour_of(item, label)).try_collect()?;
        own.retain(|contour| !contour.points.is_empty());
        if own.iter().any(|contour| contour.reaches_beyond(&scan)) {
            cut.push(title);
            details.cut_off.insert(label, share_beyond(&own, &scan));
        }
        contours.extend(own);
    }
    for (what, names) in [
        ("Left out: the points and open lines of", lines),
        ("Left out: what has another frame of reference:", foreign),
        ("Cut off where the scan ends:", cut),
    ] {
        if !names.is_empty() {
            details.notes.push(Note::warning(format!("{what} {}", names.join(", "))));
        }
    }

    drop(file);
    let is_own_scan = scan.series.is_some_and(|series| drawn_on.contains(&series));
    let mut tracing = Tracing::new(scan.shape)?;
    details.notes.extend(fill(contours, &scan, is_own_scan, &mut tracing)?);
    tracing.finish(table, scan.geometry, details)
}

fn color_of(item: &Elements) -> Option<Color> {
    let [red, green, blue] = item.exactly(tags::ROI_COLOR).ok()??.map(|channel| channel as u8);
    Some(Color::rgb(red, green, blue))
}

/// PS3.3 C.8.8.6.2, up to 2020: a slab's middle is offset from its contour only if it has a thickness.
fn contour_of(item: &Elements, label: i64) -> Result<Contour, Fault> {
    let thickness = item.hint(tags::SLAB_THICKNESS).filter(|mm| SPACINGS.contains(mm));
    let offset = thickness.map_or(Ok(None), |_| item.exactly(tags::SLAB_OFFSET))?;
    let offset = Vec3::from_lps(offset.unwrap_or_default());
    if offset.length() > *SPACINGS.end() {
        return Err(Fault::damaged("a contour's offset is out of range"));
    }
    Ok(Contour {
        label,
        points: points_of(item)?.into_iter().map(|point| point + offset).collect(),
        is_exclusive: item.text(tags::CONTOUR_TYPE) == "CLOSEDPLANAR_XOR",
        thickness,
    })
}

fn points_of(contour: &Elements) -> Result<Vec<Vec3>, Fault> {
    let numbers = contour.numbers(tags::CONTOUR_DATA)?;
    let (points, rest) = numbers.as_chunks();
    let is_counted =
        contour.hint(tags::CONTOUR_POINTS).is_none_or(|count| count <= points.len() as f64);
    if !rest.is_empty() || !is_counted || numbers.iter().any(|millimetres| millimetres.abs() > 1e9)
    {
        return Err(Fault::damaged("a contour does not have the points that it claims"));
    }
    Ok(points.iter().copied().map(Vec3::from_lps).collect())
}
