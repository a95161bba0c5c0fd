//! Siemens's private headers, which are known as CSA.

use super::elements::Elements;
use super::frame_elements::FrameElements;
use super::tags;

/// The numbers under `name`, if there are any.
pub fn numbers(file: &Elements, name: &str) -> Option<Vec<f64>> {
    let headers = [tags::SIEMENS_IMAGE_HEADER, tags::SIEMENS_MOVED_IMAGE_HEADER];
    headers.into_iter().find_map(|tag| numbers_in(file.bytes(tag), name))
}

/// A number of the series' protocol, which is text with lines such as `alTE[0] = 4920`.
pub fn setting(image: &FrameElements, name: &str) -> Option<f64> {
    [tags::SIEMENS_SERIES_HEADER, tags::SIEMENS_PROTOCOL].into_iter().find_map(|tag| {
        String::from_utf8_lossy(image.with(tag).bytes(tag)).lines().find_map(|line| {
            line.strip_prefix(name)?.trim_start().strip_prefix('=')?.trim().parse().ok()
        })
    })
}

/// The header is a list of tags. Each has a name of 64 bytes and five words, of which the fourth
/// counts its items. An item has four words, the second its length, and then text padded to a word.
fn numbers_in(header: &[u8], name: &str) -> Option<Vec<f64>> {
    let word = |at: usize| Some(u32::from_le_bytes(*header.get(at..)?.first_chunk()?) as usize);
    let text = |bytes: &[u8]| {
        String::from_utf8_lossy(bytes.split(|&byte| byte == 0).next().unwrap_or(&[])).into_owned()
    };
    let start = if header.starts_with(b"SV10") { 8 } else { 0 };
    let mut at = start + 8;
    for _ in 0..word(start)? {
        let is_wanted = text(header.get(at..at + 64)?) == name;
        let items = word(at + 76)?;
        at += 84;
        let mut numbers = Vec::new();
        for _ in 0..items {
            let length = word(at + 4)?;
            let value = header.get(at + 16..)?.get(..length)?;
            if is_wanted {
                numbers.extend(text(value).trim().parse().ok().filter(|v: &f64| v.is_finite()));
            }
            at += 16 + length.next_multiple_of(4);
        }
        if is_wanted {
            return Some(numbers).filter(|numbers| !numbers.is_empty());
        }
    }
    None
}
