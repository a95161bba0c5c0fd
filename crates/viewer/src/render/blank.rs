//! A new picture, if there is memory for it.

use hw6_graphics::{MAX_PICTURE_SIDE, Pixmap};

use crate::scan::Fault;
use crate::scan::memory::check_room;

/// A picture as near to this size as there can be, or a refusal if there is no memory for it.
pub fn new_pixmap(width: usize, height: usize) -> Result<Pixmap, Fault> {
    let [width, height] = [width, height].map(|side| side.clamp(1, MAX_PICTURE_SIDE));
    // The rest is for the bands that are drawn and compressed.
    check_room(width * height * size_of::<u32>() + (width << 11))?;
    Ok(Pixmap::new(width, height).expect("the size is within the limits"))
}
