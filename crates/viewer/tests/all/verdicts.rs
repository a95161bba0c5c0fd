//! A person's verdicts on the scans of a cohort.

use viewer::internal::{App, Event, Key, Reply};

use crate::sessions::{COHORT, cohort_desk, read, save};
use crate::support::Desk;
use crate::support::window::{click, keys, say, step, type_in};

/// Each scan's folder and verdict, as `--qc` ranks them.
fn verdicts(desk: &Desk, session: &str) -> Vec<String> {
    let rows = desk.columns(&format!("{session} --qc"), "file verdict");
    rows.iter().map(|row| row.replace("study/", "").replace("/t1.nii", "")).collect()
}

fn shown(app: &mut App, desk: &Desk) -> Option<String> {
    let session = save(app, desk, "shown.view");
    let mut own = session.lines().take_while(|line| !line.starts_with("visited"));
    own.find_map(|line| line.strip_prefix("verdict ")).map(String::from)
}

#[test]
fn each_scan_keeps_its_own_verdict_and_the_check_ranks_by_them() {
    let desk = cohort_desk();
    let mut app = desk.app(COHORT);
    type_in(&mut app, "*");
    step(&mut app, ">");
    assert_eq!(shown(&mut app, &desk), None);
    click(&mut app, "Doubtful", 0);
    step(&mut app, ">");
    say(&mut app, "verdict bad");
    step(&mut app, "<");
    let session = save(&mut app, &desk, "work.view");
    assert_eq!(verdicts(&desk, "work.view"), ["s3 bad", "s2 doubtful", "s1 good"]);

    desk.says("work.view --qc -o qc.html");
    assert_eq!(read(&desk, "qc.html").matches("<b class=\"bad\">bad</b>").count(), 2);
    let mut again = desk.app("work.view");
    assert_eq!(save(&mut again, &desk, "again.view"), session);
    step(&mut again, "<");
    assert_eq!(shown(&mut again, &desk).as_deref(), Some("good"));
}

#[test]
fn a_verdict_that_is_typed_ahead_goes_to_the_scan_that_was_stepped_to() {
    let desk = cohort_desk();
    let mut app = desk.app(COHORT);
    type_in(&mut app, "*>!>?");
    save(&mut app, &desk, "work.view");
    assert_eq!(verdicts(&desk, "work.view"), ["s2 bad", "s3 doubtful", "s1 good"]);

    desk.write("study/s2/t1.nii", b"damaged");
    let mut app = desk.app(COHORT);
    type_in(&mut app, "*>!");
    assert_eq!(shown(&mut app, &desk).as_deref(), Some("good"));
}

#[test]
fn a_verdict_is_undone_and_taken_back_but_outlasts_a_reset() {
    let desk = cohort_desk();
    let mut app = desk.app(COHORT);
    for (key, expected) in [
        (Key::Char('!'), Some("bad")),
        (Key::Char('?'), Some("doubtful")),
        (Key::Ctrl('z'), Some("bad")),
        (Key::Char('r'), Some("bad")),
        (Key::Char('!'), None),
        (Key::Char('*'), Some("good")),
    ] {
        keys(&mut app, [key]);
        assert_eq!(shown(&mut app, &desk).as_deref(), expected, "{key:?}");
    }
    let open = |folder| format!("open {}", desk.path(&format!("study/{folder}/t1.nii")).display());
    for (line, expected) in
        [(open("s2"), None), (open("s1"), Some("good")), ("no-verdict".into(), None)]
    {
        say(&mut app, &line);
        assert_eq!(shown(&mut app, &desk).as_deref(), expected, "{line}");
    }
}

#[test]
fn a_verdict_is_unsaved_work_that_resume_brings_back() {
    let desk = cohort_desk();
    let mut app = desk.app(COHORT);
    app.keep_state_in(desk.path(".state/viewer"));
    type_in(&mut app, "!");
    step(&mut app, ">");
    assert!(app.window_title().contains("(unsaved)"));
    assert_ne!(app.handle(Event::Key(Key::Ctrl('q'))), Reply::Quit);
    app.close(true);
    drop(app);
    assert!(verdicts(&desk, "--resume")[0].ends_with("s1 bad"));
}

#[test]
fn a_verdict_stays_with_a_scan_that_no_longer_opens() {
    let desk = cohort_desk();
    desk.says(&format!("{COHORT} --verdict bad -o work.view"));
    assert_eq!(verdicts(&desk, "work.view").iter().filter(|row| row.ends_with("bad")).count(), 1);
    std::fs::remove_file(desk.path("study/s1/t1.nii")).unwrap();
    let session = save(&mut desk.app("work.view"), &desk, "work.view");
    assert!(session.ends_with("visited study/s1/t1.nii\nverdict bad\n"), "{session}");
    desk.refuses("study/s2/t1.nii --verdict fine --qc", 2, &["good|doubtful|bad"]);
    assert!(desk.says("study/s2/t1.nii --verdict bad --stats").contains("--verdict has no effect"));
}
