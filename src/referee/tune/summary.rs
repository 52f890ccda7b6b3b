//! Where a tuning run has got to, as text, JSON and a web page.

use super::course::{Course, TUNE_FORMAT};
use super::folder::TuneInfo;
use super::parameter::Parameter;
use crate::base::text::printable;
use crate::referee::invocation::shell_line;
use crate::referee::report::figures::{aligned_table, by_frequency, counted};
use crate::view::page::{self, Colour, Plot};
use maud::{Markup, html};
use serde_json::{Map, json};

const SPARKS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const SPARKLINE_WIDTH: usize = 24;

pub struct Summary<'a> {
    pub info: &'a TuneInfo,
    pub engine: &'a str,
    pub parameters: &'a [Parameter],
    pub course: Course,
    /// The words of the confirming match: those before the tuned engine's options, between the two engines' options,
    /// and after the other's.
    pub confirmation: &'a [Vec<String>; 3],
}

impl Summary<'_> {
    fn tuned(&self) -> impl Iterator<Item = (usize, &Parameter, f64)> {
        let estimate = |(place, parameter): (usize, &'_ Parameter)| parameter.rounded(self.course.estimate(place));
        self.parameters
            .iter()
            .enumerate()
            .map(move |(place, parameter)| (place, parameter, estimate((place, parameter))))
    }

    /// The match that tests the tuned values against the starting ones, for a shell.
    fn sprt_command(&self) -> String {
        let option = |parameter: &Parameter, value: f64| format!("option.{}={value}", parameter.name);
        let [before, between, after] = self.confirmation.clone();
        let mut words = before;
        words.extend(self.tuned().map(|(_, parameter, value)| option(parameter, value)));
        words.extend(between);
        words.extend(self.parameters.iter().map(|parameter| option(parameter, parameter.start)));
        words.extend(after);
        shell_line(&words)
    }

    fn games_text(&self) -> String {
        let all = counted(self.info.games, "game");
        if self.course.is_finished() { all } else { format!("{} of {all}", 2 * self.course.steps_done) }
    }

    fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        let forfeits = by_frequency(self.course.reasons.iter().filter(|(reason, _)| reason.is_forfeit()));
        if !forfeits.is_empty() {
            notes.push(format!("Forfeits counted as losses: {forfeits}."));
        }
        if self.course.unscored_pairs > 0 {
            let pairs = counted(self.course.unscored_pairs, "pair");
            notes.push(format!("Not scored: {pairs} in which a game ended in a disagreement."));
        }
        for (_, Parameter { name, min, max, start, .. }, value) in self.tuned() {
            if value != *start && (value - min).min(max - value) < (max - min) / 25.0 {
                notes.push(format!("{name} is at the edge of its range, so its best value may lie beyond."));
            }
        }
        notes
    }

    /// The current values, as one line for a progress bar.
    pub fn running_values(parameters: &[Parameter], values: &[f64]) -> String {
        let word = |(parameter, &value): (&Parameter, _)| format!("{}={}", parameter.name, parameter.rounded(value));
        printable(&parameters.iter().zip(values).map(word).collect::<Vec<_>>().join(" ")).into()
    }

    pub fn to_json(&self) -> String {
        let values = self.tuned().map(|(_, parameter, value)| (parameter.name.clone(), parameter.to_json(value)));
        let summary = json!({
            "format": TUNE_FORMAT, "game": self.info.game, "games": 2 * self.course.steps_done,
            "finished": self.course.is_finished(), "parameters": values.collect::<Map<_, _>>(),
            "reasons": self.course.reasons, "unscored_pairs": self.course.unscored_pairs,
            "sprt_command": self.sprt_command(),
        });
        format!("{summary:#}\n")
    }

    pub fn to_text(&self) -> String {
        let mut rows = vec![["Parameter", "Start", "Tuned", "Range", "Path"].map(String::from).to_vec()];
        rows.extend(self.tuned().map(|(place, parameter, value)| {
            let Parameter { name, start, min, max, .. } = parameter;
            let path = sparkline(&self.course.path(place), parameter);
            vec![name.clone(), start.to_string(), value.to_string(), format!("{min} to {max}"), path]
        }));
        let mut lines =
            vec![format!("{}: {} tuned over {}", self.info.game, self.engine, self.games_text()), String::new()];
        lines.extend(aligned_table(&rows));
        lines.push(String::new());
        lines.extend(self.notes());
        lines.push("A tuning run proves nothing by itself. This tests the result against the starting values:".into());
        lines.push(self.sprt_command());
        lines.iter().map(|line| format!("{}\n", printable(line))).collect()
    }

    pub fn to_html(&self) -> String {
        let about = "A tuning run proves nothing by itself. This match tests the result against the starting values.";
        let content = html! {
            div.cards {
                @for (place, parameter, value) in self.tuned() { (self.path_card(place, parameter, value)) }
                (page::wide_card("Confirm it", about, html! { pre { (printable(&self.sprt_command())) } }))
            }
            (page::settings(&self.info.settings, &self.info.hashes))
        };
        let facts = [self.info.game.clone(), self.games_text()];
        page::page(&format!("Tuning {}", self.engine), &facts, &self.notes(), content)
    }

    fn path_card(&self, place: usize, parameter: &Parameter, value: f64) -> Markup {
        let Parameter { name, start, min, max, .. } = parameter;
        let mut plot = Plot::new(0.0..self.info.games as f64, "games", *min..*max, "");
        plot.level(Colour::GOOD, value, "");
        plot.line(Colour::BLUE, self.course.path(place));
        let about = format!("It began at {start}. The dashed line is the result.");
        page::card(&format!("{name} = {value}"), &about, plot.finish(&format!("The path of {name}")))
    }
}

/// A path from left to right, from the bottom of the parameter's range to the top.
fn sparkline(path: &[(f64, f64)], parameter: &Parameter) -> String {
    let spark = |column: usize| {
        let (_, value) = path[column * (path.len() - 1) / (SPARKLINE_WIDTH - 1)];
        let height = (value - parameter.min) / (parameter.max - parameter.min) * SPARKS.len() as f64;
        SPARKS[(height as usize).min(SPARKS.len() - 1)]
    };
    (0..SPARKLINE_WIDTH).map(spark).collect()
}
