//! From the command line to a window, a file or some text.

use std::ffi::OsString;
use std::process::ExitCode;
use std::time::Duration;

use itertools::Itertools;

use super::console::{follow, print, tell};
use super::failure::Failure;
use super::help::{self, Command};
use super::shared_flags::{self, Help, Shared};
use super::volume::Opening;
use super::{drawings, show, terminal, volume};
use crate::document::Document;
use crate::formats::Subject;
use crate::library::Figure;
use crate::output::Target;
use crate::scan::Progress;
use crate::settings::Wanted;
use crate::settings::args::{self, About, Args, Value};
use crate::settings::session::Surroundings;
use crate::ui::scene::Scene;
use crate::ui::scenes::SceneKind;
use crate::ui::scenes::volume::VolumeScene;
use crate::ui::task::Task;
use crate::ui::{App, splash};

/// A scan that is read or refused within this time needs no window before it.
const QUICK_READ: Duration = Duration::from_millis(100);

pub fn main() -> ExitCode {
    // A decoder's panic is caught, and reported as a damaged file.
    #[cfg(feature = "scans")]
    {
        let usual = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |info| {
            if !crate::formats::is_decoding() {
                usual(info);
            }
        }));
    }
    let (command, words) = find_command(std::env::args_os().skip(1).collect());
    let Err(failure) = Invocation::parse(command, &words).and_then(|invocation| invocation.run())
    else {
        return ExitCode::SUCCESS;
    };
    match failure {
        Failure::Usage(_) => tell(format_args!("{failure}; see {} --help", command.words())),
        Failure::Input(_) => tell(&failure),
    }
    ExitCode::from(failure.exit_status())
}

/// The app that these words would show, without its window.
pub fn open(words: &[&str]) -> Result<App, Failure> {
    let (command, words) = find_command(words.iter().map(OsString::from).collect());
    Invocation::parse(command, &words)?.app()
}

/// What C prints.
pub fn command_line(app: &App) -> Option<String> {
    show::command_of(app)
}

/// Every flag of every scene.
pub fn flag_names() -> Vec<&'static str> {
    commands().flat_map(Command::all_flags).map(|flag| flag.name).unique().collect()
}

fn commands() -> impl Iterator<Item = &'static Command> {
    [&volume::COMMAND].into_iter().chain(drawings::COMMANDS)
}

/// The scene that the first operand names, and the words that are left for it.
fn find_command(mut words: Vec<OsString>) -> (&'static Command, Vec<OsString>) {
    let flags = commands().flat_map(Command::all_flags).collect_vec();
    let mut at = 0;
    while let Some(word) =
        words.get(at).map(|word| word.to_string_lossy()).filter(|word| word.starts_with('-'))
    {
        at += 1 + usize::from(args::find(&flags, &word).is_some_and(|flag| !flag.value.is_empty()));
    }
    let named = drawings::COMMANDS
        .iter()
        .find(|command| words.get(at).is_some_and(|word| word == command.name));
    if named.is_some() {
        words.remove(at);
    }
    (named.unwrap_or(&volume::COMMAND), words)
}

struct Invocation {
    command: &'static Command,
    args: Args,
    shared: Shared,
    target: Option<Target>,
}

impl Invocation {
    fn parse(command: &'static Command, words: &[OsString]) -> Result<Self, Failure> {
        let args = Args::parse(words, &command.all_flags())?;
        // A volume's size on paper is one of its own settings.
        let is_on_paper = |(about, value): &(About, Value)| {
            about.name == "--size" && value.text.to_lowercase().ends_with("mm")
        };
        let is_own = command.kind == SceneKind::Volume && args.given.iter().any(is_on_paper);
        let shared = args.options(
            shared_flags::FLAGS.iter().filter(|flag| !is_own || flag.about.name != "--size"),
        )?;
        let target_of = |out: &std::path::PathBuf| {
            let refusal = || {
                Failure::Usage(format!(
                    "--out {}: this scene writes {}",
                    out.display(),
                    command.extensions()
                ))
            };
            command
                .targets
                .iter()
                .copied()
                .find(|target| target.is_named_by(out))
                .ok_or_else(refusal)
        };
        let target = shared.out.as_ref().map(target_of).transpose()?;
        if let Some(out) = shared.out.as_ref().filter(|_| command.kind != SceneKind::Volume)
            && Subject::default().fill_in(out).as_ref() != Ok(out)
        {
            let cause = "has a {field}, and this scene has no scan to fill it";
            return Err(Failure::Usage(format!("--out {} {cause}", out.display())));
        }
        if shared.paper.is_some()
            && !matches!(target, Some(Target::Pdf | Target::Svg))
            && shared.help.is_none()
        {
            return Err(Failure::usage("--paper is for --out FILE.pdf or FILE.svg"));
        }
        if shared.size.is_some() && target == Some(Target::Pdf) && command.kind != SceneKind::Volume
        {
            return Err(Failure::usage(
                "a PDF's size is its paper's; give --paper in place of --size",
            ));
        }
        Ok(Self { command, args, shared, target })
    }

