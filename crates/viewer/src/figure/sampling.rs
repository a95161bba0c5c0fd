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
    with_volumes!(scan.voxels(), |volumes| {
        let volume = &volumes[layer.frame];
        match (step.only_axis(), is_smooth) {
            (Some(axis), true) => interpolate_along(volume, scan, start, axis, step[axis], out),
            (Some(axis), false) => nearest_along(volume, scan, start, axis, step[axis], out),
            (None, true) => interpolate(volume, scan, start, step, out),
            (None, false) => nearest(volume, scan, start, step, out),
        }
        // An infinite voxel would flood or blank its neighbours, so there nothing is mixed.
        if is_smooth && !out.iter().fold(true, |all, value| all & value.is_finite()) {
            for (along, out) in out.iter_mut().enumerate().filter(|(_, out)| !out.is_finite()) {
                nearest(volume, scan, start + step * along as f64, step, std::slice::from_mut(out));
            }
        }
    });
}

/// The whole number at or below an index. One that is far before the grid only stays before it.
#[inline]
fn cell_of(index: f64) -> i32 {
    /// Moves every index of a grid clear of zero, so that a cast rounds it down.
    const CLEAR: i32 = 4;
    ((index + f64::from(CLEAR)) as i32).saturating_sub(CLEAR)
}

/// A mix of voxels, in which those that are not clear have `weight` together.
#[inline]
fn weighted(sum: f64, weight: f64) -> f64 {
    if weight >= 0.5 { sum / weight } else { 0.0 }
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
    let per_index = step.0.map(|change| 1.0 / change.abs());
    let mut done = 0;
    while done < out.len() {
        let place = start + step * done as f64;
        let mut cell = [0; 3];
        let mut samples = (out.len() - done) as f64;
        for axis in 0..3 {
            cell[axis] = cell_of(place[axis]);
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
        for (along, out) in (0..).map(f64::from).zip(run) {
            let shares = first - Vec3(cell.map(f64::from)) + step * along;
            *out = weighted(trilinear(&corners, shares), trilinear(&present, shares));
        }
    });
}

/// The values of the line of voxels that runs along `axis` through `cell`, by their index on it.
#[inline]
fn line_through<T: Voxel>(
    volume: &Volume<T>,
    scan: &Scan,
    mut cell: [i32; 3],
    axis: usize,
) -> impl Fn(i32) -> f64 {
    let shape @ [cols, rows, _] = volume.shape();
    let strides = [1, cols, cols * rows];
    cell[axis] = 0;
    let is_inside = (0..3).all(|i| (cell[i] as usize) < shape[i]);
    let (first, count) = match is_inside {
        true => ((0..3).map(|i| cell[i] as usize * strides[i]).sum(), shape[axis]),
        false => (0, 0),
    };
    let (voxels, stride) = (&volume.as_slice()[first..], strides[axis]);
    move |index| match (index as usize) < count {
        true => value_or_zero(scan, voxels[index as usize * stride]),
        false => 0.0,
    }
}

/// [`nearest`] for a line along an axis, which is the rule, and is several times quicker.
fn nearest_along<T: Voxel>(
    volume: &Volume<T>,
    scan: &Scan,
    start: Vec3,
    axis: usize,
    step: f64,
    out: &mut [f64],
) {
    let start = start + HALF;
    let line = line_through(volume, scan, start.0.map(cell_of), axis);
    for (along, out) in (0..).map(f64::from).zip(out) {
        *out = line(cell_of(start[axis] + step * along));
    }
}

/// [`interpolate`] for a line along an axis. The four lines of voxels around it are mixed into one.
fn interpolate_along<T: Voxel>(
    volume: &Volume<T>,
    scan: &Scan,
    start: Vec3,
    axis: usize,
    step: f64,
    out: &mut [f64],
) {
    let lines = [[0, 0], [0, 1], [1, 0], [1, 1]].map(|corner| {
        let (mut cell, mut weight) = (start.0.map(cell_of), 1.0);
        for (other, further) in [(axis + 1) % 3, (axis + 2) % 3].into_iter().zip(corner) {
            cell[other] = cell[other].saturating_add(further);
            weight *= 1.0 - (start[other] - f64::from(cell[other])).abs();
        }
        (line_through(volume, scan, cell, axis), weight)
    });
    let mixed = |index: i32| {
        let (mut sum, mut total) = (0.0, 0.0);
        for (line, weight) in lines.iter().filter(|(_, weight)| *weight > 0.0) {
            let value = line(index);
            sum += weight * value;
            total += if value == 0.0 { 0.0 } else { *weight };
        }
        [sum, total]
    };
    let (mut known, mut near, mut far) = (i32::MIN, [0.0; 2], [0.0; 2]);
    for (along, out) in (0..).map(f64::from).zip(out) {
        let place = start[axis] + step * along;
        let cell = cell_of(place);
        if cell != known {
            (near, far) = match cell.wrapping_sub(known) {
                1 => (far, mixed(cell.saturating_add(1))),
                -1 => (mixed(cell), near),
                _ => (mixed(cell), mixed(cell.saturating_add(1))),
            };
            known = cell;
        }
        let mix = |part: usize| near[part] + (far[part] - near[part]) * (place - f64::from(cell));
        *out = weighted(mix(0), mix(1));
    }
}

#[inline]
fn trilinear(corners: &[f64; 8], Vec3([x, y, z]): Vec3) -> f64 {
    let mix = |a: f64, b: f64, share: f64| a + (b - a) * share;
    let [a, b, c, d] = [0, 1, 2, 3].map(|corner| mix(corners[corner], corners[corner + 4], z));
    mix(mix(a, c, y), mix(b, d, y), x)
}
