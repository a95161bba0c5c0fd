//! The one reader for voxels that simply follow one another, whatever header came before them.

use std::sync::Mutex;

use common::Volume;
use common::internal::for_each_in_parallel;

use super::sample::Sample;
use crate::scan::memory::{MAX_SIDE, check_size, zeroed};
use crate::scan::{Extent, Fault, Progress, Rescale, Voxel, Voxels, lock};

/// Voxels converted at a time: few enough to stay in the cache, and more than a row has.
const CHUNK: usize = 1 << 18;

/// Fills a buffer with the next bytes.
pub type ReadNext<'a> = &'a mut (dyn FnMut(&mut [u8]) -> Result<(), Fault> + Send);

#[derive(Clone, Copy)]
pub struct Body {
    pub shape: [usize; 3],
    /// Blocks that follow one another, each of the whole shape.
    pub frames: usize,
    /// Values that alternate within a block, as red, green and blue do. Each becomes a volume.
    pub components: usize,
    /// How many voxels follow one another before the next component's: 1, a row or a slice.
    pub run: usize,
    /// Whether the components are red, green, blue and perhaps an opacity, which is dropped.
    pub is_color: bool,
    pub sample: Sample,
    pub big_endian: bool,
    pub rescale: Rescale,
}

impl Body {
    /// One value a voxel, with no rescale.
    pub fn plain(shape: [usize; 3], frames: usize, sample: Sample, big_endian: bool) -> Self {
        let rescale = Rescale::IDENTITY;
        Self { shape, frames, components: 1, run: 1, is_color: false, sample, big_endian, rescale }
    }

    /// The length in the file, which is first checked against the limits.
    pub fn bytes(&self) -> Result<u64, Fault> {
        if self.shape[0] > MAX_SIDE && self.shape[1..] == [1, 1] {
            return Err(surface());
        }
        let volumes = self.frames.saturating_mul(self.components);
        check_size(self.shape, volumes)?;
        Ok(self.shape.iter().fold(volumes as u64 * self.sample.bytes(), |n, &side| n * side as u64))
    }

    pub fn extent(&self) -> Extent {
        let width = match self.sample {
            _ if self.rescale.slope <= 0.0 => size_of::<f64>(),
            Sample::I8 => size_of::<i16>(),
            Sample::U32 => size_of::<f64>(),
            sample => sample.bytes() as usize,
        };
        let (channels, parts) = if self.is_color { (3, 1) } else { (1, self.components) };
        Extent {
            shape: self.shape,
            frames: self.frames * parts,
            bytes_a_voxel: channels * width,
            is_divisible: parts == 1,
        }
    }

    /// Each frame's voxels.
    pub fn read(&self, read_next: ReadNext, progress: &Progress) -> Result<Vec<Voxels>, Fault> {
        let reader = Reader { body: self, read_next, progress };
        match self.sample {
            Sample::U8 => reader.read_as(u8::from_le_bytes),
            Sample::I8 => reader.read_as(|bytes| i16::from(i8::from_le_bytes(bytes))),
            Sample::U16 => reader.read_as(u16::from_le_bytes),
            Sample::I16 => reader.read_as(i16::from_le_bytes),
            Sample::U32 => reader.read_as(|bytes| f64::from(u32::from_le_bytes(bytes))),
            Sample::I32 => reader.read_as(i32::from_le_bytes),
            Sample::U64 => reader.read_as(|bytes| u64::from_le_bytes(bytes) as f64),
            Sample::I64 => reader.read_as(|bytes| i64::from_le_bytes(bytes) as f64),
            Sample::F32 => reader.read_as(f32::from_le_bytes),
            Sample::F64 => reader.read_as(f64::from_le_bytes),
        }
    }
}

/// The refusal of one value for each vertex of a mesh, which FreeSurfer stores as one long row.
pub fn surface() -> Fault {
    Fault::unsupported("data on a surface", "make a volume of it with mri_surf2vol")
}

struct Reader<'a> {
    body: &'a Body,
    read_next: ReadNext<'a>,
    progress: &'a Progress,
}

impl Reader<'_> {
    fn read_as<T: Voxel, const N: usize>(
        self,
        decode: impl Fn([u8; N]) -> T + Sync,
    ) -> Result<Vec<Voxels>, Fault> {
        let rescale = self.body.rescale;
        if rescale.slope > 0.0 {
            return self.read_volumes(&|raw, voxels| convert(raw, voxels, &decode));
        }
        let real = |bytes| rescale.apply(decode(bytes).into());
        self.read_volumes(&|raw, voxels| convert(raw, voxels, real))
    }

    fn read_volumes<T: Voxel>(
        self,
        convert: &(dyn Fn(&[u8], &mut [T]) + Sync),
    ) -> Result<Vec<Voxels>, Fault> {
        let Self { body, read_next, progress } = self;
        let [cols, rows, slices] = body.shape;
        let block_shape = [cols * body.components, rows, slices];
        let mut blocks: Vec<Volume<T>> =
            (0..body.frames).map(|_| zeroed(block_shape)).collect::<Result<_, _>>()?;
        let count = body.frames * blocks[0].len();
        let width = body.sample.bytes() as usize;

        // The threads take turns to read. While one inflates a chunk, the other stores the last.
        // Their buffers are used again, as making one would hold up the other thread.
        let (mut outcome, spare) = (Ok(()), Mutex::new(Vec::<Vec<u8>>::new()));
        let chunks = blocks.iter_mut().flat_map(|block| block.as_mut_slice().chunks_mut(CHUNK));
        let jobs = chunks.map_while(|voxels| {
            let mut raw = lock(&spare).pop().unwrap_or_default();
            raw.resize(voxels.len() * width, 0);
            if outcome.is_ok() {
                outcome = read_next(&mut raw);
            }
            outcome.is_ok().then_some((voxels, raw))
        });
        for_each_in_parallel(jobs, count, |(voxels, mut raw)| {
            if body.big_endian {
                raw.chunks_exact_mut(width).for_each(<[u8]>::reverse);
            }
            convert(&raw, voxels);
            lock(&spare).push(raw);
            progress.advance(voxels.len() / body.components);
        });
        outcome?;
        if body.components == 1 {
            return Ok(blocks.into_iter().map(|block| T::wrap(vec![block])).collect());
        }
        let mut frames = Vec::new();
        for block in blocks {
            let mut volumes = Vec::new();
            for component in 0..if body.is_color { 3 } else { body.components } {
                let mut volume = zeroed(body.shape)?;
                let runs =
                    block.as_slice().chunks(body.run).skip(component).step_by(body.components);
                for (voxel, &value) in volume.as_mut_slice().iter_mut().zip(runs.flatten()) {
                    *voxel = value;
                }
                volumes.push(volume);
            }
            match body.is_color {
                true => frames.push(T::wrap(volumes)),
                false => frames.extend(volumes.into_iter().map(|volume| T::wrap(vec![volume]))),
            }
        }
        Ok(frames)
    }
}

#[inline]
pub fn convert<T, const N: usize>(raw: &[u8], voxels: &mut [T], decode: impl Fn([u8; N]) -> T) {
    for (voxel, &bytes) in voxels.iter_mut().zip(raw.as_chunks().0) {
        *voxel = decode(bytes);
    }
}
