//! The built-in font as PDF's Type 3 fonts, whose glyphs are drawings.
//!
//! A font has 256 codes, which are given out as characters are first used. Text is written as
//! those codes in hexadecimal, so nothing in it can be taken for PDF's own syntax.

use itertools::Itertools;

use super::document::{Document, number, path};
use crate::text::Outline;
use crate::{Point, TextStyle, has_glyph};

const CODES: usize = 256;
/// Glyphs are drawn in thousandths of the font's size, as readers expect.
const UNITS: f64 = 1000.0;

/// Each character that has been used, and whether it was bold.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Fonts(Vec<(char, bool)>);

impl Fonts {
    /// The operators that show `text`.
    pub fn show(&mut self, text: &str, style: TextStyle) -> String {
        let drawable =
            text.chars().map(|c| if has_glyph(c) { c } else { char::REPLACEMENT_CHARACTER });
        let indices =
            drawable.map(|character| self.index_of((character, style.bold))).collect_vec();
        let run = |indices: &[usize]| {
            let codes = indices.iter().map(|index| format!("{:02x}", index % CODES)).join("");
            format!("/F{} {} Tf <{codes}> Tj", indices[0] / CODES, number(style.size))
        };
        indices.chunk_by(|a, b| a / CODES == b / CODES).map(run).join(" ")
    }

    fn index_of(&mut self, glyph: (char, bool)) -> usize {
        if !self.0.contains(&glyph) {
            self.0.push(glyph);
        }
        self.0.iter().position(|&used| used == glyph).unwrap_or(0)
    }

    /// Adds the fonts, and returns their entries for the page's resources.
    pub fn add_to(&self, document: &mut Document) -> String {
        let entry = |(index, glyphs)| format!("/F{index} {} 0 R", add_font(glyphs, document));
        self.0.chunks(CODES).enumerate().map(entry).join(" ")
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
        let drawing =
            document.add_stream(&format!("{width} 0 d0 1 J 1 j {line_width} w\n{strokes}"));
        names.push(format!("/g{code}"));
        drawings.push(format!("/g{code} {drawing} 0 R"));
        widths.push(width);
        meanings
            .push(format!("1 beginbfchar <{code:02x}> <{:04x}> endbfchar", u32::from(character)));
    }
    let to_unicode = document.add_stream(&format!(
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap /CMapName /Text def /CMapType 2 def\n\
         1 begincodespacerange <00> <ff> endcodespacerange\n{}\n\
         endcmap CMapName currentdict /CMap defineresource pop end end",
        meanings.join("\n")
    ));
    document.add(&format!(
        "<< /Type /Font /Subtype /Type3 /FontBBox [-100 -300 1100 1100] /FontMatrix [0.001 0 0 0.001 0 0] \
         /FirstChar 0 /LastChar {} /Widths [{}] /Encoding << /Differences [0 {}] >> /CharProcs << {} >> \
         /Resources << >> /ToUnicode {to_unicode} 0 R >>",
        glyphs.len() - 1,
        widths.iter().join(" "),
        names.join(" "),
        drawings.join(" ")
    ))
}
