//! The notes on settings that had no effect or do not suit the scan, and on series of which only one frame was taken.

use itertools::Itertools;

use super::args::{About, Group};
use super::effects::{self, Case};
use super::request::{Given, Request};
use super::table::SETTINGS;
use crate::answers::{Kind, Origin, Reads};
use crate::document::{Document, Layer};
use crate::steps::Work;

/// Something that is made of a document.
pub struct Product {
    pub name: &'static str,
    pub reads: Reads,
    /// Whether it holds every setting of the document, as a session does.
    pub holds_settings: bool,
}

impl Request {
    pub fn notes(&self, document: &Document, products: &[Product]) -> Vec<String> {
        let with_operands = |Product { reads, .. }: &Product| {
            let layers = document.with_operands(&reads.layers);
            let is_read = |is_such: fn(&Layer) -> bool| {
                layers.iter().any(|&layer| is_such(&document.layers[layer]))
            };
            let has_formula = is_read(|layer| layer.formula().is_some());
            Reads {
                cursor: reads.cursor || is_read(Layer::follows_cursor),
                sampling: reads.sampling
                    || has_formula
                    || is_read(|layer| layer.has_step(Work::Grid)),
                names: reads.names || has_formula,
                layers,
                ..reads.clone()
            }
        };
        let all_read = products.iter().map(with_operands).collect_vec();
        let holds_settings = products.iter().any(|product| product.holds_settings);
        let is_idle = |given: &&Given| {
            if holds_settings && (given.about.group != Group::Output || given.edit.is_some()) {
                return false;
            }
            let layer = self.layer_in(document, given.layer);
            // A filter that a step has used up acts on whatever reads that step's result.
            let is_later_step = |other: &Given| {
                other.layer == given.layer
                    && other.stage >= given.stage
                    && other.step().is_some_and(|step| step.row.work.takes_filter())
            };
            let setting = &SETTINGS[given.row];
            let is_used_up = setting.is_of_filter && self.given.iter().any(is_later_step);
            let acts = if is_used_up { effects::filter } else { setting.acts };
            !all_read.iter().any(|reads| acts(&Case { request: self, document, layer, reads }))
        };
        let made = products.iter().map(|product| product.name).join(" or ");
        let has_picture = products.iter().any(|product| product.reads.looks);
        let idle_note = |given: &Given| {
            let About { name, group, .. } = given.about;
            let layer = &document.layers[self.layer_in(document, given.layer)];
            let layer = layer.origin_name();
            let why = match (group, document.layers.len() > 2) {
                (Group::Marks, _) if has_picture => {
                    " where no pane passes through it; --world and --upright place the planes"
                        .into()
                }
                (Group::Layer | Group::Step, true) => {
                    format!(" (it belongs to {layer}, the layer before it)")
                }
                (Group::NewLayer, true) => format!(" (the one of {layer})"),
                _ => String::new(),
            };
            format!("{name} has no effect on {made}{why}")
        };

        let taken = products.iter().flat_map(|product| &product.reads.one_frame);
        let taken = taken.map(|&layer| &document.layers[layer]);
        let frame_notes =
            taken.filter(|layer| layer.is_series() && layer.frame.number == 0).map(|layer| {
                let (name, frames) = (layer.scan.name(), layer.scan.frames());
                format!("{name}: This is the first of its {frames} frames; --frame picks another")
            });
        let ramp_note = unsuited_ramp(document).filter(|_| has_picture);
        let idle_notes = self.given.iter().filter(is_idle).map(idle_note);
        idle_notes.chain(frame_notes).chain(ramp_note).unique().collect()
    }

    /// The same for an answer that has no document, on which only the choice of a series may act.
    pub fn notes_for_headers(&self, kind: &Kind) -> Vec<String> {
        let has_series = matches!(kind.origin, Origin::Headers { is_of_one_series: true, .. });
        let acts = |given: &&Given| {
            let About { name, group, .. } = given.about;
            group == Group::Answers || (has_series && name == "--series" && given.layer == 0)
        };
        let idle = self.given.iter().filter(|given| !acts(given));
        idle.map(|given| format!("{} has no effect on {}", given.about.name, kind.name))
            .unique()
            .collect()
    }
}

fn unsuited_ramp(document: &Document) -> Option<String> {
    let (ramp, scan) = (document.view.rendering()?.ramp, document.scan());
    (ramp.needs_ct() && !scan.is_ct()).then(|| {
        let name = scan.name();
        format!(
            "--render {ramp} is for a CT, and {name} does not seem to be one; try --render auto"
        )
    })
}
