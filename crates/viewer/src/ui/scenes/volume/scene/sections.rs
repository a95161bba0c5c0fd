//! What the panel holds, from the top down.

use itertools::Itertools;

use super::VolumeScene;
use crate::numbers::spacing_in_words;
use crate::scan::NoteKind;
use crate::ui::look::{ALARM, HEADING, KEYS, QUIET};
use crate::ui::panel::{Row, Section, Widget};
use crate::ui::scene::Scene;
use crate::ui::scenes::volume::drawing::rows::draw_section;
use crate::ui::scenes::volume::layer_rows::{layer_list, picked_section};
use crate::ui::scenes::volume::mark_rows::measure_section;
use crate::ui::scenes::volume::verdict_row::verdict_row;
use crate::ui::scenes::volume::view_rows::{ctrl, cursor_rows, series_section, view_section};

impl VolumeScene {
    pub(super) fn sections(&mut self) -> Vec<Section> {
        let (model, console) = (&self.model, &self.console);
        let mut picked = picked_section(model, &mut self.painter.renderer, &mut self.bins);
        self.regions.follow(model.picked(), self.patience);
        picked.rows.extend(self.regions.mask_row(model));
        let mut regions = self.regions.section(model);
        let draw = draw_section(model, regions.take_if(|_| model.toolbox.in_hand.is_some()));
        let sections = [
            Some(Section::pinned("title", self.title_rows())),
            Some(Section::pinned("cursor", cursor_rows(model))),
            Some(layer_list(model)),
            Some(picked),
            Some(draw),
            regions,
            Some(view_section(model)),
            Some(measure_section(model)),
            console.listed.as_ref().map(|listed| listed.listing.section().with_news(console.lists)),
            series_section(model.document().scan()),
            self.notes(),
        ];
        sections.into_iter().flatten().collect()
    }

    fn title_rows(&self) -> Vec<Row> {
        let (document, scan) = (self.model.document(), self.model.document().scan());
        let buttons = [
            Widget::button("Open…", false).doing(ctrl('o'), "Open a scan", "Ctrl+O", "open"),
            Widget::button("Save…", false).doing(ctrl('s'), "Save as", "Ctrl+S", "--out"),
        ];
        // They are in the file's order, as the voxel is.
        let (mut grid, to_file) = (scan.grid().clone(), scan.order().inverse());
        (grid.shape, grid.spacing) = (to_file.permute(grid.shape), to_file.permute(grid.spacing));
        let spacing = spacing_in_words(&grid).map(|spacing| format!(" of {spacing}"));
        let size = format!("{} voxels{}", grid.shape.iter().join("x"), spacing.unwrap_or_default());
        // The scans of a cohort often share one name, and differ in their folders.
        let path = self.is_in_cohort().then(|| scan.path().display().to_string());
        let notes = path.into_iter().chain([size]).flat_map(|note| Row::note(&note, QUIET, 2));
        let is_judged = self.is_in_cohort() || document.verdict.is_some();
        let verdict = is_judged.then(|| verdict_row(document));
        [Row::title(self.title(), buttons)].into_iter().chain(notes).chain(verdict).collect()
    }

    /// The gravest come first, and give the heading their colour. A mere remark is no news.
    fn notes(&self) -> Option<Section> {
        let (document, subjects) = (self.model.document(), &self.subjects);
        let failure = self.model.failure.iter().filter(|_| subjects.subject != subjects.shown);
        let errors = self.reader.damage().chain(failure).map(|error| (error.to_string(), ALARM));
        let warnings = self.console.warnings.iter().cloned().chain(document.layer_warnings());
        let remarks = document.scan().details().notes.iter();
        let remarks = remarks.filter(|note| note.kind == NoteKind::Remark);
        let notes = errors
            .chain(warnings.map(|warning| (warning, KEYS)))
            .chain(remarks.map(|note| (note.text.clone(), QUIET)))
            .collect_vec();
        let (title, color) = match notes.first()?.1 {
            color if color == QUIET => ("Notes", HEADING),
            color => ("Warnings", color),
        };
        let list = notes.iter().flat_map(|(text, color)| Row::note(text, *color, 5)).collect();
        let heading = Row::heading_in(color, format!("{title} ({})", notes.len()), []);
        let news = notes.iter().filter(|(_, color)| *color != QUIET).count();
        Some(Section::folding("notes", heading, Vec::new()).with_list(list).with_news(news))
    }
}
