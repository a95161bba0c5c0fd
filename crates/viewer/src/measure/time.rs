//! How a scan changes from frame to frame.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use common::Volume;
use common::internal::for_each_in_parallel;
use hw5_grids::VoxelSet;
use itertools::Itertools;

use super::source::Source;
use super::tally::Tally;
use crate::scan::{Error, Frame, Progress, Scan, Voxel, Voxels, with_volumes};
use crate::space::Place;

/// The value in each frame at a place, or its mean over a sphere there.
pub fn time_course(
    source: &Source,
    place: Place,
    radius: Option<f64>,
    progress: &Progress,
) -> Result<Vec<f64>, Error> {
    let shown = |value: f64| if source.hides(value) { f64::NAN } else { value };
    match (radius, source.voxel_at(place)) {
        (Some(radius), _) => {
            Ok(courses_in(source, &[&source.sphere(place, radius)?], progress)?.remove(0))
        }
        (None, Some(voxel)) if source.needs_sifting() => source
            .map_frames(progress, &|frame| Ok(shown(frame.scan.value_in(&frame.frame, voxel)))),
        (None, Some(voxel)) => {
            Ok(source.scan.course(voxel, progress)?.into_iter().map(shown).collect())
        }
        (None, None) => Ok(vec![f64::NAN; source.scan.frames()]),
    }
}

/// By its label, each region's mean in each frame. It is NaN if the region has no voxel of the series.
pub fn region_courses(
    series: &Source,
    atlas: &Source,
    progress: &Progress,
) -> Result<BTreeMap<i64, Vec<f64>>, Error> {
    let regions = atlas.voxels_by_label(series)?;
    let courses = courses_in(series, &regions.values().collect_vec(), progress)?;
    Ok(regions.into_keys().zip(courses).collect())
}

/// The same for some sets of its acquired voxels.
pub fn courses_in(
    series: &Source,
    sets: &[&VoxelSet],
    progress: &Progress,
) -> Result<Vec<Vec<f64>>, Error> {
    series.scan.check_is_grey()?;
    let means_of = |frame: &Source| {
        Ok(Tally::of_each(sets, frame).iter().map(|tally| tally.summary.mean()).collect_vec())
    };
    let means = series.map_frames(progress, &means_of)?;
    Ok((0..sets.len()).map(|set| means.iter().map(|means| means[set]).collect()).collect())
}

/// For each frame, the root mean square of every voxel's change since the frame before, which is
/// known as DVARS. A spike or a jolt of the head stands out in it. The first is NaN.
pub fn changes(scan: &Scan, progress: &Progress) -> Result<Vec<f64>, Error> {
    let all = 0..scan.acquired_shape().iter().product();
    changes_while_visiting(scan, std::slice::from_ref(&all), progress, &mut |_| Ok(()))
}

/// The same for the acquired voxels at some offsets, in a pass that hands each frame to `visit` too.
pub fn changes_while_visiting(
    scan: &Scan,
    within: &[Range<usize>],
    progress: &Progress,
    visit: &mut (dyn FnMut(&Arc<Frame>) -> Result<(), Error> + Send),
) -> Result<Vec<f64>, Error> {
    let mut changes = vec![f64::NAN; scan.frames()];
    let mut last: Option<Arc<Frame>> = None;
    scan.sweep(0..scan.frames(), progress, &mut |batch| {
        let frames = Vec::from_iter(last.iter().chain(batch));
        let steps = batch.len() * scan.shape().iter().product::<usize>();
        let jobs = frames.windows(2).zip(&mut changes[frames[0].number + 1..]);
        for_each_in_parallel(jobs, steps, |(pair, change)| {
            *change = with_volumes!(pair[0].acquired(), |before| {
                root_mean_square(scan, within, &before[0], pair[1].acquired())
            });
        });
        last = batch.last().cloned();
        batch.iter().try_for_each(&mut *visit)
    })?;
    Ok(changes)
}

fn root_mean_square<T: Voxel>(
    scan: &Scan,
    within: &[Range<usize>],
    before: &Volume<T>,
    after: &Voxels,
) -> f64 {
    let after = T::volumes_of(after).expect("a scan's frames are of one type");
    let (before, after) = (before.as_slice(), after[0].as_slice());
    let pairs = within.iter().flat_map(|run| before[run.clone()].iter().zip(&after[run.clone()]));
    let differences = pairs
        .map(|(&a, &b)| scan.real(b.into()) - scan.real(a.into()))
        .filter(|change| change.is_finite());
    let (squares, count) = differences
        .fold((0.0, 0.0), |(squares, count), change| (squares + change * change, count + 1.0));
    (squares / count).sqrt()
}
