//! From closed contours to the voxels of a scan.
//!
//! A voxel is in a region if its centre is inside the region's contours on its slice, or on one.
//! Contours that were drawn on other slices than the scan's each stand for a slab, as thick as
//! their planes are apart, unless the file says how thick it is.

mod area;
mod slab;

use common::internal::{Order, Ordered, map_in_parallel};
use hw5_grids::Run;
use itertools::Itertools;

use self::area::area_of;
use self::slab::Slab;
use super::segment_grid::Lattice;
use crate::scan::{ErrorKind, Fault, Note, Tracing};
use crate::space::{Stack, Vec3};

/// Millimetres by which a header's rounding may move a point.
const ROUNDING: f64 = 0.05;
/// A plane within this share of the gap between slices is on one.
const ON_SLICE: f64 = 0.2;
/// Planes that are more millimetres apart are not neighbours.
const THICKEST: f64 = 12.0;
const MAX_DIRECTIONS: usize = 64;
/// Of one region, in one plane.
const MAX_CONTOURS: usize = 1 << 15;

pub struct Contour {
    pub label: i64,
    /// There is at least one.
    pub points: Vec<Vec3>,
    /// Whether it cancels the others in its plane where it overlaps them.
    pub is_exclusive: bool,
    /// Of the slab that it is in the middle of, if the file gives that.
    pub thickness: Option<f64>,
}

impl Contour {
    pub fn reaches_beyond(&self, scan: &Lattice) -> bool {
        self.points.iter().any(|&point| {
            let index = scan.geometry.stack.index_at(point);
            (0..3).any(|axis| !(-0.6..scan.shape[axis] as f64 - 0.4).contains(&index[axis]))
        })
    }
}

/// The share of some contours' area that lies beyond a scan's voxels, which is about that of their region's volume.
pub fn share_beyond(contours: &[Contour], scan: &Lattice) -> f64 {
    let to_index = scan.geometry.stack.affine.inverse();
    let (mut whole, mut inside) = (0.0, 0.0);
    for contour in contours {
        let mut corners = contour.points.iter().map(|&point| to_index.apply(point)).collect_vec();
        whole += area_of(&corners).length();
        for (axis, side) in scan.shape.into_iter().enumerate() {
            corners = clipped(&corners, |corner| corner[axis] + 0.5);
            corners = clipped(&corners, |corner| side as f64 - 0.5 - corner[axis]);
        }
        inside += if corners.is_empty() { 0.0 } else { area_of(&corners).length() };
    }
    if whole > 0.0 { (1.0 - inside / whole).max(0.0) } else { 0.0 }
}

/// The part of a polygon whose `depth` is not negative, by Sutherland and Hodgman's method.
fn clipped(corners: &[Vec3], depth: impl Fn(Vec3) -> f64) -> Vec<Vec3> {
    let mut kept = Vec::new();
    for (&from, &to) in corners.iter().circular_tuple_windows() {
        let (before, after) = (depth(from), depth(to));
        kept.extend((before >= 0.0).then_some(from));
        kept.extend(
            (before * after < 0.0).then(|| from + (to - from) * (before / (before - after))),
        );
    }
    kept
}

/// It gives what a user must be told.
pub fn fill(
    contours: Vec<Contour>,
    scan: &Lattice,
    is_own_scan: bool,
    tracing: &mut Tracing,
) -> Result<Vec<Note>, Fault> {
    let stack = &scan.geometry.stack;
    let mut notes = Vec::new();
    for (normal, contours) in by_direction(contours, stack)? {
        let (mut slabs, mut thick): (Vec<_>, Vec<_>) =
            by_plane(contours, normal).into_iter().partition(|slab| slab.ends[0] == slab.ends[1]);
        if !slabs.is_empty() && !put_on_slices(&mut slabs, normal, scan, is_own_scan) {
            let thickness = thicken(&mut slabs, normal, stack);
            let text = format!(
                "Its contours are not on each of the scan's slices, so each stands for about {thickness:.2} mm"
            );
            notes.push(Note::warning(text));
        }
        close_cracks(&mut thick);
        slabs.extend(thick);
        if slabs.iter().any(|slab| slab.contours.len() > MAX_CONTOURS) {
            let cause =
                format!("is over the limit of {MAX_CONTOURS} contours of a region in a plane");
            return Err(Fault::new(ErrorKind::TooLarge, cause));
        }
        let find = |slab: &Slab| (slab.label, slab.runs(normal, scan));
        map_in_parallel(slabs.iter(), slabs.len() << 16, find, |(label, runs)| {
            runs.into_iter()
                .try_for_each(|Run { cols, row, slice }| tracing.add(label, cols, row, slice))
        })?;
    }
    Ok(notes)
}

/// Slabs are meant to meet, but their heights are rounded, and a slice may fall between two of them.
fn close_cracks(slabs: &mut [Slab]) {
    for above in 1..slabs.len() {
        let [top, bottom] = [slabs[above - 1].ends[1], slabs[above].ends[0]];
        if slabs[above - 1].label == slabs[above].label && (bottom - top).abs() <= 2.0 * ROUNDING {
            let middle = top.midpoint(bottom);
            (slabs[above - 1].ends[1], slabs[above].ends[0]) = (middle, middle);
        }
    }
}

