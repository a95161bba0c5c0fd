//! Paths with parts of the scan's own path in them, or with a `*`.

use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

use itertools::Itertools;

use crate::formats::paths::{name_of, without_extensions};
use crate::scan::{Error, ErrorKind, Fault, Scan};

/// The scan that fills in a pattern. With no path, it is the phantom.
#[derive(Clone, Copy, Default)]
pub struct Subject<'a> {
    pub path: Option<&'a Path>,
    pub series: Option<usize>,
}

impl<'a> Subject<'a> {
    pub fn of(scan: &'a Scan) -> Self {
        Self { path: scan.details().path.as_deref(), series: scan.details().open_series }
    }

    /// `template` with this scan's folder for `{dir}`, its name without extensions for `{stem}`, its
    /// number for `{series}`, and for a BIDS key such as `{sub}` the value in its path. Other braces stay.
    pub fn fill_in(self, template: &Path) -> PathBuf {
        self.filled(template, |name| self.own_field(name).or_else(|| self.entity(name)))
    }

    /// The one file that a pattern stands for. One that really has such a name is taken as it is.
    pub fn find(self, template: &Path) -> Result<PathBuf, Error> {
        let as_it_is = self.filled(template, |name| self.own_field(name));
        let pattern = self.fill_in(template);
        if as_it_is.exists() || pattern.exists() {
            return Ok(if as_it_is.exists() { as_it_is } else { pattern });
        }
        let is_unknown = |name: &&str| self.own_field(name).or_else(|| self.entity(name)).is_none();
        let cause = match (
            fields_in(template.to_str().unwrap_or("")).find(is_unknown),
            matches(&pattern),
        ) {
            (Some(key), _) => {
                format!("has the field {{{key}}}, but the scan's path has no {key}-VALUE")
            }
            (None, _) if !template.to_string_lossy().contains('*') => return Ok(pattern),
            (None, mut found) if found.len() == 1 => return Ok(found.remove(0)),
            (None, found) if found.is_empty() => "matches no file".into(),
            (None, found) => {
                let names = found.iter().take(4).map(|path| path.display()).join(", ");
                format!(
                    "matches {} files: {names}{}",
                    found.len(),
                    if found.len() > 4 { " and more" } else { "" }
                )
            }
        };
        Err(Fault::new(ErrorKind::Io(std::io::ErrorKind::NotFound), cause).in_file(pattern))
    }

    /// Every file that a pattern may stand for.
    pub fn candidates(self, template: &Path) -> Vec<PathBuf> {
        self.find(template).map_or_else(|_| matches(&self.fill_in(template)), |path| vec![path])
    }

    fn filled(self, template: &Path, value_of: impl Fn(&str) -> Option<OsString>) -> PathBuf {
        let Some(text) = template.to_str() else { return template.to_owned() };
        let mut parts = text.split('{');
        let mut filled = OsString::from(parts.next().unwrap_or(""));
        for part in parts {
            match part.split_once('}').and_then(|(name, rest)| Some((value_of(name)?, rest))) {
                Some((value, rest)) => filled.extend([value, rest.into()]),
                None => filled.push(format!("{{{part}")),
            }
        }
        filled.into()
    }

    fn own_field(self, name: &str) -> Option<OsString> {
        let bare = || self.path.map_or("phantom".into(), without_extensions);
        match name {
            "dir" => Some(
                bare()
                    .parent()
                    .filter(|folder| !folder.as_os_str().is_empty())
                    .unwrap_or(Path::new("."))
                    .into(),
            ),
            "stem" => Some(bare().file_name().unwrap_or_default().into()),
            "series" => self.series.map(|number| number.to_string().into()),
            _ => None,
        }
    }

    /// From the file's name, or else from the nearest folder that has it.
    fn entity(self, key: &str) -> Option<OsString> {
        let path = std::path::absolute(without_extensions(self.path?)).ok()?;
        let value_in = |name: &str| {
            name.split('_').find_map(|part| Some(part.strip_prefix(key)?.strip_prefix('-')?.into()))
        };
        path.iter().rev().find_map(|name| value_in(name.to_str()?)).filter(|_| is_key(key))
    }
}

fn is_key(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|letter| letter.is_ascii_alphanumeric())
}

fn fields_in(text: &str) -> impl Iterator<Item = &str> {
    text.split('{')
        .skip(1)
        .filter_map(|part| Some(part.split_once('}')?.0))
        .filter(|name| is_key(name))
}

/// Whether it can differ from scan to scan.
pub fn has_fields(template: &Path) -> bool {
    fields_in(template.to_str().unwrap_or("")).next().is_some()
}

/// The paths that there are, in order. A `*` stands for any part of one name, but for a leading dot.
fn matches(pattern: &Path) -> Vec<PathBuf> {
    let mut found = vec![PathBuf::new()];
    for component in pattern.components() {
        let wanted = match component {
            Component::Normal(name) => name.to_str().filter(|name| name.contains('*')),
            _ => None,
        };
        let within = |folder: PathBuf| {
            let Some(wanted) = wanted else { return vec![folder.join(component)] };
            let entries = Path::new(".").join(&folder).read_dir().into_iter().flatten().flatten();
            entries
                .map(|entry| folder.join(entry.file_name()))
                .filter(|path| fits(&name_of(path), wanted))
                .collect()
        };
        found = found.into_iter().flat_map(within).collect();
    }
    found.into_iter().filter(|path| path.exists()).sorted().collect()
}

fn fits(name: &str, pattern: &str) -> bool {
    let mut parts = pattern.split('*');
    let (first, last) = (parts.next().unwrap_or(""), parts.next_back().unwrap_or(""));
    let middle = name.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
    let rest = middle
        .and_then(|middle| parts.try_fold(middle, |rest, part| Some(rest.split_once(part)?.1)));
    rest.is_some() && (!name.starts_with('.') || first.starts_with('.'))
}
