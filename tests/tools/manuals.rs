//! `--help`, completions and man pages.

use crate::{QUINTILE, output};

const PROGRAMS: [(&str, &str); 5] = [
    ("quintile", QUINTILE),
    ("quintile-referee", env!("CARGO_BIN_EXE_quintile-referee")),
    ("quintile-gtp", env!("CARGO_BIN_EXE_quintile-gtp")),
    ("quintile-uhp", env!("CARGO_BIN_EXE_quintile-uhp")),
    ("quintile-web", env!("CARGO_BIN_EXE_quintile-web")),
];

/// Every command at or below `path`, with its help, found as a user finds them.
fn commands(program: &str, path: &[&str]) -> Vec<(Vec<String>, String)> {
    let help = output(program, &[path, &["--help"]].concat(), "");
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let below = names.filter(|&name| !matches!(name, "" | "help"));
    let mut found: Vec<_> = below.flat_map(|name| commands(program, &[path, &[name]].concat())).collect();
    found.push((path.iter().map(|&word| word.into()).collect(), help));
    found
}

#[test]
fn the_help_of_every_command_has_an_example_of_it() {
    assert!(commands(QUINTILE, &[]).len() > 4);
    for (name, program) in PROGRAMS {
        for (path, help) in commands(program, &[]) {
            let (_, examples) =
                help.split_once("\nExample").unwrap_or_else(|| panic!("{name} {path:?} has no example"));
            let shows_it = |line: &str| line.contains(name) && path.iter().all(|word| line.contains(word));
            assert!(examples.lines().any(shows_it), "{name} {path:?}: {examples}");
        }
    }
}

#[test]
fn every_command_has_a_man_page_and_is_completed() {
    let folder = tempfile::tempdir().unwrap();
    let pages = folder.path().join("man1");
    for (name, program) in PROGRAMS {
        output(program, &["--man", pages.to_str().unwrap()], "");
        assert!(output(program, &["--man"], "").contains(&format!(".TH {name} 1")));
        let scripts = ["bash", "zsh", "fish", "powershell"].map(|shell| output(program, &["--completions", shell], ""));
        for (path, _) in commands(program, &[]) {
            let words = [&[name.to_owned()], &path[..]].concat();
            let page = std::fs::read_to_string(pages.join(words.join("-") + ".1")).unwrap();
            assert!(page.contains("Example"), "{words:?}");
            assert!(scripts.iter().all(|script| words.iter().all(|word| script.contains(word))), "{words:?}");
        }
    }
    assert_eq!(output(QUINTILE, &["completions", "zsh"], ""), output(QUINTILE, &["--completions", "zsh"], ""));
}

#[test]
fn completions_offer_the_games_but_the_help_does_not_list_them() {
    for (name, program) in PROGRAMS.into_iter().filter(|&(name, _)| name != "quintile-uhp") {
        for shell in ["bash", "zsh", "fish"] {
            let script = output(program, &["--completions", shell], "");
            assert!(["hive-mlp", "trax-8x8", "quad-swap"].iter().all(|game| script.contains(game)), "{name} {shell}");
            assert_eq!(script.contains("chess960"), name == "quintile-referee");
        }
        assert!(!output(program, &["--help"], "").contains("quad-swap"));
    }
}

#[test]
#[cfg(unix)]
fn bash_completes_a_game_after_a_subcommand_of_a_program_with_a_hyphen() {
    let script = output(PROGRAMS[1].1, &["--completions", "bash"], "")
        + "COMP_WORDS=(quintile-referee match --game hive-ml) COMP_CWORD=3
           _quintile__referee quintile-referee hive-ml --game; echo ${COMPREPLY[@]}";
    assert_eq!(output("bash", &[], script), "hive-ml hive-mlp\n");
}
