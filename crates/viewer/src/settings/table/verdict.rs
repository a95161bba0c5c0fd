//! The setting of a person's verdict on the first scan.

use crate::answers::CHECKS;
use crate::document::{Edit, Verdict};
use crate::settings::args::Group;
use crate::settings::setting::{Setting, editing};
use crate::settings::words::word;

pub const VERDICT: &str = "--verdict";

pub fn rows() -> Vec<Setting> {
    let help = "your own judgement of the scan, for a session and for --qc";
    let parse = |text: &str| Some(Edit::Verdict(Some(Verdict::named(text)?)));
    vec![
        editing(Group::Scene, VERDICT, "good|doubtful|bad", help, parse)
            .keeping(|document, _| word(document.verdict.map(Verdict::name)))
            .acting(|case| case.request.wanted.questions.has(&CHECKS))
            .cleared_by(Edit::Verdict(None)),
    ]
}
