//! The model in words and numbers.

use std::path::PathBuf;

use common::{Axis, Pos};
use hw6_graphics::Vector;
use itertools::Itertools;

use super::mapping::Mapping;
use super::model::{Ruler, VolumeModel};
use crate::scan::{PLANE_NAMES, Projection};
use crate::scene::{Describe, Table};

impl Describe for VolumeModel {
    fn title(&self) -> String {
        self.scan.name.clone()
    }

    fn status(&self) -> String {
        let (settings, axis, frames) =
            (&self.settings, self.settings.axis, self.scan.voxels.frames());
        let contrast = self.contrast(axis);
        let parts = [
            Some(self.axis_name(axis)).filter(|_| settings.spin.is_none()),
            Some(self.cut_name(axis)),
            (frames > 1).then(|| format!("Frame {} (0-{})", settings.frame, frames - 1)),
            Some(format!("Window {}, level {}", brief(contrast.width), brief(contrast.level))),
            ((settings.zoom - 1.0).abs() > 1e-6).then(|| format!("Zoom {:.2}x", settings.zoom)),
            self.ruler.and_then(|ruler| {
                let mapping =
                    self.mappings(self.picture).into_iter().find(|m| m.axis == ruler.axis)?;
                Some(format!("Ruler {}", self.ruler_length(ruler, mapping)))
            }),
            self.under_pointer(),
        ];
        parts.into_iter().flatten().join("  |  ")
    }

    fn notes(&self) -> Vec<String> {
        let scan = &self.scan;
        let spacing = if scan.spacing == [None; 3] {
            String::new()
        } else {
            format!(" of {}", self.spacing())
        };
        let size = format!("{} voxels{spacing}", scan.voxels.shape().iter().join("x"));
        [size].into_iter().chain(scan.notes.iter().chain(&scan.warnings).cloned()).collect()
    }

    fn info(&self) -> Vec<(&'static str, String)> {
        let scan = &self.scan;
        let [low, high] = scan.real_range().map(|value| precise(value, 7));
        let mut facts = vec![
            ("name", scan.name.clone()),
            ("shape", format!("{} (cols x rows x slices)", scan.voxels.shape().iter().join("x"))),
            ("frames", scan.voxels.frames().to_string()),
            ("value type", scan.voxels.type_name().to_owned()),
            ("value range", format!("{low} to {high}{}", scan.unit)),
            ("spacing", self.spacing()),
        ];
        if !scan.scaling.is_identity() {
            let [slope, intercept] =
                [scan.scaling.slope, scan.scaling.intercept].map(|value| precise(value, 7));
            facts.push(("scaling", format!("slope {slope}, intercept {intercept}")));
        }
        facts.extend(scan.facts.iter().cloned());
        facts.extend(scan.notes.iter().chain(&scan.warnings).map(|note| ("note", note.clone())));
        facts
    }

    fn table(&self) -> Option<Table<'_>> {
        let image = &self.shown(self.settings.axis).image;
        let cell = |pos| self.scan.scaling.apply(image.stored(pos)).to_string();
        Some(Table { shape: image.shape(), cell: Box::new(cell) })
    }

    fn sources(&self) -> &[PathBuf] {
        &self.scan.sources
    }
}

impl VolumeModel {
    fn axis_name(&self, axis: Axis) -> String {
        let plane = PLANE_NAMES[axis.index()];
        format!(
            "Axis {} ({})",
            axis.index(),
            if self.scan.oriented { plane.into() } else { format!("{axis:?}") }
        )
    }

    pub fn pane_name(&self, axis: Axis) -> String {
        format!("{axis:?} {}", self.settings.at[axis.index()])
    }

    fn cut_name(&self, axis: Axis) -> String {
        let (settings, side) = (&self.settings, self.scan.side(axis));
        let projection = match settings.projection {
            Projection::Maximum => "MIP",
            Projection::Minimum => "MinIP",
            Projection::Mean => "Mean",
        };
        let slab = settings.slab_along(axis, side);
        match (settings.spin, settings.projecting) {
            (Some(degrees), _) => format!("MIP turned {degrees:.0}°"),
            (None, true) => format!("{projection} of slices {}-{}", slab.start, slab.end - 1),
            (None, false) => format!("Slice {} (0-{})", settings.at[axis.index()], side - 1),
        }
    }

    fn spacing(&self) -> String {
        if self.scan.spacing == [None; 3] {
            return "unknown; give it with --spacing X,Y,Z".into();
        }
        self.scan.spacing.iter().map(|mm| mm.map_or("?".into(), brief)).join(" x ") + " mm"
    }

    fn under_pointer(&self) -> Option<String> {
        let mapping = self.mapping_under(self.pointer?)?;
        let (voxel, axis, settings) =
            (mapping.voxel_at(self.pointer?)?, mapping.axis, &self.settings);
        let [dx, dy] = settings.pans[axis.index()];
        let image = &self.shown(axis).image;
        let panned = Pos::step_within(voxel, common::Step::new(dy, dx), image.shape())?;
        let value = format!(
            "{}{}",
            precise(self.scan.scaling.apply(image.stored(panned)), 7),
            self.scan.unit
        );
        if settings.spin.is_some() {
            return Some(format!("Value {value}"));
        }
        let (mut place, (down, across)) =
            (settings.at.map(|index| index.to_string()), axis.image_axes());
        (place[down.index()], place[across.index()]) =
            (voxel.row.to_string(), voxel.col.to_string());
        if settings.projecting {
            place[axis.index()] = "*".into();
        }
        Some(format!("Value {value} at {}", place.join(", ")))
    }

    pub fn ruler_length(&self, ruler: Ruler, mapping: Mapping) -> String {
        let voxels = ruler.ends[1] - ruler.ends[0];
        if self.is_measured(ruler.axis) {
            let mm = Vector::new(voxels.x * mapping.voxel.width, voxels.y * mapping.voxel.height)
                .length();
            if mm < 1.0 { format!("{} mm", precise(mm, 2)) } else { format!("{mm:.1} mm") }
        } else {
            format!("{:.1} voxels", voxels.length())
        }
    }
}

pub fn brief(value: f64) -> String {
    precise(value, 4)
}

/// `value` to so many significant digits, but with all of its whole part.
fn precise(value: f64, digits: usize) -> String {
    let rounded: f64 = format!("{value:.*e}", digits - 1).parse().unwrap_or(value);
    match value.abs() {
        size if size != 0.0 && !(1e-6..1e15).contains(&size) => format!("{rounded:e}"),
        size if size >= 10f64.powi(digits as i32) => value.round().to_string(),
        _ => (rounded + 0.0).to_string(),
    }
}
