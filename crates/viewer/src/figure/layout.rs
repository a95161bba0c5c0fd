//! From a figure and a size to panes, with room for a title and colour bars.

use std::ops::Range;

use common::Axis;
use hw6_graphics::{MAX_PICTURE_SIDE, Point, Rect, Size};

use super::coloring::Coloring;
use super::model::Figure;
use super::montage::Montage;
use super::pane::{Pane, scale_to_fit};
use super::view::{Layout, Part, View};

const USUAL_SIZE: [usize; 2] = [760, 680];
/// Pixels between linked planes.
const GUTTER: f64 = 2.0;
/// In font sizes.
const TITLE_HEIGHT: f64 = 2.6;
const NAME_HEIGHT: f64 = 1.9;
const BAR_WIDTH: f64 = 5.6;

/// Where everything in a picture goes.
pub struct Page {
    /// Each scan has the same panes. Among linked planes, the current one comes first.
    pub panes: Vec<Pane>,
    pub title: Option<Rect>,
    /// Where scans stand side by side, the layer of each and the room for its name.
    pub names: Vec<(usize, Rect)>,
    /// The layer that each colour bar is of, and its room.
    pub bars: Vec<(usize, Rect)>,
    pub font_size: f64,
    pub line_width: f64,
}

impl Page {
    pub fn new(figure: &Figure, size: Size) -> Self {
        let (columns, rows) = tiling(figure);
        let font_size =
            font_size(figure, Size::new(size.width / columns as f64, size.height / rows as f64));
        let line_width = (font_size / 13.0).round().max(1.0);
        let (panes, names, bars) = Default::default();
        let mut page = Self { panes, title: None, names, bars, font_size, line_width };
        let mut top = 0.0;
        if has_title(figure) && size.height > 3.0 * TITLE_HEIGHT * font_size {
            top = (TITLE_HEIGHT * font_size).round();
            page.title = Some(Rect { bottom: top, ..Rect::from(size) });
        }
        // Tiles of one size give every scan the same scale.
        let tile = Size::new(
            (size.width / columns as f64).floor(),
            ((size.height - top) / rows as f64).floor(),
        );
        for (number, stack) in figure.stacks().into_iter().enumerate() {
            let corner = (
                tile.width * (number % columns) as f64,
                top + tile.height * (number / columns) as f64,
            );
            page.add_stack(figure, stack, Rect::new(corner, tile));
        }
        page
    }

    fn add_stack(&mut self, figure: &Figure, stack: Range<usize>, tile: Rect) {
        let (font_size, mut area) = (self.font_size, tile);
        if has_names(figure) && tile.height() > 3.0 * NAME_HEIGHT * font_size {
            area.top += (NAME_HEIGHT * font_size).round();
            self.names.push((stack.start, Rect { bottom: area.top, ..tile }));
        }
        let mut with_bars = layers_with_bars(figure, stack.clone());
        for _ in 0..most_bars(figure) {
            let left = area.right - (BAR_WIDTH * font_size).round();
            if left > tile.center().x && area.height() > 8.0 * font_size {
                self.bars.extend(with_bars.pop().map(|layer| (layer, Rect { left, ..area })));
                area.right = left;
            }
        }
        let margin = shared_margin(figure, font_size);
        let panes = match (&figure.layout, figure.view) {
            (_, View::Spin { degrees }) => vec![fitted(figure, Pane::spun(figure, degrees), area)],
            (Layout::Single, _) => vec![fitted(figure, single(figure), area)],
            (Layout::Planes, _) => planes(figure, area),
            (Layout::Row, _) => row(figure, area, margin),
            (Layout::Montage { cuts, columns }, _) => {
                Montage::new(figure, cuts, *columns, margin).panes(area)
            }
        };
        self.panes.extend(panes.into_iter().map(|pane| Pane { stack: stack.clone(), ..pane }));
    }

    pub fn pane_at(&self, pixel: Point) -> Option<&Pane> {
        self.panes.iter().find(|pane| pane.rect.contains(pixel))
    }

