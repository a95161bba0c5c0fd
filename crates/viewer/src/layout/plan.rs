//! What a picture holds beside its panes, how large its lettering is, and the size that suits it.

use std::ops::Range;

use hw6_graphics::{MAX_PICTURE_SIDE, Size};

use super::bar::Bar;
use super::legend::Legend;
use super::medium::Medium;
use super::pane::Pane;
use super::panes::panes_of;
use super::tiling::Tiling;
use crate::document::{Document, Layer, Layout, Part, View};
use crate::scan::Content;

/// These are in font sizes.
pub const TITLE_HEIGHT: f64 = 2.6;
pub const NAME_HEIGHT: f64 = 1.9;
pub const FOOTER_HEIGHT: f64 = 1.4;
/// A cropped montage's slices are made no narrower than this, unless their columns are given.
const LEAST_SLICE_WIDTH: f64 = 9.0;
const TALLEST_PLOT: f64 = 34.0;
const POINTS_ON_PAPER: f64 = 8.0;
/// A plot's height, as a share of its width.
const PLOT_SHAPE: f64 = 0.68;

pub struct Plan<'a> {
    pub document: &'a Document,
    medium: Medium,
    pub is_cropped: bool,
}

/// The size that suits a layout, whatever its scans.
pub fn usual_size(view: View, layout: &Layout) -> [usize; 2] {
    match (layout, view) {
        (Layout::Planes, View::Render(_)) => [900, 860],
        (Layout::Single | Layout::Planes, _) => [760, 680],
        (Layout::Plot(_), _) => [900, 600],
        (Layout::Row | Layout::Glass, _) => [1300, 490],
        (Layout::Montage { .. }, _) => [1300, 900],
    }
}

/// The size that suits a document on the screen, for when none is given.
pub fn natural_size(document: &Document) -> [usize; 2] {
    let plan = Plan::new(document, Medium::SCREEN);
    let (columns, rows) = plan.scans_across_and_down();
    if document.layout.plot().is_some() {
        let [width, _] = usual_size(document.view, &document.layout);
        return [width, height_for(document, width, Medium::SCREEN)];
    }
    if plan.is_cropped {
        let width = if document.layout == Layout::Single { 640 * columns } else { 1300 };
        return [width, height_for(document, width, Medium::SCREEN)];
    }
    let panes = plan.natural_size_of_panes();
    let font_size =
        plan.font_size(Size::new(panes.width * columns as f64, panes.height * rows as f64));
    // A derived image's bar takes its room from the panes, so that the picture is as large as any other.
    let is_added = |layer: &Layer| layer.kind != Content::Anatomy || layer.style.colors.is_some();
    let bars: f64 = plan.bar_widths(font_size, is_added).iter().sum();
    let width = (panes.width + bars) * columns as f64 + plan.width_of_shared_bars(font_size);
    [width, panes.height * rows as f64 + plan.height_around_panes(width, font_size)].map(in_pixels)
}

/// The height at which a plot, or cropped panes, fill this width.
pub fn height_for(document: &Document, width: usize, medium: Medium) -> usize {
    let (plan, width) = (Plan::new(document, medium), width as f64);
    let (columns, rows) = plan.scans_across_and_down();
    let font_size = plan.font_size(Size::new(width, width));
    if document.layout.plot().is_some() {
        let height = (PLOT_SHAPE * width).min(TALLEST_PLOT * font_size);
        return in_pixels(height + plan.height_around_panes(width, font_size));
    }
    let each = (width - plan.width_of_shared_bars(font_size)).max(width / 2.0) / columns as f64;
    let bars: f64 = plan.bar_widths(font_size, |_| true).iter().sum();
    let (tiling, room) = (plan.tiling(font_size), (each - bars).max(each / 2.0));
    let count = tiling.count();
    let across = match document.layout {
        Layout::Montage { columns: Some(columns), .. } => columns.min(count),
        Layout::Montage { .. } => {
            let most = ((room / font_size / LEAST_SLICE_WIDTH) as usize).max(count.isqrt());
            count.div_ceil(count.div_ceil(most))
        }
        _ => count,
    };
    let panes = tiling.size_at(across, tiling.scale(across, Size::new(room, f64::INFINITY)));
    in_pixels((panes.height + 1.0) * rows as f64 + plan.height_around_panes(width, font_size))
}

fn in_pixels(side: f64) -> usize {
    (side.round() as usize).clamp(1, MAX_PICTURE_SIDE)
}

impl<'a> Plan<'a> {
    pub fn new(document: &'a Document, medium: Medium) -> Self {
        let is_cropped =
            medium.is_paper() || document.background.is_some() || document.layout == Layout::Glass;
        Self { document, medium, is_cropped }
    }

