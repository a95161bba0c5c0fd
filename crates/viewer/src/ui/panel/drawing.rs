//! Draws a panel's sections, and notes where each control has come to lie.

use hw6_graphics::{Canvas, Rect};

use super::row::{Control, Face, Hint, Histogram, PADDING, ROW_WIDTH, Row, Slider};
use super::section::{Section, Shares, height_of};
use super::widgets::{Brush, along, dots_of, inner_of, plot_of, track_of, whole};
use super::{Panel, Spot};
use crate::ui::look::{BACKGROUND, QUIET, RAISED, SUNKEN, TEXT};

/// How near to a histogram's dot a drag must start.
const DOT_REACH: f64 = 5.0;
/// These are pixels at a scale of 1.
const GAP: f64 = 3.0;
const EDGE: f64 = 7.0;
/// A lit row, and a list's room, reach so far past the widgets.
const OVERHANG: f64 = 5.0;
const LEAST_THUMB: f64 = 14.0;
/// The name of the one list that the folding sections make in a low panel.
const CRAMPED: &str = "all that fold";

/// What draws the rows of one frame, from the top down.
struct Pen<'a> {
    brush: Brush<'a>,
    /// What is left of the panel, between its paddings.
    rest: Rect,
    lit: Option<(Control, Hint)>,
}

impl Panel {
    /// The pinned sections come first.
    pub fn draw(
        &mut self,
        canvas: &mut dyn Canvas,
        rect: Rect,
        sections: Vec<Section>,
        scale: f64,
    ) {
        (self.rect, self.scale) = (rect, scale);
        canvas.fill_rect(rect, BACKGROUND);
        let left = rect.left + (PADDING * scale).round();
        let right = (rect.right - PADDING * scale).max(left + ROW_WIDTH * scale);
        let rest = Rect { left, right, ..rect.inflated(-(EDGE * scale).round()) };
        let lit = self.lit().map(|spot| (spot.control.clone(), spot.hint));
        let pen = &mut Pen { brush: Brush { canvas, scale, is_lit: false }, rest, lit };
        self.spots.clear();
        self.rooms.clear();

        let Shares { rooms, is_cramped } = self.folds.share(&sections, rest.height(), scale);
        let (mut crammed, is_alone) = (Vec::new(), sections.len() == 1);
        for (number, (mut section, room)) in sections.into_iter().zip(rooms).enumerate() {
            section.mark_heading(room.is_some());
            let Section { name, heading, rows, list, news } = section;
            if is_cramped && heading.is_some() {
                if room.is_some() {
                    self.scrolls.entry(CRAMPED).or_default().start_at(crammed.len(), number);
                }
                let contents = rows.into_iter().chain(list).filter(|_| room.is_some());
                crammed.extend(heading.into_iter().chain(contents));
                continue;
            }
            self.draw_rows(pen, heading.as_slice());
            let Some(room) = room else { continue };
            self.draw_rows(pen, &rows);
            if !list.is_empty() && room <= pen.rest.height() {
                let bottom = if is_alone { pen.rest.bottom } else { pen.rest.top + room };
                let well = Rect { bottom, ..self.overhanging(pen.rest) };
                pen.brush.rounded(well, SUNKEN);
                self.scrolls.entry(name).or_default().start_at(0, news);
                self.draw_list(pen, name, &list, room);
            }
        }
        if !crammed.is_empty() {
            self.draw_list(pen, CRAMPED, &crammed, pen.rest.height());
        }
    }

    /// The height at which these sections need neither fold nor scroll.
    pub fn height_for(sections: &[Section], scale: f64) -> f64 {
        height_of(sections.iter().flat_map(Section::all_rows), scale) + 2.0 * (EDGE * scale).round()
    }

    fn overhanging(&self, rect: Rect) -> Rect {
        let overhang = OVERHANG * self.scale;
        whole(Rect { left: rect.left - overhang, right: rect.right + overhang, ..rect })
    }

    fn draw_list(&mut self, pen: &mut Pen, name: &'static str, rows: &[Row], height: f64) {
        let room = Rect { top: pen.rest.top, bottom: pen.rest.top + height, ..self.rect };
        let scroll = self.scrolls.entry(name).or_default();
        scroll.fit(rows, height, self.scale);
        let (shown, overflows) = (scroll.shown.clone(), scroll.overflows());
        self.draw_rows(pen, &rows[shown]);
        pen.rest.top = room.bottom;
        if overflows && height > 0.0 {
            self.rooms.push((name, room));
            let bar = Rect { left: self.overhanging(pen.rest).right, ..room };
            self.draw_scroll_bar(pen, name, bar);
        }
    }

