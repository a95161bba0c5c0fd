//! From a stack of images to voxels.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::OnceLock;

use common::Volume;
use common::internal::for_each_in_parallel;
use dicom_encoding::transfer_syntax::Endianness;
use itertools::Itertools;

use super::codec::{self, Decoded};
use super::elements::Elements;
use super::encoding::{Bits, Compression, Photometric};
use super::guard::without_panic;
use super::header::Header;
use super::images::Image;
use super::lookup::Table;
use super::parser::{Parser, PixelData};
use super::tags;
use crate::scan::memory::zeroed;
use crate::scan::{Error, Fault, Interval, Progress, Rescale, Voxel, Voxels};

/// Voxels, and what is left to apply to them.
pub struct Values {
    pub voxels: Voxels,
    pub rescale: Rescale,
    pub padding: Interval,
}

/// Keeps the stored type where one positive rescale serves every image. Otherwise each image is
/// rescaled as it is read, and its padding becomes NaN.
pub fn read(frames: &[Vec<Image>], progress: &Progress) -> Result<Values, Error> {
    let images = || frames.iter().flatten();
    let (file, rescale) = (&frames[0][0].file, frames[0][0].mapping.rescale);
    let Bits { allocated, signed, is_float, .. } = file.encoding.bits;
    let storage = |image: &Image| {
        let Header { encoding, padding, has_modality_table, .. } = *image.file;
        (
            encoding.bits.allocated,
            encoding.bits.signed,
            image.mapping.rescale,
            padding,
            has_modality_table,
        )
    };
    let is_stored = images().map(storage).all_equal() && rescale.slope > 0.0 && !is_float;
    let is_wide =
        images().any(|image| image.file.encoding.bits.allocated > if is_float { 32 } else { 16 });
    // Every file of a stack claims one size, so the first speaks for all that have one frame.
    let files = images().map(|image| &*image.file).unique_by(|file| &file.path).enumerate();
    for (_, file) in files.filter(|(number, file)| *number == 0 || file.encoding.shape[2] > 1) {
        without_panic(|| check_claims(file)).map_err(|fault| fault.in_file(&file.path))?;
    }
    let reader = Reader { frames, progress, rescales: !is_stored };
    let voxels = match (allocated, signed) {
        _ if file.encoding.is_color() => reader.read::<u8>(3),
        _ if !is_stored && is_wide => reader.read::<f64>(1),
        _ if !is_stored => reader.read::<f32>(1),
        _ if file.has_modality_table => reader.read::<u16>(1),
        (8, false) => reader.read::<u8>(1),
        (16, false) => reader.read::<u16>(1),
        (8 | 16, true) => reader.read::<i16>(1),
        (_, true) => reader.read::<i32>(1),
        (_, false) => reader.read::<f64>(1),
    }?;
    Ok(match is_stored && !file.has_modality_table {
        true => Values { voxels, rescale, padding: file.padding },
        false => Values { voxels, rescale: Rescale::IDENTITY, padding: Interval::NONE },
    })
}

/// Checks that a compressed file's frames are as many and as large as it says, before anything is
/// allocated for their voxels.
fn check_claims(file: &Header) -> Result<(), Fault> {
    if file.encoding.compression == Compression::None {
        return Ok(());
    }
    let mut parser = reopen(file, &mut Elements::default())?;
    let frames = compressed_frames(&mut parser, file)?;
    frames.iter().try_for_each(|bytes| codec::check_claim(parser.syntax, file.encoding, bytes))
}

fn reopen(file: &Header, elements: &mut Elements) -> Result<Parser, Fault> {
    Parser::open(&file.path, elements)?.ok_or_else(|| Fault::damaged("it has changed"))
}

/// There are none if the pixels are native.
fn compressed_frames(parser: &mut Parser, file: &Header) -> Result<Vec<Vec<u8>>, Fault> {
    match parser.pixels {
        PixelData::Fragments => {
            codec::join_fragments(parser.read_fragments()?, file.encoding.shape[2])
        }
        _ => Ok(Vec::new()),
    }
}

struct Reader<'a> {
    frames: &'a [Vec<Image>],
    progress: &'a Progress,
    rescales: bool,
}

/// An image, and the slice that it fills in the volume of each channel.
struct Target<'a, T> {
    image: &'a Image,
    channels: Vec<&'a mut [T]>,
}

/// The tables that a file's samples go through.
enum Lookup {
    None,
    Modality(Table),
    Palette([Table; 3]),
}

