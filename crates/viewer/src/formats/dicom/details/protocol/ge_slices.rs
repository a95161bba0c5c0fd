//! When GE took each slice of a volume. Its files' own times are not reliable, so they are worked out
//! from the prescription. The excitations are spread evenly over the repetition time.

use itertools::Itertools;

use super::slicing::Slicing;
use crate::formats::dicom::describe::Image;
use crate::formats::dicom::parse::ge::{self, Prescription};
use crate::formats::dicom::parse::{FrameElements, tags};

/// How the slices of a volume are excited.
struct Order {
    is_interleaved: bool,
    /// Whether multiband may have an even number of excitations. If not, an idle one is added.
    may_be_even: bool,
}

pub fn slicing(described: &FrameElements, slices: &[Image], is_series: bool) -> Slicing {
    let asked = Prescription::of(described.file);
    let stated =
        [described.hint(tags::GE_MULTIBAND), asked.as_ref().and_then(|it| it.number("MBACCEL"))];
    let bands = stated.into_iter().flatten().fold(1.0, f64::max) as usize;
    let times =
        asked.filter(|_| is_series).and_then(|asked| times(described, &asked, slices, bands));
    Slicing { times, bands: Some(bands) }
}

fn times(
    described: &FrameElements,
    asked: &Prescription,
    slices: &[Image],
    bands: usize,
) -> Option<Vec<f64>> {
    let release = ge::release(described.file).filter(|&[major, ..]| bands == 1 || major >= 26)?;
    let order = order_of(described, asked, release)?;
    let repetition = described.hint(tags::REPETITION_TIME).filter(|&it| it > 0.0)? / 1000.0;
    // An export may hold only some of the slices, so each is known by its number in the whole volume.
    let count = usize::from(described.file.short(tags::GE_SLICES).filter(|&count| count > 1)?);
    let number =
        |image: &Image| Some((image.file.instance_number as usize).checked_sub(1)? % count);
    let numbers: Vec<usize> = slices.iter().map(number).collect::<Option<_>>()?;
    let steps = numbers.iter().tuple_windows().map(|(&a, &b)| b as isize - a as isize);
    steps.dedup().exactly_one().ok().filter(|step| step.abs() == 1)?;

    let turns = order.turns(count, bands);
    let time = |number: usize| repetition * turns[number % turns.len()] as f64 / turns.len() as f64;
    Some(numbers.into_iter().map(time).collect())
}

/// Only that of the echo-planar sequences for fMRI and for diffusion is known.
fn order_of(described: &FrameElements, asked: &Prescription, release: [u32; 3]) -> Option<Order> {
    let [name, inner] = [tags::GE_SEQUENCE, tags::GE_INNER_SEQUENCE].map(|tag| described.text(tag));
    let usual = Order { is_interleaved: true, may_be_even: release >= [27, 0, 3] };
    let is_real_time = name.contains("epiRT")
        || described.file.has(tags::GE_GROUP_DELAY)
        || asked.has_option("FMRI");
    let is_multiphase = inner == "EPI"
        || asked.has_option("MPh")
        || (name.contains("epi") && !name.contains("epi2"));
    let is_diffusion = inner == "EPI2" || name.contains("epi2") || asked.has_option("DIFF");
    if !described.is_echo_planar() || asked.has_option("MPhVar") {
        None
    } else if is_real_time && !name.contains("epi_pepolar") {
        Some(Order { is_interleaved: asked.number("SLICEORDER") != Some(0.0), ..usual })
    } else if is_multiphase {
        Some(usual)
    } else {
        (is_diffusion && !cycles_gradients(described))
            .then_some(Order { may_be_even: false, ..usual })
    }
}

/// The strongest scanners spread each diffusion volume's slices over several repetitions, to keep cool,
/// unless the gradients are turned down.
fn cycles_gradients(described: &FrameElements) -> bool {
    let (model, derating) =
        (described.text(tags::MODEL), described.hint(tags::GE_DERATING).unwrap_or(0.0));
    if model.contains("Premier") {
        (derating - 0.72).abs() > 1e-4
    } else {
        (model.contains("UHP") || model.contains("7.0T")) && !(0.5..=1.0).contains(&derating)
    }
}

impl Order {
    /// For each slice of one band, how many excitations come before its own.
    fn turns(&self, slices: usize, bands: usize) -> Vec<usize> {
        let mut count = slices.div_ceil(bands);
        if bands > 1 && count.is_multiple_of(2) && !self.may_be_even {
            count += 1;
        }
        if !self.is_interleaved {
            return (0..count).collect();
        }
        let mut turns =
            (0..count).map(|slice| slice / 2 + slice % 2 * count.div_ceil(2)).collect_vec();
        // Otherwise the last excitation of one volume would be next to the first of the next.
        if bands > 1 && count > 2 && count.is_multiple_of(2) {
            turns.swap(count - 1, count - 3);
        }
        turns
    }
}
