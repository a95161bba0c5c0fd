//! Compressed frames, through dicom-rs's decoders.
//!
//! Those trust the sizes inside a frame, and panic on some damage. So the sizes are checked first,
//! and a panic becomes a refusal.

use std::borrow::Cow;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use dicom_encoding::adapters::{PixelDataObject, RawPixelData};
use dicom_encoding::transfer_syntax::TransferSyntax;

use super::elements::damaged;
use super::instance::Instance;

const JPEG_START: &[u8] = b"\xff\xd8";
const JPEG_2000_START: &[u8] = b"\xff\x4f\xff\x51";
const JP2_START: &[u8] = b"\0\0\0\x0cjP  ";
const RLE: &str = "1.2.840.10008.1.2.5";
const MAX_TILES: u64 = 4096;

pub fn unsupported(syntax: &TransferSyntax) -> String {
    let name = syntax.name();
    format!(
        "is compressed as {name}, which is not supported; decompress it, with gdcmconv --raw for example"
    )
}

/// Runs `work`, and turns a panic in it into a quiet error.
pub fn without_panic<R>(work: impl FnOnce() -> Result<R, String>) -> Result<R, String> {
    thread_local!(static GUARDED: Cell<bool> = const { Cell::new(false) });
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !GUARDED.get() {
                usual(info);
            }
        }));
    });
    GUARDED.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    GUARDED.set(false);
    result.unwrap_or_else(|_| Err(damaged("it cannot be decoded")))
}

/// Joins the fragments of each frame.
pub fn frames(fragments: Vec<Vec<u8>>, count: usize) -> Result<Vec<Vec<u8>>, String> {
    if fragments.len() == count {
        return Ok(fragments);
    }
    let starts_frame = |bytes: &[u8]| {
        count > 1 && [JPEG_START, JPEG_2000_START, JP2_START].iter().any(|s| bytes.starts_with(s))
    };
    let frames: Vec<_> =
        fragments.chunk_by(|_, next| !starts_frame(next)).map(<[_]>::concat).collect();
    if frames.len() != count {
        return Err(damaged(format_args!("it has {} frames, and claims {count}", frames.len())));
    }
    Ok(frames)
}

/// One frame's pixels, little-endian.
pub fn decode(
    syntax: &TransferSyntax,
    instance: &Instance,
    bytes: &[u8],
) -> Result<Vec<u8>, String> {
    let decoder = syntax
        .pixel_data_reader()
        .ok_or_else(|| damaged("its pixels are not stored as it says"))?;
    let agrees = if syntax.uid() == RLE {
        bytes.starts_with(&u32::from(instance.bits.allocated / 8).to_le_bytes())
    } else if syntax.name().contains("2000") {
        jpeg_2000_agrees(bytes, instance) == Some(true)
    } else {
        !syntax.name().contains("JPEG") || jpeg_agrees(bytes, instance) == Some(true)
    };
    if !agrees {
        return Err(damaged("a compressed frame does not have the size that the header gives"));
    }
    let mut pixels = Vec::new();
    let failure = |error| {
        format!("is damaged, or uses a part of {} that is not supported ({error})", syntax.name())
    };
    decoder.decode_frame(&Frame { syntax, instance, bytes }, 0, &mut pixels).map_err(failure)?;
    Ok(pixels)
}

fn big_endian(bytes: &[u8], at: usize, width: usize) -> Option<u64> {
    Some(bytes.get(at..at + width)?.iter().fold(0, |sum, &byte| sum << 8 | u64::from(byte)))
}

/// Follows the markers to the start of the frame, which has the precision, the size and the components.
fn jpeg_agrees(bytes: &[u8], instance: &Instance) -> Option<bool> {
    let mut at = JPEG_START.len();
    loop {
        match big_endian(bytes, at, 2)? {
            0xffff => at += 1,
            0xffc0..=0xffc3 => break,
            0xffc4..=0xfffe => at += 2 + big_endian(bytes, at + 2, 2)? as usize,
            _ => return None,
        }
    }
    let field = |offset, width| big_endian(bytes, at + offset, width).map(|value| value as usize);
    let same_depth = field(4, 1)?.next_multiple_of(8) == usize::from(instance.bits.allocated);
    Some(
        same_depth
            && [field(7, 2)?, field(5, 2)?, field(9, 1)?]
                == [instance.shape[0], instance.shape[1], 1],
    )
}

/// Reads the SIZ segment, which has the size, the tiles and the components.
fn jpeg_2000_agrees(bytes: &[u8], instance: &Instance) -> Option<bool> {
    let start = bytes.windows(4).position(|window| window == JPEG_2000_START)?;
    let field = |index: usize| big_endian(bytes, start + 8 + 4 * index, 4);
    let sides = [field(0)?.checked_sub(field(2)?)?, field(1)?.checked_sub(field(3)?)?];
    let tiles = field(0)?.div_ceil(field(4)?.max(1)) * field(1)?.div_ceil(field(5)?.max(1));
    let (components, subsampling) =
        (big_endian(bytes, start + 40, 2)?, big_endian(bytes, start + 43, 2)?);
    let same_size = sides.map(|side| side as usize) == instance.shape[..2];
    Some(same_size && tiles <= MAX_TILES && components == 1 && subsampling == 0x0101)
}

/// One frame, dressed as the one-frame file that the decoders take.
struct Frame<'a> {
    syntax: &'a TransferSyntax,
    instance: &'a Instance,
    bytes: &'a [u8],
}

impl PixelDataObject for Frame<'_> {
    fn transfer_syntax_uid(&self) -> &str {
        self.syntax.uid()
    }

    fn rows(&self) -> Option<u16> {
        self.instance.shape[1].try_into().ok()
    }

    fn cols(&self) -> Option<u16> {
        self.instance.shape[0].try_into().ok()
    }

    fn samples_per_pixel(&self) -> Option<u16> {
        Some(1)
    }

    fn bits_allocated(&self) -> Option<u16> {
        Some(self.instance.bits.allocated)
    }

    fn bits_stored(&self) -> Option<u16> {
        Some(self.instance.bits.stored)
    }

    fn photometric_interpretation(&self) -> Option<&str> {
        Some("MONOCHROME2")
    }

    fn number_of_frames(&self) -> Option<u32> {
        Some(1)
    }

    fn number_of_fragments(&self) -> Option<u32> {
        Some(1)
    }

    fn fragment(&self, fragment: usize) -> Option<Cow<'_, [u8]>> {
        (fragment == 0).then_some(self.bytes.into())
    }

    fn offset_table(&self) -> Option<Cow<'_, [u32]>> {
        Some(Cow::Borrowed(&[]))
    }

    fn raw_pixel_data(&self) -> Option<RawPixelData> {
        Some(RawPixelData {
            fragments: vec![self.bytes.to_vec()].into(),
            offset_table: Default::default(),
        })
    }
}
