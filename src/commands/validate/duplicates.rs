//! Makes a finding of each record of a game that another record has too.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::baseline::{Baseline, DuplicateRecord};
use super::gate::games_before;
use crate::corpus::duplicates::{Duplicates, describe_duplicate};
use crate::corpus::input::{Flow, Inputs};
use crate::corpus::{Comparer, Corpus, RunError};
use crate::game::compare::RecordId;
use crate::game::{GameView, Located};
use crate::record::diagnostic::Code;

type Result<T> = std::result::Result<T, RunError>;

/// What is to be said of each record that is a duplicate.
#[derive(Default)]
pub struct DuplicateCheck {
    messages: HashMap<RecordId, String>,
    /// The records of each game that has a message, if a baseline is to see them. Only those with a message have an id.
    groups: Vec<(Vec<DuplicateRecord>, Vec<Option<RecordId>>)>,
    /// In a run over a change, those that were duplicates before it.
    old: HashSet<RecordId>,
}

impl DuplicateCheck {
    pub fn find(corpus: &mut Corpus, against: &[PathBuf], has_baseline: bool) -> Result<DuplicateCheck> {
        let archive = corpus.beside(against, corpus.inputs().excludes.clone())?;
        let mut comparer = Comparer::ahead_of(corpus, false)?;
        comparer.read(corpus, &|_| true)?;
        if !against.is_empty() && !comparer.ids().is_empty() {
            let checked = Files::of(corpus.inputs())?;
            let is_other = |game: &GameView<'_>| !checked.contains(&game.raw.source.path);
            // A run over a change is silent on the faults of the files that have stayed.
            match corpus.since {
                Some(_) => _ = comparer.read_standing(&archive, &is_other)?,
                None => comparer.read_archive(corpus, &archive, &is_other)?,
            }
        }
        let (mut duplicates, ids) = comparer.finish()?;
        let mut messages = HashMap::new();
        for (game, &id) in ids.iter().enumerate() {
            let kept = duplicates.kept_for(game);
            // A file that is named twice is no duplicate of itself.
            if ids.get(kept) != Some(&id) {
                messages.insert(id, describe_duplicate(&duplicates.member(game)?, &duplicates.member(kept)?));
            }
        }
        let mut old = HashSet::new();
        if !messages.is_empty() && corpus.since.is_some() {
            let mut records: HashMap<_, Vec<RecordId>> = HashMap::new();
            for (game, &id) in ids.iter().enumerate() {
                records.entry(duplicates.fingerprint(game)?).or_default().push(id);
            }
            let before = games_before(corpus)?;
            records.retain(|game, ids| before.get(game).is_some_and(|&count| count >= ids.len()));
            old.extend(records.into_values().flatten());
        }
        let mut groups = Vec::new();
        for group in duplicates.groups().iter().filter(|_| has_baseline) {
            let mut seen = HashSet::new();
            let games: Vec<_> = group.filter(|&game| ids.get(game).is_none_or(|id| seen.insert(id))).collect();
            let reported: Vec<_> =
                games.iter().map(|&game| ids.get(game).copied().filter(|id| messages.contains_key(id))).collect();
            if reported.iter().any(Option::is_some) {
                let records = games.into_iter().map(|game| duplicate_record(&mut duplicates, game));
                groups.push((records.collect::<Result<_>>()?, reported));
            }
        }
        Ok(DuplicateCheck { messages, groups, old })
    }

    /// Drops the findings that are known, or all of them if they are `recorded`. Returns how many those are.
    pub fn excuse(&mut self, known: &mut Baseline, mut recorded: Option<&mut Baseline>) -> u64 {
        let before = self.messages.len();
        for (records, reported) in &self.groups {
            let is_known = match &mut recorded {
                Some(recorded) => {
                    recorded.add_duplicates(records, known);
                    vec![true; records.len()]
                }
                None => known.excuse_duplicates(records),
            };
            for (id, _) in reported.iter().zip(is_known).filter(|&(_, is_known)| is_known) {
                if let Some(id) = id {
                    self.messages.remove(id);
                }
            }
        }
        (before - self.messages.len()) as u64
    }

    pub fn finding(&self, game: &GameView<'_>) -> Option<Located> {
        const CODE: Code = Code::DuplicateGame;
        let id = (!self.messages.is_empty()).then(|| RecordId::of(game)).filter(|id| !self.old.contains(id))?;
        let message = self.messages.get(&id)?;
        let severity = game.profile.levels.resolve(CODE, CODE.severity())?;
        let before_game = game.sgf.find('(').unwrap_or(0);
        let origin = game.raw.origin.after(&game.sgf.as_bytes()[..before_game]);
        Some(Located { origin, ..Located::about_file(CODE, severity, message.clone()) })
    }
}

fn duplicate_record(duplicates: &mut Duplicates, game: usize) -> Result<DuplicateRecord> {
    let member = duplicates.member(game)?;
    Ok(DuplicateRecord {
        game: duplicates.fingerprint(game)?.into(),
        is_kept: member.is_kept,
        is_similar: member.kinship.first_difference().is_some(),
        name: member.description.file,
    })
}

/// The files that are being checked, which usually lie in the archive too.
#[derive(Default)]
struct Files {
    /// Resolving a path costs more than reading a game, and the name alone rules out nearly all.
    names: HashSet<OsString>,
    real_paths: HashSet<PathBuf>,
}

impl Files {
    fn of(inputs: &Inputs) -> Result<Files> {
        let mut files = Files::default();
        inputs.walk(&mut |entry| {
            files.names.extend(entry.path.file_name().map(OsString::from));
            files.real_paths.extend(entry.path.canonicalize());
            Flow::Continue(())
        })?;
        Ok(files)
    }

    fn contains(&self, path: &Path) -> bool {
        path.file_name().is_some_and(|name| self.names.contains(name))
            && path.canonicalize().is_ok_and(|real| self.real_paths.contains(&real))
    }
}
