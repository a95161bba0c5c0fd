//! How a series was acquired, as far as the next tool needs to know. It is read only when asked for.

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use super::error::Error;
use super::fact::{Fact, Facts};
use crate::space::Vec3;

/// Axes and slices are those of the scan's file.
#[derive(Default)]
pub struct Protocol {
    pub frames: Vec<FrameProtocol>,
    /// Each slice's seconds after the start of its volume.
    pub slice_times: Option<Vec<f64>>,
    /// For a diffusion series, each frame's.
    pub weightings: Vec<Weighting>,
    /// What it does not give, that a user may expect.
    pub doubts: Vec<String>,
}

pub struct FrameProtocol {
    /// Under BIDS's names, and in its units.
    pub facts: Facts,
    /// Those that hold only for the acquired grid.
    pub grid_facts: Facts,
    /// In seconds.
    pub duration: Option<f64>,
}

impl FrameProtocol {
    pub fn number(&self, name: &str) -> Option<f64> {
        match self.facts.iter().find(|(own, _)| *own == name)? {
            (_, Fact::Number(number)) => Some(*number),
            _ => None,
        }
    }
}

/// Of lists with the same names. What differs from one to another is left unknown.
pub fn shared_facts(all: impl IntoIterator<Item = Facts>) -> Facts {
    let mut all = all.into_iter();
    let mut shared = all.next().unwrap_or_default();
    for facts in all {
        let differing = shared.iter_mut().zip(facts).filter(|(first, other)| **first != *other);
        differing.for_each(|((_, fact), _)| *fact = Fact::Unknown);
    }
    shared
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Weighting {
    /// In s/mm², along a unit direction in the world, which is zero if there is none.
    Directed(f64, Vec3),
    /// The b-value if that is known, and why the direction is not.
    Unknown(Option<f64>, &'static str),
    /// The mean over the directions of one b-value.
    Trace(f64),
    /// A map that is made from other frames, as one of the ADC is.
    Derived,
}

impl Weighting {
    /// Philips numbers its references with b-values far below 1, which weigh nothing.
    pub fn is_along_one_direction(self) -> bool {
        match self {
            Self::Directed(b_value, way) => b_value >= 1.0 && way.length() > 0.0,
            Self::Unknown(_, why) => !why.is_empty(),
            Self::Trace(_) | Self::Derived => false,
        }
    }
}

#[derive(Clone)]
pub struct ProtocolReader(
    pub Arc<dyn Fn() -> Result<Protocol, Error> + Send + Sync + UnwindSafe + RefUnwindSafe>,
);

impl std::fmt::Debug for ProtocolReader {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("ProtocolReader")
    }
}
