//! The CSV reader, on files as people save them.

use std::fs;

use hw5_grids::*;

fn read_as<T: Number>(
    name: &str,
    text: impl AsRef<[u8]>,
    shape: Option<[usize; 3]>,
) -> Result<CsvVolume<T>, CsvError> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), text).unwrap();
    read_csv_volume(folder.path().join(name), shape)
}

fn read(text: &str) -> Result<Vec<f64>, CsvError> {
    read_as("scan.csv", text, None).map(|file| file.volume.into_vec())
}

#[test]
fn every_dialect_reads_the_same() {
    for text in [
        "1,-2.5\n30,4\n",
        "1,-2.5\n30,4",
        "\u{feff}1,-2.5\r\n30,4\r\n",
        "1,-2.5\r30,4\r",
        "1;-2,5\n30;4\n",
        "1;-2.5;\n30;4;\n;;\n",
        "1\t-2,5\n30\t4\n",
        "   1   -2.5 \n  30    4\n  \n",
        "1 -2,5\n30 4\n",
        "1 , -2.5\n30, \u{a0}4\n",
        "\"1\",\"-2,5\"\n\"30\", \"4\"\n",
        "1e0,\u{2212}2.5E+00\n+3e1,4.\n",
        "\n\n1,-2.5,,\n\n30,4,,\n\n",
        "Head CT, 2 mm\n\n1,-2.5\n30,4\n",
        "sep=;\nScan 12 of 2024;\n;\na;b\n1;-2,5\n30;4\n",
        "\u{feff}# 2, 2, 1 \"\n1,-2.5\n  # note\n30,4\n# end",
    ] {
        assert_eq!(read(text).unwrap(), [1.0, -2.5, 30.0, 4.0], "{text:?}");
    }
}

#[test]
fn decimal_commas_in_every_cell_are_not_separators() {
    for separator in [";", "\t", " "] {
        let text = "1,5|2,5\n3,125|4,5\n".replace('|', separator);
        assert_eq!(read(&text).unwrap(), [1.5, 2.5, 3.125, 4.5], "{text:?}");
    }
}

#[test]
fn faults_give_the_line_and_the_cause() {
    use CsvErrorKind::*;
    for (text, kind, line, words) in [
        ("1,2\n\n3,4,5\n6,7\n", Ragged, Some(3), "3 values, but line 1 has 2"),
        ("1,2\r\r3,", Ragged, Some(3), "cut off"),
        ("# a\r\n1,2,3\r\n4,,6\r\n", NotANumber, Some(3), "cell 2 is empty"),
        ("1,2,x\n4,5,6\n7,8,9\n", NotANumber, Some(1), "cell 3 is \"x\""),
        ("1,2\n3,4\nTotal,6\n", NotANumber, Some(3), "\"Total\""),
        ("1,2\n#DIV/0!,4\n5,6\n", NotANumber, Some(2), "#DIV/0!"),
        ("1,2\n3,4\n# a,\"b\n5,6\n7,8\n", NotANumber, Some(3), "a quote opens"),
        ("1,2\n3,1e999\n", DoesNotFit, Some(2), "f64"),
        ("5,\"1,024\"\n6,7\n", Ambiguous, Some(1), "thousands"),
        ("5;6\n1.024;7,5\n", Ambiguous, Some(2), "thousands"),
        ("1,2\n3,4\n5,6\n", Shape, None, "has 3 lines of 2 values"),
        ("", NoNumbers, None, "no line of numbers"),
        ("just words\n", NoNumbers, None, "no line of numbers"),
    ] {
        let error = read(text).unwrap_err();
        assert_eq!((error.kind(), error.line()), (kind, line), "{text:?}");
        let message = error.to_string();
        assert!(message.contains("scan.csv") && message.contains(words), "{message}");
    }
}

#[test]
fn the_shape_comes_from_the_first_source_that_applies() {
    let (plain, blocks) = ("1,2\n".repeat(6), "1,2\n1,2\n1,2\n\n".repeat(2));
    for (name, text, given, shape, source) in [
        ("a_2_1_6.csv", &blocks, Some([2, 6, 1]), [2, 6, 1], ShapeSource::Given),
        ("a_2_1_6.CSV", &blocks, None, [2, 1, 6], ShapeSource::FileName),
        ("a_2024_12_25.csv", &blocks, None, [2, 3, 2], ShapeSource::BlankLines),
        ("a.csv", &plain, None, [2, 2, 3], ShapeSource::SquareSlices),
        ("a.csv", &"1,2\n\n".repeat(6), None, [2, 2, 3], ShapeSource::SquareSlices),
    ] {
        let file = read_as::<u8>(name, text, given).unwrap();
        assert_eq!((file.volume.shape(), file.shape_source), (shape, source));
    }
    let short = read_as::<u8>("a_2_2_4.csv", &plain, None).unwrap_err().to_string();
    assert!(short.contains("has 6 lines") && short.contains("needs 8 lines"), "{short}");
}

#[test]
fn integer_types_take_only_what_they_hold_exactly() {
    let one = |text: &str| read_as::<i16>("a.csv", text, None).map(|file| file.volume[[0; 3]]);
    assert_eq!(one("-3.2768e4").unwrap(), i16::MIN);
    for text in ["32768", "0.5", "NaN"] {
        assert_eq!(one(text).unwrap_err().kind(), CsvErrorKind::DoesNotFit);
    }
    let huge = read_as::<u64>("a.csv", u64::MAX.to_string(), None).unwrap();
    assert_eq!(huge.volume[[0; 3]], u64::MAX);
}

#[test]
fn line_numbers_stay_right_across_buffers() {
    let error = read(&("10,2\r\n".repeat(50_000) + "x,2\r\n")).unwrap_err();
    assert_eq!(error.line(), Some(50_001));
}

#[test]
fn limits_are_refused() {
    let huge = read_as::<u8>("a.csv", "1", Some([usize::MAX, 2, 2])).unwrap_err();
    let endless = read(&"1,".repeat(2 << 20)).unwrap_err();
    assert_eq!([huge.kind(), endless.kind()], [CsvErrorKind::TooLarge; 2]);
}

#[test]
fn grids_and_rows_with_gaps() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board.csv");
    fs::write(&path, "Title\n1;2;3\n4;5;6\n").unwrap();
    assert_eq!(read_csv_grid::<i32>(&path).unwrap(), grid![[1, 2, 3], [4, 5, 6]]);
    fs::write(&path, "Title\n;;\n\n.; 5;\n").unwrap();
    let rows = read_csv_rows(&path).unwrap();
    let found: Vec<_> = rows.iter().map(|row| (row.line, row.cells.join("|"))).collect();
    assert_eq!(found, [(2, "||".to_owned()), (4, ".|5|".to_owned())]);
}
