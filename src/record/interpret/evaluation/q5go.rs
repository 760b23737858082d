//! q5Go's `QLZV` and `QKGV`, which have a value for each engine.
//!
//! ```text
//! QLZV[800:0.810000:7.500000:Leela Zero]
//! QKGV[800:0.810000:7.250000:12.500000:7.500000:KataGo]
//! ```
//!
//! After the visits and Black's chance, the second has Black's lead and its deviation. Both end with komi and engine.

use super::{Evaluation, number};
use crate::record::sgf::{Property, StoredAnalysis};

/// That of the engine that searched most.
pub fn read(property: Property<'_>) -> Option<Evaluation> {
    let has_lead = property.analysis() == Some(StoredAnalysis::Q5GoLead);
    let of_engine = |raw: &str| {
        let mut fields = raw.split(':');
        let visits = fields.next()?.trim().parse().ok().filter(|&visits| visits > 0)?;
        let win_rate = number(fields.next()?);
        Evaluation::new(win_rate, fields.next().filter(|_| has_lead).and_then(number), Some(visits))
    };
    property.values().filter_map(of_engine).max_by_key(|evaluation| evaluation.visits)
}
