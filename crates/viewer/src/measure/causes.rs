//! Why a scan looks unlike its cohort. One fault moves many measures, so the causes are tried in
//! order, from those that upset the most, and only the first that fits is named.

use std::collections::BTreeMap;

use super::looks::Looks;
use super::measures::Measure::{self, *};
use super::usual::Usual;
use crate::numbers::{percent, precise};

pub struct Cause {
    pub text: String,
    /// The one that shows it best.
    pub measure: Measure,
    /// How unusual that is, from 1 up.
    pub excess: f64,
    /// Whether it says little more than that the scan is odd.
    pub is_vague: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Scale {
    Ratios,
    Differences,
}

/// How each measure is compared, and the least spread that it is taken to have among sound scans.
const SPREADS: [(Measure, Scale, f64); 19] = [
    (Snr, Scale::Ratios, 0.17),
    (AirSnr, Scale::Ratios, 0.22),
    (Ghost, Scale::Differences, 0.002),
    (Ringing, Scale::Differences, 0.0015),
    (Bias(0), Scale::Ratios, 0.025),
    (Bias(1), Scale::Ratios, 0.03),
    (Bias(2), Scale::Ratios, 0.03),
    (Centre, Scale::Ratios, 0.03),
    (Contrast, Scale::Differences, 0.05),
    (Skull, Scale::Differences, 0.04),
    (Wrap, Scale::Differences, 0.02),
    (CutX, Scale::Differences, 0.065),
    (CutY, Scale::Differences, 0.065),
    (CutTop, Scale::Differences, 0.065),
    (CutBottom, Scale::Differences, 0.065),
    (Likeness, Scale::Differences, 0.025),
    (MaskShare, Scale::Ratios, 0.04),
    (MaskMissing, Scale::Differences, 0.015),
    (MaskEdge, Scale::Differences, 0.01),
];

/// What is usual of each measure.
pub struct Norms(BTreeMap<Measure, (Scale, Usual)>);

impl Norms {
    pub fn of(cohort: &[&Looks]) -> Self {
        let norm = |&(measure, scale, floor): &(Measure, Scale, f64)| {
            let values = cohort.iter().filter_map(|looks| looks.get(measure));
            let values =
                values.map(|value| if scale == Scale::Ratios { value.ln() } else { value });
            Some((measure, (scale, Usual::of(values, floor)?)))
        };
        Self(SPREADS.iter().filter_map(norm).collect())
    }

    /// One of the image's at most, and one of the mask's.
    pub fn likeliest_causes(&self, looks: &Looks) -> Vec<Cause> {
        let case = Case { norms: self, looks };
        let causes = [
            Case::swapped_axes,
            Case::wrap_around,
            Case::stripping,
            Case::other_contrast,
            Case::noise,
            Case::cut_off,
            Case::ghosts,
            Case::bias_field,
            Case::other_looks,
        ];
        let of_image = causes.into_iter().find_map(|cause| cause(&case));
        // The other faults change the head's outline or its edges, against which a mask is judged.
        let spares_mask = |cause: &Cause| matches!(cause.measure, Snr | AirSnr | Bias(_) | Centre);
        let of_mask = case.missing_part().or_else(|| case.misfit());
        let of_mask = of_mask.filter(|_| of_image.as_ref().is_none_or(spares_mask));
        of_image.into_iter().chain(of_mask).collect()
    }
}

/// One measure of one scan, among the cohort's.
#[derive(Clone, Copy)]
struct Standing {
    measure: Measure,
    value: f64,
    usual: f64,
    /// It is unusual above 1, and below -1.
    excess: f64,
}

impl Standing {
    fn ratio(self) -> f64 {
        self.value / self.usual
    }

    fn because(self, text: impl Into<String>) -> Option<Cause> {
        Some(Cause {
            text: text.into(),
            measure: self.measure,
            excess: self.excess.abs().max(1.0),
            is_vague: false,
        })
    }
}

fn worst(standings: impl IntoIterator<Item = Option<Standing>>) -> Option<Standing> {
    standings.into_iter().flatten().max_by(|a, b| a.excess.abs().total_cmp(&b.excess.abs()))
}

struct Case<'a> {
    norms: &'a Norms,
    looks: &'a Looks,
}

