//! From a stack of files to voxels.

use std::sync::OnceLock;

use common::internal::for_each_in_parallel;
use itertools::Itertools;

use super::codec::{self, without_panic};
use super::elements::{Elements, Pixels, damaged};
use super::instance::{Bits, Instance};
use super::series::Stack;
use crate::failure::Failure;
use crate::scan::geometry::arrange;
use crate::scan::progress::Progress;
use crate::scan::voxels::{Voxel, check_size, zeroed};
use crate::scan::{Linear, Scan};

/// Keeps the stored type where one positive scaling serves every slice, and else rescales each.
pub fn read(stack: Stack, progress: &Progress) -> Result<Scan, Failure> {
    let files = || stack.frames.iter().flatten();
    let Instance { bits, scaling, .. } = *stack.frames[0][0];
    let is_wide = files().any(|file| file.bits.allocated > 16);
    let alike =
        files().map(|file| (file.bits.allocated, file.bits.signed, file.scaling)).all_equal();
    if !alike || scaling.slope < 0.0 {
        return if is_wide {
            read_as(stack, progress, |value, scaling| scaling.apply(value as f64))
        } else {
            read_as(stack, progress, |value, scaling| scaling.apply(value as f64) as f32)
        };
    }
    let scan = match (bits.allocated, bits.signed) {
        (8, false) => read_as(stack, progress, |value, _| value as u8),
        (16, false) => read_as(stack, progress, |value, _| value as u16),
        (8 | 16, true) => read_as(stack, progress, |value, _| value as i16),
        (_, true) => read_as(stack, progress, |value, _| value as i32),
        (_, false) => read_as(stack, progress, |value, _| value as f64),
    };
    Ok(Scan { scaling, ..scan? })
}

fn read_as<T: Voxel>(
    stack: Stack,
    progress: &Progress,
    convert: impl Fn(i64, Linear) -> T + Sync,
) -> Result<Scan, Failure> {
    let first = stack.frames[0][0];
    let in_first = |cause: String| Failure::in_file(&first.path, cause);
    let [cols, rows, slices_a_file] = first.shape;
    let shape = [cols, rows, stack.geometry.origins.len()];
    check_size(shape, stack.frames.len()).map_err(in_first)?;
    let mut volumes: Vec<_> =
        stack.frames.iter().map(|_| zeroed::<T>(shape)).try_collect().map_err(in_first)?;

    let steps = volumes.len() * volumes[0].len();
    let parts = volumes
        .iter_mut()
        .flat_map(|volume| volume.as_mut_slice().chunks_mut(cols * rows * slices_a_file));
    let failure = OnceLock::new();
    let jobs = stack.frames.iter().flatten().zip(parts).take_while(|_| failure.get().is_none());
    progress.begin(steps);
    for_each_in_parallel(jobs, steps, |(file, voxels)| {
        if let Err(cause) = without_panic(|| {
            read_file(file, voxels, progress, |value| convert(value, file.scaling))
        }) {
            failure.get_or_init(|| Failure::in_file(&file.path, cause));
        }
    });
    failure.into_inner().map_or_else(|| arrange(volumes, stack.geometry).map_err(in_first), Err)
}

fn read_file<T>(
    file: &Instance,
    voxels: &mut [T],
    progress: &Progress,
    convert: impl Fn(i64) -> T,
) -> Result<(), String> {
    let mut elements = Elements::default();
    elements.read(&file.path, Some(file.bytes()))?;
    let (syntax, big_endian) = (elements.syntax()?, elements.big_endian);
    let fill = |bytes: Vec<u8>, voxels: &mut [T]| {
        progress.advance(voxels.len());
        match file.bits.allocated {
            8 => unpack::<T, 1>(bytes, big_endian, file.bits, voxels, &convert),
            16 => unpack::<T, 2>(bytes, big_endian, file.bits, voxels, &convert),
            _ => unpack::<T, 4>(bytes, big_endian, file.bits, voxels, &convert),
        }
    };
    match elements.pixels {
        Pixels::Missing => Err(damaged("it has no pixels")),
        Pixels::Native(_, bytes) => fill(bytes, voxels),
        Pixels::Fragments(fragments) => {
            let frames = codec::frames(fragments, file.shape[2])?;
            let mut jobs = frames.into_iter().zip(voxels.chunks_mut(file.shape[0] * file.shape[1]));
            jobs.try_for_each(|(frame, voxels)| fill(codec::decode(syntax, file, &frame)?, voxels))
        }
    }
}

/// Takes the stored bits out of each `N` bytes. The others may hold an overlay, or rubbish.
fn unpack<T, const N: usize>(
    mut bytes: Vec<u8>,
    big_endian: bool,
    bits: Bits,
    voxels: &mut [T],
    convert: impl Fn(i64) -> T,
) -> Result<(), String> {
    let (pixels, _) = bytes.as_chunks_mut::<N>();
    if pixels.len() < voxels.len() {
        return Err(damaged(format_args!(
            "it has {} pixels, and needs {}",
            pixels.len(),
            voxels.len()
        )));
    }
    if big_endian {
        pixels.iter_mut().for_each(|pixel| pixel.reverse());
    }
    let (up, down) = (31 - bits.high, 32 - bits.stored);
    let pairs = voxels.iter_mut().zip(pixels.iter().map(|pixel| {
        let mut word = [0; 4];
        word[..N].copy_from_slice(pixel);
        u32::from_le_bytes(word) << up
    }));
    if bits.signed {
        pairs.for_each(|(voxel, word)| *voxel = convert((word.cast_signed() >> down).into()));
    } else {
        pairs.for_each(|(voxel, word)| *voxel = convert((word >> down).into()));
    }
    Ok(())
}
