//! The edits that the panel's lines and sliders make.

use hw6_graphics::Size;

use super::model::VolumeModel;
use super::tones::Tones;
use crate::document::{Edit, Goto, Restyle, View};
use crate::render::Renderer;
use crate::scan::{Error, Progress};
use crate::settings::typed::Order;
use crate::ui::panel::Slider;

impl VolumeModel {
    /// Applies a line that reads no file.
    pub fn say(&mut self, line: &str, picture: Size) -> Result<(), Error> {
        let document = Order::parse(line, self.document(), &[])?
            .applied_to(self.document(), &Progress::default())?;
        let has_moved = document.cursor != self.document().cursor;
        self.apply(Edit::Replace(Box::new(document)));
        if has_moved {
            self.bring_cursor_into_view(picture);
        }
        Ok(())
    }

    /// A histogram's handles may be dragged past its sides.
    pub fn slide(&mut self, slider: Slider, beyond: f64, renderer: &mut Renderer) {
        let (share, document) = (beyond.clamp(0.0, 1.0), self.document());
        let (axis, side) = (document.axis, document.grid().side(document.axis));
        let among = |count: usize| (share * (count - 1) as f64).round() as usize;
        match slider {
            Slider::Slice => {
                let slice = document.slice_number(axis, among(side));
                self.apply(Goto::Step(axis, slice as isize - document.slice(axis) as isize));
            }
            Slider::Slab => {
                let slices = ((share * share * side as f64).round() as usize).max(1);
                self.show(View::Slab {
                    projection: self.projection,
                    thickness: (slices < side).then_some(slices),
                });
            }
            Slider::Frame => {
                self.show_frame(among(document.layers[self.timed_layer()].scan.frames()));
            }
            Slider::Drawing(dial) => self.turn_dial(dial, share),
            Slider::Opacity => self.apply(Restyle::Opacity(Some(rounded(share, 1.0)))),
            Slider::Threshold => {
                let peak = self.picked().scan.usual_peak();
                self.apply(Restyle::Threshold(
                    Some(rounded(share * peak, peak)).filter(|threshold| threshold.is_finite()),
                ));
            }
            Slider::Handle(handle) | Slider::Dot(handle, _) => {
                let Some(tones) = Tones::of(self, renderer) else { return };
                let [low, high] = tones.span;
                let value = rounded(low + beyond * (high - low), high - low);
                let height = if let Slider::Dot(_, height) = slider { Some(height) } else { None };
                tones.dragged(handle, value, height).into_iter().for_each(|edit| self.apply(edit));
            }
        }
    }
}

/// To a round step, of which a hundred or more make up `span`.
pub fn rounded(value: f64, span: f64) -> f64 {
    let decimals = 2 - span.log10().floor() as i32;
    match decimals > 0 {
        true => (value * 10f64.powi(decimals)).round() / 10f64.powi(decimals),
        false => (value / 10f64.powi(-decimals)).round() * 10f64.powi(-decimals),
    }
}
