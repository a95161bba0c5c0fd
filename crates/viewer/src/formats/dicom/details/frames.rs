//! What each frame of a stack is: a time, or else an echo, a b-value or a part. No time is made up.

use itertools::Itertools;

use crate::formats::dicom::describe::Image;
use crate::formats::dicom::parse::{FrameElements, ge, tags};
use crate::formats::dicom::sort::Timeline;
use crate::scan::FrameAxis;

/// A repetition that is shorter than this many seconds takes one line of an image, and not a volume.
const LEAST_VOLUME: f64 = 0.1;

/// `firsts` has the first image of each frame, and `described` is any image's own account.
pub fn frame_axis(firsts: &[&Image], timeline: &Timeline, described: &FrameElements) -> FrameAxis {
    // Diffusion volumes follow one another in time. Echoes and parts are of one instant.
    let kinds = firsts.iter().map(|image| (image.contrast.part, image.contrast.echo));
    let is_timed = firsts.len() > 1 && kinds.dedup().count() == 1;
    let timing = if is_timed { timing(firsts, timeline, described) } else { FrameAxis::default() };
    FrameAxis { names: names_of(firsts), ..timing }
}

fn timing(firsts: &[&Image], timeline: &Timeline, described: &FrameElements) -> FrameAxis {
    let since_first = |kind: usize| -> Option<Vec<f64>> {
        let first = timeline.times(firsts[0])[kind]?;
        let since = |image| Some(((timeline.times(image)[kind]? - first) * 1e6).round() / 1e6);
        firsts.iter().copied().map(since).collect()
    };
    // A PET frame's clock is its start, and its frame time is somewhere within it (PS3.3 C.8.9.4.1.5).
    let [trigger, frame_time, clock] = [1, 2, 3].map(since_first);
    let frame_time = frame_time.map(|times| starts_from_middles(&times, firsts).unwrap_or(times));
    let mut stated = [trigger, clock, frame_time].into_iter().flatten();
    let moving = stated.find(|times| times.is_sorted() && times.last() > Some(&0.0));
    // Philips's files call an echo-planar diffusion sequence a plain spin echo.
    let is_diffusion = firsts.iter().any(|image| image.contrast.b_value > Some(0.0));
    let is_planar = described.is_echo_planar() || is_diffusion;
    let are_distinct = |times: &[f64]| times.iter().tuple_windows().all(|(a, b)| a < b);
    match (moving, repetition(described, is_planar)) {
        (Some(times), Some(step)) if keeps_time(&times, step) => FrameAxis::every(step),
        (Some(times), Some(step)) if is_diffusion && !are_distinct(&times) => {
            FrameAxis::every(step)
        }
        (Some(times), Some(step))
            if is_diffusion || (is_planar && skips_volumes(&times, step, firsts)) =>
        {
            FrameAxis { times, ..FrameAxis::every(step) }
        }
        (Some(times), _) if are_distinct(&times) => FrameAxis::at(times),
        (None, Some(step)) => FrameAxis::every(step),
        _ => FrameAxis::default(),
    }
}

/// In seconds, if each repetition may take a whole volume. In a spin echo or an inversion recovery
/// it does so only with an echo-planar readout.
fn repetition(described: &FrameElements, is_planar: bool) -> Option<f64> {
    let sequence = described.text(tags::SCANNING_SEQUENCE);
    let is_slow = sequence.contains("SE")
        || sequence.contains("IR")
        || described.text(tags::ECHO_PULSE_SEQUENCE) == "SPIN";
    let milliseconds = described.hint(tags::REPETITION_TIME)?;
    let is_contradicted =
        described.hint(tags::TEMPORAL_RESOLUTION).is_some_and(|step| step > 1.05 * milliseconds);
    let pause =
        (is_planar && described.maker() == "GE").then(|| ge::pause(described.file)).flatten();
    Some(milliseconds / 1000.0 + pause.map_or(0.0, |seconds| (seconds * 1e6).round() / 1e6))
        .filter(|&seconds| seconds >= LEAST_VOLUME && (is_planar || !(is_slow || is_contradicted)))
}

/// Whether `times` are those of frames `step` apart, as a scanner's clock would round them.
fn keeps_time(times: &[f64], step: f64) -> bool {
    let errors = (0..).zip(times).map(|(frame, time)| (time - f64::from(frame) * step).abs());
    let worst = errors.fold(0.0, f64::max);
    if times.iter().all(|time| time.fract() == 0.0) && step.fract() != 0.0 {
        return worst < 1.0;
    }
    let gaps =
        times.iter().tuple_windows().map(|(a, b)| b - a).sorted_by(f64::total_cmp).collect_vec();
    worst < step / 2.0 && (gaps[gaps.len() / 2] / step - 1.0).abs() < 0.05
}

/// Whether `times` are those of some of the volumes of a run that took one every `step`. Three or
/// more at one longer interval are a slower run, unless their own numbers skip as their times do.
fn skips_volumes(times: &[f64], step: f64, firsts: &[&Image]) -> bool {
    let gaps = times.iter().tuple_windows().map(|(a, b)| (b - a) / step).collect_vec();
    let are_whole = gaps.iter().all(|gap| gap.round() >= 1.0 && (gap - gap.round()).abs() < 0.05);
    let skips = || gaps.iter().map(|gap| gap.round());
    let numbers = firsts
        .iter()
        .map(|image| image.moment.temporal_position.unwrap_or(image.moment.acquisition));
    let are_counted = numbers.tuple_windows().map(|(a, b)| b - a).eq(skips());
    are_whole && (gaps.len() == 1 || !skips().all_equal() || are_counted)
}

/// The starts of frames that follow one another with no pause, if `times` are their middles.
fn starts_from_middles(times: &[f64], firsts: &[&Image]) -> Option<Vec<f64>> {
    let durations: Vec<f64> =
        firsts.iter().map(|image| image.moment.duration).collect::<Option<_>>()?;
    let mut starts = vec![0.0];
    for (frame, (before, after)) in durations.iter().tuple_windows().enumerate() {
        let gap = times[frame + 1] - times[frame];
        if (gap / ((before + after) / 2.0) - 1.0).abs() > 0.05 {
            return None;
        }
        starts.push(starts[frame] + before);
    }
    // Where frames are of one length, their middles are as far apart as their starts.
    (!durations.iter().all_equal()).then_some(starts)
}

/// Each frame by whatever differs among them, or nothing if they differ only in time.
fn names_of(firsts: &[&Image]) -> Vec<String> {
    let traits: [fn(&Image) -> String; 4] = [
        |image| image.contrast.part.name().into(),
        |image| image.contrast.echo.name(),
        |image| image.contrast.b_value.map_or("no b-value".into(), |b| format!("b = {}", b as f32)),
        |image| match image.mapping.unit.as_str() {
            "" => String::new(),
            unit => format!("in {unit}"),
        },
    ];
    let differs =
        |describe: &fn(&Image) -> String| !firsts.iter().copied().map(describe).all_equal();
    let differing = traits.into_iter().filter(differs).collect_vec();
    let name = |image: &&Image| {
        differing
            .iter()
            .map(|describe| describe(image))
            .filter(|words| !words.is_empty())
            .join(", ")
    };
    if differing.is_empty() { Vec::new() } else { firsts.iter().map(name).collect() }
}
