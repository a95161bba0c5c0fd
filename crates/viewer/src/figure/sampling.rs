//! A layer's real values along a line through its grid. Zero stands for everything that is clear:
//! NaN, padding, and what is outside the grid.

use common::Volume;

use super::layer::Layer;
use crate::scan::{Scan, Voxel, with_volumes};
use crate::space::Vec3;

/// Added to an index before it is rounded down. A place halfway between voxels takes the later one.
const HALF: Vec3 = Vec3([0.5 + 1e-7; 3]);

/// The voxel whose value `place` takes when nothing is interpolated. It may be outside the grid.
pub fn nearest_voxel(place: Vec3) -> [f64; 3] {
    (place + HALF).0.map(f64::floor)
}

/// Fills `out` with the values at `start`, `start + step` and so on, in the layer's own indices.
/// A colour is packed as `0xRRGGBB`.
pub fn sample_line(layer: &Layer, is_smooth: bool, start: Vec3, step: Vec3, out: &mut [f64]) {
    let scan = &*layer.scan;
    if scan.details().is_color {
        for (along, out) in out.iter_mut().enumerate() {
            let voxel = (start + step * along as f64).voxel_in(scan.grid().shape);
            let channels = (0..3).map(|channel| {
                voxel.map_or(0.0, |voxel| scan.voxels().stored(3 * layer.frame + channel, voxel))
            });
            *out = channels.fold(0.0, |packed, channel| 256.0 * packed + channel);
        }
        return;
    }
    with_volumes!(scan.voxels(), |volumes| match is_smooth {
        true => interpolate(&volumes[layer.frame], scan, start, step, out),
        false => nearest(&volumes[layer.frame], scan, start, step, out),
    });
}

#[inline]
fn value_or_zero<T: Voxel>(scan: &Scan, voxel: T) -> f64 {
    let real = scan.real(voxel.into());
    if real.is_nan() { 0.0 } else { real }
}

/// Cuts a line into runs of samples that lie in one cell, where cells start at whole numbers, and
/// calls `fill` with the cell, the first sample's place and the run. When a picture is magnified,
/// that reads each voxel once for many pixels.
#[inline]
fn for_each_cell(
    start: Vec3,
    step: Vec3,
    out: &mut [f64],
    mut fill: impl FnMut([i32; 3], Vec3, &mut [f64]),
) {
    /// Moves every index of a grid clear of zero, so that a cast rounds it down.
    const CLEAR: f64 = 4.0;
    let per_index = step.0.map(|change| 1.0 / change.abs());
    let mut done = 0;
    while done < out.len() {
        let place = start + step * done as f64;
        let mut cell = [0; 3];
        let mut samples = (out.len() - done) as f64;
        for axis in 0..3 {
            cell[axis] = ((place[axis] + CLEAR) as i32).saturating_sub(CLEAR as i32);
            let share = place[axis] - f64::from(cell[axis]);
            let room = if step[axis] < 0.0 { share } else { 1.0 - share } * per_index[axis];
            samples = if room < samples { room } else { samples };
        }
        let end = out.len().min(done + 1 + ((samples - 1e-9) as i32).max(0) as usize);
        fill(cell, place, &mut out[done..end]);
        done = end;
    }
}

fn nearest<T: Voxel>(volume: &Volume<T>, scan: &Scan, start: Vec3, step: Vec3, out: &mut [f64]) {
    for_each_cell(start + HALF, step, out, |cell, _, run| {
        let voxel = volume.get(cell.map(|index| index as usize));
        run.fill(voxel.map_or(0.0, |&voxel| value_or_zero(scan, voxel)));
    });
}

/// Trilinear among the voxels that are not clear, wherever those have half of the weight. So the
/// edge of a map that was saved with a threshold is smooth, and gains no rim of smaller values.
fn interpolate<T: Voxel>(
    volume: &Volume<T>,
    scan: &Scan,
    start: Vec3,
    step: Vec3,
    out: &mut [f64],
) {
    let is_linear = step.is_along_an_axis();
    for_each_cell(start, step, out, |cell, first, run| {
        let mut corners = [0.0; 8];
        for (corner, value) in (0..).zip(&mut corners) {
            let index = |axis: usize| cell[axis].saturating_add(corner >> axis & 1) as usize;
            *value = volume
                .get([index(0), index(1), index(2)])
                .map_or(0.0, |&voxel| value_or_zero(scan, voxel));
        }
        let present = corners.map(|value| f64::from(u8::from(value != 0.0)));
        if present == [0.0; 8] {
            return run.fill(0.0);
        }
        let weighted = |sum: f64, weight: f64| if weight >= 0.5 { sum / weight } else { 0.0 };
        let sums_at = |along: f64| {
            let shares = first - Vec3(cell.map(f64::from)) + step * along;
            (trilinear(&corners, shares), trilinear(&present, shares))
        };
        if is_linear {
            let ((sum, weight), (next_sum, next_weight)) = (sums_at(0.0), sums_at(1.0));
            for (along, out) in (0..).map(f64::from).zip(run) {
                *out = weighted(
                    sum + along * (next_sum - sum),
                    weight + along * (next_weight - weight),
                );
            }
        } else {
            for (along, out) in (0..).map(f64::from).zip(run) {
                let (sum, weight) = sums_at(along);
                *out = weighted(sum, weight);
            }
        }
    });
}

#[inline]
fn trilinear(corners: &[f64; 8], Vec3([x, y, z]): Vec3) -> f64 {
    let mix = |a: f64, b: f64, share: f64| a + (b - a) * share;
    let [a, b, c, d] = [0, 1, 2, 3].map(|corner| mix(corners[corner], corners[corner + 4], z));
    mix(mix(a, c, y), mix(b, d, y), x)
}
