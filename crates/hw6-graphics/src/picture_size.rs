use std::fmt;

/// The most pixels along either side of a picture.
pub const MAX_PICTURE_SIDE: usize = 16_384;

/// A picture's side is 0, or more than [`MAX_PICTURE_SIDE`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PictureSizeError {
    width: usize,
    height: usize,
}

pub(crate) fn check(width: usize, height: usize) -> Result<(), PictureSizeError> {
    let fits = [width, height].iter().all(|side| (1..=MAX_PICTURE_SIDE).contains(side));
    if fits { Ok(()) } else { Err(PictureSizeError { width, height }) }
}

impl fmt::Display for PictureSizeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { width, height } = self;
        write!(f, "a picture cannot be {width}x{height}; each side is from 1 to {MAX_PICTURE_SIDE}")
    }
}

impl std::error::Error for PictureSizeError {}
