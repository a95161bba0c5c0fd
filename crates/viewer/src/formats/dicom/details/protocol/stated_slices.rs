//! When Siemens or UIH took each slice of a volume, which their files state.

use itertools::Itertools;

use super::files::Files;
use super::slicing::Slicing;
use crate::formats::dicom::describe::Image;
use crate::formats::dicom::parse::clock::Instant;
use crate::formats::dicom::parse::{FrameElements, csa, tags};
use crate::scan::Error;

/// No scanner excites more slices than this at once. A derived image may give all its slices one time.
const MOST_BANDS: usize = 16;

pub fn slicing<'a>(slices: &'a [Image], files: &mut Files<'a>) -> Result<Slicing, Error> {
    let mut stated = Vec::new();
    for image in slices {
        let described = files.describe(image)?;
        let Some(time) = stated_time(&described, image, slices.len()) else { break };
        stated.push(time);
    }
    let first = files.describe(&slices[0])?;
    let is_stated = stated.len() == slices.len();
    let times = if is_stated {
        stated
    } else {
        clocks(slices).filter(|_| first.is_echo_planar()).unwrap_or_default()
    };
    // They may count from any moment, and so be negative.
    let (start, end) = times.iter().copied().minmax().into_option().unwrap_or_default();
    let repetition = first.hint(tags::REPETITION_TIME).unwrap_or(0.0) / 1000.0;
    let is_believable = start < end && end - start < repetition;
    let together = Some(times.iter().filter(|&&time| time - start < 1e-4).count())
        .filter(|&count| count <= MOST_BANDS && (is_believable || (is_stated && start == end)));
    Ok(Slicing {
        times: is_believable.then(|| times.iter().map(|time| time - start).collect()),
        bands: together.max(stated_bands(&first)),
    })
}

fn stated_time(described: &FrameElements, image: &Image, slices: usize) -> Option<f64> {
    let across = image.file.encoding.shape[0] / image.size[0];
    let tile = image.corner[1] / image.size[1] * across + image.corner[0] / image.size[0];
    let of_siemens = || {
        let all =
            csa::numbers(described.file, "MosaicRefAcqTimes").filter(|all| all.len() == slices)?;
        Some(all.get(tile)? / 1000.0)
    };
    let of_uih = || {
        let all = described.file.items(tags::UIH_MOSAIC_SLICES);
        let start =
            |tile: usize| Instant::new("", &all.get(tile)?.text(tags::ACQUISITION_TIME), "");
        Some(start(tile)?.since(start(0)?))
    };
    of_siemens().or(described.hint(tags::SIEMENS_SLICE_TIME)).or_else(of_uih)
}

/// With a file for each slice, each has its own Acquisition Time, unless an anonymiser has rounded it.
fn clocks(slices: &[Image]) -> Option<Vec<f64>> {
    let own = |image: &Image| image.moment.clock.filter(|_| !image.file.is_enhanced);
    let clocks: Vec<f64> = slices.iter().map(own).collect::<Option<_>>()?;
    clocks.iter().any(|clock| clock.fract() != 0.0).then_some(clocks)
}

/// From Siemens's words for acceleration, such as `p2 s4` for two in the plane and four slices at once.
fn stated_bands(described: &FrameElements) -> Option<usize> {
    let words = described.text(tags::SIEMENS_ACCELERATION)
        + &described.text(tags::SIEMENS_OLD_ACCELERATION);
    let (_, rest) = words.split_once('s')?;
    rest.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()
}
