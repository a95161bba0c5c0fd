//! The controller: sends each event to the current scene, and puts a whole frame together.

use hw6_graphics::{Canvas, MAX_PICTURE_SIDE, Pixmap, Size};

use crate::args::Args;
use crate::export;
use crate::failure::printable;
use crate::input::{self, Binding, Event, Group, Key, On};
use crate::panel::{self, PANEL_WIDTH, STATUS_HEIGHT};
use crate::scene::Scene;
use crate::scenes::SCENES;

#[derive(Clone, Copy)]
enum Command {
    Reset,
    Save,
    NextScene,
    Quit,
}

const BINDINGS: &[Group<Command>] = &[Group(
    "General",
    &[
        Binding("Reset", &[On::Char('r', Command::Reset)]),
        Binding("Save a picture", &[On::Char('p', Command::Save)]),
        Binding("Next scene", &[On::Key(Key::Tab, Command::NextScene)]),
        Binding("Quit", &[On::Key(Key::Escape, Command::Quit)]),
    ],
)];

/// What the caller should do after an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    Nothing,
    Redraw,
    Save,
    Quit,
}

pub struct App {
    /// In the order of `SCENES`. Each is opened when Tab first reaches it.
    scenes: Vec<Option<Box<dyn Scene>>>,
    current: usize,
    /// Stands in for the status line until the next key or drag.
    message: Option<String>,
    picture: Pixmap,
    frame: Pixmap,
}

impl App {
    pub(crate) fn new(current: usize, scene: Box<dyn Scene>, [width, height]: [usize; 2]) -> Self {
        let mut scenes: Vec<_> = SCENES.iter().map(|_| None).collect();
        scenes[current] = Some(scene);
        let frame = pixmap(width + PANEL_WIDTH, height + STATUS_HEIGHT);
        Self { scenes, current, message: None, picture: pixmap(width, height), frame }
    }

    pub fn handle(&mut self, event: Event) -> Reply {
        let dismissed =
            matches!(event, Event::Key(_) | Event::Drag(..)) && self.message.take().is_some();
        let picture = self.picture.size();
        match (input::action_for(BINDINGS, event), event) {
            (Some(Command::Quit), _) => return Reply::Quit,
            (Some(Command::Save), _) => return Reply::Save,
            (Some(Command::Reset), _) => self.scene_mut().reset(),
            (Some(Command::NextScene), _) => self.next_scene(),
            (None, Event::Resize(width, height)) => {
                self.frame = pixmap(width, height);
                // In a narrow window the panel is cut off before the picture is squeezed out.
                let picture_width = width.saturating_sub(PANEL_WIDTH).max(width / 3);
                self.picture = pixmap(picture_width, height.saturating_sub(STATUS_HEIGHT));
            }
            (None, _) if self.scene_mut().handle(event, picture) || dismissed => {}
            (None, _) => return Reply::Nothing,
        }
        Reply::Redraw
    }

    /// Saves the picture under a new name, and says how that went in the status line.
    pub fn save(&mut self) {
        let saved = export::snapshot(self.scene(), [self.picture.width(), self.picture.height()]);
        self.message =
            Some(saved.map_or_else(|why| why.to_string(), |name| format!("Saved {name}")));
    }

    pub fn title(&self) -> String {
        printable(&format!("{} - viewer", self.scene().describe().title()))
    }

    pub fn status(&self) -> String {
        self.message.clone().unwrap_or_else(|| self.scene().describe().status())
    }

    /// The frame as it was last drawn.
    pub fn frame(&self) -> &Pixmap {
        &self.frame
    }

    pub fn draw(&mut self) {
        let status = self.status();
        let scene = self.scenes[self.current].as_deref().expect("the current scene is open");
        scene.paint(&mut self.picture);
        self.frame.draw_pixmap(&self.picture, 0, 0);
        let mut instructions = scene.instructions();
        instructions.extend(input::instructions(BINDINGS));
        panel::draw(&mut self.frame, self.picture.size(), scene.describe(), &instructions, &status);
    }

    fn next_scene(&mut self) {
        let next = (self.current + 1) % SCENES.len();
        if self.scenes[next].is_none() {
            let [width, height] = SCENES[next].size.map(|side| side as f64);
            match (SCENES[next].open)(&Args::default(), Size::new(width, height)) {
                Ok(scene) => self.scenes[next] = Some(scene),
                Err(failure) => return self.message = Some(failure.to_string()),
            }
        }
        self.current = next;
    }

    fn scene(&self) -> &dyn Scene {
        self.scenes[self.current].as_deref().expect("the current scene is open")
    }

    fn scene_mut(&mut self) -> &mut dyn Scene {
        self.scenes[self.current].as_deref_mut().expect("the current scene is open")
    }
}

/// A picture as near to this size as there can be.
pub(crate) fn pixmap(width: usize, height: usize) -> Pixmap {
    let [width, height] = [width, height].map(|side| side.clamp(1, MAX_PICTURE_SIDE));
    Pixmap::new(width, height).expect("the size is within the limits")
}
