//! The tokens of PGN's import format. A move is any other word, so no game's notation is known here.

use crate::record::GameResult;
use nom::branch::alt;
use nom::bytes::complete::{take_till, take_till1, take_while, take_while1};
use nom::bytes::streaming::take_until;
use nom::character::complete::{char, digit0, digit1, none_of, one_of, satisfy, space0, u32};
use nom::character::streaming::multispace0;
use nom::combinator::{eof, not, opt, peek, recognize, rest, verify};
use nom::multi::fold_many0;
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

/// Marks whose signs may also end a move, so that only the rules can part one from the move before it.
const ASCII_MARKS: [&str; 16] =
    ["+", "++", "#", "=", "+=", "=+", "+/=", "=/+", "+-", "-+", "+/-", "-/+", "+--", "--+", "+–", "–+"];

#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Token {
    Tag {
        name: String,
        value: String,
    },
    /// `12.`, `12...` or a lone `...`.
    Number {
        value: Option<u32>,
        dots: usize,
    },
    Move(String),
    /// `!?`, `$14`, `+=` and the like.
    Mark(String),
    Comment(String),
    VariationStart,
    VariationEnd,
    Result(GameResult),
}

/// The token that some whole lines begin with. It is incomplete if a comment or a tag goes on in the next line.
pub fn token(input: &str) -> IResult<&str, Token> {
    let glyph = alt((recognize((char('$'), digit0)), take_while1(is_mark_sign)));
    match input.as_bytes().first() {
        Some(b'[') => tag_pair(input),
        Some(b'{') => delimited(char('{'), take_until("}"), char('}')).map(comment).parse(input),
        Some(b'(') => Ok((&input[1..], Token::VariationStart)),
        Some(b')') => Ok((&input[1..], Token::VariationEnd)),
        Some(b';' | b'#') => line_comment.or(word_token).parse(input),
        Some(b'A'..=b'Z' | b'a'..=b'z') => word_token(input),
        _ => alt((number, glyph.map(|glyph: &str| Token::Mark(glyph.into())), word_token)).parse(input),
    }
}

fn word_token(input: &str) -> IResult<&str, Token> {
    let is_mark = |word: &str| word.starts_with(['+', '-', '–', '=', '#']) && ASCII_MARKS.contains(&word);
    let token = |word| match GameResult::from_pgn(word) {
        Some(result) => Token::Result(result),
        None if is_mark(word) || is_en_passant(word) => Token::Mark(word.into()),
        None => Token::Move(word.into()),
    };
    word.map(token).parse(input)
}

/// The note that some write after a capture in chess, as a word of its own.
pub fn is_en_passant(word: &str) -> bool {
    matches!(word.trim_end_matches(['+', '#']), "e.p." | "e.p" | "ep")
}

/// Each way to read a word as a move and a mark after it.
pub fn without_marks(word: &str) -> impl Iterator<Item = (&str, &'static str)> {
    ASCII_MARKS.into_iter().filter_map(|mark| Some((word.strip_suffix(mark)?, mark)))
}

/// `[Name "value"]`. People also put a colon or a space in the name, and leave out the quotes.
fn tag_pair(input: &str) -> IResult<&str, Token> {
    let name = |ends: fn(char) -> bool| {
        let name = take_till1(move |letter| ends(letter) || matches!(letter, '[' | ']' | '\n'));
        preceded(peek(satisfy(|letter| letter.is_alphanumeric() || letter == '_')), name)
    };
    let quoted = (name(is_quote), preceded(multispace0, quoted_value));
    let bare_name = preceded(not(digit1), name(|letter| letter.is_whitespace() || ":=".contains(letter)));
    let bare_value = delimited(opt(one_of(":=")), take_till(|letter| "]\n".contains(letter)), char(']'));
    let bare = (bare_name, bare_value.map(|text: &str| text.trim().trim_matches(is_quote).to_owned()));
    let (after, (name, value)) = preceded((char('['), multispace0), alt((quoted, bare))).parse(input)?;
    Ok((after, Token::Tag { name: name.trim_end_matches([' ', '\t', ':', '=']).into(), value }))
}

/// Only a quote before the `]` ends a value, since people forget to escape the others.
fn quoted_value(input: &str) -> IResult<&str, String> {
    // Any quote but the plain one may well be part of a name, so it ends only the last tag of a line.
    let end = || {
        let line_end = peek(alt((recognize(char('\n')), eof)));
        alt((
            recognize((char('"'), multispace0, char(']'))),
            recognize((satisfy(is_quote), space0, char(']'), line_end)),
        ))
    };
    let plain = take_till1(|letter| is_quote(letter) || matches!(letter, '\\' | '\n'));
    let escaped = preceded(char('\\'), recognize(one_of("\"\\")));
    let piece = alt((plain, escaped, preceded(not(end()), recognize(none_of("\n")))));
    delimited(satisfy(is_quote), fold_many0(piece, String::new, |text, piece| text + piece), end()).parse(input)
}

fn comment(text: &str) -> Token {
    Token::Comment(text.trim().into())
}

fn line_comment(input: &str) -> IResult<&str, Token> {
    // A `#` is a mark, unless prose follows it.
    let is_prose = |word: &str| word.chars().all(char::is_alphabetic) && GameResult::from_pgn(word).is_none();
    let hash = terminated(char('#'), peek((space0, verify(word, is_prose))));
    preceded(alt((char(';'), hash)), rest).map(comment).parse(input)
}

fn number(input: &str) -> IResult<&str, Token> {
    let is_dot = |sign| matches!(sign, '.' | '…');
    let dots = preceded(peek(satisfy(is_dot)), take_while(|sign| is_dot(sign) || matches!(sign, ' ' | '\t')));
    let (after, (value, dots)) = (opt(terminated(u32, space0)), dots).parse(input)?;
    let count = |sign| usize::from(sign == '.') + 3 * usize::from(sign == '…');
    Ok((after, Token::Number { value, dots: dots.chars().map(count).sum() }))
}

fn word(input: &str) -> IResult<&str, &str> {
    let ends = |sign: char| {
        matches!(sign, '{' | '}' | '(' | ')' | '[' | ';' | '$') || sign.is_whitespace() || is_mark_sign(sign)
    };
    let (_, word) = take_till1(ends).parse(input)?;
    // The result `*` needs no space before it.
    let word = word.strip_suffix('*').filter(|name| !name.is_empty()).unwrap_or(word);
    Ok((&input[word.len()..], word))
}

fn is_quote(sign: char) -> bool {
    matches!(sign, '"' | '\'' | '“' | '”' | '‘' | '’')
}

/// No move holds one of these.
fn is_mark_sign(sign: char) -> bool {
    matches!(sign, '!' | '?' | '‼' | '⁇' | '⁈' | '⁉' | '±' | '∓' | '⩲' | '⩱' | '∞' | '□' | '⨀')
}
