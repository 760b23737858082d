//! Findings, and the collector that every layer reports into.

use std::fmt;

use super::Code;
use crate::go::Point;

/// At most this many findings of one game are listed.
const MOST_LISTED: usize = 100;

/// How serious a finding is.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize, strum::IntoStaticStr,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Severity {
    /// Off the standard, but the meaning is certain.
    Note,
    /// Suspicious, inconsistent or guessed.
    Warning,
    /// The record is damaged, or its main line breaks the rules.
    Error,
}

impl Severity {
    /// The word that reports use for it.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// What a game's findings add up to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Verdict {
    /// Notes at most.
    Valid,
    /// Warnings, but no error.
    Warning,
    /// At least one error.
    Invalid,
    /// There is no game to judge.
    Unreadable,
}

impl Verdict {
    /// The word that reports use for it.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The verdict on a readable game.
    pub(crate) fn from_worst(worst: Option<Severity>) -> Verdict {
        match worst {
            Some(Severity::Error) => Verdict::Invalid,
            Some(Severity::Warning) => Verdict::Warning,
            Some(Severity::Note) | None => Verdict::Valid,
        }
    }
}

/// What the user wants done with a code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Level {
    Default,
    Off,
    Fixed(Severity),
}

/// The level of every code.
#[derive(Clone, Copy, Debug)]
pub struct Levels(pub [Level; Code::COUNT]);

impl Default for Levels {
    fn default() -> Levels {
        Levels([Level::Default; Code::COUNT])
    }
}

impl Levels {
    /// Makes every departure from FF[4] that is not turned off an error.
    pub fn make_strict(&mut self) {
        for (code, level) in Code::ALL.iter().zip(&mut self.0) {
            if code.departs_from_standard() && *level != Level::Off {
                *level = Level::Fixed(Severity::Error);
            }
        }
    }

    /// `None` if the code is turned off.
    pub fn resolve(&self, code: Code, usual: Severity) -> Option<Severity> {
        match self.0[code as usize] {
            Level::Default => Some(usual),
            Level::Off => None,
            Level::Fixed(severity) => Some(severity),
        }
    }
}

/// Where in a game a finding is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// In the decoded text.
    pub offset: u32,
    pub move_number: Option<u32>,
    pub point: Option<Point>,
}

impl From<u32> for Place {
    fn from(offset: u32) -> Place {
        Place { offset, ..Place::default() }
    }
}

#[derive(Clone, Debug)]
pub struct RawFinding {
    pub code: Code,
    pub severity: Severity,
    pub place: Place,
    /// Empty when nobody will read it.
    pub message: String,
    /// The property that is missing, which has no place to be known by.
    pub missing: Option<String>,
}

/// The findings of one game. It is reused from game to game.
#[derive(Clone, Debug)]
pub struct Findings {
    levels: Levels,
    /// Messages are only formatted at or above this severity.
    described_from: Option<Severity>,
    counts: [u32; 3],
    raised: u64,
    /// A bit for each code that this game has raised, listed or not.
    codes: u128,
    listed: Vec<RawFinding>,
}

impl Findings {
    pub fn new(described_from: Option<Severity>) -> Findings {
        Findings { levels: Levels::default(), described_from, counts: [0; 3], raised: 0, codes: 0, listed: Vec::new() }
    }

    pub fn start_game(&mut self, levels: &Levels) {
        self.levels = *levels;
        self.counts = [0; 3];
        self.codes = 0;
        self.listed.clear();
    }

    pub fn add(&mut self, code: Code, place: impl Into<Place>, message: fmt::Arguments<'_>) {
        self.add_as(code.severity(), code, place, message);
    }

    /// For the cases that a code's help names as more or less severe than usual.
    pub fn add_as(&mut self, usual: Severity, code: Code, place: impl Into<Place>, message: fmt::Arguments<'_>) {
        self.record(usual, code, place.into(), None, message);
    }

    pub fn add_missing(&mut self, property: &str, place: impl Into<Place>) {
        let code = Code::MissingProperty;
        self.record(code.severity(), code, place.into(), Some(property), format_args!("{property} is required"));
    }

    #[cold]
    fn record(
        &mut self,
        usual: Severity,
        code: Code,
        place: Place,
        missing: Option<&str>,
        message: fmt::Arguments<'_>,
    ) {
        const { assert!(Code::COUNT <= u128::BITS as usize) };
        self.raised += 1;
        self.codes |= 1 << code as u32;
        let Some(severity) = self.levels.resolve(code, usual) else { return };
        self.counts[severity as usize] += 1;
        // Each severity has its own allowance, so that early notes cannot crowd out a late error.
        if self.count(severity) as usize <= MOST_LISTED {
            let described = self.described_from.is_some_and(|least| severity >= least);
            let message = if described { fmt::format(message) } else { String::new() };
            self.listed.push(RawFinding { code, severity, place, message, missing: missing.map(str::to_owned) });
        }
    }

    /// Puts the findings in file order and applies the limit.
    pub fn finish_game(&mut self) {
        let unlisted = (self.counts.iter().sum::<u32>() as usize).saturating_sub(MOST_LISTED);
        if unlisted > 0 {
            self.listed.sort_by_key(|finding| (std::cmp::Reverse(finding.severity), finding.place.offset));
            self.listed.truncate(MOST_LISTED);
        }
        self.listed.sort_by_key(|finding| finding.place.offset);
        if unlisted > 0 {
            let listed = |severity| self.listed.iter().filter(|finding| finding.severity == severity).count() as u32;
            let worst = self.worst_where(|severity| self.count(severity) > listed(severity));
            self.listed.push(RawFinding {
                code: Code::TooManyFindings,
                severity: worst.unwrap_or(Severity::Note),
                place: self.listed.last().map_or(0, |last| last.place.offset).into(),
                message: format!("{unlisted} more findings in this game are not listed"),
                missing: None,
            });
        }
    }

    pub fn levels(&self) -> Levels {
        self.levels
    }

    /// Every finding so far in any game, even those that are turned off.
    pub fn raised(&self) -> u64 {
        self.raised
    }

    /// Those of this game, even if they are turned off or past the limit.
    pub fn codes(&self) -> impl Iterator<Item = Code> {
        Code::ALL.iter().copied().filter(|&code| self.codes >> code as u32 & 1 == 1)
    }

    pub fn count(&self, severity: Severity) -> u32 {
        self.counts[severity as usize]
    }

    pub fn worst(&self) -> Option<Severity> {
        self.worst_where(|severity| self.count(severity) > 0)
    }

    fn worst_where(&self, holds: impl Fn(Severity) -> bool) -> Option<Severity> {
        [Severity::Error, Severity::Warning, Severity::Note].into_iter().find(|&severity| holds(severity))
    }

    pub fn listed(&self) -> &[RawFinding] {
        &self.listed
    }
}

/// Shows the start of a record's text in a message.
pub struct Excerpt<'a>(pub &'a str);

impl fmt::Display for Excerpt<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut chars = self.0.chars().map(|c| if c.is_whitespace() { ' ' } else { c });
        chars.by_ref().take(48).try_for_each(|c| fmt::Write::write_char(f, c))?;
        f.write_str(if chars.next().is_some() { "…" } else { "" })
    }
}
