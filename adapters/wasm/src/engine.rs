//! Our own engine, under the orders that `quintile-web` would pass to a process.

use crate::host::{self, STOP};
use anyhow::{Context, Error, Result};
use quintile::Variant;
use quintile::internal::boards::web::lines::ShownLines;
use quintile::internal::boards::web::request::{Order, Review, Search};
use quintile::internal::boards::web::review::{REVIEW_NODES, review};
use quintile::internal::record::review::OwnAnalyst;
use quintile::internal::talk::engine::{Options, go};
use quintile::internal::think::nnue::Design;
use quintile::internal::think::search::{DEFAULT_HASH_MIB, Limits, Searcher};
use serde_json::{Value, json};
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

#[derive(Default)]
pub struct Engine {
    searcher: Option<Searcher>,
    /// What its table is good for: a game, with or without its network.
    searched: Option<(Variant, bool)>,
    reviewer: Option<OwnAnalyst>,
}

impl Engine {
    pub fn obey(&mut self, order: Order) -> Result<Value> {
        STOP.store(false, Relaxed);
        match order {
            Order::Search(search) => self.search(&search),
            Order::Review(review) => self.review(&review),
            Order::Stop => Ok(json!({})),
        }
    }

    fn search(&mut self, search: &Search) -> Result<Value> {
        let (variant, play) = search.check().map_err(Error::msg)?;
        let game = play.searchable();
        let searcher = self.searcher.take().map_or_else(|| Searcher::new(DEFAULT_HASH_MIB), Ok)?;
        let searcher = self.searcher.insert(searcher);
        let searched = Some((variant, game.design().and_then(Design::shipped).is_some()));
        if self.searched != searched {
            self.searched = searched;
            searcher.clear();
            // Or a weak level would make the same mistakes in every game.
            searcher.settings.seed = host::random().into();
        }
        (searcher.settings.skill, searcher.settings.multi_pv) = (search.skill as u8, search.lines as usize);
        let limits = go::limits(&search.go(), &play, None)?;
        let mut lines = ShownLines::new(search, &play);
        let best = game.search(searcher, &limits, &STOP, &mut |report| {
            lines.note(go::info(report, true, Some(game.chances(report.score))));
            if let Some(news) = lines.news() {
                host::tell(&news, false);
            }
        });
        best.and_then(|best| lines.answer(&best.pv[0], Some(best.score.into()))).context("the engine found no move")
    }

    fn review(&mut self, request: &Review) -> Result<Value> {
        let reviewer = self.reviewer.take().map_or_else(|| OwnAnalyst::new(Options::default()), Ok)?;
        // The time is never reached. It makes the search look at the clock, and so lets the worker be ended.
        let movetime = Some(Duration::from_secs(3600));
        let limits = Limits { nodes: Some(REVIEW_NODES), movetime, ..Limits::default() };
        Ok(json!({ "id": request.id, "judgement": review(request, self.reviewer.insert(reviewer), &limits)? }))
    }
}
