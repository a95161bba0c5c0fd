//! Walks a file with dicom-rs's decoders of element headers, as far as its pixels.
//!
//! That crate's eager reader allocates whatever length an element claims. This one keeps the few
//! short values that are asked for by tag, and skips the rest.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use dicom_core::{DataElementHeader, Tag, VR};
use dicom_encoding::transfer_syntax::{
    Codec, DynDecoder, Endianness, TransferSyntax, TransferSyntaxIndex,
};
use dicom_transfer_syntax_registry::TransferSyntaxRegistry;
use dicom_transfer_syntax_registry::entries::{
    EXPLICIT_VR_LITTLE_ENDIAN, IMPLICIT_VR_LITTLE_ENDIAN,
};

use super::elements::Elements;
use super::tags;
use crate::formats::gzip::BEST_RATIO;
use crate::formats::signatures::dicom_start;
use crate::formats::stamp::Stamp;
use crate::scan::memory::check_room;
use crate::scan::{ErrorKind, Fault};

/// A lookup table of 65,536 entries is the longest value that is kept.
const MAX_VALUE_BYTES: u32 = 1 << 18;
const MAX_DEPTH: usize = 64;
const MAX_ITEMS: usize = 1 << 21;

pub const DECOMPRESS: &str = "decompress it, with gdcmconv --raw for example";

/// How a file holds its pixels.
#[derive(Clone, Copy, PartialEq)]
pub enum PixelData {
    Missing,
    Native {
        /// As far as the file has them.
        bytes: u64,
        /// Whether they are written as 16-bit words, whose bytes a big-endian file swaps.
        in_words: bool,
        is_float: bool,
    },
    Fragments,
}

pub struct Parser {
    source: Source,
    pub syntax: &'static TransferSyntax,
    pub pixels: PixelData,
    pub stamp: Stamp,
    items: usize,
    extras: Extras,
}

/// Which elements are kept, beside those that always are.
#[derive(Clone, Copy)]
pub struct Extras {
    pub values: fn(Tag) -> bool,
    pub sequences: fn(Tag) -> bool,
}

impl Extras {
    pub const NONE: Self = Self { values: |_| false, sequences: |_| false };
    pub const PROTOCOL: Self =
        Self { values: tags::is_protocol_value, sequences: tags::is_protocol_sequence };
    pub const REGIONS: Self =
        Self { values: tags::is_region_value, sequences: tags::is_region_sequence };
}

/// The bytes after the file's own header.
struct Source {
    reader: Box<dyn Read>,
    position: u64,
    /// The most that there can be.
    length: u64,
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.reader.read(buffer)?;
        self.position += length as u64;
        Ok(length)
    }
}

/// How the elements at one level are written.
struct Dialect {
    decoder: DynDecoder<Source>,
    big_endian: bool,
}

impl Dialect {
    fn of(syntax: &TransferSyntax) -> Result<Self, Fault> {
        let decoder = syntax.decoder_for().ok_or_else(|| unsupported_syntax(syntax))?;
        Ok(Self { decoder, big_endian: syntax.endianness() == Endianness::Big })
    }
}

pub fn unsupported_syntax(syntax: &TransferSyntax) -> Fault {
    Fault::unsupported(format_args!("compressed as {}", syntax.name()), DECOMPRESS)
}

impl Parser {
    /// Reads up to the first byte of the pixels, or gives `None` if the file is not DICOM. After a
    /// fault, `elements` still has what came before that.
    pub fn open(path: &Path, elements: &mut Elements) -> Result<Option<Self>, Fault> {
        Self::open_keeping(path, elements, Extras::NONE)
    }

