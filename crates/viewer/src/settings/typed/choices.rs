//! What could come next in a line that is being typed.

use std::path::{Path, PathBuf};

use common::internal::Ordered;
use itertools::Itertools;

use super::phrases::{Phrase, phrases, vocabulary};
use crate::document::Document;
use crate::scan::plain_name;
use crate::settings::args::About;
use crate::settings::line::setting_named;

/// So many of a folder's entries are looked at.
const MOST_ENTRIES: usize = 20_000;

#[derive(Clone, Default)]
pub struct Choices {
    /// Where in the line a choice's text would begin.
    pub start: usize,
    pub all: Vec<Choice>,
    /// The setting whose value is being typed.
    pub about: Option<About>,
}

#[derive(Clone)]
pub struct Choice {
    /// It ends with a space if something may follow it.
    pub text: String,
    pub label: String,
    pub help: &'static str,
}

impl Choices {
    /// For the end of `line`.
    pub fn after(line: &str, document: &Document) -> Self {
        let phrases = phrases(line);
        let Some(last) = phrases.last() else {
            return Self { start: line.len(), all: names(""), about: None };
        };
        let is_in_name = last.name.span.end == line.len() && !line.ends_with('=');
        if last.takes_value() && !is_in_name {
            return Self::of_value(last, line, document);
        }
        let named = || words(&document.region_names(), line, "go to this region");
        match (is_in_name, phrases.len()) {
            (true, 1) => Self {
                start: last.name.span.start,
                all: [names(&last.name.text), named()].concat(),
                about: None,
            },
            _ if phrases[0].about.is_none() => Self { start: 0, all: named(), about: None },
            (true, _) => {
                Self { start: last.name.span.start, all: names(&last.name.text), about: None }
            }
            (false, _) => Self::default(),
        }
    }

    fn of_value(phrase: &Phrase, line: &str, document: &Document) -> Self {
        let Some(about) = phrase.about else { return Self::default() };
        let start = phrase.values.first().map_or(line.len(), |word| word.span.start);
        let is_done = phrase.values.last().is_some_and(|word| word.span.end < line.len());
        if about.value == "FILE" {
            let all = paths(&(phrase.value() + if is_done { " " } else { "" }));
            return Self { start, all, about: Some(about) };
        }
        let is_list = about.value.ends_with("...");
        let start =
            line[start..].rfind(',').filter(|_| is_list).map_or(start, |comma| start + comma + 1);
        Self {
            start,
            all: words(&offered(about, document), &line[start..], ""),
            about: Some(about),
        }
    }
}

/// The words that a flag may take as its value in this document, as far as they can be listed.
pub fn offered(about: About, document: &Document) -> Vec<String> {
    if let Some(offers) = setting_named(about.name).and_then(|setting| setting.offers) {
        return offers(document);
    }
    about.fixed_values().map(String::from).collect()
}

fn names(typed: &str) -> Vec<Choice> {
    let dashes = if typed.starts_with("--") { "--" } else { "" };
    let typed = typed[dashes.len()..].to_lowercase();
    let mut choices = Vec::new();
    for about in vocabulary() {
        let name = &about.name[2..];
        let label = format!("{name} {}", about.value);
        choices.push(Choice { text: format!("{dashes}{name} "), label, help: about.help });
        if !typed.is_empty()
            && setting_named(about.name).is_some_and(|setting| setting.clear.is_some())
        {
            let label = format!("no-{name}");
            choices.push(Choice { text: format!("{dashes}{label} "), label, help: "clear it" });
        }
    }
    choices.retain(|choice| choice.text[dashes.len()..].starts_with(&typed));
    choices
}

/// Those that start with what is typed, and then those that hold it.
fn words(offered: &[String], typed: &str, help: &'static str) -> Vec<Choice> {
    let typed = plain_name(typed);
    let found = offered.iter().filter_map(|word| Some((plain_name(word).find(&typed)? > 0, word)));
    let found = found.filter(|&(is_within, _)| !is_within || typed.len() > 2);
    let sorted = found.ordered_by_key(|&(is_within, _)| is_within);
    sorted.map(|(_, word)| Choice { text: word.clone(), label: word.clone(), help }).collect()
}

fn paths(typed: &str) -> Vec<Choice> {
    let (folder, start) =
        typed.split_at(typed.rfind(std::path::is_separator).map_or(0, |at| at + 1));
    let real = match folder.strip_prefix("~/").zip(std::env::home_dir()) {
        Some((rest, home)) => home.join(rest),
        None => PathBuf::from(".").join(folder),
    };
    let entries = real.read_dir().into_iter().flatten().flatten().take(MOST_ENTRIES);
    let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
    let is_offered =
        |name: &String| name.starts_with(start) && (!start.is_empty() || !name.starts_with('.'));
    let choice = |name: String| {
        let is_folder = Path::is_dir(&real.join(&name));
        let label = if is_folder { name + "/" } else { name };
        let path = format!("{folder}{label}");
        let text = if path.contains(' ') { format!("\"{path}\"") } else { path };
        Choice { text: if is_folder { text } else { text + " " }, label, help: "" }
    };
    names.filter(is_offered).sorted().map(choice).collect()
}
