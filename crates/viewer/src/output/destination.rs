//! The grid that a layer is written on, and what its regions lose on the way there.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Mutex;

use hw5_grids::VoxelSet;
use itertools::Itertools;

use crate::document::{Document, Layer};
use crate::formats::RegionForm;
use crate::measure::Source;
use crate::scan::{Content, Error, Fault, Scan, lock};
use crate::space::{Geometry, Stack, Turn, VoxelGrid};
use crate::steps::Work;

/// The layer on whose grid one is written. A volume keeps its own if a step gave it one or drew on
/// it, and a surface if it has a place in the world. All else goes on the first scan's.
pub(super) fn grid_owner(document: &Document, number: usize, form: RegionForm) -> &Layer {
    let layer = &document.layers[number];
    let (is_placed, is_regridded) = (layer.scan.grid().space.is_some(), layer.has_step(Work::Grid));
    let keeps_its_own = match form {
        RegionForm::Volume => is_regridded || (is_placed && layer.has_step(Work::Drawing)),
        RegionForm::Surfaces => is_regridded || is_placed,
        RegionForm::Frames => false,
    };
    if keeps_its_own { layer } else { document.base() }
}

/// The grid that a written volume is resampled on, if any. Oblique planes pass through the cursor.
pub(super) fn turned_grid(document: &Document, scan: &Scan) -> Option<VoxelGrid> {
    let turn = document.turn?;
    let anchor = if turn == Turn::UPRIGHT { scan.grid().middle() } else { document.cursor };
    Some(turn.grid_over(scan.grid(), anchor))
        .filter(|grid| grid != scan.grid() || scan.is_resampled())
}

/// The voxels of a file, in the world of a document's first scan.
pub(super) struct Destination {
    pub shape: [usize; 3],
    pub geometry: Geometry,
    base: Source,
    /// What is known before any region is put on it.
    doubts: Vec<String>,
    /// Writers ask for frames when they need them, and from any thread.
    losses: Mutex<Vec<Loss>>,
}

/// A region that is not whole on the grid.
struct Loss {
    frame: usize,
    region: i64,
    reaches_beyond: bool,
    has_vanished: bool,
}

impl Destination {
    pub fn of(
        document: &Document,
        number: usize,
        form: RegionForm,
        path: &Path,
    ) -> Result<Self, Error> {
        let base = grid_owner(document, number, form);
        let (scan, mut doubts) = (&base.scan, Vec::new());
        let with_stack = |stack| Geometry { stack, ..scan.geometry() };
        let (shape, geometry) = match form {
            RegionForm::Volume => {
                let turned = turned_grid(document, scan);
                if turned.is_none() && !scan.stack().is_even() {
                    doubts.push(format!("The scan's slices are unevenly spaced, so {} is on the even grid that it is written on", path.display()));
                }
                let (shape, affine) = turned
                    .map_or_else(|| scan.written_grid(), |grid| Ok(scan.in_file_order(&grid)))?;
                (shape, with_stack(Stack::even(affine, shape[2])))
            }
            RegionForm::Surfaces => (scan.acquired_shape(), with_stack(scan.acquired_stack())),
            RegionForm::Frames => (base.origin.scan.shape(), base.origin.scan.geometry()),
        };
        Ok(Self { shape, geometry, base: base.unfiltered(), doubts, losses: Mutex::default() })
    }

    /// By its number, the voxels here of each region that a frame shows or that its file defines.
    /// What they lose is remembered for the [warnings](Self::warnings).
    pub fn regions_of(&self, source: &Source) -> Result<BTreeMap<i64, VoxelSet>, Error> {
        let in_file = |fault: Fault| fault.in_file(source.scan.path());
        let own = source.regions().map_err(in_file)?;
        let sets = source.by_label_on(own.clone(), &self.base, &self.geometry.stack, self.shape);
        let sets = sets.map_err(in_file)?;
        let losses = own.iter().filter(|region| !region.voxels.is_empty()).map(|region| Loss {
            frame: source.frame.number,
            region: region.number,
            reaches_beyond: source.share_outside(&region.voxels, &self.base) > 0.0,
            has_vanished: sets[&region.number].is_empty(),
        });
        let losses = losses.filter(|loss| loss.reaches_beyond || loss.has_vanished).collect_vec();
        lock(&self.losses).extend(losses);
        Ok(sets)
    }

    /// What a file lacks of a layer, once these frames of it have been written.
    pub fn warnings(&self, layer: &Layer, frames: &[usize]) -> Vec<String> {
        let (losses, mut warnings) = (lock(&self.losses), self.doubts.clone());
        let regions = |is_such: fn(&Loss) -> bool| {
            let such = losses.iter().filter(|loss| is_such(loss) && frames.contains(&loss.frame));
            such.map(|loss| loss.region).collect::<BTreeSet<_>>()
        };
        // While one draws, a region may be hidden only to see what is under it.
        let is_drawn = layer.steps.iter().any(|listed| listed.step.is_drawn());
        if is_drawn && !layer.style.pick.is_all() {
            warnings.push(format!("The hidden regions of {} are left out", layer.own_name()));
        }
        if let count @ 1.. = regions(|loss| loss.reaches_beyond).len() {
            let (name, base) = (layer.scan.name(), self.base.scan.name());
            warnings.push(format!(
                "{name} reaches beyond {base}, which cuts {count} of its regions short"
            ));
        }
        let vanished = regions(|loss| loss.has_vanished);
        if !vanished.is_empty() {
            let names = vanished.into_iter().map(|number| region_name(layer, number)).join(", ");
            warnings.push(format!("These regions have no voxel on the scan's grid: {names}"));
        }
        warnings
    }
}

/// A mask with no name of its own has its layer's, but DICOM's files may be named after the patient.
pub(super) fn region_name(layer: &Layer, number: i64) -> String {
    let own = layer.unsifted().name_of(number).filter(|name| !name.trim().is_empty());
    let is_named = layer.style.name.is_some() || layer.formula().is_some();
    own.unwrap_or_else(|| match layer.kind {
        Content::Mask if is_named || layer.origin.scan.details().series.is_empty() => {
            layer.own_name()
        }
        Content::Mask => "Mask".into(),
        _ => format!("Region {number}"),
    })
}
