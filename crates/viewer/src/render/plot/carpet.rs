//! A carpet, under the change from frame to frame, with its regions' colours down its side.

use hw5_grids::VoxelSet;
use hw6_graphics::{Canvas, Color, ColorMap, Rect};
use itertools::Itertools;

use super::labels::{frame_axis_of, time_axis};
use super::plotter::{Axis, Curve, Look, Plot, Ticks};
use crate::document::Layer;
use crate::layout::Trace;
use crate::measure::Carpet;
use crate::render::blank::new_pixmap;
use crate::scan::{Error, ErrorKind, Fault, Progress};

/// The standard deviations at black and at white.
const REACH: f32 = 2.0;
/// The share of the height that the changes take.
const UPPER_SHARE: f64 = 0.25;
const CHANGES: Color = Color::hex(0xd55e00);

pub struct CarpetChart {
    carpet: Carpet,
    /// Of its groups of rows, if they are regions.
    colors: Vec<Color>,
    upper: Plot,
    lower: Plot,
}

impl CarpetChart {
    /// With no `sets`, it is of all that is above the background in the first frame.
    pub fn new(
        layer: &Layer,
        traces: &[Trace],
        sets: Option<Vec<VoxelSet>>,
    ) -> Result<Self, Error> {
        let (scan, series) = (&layer.scan, layer.unsifted());
        let sets =
            sets.map_or_else(|| tissue_of(layer).map_err(|fault| fault.in_file(scan.path())), Ok)?;
        if sets.iter().all(VoxelSet::is_empty) {
            return Err(scan.error(ErrorKind::OutOfRange, "has no value there to plot"));
        }
        let carpet = Carpet::new(&series, &sets, &Progress::default())?;

        // The columns are all as wide, so uneven times cannot label them.
        let is_even = scan.details().frame_axis.times.is_empty();
        let (times, mut x) = if is_even { time_axis(scan) } else { frame_axis_of(scan) };
        let half = (times[1] - times[0]) / 2.0;
        x.range = [x.range[0] - half, x.range[1] + half];
        let points = times.iter().zip(&carpet.changes).map(|(&time, &change)| [time, change]);
        let upper = Plot {
            x: Axis { label: String::new(), ticks: Ticks::None, ..x.clone() },
            y: Axis::spanning("DVARS", carpet.changes.iter().copied(), 0.1),
            curves: vec![Curve { points: points.collect(), color: CHANGES, is_filled: false }],
        };
        let y =
            Axis { label: format!("Voxels (±{REACH} SD)"), range: [0.0, 1.0], ticks: Ticks::None };
        let colors =
            traces.iter().filter(|trace| trace.region.is_some()).map(|trace| trace.color).collect();
        Ok(Self { carpet, colors, upper, lower: Plot { x, y, curves: Vec::new() } })
    }

    pub fn draw(&self, canvas: &mut dyn Canvas, room: Rect, look: Look) -> Result<(), Fault> {
        let divide = room.top + UPPER_SHARE * room.height();
        let (above, below) = (Rect { bottom: divide, ..room }, Rect { top: divide, ..room });
        let upper = self.upper.area_in(above, look);
        let area = Rect { left: upper.left, ..self.lower.area_in(below, look) };
        if area.width() >= 1.0 && area.height() >= 1.0 {
            self.draw_rows(canvas, area)?;
            self.draw_groups(
                canvas,
                Rect {
                    left: area.left - look.font_size,
                    right: area.left - 0.3 * look.font_size,
                    ..area
                },
            );
        }
        self.upper.draw(canvas, above, upper, look);
        self.lower.draw(canvas, below, area, look);
        Ok(())
    }

    /// Where the frames outnumber the pixels, each pixel shows the most extreme of its own, so that no spike is lost.
    fn draw_rows(&self, canvas: &mut dyn Canvas, area: Rect) -> Result<(), Fault> {
        let (values, mut image) =
            (&self.carpet.values, new_pixmap(area.width() as usize, area.height() as usize)?);
        let (width, height) = (image.width(), image.height());
        let greys = (0..=255)
            .map(|level| ColorMap::GRAY.at(f64::from(level) / 255.0).to_hex())
            .collect_vec();
        for (y, pixels) in image.pixels_mut().chunks_mut(width).enumerate() {
            let row = values.row((2 * y + 1) * values.rows() / (2 * height));
            for (x, pixel) in pixels.iter_mut().enumerate() {
                let [start, end] = [x, x + 1].map(|edge| edge * row.len() / width);
                let own = row[start..end.max(start + 1)].iter().copied();
                let value = own.max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(0.0);
                *pixel = greys[usize::from((128.0 + 127.5 * value / REACH) as u8)];
            }
        }
        canvas.draw_image(&image, area.corners()[0]);
        Ok(())
    }

    fn draw_groups(&self, canvas: &mut dyn Canvas, strip: Rect) {
        let (row_height, mut top) = (strip.height() / self.carpet.values.rows() as f64, strip.top);
        for (&color, &rows) in self.colors.iter().zip(&self.carpet.groups) {
            let bottom = top + rows as f64 * row_height;
            canvas.fill_rect(Rect { top: top.round(), bottom: bottom.round(), ..strip }, color);
            top = bottom;
        }
    }
}

fn tissue_of(layer: &Layer) -> Result<Vec<VoxelSet>, Fault> {
    let (scan, empty) = (&layer.scan, layer.scan.empty_level());
    let tissue =
        scan.regions_in(scan.first_frame(), &|value| (value > empty && value != 0.0).then_some(1))?;
    Ok(tissue.into_sets().into_values().collect())
}
