//! What puts a finding right, where its game shows more than its code does.

use std::cell::LazyCell;

use crate::game::Located;
use crate::game::check::play::forfeiting_move;
use crate::game::edit::fix::has_unwritten_komi;
use crate::game::mend::is_faithful;
use crate::record::Record;
use crate::record::diagnostic::{Code, Remedy, Severity};

pub fn refine(findings: &mut [Located], record: &Record<'_>) {
    let is_faithful = LazyCell::new(|| is_faithful(record));
    for finding in findings {
        let is_in_main_line = finding.variation.is_none();
        finding.remedy = match finding.code {
            // Only the main line is mended.
            _ if finding.remedy == Remedy::Mend && !is_in_main_line => Remedy::Edit,
            // Then the rules are not known to forbid it.
            Code::Superko if finding.severity < Severity::Error => Remedy::None,
            _ if finding.remedy == Remedy::Mend && *is_faithful => Remedy::None,
            Code::TurnOrder if is_in_main_line && finding.move_number == forfeiting_move(record) => Remedy::None,
            Code::AssumedKomi if !has_unwritten_komi(record) => Remedy::Edit,
            _ => finding.remedy,
        };
    }
}
