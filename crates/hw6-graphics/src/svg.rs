//! The back end that writes SVG.

use std::fmt::{self, Display};
use std::io;
use std::path::Path;

use common::internal::base64;
use itertools::Itertools;

use crate::{
    Align, Canvas, Color, Ellipse, Paper, PictureSizeError, Pixmap, Point, Rect, Size, Stroke,
    TextStyle,
};
use crate::{clip, file, outline, picture_size, polyline, text};

/// A vector picture. It displays as the SVG document.
///
/// Text stays text, in any alphabet, and is shown in the reader's sans-serif font.
#[derive(Clone, Debug, PartialEq)]
pub struct Svg {
    size: Size,
    /// How large it prints, and in what unit: pixels if that is empty.
    printed: (Size, &'static str),
    elements: String,
}

impl Svg {
    /// A white picture.
    ///
    /// # Errors
    /// If a side is 0 or more than [`MAX_PICTURE_SIDE`](crate::MAX_PICTURE_SIDE).
    pub fn new(width: usize, height: usize) -> Result<Self, PictureSizeError> {
        picture_size::check(width, height)?;
        Ok(Self::blank(Size::new(width as f64, height as f64), ""))
    }

    /// A white page that prints at its true size. Its coordinates are points, of 1/72 inch.
    pub fn on_paper(paper: Paper) -> Self {
        Self::blank(paper.size(), "pt")
    }

    /// The same picture, to be printed at so many of its pixels an inch.
    #[must_use]
    pub fn with_dpi(self, dpi: f64) -> Self {
        let [width, height] =
            [self.size.width, self.size.height].map(|side| short(side * 25.4 / dpi));
        Self { printed: (Size::new(width, height), "mm"), ..self }
    }

    fn blank(size: Size, unit: &'static str) -> Self {
        let mut svg = Self { size, printed: (size, unit), elements: String::new() };
        svg.clear(Color::WHITE);
        svg
    }

    /// Saves the document. A failure leaves any old file whole.
    ///
    /// # Errors
    /// If the file cannot be written, or its name has another extension than `.svg`.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        file::save(path.as_ref(), "svg", |out| write!(out, "{self}"))
    }

    /// Adds the lines that would show within `visible`. `turn` is any further attribute.
    fn add_text(&mut self, text: &str, anchor: Point, style: TextStyle, turn: &str, visible: Rect) {
        for (line, drop) in style.lines(text) {
            if let Some(origin) = style.origin(line, Point::new(anchor.x, anchor.y + drop), visible)
            {
                self.add_line(line, anchor.x, origin.y, style, turn);
            }
        }
    }

    fn add_line(&mut self, text: &str, x: f64, y: f64, style: TextStyle, turn: &str) {
        let [x, y, size] = [x, y, style.size].map(short);
        let align = match style.align {
            Align::Left => "",
            Align::Center => " text-anchor=\"middle\"",
            Align::Right => " text-anchor=\"end\"",
        };
        let weight = if style.bold { " font-weight=\"bold\"" } else { "" };
        let (fill, text) = (paint("fill", style.color), escape(text));
        self.elements += &format!(
            "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\"{align}{weight}{turn} {fill}>{text}</text>\n"
        );
    }

    fn is_safe(&self, bounds: Rect) -> bool {
        self.bounds().inflated(clip::SAFE_MARGIN).encloses(bounds)
    }
}

impl Canvas for Svg {
    fn size(&self) -> Size {
        self.size
    }

    fn fill_polygon(&mut self, points: &[Point], color: Color) {
        if Rect::around(points).is_some_and(|bounds| bounds.overlaps(self.bounds())) {
            let points = clip::polygon(points, self.bounds().inflated(1.0));
            if points.len() >= 3 {
                let (points, fill) = (list(&points), paint("fill", color));
                self.elements += &format!("<polygon points=\"{points}\" {fill}/>\n");
            }
        }
    }

    fn clear(&mut self, color: Color) {
        if color.alpha() == u8::MAX {
            self.elements.clear();
        }
        self.fill_rect(self.bounds(), color);
    }

