//! The back end that writes one page of PDF.

mod document;
mod fonts;

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::Path;

use itertools::Itertools;

use crate::text::{self, Outline};
use crate::{Align, Canvas, Color, Paper, Point, Rect, Size, Stroke, TextStyle, Vector};
use crate::{clip, file, outline};
use document::{Document, number};
use fonts::Fonts;

/// Readers use limited precision, so a line that reaches further off the page than this is written
/// as clipped polygons.
const SAFE_MARGIN: f64 = 8192.0;

/// A page to print. Its coordinates are points, of 1/72 inch.
///
/// Text can be selected and searched. It is in the built-in font, which the file carries, so it
/// holds only what [`has_glyph`](crate::has_glyph) allows.
#[derive(Clone, Debug, PartialEq)]
pub struct Pdf {
    size: Size,
    /// The page's operators, with y down as on every canvas.
    content: String,
    fonts: Fonts,
    opacities: BTreeSet<u8>,
}

impl Pdf {
    /// A blank page.
    pub fn new(paper: Paper) -> Self {
        Self {
            size: paper.size(),
            content: String::new(),
            fonts: Fonts::default(),
            opacities: BTreeSet::new(),
        }
    }

    /// Writes the document.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_pdf(&self, mut out: impl Write) -> io::Result<()> {
        let Size { width, height } = self.size;
        let mut document = Document::new();
        let fonts = self.fonts.add_to(&mut document);
        let state = |&alpha: &u8| {
            format!("/A{alpha} << /ca {0} /CA {0} >>", number(f64::from(alpha) / 255.0))
        };
        let states = self.opacities.iter().map(state).join(" ");
        let content =
            document.add_stream(&format!("1 0 0 -1 0 {height} cm 1 J 1 j\n{}", self.content));
        let pages = document.next_number() + 1;
        let page = document.add(&format!(
            "<< /Type /Page /Parent {pages} 0 R /MediaBox [0 0 {width} {height}] /Contents {content} 0 R \
             /Resources << /Font << {fonts} >> /ExtGState << {states} >> >> >>"
        ));
        document.add(&format!("<< /Type /Pages /Kids [{page} 0 R] /Count 1 >>"));
        let root = document.add(&format!("<< /Type /Catalog /Pages {pages} 0 R >>"));
        out.write_all(document.finish(root).as_bytes())
    }

    /// Saves the document. A failure leaves any old file whole.
    ///
    /// # Errors
    /// If the file cannot be written, or its name ends with `.png` or `.svg`.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        file::save(path.as_ref(), "pdf", |out| self.write_pdf(out))
    }

    /// Adds `operators`, which paint in `color`.
    fn add(&mut self, color: Color, operators: &str) {
        let rgb = color.to_rgb().map(|channel| number(f64::from(channel) / 255.0)).iter().join(" ");
        let mut state = String::new();
        if color.alpha() < u8::MAX {
            self.opacities.insert(color.alpha());
            state = format!("/A{} gs ", color.alpha());
        }
        self.content += &format!("q {state}{rgb} rg {rgb} RG {operators} Q\n");
    }

    /// Adds text that runs along `direction` and shows within `visible`, were it level.
    fn add_text(
        &mut self,
        text: &str,
        anchor: Point,
        style: TextStyle,
        direction: Vector,
        visible: Rect,
    ) {
        let Some(origin) = style.origin(text, anchor, visible) else { return };
        let width = style.size * text.chars().map(Outline::advance).sum::<f64>();
        let back = match style.align {
            Align::Left => 0.0,
            Align::Center => width / 2.0,
            Align::Right => width,
        };
        let down = direction.perpendicular();
        let start = anchor - direction * back + down * (origin.y - anchor.y);
        let matrix = [direction.x, direction.y, -down.x, -down.y, start.x, start.y].map(number);
        let shown = self.fonts.show(text, style);
        self.add(style.color, &format!("BT {} Tm {shown} ET", matrix.iter().join(" ")));
    }
}

impl Canvas for Pdf {
    fn size(&self) -> Size {
        self.size
    }

    fn fill_polygon(&mut self, points: &[Point], color: Color) {
        if Rect::around(points).is_some_and(|bounds| bounds.overlaps(self.bounds())) {
            let points = clip::polygon(points, self.bounds().inflated(1.0));
            if points.len() >= 3 {
                self.add(color, &format!("{} f", document::path(&points)));
            }
        }
    }

    fn stroke_path(&mut self, points: &[Point], stroke: Stroke) {
        for run in outline::unbroken(points) {
            let bounds = Rect::around(run).unwrap_or_default().inflated(stroke.width);
            if !self.bounds().inflated(SAFE_MARGIN).encloses(bounds) || run.iter().all_equal() {
                outline::stroke_path(self, run, stroke);
            } else if stroke.is_drawable() && bounds.overlaps(self.bounds()) {
                self.add(
                    stroke.color,
                    &format!("{} w {} S", number(stroke.width), document::path(run)),
                );
            }
        }
    }

    fn draw_text(&mut self, text: &str, anchor: Point, style: TextStyle) {
        if style.size > SAFE_MARGIN {
            return outline::draw_text(self, text, anchor, style);
        }
        self.add_text(text, anchor, style, Vector::new(1.0, 0.0), self.bounds());
    }

    fn draw_text_upward(&mut self, text: &str, anchor: Point, style: TextStyle) {
        let visible = text::turned_level(self.bounds(), anchor);
        self.add_text(text, anchor, style, Vector::new(0.0, -1.0), visible);
    }
}
