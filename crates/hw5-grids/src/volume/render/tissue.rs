//! Which cells of a volume a transfer function shows.

use std::mem::swap;
use std::ops::Range;

use common::Volume;
use common::internal::for_each_in_parallel;

use super::bits::{Bits, transposed};
use super::blocks::BlockMaxima;
use super::sampler::Voxels;
use super::transfer::Transfer;
use crate::Number;

/// One core classifies so many layers in a row, which share their slices.
const LAYERS_A_JOB: usize = 16;

/// A transfer function, with a bit for each place of one volume at which it shows anything.
///
/// It serves every camera, and takes a little over two bits for each voxel.
#[derive(Clone, Debug)]
pub struct Tissue {
    pub(super) transfer: Transfer,
    pub(super) volume_shape: [usize; 3],
    /// A bit for each cell. Along each axis, cell `i` lies between voxels `i - 1` and `i`, so there
    /// is one more cell than there are voxels.
    pub(super) along_rows: Bits,
    pub(super) along_cols: Bits,
}

impl Tissue {
    /// Reads the volume once, on every core, apart from what `blocks` tells is clear.
    ///
    /// # Panics
    /// If `blocks` was made from a volume of another shape.
    #[track_caller]
    pub fn new<T: Number>(volume: &Volume<T>, blocks: &BlockMaxima, transfer: Transfer) -> Self {
        assert_eq!(blocks.volume_shape(), volume.shape(), "the blocks are those of another volume");
        Self::of(volume, blocks, transfer)
    }

    fn of(voxels: &dyn Voxels, blocks: &BlockMaxima, transfer: Transfer) -> Self {
        let shape = blocks.volume_shape();
        let classifier = Classifier {
            voxels,
            blocks,
            stretches: transfer.clear_stretches(),
            floor: transfer.floor(),
        };
        let [cols, rows, layers] = shape.map(|side| side + 1);
        let mut along_rows = Bits::filled([cols.div_ceil(64), rows, layers], 0);
        if !shape.contains(&0) {
            let jobs =
                along_rows.as_mut_slice().chunks_mut(cols.div_ceil(64) * rows * LAYERS_A_JOB);
            for_each_in_parallel(jobs.enumerate(), cols * rows * layers, |(job, words)| {
                classifier.fill(job * LAYERS_A_JOB, words);
            });
        }
        Self {
            transfer,
            volume_shape: shape,
            along_cols: transposed(&along_rows, cols),
            along_rows,
        }
    }
}

/// A voxel's class has a bit for the clear stretch of values that it lies in, if any. A cell is
/// clear if its eight voxels share that bit.
struct Classifier<'a> {
    voxels: &'a dyn Voxels,
    blocks: &'a BlockMaxima,
    stretches: Vec<[f32; 2]>,
    /// Where the first stretch ends, if no value is below it.
    floor: f32,
}

impl Classifier<'_> {
    /// Sets the bits of the layers of cells from `first` on.
    fn fill(&self, first: usize, words: &mut [u64]) {
        let [cols, rows, slices] = self.blocks.volume_shape();
        let row_words = (cols + 1).div_ceil(64);
        let [mut near, mut far] =
            [(); 2].map(|()| Slice { classes: vec![1; cols * rows], spans: vec![0..0; rows] });
        // What four voxels share between each cell and the next. Nothing is known beyond the ends.
        let mut faces = vec![u8::MAX; 64 * row_words + 1];
        self.classify(first.saturating_sub(1), &mut far);
        for (slice, layer) in (first..).zip(words.chunks_mut(row_words * (rows + 1))) {
            swap(&mut near, &mut far);
            self.classify(slice.min(slices - 1), &mut far);
            for (row, words) in layer.chunks_mut(row_words).enumerate() {
                let (above, below) = (row.saturating_sub(1), row.min(rows - 1));
                let lines = [(&near, above), (&near, below), (&far, above), (&far, below)];
                let spans = lines
                    .iter()
                    .map(|(slice, row)| slice.spans[*row].clone())
                    .filter(|span| !span.is_empty());
                let Some(span) = spans.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)) else {
                    continue;
                };
                let [a, b, c, d] = lines.map(|(slice, row)| &slice.classes[row * cols..][..cols]);
                for (col, face) in faces[1..=cols].iter_mut().enumerate() {
                    *face = a[col] & b[col] & c[col] & d[col];
                }
                for word in span.start / 64..span.end / 64 + 1 {
                    words[word] = cells_that_show(&faces[64 * word..][..65]);
                }
            }
        }
    }

    fn classify(&self, slice: usize, Slice { classes, spans }: &mut Slice) {
        let [cols, ..] = self.blocks.volume_shape();
        for (row, (classes, span)) in classes.chunks_mut(cols).zip(spans).enumerate() {
            classes[span.clone()].fill(1);
            *span = self.blocks.span_above(self.floor, row, slice);
            self.voxels.classify(
                [span.start, row, slice],
                &self.stretches,
                &mut classes[span.clone()],
            );
        }
    }
}

struct Slice {
    classes: Vec<u8>,
    /// Outside these columns, a row's voxels are all in the first stretch.
    spans: Vec<Range<usize>>,
}

/// A bit for each of 64 cells in a row, from the classes that their 65 faces have.
fn cells_that_show(faces: &[u8]) -> u64 {
    /// Multiplying by this gathers the lowest bits of eight bytes in the highest byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut shows = [0; 64];
    for ((shows, left), right) in shows.iter_mut().zip(&faces[..64]).zip(&faces[1..65]) {
        *shows = u8::from(left & right == 0);
    }
    let eights = shows.as_chunks().0.iter().map(|&eight| u64::from_le_bytes(eight));
    eights.rfold(0, |bits, eight| bits << 8 | eight.wrapping_mul(GATHER) >> 56)
}
