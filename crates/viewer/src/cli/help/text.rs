//! The three sizes of help: one screen, every flag, and one topic.

use common::internal::Ordered;
use itertools::Itertools;

use super::command::Command;
use super::page::Page;
use super::topics::{COMMONEST, TOPICS, Topic, mentions};
use crate::cli::failure::Failure;
use crate::settings::args::{self, About, Group};
use crate::spelling::suggestion;
use crate::ui::scenes::SceneKind;

/// It fits a screen of 80 by 24.
pub fn brief(scenes: &[Command], width: usize) -> String {
    let mut page = Page::new(width);
    page.paragraph(
        "Shows, measures and converts CT and MRI scans. This is not a medical device.\n\
        Usage: viewer [SCAN...] [FLAGS]. With no scan, it shows a synthetic head.",
    );
    page.paragraph(
        "The commonest jobs, in a window unless they print or write (H lists the keys):",
    );
    let jobs = &TOPICS[..COMMONEST];
    let column = 4 + jobs.iter().map(|topic| topic.job.len()).max().unwrap_or(0);
    for topic in jobs {
        page.job(topic.job, column, &format!("viewer {}", topic.example));
    }
    let scenes = scenes.iter().map(|scene| scene.name).join(", ");
    page.paragraph(&format!(
        "The homework's scenes, as in viewer sun --level 4, each with its own -h:\n{scenes}"
    ));
    page.paragraph(&format!(
        "viewer --help lists every flag, and viewer --help FLAG explains one.\n\
        viewer --help TOPIC lists a job's flags. The topics are {}.",
        topic_names().join(", ")
    ));
    page.into_text()
}

pub fn full(command: &Command, scenes: &[Command], width: usize) -> String {
    let mut page = Page::new(width);
    page.paragraph(command.summary);
    page.paragraph(&format!("Usage: {} [FLAGS]", command.usage()));
    add_flags(&mut page, &command.all_flags());
    page.paragraph("Examples:");
    for example in command.examples {
        page.command(&format!("{} {example}", command.words()));
    }
    if command.kind == SceneKind::Volume {
        page.paragraph("Other scenes, each with its own --help:");
        for scene in scenes {
            page.row(&scene.usage(), scene.title());
        }
        page.paragraph(&format!("The topics of --help are {}.", topic_names().join(", ")));
    }
    let extensions = command.extensions();
    page.paragraph(&format!("--out writes {extensions}. In the window, H lists the keys."));
    page.into_text()
}

/// The help on a scene, a topic or a flag, or else on the flags that mention a word. Where scenes
/// share a flag's name, it is that of the `asking` one.
pub fn on(
    word: &str,
    asking: &Command,
    volume: &Command,
    scenes: &[Command],
    width: usize,
) -> Result<String, Failure> {
    if let Some(scene) = scenes.iter().find(|scene| scene.name.eq_ignore_ascii_case(word)) {
        return Ok(full(scene, scenes, width));
    }
    let name = if word.starts_with('-') {
        word.to_lowercase()
    } else {
        format!("--{}", word.to_lowercase())
    };
    let flag_of = |command: &Command| args::find(&command.all_flags(), &name).copied();
    let is_own_flag = asking.kind != SceneKind::Volume && flag_of(asking).is_some();
    let owner = [asking, volume]
        .into_iter()
        .chain(scenes)
        .find_map(|command| Some((command, flag_of(command)?)));
    let mentioning =
        asking.all_flags().into_iter().filter(|flag| mentions(flag, word)).collect_vec();

    let mut page = Page::new(width);
    match (Topic::named(word).filter(|_| !is_own_flag), owner) {
        (Some(topic), _) => add_topic(&mut page, topic, &volume.all_flags()),
        (None, Some((command, flag))) => add_flag(&mut page, command, &flag),
        (None, None) if !mentioning.is_empty() => add_flags(&mut page, &mentioning),
        (None, None) => return Err(no_such_topic(word, asking)),
    }
    Ok(page.into_text())
}

fn no_such_topic(word: &str, asking: &Command) -> Failure {
    let topics = topic_names();
    let flags = asking.all_flags().into_iter().map(|flag| flag.name);
    let known = topics.iter().copied().chain(flags).map(String::from).collect_vec();
    Failure::Usage(format!(
        "there is no help on {word:?}{}; give a flag's name, or one of these topics: {}",
        suggestion(word, &known),
        topics.join(", ")
    ))
}

fn topic_names() -> Vec<&'static str> {
    TOPICS.iter().map(Topic::name).sorted().collect()
}

fn add_topic(page: &mut Page, topic: &Topic, flags: &[About]) {
    page.paragraph(&format!("{}:", topic.job));
    page.command(&format!("viewer {}", topic.example));
    add_flags(page, &flags.iter().copied().filter(|flag| topic.has(flag)).collect_vec());
    page.paragraph(&format!("The manual has more, in docs/{}.", topic.page));
}

fn add_flag(page: &mut Page, command: &Command, flag: &About) {
    page.paragraph(&format!("A flag of {}:", command.usage()));
    add_row(page, flag);
    let conflicts = |other: &About| {
        other.name != flag.name
            && (flag.excludes.contains(&other.name) || other.excludes.contains(&flag.name))
    };
    let others = command.all_flags().into_iter().filter(conflicts).map(|it| it.name).join(", ");
    let topics = TOPICS.iter().filter(|topic| topic.has(flag)).map(Topic::name).join(", ");
    let remarks = [
        flag.group.is_of_a_layer().then(|| format!("It belongs to {ITS_LAYER}.")),
        flag.repeats.then(|| "It may be given more than once.".into()),
        (!others.is_empty()).then(|| format!("It does not go with {others}.")),
        (command.kind == SceneKind::Volume)
            .then(|| format!("See also these topics of --help: {topics}.")),
    ];
    let remarks = remarks.into_iter().flatten().join(" ");
    if !remarks.is_empty() {
        page.paragraph(&remarks);
    }
}

fn add_flags(page: &mut Page, flags: &[About]) {
    let sorted = flags.iter().ordered_by_key(|flag| flag.group);
    for (heading, flags) in &sorted.chunk_by(|flag| heading(flag.group)) {
        page.paragraph(&format!("{heading}:"));
        flags.for_each(|flag| add_row(page, flag));
    }
}

fn add_row(page: &mut Page, flag: &About) {
    page.row(&format!("{} {}", flag.name, flag.value), flag.help);
}

const ITS_LAYER: &str =
    "the nearest --overlay, --beside, --calc or --new before it, or else to the scan";

fn heading(group: Group) -> String {
    match group {
        Group::Scene => "Scene".into(),
        Group::Cursor => "Cursor".into(),
        Group::View => "View".into(),
        Group::NewLayer | Group::Layer => format!("Layers (a flag belongs to {ITS_LAYER})"),
        Group::Step => {
            "Steps, which change a layer's voxels in the order in which they are given".into()
        }
        Group::Layout => "Layout".into(),
        Group::Rendering => "3D".into(),
        Group::Marks => "Marks, on the panes that pass through them".into(),
        Group::Answers => "Answers, printed with no window".into(),
        Group::Output => "Output".into(),
    }
}
