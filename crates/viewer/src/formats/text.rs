//! Small text files: boards, word lists and labels.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::scan::{Error, ErrorKind, Fault};

pub fn read_text(path: &Path, most_mebibytes: u64) -> Result<String, Error> {
    let limit = most_mebibytes << 20;
    let read = || {
        let mut bytes = Vec::new();
        if File::open(path)?.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
            let cause = format!("is over the limit of {most_mebibytes} MiB");
            return Err(Fault::new(ErrorKind::BadText, cause));
        }
        String::from_utf8(bytes).ok().filter(|text| !text.contains('\0')).ok_or_else(|| {
            let cause = "is not UTF-8 text; in Save As, choose \"CSV UTF-8\" in a spreadsheet, or \
                         the encoding UTF-8 in an editor";
            Fault::new(ErrorKind::BadText, cause)
        })
    };
    read().map_err(|fault| fault.in_file(path))
}
