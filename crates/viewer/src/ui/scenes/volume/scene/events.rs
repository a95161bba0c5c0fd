//! Where each event and each control goes. Every edit passes through one place, for undo.

use std::sync::Arc;
use std::time::Duration;

use hw6_graphics::{Rect, Size};

use super::VolumeScene;
use crate::answers::{CLUSTERS, Questions};
use crate::document::{Edit, Goto, Restyle};
use crate::scan::Error;
use crate::ui::input::{self, Button, Drag, Event, Key};
use crate::ui::panel::Control;
use crate::ui::picker::Purpose;
use crate::ui::scene::{Reply, Scene};
use crate::ui::scenes::volume::bindings::{Action, BINDINGS, Shortcut};
use crate::ui::scenes::volume::console::Applied;
use crate::ui::scenes::volume::history::History;
use crate::ui::scenes::volume::listed_answer::ListedAnswer;
use crate::ui::scenes::volume::plots::Plots;
use crate::ui::scenes::volume::subjects::Choice;
use crate::ui::scenes::volume::tool::Tool;

impl VolumeScene {
    /// An edit that `goes_on`, as a drag does, is one step with the next.
    pub(super) fn edit(
        &mut self,
        goes_on: bool,
        change: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Reply {
        self.history.begin(&self.model);
        self.console.message = None;
        self.model.failure = None;
        if let Err(error) = change(self) {
            self.model.failure = Some(error);
        }
        if !goes_on {
            self.history.end(&self.model);
        }
        self.show_change()
    }

    fn show_change(&mut self) -> Reply {
        self.reader.fetch_frames(&mut self.model, self.patience);
        self.painter.document_has_changed();
        Reply::Redraw
    }

    pub(super) fn take_event(&mut self, event: Event, picture: Size) -> Reply {
        let plots = Rect { top: self.model.figure_size(picture).height, ..picture.into() };
        match event {
            Event::Key(key)
                if (self.console.prompt.is_open || self.has_dialog()) && self.claims(event) =>
            {
                self.type_key(key, picture)
            }
            Event::Repeat(letter) if self.claims(event) => {
                self.type_key(Key::Char(letter), picture)
            }
            Event::Key(Key::Escape) if self.model.toolbox.in_hand.is_some() => {
                self.model.toolbox.put_down();
                Reply::RedrawPanel
            }
            _ if self.model.draws_with(event, picture) => self.draw_by(event, picture),
            Event::Key(Key::Escape) => match self.model.tool.take() {
                Some(_) => self.show_change(),
                None => self.take_control(Control::Entry(None), 0.0, false, picture),
            },
            Event::Tick(seconds) => self.tick(seconds, picture),
            Event::Hover(pointer) => {
                self.model.pointer = pointer;
                match self.model.tool.as_ref().is_some_and(Tool::has_begun) {
                    true => self.show_change(),
                    false => Reply::RedrawPanel,
                }
            }
            Event::Drag(Button::Left, drag) | Event::Release(Button::Left, drag)
                if plots.contains(drag.start) =>
            {
                let frame =
                    Plots::frame_at(drag.current.x, drag.start, plots, self.model.document());
                self.take_control(
                    Control::Frame(frame),
                    0.0,
                    matches!(event, Event::Drag(..)),
                    picture,
                )
            }
            Event::Release(Button::Left, Drag { current, .. }) if self.model.tool.is_some() => self
                .edit(false, |scene| {
                    scene.model.click_tool(&scene.model.page(picture), current);
                    Ok(())
                }),
            _ => match (input::action_for(BINDINGS, event), event) {
                (Some(action), _) => self.act(action, matches!(event, Event::Drag(..)), picture),
                (None, Event::Release(button, _)) => self.let_go(button),
                (None, _) => Reply::Nothing,
            },
        }
    }

    /// A whole drag is one step, and what it was refused for is told until the next.
    fn draw_by(&mut self, event: Event, picture: Size) -> Reply {
        let goes_on = matches!(event, Event::Drag(..));
        let refusal = self.model.failure.take().filter(|_| self.model.toolbox.dragged().is_some());
        let follow = |scene: &mut Self| {
            scene.model.follow_drag(event, picture).and(refusal.map_or(Ok(()), Err))
        };
        // A lasso changes nothing until it is let go.
        if goes_on && self.model.toolbox.has_lasso() {
            self.model.failure = follow(self).err();
            return Reply::RedrawPanel;
        }
        self.edit(goes_on, follow)
    }

    fn let_go(&mut self, button: Button) -> Reply {
        let mut reply = Reply::Nothing;
        if button == Button::Left && self.model.document().is_resliced() {
            self.model.settle_cursor();
            reply = self.show_change();
        }
        self.history.end(&self.model);
        if self.painter.sharpen() { Reply::Redraw } else { reply }
    }

    fn act(&mut self, action: Action, goes_on: bool, picture: Size) -> Reply {
        match action {
            Action::Press(shortcut) => {
                if matches!(shortcut, Shortcut::Judge(_)) && !self.show_awaited_subject() {
                    self.console.message = Some("No verdict: that scan did not open".into());
                    return Reply::RedrawPanel;
                }
                return self.edit(false, |scene| {
                    scene.model.press(shortcut);
                    Ok(())
                });
            }
            Action::Point(gesture) => {
                return self.edit(goes_on, |scene| {
                    scene.model.point(gesture, picture, &mut scene.painter.renderer);
                    Ok(())
                });
            }
            Action::Take(tool) => {
                return self.edit(false, |scene| scene.model.toggle_tool(tool, picture));
            }
            Action::Undo | Action::Redo => {
                let step =
                    if matches!(action, Action::Undo) { History::undo } else { History::redo };
                step(&mut self.history, &mut self.model);
                self.subjects.settle_on(&self.model.cohort, self.model.subject);
                (self.model.failure, self.console.message) = (None, None);
                self.console.warnings.clear();
                return self.show_change();
            }
            Action::MoveEntry(step) => {
                if self.console.listed.is_none() {
                    self.list_clusters();
                }
                let entry = self
                    .console
                    .listed
                    .as_ref()
                    .and_then(|listed| listed.listing.entry_after(step));
                if entry.is_some() {
                    return self.take_control(Control::Entry(entry), 0.0, false, picture);
                }
            }
            Action::PrintCommand => return Reply::PrintCommand,
            Action::Prompt => self.console.prompt.open(String::new(), self.model.document()),
            Action::Browse(purpose) => self.open_picker(purpose),
            Action::MoveSubject(step) => self.subjects.move_by(step),
            Action::MoveSeries(step) => {
                self.subjects.move_series(step, self.model.document().scan());
            }
        }
        (self.model.failure, self.console.message) = (None, None);
        Reply::RedrawPanel
    }

    pub(super) fn take_control(
        &mut self,
        control: Control,
        share: f64,
        is_held: bool,
        picture: Size,
    ) -> Reply {
        match control {
            Control::Key(key) => {
                let action = input::action_for(BINDINGS, Event::Key(key));
                return action.map_or(Reply::Nothing, |action| self.act(action, false, picture));
            }
            Control::Edit(line) => self.console.prompt.open(line, self.model.document()),
            Control::Enter(line) => {
                self.console.prompt.open(line, self.model.document());
                return self.type_key(Key::Enter, picture);
            }
            Control::Series(series) => self.subjects.awaited = Some(Choice::Series(series)),
            Control::Entry(None) => self.console.listed = None,
            Control::Clusters => self.list_clusters(),
            Control::Beside => self.open_picker(Purpose::Beside),
            Control::Answer(is_yes) => return self.answer(is_yes, picture),
            Control::Choose(choice) => {
                return self.use_picker(picture, |picker| picker.choose(choice));
            }
            Control::Browse(folder) => {
                return self.use_picker(picture, |picker| {
                    picker.browse(&folder);
                    None
                });
            }
            control => return self.edit(is_held, |scene| scene.edit_by(control, share, picture)),
        }
        Reply::RedrawPanel
    }

    /// The panel may be a frame old, and name a layer that is gone.
    fn edit_by(&mut self, control: Control, share: f64, picture: Size) -> Result<(), Error> {
        let (layers, model) = (0..self.model.document().layers.len(), &mut self.model);
        match control {
            Control::Line(line) => model.say(&line, picture)?,
            Control::Slide(slider) => model.slide(slider, share, &mut self.painter.renderer),
            Control::Pick(layer) if layers.contains(&layer) => model.apply_to(layer, Edit::Pick),
            Control::Show(layer) if layers.contains(&layer) => {
                model.apply_to(layer, Restyle::Hidden(model.document().layers[layer].is_shown()));
            }
            Control::Region(label) => {
                let mut pick = model.picked().style.pick.clone();
                pick.toggle(label);
                model.apply(Restyle::Pick(pick));
            }
            Control::Visit(layer, label) if layers.contains(&layer) => {
                model.apply_to(layer, Goto::Region(format!("{label:+}")));
                model.bring_cursor_into_view(picture);
            }
            Control::AddRegion => model.add_region(self.regions.labels()),
            Control::Merge(into) => model.merge_region(into, picture)?,
            Control::Mark(mark) => model.go_to_mark(mark, picture),
            Control::Unmark(mark) => model.replace_mark(mark, None),
            Control::Move(layer, step) if layers.contains(&layer) => {
                model.apply_to(layer, Edit::Move(step));
            }
            Control::Close(layer) if layers.contains(&layer) => model.apply_to(layer, Edit::Close),
            Control::Entry(Some(entry)) => {
                let control =
                    self.console.listed.as_mut().and_then(|listed| listed.listing.pick(entry));
                control.map_or(Ok(()), |control| self.edit_by(control, share, picture))?;
            }
            Control::Frame(frame) => {
                let timed = model.document().timed();
                let last = model.document().layers[timed].scan.frames() - 1;
                model.wanted_frames.insert(timed, frame.min(last));
            }
            _ => {}
        }
        Ok(())
    }

    /// A verdict is for the scan that was stepped to, however soon it is typed. `false` if that
    /// scan could not be opened.
    fn show_awaited_subject(&mut self) -> bool {
        while self.subjects.awaited.is_some() {
            self.fetch_subject(Duration::from_millis(100));
        }
        self.subjects.subject == self.subjects.shown
    }

    fn list_clusters(&mut self) {
        let listed = ListedAnswer::asking(&CLUSTERS, &Questions::default(), self.model.document());
        // They are usually found in less time than the key takes to come back up.
        let patience = self.patience.max(Duration::from_millis(60));
        self.console.lists += 1;
        self.console.listed.insert(listed).refresh(self.model.document(), patience);
    }

    /// It is for the prompt while that is open, and else for the list of files.
    pub(super) fn type_key(&mut self, key: Key, picture: Size) -> Reply {
        if !self.console.prompt.is_open {
            return match key {
                Key::Escape | Key::Ctrl('c' | 'g') => self.answer(false, picture),
                key => self.use_picker(picture, |picker| picker.press(key)),
            };
        }
        self.console.press(key, &self.model, picture);
        self.finish_line(self.patience, picture)
    }

    pub(super) fn finish_line(&mut self, patience: Duration, picture: Size) -> Reply {
        if !self.console.is_working() {
            return Reply::RedrawPanel;
        }
        let cursor = self.model.document().cursor;
        self.history.end(&self.model);
        self.history.begin(&self.model);
        let applied = self.console.finish(&mut self.model, patience, picture);
        if !Arc::ptr_eq(&self.subjects.scans, &self.model.cohort) {
            self.subjects.settle_on(&self.model.cohort, self.model.subject);
        } else if self.model.document().cursor != cursor {
            self.model.bring_cursor_into_view(picture);
        }
        self.history.end(&self.model);
        if applied == Some(Applied::Saved) {
            self.history.mark_saved();
        }
        if applied.is_some() { self.show_change() } else { Reply::RedrawPanel }
    }

    fn tick(&mut self, seconds: f64, picture: Size) -> Reply {
        let has_news = self.painter.tick(seconds) | self.plots.poll();
        let mut reply = if self.model.tick(seconds) { Reply::Redraw } else { Reply::Nothing };
        reply = reply.max(match self.console.is_working() {
            true => self.finish_line(Duration::ZERO, picture),
            false => self.fetch_subject(Duration::ZERO),
        });
        reply = reply.max(self.reader.fetch_frames(&mut self.model, self.patience));
        if reply == Reply::Redraw {
            self.painter.document_has_changed();
        }
        if let Some(damage) = self.reader.check_files(&self.model.document().layers) {
            self.model.failure = Some(damage);
            reply = reply.max(Reply::RedrawPanel);
        }
        if self
            .console
            .listed
            .take_if(|listed| listed.has_lost_its_sphere(self.model.document()))
            .is_some()
        {
            reply = reply.max(Reply::RedrawPanel);
        }
        let listed = self.console.listed.as_mut();
        if listed.is_some_and(|listed| listed.refresh(self.model.document(), self.patience)) {
            reply = reply.max(Reply::RedrawPanel);
        }
        let has_files =
            self.console.picker.as_mut().is_some_and(|picker| picker.poll(Duration::ZERO));
        if self.regions.poll(Duration::ZERO) || has_files {
            reply = reply.max(Reply::RedrawPanel);
        }
        if has_news { Reply::Redraw } else { reply }
    }

    fn fetch_subject(&mut self, patience: Duration) -> Reply {
        let Some((choice, loaded)) = self.subjects.poll(&self.model.document().layers, patience)
        else {
            return if self.subjects.awaited.is_some() {
                Reply::RedrawPanel
            } else {
                Reply::Nothing
            };
        };
        let is_same_kind = matches!(choice, Choice::Subject(_));
        self.history.end(&self.model);
        self.history.begin(&self.model);
        self.model.failure =
            loaded.and_then(|layers| self.model.replace_layers(layers, is_same_kind)).err();
        if self.model.failure.is_none() {
            (self.subjects.shown, self.model.subject) =
                (self.subjects.subject, self.subjects.subject);
            (self.console.warnings, self.console.message) = Default::default();
        }
        self.history.end(&self.model);
        Reply::Redraw
    }
}
