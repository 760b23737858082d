//! How much a line looks like real play: the sum of the logarithms of its moves' probabilities.

use std::collections::HashMap;

use super::line::Turn;
use super::model::network::{Rating, TRAINED};
use super::model::shape::{Chains, Recent, Shape};
use super::referee::Referee;
use crate::go::{Point, Size};
use crate::record::Play;

/// What an average move scores. An illegal one is given this, for the search charges its fault separately.
const TYPICAL_MOVE: f32 = -2.6;
/// The network has learnt too little about the rarest moves to tell them apart.
const RAREST_MOVE: f32 = -12.0;
/// A change shows most in this many moves, starting with itself.
const NEARBY_MOVES: usize = 4;

/// Rating a move costs about as much as playing this many.
const WORK_OF_RATING: u64 = 50;

/// Which moves are rated afresh.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// Those at and just after each change. It is an estimate, and the line stays stale.
    Nearby,
    /// All from the first change on.
    Whole,
}

pub struct Rater {
    chains: Chains,
    recent: Recent,
    /// The rating of the last move.
    last: Rating,
    /// Most moves have the same shape in every line that is tried.
    known: HashMap<Shape, Rating>,
    /// How much it has done, in the time of moves played.
    pub work: u64,
}

impl Rater {
    pub fn new(size: Size) -> Rater {
        let chains = Chains::new(size);
        Rater { chains, recent: Recent::default(), last: Rating::default(), known: HashMap::new(), work: 0 }
    }

    /// Brings the likelihoods of `turns` up to date, and returns their sum.
    pub fn rate(&mut self, referee: &mut Referee<'_>, turns: &mut [Turn], extent: Extent) -> f32 {
        let end = match extent {
            Extent::Nearby => turns.iter().rposition(|turn| turn.is_stale).map_or(0, |last| last + NEARBY_MOVES),
            Extent::Whole => turns.len(),
        };
        self.play(referee, turns, end.min(turns.len()), extent);
        if extent == Extent::Whole {
            turns.iter_mut().for_each(|turn| turn.is_stale = false);
        }
        turns.iter().map(|turn| turn.likelihood).sum()
    }

    /// The `count` empty points that are likeliest for the turn at `index`, the best first.
    pub fn likely_points(
        &mut self,
        referee: &mut Referee<'_>,
        turns: &[Turn],
        index: usize,
        count: usize,
    ) -> Vec<Point> {
        let mut before = turns[..index].to_vec();
        before.last_mut().into_iter().for_each(|turn| turn.is_stale = true);
        self.play(referee, &mut before, index, Extent::Nearby);
        referee.set_up(&turns[index]);
        self.chains.copy(&referee.board);
        let mut points = Vec::new();
        for point in referee.game.size.points().filter(|&point| referee.board.is_empty(point)) {
            let rating = self.rating(&turns[index], point);
            points.push((self.likelihood(point, rating), point));
        }
        points.sort_by(|a, b| b.0.total_cmp(&a.0));
        points.into_iter().take(count).map(|(_, point)| point).collect()
    }

    fn play(&mut self, referee: &mut Referee<'_>, turns: &mut [Turn], end: usize, extent: Extent) {
        referee.restart();
        self.recent = Recent::default();
        let mut rated_until = 0;
        let mut are_chains_current = false;
        for index in 0..end {
            let turn = turns[index];
            if turn.is_stale {
                rated_until = if extent == Extent::Whole { end } else { index + NEARBY_MOVES };
            }
            // A move's rating bears on the next, so the one before a change is looked at too.
            let is_seen = index < rated_until || turns.get(index + 1).is_some_and(|next| next.is_stale);
            let is_set_up = referee.set_up(&turn);
            let point = turn.play.point().filter(|&point| referee.board.is_empty(point));
            if is_seen && (is_set_up || !are_chains_current) {
                self.chains.copy(&referee.board);
            }
            let rating = point.filter(|_| is_seen).map(|point| self.rating(&turn, point));
            let (removal, fault) = referee.play(&turn);
            if index < rated_until {
                turns[index].likelihood = match point.zip(rating) {
                    Some((point, rating)) if fault.is_none() => self.likelihood(point, rating),
                    // It stands for every point at once.
                    _ if turn.play == Play::Unknown => 0.0,
                    _ => TYPICAL_MOVE,
                };
            }
            are_chains_current = rating.is_some();
            if let Some(point) = point.filter(|_| is_seen) {
                self.chains.follow(&referee.board, turn.color, point, removal);
            }
            self.last = rating.unwrap_or_default();
            self.recent.push(point, removal);
        }
    }

    fn rating(&mut self, turn: &Turn, point: Point) -> Rating {
        self.work += WORK_OF_RATING;
        let shape = self.chains.shape(&self.recent, turn.color, point);
        *self.known.entry(shape).or_insert_with_key(|shape| TRAINED.rate(shape))
    }

    fn likelihood(&self, point: Point, rating: Rating) -> f32 {
        let drawn = self.recent.last().map_or(0.0, |last| self.last.0[Rating::output_for(last, point)]);
        // The network's figure is not bound to stay below 1, so it is bent to.
        let odds = (rating.0[0] + drawn).exp() + RAREST_MOVE.exp();
        (-(-odds).exp_m1()).ln()
    }
}
