//! What one frame of a file says of itself (PS3.3 C.7.6.16).

use dicom_core::Tag;
use itertools::Itertools;

use super::elements::Elements;
use super::tags;
use crate::scan::Fault;

/// Where to look for what one frame says of itself.
pub struct FrameElements<'a> {
    pub file: &'a Elements,
    pub frame: usize,
}

impl<'a> FrameElements<'a> {
    pub fn new(file: &'a Elements, frame: usize) -> Self {
        Self { file, frame }
    }

    /// The elements that hold `tag`: the frame's own functional groups, else the shared ones, else
    /// the file's top level.
    pub fn with(&self, tag: Tag) -> &'a Elements {
        self.groups().find(|group| group.has(tag)).unwrap_or(self.file)
    }

    /// The items of a sequence that is within a functional group, or else is at the top level.
    pub fn items(&self, tag: Tag) -> &'a [Elements] {
        self.groups().find(|group| !group.items(tag).is_empty()).unwrap_or(self.file).items(tag)
    }

    /// Philips's private group repeats standard tags with other values, and is passed over.
    fn groups(&self) -> impl Iterator<Item = &'a Elements> {
        let all = self.holders().flat_map(|holder| &holder.sequences);
        all.filter(|(tag, _)| *tag != tags::PHILIPS_FRAME).filter_map(|(_, items)| items.first())
    }

    /// The items of a sequence that is a functional group itself, or else is at the top level.
    pub fn group(&self, tag: Tag) -> &'a [Elements] {
        let holder = self.holders().find(|holder| !holder.items(tag).is_empty());
        holder.unwrap_or(self.file).items(tag)
    }

    /// Whether it has this functional group to itself, and does not share it with other frames.
    pub fn has_own(&self, group: Tag) -> bool {
        let own = self.file.items(tags::PER_FRAME_GROUPS).get(self.frame);
        own.is_some_and(|own| !own.items(group).is_empty())
    }

    /// Whether it is its file's only frame.
    pub fn is_alone(&self) -> bool {
        self.file.hint(tags::NUMBER_OF_FRAMES).is_none_or(|frames| frames <= 1.0)
    }

    fn holders(&self) -> impl Iterator<Item = &'a Elements> + use<'a> {
        let own = self.file.items(tags::PER_FRAME_GROUPS).get(self.frame);
        own.into_iter().chain(self.file.items(tags::SHARED_GROUPS).first())
    }

    /// The standard direction of diffusion. An enhanced file has it in a sequence of its own (PS3.3 C.8.13.5.9).
    pub fn gradient(&self) -> Option<[f64; 3]> {
        self.items(tags::GRADIENTS).first().unwrap_or(self.file).vector(tags::GRADIENT)
    }

    pub fn philips_gradient(&self) -> Option<[f64; 3]> {
        let parts = [tags::PHILIPS_GRADIENT_X, tags::PHILIPS_GRADIENT_Y, tags::PHILIPS_GRADIENT_Z];
        parts.into_iter().filter_map(|tag| self.file.float(tag)).collect_array()
    }

    /// By BIDS's name for it. It is empty if it is none that is known.
    pub fn maker(&self) -> &'static str {
        let said = self.file.text(tags::MAKER).to_lowercase();
        let first = said.split(|letter: char| !letter.is_ascii_alphabetic()).next().unwrap_or("");
        let known = ["Siemens", "GE", "Philips", "Canon", "Toshiba", "UIH", "Bruker", "Hitachi"];
        known.into_iter().find(|name| name.eq_ignore_ascii_case(first)).unwrap_or("")
    }

    pub fn is_echo_planar(&self) -> bool {
        self.text(tags::SCANNING_SEQUENCE).contains("EP") || self.text(tags::ECHO_PLANAR) == "YES"
    }

    pub fn hint(&self, tag: Tag) -> Option<f64> {
        self.with(tag).hint(tag)
    }

    pub fn double(&self, tag: Tag) -> Option<f64> {
        self.with(tag).double(tag)
    }

    pub fn text(&self, tag: Tag) -> String {
        self.with(tag).text(tag)
    }

    pub fn exactly<const N: usize>(&self, tag: Tag) -> Result<Option<[f64; N]>, Fault> {
        self.with(tag).exactly(tag)
    }
}
