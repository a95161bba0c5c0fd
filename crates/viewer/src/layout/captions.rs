//! Where a pane lies and which way it faces, in words.

use common::Axis;
use common::internal::Ordered;
use hw5_grids::Camera;
use itertools::Itertools;

use super::pane::Pane;
use crate::document::{Document, Layer, View};
use crate::numbers::coordinate;
use crate::space::{SIDES, Vec3};

/// A coordinate is true of a pane if it changes by less than this share of a slice across it.
const LEVEL: f64 = 0.25;

/// The name of a scan that stands beside others. Where it stands several times, its top overlay
/// tells them apart, and where another file has its name, its path does.
pub fn scan_name(document: &Document, layer: usize) -> String {
    let Layer { scan, style, .. } = &document.layers[layer];
    if let Some(name) = &style.name {
        return name.clone();
    }
    let stacks = document.stacks();
    let scans = || stacks.iter().map(|stack| &document.layers[stack.start].scan);
    let top = stacks.iter().find(|stack| stack.start == layer).map_or(layer, |stack| stack.end - 1);
    if top != layer && scans().filter(|other| other.path() == scan.path()).count() > 1 {
        // A name that the maps share, such as "z", is their bar's.
        let mut unnamed = document.clone();
        let given = document.layers.iter().filter_map(|layer| layer.style.name.as_ref()).counts();
        for layer in &mut unnamed.layers {
            layer.style.name.take_if(|name| given[name] > 1);
        }
        return unnamed.layer_names().remove(top);
    }
    let namesakes = scans().filter(|other| other.name() == scan.name());
    if namesakes.count() > 1 { scan.path().display().to_string() } else { scan.name() }
}

/// Where a flat pane cuts the volume: "z = 54" where that is true of all of it, or else its slice.
pub fn pane_name(document: &Document, pane: &Pane) -> String {
    if let View::Slab { thickness: None, projection } = document.view {
        return projection.name().into();
    }
    let (grid, axis) = (document.grid(), pane.axis.index());
    let slice = document.slice_number(pane.axis, (pane.plane.depth + 0.5 + 1e-7) as usize);
    let (kind, _) = document.slice_naming(pane.axis);
    if grid.space.is_none() {
        return format!("{kind} {slice}");
    }
    let corners =
        pane.whole_image().corners().map(|corner| pane.plane.place_at(corner.x, corner.y));
    let coordinates = corners.map(|place| document.scan().coordinates_of(place)[axis]);
    let (low, high) = coordinates.into_iter().minmax().into_option().unwrap_or_default();
    if high - low < LEVEL * grid.proportions[axis] {
        return format!(
            "{} = {}",
            ["x", "y", "z"][axis],
            coordinate((low + high) / 2.0, grid.proportions[axis])
        );
    }
    let [across, down, _] = pane.plane.affine.steps;
    let tilt = across.cross(down).unit().dot(Vec3::along(axis)).abs().min(1.0).acos().to_degrees();
    format!("{kind} {slice}, tilted {tilt:.*}°", usize::from(tilt < 9.5))
}

/// The patient's sides at `[[left, right], [top, bottom]]`, if they are known. A turned view names
/// the sides that it lies between.
pub fn side_labels(document: &Document, pane: &Pane) -> Option<[[String; 2]; 2]> {
    let turned = |azimuth: f64, elevation: f64| {
        let [right, down, _] = Camera::new(1, 1, 1.0).turned(azimuth, elevation).directions();
        document.scan().grid().space.map(|_| [right, down].map(|way| sides_along(Vec3(way))))
    };
    let [mut across, down] = match document.view {
        View::Render(rendering) if !pane.is_flat() => {
            turned(rendering.azimuth, rendering.elevation)?
        }
        _ if document.is_resliced() => {
            [0, 1].map(|way| sides_along(pane.plane.affine.steps[way].unit() * -1.0))
        }
        View::Spin { degrees } => turned(degrees, 0.0)?,
        _ => {
            let (down, across) = pane.axis.image_axes();
            let sides =
                |axis: Axis| document.scan().sides(axis).map(|sides| sides.map(String::from));
            [sides(across)?, sides(down)?]
        }
    };
    if pane.is_mirrored {
        across.reverse();
    }
    Some([across, down])
}

/// The sides at the start and the end of a way that is given along the viewer's axes.
fn sides_along(way: Vec3) -> [String; 2] {
    let axes = (0..3).filter(|&axis| way[axis].abs() > 0.3);
    let axes = axes.ordered_by(|&a, &b| way[b].abs().total_cmp(&way[a].abs()));
    [-1.0, 1.0].map(|sign| {
        axes.clone().map(|axis| SIDES[axis][usize::from(sign * way[axis] > 0.0)]).collect()
    })
}
