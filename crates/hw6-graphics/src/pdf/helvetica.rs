//! Helvetica, which every PDF reader has: its characters' codes and widths.

use common::internal::accented_letters;

/// Its encoding is Windows-1252, with these at codes that are unused there.
pub(super) const DIFFERENCES: &str = "1 /minus /Lslash /lslash /dotlessi";

/// From the space to the tilde, in thousandths of the font's size: plain, and then bold.
#[rustfmt::skip]
const ASCII_WIDTHS: [[u16; 95]; 2] = [
    [
        278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556,
        556, 556, 556, 556, 556, 556, 556, 278, 278, 584, 584, 584, 556, 1015, 667, 667, 722, 722, 667,
        611, 778, 722, 278, 500, 667, 556, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667,
        667, 611, 278, 278, 278, 469, 556, 333, 556, 556, 500, 556, 556, 278, 556, 556, 222, 222, 500,
        222, 833, 556, 556, 556, 556, 333, 500, 278, 556, 500, 722, 500, 500, 500, 334, 260, 334, 584,
    ],
    [
        278, 333, 474, 556, 556, 889, 722, 238, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556,
        556, 556, 556, 556, 556, 556, 556, 333, 333, 584, 584, 584, 611, 975, 722, 722, 722, 722, 667,
        611, 778, 722, 278, 556, 722, 611, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667,
        667, 611, 333, 278, 333, 584, 556, 333, 556, 611, 556, 611, 556, 333, 611, 611, 278, 278, 556,
        278, 889, 611, 611, 611, 611, 389, 556, 333, 611, 556, 778, 556, 556, 500, 389, 280, 389, 584,
    ],
];

/// The other characters that are no accented letters, by their plain and bold widths.
const OTHER_WIDTHS: [(&str, [u16; 2]); 19] = [
    ("\u{a0}·ıìíîï", [278, 278]),
    ("¡¨¯²³´¸¹‹›\u{ad}", [333, 333]),
    ("‘’‚ł", [222, 278]),
    ("“”„", [333, 500]),
    ("¦", [260, 280]),
    ("•", [350, 350]),
    ("ªº", [367, 367]),
    ("°", [400, 400]),
    ("¢£¤¥§«»¶€–†‡ƒ", [556, 556]),
    ("µðþŁ", [556, 611]),
    ("¬±×÷−", [584, 584]),
    ("¿ßø", [611, 611]),
    ("ÞŸ", [667, 667]),
    ("Ð", [722, 722]),
    ("©®", [737, 737]),
    ("Ø", [778, 778]),
    ("¼½¾", [834, 834]),
    ("æœ", [916, 916]),
    ("ÆŒ—…‰™", [1000, 1000]),
];

/// Windows-1252 from 0x80 on. A space stands where it has nothing that is wanted.
const FROM_0X80: &str = "€ ‚ƒ„…†‡ ‰Š‹Œ Ž  ‘’“”•–— ™š›œ žŸ";

pub(super) fn code(character: char) -> Option<u8> {
    let among = |characters: &str, first: usize| {
        characters.chars().position(|other| other == character).map(|at| (first + at) as u8)
    };
    match character {
        ' '..='~' | '\u{a0}'..='ÿ' => Some(character as u8),
        _ => among("−Łłı", 1).or_else(|| among(FROM_0X80, 0x80)),
    }
}

/// At a font size of 1, for a character that has a [`code`].
pub(super) fn advance(character: char, is_bold: bool) -> f64 {
    let weight = usize::from(is_bold);
    let listed = OTHER_WIDTHS.iter().find(|(characters, _)| characters.contains(character));
    let as_ascii = || {
        let plain = accented_letters()
            .find(|accented| accented.letter == character)
            .map_or(character, |accented| accented.plain);
        ASCII_WIDTHS[weight].get((plain as usize).wrapping_sub(32)).copied().unwrap_or(556)
    };
    f64::from(listed.map_or_else(as_ascii, |(_, widths)| widths[weight])) / 1000.0
}
