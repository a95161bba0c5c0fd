//! Statistics of the base's acquired voxels, each of which is in a region if its centre is.

use std::collections::BTreeMap;
use std::ops::Range;

use common::Volume;
use common::internal::map_in_parallel;
use hw6_graphics::Point;
use itertools::{Itertools, iproduct};

use super::locator::{Locator, Run};
use super::summary::Summary;
use crate::figure::{Coloring, Figure, Pane};
use crate::scan::memory::check_room;
use crate::scan::{Acquired, Content, Error, ErrorKind, Fault, Scan, Voxel, with_volumes};
use crate::space::Stack;

#[derive(Clone, Default)]
pub struct Region {
    pub label: Option<i64>,
    pub name: Option<String>,
    pub summary: Summary,
    /// Of the voxels that were counted, in the cube of the grid's unit.
    pub volume: f64,
}

/// The sphere around the cursor, or else each label of the last mask or atlas, or else the whole scan.
pub fn regions(figure: &Figure, radius: Option<f64>) -> Result<Vec<Region>, Error> {
    let (base, scan) = (figure.base(), figure.scan());
    check_is_grey(scan)?;
    if let Some(radius) = radius {
        return Ok(vec![Sphere::new(figure, radius)?.region(scan, base.frame)]);
    }
    let overlays =
        figure.layers.iter().enumerate().rev().filter(|&(number, layer)| {
            Coloring::applies_to(layer, number) || layer.labels.is_some()
        });
    let atlas =
        overlays.map(|(_, layer)| layer).find(|layer| layer.content_as_overlay() != Content::Map);
    let acquired = scan.acquired();
    let locator = atlas.map(|atlas| Locator::new(atlas, scan));

    let summarise = |slice: usize| {
        with_volumes!(acquired.voxels, |volumes| {
            summarise_slice(&volumes[base.frame], slice, &acquired.stack, scan, locator.as_ref())
        })
        .map(|summaries| (slice, summaries))
    };

    // A mask has its row even if it is empty.
    let mask_label = locator.as_ref().and_then(|locator| locator.mask_label);
    let mut regions = BTreeMap::from_iter(mask_label.map(|label| (label, Region::default())));
    // Slices are summed apart and merged in order, so the threads do not change the last digits.
    let [cols, rows, slices] = acquired.voxels.shape();
    let merged = map_in_parallel(0..slices, 4 * cols * rows * slices, summarise, |outcome| {
        let (slice, summaries) = outcome?;
        for (label, summary) in summaries {
            entry(&mut regions, label)?.take_in(summary, acquired.stack.voxel_volume(slice));
        }
        Ok::<(), Fault>(())
    });
    merged.map_err(|fault| fault.in_file(atlas.map_or(scan, |atlas| &atlas.scan).path()))?;
    if regions.is_empty() {
        return Ok(vec![Region::default()]);
    }
    let named = |(label, region): (i64, Region)| Region {
        label: atlas.map(|_| label),
        name: atlas.and_then(|atlas| atlas.labels.as_ref()?.name(label)).map(String::from),
        ..region
    };
    Ok(regions.into_iter().map(named).collect())
}

pub(super) fn check_is_grey(scan: &Scan) -> Result<(), Error> {
    match scan.details().is_color {
        true => {
            Err(scan.error(ErrorKind::Unsupported, "is in colour, and has no values to measure"))
        }
        false => Ok(()),
    }
}

impl Region {
    fn take_in(&mut self, summary: Summary, voxel_volume: f64) {
        self.summary.merge(summary);
        self.volume += summary.count as f64 * voxel_volume;
    }
}

fn summarise_slice<T: Voxel>(
    volume: &Volume<T>,
    slice: usize,
    stack: &Stack,
    scan: &Scan,
    locator: Option<&Locator>,
) -> Result<BTreeMap<i64, Summary>, Fault> {
    let [cols, rows, _] = volume.shape();
    let mut summaries = BTreeMap::<i64, Summary>::new();
    let mut runs = vec![Run { cols: 0..cols, label: 1 }];
    for row in 0..rows {
        if let Some(locator) = locator {
            let start = stack.world_at([0, row, slice].into());
            locator.read(start, stack.affine.steps[0], cols, &mut runs);
        }
        for Run { cols, label } in &runs {
            let voxels = &volume.row(row, slice)[cols.clone()];
            let values = voxels.iter().map(|&voxel| scan.real(voxel.into()));
            entry(&mut summaries, *label)?.add(values);
        }
    }
    Ok(summaries)
}

