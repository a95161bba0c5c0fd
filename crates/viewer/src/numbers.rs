//! Numbers as people read and write them.

use std::str::FromStr;

use itertools::Itertools;

use crate::space::VoxelGrid;

/// A voxel's size, such as "1 x 1 x 2.5 mm", unless no side of it is known.
pub fn spacing_in_words(grid: &VoxelGrid) -> Option<String> {
    let sides = grid.spacing.map(|millimetres| millimetres.map_or("?".into(), brief));
    (grid.spacing != [None; 3]).then(|| sides.join(" x ") + " mm")
}

/// Four significant digits.
pub fn brief(value: f64) -> String {
    precise(value, 4)
}

/// `value` to so many significant digits, but with all of its whole part.
pub fn precise(value: f64, digits: usize) -> String {
    let rounded: f64 = format!("{value:.*e}", digits - 1).parse().unwrap_or(value);
    match value.abs() {
        size if size != 0.0 && !(1e-6..1e15).contains(&size) => format!("{rounded:e}"),
        size if size >= 10f64.powi(digits as i32) => value.round().to_string(),
        _ => (rounded + 0.0).to_string(),
    }
}

/// Millimetres, to about a tenth of a voxel of this `size`.
pub fn coordinate(millimetres: f64, size: f64) -> String {
    let decimals = (0.7 - size.log10()).ceil().clamp(1.0, 9.0) as usize;
    let rounded: f64 = format!("{millimetres:.decimals$}").parse().unwrap_or(millimetres);
    (rounded + 0.0).to_string()
}

/// A volume in cubic millimetres as millilitres, to three digits.
pub fn millilitres(volume: f64) -> String {
    precise(volume / 1000.0, 3)
}

/// A value and its unit, if it has one.
pub fn with_unit(value: f64, digits: usize, unit: &str) -> String {
    format!("{} {unit}", precise(value, digits)).trim_end().to_owned()
}

/// The shortest text that reads back as the same number.
pub fn exact(number: f64) -> String {
    match number.abs() {
        size if size == 0.0 || !size.is_finite() || (1e-6..1e16).contains(&size) => {
            (number + 0.0).to_string()
        }
        _ => format!("{number:e}"),
    }
}

/// A paper may have set its minus signs as typeset ones.
pub fn number<T: FromStr>(text: &str) -> Option<T> {
    text.trim().replace('\u{2212}', "-").parse().ok()
}

/// Finite millimetres with `,` or `x` between them, as in `1,1,3` or `1x1x3mm`.
pub fn lengths(text: &str) -> Option<Vec<f64>> {
    let length =
        |item: &str| number(item.trim().trim_end_matches("mm")).filter(|mm: &f64| mm.is_finite());
    text.to_lowercase().split([',', 'x']).map(length).collect()
}

/// One length that is not negative, and is less than any scan's.
pub fn distance(text: &str) -> Option<f64> {
    lengths(text)?.into_iter().exactly_one().ok().filter(|mm| (0.0..=1e6).contains(mm))
}

/// Whether a value that may be a file's name was meant as numbers.
pub fn looks_like_numbers(text: &str) -> bool {
    let is_of_a_number =
        |letter: char| letter.is_ascii_digit() || ".,+-\u{2212}ex ".contains(letter);
    text.to_lowercase().trim_end_matches("mm").chars().all(is_of_a_number)
}

/// A share as a percentage: to two digits, or to a whole number if that has more.
pub fn percent(share: f64) -> String {
    if share > 0.0 && share < 1e-6 {
        return "under 0.0001%".into();
    }
    let decimals =
        if share > 0.0 { (-1.0 - share.log10().floor()).clamp(0.0, 6.0) as usize } else { 0 };
    format!("{:.decimals$}%", 100.0 * share)
}
