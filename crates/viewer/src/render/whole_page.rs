//! A whole picture: each pane's pixels, the lines over them, and then all the lettering.

use std::sync::Arc;

use hw6_graphics::{Canvas, Inset, Rect, TextStyle};

use super::annotate::{Annotator, FRAME};
use super::color_bar;
use super::legend::draw_legend;
use super::lettering::{Inks, Letterer};
use super::pane_labels::PaneLabels;
use super::plot::{Chart, Look, Subject};
use super::renderer::{Lines, Renderer};
use crate::document::{Document, Layout, PlotKind};
use crate::formats::paths::name_of;
use crate::layout::{Legend, Page, Pane, scan_name, width_of};
use crate::scan::{Error, Fault};

impl Renderer {
    pub(super) fn draw_page(
        &mut self,
        document: &Document,
        page: &Page,
        canvas: &mut dyn Canvas,
    ) -> Result<(), Fault> {
        canvas.clear(document.ground());
        for pane in
            page.panes.iter().filter(|pane| pane.rect.width() >= 1.0 && pane.rect.height() >= 1.0)
        {
            let alone = pane.alone();
            let (image, lines) = &*self.pane_picture(document, page, &alone)?;
            canvas.draw_image(image, pane.rect.corners()[0]);
            self.draw_lines(document, page, &alone, lines, &mut Inset::new(canvas, pane.rect));
        }
        if document.layout == Layout::Planes && !document.bare && !page.is_cropped {
            page.panes.iter().for_each(|pane| draw_border(canvas, pane.rect));
        }
        self.draw_lettering(document, page, canvas)
    }

    /// The window says in the plot's place what it lacks.
    pub(super) fn draw_plot(
        &mut self,
        document: &Document,
        kind: PlotKind,
        canvas: &mut dyn Canvas,
    ) -> Result<(), Error> {
        let (subject, inks) = (Subject::of(document, kind), Inks::on(document.ground()));
        canvas.clear(inks.ground);
        let kept = self.chart.take().filter(|kept| kept.0 == subject);
        let measured = kept
            .map_or_else(|| Ok(Arc::new((subject, Chart::new(document, kind)?))), Ok::<_, Error>);
        let chart = match measured {
            Ok(measured) => &self.chart.insert(measured).1,
            Err(error) if self.shows_cursor => {
                let text = format!("{} {}", name_of(error.path()), error.cause());
                let (style, room) =
                    (TextStyle::new(16.0 * document.scale, inks.quiet), canvas.bounds());
                canvas.draw_text(
                    &text,
                    room.center(),
                    style.centered().shrunk_to_fit(&text, 0.94 * room.width()),
                );
                return Ok(());
            }
            Err(error) => return Err(error),
        };
        let legend = Legend::of_plot(document, &chart.traces);
        let page = Page::with_legend(self.medium, document, canvas.size(), legend);
        let grid = inks.ground.mix(inks.faint, 0.55);
        let drawn = chart.draw(
            canvas,
            page.plot,
            Look { font_size: page.font_size, ink: inks.quiet, grid },
        );
        let lettered = drawn.and_then(|()| self.draw_lettering(document, &page, canvas));
        lettered.map_err(|fault| fault.in_file(document.scan().path()))
    }

    /// `pane` is alone on `canvas`.
    pub(super) fn draw_lines(
        &self,
        document: &Document,
        page: &Page,
        pane: &Pane,
        lines: &Lines,
        canvas: &mut dyn Canvas,
    ) {
        lines.iter().for_each(|(line, stroke)| canvas.stroke_path(line, *stroke));
        Annotator { document, page, pane, shows_cursor: self.shows_cursor }.draw_over(canvas);
    }

    pub(super) fn draw_lettering(
        &mut self,
        document: &Document,
        page: &Page,
        canvas: &mut dyn Canvas,
    ) -> Result<(), Fault> {
        if document.bare {
            return Ok(());
        }
        let letterer = &mut Letterer::new(canvas, document.ground(), page.medium);
        if let Some((room, title)) = page.title.zip(document.title.as_ref()) {
            let size = if page.medium.is_paper() {
                1.25 * page.font_size
            } else {
                (1.35 * page.font_size).round()
            };
            draw_heading(letterer, title, room, size);
        }
        for &(number, room) in &page.names {
            draw_heading(letterer, &scan_name(document, number), room, page.font_size);
        }
        for (bar, room) in &page.bars {
            let layer = &document.layers[bar.layer];
            color_bar::draw(
                letterer,
                (bar, *room),
                layer,
                &self.coloring(document, layer, document.axis)?,
                page.font_size,
                page.line_width,
            );
        }
        draw_legend(&page.legend.0, letterer, page.legend.1, page.font_size);
        for panes in page.panes.chunk_by(|a, b| a.stack == b.stack) {
            for (number, pane) in panes.iter().enumerate() {
                PaneLabels { document, page, pane, number }.draw(letterer);
            }
        }
        if let Some((footer, pane)) = page.footer.zip(page.panes.first()) {
            PaneLabels { document, page, pane, number: 0 }.draw_footer(letterer, footer);
        }
        for pane in &page.panes {
            document.marks_in(pane).for_each(|mark| mark.label(document, page, pane, letterer));
            self.label_isolines(document, page, pane, letterer)?;
        }
        Ok(())
    }
}

fn draw_heading(letterer: &mut Letterer, text: &str, room: Rect, size: f64) {
    let style = TextStyle::new(size, letterer.inks.strong).centered().bold();
    let width = 0.94 * room.width() * style.width(text) / width_of(text, style);
    letterer.write(text, room.center(), style.shrunk_to_fit(text, width), room);
}

fn draw_border(canvas: &mut dyn Canvas, inner: Rect) {
    let outer = inner.inflated(2.0);
    for side in [
        Rect { bottom: inner.top, ..outer },
        Rect { top: inner.bottom, ..outer },
        Rect { right: inner.left, ..outer },
        Rect { left: inner.right, ..outer },
    ] {
        canvas.fill_rect(side, FRAME);
    }
}
