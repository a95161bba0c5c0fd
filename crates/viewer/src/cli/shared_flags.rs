//! The flags of every scene.

use std::path::PathBuf;

use hw6_graphics::{MAX_PICTURE_SIDE, Paper};

use crate::settings::args::{Flag, Group::Output, Value, flag};
use crate::settings::values::{choice, list, set, turn_on, within};

/// What `--help` takes. The brackets say that it may be left out.
pub const TOPIC: &str = "[TOPIC]";

#[derive(Default)]
pub struct Shared {
    pub size: Option<[usize; 2]>,
    pub out: Option<PathBuf>,
    pub scale: Option<f64>,
    pub paper: Option<Paper>,
    pub help: Option<Help>,
    pub completions: Option<Shell>,
    pub version: bool,
}

pub enum Help {
    Brief,
    Full,
    On(String),
}

#[derive(Clone, Copy)]
pub enum Shell {
    Bash,
    Zsh,
    Fish,
}

const SHELLS: [(&str, Shell); 3] =
    [("bash", Shell::Bash), ("zsh", Shell::Zsh), ("fish", Shell::Fish)];

/// The volume scene, which is made of pixels, takes all but the first.
#[rustfmt::skip]
pub const FLAGS: &[Flag<Shared>] = &[
    flag(Output, "--paper", "a4|letter", "lay a .pdf or .svg out on this page; a4 for .pdf by default",
        |o: &mut Shared, v| set(&mut o.paper, choice(&v.text, &[("a4", Paper::A4), ("letter", Paper::Letter)]))).excluding(&["--size"]),
    flag(Output, "--out", "FILE", "or -o: write a file and open no window; - is the terminal, or PNG in a pipe",
        |o, v| set(&mut o.out, Some(PathBuf::from(&v.raw)))),
    flag(Output, "--size", "WxH", "the picture's size in pixels, each from 1 to 16384",
        |o, v| set(&mut o.size, list(&v.text, |side| within(side, 1..=MAX_PICTURE_SIDE)))),
    flag(Output, "--scale", "FACTOR", "the size of the window's text and lines, from 0.5 to 4",
        |o, v| set(&mut o.scale, within(&v.text, 0.5..=4.0))),
    flag(Output, "-h", TOPIC, "the commonest jobs, on one screen",
        |o, v| set(&mut o.help, Some(topic(v).unwrap_or(Help::Brief)))),
    flag(Output, "--help", TOPIC, "every flag; or those of a topic, such as dicom or 3d; or one flag, by its name",
        |o, v| set(&mut o.help, Some(topic(v).unwrap_or(Help::Full)))),
    flag(Output, "--completions", "bash|zsh|fish", "print a script that has Tab complete the viewer's flags in that shell",
        |o, v| set(&mut o.completions, choice(&v.text, &SHELLS))),
    flag(Output, "--version", "", "show the version", |o, _| turn_on(&mut o.version)),
];

fn topic(value: &Value) -> Option<Help> {
    (!value.text.is_empty()).then(|| Help::On(value.text.clone()))
}

impl Shared {
    pub fn scale(&self) -> f64 {
        self.scale.unwrap_or(1.0)
    }
}
