//! The stops that each ramp stands for on a scan, and the transfer function that they make.

use hw5_grids::Transfer;
use hw6_graphics::Color;
use hw6_graphics::internal::level;

use crate::document::{Layer, Ramp, Stop, Stops};
use crate::scan::{Content, Scan};

/// Values, colours and opacities.
type Preset = &'static [(f32, u32, f32)];

const IVORY: u32 = 0xfff1d8;
const FLESH: u32 = 0xf7c9ab;
const NEUTRAL: u32 = 0xf4e6dc;

// These are in Hounsfield units.
const BONE: Preset = &[(200.0, IVORY, 0.0), (600.0, IVORY, 1.0)];
const SKIN: Preset = &[(-500.0, FLESH, 0.0), (-250.0, FLESH, 1.0)];
#[rustfmt::skip]
const SKIN_AND_BONE: Preset = &[
    (-600.0, 0xffb090, 0.0), (-450.0, 0xffb090, 0.5), (-250.0, 0xffb090, 0.5), (-130.0, 0xffb090, 0.0),
    (200.0, IVORY, 0.0), (600.0, IVORY, 1.0),
];
#[rustfmt::skip]
const VESSELS: Preset = &[
    (85.0, 0xc01810, 0.0), (160.0, 0xf03828, 0.35), (320.0, 0xff7858, 0.5), (500.0, IVORY, 1.0),
];
#[rustfmt::skip]
const MUSCLE: Preset = &[
    (-20.0, 0x902820, 0.0), (40.0, 0xc84838, 0.45), (110.0, 0xe07860, 0.6), (300.0, IVORY, 1.0),
];
#[rustfmt::skip]
const LUNGS: Preset = &[
    (-900.0, 0x90c8ff, 0.0), (-800.0, 0x90c8ff, 0.012), (-600.0, 0xffb8c0, 0.12), (-400.0, 0xffe0d8, 0.2),
    (-300.0, 0xffe0d8, 0.0),
];
/// An MRI has no unit. In this one, 0 is the background's mean and 1 the tissue's.
#[rustfmt::skip]
const BRAIN: Preset = &[
    (0.5, 0xa85850, 0.0), (0.72, 0xe0a090, 0.6), (0.95, 0xf8d8c4, 0.95), (1.2, 0xfff4e4, 1.0),
];

impl Ramp {
    /// Its stops, in the scan's real values.
    pub fn stops(self, scan: &Scan) -> Stops {
        let listed = |preset: Preset| {
            Stops::of(preset.iter().map(|&(value, color, opacity)| Stop {
                value,
                color: Color::hex(color),
                opacity,
            }))
        };
        match self {
            Self::Stops(stops) => stops,
            Self::Bone => listed(BONE),
            Self::Skin => listed(SKIN),
            Self::SkinAndBone => listed(SKIN_AND_BONE),
            Self::Vessels => listed(VESSELS),
            Self::Muscle => listed(MUSCLE),
            Self::Lungs => listed(LUNGS),
            Self::Brain => {
                let [background, tissue] = two_means(scan);
                listed(BRAIN).moved(|share| background + share * (tissue - background))
            }
            Self::Between(ends) => between(ends, scan),
            Self::Auto => between(usual_ends(scan), scan),
        }
    }

    /// The transfer function of its `stops`, on a layer's stored values.
    pub fn transfer(self, stops: &Stops, layer: &Layer) -> Transfer {
        let on_stored = |stop: &Stop| {
            let color = match (self, layer.style.colors) {
                (Self::Stops(_), _) | (_, None) => stop.color,
                (_, Some(colors)) => colors.at(1.0),
            };
            stop_of(layer.scan.rescale().undo(stop.value.into()), color, stop.opacity.into())
        };
        // A plain ramp turns opaque within a voxel, whether that is a microscope's or a CT's.
        let thickness = if self.is_plain() { layer.scan.grid().finest() } else { 1.0 };
        Transfer::new(&Vec::from_iter(stops.iter().map(on_stored)), thickness)
    }
}

impl Stops {
    pub fn color_at(&self, value: f64) -> Color {
        let stops =
            Vec::from_iter(self.iter().map(|stop| stop_of(stop.value.into(), stop.color, 0.0)));
        color_of(hw5_grids::Stop::between(&stops, value).map_or([0.0; 3], |stop| stop.color))
    }
}

/// As the ray caster takes it.
pub fn stop_of(value: f64, color: Color, opacity: f64) -> hw5_grids::Stop {
    hw5_grids::Stop { value, color: channels_of(color), opacity }
}

/// Red, green and blue, from 0 to 1.
pub fn channels_of(color: Color) -> [f32; 3] {
    color.to_rgb().map(|channel| f32::from(channel) / 255.0)
}

pub fn color_of([red, green, blue]: [f32; 3]) -> Color {
    Color::rgb(level(red), level(green), level(blue))
}

/// Ivory for bone, a warm tone for skin, and a neutral one where the values do not say which it is.
fn between([low, high]: [f64; 2], scan: &Scan) -> Stops {
    let color = Color::hex(match scan.is_ct() {
        true if low > 60.0 => IVORY,
        true => FLESH,
        false => NEUTRAL,
    });
    Stops::of([(low, 0.0), (high, 1.0)].map(|(value, opacity)| Stop {
        value: value as f32,
        color,
        opacity,
    }))
}

/// The real values at which opacity is none and full, for a scan of which nothing more is known.
fn usual_ends(scan: &Scan) -> [f64; 2] {
    if scan.is_ct() {
        let [bone, skin] = [BONE, SKIN].map(|preset| [0, 1].map(|end| f64::from(preset[end].0)));
        return if scan.real_range()[1] > bone[1] { bone } else { skin };
    }
    if scan.content().is_regions() {
        let least = if scan.content() == Content::Mask { scan.real_range()[1] } else { 1.0 };
        return [0.35 * least, 0.6 * least];
    }
    let [background, tissue] = two_means(scan);
    let at = |share: f64| background + share * (tissue - background);
    // A whole head has much that is dim, such as its thin skin. A bare brain has not, and its folds
    // show only from above the value of the fluid between them.
    let values = scan.sample();
    let count =
        |low: f64, high: f64| values.iter().filter(|value| (low..high).contains(value)).count();
    let is_bare = 12 * count(at(0.1), at(0.4)) < count(at(0.4), f64::INFINITY);
    if is_bare { [0.52, 0.8] } else { [0.3, 0.6] }.map(at)
}

/// The means of the dark and the bright voxels, split where it leaves each most alike, by Ridler
/// and Calvard's iteration.
pub fn two_means(scan: &Scan) -> [f64; 2] {
    let [low, high] = scan.usual_window().ends();
    let mut values = scan.sample();
    values.retain(|value| value.is_finite());
    let mut means = [low, high];
    for _ in 0..12 {
        let split = means[0].midpoint(means[1]);
        let (mut sums, mut counts) = ([0.0; 2], [0.0; 2]);
        for &value in &values {
            sums[usize::from(value > split)] += value.clamp(low, high);
            counts[usize::from(value > split)] += 1.0;
        }
        if counts.contains(&0.0) {
            break;
        }
        means = [0, 1].map(|class| sums[class] / counts[class]);
    }
    means
}
