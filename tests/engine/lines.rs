//! The line reader, and users' text made safe.

use quintile::internal::base::program::{CommandLine, split_words};
use quintile::internal::base::rng::Rng;
use quintile::internal::base::text::{self, LineError, LineReader, MAX_LINE_BYTES};
use std::io::{self, Read};

/// Gives its bytes a few at a time, as a pipe may.
struct Trickle<'a>(&'a [u8], Rng);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = buffer.len().min(1 + self.1.below(3));
        self.0.read(&mut buffer[..most])
    }
}

fn meanings(source: impl Read) -> Vec<String> {
    let show = |line: Result<text::Line, LineError>| match line {
        Ok(line) => format!("{} {}", line.number, line.text),
        Err(error) => format!("{} refused", error.number()),
    };
    LineReader::new(source).map(show).collect()
}

#[test]
fn every_encoding_and_ending_splits_as_the_standard_library_splits_plain_text() {
    let mut rng = Rng::new(1);
    for _ in 0..300 {
        let plain: String =
            (0..rng.below(30)).map(|_| *rng.choose(&['a', 'é', '𝄞', '\u{10A}', '\n']).unwrap()).collect();
        let saved = plain.replace('\n', rng.choose(&["\n", "\r", "\r\n"]).unwrap());
        let marked = format!("\u{FEFF}{saved}");
        let wide = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
        for bytes in [saved.clone().into(), marked.clone().into(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)] {
            let bytes: Vec<u8> = bytes;
            let mut reader = LineReader::new(Trickle(&bytes, rng.clone()));
            let lines: Vec<_> = std::iter::from_fn(|| reader.next_text()).map(|line| line.unwrap().text).collect();
            assert_eq!(lines, plain.lines().collect::<Vec<_>>(), "{bytes:?}");
        }
    }
}

#[test]
fn comments_blanks_and_quotes_are_dropped_but_counted() {
    let file = b"# caf\xE9\n\n  a b\t# note\n\"c d\"\n'e'\nf#g\nh \"i #j\"\n\"# k, l\"\n\xEF\xBB\xBFm\n\x1A";
    assert_eq!(meanings(&file[..]), ["3 a b", "4 c d", "5 e", "6 f#g", "7 h \"i #j\"", "9 m"]);
}

#[test]
fn a_bad_line_spoils_no_other() {
    assert_eq!(meanings(&b"a\n\xFF\nb\0\nc"[..]), ["1 a", "2 refused", "3 refused", "4 c"]);
    assert_eq!(meanings(&b"\xFF\xFEa\0\n\0\x00\xD8\n\0b\0\n\0c"[..]), ["1 a", "2 \u{FFFD}", "3 b", "4 \u{FFFD}"]);
    let long = format!("a\r\n{}\r\nb", "x".repeat(3 * MAX_LINE_BYTES));
    assert_eq!(meanings(long.as_bytes()), ["1 a", "2 refused", "3 b"]);
}

#[test]
fn a_line_that_never_ends_is_refused() {
    assert!(matches!(LineReader::new(io::repeat(b'x')).next(), Some(Err(LineError::TooLong { number: 1, .. }))));
}

#[test]
fn a_line_is_given_without_waiting_for_more_input() {
    struct Blocks;
    impl Read for Blocks {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("read too far")
        }
    }
    for typed in ["go\n", "go\r", "go\r\n", "\u{FEFF}go\n"] {
        let mut reader = LineReader::new(typed.as_bytes().chain(Blocks));
        assert!(reader.next_raw().unwrap().unwrap().terminated);
        assert!(!reader.has_buffered_line());
    }
}

#[test]
fn text_cannot_steer_a_terminal_or_a_spreadsheet() {
    assert_eq!(text::printable("Zoë\x1B[2J\t\n\u{202E}\u{9B}"), r"Zoë\u{1b}[2J\t\n\u{202e}\u{9b}");
    assert_eq!(text::tsv_field("=1+1\t2"), r"'=1+1\t2");
    assert_eq!(text::excerpt(&"é".repeat(61)), "é".repeat(60) + "...");
}

#[test]
fn a_command_is_split_by_shell_quoting_and_never_expanded() {
    let command: CommandLine = r#"'my engine' --name "a b" $HOME;x"#.parse().unwrap();
    assert_eq!(command.program.to_str(), Some("my engine"));
    assert_eq!(command.args, ["--name", "a b", "$HOME;x"]);
    assert!(split_words("a 'b").is_err() && " ".parse::<CommandLine>().is_err());
}
