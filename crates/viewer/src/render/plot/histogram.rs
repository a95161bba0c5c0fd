//! How often each value occurs: in each region, in the sphere, or all over.

use std::collections::HashMap;

use hw5_grids::VoxelSet;
use itertools::Itertools;

use super::plotter::{Axis, Curve, Plot, Ticks};
use crate::document::{Document, Layer};
use crate::layout::Trace;
use crate::measure::{Bins, Source, Summary, Tally};
use crate::scan::{Content, Error, ErrorKind, Window};

/// The background is cut off once it is this many times as tall as all else.
const TALLEST_BACKGROUND: f64 = 1.5;

/// Several curves are each a percentage of their own voxels. A remark says what is cut off.
pub fn histogram(
    document: &Document,
    traces: &[Trace],
    sets: Option<Vec<VoxelSet>>,
    label: String,
) -> Result<(Plot, Option<String>), Error> {
    let layers = traces.iter().map(|trace| &document.layers[trace.image]).collect_vec();
    let sources = traces
        .iter()
        .map(|trace| trace.image)
        .unique()
        .map(|image| Ok((image, document.layers[image].source()?)));
    let sources: HashMap<usize, Source> = sources.collect::<Result<_, Error>>()?;
    let images = traces.iter().map(|trace| &sources[&trace.image]).collect_vec();
    let is_all_over = sets.is_none();
    let sets = sets.map_or_else(|| images.iter().map(|image| image.all_voxels()).collect(), Ok)?;

    let summary = |(set, image): (&VoxelSet, &&Source)| Tally::of_each(&[set], image)[0].summary;
    let summaries = sets.iter().zip(&images).map(summary).collect_vec();
    let bins = bins_for(layers[0], &summaries)?;
    let is_relative = traces.len() > 1;
    let heights = |((set, image), summary): ((&VoxelSet, &&Source), &Summary)| {
        let scale = if is_relative { 100.0 / summary.count.max(1) as f64 } else { 1.0 };
        bins.count_in(set, image).into_iter().map(|count| count * scale).collect_vec()
    };
    let heights = sets.iter().zip(&images).zip(&summaries).map(heights).collect_vec();

    let tallest = |counts: &dyn Fn(usize) -> bool| {
        let each = heights.iter().flat_map(|heights| heights.iter().enumerate());
        each.filter(|&(bin, _)| counts(bin)).map(|(_, &height)| height).fold(0.0, f64::max)
    };
    let (highest, of_tissue) =
        (tallest(&|_| true), tallest(&|bin| !is_background(layers[0], bins, bin)));
    let is_cut = is_all_over && of_tissue > 0.0 && highest > TALLEST_BACKGROUND * of_tissue;
    let top = 1.08 * if is_cut { of_tissue } else { highest };
    let remark = is_cut.then(|| match is_relative {
        true => format!("The background reaches {highest:.0}%"),
        false => format!("The background reaches {highest} voxels"),
    });

    let curve = |(trace, heights): (&Trace, &Vec<f64>)| {
        let step = |(bin, height): (usize, &f64)| {
            [bin, bin + 1].map(|edge| [bins.edge(edge), height.min(top)])
        };
        let [first, last] = [0, heights.len()].map(|edge| [bins.edge(edge), 0.0]);
        let points =
            [first].into_iter().chain(heights.iter().enumerate().flat_map(step)).chain([last]);
        Curve { points: points.collect(), color: trace.color, is_filled: traces.len() <= 4 }
    };
    let x =
        Axis::spanning(label, [0, heights[0].len()].map(|edge| bins.edge(edge)).into_iter(), 0.02);
    let (label, ticks) =
        if is_relative { ("Voxels (%)", Ticks::Round) } else { ("Voxels", Ticks::Whole) };
    let y =
        Axis { ticks, ..Axis::spanning(label, [0.0, top.max(f64::MIN_POSITIVE)].into_iter(), 0.0) };
    Ok((Plot { x, y, curves: traces.iter().zip(&heights).map(curve).collect() }, remark))
}

/// Over the layer's window if it has one, or else over the values. Their number is by Rice's rule, for the median curve.
fn bins_for(layer: &Layer, summaries: &[Summary]) -> Result<Bins, Error> {
    let scan = &layer.scan;
    let mut all = Summary::default();
    summaries.iter().for_each(|&summary| all.merge(summary));
    if all.count == 0 {
        return Err(scan.error(ErrorKind::OutOfRange, "has no value there to plot"));
    }
    let ([least, most], [low, high]) = (all.range(), scan.real_range());
    let finite =
        [if least.is_finite() { least } else { low }, if most.is_finite() { most } else { high }];
    let median =
        summaries.iter().map(|summary| summary.count).sorted_unstable().nth(summaries.len() / 2);
    let count = (2.0 * (median.unwrap_or(0) as f64).cbrt()).clamp(8.0, 100.0) as usize;
    let step = scan.first_frame().voxels().is_integer().then(|| scan.rescale().slope);
    Ok(Bins::new(layer.style.window.map_or(finite, Window::ends), count, step))
}

/// A scan's air, or a map's zeros.
fn is_background(layer: &Layer, bins: Bins, bin: usize) -> bool {
    let (start, end) = (bins.edge(bin), bins.edge(bin + 1));
    let is_air = layer.kind == Content::Anatomy && start <= layer.scan.empty_level();
    is_air || (!layer.scan.is_ct() && (start..=end).contains(&0.0))
}
