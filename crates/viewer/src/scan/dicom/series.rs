//! Images sorted into series, and a series put in order.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;

use super::instance::{Instance, Pose};
use crate::failure::Failure;
use crate::file_name::name_of;
use crate::scan::geometry::{Geometry, VIEWER_AXES, Vec3};
use crate::scan::{NO_ORIENTATION, PLANE_NAMES};

/// Slices nearer than this, in millimetres, are at the same place.
const SAME_PLACE: f64 = 0.002;

/// Images of one series, size and orientation. There is at least one.
pub struct Series(pub Vec<Instance>);

/// The series, largest first. A second copy of an image is left out.
pub fn group(instances: Vec<Instance>) -> Vec<Series> {
    let (mut by_uid, mut seen) = (BTreeMap::<String, Vec<Series>>::new(), HashSet::new());
    for instance in instances {
        // Some anonymisers give every image one UID, so that alone does not make a copy.
        let place = instance.pose.map(|pose| pose.position.0.map(f64::to_bits));
        let identity =
            (instance.series_uid.clone(), instance.uid.clone(), instance.number.to_bits(), place);
        if !instance.uid.is_empty() && !seen.insert(identity) {
            continue;
        }
        let stacks = by_uid.entry(instance.series_uid.clone()).or_default();
        match stacks.iter_mut().find(|stack| stack.0[0].stacks_with(&instance)) {
            Some(stack) => stack.0.push(instance),
            None => stacks.push(Series(vec![instance])),
        }
    }
    let size = |series: &Series| Reverse((series.images(), series.0[0].shape));
    by_uid.into_values().flatten().sorted_by_key(size).collect()
}

/// A series in order.
pub struct Stack<'a> {
    /// The files of each frame, in the order of their slices.
    pub frames: Vec<Vec<&'a Instance>>,
    pub geometry: Geometry,
    pub note: Option<&'static str>,
}

impl Series {
    fn images(&self) -> usize {
        self.0.len() * self.0[0].shape[2]
    }

    /// The series description is free text that may name the patient, so it is not read.
    pub fn summary(&self) -> String {
        let first = &self.0[0];
        let plane = first.pose.map(|pose| {
            let normal = pose.across.cross(pose.down).0.map(f64::abs);
            PLANE_NAMES[normal.into_iter().position_max_by(f64::total_cmp).unwrap_or(2)]
        });
        let parts = [
            Some(format!("{}x{}x{}", first.shape[0], first.shape[1], self.images())),
            Some(first.modality.clone()).filter(|modality| !modality.is_empty()),
            plane.map(String::from),
            first.series_number.map(|number| format!("the scanner's number {number}")),
            first.unsupported.as_ref().map(|_| "not supported".into()),
        ];
        parts.into_iter().flatten().join(", ")
    }

    pub fn stack(&self) -> Result<Stack<'_>, Failure> {
        let first = &self.0[0];
        let [across, down] =
            first.pose.map_or([VIEWER_AXES[0], VIEWER_AXES[1]], |pose| [pose.across, pose.down]);
        let normal = first.pose.map_or(VIEWER_AXES[2], |_| across.cross(down).unit());
        let gap = first.gap.unwrap_or(1.0);
        let mut note = None;
        let (frames, origins, gap_is_known) = match first.pose {
            Some(_) if self.0.len() > 1 => {
                let (frames, origins) = self.by_position(normal)?;
                let gap_is_known = origins.len() > 1 || first.gap.is_some();
                (frames, origins, gap_is_known)
            }
            Some(_)
                if first.frame_offsets.len() == self.images() && first.frame_offsets.len() > 1 =>
            {
                let origins = first
                    .frame_offsets
                    .iter()
                    .map(|offset| normal * (offset - first.frame_offsets[0]));
                (vec![vec![first]], origins.collect(), true)
            }
            pose => {
                note = match pose {
                    None => Some(NO_ORIENTATION),
                    Some(_) if self.images() > 1 && !first.gap_is_directed => {
                        Some("The frames' direction is not in the file, and is assumed")
                    }
                    Some(_) => None,
                };
                let step = normal * if pose.is_some() { gap } else { gap.abs() };
                let files = self.0.iter().sorted_by(|a, b| a.number.total_cmp(&b.number)).collect();
                (
                    vec![files],
                    (0..self.images()).map(|slice| step * slice as f64).collect(),
                    first.gap.is_some(),
                )
            }
        };
        let through = match origins[..] {
            [_, .., last] => last * (1.0 / (origins.len() - 1) as f64),
            _ => normal * gap.abs(),
        };
        let [col_gap, row_gap] = first.spacing.unwrap_or([1.0; 2]);
        let steps = [across * col_gap, down * row_gap, through];
        let advances = |(&a, &b): (&Vec3, &Vec3)| (b - a).dot(normal) * through.dot(normal) > 0.0;
        if !Geometry::is_sound(steps) || !origins.iter().tuple_windows().all(advances) {
            return Err(Failure::in_file(
                &first.path,
                "is in a damaged series, whose positions make no volume",
            ));
        }
        let measured = [true, true, gap_is_known].map(|known| known && first.spacing.is_some());
        Ok(Stack {
            frames,
            geometry: Geometry {
                steps,
                origins,
                oriented: first.pose.is_some(),
                measured,
                plane: 2,
            },
            note,
        })
    }

    /// Sorts along the normal, whatever the files' names and numbers. If every place was scanned
    /// several times, each time is a frame.
    fn by_position(&self, normal: Vec3) -> Result<(Vec<Vec<&Instance>>, Vec<Vec3>), Failure> {
        let position = |instance: &Instance| {
            instance.pose.map_or(Vec3::default(), |Pose { position, .. }| position)
        };
        let height = |instance: &Instance| position(instance).dot(normal);
        let mut sorted =
            self.0.iter().sorted_by(|a, b| height(a).total_cmp(&height(b))).collect_vec();
        let mut places =
            sorted.chunk_by_mut(|a, b| height(b) - height(a) < SAME_PLACE).collect_vec();
        places.iter_mut().for_each(|place| place.sort_by(|a, b| a.number.total_cmp(&b.number)));
        let times = places.iter().map(|place| place.len()).min().unwrap_or(1);
        if let Some(crowded) = places.iter().find(|place| place.len() > times) {
            let cause = format!(
                "is at the same place as {}, but other places have fewer images; remove one, or restore those missing",
                name_of(&crowded[0].path)
            );
            return Err(Failure::in_file(&crowded[times].path, cause));
        }
        let frames =
            (0..times).map(|time| places.iter().map(|place| place[time]).collect()).collect();
        Ok((
            frames,
            places.iter().map(|place| position(place[0]) - position(places[0][0])).collect(),
        ))
    }
}
