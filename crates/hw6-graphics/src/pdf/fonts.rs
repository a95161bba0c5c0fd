//! A page's fonts: Helvetica, or the built-in one as Type 3 fonts, whose glyphs are drawings.
//!
//! A Type 3 font has 256 codes, which are given out as characters are first used. Text is written as
//! those codes in hexadecimal, so nothing in it can be taken for PDF's own syntax.

use itertools::Itertools;

use super::document::{Document, number, path};
use super::helvetica;
use crate::text::Outline;
use crate::{Point, TextStyle, has_glyph};

const CODES: usize = 256;
/// Glyphs are drawn in thousandths of the font's size, as readers expect.
const UNITS: f64 = 1000.0;
/// It holds every glyph. Declaring it with `d1` says that a glyph takes the text's colour.
const GLYPH_BOX: &str = "-200 -400 1200 1200";

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Fonts {
    /// Whether Helvetica is used for the characters that it has.
    pub prefers_helvetica: bool,
    /// Whether it has been used plain, and bold.
    has_helvetica: [bool; 2],
    /// Each character that has been drawn in the built-in font, and whether it was bold.
    glyphs: Vec<(char, bool)>,
}

impl Fonts {
    /// The operators that show `text`.
    pub fn show(&mut self, text: &str, style: TextStyle) -> String {
        let codes =
            text.chars().map(|character| self.font_and_code(character, style.bold)).collect_vec();
        let run = |run: &[(String, u8)]| {
            let codes = run.iter().map(|(_, code)| format!("{code:02x}")).join("");
            format!("/{} {} Tf <{codes}> Tj", run[0].0, number(style.size))
        };
        codes.chunk_by(|a, b| a.0 == b.0).map(run).join(" ")
    }

    pub fn width(&self, text: &str, style: TextStyle) -> f64 {
        let advance = |character| match self.helvetica_code(character) {
            Some(_) => helvetica::advance(character, style.bold),
            None => Outline::advance(character),
        };
        style.size * text.chars().map(advance).sum::<f64>()
    }

    fn helvetica_code(&self, character: char) -> Option<u8> {
        helvetica::code(character).filter(|_| self.prefers_helvetica)
    }

    fn font_and_code(&mut self, character: char, is_bold: bool) -> (String, u8) {
        if let Some(code) = self.helvetica_code(character) {
            self.has_helvetica[usize::from(is_bold)] = true;
            return (format!("H{}", u8::from(is_bold)), code);
        }
        let glyph =
            (if has_glyph(character) { character } else { char::REPLACEMENT_CHARACTER }, is_bold);
        let index = self.glyphs.iter().position(|&used| used == glyph).unwrap_or_else(|| {
            self.glyphs.push(glyph);
            self.glyphs.len() - 1
        });
        (format!("F{}", index / CODES), (index % CODES) as u8)
    }

    /// Adds the fonts, and returns their entries for the page's resources.
    pub fn add_to(&self, document: &mut Document) -> String {
        let entry = |(index, glyphs)| format!("/F{index} {} 0 R", add_font(glyphs, document));
        let mut entries = self.glyphs.chunks(CODES).enumerate().map(entry).collect_vec();
        for weight in self.has_helvetica.iter().positions(|&is_used| is_used) {
            let (name, differences) =
                (["Helvetica", "Helvetica-Bold"][weight], helvetica::DIFFERENCES);
            let font = document.add(&format!(
                "<< /Type /Font /Subtype /Type1 /BaseFont /{name} \
                 /Encoding << /BaseEncoding /WinAnsiEncoding /Differences [{differences}] >> >>"
            ));
            entries.push(format!("/H{weight} {font} 0 R"));
        }
        entries.join(" ")
    }
}

fn add_font(glyphs: &[(char, bool)], document: &mut Document) -> usize {
    let (mut names, mut drawings, mut widths, mut meanings) = (vec![], vec![], vec![], vec![]);
    for (code, &(character, bold)) in glyphs.iter().enumerate() {
        let Outline { paths, line_width } = Outline::of(character, bold);
        let width = number(Outline::advance(character) * UNITS);
        let scaled = |points: &Vec<Point>| {
            path(
                &points
                    .iter()
                    .map(|p| Point::new((p.x * UNITS).round(), (p.y * UNITS).round()))
                    .collect_vec(),
            )
        };
        let strokes = paths.iter().map(|points| scaled(points) + " S").join("\n");
        let line_width = number(line_width * UNITS);
        let drawing = document.add_stream(
            "",
            format!("{width} 0 {GLYPH_BOX} d1 1 J 1 j [] 0 d {line_width} w\n{strokes}"),
        );
        names.push(format!("/g{code}"));
        drawings.push(format!("/g{code} {drawing} 0 R"));
        widths.push(width);
        meanings
            .push(format!("1 beginbfchar <{code:02x}> <{:04x}> endbfchar", u32::from(character)));
    }
    let to_unicode = document.add_stream("", format!(
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap /CMapName /Text def /CMapType 2 def\n\
         1 begincodespacerange <00> <ff> endcodespacerange\n{}\n\
         endcmap CMapName currentdict /CMap defineresource pop end end",
        meanings.join("\n")
    ));
    document.add(&format!(
        "<< /Type /Font /Subtype /Type3 /FontBBox [{GLYPH_BOX}] /FontMatrix [0.001 0 0 0.001 0 0] \
         /FirstChar 0 /LastChar {} /Widths [{}] /Encoding << /Differences [0 {}] >> /CharProcs << {} >> \
         /Resources << >> /ToUnicode {to_unicode} 0 R >>",
        glyphs.len() - 1,
        widths.iter().join(" "),
        names.join(" "),
        drawings.join(" ")
    ))
}
