//! Repairs the games of a corpus.

use std::fmt::Write;

use crate::corpus::rewriting::{
    ChangedGame, Decide, Decision, Purpose, RewriteNote, RewriteOptions, RewriteSummary, remark, verb,
};
use crate::corpus::{Corpus, RunError};
use crate::game::GameView;
use crate::game::edit::fix::{self, Remark, Repaired};
use crate::record::diagnostic::text::harmless;
use crate::record::diagnostic::{Code, Severity};

/// Rewrites each game as clean FF\[4\] in UTF-8. If `only` has codes, nothing is repaired but what those report.
///
/// ```
/// let corpus = sgfkit::Corpus::new(["fixtures/games"])?;
/// let summary = sgfkit::fix(&corpus, &[], &Default::default(), |_| Ok(()))?;
/// println!("{} of {} games would change", summary.changed, summary.totals.games);
/// # Ok::<(), sgfkit::RunError>(())
/// ```
///
/// # Errors
///
/// If the target cannot be written, or the run as a whole fails, or `tell` does.
pub fn fix(
    corpus: &Corpus,
    only: &[Code],
    rewriting: &RewriteOptions,
    mut tell: impl FnMut(RewriteNote<'_>) -> Result<(), RunError>,
) -> Result<RewriteSummary, RunError> {
    let mut corpus = corpus.describing(Severity::Note);
    match only {
        [] => corpus.profiles_mut().report_everything(),
        _ => corpus.profiles_mut().report_first(only),
    }
    let decide: Decide<'_> = &|game, record| match if only.is_empty() {
        fix::repair(game, record)
    } else {
        fix::repair_only(only, game, record)
    } {
        Ok(repaired) => {
            let report = repaired.game.is_changed.then(|| describe(game, &repaired, only, rewriting.is_dry()));
            Decision::Made(ChangedGame { game: repaired.game, report: report.unwrap_or_default(), stale_comments: 0 })
        }
        Err(error) => Decision::Refused(error.to_string()),
    };
    rewriting.run(&corpus, Purpose::doing("fixed"), decide, &mut tell)
}

/// One line a repair. With `only`, those of other codes were not made. With `is_dry`, none was.
fn describe(game: &GameView<'_>, repaired: &Repaired, only: &[Code], is_dry: bool) -> String {
    let mut lines = String::new();
    let file = harmless(&game.raw.source.name);
    let fixed = verb(is_dry, "fix", "fixed");
    let is_assumed = game.record().is_some_and(fix::has_unwritten_komi);
    for finding in game.locate(false).into_iter().filter(|finding| only.is_empty() || only.contains(&finding.code)) {
        if fix::mends(finding.code) || finding.code == Code::AssumedKomi && is_assumed {
            let line = finding.origin.line;
            let column = finding.origin.column;
            _ = writeln!(lines, "{file}:{line}:{column}: {fixed}[{}]: {}", finding.code, harmless(&finding.message));
        }
    }
    let verb = |plain, past| verb(is_dry, plain, past);
    let describe = |remark: &Remark| match remark {
        Remark::Converted(format) => format!("{} from {} to SGF", verb("convert", "converted"), format.name()),
        Remark::WrittenInUtf8 => format!("{} in UTF-8", verb("be written", "written")),
        Remark::AddedFormat => format!("{} FF[4]", verb("add", "added")),
        Remark::Kept(original) => format!("{} {original} in GC", verb("keep", "kept")),
        Remark::KeptMore(count) => format!("{} {count} more originals in GC", verb("keep", "kept")),
    };
    lines.extend(repaired.remarks.iter().map(|each| remark(game, &describe(each))));
    lines
}
