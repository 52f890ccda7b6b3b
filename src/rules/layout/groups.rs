//! Which pieces hang together, and which hold the layout together.

use super::{Content, Layout, Pieces, Tiling, Word};

impl<W: Word> Pieces<W> {
    /// The members that `seeds` reach, where `links` gives a piece's neighbours.
    #[inline(always)]
    pub fn reached_from(self, seeds: Self, links: impl Fn(usize) -> Self) -> Self {
        let (mut reached, mut pending) = (seeds, seeds);
        while let Some(piece) = pending.next() {
            let fresh = (links(piece) & self) - reached;
            reached |= fresh;
            pending |= fresh;
        }
        reached
    }

    /// The connected parts of this set, where `links` gives a piece's neighbours.
    #[inline(always)]
    pub fn groups_by(mut self, links: impl Fn(usize) -> Self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let group = self.reached_from(Self::only(self.first()?), &links);
                self -= group;
                Some(group)
            },
        )
    }
}

impl<T: Tiling, W: Word, C: Content> Layout<T, W, C> {
    /// The members of `within` that are connected to `seeds`.
    #[inline(always)]
    pub fn group(&self, seeds: Pieces<W>, within: Pieces<W>) -> Pieces<W> {
        within.reached_from(seeds, |piece| self.links(piece))
    }

    #[inline(always)]
    pub fn groups(&self, pieces: Pieces<W>) -> impl Iterator<Item = Pieces<W>> {
        pieces.groups_by(|piece| self.links(piece))
    }

    #[inline(always)]
    pub fn is_one_group(&self, pieces: Pieces<W>) -> bool {
        self.groups(pieces).next().is_none_or(|group| group == pieces)
    }

    /// The pieces of a connected layout without which it would fall apart.
    ///
    /// In a depth-first walk, a piece is one if some branch below it touches nothing else that was seen before.
    #[inline(always)]
    pub fn cut_pieces(&self) -> Pieces<W> {
        let Some(root) = self.pieces().first() else { return Pieces::NONE };
        let (mut seen, mut above, mut cut) = (Pieces::only(root), Pieces::NONE, Pieces::NONE);
        // By depth: the piece, and all that its finished branches touch.
        let (mut path, mut touched) = (W::array(root as u8), W::array(Pieces::NONE));
        let (mut depth, mut piece) = (0, root);
        loop {
            if let Some(next) = (self.links(piece) - seen).first() {
                cut |= Pieces::only_if(root, depth == 0 && seen != Pieces::only(root));
                above |= Pieces::only(piece);
                seen |= Pieces::only(next);
                (depth, piece) = ((depth + 1) % W::BITS, next);
                (path[depth], touched[depth]) = (next as u8, self.links(next));
            } else if depth > 0 {
                let branch = touched[depth % W::BITS];
                depth = (depth - 1) % W::BITS;
                piece = path[depth].into();
                above = above.without(piece);
                cut |= Pieces::only_if(piece, depth > 0 && !branch.meets(above));
                touched[depth] |= branch;
            } else {
                return cut;
            }
        }
    }
}
