//! What is wrong or unusual about each scan of a cohort, in plain sentences.

use std::collections::HashMap;

use common::internal::Order;
use itertools::Itertools;

use super::causes::{Cause, Norms};
use super::check::{Check, MaskCheck};
use super::measures::Measure;
use super::usual::Usual;
use crate::numbers::percent;

pub struct Concern {
    pub text: String,
    /// From 1 up. What is unusual is below [`FAULT`], however unusual it is.
    pub weight: f64,
    /// The measure that it is about, if it is about one.
    pub measure: Option<Measure>,
}

/// The weight of what is wrong in any cohort.
pub const FAULT: f64 = 100.0;

/// Each scan's concerns, from its worst down. A scan is its name, and its check if it could be read.
pub fn concerns(scans: &[(&str, Option<&Check>)]) -> Vec<Vec<Concern>> {
    let mut judge = Judge { scans, concerns: scans.iter().map(|_| Vec::new()).collect() };
    judge.each_alone();
    judge.copies();
    judge.geometry();
    judge.brightness();
    judge.masks();
    judge.looks();
    judge
        .concerns
        .iter_mut()
        .for_each(|concerns| concerns.order_by(|a, b| b.weight.total_cmp(&a.weight)));
    judge.concerns
}

struct Judge<'a> {
    scans: &'a [(&'a str, Option<&'a Check>)],
    concerns: Vec<Vec<Concern>>,
}

/// Which way a value must differ to be a concern.
#[derive(Clone, Copy)]
enum Way {
    Above,
    Below,
    Either,
}

fn listed(frames: &[usize]) -> String {
    let first = frames.iter().take(8).join(", ");
    match frames.len() {
        1 => format!("frame {first}"),
        ..=8 => format!("frames {first}"),
        count => format!("frames {first} and {} more", count - 8),
    }
}

fn solid_mask(check: &Check) -> Option<&MaskCheck> {
    check.mask.as_ref().filter(|mask| !mask.is_empty)
}

