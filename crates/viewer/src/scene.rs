//! What a scene is: a model, the actions that change it, and a view that only reads it.

use std::path::PathBuf;

use hw6_graphics::{Canvas, Pixmap, Size};

use crate::args::{Args, Flag};
use crate::failure::Failure;
use crate::input::{self, Event, Group, Instructions};

/// A scene's entry in the list of scenes.
pub struct SceneKind {
    /// The word that asks for it. The volume scene needs none.
    pub name: &'static str,
    pub operand: &'static str,
    pub summary: &'static str,
    pub flags: &'static [Flag],
    /// The extensions that `--out` takes.
    pub formats: &'static [&'static str],
    /// The picture's size without `--size`.
    pub size: [usize; 2],
    pub open: Opener,
}

type Opener = fn(&Args, Size) -> Result<Box<dyn Scene>, Failure>;

pub enum View<M> {
    /// Shapes and text, which any back end can take.
    Vector(fn(&M, &mut dyn Canvas)),
    Raster(fn(&M, &mut Pixmap)),
}

/// The words and data that go with a picture.
pub trait Describe {
    fn title(&self) -> String;

    /// The status line.
    fn status(&self) -> String;

    /// What the panel says above the instructions.
    fn notes(&self) -> Vec<String> {
        Vec::new()
    }

    /// What `--info` prints.
    fn info(&self) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    /// What `--out` writes as CSV.
    fn table(&self) -> Option<Table<'_>> {
        None
    }

    /// Why the picture would be wrong as pixels, if it would.
    fn unfit_for_pixels(&self) -> Option<String> {
        None
    }

    /// The files that it was read from, which must not be written over.
    fn sources(&self) -> &[PathBuf] {
        &[]
    }
}

/// Rows and columns of numbers or letters.
pub struct Table<'a> {
    pub shape: (usize, usize),
    pub cell: Box<dyn Fn(common::Pos) -> String + 'a>,
}

impl<'a> Table<'a> {
    pub fn of(grid: &'a common::Grid<impl ToString>) -> Self {
        Self { shape: grid.shape(), cell: Box::new(|pos| grid[pos].to_string()) }
    }
}

pub trait Model: Describe + Clone + 'static {
    type Action: Copy;
    /// Drives both the input and the instructions.
    const BINDINGS: &'static [Group<Self::Action>];
    const VIEW: View<Self>;

    fn update(&mut self, action: Self::Action, picture: Size);

    /// The action for a tick or a hover, which need no instructions.
    fn unprompted(&self, _event: Event) -> Option<Self::Action> {
        None
    }

    /// Whether `action` can change what is shown.
    fn shows(_action: Self::Action) -> bool {
        true
    }

    fn into_scene(self) -> Box<dyn Scene> {
        Box::new(Running { first: self.clone(), model: self })
    }
}

/// A [`Model`] with its types erased, so that scenes can share a window.
pub trait Scene {
    /// Whether the scene needs drawing again.
    fn handle(&mut self, event: Event, picture: Size) -> bool;
    fn reset(&mut self);
    fn paint(&self, picture: &mut Pixmap);
    /// Draws the scene if it is made of shapes, and says whether it is.
    fn draw(&self, canvas: &mut dyn Canvas) -> bool;
    fn instructions(&self) -> Vec<Instructions>;
    fn describe(&self) -> &dyn Describe;
}

struct Running<M> {
    first: M,
    model: M,
}

impl<M: Model> Scene for Running<M> {
    fn handle(&mut self, event: Event, picture: Size) -> bool {
        let action = input::action_for(M::BINDINGS, event).or_else(|| self.model.unprompted(event));
        action.inspect(|&action| self.model.update(action, picture)).is_some_and(M::shows)
    }

    fn reset(&mut self) {
        self.model = self.first.clone();
    }

    fn paint(&self, picture: &mut Pixmap) {
        match M::VIEW {
            View::Vector(draw) => draw(&self.model, picture),
            View::Raster(paint) => paint(&self.model, picture),
        }
    }

    fn draw(&self, canvas: &mut dyn Canvas) -> bool {
        let View::Vector(draw) = M::VIEW else { return false };
        draw(&self.model, canvas);
        true
    }

    fn instructions(&self) -> Vec<Instructions> {
        input::instructions(M::BINDINGS)
    }

    fn describe(&self) -> &dyn Describe {
        &self.model
    }
}
