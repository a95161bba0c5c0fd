//! A small parser for one operand and long flags.

use std::ffi::{OsStr, OsString};
use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;

use itertools::Itertools;

use crate::failure::Failure;

pub struct Flag {
    pub name: &'static str,
    /// What the flag takes, or nothing.
    pub value: &'static str,
    pub help: &'static str,
}

pub const fn flag(name: &'static str, value: &'static str, help: &'static str) -> Flag {
    Flag { name, value, help }
}

#[derive(Default)]
pub struct Args {
    operand: Option<OsString>,
    given: Vec<(&'static Flag, OsString)>,
}

impl Args {
    /// Takes `--flag value` and `--flag=value`. A value may start with a minus.
    pub fn parse(words: &[OsString], flags: &[&'static Flag]) -> Result<Self, Failure> {
        let usage = |message: String| Err(Failure::Usage(message));
        let (mut args, mut words, mut flags_ended) = (Self::default(), words.iter(), false);
        while let Some(word) = words.next() {
            let text = word.to_string_lossy();
            if flags_ended || !text.starts_with('-') {
                if let Some(first) = args.operand.replace(word.clone()) {
                    return usage(format!("unexpected {text:?} after {:?}", first.display()));
                }
                continue;
            }
            let (name, attached) =
                text.split_once('=').map_or((&*text, None), |(n, v)| (n, Some(v)));
            let name = match name {
                "--" => {
                    flags_ended = true;
                    continue;
                }
                "-h" => "--help",
                name => name,
            };
            let Some(&flag) = flags.iter().find(|flag| flag.name == name) else {
                return usage(format!("unknown flag {name}"));
            };
            let value = match (flag.value, attached) {
                ("", None) => OsString::new(),
                ("", Some(_)) => return usage(format!("{name} takes no value")),
                (_, Some(value)) => value.into(),
                (wanted, None) => match words.next() {
                    Some(value) => value.clone(),
                    None => return usage(format!("{name} needs a value: {wanted}")),
                },
            };
            if args.has(name) {
                return usage(format!("{name} is given twice"));
            }
            args.given.push((flag, value));
        }
        Ok(args)
    }

    pub fn operand(&self) -> Option<&Path> {
        self.operand.as_deref().map(Path::new)
    }

    pub fn has(&self, name: &str) -> bool {
        self.raw(name).is_some()
    }

    pub fn raw(&self, name: &str) -> Option<&OsStr> {
        self.given.iter().find(|given| given.0.name == name).map(|given| &*given.1)
    }

    /// A flag's value, if the flag is there. `read` gives `None` for what it cannot use.
    pub fn get<T>(
        &self,
        name: &str,
        read: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>, Failure> {
        let Some((flag, value)) = self.given.iter().find(|given| given.0.name == name) else {
            return Ok(None);
        };
        let text = value.to_string_lossy();
        let refusal =
            || Failure::Usage(format!("{name} takes {} ({}), not {text:?}", flag.value, flag.help));
        read(text.trim()).map(Some).ok_or_else(refusal)
    }

    /// Refuses a command line that has one of `these` flags and one of `those`.
    pub fn forbid(&self, these: &[&str], those: &[&str]) -> Result<(), Failure> {
        let mut pairs = these.iter().cartesian_product(those);
        match pairs.find(|(this, that)| this != that && self.has(this) && self.has(that)) {
            Some((this, that)) => {
                Err(Failure::Usage(format!("{this} and {that} conflict; give one")))
            }
            None => Ok(()),
        }
    }
}

pub fn number<T: FromStr>(text: &str) -> Option<T> {
    text.trim().parse().ok()
}

pub fn within<T: FromStr + PartialOrd>(range: RangeInclusive<T>) -> impl Fn(&str) -> Option<T> {
    move |text| number(text).filter(|value| range.contains(value))
}

pub fn finite(text: &str) -> Option<f64> {
    within(f64::MIN..=f64::MAX)(text)
}

/// Exactly `N` items with `,` or `x` between them.
pub fn list<T, const N: usize>(
    item: impl Fn(&str) -> Option<T>,
) -> impl Fn(&str) -> Option<[T; N]> {
    move |text| text.split([',', 'x', 'X']).map(&item).collect::<Option<Vec<T>>>()?.try_into().ok()
}

/// One of some named choices, in any letter case.
pub fn choice<T: Copy>(choices: &[(&str, T)]) -> impl Fn(&str) -> Option<T> {
    move |text| {
        choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(text)).map(|choice| choice.1)
    }
}
