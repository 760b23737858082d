//! Changes the games of a corpus in bulk.

use crate::corpus::input::base_name;
use crate::corpus::rewriting::{
    ChangedGame, Decide, Decision, Purpose, RewriteNote, RewriteOptions, RewriteSummary, remark, verb,
};
use crate::corpus::{Corpus, RunError};
use crate::game::GameView;
use crate::game::edit::change::{self, Change, Edited};
use crate::game::edit::{ProvenDraft, RewriteError};
use crate::go::Color;
use crate::record::diagnostic::Severity;
use crate::record::name::folded;

/// Makes these changes to each game, in order. A game that cannot take them all stays as it is.
///
/// If a change may be meant to hide something, such a game is left out of a file or a folder.
///
/// # Errors
///
/// If the target cannot be written, or the run as a whole fails, or `tell` does.
pub fn edit(
    corpus: &Corpus,
    changes: &[Change],
    rewriting: &RewriteOptions,
    mut tell: impl FnMut(RewriteNote<'_>) -> Result<(), RunError>,
) -> Result<RewriteSummary, RunError> {
    let decide: Decide<'_> = &|game, record| match ProvenDraft::copy(game, record)
        .and_then(|start| change::apply(changes, start, game, record))
    {
        Ok(edited) => Decision::Made(ChangedGame {
            report: describe(game, &edited, rewriting.is_dry()),
            stale_comments: edited.stale_comments(game),
            game: edited.game,
        }),
        Err(error @ RewriteError::Analysis) => Decision::Refused(format!("{error}; add --strip analysis")),
        Err(error @ RewriteError::ReferenceDiagrams) => Decision::Refused(format!("{error}; add --strip variations")),
        Err(error) => Decision::Refused(error.to_string()),
    };
    changes.iter().try_for_each(Change::check).map_err(RunError::refused)?;
    let purpose = Purpose { done: "edited", conceals: changes.iter().any(Change::may_conceal), is_for_all: true };
    rewriting.run(&corpus.describing(Severity::Error), purpose, decide, &mut tell)
}

/// One line for all that `edit` did to a game, or would do.
fn describe(game: &GameView<'_>, edited: &Edited<'_>, is_dry: bool) -> String {
    let verb = |plain, past| verb(is_dry, plain, past);
    let describe = |change: &&Change| match change {
        Change::SettleNames => format!("{} the players' names", verb("write", "wrote")),
        Change::Strip(_) => format!("{} properties", verb("strip", "stripped")),
        Change::StripVariations => format!("{} the variations", verb("strip", "stripped")),
        Change::StopAfter(last) => format!("{} after move {last}", verb("stop", "stopped")),
        Change::StartAt(moves) => format!("{} after move {moves}", verb("start", "started")),
        Change::Turn(_) | Change::TurnToStandardCorner => format!("{} the board", verb("turn", "turned")),
        Change::SwapColors => format!("{} the colours", verb("swap", "swapped")),
        Change::Anonymize => format!("{} all that could name somebody", verb("remove", "removed")),
        Change::Remove { name } => format!("{} {name}", verb("remove", "removed")),
        Change::Replace { name, .. } => format!("{} {name}", verb("change", "changed")),
        Change::Set { name, .. } => format!("{} {name}", verb("set", "set")),
        Change::Note(_) => format!("{} to GC", verb("add", "added")),
    };
    let mut words: Vec<_> = edited.made.iter().map(describe).collect();
    if edited.game.has_written_out {
        words.push(format!("{} out what the record only implied", verb("write", "wrote")));
    }
    if edited.made.iter().any(|change| matches!(change, Change::Anonymize)) && is_named_after_player(game) {
        words.push("but the file's name has a player's in it".to_owned());
    }
    match words.join(", ") {
        _ if !edited.game.is_changed => String::new(),
        none if none.is_empty() => remark(game, &format!("{} as SGF in UTF-8", verb("be written", "written"))),
        words => remark(game, &words),
    }
}

fn is_named_after_player(game: &GameView<'_>) -> bool {
    let file = folded(base_name(&game.raw.source.name));
    let names = game.record().into_iter().flat_map(|record| Color::BOTH.map(|color| folded(&record.own_name(color))));
    names.into_iter().any(|name| name.len() > 2 && file.contains(&name))
}
