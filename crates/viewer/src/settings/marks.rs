//! Rulers and circles, in the coordinates that a user gives.

use std::ffi::OsString;

use common::Axis;

use super::names::AXES;
use super::values::{choice, list, within};
use crate::figure::numbers::precise;
use crate::figure::{Figure, Mark};
use crate::space::{Place, Vec3};

/// No scan reaches this many millimetres.
const FARTHEST: f64 = 1e9;

fn coordinate(text: &str) -> Option<f64> {
    within(text, -FARTHEST..=FARTHEST)
}

pub fn parse_ruler(text: &str) -> Option<[Vec3; 2]> {
    let [x, y, z, end @ ..]: [f64; 6] = list(text, coordinate)?;
    Some([Vec3([x, y, z]), Vec3(end)])
}

pub fn parse_circle(text: &str) -> Option<(Vec3, f64, Axis)> {
    let (numbers, axis) = text.rsplit_once(',')?;
    let [x, y, z, radius] = list(numbers, coordinate)?;
    (radius > 0.0).then_some((Vec3([x, y, z]), radius, choice(axis.trim(), &AXES)?))
}

pub fn add_ruler(figure: &mut Figure, ends: [Vec3; 2]) {
    figure.marks.push(Mark::Ruler(ends.map(|end| figure.scan().place_at(end))));
}

pub fn add_circle(figure: &mut Figure, (centre, radius, axis): (Vec3, f64, Axis)) {
    figure.marks.push(Mark::Circle { centre: figure.scan().place_at(centre), radius, axis });
}

fn in_words(figure: &Figure, place: Place) -> String {
    figure.scan().coordinates_of(place).0.map(|part| precise(part, 12)).join(",")
}

pub fn rulers(figure: &Figure) -> Vec<OsString> {
    let words = |mark: &Mark| match *mark {
        Mark::Ruler(ends) => Some(ends.map(|end| in_words(figure, end)).join(",").into()),
        Mark::Circle { .. } => None,
    };
    figure.marks.iter().filter_map(words).collect()
}

pub fn circles(figure: &Figure) -> Vec<OsString> {
    let words = |mark: &Mark| match *mark {
        Mark::Circle { centre, radius, axis } => {
            Some(format!("{},{radius},{}", in_words(figure, centre), axis.index()).into())
        }
        Mark::Ruler(_) => None,
    };
    figure.marks.iter().filter_map(words).collect()
}
