//! The rules as they stand beside a board.

/// A sentence or two of plain text, and perhaps a position that shows what they mean.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Rule {
    pub text: String,
    /// A position line that every variant with this rule can read. Its last move is marked.
    pub example: Option<&'static str>,
    /// The piece of the example, or its cell, whose moves are marked instead.
    pub pick: Option<&'static str>,
}

impl Rule {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), example: None, pick: None }
    }

    pub fn shown_by(self, example: &'static str) -> Self {
        Self { example: Some(example), ..self }
    }

    pub fn picking(self, name: &'static str) -> Self {
        Self { pick: Some(name), ..self }
    }
}
