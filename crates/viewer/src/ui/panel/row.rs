//! What a scene puts in the panel: rows of small widgets, and what each stands for.

use std::ops::Range;
use std::path::PathBuf;

use hw6_graphics::Color;

use crate::ui::input::Key;
use crate::ui::look::{HEADING, PANEL_WIDTH, QUIET, TEXT, left, wrapped};

/// These and the other lengths are pixels at a scale of 1.
pub const ROW_WIDTH: f64 = 308.0;
pub const PADDING: f64 = (PANEL_WIDTH - ROW_WIDTH) / 2.0;
pub const LIST_HEIGHT: f64 = 20.0;
/// At some scales, small letters are so much wider for their size than at 1.
pub const WIDEST_LETTERS: f64 = 1.13;
pub const TEXT_SIZE: f64 = 13.0;
pub const SMALL_SIZE: f64 = 12.0;

/// What a widget does. Most are only another way to type a line or to press a key.
#[derive(Clone, Debug, PartialEq)]
pub enum Control {
    Line(String),
    /// Opens the prompt with this line.
    Edit(String),
    /// Enters a line that may take long at the prompt, which shows its progress and lets Escape end it.
    Enter(String),
    Key(Key),
    Slide(Slider),
    /// These take a layer's number.
    Pick(usize),
    Show(usize),
    Move(usize, isize),
    Close(usize),
    /// Hides or shows one of the picked layer's.
    Region(i64),
    /// Goes to a layer's region.
    Visit(usize, i64),
    AddRegion,
    /// Merges the pen's region into this one, or with none asks which.
    Merge(Option<i64>),
    /// These go to a mark, and remove it.
    Mark(usize),
    Unmark(usize),
    Clusters,
    Series(usize),
    /// Of the first scan.
    Frame(usize),
    /// Goes to a row of the listed answer, or with none puts the answer away.
    Entry(Option<usize>),
    /// Opens the list of files, for a scan to stand beside the others.
    Beside,
    /// These are a dialog's: a row of its list, a folder to go to, and yes or no.
    Choose(Choice),
    Browse(PathBuf),
    Answer(bool),
    /// The panel works these itself. They take a section's name, and whether it is to be folded.
    Fold(&'static str, bool),
    Scroll(&'static str),
}

/// By its number, something that is in a folder, or a file that could be saved there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    Found(usize),
    Offered(usize),
    /// The folder itself.
    All,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slider {
    Slice,
    Slab,
    Frame,
    Opacity,
    Threshold,
    /// One of the histogram's handles, from the left.
    Handle(usize),
    /// The dot above such a handle, and the share of the histogram's height that it is dragged to.
    Dot(usize, f64),
    Drawing(Dial),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dial {
    Radius,
    Tolerance,
    /// The low or the high end.
    Within(usize),
}

/// What resting on a widget tells. The keys or the flag may be empty.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Hint {
    pub name: &'static str,
    pub keys: &'static str,
    pub flag: &'static str,
}

pub enum Face {
    Text {
        text: String,
        size: f64,
        color: Color,
        is_bold: bool,
    },
    /// Small text that ends at the right, as the numbers of a column do.
    Cell(String, Color),
    /// A value that a click edits.
    Field(String),
    /// Text that is being typed. Its caret is at the end of what is selected.
    Typing {
        text: String,
        selected: Range<usize>,
        /// It stands there until there is text.
        invitation: &'static str,
    },
    Button {
        text: String,
        is_on: bool,
    },
    Icon(Icon),
    /// From 0 to 1.
    Slider(f64),
    Colors {
        colors: Vec<Color>,
        is_on: bool,
    },
    Histogram(Histogram),
    Gap,
}

#[derive(Clone, Copy)]
pub enum Icon {
    Eye { is_open: bool },
    Lock { is_locked: bool },
    Dot(Color),
    Up,
    Down,
    Right,
    Cross,
    Play,
    Pause,
    Folder,
    Scan(Color),
    Page(Color),
}

/// Everything is a share, from 0 to 1, of its width or its height.
pub struct Histogram {
    pub heights: Vec<f64>,
    /// Two or more, from the left.
    pub handles: Vec<f64>,
    /// The height of a dot above each handle, or none.
    pub dots: Vec<(f64, Color)>,
    /// What the threshold hides.
    pub hidden: [f64; 2],
    /// From the first handle to the last.
    pub colors: Vec<Color>,
}

pub struct Widget {
    pub face: Face,
    /// With none, it shares what the others in its row leave.
    pub width: Option<f64>,
    /// Whether that is only the most that its text may take.
    is_fitted: bool,
    pub control: Option<(Control, Hint)>,
}

impl Widget {
    pub fn new(face: Face) -> Self {
        Self { face, width: None, is_fitted: false, control: None }
    }

    pub fn text(text: impl Into<String>, color: Color) -> Self {
        Self::new(Face::Text { text: text.into(), size: TEXT_SIZE, color, is_bold: false })
    }

    pub fn small(text: impl Into<String>, color: Color) -> Self {
        Self::new(Face::Text { text: text.into(), size: SMALL_SIZE, color, is_bold: false })
    }

    pub fn cell(text: impl Into<String>, color: Color, width: f64) -> Self {
        Self::new(Face::Cell(text.into(), color)).wide(width)
    }

    /// The name that a row starts with.
    pub fn label(text: &str) -> Self {
        Self::text(text, QUIET).wide(74.0)
    }

    pub fn field(text: String) -> Self {
        Self::new(Face::Field(text))
    }

    pub fn button(text: &str, is_on: bool) -> Self {
        Self::new(Face::Button { text: text.into(), is_on })
            .wide((left(SMALL_SIZE, TEXT).width(text) + 12.0).round())
    }

    pub fn icon(icon: Icon) -> Self {
        Self::new(Face::Icon(icon)).wide(18.0)
    }

    pub fn gap() -> Self {
        Self::new(Face::Gap)
    }

    pub fn wide(self, width: f64) -> Self {
        Self { width: Some(width), ..self }
    }

    /// As wide as its text, up to a limit.
    pub fn fitted(self, most: f64) -> Self {
        Self { is_fitted: true, ..self.wide(most) }
    }

    /// Letters do not grow in step with the scale, so text is measured as it will be drawn.
    pub(super) fn width_at(&self, scale: f64) -> Option<f64> {
        match &self.face {
            Face::Text { text, size, .. } if self.is_fitted => {
                Some(self.width?.min(left(size * scale, TEXT).width(text) / scale + 1.0))
            }
            _ => self.width,
        }
    }

    pub fn doing(
        self,
        control: Control,
        name: &'static str,
        keys: &'static str,
        flag: &'static str,
    ) -> Self {
        Self { control: Some((control, Hint { name, keys, flag })), ..self }
    }
}

pub struct Row {
    pub widgets: Vec<Widget>,
    pub height: f64,
    /// The space above it.
    pub margin: f64,
    /// It is lit, as the picked row of a list is.
    pub is_current: bool,
    /// What a click does, outside the widgets that do something themselves.
    pub control: Option<(Control, Hint)>,
}

impl Row {
    pub fn new(widgets: impl IntoIterator<Item = Widget>) -> Self {
        Self {
            widgets: widgets.into_iter().collect(),
            height: 23.0,
            margin: 0.0,
            is_current: false,
            control: None,
        }
    }

    pub fn title(text: String, buttons: impl IntoIterator<Item = Widget>) -> Self {
        let title = Widget::new(Face::Text { text, size: 16.0, color: TEXT, is_bold: true });
        Self::new([title].into_iter().chain(buttons))
    }

    pub fn heading(text: impl Into<String>, buttons: impl IntoIterator<Item = Widget>) -> Self {
        Self::heading_in(HEADING, text.into(), buttons)
    }

    pub fn heading_in(
        color: Color,
        text: String,
        buttons: impl IntoIterator<Item = Widget>,
    ) -> Self {
        let heading = Widget::new(Face::Text { text, size: TEXT_SIZE, color, is_bold: true });
        Self { margin: 4.0, ..Self::new([heading].into_iter().chain(buttons)) }
    }

    /// One that is only as high as small text.
    pub fn low(widgets: impl IntoIterator<Item = Widget>) -> Self {
        Self { height: 16.0, ..Self::new(widgets) }
    }

    /// Small text, in up to so many lines.
    pub fn note(text: &str, color: Color, most_lines: usize) -> impl Iterator<Item = Self> + use<> {
        Self::note_across(ROW_WIDTH, text, color, most_lines)
    }

    pub fn note_across(
        width: f64,
        text: &str,
        color: Color,
        most_lines: usize,
    ) -> impl Iterator<Item = Self> + use<> {
        let row = move |text| Self::low([Widget::small(text, color)]);
        wrapped(text, left(SMALL_SIZE, color), width / WIDEST_LETTERS, most_lines)
            .into_iter()
            .map(row)
    }

    pub fn words(&self) -> String {
        let texts = self.widgets.iter().filter_map(|widget| match &widget.face {
            Face::Text { text, .. } | Face::Cell(text, _) | Face::Field(text) => {
                Some(text.as_str())
            }
            _ => None,
        });
        Vec::from_iter(texts).join(" ")
    }

    /// A row of a list.
    pub fn choosing(self, control: Control, hint: Hint, is_current: bool) -> Self {
        Self { control: Some((control, hint)), is_current, height: LIST_HEIGHT, ..self }
    }

    /// The pixels that it takes, with its margin.
    pub(super) fn pitch(&self, scale: f64) -> f64 {
        (self.margin * scale).round() + (self.height * scale).round()
    }
}
