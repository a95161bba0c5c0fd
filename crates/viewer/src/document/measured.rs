//! Which of a document's layers are measured, and in which.

use itertools::Itertools;

use super::layer::{Layer, Role};
use super::model::Document;
use crate::scan::{Content, Error, ErrorKind};

impl Document {
    /// Every scan and every map. Colour has no values, but is refused if there is nothing else.
    pub fn measured_layers(&self) -> Vec<usize> {
        let has_values = |layer: &Layer| {
            (layer.role == Role::Scan || layer.kind.is_image()) && !layer.scan.details().is_color
        };
        let measured = self.layers.iter().positions(has_values).collect_vec();
        if measured.is_empty() { vec![0] } else { measured }
    }

    /// Every mask, atlas and segmentation.
    pub fn atlases(&self) -> Vec<usize> {
        self.layers.iter().positions(|layer| layer.kind.is_regions()).collect()
    }

    /// The last map, or else a scan whose file says that it is a dose.
    pub fn dose(&self) -> Option<usize> {
        let is_map = |layer: &Layer| layer.kind == Content::Map && !layer.style.edges;
        let is_dose = |layer: &Layer| ["Gy", "relative"].contains(&&*layer.scan.details().unit);
        self.layers.iter().rposition(is_map).or(self.layers.iter().rposition(is_dose))
    }

    /// The [dose](Self::dose) and the [atlases](Self::atlases), or a refusal that says which is missing.
    pub fn dose_and_structures(&self) -> Result<(usize, Vec<usize>), Error> {
        let cause = match (self.dose(), self.atlases()) {
            (None, _) => {
                "has no dose over it; give --overlay FILE, and --as map if that looks like regions"
            }
            (_, atlases) if atlases.is_empty() => "has no structures over it; give --overlay FILE",
            (Some(dose), atlases) => return Ok((dose, atlases)),
        };
        Err(self.scan().error(ErrorKind::OutOfRange, cause))
    }
}
