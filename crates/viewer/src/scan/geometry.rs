//! Where a file's voxels are in the patient, and how they are brought into the viewer's order.

use std::ops::{Add, Mul, Sub};

use common::{Axis, Volume};
use itertools::Itertools;

use super::reorder::reorder;
use super::resample::resample;
use super::voxels::Voxel;
use super::{SIDES, SPACINGS, Scan};

/// Millimetres towards the patient's left, back and head: DICOM's convention.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vec3(pub [f64; 3]);

impl Vec3 {
    pub fn dot(self, other: Self) -> f64 {
        self.0.iter().zip(other.0).map(|(a, b)| a * b).sum()
    }

    pub fn cross(self, other: Self) -> Self {
        let ([a, b, c], [x, y, z]) = (self.0, other.0);
        Self([b * z - c * y, c * x - a * z, a * y - b * x])
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub fn unit(self) -> Self {
        self * (1.0 / self.length())
    }
}

impl Add for Vec3 {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self([0, 1, 2].map(|i| self.0[i] + other.0[i]))
    }
}

impl Sub for Vec3 {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self([0, 1, 2].map(|i| self.0[i] - other.0[i]))
    }
}

impl Mul<f64> for Vec3 {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self(self.0.map(|part| part * factor))
    }
}

/// The ways in which the viewer's columns, rows and slices run.
pub const VIEWER_AXES: [Vec3; 3] =
    [Vec3([1.0, 0.0, 0.0]), Vec3([0.0, 1.0, 0.0]), Vec3([0.0, 0.0, -1.0])];

pub struct Geometry {
    /// From one column, row and slice to the next. For slices it is the mean.
    pub steps: [Vec3; 3],
    /// From the first slice's first voxel to each slice's, in order along their normal.
    pub origins: Vec<Vec3>,
    /// Whether the file gives the steps' directions, and each one's length.
    pub oriented: bool,
    pub measured: [bool; 3],
    /// The stored axis along which the scan was taken.
    pub plane: usize,
}

impl Geometry {
    pub fn even(steps: [Vec3; 3], slices: usize) -> Self {
        let origins = (0..slices).map(|slice| steps[2] * slice as f64).collect();
        Self { steps, origins, oriented: true, measured: [true; 3], plane: 2 }
    }

    /// Whether the steps have believable lengths and span a solid.
    pub fn is_sound(steps: [Vec3; 3]) -> bool {
        let [a, b, c] = steps.map(Vec3::unit);
        steps.iter().all(|step| SPACINGS.contains(&step.length())) && a.cross(b).dot(c).abs() > 0.05
    }

    /// Three square directions: along the rows, down the slices' plane, and through the stack.
    pub fn basis(&self) -> [Vec3; 3] {
        let [across, down, through] = self.steps;
        let (first, normal) = (across.unit(), across.cross(down).unit());
        [first, (down - first * down.dot(first)).unit(), normal * normal.dot(through).signum()]
    }

    /// What keeps the voxels off a regular grid. Errors as small as a header's rounding are let go.
    fn irregularities(&self, rows: usize) -> Vec<String> {
        let ([across, down, through], [first, _, normal]) = (self.steps, self.basis());
        let slack = 0.5 * across.length().min(down.length());
        let mut found = Vec::new();
        let skew = down.unit().dot(first).abs();
        if skew > 0.002 && skew * down.length() * (rows - 1) as f64 > slack {
            found.push(format!("rows sheared by {:.1}°", skew.asin().to_degrees()));
        }
        let lean = |origin: Vec3| origin.cross(normal).length();
        if self.origins.iter().any(|&origin| lean(origin) > slack.max(0.002 * origin.length())) {
            let degrees = lean(through.unit()).min(1.0).asin().to_degrees();
            found.push(format!("slices tilted or sheared by {degrees:.1}°"));
        }
        let gap = through.dot(normal);
        if (0..)
            .zip(&self.origins)
            .any(|(slice, origin)| (origin.dot(normal) / gap - f64::from(slice)).abs() > 0.1)
        {
            let gaps = self.origins.iter().tuple_windows().map(|(&a, &b)| (b - a).dot(normal));
            let (least, most) = gaps.minmax().into_option().unwrap_or_default();
            found.push(format!("uneven gaps of {least:.2} to {most:.2} mm"));
        }
        found
    }
}

/// Puts the frames on a regular grid if they are not on one, and then into the viewer's order.
pub fn arrange<T: Voxel>(
    mut frames: Vec<Volume<T>>,
    mut geometry: Geometry,
) -> Result<Scan, String> {
    let mut notes = Vec::new();
    let irregularities = geometry.irregularities(frames[0].side(Axis::Y));
    if !irregularities.is_empty() {
        (frames, geometry.steps) = resample(frames, &geometry)?;
        notes.push(format!("Resampled onto a regular grid: {}", irregularities.join(", ")));
    }

    // `source[axis]` is the stored axis that is nearest to the viewer's `axis`.
    let cosine = |axis: usize, stored: usize| VIEWER_AXES[axis].dot(geometry.steps[stored].unit());
    let fit =
        |source: &[usize; 3]| (0..3).map(|axis| cosine(axis, source[axis]).abs()).sum::<f64>();
    let orders = [[2, 1, 0], [2, 0, 1], [1, 2, 0], [1, 0, 2], [0, 2, 1], [0, 1, 2]];
    let source = orders.into_iter().max_by(|a, b| fit(a).total_cmp(&fit(b))).unwrap_or([0, 1, 2]);
    let cosines = [0, 1, 2].map(|axis| cosine(axis, source[axis]));
    let reversed = cosines.map(|cosine| cosine < 0.0);
    let obliquity =
        cosines.iter().map(|cosine| cosine.abs().min(1.0).acos().to_degrees()).fold(0.0, f64::max);
    if obliquity >= 1.0 {
        notes.push(format!("Oblique by {obliquity:.1}°: labels are the nearest sides"));
    }

    let frames = frames.into_iter().map(|frame| reorder(frame, source, reversed)).try_collect()?;
    let mut scan = Scan::new(frames);
    scan.notes = notes;
    scan.oriented = geometry.oriented;
    scan.spacing =
        source.map(|stored| geometry.measured[stored].then(|| geometry.steps[stored].length()));
    scan.plane = Axis::ALL[source.iter().position(|&stored| stored == geometry.plane).unwrap_or(2)];
    scan.facts.push(("axes", describe_order(source, reversed, geometry.oriented)));
    Ok(scan)
}

fn describe_order(source: [usize; 3], reversed: [bool; 3], oriented: bool) -> String {
    let taken = |axis: usize| {
        let turned = if reversed[axis] { " reversed" } else { "" };
        format!("{} = the file's axis {}{turned}", ["cols", "rows", "slices"][axis], source[axis])
    };
    let order = (0..3).map(taken).join(", ");
    if !oriented {
        return format!("{order} (no orientation)");
    }
    let toward = |axis: usize| SIDES[axis][usize::from(!reversed[axis])];
    format!(
        "{order} ({} reordered to LPI)",
        (0..3).sorted_by_key(|&axis| source[axis]).map(toward).join("")
    )
}
