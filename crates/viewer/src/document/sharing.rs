//! Maps that stand beside each other share one range and one bar, so that a colour means the same in each.

use itertools::Itertools;

use super::coloring::Coloring;
use super::layer::Layer;
use super::model::Document;
use crate::scan::{Content, Scan};

impl Document {
    /// Gives the layers that are compared, and have no range of their own, the one that spans them all.
    pub(super) fn share_ranges(&mut self) {
        self.layers.iter_mut().for_each(|layer| layer.shared_span = None);
        for mut group in self.counterparts() {
            group.retain(|&layer| self.layers[layer].style.window.is_none());
            if group.len() < 2 {
                continue;
            }
            let spans = group.iter().map(|&layer| span_of(&self.layers[layer]));
            let whole = spans.reduce(|[a, b], [c, d]| [a.min(c), b.max(d)]);
            group.iter().for_each(|&layer| self.layers[layer].shared_span = whole);
        }
    }

    /// The layers that have one colour bar between them, for each such bar.
    pub fn shared_bars(&self) -> Vec<Vec<usize>> {
        let look = |&layer: &usize| {
            let layer = &self.layers[layer];
            let filter = layer.filter();
            (span_of(layer), layer.style.colors, filter.threshold, filter.signs)
        };
        let mut groups = self.counterparts();
        groups
            .iter_mut()
            .for_each(|group| group.retain(|&layer| self.has_bar(&self.layers[layer])));
        groups.retain(|group| group.len() > 1 && group.iter().map(look).all_equal());
        groups
    }

    /// The first map of each scan, then the second of each, and so on, apart by their units. A scan
    /// is a map too if it is drawn in a colour map, or its values are a quantity that can be compared.
    fn counterparts(&self) -> Vec<Vec<usize>> {
        if self.stacks().len() < 2 {
            return Vec::new();
        }
        let is_map = |&layer: &usize| match &self.layers[layer] {
            Layer { style, scan, .. } if style.edges || scan.details().is_color => false,
            Layer { kind: Content::Anatomy, style, scan, .. } => {
                style.colors.is_some() || is_quantity(scan)
            }
            Layer { kind, style, .. } => *kind == Content::Map && !style.outline,
        };
        let sort = |layer: usize| {
            let Layer { kind, scan, .. } = &self.layers[layer];
            let derived = scan.details().summary.map(|summary| summary.label);
            (*kind == Content::Map, &scan.details().unit, derived)
        };
        let mut keyed = Vec::new();
        for stack in self.stacks() {
            let sorts = stack.filter(is_map).into_group_map_by(|&layer| sort(layer));
            for (sort, layers) in sorts {
                keyed.extend(
                    layers.into_iter().enumerate().map(|(rank, layer)| ((sort, rank), layer)),
                );
            }
        }
        keyed.into_iter().into_group_map().into_values().sorted_unstable().collect()
    }
}

/// Whether it is derived from a series, has a unit as a PET has, or has both signs as a statistic has.
/// An MRI's values are none of these, and a CT has its windows.
fn is_quantity(scan: &Scan) -> bool {
    let ([low, high], details) = (scan.real_range(), scan.details());
    let has_both_signs = low < -0.2 * high && high > -0.2 * low;
    details.summary.is_some() || ((has_both_signs || !details.unit.is_empty()) && !scan.is_ct())
}

fn span_of(layer: &Layer) -> [f64; 2] {
    match layer.kind {
        Content::Anatomy => layer.style.window.unwrap_or_else(|| layer.first_window()).ends(),
        _ => Coloring::span_of(layer),
    }
}
