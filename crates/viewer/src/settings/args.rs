//! A small parser. Each flag is defined once, with its help and the function that applies it.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use itertools::Itertools;

use crate::scan::Error;
use crate::spelling::edit_distance;

/// A flag that fills in options of type `O`.
pub struct Flag<O> {
    pub about: About,
    /// It gives `None` for a value that it cannot use.
    pub apply: fn(&mut O, &Value) -> Option<()>,
}

#[derive(Clone, Copy)]
pub struct About {
    pub name: &'static str,
    /// What the flag takes, or nothing. In brackets, it may be left out at the end of the line.
    pub value: &'static str,
    pub help: &'static str,
    pub group: Group,
    /// The flags that it cannot be given with.
    pub excludes: &'static [&'static str],
    /// Whether it may be given any number of times.
    pub repeats: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    Scene,
    Cursor,
    View,
    /// Starts a layer.
    NewLayer,
    /// Belongs to the last layer that was started, and may be given once for each.
    Layer,
    /// The same, but steps are taken in the order in which they are given.
    Step,
    Layout,
    Rendering,
    Marks,
    Answers,
    Output,
}

impl Group {
    /// Whether it belongs to the last layer that was started.
    pub fn is_of_a_layer(self) -> bool {
        matches!(self, Self::Layer | Self::Step)
    }
}

pub const fn flag<O>(
    group: Group,
    name: &'static str,
    value: &'static str,
    help: &'static str,
    apply: fn(&mut O, &Value) -> Option<()>,
) -> Flag<O> {
    Flag { about: About::new(group, name, value, help), apply }
}

impl About {
    pub const fn new(
        group: Group,
        name: &'static str,
        value: &'static str,
        help: &'static str,
    ) -> Self {
        let repeats = matches!(group, Group::NewLayer | Group::Marks);
        Self { name, value, help, group, excludes: &[], repeats }
    }

    /// The alternatives of its value that are typed as they stand: `auto` in `auto|FILE`.
    pub fn fixed_values(&self) -> impl Iterator<Item = &'static str> + use<> {
        let is_plain = |letter: char| letter.is_lowercase() || letter.is_numeric() || letter == '-';
        self.value.split('|').filter(move |word| !word.is_empty() && word.chars().all(is_plain))
    }

    pub fn refusal(&self, value: &Value) -> Error {
        let Self { name, value: wanted, help, .. } = self;
        Error::bad_setting(format!("{name} takes {wanted} ({help}), not {:?}", value.text))
    }
}

impl<O> Flag<O> {
    pub fn take(&self, options: &mut O, value: &Value) -> Result<(), Error> {
        (self.apply)(options, value).ok_or_else(|| self.about.refusal(value))
    }

    pub const fn excluding(mut self, names: &'static [&'static str]) -> Self {
        self.about.excludes = names;
        self
    }
}

/// What was given to a flag.
#[derive(Clone)]
pub struct Value {
    pub raw: OsString,
    pub text: String,
}

/// A command line whose flags are known, but whose values are not yet read.
#[derive(Clone, Default)]
pub struct Args {
    pub operands: Vec<PathBuf>,
    pub given: Vec<(About, Value)>,
}

pub const SHORT_NAMES: [(&str, &str); 1] = [("-o", "--out")];

pub fn find<'a>(flags: &'a [About], word: &str) -> Option<&'a About> {
    let name = SHORT_NAMES.iter().find(|(short, _)| *short == word).map_or(word, |(_, long)| long);
    flags.iter().find(|flag| flag.name == name)
}

