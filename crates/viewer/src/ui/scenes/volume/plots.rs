//! The two plots below a time series, whose values are found behind the scenes.

use std::time::Duration;

use hw6_graphics::{Canvas, Color, Rect, TextStyle};

use super::plot::Plot;
use crate::figure::Figure;
use crate::measure::{changes, time_course};
use crate::scan::Error;
use crate::ui::panel::{BACKGROUND, HEADING, QUIET};
use crate::ui::task::Latest;

type Values = Result<Vec<f64>, Error>;

#[derive(Default)]
pub struct Plots {
    /// By the voxel at the cursor.
    course: Latest<Option<[usize; 3]>, Values>,
    changes: Latest<(), Values>,
}

impl Plots {
    /// Whether there is something new to draw.
    pub fn poll(&mut self) -> bool {
        self.course.poll(Duration::ZERO) | self.changes.poll(Duration::ZERO)
    }

    pub fn draw(
        &mut self,
        canvas: &mut dyn Canvas,
        area: Rect,
        figure: &Figure,
        patience: Duration,
    ) {
        let (base, cursor, split) = (figure.base(), figure.cursor, area.center().x);
        let (layer, voxel) = (base.clone(), base.source().voxel_at(cursor));
        let course = self.course.ask(&base.scan, voxel, patience, move |_, progress| {
            time_course(layer.source(), cursor, None, progress)
        });
        let changes = self.changes.ask(&base.scan, (), patience, changes);
        let plots = [
            ("At the cursor, by frame", course, HEADING, Rect { right: split, ..area }),
            (
                "Change from the frame before (RMS)",
                changes,
                Color::hex(0xff8a7a),
                Rect { left: split, ..area },
            ),
        ];
        canvas.fill_rect(area, BACKGROUND);
        for (heading, values, color, room) in plots {
            let words = match values {
                Ok(Ok(values)) => {
                    Plot { heading, values, current: base.frame.number, color }.draw(
                        canvas,
                        room,
                        figure.scale,
                    );
                    continue;
                }
                Ok(Err(error)) => format!("The file {}", error.cause()),
                Err(percent) => format!("Reading every frame… {percent}%"),
            };
            let style = TextStyle::new(13.0 * figure.scale, QUIET).centered();
            canvas.draw_text(&words, room.center(), style.shrunk_to_fit(&words, room.width()));
        }
    }
}
