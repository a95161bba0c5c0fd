//! A DICOM file's elements, through dicom-rs's lazy reader.
//!
//! Its eager reader allocates whatever length an element claims. This one keeps a few short values
//! that are asked for by tag and skips the rest, so a patient's name is never even held.

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use dicom_core::Tag;
use dicom_encoding::text::SpecificCharacterSet;
use dicom_encoding::transfer_syntax::{Codec, Endianness, TransferSyntax, TransferSyntaxIndex};
use dicom_parser::dataset::LazyDataToken as Token;
use dicom_parser::dataset::lazy_read::LazyDataSetReader;
use dicom_parser::{DynStatefulDecoder, StatefulDecode};
use dicom_transfer_syntax_registry::TransferSyntaxRegistry;
use dicom_transfer_syntax_registry::entries::{
    EXPLICIT_VR_LITTLE_ENDIAN, IMPLICIT_VR_LITTLE_ENDIAN,
};

use super::tags;
use crate::scan::BEST_DEFLATE_RATIO;
use crate::scan::format::dicom_start;

const MAX_VALUE_BYTES: u32 = 1 << 16;

#[derive(Default)]
pub enum Pixels {
    #[default]
    Missing,
    /// The length, as far as the file has it, and the bytes if they were asked for.
    Native(u64, Vec<u8>),
    /// Compressed pieces, if they were asked for.
    Fragments(Vec<Vec<u8>>),
}

#[derive(Default)]
pub struct Elements {
    values: HashMap<Tag, Vec<u8>>,
    pub big_endian: bool,
    pub pixels: Pixels,
}

impl Elements {
    /// Reads as far as it can, and up to `pixel_bytes` of the pixels if those are wanted. It returns
    /// `false` if the file is not DICOM. After an error, what came before that is still there.
    pub fn read(&mut self, path: &Path, pixel_bytes: Option<u64>) -> Result<bool, String> {
        let file = File::open(path).map_err(|error| error.to_string())?;
        let length = file.metadata().map_err(|error| error.to_string())?.len();
        let mut file = BufReader::with_capacity(1 << 14, file);
        let Some(start) = dicom_start(file.fill_buf().map_err(|error| error.to_string())?) else {
            return Ok(false);
        };
        file.consume(start);
        let left = length.saturating_sub(start as u64 + self.read_meta(&mut file)?);
        if !self.has(tags::TRANSFER_SYNTAX) {
            if start > 0 {
                return Err(damaged("its transfer syntax is missing"));
            }
            let next = file.fill_buf().map_err(damaged)?;
            let names_a_type =
                next.get(4..6).is_some_and(|vr| vr.iter().all(u8::is_ascii_uppercase));
            let uid = if names_a_type {
                EXPLICIT_VR_LITTLE_ENDIAN.uid()
            } else {
                IMPLICIT_VR_LITTLE_ENDIAN.uid()
            };
            self.values.insert(tags::TRANSFER_SYNTAX, uid.into());
        }
        let syntax = self.syntax()?;
        self.big_endian = syntax.endianness() == Endianness::Big;
        let (source, left): (Box<dyn Read>, _) = match syntax.codec() {
            Codec::Dataset(Some(inflate)) => {
                (inflate.adapt_reader(Box::new(file)), left.saturating_mul(BEST_DEFLATE_RATIO))
            }
            Codec::Dataset(None) => return Err(super::codec::unsupported(syntax)),
            _ => (Box::new(file), left),
        };
        let decoder =
            DynStatefulDecoder::new_with(source, syntax, SpecificCharacterSet::default(), 0)
                .map_err(damaged)?;
        self.read_data_set(LazyDataSetReader::new(decoder), left, pixel_bytes).map(|()| true)
    }

    /// Reads group 2, which is always explicit little-endian, and returns its length.
    fn read_meta(&mut self, file: &mut BufReader<File>) -> Result<u64, String> {
        let (syntax, mut length) = (EXPLICIT_VR_LITTLE_ENDIAN.erased(), 0);
        while file.fill_buf().map_err(damaged)?.starts_with(&[2, 0]) {
            let mut decoder =
                DynStatefulDecoder::new_with_ts(&mut *file, &syntax, 0).map_err(damaged)?;
            let header = decoder.decode_header().map_err(damaged)?;
            if header.len.0 > MAX_VALUE_BYTES {
                return Err(damaged(format_args!(
                    "element {} claims {} bytes",
                    header.tag, header.len.0
                )));
            }
            decoder
                .read_to(header.len.0, self.values.entry(header.tag).or_default())
                .map_err(damaged)?;
            length += decoder.position();
        }
        Ok(length)
    }

