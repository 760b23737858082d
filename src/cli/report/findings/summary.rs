//! The closing summary of `validate`.

use std::cmp::Reverse;
use std::io::{self, Write};

use super::super::listing::write_columns;
use super::{NextStep, next_steps};
use crate::commands::validate::ValidationSummary;
use crate::record::diagnostic::text::{Counted, grouped};
use crate::record::diagnostic::{Code, Remedy, Severity, Verdict};

/// `left_out` is what the format could not hold, and `paths` are the inputs as a shell takes them.
pub fn write_summary(
    summary: &ValidationSummary,
    left_out: Option<String>,
    hides_notes: bool,
    paths: &str,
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
    let excused = (summary.excused_games > 0).then(|| format!(", {} excused", grouped(summary.excused_games)));
    let excused = excused.unwrap_or_default();
    writeln!(
        out,
        "{games}: {valid} valid, {warned} with warnings, {invalid} invalid, {unreadable} unreadable{excused}"
    )?;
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
    let steps = next_steps(summary, paths);
    if steps.iter().any(|step| step.remedy != Remedy::None.name()) {
        writeln!(out, "Next:")?;
        for NextStep { games, remedy, what, command, caution } in steps {
            let command =
                command.or((remedy == Remedy::Edit.name()).then(|| "--table games lists them first".to_owned()));
            writeln!(out, "  {games} {what}{}", command.map(|command| format!(": {command}")).unwrap_or_default())?;
            caution.map_or(Ok(()), |caution| writeln!(out, "    {caution}"))?;
        }
    }
    Ok(())
}
