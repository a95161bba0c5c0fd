//! The picked layer's values as a histogram, and the handles on it.

use std::sync::{Arc, Weak};

use hw6_graphics::{Color, ColorMap};
use itertools::Itertools;

use super::model::VolumeModel;
use crate::document::{Arrange, Coloring, Edit, Layer, Layout, Ramp, Restyle, Stop, Stops, View};
use crate::numbers::brief;
use crate::render::Renderer;
use crate::scan::{Content, Scan, Window};
use crate::ui::panel::Histogram;

const BINS: usize = 74;

/// The bins of the last layer that was asked about.
#[derive(Default)]
pub struct Bins {
    of: Option<(Weak<Scan>, Content)>,
    heights: Vec<f64>,
}

/// What the handles stand for.
pub struct Tones {
    /// The setting that takes the two values.
    pub setting: &'static str,
    pub ends: [f64; 2],
    /// The values at the histogram's sides.
    pub span: [f64; 2],
    /// A rendering has a handle for each of its stops.
    ramp: Option<(Ramp, Stops)>,
}

impl Tones {
    /// The line that sets what it has now, to be edited at the prompt.
    pub fn line(&self) -> String {
        match self.ramp {
            Some((ramp @ Ramp::Stops(_), _)) => format!("render {ramp}"),
            _ => format!("{} {}", self.setting, self.ends.map(brief).join(", ")),
        }
    }

    /// The picked layer's range, or the ramp of a rendering that stands alone. Regions have neither.
    pub fn of(model: &VolumeModel, renderer: &mut Renderer) -> Option<Self> {
        let (document, layer) =
            (model.document(), &model.document().layers[model.document().picked()]);
        let scan = &layer.scan;
        let mut ramp = None;
        let (setting, ends) = match (layer.kind, document.view, &document.layout) {
            (Content::Mask | Content::Labels, ..) => return None,
            (Content::Map, ..) if scan.details().is_color => return None,
            (Content::Map, ..) => ("range", Coloring::span_of(layer)),
            (Content::Anatomy, View::Render(rendering), Layout::Single) => {
                let stops = renderer
                    .stops(layer, rendering.ramp)
                    .unwrap_or_else(|_| rendering.ramp.stops(scan));
                ramp = Some((rendering.ramp, stops));
                ("render", stops.ends())
            }
            (Content::Anatomy, ..) => (
                "range",
                renderer
                    .window(document, layer, document.axis)
                    .unwrap_or_else(|_| scan.first_window())
                    .ends(),
            ),
        };
        let span = if layer.kind == Content::Anatomy {
            scan.usual_window().ends()
        } else {
            Coloring::usual_span(scan, 0.0)
        };
        Some(Self { setting, ends, span, ramp })
    }

    /// What moves a handle to `value`, and its dot to `height`. A stop goes no further than the next.
    pub fn dragged(&self, handle: usize, value: f64, height: Option<f64>) -> Option<Edit> {
        let Some((ramp, stops)) = self.ramp else {
            let mut ends = self.ends;
            *ends.get_mut(handle)? = value;
            return Some(Restyle::Window(Some(Window::spanning(ends)?)).into());
        };
        let mut moved = stops.to_vec();
        let before = moved.get(handle.wrapping_sub(1)).map_or(f32::MIN, |stop| stop.value);
        let after = moved.get(handle + 1).map_or(f32::MAX, |stop| stop.value);
        let stop = moved.get_mut(handle)?;
        stop.value = (value as f32).max(before).min(after);
        stop.opacity = height
            .map_or(stop.opacity, |height| ((1000.0 * height * height).round() / 1000.0) as f32);
        Some(Arrange::Ramp(ramp.moved_to(Stops::of(moved))?).into())
    }

    pub fn histogram(&self, layer: &Layer, bins: &mut Bins) -> Histogram {
        let (scan, kind) = (Arc::downgrade(&layer.scan), layer.kind);
        if !bins.of.as_ref().is_some_and(|old| old.0.ptr_eq(&scan) && old.1 == kind) {
            *bins = Bins { of: Some((scan, kind)), heights: heights(&layer.scan, self.span) };
        }
        let ([low, high], [start, end]) = (self.span, self.ends);
        let share = |value: f64| (value - low) / (high - low);
        let coloring = (kind == Content::Map).then(|| Coloring::new(layer));
        // A handle may lie beyond the histogram's side, and then the strip stops there.
        let color = |step: usize| {
            let value =
                start.max(low) + (end.min(high) - start.max(low)) * (step as f64 + 0.5) / 64.0;
            if let Some((_, stops)) = self.ramp {
                return stops.color_at(value);
            }
            let windowed =
                || layer.style.colors.unwrap_or(ColorMap::GRAY).at((value - start) / (end - start));
            coloring.as_ref().map_or_else(windowed, |coloring| -> Color {
                coloring.color(value).with_alpha(255)
            })
        };
        let values =
            |(_, stops): (Ramp, Stops)| stops.iter().map(|stop| stop.value.into()).collect();
        let handles = self.ramp.map_or(self.ends.to_vec(), values);
        // Heights are square roots, so that a faint tissue's dots can be told from a clear one's.
        let dot = |stop: &Stop| (f64::from(stop.opacity).sqrt(), stop.color);
        let dotted = self.ramp.filter(|(ramp, _)| !ramp.is_plain());
        let threshold = layer.filter().threshold;
        Histogram {
            heights: bins.heights.clone(),
            handles: handles.into_iter().map(share).collect(),
            dots: dotted.iter().flat_map(|(_, stops)| stops.iter().map(dot)).collect(),
            hidden: [-threshold, threshold].map(share),
            colors: (0..64).map(color).collect(),
        }
    }
}

/// Of the first frame. They are square roots, and the tallest bin, which is nearly always the
/// background, is cut down to the next.
fn heights(scan: &Scan, [low, high]: [f64; 2]) -> Vec<f64> {
    // Bins that hold unequal numbers of whole values would show as a comb.
    let distinct = if scan.first_frame().voxels().is_integer() {
        (high - low) / scan.rescale().slope + 1.0
    } else {
        f64::INFINITY
    };
    let per_bin = (distinct / BINS as f64).ceil();
    let (bins, width) = match distinct < 2000.0 {
        true => ((distinct / per_bin).ceil() as usize, per_bin * scan.rescale().slope),
        false => (BINS, (high - low) / BINS as f64),
    };
    let mut counts = vec![0.0f64; bins.max(1)];
    for value in scan.sample().into_iter().filter(|value| (low..=high).contains(value)) {
        let bin = (((value - low) / width + 1e-6) as usize).min(counts.len() - 1);
        counts[bin] += 1.0;
    }
    let tallest =
        counts.iter().copied().sorted_by(f64::total_cmp).nth_back(1).unwrap_or(1.0).max(1.0);
    counts.iter().map(|count| (count / tallest).sqrt().min(1.0)).collect()
}
