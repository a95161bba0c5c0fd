//! The Real World Value Mapping (PS3.3 C.7.6.16.2.11). It starts from stored values, in place of
//! the rescale and not after it. Items with one range are alternatives, and items with several are
//! pieces of one curve.

use std::ops::RangeInclusive;
use std::sync::Arc;

use itertools::Itertools;

use super::encoding::CONVERT;
use crate::formats::dicom::parse::{Elements, tags};
use crate::scan::{Fault, Rescale};

#[derive(Clone)]
pub enum RealWorld {
    Line(Rescale),
    Curve(Pieces),
}

#[derive(Clone)]
pub struct Pieces(Arc<[Piece]>);

struct Piece {
    stored: RangeInclusive<f64>,
    rule: Rule,
}

enum Rule {
    Line(Rescale),
    /// An entry for each stored value of its piece.
    Table(Vec<f64>),
}

/// Each voxel is looked up among them.
const MOST_PIECES: usize = 256;

pub fn unit_code(item: &Elements) -> String {
    let unit = item.items(tags::UNIT_CODES).first();
    // A code is in one of the two, by its length.
    unit.map(|unit| unit.text(tags::CODE_VALUE) + &unit.text(tags::LONG_CODE_VALUE))
        .unwrap_or_default()
}

impl RealWorld {
    /// In the first item's unit. It is `None` if those items map nothing.
    pub fn of(items: &[Elements], is_signed: bool) -> Result<Option<Self>, Fault> {
        let Some(first) = items.first() else { return Ok(None) };
        let ends_of = |item: &Elements| {
            let end = |float, whole| item.double(float).or_else(|| item.stored(whole, is_signed));
            [
                end(tags::REAL_WORLD_FIRST_FLOAT, tags::REAL_WORLD_FIRST),
                end(tags::REAL_WORLD_LAST_FLOAT, tags::REAL_WORLD_LAST),
            ]
        };
        let alike = items.iter().filter(|item| unit_code(item) == unit_code(first));
        let parts =
            alike.unique_by(|item| ends_of(item).map(|end| end.map(f64::to_bits))).collect_vec();
        // Some writers fill in an unused mapping with zeros. One flat piece of a curve is no such thing.
        if parts.iter().all(|item| item.double(tags::REAL_WORLD_SLOPE) == Some(0.0)) {
            return Ok(None);
        }
        if let (Some(line), 1) = (line_of(first), parts.len()) {
            return Ok(Some(Self::Line(line)));
        }
        let piece = |item: &&Elements| {
            let [low, high] = ends_of(item);
            let stored = low.unwrap_or(f64::MIN)..=high.unwrap_or(f64::MAX);
            let rule = table_of(item, &stored).or_else(|| line_of(item).map(Rule::Line))?;
            Some(Piece { stored, rule })
        };
        match parts.iter().map(piece).collect::<Option<Arc<[Piece]>>>() {
            Some(pieces) if pieces.len() <= MOST_PIECES => Ok(Some(Self::Curve(Pieces(pieces)))),
            _ if ends_of(first) == [None; 2] => Ok(None),
            _ => Err(Fault::unsupported(
                "DICOM whose Real World Value Mapping is incomplete or very long",
                CONVERT,
            )),
        }
    }
}

fn line_of(item: &Elements) -> Option<Rescale> {
    Some(Rescale {
        slope: item.double(tags::REAL_WORLD_SLOPE)?,
        intercept: item.double(tags::REAL_WORLD_INTERCEPT).unwrap_or(0.0),
    })
}

fn table_of(item: &Elements, stored: &RangeInclusive<f64>) -> Option<Rule> {
    let (entries, _) = item.bytes(tags::REAL_WORLD_TABLE).as_chunks();
    let is_whole = !entries.is_empty() && entries.len() as f64 > stored.end() - stored.start();
    is_whole.then(|| Rule::Table(entries.iter().copied().map(f64::from_le_bytes).collect()))
}

impl Pieces {
    /// A stored value that is in no piece has no real value, and gives NaN.
    pub fn at(&self, stored: f64) -> f64 {
        let piece = self.0.iter().find(|piece| piece.stored.contains(&stored));
        piece.map_or(f64::NAN, |piece| match &piece.rule {
            Rule::Line(line) => line.apply(stored),
            Rule::Table(entries) => entries[(stored - piece.stored.start()) as usize],
        })
    }
}
