//! What a recorded result is worth. All that rescores a game or adds up margins asks here.

use super::audit::USUAL_KOMI;
use super::{Confidence, Count, NotRescored, Terms, confidence};
use crate::go::{Komi, Outcome, RuleSet, Score};
use crate::record::{Play, Record};

/// A count that leaves less or more than this for the komi disagrees with the record about something else.
const LEAST_KOMI: Score = Score::whole(-2);
const MOST_KOMI: Score = Score::whole(9);

/// What a game's result can be moved from, when the komi or the rules change.
#[derive(Clone, Copy, Debug)]
pub enum ResultWorth {
    /// No count decided the game, as after a resignation or an agreed draw. The result holds on any terms.
    Uncounted,
    /// The margin is true, on these terms. They are the record's, unless the board shows others.
    Margin {
        terms: Terms,
        /// Black's lead before komi.
        lead: Score,
        confidence: Confidence,
    },
    /// The margin or its komi is missing or wrong, and a sure count stands in.
    SureCount {
        /// The komi that the game had.
        komi: Option<Komi>,
    },
    /// There is no margin to move. The winner stands, if the record names one.
    WinnerOnly(NotRescored),
}

impl ResultWorth {
    /// Without a `count` of the final board, it is what the record alone shows.
    pub fn of(record: &Record<'_>, count: Option<&Count>) -> ResultWorth {
        match record.outcome {
            Some(outcome) if outcome.ended_early() || record.has_result_code() => ResultWorth::Uncounted,
            Some(Outcome::Draw) => of_draw(record, count),
            _ if record.awards_jigo() && count.is_some_and(|count| count.is_near(record, count.terms().komi)) => {
                of_margin(record, count, Score::ZERO, Confidence::Medium)
            }
            outcome => match outcome.and_then(|outcome| Terms::of_header(record).lead(outcome)) {
                Some(lead) => of_margin(record, count, lead, Confidence::High),
                None => without_margin(record, count),
            },
        }
    }

    /// Whether a count of the board could make the result worth more.
    pub fn needs_count(record: &Record<'_>) -> bool {
        let worth = ResultWorth::of(record, None);
        !matches!(worth, ResultWorth::Uncounted | ResultWorth::Margin { confidence: Confidence::High, .. })
    }

    /// The points between the players in a game that ended so. A draw has none unless the record shows that it was counted.
    pub fn margin(record: Option<&Record<'_>>, outcome: Outcome) -> Option<Score> {
        let is_uncounted = |record| {
            matches!(
                ResultWorth::of(record, None),
                ResultWorth::Uncounted | ResultWorth::WinnerOnly(NotRescored::NoCount)
            )
        };
        outcome.margin().filter(|_| outcome != Outcome::Draw || !record.is_some_and(is_uncounted))
    }

    /// Whether a count could give the result at the record's komi. Old Ing records give the half point that Black's winning
    /// ties is worth.
    pub fn fits_komi(record: &Record<'_>) -> bool {
        let is_whole = |(lead, Komi(komi)): (Score, Komi)| (lead + komi).is_whole();
        record.outcome.and_then(Outcome::lead).zip(record.komi).is_none_or(is_whole)
            || record.rules.button
            || record.rules.set == RuleSet::Ing
    }

    /// Whether the game may have had another komi than the one that it is read with. A draw may have been agreed, so it
    /// casts no doubt.
    pub fn doubts_komi(record: &Record<'_>) -> bool {
        record.komi_doubted || record.outcome != Some(Outcome::Draw) && !ResultWorth::fits_komi(record)
    }
}

