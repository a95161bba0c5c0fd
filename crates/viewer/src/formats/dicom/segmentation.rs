//! A DICOM segmentation (PS3.3 C.8.20): binary, fractional or a label map.

use hw6_graphics::Color;
use itertools::Itertools;

use super::elements::Elements;
use super::frame_elements::FrameElements;
use super::guard::without_panic;
use super::images::Image;
use super::parser::Parser;
use super::segment_grid::{Lattice, place};
use super::stored_frames::StoredFrames;
use super::tags;
use crate::scan::memory::{check_room, with_margin};
use crate::scan::{
    Acquisition, Details, Fault, Label, LabelTable, Note, Progress, Tracing, equal_runs,
};

/// `parser` has read `elements`, and is at the pixels.
pub fn read(
    frames: &[Image],
    elements: &Elements,
    parser: Parser,
    scan: Option<Lattice>,
    mut details: Details,
    progress: &Progress,
) -> Result<Acquisition, Fault> {
    let (lattice, corners) = place(frames, scan)?;
    let mut table = table_of(elements);
    let kind = elements.text(tags::SEGMENTATION_TYPE);
    let least = match kind.as_str() {
        "LABELMAP" => 0,
        "BINARY" => 1,
        "FRACTIONAL" => {
            details.notes.push(Note::remark("A voxel is in a fractional segment from one half up"));
            elements.short(tags::GREATEST_FRACTION).unwrap_or(255).div_ceil(2).max(1)
        }
        _ => return Err(Fault::damaged("its segmentation type is unknown")),
    };
    // A label map may give its background another number than 0. A segment 0 then takes that one.
    let background =
        elements.short(tags::PADDING_VALUE).filter(|_| kind == "LABELMAP").unwrap_or(0);
    table.labels.remove(&background.into());
    if let Some(zero) = table.labels.remove(&0) {
        table.labels.insert(background.into(), zero);
    }

    let (mut pixels, mut tracing) =
        (Pixels::new(&frames[0], parser)?, Tracing::new(lattice.shape)?);
    progress.begin(frames.len());
    for (image, [left, top, slice]) in frames.iter().zip(corners) {
        let segment =
            (kind != "LABELMAP").then(|| segment_of(elements, image.frame, &table)).transpose()?;
        for (row, values) in (top..).zip(pixels.next_frame(image)?.chunks(image.size[0])) {
            for (cols, value) in
                equal_runs(values).filter(|&(_, value)| value >= least && value != background)
            {
                tracing.add(
                    segment.unwrap_or(if value == 0 { background } else { value }.into()),
                    left + cols.start..left + cols.end,
                    row,
                    slice,
                )?;
            }
        }
        progress.go_on()?;
        progress.advance(1);
    }
    Ok(Acquisition::of_segments(tracing.finish(table)?, lattice.geometry, details))
}

fn table_of(file: &Elements) -> LabelTable {
    let labelled = |segment: &Elements| {
        let name = Some(segment.words(tags::SEGMENT_LABEL, file)).filter(|name| !name.is_empty());
        let color = segment.shorts(tags::SEGMENT_COLOR).try_into().ok().map(from_cielab);
        Some((segment.short(tags::SEGMENT_NUMBER)?.into(), Label { name, color }))
    };
    LabelTable {
        labels: file.items(tags::SEGMENTS).iter().filter_map(labelled).collect(),
        ..LabelTable::default()
    }
}

fn segment_of(file: &Elements, frame: usize, table: &LabelTable) -> Result<i64, Fault> {
    let said = FrameElements::new(file, frame)
        .with(tags::REFERENCED_SEGMENT)
        .short(tags::REFERENCED_SEGMENT);
    let segment = said.map(i64::from).or(table.labels.keys().copied().exactly_one().ok());
    let segment = segment.filter(|segment| table.labels.contains_key(segment));
    segment.ok_or_else(|| {
        Fault::damaged(format_args!("its frame {} is of none of its segments", frame + 1))
    })
}

/// PS3.3 C.10.7.1.1 scales each part to 16 bits. White is that of sRGB, as the tools that write it take it.
fn from_cielab(parts: [u16; 3]) -> Color {
    let [lightness, a, b] = parts.map(|part| f64::from(part) / 65535.0);
    let middle = (100.0 * lightness + 16.0) / 116.0;
    let roots =
        [middle + (255.0 * a - 128.0) / 500.0, middle, middle - (255.0 * b - 128.0) / 200.0];
    let [x, y, z] = roots.map(|root| {
        if root > 6.0 / 29.0 { root.powi(3) } else { (root - 4.0 / 29.0) * 108.0 / 841.0 }
    });
    let (x, z) = (0.950_47 * x, 1.088_83 * z);
    let linear = [
        3.2406 * x - 1.5372 * y - 0.4986 * z,
        -0.9689 * x + 1.8758 * y + 0.0415 * z,
        0.0557 * x - 0.2040 * y + 1.0570 * z,
    ];
    let encoded = |light: f64| {
        if light > 0.003_130_8 { 1.055 * light.powf(1.0 / 2.4) - 0.055 } else { 12.92 * light }
    };
    let [red, green, blue] = linear.map(|light| (255.0 * encoded(light)).round() as u8);
    Color::rgb(red, green, blue)
}

/// Reads the frames in their order.
struct Pixels {
    source: Source,
    values: Vec<u16>,
}

enum Source {
    /// Frames follow one another bit after bit, lowest first, so one may end within a byte.
    Bits(Parser),
    Bytes(StoredFrames),
}

impl Pixels {
    fn new(first: &Image, parser: Parser) -> Result<Self, Fault> {
        let source = match first.file.encoding.bits.allocated {
            1 => Source::Bits(parser),
            8 | 16 if first.file.encoding.samples == 1 => {
                Source::Bytes(StoredFrames::of(&first.file)?)
            }
            _ => return Err(Fault::damaged("its pixels are not of 1, 8 or 16 bits")),
        };
        Ok(Self { source, values: Vec::new() })
    }

    fn next_frame(&mut self, image: &Image) -> Result<&[u16], Fault> {
        let count = image.size[0] * image.size[1];
        self.values.drain(..count.min(self.values.len()));
        match &mut self.source {
            Source::Bits(parser) => {
                let bytes =
                    parser.read_bytes(count.saturating_sub(self.values.len()).div_ceil(8) as u64)?;
                check_room(with_margin(2 * count))?;
                let start = self.values.len();
                self.values.resize(start + 8 * bytes.len(), 0);
                for (values, byte) in
                    self.values[start..].chunks_mut(8).zip(bytes).filter(|&(_, byte)| byte != 0)
                {
                    (0..).zip(values).for_each(|(bit, value)| *value = u16::from(byte >> bit & 1));
                }
            }
            Source::Bytes(stored) => {
                let frame = without_panic(|| stored.decode(&image.file, image.frame))?;
                check_room(with_margin(2 * count))?;
                let samples =
                    frame.bytes.chunks_exact(usize::from(frame.encoding.bits.allocated / 8).max(1));
                let value = |bytes: &[u8]| {
                    u16::from_le_bytes([bytes[0], bytes.get(1).copied().unwrap_or(0)])
                };
                self.values.extend(samples.take(count).map(value));
            }
        }
        self.values.get(..count).ok_or_else(|| Fault::damaged("a frame is too short"))
    }
}
