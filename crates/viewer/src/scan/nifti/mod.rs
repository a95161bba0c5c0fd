//! NIfTI-1 and NIfTI-2.

mod header;

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use common::Volume;
use common::internal::for_each_in_parallel;

use super::Scan;
use super::geometry::arrange;
use super::progress::Progress;
use super::voxels::{Voxel, zeroed};
use crate::file_name::{extension, name_of};
use header::Header;
pub use header::starts_header;

/// Voxels converted at a time: few enough to stay in the cache.
const CHUNK: usize = 1 << 18;

pub fn load(path: &Path, progress: &Progress) -> Result<Scan, String> {
    let open = |path: &Path| {
        let file =
            File::open(path).map_err(|error| format!("cannot open {}: {error}", name_of(path)))?;
        Ok::<_, String>((file.metadata().map_err(damaged)?.len(), BufReader::new(file)))
    };
    let is_image = extension(path) == "img";
    let header_path = if is_image { path.with_extension("hdr") } else { path.to_owned() };
    let (mut length, mut reader) = open(&header_path)?;
    let header = Header::read(&mut reader)?;
    let mut skip = header.data_offset()?;
    if header.is_pair() {
        (length, reader) = open(&path.with_extension("img"))?;
    } else {
        (length, skip) = (length.saturating_sub(header.length()), skip - header.length());
    }
    Body { header: &header, reader: &mut reader, skip, at_most: length, progress }.read()
}

#[cfg(feature = "scans")]
pub fn load_compressed(path: &Path, progress: &Progress) -> Result<Scan, String> {
    let file = File::open(path).map_err(|error| error.to_string())?;
    let at_most = file.metadata().map_err(damaged)?.len().saturating_mul(super::BEST_DEFLATE_RATIO);
    let mut reader = flate2::bufread::MultiGzDecoder::new(BufReader::with_capacity(1 << 17, file));
    let header = Header::read(&mut reader)?;
    if header.is_pair() {
        return Err(
            "is a compressed .hdr, which is not supported; unpack it and its .img first".into()
        );
    }
    let skip = header.data_offset()? - header.length();
    let scan = Body { header: &header, reader: &mut reader, skip, at_most, progress }.read()?;
    // The checksum is at the very end.
    io::copy(&mut reader, &mut io::sink()).map_err(damaged)?;
    Ok(scan)
}

fn damaged(error: io::Error) -> String {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => "is cut off; copy or export it again".into(),
        _ => format!("is damaged ({error}); copy or export it again"),
    }
}

/// What follows a header.
struct Body<'a> {
    header: &'a Header,
    reader: &'a mut (dyn Read + Send),
    /// The bytes before the voxels, and the most that `reader` can have in all.
    skip: u64,
    at_most: u64,
    progress: &'a Progress,
}

impl Body<'_> {
    fn read(mut self) -> Result<Scan, String> {
        let unsupported = |what: &str| {
            Err(format!("is NIfTI with {what}, which is not supported; convert it to grey values"))
        };
        match self.header.datatype() {
            2 => self.read_as(u8::from_le_bytes),
            4 => self.read_as(i16::from_le_bytes),
            8 => self.read_as(i32::from_le_bytes),
            16 => self.read_as(f32::from_le_bytes),
            64 => self.read_as(f64::from_le_bytes),
            256 => self.read_as(|bytes| i16::from(i8::from_le_bytes(bytes))),
            512 => self.read_as(u16::from_le_bytes),
            768 => self.read_as(|bytes| f64::from(u32::from_le_bytes(bytes))),
            1024 => self.read_as(|bytes| i64::from_le_bytes(bytes) as f64),
            1280 => self.read_as(|bytes| u64::from_le_bytes(bytes) as f64),
            128 | 2304 => unsupported("colour (RGB) voxels"),
            32 | 1792 | 2048 => unsupported("complex voxels"),
            1536 => unsupported("128-bit floats"),
            code => Err(format!("is damaged: NIfTI has no voxel type {code}")),
        }
    }

    fn read_as<T: Voxel, const N: usize>(
        &mut self,
        decode: impl Fn([u8; N]) -> T + Sync,
    ) -> Result<Scan, String> {
        let (header, scaling) = (self.header, self.header.scaling()?);
        let (geometry, note) = header.geometry(header.dimensions()?.0);
        // A negative slope would turn maxima into minima, so it is applied here.
        let mut scan = if scaling.slope > 0.0 {
            Scan { scaling, ..arrange(self.read_frames(decode)?, geometry)? }
        } else {
            let real = |bytes| scaling.apply(decode(bytes).into());
            arrange(self.read_frames(real)?, geometry)?
        };
        // Writers often leave a window behind that belongs to other values.
        let [low, high] = scan.real_range();
        scan.contrast = header.contrast().filter(|window| (low..=high).contains(&window.level));
        scan.notes.extend(note.map(String::from));
        let order = if header.big_endian { ", big-endian" } else { "" };
        scan.facts.insert(0, ("format", format!("NIfTI-{}{order}", header.version())));
        Ok(scan)
    }

    fn read_frames<T: Voxel, const N: usize>(
        &mut self,
        decode: impl Fn([u8; N]) -> T + Sync,
    ) -> Result<Vec<Volume<T>>, String> {
        let (shape, frames) = self.header.dimensions()?;
        let count = shape.into_iter().fold(frames, usize::saturating_mul);
        let needed = count as u64 * N as u64;
        if self.skip.saturating_add(needed) > self.at_most {
            return Err(format!(
                "is cut off or damaged: it is too short for the {needed} bytes of voxels that it claims"
            ));
        }
        io::copy(&mut self.reader.take(self.skip), &mut io::sink()).map_err(damaged)?;
        self.progress.begin(count);
        let mut volumes: Vec<Volume<T>> =
            (0..frames).map(|_| zeroed(shape)).collect::<Result<_, _>>()?;

        // The threads take turns to read. While one inflates a chunk, the other stores the last.
        let (reader, mut outcome) = (&mut *self.reader, Ok(()));
        let chunks = volumes.iter_mut().flat_map(|volume| volume.as_mut_slice().chunks_mut(CHUNK));
        let jobs = chunks.map_while(|voxels| {
            let mut raw = vec![[0; N]; voxels.len()];
            if outcome.is_ok() {
                outcome = reader.read_exact(raw.as_flattened_mut());
            }
            outcome.is_ok().then_some((voxels, raw))
        });
        for_each_in_parallel(jobs, count, |(voxels, mut raw)| {
            if self.header.big_endian {
                raw.iter_mut().for_each(|bytes| bytes.reverse());
            }
            voxels.iter_mut().zip(raw).for_each(|(voxel, bytes)| *voxel = decode(bytes));
            self.progress.advance(voxels.len());
        });
        outcome.map(|()| volumes).map_err(damaged)
    }
}
