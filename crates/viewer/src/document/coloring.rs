//! From a layer's real values to colours.

use std::sync::Arc;

use hw6_graphics::{Color, ColorMap};

use super::layer::{Layer, Role};
use crate::measure::{Filter, Signs};
use crate::scan::{Content, LabelTable, Scan, Window};

/// For masks, by the overlay's rank, and for the first labels. Neighbours differ well, also on grey.
pub const DISTINCT: [u32; 10] = [
    0xff3b30, 0x34d058, 0x2f9bff, 0xffd60a, 0xd65cff, 0x2ee6d6, 0xff8c1a, 0xff6fae, 0xa8e010,
    0x8f86ff,
];

pub struct Coloring {
    pub content: Content,
    scheme: Scheme,
    pub threshold: f64,
    pub signs: Signs,
    pub opacity: f64,
    /// The values at the ends of the colours.
    pub span: [f64; 2],
}

enum Scheme {
    /// Each value is `0xRRGGBB`.
    Packed,
    One(Color),
    Regions(Option<Arc<LabelTable>>),
    /// Across `span`.
    Linear(Vec<Color>),
    /// Warm from `start` up to the first end, and cool from minus `start` down to minus the second.
    /// Below `solid` it fades out, so that a map with no threshold does not hide the anatomy.
    TwoTailed {
        tails: [Vec<Color>; 2],
        start: f64,
        ends: [f64; 2],
        solid: f64,
    },
}

fn scheme_of(layer: &Layer) -> Scheme {
    let (content, colors) = (layer.kind, layer.style.colors);
    let is_plain = layer.style.edges
        || match content {
            Content::Mask => true,
            // An outline runs where a map's values are all alike, so it has no use for a scale.
            Content::Anatomy | Content::Map => layer.style.outline,
            Content::Labels => colors.is_some_and(is_one_color),
        };
    if layer.scan.details().is_color && !layer.style.edges {
        Scheme::Packed
    } else if is_plain {
        let rank = if let Role::Overlay { rank } = layer.role { rank } else { 0 };
        let own = Color::hex(DISTINCT[rank % DISTINCT.len()]);
        Scheme::One(colors.map_or(own, |colors| colors.at(1.0)))
    } else if let Some(colors) = colors {
        Scheme::Linear(table_of(colors))
    } else if content == Content::Labels {
        Scheme::Regions(layer.labels.clone())
    } else {
        two_tailed(layer)
    }
}

fn two_tailed(layer: &Layer) -> Scheme {
    let (style, [low, high]) = (&layer.style, Coloring::span_of(layer));
    let Filter { threshold, signs, .. } = layer.filter();
    let farthest = high.max(-low);
    let ends = if low < 0.0 && high > 0.0 { [high, -low] } else { [farthest; 2] };
    let start = match signs {
        Signs::Positive if style.window.is_some() => low,
        Signs::Negative if style.window.is_some() => -high,
        _ if threshold < ends[0].min(ends[1]) => threshold,
        _ => 0.0,
    };
    let fades = layer.role != Role::Scan && threshold == 0.0 && style.opacity.is_none();
    let solid = match fades {
        false => 0.0,
        true if start > 0.0 => start,
        true => 0.5 * farthest,
    };
    let tails = [ColorMap::RED_YELLOW, ColorMap::BLUE_LIGHT_BLUE].map(table_of);
    Scheme::TwoTailed { tails, start, ends, solid }
}

fn table_of(colors: ColorMap) -> Vec<Color> {
    (0..=255).map(|level| colors.at(f64::from(level) / 255.0)).collect()
}

#[inline]
fn look_up(table: &[Color], share: f64) -> Color {
    table[((share * 255.0 + 0.5) as i32).clamp(0, 255) as usize]
}

impl Coloring {
    /// The values at the ends of an overlay's colours.
    pub fn span_of(layer: &Layer) -> [f64; 2] {
        let Filter { threshold, signs, .. } = layer.filter();
        let [low, high] = Self::usual_span(&layer.scan, threshold);
        let peak = high.max(-low);
        // However high the threshold is, what passes it gets half of a colour map or more.
        let near =
            if layer.style.colors.is_some() { (2.0 * threshold - peak).max(0.0) } else { 0.0 };
        let usual = match signs {
            Signs::Both if low < 0.0 && high > 0.0 => [low, high],
            Signs::Both if high > 0.0 => [near, peak],
            Signs::Positive => [near, peak],
            Signs::Both | Signs::Negative => [-peak, -near],
        };
        layer.style.window.map(Window::ends).or(layer.shared_span).unwrap_or(usual)
    }

    /// From zero to its peak, on each side where it has values.
    pub fn usual_span(scan: &Scan, threshold: f64) -> [f64; 2] {
        let [low, high] = scan.real_range();
        let peak = scan.usual_peak().max(1.05 * threshold);
        [if low < 0.0 { -peak } else { 0.0 }, if high > 0.0 || low >= 0.0 { peak } else { 0.0 }]
    }

    /// The map that gives a layer the one colour that it has, if it has only one.
    pub fn one_color(layer: &Layer) -> Option<ColorMap> {
        if let Scheme::One(color) = scheme_of(layer) { Some(ColorMap::ramp(color)) } else { None }
    }

