//! How far ahead the engine saw a player when a game was resigned.

use std::fmt;

use super::scored::NewTerms;
use crate::go::{Color, Ending, Outcome};
use crate::record::{Record, rounded};

/// Black's lead after the last move. It displays as `B+3.2`.
#[derive(Clone, Copy)]
pub struct EngineLead(pub f64);

impl EngineLead {
    /// At the game's own komi. `None` unless it was resigned, and the record and its analysis reach the end.
    pub fn of(record: &Record<'_>) -> Option<EngineLead> {
        record.outcome.and_then(Outcome::ending).filter(|&ending| ending == Ending::Resignation)?;
        let lead = record.evaluated_moves().last()?.evaluation?.lead?;
        (!record.is_partial()).then_some(EngineLead(lead))
    }

    /// At another komi. Under other rules only another review could tell.
    pub fn on(record: &Record<'_>, terms: &NewTerms) -> Option<EngineLead> {
        let EngineLead(own) = EngineLead::of(record)?;
        let komi = terms.komi.filter(|_| terms.rules.is_none_or(|rules| rules == record.rules))?;
        Some(EngineLead(rounded(own - (komi.0 - record.komi?.0).to_f64(), 2)))
    }

    /// `None` for an even game.
    pub fn leader(self) -> Option<Color> {
        (self.0 != 0.0).then_some(if self.0 < 0.0 { Color::White } else { Color::Black })
    }
}

impl fmt::Display for EngineLead {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{:.1}", self.leader().unwrap_or(Color::Black).letter(), self.0.abs())
    }
}