    /// The size that suits a figure, for when none is given.
    pub fn natural_size(figure: &Figure) -> [usize; 2] {
        const FONT_SIZE: f64 = 15.0;
        let margin = shared_margin(figure, FONT_SIZE);
        let usual = Size::new(USUAL_SIZE[0] as f64, USUAL_SIZE[1] as f64);
        let panes = match (&figure.layout, figure.view) {
            (Layout::Single, View::Slice | View::Slab { .. }) if figure.bare => {
                let extent = single(figure).extent();
                let scale = scale_to_fit(extent, usual);
                Size::new(extent.width * scale, extent.height * scale)
            }
            (Layout::Planes, View::Render(_)) => Size::new(900.0, 860.0),
            (Layout::Single | Layout::Planes, _) | (_, View::Spin { .. }) => usual,
            (Layout::Row, _) => {
                let panes = row_panes(figure);
                let extent = row_extent(&panes);
                let scale = scale_to_fit(extent, Size::new(440.0 * panes.len() as f64, 440.0));
                Size::new(
                    extent.width * scale + 2.0 * margin * panes.len() as f64,
                    extent.height * scale + 2.0 * margin,
                )
            }
            (Layout::Montage { cuts, columns }, _) => {
                Montage::new(figure, cuts, *columns, margin).natural_size()
            }
        };
        let font_size = font_size(figure, panes);
        let (columns, rows) = tiling(figure);
        let bars = (BAR_WIDTH * font_size).round() * most_bars(figure) as f64;
        let name = if has_names(figure) { (NAME_HEIGHT * font_size).round() } else { 0.0 };
        let title = if has_title(figure) { TITLE_HEIGHT * font_size } else { 0.0 };
        let width = (panes.width + bars) * columns as f64;
        let height = (panes.height + name) * rows as f64 + title;
        [width, height].map(|side| (side.round() as usize).clamp(1, MAX_PICTURE_SIDE))
    }
}

fn has_title(figure: &Figure) -> bool {
    figure.title.is_some() && !figure.bare
}

fn has_names(figure: &Figure) -> bool {
    figure.stacks().len() > 1 && !figure.bare
}

/// The columns and the rows of scans. Wide layouts go one below another.
fn tiling(figure: &Figure) -> (usize, usize) {
    let count = figure.stacks().len();
    let columns = match figure.layout {
        Layout::Row | Layout::Montage { .. } => 1,
        _ if count <= 3 => count,
        _ => (count - 1).isqrt() + 1,
    };
    (columns, count.div_ceil(columns))
}

fn layers_with_bars(figure: &Figure, stack: Range<usize>) -> Vec<usize> {
    stack
        .filter(|&layer| figure.shows(Part::Bar) && Coloring::has_bar(&figure.layers[layer]))
        .collect()
}

/// Each scan leaves room for so many colour bars.
fn most_bars(figure: &Figure) -> usize {
    figure
        .stacks()
        .into_iter()
        .map(|stack| layers_with_bars(figure, stack).len())
        .max()
        .unwrap_or(0)
}

/// Every pane has the same lettering, which grows with the picture.
fn font_size(figure: &Figure, Size { width, height }: Size) -> f64 {
    let by_area = (width * height).sqrt() / 56.0;
    let by_pane = match figure.layout {
        Layout::Single => width.min(height) / 45.0,
        Layout::Planes => (0.62 * width).round().min(height) / 45.0,
        Layout::Row | Layout::Montage { .. } => by_area,
    };
    let is_large = by_pane > 20.0;
    (if is_large { by_pane.max(by_area) } else { by_pane }).max(12.0 * figure.scale).round()
}

/// Around each image of a row or a montage.
fn shared_margin(figure: &Figure, font_size: f64) -> f64 {
    match figure.layout {
        _ if figure.bare => 0.0,
        Layout::Row => (1.7 * font_size).round(),
        _ => (0.9 * font_size).round(),
    }
}