/// Players agree on draws in the middle of a game, and long cycles end in them.
fn of_draw(record: &Record<'_>, count: Option<&Count>) -> ResultWorth {
    if !ResultWorth::fits_komi(record) {
        return ResultWorth::Uncounted;
    }
    let moves = record.moves().count();
    let stones = moves + record.starting_stones().len();
    let is_long = confidence::are_enough_stones(stones, record.size);
    let has_passes = moves >= 2 && record.moves().skip(moves - 2).all(|last| last == Play::Pass);
    let confidence = match count {
        None if !is_long => return ResultWorth::Uncounted,
        None if has_passes || record.says_jigo() => Confidence::Medium,
        None => return ResultWorth::WinnerOnly(NotRescored::NoCount),
        Some(count) => {
            let is_finished = count.is_finished();
            let is_jigo = is_long && record.says_jigo();
            let is_near = count.confidence > Confidence::Low && count.is_near(record, count.terms().komi);
            if count.outcome == Outcome::Draw && (is_finished || is_jigo) {
                Confidence::High
            } else if (is_near || is_jigo || has_passes && is_finished) && !count.contradicts(record) {
                Confidence::Medium
            } else if record.source.is_none() && stones * 2 > record.size.area() && count.confidence == Confidence::Low
            {
                // Old records leave out the last moves, and only servers agree on draws so late.
                Confidence::Low
            } else {
                return ResultWorth::Uncounted;
            }
        }
    };
    of_margin(record, count, Score::ZERO, confidence)
}

/// `lead` is Black's, after komi.
fn of_margin(record: &Record<'_>, count: Option<&Count>, lead: Score, at_best: Confidence) -> ResultWorth {
    let mut terms = count.map_or_else(|| Terms::of_header(record), |count| count.terms());
    terms.rules = count.and_then(|count| count.likelier_rules(record)).unwrap_or(terms.rules);
    let at = |komi: Komi, confidence: Confidence| {
        let terms = Terms { komi, ..terms };
        ResultWorth::Margin { terms, lead: terms.before_komi(lead), confidence: confidence.min(at_best) }
    };
    let is_possible = record.komi.is_some() && ResultWorth::fits_komi(record);
    let is_confirmed = count.is_some_and(|count| Some(count.outcome) == record.outcome);
    if is_possible && (is_confirmed || !record.komi_doubted) {
        return at(terms.komi, Confidence::High);
    }
    if let Some(count) = count {
        let implied = Komi(count.before_komi() - lead);
        let is_sure = count.confidence == Confidence::High;
        // A count is far more often a point out than a source departs from its usual komi.
        let expected = if is_possible { record.komi } else { record.komi_behind_zero() };
        let expected = expected.or((record.komi.is_none() && lead.is_whole()).then(Komi::default));
        if let Some(komi) = expected.filter(|&komi| count.is_near(record, komi) && !(is_sure && komi == implied)) {
            return at(komi, Confidence::Medium);
        } else if is_sure && ((LEAST_KOMI..=MOST_KOMI).contains(&implied.0) || implied.0 == -terms.komi.0) {
            return ResultWorth::SureCount { komi: Some(implied) };
        } else if count.confidence == Confidence::Medium && USUAL_KOMI.contains(&implied) {
            return at(implied, Confidence::Medium);
        }
    }
    match record.komi {
        Some(komi) if is_possible => at(komi, Confidence::Low),
        Some(_) => ResultWorth::WinnerOnly(NotRescored::ImpossibleMargin),
        None => ResultWorth::WinnerOnly(NotRescored::NoKomi),
    }
}

/// A winner whom the count does not bear out won in some other way, such as on time.
fn without_margin(record: &Record<'_>, count: Option<&Count>) -> ResultWorth {
    let Some(count) = count.filter(|count| count.confidence == Confidence::High) else {
        return ResultWorth::WinnerOnly(NotRescored::NoMargin);
    };
    let winner = record.outcome.and_then(Outcome::winner);
    let gives_winner = |komi: Komi| count.tally.outcome(&Terms { komi, ..count.terms() }).winner() == winner;
    match winner.is_none() || record.komi.map_or_else(|| USUAL_KOMI.into_iter().any(gives_winner), gives_winner) {
        true => ResultWorth::SureCount { komi: record.komi },
        false => ResultWorth::WinnerOnly(NotRescored::OtherWinner),
    }
}
