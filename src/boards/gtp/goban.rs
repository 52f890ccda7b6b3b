//! The game as GTP sees it: a list of clicks. All that is shown is a function of that list, so that the several
//! copies of the adapter which GoGui starts agree.

use super::protocol::{Vertex, colour_name};
use super::window::{Action, Window};
use crate::games::Play;
use crate::rules::MAX_GAME_PLIES;
use crate::rules::Side;
use crate::view::{Click, Scene, Turn};
use anyhow::{Result, bail, ensure};
use std::cell::OnceCell;

/// Passes, scrolls and cancelled turns add no plies, so the clicks need a limit of their own.
const MAX_CLICKS: usize = 25 * MAX_GAME_PLIES;

/// The arguments of a `play`; the vertex is `None` for `pass`.
pub type Stone = (Side, Option<Vertex>);

/// How things stand after a click.
#[derive(Clone)]
struct Step {
    cause: Option<Stone>,
    plies: usize,
    to_move: Side,
    entered: Vec<Click>,
    window: Window,
}

pub struct Goban {
    /// The start, and a step for each click. Those after `current` were taken back. They are kept because GoGui
    /// clears the board and replays the whole game at every click, which then costs one comparison a click.
    steps: Vec<Step>,
    current: usize,
    /// The moves of all the steps.
    line: Play,
    /// The clicks that made each move of `line`.
    made_by: Vec<Vec<Click>>,
    scene: OnceCell<Scene>,
}

impl Goban {
    pub fn new(line: Play, size: Option<i32>) -> Result<Self> {
        let scene = line.drawable().scene();
        let window = Window::new(&scene.picture, size)?;
        let start = Step { cause: None, plies: line.plies(), to_move: scene.to_move, entered: Vec::new(), window };
        let made_by = vec![Vec::new(); line.plies()];
        Ok(Self { steps: vec![start], current: 0, line, made_by, scene: OnceCell::new() })
    }

    fn step(&self) -> &Step {
        &self.steps[self.current]
    }

    fn go_to(&mut self, step: usize) {
        self.current = step;
        self.scene.take();
    }

    pub fn window(&self) -> Window {
        self.step().window
    }

    pub fn to_move(&self) -> Side {
        self.step().to_move
    }

    /// The whole turns so far.
    pub fn game(&self) -> Play {
        let mut game = self.line.clone();
        game.truncate(self.step().plies);
        game
    }

    pub fn scene(&self) -> &Scene {
        self.scene.get_or_init(|| {
            let game = self.game();
            let stage = game.drawable().stage(&self.made_by);
            stage.scene(&self.step().entered).unwrap_or_else(|| stage.start())
        })
    }

    pub fn controls(&self) -> Vec<(Vertex, Action)> {
        self.window().controls(self.scene())
    }

    /// Whether `pass` from the side to move would pass, or end its turn. It makes no other move, such as a swap.
    pub fn can_end_turn(&self) -> bool {
        let scene = self.scene();
        let has_button = scene.targets.iter().any(|target| target.click == Click::End);
        has_button && scene.button_move().is_none_or(|turn| turn.name == "pass")
    }

    /// One way to click a legal move.
    pub fn turn(&self, name: &str) -> Option<Turn> {
        self.game().drawable().stage(&self.made_by).turn(name)
    }

    /// The next vertex on the way to a turn: it may have to cancel another turn, or scroll, first.
    pub fn next_vertex(&self, turn: &Turn) -> Result<Option<Vertex>> {
        let wanted = match turn.clicks.strip_prefix(&self.step().entered[..]) {
            Some(&[click, ..]) => (click.spot().and_then(|spot| self.window().direction_of(spot)))
                .map_or(Action::Click(click), Action::Scroll),
            _ => Action::Cancel,
        };
        let vertex = self.controls().into_iter().find(|&(_, action)| action == wanted).map(|(vertex, _)| vertex);
        ensure!(vertex.is_some() || wanted == Action::Click(Click::End), "undo the clicks of this turn first");
        Ok(vertex)
    }

    pub fn clear(&mut self) {
        self.go_to(0);
    }

    pub fn undo(&mut self) -> Result<()> {
        ensure!(self.current > 0, "cannot undo");
        self.go_to(self.current - 1);
        Ok(())
    }

    /// Makes a click. An illegal one changes nothing.
    pub fn play(&mut self, stone: Stone) -> Result<()> {
        if self.steps.get(self.current + 1).is_none_or(|known| known.cause != Some(stone)) {
            ensure!(self.current < MAX_CLICKS, "a game may have at most {MAX_CLICKS} clicks");
            let mut next = Step { cause: Some(stone), ..self.step().clone() };
            match self.action_of(stone)? {
                Some(Action::Click(click)) => self.enter(click, &mut next)?,
                Some(Action::Cancel) => next.entered.clear(),
                Some(Action::Scroll(direction)) => next.window = next.window.scrolled(direction, &self.scene().picture),
                None => {}
            }
            self.steps.truncate(self.current + 1);
            self.steps.push(next);
        }
        self.go_to(self.current + 1);
        Ok(())
    }

    /// `None` for the pass with which a colour waits for the other's turn to end, or after the end of the game.
    fn action_of(&self, (side, vertex): Stone) -> Result<Option<Action>> {
        let Some(vertex) = vertex else {
            if side != self.to_move() || self.scene().result.is_some() {
                return Ok(None);
            }
            ensure!(self.can_end_turn(), "illegal move: {} may not pass now", colour_name(side));
            return Ok(Some(Action::Click(Click::End)));
        };
        ensure!(self.scene().result.is_none(), "illegal move: the game is over");
        ensure!(side == self.to_move(), "illegal move: {} is to move", colour_name(self.to_move()));
        let mut controls = self.controls();
        if let Some(&(_, action)) = controls.iter().find(|&&(place, _)| place == vertex) {
            return Ok(Some(action));
        }
        controls.sort_by_key(|(place, _)| (place.column - vertex.column).pow(2) + (place.row - vertex.row).pow(2));
        let nearest: Vec<String> = controls.iter().take(6).map(|(place, _)| place.to_string()).collect();
        bail!("illegal move: {vertex} cannot be clicked now; nearest legal clicks: {}", nearest.join(" "))
    }

    fn enter(&mut self, click: Click, next: &mut Step) -> Result<()> {
        let target = self.scene().targets.iter().find(|target| target.click == click);
        let Some(turn) = target.and_then(|target| target.turn.clone()) else {
            next.entered.push(click);
            return Ok(());
        };
        let mut game = self.game();
        game.play(&turn.name)?;
        self.made_by.truncate(next.plies);
        self.made_by.push(turn.clicks);
        next.window = next.window.settled(&game.drawable().stage(&self.made_by).start());
        (next.plies, next.to_move, next.entered) = (game.plies(), game.side_to_move(), Vec::new());
        self.line = game;
        Ok(())
    }
}
