//! Lists the records of a corpus that are of one game, and the names that they show to be one player's.

mod rows;

pub use rows::{AliasRow, DuplicateRow};

use crate::corpus::duplicates::{DuplicateGroups, Duplicates};
use crate::corpus::{Comparer, Corpus, RunError, RunTotals, duplicates};

/// What [`dedupe`] or [`aliases`] found.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct DedupeSummary {
    /// The games that were read.
    pub totals: RunTotals,
    /// The games that have more than one record.
    pub groups: u64,
    /// Their records, other than the one of each that is kept.
    pub duplicates: u64,
}

fn compare(corpus: &Corpus, keeps_details: bool) -> Result<(Duplicates, DuplicateGroups, DedupeSummary), RunError> {
    let mut comparer = Comparer::once(corpus, keeps_details)?;
    let totals = comparer.read(corpus, &|_| true)?;
    let (duplicates, _) = comparer.finish()?;
    let groups = duplicates.groups();
    let count = groups.iter().count() as u64;
    let summary = DedupeSummary { totals, groups: count, duplicates: groups.iter().flatten().count() as u64 - count };
    Ok((duplicates, groups, summary))
}

/// Gives a row for each record that has a duplicate, group by group.
///
/// # Errors
///
/// If the run as a whole fails, or `take` does.
pub fn dedupe(
    corpus: &Corpus,
    mut take: impl FnMut(&DuplicateRow<'_>) -> Result<(), RunError>,
) -> Result<DedupeSummary, RunError> {
    let (mut duplicates, groups, summary) = compare(corpus, true)?;
    for (games, group) in groups.iter().zip(1..) {
        let kept = duplicates.kept_member(games.clone())?;
        for game in games {
            let member = if game == duplicates.kept_for(game) { kept.clone() } else { duplicates.member(game)? };
            take(&DuplicateRow::new(group, &member, &kept))?;
        }
    }
    Ok(summary)
}

/// Gives a row for each other name that the records of one game show a player to have.
///
/// # Errors
///
/// If the run as a whole fails, or `take` does.
pub fn aliases(
    corpus: &Corpus,
    mut take: impl FnMut(&AliasRow<'_>) -> Result<(), RunError>,
) -> Result<DedupeSummary, RunError> {
    let (mut duplicates, groups, summary) = compare(corpus, false)?;
    duplicates::aliases(&groups, &mut duplicates)?.iter().try_for_each(|alias| take(&AliasRow::new(alias)))?;
    Ok(summary)
}
