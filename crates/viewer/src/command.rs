//! From the command line to a window, a file or some text.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use hw6_graphics::{MAX_PICTURE_SIDE, Size};
use itertools::Itertools;

use crate::app::{App, Reply};
use crate::args::{Args, Flag, flag, list, within};
use crate::export;
use crate::failure::{Failure, printable, tell};
use crate::file_name::extension;
use crate::scene::{Scene, SceneKind};
use crate::scenes::SCENES;
use crate::window::Window;

const SHARED_FLAGS: &[Flag] = &[
    flag("--size", "WxH", "the picture's size in pixels, each from 1 to 16384"),
    flag("--out", "FILE", "write a file and open no window"),
    flag("--help", "", "show this"),
    flag("--version", "", "show the version"),
];

pub fn main() -> ExitCode {
    let words: Vec<OsString> = std::env::args_os().skip(1).collect();
    let Err(failure) = run(&words) else { return ExitCode::SUCCESS };
    match failure {
        Failure::Usage(_) => {
            tell(format_args!(
                "{failure}; see {} --help",
                command_of(SCENES[find_scene(&words).0])
            ));
        }
        Failure::Input(_) => tell(&failure),
    }
    ExitCode::from(failure.exit_status())
}

/// The app that these words would show, without its window.
pub fn open(words: &[&str]) -> Result<App, Failure> {
    let request = Request::parse(&words.iter().map(OsString::from).collect_vec())?;
    Ok(App::new(request.scene, request.open()?, request.size))
}

struct Request {
    /// An index into `SCENES`.
    scene: usize,
    args: Args,
    size: [usize; 2],
}

impl Request {
    fn parse(words: &[OsString]) -> Result<Self, Failure> {
        let (scene, words) = find_scene(words);
        let kind = SCENES[scene];
        let args = Args::parse(&words, &kind.flags.iter().chain(SHARED_FLAGS).collect_vec())?;
        if let Some(operand) = args.operand().filter(|_| kind.operand.is_empty()) {
            return Err(Failure::Usage(format!("unexpected {:?}", operand.display())));
        }
        if let Some(out) = args.raw("--out").map(Path::new)
            && !kind.formats.contains(&extension(out).as_str())
        {
            return Err(Failure::Usage(format!(
                "--out {}: this scene writes {}",
                out.display(),
                formats(kind)
            )));
        }
        let size = args.get("--size", list(within(1..=MAX_PICTURE_SIDE)))?.unwrap_or(kind.size);
        Ok(Self { scene, args, size })
    }

    fn open(&self) -> Result<Box<dyn Scene>, Failure> {
        (SCENES[self.scene].open)(&self.args, Size::new(self.size[0] as f64, self.size[1] as f64))
    }
}

/// The scene that the first operand names, and the words that are left for it.
fn find_scene(words: &[OsString]) -> (usize, Vec<OsString>) {
    let flags = || SCENES.iter().flat_map(|kind| kind.flags).chain(SHARED_FLAGS);
    let mut at = 0;
    while let Some(word) = words.get(at).filter(|word| word.to_string_lossy().starts_with('-')) {
        at += 1 + usize::from(flags().any(|flag| word == flag.name && !flag.value.is_empty()));
    }
    let is_named = |kind: &&SceneKind| words.get(at).is_some_and(|word| word == kind.name);
    match SCENES.iter().position(is_named) {
        Some(scene @ 1..) => (scene, [&words[..at], &words[at + 1..]].concat()),
        _ => (0, words.to_vec()),
    }
}

fn run(words: &[OsString]) -> Result<(), Failure> {
    let request = Request::parse(words)?;
    let args = &request.args;
    if args.has("--help") {
        return print(&help(SCENES[request.scene]));
    }
    if args.has("--version") {
        let features = if cfg!(feature = "scans") { " (with scans)" } else { "" };
        return print(&format!("viewer {}{features}", env!("CARGO_PKG_VERSION")));
    }
    let scene = request.open()?;
    if args.has("--info") {
        let facts = scene.describe().info();
        print(
            &facts
                .iter()
                .map(|(name, fact)| format!("{:13}{}", format!("{name}:"), printable(fact)))
                .join("\n"),
        )?;
    }
    match args.raw("--out") {
        Some(out) => export::write(&*scene, Path::new(out), request.size),
        None if args.has("--info") => Ok(()),
        None => {
            scene.describe().unfit_for_pixels().into_iter().for_each(tell);
            show(App::new(request.scene, scene, request.size))
        }
    }
}

fn show(mut app: App) -> Result<(), Failure> {
    let mut window = Window::open(&app.title(), (app.frame().width(), app.frame().height()))?;
    let mut changed = true;
    while window.is_open() {
        if changed {
            app.draw();
            window.set_title(app.title());
        }
        for event in window.exchange(app.frame(), std::mem::take(&mut changed))? {
            let reply = app.handle(event);
            match reply {
                Reply::Quit => return Ok(()),
                Reply::Save => app.save(),
                Reply::Redraw | Reply::Nothing => {}
            }
            changed |= reply != Reply::Nothing;
        }
    }
    Ok(())
}

/// A reader that stops early, as `head` does, is no failure.
fn print(text: &str) -> Result<(), Failure> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Failure::input(error)),
        _ => Ok(()),
    }
}

fn command_of(kind: &SceneKind) -> String {
    format!("viewer {}", kind.name).trim_end().to_owned()
}

fn formats(kind: &SceneKind) -> String {
    kind.formats.iter().map(|format| format!(".{format}")).join(" or ")
}

fn help(kind: &SceneKind) -> String {
    let usage =
        |kind: &SceneKind| format!("{} {}", command_of(kind), kind.operand).trim_end().to_owned();
    let row = |left: String, right: &str| format!("  {left:31} {right}\n");
    let mut text = format!("{}\n\nUsage: {} [FLAGS]\n\n", kind.summary, usage(kind));
    for flag in kind.flags.iter().chain(SHARED_FLAGS) {
        text += &row(format!("{} {}", flag.name, flag.value), flag.help);
    }
    if kind.name.is_empty() {
        text += "\nOther scenes, each with its own --help:\n";
        text.extend(
            SCENES[1..]
                .iter()
                .map(|other| row(usage(other), other.summary.lines().next().unwrap_or(""))),
        );
    }
    text + &format!("\n--out writes {}. The keys are listed in the window.", formats(kind))
}
