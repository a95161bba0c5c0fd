//! The back end that writes PDF.

mod document;
mod fonts;
mod helvetica;

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::Path;

use itertools::Itertools;

use crate::{
    Align, Canvas, Color, Paper, PictureSizeError, Pixmap, Point, Rect, Size, Stroke, TextStyle,
    Vector,
};
use crate::{clip, file, outline, picture_size, polyline, text};
use document::{Document, number};
use fonts::Fonts;

/// Pages to print. Their coordinates are points, of 1/72 inch, unless another resolution is given.
///
/// Text can be selected and searched. It is in the built-in font, which the file carries, so it
/// holds only what [`has_glyph`](crate::has_glyph) allows.
#[derive(Clone, Debug, PartialEq)]
pub struct Pdf {
    size: Size,
    /// Points to one of the canvas's units.
    scale: f64,
    /// The operators of the pages that are finished, and of this one, with y down as on every canvas.
    pages: Vec<String>,
    content: String,
    fonts: Fonts,
    opacities: BTreeSet<u8>,
    /// The size and the deflated rows of each.
    images: Vec<(Size, Vec<u8>)>,
}

impl Pdf {
    /// A blank page.
    pub fn new(paper: Paper) -> Self {
        let (pages, content, fonts, opacities, images) = Default::default();
        Self { size: paper.size(), scale: 1.0, pages, content, fonts, opacities, images }
    }

    /// A blank page of so many pixels, which prints at `dpi` of them an inch.
    ///
    /// # Errors
    /// If a side is 0 or more than [`MAX_PICTURE_SIDE`](crate::MAX_PICTURE_SIDE).
    pub fn with_dpi(width: usize, height: usize, dpi: f64) -> Result<Self, PictureSizeError> {
        picture_size::check(width, height)?;
        Ok(Self {
            size: Size::new(width as f64, height as f64),
            scale: 72.0 / dpi,
            ..Self::new(Paper::A4)
        })
    }

    /// Sets later text in Helvetica, as journals ask. Letters that it lacks stay in the built-in font.
    #[must_use]
    pub fn in_helvetica(mut self) -> Self {
        self.fonts.prefers_helvetica = true;
        self
    }

    /// Finishes this page. What is drawn next goes on a new one.
    pub fn next_page(&mut self) {
        self.pages.push(std::mem::take(&mut self.content));
    }

    /// Writes the document.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_pdf(&self, mut out: impl Write) -> io::Result<()> {
        let (scale, mut document) = (self.scale, Document::new());
        let [width, height] = [self.size.width, self.size.height].map(|side| number(side * scale));
        let resources = self.add_resources(&mut document);
        let count = self.pages.len() + 1;
        let tree = document.next_number() + 2 * count;
        let add_page = |content: &String| {
            let content = format!("{scale:.9} 0 0 -{scale:.9} 0 {height} cm 1 J 1 j\n{content}");
            let content = document.add_stream("", content);
            let page = document.add(&format!(
                "<< /Type /Page /Parent {tree} 0 R /MediaBox [0 0 {width} {height}] /Contents {content} 0 R \
                 /Resources {resources} 0 R >>"
            ));
            format!("{page} 0 R")
        };
        let pages = self.pages.iter().chain([&self.content]).map(add_page).join(" ");
        document.add(&format!("<< /Type /Pages /Kids [{pages}] /Count {count} >>"));
        let root = document.add(&format!("<< /Type /Catalog /Pages {tree} 0 R >>"));
        out.write_all(&document.finish(root))
    }

    fn add_resources(&self, document: &mut Document) -> usize {
        let fonts = self.fonts.add_to(document);
        let state = |&alpha: &u8| {
            format!("/A{alpha} << /ca {0} /CA {0} >>", number(f64::from(alpha) / 255.0))
        };
        let states = self.opacities.iter().map(state).join(" ");
        let add_image = |(index, (Size { width, height }, rows)): (usize, &(Size, Vec<u8>))| {
            let entries = format!(
                "/Type /XObject /Subtype /Image /Width {width} /Height {height} /ColorSpace /DeviceRGB /BitsPerComponent 8 \
                 /Filter /FlateDecode /DecodeParms << /Predictor 15 /Colors 3 /Columns {width} >> "
            );
            format!("/I{index} {} 0 R", document.add_stream(&entries, rows))
        };
        let images = self.images.iter().enumerate().map(add_image).join(" ");
        document.add(&format!(
            "<< /Font << {fonts} >> /ExtGState << {states} >> /XObject << {images} >> >>"
        ))
    }

    /// Saves the document. A failure leaves any old file whole.
    ///
    /// # Errors
    /// If the file cannot be written, or its name has another extension than `.pdf`.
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
        for (text, drop) in style.lines(text) {
            let Some(origin) = style.origin(text, anchor + Vector::new(0.0, drop), visible) else {
                continue;
            };
            let width = self.fonts.width(text, style);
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
        for run in polyline::unbroken(points) {
            let bounds = Rect::around(run).unwrap_or_default().inflated(stroke.width);
            if !self.bounds().inflated(clip::SAFE_MARGIN).encloses(bounds) || run.iter().all_equal()
            {
                outline::stroke_path(self, run, stroke);
            } else if stroke.is_drawable() && bounds.overlaps(self.bounds()) {
                self.add(
                    stroke.color,
                    &format!("{} w {} S", number(stroke.width), document::path(run)),
                );
            }
        }
    }

    fn paint_image(&mut self, image: &Pixmap, corner: Point) {
        let rect = Rect::new(corner, image.size());
        if rect.is_drawable() && rect.overlaps(self.bounds()) {
            // An image fills the unit square, with its first row at the top, where y is 1.
            let matrix =
                [rect.width(), 0.0, 0.0, -rect.height(), rect.left, rect.bottom].map(number);
            self.content +=
                &format!("q {} cm /I{} Do Q\n", matrix.iter().join(" "), self.images.len());
            self.images.push((image.size(), image.deflated()));
        }
    }

    fn paint_text(&mut self, text: &str, anchor: Point, style: TextStyle) {
        if style.size > clip::SAFE_MARGIN {
            return outline::draw_text(self, text, anchor, style);
        }
        self.add_text(text, anchor, style, Vector::new(1.0, 0.0), self.bounds());
    }

    fn paint_text_upward(&mut self, text: &str, anchor: Point, style: TextStyle) {
        let visible = text::turned_level(self.bounds(), anchor);
        self.add_text(text, anchor, style, Vector::new(0.0, -1.0), visible);
    }
}
