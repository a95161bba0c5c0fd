//! Where a pane lies and which way it faces, in words.

use common::Axis;
use hw5_grids::Camera;
use itertools::Itertools;

use super::model::Figure;
use super::numbers::coordinate;
use super::pane::Pane;
use super::view::View;
use crate::space::{SIDES, Vec3};

/// A coordinate is true of a pane if it changes by less than this share of a slice across it.
const LEVEL: f64 = 0.25;

/// Where a flat pane cuts the volume: "z = 54" where that is true of all of it, or else its slice.
pub fn pane_name(figure: &Figure, pane: &Pane) -> String {
    if let View::Slab { thickness: None, projection } = figure.view {
        return projection.name().into();
    }
    let (grid, axis) = (figure.grid(), pane.axis.index());
    let slice = (pane.plane.depth + 0.5 + 1e-7) as usize;
    if grid.space.is_none() {
        return format!("slice {slice}");
    }
    let corners =
        pane.whole_image().corners().map(|corner| pane.plane.place_at(corner.x, corner.y));
    let coordinates = corners.map(|place| figure.scan().coordinates_of(place)[axis]);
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
    format!("slice {slice}, tilted {tilt:.*}°", usize::from(tilt < 9.5))
}

/// The patient's sides at `[[left, right], [top, bottom]]`, if they are known. A turned view names
/// the sides that it lies between.
pub fn side_labels(figure: &Figure, pane: &Pane) -> Option<[[String; 2]; 2]> {
    let toward = |way: [f64; 3]| -> String {
        let axes = (0..3).sorted_by(|&a, &b| way[b].abs().total_cmp(&way[a].abs()));
        axes.filter(|&axis| way[axis].abs() > 0.3)
            .map(|axis| SIDES[axis][usize::from(way[axis] > 0.0)])
            .collect()
    };
    let turned = |azimuth: f64, elevation: f64| {
        let [right, down, _] = Camera::new(1, 1, 1.0).turned(azimuth, elevation).directions();
        figure
            .scan()
            .grid()
            .space
            .map(|_| [right, down].map(|way| [toward(way.map(|part| -part)), toward(way)]))
    };
    let [mut across, down] = match figure.view {
        View::Spin { degrees } => turned(degrees, 0.0)?,
        View::Render(rendering) if !pane.is_flat() => {
            turned(rendering.azimuth, rendering.elevation)?
        }
        _ => {
            let (down, across) = pane.axis.image_axes();
            let sides = |axis: Axis| figure.scan().sides(axis).map(|sides| sides.map(String::from));
            [sides(across)?, sides(down)?]
        }
    };
    if pane.is_mirrored {
        across.reverse();
    }
    Some([across, down])
}
