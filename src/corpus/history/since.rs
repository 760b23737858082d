//! A corpus of just the files that have changed, and the same files as they were.

use std::collections::{BTreeSet, HashSet};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::{Entry, History};
use crate::corpus::config::Config;
use crate::corpus::input::{Flow, Globs, HeldFile, Inputs, is_readable_name, wildcard, with_wildcards_expanded};
use crate::corpus::{Corpus, CorpusOptions, RunError, players};
use crate::record::raw::InputFile;

/// What a corpus knows of the revision that it is compared with.
#[derive(Clone)]
pub struct Since {
    pub revision: String,
    pub history: Arc<History>,
    /// Also those that are gone.
    paths: Vec<PathBuf>,
    /// The corpus under the configuration that the revision had, if that was another.
    earlier: Option<Arc<Corpus>>,
}

/// A wildcard stands for what has been deleted too, or its loss would pass unseen.
fn matches_then_or_now(path: &PathBuf, history: &History) -> Vec<PathBuf> {
    let mut found = with_wildcards_expanded(std::slice::from_ref(path));
    let Some((folder, is_match)) = wildcard(path) else { return found };
    let is_here = folder == Path::new("");
    let mut gone = BTreeSet::new();
    for (_, name, _) in history.changed_below(if is_here { Path::new(".") } else { folder }) {
        let name = name.strip_prefix(".").ok().filter(|_| is_here).unwrap_or(&name);
        gone.extend(name.ancestors().find(|name| is_match(name) && !name.exists()).map(Path::to_owned));
    }
    // With no match at all it stays, and is reported as missing.
    found.retain(|name| name != path || gone.is_empty());
    found.into_iter().chain(gone).collect()
}

impl Corpus {
    pub(in crate::corpus) fn open_since(mut options: CorpusOptions, revision: String) -> Result<Corpus, RunError> {
        let history = History::open(options.paths.first().map_or(Path::new("."), PathBuf::as_path), &revision)?;
        let paths: Vec<_> = options.paths.iter().flat_map(|path| matches_then_or_now(path, &history)).collect();
        let was_deleted = |path: &PathBuf| !path.exists() && history.changed_below(path).next().is_some();
        options.paths = paths.iter().filter(|path| !was_deleted(path)).cloned().collect();
        let excludes = (!options.exclude.is_empty()).then(|| Globs::new(&options.exclude, None)).transpose()?;
        // A configuration that cannot be read has guarded nothing, and the change may be what repairs it.
        let earlier = Config::load_through(&options.config, &|path| history.read(path)).ok();
        let source_now = Config::load(&options.config)?.source;

        let mut corpus = Corpus::open(CorpusOptions { allows_empty: true, ..options })?;
        corpus.make_repeatable()?;
        let earlier = earlier.filter(|earlier| earlier.source != source_now);
        // What is excluded now may not have been before.
        let excluded =
            if earlier.is_some() { Vec::from_iter(excludes.clone()) } else { corpus.inputs().excludes.clone() };
        let files = changed_files(&history, Inputs { excludes: excluded, ..corpus.inputs().clone() })?;
        corpus.batch.inputs.only = Some(Arc::new(files));
        let since = Since { revision, history: Arc::new(history), paths, earlier: None };
        corpus.since = Some(since.clone());
        let earlier = earlier.map(|config| Arc::new(corpus.under(config, excludes, &since.history)));
        Ok(Corpus { since: Some(Since { earlier, ..since }), ..corpus })
    }

    /// The same files under an earlier configuration. A change may add a player, so the players are today's.
    fn under(&self, config: Config, excludes: Option<Globs>, history: &History) -> Corpus {
        let mut corpus = self.clone();
        let old_players = || players::read(&history.read(config.players.as_ref()?).ok()?).ok().map(Arc::new);
        let aliases = self.profiles().usual.aliases.clone().or_else(old_players);
        corpus.batch.profiles = self.profiles().under(&config.layer, config.overrides, aliases);
        corpus.batch.inputs.excludes = excludes.into_iter().chain(config.exclude).collect();
        corpus.batch.inputs.skipped = Default::default();
        corpus.fail_on = config.fail_on.unwrap_or(Corpus::USUAL_FAIL_ON);
        Corpus { baseline: config.baseline, gate: config.gate, ..corpus }
    }