impl<'a> Judge<'a> {
    fn checks(&self) -> impl Iterator<Item = (usize, &'a Check)> + use<'a> {
        self.scans.iter().enumerate().filter_map(|(scan, &(_, check))| Some((scan, check?)))
    }

    /// A measure has one concern at most.
    fn add(&mut self, scan: usize, measure: Option<Measure>, weight: f64, text: String) {
        if measure.is_none() || self.concerns[scan].iter().all(|known| known.measure != measure) {
            self.concerns[scan].push(Concern { text, weight, measure });
        }
    }

    /// `words` takes a scan whose value is unusual, that value and the usual one.
    fn unusual(
        &mut self,
        (measure, way, floor): (Option<Measure>, Way, f64),
        value_of: &dyn Fn(&Check) -> Option<f64>,
        words: &dyn Fn(&Check, f64, f64) -> String,
    ) {
        let Some(usual) = Usual::of(self.checks().filter_map(|(_, check)| value_of(check)), floor)
        else {
            return;
        };
        for (scan, check) in self.checks() {
            let Some(value) = value_of(check) else { continue };
            let excess = match way {
                Way::Above => usual.excess(value),
                Way::Below => -usual.excess(value),
                Way::Either => usual.excess(value).abs(),
            };
            if excess > 1.0 {
                self.add(scan, measure, excess.min(FAULT / 2.0), words(check, value, usual.median));
            }
        }
    }

    fn each_alone(&mut self) {
        let with_nan = self.checks().filter(|(_, check)| check.nan_share > 0.0).count();
        let is_nan_usual = with_nan > 1 && 2 * with_nan > self.checks().count();
        for (scan, check) in self.checks() {
            match check.constant {
                Some(value) if value == 0.0 || value.is_nan() => {
                    self.add(scan, Some(Measure::Median), 3.0 * FAULT, "The scan is empty.".into());
                }
                Some(value) => self.add(
                    scan,
                    Some(Measure::Median),
                    3.0 * FAULT,
                    format!("Every voxel is {value}."),
                ),
                None if check.nan_share > 0.0 && !is_nan_usual => self.add(
                    scan,
                    None,
                    FAULT,
                    format!("{} of the voxels are NaN.", percent(check.nan_share)),
                ),
                None => {}
            }
            for (frames, verb) in [(&check.jumps, "jumps"), (&check.repeats, "stands still")] {
                if !frames.is_empty() && check.constant.is_none() {
                    let text = format!("The signal {verb} at {}.", listed(frames));
                    self.add(scan, None, 1.0 + frames.len().min(40) as f64, text);
                }
            }
            match &check.mask {
                Some(mask) if mask.is_empty => self.add(
                    scan,
                    Some(Measure::MaskVolume),
                    2.0 * FAULT,
                    "The mask is empty.".into(),
                ),
                Some(mask) if mask.outside > 0.25 => self.add(
                    scan,
                    Some(Measure::MaskOutside),
                    FAULT,
                    format!("{} of the mask is outside the scan.", percent(mask.outside)),
                ),
                // In a CT, a lung is as dark as the background.
                Some(mask) if mask.off_tissue > 0.5 && !check.is_ct && check.constant.is_none() => {
                    self.add(
                        scan,
                        Some(Measure::MaskMedian),
                        FAULT,
                        format!("{} of the mask is off the tissue.", percent(mask.off_tissue)),
                    );
                }
                _ => {}
            }
            if let Some(dice) = check.dice.filter(|&dice| dice < 0.5) {
                self.add(
                    scan,
                    Some(Measure::Dice),
                    FAULT * (2.0 - dice),
                    format!("The Dice is {dice:.2}."),
                );
            }
        }
        if is_nan_usual {
            self.unusual(
                (None, Way::Above, 0.02),
                &|check| Some(check.nan_share),
                &|_, share, usual| {
                    format!(
                        "{} of the voxels are NaN, against the usual {}.",
                        percent(share),
                        percent(usual)
                    )
                },
            );
        }
    }

    fn copies(&mut self) {
        let mut firsts = HashMap::new();
        for (scan, check) in self.checks().filter(|(_, check)| check.constant.is_none()) {
            let first = *firsts.entry(check.fingerprint).or_insert(scan);
            if first != scan {
                self.add(
                    scan,
                    None,
                    FAULT,
                    format!("The scan is a copy of {}.", self.scans[first].0),
                );
            }
        }
    }

    fn geometry(&mut self) {
        let sides = |check: &Check| [check.shape[0], check.shape[1], check.shape[2], check.frames];
        let shape = |check: &Check| {
            check.shape.into_iter().chain((check.frames > 1).then_some(check.frames)).join("x")
        };
        let spacing = |check: &Check| {
            check
                .spacing
                .iter()
                .map(|side| {
                    let scale = |side: f64| if side < 0.1 { 1e5 } else { 100.0 };
                    side.map_or("?".into(), |side| {
                        ((side * scale(side)).round() / scale(side)).to_string()
                    })
                })
                .join(" x ")
                + " mm"
        };
        self.differing(Measure::Shape, "shape", &shape, &|check| {
            sides(check).map(|side| Some(side as f64)).into()
        });
        self.differing(Measure::Spacing, "spacing", &spacing, &|check| check.spacing.into());
        self.unusual(
            (None, Way::Either, 0.01),
            &|check| check.seconds_a_frame.map(f64::ln),
            &|_, step, usual| {
                format!(
                    "A frame takes {:.2} s, against the usual {:.2} s.",
                    step.exp(),
                    usual.exp()
                )
            },
        );
        self.unusual(
            (Some(Measure::Tilt), Way::Either, 2.5),
            &|check| check.tilt,
            &|_, tilt, usual| {
                format!("The scan is tilted by {tilt:.0}°, against the usual {usual:.0}°.")
            },
        );
    }

    /// Any difference counts where nearly all are alike. Otherwise some side must be unusual.
    fn differing(
        &mut self,
        measure: Measure,
        name: &str,
        in_words: &dyn Fn(&Check) -> String,
        sides: &dyn Fn(&Check) -> Vec<Option<f64>>,
    ) {
        let counts = self.checks().map(|(_, check)| in_words(check)).counts();
        let Some((commonest, &count)) = counts.iter().max_by_key(|&(words, count)| (count, words))
        else {
            return;
        };
        let words = |check: &Check| {
            format!("The {name} is {}, against the commonest, {commonest}.", in_words(check))
        };
        for axis in 0..4 {
            self.unusual(
                (Some(measure), Way::Either, 0.04),
                &|check| Some((*sides(check).get(axis)?)?.ln()),
                &|check, _, _| words(check),
            );
        }
        let others = self.checks().count() - count;
        if count > 1 && (others == 1 || 10 * others <= count) {
            for (scan, check) in self.checks().filter(|(_, check)| in_words(check) != *commonest) {
                self.add(scan, Some(measure), 1.0, words(check));
            }
        }
    }

    /// A CT is judged by differences, as its zero is water, and any other scan by ratios.
    fn brightness(&mut self) {
        let median = |check: &Check| check.constant.is_none().then_some(check.median);
        if 2 * self.checks().filter(|(_, check)| check.is_ct).count() > self.checks().count() {
            return self.unusual(
                (Some(Measure::Median), Way::Either, 15.0),
                &median,
                &|_, median, usual| {
                    format!("The median is {median:.0} HU, against the usual {usual:.0}.")
                },
            );
        }
        let level = |check: &Check| median(check).map(f64::ln);
        self.unusual((Some(Measure::Median), Way::Either, 0.08), &level, &|_, level, usual| {
            format!("The scan is {} as bright as usual.", percent((level - usual).exp()))
        });
    }

    fn looks(&mut self) {
        let all = self.checks().filter_map(|(scan, check)| Some((scan, check.looks.as_ref()?)));
        let (scans, all): (Vec<_>, Vec<_>) = all.unzip();
        let norms = Norms::of(&all);
        for (scan, looks) in scans.into_iter().zip(all) {
            norms.likeliest_causes(looks).into_iter().for_each(|cause| self.explain(scan, cause));
        }
    }

    /// A cause takes the place of the unusual values that follow from it. A vague one gives way to them.
    fn explain(&mut self, scan: usize, Cause { text, measure, excess, is_vague }: Cause) {
        let known = &mut self.concerns[scan];
        if is_vague && known.iter().any(|known| known.measure == Some(Measure::Median)) {
            return;
        }
        known.retain(|known| {
            known.weight >= FAULT || !known.measure.is_some_and(|other| measure.explains(other))
        });
        self.add(scan, Some(measure), excess.min(FAULT / 2.0), text);
    }

    fn masks(&mut self) {
        let volume = |check: &Check| Some(solid_mask(check)?.cubic_millimetres?.ln());
        // Heads differ in size, so a mask that is judged against its own head may differ more.
        let share = |check: &Check| check.looks.as_ref()?.get(Measure::MaskShare);
        let are_shares_judged =
            self.checks().filter_map(|(_, it)| share(it)).count() >= Usual::FEWEST;
        self.unusual(
            (Some(Measure::MaskVolume), Way::Either, if are_shares_judged { 0.09 } else { 0.05 }),
            &volume,
            &|_, volume, usual| {
                format!("The mask is {} of the usual volume.", percent((volume - usual).exp()))
            },
        );
        self.unusual(
            (Some(Measure::MaskOutside), Way::Above, 0.005),
            &|check| Some(solid_mask(check)?.outside),
            &|_, share, _| format!("{} of the mask is outside the scan.", percent(share)),
        );
        let of_tissue =
            |check: &Check| solid_mask(check).filter(|_| check.constant.is_none()).cloned();
        self.unusual(
            (Some(Measure::MaskMedian), Way::Above, 0.012),
            &|check| Some(of_tissue(check)?.off_tissue),
            &|_, share, usual| {
                format!(
                    "{} of the mask is off the tissue, against the usual {}.",
                    percent(share),
                    percent(usual)
                )
            },
        );
        let contrast = |check: &Check| {
            Some((of_tissue(check)?.median - check.background) / (check.median - check.background))
        };
        self.unusual(
            (Some(Measure::MaskMedian), Way::Either, 0.06),
            &contrast,
            &|_, share, usual| {
                format!(
                    "The mask's voxels are {} as bright as the scan's, against the usual {}.",
                    percent(share),
                    percent(usual)
                )
            },
        );
        self.unusual(
            (Some(Measure::Dice), Way::Below, 0.02),
            &|check| check.dice,
            &|_, dice, usual| format!("The Dice is {dice:.2}, against the usual {usual:.2}."),
        );
    }
}
