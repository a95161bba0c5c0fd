//! The text of a BIDS sidecar, which is true of the frames that are written beside it.

use itertools::Itertools;

use crate::answers::Json;
use crate::scan::{Fact, Facts, FrameAxis, FrameProtocol, Protocol, SUV, Scan, shared_facts};

/// BIDS lets these be lists, with a value for each frame.
const MAY_VARY: [&str; 2] = ["EchoTime", "FlipAngle"];

/// Our names for the units that BIDS asks for, and its own.
const UNITS: [(&str, &str); 4] = [("Hz", "Hz"), ("rad", "rad"), ("Bq/ml", "Bq/mL"), (SUV, "g/mL")];

/// `is_as_acquired` is whether the frames are written on the grid on which they were taken.
pub fn sidecar_json(
    scan: &Scan,
    protocol: &Protocol,
    frames: &[usize],
    is_as_acquired: bool,
) -> String {
    let is_summary = scan.details().summary.is_some();
    let described = match is_summary {
        true => protocol.frames.iter().collect_vec(),
        false => frames.iter().map(|&frame| &protocol.frames[frame]).collect(),
    };
    let mut facts = shared_facts(described.iter().map(|frame| frame.facts.clone()));
    let unit = UNITS.iter().find(|(own, _)| *own == scan.details().unit);
    facts.push(("Units", unit.map(|&(_, name)| name).into()));
    if is_as_acquired {
        facts.extend(shared_facts(described.iter().map(|frame| frame.grid_facts.clone())));
        facts.push(("SliceTiming", protocol.slice_times.clone().map(Fact::Numbers).into()));
    }
    if !is_summary {
        for (name, fact) in &mut facts {
            if MAY_VARY.contains(name) && *fact == Fact::Unknown {
                *fact = list(described.iter().map(|frame| frame.number(name)));
            }
        }
        add_timing(&mut facts, &scan.details().frame_axis, frames, &described);
    }
    let fields = facts.into_iter().filter(|(_, fact)| *fact != Fact::Unknown);
    let lines = fields.map(|(name, fact)| format!("  {}: {}", Json::from(name), Json::from(&fact)));
    format!("{{\n{}\n}}\n", lines.format(",\n"))
}

fn add_timing(facts: &mut Facts, axis: &FrameAxis, frames: &[usize], described: &[&FrameProtocol]) {
    // In a time series, BIDS means by it the time from one volume to the next.
    if axis.step.is_some() || (frames.len() > 1 && axis.names.is_empty()) {
        facts.retain(|(name, _)| *name != "RepetitionTime");
        facts.push(("RepetitionTime", axis.step.into()));
    }
    let is_pet = facts.contains(&("Modality", "PT".into()));
    if is_pet || !axis.times.is_empty() {
        let start = |&frame: &usize| axis.seconds(frame).or((frames == [0]).then_some(0.0));
        // BIDS has an MR series say either this or its repetition time.
        if axis.step.is_none()
            && axis.names.is_empty()
            && facts.contains(&("Modality", "MR".into()))
        {
            facts.push(("VolumeTiming", list(frames.iter().map(start))));
        }
        facts.push(("FrameTimesStart", list(frames.iter().map(start))));
        facts.push(("FrameDuration", list(described.iter().map(|frame| frame.duration))));
    }
}

/// It is known only if every one of its numbers is.
fn list(numbers: impl Iterator<Item = Option<f64>>) -> Fact {
    numbers.collect::<Option<_>>().map(Fact::Numbers).into()
}
