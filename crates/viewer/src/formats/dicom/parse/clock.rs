//! Dates and times of day, as seconds on one clock. PS3.5 table 6.2-1 has their forms.

pub const DAY: f64 = 86_400.0;

/// A time of day, with its date and its zone where the file gives those.
#[derive(Clone, Copy, PartialEq)]
pub struct Instant {
    day: Option<f64>,
    seconds: f64,
    /// How many seconds its zone is ahead of UTC.
    ahead: Option<f64>,
}

impl Instant {
    /// From a DA value, a TM value and a zone such as `+0100`. Old files have `.` and `:` in them.
    pub fn new(date: &str, time: &str, zone: &str) -> Option<Self> {
        let ahead = match zone.split_at_checked(1) {
            Some(("-", offset)) => time_of_day(offset).map(|seconds| -seconds),
            Some(("+", offset)) => time_of_day(offset),
            _ => None,
        };
        let seconds = time_of_day(&time.replace(':', ""))?;
        Some(Self { day: day_number(&date.replace('.', "")), seconds, ahead })
    }

    /// From a DT value, if that goes at least as far as the hour. Its own zone wins over `zone`.
    pub fn from_date_time(text: &str, zone: &str) -> Option<Self> {
        let (local, own) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let (date, time) = local.split_at_checked(8)?;
        Self::new(date, time, if own.is_empty() { zone } else { own }).filter(|it| it.day.is_some())
    }

    pub fn without_date(self) -> Self {
        Self { day: None, ..self }
    }

    pub fn is_midnight(self) -> bool {
        self.seconds == 0.0
    }

    pub fn on_one_clock(self) -> f64 {
        self.day.unwrap_or(0.0) * DAY + self.seconds - self.ahead.unwrap_or(0.0)
    }

    /// In seconds. Scanners give one date, or none, to times on both sides of midnight, so unless
    /// their dates differ, the two are taken to be within half a day.
    pub fn since(self, earlier: Self) -> f64 {
        let seconds = self.since_by_clocks(earlier);
        let by_dates = self.since_by_dates(earlier).filter(|_| self.day != earlier.day);
        by_dates.unwrap_or(seconds - (seconds / DAY).round() * DAY)
    }

    /// In seconds, if both have dates, which are taken as they are written.
    pub fn since_by_dates(self, earlier: Self) -> Option<f64> {
        Some((self.day? - earlier.day?) * DAY + self.since_by_clocks(earlier))
    }

    fn since_by_clocks(self, earlier: Self) -> f64 {
        let shift = self.ahead.zip(earlier.ahead).map_or(0.0, |(own, other)| own - other);
        self.seconds - earlier.seconds - shift
    }
}

/// `HHMMSS.FFFFFF`, which may stop after any part.
fn time_of_day(text: &str) -> Option<f64> {
    let part = |digits: Option<&str>| digits.map_or(Some(0.0), |digits| digits.parse::<f64>().ok());
    let hours = part(Some(text.get(..2)?))?;
    let (minutes, seconds) =
        (part(text.get(2..4))?, part(text.get(4..).filter(|rest| !rest.is_empty()))?);
    Some(3600.0 * hours + 60.0 * minutes + seconds).filter(|seconds| (0.0..=DAY).contains(seconds))
}

/// The days from 2000 to `YYYYMMDD`, give or take a constant. Small numbers keep the microseconds.
fn day_number(date: &str) -> Option<f64> {
    let digits: i32 = date.parse().ok().filter(|_| date.len() == 8)?;
    let (year, month, day) = (digits / 10_000 - 2000, digits / 100 % 100, digits % 100);
    // A year that starts in March has its leap day last.
    let (year, month) = if month < 3 { (year - 1, month + 9) } else { (year, month - 3) };
    let leap_days = year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400);
    Some(f64::from(365 * year + leap_days + (153 * month + 2) / 5 + day))
}
