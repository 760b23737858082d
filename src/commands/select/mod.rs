//! Copies the games of a corpus that are wanted, and accounts for the others.

mod choice;
mod naming;
mod problems;

use choice::{Choice, Completions};
pub use naming::parse_template;

use std::path::PathBuf;

use crate::corpus::duplicates::{Duplicates, Member};
use crate::corpus::output::{NameTemplate, OldReview, Replaces, Target};
use crate::corpus::{Admission, Comparer, Corpus, RejectRow, RunError, RunTotals};
use crate::game::GameView;
use crate::record::diagnostic::Severity;
use crate::record::diagnostic::text::game_name;

/// More would drown the summary; the table of rejects has them all.
const MOST_WARNINGS: u64 = 10;

/// What [`select`] does beyond the filter and the duplicates of the corpus.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct SelectOptions {
    /// A file or a folder.
    pub target: Target,
    /// A file of the same name is replaced, whatever it holds.
    pub overwrites: bool,
    /// In a folder, each game gets a file of its own with such a name.
    pub name: Option<NameTemplate>,
    /// Games with errors are left out.
    pub only_valid: bool,
    /// The games are repaired, as by [`fix`](crate::fix).
    pub fixes: bool,
    /// Only the main lines are written.
    pub drops_variations: bool,
    /// The games of these archives are left out, and no file is replaced.
    pub not_in: Vec<PathBuf>,
    /// A kept record's empty header fields are filled in where its duplicates agree.
    pub fills_headers: bool,
    /// In place of a game, each of its [mistakes](crate::Game::mistakes) is written as a problem. If the filter asks
    /// for players, only their own.
    pub writes_mistakes: bool,
}

/// What [`select`] did.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct SelectSummary {
    /// The games that were read.
    pub totals: RunTotals,
    /// Those that were written.
    pub kept: u64,
    /// Those among them whose header was filled in.
    pub completed: u64,
    /// Those that an archive already had.
    pub archived: u64,
    /// Those that were left out with commentary that the kept record lacks.
    pub with_commentary: u64,
    /// The files of the output folder that stay beside the new ones, for they have something that those lack.
    pub kept_files: u64,
    /// The problems that were written.
    pub problems: u64,
    /// The mistakes that gave none, for their record does not say what the engine would have played.
    pub unanswered: u64,
}

/// What the first pass over the input found.
struct Compared {
    duplicates: Duplicates,
    /// For each game that was admitted, whether it is in another shard or split.
    is_elsewhere: Vec<bool>,
    /// How many of those games lie behind the second pass.
    reached: usize,
}

