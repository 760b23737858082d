//! Compares two databases, or two records, by what they say.

mod rows;
mod unsettled;

pub(crate) use rows::GamePlace;
pub use rows::{ChangedGame, DiffSummary, DifferenceRow};
use unsettled::{Unsettled, set_aside};

use crate::corpus::{Corpus, MANY_GAMES, RunError, RunErrorKind};
use crate::game::compare::{Candidates, ChangeKind, Outline, TreeChange, match_games};
use crate::game::{Game, GameView};
use crate::go::{Color, Symmetry};
use crate::record::diagnostic::text::Counted;

/// What [`diff`] gives.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct DiffOptions {
    /// Only the losses are given, and of those only the ones that the configuration does not allow.
    pub only_losses: bool,
}

impl DiffOptions {
    /// A change to the configuration cannot allow its own losses.
    fn gives(&self, change: &TreeChange, corpus: &Corpus) -> bool {
        let allows = |corpus: &Corpus| corpus.gate.allowed_losses.contains(&change.kind);
        !self.only_losses || change.is_lost && !(allows(corpus) && corpus.as_configured_before().is_none_or(allows))
    }
}

/// A game's places among the unsettled ones of the old side and the new.
type Pair = (Option<usize>, Option<usize>);

/// Gives each game that differs, in the order of the files' names. With a filter, one of its records must pass.
///
/// A game is followed to another file, and compared however its board is turned. To compare with a revision of git,
/// open the new corpus with [`since`](crate::CorpusOptions::since), and take the old one from [`Corpus::before`].
///
/// ```
/// use sgfkit::{Corpus, Game};
///
/// let old: Game = "(;SZ[9]RE[B+Resign];B[ee]C[Good];W[cc])".parse()?;
/// let new: Game = "(;SZ[9]RE[B+R];B[ee];W[cc])".parse()?;
/// let summary = sgfkit::diff(&Corpus::of_games([old])?, &Corpus::of_games([new])?, &Default::default(), |game| {
///     assert!(game.rows().all(|row| row.lost && row.old == "Good"));
///     Ok(())
/// })?;
/// assert_eq!(summary.losses, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the run as a whole fails, or `take` does. If a file cannot be read, that is after all the rest has been given.
pub fn diff(
    old: &Corpus,
    new: &Corpus,
    options: &DiffOptions,
    mut take: impl FnMut(&ChangedGame) -> Result<(), RunError>,
) -> Result<DiffSummary, RunError> {
    [old, new].iter().try_for_each(|side| side.ensure_whole("a game may have moved to another shard"))?;
    let [mut old_side, new_side] = [old, new].map(Corpus::allowing_empty);
    old_side.make_repeatable()?;
    let [before, after] = set_aside(&old_side, &new_side)?;
    if before.games + after.games == 0 && !new.allows_empty {
        return Err(RunError::new(RunErrorKind::NoGames, "no game files found"));
    }
    // The players file is part of a change, and so could hide what that does to a name.
    let knows_aliases = new.since.is_none();
    let mut summary = DiffSummary::default();
    for pairs in pairs(&before, &after).chunks(MANY_GAMES * new.jobs()) {
        new.ensure_not_stopped()?;
        let compare = |&pair: &Pair| compare(&before, &after, pair, knows_aliases);
        let compared: Vec<Vec<_>> = std::thread::scope(|scope| {
            let parts = pairs.chunks(pairs.len().div_ceil(new.jobs()));
            let threads: Vec<_> = parts.map(|part| scope.spawn(|| part.iter().map(compare).collect())).collect();
            threads.into_iter().map(|it| it.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))).collect()
        });
        for game in compared.into_iter().flatten() {
            let mut game = game?;
            game.changes.retain(|change| options.gives(change, new));
            summary.add(&game);
            if !game.changes.is_empty() {
                take(&game)?;
            }
        }
    }
    before.failure.or(after.failure).map_or(Ok(summary), Err)
}