    /// The same games under the configuration of the revision, if that has changed since.
    pub(crate) fn as_configured_before(&self) -> Option<&Corpus> {
        self.since.as_ref()?.earlier.as_deref()
    }

    /// Sets the least severity that fails a check, whatever a configuration says or said.
    pub(crate) fn set_fail_on(&mut self, fail_on: Option<crate::record::diagnostic::Severity>) {
        self.fail_on = fail_on;
        if let Some(earlier) = self.since.as_mut().and_then(|since| since.earlier.as_mut()) {
            Arc::make_mut(earlier).fail_on = fail_on;
        }
    }

    /// For a corpus with [`since`](CorpusOptions::since), the files that have changed or gone, as they were then.
    ///
    /// # Errors
    ///
    /// If it has no revision, or git cannot give the files.
    pub fn before(&self) -> Result<Corpus, RunError> {
        let Some(Since { history, paths, .. }) = &self.since else {
            return Err(RunError::refused("the corpus is not compared with a revision"));
        };
        let mut corpus = self.as_configured_before().unwrap_or(self).clone();
        let mut files: Vec<(PathBuf, PathBuf)> = Vec::new();
        for path in paths {
            let is_below_here = path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
            let from = if is_below_here { 0 } else { path.as_os_str().len() + 1 };
            for (place, name, entry) in history.changed_below(path) {
                let is_read =
                    name == *path || name.file_name().is_some_and(|it| is_readable_name(it.as_encoded_bytes()));
                match entry {
                    _ if corpus.inputs().is_excluded(&name.to_string_lossy(), from) => {}
                    Entry::File(_) if is_read => files.push((place.clone(), name)),
                    Entry::Submodule => {
                        self.warn(format_args!("{} is a submodule, and what it had is not compared", name.display()))
                    }
                    _ => {}
                }
            }
        }
        // A link that has stayed as it was may lead to a file that has not.
        let known: HashSet<_> = files.iter().map(|(_, name)| name.clone()).collect();
        let mut linked: Vec<_> = self.inputs().only.iter().flat_map(|only| only.difference(&known)).collect();
        linked.sort();
        for name in linked {
            let is_old_link = |place: &Path| !history.changed.contains(place) && history.entries.contains_key(place);
            let named = std::path::absolute(name).ok().and_then(|name| history.inside(&name));
            let target = name.canonicalize().ok().and_then(|real| history.inside(&real));
            files.extend(
                target.filter(|_| named.is_some_and(|it| it.ancestors().any(is_old_link))).zip(Some(name.clone())),
            );
        }
        let (places, names): (Vec<_>, Vec<_>) = files.into_iter().unzip();
        let held = |(name, bytes): (PathBuf, Option<Vec<u8>>)| {
            Some(Arc::new(HeldFile { source: InputFile::new(name, 0), number: None, bytes: bytes? }))
        };
        let held = names.into_iter().zip(history.contents(&places)?).filter_map(held).collect();
        let Inputs { excludes, damaged, .. } = corpus.batch.inputs;
        corpus.batch.inputs = Inputs { held, excludes, damaged, ..Inputs::default() };
        Ok(Corpus { since: None, ..corpus })
    }
}

/// What git ignores is left out, unless it is named.
fn changed_files(history: &History, inputs: Inputs) -> Result<HashSet<PathBuf>, RunError> {
    let inputs = Inputs { skipped: Default::default(), ..inputs };
    let is_wanted = |path: &&PathBuf| history.is_ignored(path);
    let named: Vec<_> = inputs.paths.iter().filter(is_wanted).collect();
    let mut files = HashSet::new();
    inputs.walk(&mut |file| {
        let is_left_out = || history.is_ignored(&file.path) && !named.iter().any(|path| file.path.starts_with(path));
        if !history.is_unchanged(&file.path) && !is_left_out() {
            files.insert(file.path);
        }
        Flow::Continue(())
    })?;
    Ok(files)
}
