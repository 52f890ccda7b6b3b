//! Parsers of single words. Each skips the white space before its word, and keywords ignore case.

use nom::bytes::complete::{take_till1, take_while};
use nom::combinator::{map_opt, recognize, verify};
use nom::multi::many0_count;
use nom::sequence::preceded;
use nom::{IResult, Parser};
use std::num::IntErrorKind;

pub type Parsed<'a, T> = IResult<&'a str, T>;

pub fn word(input: &str) -> Parsed<'_, &str> {
    preceded(take_while(char::is_whitespace), take_till1(char::is_whitespace)).parse(input)
}

pub fn keyword<'a>(name: &'static str) -> impl Fn(&'a str) -> Parsed<'a, &'a str> {
    move |input| verify(word, |found: &str| found.eq_ignore_ascii_case(name)).parse(input)
}

/// A word that is none of the keywords.
pub fn word_but<'a>(keywords: &'static [&'static str]) -> impl Fn(&'a str) -> Parsed<'a, &'a str> {
    move |input| verify(word, |found: &str| !keywords.iter().any(|name| found.eq_ignore_ascii_case(name))).parse(input)
}

/// The text, perhaps empty, before the first of the keywords or the end of the line.
pub fn text_before<'a>(keywords: &'static [&'static str]) -> impl Fn(&'a str) -> Parsed<'a, &'a str> {
    move |input| recognize(many0_count(word_but(keywords))).map(str::trim).parse(input)
}

/// A whole number. One that is too large to hold becomes the largest of its sign.
pub fn integer(input: &str) -> Parsed<'_, i64> {
    let read = |digits: &str| match digits.parse::<i64>().map_err(|error| *error.kind()) {
        Ok(number) => Some(number),
        Err(IntErrorKind::PosOverflow) => Some(i64::MAX),
        Err(IntErrorKind::NegOverflow) => Some(i64::MIN),
        Err(_) => None,
    };
    map_opt(word, read).parse(input)
}

/// A whole number, or the whole part of a decimal one.
pub fn rough_integer(input: &str) -> Parsed<'_, i64> {
    let decimal = |digits: &str| digits.parse::<f64>().ok().filter(|number| number.is_finite());
    integer.or(map_opt(word, decimal).map(|number| number as i64)).parse(input)
}
