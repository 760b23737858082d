//! The findings that a database already has, so that only new ones fail.
//!
//! An entry holds nothing that moves when a file is reformatted or a comment is edited, and no
//! message, whose wording may change between releases. It names both its file and its game, so that
//! either may change: a game is followed to another file, and a file stays known when its moves are edited.

mod coverage;
mod file;
mod games;
mod trace;

pub use coverage::Coverage;
use file::{Allowance, BaselineEntry, KnownFault};
pub(super) use file::{BaselineError, KnownFinding};
pub use games::GameId;
use trace::Trace;

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::corpus::History;
use crate::corpus::input::relative_name;
use crate::game::Located;
use crate::record::diagnostic::Code;

pub struct Baseline {
    folder: PathBuf,
    here: PathBuf,
    /// How often each finding may still occur.
    allowances: BTreeMap<KnownFinding, Allowance>,
    /// The entries that may yet turn up in another form.
    traces: HashMap<Trace, VecDeque<KnownFinding>>,
    /// The same, by the file and the game that they name too.
    own_traces: HashMap<(Trace, String, Option<GameId>), Vec<KnownFinding>>,
    /// The files on disk that entries name.
    named: HashSet<String>,
    /// Those of them that the run has come to, and whether it could read all of each.
    read: HashMap<String, bool>,
    /// The games in those files on disk that had to be looked at.
    games_now: HashMap<String, HashSet<(String, GameId)>>,
    /// For a run over a change: the entries of the changed files that the change has not dropped.
    may_be_stale: Option<HashSet<KnownFinding>>,
}

/// One of the records of a game that has several.
pub struct DuplicateRecord {
    pub name: String,
    pub game: GameId,
    pub is_kept: bool,
    pub is_similar: bool,
}

/// The archive of a member, or the file itself.
fn on_disk(file: &str) -> &str {
    file.split("!/").next().unwrap_or(file)
}

impl Baseline {
    /// An empty baseline that will be kept at `path`.
    pub fn new(path: &Path) -> Result<Baseline, BaselineError> {
        let here = std::env::current_dir().map_err(|error| BaselineError::Unreadable(path.to_owned(), error))?;
        Ok(Baseline {
            folder: here.join(path.parent().unwrap_or(Path::new(""))),
            here,
            allowances: BTreeMap::new(),
            traces: HashMap::new(),
            own_traces: HashMap::new(),
            named: HashSet::new(),
            read: HashMap::new(),
            games_now: HashMap::new(),
            may_be_stale: None,
        })
    }

    pub fn load(path: &Path) -> Result<Baseline, BaselineError> {
        Baseline::read(path, std::fs::read(path))
    }

    fn read(path: &Path, bytes: io::Result<Vec<u8>>) -> Result<Baseline, BaselineError> {
        let mut baseline = Baseline::new(path)?;
        for entry in file::read(path, bytes)? {
            baseline.learn(entry?);
        }
        Ok(baseline)
    }

    /// The baseline before a change, which therefore cannot excuse its own faults. One that the change adds is empty.
    pub fn as_it_was(path: &Path, history: &History) -> Result<Baseline, BaselineError> {
        let is_deleted = !path.exists() && history.has_changed(path);
        let now = if is_deleted { Baseline::new(path) } else { Baseline::load(path) }?;
        let before = match Baseline::read(path, history.read(path)) {
            Err(BaselineError::Unreadable(_, error)) if error.kind() == io::ErrorKind::NotFound => Baseline::new(path),
            // The change may be what repairs it.
            Err(BaselineError::NotABaseline(_) | BaselineError::Entry(..)) => Baseline::new(path),
            before => before,
        }?;
        let has_changed = |known: &KnownFinding| history.has_changed(&now.folder.join(on_disk(&known.file)));
        Ok(Baseline {
            may_be_stale: Some(now.allowances.keys().filter(|it| has_changed(it)).cloned().collect()),
            ..before
        })
    }

