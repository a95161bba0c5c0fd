//! The words of `--dvh`, such as `D95` and `V20`.

use crate::measure::DoseVolume;
use crate::numbers::number;

const MM3_A_MILLILITRE: f64 = 1000.0;

#[derive(Clone)]
pub struct DoseMeasure {
    /// As it was typed, which heads its column.
    pub word: String,
    /// Whether the word has `Gy` in it, which a relative dose is not.
    pub says_gray: bool,
    asks: Asks,
}

#[derive(Clone, Copy)]
enum Asks {
    Mean,
    /// The least dose in the hottest so many percent, or millilitres.
    DoseToPercent(f64),
    DoseToMillilitres(f64),
    /// How much gets this dose or more.
    PercentWith(f64),
    MillilitresWith(f64),
}

impl DoseMeasure {
    /// `V95%` is refused, as it would need the prescribed dose.
    pub fn parse(word: &str) -> Option<Self> {
        let lower = word.to_ascii_lowercase().replace([' ', '_'], "");
        let (letter, rest) = lower.split_at_checked(1)?;
        let digits = rest.trim_end_matches(|letter: char| !letter.is_ascii_digit());
        let amount = || number(digits).filter(|amount: &f64| (0.0..1e9).contains(amount));
        let ending = &rest[digits.len()..];
        let asks = match (letter, ending) {
            ("d", "mean") if digits.is_empty() => Asks::Mean,
            ("d", "max") if digits.is_empty() => Asks::DoseToPercent(0.0),
            ("d", "min") if digits.is_empty() => Asks::DoseToPercent(100.0),
            ("d", "" | "%") => Asks::DoseToPercent(amount().filter(|&percent| percent <= 100.0)?),
            ("d", "cc" | "ml") => Asks::DoseToMillilitres(amount()?),
            ("v", "" | "gy") => Asks::PercentWith(amount()?),
            ("v", "cgy") => Asks::PercentWith(amount()? / 100.0),
            ("v", "cc" | "ml" | "gycc" | "gyml") => Asks::MillilitresWith(amount()?),
            _ => return None,
        };
        Some(Self { word: word.trim().into(), says_gray: ending.contains("gy"), asks })
    }

    pub fn is_in_millilitres(&self) -> bool {
        matches!(self.asks, Asks::DoseToMillilitres(_) | Asks::MillilitresWith(_))
    }

    pub fn of(&self, doses: &DoseVolume) -> f64 {
        match self.asks {
            Asks::Mean => doses.mean,
            Asks::DoseToPercent(percent) => doses.least_in_hottest(doses.volume * percent / 100.0),
            Asks::DoseToMillilitres(volume) => doses.least_in_hottest(volume * MM3_A_MILLILITRE),
            Asks::PercentWith(dose) => 100.0 * (doses.volume_with(dose) / doses.volume),
            Asks::MillilitresWith(dose) => doses.volume_with(dose) / MM3_A_MILLILITRE,
        }
    }
}