impl Reader<'_> {
    fn read<T: Voxel>(&self, channels: usize) -> Result<Voxels, Error> {
        let first = &self.frames[0][0];
        let [cols, rows] = first.size;
        let shape = [cols, rows, self.frames[0].len()];
        let volumes = (0..self.frames.len() * channels).map(|_| zeroed::<T>(shape));
        let mut volumes: Vec<Volume<T>> =
            volumes.try_collect().map_err(|fault| fault.in_file(&first.file.path))?;
        let steps = volumes.len() * volumes[0].len();

        let mut by_file = BTreeMap::<&Path, Vec<Target<T>>>::new();
        for (images, volumes) in self.frames.iter().zip(volumes.chunks_mut(channels)) {
            let mut slices = volumes
                .iter_mut()
                .map(|volume| volume.as_mut_slice().chunks_mut(cols * rows))
                .collect_vec();
            for image in images {
                let channels = slices.iter_mut().filter_map(Iterator::next).collect();
                by_file.entry(&image.file.path).or_default().push(Target { image, channels });
            }
        }
        let failure = OnceLock::new();
        self.progress.begin(self.frames.len() * self.frames[0].len());
        let jobs = by_file.into_iter().take_while(|_| failure.get().is_none());
        for_each_in_parallel(jobs, steps, |(path, targets)| {
            if let Err(fault) = without_panic(|| self.read_file(targets)) {
                failure.get_or_init(|| fault.in_file(path));
            }
        });
        failure.into_inner().map_or(Ok(T::wrap(volumes)), Err)
    }

    /// Fills the targets, which are all of one file, holding one frame at a time.
    fn read_file<T: Voxel>(&self, mut targets: Vec<Target<T>>) -> Result<(), Fault> {
        let file = &*targets[0].image.file;
        let encoding = file.encoding;
        let mut elements = Elements::default();
        let mut parser = reopen(file, &mut elements)?;
        let lookup =
            match Table::in_sequence(&elements, tags::MODALITY_TABLES, encoding.bits.signed)? {
                _ if encoding.photometric == Photometric::Palette => {
                    Lookup::Palette(Table::palette(&elements, encoding.bits.signed)?)
                }
                Some(table) if !encoding.is_color() => Lookup::Modality(table),
                _ => Lookup::None,
            };
        let compressed = compressed_frames(&mut parser, file)?;
        let mut native = Native { parser: &mut parser, next_frame: 0, spare: Vec::new() };
        targets.sort_by_key(|target| target.image.frame);
        for targets in targets.chunk_by_mut(|a, b| a.image.frame == b.image.frame) {
            let index = targets[0].image.frame;
            let frame = match compressed.get(index) {
                Some(bytes) => codec::decode(native.parser.syntax, encoding, bytes)?,
                None => Decoded { bytes: native.read(index, file)?, encoding },
            };
            if (frame.bytes.len() as u64) < frame.encoding.frame_bytes() {
                return Err(Fault::damaged("a frame has too few pixels"));
            }
            targets.iter_mut().for_each(|target| self.fill(target, &frame, &lookup));
            self.progress.advance(targets.len());
        }
        Ok(())
    }

    fn fill<T: Voxel>(&self, target: &mut Target<T>, frame: &Decoded, lookup: &Lookup) {
        let Image { corner: [left, top], size: [cols, rows], mapping, file, .. } = target.image;
        let bits = frame.encoding.bits;
        let width = usize::from(bits.allocated / 8);
        let mut samples = vec![0.0; *cols];
        for row in 0..*rows {
            let start = (top + row) * frame.encoding.shape[0] + left;
            if frame.encoding.samples == 3 {
                for col in 0..*cols {
                    for (channel, value) in
                        target.channels.iter_mut().zip(color_at(frame, start + col))
                    {
                        channel[row * cols + col] = T::nearest(value);
                    }
                }
                continue;
            }
            let bytes = &frame.bytes[start * width..][..cols * width];
            if matches!(lookup, Lookup::None) && !self.rescales {
                unpack(bytes, bits, &mut target.channels[0][row * cols..][..*cols]);
                continue;
            }
            unpack::<f64>(bytes, bits, &mut samples);
            for (index, channel) in target.channels.iter_mut().enumerate() {
                for (voxel, &sample) in channel[row * cols..].iter_mut().zip(&samples) {
                    *voxel = T::nearest(match lookup {
                        Lookup::Palette(tables) => tables[index].at(sample).into(),
                        Lookup::Modality(table) => table.at(sample).into(),
                        Lookup::None if file.padding.contains(sample) => f64::NAN,
                        Lookup::None => mapping.rescale.apply(sample),
                    });
                }
            }
        }
    }
}

