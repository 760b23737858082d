//! The part of the page of `stats` that shows where the points were lost.

use std::cmp::Reverse;

use serde::Serialize;

use super::super::listing::{Heading, Listing, percent};
use super::super::stats::PHASES;
use crate::corpus::groups::{GroupRow, MoveLosses, ReviewTotals};
use crate::record::diagnostic::text::{Counted, grouped};

/// A class or a club.
const MOST_PLAYERS: usize = 30;

#[derive(Serialize)]
pub struct LossSection {
    games: String,
    phases: Listing,
    players: Listing,
}

impl LossSection {
    /// `None` if no game is reviewed. Each row of `players` has that player's own moves.
    pub fn new(all: &ReviewTotals, players: &[GroupRow<'_>]) -> Option<LossSection> {
        (all.games() > 0).then(|| LossSection {
            games: Counted(all.games(), "reviewed game").to_string(),
            phases: by_phase(all),
            players: by_player(players),
        })
    }
}

fn mean(losses: MoveLosses) -> String {
    losses.mean().map(|mean| format!("{mean:.2}")).unwrap_or_default()
}

fn mistake_rate(losses: MoveLosses) -> String {
    losses.mistake_rate().map(percent).unwrap_or_default()
}

fn by_phase(all: &ReviewTotals) -> Listing {
    let figures = ["moves", "loss a move", "mistakes"].map(Heading::figure);
    let parts = PHASES.map(|(phase, name)| (name, all.losses_in(phase))).into_iter().chain([("all", all.losses())]);
    let cells = |(name, losses): (&str, MoveLosses)| {
        vec![name.to_owned(), grouped(losses.moves()), mean(losses), mistake_rate(losses)]
    };
    Listing::new([Heading::label("phase")].into_iter().chain(figures).collect(), parts.map(cells))
}

fn by_player(players: &[GroupRow<'_>]) -> Listing {
    let mut reviewed: Vec<_> = players.iter().filter(|row| row.totals.review.games() > 0).collect();
    reviewed.sort_by_key(|row| Reverse(row.totals.review.games()));
    let figures = ["reviewed", "loss a move", "mistakes"].map(Heading::figure);
    let phases = PHASES.map(|(_, name)| Heading::figure(name).spare());
    let cells = |row: &&GroupRow<'_>| {
        let review = &row.totals.review;
        let all =
            [row.values[0].to_string(), grouped(review.games()), mean(review.losses()), mistake_rate(review.losses())];
        all.into_iter().chain(PHASES.map(|(phase, _)| mean(review.losses_in(phase)))).collect()
    };
    let headings = [Heading::label("player")].into_iter().chain(figures).chain(phases).collect();
    Listing::new(headings, reviewed.iter().take(MOST_PLAYERS).map(cells))
}
