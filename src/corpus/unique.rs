//! The pass over a corpus that finds the records of one game.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use super::duplicates::Duplicates;
use super::filter::Filter;
use super::input::{Globs, Kept};
use super::{Admission, Corpus, MANY_GAMES, RunError, RunTotals};
use crate::corpus::duplicates::Index;
use crate::game::GameView;
use crate::game::compare::{Comparison, GameCopy, RecordId, Standing};
use crate::record::diagnostic::Verdict;
use crate::record::diagnostic::text::Counted;
use crate::record::replay::Line;

/// Which of a corpus's games are compared.
type Takes<'a> = &'a (dyn Fn(&GameView<'_>) -> bool + Sync);

/// Reads games into an [`Index`], where they are numbered in the order that they are read.
pub struct Comparer {
    comparison: Comparison,
    index: Index,
    /// Of each game that [`read`](Self::read) took, if they are wanted.
    ids: Option<Vec<RecordId>>,
    /// For each of those, whether it is in another shard or split, so that a second pass will not take it.
    is_elsewhere: Vec<bool>,
    /// How many of all the games that were read are in the corpus's own shard.
    games_in_shard: AtomicU64,
    /// The end of each valid game's main line, if they are wanted.
    ends: Option<HashMap<RecordId, Line>>,
}

/// What a thread makes of a game that is compared.
struct ComparedGame {
    copy: GameCopy,
    id: Option<RecordId>,
    valid_end: Option<Line>,
    is_elsewhere: bool,
}

impl Comparer {
    /// For a workflow that reads its input only once.
    pub fn once(corpus: &Corpus, keeps_details: bool) -> Result<Comparer, RunError> {
        corpus.ensure_whole("the records of one game may be in different shards")?;
        Comparer::new(corpus, keeps_details, None)
    }

    fn new(corpus: &Corpus, keeps_details: bool, ids: Option<Vec<RecordId>>) -> Result<Comparer, RunError> {
        let comparison = Comparison { finds_similar: corpus.likeness.similar, keeps_details };
        Ok(Comparer {
            comparison,
            index: Index::new()?,
            ids,
            is_elsewhere: Vec::new(),
            games_in_shard: AtomicU64::new(0),
            ends: None,
        })
    }

    /// The best record of a game may come last, so a workflow that acts on it reads its input a second time.
    /// It may be in another shard or split too, so the first pass goes through all of them.
    pub fn ahead_of(corpus: &mut Corpus, keeps_details: bool) -> Result<Comparer, RunError> {
        corpus.batch.inputs.make_repeatable()?;
        corpus.batch.inputs.kept = Kept::with_room();
        Comparer::new(corpus, keeps_details, Some(Vec::new()))
    }

    pub fn ids(&self) -> &[RecordId] {
        self.ids.as_deref().unwrap_or_default()
    }

    pub fn is_elsewhere(&self) -> &[bool] {
        &self.is_elsewhere
    }

    pub fn read(&mut self, corpus: &Corpus, takes: Takes<'_>) -> Result<RunTotals, RunError> {
        let patterns = &corpus.likeness.prefer;
        let globs = patterns.chunks(1).map(|pattern| Ok((Globs::new(pattern, None)?, AtomicBool::new(false))));
        let preferred: Vec<_> = globs.collect::<Result<_, RunError>>()?;
        let totals =
            self.add(corpus, takes, self.ids.is_some(), &|game| standing(&preferred, &game.raw.source.name))?;
        for (pattern, (_, has_matched)) in patterns.iter().zip(&preferred) {
            if !has_matched.load(Ordering::Relaxed) {
                corpus.warn(format_args!("no game matches the preferred {pattern}"));
            }
        }
        Ok(totals)
    }

    /// Adds games that are kept before all others.
    pub fn read_standing(&mut self, corpus: &Corpus, takes: Takes<'_>) -> Result<RunTotals, RunError> {
        self.add(corpus, takes, false, &|_| Standing::Archived)
    }

    /// As [`read_standing`](Self::read_standing), and tells the watcher of `corpus` what cannot be read.
    pub fn read_archive(&mut self, corpus: &Corpus, archive: &Corpus, takes: Takes<'_>) -> Result<(), RunError> {
        if let unreadable @ 1.. = self.read_standing(archive, takes)?.unreadable {
            let games = Counted(unreadable, "game");
            corpus.warn(format_args!("{games} of the archive cannot be read; `sgfkit validate` says why"));
        }
        Ok(())
    }

    fn add(
        &mut self,
        corpus: &Corpus,
        takes: Takes<'_>,
        wants_ids: bool,
        standing: &(dyn Fn(&GameView<'_>) -> Standing + Sync),
    ) -> Result<RunTotals, RunError> {
        let bytes = |game: &GameView<'_>| size_of::<ComparedGame>() + game.text.len() / 3;
        // None of the costly checks is needed here.
        let mut quick = Corpus { is_unique: false, ..corpus.in_jobs_of(MANY_GAMES).making(bytes) };
        quick.batch.described_from = None;
        quick.batch.extra_check = None;
        let shard = quick.batch.shard.take();
        let comparison = self.comparison;
        let spans_splits = self.ids.is_some();
        let games_in_shard = &self.games_in_shard;
        let add = |game: &GameView<'_>, admission, games: &mut Vec<ComparedGame>| {
            let is_in_shard = shard.is_none_or(|shard| shard.holds(game.raw));
            games_in_shard.fetch_add(is_in_shard.into(), Ordering::Relaxed);
            let is_in_other_split = spans_splits && admission == Admission::Filtered(Filter::OF_SPLIT);
            let is_compared = (admission == Admission::Taken || is_in_other_split) && takes(game);
            if let Some(record) = game.record().filter(|_| is_compared) {
                games.push(ComparedGame {
                    copy: GameCopy::new(game, record, comparison, standing(game)),
                    id: wants_ids.then(|| RecordId::of(game)),
                    valid_end: game.content.filter(|_| game.verdict() == Verdict::Valid).map(|(_, end)| end),
                    is_elsewhere: is_in_other_split || !is_in_shard,
                });
            }
        };
        quick.fold_all(add, |games| {
            for ComparedGame { copy, id, valid_end, is_elsewhere } in games {
                self.index.add(&copy)?;
                if let Some((ids, id)) = self.ids.as_mut().zip(id) {
                    ids.push(id);
                    self.is_elsewhere.push(is_elsewhere);
                    if let Some((ends, end)) = self.ends.as_mut().zip(valid_end).filter(|_| !is_elsewhere) {
                        ends.insert(id, end);
                    }
                }
            }
            Ok(())
        })
    }

    /// Also gives the ids.
    pub fn finish(self) -> Result<(Duplicates, Vec<RecordId>), RunError> {
        Ok((self.index.into_duplicates()?, self.ids.unwrap_or_default()))
    }
}

fn standing(preferred: &[(Globs, AtomicBool)], file: &str) -> Standing {
    let mut standing = Standing::Ordinary;
    for (rank, (globs, has_matched)) in preferred.iter().enumerate() {
        if globs.matches(file, 0) {
            has_matched.store(true, Ordering::Relaxed);
            standing = standing.max(Standing::Preferred(u8::try_from(rank).map_or(0, |rank| u8::MAX - rank)));
        }
    }
    standing
}

impl Corpus {
    /// The same games, for a workflow that adds them up. That takes each game once, unless duplicates are to be kept.
    pub(crate) fn adding_up(&self) -> Corpus {
        Corpus { is_unique: self.is_unique || !self.keeps_duplicates, ..self.clone() }
    }

    /// The same games, for a workflow that looks at no note and no removed stone, if that is so.
    ///
    /// It then gets the valid games as the search for duplicates has replayed them, and they are not checked again.
    pub(crate) fn needing_only_ends(&self, needs_only_ends: bool) -> Corpus {
        Corpus { needs_only_ends, ..self.clone() }
    }
}

/// The records that a corpus leaves out as duplicates.
#[derive(Default)]
pub(super) struct Unique {
    /// How many games of the shard the first pass read, if there was one.
    games: Option<u64>,
    skipped: HashSet<RecordId>,
    /// The kept records that the input names more than once, and whether each has been seen.
    repeated: HashMap<RecordId, AtomicBool>,
}

impl Unique {
    /// Finds the duplicates among the games that pass the filter, and makes the corpus fit to be read again.
    pub fn find(corpus: &mut Corpus) -> Result<Unique, RunError> {
        let mut comparer = Comparer::ahead_of(corpus, false)?;
        comparer.index = Index::without_descriptions()?;
        comparer.ends = corpus.needs_only_ends.then(HashMap::new);
        comparer.read(corpus, &|_| true)?;
        if let Some(ends) = comparer.ends.take() {
            corpus.batch.known_ends = Some(Arc::new(move |raw, text| ends.get(&RecordId::of_text(raw, text)).copied()));
        }
        let games = comparer.games_in_shard.load(Ordering::Relaxed);
        let (duplicates, ids) = comparer.finish()?;
        let is_kept = |game: &usize| duplicates.kept_for(*game) == *game;
        let skipped: HashSet<RecordId> = (0..ids.len()).filter(|game| !is_kept(game)).map(|game| ids[game]).collect();
        let kept = (0..ids.len()).filter(is_kept).map(|game| ids[game]);
        let repeated: HashMap<_, _> =
            kept.filter(|id| skipped.contains(id)).map(|id| (id, AtomicBool::new(false))).collect();
        if !repeated.is_empty() {
            // Only in order can the first reading of a file be told from its second.
            corpus.batch.jobs = 1;
        }
        Ok(Unique { games: Some(games), skipped, repeated })
    }

    /// Ask once for each game that passes the filter, on any thread.
    pub fn keeps(&self, game: &GameView<'_>) -> bool {
        if self.skipped.is_empty() {
            return true;
        }
        let id = RecordId::of(game);
        match self.repeated.get(&id) {
            Some(is_seen) => !is_seen.swap(true, Ordering::Relaxed),
            None => !self.skipped.contains(&id),
        }
    }

    /// Whether the second pass has read what the first did.
    pub fn fits(&self, totals: RunTotals) -> bool {
        self.games.is_none_or(|games| games == totals.games)
    }
}
