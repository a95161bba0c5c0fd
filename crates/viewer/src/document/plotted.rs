//! What a plot is of.

use itertools::Itertools;

use super::layer::Layer;
use super::mark::Mark;
use super::model::Document;
use super::view::PlotKind;
use crate::scan::{Error, ErrorKind};
use crate::space::Place;

#[derive(Default)]
pub struct Plotted {
    /// The layers whose values it shows. With atlases there is just one.
    pub images: Vec<usize>,
    /// The layers for each of whose regions it has a curve.
    pub atlases: Vec<usize>,
}

impl Document {
    /// A refusal says what the plot lacks. A sphere takes the place of the regions, as in the statistics.
    pub fn plotted(&self, kind: PlotKind) -> Result<Plotted, Error> {
        let lacks = |cause: &str| Err(self.scan().error(ErrorKind::OutOfRange, cause));
        let mut atlases =
            if self.measured_sphere().is_some() { Vec::new() } else { self.atlases() };
        let images = match kind {
            PlotKind::TimeCourse | PlotKind::Carpet if !self.has_frames() => {
                return lacks("has only one frame, and this plot is of a time series");
            }
            PlotKind::TimeCourse | PlotKind::Carpet => vec![self.timed()],
            PlotKind::Histogram if !atlases.is_empty() => vec![self.picked_image()],
            PlotKind::Histogram => self.images_like(self.picked_image()),
            PlotKind::Profile if self.last_ruler().is_none() => {
                return lacks("has no ruler for a profile to follow; give --ruler X,Y,Z,X,Y,Z");
            }
            PlotKind::Profile => {
                atlases.clear();
                self.images_like(self.picked_image())
            }
            PlotKind::DoseVolume => {
                let dose;
                (dose, atlases) = self.dose_and_structures()?;
                vec![dose]
            }
        };
        Ok(Plotted { images, atlases })
    }

    /// The sphere's radius, unless it is there to be a seed.
    pub fn measured_sphere(&self) -> Option<f64> {
        self.sphere.filter(|_| !self.follows_cursor())
    }

    pub fn last_ruler(&self) -> Option<[Place; 2]> {
        let ends_of = |mark: &Mark| if let Mark::Ruler(ends) = mark { Some(*ends) } else { None };
        self.marks.iter().rev().find_map(ends_of)
    }

    /// The picked layer, or the image beneath that.
    fn picked_image(&self) -> usize {
        self.layers[..=self.picked()].iter().rposition(|layer| layer.kind.is_image()).unwrap_or(0)
    }

    /// A layer, and the others that are shown and may share its axis: scans with scans, and maps with maps, of one unit.
    fn images_like(&self, number: usize) -> Vec<usize> {
        let sort =
            |layer: &Layer| (layer.kind, layer.scan.details().unit.clone(), layer.scan.is_ct());
        let own = &self.layers[number];
        let is_like = |layer: &Layer| {
            std::ptr::eq(layer, own) || (layer.is_shown() && sort(layer) == sort(own))
        };
        self.layers.iter().positions(is_like).collect()
    }
}
