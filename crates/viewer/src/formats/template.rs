//! Paths with parts of the scan's own path in them, or with a `*`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::folders::Folders;
use super::paths::without_extensions;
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

    /// `template` with this scan's folder for `{dir}`, its name without extensions for `{stem}`, that
    /// without nnU-Net's `_0000` for `{case}`, its number for `{series}`, and for a BIDS key such as `{sub}` the value in its path.
    pub fn fill_in(self, template: &Path) -> Result<PathBuf, Error> {
        match self.unfilled(template) {
            Some(cause) => Err(Error::bad_setting(format!("{} {cause}", template.display()))),
            None => Ok(self.filled(template, |name| self.field(name))),
        }
    }

    /// The same for `--save`, where one path stands for those of all the regions.
    pub fn fill_in_save(self, template: &Path) -> Result<PathBuf, Error> {
        self.fill_in(with_name(template, "NAME").as_deref().unwrap_or(template))
    }

    /// The one file that a pattern stands for. One that really has such a name is taken as it is.
    pub fn find(self, template: &Path, folders: &Folders) -> Result<PathBuf, Error> {
        let as_it_is = self.filled(template, |name| self.own_field(name));
        let pattern = self.filled(template, |name| self.field(name));
        if as_it_is.exists() || pattern.exists() {
            return Ok(if as_it_is.exists() { as_it_is } else { pattern });
        }
        let cause = match (self.unfilled(template), folders.matches(&pattern)) {
            (Some(cause), _) => cause,
            (None, _) if !has_star(template) => return Ok(pattern),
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
    pub fn candidates(self, template: &Path, folders: &Folders) -> Vec<PathBuf> {
        let all = |_| folders.matches(&self.filled(template, |name| self.field(name)));
        self.find(template, folders).map_or_else(all, |path| vec![path])
    }

    /// Why a template cannot be filled in, as the rest of a sentence about it.
    fn unfilled(self, template: &Path) -> Option<String> {
        // A folder that is there may have braces in its name.
        let folder = template.ancestors().skip(1).find(|folder| folder.is_dir());
        let rest = folder.and_then(|folder| template.strip_prefix(folder).ok());
        let key = fields_in(rest.unwrap_or(template)).find(|name| self.field(name).is_none())?;
        let scan = self.path.unwrap_or(Path::new("the phantom")).display();
        Some(match key {
            "series" => format!("has the field {{series}}, but no series of {scan} is picked"),
            "name" => "has the field {name}, which only --save fills in".into(),
            _ => format!("has the field {{{key}}}, but the path of {scan} has no {key}-VALUE"),
        })
    }

    fn field(self, name: &str) -> Option<OsString> {
        let case = || {
            let stem = self.own_field("stem").filter(|_| name == "case")?;
            Some(
                stem.to_str()
                    .and_then(|stem| stem.strip_suffix("_0000"))
                    .map_or(stem.clone(), OsString::from),
            )
        };
        self.own_field(name).or_else(|| self.entity(name)).or_else(case)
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

fn fields_in(template: &Path) -> impl Iterator<Item = &str> {
    let parts = template.to_str().unwrap_or("").split('{').skip(1);
    parts.filter_map(|part| Some(part.split_once('}')?.0))
}

/// A path of `--save` with this for `{name}`, if it has that field and so stands for a file for each region.
pub fn with_name(template: &Path, name: &str) -> Option<PathBuf> {
    let text = template.to_str().filter(|text| text.contains("{name}"))?;
    Some(text.replace("{name}", name).into())
}

/// Whether it can differ from scan to scan.
pub fn has_fields(template: &Path) -> bool {
    fields_in(template).next().is_some()
}

pub fn has_star(template: &Path) -> bool {
    template.to_string_lossy().contains('*')
}
