//! How much of the dose was left at the moment that an image's values stand for.
//!
//! Every time here is in seconds after the injection.

use std::f64::consts::LN_2;

use itertools::Itertools;

use crate::formats::dicom::describe::{DecayCorrection, Exam, Image, Pet};
use crate::formats::dicom::parse::clock::Instant;
use crate::scan::NoSuv;

const HOUR: f64 = 3600.0;
/// A dynamic scan starts up to this long before the injection.
const LONGEST_LEAD: f64 = 600.0;
/// No scan starts after more half-lives than this, when under 2% is left.
const MOST_HALF_LIVES: f64 = 6.0;
/// Files round their times to the second.
const ROUNDING: f64 = 1.5;

#[derive(Clone, Copy)]
pub enum Decay {
    /// All the images are corrected to one moment, when this share was left.
    Corrected(f64),
    Uncorrected(Tracer),
}

#[derive(Clone, Copy)]
pub struct Tracer {
    injection: Instant,
    half_life: f64,
}

impl Decay {
    pub fn of(exam: &Exam, images: &[(&Image, &Pet)]) -> Result<Self, NoSuv> {
        let correction = exam.decay.ok_or("it has no known Decay Correction")?;
        if exam.is_corrected("DECY") == Some(correction == DecayCorrection::None) {
            return Err("its Decay Correction and its Corrected Image contradict each other");
        }
        if correction == DecayCorrection::ToInjection {
            return Ok(Self::Corrected(1.0));
        }
        let tracer = Tracer::of(exam)?;
        let moment = if correction == DecayCorrection::ToStatedTime {
            let stated = images.iter().map(|(_, pet)| pet.corrected_to).all_equal_value();
            tracer
                .time_of(stated.ok().flatten().ok_or("it has no one Decay Correction DateTime")?)?
        } else {
            let starts: Vec<f64> =
                images.iter().map(|(_, pet)| tracer.start_of(pet)).try_collect()?;
            let first = starts.iter().copied().fold(f64::INFINITY, f64::min);
            tracer.check(first)?;
            if correction == DecayCorrection::None {
                return Ok(Self::Uncorrected(tracer));
            }
            tracer.start_of_series(images, &starts, first)?
        };
        tracer.check(moment)?;
        Ok(Self::Corrected(tracer.left_at(moment)))
    }

    pub fn share_left(self, image: &Image, pet: &Pet) -> Result<f64, NoSuv> {
        match self {
            Self::Corrected(share) => Ok(share),
            Self::Uncorrected(tracer) => {
                let moment = tracer.start_of(pet)? + tracer.time_of_mean(duration(image)?);
                let share =
                    Some(tracer.left_at(moment)).filter(|share| (1e-6..2.0).contains(share));
                share.ok_or("an image's Acquisition Time is absurd")
            }
        }
    }
}

pub fn duration(image: &Image) -> Result<f64, NoSuv> {
    image.moment.duration.ok_or("it has no Actual Frame Duration")
}

impl Tracer {
    fn of(exam: &Exam) -> Result<Self, NoSuv> {
        let half_life = exam.half_life.ok_or("it has no Radionuclide Half Life")?;
        if !(60.0..1e8).contains(&half_life) {
            return Err("its Radionuclide Half Life is absurd");
        }
        let injection = exam.injection.ok_or("it has no Radiopharmaceutical Start Time")?;
        // One of the two may be rounded to the minute.
        if exam.injection_time.is_some_and(|time| time.since(injection).abs() >= 60.0) {
            return Err(
                "its Radiopharmaceutical Start Time and Start DateTime contradict each other",
            );
        }
        Ok(Self { injection, half_life })
    }

    fn left_at(self, time: f64) -> f64 {
        (-time / self.half_life).exp2()
    }

    /// How long into a frame the activity is at its mean over the frame.
    fn time_of_mean(self, duration: f64) -> f64 {
        let rate = LN_2 / self.half_life;
        (rate * duration / -(-rate * duration).exp_m1()).ln() / rate
    }

    fn time_of(self, instant: Instant) -> Result<f64, NoSuv> {
        let may_be_days = MOST_HALF_LIVES * self.half_life > 24.0 * HOUR;
        if may_be_days {
            let time = instant.since_by_dates(self.injection);
            return time
                .ok_or("its nuclide lasts for days, and its injection or its scan has no date");
        }
        Ok(instant.since(self.injection))
    }

    fn start_of(self, pet: &Pet) -> Result<f64, NoSuv> {
        self.time_of(pet.start.ok_or("it has no Acquisition Time")?)
    }

    /// Refuses a time at which no scan would start.
    fn check(self, time: f64) -> Result<(), NoSuv> {
        if time < -LONGEST_LEAD.min(self.half_life) {
            Err("its Radiopharmaceutical Start Time is after the scan")
        } else if time > MOST_HALF_LIVES * self.half_life {
            Err(
                "its Radiopharmaceutical Start Time is absurdly long before the scan, for its Radionuclide Half Life",
            )
        } else if self.injection.is_midnight() && (3.0 * HOUR..24.0 * HOUR).contains(&time) {
            Err("its Radiopharmaceutical Start Time seems to have been blanked")
        } else {
            Ok(())
        }
    }

    /// The moment that `START` means. It should be the Series Time, but later processing rewrites
    /// that, so the images' own `starts` must bear it out.
    fn start_of_series(
        self,
        images: &[(&Image, &Pet)],
        starts: &[f64],
        first: f64,
    ) -> Result<f64, NoSuv> {
        let pet = images[0].1;
        let could_be = |time: &f64| (first - 3.0 * HOUR..=first + ROUNDING).contains(time);
        let time_of = |own: Option<Instant>| Some(starts[0] + own?.since(pet.start?));
        if let Some(time) = time_of(pet.makers_start).filter(could_be) {
            return Ok(time);
        }
        let series = time_of(pet.series_time).filter(could_be);
        match (series, self.start_by_frames(images, starts)) {
            (Some(time), _) if time >= first - ROUNDING => Ok(time),
            (Some(time), Some([early, late]))
                if (early - ROUNDING..late + ROUNDING).contains(&time) =>
            {
                Ok(time)
            }
            (_, Some([_, time])) if time <= first + self.slack() => Ok(time),
            (Some(time), _) => Ok(time),
            _ => Err(
                "neither its Series Time nor its Frame Reference Times show when the scan began",
            ),
        }
    }

    /// A Frame Reference Time counts from the series' start to the moment of a frame's mean activity,
    /// or for some makers to the frame's start. This gives the series' start by the second rule, and by
    /// the one that the files seem to follow, if all the images agree on it.
    fn start_by_frames(self, images: &[(&Image, &Pet)], starts: &[f64]) -> Option<[f64; 2]> {
        let count_to_starts = images.iter().any(|(image, _)| image.moment.frame_time == Some(0.0));
        let by_both = |((image, _), start): (&(&Image, &Pet), &f64)| {
            let early = start - image.moment.frame_time?;
            let into_frame =
                if count_to_starts { 0.0 } else { self.time_of_mean(image.moment.duration?) };
            Some([early, early + into_frame])
        };
        let all: Vec<[f64; 2]> = images.iter().zip(starts).map(by_both).collect::<Option<_>>()?;
        let (least, most) = all.iter().map(|[_, time]| *time).minmax().into_option()?;
        (most - least <= self.slack()).then_some(all[0])
    }

    /// A time in which a hundredth decays, or the rounding of two times if that is longer.
    fn slack(self) -> f64 {
        (0.01 * self.half_life / LN_2).max(2.0 * ROUNDING)
    }
}
