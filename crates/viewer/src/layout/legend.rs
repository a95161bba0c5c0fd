//! The names and colours of the masks and regions that show.

use std::ops::Range;

use hw6_graphics::{Color, TextStyle};
use itertools::Itertools;

use super::pane::{Pane, PaneKind, Slab};
use super::panes::panes_of;
use super::text::width_of;
use super::traces::{Trace, traces};
use crate::document::{Coloring, Document, Layer};
use crate::measure::{Source, labels_where};
use crate::numbers::with_unit;
use crate::scan::Content;
use crate::space::Vec3;

#[derive(Clone, Default)]
pub struct Legend {
    pub entries: Vec<Entry>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Entry {
    pub name: String,
    pub color: u32,
    pub is_outline: bool,
}

impl Legend {
    /// These are in font sizes.
    pub const LINE_HEIGHT: f64 = 1.45;
    pub const INDENT: f64 = 1.4;
    pub const GAP: f64 = 1.4;

    pub fn of(document: &Document) -> Self {
        if let Some(kind) = document.layout.plot() {
            let traces = document.plotted(kind).and_then(|plotted| traces(document, &plotted));
            return Self::of_plot(document, &traces.unwrap_or_default());
        }
        if !document.has_legend || document.bare {
            return Self::default();
        }
        let panes = panes_of(document);
        let is_listed = |layer: &Layer| {
            (layer.kind != Content::Anatomy || layer.style.edges)
                && document.draws(layer)
                && !document.has_bar(layer)
                && !layer.scan.details().is_color
        };
        let layers = document.layers.iter().zip(document.layer_names());
        // Layers that the user has named alike share an entry, if they look alike too.
        let entries = layers.filter(|(layer, _)| is_listed(layer)).flat_map(|(layer, name)| {
            entries_of(layer, layer.style.name.clone().unwrap_or(name), &panes)
        });
        Self { entries: entries.unique().collect() }
    }

    /// A plot has one unless its only curve needs no name.
    pub fn of_plot(document: &Document, traces: &[Trace]) -> Self {
        let is_plain = matches!(traces, [Trace { region: None, .. }]) && !document.has_legend;
        let entry = |trace: &Trace| Entry {
            name: trace.name.clone(),
            color: trace.color.to_hex(),
            is_outline: false,
        };
        Self { entries: traces.iter().filter(|_| !is_plain && !document.bare).map(entry).collect() }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|entry| entry.name.as_str())
    }

    /// The width of each entry, and how many stand in a line. Several lines are set in columns.
    pub fn columns(&self, width: f64, font_size: f64) -> (Vec<f64>, usize) {
        let width_of = |name: &str| {
            width_of(name, TextStyle::new(font_size, Color::BLACK))
                + (Self::INDENT + Self::GAP) * font_size
        };
        let widths = self.names().map(width_of).collect_vec();
        if widths.iter().sum::<f64>() <= width {
            return (widths, self.entries.len().max(1));
        }
        let widest = widths.iter().copied().fold(0.0, f64::max).min(width);
        (vec![widest; widths.len()], ((width / widest) as usize).max(1))
    }

    pub fn height(&self, width: f64, font_size: f64) -> f64 {
        match self.entries.len().div_ceil(self.columns(width, font_size).1) {
            0 => 0.0,
            lines => ((lines as f64 * Self::LINE_HEIGHT + 0.5) * font_size).round(),
        }
    }
}

/// A rendering may show any of an atlas's regions, so there it lists them all.
fn entries_of(layer: &Layer, name: String, panes: &[Pane]) -> Vec<Entry> {
    let coloring = Coloring::new(layer);
    let entry = |name, value| Entry {
        name,
        color: coloring.color(value).to_hex(),
        is_outline: layer.style.outline || layer.style.edges,
    };
    if !layer.is_washed() {
        let of_line = |(value, color): (f64, Color)| Entry {
            name: with_unit(value, 6, &layer.scan.details().unit),
            color: color.to_hex(),
            is_outline: true,
        };
        return layer.isolines().into_iter().rev().map(of_line).collect();
    }
    if layer.kind != Content::Labels || Coloring::one_color(layer).is_some() {
        return vec![entry(name, 1.0)];
    }
    let source = layer.source().unwrap_or_else(|_| layer.unsifted());
    let tests = panes.iter().map(|pane| passes_through(pane, &source)).collect_vec();
    let labels = labels_where(&source, &|ends| tests.iter().any(|passes| passes(ends)));
    let named = |label: i64| {
        entry(source.name_of(label).unwrap_or_else(|| format!("{name} {label}")), label as f64)
    };
    labels.into_iter().map(named).collect()
}

/// Tells whether a pane passes through a run of a layer's voxels, given its first and its last.
fn passes_through(pane: &Pane, source: &Source) -> impl Fn([Vec3; 2]) -> bool + use<> {
    let to_image = source.affine.then(&pane.plane.affine.inverse());
    let depths = pane.slab().map_or(pane.plane.depth..pane.plane.depth, Slab::depths);
    let (rows, cols) = pane.shape;
    let (spans, kind) = ([0.0..cols as f64, 0.0..rows as f64, depths], pane.kind);
    move |[first, last]| {
        // A plane between two voxels is in the later one.
        let [low, high] =
            to_image.bounds(first - Vec3([0.5 + 1e-6; 3]), last + Vec3([0.5 - 1e-4; 3]));
        let meets = |(axis, span): (usize, &Range<f64>)| {
            let slack = if span.is_empty() { 0.0 } else { 1e-3 };
            low[axis] + slack <= span.end && span.start <= high[axis] - slack
        };
        kind == PaneKind::Shaded || spans.iter().enumerate().all(meets)
    }
}
