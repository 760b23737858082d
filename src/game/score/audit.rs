//! Whether a count contradicts the recorded result. That depends on how far apart they are.

use super::{Confidence, Count, ResultWorth, Tally, Terms};
use crate::go::{Color, Komi, Outcome, RuleSet, Rules, Score, Victory};
use crate::record::{Play, Record};

/// How a count compares with the recorded result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Agreement {
    /// They are the same.
    Match,
    /// The count is seldom this far from a true result.
    Mismatch,
    /// They differ, but the count could be out by so much.
    Unverified,
}

impl Agreement {
    /// As the `agreement` column has it.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// What a game may have had where its komi is doubted, the likeliest first.
pub const USUAL_KOMI: [Komi; 5] =
    [Komi(Score::halves(13)), Komi(Score::halves(15)), Komi(Score::halves(11)), Komi(Score::HALF), Komi(Score::ZERO)];
/// Between them they have each way to count and to make up for a handicap.
const USUAL_RULES: [RuleSet; 4] = [RuleSet::Japanese, RuleSet::Chinese, RuleSet::Aga, RuleSet::NewZealand];

/// A record that stops early can hide a last defence or a last ko, which is worth up to this much.
pub const NEAR: Score = Score::whole(2);
const MISMATCH_DISTANCE: Score = Score::whole(3);
/// The least chance that a true result would be nearer. `docs/accuracy.md` gives how often that is wrong.
const MISMATCH_CHANCE: f32 = 0.7;

/// Under Ing rules a player buys more time for two points, up to three times.
const ING_PENALTIES: [Score; 3] = [Score::whole(2), Score::whole(4), Score::whole(6)];
/// Of a penalty that a record mentions.
const MOST_PENALTY: Score = Score::whole(10);

impl Count {
    /// `None` if the record states no margin, unless the count gives the game to its loser.
    pub(crate) fn agreement(&self, record: &Record<'_>) -> Option<Agreement> {
        if let Some(Outcome::Win(winner, Victory::Unspecified)) = record.outcome {
            return self.has_other_winner(record, winner).then_some(Agreement::Mismatch);
        }
        let recorded = record.outcome.filter(|outcome| outcome.lead().is_some())?;
        Some(match self.outcome == recorded {
            true => Agreement::Match,
            false if self.contradicts(record) && self.likelier_komi(record).is_none() => Agreement::Mismatch,
            false => Agreement::Unverified,
        })
    }

    /// Without a margin the game may have been won on time, unless both players passed at its end.
    fn has_other_winner(&self, record: &Record<'_>, winner: Color) -> bool {
        let loses = |terms: Terms| self.tally.outcome(&terms).winner() == Some(winner.opponent());
        let is_sure = self.confidence == Confidence::High && record.komi.is_some() && !record.komi_doubted;
        is_sure
            && self.board.moves.ends_with(&[Play::Pass; 2])
            && !record.has_result_code()
            && other_terms(record, self.terms()).chain([self.terms()]).all(loses)
    }

    /// A count under a guessed komi or guessed rules cannot contradict anybody, and no board shows a penalty.
    pub(super) fn contradicts(&self, record: &Record<'_>) -> bool {
        let contradicts = |terms: Terms| self.contradicts_on(record, &terms);
        record.komi.is_some()
            && contradicts(self.terms())
            && other_terms(record, self.terms()).all(contradicts)
            && !self.may_lack_penalty(record)
    }

    /// The usual komi that explains the result, where the record's own is doubted and does not.
    pub(crate) fn likelier_komi(&self, record: &Record<'_>) -> Option<Komi> {
        if !ResultWorth::doubts_komi(record) || !self.contradicts_on(record, &self.terms()) {
            return None;
        }
        let distance = |terms: &Terms| self.tally.distance(record, terms);
        let usual = USUAL_KOMI.into_iter().map(|komi| Terms { komi, ..self.terms() });
        let fitting = usual.filter(|terms| distance(terms).is_some_and(Score::is_whole));
        Some(fitting.filter(|terms| !self.contradicts_on(record, terms)).min_by_key(distance)?.komi)
    }

    /// The rules that explain the result, where the record's own are guessed and do not.
    pub(crate) fn likelier_rules(&self, record: &Record<'_>) -> Option<Rules> {
        let is_in_doubt = record.komi.is_some() && self.contradicts_on(record, &self.terms());
        self.tally.likelier_rules(record, self.terms()).filter(|_| is_in_doubt)
    }

    /// Whether a penalty would explain how the result differs from the count.
    pub(crate) fn may_lack_penalty(&self, record: &Record<'_>) -> bool {
        self.tally.may_lack_penalty(record, &self.terms())
    }

    /// Whether the board is finished, and at this komi counts to the recorded result or nearly.
    pub(super) fn is_near(&self, record: &Record<'_>, komi: Komi) -> bool {
        let distance = self.tally.distance(record, &Terms { komi, ..self.terms() });
        distance.is_some_and(|distance| distance.is_whole() && distance <= NEAR) && self.is_finished()
    }

    fn contradicts_on(&self, record: &Record<'_>, terms: &Terms) -> bool {
        let Some(distance) = self.tally.distance(record, terms).filter(|&distance| distance > Score::ZERO) else {
            return false;
        };
        if !self.board.needs_finishing {
            // Only the dead stones can be wrong, and a wrong chain is worth any number of points.
            return self.confidence == Confidence::High;
        }
        let nearer = self.finished.chance(terms.rules.counting, distance.quarters() / 4 - 1);
        distance >= MISMATCH_DISTANCE && self.soundness * nearer >= MISMATCH_CHANCE
    }
}

impl Tally {
    /// How far the count on these terms is from the recorded result.
    fn distance(&self, record: &Record<'_>, terms: &Terms) -> Option<Score> {
        let recorded = terms.lead(record.outcome?).or(record.awards_jigo().then_some(Score::ZERO))?;
        Some((self.lead(terms) - recorded).abs())
    }

    /// The rules that give exactly the recorded result, where the record's own are guessed.
    pub fn likelier_rules(&self, record: &Record<'_>, terms: Terms) -> Option<Rules> {
        Some(other_terms(record, terms).find(|terms| Some(self.outcome(terms)) == record.outcome)?.rules)
    }

    /// Ing records seldom mention their penalties, and may show the rules only by their komi of 8.
    pub fn may_lack_penalty(&self, record: &Record<'_>, terms: &Terms) -> bool {
        let Some(distance) = self.distance(record, terms).filter(|&distance| distance > Score::ZERO) else {
            return false;
        };
        let is_ing = terms.rules.set == RuleSet::Ing || record.rules_assumed && terms.komi.0 == Score::whole(8);
        is_ing && ING_PENALTIES.contains(&distance)
            || distance.is_whole() && distance <= MOST_PENALTY && record.mentions_penalty()
    }
}

/// What else the game may have been counted on, if neither the record nor its source tells the rules.
fn other_terms(record: &Record<'_>, own: Terms) -> impl Iterator<Item = Terms> {
    let is_guess = record.rules_assumed && record.habits.rules.is_none();
    let others = USUAL_RULES.into_iter().filter(move |&set| is_guess && set != own.rules.set);
    others.map(move |set| Terms { rules: set.into(), ..own })
}
