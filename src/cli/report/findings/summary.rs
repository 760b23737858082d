//! The closing summary of `validate`.

use std::cmp::Reverse;
use std::io::{self, Write};

use super::super::listing::write_columns;
use crate::commands::validate::ValidationSummary;
use crate::record::diagnostic::text::{Counted, grouped};
use crate::record::diagnostic::{Code, Severity, Verdict};

/// `left_out` is what the format could not hold.
pub fn write_summary(
    summary: &ValidationSummary,
    left_out: Option<String>,
    hides_notes: bool,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut codes: Vec<_> = summary.findings.iter().collect();
    codes.sort_by_key(|&(&(severity, _), &count)| Reverse((severity, count)));
    let row = |(&(severity, code), &count): (&(Severity, Code), &u64)| {
        vec![severity.name().to_owned(), code.name().to_owned(), grouped(count)]
    };
    write_columns(&codes.into_iter().map(row).collect::<Vec<_>>(), 2, "  ", out)?;
    let games = Counted(summary.totals.taken(), "game");
    let verdicts = [Verdict::Valid, Verdict::Warning, Verdict::Invalid, Verdict::Unreadable];
    let [valid, warned, invalid, unreadable] = verdicts.map(|verdict| grouped(summary.games_with(verdict)));
    writeln!(out, "{games}: {valid} valid, {warned} with warnings, {invalid} invalid, {unreadable} unreadable")?;
    if summary.excused > 0 {
        writeln!(out, "{} in the baseline left out", Counted(summary.excused, "known finding"))?;
    }
    if let Some(left_out) = left_out {
        writeln!(out, "{left_out}")?;
    }
    let is_hidden = |&(severity, code): &(Severity, Code)| severity == Severity::Note && code != Code::StaleBaseline;
    if hides_notes && summary.findings.keys().any(is_hidden) {
        writeln!(out, "--notes lists the notes")?;
    }
    if summary.kept_unchecked > 0 {
        writeln!(out, "{} kept that this run did not look for", Counted(summary.kept_unchecked, "older finding"))?;
    }
    Ok(())
}
