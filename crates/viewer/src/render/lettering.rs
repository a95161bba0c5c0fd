//! All of a picture's text goes through one place, which sees that no two labels overlap.

use hw6_graphics::{Align, Canvas, Color, Point, Rect, TextStyle, Vector, VerticalAlign};

use crate::layout::{Medium, lightness, width_of};

/// The colours that show on a figure's ground.
#[derive(Clone, Copy)]
pub struct Inks {
    pub ground: Color,
    pub strong: Color,
    pub quiet: Color,
    /// For what a colour bar's threshold hides.
    pub faint: Color,
}

impl Inks {
    pub fn on(ground: Color) -> Self {
        let [strong, quiet, faint] = match lightness(ground) > 0.502 {
            true => [0x000000, 0x000000, 0xd4d6da],
            false => [0xffffff, 0xe6ebf2, 0x3c4048],
        }
        .map(Color::hex);
        Self { ground, strong, quiet, faint }
    }
}

pub struct Letterer<'a> {
    pub canvas: &'a mut dyn Canvas,
    pub inks: Inks,
    is_vector: bool,
    taken: Vec<Rect>,
}

impl<'a> Letterer<'a> {
    pub fn new(canvas: &'a mut dyn Canvas, ground: Color, medium: Medium) -> Self {
        Self { canvas, inks: Inks::on(ground), is_vector: medium.is_vector, taken: Vec::new() }
    }

    /// Keeps a rectangle for a label, unless it leaves `room` or another label is there.
    pub fn take(&mut self, rect: Rect, room: Rect) -> bool {
        let is_free = room.inflated(0.5).encloses(rect)
            && !self.taken.iter().any(|taken| taken.overlaps(rect));
        self.taken.extend(is_free.then_some(rect));
        is_free
    }

    /// Writes on the ground if there is room, and says whether there was. So the first label wins.
    pub fn write(&mut self, text: &str, anchor: Point, style: TextStyle, room: Rect) -> bool {
        let fits = !text.is_empty() && self.take(extent(text, anchor, style), room);
        if fits {
            self.canvas.draw_text(text, anchor, style);
        }
        fits
    }

    /// As [`write`](Self::write), on a little of the ground's colour, so that it can be read on bone.
    pub fn write_over_image(
        &mut self,
        text: &str,
        anchor: Point,
        style: TextStyle,
        room: Rect,
    ) -> bool {
        let rect = extent(text, anchor, style);
        if text.is_empty() || !self.take(rect, room) {
            return false;
        }
        if self.is_vector {
            // An edge that is made of copies would be found five times by a search.
            self.canvas.fill_rect(rect, self.inks.ground.with_alpha(150));
        } else {
            let (mut edge, reach) = (style, (style.size / 16.0).round().max(1.0));
            edge.color = self.inks.ground;
            for (x, y) in [(-1.0, 0.0), (1.0, 0.0), (0.0, -1.0), (0.0, 1.0)] {
                self.canvas.draw_text(text, anchor + Vector::new(x, y) * reach, edge);
            }
        }
        self.canvas.draw_text(text, anchor, style);
        true
    }

    /// As [`write`](Self::write), on a dark plate, which shows bright colours on any ground.
    pub fn write_on_plate(
        &mut self,
        text: &str,
        anchor: Point,
        style: TextStyle,
        room: Rect,
    ) -> bool {
        let plate = extent(text, anchor, style);
        let fits = self.take(plate, room);
        if fits {
            self.canvas.fill_rect(plate, Color::BLACK.with_alpha(215));
            self.canvas.draw_text(text, anchor, style);
        }
        fits
    }

    /// In the middle of `room`, reading upwards.
    pub fn write_upward(&mut self, text: &str, style: TextStyle, room: Rect) {
        if self.take(room, room) {
            let style = style.centered().shrunk_to_fit(text, 0.9 * room.height());
            self.canvas.draw_text_upward(text, room.center(), style);
        }
    }
}

/// From above its capitals to below its tails, with a little space at its sides.
fn extent(text: &str, anchor: Point, style: TextStyle) -> Rect {
    let (width, size) = (width_of(text, style), style.size);
    let left = match style.align {
        Align::Center => anchor.x - width / 2.0,
        Align::Right => anchor.x - width,
        _ => anchor.x,
    };
    let top = match style.vertical_align {
        VerticalAlign::Top => anchor.y,
        VerticalAlign::Middle => anchor.y - 0.36 * size,
        _ => anchor.y - 0.72 * size,
    };
    Rect::new((left - 0.15 * size, top - 0.12 * size), (width + 0.3 * size, 1.08 * size))
}

/// A number as it is set in type.
pub fn with_true_minus(text: &str) -> String {
    text.replace('-', "−")
}