    pub fn open_keeping(
        path: &Path,
        elements: &mut Elements,
        extras: Extras,
    ) -> Result<Option<Self>, Fault> {
        let file = File::open(path)?;
        let stamp = Stamp::new(&file.metadata()?);
        let mut file = BufReader::with_capacity(1 << 14, file);
        let Some(start) = dicom_start(file.fill_buf()?) else { return Ok(None) };
        file.consume(start);
        let left = stamp.length.saturating_sub(start as u64 + read_meta(&mut file, elements)?);
        let has_vr =
            file.fill_buf()?.get(4..6).is_none_or(|vr| vr.iter().all(u8::is_ascii_uppercase));
        let syntax = if elements.has(tags::TRANSFER_SYNTAX) {
            known_syntax(&elements.text(tags::TRANSFER_SYNTAX))?
        } else if start > 0 {
            return Err(Fault::damaged("its transfer syntax is missing"));
        } else if has_vr {
            known_syntax(EXPLICIT_VR_LITTLE_ENDIAN.uid())?
        } else {
            known_syntax(IMPLICIT_VR_LITTLE_ENDIAN.uid())?
        };
        // Some writers name an explicit syntax and then leave out the VRs that PS3.5 7.1.2 calls for.
        let is_plain = syntax.endianness() == Endianness::Little
            && !matches!(syntax.codec(), Codec::Dataset(_));
        let dialect = match is_plain && !has_vr {
            true => Dialect::of(&IMPLICIT_VR_LITTLE_ENDIAN.erased())?,
            false => Dialect::of(syntax)?,
        };
        let (reader, length): (Box<dyn Read>, _) = match syntax.codec() {
            Codec::Dataset(Some(inflate)) => {
                let inflated = BufReader::new(inflate.adapt_reader(Box::new(file)));
                (Box::new(inflated), left.saturating_mul(BEST_RATIO))
            }
            Codec::Dataset(None) => return Err(unsupported_syntax(syntax)),
            _ => (Box::new(file), left),
        };
        let source = Source { reader, position: 0, length };
        let mut parser =
            Self { source, syntax, pixels: PixelData::Missing, stamp, items: 0, extras };
        parser.read_elements(&dialect, None, Some(elements), 0)?;
        Ok(Some(parser))
    }

    /// Reads a data set or an item, up to `end` or its delimiter, and keeps it if `into` is given.
    fn read_elements(
        &mut self,
        dialect: &Dialect,
        end: Option<u64>,
        mut into: Option<&mut Elements>,
        depth: usize,
    ) -> Result<(), Fault> {
        while end.is_none_or(|end| self.source.position < end) {
            let start = self.source.position;
            let header = match self.header(dialect) {
                Err(_) if depth == 0 && self.source.position == start => break,
                header => header?,
            };
            let tag = header.tag;
            if tag == tags::ITEM_END && depth > 0 {
                break;
            }
            if depth == 0 && [tags::PIXELS, tags::FLOAT_PIXELS, tags::DOUBLE_PIXELS].contains(&tag)
            {
                self.pixels =
                    header.len.get().map_or(PixelData::Fragments, |bytes| PixelData::Native {
                        bytes: u64::from(bytes).min(self.source.left()),
                        in_words: header.vr == VR::OW,
                        is_float: tag != tags::PIXELS,
                    });
                break;
            }
            let kept = into.as_deref_mut();
            match (header.len.get(), kept) {
                (_, Some(kept)) if self.keeps_sequence(tag) => {
                    let items = self.read_sequence(dialect, header, true, depth)?;
                    kept.sequences.push((tag, items));
                }
                (Some(length), Some(kept))
                    if tag == tags::CONTOUR_DATA && self.keeps_value(tag) =>
                {
                    kept.values.push((tag, self.read_bytes(length.into())?));
                }
                (None, _) => drop(self.read_sequence(dialect, header, false, depth)?),
                (Some(length @ ..=MAX_VALUE_BYTES), Some(kept))
                    if self.keeps_value(tag) && !kept.values.iter().any(|(old, _)| *old == tag) =>
                {
                    let mut bytes = self.read_bytes(length.into())?;
                    if dialect.big_endian {
                        bytes.chunks_mut(number_width(header.vr)).for_each(<[u8]>::reverse);
                    }
                    kept.values.push((tag, bytes));
                }
                (Some(length), _) => self.skip(length.into())?,
            }
        }
        Ok(())
    }

    fn keeps_sequence(&self, tag: Tag) -> bool {
        tags::is_wanted_sequence(tag) || (self.extras.sequences)(tag)
    }

    fn keeps_value(&self, tag: Tag) -> bool {
        tags::is_wanted_value(tag) || (self.extras.values)(tag)
    }

