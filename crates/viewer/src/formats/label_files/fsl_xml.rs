//! The XML that describes one of FSL's atlases. Only its type, its images and its labels are read.

use crate::scan::{ErrorKind, Fault, Label};

pub fn is_one(text: &str) -> bool {
    text.trim_start_matches('\u{feff}').trim_start().starts_with('<')
}

/// Whether each region has a frame of probabilities. FSL's own files spell it in two ways.
pub fn is_probabilistic(text: &str) -> bool {
    let kind = elements(text, "type").next().map(|(_, kind)| kind.trim().to_lowercase());
    kind.is_some_and(|kind| kind.starts_with("probab") || kind.starts_with("statistic"))
}

/// Whether it is for the image that has this name, without its extensions.
pub fn names_image(text: &str, stem: &str) -> bool {
    let mut images = elements(text, "imagefile").chain(elements(text, "summaryimagefile"));
    images.any(|(_, path)| {
        path.trim().trim_end_matches(".gz").trim_end_matches(".nii").rsplit('/').next()
            == Some(stem)
    })
}

/// A probabilistic atlas counts its frames from 0, and the image that sums it up counts from 1.
pub fn parse(text: &str) -> Result<Vec<(i64, Label)>, Fault> {
    let first = i64::from(is_probabilistic(text));
    let label = |(attributes, name): (&str, &str)| {
        let quoted = attributes.split_once("index")?.1.trim_start_matches([' ', '=']);
        let index: i32 = quoted.split(['"', '\'']).nth(1)?.trim().parse().ok()?;
        Some((first + i64::from(index), Label { name: Some(unescaped(name.trim())), color: None }))
    };
    let labels: Option<Vec<_>> = elements(text, "label").map(label).collect();
    let cause = "is XML, but not FSL's list of labels, each with its index";
    labels.filter(|labels| !labels.is_empty()).ok_or_else(|| Fault::new(ErrorKind::BadText, cause))
}

/// The attributes and the text of each element of this name, outside comments.
fn elements<'a>(text: &'a str, name: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
    let parts = text.split("<!--").enumerate();
    let uncommented =
        parts.filter_map(
            |(number, part)| if number == 0 { Some(part) } else { Some(part.split_once("-->")?.1) },
        );
    uncommented.flat_map(|part| part.split('<')).filter_map(move |rest| {
        let (tag, content) = rest.split_once('>')?;
        let attributes = tag.strip_prefix(name)?;
        (attributes.is_empty() || attributes.starts_with(char::is_whitespace))
            .then_some((attributes, content))
    })
}

fn unescaped(text: &str) -> String {
    let character = |entity: &str| match entity.strip_prefix('#') {
        Some(code) => match code.strip_prefix('x') {
            Some(hex) => char::from_u32(u32::from_str_radix(hex, 16).ok()?),
            None => char::from_u32(code.parse().ok()?),
        },
        None => {
            let named = [("lt", '<'), ("gt", '>'), ("quot", '"'), ("apos", '\''), ("amp", '&')];
            named.into_iter().find(|(name, _)| *name == entity).map(|(_, character)| character)
        }
    };
    let decoded = |part: &str| {
        let (entity, rest) = part.split_once(';')?;
        Some(format!("{}{rest}", character(entity)?))
    };
    let mut parts = text.split('&');
    let first = parts.next().unwrap_or("").to_owned();
    parts.fold(first, |text, part| text + &decoded(part).unwrap_or_else(|| format!("&{part}")))
}
