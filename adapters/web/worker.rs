//! The thread that drives one engine process: it searches as ordered, and checks what the engine says.

use crate::roster::{Roster, set_nearest};
use anyhow::{anyhow, bail};
use crossbeam_channel::Receiver;
use quintile::client::{Engine, Event};
use quintile::internal::base::text::{excerpt, printable};
use quintile::internal::boards::web::lines::ShownLines;
use quintile::internal::boards::web::request::{Order, Review, Search};
use quintile::internal::boards::web::review::{REVIEW_NODES, review};
use quintile::internal::record::review::OutsideAnalyst;
use quintile::internal::think::search::Limits;
use quintile::{Play, Variant};
use serde_json::{Value, json};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use tokio::sync::mpsc::Sender;

/// How soon a new order is noticed.
const POLL: Duration = Duration::from_millis(10);
/// The least time between two reports of one search.
const REPORT_INTERVAL: Duration = Duration::from_millis(100);
/// An engine that has not obeyed `stop` by then is replaced. Some read nothing while they search.
const STOP_GRACE: Duration = Duration::from_millis(500);
/// For each search of a review, by an engine whose nodes may take any time.
const REVIEW_TIME: Duration = Duration::from_millis(250);

/// Set before the program kills its engines, so that no page is told that one has failed.
pub static IS_ENDING: AtomicBool = AtomicBool::new(false);

pub struct Worker {
    roster: Arc<Roster>,
    index: usize,
    orders: Receiver<Order>,
    reports: Sender<Value>,
    /// The idle process, and the game that it was set up for.
    running: Option<(Variant, Engine)>,
    /// The process of a review, in place of that one.
    reviewer: Option<OutsideAnalyst>,
}

impl Worker {
    pub fn new(roster: Arc<Roster>, index: usize, orders: Receiver<Order>, reports: Sender<Value>) -> Self {
        Self { roster, index, orders, reports, running: None, reviewer: None }
    }

    /// Returns once the socket has closed and the process has ended.
    pub fn run(mut self) {
        while let Ok(order) = self.orders.recv() {
            let (id, outcome) = match order {
                Order::Search(search) => (search.id, self.search(&search)),
                Order::Review(review) => (review.id, self.review(&review)),
                Order::Stop => continue,
            };
            if let Err(error) = outcome
                && !IS_ENDING.load(Ordering::SeqCst)
            {
                log::info!("{error:#}");
                self.report(json!({ "id": id, "error": format!("{error:#}") }));
            }
        }
    }

    /// One that a newer order cuts short is still reported, and the page drops it.
    fn review(&mut self, request: &Review) -> anyhow::Result<()> {
        self.running = None;
        let (orders, reports) = (self.orders.clone(), self.reports.clone());
        let start = || {
            let player = self.roster.reviewer(self.index, Variant::parse(&request.game.variant)?);
            OutsideAnalyst::start(player, move || !orders.is_empty() || reports.is_closed())
        };
        let reviewer = self.reviewer.take().map_or_else(start, Ok)?;
        let reviewer = self.reviewer.insert(reviewer);
        let limits = match reviewer.is_quintile() {
            true => Limits { nodes: Some(REVIEW_NODES), ..Limits::default() },
            false => Limits { movetime: Some(REVIEW_TIME), ..Limits::default() },
        };
        let judgement = review(request, reviewer, &limits)?;
        self.report(json!({ "id": request.id, "judgement": judgement }));
        Ok(())
    }

    /// A process that fails is not kept, so the next search starts a new one.
    fn search(&mut self, search: &Search) -> anyhow::Result<()> {
        self.reviewer = None;
        let (variant, play) = search.check().map_err(|cause| anyhow!(cause))?;
        let kept = self.running.take().filter(|(game, _)| *game == variant);
        let mut engine = kept.map_or_else(|| self.roster.start(self.index, &variant), |(_, engine)| Ok(engine))?;
        set_nearest(&mut engine, "Skill", search.skill.into())?;
        set_nearest(&mut engine, "MultiPV", search.lines.into())?;
        engine.set_position(&play.first_fen(), &play.moves())?;
        engine.go(search.go().to_string().trim_start_matches("go "))?;
        self.follow(&mut engine, search, &play, search.most_time(play.side_to_move()) + self.roster.patience)?;
        if abandon_search(&mut engine) {
            self.running = Some((variant, engine));
        }
        Ok(())
    }

    /// Reports the search until it ends or is no longer wanted.
    fn follow(&self, engine: &mut Engine, search: &Search, play: &Play, allowed: Duration) -> anyhow::Result<()> {
        let started = Instant::now();
        let mut next_report = Duration::ZERO;
        let mut was_stopped = false;
        let mut lines = ShownLines::new(search, play);
        while self.orders.is_empty() && !self.reports.is_closed() {
            match engine.next_event(POLL)? {
                Some(Event::Info(info)) => lines.note(info),
                Some(Event::BestMove(reply)) => {
                    let complaint = engine.take_complaint();
                    let Some(answer) = lines.answer(&reply.best_move, reply.score) else {
                        let cause = complaint.map_or(String::new(), |cause| format!(" ({})", printable(&cause)));
                        bail!("the engine chose the illegal move '{}'{cause}", excerpt(&reply.best_move));
                    };
                    self.report(answer);
                    break;
                }
                None => {}
            }
            if search.watched && lines.is_empty() {
                let patience = self.roster.patience;
                // Some engines report only when their search ends.
                if started.elapsed() > patience / 2 && !std::mem::replace(&mut was_stopped, true) {
                    engine.stop()?;
                }
                if started.elapsed() > patience.mul_f32(0.9) {
                    bail!("the engine has given no score and no move, even when told to stop");
                }
            }
            if started.elapsed() > allowed {
                bail!("the engine sent no move within {:.1} s", allowed.as_secs_f64());
            }
            if started.elapsed() >= next_report
                && let Some(news) = lines.news()
            {
                self.report(news);
                next_report = started.elapsed() + REPORT_INTERVAL;
            }
        }
        Ok(())
    }

    /// If the socket has closed, the loops above end by themselves.
    fn report(&self, report: Value) {
        let _ = self.reports.blocking_send(report);
    }
}

/// Ends the search, if there is one. Returns whether the engine is fit for another.
fn abandon_search(engine: &mut Engine) -> bool {
    let deadline = Instant::now() + STOP_GRACE;
    let mut is_alive = engine.stop().is_ok();
    while is_alive && engine.is_searching() && Instant::now() < deadline {
        is_alive = engine.next_event(POLL).is_ok();
    }
    is_alive && !engine.is_searching()
}