impl Args {
    /// Takes `--flag value` and `--flag=value`. A value may start with a minus.
    pub fn parse(words: &[OsString], flags: &[About]) -> Result<Self, Error> {
        let mut args = Self::default();
        let mut words = words.iter();
        // The first new layer that follows a scan, and how many scans came before it.
        let mut first_layer = None;
        while let Some(word) = words.next() {
            let text = word.to_string_lossy();
            if text == "--" {
                args.operands.extend(words.by_ref().map(PathBuf::from));
            } else if !text.starts_with('-') {
                args.operands.push(word.into());
            } else {
                let name = text.split('=').next().unwrap_or(&text);
                let flag = *find(flags, name).ok_or_else(|| unknown(name, flags))?;
                let raw = match (flag.value, name.len() < text.len()) {
                    ("", false) => OsString::new(),
                    ("", true) => return Err(Error::bad_setting(format!("{name} takes no value"))),
                    (_, true) => after_ascii(word, name.len() + 1),
                    (wanted, false) if wanted.starts_with('[') => {
                        words.next().cloned().unwrap_or_default()
                    }
                    (wanted, false) => words.next().cloned().ok_or_else(|| {
                        Error::bad_setting(format!("{name} needs a value: {wanted}"))
                    })?,
                };
                if flag.group == Group::NewLayer && !args.operands.is_empty() {
                    first_layer.get_or_insert((flag.name, args.operands.len()));
                }
                args.add(flag, raw)?;
            }
        }
        // That is what a shell makes of a `*` in the layer's path.
        if let Some((name, scans)) = first_layer
            && let Some(stray) = args.operands.get(scans)
        {
            return Err(Error::bad_setting(format!(
                "{name} takes one file, and {} would be another scan; give each layer its own {name}, put a * in quotes, or name all the scans first",
                stray.display()
            )));
        }
        Ok(args)
    }

    pub fn add(&mut self, flag: About, raw: OsString) -> Result<(), Error> {
        // A layer's flag may be given again for the next layer, and for what a step has made.
        let is_of_a_layer = flag.group.is_of_a_layer();
        let in_scope = (self.given.iter().rev().map(|(earlier, _)| earlier))
            .take_while(|earlier| !is_of_a_layer || earlier.group != Group::NewLayer)
            .take_while_inclusive(|earlier| !is_of_a_layer || earlier.group != Group::Step);
        for earlier in in_scope {
            if earlier.name == flag.name && !flag.repeats {
                return Err(Error::bad_setting(format!("{} is given twice", flag.name)));
            }
            if earlier.excludes.contains(&flag.name) || flag.excludes.contains(&earlier.name) {
                return Err(Error::bad_setting(format!(
                    "{} and {} conflict; give one",
                    earlier.name, flag.name
                )));
            }
        }
        let text = raw.to_string_lossy().trim().to_owned();
        self.given.push((flag, Value { raw, text }));
        Ok(())
    }

    /// Applies, in the order in which they were given, those of its flags that are among `flags`.
    pub fn options<'a, O: Default + 'a>(
        &self,
        flags: impl IntoIterator<Item = &'a Flag<O>> + Clone,
    ) -> Result<O, Error> {
        let mut options = O::default();
        for (about, value) in &self.given {
            if let Some(flag) = flags.clone().into_iter().find(|flag| flag.about.name == about.name)
            {
                flag.take(&mut options, value)?;
            }
        }
        Ok(options)
    }

    /// The operand of a scene that takes at most one.
    pub fn only_operand(&self) -> Result<Option<&PathBuf>, Error> {
        match &self.operands[..] {
            [first, second, ..] => Err(Error::bad_setting(format!(
                "unexpected {:?} after {:?}",
                second.display(),
                first.display()
            ))),
            operands => Ok(operands.first()),
        }
    }
}

/// What follows the first `count` characters of `word`, which are ASCII, even if it is not UTF-8.
fn after_ascii(word: &OsStr, count: usize) -> OsString {
    #[cfg(unix)]
    return <OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(&word.as_encoded_bytes()[count..])
        .into();
    #[cfg(not(unix))]
    return word.to_string_lossy()[count..].into();
}

fn unknown(name: &str, flags: &[About]) -> Error {
    let typed = name.trim_start_matches('-').to_lowercase();
    let distance = |flag: &About| {
        let known = flag.name.trim_start_matches('-');
        if typed.len() > 2 && known.starts_with(&typed) { 1 } else { edit_distance(&typed, known) }
    };
    match flags
        .iter()
        .min_by_key(|flag| distance(flag))
        .filter(|flag| distance(flag) <= (1 + typed.len() / 4).min(2) && typed.len() > 1)
    {
        Some(near) => {
            Error::bad_setting(format!("unknown flag {name} (did you mean {}?)", near.name))
        }
        None => Error::bad_setting(format!("unknown flag {name}")),
    }
}
