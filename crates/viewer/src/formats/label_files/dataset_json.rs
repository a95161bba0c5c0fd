//! The classes in the `dataset.json` of nnU-Net and of the Medical Segmentation Decathlon.

use std::collections::HashMap;

use itertools::Itertools;

use crate::scan::{ErrorKind, Fault, Label};

#[derive(PartialEq)]
enum Token {
    Text(String),
    /// A number, `true`, `false` or `null`.
    Word(String),
    Sign(char),
}

/// Version 2 has `"liver": 1`, and version 1 has `"1": "liver"`. A name for several numbers, such
/// as `"whole tumour": [1, 2, 3]`, is no class's own.
pub fn parse(text: &str) -> Result<HashMap<i64, Label>, Fault> {
    let refusal =
        || Fault::new(ErrorKind::BadText, "has no \"labels\" with a name and a number each");
    let tokens = tokens_of(text).ok_or_else(refusal)?;
    let (_, classes) = members_of(&tokens).find(|(key, _)| *key == "labels").ok_or_else(refusal)?;
    let class = |(key, value): (&str, &[Token])| match value {
        [Token::Word(number)] | [Token::Sign('['), Token::Word(number), Token::Sign(']')] => {
            Some((number.parse().ok()?, key.to_owned()))
        }
        [Token::Text(text)] => (key.parse().map(|number| (number, text.clone())).ok())
            .or_else(|| Some((text.parse().ok()?, key.to_owned()))),
        _ => None,
    };
    let named = members_of(classes).filter_map(class).filter(|&(number, _)| number != 0);
    let labels: HashMap<i64, Label> = named
        .map(|(number, name)| (number, Label { name: Some(name), ..Label::default() }))
        .collect();
    if labels.is_empty() { Err(refusal()) } else { Ok(labels) }
}

/// The keys of an object, each with the tokens of its value. Anything else has none.
fn members_of(tokens: &[Token]) -> impl Iterator<Item = (&str, &[Token])> {
    let inside = match tokens {
        [Token::Sign('{'), inside @ .., Token::Sign('}')] => inside,
        _ => &[],
    };
    let mut depth = 0;
    let is_between_members = move |token: &Token| {
        depth += i64::from(matches!(token, Token::Sign('{' | '[')));
        depth -= i64::from(matches!(token, Token::Sign('}' | ']')));
        depth == 0 && *token == Token::Sign(',')
    };
    inside.split(is_between_members).filter_map(|member| match member {
        [Token::Text(key), Token::Sign(':'), value @ ..] => Some((key.as_str(), value)),
        _ => None,
    })
}

/// It is `None` if a text is not closed.
fn tokens_of(text: &str) -> Option<Vec<Token>> {
    const SIGNS: &str = "{}[]:,";
    let (mut letters, mut tokens) = (text.chars(), Vec::new());
    while let Some(first) = letters.find(|letter| !letter.is_whitespace()) {
        tokens.push(match first {
            '"' => Token::Text(rest_of_text(&mut letters)?),
            sign if SIGNS.contains(sign) => Token::Sign(sign),
            _ => {
                let rest = letters
                    .take_while_ref(|&letter| !letter.is_whitespace() && !SIGNS.contains(letter));
                Token::Word([first].into_iter().chain(rest).collect())
            }
        });
    }
    Some(tokens)
}

/// Python writes what is not ASCII as escapes of UTF-16.
fn rest_of_text(letters: &mut std::str::Chars) -> Option<String> {
    let mut units = Vec::new();
    loop {
        let letter = match letters.next()? {
            '"' => return Some(String::from_utf16_lossy(&units)),
            '\\' => match letters.next()? {
                'u' => {
                    units.push(u16::from_str_radix(&letters.take(4).collect::<String>(), 16).ok()?);
                    continue;
                }
                'b' | 'f' | 'n' | 'r' | 't' => ' ',
                itself => itself,
            },
            plain => plain,
        };
        units.extend_from_slice(letter.encode_utf16(&mut [0; 2]));
    }
}
