//! A counted game, and the same game under other terms.

use std::sync::{Arc, OnceLock};

use super::cleanup::Cleanup;
use super::confidence;
use super::finish::{Finished, finish};
use super::life::{Judgement, judge};
use super::tally::{Tally, Terms};
use super::territory::{EyeScoring, PointKind, surrounded, without};
use crate::go::{ByColor, Color, Counting, Komi, Outcome, Point, PointSet, RuleSet, Rules, Score, StoneGrid};
use crate::record::replay::{Line, Replay};
use crate::record::{DeadRemoval, Marks, Play, Record};

/// Who says which stones are dead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum DeadFrom {
    /// The players' territory marks, TB and TW
    Marks,
    /// The built-in judgement of life and death
    Estimate,
    /// The GTP engine
    Engine,
    /// A list of the stones
    Given,
    /// Every stone is alive
    None,
}

impl DeadFrom {
    /// The name that flags and tables give it.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// How sure a count or a rescored result is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Confidence {
    /// The game may be unfinished, or the life of a group unclear.
    Low,
    /// Probably right, but it may well be a point out.
    Medium,
    /// Exact in about 19 games of 20, or more.
    High,
}

impl Confidence {
    /// The word that reports use for it.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// The end of a record's main line.
#[derive(Clone, Debug)]
pub struct FinalBoard {
    pub position: StoneGrid,
    pub line: Line,
    /// It just stops, so the last moves are still to be played.
    pub needs_finishing: bool,
    pub eye_scoring: EyeScoring,
    /// The main line so far.
    pub moves: Vec<Play>,
    /// The counting that it was played for.
    pub counting: Counting,
    pub cleanup: Cleanup,
    judgement: OnceLock<Arc<Judgement>>,
}

impl FinalBoard {
    /// The position that `replay` has reached.
    pub fn new(record: &Record<'_>, replay: &Replay) -> FinalBoard {
        let line = *replay.line();
        let cleanup = Cleanup::of(record, line.moves);
        let is_played_out = match record.rules.counting {
            Counting::Territory => cleanup.is_complete,
            Counting::Area => record.rules.set == RuleSet::KataGo && record.habits.removal == DeadRemoval::Proven,
        };
        FinalBoard {
            position: replay.board().position(),
            line,
            // A diagram has no last move to go on from.
            needs_finishing: line.moves > 0 && line.passes_in_a_row < 2,
            eye_scoring: match line.passes_in_a_row {
                ..2 => EyeScoring::ByTheRules,
                _ if is_played_out => EyeScoring::AsKataGo,
                _ if record.habits.counts_every_surrounded_point => EyeScoring::EverySurroundedPoint,
                _ => EyeScoring::AfterTwoPasses,
            },
            moves: record.moves().take(line.moves as usize).collect(),
            counting: record.rules.counting,
            cleanup,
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

/// A board, counted under some rules and komi.
#[derive(Clone, Debug)]
pub struct Count {
    /// The result. If the komi is unknown, it is counted as 0.
    pub outcome: Outcome,
    /// How sure that result is.
    pub confidence: Confidence,
    pub(crate) board: FinalBoard,
    pub(crate) dead: PointSet,
    pub(crate) dead_from: DeadFrom,
    /// Private, for the outcome must change with them.
    terms: Terms,
    pub(crate) tally: Tally,
    /// The board that was counted.
    pub(crate) finished: Finished,
    /// The chance that the record is whole, the game over and the dead stones right.
    pub(crate) soundness: f32,
    pub(crate) engine_failure: Option<String>,
}

impl Count {
    /// It has low confidence until the caller says how sound it is.
    pub(crate) fn new(board: FinalBoard, dead: PointSet, dead_from: DeadFrom, terms: Terms) -> Count {
        let is_named = matches!(dead_from, DeadFrom::Given | DeadFrom::None);
        let finished =
            if board.needs_finishing { finish(&board, &dead, is_named) } else { Finished::as_it_stands(&board, &dead) };
        let free_stones =
            board.cleanup.refund(&board.position, |point| finished.map.stands_in_seki(point, terms.rules.tax));
        let tally = Tally { free_stones, ..finished.tally(terms.rules) };
        Count {
            outcome: tally.outcome(&terms),
            tally,
            finished,
            confidence: Confidence::Low,
            soundness: 0.0,
            engine_failure: None,
            board,
            dead,
            dead_from,
            terms,
        }
    }

    pub(crate) fn from_marks(mut board: FinalBoard, stones: &ByColor<PointSet>, marks: &Marks, terms: Terms) -> Count {
        board.needs_finishing = false;
        let position = &board.position;
        let marked_for = |point| {
            Color::BOTH.into_iter().find(|&color| marks.points[color].contains(point) && position[point] != Some(color))
        };
        let dead = position.size().points().filter(|&point| position[point].and(marked_for(point)).is_some()).collect();
        let mut finished = Finished::as_it_stands(
            &FinalBoard { eye_scoring: EyeScoring::EverySurroundedPoint, ..board.clone() },
            &dead,
        );
        for point in position.size().points() {
            finished.map.kinds[point] = marked_for(point).map_or(PointKind::Neutral, PointKind::Territory);
        }
        let tally = Tally::from_marks(stones, &marks.points, board.line.captures);
        Count {
            outcome: tally.outcome(&terms),
            dead,
            dead_from: DeadFrom::Marks,
            tally,
            finished,
            confidence: Confidence::Low,
            soundness: 0.0,
            engine_failure: None,
            board,
            terms,
        }
    }

    pub(crate) fn with_soundness(self, soundness: f32) -> Count {
        let confidence = confidence::level(soundness * self.finished.chance(self.terms.rules.counting, 0));
        Count { confidence, soundness, ..self }
    }

    pub(crate) fn terms(&self) -> Terms {
        self.terms
    }

    /// The same tally on other terms. Rules that count in another way need [`under`](Self::under).
    pub(super) fn with_terms(self, terms: Terms) -> Count {
        Count { outcome: self.tally.outcome(&terms), terms, ..self }
    }

    /// `None` keeps its own.
    pub(crate) fn at_komi(self, komi: Option<Komi>) -> Count {
        let terms = Terms { komi: komi.unwrap_or(self.terms.komi), ..self.terms };
        self.with_terms(terms)
    }

    /// The points that a player surrounds, with those under dead stones.
    pub fn territory(&self, color: Color) -> u32 {
        self.tally.territory[color]
    }

    /// The opponent's stones that a player captured, and those that are dead.
    pub fn prisoners(&self, color: Color) -> u32 {
        self.tally.prisoners[color]
    }

    /// A player's living stones and the points that they surround.
    pub fn area(&self, color: Color) -> u32 {
        self.tally.area[color]
    }

    /// The stones that the count takes off the board, row by row from the top.
    pub fn dead_points(&self) -> impl Iterator<Item = Point> {
        let lifted = self.lifted();
        self.board.position.size().points().filter(move |&point| lifted.contains(point))
    }

    /// Each point with who has a living stone on it or surrounds it, row by row from the top. Neutral points are left out.
    pub fn owned_points(&self) -> impl Iterator<Item = (Point, Color)> {
        let owners = self.owners();
        owners.size().points().filter_map(move |point| Some((point, owners[point]?)))
    }

    /// In the form that `--dead` takes.
    pub(crate) fn dead_stones(&self) -> String {
        let size = self.board.position.size();
        self.dead_points().map(|point| size.name(point)).collect::<Vec<_>>().join(",")
    }

    /// Black's lead on the board, with what the handicap costs.
    pub(crate) fn before_komi(&self) -> Score {
        self.tally.lead(&self.terms) + self.terms.komi.0
    }

    /// Whether the board has no room left to play in.
    pub(crate) fn is_finished(&self) -> bool {
        self.confidence > Confidence::Low || !confidence::is_unfinished(&self.board.position, &self.dead)
    }

    /// The added moves that a player had to make in their own territory.
    pub(crate) fn defences(&self) -> impl Iterator<Item = (Color, Point)> {
        let (_, owners) = surrounded(&without(&self.board.position, &self.dead));
        self.finished.moves.iter().copied().filter(move |&(color, point)| owners[point] == Some(color))
    }

    /// Who has a living stone on each point or surrounds it.
    ///
    /// Nobody owns a neutral point that the record leaves open, for the count only guesses who would have filled it.
    pub(crate) fn owners(&self) -> StoneGrid {
        let map = &self.finished.map;
        let mut owners = StoneGrid::from_fn(map.living.size(), |at| map.living[at].or(map.kinds[at].surrounded_by()));
        self.finished.moves.iter().for_each(|&(_, point)| owners[point] = None);
        self.defences().for_each(|(color, point)| owners[point] = Some(color));
        owners
    }

    /// The same board and dead stones, counted under other rules.
    pub(crate) fn under(&self, rules: Rules) -> Count {
        let terms = Terms { rules, ..self.terms };
        if counts_alike(rules, self.terms.rules) {
            return self.clone().with_terms(terms);
        }
        let mut finished = self.finished.clone();
        if !self.board.needs_finishing {
            // A server's marks and its way with seki belong to the rules that it counted by.
            finished = Finished::as_it_stands(
                &FinalBoard { eye_scoring: EyeScoring::AfterTwoPasses, ..self.board.clone() },
                &self.dead,
            );
            if self.terms.rules.counting == Counting::Territory {
                finished.fill_neutral_points(self.board.to_move());
            }
        }
        let free_stones = self.tally.free_stones;
        let tally = Tally { free_stones, ..finished.tally(rules) };
        Count { tally, finished, ..self.clone() }.with_terms(terms).with_soundness(self.soundness)
    }
}

/// Whether a board is worth the same under both rules, before komi and compensation.
pub fn counts_alike(a: Rules, b: Rules) -> bool {
    (a.counting, a.tax, a.button) == (b.counting, b.tax, b.button)
}