    pub fn new(layer: &Layer) -> Self {
        let (style, filter) = (&layer.style, layer.filter());
        let scheme = scheme_of(layer);
        let usual_opacity = match scheme {
            _ if style.outline || style.edges || layer.role == Role::Scan => 1.0,
            Scheme::Packed if layer.formula().is_some() => 1.0,
            Scheme::One(_) | Scheme::Regions(_) => 0.5,
            Scheme::Packed | Scheme::Linear(_) if filter.threshold == 0.0 => 0.7,
            _ => 1.0,
        };
        let content = layer.kind;
        let is_scale = matches!(scheme, Scheme::Linear(_) | Scheme::TwoTailed { .. });
        Self {
            content,
            scheme,
            threshold: layer.least_magnitude(),
            signs: filter.signs,
            opacity: style.opacity.unwrap_or(usual_opacity),
            span: if is_scale { Self::span_of(layer) } else { [0.0, 1.0] },
        }
    }

    /// The colours of a layer that is drawn through this window.
    pub fn windowed(layer: &Layer, window: Window) -> Self {
        let style = &layer.style;
        Self {
            content: Content::Anatomy,
            scheme: Scheme::Linear(table_of(style.colors.unwrap_or(ColorMap::GRAY))),
            threshold: layer.filter().threshold,
            signs: Signs::Both,
            opacity: style.opacity.unwrap_or(1.0),
            span: window.ends(),
        }
    }

    /// The values that a colour bar spans: the range, and what is drawn between that and zero. It
    /// does not end among the values that the threshold hides.
    pub fn drawn_span(&self) -> [f64; 2] {
        let ([low, high], threshold) = (self.span, self.threshold);
        match self.signs {
            Signs::Positive if threshold < high => [threshold, high],
            Signs::Negative if -threshold > low => [low, -threshold],
            _ if low.abs() < threshold && threshold < high => [threshold, high],
            _ if high.abs() < threshold && -threshold > low => [low, -threshold],
            _ => [low, high],
        }
    }

    /// Zero, NaN, what is below the threshold and a sign that is out of range are clear.
    #[inline]
    pub fn shows(&self, value: f64) -> bool {
        value.abs() >= self.threshold && self.signs.include(value)
    }

    /// The colour of a value that shows, with its opacity.
    #[inline]
    pub fn color(&self, value: f64) -> Color {
        let mut opacity = self.opacity;
        let color = match &self.scheme {
            Scheme::Packed => Color::hex(value as u32),
            Scheme::One(color) => *color,
            Scheme::Regions(table) => {
                let label = value.round() as i64;
                table
                    .as_ref()
                    .and_then(|table| table.color(label))
                    .unwrap_or_else(|| region_color(label))
            }
            Scheme::Linear(table) => {
                look_up(table, (value - self.span[0]) / (self.span[1] - self.span[0]))
            }
            Scheme::TwoTailed { tails, start, ends, solid } => {
                let tail = usize::from(value < 0.0);
                opacity *= (value.abs() / solid.min(ends[tail])).min(1.0);
                look_up(&tails[tail], (value.abs() - start) / (ends[tail] - start))
            }
        };
        color.with_alpha((255.0 * opacity + 0.5) as u8)
    }
}

impl Layer {
    /// The values whose contours it shows, and their colours. Those run from cool to hot, unless it has a colour map.
    pub fn isolines(&self) -> Vec<(f64, Color)> {
        let (values, source) = (&self.style.isolines, self.unsifted());
        let color = |rank: usize| {
            let share =
                if values.len() > 1 { rank as f64 / (values.len() - 1) as f64 } else { 1.0 };
            match (self.style.colors, self.is_washed()) {
                (Some(colors), false) if is_one_color(colors) => colors.at(1.0),
                (Some(colors), false) => colors.at(0.25 + 0.75 * share),
                _ => ColorMap::TURBO.at(0.17 + 0.7 * share),
            }
        };
        let has_values = self.kind.is_image() && !self.scan.details().is_color;
        let shown =
            values.iter().enumerate().filter(|&(_, &value)| has_values && !source.hides(value));
        shown.map(|(rank, &value)| (value, color(rank))).collect()
    }

    /// Whether its values are drawn as colours. A map's isolines take their place, unless it has an opacity.
    pub fn is_washed(&self) -> bool {
        self.style.isolines.is_empty() || self.kind != Content::Map || self.style.opacity.is_some()
    }
}

fn is_one_color(colors: ColorMap) -> bool {
    colors == ColorMap::ramp(colors.at(1.0))
}

/// Hues a golden angle apart, in three strengths, so that labels with near numbers look unlike.
pub fn region_color(label: i64) -> Color {
    if let Some(&color) =
        usize::try_from(label.saturating_sub(1)).ok().and_then(|index| DISTINCT.get(index))
    {
        return Color::hex(color);
    }
    let hue = (label as f64 * 0.381_966_011_25).rem_euclid(1.0) * 6.0;
    let (saturation, value) = [(0.85, 1.0), (0.55, 1.0), (0.9, 0.78)][label.rem_euclid(3) as usize];
    let channel = |offset: f64| {
        let sector = (offset + hue) % 6.0;
        (255.0 * value * (1.0 - saturation * sector.min(4.0 - sector).clamp(0.0, 1.0))) as u8
    };
    Color::rgb(channel(5.0), channel(3.0), channel(1.0))
}