/// The contours whose planes are parallel, with their normal. The slices' own is tried first.
fn by_direction(contours: Vec<Contour>, stack: &Stack) -> Result<Vec<(Vec3, Vec<Contour>)>, Fault> {
    let mut families = vec![(stack.basis()[2], Vec::new())];
    // The largest give the truest normals.
    let areas = contours.into_iter().map(|contour| (area_of(&contour.points), contour));
    for (area, contour) in areas.ordered_by(|(a, _), (b, _)| b.length().total_cmp(&a.length())) {
        let slack = ROUNDING + 0.002 * area.length().sqrt();
        let is_flat_along = |normal: Vec3| {
            contour
                .points
                .iter()
                .all(|&point| (point - contour.points[0]).dot(normal).abs() <= slack)
        };
        let own = match area.length() < ROUNDING * ROUNDING {
            true => normal_to_line(&contour.points),
            false => area.unit(),
        };
        // A point or a line lies in many planes, and goes with those that have other contours.
        let fitting = families.iter().positions(|&(normal, _)| is_flat_along(normal));
        match fitting.min_by_key(|&family| families[family].1.is_empty()) {
            Some(family) => families[family].1.push(contour),
            None if is_flat_along(own) && families.len() <= MAX_DIRECTIONS => {
                families.push((own, vec![contour]));
            }
            None => {
                let cause = format!(
                    "has closed contours that are not flat, or lie in over {MAX_DIRECTIONS} directions"
                );
                return Err(Fault::new(ErrorKind::Unsupported, cause));
            }
        }
    }
    families.retain(|(_, contours)| !contours.is_empty());
    Ok(families)
}

/// The normal of some plane through points that enclose nothing.
fn normal_to_line(points: &[Vec3]) -> Vec3 {
    let chords = points.iter().map(|&point| point - points[0]);
    let normals =
        chords.cartesian_product(0..3).map(|(chord, axis)| chord.cross(Vec3::along(axis)));
    normals.max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default().unit()
}

/// In the order of their regions, and then of their heights. Those of no given thickness have none yet.
fn by_plane(contours: Vec<Contour>, normal: Vec3) -> Vec<Slab> {
    let slab = |Contour { label, points, is_exclusive, thickness }| {
        let height =
            points.iter().map(|point| point.dot(normal)).sum::<f64>() / points.len() as f64;
        let ends = [-0.5, 0.5].map(|share| height + share * thickness.unwrap_or(0.0));
        Slab { label, height, ends, contours: vec![points], is_exclusive }
    };
    let mut slabs = contours.into_iter().map(slab).collect_vec();
    slabs.order_by(|a, b| a.label.cmp(&b.label).then(a.height.total_cmp(&b.height)));
    slabs.dedup_by(|next, kept| {
        let is_same = next.label == kept.label && next.height - kept.height <= 2.0 * ROUNDING;
        if is_same {
            kept.contours.append(&mut next.contours);
            kept.is_exclusive |= next.is_exclusive;
            if next.ends[1] - next.ends[0] > kept.ends[1] - kept.ends[0] {
                kept.ends = next.ends;
            }
        }
        is_same
    });
    slabs
}

/// Each of a region's planes, and its next.
fn neighbours(slabs: &[Slab]) -> impl Iterator<Item = (&Slab, &Slab)> {
    slabs.iter().tuple_windows().filter(|(a, b)| a.label == b.label)
}

/// Gives each plane just its slice, if that is what they were drawn on.
fn put_on_slices(slabs: &mut [Slab], normal: Vec3, scan: &Lattice, is_own_scan: bool) -> bool {
    let stack = &scan.geometry.stack;
    let usual = stack.affine.steps[2].dot(normal);
    let slice_of = |slab: &Slab| stack.index_at(normal * slab.height)[2];
    let height_of = |slice: f64| stack.world_at(Vec3([0.0, 0.0, slice])).dot(normal);
    let is_on_slice = |slab: &Slab| {
        let is_beyond = !(0.0..scan.shape[2] as f64).contains(&slice_of(slab));
        is_beyond || (slab.height - height_of(slice_of(slab))).abs() <= ON_SLICE * usual
    };
    // Another scan than their own may be so much finer that the planes skip its slices, or so coarse that they share one.
    let steps = neighbours(slabs).map(|(a, b)| slice_of(b) - slice_of(a));
    let least = steps.fold(f64::INFINITY, f64::min);
    let skips_slices = least == 0.0 || (!is_own_scan && least > 1.0 && least * usual <= THICKEST);
    if normal != stack.basis()[2] || skips_slices || !slabs.iter().all(is_on_slice) {
        return false;
    }
    for slab in slabs {
        slab.height = height_of(slice_of(slab));
        slab.ends = [-1e-4, 1e-4].map(|margin| slab.height + margin);
    }
    true
}

/// Lets each plane reach halfway to its neighbours, unless some are missing between. It gives their usual gap.
fn thicken(slabs: &mut [Slab], normal: Vec3, stack: &Stack) -> f64 {
    let median = |slabs: &[Slab], fewest: usize| {
        let gaps = neighbours(slabs).map(|(a, b)| b.height - a.height);
        let all = gaps.filter(|&gap| gap <= THICKEST).sorted_by(f64::total_cmp).collect_vec();
        (all.len() >= fewest).then(|| all[(all.len() - 1) / 2])
    };
    let of_a_voxel =
        stack.affine.steps.map(|step| step.dot(normal).abs()).into_iter().fold(0.0, f64::max);
    let usual = median(slabs, 1).unwrap_or(of_a_voxel);
    for region in slabs.chunk_by_mut(|a, b| a.label == b.label) {
        let own = median(region, 2).unwrap_or(usual);
        for slab in &mut *region {
            slab.ends = [-0.5, 0.5].map(|share| slab.height + share * own);
        }
        for next in 1..region.len() {
            let (low, high) = (region[next - 1].height, region[next].height);
            if high - low < 1.9 * own {
                (region[next - 1].ends[1], region[next].ends[0]) =
                    (low.midpoint(high), low.midpoint(high));
            }
        }
    }
    usual
}
