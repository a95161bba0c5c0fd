//! The letters of Latin-1, Latin Extended-A and Romanian that are a plain letter with an accent.

use itertools::Itertools;

/// Each combining accent, and pairs of a plain letter and that letter with the accent.
const PAIRS: &[(char, &str)] = &[
    ('\u{300}', "AÀ EÈ IÌ OÒ UÙ aà eè iì oò uù"),
    ('\u{301}', "AÁ EÉ IÍ OÓ UÚ YÝ aá eé ií oó uú yý CĆ cć LĹ lĺ NŃ nń RŔ rŕ SŚ sś ZŹ zź"),
    ('\u{302}', "AÂ EÊ IÎ OÔ UÛ aâ eê iî oô uû CĈ cĉ GĜ gĝ HĤ hĥ JĴ jĵ SŜ sŝ WŴ wŵ YŶ yŷ"),
    ('\u{303}', "AÃ NÑ OÕ aã nñ oõ IĨ iĩ UŨ uũ"),
    ('\u{304}', "AĀ aā EĒ eē IĪ iī OŌ oō UŪ uū"),
    ('\u{306}', "AĂ aă EĔ eĕ GĞ gğ IĬ iĭ OŎ oŏ UŬ uŭ"),
    ('\u{307}', "CĊ cċ EĖ eė GĠ gġ Iİ ZŻ zż"),
    ('\u{308}', "AÄ EË IÏ OÖ UÜ aä eë iï oö uü yÿ YŸ"),
    ('\u{30a}', "AÅ aå UŮ uů"),
    ('\u{30b}', "OŐ oő UŰ uű"),
    ('\u{30c}', "CČ cč DĎ dď EĚ eě LĽ lľ NŇ nň RŘ rř SŠ sš TŤ tť ZŽ zž"),
    ('\u{326}', "SȘ sș TȚ tț"),
    ('\u{327}', "CÇ cç GĢ gģ KĶ kķ LĻ lļ NŅ nņ RŖ rŗ SŞ sş TŢ tţ"),
    ('\u{328}', "AĄ aą EĘ eę IĮ iį UŲ uų"),
];

/// A letter with an accent, and its two parts.
#[derive(Clone, Copy, Debug)]
pub struct Accented {
    /// The two as one character.
    pub letter: char,
    /// The ASCII letter.
    pub plain: char,
    /// The combining accent.
    pub accent: char,
}

/// Every such letter.
pub fn accented_letters() -> impl Iterator<Item = Accented> {
    PAIRS.iter().flat_map(|&(accent, pairs)| {
        let pairs = pairs.chars().filter(|&character| character != ' ').tuples();
        pairs.map(move |(plain, letter)| Accented { letter, plain, accent })
    })
}