/// A label's entry. Whenever their number doubles, there must be room for it to double again, and
/// for the table that they become.
fn entry<V: Default>(entries: &mut BTreeMap<i64, V>, label: i64) -> Result<&mut V, Fault> {
    const BYTES_A_REGION: usize = 512;
    if entries.len() >= 1024 && entries.len().is_power_of_two() && !entries.contains_key(&label) {
        check_room(2 * entries.len() * BYTES_A_REGION)?;
    }
    Ok(entries.entry(label).or_default())
}

/// The acquired voxels whose centres are within some distance of the cursor, as runs along rows.
pub struct Sphere {
    runs: Vec<(Range<usize>, usize, usize)>,
}

impl Sphere {
    pub fn new(figure: &Figure, radius: f64) -> Result<Self, Error> {
        let scan = figure.scan();
        let grid = scan.grid();
        if (0..3).any(|axis| grid.spacing[axis].is_none() && grid.shape[axis] > 1)
            && grid.space.is_none()
        {
            return Err(scan.error(
                ErrorKind::NoSpacing,
                "does not say how large its voxels are, so it has no millimetres",
            ));
        }
        let Acquired { voxels, stack } = scan.acquired();
        let [cols, rows, slices] = voxels.shape();
        let (centre, across) = (scan.world_on_grid(figure.cursor), stack.affine.steps[0]);
        let run = |(slice, row): (usize, usize)| {
            // The columns t for which |offset + t * across| is at most the radius.
            let offset = stack.world_at([0, row, slice].into()) - centre;
            let middle = -offset.dot(across) / across.dot(across);
            let nearest = offset + across * middle;
            let room = radius * radius * (1.0 + 1e-9) - nearest.dot(nearest);
            let half = room.sqrt() / across.length();
            let span = ((middle - half).ceil() as usize)
                ..((middle + half + 1.0).floor() as usize).min(cols);
            (room >= 0.0 && !span.is_empty()).then_some((span, row, slice))
        };
        Ok(Self { runs: iproduct!(0..slices, 0..rows).filter_map(run).collect() })
    }

    pub fn region(&self, scan: &Scan, frame: usize) -> Region {
        let Acquired { voxels, stack } = scan.acquired();
        let mut region = Region::default();
        for (span, row, slice) in &self.runs {
            let mut summary = Summary::default();
            summary
                .add(span.clone().map(|col| scan.real(voxels.stored(frame, [col, *row, *slice]))));
            region.take_in(summary, stack.voxel_volume(*slice));
        }
        region
    }
}

/// The acquired voxels under a circle on a slice, each counted once. `centre` is in the pane's
/// image coordinates, and `radius` in the unit of its cells.
pub fn disc_summary(figure: &Figure, pane: &Pane, centre: Point, radius: f64) -> Summary {
    let (base, scan) = (figure.base(), figure.scan());
    let near = |middle: f64, size: f64, count: usize| {
        ((middle - radius / size) as usize)..((middle + radius / size + 1.0) as usize).min(count)
    };
    let cells = iproduct!(
        near(centre.y, pane.cell.height, pane.shape.0),
        near(centre.x, pane.cell.width, pane.shape.1)
    );
    let middles = cells.map(|(row, col)| Point::new(col as f64 + 0.5, row as f64 + 0.5));
    let inside = middles.filter(|middle| {
        ((middle.x - centre.x) * pane.cell.width).hypot((middle.y - centre.y) * pane.cell.height)
            <= radius
    });
    let voxels = inside
        .filter_map(|middle| scan.file_voxel_at(pane.index_at(middle)))
        .sorted_unstable()
        .dedup();
    let mut summary = Summary::default();
    summary.add(voxels.filter_map(|voxel| scan.value(voxel, base.frame)));
    summary
}
