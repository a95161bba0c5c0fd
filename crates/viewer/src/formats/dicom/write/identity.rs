//! Whose a new file is, and which it is: the patient and the study of an image, new UIDs, and the time.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

use dicom_core::{Tag, VR};
use itertools::chain;

use super::data_set::{DataSet, OTHER};
use crate::formats::dicom::parse::{Elements, Extras, Parser, tags};
use crate::scan::{Error, Fault};

/// These are always written, if need be with no value (PS3.3 C.7.1.1 and C.7.2.1).
const REQUIRED: [(Tag, VR); 10] = [
    (Tag(0x0008, 0x0020), VR::DA), // Study Date
    (Tag(0x0008, 0x0030), VR::TM), // Study Time
    (Tag(0x0008, 0x0050), VR::SH), // Accession Number
    (Tag(0x0008, 0x0090), VR::PN), // Referring Physician's Name
    (tags::PATIENT_NAME, VR::PN),
    (tags::PATIENT_ID, VR::LO),
    (Tag(0x0010, 0x0030), VR::DA), // Patient's Birth Date
    (Tag(0x0010, 0x0040), VR::CS), // Patient's Sex
    (tags::STUDY_UID, VR::UI),
    (Tag(0x0020, 0x0010), VR::SH), // Study ID
];
/// These are written if the image has them.
const OPTIONAL: [(Tag, VR); 4] = [
    (Tag(0x0008, 0x1030), VR::LO), // Study Description
    (Tag(0x0010, 0x0021), VR::LO), // Issuer of Patient ID
    (Tag(0x0010, 0x1010), VR::AS), // Patient's Age
    (Tag(0x0010, 0x1020), VR::DS), // Patient's Size
];
/// That the patient's identity was removed, which must come with the method in words or in codes.
const REMOVAL: [(Tag, VR); 2] = [(Tag(0x0012, 0x0062), VR::CS), (REMOVAL_METHOD, VR::LO)];
const REMOVAL_METHOD: Tag = Tag(0x0012, 0x0063);
const REMOVAL_CODES: Tag = Tag(0x0012, 0x0064);
const CODE: [(Tag, VR); 3] =
    [(tags::CODE_VALUE, VR::SH), (tags::CODING_SCHEME, VR::SH), (tags::CODE_MEANING, VR::LO)];
const POSITION_REFERENCE: Tag = Tag(0x0020, 0x1040);
/// What was made from a lossy image says so too, with its ratio and its method (PS3.3 C.8.20.2.2).
const LOSSES: [(Tag, VR); 2] = [(Tag(0x0028, 0x2112), VR::DS), (Tag(0x0028, 0x2114), VR::CS)];

/// How an image's text is copied.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    /// Byte for byte, so that an archive finds the very same name.
    AsStored,
    /// For a file whose own text goes beyond ASCII.
    Utf8,
}

/// The header of an image that a new file is made from.
pub struct Original(pub Elements);

impl Original {
    pub fn read(path: &Path) -> Result<Self, Error> {
        let values = |tag| {
            let mut listed = chain!(REQUIRED, OPTIONAL, REMOVAL, CODE, LOSSES);
            listed.any(|(listed, _)| listed == tag) || tag == POSITION_REFERENCE
        };
        let extras = Extras { values, sequences: |tag| tag == REMOVAL_CODES };
        let mut elements = Elements::default();
        let parser = Parser::open_keeping(path, &mut elements, extras);
        let is_dicom =
            parser.and_then(|it| it.ok_or_else(|| Fault::damaged("it is no longer DICOM")));
        is_dicom.map(|_| Self(elements)).map_err(|fault| fault.in_file(path))
    }

    /// Its patient, its study, and whether it has lost detail.
    pub fn inherited(&self, spelling: Spelling) -> DataSet {
        let file = &self.0;
        let is_lossy = file.text(tags::LOSSY) == "01";
        let codes = file.items(REMOVAL_CODES);
        let says_method = file.has(REMOVAL_METHOD) || !codes.is_empty();
        let losses = LOSSES.into_iter().filter(|_| is_lossy);
        let removal = REMOVAL.into_iter().filter(|_| says_method);
        let present = chain!(OPTIONAL, losses, removal).filter(|&(tag, _)| file.has(tag));
        let codes = codes.iter().map(|item| self.copy(item, CODE, spelling));
        self.copy(file, chain(REQUIRED, present), spelling)
            .text(tags::LOSSY, VR::CS, if is_lossy { "01" } else { "00" })
            .items(REMOVAL_CODES, codes)
            .any_text(
                tags::CHARACTER_SET,
                VR::CS,
                &match spelling {
                    Spelling::AsStored => file.text(tags::CHARACTER_SET),
                    Spelling::Utf8 => "ISO_IR 192".into(),
                },
            )
    }

    /// The name of its coordinates, if it has one.
    pub fn frame_of_reference(&self, spelling: Spelling) -> DataSet {
        let naming = [(tags::FRAME_OF_REFERENCE, VR::UI), (POSITION_REFERENCE, VR::LO)];
        match self.0.text(tags::FRAME_OF_REFERENCE).is_empty() {
            true => DataSet::default(),
            false => self.copy(&self.0, naming, spelling),
        }
    }

    /// Some elements of the file, or of one of its items.
    fn copy(
        &self,
        from: &Elements,
        listed: impl IntoIterator<Item = (Tag, VR)>,
        spelling: Spelling,
    ) -> DataSet {
        listed.into_iter().fold(DataSet::default(), |set, (tag, vr)| {
            let is_free_text = matches!(vr, VR::PN | VR::LO | VR::SH);
            match from.bytes(tag) {
                bytes if spelling == Spelling::AsStored && is_free_text && bytes.len() <= OTHER => {
                    set.bytes(tag, vr, bytes.into())
                }
                _ => set.text(tag, vr, &from.all_words(tag, &self.0)),
            }
        })
    }
}

/// A random UUID as a UID (PS3.5 B.2). The system gives the hashers' keys at random.
pub fn new_uid() -> String {
    let half = || u128::from(RandomState::new().hash_one((SystemTime::now(), std::process::id())));
    let (version, variant) = (0x4 << 76, 0b10 << 62);
    let random = (half() << 64 | half()) & !(0xf << 76 | 0b11 << 62);
    format!("2.25.{}", random | version | variant)
}

/// The date and the time of day, in UTC.
pub fn now() -> (String, String) {
    let seconds = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
    let (mut days, seconds) = (seconds / 86_400, seconds % 86_400);
    let (mut year, mut month) = (1970_u64, 1);
    while days >= days_in(year, month) {
        days -= days_in(year, month);
        (year, month) = if month == 12 { (year + 1, 1) } else { (year, month + 1) };
    }
    let time = format!("{:02}{:02}{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    (format!("{year}{month:02}{:02}", days + 1), time)
}

fn days_in(year: u64, month: u8) -> u64 {
    let is_leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
    match month {
        2 => 28 + u64::from(is_leap),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}
