//! The page of `validate`: what must be done, and to which games.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use serde::Serialize;

use super::room::Room;
use super::{About, GameLabel, render};
use crate::cli::report::findings::{NextStep, is_illegal_in_main_line, next_steps};
use crate::cli::report::mend::draw_fault;
use crate::commands::mend::Diagnosed;
use crate::commands::validate::{CheckedGame, ValidationSummary};
use crate::game::Located;
use crate::record::diagnostic::text::{Counted, grouped, harmless};
use crate::record::diagnostic::{Code, Remedy, Severity, Verdict};
use crate::record::raw::with_slashes;

/// With these the page stays under 2 MB.
const BYTES_OF_BOARDS: usize = 950_000;
const BYTES_OF_ERRORS: usize = 350_000;
const BYTES_OF_WARNINGS: usize = 450_000;
/// More would not fit, and each takes `mend` a moment.
const MOST_DRAWN: usize = 150;
/// Of one kind from one source.
const MOST_LISTED: usize = 50;
/// From so many games on, a warning is a habit of their source.
const FEWEST_SHARING: u64 = 5;

#[derive(Clone, Serialize)]
struct Fault {
    game: GameLabel,
    code: &'static str,
    message: String,
    remedy: &'static str,
}

#[derive(Serialize)]
struct IllegalGame {
    game: GameLabel,
    code: &'static str,
    is_faithful: bool,
    board: String,
    legend: String,
    fault: String,
    proposal: String,
    confidence: Option<&'static str>,
}

/// The games of one source that have one kind of warning.
struct Warned {
    games: u64,
    first: Vec<Fault>,
    has_one_message: bool,
}

#[derive(Serialize)]
struct SharedWarning {
    games: String,
    source: Option<&'static str>,
    summary: &'static str,
    example: Fault,
}

pub struct FaultsPage {
    /// A message may name another file, and a page must not give these away with it.
    folders: Vec<String>,
    /// The games to draw, with their rows in case there is no room for that.
    illegal: BTreeMap<(String, u32), Fault>,
    drawn: Room<IllegalGame>,
    errors: BTreeMap<Remedy, Room<Fault>>,
    warnings: BTreeMap<(Remedy, Code, Option<&'static str>), Warned>,
}

#[derive(Serialize)]
struct Page {
    about: About,
    verdicts: Vec<(&'static str, String)>,
    steps: Vec<NextStep>,
    drawn: Room<IllegalGame>,
    errors: Room<Fault>,
    shared: Vec<SharedWarning>,
    warnings: Room<Fault>,
    notes: Option<String>,
}

impl Warned {
    fn add(&mut self, fault: Fault) {
        let words = |fault: &Fault| fault.message.split_once(": ").map(|(_, words)| words.to_owned());
        self.has_one_message &= self.first.first().is_none_or(|first| words(first) == words(&fault));
        self.games += 1;
        self.first.extend(Some(fault).filter(|_| self.first.len() < MOST_LISTED));
    }
}

impl FaultsPage {
    /// `inputs` are the files and folders that the run reads.
    pub fn new<'a>(inputs: impl Iterator<Item = &'a PathBuf>) -> FaultsPage {
        let folders = inputs.filter_map(|path| if path.is_dir() { Some(path.as_path()) } else { path.parent() });
        let folders = folders.filter(|folder| folder.components().count() > 1);
        let folders = folders.map(|folder| with_slashes(folder.join("").display().to_string())).collect();
        let drawn = Room::of(BYTES_OF_BOARDS);
        FaultsPage { folders, illegal: BTreeMap::new(), drawn, errors: BTreeMap::new(), warnings: BTreeMap::new() }
    }

    fn without_folders(&self, message: &str) -> String {
        harmless(&self.folders.iter().fold(message.to_owned(), |text, folder| text.replace(folder, ""))).into_owned()
    }

    fn fault(&self, game: &CheckedGame, finding: &Located) -> Fault {
        let at_move = finding.move_number.map(|number| format!(", move {number}")).unwrap_or_default();
        Fault {
            game: GameLabel::new(&game.source, game.number, &game.heading.players, [game.heading.date.as_deref()]),
            code: finding.code.name(),
            message: format!("Line {}{at_move}: {}", finding.origin.line, self.without_folders(&finding.message)),
            remedy: finding.remedy.name(),
        }
    }