    fn draw_scroll_bar(&mut self, pen: &mut Pen, name: &'static str, rect: Rect) {
        let (scroll, scale) = (&self.scrolls[name], self.scale);
        let length = rect.height() * scroll.shown.len() as f64 / scroll.count as f64;
        let half = length.max(LEAST_THUMB * scale).min(rect.height()) / 2.0;
        let track = Rect { top: rect.top + half, bottom: rect.bottom - half, ..rect };
        let middle = track.top + scroll.share() * track.height();
        let groove = Rect { left: rect.left + 3.0 * scale, right: rect.left + 8.0 * scale, ..rect };
        let (control, hint) = (Control::Scroll(name), Hint { name: "Scroll", ..Hint::default() });
        let is_lit = pen.lit.as_ref().is_some_and(|(lit, _)| *lit == control);
        pen.brush.canvas.fill_rect(whole(groove), RAISED.with_alpha(140));
        let thumb = whole(Rect { top: middle - half, bottom: middle + half, ..groove });
        pen.brush.canvas.fill_rect(thumb, if is_lit { TEXT } else { QUIET.with_alpha(170) });
        self.spots.push(Spot { rect, track, control, hint });
    }

    /// Those that do not fit are left out.
    fn draw_rows(&mut self, pen: &mut Pen, rows: &[Row]) {
        for row in rows {
            pen.rest.top += row.pitch(self.scale);
            let top = pen.rest.top - (row.height * self.scale).round();
            if pen.rest.top <= pen.rest.bottom {
                self.draw_row(pen, row, Rect { top, bottom: pen.rest.top, ..pen.rest });
            }
        }
    }

    fn draw_row(&mut self, Pen { brush, lit, .. }: &mut Pen, row: &Row, rect: Rect) {
        let scale = self.scale;
        if let Some((control, hint)) = row.control.clone() {
            let rect = self.overhanging(rect);
            if row.is_current || *lit == row.control {
                brush.rounded(rect, BACKGROUND.mix(RAISED, if row.is_current { 1.0 } else { 0.5 }));
            }
            self.spots.push(Spot { rect, track: rect, control, hint });
        }
        let fixed: f64 =
            row.widgets.iter().map(|widget| widget.width_at(scale).unwrap_or(0.0) + GAP).sum();
        let sharing = row.widgets.iter().filter(|widget| widget.width.is_none()).count();
        let share = (rect.width() / scale + GAP - fixed).max(0.0) / sharing as f64;
        let mut left = rect.left;
        for widget in &row.widgets {
            let width = widget.width_at(scale).unwrap_or(share) * scale;
            let rect = whole(Rect { left, right: left + width, ..rect });
            left += width + GAP * scale;
            brush.is_lit = lit.is_some() && *lit == widget.control;
            brush.draw(&widget.face, rect);
            let Some((control, hint)) = widget.control.clone() else { continue };
            let track = track_of(rect, scale);
            self.spots.push(Spot { rect, track, control, hint });
            if let Face::Histogram(histogram) = &widget.face {
                self.spots.extend(spots_on(histogram, rect, scale, hint));
            }
        }
    }
}

/// The nearest of a histogram's handles is the one that is taken hold of, unless a dot is.
fn spots_on(histogram: &Histogram, rect: Rect, scale: f64, hint: Hint) -> Vec<Spot> {
    let track = plot_of(inner_of(rect, scale), scale);
    let spot = |rect, slider| Spot { rect, track, control: Control::Slide(slider), hint };
    let handles = histogram.handles.windows(2).zip(1..).map(|(pair, handle)| {
        let left = along(track, pair[0]).midpoint(along(track, pair[1]));
        spot(Rect { left, ..rect }, Slider::Handle(handle))
    });
    let dots = dots_of(histogram, track).into_iter().enumerate().map(|(handle, dot)| {
        spot(Rect::new(dot, (0.0, 0.0)).inflated(DOT_REACH * scale), Slider::Dot(handle, 0.0))
    });
    handles.chain(dots).collect()
}
