//! Each scan's statistics, region by region.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::table::{Cell, Table};
use crate::figure::{Figure, Layer, Role};
use crate::measure::{Patch, Region, Summary, percentiles_in, regions, sphere};
use crate::scan::{Content, Error, Scan};

/// The acquired voxels of a scan in one region, without NaN. What they are too few for is NaN.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Statistics {
    /// The scan that was measured.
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
}

impl Statistics {
    fn new(scan: &Scan, Region { label, name, summary, volume }: Region) -> Self {
        // Where regions overlap, their own values are no measurements.
        let values = if scan.has_overlaps() { Summary::default() } else { summary };
        let [min, max] = values.range();
        Self {
            file: scan.path(),
            label,
            name,
            voxels: summary.count,
            volume_mm3: scan.cubic_millimetres(volume),
            mean: values.mean(),
            sd: values.deviation(),
            min,
            max,
        }
    }

    fn into_row(self) -> Vec<Cell> {
        let file = self.file.to_string_lossy().into_owned();
        let mut row = vec![
            file.into(),
            self.label.into(),
            self.name.into(),
            (self.voxels as i64).into(),
            self.volume_mm3.into(),
        ];
        row.extend([self.mean, self.sd, self.min, self.max].map(Cell::Real));
        row
    }
}

/// Of a sphere around the cursor, or else each label of a scan's last mask or atlas, or else all of it.
pub fn statistics(figure: &Figure, radius: Option<f64>) -> Result<Vec<Statistics>, Error> {
    Ok(with_percentiles(figure, radius, &[])?
        .into_iter()
        .map(|(statistics, _)| statistics)
        .collect())
}

fn with_percentiles(
    figure: &Figure,
    radius: Option<f64>,
    percents: &[f64],
) -> Result<Vec<(Statistics, Vec<f64>)>, Error> {
    let mut all = Vec::new();
    for stack in figure.stacks() {
        let base = figure.layers[stack.start].source();
        let atlas =
            figure.atlas_of(stack).map(|atlas| figure.layers[atlas].measured()).transpose()?;
        let atlas = atlas.as_ref().map(Layer::source);
        let found = match radius {
            Some(radius) => vec![sphere(base, figure.cursor, radius)?],
            None => regions(base, atlas)?,
        };
        let patches = match (radius, atlas) {
            _ if percents.is_empty() || base.scan.has_overlaps() => BTreeMap::new(),
            (Some(radius), _) => [(0, Patch::sphere(base, figure.cursor, radius)?)].into(),
            (None, Some(atlas)) => Patch::of_regions(atlas, base)?,
            (None, None) => [(0, Patch::whole(base))].into(),
        };
        for region in found {
            let empty = Patch::default();
            let patch = patches.get(&region.label.unwrap_or(0)).unwrap_or(&empty);
            let values = percentiles_in(patch, base.scan, base.frame, percents)
                .map_err(|fault| fault.in_file(base.scan.path()))?;
            all.push((Statistics::new(base.scan, region), values));
        }
    }
    Ok(all)
}

pub fn table(figure: &Figure, radius: Option<f64>, percents: &[f64]) -> Result<Table, Error> {
    let row = |(statistics, values): (Statistics, Vec<f64>)| {
        statistics.into_row().into_iter().chain(values.into_iter().map(Cell::Real)).collect()
    };
    let rows = with_percentiles(figure, radius, percents)?.into_iter().map(row).collect();
    let mut table = Table::new(
        &["file", "label", "name", "voxels", "volume_mm3", "mean", "sd", "min", "max"],
        rows,
    );
    table.columns.extend(percents.iter().map(|percent| format!("p{percent}")));
    Ok(table)
}

/// Warnings of the maps that are passed over, which a user may take for regions.
pub fn unmeasured(figure: &Figure) -> Vec<String> {
    let stacks = figure.stacks().into_iter().map(|stack| figure.layers[stack].iter().rev());
    let maps = stacks.flat_map(|layers| {
        layers.take_while(|layer| layer.role != Role::Scan && layer.content() == Content::Map)
    });
    let warning = "is taken as a map, which has no regions for --stats; --as labels or --as mask says otherwise";
    maps.filter(|layer| !layer.style.edges)
        .map(|layer| format!("{} {warning}", layer.scan.name()))
        .collect()
}
