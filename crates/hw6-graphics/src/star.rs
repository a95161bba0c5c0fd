use std::f64::consts::{FRAC_PI_2, PI};
use std::fmt;

use crate::{Canvas, Color, Point, Vector};

/// The inner corners' distance from the centre, as a share of the outer ones'.
const INNER_RATIO: f64 = 3.0 / 8.0;
/// More points than there are pixels around the largest picture.
const MAX_POINTS: usize = 100_000;

/// Fills a star whose `points` lie evenly on a circle of `diameter`, the first straight up.
///
/// # Errors
/// If there are fewer than 2 points or more than 100,000, or the diameter is negative or not finite.
pub fn draw_star(
    canvas: &mut dyn Canvas,
    center: impl Into<Point>,
    diameter: f64,
    points: usize,
    color: Color,
) -> Result<(), StarError> {
    if !(2..=MAX_POINTS).contains(&points) {
        return Err(StarError::Points(points));
    }
    if !(0.0..f64::INFINITY).contains(&diameter) {
        return Err(StarError::Diameter(diameter));
    }
    let center = center.into();
    let corner = |index: usize| {
        let radius = diameter / 2.0 * if index.is_multiple_of(2) { 1.0 } else { INNER_RATIO };
        center + Vector::from_angle(index as f64 * PI / points as f64 - FRAC_PI_2) * radius
    };
    canvas.fill_polygon(&(0..2 * points).map(corner).collect::<Vec<_>>(), color);
    Ok(())
}

/// Why a star cannot be drawn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum StarError {
    /// This is too few points, or too many.
    Points(usize),
    /// This diameter is negative or not finite.
    Diameter(f64),
}

impl fmt::Display for StarError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Points(points) => {
                write!(f, "a star has from 2 to {MAX_POINTS} points, not {points}")
            }
            Self::Diameter(diameter) => write!(f, "a star's diameter is 0 or more, not {diameter}"),
        }
    }
}

impl std::error::Error for StarError {}