    pub fn tiling(&self, font_size: f64) -> Tiling<'a> {
        Tiling::new(self.document, panes_of(self.document), self.is_cropped, font_size)
    }

    /// Of one scan's panes, when they are whole.
    fn natural_size_of_panes(&self) -> Size {
        const FONT_SIZE: f64 = 15.0;
        let (document, tiling) = (self.document, self.tiling(FONT_SIZE));
        let [width, height] = usual_size(document.view, &document.layout).map(|side| side as f64);
        let fitted = |columns: usize, room: Size| {
            let images = tiling.extent(columns);
            tiling.size_at(columns, (room.width / images.width).min(room.height / images.height))
        };
        match (&document.layout, document.view) {
            (Layout::Single, View::Slice | View::Slab { .. }) if document.bare => {
                fitted(1, Size::new(width, height))
            }
            (Layout::Row, _) => {
                fitted(tiling.count(), Size::new(440.0 * tiling.count() as f64, 440.0))
            }
            (Layout::Montage { .. }, _) => {
                let columns = tiling.columns(Size::new(1400.0, height));
                let (across, down) = (columns as f64, tiling.count().div_ceil(columns) as f64);
                let side = (width / across).clamp(140.0, 360.0);
                // Each slice has whole pixels, and as many as the others.
                let all = fitted(columns, Size::new(side * across, side * down));
                Size::new((all.width / across).round() * across, (all.height / down).round() * down)
            }
            _ => Size::new(width, height),
        }
    }

    /// Of the title, the scans' names, the footer and the legend.
    fn height_around_panes(&self, width: f64, font_size: f64) -> f64 {
        let title = if self.has_title() { TITLE_HEIGHT * font_size } else { 0.0 };
        let name = if self.has_names() { (NAME_HEIGHT * font_size).round() } else { 0.0 };
        let footer = if self.has_footer() { (FOOTER_HEIGHT * font_size).round() } else { 0.0 };
        let legend = Legend::of(self.document).height(width, font_size);
        title + name * self.scans_across_and_down().1 as f64 + footer + legend
    }

    pub fn has_footer(&self) -> bool {
        let document = self.document;
        let is_measured =
            || Pane::flat(document, document.axis, document.cursor).is_measured(document);
        let is_marked = document.scan().details().is_phantom && !document.bare;
        self.is_cropped
            && document.layout.plot().is_none()
            && (is_marked || (document.shows(Part::Scale) && is_measured()))
    }

    pub fn has_title(&self) -> bool {
        self.document.title.is_some() && !self.document.bare
    }

    pub fn has_names(&self) -> bool {
        self.document.stacks().len() > 1
            && !self.document.bare
            && self.document.layout.plot().is_none()
    }

    /// Wide layouts go one below another.
    pub fn scans_across_and_down(&self) -> (usize, usize) {
        let (count, layout) = (self.document.stacks().len(), &self.document.layout);
        let is_wide = layout.is_for_print() || (self.is_cropped && *layout == Layout::Planes);
        let columns = match count {
            _ if is_wide => 1,
            ..=3 => count,
            _ => (count - 1).isqrt() + 1,
        };
        (columns, count.div_ceil(columns))
    }

    pub fn layers_with_bars(&self, stack: Range<usize>) -> Vec<usize> {
        let (document, shared) = (self.document, self.document.shared_bars().concat());
        let has_bar = |layer: &usize| document.has_bar(&document.layers[*layer]);
        let own = stack.filter(has_bar).filter(|layer| !shared.contains(layer));
        own.filter(|_| document.shows(Part::Bar)).collect()
    }

    /// From the right, the bars that stand beside all the scans.
    pub fn shared_bars(&self) -> Vec<Bar> {
        let groups = self.document.shared_bars().into_iter().rev();
        let bars = groups.map(|layers| Bar::of(self.document, &layers));
        bars.filter(|_| self.document.shows(Part::Bar)).collect()
    }

    fn width_of_shared_bars(&self, font_size: f64) -> f64 {
        self.shared_bars().iter().map(|bar| bar.width(font_size)).sum()
    }

    /// From the right. Each scan leaves room for as many colour bars as any has, and as wide.
    pub fn bar_widths(&self, font_size: f64, counts: fn(&Layer) -> bool) -> Vec<f64> {
        let mut widths: Vec<f64> = Vec::new();
        for stack in self.document.stacks() {
            let numbers = self.layers_with_bars(stack).into_iter().rev();
            let layers = numbers.filter(|&layer| counts(&self.document.layers[layer]));
            for (number, layer) in layers.enumerate() {
                widths.resize(widths.len().max(number + 1), 0.0);
                widths[number] =
                    widths[number].max(Bar::of(self.document, &[layer]).width(font_size));
            }
        }
        widths
    }

    /// Every pane has the same lettering. On the screen it grows with the picture.
    pub fn font_size(&self, picture: Size) -> f64 {
        let scale = self.document.scale;
        if let Some(dpi) = self.medium.dpi {
            return POINTS_ON_PAPER * scale * dpi / 72.0;
        }
        if self.document.layout.plot().is_some() {
            return (picture.width / 56.0).max(12.0 * scale).round();
        }
        if self.is_cropped {
            return (picture.width / 84.0).max(14.0 * scale).round();
        }
        let (columns, rows) = self.scans_across_and_down();
        let (width, height) = (picture.width / columns as f64, picture.height / rows as f64);
        let by_area = (width * height).sqrt() / 56.0;
        let by_pane = match self.document.layout {
            Layout::Single => width.min(height) / 45.0,
            Layout::Planes => (0.62 * width).round().min(height) / 45.0,
            _ => by_area,
        };
        let is_large = by_pane > 20.0;
        (if is_large { by_pane.max(by_area) } else { by_pane }).max(12.0 * scale).round()
    }
}
