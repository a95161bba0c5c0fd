//! Draws the document on a thread of its own, and chooses how finely a moving rendering is drawn.

use std::sync::Arc;
use std::time::Duration;

use hw6_graphics::Pixmap;

use crate::document::{Document, View};
use crate::render::{Renderer, new_pixmap};
use crate::scan::Error;
use crate::ui::task::Task;

/// A moving rendering stays sharp if that takes no more seconds than this, which leaves time for 30
/// frames a second. Otherwise it is made coarse enough.
const MOVING_SECONDS: f64 = 0.03;
/// A coarse one is made coarser after taking this long.
const TOO_SLOW_SECONDS: f64 = 0.036;
/// With one ray for a larger square of pixels than this, at a scale of 1, thin things drop out.
const MAX_COARSENESS: f64 = 3.0;
/// A rendering is drawn sharp once it is let go, or has been still for this long.
const STILL_SECONDS: f64 = 0.045;

#[derive(Default)]
pub struct Painter {
    /// It answers the panel's questions. While a task has a copy, it only recalls.
    pub renderer: Renderer,
    task: Option<Task<Painting>>,
    shown: Option<Result<Arc<Pixmap>, Error>>,
    /// The picture before the one that is shown, which the next is drawn on.
    spare: Option<Arc<Pixmap>>,
    /// Of the last picture that was begun, unless the document has changed since.
    begun: Option<[usize; 2]>,
    is_coarse: bool,
    /// Since the last change, or `None` before the first tick after it, whose time came before it.
    still_seconds: Option<f64>,
    sharp_seconds: f64,
}

struct Painting {
    picture: Result<Pixmap, Error>,
    renderer: Renderer,
}

impl Painter {
    pub fn new() -> Self {
        let mut painter = Self::default();
        painter.renderer.shows_cursor = true;
        painter
    }

    pub fn document_has_changed(&mut self) {
        self.begun = None;
        self.still_seconds = None;
    }

    /// Asks for a coarse picture to be drawn sharp, and says whether there is one.
    pub fn sharpen(&mut self) -> bool {
        if self.is_coarse {
            self.begun = None;
            self.still_seconds = Some(STILL_SECONDS);
        }
        self.is_coarse
    }

    pub fn is_busy(&self) -> bool {
        self.task.is_some()
    }

    /// Whether there is a new picture to show, or one to begin.
    pub fn tick(&mut self, seconds: f64) -> bool {
        let still_seconds = self.still_seconds.map_or(0.0, |so_far| so_far + seconds);
        self.still_seconds = Some(still_seconds);
        self.finish(Duration::ZERO)
            || (still_seconds >= STILL_SECONDS && !self.is_busy() && self.sharpen())
    }

    /// The newest picture there is. One is drawn at a time, and the next is of the document as it is then.
    pub fn picture(
        &mut self,
        document: Document,
        size: [usize; 2],
        patience: Duration,
    ) -> Option<&Result<Arc<Pixmap>, Error>> {
        if self.begun != Some(size) && !self.is_busy() {
            self.begin(document, size);
            self.finish(patience);
        }
        self.shown.as_ref()
    }

    fn begin(&mut self, document: Document, size @ [width, height]: [usize; 2]) {
        let is_rendered = matches!(document.view, View::Render(_));
        let is_moving =
            is_rendered && self.still_seconds.is_none_or(|seconds| seconds < STILL_SECONDS);
        let most = MAX_COARSENESS * document.scale.max(1.0);
        let coarseness = (self.sharp_seconds / MOVING_SECONDS).sqrt().ceil().min(most);
        let mut renderer = self.renderer.lend();
        renderer.coarseness = if is_moving { coarseness as usize } else { 1 };
        self.is_coarse = renderer.coarseness > 1;
        self.begun = Some(size);

        let spare = self.spare.take().and_then(Arc::into_inner);
        let spare = spare.filter(|spare| [spare.width(), spare.height()] == size);
        self.task = Some(Task::start(move |_| {
            let blank = spare.map_or_else(|| new_pixmap(width, height), Ok);
            let picture = blank.map_err(|fault| fault.in_file(document.scan().path()));
            let picture = picture
                .and_then(|mut picture| renderer.draw(&document, &mut picture).map(|()| picture));
            Painting { picture, renderer }
        }));
    }

    fn finish(&mut self, patience: Duration) -> bool {
        let Some(painting) = self.task.as_ref().and_then(|task| task.wait(patience)) else {
            return false;
        };
        self.task = None;
        self.renderer = painting.renderer;
        self.spare = self.shown.replace(painting.picture.map(Arc::new)).and_then(Result::ok);
        match self.renderer.casting_seconds.take() {
            Some(seconds) if !self.is_coarse => self.sharp_seconds = seconds,
            // The view has become harder to draw since it was last sharp.
            Some(seconds) if seconds > TOO_SLOW_SECONDS => self.sharp_seconds *= 2.0,
            _ => {}
        }
        true
    }
}
