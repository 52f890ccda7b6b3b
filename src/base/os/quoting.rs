//! Lines of words, as people write them for the system's shells.

/// No argument can hold this, so it can stand for a backslash that must escape nothing.
const HIDDEN_BACKSLASH: &str = "\0";

/// Splits as a POSIX shell would, but expands nothing. On Windows a backslash is a letter, as in `C:\engines`.
pub fn split(line: &str) -> Option<Vec<String>> {
    if cfg!(windows) { split_keeping_backslashes(line) } else { shlex::split(line) }
}

/// A word as it must be typed after a command's name.
pub fn quote(word: &str) -> String {
    if cfg!(windows) { quote_for_windows(word) } else { quote_for_posix(word) }
}

fn split_keeping_backslashes(line: &str) -> Option<Vec<String>> {
    let words = shlex::split(&line.replace('\\', HIDDEN_BACKSLASH))?;
    Some(words.iter().map(|word| word.replace(HIDDEN_BACKSLASH, "\\")).collect())
}

/// The crate would quote every `KEY=VALUE`, which is harmless after a command's name and hard to read.
fn quote_for_posix(word: &str) -> String {
    let is_plain = |word: &str| shlex::try_quote(word).is_ok_and(|quoted| quoted == word);
    if is_plain(&word.replace('=', "")) { word.into() } else { shlex::try_quote(word).unwrap_or_default().into() }
}

/// The Command Prompt knows only double quotes. Backslashes just before one are halved as the line is read.
fn quote_for_windows(word: &str) -> String {
    if !word.is_empty() && word.chars().all(|sign| sign.is_alphanumeric() || r"-_+=.:/\".contains(sign)) {
        return word.into();
    }
    let quoted = |part: &str| format!("\"{part}{}\"", &part[part.trim_end_matches('\\').len()..]);
    word.split('"').map(quoted).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_path_keeps_its_backslashes_in_any_quotes() {
        let line = r#"C:\py\python.exe "C:\Ann Lee\" '\\host\a b' dir=D:\ # C:\old"#;
        let words = [r"C:\py\python.exe", r"C:\Ann Lee\", r"\\host\a b", r"dir=D:\"];
        assert_eq!(split_keeping_backslashes(line).unwrap(), words);
    }

    #[test]
    fn a_word_is_quoted_for_the_command_prompt() {
        let words = [r"cmd=C:\été\a.exe", "", "a&b", r"C:\Ann Lee\", r#"name="x" y"#];
        let typed = [r"cmd=C:\été\a.exe", r#""""#, r#""a&b""#, r#""C:\Ann Lee\\""#, r#""name=""x"" y""#];
        assert_eq!(words.map(quote_for_windows), typed);
    }
}
