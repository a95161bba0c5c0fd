mod fits;
mod map;
mod stops;

use std::fmt;
use std::str::FromStr;

pub use map::{ColorMap, ParseColorMapError};

/// The colours that CSS names, as `name=rrggbb`.
const NAMES: &str = include_str!("names.txt");

/// An sRGB colour and its opacity.
///
/// It parses from `#rrggbb`, `#rrggbbaa`, `#rgb` or a CSS name such as `gold` or `Light Blue`, in any
/// letter case. It displays as `#rrggbb`, or as `#rrggbbaa` if it is not opaque.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Color {
    rgb: u32,
    alpha: u8,
}

impl Color {
    /// `#000000`.
    pub const BLACK: Color = Color::hex(0x000000);
    /// `#ffffff`.
    pub const WHITE: Color = Color::hex(0xffffff);
    /// `#808080`, as in CSS.
    pub const GRAY: Color = Color::hex(0x808080);
    /// `#d3d3d3`, as in CSS.
    pub const LIGHT_GRAY: Color = Color::hex(0xd3d3d3);
    /// `#ff0000`, as in CSS.
    pub const RED: Color = Color::hex(0xff0000);
    /// `#ffa500`, as in CSS.
    pub const ORANGE: Color = Color::hex(0xffa500);
    /// `#ffd700`, as in CSS.
    pub const GOLD: Color = Color::hex(0xffd700);
    /// `#ffff00`, as in CSS.
    pub const YELLOW: Color = Color::hex(0xffff00);
    /// `#008000`, as in CSS.
    pub const GREEN: Color = Color::hex(0x008000);
    /// `#00ffff`, as in CSS.
    pub const CYAN: Color = Color::hex(0x00ffff);
    /// `#0000ff`, as in CSS.
    pub const BLUE: Color = Color::hex(0x0000ff);
    /// `#800080`, as in CSS.
    pub const PURPLE: Color = Color::hex(0x800080);
    /// `#ff00ff`, as in CSS.
    pub const MAGENTA: Color = Color::hex(0xff00ff);
    /// `#ffc0cb`, as in CSS.
    pub const PINK: Color = Color::hex(0xffc0cb);
    /// `#a52a2a`, as in CSS.
    pub const BROWN: Color = Color::hex(0xa52a2a);

    /// The opaque colour with these channels.
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self::hex(u32::from_be_bytes([0, red, green, blue]))
    }

    /// The opaque colour `0xRRGGBB`. Higher bits are ignored.
    pub const fn hex(rgb: u32) -> Self {
        Self { rgb: rgb & 0xff_ffff, alpha: u8::MAX }
    }

    /// The same colour with an opacity from 0, which is clear, to 255.
    #[must_use]
    pub const fn with_alpha(self, alpha: u8) -> Self {
        Self { alpha, ..self }
    }

    /// `[red, green, blue]`.
    pub const fn to_rgb(self) -> [u8; 3] {
        let [_, red, green, blue] = self.rgb.to_be_bytes();
        [red, green, blue]
    }

    /// `0xRRGGBB`, as a [`Pixmap`](crate::Pixmap) stores it.
    pub const fn to_hex(self) -> u32 {
        self.rgb
    }

    /// The opacity.
    pub const fn alpha(self) -> u8 {
        self.alpha
    }

    /// The colour that is `amount` of the way, from 0 to 1, towards `other`.
    #[must_use]
    pub fn mix(self, other: Color, amount: f64) -> Self {
        let mix = |from: u8, to: u8| {
            (f64::from(from) + (f64::from(to) - f64::from(from)) * amount).round() as u8
        };
        let [red, green, blue] = std::array::from_fn(|i| mix(self.to_rgb()[i], other.to_rgb()[i]));
        Self::rgb(red, green, blue).with_alpha(mix(self.alpha, other.alpha))
    }
}

impl FromStr for Color {
    type Err = ParseColorError;

    fn from_str(text: &str) -> Result<Self, ParseColorError> {
        let tidy = text.replace(' ', "").to_ascii_lowercase();
        let named =
            || NAMES.split_whitespace().find_map(|e| e.strip_prefix(&tidy)?.strip_prefix('='));
        let digits = tidy.strip_prefix('#').or_else(named).unwrap_or_default();
        let digits: Option<Vec<u32>> = digits.chars().map(|c| c.to_digit(16)).collect();
        let number = |digits: &[u32]| digits.iter().fold(0, |number, digit| number << 4 | digit);
        match digits.as_deref() {
            Some(&[r, g, b]) => Ok(Self::hex((r << 16 | g << 8 | b) * 0x11)),
            Some(six) if six.len() == 6 => Ok(Self::hex(number(six))),
            Some(eight) if eight.len() == 8 => {
                Ok(Self::hex(number(&eight[..6])).with_alpha(number(&eight[6..]) as u8))
            }
            _ => Err(ParseColorError(text.to_owned())),
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match self.alpha {
            u8::MAX => format!("#{:06x}", self.rgb),
            alpha => format!("#{:06x}{alpha:02x}", self.rgb),
        };
        f.pad(&text)
    }
}

impl fmt::Debug for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}{:02x}", self.rgb, self.alpha)
    }
}

/// Text that is not a [`Color`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseColorError(String);

impl fmt::Display for ParseColorError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "unknown colour {:?}; give #rrggbb, or a CSS name such as gold or red", self.0)
    }
}

impl std::error::Error for ParseColorError {}