    pub fn add(&mut self, game: &CheckedGame) {
        let illegal = game.findings.iter().find(|finding| is_illegal_in_main_line(finding));
        let illegal = illegal.filter(|_| self.illegal.len() < MOST_DRAWN);
        if let Some(first) = illegal {
            self.illegal.insert((game.file().to_owned(), game.number), self.fault(game, first));
        }
        let mut seen = HashSet::from([Code::TooManyFindings]);
        let is_drawn = |finding: &Located| illegal.is_some() && is_illegal_in_main_line(finding);
        for finding in game.findings.iter().filter(|finding| !is_drawn(finding) && seen.insert(finding.code)) {
            let source = game.heading.source.map(|source| source.name());
            let none = || Warned { games: 0, first: Vec::new(), has_one_message: true };
            match finding.severity {
                Severity::Error => self.add_error(finding.remedy, self.fault(game, finding)),
                Severity::Warning => {
                    let fault = self.fault(game, finding);
                    let warned = self.warnings.entry((finding.remedy, finding.code, source)).or_insert_with(none);
                    warned.add(fault);
                }
                Severity::Note => {}
            }
        }
    }

    fn add_error(&mut self, remedy: Remedy, fault: Fault) {
        self.errors.entry(remedy).or_insert_with(|| Room::of(BYTES_OF_ERRORS)).add(fault);
    }

    /// The games whose illegal moves are to be drawn, by their files and numbers.
    pub fn games_to_draw(&self) -> HashSet<(String, u32)> {
        self.illegal.keys().cloned().collect()
    }

    /// On any thread.
    pub fn draw(diagnosed: &Diagnosed<'_>) -> DrawnFault {
        let (drawing, legend) = draw_fault(diagnosed);
        let best = &diagnosed.diagnosis.proposals[0];
        let raw = diagnosed.game.raw;
        let game = IllegalGame {
            game: GameLabel::of(diagnosed.game),
            code: "",
            is_faithful: false,
            board: drawing.to_inline_svg(),
            legend,
            fault: harmless(&diagnosed.diagnosis.fault).into_owned(),
            proposal: best.message.clone(),
            confidence: best.confidence.map(|confidence| confidence.name()),
        };
        DrawnFault((raw.source.name.clone(), raw.number), game)
    }

    pub fn add_drawn(&mut self, DrawnFault(place, game): DrawnFault) {
        let Some(&Fault { code, remedy, .. }) = self.illegal.get(&place) else { return };
        let proposal = self.without_folders(&game.proposal);
        if self
            .drawn
            .offer(IllegalGame { code, is_faithful: remedy == Remedy::None.name(), proposal, ..game })
            .is_none()
        {
            self.illegal.remove(&place);
        }
    }

    /// `paths` are the inputs as a shell takes them.
    pub fn render(
        mut self,
        about: About,
        summary: &ValidationSummary,
        paths: &str,
    ) -> Result<String, minijinja::Error> {
        self.drawn.items.sort_by_key(|game| game.is_faithful);
        let mut errors = Room::of(BYTES_OF_ERRORS);
        self.illegal.into_values().for_each(|fault| errors.add(fault));
        for room in self.errors.into_values() {
            room.items.into_iter().for_each(|fault| errors.add(fault));
            errors.left_out += room.left_out;
        }
        let mut kinds: Vec<_> = self.warnings.into_iter().collect();
        // The rare ones are the likeliest to be mistakes.
        kinds.sort_by_key(|((remedy, ..), warned)| (*remedy, warned.games));
        let (mut shared, mut warnings) = (Vec::new(), Room::of(BYTES_OF_WARNINGS));
        for ((remedy, code, source), Warned { games, mut first, has_one_message }) in kinds {
            if games >= FEWEST_SHARING && (remedy != Remedy::Edit || has_one_message) {
                let example = first.swap_remove(0);
                shared.push((games, SharedWarning { games: grouped(games), source, summary: code.summary(), example }));
            } else {
                warnings.left_out += games - first.len() as u64;
                first.into_iter().for_each(|fault| warnings.add(fault));
            }
        }
        shared.sort_by_key(|&(games, _)| Reverse(games));

        let verdicts = [
            ("valid", summary.games_with(Verdict::Valid)),
            ("with warnings", summary.games_with(Verdict::Warning)),
            ("invalid", summary.games_with(Verdict::Invalid)),
            ("unreadable", summary.games_with(Verdict::Unreadable)),
        ];
        let excused = (summary.excused_games > 0).then_some(("excused by the baseline", summary.excused_games));
        let notes = summary.findings.iter().filter(|((severity, _), _)| *severity == Severity::Note);
        let notes: u64 = notes.map(|(_, count)| count).sum();
        let page = Page {
            about,
            verdicts: verdicts.into_iter().chain(excused).map(|(name, games)| (name, grouped(games))).collect(),
            steps: next_steps(summary, paths),
            drawn: self.drawn,
            errors,
            shared: shared.into_iter().map(|(_, line)| line).collect(),
            warnings,
            notes: (notes > 0).then(|| Counted(notes, "note").to_string()),
        };
        render(include_str!("faults.html"), &page)
    }
}

/// A game's illegal move on its board, and where the game is.
pub struct DrawnFault((String, u32), IllegalGame);
