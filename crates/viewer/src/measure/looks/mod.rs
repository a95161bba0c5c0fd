//! What a scan and its mask look like, in a few numbers. They come from a coarse copy, so a large
//! scan costs no more than a small one.

mod air;
mod coarse;
mod head;
mod mask;
mod thumbnail;
mod tissue;

use std::collections::BTreeMap;

use itertools::Itertools;

use super::measures::Measure;
use super::source::Source;
use coarse::Coarse;
use head::Head;
use thumbnail::{Thumbnail, dot};

#[derive(Clone)]
pub struct Looks {
    /// Those that the scan has. All are finite.
    values: BTreeMap<Measure, f64>,
    /// The greatest likeness to the cohort that it has in any order of its axes.
    pub best_likeness: f64,
    scan: Thumbnail,
    mask: Option<Thumbnail>,
}

impl Looks {
    /// It has none if it is no grey image of anatomy, is too thin, or shows nothing against a background.
    pub fn of(base: &Source, mask: Option<&Source>) -> Option<Self> {
        let coarse = Coarse::of(base)?;
        let head = Head::of(&coarse)?;
        let scan = Thumbnail::of(&coarse.local_means, 2.0 * head.signal, &head);
        let mut looks = Self { values: BTreeMap::new(), best_likeness: 0.0, scan, mask: None };
        looks.add(head.measures());
        looks.add(tissue::measures(&coarse, &head));
        // A CT has no coils and no phase, and its air holds the table and the head's rest.
        if !base.scan.is_ct() {
            looks.add(tissue::measures_of_mri(&coarse, &head));
            looks.add(air::measures(&coarse, &head));
        }
        if let Some(mask) = mask.and_then(|mask| mask::Mask::on(&coarse, mask)) {
            looks.add(mask.measures(&head));
            looks.mask = Some(mask.thumbnail(&head));
        }
        Some(looks)
    }

    pub fn get(&self, measure: Measure) -> Option<f64> {
        self.values.get(&measure).copied()
    }

    fn add(&mut self, values: impl IntoIterator<Item = (Measure, f64)>) {
        self.values.extend(values.into_iter().filter(|(_, value)| value.is_finite()));
    }
}

/// Gives each the measures that only a cohort can: those against its median head and mask.
pub fn compare_looks(cohort: &mut [&mut Looks]) {
    if let Some(usual) = Thumbnail::median(&cohort.iter().map(|looks| &looks.scan).collect_vec()) {
        let orders = usual.in_every_order().map(|order| order.standardised()).collect_vec();
        let usual = usual.standardised();
        for looks in cohort.iter_mut() {
            let own = looks.scan.standardised();
            looks.best_likeness = orders.iter().map(|order| dot(&own, order)).fold(0.0, f64::max);
            looks.add([(Measure::Likeness, dot(&own, &usual))]);
        }
    }
    let masks = cohort.iter().filter_map(|looks| looks.mask.as_ref()).collect_vec();
    if let Some(usual) = Thumbnail::median(&masks) {
        for looks in cohort {
            let lacking = looks.mask.as_ref().map(|mask| mask.share_lacking(&usual));
            looks.add(lacking.map(|share| (Measure::MaskMissing, share)));
        }
    }
}
