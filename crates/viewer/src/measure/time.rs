//! How a scan changes from frame to frame.

use common::Volume;
use common::internal::for_each_in_parallel;

use super::regions::Sphere;
use super::source::Source;
use crate::scan::{Error, Scan, Voxel, with_volumes};
use crate::space::Place;

/// The value in each frame at a place, or its mean over a sphere there.
pub fn time_course(source: Source, place: Place, radius: Option<f64>) -> Result<Vec<f64>, Error> {
    let scan = source.scan;
    let frames = 0..scan.frames();
    if let Some(radius) = radius {
        let sphere = Sphere::new(source, place, radius)?;
        return Ok(frames.map(|frame| sphere.region(scan, frame).summary.mean()).collect());
    }
    let voxel = source.voxel_at(place);
    Ok(frames
        .map(|frame| voxel.and_then(|voxel| scan.value(voxel, frame)).unwrap_or(f64::NAN))
        .collect())
}

/// For each frame, the root mean square of every voxel's change since the frame before, which is
/// known as DVARS. A spike or a jolt of the head stands out in it. The first is NaN.
pub fn changes(scan: &Scan) -> Vec<f64> {
    let voxels = scan.acquired().voxels;
    let mut changes = vec![f64::NAN; scan.frames()];
    let steps = changes.len() * voxels.shape().iter().product::<usize>();
    for_each_in_parallel(changes.iter_mut().enumerate().skip(1), steps, |(frame, change)| {
        let [before, after] = [frame - 1, frame].map(|frame| frame * scan.channels());
        *change = with_volumes!(voxels, |volumes| root_mean_square(
            scan,
            &volumes[before],
            &volumes[after]
        ));
    });
    changes
}

fn root_mean_square<T: Voxel>(scan: &Scan, before: &Volume<T>, after: &Volume<T>) -> f64 {
    let pairs = before.as_slice().iter().zip(after.as_slice());
    let differences = pairs
        .map(|(&a, &b)| scan.real(b.into()) - scan.real(a.into()))
        .filter(|change| change.is_finite());
    let (squares, count) = differences
        .fold((0.0, 0.0), |(squares, count), change| (squares + change * change, count + 1.0));
    (squares / count).sqrt()
}