    /// What can be read of a baseline that is about to be written again, as after a merge conflict.
    pub fn salvage(path: &Path) -> Result<Baseline, BaselineError> {
        let mut baseline = Baseline::new(path)?;
        match path.is_file().then(|| file::read(path, std::fs::read(path))) {
            None | Some(Err(BaselineError::NotABaseline(_))) => {}
            Some(entries) => entries?.into_iter().flatten().for_each(|entry| baseline.learn(entry)),
        }
        Ok(baseline)
    }

    fn learn(&mut self, BaselineEntry { finding, allowance }: BaselineEntry) {
        self.named.extend([&finding.file].into_iter().chain(&allowance.of).map(|file| on_disk(file).to_owned()));
        for trace in finding.traces() {
            let own = (trace.clone(), finding.file.clone(), finding.fingerprint.clone());
            self.own_traces.entry(own).or_default().push(finding.clone());
            self.traces.entry(trace).or_default().push_back(finding.clone());
        }
        self.allow(finding, allowance);
    }

    fn allow(&mut self, finding: KnownFinding, allowance: Allowance) {
        let known = self.allowances.entry(finding).or_default();
        *known = Allowance { count: known.count.saturating_add(allowance.count), ..allowance };
    }

    /// A file outside the baseline's folder goes by its name as given.
    fn file(&self, name: &str) -> String {
        relative_name(name, &self.folder, &self.here).unwrap_or_else(|| name.trim_start_matches("./").to_owned())
    }

    /// Where a file of the baseline is now, if it exists.
    fn find(&self, file: &str) -> Option<PathBuf> {
        [self.folder.join(file), PathBuf::from(file)].into_iter().find(|path| path.exists())
    }

    fn key(&self, name: &str, game: Option<&GameId>, finding: &Located) -> KnownFinding {
        let fault = KnownFault {
            code: finding.code.name().to_owned(),
            move_number: finding.move_number,
            point: finding.point.clone(),
            in_variation: finding.variation.is_some(),
            subject: finding.subject.clone(),
        };
        KnownFinding { file: self.file(name), fault, fingerprint: game.cloned() }
    }

    fn duplicate_key(&self, record: &DuplicateRecord) -> KnownFinding {
        let fault = KnownFault { code: Code::DuplicateGame.name().to_owned(), ..KnownFault::default() };
        KnownFinding { file: self.file(&record.name), fault, fingerprint: Some(record.game.clone()) }
    }

    pub fn add(&mut self, name: &str, game: Option<&GameId>, finding: &Located) {
        self.allow(self.key(name, game, finding), Allowance { count: 1, ..Allowance::default() });
    }

    /// Takes the known findings out of those of one game. Each entry excuses only as many as it counts.
    pub fn excuse(&mut self, name: &str, game: Option<&GameId>, findings: &mut Vec<Located>) {
        let file = self.file(on_disk(name));
        if self.named.contains(&file) {
            let stops_reading = |finding: &Located| {
                use Code::{ArchiveLimit, CorruptArchive, GameTooLarge, UnreadableFile};
                matches!(finding.code, UnreadableFile | CorruptArchive | ArchiveLimit | GameTooLarge)
            };
            *self.read.entry(file).or_insert(true) &= !findings.iter().any(stops_reading);
        }
        findings.retain(|finding| !self.take_exact(&self.key(name, game, finding)));
        findings.retain(|finding| !self.take_changed(&self.key(name, game, finding)));
    }

    /// For each record of one game, whether it is known to be a duplicate.
    /// The finding may fall on any of them, so all are known if all but one have an entry.
    pub fn excuse_duplicates(&mut self, records: &[DuplicateRecord]) -> Vec<bool> {
        let has_entry = self.take_duplicates(records);
        let is_known = has_entry.iter().filter(|&&has_entry| !has_entry).count() <= 1;
        has_entry.into_iter().map(|has_entry| has_entry || is_known).collect()
    }