    fn read_sequence(
        &mut self,
        dialect: &Dialect,
        sequence: DataElementHeader,
        is_kept: bool,
        depth: usize,
    ) -> Result<Vec<Elements>, Fault> {
        if depth > MAX_DEPTH {
            return Err(Fault::damaged("its sequences are nested without end"));
        }
        // Inside a sequence of unknown type, elements are always implicit and little-endian.
        let implicit =
            (sequence.vr == VR::UN).then(|| Dialect::of(&IMPLICIT_VR_LITTLE_ENDIAN.erased()));
        let implicit = implicit.transpose()?;
        let dialect = implicit.as_ref().unwrap_or(dialect);
        let end = self.end_of(sequence);
        let mut items = Vec::new();
        while end.is_none_or(|end| self.source.position < end) {
            let header = self.header(dialect)?;
            match (header.tag, header.len.get()) {
                (tags::SEQUENCE_END, _) => break,
                (tags::ITEM_END, _) => {}
                (tags::ITEM, Some(length)) if !is_kept => self.skip(length.into())?,
                (tags::ITEM, _) => {
                    let mut item = is_kept.then(Elements::default);
                    self.read_elements(dialect, self.end_of(header), item.as_mut(), depth + 1)?;
                    self.items += usize::from(is_kept);
                    items.extend(item);
                }
                _ => {
                    return Err(Fault::damaged(format_args!(
                        "sequence {} is broken",
                        sequence.tag
                    )));
                }
            }
            if self.items > MAX_ITEMS {
                let cause = format!("is over the limit of {MAX_ITEMS} items in its header");
                return Err(Fault::new(ErrorKind::TooLarge, cause));
            }
        }
        Ok(items)
    }

    fn header(&mut self, dialect: &Dialect) -> Result<DataElementHeader, Fault> {
        let decoded = dialect.decoder.decode_header(&mut self.source);
        decoded.map(|(header, _)| header).map_err(|_| Fault::damaged("it ends within an element"))
    }

    fn end_of(&self, header: DataElementHeader) -> Option<u64> {
        header.len.get().map(|length| self.source.position + u64::from(length))
    }

    fn skip(&mut self, length: u64) -> Result<(), Fault> {
        if length > self.source.left()
            || io::copy(&mut (&mut self.source).take(length), &mut io::sink())? < length
        {
            return Err(overrun());
        }
        Ok(())
    }

    /// The next bytes: of a value, or of native pixels.
    pub fn read_bytes(&mut self, length: u64) -> Result<Vec<u8>, Fault> {
        if length > self.source.left() {
            return Err(overrun());
        }
        if length > 1 << 24 {
            check_room(length as usize)?;
        }
        let mut bytes = vec![0; length as usize];
        self.source.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    /// How far into its file it has read, unless the data set is deflated.
    pub fn position_in_file(&self) -> Option<u64> {
        let is_deflated = matches!(self.syntax.codec(), Codec::Dataset(_));
        (!is_deflated).then(|| self.stamp.length - self.source.left())
    }
}

impl Source {
    fn left(&self) -> u64 {
        self.length.saturating_sub(self.position)
    }
}

pub fn overrun() -> Fault {
    Fault::damaged("an element runs past the end of the file")
}

fn number_width(vr: VR) -> usize {
    match vr {
        VR::US | VR::SS | VR::OW | VR::AT => 2,
        VR::UL | VR::SL | VR::FL => 4,
        VR::FD => 8,
        _ => 1,
    }
}

/// Reads group 2, which is always explicit little-endian, and returns its length.
fn read_meta(file: &mut BufReader<File>, elements: &mut Elements) -> Result<u64, Fault> {
    let syntax = EXPLICIT_VR_LITTLE_ENDIAN.erased();
    let decoder =
        syntax.decoder_for::<BufReader<File>>().ok_or_else(|| unsupported_syntax(&syntax))?;
    let mut length = 0;
    while file.fill_buf()?.starts_with(&[2, 0]) {
        let (header, header_bytes) = decoder.decode_header(file).map_err(|_| overrun())?;
        if header.len.0 > MAX_VALUE_BYTES {
            return Err(overrun());
        }
        let mut bytes = vec![0; header.len.0 as usize];
        file.read_exact(&mut bytes)?;
        length += (header_bytes + bytes.len()) as u64;
        if tags::is_wanted_value(header.tag) && elements.values.len() < 2 {
            elements.values.push((header.tag, bytes));
        }
    }
    Ok(length)
}

fn known_syntax(uid: &str) -> Result<&'static TransferSyntax, Fault> {
    let is_uid = uid.len() <= 64 && uid.chars().all(|c| c.is_ascii_digit() || c == '.');
    TransferSyntaxRegistry.get(uid).ok_or_else(|| match is_uid {
        true => Fault::unsupported(format_args!("DICOM in transfer syntax {uid}"), DECOMPRESS),
        false => Fault::damaged("its transfer syntax is unreadable"),
    })
}