fn through_cursor(figure: &Figure, axis: Axis) -> Pane {
    Pane::flat(figure, axis, figure.cursor)
}

fn single(figure: &Figure) -> Pane {
    match figure.view {
        View::Render(_) => Pane::shaded(figure),
        _ => through_cursor(figure, figure.axis),
    }
}

/// The pane at the scale at which it just fits `rect`, before the zoom.
fn fitted(figure: &Figure, pane: Pane, rect: Rect) -> Pane {
    let grid = figure.grid();
    let mut extent = pane.extent();
    // A spinning image gets room for its widest view, so that its scale holds still.
    if matches!(figure.view, View::Spin { .. }) {
        extent.width = grid.extent(Axis::X).hypot(grid.extent(Axis::Y));
    }
    // The box around a tilted scan has wide corners of air, which need not fit.
    if figure.is_resliced() {
        let diameter = 2.1 * figure.scan().bounds().radius;
        extent = Size::new(extent.width.min(diameter), extent.height.min(diameter));
    }
    let margin =
        if figure.bare { 0.0 } else { (0.045 * rect.width().min(rect.height())).clamp(0.0, 28.0) };
    let inside = rect.inflated(-margin);
    let zoomed = Size::new(extent.width / figure.zoom, extent.height / figure.zoom);
    let shift = pane.pan(figure);
    pane.placed(rect, scale_to_fit(zoomed, Size::new(inside.width(), inside.height())), shift)
}

fn planes(figure: &Figure, area: Rect) -> Vec<Pane> {
    let is_rendered = matches!(figure.view, View::Render(_));
    let gutter = if figure.bare { 0.0 } else { GUTTER };
    let split = area.left + (if is_rendered { 0.5 } else { 0.62 } * area.width()).round();
    let half = area.top + (area.height() / 2.0).round();
    let (left, right) = (Rect { right: split, ..area }, Rect { left: split + gutter, ..area });
    let upper = |side: Rect| Rect { bottom: half, ..side };
    let lower = |side: Rect| Rect { top: half + gutter, ..side };
    let others = Axis::ALL.into_iter().filter(|&other| other != figure.axis);
    let flat = [figure.axis].into_iter().chain(others).map(|axis| through_cursor(figure, axis));
    let panes = flat.chain(is_rendered.then(|| Pane::shaded(figure)));
    let rects = match is_rendered {
        true => vec![upper(left), upper(right), lower(left), lower(right)],
        false => vec![left, upper(right), lower(right)],
    };
    panes.zip(rects).map(|(pane, rect)| fitted(figure, pane, rect)).collect()
}

fn row_panes(figure: &Figure) -> Vec<Pane> {
    let shaded = matches!(figure.view, View::Render(_)).then(|| Pane::shaded(figure));
    Axis::ALL.into_iter().map(|axis| through_cursor(figure, axis)).chain(shaded).collect()
}

fn row_extent(panes: &[Pane]) -> Size {
    let extents = || panes.iter().map(Pane::extent);
    Size::new(
        extents().map(|extent| extent.width).sum(),
        extents().map(|extent| extent.height).fold(0.0, f64::max),
    )
}

fn row(figure: &Figure, area: Rect, margin: f64) -> Vec<Pane> {
    let panes = row_panes(figure);
    let count = panes.len() as f64;
    let margin = margin.min(area.height() / 12.0).min(area.width() / 12.0 / count);
    let extent = row_extent(&panes);
    let scale = scale_to_fit(
        extent,
        Size::new(area.width() - 2.0 * margin * count, area.height() - 2.0 * margin),
    );
    let spare = (area.width() - extent.width * scale) / count;
    let mut edge = area.left;
    let mut placed = Vec::new();
    for pane in panes {
        let left = edge.round();
        edge += pane.extent().width * scale + spare;
        let shift = pane.pan(figure);
        placed.push(pane.placed(
            Rect { left, right: edge.round(), ..area },
            scale * figure.zoom,
            shift,
        ));
    }
    placed
}
