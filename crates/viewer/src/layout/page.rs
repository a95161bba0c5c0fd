//! From a document and a size to panes, with room for a title and colour bars.

use std::ops::Range;

use hw6_graphics::{Point, Rect, Size};

use super::bar::Bar;
use super::legend::Legend;
use super::linked::linked_planes;
use super::medium::Medium;
use super::pane::Pane;
use super::plan::{FOOTER_HEIGHT, NAME_HEIGHT, Plan, TITLE_HEIGHT};
use crate::document::{Document, Layout};

/// The share of a picture's shorter side that a legend leaves for the rest.
const LEAST_BESIDE_LEGEND: f64 = 0.4;

/// Where everything in a picture goes.
pub struct Page {
    /// Each scan has the same panes. Among linked planes, the current one comes first unless they are cropped.
    pub panes: Vec<Pane>,
    pub title: Option<Rect>,
    /// Where scans stand side by side, the layer of each and the room for its name.
    pub names: Vec<(usize, Rect)>,
    pub bars: Vec<(Bar, Rect)>,
    pub legend: (Legend, Rect),
    /// Below cropped panes, for the scale.
    pub footer: Option<Rect>,
    /// The room of a plot, which has no panes.
    pub plot: Rect,
    pub font_size: f64,
    pub line_width: f64,
    pub medium: Medium,
    /// Whether the panes are cropped to the anatomy, and set close together.
    pub is_cropped: bool,
}

impl Page {
    pub fn new(document: &Document, size: Size) -> Self {
        Self::on(Medium::SCREEN, document, size)
    }

    /// A plot's legend is known once that is measured, and it is then given to [`with_legend`](Self::with_legend).
    pub fn on(medium: Medium, document: &Document, size: Size) -> Self {
        let is_plot = document.layout.plot().is_some();
        Self::with_legend(
            medium,
            document,
            size,
            if is_plot { Legend::default() } else { Legend::of(document) },
        )
    }

    pub fn with_legend(medium: Medium, document: &Document, size: Size, legend: Legend) -> Self {
        let plan = Plan::new(document, medium);
        let (columns, rows) = plan.scans_across_and_down();
        let font_size = plan.font_size(size);
        let line_width = (font_size / if medium.is_paper() { 16.0 } else { 13.0 }).round().max(1.0);
        let (panes, title, names, bars, footer, plot) = Default::default();
        let is_cropped = plan.is_cropped;
        let mut page = Self {
            panes,
            title,
            names,
            bars,
            legend: Default::default(),
            footer,
            plot,
            font_size,
            line_width,
            medium,
            is_cropped,
        };

        let mut area = Rect::from(size);
        if plan.has_title() && size.height > 3.0 * TITLE_HEIGHT * font_size {
            area.top = (TITLE_HEIGHT * font_size).round();
            page.title = Some(Rect { top: 0.0, bottom: area.top, ..area });
        }
        let least_left = LEAST_BESIDE_LEGEND * size.height.min(size.width);
        let height = legend.height(size.width, font_size).min((size.height - least_left).round());
        page.legend = (legend, Rect { top: area.bottom - height, ..area });
        area.bottom -= height;
        if document.layout.plot().is_some() {
            return Self { plot: area.inflated(-0.3 * font_size), ..page };
        }
        if plan.has_footer() && area.height() > 6.0 * FOOTER_HEIGHT * font_size {
            let top = area.bottom - (FOOTER_HEIGHT * font_size).round();
            page.footer = Some(Rect { top, ..area });
            area.bottom = top;
        }
        for bar in plan.shared_bars() {
            let width = bar.width(font_size);
            page.add_bar(Some(bar), width, &mut area, size.width / 2.0);
        }
        // Areas of one size give every scan the same scale.
        let each = Size::new(
            (area.width() / columns as f64).floor(),
            (area.height() / rows as f64).floor(),
        );
        for (number, stack) in document.stacks().into_iter().enumerate() {
            let corner = (
                each.width * (number % columns) as f64,
                area.top + each.height * (number / columns) as f64,
            );
            page.add_stack(&plan, stack, Rect::new(corner, each));
        }
        page
    }

    fn add_stack(&mut self, plan: &Plan, stack: Range<usize>, whole: Rect) {
        let (font_size, mut area) = (self.font_size, whole);
        if plan.has_names() && whole.height() > 3.0 * NAME_HEIGHT * font_size {
            area.top += (NAME_HEIGHT * font_size).round();
            self.names.push((stack.start, Rect { bottom: area.top, ..whole }));
        }
        let mut with_bars = plan.layers_with_bars(stack.clone());
        for width in plan.bar_widths(font_size, |_| true) {
            let bar = with_bars.pop().map(|layer| Bar::of(plan.document, &[layer]));
            self.add_bar(bar, width, &mut area, whole.center().x);
        }
        let panes = match plan.document.layout {
            Layout::Planes if !plan.is_cropped => linked_planes(plan.document, area, font_size),
            _ => plan.tiling(font_size).place(area),
        };
        self.panes.extend(panes.into_iter().map(|pane| Pane { stack: stack.clone(), ..pane }));
    }

    /// Takes a bar's room from the right of `area`, unless that would reach the `middle`.
    fn add_bar(&mut self, bar: Option<Bar>, width: f64, area: &mut Rect, middle: f64) {
        let left = area.right - width;
        if left > middle && area.height() > 6.0 * self.font_size {
            self.bars.extend(bar.map(|bar| (bar, Rect { left, ..*area })));
            area.right = left;
        }
    }

    pub fn pane_at(&self, pixel: Point) -> Option<&Pane> {
        self.panes.iter().find(|pane| pane.rect.contains(pixel))
    }
}
