//! What an entry still has in common with its finding after the game was moved, turned, repaired or edited.

use super::GameId;
use super::file::{KnownFault, KnownFinding};
use crate::record::Record;
use crate::record::diagnostic::Code;
use crate::record::sgf::Id;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Trace {
    /// The same moves, however they are turned and wherever they are now.
    Game(GameId, KnownFault),
    /// The same file with other moves, in which the fault may also have another number.
    File(String, KnownFault),
    /// An entry of version 1.
    FileOfAnyGame(String, KnownFault),
}

impl KnownFinding {
    /// The closest first.
    pub fn traces(&self) -> Vec<Trace> {
        let repaired = KnownFault { subject: standard_subject(&self.fault), ..self.fault.clone() };
        let turned = KnownFault { point: None, ..repaired.clone() };
        let Some(game) = &self.fingerprint else { return vec![Trace::FileOfAnyGame(self.file.clone(), turned)] };
        let mut traces = vec![Trace::Game(game.clone(), turned), Trace::File(self.file.clone(), repaired.clone())];
        if repaired.point.is_some() && repaired.move_number.is_some() {
            traces.push(Trace::File(self.file.clone(), KnownFault { move_number: None, ..repaired }));
        }
        traces
    }
}

/// The property as `fix` would write it.
fn standard_subject(fault: &KnownFault) -> String {
    if fault.code == Code::AssumedKomi.name() {
        return String::new();
    }
    let (name, value) = fault.subject.split_at(fault.subject.find('[').unwrap_or(fault.subject.len()));
    let as_read = |record: &Record<'_>| {
        (record.komi.map(|komi| format!("KM[{komi}]")))
            .or(record.outcome.map(|outcome| format!("RE[{outcome}]")))
            .or(record.date.as_ref().map(|date| format!("DT[{}]", date.text)))
            .or(record.handicap.stated.map(|stones| format!("HA[{stones}]")))
    };
    let standard = if value.is_empty() { None } else { Record::of_properties(&fault.subject, as_read).flatten() };
    standard.unwrap_or_else(|| Id::standard_name(name.as_bytes()) + value)
}