/// Compares two records even if they are of different games. Also gives how the new one was turned to match.
pub(crate) fn diff_records(old: &Game, new: &Game, options: &DiffOptions, corpus: &Corpus) -> (ChangedGame, Symmetry) {
    let [old, new] = [old, new].map(Game::view);
    let (mut changes, symmetry) = changes(&old, &new, true);
    changes.retain(|change| options.gives(change, corpus));
    (ChangedGame { old: Some(place(&old)), new: Some(place(&new)), changes }, symmetry)
}

fn pairs(before: &Unsettled<'_>, after: &Unsettled<'_>) -> Vec<Pair> {
    let outline = |side: &Unsettled<'_>, game| side.read(game, |game| Outline::of(game.record()?).ok()).ok()?;
    let partners = match_games(
        Candidates { traits: &before.traits, outline: &|game| outline(before, game) },
        Candidates { traits: &after.traits, outline: &|game| outline(after, game) },
    );
    let mut is_added = vec![true; after.traits.len()];
    partners.iter().flatten().for_each(|&partner| is_added[partner] = false);
    let added = (0..is_added.len()).filter(|&game| is_added[game]).map(|game| (None, Some(game)));
    let mut pairs: Vec<Pair> = (0..).map(Some).zip(partners).chain(added).collect();
    pairs.retain(|&(old, new)| old.is_some_and(|it| before.is_taken[it]) || new.is_some_and(|it| after.is_taken[it]));
    pairs.sort_by_key(|&(old, new)| new.map(|game| after.short_name(game)).or(old.map(|game| before.short_name(game))));
    pairs
}

fn compare(
    before: &Unsettled<'_>,
    after: &Unsettled<'_>,
    pair: Pair,
    knows_aliases: bool,
) -> Result<ChangedGame, RunError> {
    let (old, new) = match pair {
        (Some(old), Some(new)) => (old, new),
        (Some(old), None) => {
            return before.read(old, |game| {
                let change = TreeChange { old: describe(game), ..TreeChange::of_game(ChangeKind::Removed, true) };
                ChangedGame { old: Some(place(game)), new: None, changes: vec![change] }
            });
        }
        (None, new) => {
            return after.read(new.expect("a pair has a game"), |game| {
                let change = TreeChange { new: describe(game), ..TreeChange::of_game(ChangeKind::Added, false) };
                ChangedGame { old: None, new: Some(place(game)), changes: vec![change] }
            });
        }
    };
    let (was, is) = (&before.traits[old], &after.traits[new]);
    let mut found = Vec::from_iter((was.file != is.file).then(|| TreeChange::of_game(ChangeKind::Renamed, false)));
    before.read(old, |old| {
        after.read(new, |new| {
            if was.content != is.content {
                found.extend(changes(old, new, knows_aliases).0);
            }
            ChangedGame { old: Some(place(old)), new: Some(place(new)), changes: found }
        })
    })?
}

fn changes(old: &GameView<'_>, new: &GameView<'_>, knows_aliases: bool) -> (Vec<TreeChange>, Symmetry) {
    let outline = |game: &GameView<'_>| {
        let record = game.record()?;
        Outline::of(record).ok().map(|outline| if knows_aliases { outline.with_names_of(record) } else { outline })
    };
    let Some((before, after)) = outline(old).and_then(|before| Some((before, outline(new)?))) else {
        let change =
            TreeChange { old: "too large to compare".to_owned(), ..TreeChange::of_game(ChangeKind::Moves, true) };
        return (Vec::from_iter((old.sgf != new.sgf).then_some(change)), Symmetry::IDENTITY);
    };
    let symmetry = before.fit_of(&after).symmetry;
    (before.changes(&after.turned(symmetry)), symmetry)
}

fn place(game: &GameView<'_>) -> GamePlace {
    GamePlace { file: game.raw.source.name.clone(), game: game.raw.number }
}

/// As in `Ann - Bo, 1998-04-12, 211 moves`.
fn describe(game: &GameView<'_>) -> String {
    let Some((record, end)) = game.content else { return "no readable game".to_owned() };
    let players: Vec<_> =
        Color::BOTH.map(|color| record.player(color)).into_iter().filter(|it| !it.is_empty()).collect();
    let date = record.date.as_ref().map(|date| date.text.to_string()).unwrap_or_default();
    let parts = [players.join(" - "), date, Counted(end.moves.into(), "move").to_string()];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
}
