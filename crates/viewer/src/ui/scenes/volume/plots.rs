//! The two plots below a time series, whose values are found behind the scenes.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use hw6_graphics::{Canvas, Color, Point, Rect, TextStyle};

use super::model::VolumeModel;
use crate::document::{Document, Layer};
use crate::measure::{Filter, changes, probe, region_courses, time_course};
use crate::render::plot::{Axis, Curve, Look, Plot, Ticks};
use crate::scan::{Content, Error, Progress, Scan};
use crate::space::Place;
use crate::ui::look::{BACKGROUND, HEADING, KEYS, QUIET, TEXT};
use crate::ui::task::Latest;

type Courses = BTreeMap<i64, Vec<f64>>;
/// The atlas, its frame and its kind, and what it and the series hide.
type RegionQuestion = (usize, usize, Content, [Filter; 2]);
type Values = Result<Vec<f64>, Error>;

#[derive(Default)]
pub struct Plots {
    /// By the voxel at the cursor, and what the series hides.
    course: Latest<(Option<[usize; 3]>, Filter), Values>,
    regions: Latest<RegionQuestion, Result<Courses, Error>>,
    changes: Latest<(), Values>,
}

impl Plots {
    /// Whether there is something new to draw.
    pub fn poll(&mut self) -> bool {
        self.course.poll(Duration::ZERO)
            | self.regions.poll(Duration::ZERO)
            | self.changes.poll(Duration::ZERO)
    }

    /// The frame at a pixel of the plots, which fill `area`.
    pub fn frame_at(x: f64, start: Point, area: Rect, document: &Document) -> usize {
        let room = rooms(area)[usize::from(start.x >= area.center().x)];
        let axes = area_in(room, document.scale);
        let last = document.layers[document.timed()].scan.frames() - 1;
        (((x - axes.left) / axes.width() * last as f64).round() as usize).min(last)
    }

    pub fn draw(
        &mut self,
        canvas: &mut dyn Canvas,
        area: Rect,
        model: &VolumeModel,
        patience: Duration,
    ) {
        let document = model.document();
        let (base, cursor) = (&document.layers[document.timed()], document.cursor);
        let (series, filter) = (base.unsifted(), base.filter());
        let atlas = document.layers.iter().rfind(|layer| layer.kind.is_regions());
        let region = atlas
            .filter(|_| model.plots_region)
            .and_then(|atlas| Some((atlas, region_at(atlas, cursor)?)));
        let (heading, course) = if let Some((atlas, (label, name))) = region {
            let question = (
                Arc::as_ptr(&atlas.scan).addr(),
                atlas.frame.number,
                atlas.kind,
                [atlas.filter(), filter],
            );
            let atlas = atlas.clone();
            let find = move |_: &Scan, progress: &Progress| {
                region_courses(&series, &atlas.source()?, progress)
            };
            let courses = self.regions.ask(&base.scan, question, patience, find);
            let own = |courses: &'_ Courses| courses.get(&label).cloned();
            let course = courses.map(|courses| {
                courses.as_ref().map(|all| own(all).unwrap_or_default()).map_err(Error::clone)
            });
            (format!("Mean in {name}"), course)
        } else {
            let find =
                move |_: &Scan, progress: &Progress| time_course(&series, cursor, None, progress);
            let course = self.course.ask(
                &base.scan,
                (base.unsifted().voxel_at(cursor), filter),
                patience,
                find,
            );
            ("At the cursor, by frame".into(), course.cloned())
        };
        let changes = self.changes.ask(&base.scan, (), patience, changes).cloned();
        let plots = [
            (heading.as_str(), course, HEADING),
            ("Change from the frame before (RMS)", changes, Color::hex(0xff8a7a)),
        ];
        canvas.fill_rect(area, BACKGROUND);
        for ((heading, values, color), room) in plots.into_iter().zip(rooms(area)) {
            let words = match values {
                Ok(Ok(values)) if values.iter().all(|value| value.is_nan()) => {
                    "No voxel has a value there".into()
                }
                Ok(Ok(ref values)) => {
                    let course = Course { heading, values, current: base.frame.number, color };
                    course.draw(canvas, room, document.scale);
                    continue;
                }
                Ok(Err(error)) => format!("The file {}", error.cause()),
                Err(percent) => format!("Reading every frame… {percent}%"),
            };
            let style = TextStyle::new(13.0 * document.scale, QUIET).centered();
            canvas.draw_text(&words, room.center(), style.shrunk_to_fit(&words, room.width()));
        }
    }
}

/// One value for each frame.
struct Course<'a> {
    heading: &'a str,
    values: &'a [f64],
    current: usize,
    color: Color,
}

impl Course<'_> {
    fn draw(&self, canvas: &mut dyn Canvas, room: Rect, scale: f64) {
        let area = area_in(room, scale);
        if area.width() < 20.0 || area.height() < 10.0 {
            return;
        }
        let points =
            Vec::from_iter((0..).zip(self.values).map(|(frame, &value)| [f64::from(frame), value]));
        let current = points[self.current];
        let plot = Plot {
            x: Axis {
                ticks: Ticks::Whole,
                ..Axis::spanning("", points.iter().map(|[x, _]| *x), 0.0)
            },
            y: Axis::spanning("", self.values.iter().copied(), 0.08),
            curves: vec![Curve { points, color: self.color, is_filled: false }],
        };
        let look = Look { font_size: 12.0 * scale, ink: QUIET, grid: Color::hex(0x323a47) };
        plot.draw(canvas, room, area, look);

        let heading = TextStyle::new(13.0 * scale, TEXT).shrunk_to_fit(self.heading, area.width());
        canvas.draw_text(self.heading, Point::new(area.left, area.top - 9.0 * scale), heading);
        let now = plot.pixel_of(area, current);
        let line = Rect { left: now.x.floor(), right: now.x.floor() + scale, ..area };
        canvas.fill_rect(line, KEYS.with_alpha(170));
        canvas.fill_circle(now, 3.5 * scale, KEYS);
    }
}

/// What is inside a plot's axes. It stays put while the values change.
fn area_in(room: Rect, scale: f64) -> Rect {
    Rect {
        left: room.left + 54.0 * scale,
        top: room.top + 28.0 * scale,
        right: room.right - 14.0 * scale,
        bottom: room.bottom - 24.0 * scale,
    }
}

fn rooms(area: Rect) -> [Rect; 2] {
    [Rect { right: area.center().x, ..area }, Rect { left: area.center().x, ..area }]
}

/// Its label and its name.
fn region_at(atlas: &Layer, place: Place) -> Option<(i64, String)> {
    let reading = probe(&atlas.unsifted(), place);
    reading.value.filter(|value| value.abs() >= 0.5)?;
    let numbered = reading.label.map(|label| format!("region {label}"));
    Some((
        reading.label.unwrap_or(1),
        reading.name.or(numbered).unwrap_or_else(|| atlas.scan.name()),
    ))
}
