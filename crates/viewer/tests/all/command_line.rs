//! The command line, CSV volumes, and the files that `--out` writes.

use std::path::{Path, PathBuf};
use std::process::Stdio;

use crate::support::{Desk, numbered};
use common::{Axis, Volume, grid};
use hw5_grids::*;
use itertools::Itertools;

fn desk_with_volume() -> Desk {
    let desk = Desk::new();
    let lines = numbered().as_slice().chunks(4).map(|row| row.iter().join(",")).join("\n");
    desk.write("v_4_3_2.csv", &lines);
    desk.write("plain.csv", &lines);
    desk
}

#[test]
fn flags_choose_the_image() {
    let (desk, volume) = (desk_with_volume(), numbered());
    let image = |flags: &str| desk.image(&format!("v_4_3_2.csv {flags}"));
    assert_eq!(image(""), vol_slicer(&volume, 1, Axis::Z));
    assert_eq!(image("--axis Sagittal --index=3"), vol_slicer(&volume, 3, Axis::X));
    assert_eq!(image("--axis y --voxel 0,2,0"), vol_slicer(&volume, 2, Axis::Y));
    assert_eq!(image("--axis 1 --mip"), maximum_intensity_projection(&volume, Axis::Y));
    assert_eq!(image("--minip"), minimum_intensity_projection(&volume, Axis::Z));
    assert_eq!(
        image("--axis 0 --mean --slab 3 --index 0"),
        slab_mean_projection(&volume, 0..2, Axis::X)
    );
    assert_eq!(
        image("--axis 0 --slab 3 --index 1"),
        slab_maximum_projection(&volume, 0..3, Axis::X)
    );
    assert_eq!(
        image("--spin -270 --spacing 1,2,3"),
        maximum_intensity_projection(&volume, Axis::X)
    );
    assert_eq!(image("--pan -1,2"), pan_image(&image(""), -1, 2, 1.0));
    assert_eq!(desk.image("plain.csv --shape 4,3,2"), image(""));
}

#[test]
fn values_come_out_as_they_went_in() {
    let desk = Desk::new();
    for (text, kind) in
        [("1,-2\n3,4\n", "i16"), ("1,16777217\n3,4\n", "i32"), ("0.1,NaN\n-inf,4\n", "f64")]
    {
        desk.write("v.csv", text);
        assert_eq!(desk.exports("v.csv", "OUT.CSV"), text.as_bytes());
        assert!(desk.says("v.csv --info").contains(kind));
    }
}

#[test]
fn info_gives_the_shape_its_source_and_the_range() {
    let info = desk_with_volume().says("v_4_3_2.csv --info");
    assert!(
        ["4x3x2", "from the file name", "1 to 74"].iter().all(|part| info.contains(part)),
        "{info}"
    );
}

