//! A layer put on a new grid, and the grids that steps need before they start.

use std::sync::Arc;

use super::new_grid::NewGrid;
use super::resample::{Mixing, Resample};
use super::step::{Input, Made};
use crate::measure::{Filter, Source};
use crate::numbers::precise;
use crate::scan::{Content, Error, ErrorKind, Progress, Scan};

impl NewGrid {
    /// All of a layer on this grid, hidden or not. It keeps its type unless values are mixed.
    pub(super) fn take(
        &self,
        source: &Source,
        mixing: Mixing,
        progress: &Progress,
    ) -> Result<Scan, Error> {
        let scan = &source.scan;
        // Which region is the likeliest depends on which are shown.
        let filter =
            if scan.probabilities().is_some() { source.filter.clone() } else { Filter::NONE };
        let whole = Source { filter, ..source.clone() };
        if scan.is_segmentation() {
            let whole =
                Source { content: Content::Labels, least_magnitude: 0.5, ..whole }.sifted()?;
            let regions = whole.regions_on(&whole, &self.geometry.stack, self.shape);
            let regions = regions.map_err(|fault| fault.in_file(scan.path()))?;
            let details = scan.header().1.clone();
            let table = details.labels.clone().unwrap_or_default();
            return Scan::of_regions(regions, table, self.geometry.clone(), details);
        }
        let mut resample =
            Resample { to: self.clone(), mixing, may_keep_type: true, is_nan_outside: false };
        resample.may_keep_type = !resample.mixes(&whole) || scan.details().is_color;
        resample.of(&whole, progress)
    }

    /// What a step makes by putting its input on this grid. Less of it is no other kind of layer.
    pub(super) fn made_of(&self, input: &Input) -> Result<Made, Error> {
        let made = Made::new(self.take(&input.source, input.mixing, input.progress)?);
        Ok(match input.source.content {
            Content::Anatomy => made,
            content => made.holding(content, input.source.labels.clone()),
        })
    }
}

impl Source {
    /// Itself, or its like on the grid that it is written on if its slices are uneven.
    pub(super) fn on_even_grid(&self, mixing: Mixing, progress: &Progress) -> Result<Self, Error> {
        if self.scan.stack().is_even() {
            return Ok(self.clone());
        }
        Ok(self.of_scan(NewGrid::of(&self.scan)?.take(self, mixing, progress)?))
    }

    /// Of a square grid, without the rounding of a header's floats, which would break ties.
    pub(super) fn spacing(&self) -> [f64; 3] {
        self.scan.grid().proportions.map(|side| precise(side, 6).parse().unwrap_or(side))
    }

    /// The same settings for another scan, in that one's own world.
    pub(super) fn of_scan(&self, scan: Scan) -> Self {
        let (frame, affine) = (Arc::clone(scan.first_frame()), scan.grid().affine);
        Self { scan: Arc::new(scan), frame, affine, ..self.clone() }
    }
}

impl Input<'_> {
    /// Its source where lengths can be measured axis by axis, which a tilted or uneven stack is not.
    pub(super) fn on_square_grid(&self) -> Result<Source, Error> {
        let (source, scan) = (&self.source, self.scan());
        scan.check_is_measured()?;
        if scan.is_resampled() {
            let grid = NewGrid::in_world_of(scan, scan.in_file_order(scan.grid()));
            return Ok(source.of_scan(grid.take(source, self.mixing, self.progress)?));
        }
        if !scan.stack().irregularities(scan.shape()[1]).is_empty() {
            let cause = "is tilted or uneven, so with --as-acquired its lengths are not true";
            return Err(scan.error(ErrorKind::NoGeometry, cause));
        }
        Ok(source.clone())
    }
}
