//! Cuts apart what lies at the same heights but is not one scan: stations, polarities, a field map's
//! parts, and echoes over time.

use std::cmp::Reverse;

use common::internal::{Order, Ordered};
use itertools::Itertools;

use super::order::by_contrast;
use super::places::{Place, position};
use crate::formats::dicom::describe::Image;

/// The stacks in one, of which the first is the one that stands for the whole.
pub fn split(places: Vec<Place>) -> Vec<Vec<Place>> {
    by_station(places)
        .into_iter()
        .flat_map(by_polarity)
        .flat_map(by_part)
        .flat_map(by_echo)
        .collect()
}

/// Blocks that lie side by side, as those of a whole spine do, largest first. A stack that only
/// moves sideways part of the way up is one block.
fn by_station(places: Vec<Place>) -> Vec<Vec<Place>> {
    const MOST: usize = 64;
    let mut lasts: Vec<&Image> = Vec::new();
    let mut stations = Vec::new();
    for image in places.iter().flatten() {
        let nearest =
            lasts.iter().map(|last| distances(last, image)[0]).position_min_by(f64::total_cmp);
        let station =
            nearest.filter(|&station| is_in_line(lasts[station], image)).unwrap_or(lasts.len());
        if station == MOST {
            return vec![places];
        }
        lasts.resize(lasts.len().max(station + 1), image);
        lasts[station] = image;
        stations.push(station);
    }
    let has_two = |place: &Place| !place.iter().all(|image| is_in_line(&place[0], image));
    if stations.is_sorted() && !places.iter().any(has_two) {
        return vec![places];
    }
    let size = |stack: &Vec<Place>| stack.iter().map(Vec::len).sum::<usize>();
    let mut stacks = sort_into(places, &stations);
    stacks
        .order_by(|a, b| Reverse(size(a)).cmp(&Reverse(size(b))).then(a[0][0].by_number(&b[0][0])));
    stacks
}

/// Whether one image is above another, give or take a pixel and any gantry's tilt.
fn is_in_line(a: &Image, b: &Image) -> bool {
    let [aside, above] = distances(a, b);
    aside <= a.spacing.map_or(1.0, |[across, down]| across.max(down)) + 2.0 * above
}

/// From one image to another: within its plane, and along its normal.
fn distances(a: &Image, b: &Image) -> [f64; 2] {
    let offset = position(b) - position(a);
    a.pose.map_or([0.0; 2], |pose| {
        [offset.cross(pose.normal()).length(), offset.dot(pose.normal()).abs()]
    })
}

/// The images with forward phase encoding, and then those with reversed.
fn by_polarity(places: Vec<Place>) -> Vec<Vec<Place>> {
    let numbers = places.iter().flatten().map(|image| usize::from(image.is_reversed)).collect_vec();
    if numbers.iter().all_equal() { vec![places] } else { sort_into(places, &numbers) }
}

/// Where each contrast was taken once, as in a field map, each part of the signal is a stack. The
/// magnitude is the first.
fn by_part(places: Vec<Place>) -> Vec<Vec<Place>> {
    let numbers = places.iter().flatten().map(|image| image.contrast.part as usize).collect_vec();
    let contrasts = places[0].iter().map(|image| image.contrast).ordered_by(by_contrast);
    let is_repeated = contrasts.tuple_windows().any(|(a, b)| a == b);
    let is_diffusion = places[0].iter().any(|image| image.contrast.b_value > Some(0.0));
    if numbers.iter().all_equal() || is_repeated || is_diffusion {
        return vec![places];
    }
    sort_into(places, &numbers).into_iter().filter(|stack| !stack.is_empty()).collect()
}

/// Where echoes and times both vary, each echo is a stack, the earliest first.
fn by_echo(places: Vec<Place>) -> Vec<Vec<Place>> {
    let contrasts =
        places[0].iter().map(|image| image.contrast).ordered_by(by_contrast).collect_vec();
    let is_repeated = contrasts.iter().tuple_windows().any(|(a, b)| a == b);
    // Each shell of a diffusion series may have its own echo time.
    let is_repeated = is_repeated && contrasts.iter().map(|contrast| contrast.b_value).all_equal();
    let mut echoes = contrasts.iter().map(|contrast| contrast.echo).collect_vec();
    echoes.order_by(|a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
    echoes.dedup();
    let echo_of = |image: &Image| echoes.iter().position(|&echo| echo == image.contrast.echo);
    match places.iter().flatten().map(echo_of).collect::<Option<Vec<_>>>() {
        Some(numbers) if is_repeated && echoes.len() > 1 => sort_into(places, &numbers),
        _ => vec![places],
    }
}

/// Sends each image, in order, to the stack that `numbers` gives it.
fn sort_into(places: Vec<Place>, numbers: &[usize]) -> Vec<Vec<Place>> {
    let mut stacks = vec![Vec::new(); numbers.iter().max().map_or(0, |last| last + 1)];
    let mut numbers = numbers.iter().copied();
    for place in places {
        let by_stack =
            place.into_iter().zip(numbers.by_ref()).map(|(image, number)| (number, image));
        for (number, images) in by_stack.into_group_map() {
            stacks[number].push(images);
        }
    }
    stacks
}