    fn fill_ellipse(&mut self, ellipse: Ellipse, color: Color) {
        let bounds = ellipse.bounds();
        if !self.is_safe(bounds) {
            outline::fill_ellipse(self, ellipse, color);
        } else if bounds.is_drawable() && bounds.overlaps(self.bounds()) {
            let Ellipse { center, radius_x, radius_y } = ellipse;
            let [x, y, rx, ry] = [center.x, center.y, radius_x, radius_y].map(short);
            let fill = paint("fill", color);
            self.elements +=
                &format!("<ellipse cx=\"{x}\" cy=\"{y}\" rx=\"{rx}\" ry=\"{ry}\" {fill}/>\n");
        }
    }

    fn stroke_path(&mut self, points: &[Point], stroke: Stroke) {
        for run in polyline::unbroken(points) {
            let bounds = Rect::around(run).unwrap_or_default().inflated(stroke.width);
            if !self.is_safe(bounds) || run.iter().all_equal() {
                outline::stroke_path(self, run, stroke);
            } else if stroke.is_drawable() && bounds.overlaps(self.bounds()) {
                let (points, ink, width) =
                    (list(run), paint("stroke", stroke.color), short(stroke.width));
                self.elements += &format!(
                    "<polyline points=\"{points}\" fill=\"none\" {ink} stroke-width=\"{width}\"/>\n"
                );
            }
        }
    }

    fn paint_image(&mut self, image: &Pixmap, corner: Point) {
        let rect = Rect::new(corner, image.size());
        if rect.is_drawable() && rect.overlaps(self.bounds()) {
            let mut png = Vec::new();
            image.write_png(&mut png).expect("memory takes any bytes");
            let ([x, y], Size { width, height }) = ([corner.x, corner.y].map(short), image.size());
            // Editors still look for the address under SVG 1.1's name.
            self.elements += &format!(
                "<image x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" \
                 xmlns:xlink=\"http://www.w3.org/1999/xlink\" xlink:href=\"data:image/png;base64,{}\"/>\n",
                base64(&png)
            );
        }
    }

    fn paint_text(&mut self, text: &str, anchor: Point, style: TextStyle) {
        if style.size > clip::SAFE_MARGIN {
            return outline::draw_text(self, text, anchor, style);
        }
        self.add_text(text, anchor, style, "", self.bounds());
    }

    fn paint_text_upward(&mut self, text: &str, anchor: Point, style: TextStyle) {
        let visible = text::turned_level(self.bounds(), anchor);
        let turn = format!(" transform=\"rotate(-90 {} {})\"", short(anchor.x), short(anchor.y));
        self.add_text(text, anchor, style, &turn, visible);
    }
}

impl Display for Svg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Size { width, height }, (Size { width: across, height: down }, unit)) =
            (self.size, self.printed);
        writeln!(
            f,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{across}{unit}\" height=\"{down}{unit}\" \
             viewBox=\"0 0 {width} {height}\" stroke-linecap=\"round\" stroke-linejoin=\"round\" \
             font-family=\"Helvetica, Arial, sans-serif\" xml:space=\"preserve\">\n{}</svg>",
            self.elements
        )
    }
}

/// A hundredth of a pixel is finer than anyone can see, and keeps the file small.
fn short(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}

fn list(points: &[Point]) -> String {
    points
        .iter()
        .format_with(" ", |p, f| f(&format_args!("{},{}", short(p.x), short(p.y))))
        .to_string()
}

/// SVG 1.1 has no `#rrggbbaa`, so the opacity is an attribute of its own.
fn paint(attribute: &str, color: Color) -> String {
    let opaque = format!("{attribute}=\"#{:06x}\"", color.to_hex());
    match color.alpha() {
        u8::MAX => opaque,
        alpha => format!("{opaque} {attribute}-opacity=\"{:.3}\"", f64::from(alpha) / 255.0),
    }
}

/// Escapes markup, and replaces the characters that XML cannot hold at all.
fn escape(text: &str) -> String {
    let is_illegal = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    let legal = text.replace(is_illegal, "\u{fffd}");
    legal.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