#[test]
fn refusals_name_the_cause_and_the_way_out() {
    let desk = desk_with_volume();
    desk.write("ragged.csv", "1,2\n3\n4,5\n");
    desk.write("scan.mif", "mrtrix image\n");
    for (words, status, parts) in [
        ("missing.csv", 1, &["missing.csv"][..]),
        ("ragged.csv", 1, &["ragged.csv, line 2"]),
        ("plain.csv", 1, &["plain.csv", "6 lines", "--shape"]),
        ("scan.mif", 1, &["scan.mif", "MRtrix", "mrconvert"]),
        ("v_4_3_2.csv --world 0,0,0", 1, &["no geometry"]),
        ("--world 0,0,500", 1, &["outside", "z -119.4 to 120.6"]),
        ("--voxel 160,0,0", 1, &["from 0 to 159"]),
        ("--plnaes", 2, &["did you mean --planes"]),
        ("--spacing 0,1,1", 2, &["0.000001"]),
        ("--render 5:red:0,1:red:1", 2, &["rising values"]),
        ("--render 1:red:0,5:red:2", 2, &["from 0 to 1"]),
        ("--render 1:red:1", 2, &["2 to 10 stops"]),
        ("--render bone --mip", 2, &["conflict"]),
        ("--overlay a --outline --outline", 2, &["twice"]),
        ("--animate turn", 2, &["--out"]),
        ("wordsearch --side 5", 1, &["do not fit", "try"]),
        ("v_4_3_2.csv --index 2", 1, &["from 0 to 1"]),
        ("v_4_3_2.csv --voxel -1,0,0", 1, &["from 0 to 3"]),
        ("v_4_3_2.csv --frame 1", 1, &["from 0 to 0"]),
        ("v_4_3_2.csv --out ./v_4_3_2.csv", 1, &["is the input"]),
        ("star --out plain.csv/star.png", 1, &["plain.csv/star.png"]),
        ("sudoku --margin 250 --out a.png", 1, &["0 to 249"]),
        ("knight 4", 1, &["no knight's tour"]),
        ("knight 99999x99999", 1, &["limit"]),
        ("--bogus", 2, &["--bogus", "viewer --help"]),
        ("--axis 3", 2, &["0|1|2"]),
        ("--index", 2, &["needs a value"]),
        ("--mip --mean", 2, &["conflict"]),
        ("--spin 5 --planes", 2, &["conflict"]),
        ("--window 0,40", 2, &["above 0"]),
        ("--shape 1,1,1", 2, &["only for CSV"]),
        ("--size 99999x5", 2, &["16384"]),
        ("--out a.jpg", 2, &[".png, .svg"]),
        ("a.csv b.csv -o a.png", 2, &["b.csv", "{stem}"]),
        ("star --points 1", 2, &["from 2", "viewer star --help"]),
        ("star --color golden", 2, &["golden"]),
        ("sun --mip", 2, &["--mip"]),
    ] {
        desk.refuses(words, status, parts);
    }
    desk.shows("v_4_3_2.csv", &numbered());
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_message_points_to_out() {
    Desk::new().refuses("star", 1, &["--out"]);
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output =
        Desk::new().command("--help").stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn every_scene_has_help_and_writes_a_picture_of_any_size() {
    let desk = Desk::new();
    for scene in ["", "star", "sudoku", "sun", "stella", "kimchee", "knight", "wordsearch"] {
        assert!(desk.says(&format!("{scene} --help")).contains(&format!("Usage: viewer {scene}")));
        for (width, height) in [(1u32, 1u32), (300, 7)] {
            let png = desk.exports(&format!("{scene} --size {width}x{height}"), "a.png");
            assert_eq!(png[16..24], [width.to_be_bytes(), height.to_be_bytes()].concat());
        }
        assert!(scene.is_empty() || desk.exports(scene, "a.svg").ends_with(b"</svg>\n"));
    }
}

fn help_at(desk: &Desk, columns: usize, words: &str) -> String {
    let output = desk.command(words).env("COLUMNS", columns.to_string()).output().unwrap();
    assert!(output.status.success(), "{words}");
    String::from_utf8(output.stdout).unwrap()
}

fn widest(text: &str) -> usize {
    text.lines().map(|line| line.chars().count()).max().unwrap()
}

/// As `-h` lists them.
fn topics(desk: &Desk) -> Vec<String> {
    let brief = help_at(desk, 1000, "-h");
    let (_, list) = brief.split_once("The topics are ").unwrap();
    list.trim_end_matches(['.', '\n']).split(", ").map(String::from).collect()
}

fn flags_in(help: &str) -> Vec<&str> {
    let rows = help.lines().filter(|line| line.starts_with("  -"));
    rows.filter_map(|row| row.split_whitespace().next()).collect()
}

#[test]
fn the_brief_help_fits_a_screen_above_the_prompt() {
    let brief = help_at(&Desk::new(), 80, "-h");
    assert!(brief.lines().count() < 24 && widest(&brief) <= 80, "{brief}");
    assert!(["--overlay", "kimchee", "--help TOPIC"].iter().all(|part| brief.contains(part)));
}

#[test]
fn the_help_wraps_at_any_width_and_loses_no_word() {
    let desk = Desk::new();
    let words = |text: &str| text.split_whitespace().filter(|word| *word != "\\").join(" ");
    let whole = help_at(&desk, 1000, "--help");
    for columns in [50, 60, 80, 132] {
        let help = help_at(&desk, columns, "--help");
        assert!((columns - 5..=columns).contains(&widest(&help)), "{help}");
        assert_eq!(words(&help), words(&whole));
    }
}

#[test]
fn every_flag_is_in_a_topic_whose_example_is_a_command() {
    let desk = Desk::new();
    let pages = topics(&desk)
        .iter()
        .map(|topic| help_at(&desk, 200, &format!("--help {topic}")))
        .collect_vec();
    let whole = help_at(&desk, 200, "--help");
    let in_topics = pages.iter().flat_map(|page| flags_in(page)).sorted().dedup().collect_vec();
    assert_eq!(in_topics, flags_in(&whole).into_iter().sorted().collect_vec());
    for page in &pages {
        // Its files are missing, which is found only once its flags have been accepted.
        let example = page.lines().nth(1).unwrap().replace("'a > 300'", "a>300");
        let output = desk.run(example.strip_prefix("  viewer ").unwrap());
        assert_eq!(output.status.code(), Some(1), "{example}: {output:?}");
    }
}

#[test]
fn help_takes_a_topic_a_flag_a_scene_or_a_word() {
    let desk = Desk::new();
    let help = |words: &str| help_at(&desk, 200, words);
    let dicom = help("--help DICOM");
    assert!(flags_in(&dicom).contains(&"--series") && !flags_in(&dicom).contains(&"--mip"));
    assert_eq!(help("-h masks"), help("--help=overlays"));
    for words in ["--help smooth", "--help --smooth", "a.nii --mip --help gaussian"] {
        assert_eq!(flags_in(&help(words)), ["--smooth"]);
    }
    assert!(help("--help range").contains("does not go with --window"));
    assert!(help("--help clues").contains("viewer sudoku"));
    assert!(help("sudoku --help answers").contains("show the key"));
    assert_eq!(help("--help sun"), help("sun -h"));
    let topics = topics(&desk).join(", ");
    desk.refuses("--help dicon", 2, &["did you mean dicom", &topics]);
}

#[test]
fn each_shells_completions_have_every_flag() {
    let desk = Desk::new();
    for shell in ["bash", "zsh", "fish"] {
        let script = desk
            .prints(&format!("--completions {shell}"))
            .replace(" -l ", " --")
            .replace(" -s ", " -");
        let words = script.split([' ', '\'', '*', '[']).collect_vec();
        for flag in viewer::internal::flag_names() {
            assert!(words.contains(&flag), "{shell} lacks {flag}");
        }
    }
    desk.refuses("--completions csh", 2, &["bash|zsh|fish"]);
}

#[cfg(target_os = "linux")]
#[test]
fn bash_completes_scenes_flags_values_and_paths() {
    let desk = Desk::new();
    desk.write("completions", desk.prints("--completions bash"));
    desk.write("sub 1.nii", "");
    for (line, expected) in [
        ("su", &["sudoku", "sun", "sub 1.nii"][..]),
        ("a.nii --plan", &["--planes"]),
        ("a.nii --window s", &["soft-tissue"]),
        ("a.nii --tail = p", &["positive"]),
        ("a.nii --overlay su", &["sub 1.nii"]),
        ("a.nii --threshold su", &[]),
        ("--help dic", &["dicom"]),
        ("sun --l", &["--level"]),
        ("sun su", &[]),
    ] {
        let press_tab = format!(
            r#". ./completions; set -- viewer {line}; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
            _viewer viewer "${{@: -1}}" "${{@: -2:1}}"; IFS=,; printf %s "${{COMPREPLY[*]}}""#
        );
        let mut bash = std::process::Command::new("bash");
        let output = bash.args(["-c", &press_tab]).current_dir(desk.path("")).output().unwrap();
        assert_eq!(String::from_utf8(output.stdout).unwrap(), expected.join(","), "{line}");
    }
}

#[test]
fn a_scenes_name_wins_over_a_path() {
    let desk = Desk::new();
    desk.write("knight", "7");
    assert_eq!(desk.image("./knight"), grid![[7.0]]);
    let tour = desk.image("--size 9x9 knight 3x4").map(|&number| number as u32);
    assert!(tour.shape() == (3, 4) && hw10_recursion::is_knights_tour(&tour));
}

#[test]
fn the_fixture_is_the_phantom() {
    let fixture: Volume<i16> =
        read_csv_volume("../../fixtures/head_phantom_50_50_50.csv", None).unwrap().volume;
    let made = viewer::internal::phantom::volume(50, 50);
    // Sines differ in their last bits from one system to another.
    assert!(fixture.as_slice().iter().zip_eq(made.as_slice()).all(|(a, b)| a.abs_diff(*b) <= 1));
    assert!(made[[0, 0, 0]] == -1000 && (0..60).contains(&made[[20, 25, 12]]));
}

#[cfg(target_os = "linux")]
#[test]
fn names_that_are_not_utf8_pipes_and_a_lack_of_memory() {
    use std::os::unix::ffi::OsStrExt;
    let desk = Desk::new();
    assert!(
        desk.command("star")
            .arg(std::ffi::OsStr::from_bytes(b"--out=\xff.png"))
            .status()
            .unwrap()
            .success()
    );
    assert!(desk.path("").join(std::ffi::OsStr::from_bytes(b"\xff.png")).exists());
    assert_eq!(desk.run("--size 50x40 --out -").stdout, desk.exports("--size 50x40", "a.png"));
    desk.refuses("--size 16384x16384 -o a.png", 1, &["memory"]);
    assert!(desk.says("--spin 5 --axis 2 -o a.png").contains("cannot look along"));
}

fn pages() -> Vec<PathBuf> {
    std::fs::read_dir("docs").unwrap().map(|page| page.unwrap().path()).collect()
}

/// A page without its blocks of code.
fn prose(page: &Path) -> String {
    std::fs::read_to_string(page).unwrap().split("```").step_by(2).collect()
}

/// Those of its headings, as GitHub makes them.
fn anchors(page: &Path) -> Vec<String> {
    let is_kept = |letter: &char| letter.is_alphanumeric() || " -_".contains(*letter);
    let anchor = |heading: &str| {
        let words: String =
            heading.trim_start_matches('#').trim().chars().filter(is_kept).collect();
        words.to_lowercase().replace(' ', "-")
    };
    prose(page).lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

#[test]
fn every_link_in_the_manual_leads_somewhere() {
    let mut broken = Vec::new();
    for page in pages().into_iter().chain(["README.md", "LIBRARY.md"].map(PathBuf::from)) {
        let text = prose(&page);
        let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_anchor = || anchor.is_empty() || anchors(&target).contains(&anchor.into());
            if !target.exists() || !has_anchor() {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_readme_lists_every_page() {
    let readme = prose(Path::new("README.md"));
    for page in pages() {
        let link = format!("](docs/{}) |", page.file_name().unwrap().display());
        assert!(readme.contains(&link), "{link}");
    }
}

#[test]
fn the_manual_has_every_flag_and_key_and_no_other() {
    let pages = pages().iter().map(|page| std::fs::read_to_string(page).unwrap()).collect_vec();
    let first_cells = |heading: &str| {
        let sections = pages.iter().filter_map(|page| page.split(heading).nth(1));
        let lines = sections.flat_map(|section| section.split("\n## ").next().unwrap().lines());
        let cells = lines.filter_map(|line| line.strip_prefix("| `")?.split(" | ").next());
        cells.map(|cell| cell.trim_end_matches('`').to_owned()).collect_vec()
    };
    let flags = first_cells("\n## Flags\n");
    let listed =
        flags.iter().map(|cell| cell.split(' ').next().unwrap()).sorted().dedup().collect_vec();
    assert_eq!(listed, viewer::internal::flag_names().into_iter().sorted().collect_vec());
    let bound = viewer::internal::open(&[])
        .unwrap()
        .keys()
        .into_iter()
        .map(|(keys, _)| keys.replace("  ", " "));
    assert_eq!(first_cells("\n## Keys\n"), bound.collect_vec());
}
