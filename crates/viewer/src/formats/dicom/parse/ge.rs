//! GE's private blocks: the protocol as it was prescribed, and a part of the raw data's header.

use std::io::Read;

use super::elements::Elements;
use super::tags;
use crate::formats::gzip::Members;

/// The prescription: lines such as `NOSLC "60"`.
pub struct Prescription(String);

impl Prescription {
    /// It is stored as a length and then gzip. Some releases store XML, which is not read.
    pub fn of(file: &Elements) -> Option<Self> {
        const LONGEST: u64 = 1 << 18;
        let mut text = Vec::new();
        let packed = file.bytes(tags::GE_PRESCRIPTION).get(4..)?;
        Members::new(packed).take(LONGEST).read_to_end(&mut text).ok()?;
        (!text.starts_with(b"<")).then(|| Self(String::from_utf8_lossy(&text).into_owned()))
    }

    /// Empty if it is missing.
    pub fn text(&self, key: &str) -> &str {
        let value = self.0.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix(' '));
        value.unwrap_or("").trim().trim_matches('"')
    }

    pub fn number(&self, key: &str) -> Option<f64> {
        self.text(key).parse().ok().filter(|number: &f64| number.is_finite())
    }

    /// Among the imaging options, such as `MPh` for multiphase.
    pub fn has_option(&self, option: &str) -> bool {
        self.text("IOPT").contains(option)
    }
}

/// The seconds between volumes, which GE's repetition time leaves out.
pub fn pause(file: &Elements) -> Option<f64> {
    let of_multiphase = || {
        let asked = Prescription::of(file)?;
        let is_fixed = asked.has_option("MPh") && !asked.has_option("MPhVar");
        asked.number("DELACQNOAV").filter(|_| is_fixed && asked.text("DELACQ") != "Minimum")
    };
    file.float(tags::GE_GROUP_DELAY).or_else(of_multiphase).filter(|&seconds| seconds > 0.0)
}

/// Whether an echo-planar image's phase is encoded forward, by the raw data's header. That has a switch
/// of polarity and the order of k-space's lines, each of which turns it round.
pub fn is_phase_forward(file: &Elements) -> Option<bool> {
    const ECHO_PLANAR: u16 = 0x800;
    const FLIPPED: u16 = 0x4;
    let block = file.bytes(tags::GE_USER_DATA);
    let word = |at: usize| Some(u16::from_le_bytes(*block.get(at..)?.first_chunk()?));
    let start = usize::from(word(24)?);
    let [options, polarity, order] =
        match f32::from_le_bytes(*block.get(start..)?.first_chunk()?) {
            5.0..25.002 => [0x3a, 0x30, 0x394],
            25.002..=40.0 => [0x86, 0x7c, 0x354],
            _ => return None,
        }
        .map(|offset| word(start + offset));
    // Lines may also be taken from the centre out, which has no one direction.
    let is_bottom_up = order.filter(|order| [0, 2].contains(order))? == 2;
    (options? & ECHO_PLANAR != 0).then_some((polarity? & FLIPPED != 0) == is_bottom_up)
}

/// Major, minor and revision, from a name such as `RX27.0_R02_1831.a`. An early release has revision 0.
pub fn release(file: &Elements) -> Option<[u32; 3]> {
    let text = file.text(tags::SOFTWARE_VERSIONS);
    let name = text.rsplit(['\\', ':']).next()?.trim_start_matches("SIGNA_LX1.");
    let (major, rest) = name.get(2..)?.split_once('.')?;
    let mut parts = rest.split('_');
    let minor = parts.next()?.parse().ok()?;
    let revision = parts.next()?.strip_prefix('R').and_then(|digits| digits.parse().ok());
    Some([major.parse().ok()?, minor, revision.unwrap_or(0)])
}
