//! A counted game, and the same game under other terms.

use std::sync::{Arc, OnceLock};

use super::finish::{Finished, finish};
use super::life::{Judgement, judge};
use super::tally::{Tally, Terms};
use super::territory::{Custom, Ground, surrounded, without};
use crate::go::{ByColor, Color, Counting, Grid, Outcome, Point, PointSet, Position, Rules};
use crate::record::{Marks, Move, Record};
use crate::replay::{Line, Replay};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum DeadFrom {
    /// The players' territory marks, TB and TW
    Marks,
    /// The built-in judgement of life and death
    Estimate,
    /// The GTP engine of --engine
    Engine,
    /// The stones of --dead
    Given,
    /// Every stone is alive
    None,
}

impl DeadFrom {
    pub fn name(self) -> &'static str {
        ["marks", "estimate", "engine", "given", "none"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Confidence {
    Low,
    Medium,
    High,
}

impl Confidence {
    pub fn name(self) -> &'static str {
        ["low", "medium", "high"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Agreement {
    Match,
    Mismatch,
    Unverified,
}

impl Agreement {
    pub fn name(self) -> &'static str {
        ["match", "mismatch", "unverified"][self as usize]
    }
}

/// The end of a record's main line.
#[derive(Clone, Debug)]
pub struct FinalBoard {
    pub position: Position,
    pub line: Line,
    /// It just stops, so the last moves are still to be played.
    pub needs_finishing: bool,
    pub custom: Custom,
    /// The main line so far.
    pub moves: Vec<Move>,
    /// The counting that it was played for.
    pub counting: Counting,
    judgement: OnceLock<Arc<Judgement>>,
}

impl FinalBoard {
    /// The position that `replay` has reached.
    pub fn new(record: &Record<'_>, replay: &Replay) -> FinalBoard {
        let line = *replay.line();
        FinalBoard {
            position: replay.board().position(),
            line,
            // A diagram has no last move to go on from.
            needs_finishing: line.moves > 0 && line.passes_in_a_row < 2,
            custom: match line.passes_in_a_row {
                ..2 => Custom::Strict,
                _ if record.was_counted_plainly() => Custom::Plain,
                _ => Custom::Agreed,
            },
            moves: record.moves().take(line.moves as usize).collect(),
            counting: record.rules.counting,
            judgement: OnceLock::new(),
        }
    }

    /// It is costly, so it is made when first needed and serves every recount.
    pub fn judgement(&self) -> Arc<Judgement> {
        Arc::clone(self.judgement.get_or_init(|| Arc::new(judge(self))))
    }

    pub fn to_move(&self) -> Color {
        self.line.to_move.unwrap_or(Color::Black)
    }
}

#[derive(Clone, Debug)]
pub struct Count {
    pub board: FinalBoard,
    pub dead: PointSet,
    pub dead_from: DeadFrom,
    pub terms: Terms,
    pub tally: Tally,
    /// What each point counted as.
    pub ground: Grid<Ground>,
    pub seki: PointSet,
    /// The moves that were added to finish the position.
    pub added: Vec<(Color, Point)>,
    /// Points that are expected from a last ko or endgame move that the record leaves out.
    pub last_points: Vec<(Color, Point)>,
    /// The chance that the players would have finished it to the same result.
    pub finish_chance: f32,
    pub confidence: Confidence,
    pub engine_failure: Option<String>,
}

impl Count {
    /// The confidence is for the caller to set.
    pub fn new(board: FinalBoard, dead: PointSet, dead_from: DeadFrom, terms: Terms) -> Count {
        let finished = if board.needs_finishing {
            finish(&board, &dead, terms.rules)
        } else {
            Finished::as_it_stands(&board, &dead)
        };
        Count {
            tally: finished.tally(terms.rules),
            ground: finished.survey.ground,
            seki: finished.survey.seki,
            added: finished.moves,
            last_points: finished.last_points,
            finish_chance: finished.chance,
            confidence: Confidence::Low,
            engine_failure: None,
            board,
            dead,
            dead_from,
            terms,
        }
    }

    pub fn from_marks(mut board: FinalBoard, stones: &ByColor<PointSet>, marks: &Marks, terms: Terms) -> Count {
        board.needs_finishing = false;
        let position = &board.position;
        let marked_for = |point| {
            Color::BOTH.into_iter().find(|&color| marks.points[color].contains(point) && position[point] != Some(color))
        };
        Count {
            dead: position.size().points().filter(|&point| position[point].and(marked_for(point)).is_some()).collect(),
            dead_from: DeadFrom::Marks,
            tally: Tally::from_marks(stones, &marks.points, board.line.captures),
            ground: Grid::from_fn(position.size(), |point| {
                marked_for(point).map_or(Ground::Neutral, Ground::Territory)
            }),
            seki: PointSet::default(),
            added: Vec::new(),
            last_points: Vec::new(),
            finish_chance: 1.0,
            confidence: Confidence::High,
            engine_failure: None,
            board,
            terms,
        }
    }

    pub fn outcome(&self) -> Outcome {
        self.tally.outcome(&self.terms)
    }

    /// The added moves that a player had to make in their own territory.
    pub fn defences(&self) -> impl Iterator<Item = (Color, Point)> {
        let (_, owners) = surrounded(&without(&self.board.position, &self.dead));
        self.added.iter().copied().filter(move |&(color, point)| owners[point] == Some(color))
    }

    /// Only the dead stones carry over to other rules.
    pub fn under(&self, rules: Rules) -> Count {
        let recount = Count::new(
            FinalBoard {
                custom: if self.board.custom == Custom::Plain { Custom::Agreed } else { self.board.custom },
                ..self.board.clone()
            },
            self.dead.clone(),
            self.dead_from,
            Terms { rules, ..self.terms },
        );
        Count { confidence: self.confidence, ..recount }
    }

    /// `None` if the record states no margin.
    pub fn agreement(&self, record: &Record<'_>) -> Option<Agreement> {
        let recorded = record.outcome.filter(|outcome| outcome.lead().is_some())?;
        // A count under a guessed komi cannot contradict anybody.
        let is_sure = self.confidence == Confidence::High && record.komi.is_some() && !record.komi_assumed;
        Some(match self.outcome() == recorded {
            true => Agreement::Match,
            false if is_sure => Agreement::Mismatch,
            false => Agreement::Unverified,
        })
    }
}