impl Case<'_> {
    fn standing(&self, measure: Measure) -> Option<Standing> {
        let (&(scale, norm), value) = (self.norms.0.get(&measure)?, self.looks.get(measure)?);
        let (usual, excess) = match scale {
            Scale::Ratios => (norm.median.exp(), norm.excess(value.ln())),
            Scale::Differences => (norm.median, norm.excess(value)),
        };
        Some(Standing { measure, value, usual, excess })
    }

    fn unusual(&self, measure: Measure) -> Option<Standing> {
        self.standing(measure).filter(|standing| standing.excess.abs() > 1.0)
    }

    fn high(&self, measure: Measure) -> Option<Standing> {
        self.unusual(measure).filter(|standing| standing.excess > 0.0)
    }

    fn low(&self, measure: Measure) -> Option<Standing> {
        self.unusual(measure).filter(|standing| standing.excess < 0.0)
    }

    /// Its likeness, if it is twice as unlike the cohort as is usual.
    fn doubtful_likeness(&self) -> Option<Standing> {
        let is_low = |it: &Standing| it.usual - it.value > (1.0 - it.usual).max(0.03);
        self.standing(Likeness).filter(is_low)
    }

    /// Another order of its axes must win back most of the likeness that it lacks.
    fn swapped_axes(&self) -> Option<Cause> {
        let is_mended = |it: &Standing| self.looks.best_likeness > it.value.midpoint(it.usual);
        self.doubtful_likeness().filter(is_mended)?.because(
            "The head lies another way than the others, as if its axes were swapped or flipped.",
        )
    }

    /// In thick slices the faces differ, but what is cut off still lies far out in the air.
    fn wrap_around(&self) -> Option<Cause> {
        let is_cut = self.cut_off().is_some() && self.high(Ringing).is_none();
        let sign = self.high(Wrap).or(self.high(Ghost).filter(|_| is_cut))?;
        Standing { measure: Wrap, ..sign }.because(
            "The head wraps around: it leaves the field of view, and comes in at the other side.",
        )
    }

    /// A thin skull is a small share of the rim, but a head without it has another outline too.
    fn stripping(&self) -> Option<Cause> {
        let skull = self.standing(Skull)?;
        if skull.ratio() > 2.5 {
            return self
                .high(Skull)?
                .because("The scan has a skull, and the others seem stripped.");
        }
        let sign = self.low(Skull).or(self.low(Likeness))?;
        let is_stripped = skull.ratio() < 0.3 && skull.usual > 0.03;
        Standing { measure: Skull, ..is_stripped.then_some(sign)? }
            .because("The scan seems stripped: it lacks the skull that the others have.")
    }

    /// Noise and motion bring the skew nearer to zero too, but never past it.
    fn other_contrast(&self) -> Option<Cause> {
        let most_left = if self.noise().or(self.ghosts()).is_some() { -0.2 } else { 0.25 };
        let skew = self.unusual(Contrast).filter(|skew| skew.ratio() < most_left)?;
        let how = if skew.excess > 0.0 { "brighter" } else { "darker" };
        skew.because(format!("The scan seems of another contrast: its fluid is {how} than usual."))
    }

    /// A few scans may be spread so widely that nothing is unusual among them.
    fn noise(&self) -> Option<Cause> {
        let far_below = |measure| self.standing(measure).filter(|snr| snr.ratio() < 1.0 / 3.0);
        let snr = self.low(AirSnr).or(self.low(Snr)).or(far_below(AirSnr)).or(far_below(Snr))?;
        let [own, usual] = [snr.value, snr.usual].map(|snr| precise(snr, 2));
        snr.because(format!("The scan is noisy: its SNR is {own}, against the usual {usual}."))
    }

    /// Every neck is cut, so a flat bottom alone tells nothing. Nor does a small flat end, which a
    /// head's rest can make.
    fn cut_off(&self) -> Option<Cause> {
        let bottom = self.doubtful_likeness().and(self.high(CutBottom));
        let cut = worst([self.high(CutX), self.high(CutY), self.high(CutTop), bottom])
            .filter(|cut| cut.value > 0.4)?;
        let end = match cut.measure {
            CutX => "one side",
            CutY => "the front or the back",
            CutTop => "the top",
            _ => "the bottom",
        };
        cut.because(format!("The field of view cuts off {end} of the head."))
    }

    fn ghosts(&self) -> Option<Cause> {
        let air = self.high(Ghost).or(self.high(Ringing))?;
        air.because(format!(
            "The air holds ghosts or ringing, as from motion, at {} of the head's signal.",
            percent(air.value.abs())
        ))
    }

    fn bias_field(&self) -> Option<Cause> {
        let bias = worst([Bias(0), Bias(1), Bias(2), Centre].map(|way| self.unusual(way)))?;
        let mut parts = match bias.measure {
            Bias(axis) => [["right", "left"], ["front", "back"], ["top", "bottom"]][axis],
            _ => ["middle", "outer part"],
        };
        if bias.ratio() < 1.0 {
            parts.reverse();
        }
        let ([bright, dark], gain) = (parts, bias.ratio().max(bias.ratio().recip()) - 1.0);
        bias.because(format!(
            "A bias field makes the {bright} of the head {} too bright for the {dark}.",
            percent(gain)
        ))
    }

    fn other_looks(&self) -> Option<Cause> {
        let odd = self.low(Likeness).or(self.unusual(Skull)).or(self.unusual(Contrast))?;
        let text = "The head looks unlike the others, as with another contrast or another anatomy.";
        odd.because(text).map(|cause| Cause { is_vague: true, ..cause })
    }

    /// It tells nothing unless the cohort's masks end at some edge in their images.
    fn mask_edge(&self) -> Option<Standing> {
        self.standing(MaskEdge).filter(|edge| edge.usual.abs() > 0.03)
    }

    /// Such a mask is on the small side, and what is left of its edge still follows the image's.
    fn missing_part(&self) -> Option<Cause> {
        self.standing(MaskShare).filter(|share| share.ratio() < 0.95)?;
        let edge = self.mask_edge().filter(|edge| edge.ratio() > 0.5)?;
        let least_excess = if edge.excess.abs() > 1.0 { 0.5 } else { 1.0 };
        let missing = self.standing(MaskMissing).filter(|missing| missing.excess > least_excess)?;
        missing.because(format!(
            "A part of the mask is missing: it lacks {} of what the others cover.",
            percent(missing.value)
        ))
    }

    /// A mask of quite another size misses the image's edge as a matter of course.
    fn misfit(&self) -> Option<Cause> {
        let edge = self.mask_edge().filter(|edge| edge.excess.abs() > 1.0 && edge.ratio() < 0.8);
        let is_far = |share: &Standing| !(0.78..1.25).contains(&share.ratio());
        match self.unusual(MaskShare).filter(|share| edge.is_none() || is_far(share)) {
            Some(share) => share.because(format!(
                "The mask is too {} for this head: it fills {} of it, against the usual {}.",
                if share.excess > 0.0 { "large" } else { "small" },
                percent(share.value),
                percent(share.usual)
            )),
            None => edge?.because(
                "The mask's edge does not follow the image's, as if it were shifted, or another subject's.",
            ),
        }
    }
}