    /// Gives all but one record of a game an entry. Those that have one in `old` keep it.
    pub fn add_duplicates(&mut self, records: &[DuplicateRecord], old: &mut Baseline) {
        let has_entry = old.take_duplicates(records);
        let Some(spared) = (0..records.len()).min_by_key(|&index| (has_entry[index], !records[index].is_kept)) else {
            return;
        };
        let similar = records.iter().any(|record| record.is_similar);
        let allowance = Allowance { of: Some(self.file(&records[spared].name)), similar, count: 1 };
        for index in (0..records.len()).filter(|&index| index != spared) {
            self.allow(self.duplicate_key(&records[index]), allowance.clone());
        }
    }

    fn take_duplicates(&mut self, records: &[DuplicateRecord]) -> Vec<bool> {
        let keys: Vec<_> = records.iter().map(|record| self.duplicate_key(record)).collect();
        let is_exact: Vec<_> = keys.iter().map(|key| self.take_exact(key)).collect();
        keys.iter().zip(is_exact).map(|(key, is_exact)| is_exact || self.take_changed(key)).collect()
    }

    fn take_exact(&mut self, key: &KnownFinding) -> bool {
        self.take(key) || self.take(&KnownFinding { fingerprint: None, ..key.clone() })
    }

    fn take(&mut self, key: &KnownFinding) -> bool {
        self.allowances.get_mut(key).filter(|left| left.count > 0).map(|left| left.count -= 1).is_some()
    }

    fn take_changed(&mut self, key: &KnownFinding) -> bool {
        let of_any_game = key.fingerprint.as_ref().map(|_| KnownFinding { fingerprint: None, ..key.clone() }.traces());
        key.traces().into_iter().chain(of_any_game.unwrap_or_default()).any(|trace| self.take_traced(key, trace))
    }

    /// An entry is only free for another file or game once its own game has left its own file.
    /// So a copy of a faulty game is a new fault.
    fn take_traced(&mut self, found: &KnownFinding, trace: Trace) -> bool {
        let own = (trace.clone(), found.file.clone(), found.fingerprint.clone());
        while let Some(entry) = self.own_traces.get(&own).and_then(|entries| entries.last().cloned()) {
            if self.take(&entry) {
                return true;
            }
            self.own_traces.get_mut(&own).and_then(Vec::pop);
        }
        // An entry that is spent or in its place stays so, and is not looked at again.
        while let Some(entry) = self.traces.get(&trace).and_then(|entries| entries.front().cloned()) {
            if self.allowances[&entry].count > 0 && !self.is_in_place(&entry) {
                return self.take(&entry);
            }
            self.traces.get_mut(&trace).and_then(VecDeque::pop_front);
        }
        false
    }

    fn is_in_place(&mut self, key: &KnownFinding) -> bool {
        let Some(game) = &key.fingerprint else { return false };
        let file = on_disk(&key.file);
        if !self.games_now.contains_key(file) {
            let games = self.find(file).map(|path| games::games_in(&path)).unwrap_or_default();
            self.games_now.insert(file.to_owned(), games);
        }
        self.games_now[file].contains(&(key.file[file.len()..].to_owned(), game.clone()))
    }

    /// The entries that the run looked for and did not find.
    pub fn stale(&self, run: &Coverage<'_>) -> Vec<&KnownFinding> {
        let left = self.allowances.iter().filter(|(_, left)| left.count > 0);
        let left = left.filter(|(known, _)| self.may_be_stale.as_ref().is_none_or(|entries| entries.contains(known)));
        left.filter(|(known, left)| self.was_looked_for(known, left, run)).map(|(known, _)| known).collect()
    }

    /// Takes over the entries of `old` that the run did not look for, and returns how many findings they count.
    pub fn keep_unchecked(&mut self, old: &Baseline, run: &Coverage<'_>) -> u64 {
        let left =
            old.allowances.iter().filter(|(known, left)| left.count > 0 && !old.was_looked_for(known, left, run));
        let mut kept = 0;
        for (known, left) in left {
            self.allow(known.clone(), left.clone());
            kept += left.count;
        }
        kept
    }

    pub fn write(self, out: &mut impl Write) -> io::Result<()> {
        file::write(self.allowances.into_iter().map(|(finding, allowance)| BaselineEntry { finding, allowance }), out)
    }
}