/// Writes the games that are wanted, and gives `reject` the reason for each of the others.
///
/// # Errors
///
/// If the options contradict each other, or the target cannot be written, or the run as a whole fails, or `reject` does.
pub fn select(
    corpus: &Corpus,
    options: &SelectOptions,
    mut reject: impl FnMut(&RejectRow<'_>) -> Result<(), RunError>,
) -> Result<SelectSummary, RunError> {
    if options.fills_headers && !corpus.is_unique {
        return Err(RunError::refused("headers are filled in from duplicates, so the corpus must be unique"));
    }
    if options.name.is_some() && options.target.folder().is_none() {
        return Err(RunError::refused("games can only be named in a folder"));
    }
    if options.writes_mistakes && (options.fixes || options.drops_variations || options.fills_headers) {
        return Err(RunError::refused("problems are written anew, so nothing can be repaired, left out or filled in"));
    }
    let mut corpus = corpus.writing(options.target.file())?.describing(Severity::Warning);
    // The duplicates are found here, for each needs its reason.
    let is_unique = std::mem::take(&mut corpus.is_unique);
    let has_archive = !options.not_in.is_empty();
    let replaces = match options.overwrites {
        true => Replaces::Always,
        false if has_archive && options.target.folder().is_some() => Replaces::Never,
        false => Replaces::WithoutLoss(OldReview::YieldsToDeeper),
    };
    let mut destination = (corpus.destination(&options.target, replaces)?)
        .ok_or_else(|| RunError::refused("the games that are selected need a file or a folder to go to"))?;
    let mut completions = Completions::new();
    let mut compared =
        (is_unique || has_archive).then(|| compare(&mut corpus, options, &mut completions)).transpose()?;

    let add = |game: &GameView<'_>, admission, choices: &mut Vec<Choice>| {
        choices.push(options.choose(game, admission, &completions, corpus.filter()));
    };
    let mut summary = SelectSummary::default();
    let mut duplicates = 0;
    summary.totals = corpus.fold_all(add, |choices| {
        for choice in choices {
            let compared = compared.as_mut().filter(|_| choice.is_admitted);
            let rival = compared.map(|compared| compared.next_rival(is_unique)).transpose()?.flatten();
            summary.unanswered += if rival.is_none() { choice.unanswered } else { 0 };
            match (rival, choice.game) {
                (Some([member, kept]), _) => {
                    duplicates += 1;
                    summary.archived += u64::from(kept.is_archived());
                    if member.has_commentary_beyond(&kept) {
                        summary.with_commentary += 1;
                        if summary.with_commentary <= MOST_WARNINGS {
                            corpus.warn(commentary_warning(&member, &kept));
                        }
                    }
                    reject(&RejectRow::duplicate(&member, &kept))?;
                }
                (None, Err((reason, detail))) => {
                    reject(&RejectRow::new(&choice.source.name, choice.number, reason, detail))?
                }
                (None, Ok(selected)) => {
                    for (written, name) in selected.files {
                        destination.write_named(written, name.as_ref())?;
                        summary.problems += u64::from(options.writes_mistakes);
                    }
                    summary.kept += 1;
                    summary.completed += u64::from(selected.is_completed);
                }
            }
        }
        Ok(())
    })?;
    if compared.is_some_and(|compared| compared.next_game().is_some()) {
        return Err(RunError::input_changed());
    }
    summary.totals.duplicates = duplicates;
    summary.kept_files = corpus.finish(destination, summary.totals)?;
    Ok(summary)
}

fn compare(corpus: &mut Corpus, options: &SelectOptions, completions: &mut Completions) -> Result<Compared, RunError> {
    // What is excluded from the input is still in the archive.
    let archive = corpus.beside(&options.not_in, Vec::new())?;
    let mut comparer = Comparer::ahead_of(corpus, true)?;
    comparer.read(corpus, &|game| options.admit(game, Admission::Taken).is_ok())?;
    comparer.read_archive(corpus, &archive, &|_| true)?;
    let is_elsewhere = comparer.is_elsewhere().to_vec();
    let (mut duplicates, ids) = comparer.finish()?;
    if options.fills_headers {
        for group in duplicates.groups().iter() {
            let kept = group.clone().find(|&game| duplicates.kept_for(game) == game);
            if let Some(kept) = kept.filter(|&kept| kept < ids.len()) {
                completions.insert(ids[kept], duplicates.completions(kept, group)?);
            }
        }
    }
    Ok(Compared { duplicates, is_elsewhere, reached: 0 })
}

impl Compared {
    /// The number of the next game that the second pass should admit.
    fn next_game(&self) -> Option<usize> {
        (self.reached..self.is_elsewhere.len()).find(|&game| !self.is_elsewhere[game])
    }

    /// If the next admitted game is to be left out: its record, and the one that is kept for it.
    fn next_rival(&mut self, is_unique: bool) -> Result<Option<[Member; 2]>, RunError> {
        let game = self.next_game().ok_or_else(RunError::input_changed)?;
        self.reached = game + 1;
        let kept = self.duplicates.kept_for(game);
        let is_archived = kept >= self.is_elsewhere.len();
        if kept == game || !(is_unique || is_archived) {
            return Ok(None);
        }
        Ok(Some([self.duplicates.member(game)?, self.duplicates.member(kept)?]))
    }
}

fn commentary_warning(dropped: &Member, kept: &Member) -> String {
    let [dropped, kept] = [dropped, kept].map(|member| game_name(&member.description.file, member.description.game));
    format!("{dropped} is left out, but has commentary that {kept} lacks")
}
