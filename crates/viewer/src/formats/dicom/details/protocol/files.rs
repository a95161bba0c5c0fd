//! Reads an image's file again, with the long private blocks that only a protocol needs.

use std::path::Path;

use crate::formats::dicom::describe::Image;
use crate::formats::dicom::parse::{Elements, Extras, FrameElements, Parser};
use crate::scan::Error;

/// It keeps the last file's elements, as the next image is often of the same file.
#[derive(Default)]
pub struct Files<'a> {
    path: Option<&'a Path>,
    elements: Elements,
}

impl<'a> Files<'a> {
    pub fn describe(&mut self, image: &'a Image) -> Result<FrameElements<'_>, Error> {
        let file = &image.file;
        if self.path.replace(&file.path) != Some(&file.path) {
            self.elements = Elements::default();
            let parsed = Parser::open_keeping(&file.path, &mut self.elements, Extras::PROTOCOL);
            file.stamp.vouch_for(&file.path, parsed).map_err(|fault| fault.in_file(&file.path))?;
        }
        Ok(FrameElements::new(&self.elements, image.frame))
    }
}
