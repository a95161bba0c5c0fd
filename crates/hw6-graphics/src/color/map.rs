//! Colour maps: from a value between 0 and 1 to a colour.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use super::Color;
use super::fits::{self, Polynomials};
use super::stops;

/// A run of colours for showing values.
///
/// It parses from its name in any letter case, or from any [`Color`] for a ramp from black to that
/// colour, and displays as what it parses from. With `_r` after either, it is [reversed](Self::reversed).
///
/// ```
/// use hw6_graphics::{Color, ColorMap};
///
/// assert_eq!("hot".parse(), Ok(ColorMap::HOT));
/// assert_eq!(ColorMap::RED_YELLOW.at(1.0), Color::YELLOW);
/// assert_eq!("gray_r".parse(), Ok(ColorMap::GRAY.reversed()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ColorMap {
    kind: Kind,
    is_reversed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    /// Straight lines between evenly spaced colours.
    Stops(&'static str, &'static [u32]),
    Fitted(&'static str, &'static Polynomials),
    Ramp(Color),
}

impl ColorMap {
    /// Black to white.
    pub const GRAY: Self = Self::through("gray", &[0x000000, 0xffffff]);
    /// Black, red, yellow, white.
    pub const HOT: Self = Self::through("hot", &[0x000000, 0xff0000, 0xffff00, 0xffffff]);
    /// Red to yellow, the usual one for positive statistics.
    pub const RED_YELLOW: Self = Self::through("red-yellow", &[0xff0000, 0xffff00]);
    /// Blue to light blue, the usual one for negative statistics.
    pub const BLUE_LIGHT_BLUE: Self = Self::through("blue-lightblue", &[0x0a30ff, 0x50ffff]);
    /// Blue, white, red, for values on both sides of zero.
    pub const BLUE_WHITE_RED: Self =
        Self::through("blue-white-red", &[0x0000ff, 0xffffff, 0xff0000]);
    /// Purple, teal, yellow, and even in lightness.
    pub const VIRIDIS: Self = Self::fitted("viridis", &fits::VIRIDIS);
    /// Black, purple, orange, pale yellow, and even in lightness.
    pub const INFERNO: Self = Self::fitted("inferno", &fits::INFERNO);
    /// Blue, magenta, yellow, and even in lightness.
    pub const PLASMA: Self = Self::fitted("plasma", &fits::PLASMA);

    /// Dark blue, green, yellow, dark red: a rainbow with no false edges.
    pub const TURBO: Self = Self::fitted("turbo", &fits::TURBO);

    /// Those that have a name.
    pub const NAMED: &[Self] = &[
        Self::GRAY,
        Self::HOT,
        Self::RED_YELLOW,
        Self::BLUE_LIGHT_BLUE,
        Self::BLUE_WHITE_RED,
        Self::VIRIDIS,
        Self::INFERNO,
        Self::PLASMA,
        Self::fitted("magma", &fits::MAGMA),
        Self::fitted("cividis", &fits::CIVIDIS),
        Self::TURBO,
        Self::through("jet", stops::JET),
        Self::fitted("coolwarm", &fits::COOLWARM),
        Self::through("RdBu", stops::RED_BLUE),
        Self::through("RdYlBu", stops::RED_YELLOW_BLUE),
        Self::through("Spectral", stops::SPECTRAL),
        Self::through("Reds", stops::REDS),
        Self::through("Blues", stops::BLUES),
        Self::through("Greens", stops::GREENS),
        Self::through("YlOrRd", stops::YELLOW_ORANGE_RED),
        Self::through("cool", &[0x00ffff, 0xff00ff]),
        Self::through("winter", &[0x0000ff, 0x00ff80]),
    ];

    const fn through(name: &'static str, stops: &'static [u32]) -> Self {
        Self { kind: Kind::Stops(name, stops), is_reversed: false }
    }

    const fn fitted(name: &'static str, polynomials: &'static Polynomials) -> Self {
        Self { kind: Kind::Fitted(name, polynomials), is_reversed: false }
    }

    /// From black to `color`.
    pub const fn ramp(color: Color) -> Self {
        Self { kind: Kind::Ramp(color), is_reversed: false }
    }

    /// The same colours, from the last to the first.
    #[must_use]
    pub const fn reversed(self) -> Self {
        Self { is_reversed: !self.is_reversed, ..self }
    }

    /// The colour at `value`. Anything outside 0 to 1 gets the colour at that end, and NaN counts as 0.
    pub fn at(self, value: f64) -> Color {
        let value = if value > 0.0 { value.min(1.0) } else { 0.0 };
        let value = if self.is_reversed { 1.0 - value } else { value };
        match self.kind {
            Kind::Stops(_, stops) => {
                let place = value * (stops.len() - 1) as f64;
                let below = (place as usize).min(stops.len() - 2);
                Color::hex(stops[below]).mix(Color::hex(stops[below + 1]), place - below as f64)
            }
            Kind::Fitted(_, polynomials) => {
                let evaluate = |terms: [f64; 9]| {
                    terms.iter().fold(0.0, |sum, term| sum * (2.0 * value - 1.0) + term)
                };
                let [red, green, blue] = polynomials.map(|terms| evaluate(terms).round() as u8);
                Color::rgb(red, green, blue)
            }
            Kind::Ramp(color) => Color::BLACK.mix(color, value),
        }
    }
}

impl fmt::Display for ColorMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ending = if self.is_reversed { "_r" } else { "" };
        f.pad(&match self.kind {
            Kind::Stops(name, _) | Kind::Fitted(name, _) => format!("{name}{ending}"),
            Kind::Ramp(color) => format!("{color}{ending}"),
        })
    }
}

impl FromStr for ColorMap {
    type Err = ParseColorMapError;

    fn from_str(text: &str) -> Result<Self, ParseColorMapError> {
        let lower = text.trim().to_ascii_lowercase();
        let map = match lower.strip_suffix("_r").or(lower.strip_suffix("-r")) {
            Some(name) => named(name).map(Self::reversed),
            None => named(&lower),
        };
        map.ok_or_else(|| ParseColorMapError(text.into()))
    }
}

fn named(name: &str) -> Option<ColorMap> {
    let tidy = |name: &str| name.to_ascii_lowercase().replace([' ', '-', '_'], "");
    let wanted = tidy(name).replace("grey", "gray");
    let listed = ColorMap::NAMED.iter().copied().find(|map| tidy(&map.to_string()) == wanted);
    let color = name.parse().ok().filter(|color: &Color| color.alpha() == u8::MAX);
    match wanted.as_str() {
        "grayscale" => Some(ColorMap::GRAY),
        "inverted" | "invertedgray" | "grays" | "binary" => Some(ColorMap::GRAY.reversed()),
        "bwr" => Some(ColorMap::BLUE_WHITE_RED),
        "autumn" => Some(ColorMap::RED_YELLOW),
        _ => listed.or(color.map(ColorMap::ramp)),
    }
}

/// Text that is not a [`ColorMap`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseColorMapError(String);

impl fmt::Display for ParseColorMapError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "unknown colour map {:?}; give {} or a colour, with _r to reverse it",
            self.0,
            ColorMap::NAMED.iter().join(", ")
        )
    }
}

impl std::error::Error for ParseColorMapError {}
