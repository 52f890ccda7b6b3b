//! A game's moves with their side lines, comments, marks and scores.

use super::mark;
use crate::games::Play;
use crate::record::{Score, SearchNote, StoredGame};
use crate::rules::Side;
use serde::{Deserialize, Serialize};
use std::ops::{Index, IndexMut};

/// A review's score for a position, from White's side.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Eval {
    Cp(i32),
    /// A forced end. As in PGN, it counts moves and not plies.
    Mate(i32),
}

impl Eval {
    /// `score` is from `side`'s point of view.
    pub fn new(score: Score, side: Side) -> Self {
        let sign = if side == Side::White { 1 } else { -1 };
        match score {
            Score::Cp(cp) => Self::Cp(cp.saturating_mul(sign)),
            Score::Mate(plies) => Self::Mate((plies / 2 + plies % 2) * sign),
        }
    }

    /// For the position after a move of `side`'s, whose `score` was found before it.
    pub fn after_move(score: Score, side: Side) -> Self {
        match score {
            Score::Mate(plies) if plies.abs() > 1 => Self::new(Score::Mate(plies - plies.signum()), side),
            _ => Self::new(score, side),
        }
    }
}

/// A move and the position after it. The root has no move.
#[derive(Clone, PartialEq, Eq, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Node {
    pub parent: usize,
    #[serde(rename = "move")]
    pub name: String,
    /// The move as people write it, where that differs from its name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// Any that judges the move comes first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<String>,
    /// The comment that opens a side line, before its first move.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub preface: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub comment: String,
    /// Whether the move came from the opening of a match.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub book: bool,
    /// What the mover thought of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub search: Option<SearchNote>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub eval: Option<Eval>,
    /// What a review would have played instead. Only the moves that it marked have one, so a later review can tell
    /// those marks from a person's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best: Option<String>,
    /// The mover's time left, in milliseconds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock: Option<u64>,
}

impl Node {
    pub fn add_mark(&mut self, text: &str) {
        if let Some(mark) = mark::standard(text).filter(|mark| !self.marks.contains(mark)) {
            self.marks.push(mark);
            self.marks.sort_by_key(|mark| !mark::judges_move(mark));
        }
    }

    /// Gives the move a review's mark, with the better move, or takes an older review's away. A person's mark stays.
    pub fn judge(&mut self, mistake: Option<(&str, String)>) {
        if self.best.take().is_some() {
            self.marks.retain(|mark| !mark::judges_move(mark));
        }
        if let Some((sign, best)) = mistake.filter(|_| !self.marks.iter().any(|mark| mark::judges_move(mark))) {
            self.add_mark(sign);
            self.best = Some(best);
        }
    }
}

/// Each node comes after its parent, and the first of a node's children goes on with its line.
#[derive(Clone, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(try_from = "UncheckedTree")]
pub struct MoveTree {
    nodes: Vec<Node>,
    end: usize,
    #[serde(skip)]
    children: Vec<Vec<usize>>,
}

impl MoveTree {
    pub const ROOT: usize = 0;

    /// The moves of a game with what its players noted, unchecked.
    pub fn of_record(game: &StoredGame) -> Self {
        let mut tree = Self::of_moves(&game.moves);
        for (ply, node) in tree.nodes[1..].iter_mut().enumerate() {
            node.book = ply < game.opening_plies;
            node.search = game.notes.get(ply).copied().flatten();
        }
        tree.nodes[tree.end].comment = game.last_comment.clone().unwrap_or_default();
        tree
    }

    /// One line, in which the node after `n` moves has the index `n`.
    pub(super) fn of_moves(names: &[String]) -> Self {
        let mut tree = Self { nodes: vec![Node::default()], end: Self::ROOT, children: vec![Vec::new()] };
        for name in names {
            tree.end = tree.follow(tree.end, name);
        }
        tree
    }

    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The game's last move. Any moves after it are side lines.
    pub fn end(&self) -> usize {
        self.end
    }

    pub fn children(&self, node: usize) -> &[usize] {
        &self.children[node]
    }

    /// The moves of the game itself.
    pub fn main_line(&self) -> Vec<usize> {
        let ancestors = std::iter::successors(Some(self.end), |&node| Some(self[node].parent));
        let mut line: Vec<usize> = ancestors.take_while(|&node| node != Self::ROOT).collect();
        line.reverse();
        line
    }

    /// The child with this move, which is added if there is none.
    pub(super) fn follow(&mut self, parent: usize, name: &str) -> usize {
        if let Some(&child) = self.children[parent].iter().find(|&&child| self[child].name == name) {
            return child;
        }
        self.children[parent].push(self.nodes.len());
        self.children.push(Vec::new());
        self.nodes.push(Node { parent, name: name.into(), ..Node::default() });
        self.nodes.len() - 1
    }

    /// Adds a line as far as it is legal, and gives the node of its first move. `play` stands at `parent`, also after.
    pub fn add_line(&mut self, mut parent: usize, play: &mut Play, names: &[String]) -> Option<usize> {
        let plies = play.plies();
        let mut first = None;
        for name in names.iter().map_while(|name| play.play(name).ok()) {
            parent = self.follow(parent, &name);
            first.get_or_insert(parent);
        }
        play.truncate(plies);
        first
    }

    /// Makes the game go on to the end of its line.
    pub fn extend_game(&mut self) {
        while let Some(&next) = self.children[self.end].first() {
            self.end = next;
        }
    }
}

impl StoredGame {
    /// The reverse of [`MoveTree::of_record`], for the book and the players' own figures.
    pub fn take_notes_from(&mut self, tree: &MoveTree) {
        let line = tree.main_line();
        self.opening_plies = line.iter().take_while(|&&node| tree[node].book).count();
        let noted = line.iter().rposition(|&node| tree[node].search.is_some()).map_or(0, |last| last + 1);
        self.notes = line[..noted].iter().map(|&node| tree[node].search).collect();
    }
}

impl Index<usize> for MoveTree {
    type Output = Node;

    fn index(&self, node: usize) -> &Node {
        &self.nodes[node]
    }
}

impl IndexMut<usize> for MoveTree {
    fn index_mut(&mut self, node: usize) -> &mut Node {
        &mut self.nodes[node]
    }
}

#[derive(Deserialize)]
struct UncheckedTree {
    nodes: Vec<Node>,
    end: usize,
}

impl TryFrom<UncheckedTree> for MoveTree {
    type Error = &'static str;

    fn try_from(UncheckedTree { nodes, end }: UncheckedTree) -> Result<Self, Self::Error> {
        let mut children = vec![Vec::new(); nodes.len()];
        for (index, node) in nodes.iter().enumerate().skip(1) {
            if node.parent >= index || node.name.is_empty() {
                return Err("each node needs a move, and a parent that comes before it");
            }
            children[node.parent].push(index);
        }
        let mut first_children = std::iter::successors(Some(Self::ROOT), |&node| children[node].first().copied());
        match !nodes.is_empty() && first_children.any(|node| node == end) {
            true => Ok(Self { nodes, end, children }),
            false => Err("the game must end on the line of first children"),
        }
    }
}
