//! Paths with a part of the scan's own path in them.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::formats::paths::without_extensions;

/// `template` with the scan's folder for `{dir}`, and its name without extensions for `{stem}`.
pub fn fill_in(template: &Path, scan: Option<&Path>) -> PathBuf {
    let Some(mut rest) = template.to_str() else { return template.to_owned() };
    let bare = scan.map_or("phantom".into(), without_extensions);
    let folder =
        bare.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let fields = [("{dir}", folder.as_os_str()), ("{stem}", bare.file_name().unwrap_or_default())];
    let mut filled = OsString::new();
    while let Some(first) = rest.chars().next() {
        let field = fields.iter().find(|(name, _)| rest.starts_with(name));
        let length = field.map_or(first.len_utf8(), |(name, _)| name.len());
        filled.push(field.map_or(rest[..length].as_ref(), |&(_, value)| value));
        rest = &rest[length..];
    }
    filled.into()
}

/// Whether it can differ from scan to scan.
pub fn has_fields(template: &Path) -> bool {
    fill_in(template, None) != template
}