    fn run(&self) -> Result<(), Failure> {
        let Self { command, args, shared, target } = self;
        if let Some(asked) = &shared.help {
            let (scenes, width) = (drawings::COMMANDS, terminal::columns().unwrap_or(80));
            return print(&match asked {
                Help::On(word) => help::on(word, command, &volume::COMMAND, scenes, width)?,
                Help::Brief if command.kind == SceneKind::Volume => help::brief(scenes, width),
                Help::Brief | Help::Full => help::full(command, scenes, width),
            });
        }
        if let Some(shell) = shared.completions {
            return print(&help::script(shell, &volume::COMMAND, drawings::COMMANDS)?);
        }
        if shared.version {
            let features = if cfg!(feature = "scans") { " (with scans)" } else { "" };
            return print(&format!("viewer {}{features}", env!("CARGO_PKG_VERSION")));
        }
        if command.kind == SceneKind::Volume {
            let args = &volume::with_last_session(args)?;
            let job = volume::Job::new(args, shared.out.as_deref().zip(*target))?;
            if !job.needs_window() {
                return job.run();
            }
            show::leave_input_method();
            return self.show_volume(job.into_opening());
        }
        if let Some((path, target)) = shared.out.as_ref().zip(*target) {
            let scene = drawings::open(command, args, shared, Some(target))?;
            return scene.as_drawing().map_or(Ok(()), |drawing| {
                drawings::export(drawing, command.kind, path, target, shared)
            });
        }

        show::leave_input_method();
        let app = self.app()?;
        let window =
            show::open_window(&app.title(), app.size()).map_err(|error| show::no_window(&error))?;
        show::show(app, window, Vec::new())
    }

    /// The window does not wait for a scan that is slow to read.
    fn show_volume(&self, opening: Opening) -> Result<(), Failure> {
        let (label, scale) = (opening.label(), self.shared.scale());
        let likely_size = App::window_size(self.picture_size(opening.likely_size(), scale), scale);
        let reading = Task::start(|progress| opening.read(progress));
        let mut early_window = None;
        let outcome = follow(&label, reading.progress(), || {
            if let Some(outcome) = reading.wait(QUICK_READ) {
                return Ok(Some((outcome, Vec::new())));
            }
            match show::open_window(&label, likely_size) {
                Ok(window) => splash::show(early_window.insert(window), &label, scale, &reading),
                Err(_) => Ok(reading.wait(Duration::MAX).map(|outcome| (outcome, Vec::new()))),
            }
        });
        let Some((outcome, keys)) = outcome.map_err(Failure::input)? else { return Ok(()) };
        let app = self.volume_app(outcome?)?;
        let window = early_window.map_or_else(|| show::open_window(&app.title(), app.size()), Ok);
        match (window, app.scene().as_document()) {
            (Ok(window), _) => show::show(app, window, keys),
            (Err(_), Some(document)) if Target::Stdout.is_terminal() => {
                volume::print_on_terminal(
                    document,
                    &Wanted { size: self.shared.size, ..Wanted::default() },
                )?;
                tell(
                    "there is no display, so this is --out -; for the full picture, use --out FILE.png",
                );
                Ok(())
            }
            (Err(error), _) => Err(show::no_window(&error)),
        }
    }

    fn app(&self) -> Result<App, Failure> {
        let Self { command, args, shared, .. } = self;
        match command.kind {
            SceneKind::Volume => {
                let opening = volume::Job::new(args, None)?.into_opening();
                self.volume_app(opening.read(&Progress::default())?)
            }
            kind => {
                let scene = drawings::open(command, args, shared, None)?;
                self.app_of(scene, drawings::natural_size(kind), shared.scale())
            }
        }
    }

    fn volume_app(&self, (document, around): (Document, Surroundings)) -> Result<App, Failure> {
        let (natural, scale) = (volume::natural_size(&document), document.scale);
        self.app_of(Box::new(VolumeScene::new(document, around)), natural, scale)
    }

    fn app_of(
        &self,
        scene: Box<dyn Scene>,
        natural: [usize; 2],
        scale: f64,
    ) -> Result<App, Failure> {
        App::new(self.command.kind, scene, self.picture_size(natural, scale), scale)
            .map_err(|fault| Failure::Input(format!("the window {}", fault.cause)))
    }

    /// Unless it is told a size, the window fits on a laptop's screen with its panel.
    fn picture_size(&self, [width, height]: [usize; 2], scale: f64) -> [usize; 2] {
        const WIDEST: usize = 940;
        let scaled = [width.min(WIDEST), height].map(|side| (side as f64 * scale).round() as usize);
        self.shared.size.unwrap_or(scaled)
    }
}

/// The figure that an app shows, if it is of a volume.
pub fn figure_of(app: &App) -> Option<Figure> {
    let (document, around) = app.scene().work()?;
    Some(Figure { document, around })
}