/// Reads frames that are not compressed, in order.
struct Native<'a> {
    parser: &'a mut Parser,
    next_frame: usize,
    /// The second byte of a word that the last frame ended within.
    spare: Vec<u8>,
}

impl Native<'_> {
    /// The little-endian bytes of a frame that comes after those already read.
    fn read(&mut self, index: usize, file: &Header) -> Result<Vec<u8>, Fault> {
        let PixelData::Native { in_words, .. } = self.parser.pixels else {
            return Err(Fault::damaged("it has no pixels"));
        };
        let length = file.encoding.frame_bytes() as usize;
        // A big-endian file swaps the bytes of each word, even where a word holds two pixels.
        let swapped = match self.parser.syntax.endianness() {
            Endianness::Big => {
                usize::from(file.encoding.bits.allocated / 8).max(1 + usize::from(in_words))
            }
            Endianness::Little => 1,
        };
        loop {
            let wanted = (length - self.spare.len()).next_multiple_of(swapped);
            let mut bytes = self.parser.read_bytes(wanted as u64)?;
            if swapped > 1 {
                bytes.chunks_exact_mut(swapped).for_each(<[u8]>::reverse);
                bytes.splice(0..0, self.spare.drain(..));
                self.spare = bytes.split_off(length);
            }
            self.next_frame += 1;
            if self.next_frame > index {
                return Ok(bytes);
            }
        }
    }
}

/// The red, green and blue of a pixel, each from 0 to 255.
fn color_at(frame: &Decoded, pixel: usize) -> [f64; 3] {
    let encoding = &frame.encoding;
    let plane = encoding.shape[0] * encoding.shape[1];
    let pair = pixel / 2 * 4;
    let places = match encoding.photometric {
        Photometric::YCbCr422 => {
            [pair + pixel % 2, pair + 2, pair + 3].map(|place| place.min(2 * plane - 1))
        }
        _ if encoding.is_planar => [pixel, plane + pixel, 2 * plane + pixel],
        _ => [3 * pixel, 3 * pixel + 1, 3 * pixel + 2],
    };
    let width = usize::from(encoding.bits.allocated / 8);
    let samples = places.map(|place| {
        let value = frame.bytes[place * width..][..width]
            .iter()
            .rfold(0, |sum, &byte| sum << 8 | u32::from(byte));
        f64::from(value >> encoding.bits.stored.saturating_sub(8) & 0xff)
    });
    if encoding.photometric == Photometric::Rgb {
        return samples;
    }
    let [luma, blue, red] = [samples[0], samples[1] - 128.0, samples[2] - 128.0];
    [luma + 1.402 * red, luma - 0.344_136 * blue - 0.714_136 * red, luma + 1.772 * blue]
}

fn unpack<T: Voxel>(bytes: &[u8], bits: Bits, out: &mut [T]) {
    match (bits.allocated, bits.is_float) {
        (8, _) => unpack_integers::<T, 1>(bytes, bits, out),
        (16, _) => unpack_integers::<T, 2>(bytes, bits, out),
        (32, false) => unpack_integers::<T, 4>(bytes, bits, out),
        (32, true) => out
            .iter_mut()
            .zip(bytes.as_chunks().0)
            .for_each(|(out, &bytes)| *out = T::nearest(f32::from_le_bytes(bytes).into())),
        _ => out
            .iter_mut()
            .zip(bytes.as_chunks().0)
            .for_each(|(out, &bytes)| *out = T::nearest(f64::from_le_bytes(bytes))),
    }
}

/// Takes the stored bits out of each `N` bytes. The others may hold an overlay, or rubbish.
fn unpack_integers<T: Voxel, const N: usize>(bytes: &[u8], bits: Bits, out: &mut [T]) {
    let up = 31 - bits.high;
    let down = 32 - bits.stored;
    let words = bytes.as_chunks::<N>().0.iter().map(|sample| {
        let mut word = [0; 4];
        word[..N].copy_from_slice(sample);
        u32::from_le_bytes(word) << up
    });
    let pairs = out.iter_mut().zip(words);
    if bits.signed {
        pairs.for_each(|(out, word)| *out = T::from_integer((word.cast_signed() >> down).into()));
    } else {
        pairs.for_each(|(out, word)| *out = T::from_integer((word >> down).into()));
    }
}
