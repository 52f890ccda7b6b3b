//! Builds a game's tree from the tokens between its moves, checking each side line by the rules.

use super::comment::Comments;
use super::{MoveTree, Token, comment};
use crate::games::Play;
use crate::record::StoredGame;
use std::iter::Peekable;

impl StoredGame {
    /// The tree of a game that has been [replayed](Self::replay) to `play`.
    ///
    /// A side line that breaks the rules is kept as a comment from there on, and the cause is given with the tree.
    pub fn tree(&self, play: &Play) -> (MoveTree, Vec<String>) {
        let mut tree = match self.source.has_annotations() {
            true => MoveTree::of_moves(&self.moves),
            false => MoveTree::of_record(self),
        };
        for (ply, text) in play.move_texts().into_iter().enumerate() {
            tree[ply + 1].text = Some(text).filter(|text| *text != self.moves[ply]);
        }
        let mut builder = Builder { game: self, tree, play: play.clone(), faults: Vec::new() };
        // Backwards, since taking a move back is cheaper than reading it.
        for group in self.annotations.chunk_by(|one, other| one.0 == other.0).rev() {
            let plies = group[0].0;
            builder.play.truncate(plies);
            builder.read(plies, &mut group.iter().map(|(_, token)| token).peekable());
        }
        builder.faults.reverse();
        (builder.tree, builder.faults)
    }
}

struct Builder<'a> {
    game: &'a StoredGame,
    tree: MoveTree,
    /// The moves that lead to the node that is being read.
    play: Play,
    faults: Vec<String>,
}

/// Where the reading of one line stands.
struct OpenLine {
    node: usize,
    plies: usize,
    /// Whether `node` is one of this line's own moves.
    has_move: bool,
    preface: String,
    comments: Comments,
}

impl OpenLine {
    fn new(node: usize, plies: usize, has_move: bool) -> Self {
        let comments = if has_move { Comments::after_move() } else { Comments::at_start() };
        Self { node, plies, has_move, preface: String::new(), comments }
    }
}

impl Builder<'_> {
    /// Reads all that follows the game's first `plies` moves, up to its next one.
    fn read<'a>(&mut self, plies: usize, tokens: &mut Peekable<impl Iterator<Item = &'a Token>>) {
        let mut line = OpenLine::new(plies, plies, plies > 0);
        let mut outer = Vec::new();
        while let Some(token) = tokens.next() {
            match token {
                Token::VariationStart => {
                    let node = if line.has_move { self.tree[line.node].parent } else { line.node };
                    let plies = line.plies - usize::from(line.has_move);
                    self.play.truncate(plies);
                    outer.push(std::mem::replace(&mut line, OpenLine::new(node, plies, false)));
                }
                Token::VariationEnd => {
                    let Some(resumed) = outer.pop() else { continue };
                    let unused = std::mem::replace(&mut line, resumed).preface;
                    comment::add_prose(&mut self.tree[line.node].comment, &unused);
                    self.play.truncate(line.plies - usize::from(line.has_move));
                    if line.has_move {
                        self.play.play(&self.tree[line.node].name).expect("the move was legal before");
                    }
                }
                Token::Comment(text) if line.has_move || outer.is_empty() => {
                    line.comments.read(&mut self.tree[line.node], text);
                }
                Token::Comment(text) => comment::add_prose(&mut line.preface, text),
                Token::Mark(text) if line.has_move => self.tree[line.node].add_mark(text),
                Token::Move(word) => self.read_move(word, &mut line, tokens),
                _ => {}
            }
        }
    }

    fn read_move<'a>(
        &mut self,
        word: &str,
        line: &mut OpenLine,
        tokens: &mut Peekable<impl Iterator<Item = &'a Token>>,
    ) {
        let is_half = self.play.is_half_a_move(word);
        let word = match tokens.next_if(|token| is_half && matches!(token, Token::Move(_))) {
            Some(Token::Move(rest)) => format!("{word} {rest}"),
            _ => word.into(),
        };
        let text = self.play.move_text(&word).ok();
        match self.game.play_marked(&mut self.play, &word) {
            Ok((name, mark)) => {
                line.node = self.tree.follow(line.node, &name);
                line.plies += 1;
                line.has_move = true;
                line.comments = Comments::after_move();
                let node = &mut self.tree[line.node];
                node.text = text.or_else(|| self.play.move_texts().pop()).filter(|text| *text != name);
                mark.into_iter().for_each(|mark| node.add_mark(mark));
                comment::add_prose(&mut node.preface, &std::mem::take(&mut line.preface));
            }
            Err(cause) => {
                self.faults.push(format!("a side line is kept as a comment: {cause}"));
                let prose = if line.has_move { &mut self.tree[line.node].comment } else { &mut line.preface };
                comment::add_prose(prose, &format!("({word} {})", rest_of_variation(tokens)).replace(" )", ")"));
            }
        }
    }
}

/// The text up to the `)` of the variation that is being read.
fn rest_of_variation<'a>(tokens: &mut Peekable<impl Iterator<Item = &'a Token>>) -> String {
    let mut depth = 0;
    let mut words = Vec::new();
    while let Some(token) = tokens.next_if(|token| depth > 0 || **token != Token::VariationEnd) {
        depth += i32::from(*token == Token::VariationStart) - i32::from(*token == Token::VariationEnd);
        words.push(match token {
            Token::Move(text) | Token::Mark(text) | Token::Comment(text) => text.clone(),
            Token::Number { value, dots } => {
                value.map_or(String::new(), |value| value.to_string()) + &".".repeat(*dots)
            }
            Token::VariationStart => "(".into(),
            Token::VariationEnd => ")".into(),
            Token::Result(result) => result.pgn().into(),
            Token::Tag { name, value } => format!("[{name} {value}]"),
        });
    }
    words.join(" ")
}
