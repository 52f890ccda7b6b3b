//! Puzzles as a page to print.

use super::finder::Puzzle;
use crate::view::page;
use crate::view::{Diagram, svg};
use maud::html;

pub fn page(puzzles: &[Puzzle]) -> String {
    let mut games: Vec<(&str, &str)> = puzzles.iter().map(|puzzle| (&*puzzle.title, puzzle.credit)).collect();
    games.sort_unstable();
    games.dedup();
    let title = if let [(game, _)] = games[..] { format!("{game} puzzles") } else { "Puzzles".into() };
    let mut facts = vec!["Only one first move wins in time".to_owned()];
    facts.extend(games.iter().map(|(game, credit)| format!("{game}: {credit}")));
    let content = html! {
        div.puzzles {
            @for (puzzle, number) in puzzles.iter().zip(1..) {
                figure {
                    figcaption { b { (number) ". " } @if games.len() > 1 { (puzzle.title) ": " } (puzzle.task()) }
                    img src=(diagram(puzzle)) alt=(puzzle.play.fen());
                }
            }
        }
        section.solutions {
            h2 { "Solutions" }
            ol { @for puzzle in puzzles { li { (puzzle.solution()) @if let Some(story) = puzzle.story() { br; small { (story) } } } } }
        }
    };
    page::page(&title, &facts, &[], content)
}

/// As an address, so that its styles and names stay apart from those of the other diagrams.
fn diagram(puzzle: &Puzzle) -> String {
    let picture = svg(&[Diagram { title: String::new(), scene: puzzle.play.drawable().scene() }], 1);
    let escaped = picture.replace('%', "%25").replace('#', "%23").replace('"', "'").replace('\n', " ");
    format!("data:image/svg+xml;charset=utf-8,{escaped}")
}