    fn read_data_set(
        &mut self,
        mut reader: LazyDataSetReader<impl StatefulDecode>,
        length: u64,
        pixel_bytes: Option<u64>,
    ) -> Result<(), String> {
        let mut depth = 0usize;
        while let Some(token) = reader.advance() {
            match token.map_err(damaged)? {
                Token::PixelSequenceStart if depth == 0 => {
                    let fragments =
                        pixel_bytes.map_or(Ok(Vec::new()), |_| read_fragments(&mut reader))?;
                    self.pixels = Pixels::Fragments(fragments);
                    break;
                }
                Token::SequenceStart { tag, len } => {
                    if depth == 0 && tags::WANTED.contains(&tag) && len.0 != 0 {
                        self.values.insert(tag, vec![1]);
                    }
                    depth += 1;
                }
                Token::PixelSequenceStart => depth += 1,
                Token::SequenceEnd => depth = depth.saturating_sub(1),
                Token::LazyValue { header, decoder }
                    if depth == 0 && header.tag == tags::PIXEL_DATA =>
                {
                    let present =
                        u64::from(header.len.0).min(length.saturating_sub(decoder.position()));
                    let (wanted, mut bytes) = (present.min(pixel_bytes.unwrap_or(0)), Vec::new());
                    bytes.try_reserve_exact(wanted as usize + 64).map_err(damaged)?;
                    decoder.read_to(wanted as u32, &mut bytes).map_err(damaged)?;
                    self.pixels = Pixels::Native(present, bytes);
                    break;
                }
                Token::LazyValue { header, decoder } => {
                    if decoder.position() + u64::from(header.len.0) > length {
                        return Err(damaged(format_args!(
                            "element {} runs past the end of the file",
                            header.tag
                        )));
                    }
                    if depth == 0
                        && tags::WANTED.contains(&header.tag)
                        && header.len.0 <= MAX_VALUE_BYTES
                    {
                        decoder.read_to(header.len.0, self.values.entry(header.tag).or_default())
                    } else {
                        decoder.skip_bytes(header.len.0)
                    }
                    .map_err(damaged)?;
                }
                other => other.skip().map_err(damaged)?,
            }
        }
        Ok(())
    }

    pub fn syntax(&self) -> Result<&'static TransferSyntax, String> {
        let uid = self.text(tags::TRANSFER_SYNTAX);
        TransferSyntaxRegistry.get(&uid).ok_or_else(|| {
            let uid = uid.replace(|c: char| !c.is_ascii_digit() && c != '.', "?");
            format!("is damaged, or is DICOM in transfer syntax {uid:.64}, which is not supported")
        })
    }

    pub fn has(&self, tag: Tag) -> bool {
        self.values.get(&tag).is_some_and(|value| !value.is_empty())
    }

    pub fn text(&self, tag: Tag) -> String {
        let bytes = self.values.get(&tag).map_or(&[][..], Vec::as_slice);
        String::from_utf8_lossy(bytes).trim_matches([' ', '\0']).to_owned()
    }

    pub fn short(&self, tag: Tag) -> Option<u16> {
        let bytes = *self.values.get(&tag)?.first_chunk()?;
        Some(if self.big_endian { u16::from_be_bytes(bytes) } else { u16::from_le_bytes(bytes) })
    }

    /// The numbers that an element spells out: none if it is missing.
    pub fn numbers(&self, tag: Tag) -> Result<Vec<f64>, String> {
        let text = self.text(tag);
        let number = |part: &str| part.trim().parse().ok().filter(|value: &f64| value.is_finite());
        let numbers: Option<_> = text.split_terminator('\\').map(number).collect();
        numbers.ok_or_else(|| damaged(format_args!("element {tag} does not hold numbers")))
    }

    /// Exactly `N` numbers, or `None` if the element is missing.
    pub fn exactly<const N: usize>(&self, tag: Tag) -> Result<Option<[f64; N]>, String> {
        let numbers = Some(self.numbers(tag)?).filter(|numbers| !numbers.is_empty());
        let wrong_count = |_| damaged(format_args!("element {tag} does not hold {N} numbers"));
        numbers.map(|numbers| numbers.try_into().map_err(wrong_count)).transpose()
    }

    /// The first number of an element that does no harm if it is unreadable.
    pub fn hint(&self, tag: Tag) -> Option<f64> {
        self.numbers(tag).ok()?.first().copied()
    }
}

/// The items of compressed pixel data but the first, which is only a table of offsets.
fn read_fragments(
    reader: &mut LazyDataSetReader<impl StatefulDecode>,
) -> Result<Vec<Vec<u8>>, String> {
    let mut items: Vec<Vec<u8>> = Vec::new();
    while let Some(Ok(token)) = reader.advance() {
        match (token, items.last_mut()) {
            (Token::ItemStart { .. }, _) => items.push(Vec::new()),
            (value @ Token::LazyItemValue { .. }, Some(item)) => {
                value.read_value_into(item).map_err(damaged)?;
            }
            (Token::SequenceEnd, _) => return Ok(items.into_iter().skip(1).collect()),
            _ => {}
        }
    }
    Err(damaged("its compressed pixels are cut off"))
}

pub fn damaged(cause: impl std::fmt::Display) -> String {
    format!("is damaged or cut off ({cause}); copy or export it again")
}
