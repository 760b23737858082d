//! Finds a position or a local shape in a game, without an index.
//!
//! A line of play is read once, into a timeline for each point. A sieve then rules out nearly all the places for the
//! pattern, and the matcher follows the timelines of the few that are left.

mod diagram;
mod hit;
mod matcher;
mod orientation;
mod pattern;
mod sequel;
mod sieve;
mod steps;
mod timeline;
mod walk;

pub use diagram::{DiagramError, HIDDEN_STONES, MARKUP_LEGEND, PART_OF_BOARD};
use hit::HitTerms;
pub use hit::{Continuation, Hit, Next};
use matcher::Matcher;
use orientation::Orientation;
pub use pattern::{Edges, Pattern, PatternCell};
pub use steps::{GameSteps, held_points};
pub use timeline::RoughTimes;
use timeline::{Timeline, TimelineMark};

use arrayvec::ArrayVec;

use crate::game::GameView;
use crate::go::{ByColor, Color, PointSet, Rectangle, Size};

/// Eight symmetries, in two colours.
const MOST_ORIENTATIONS: usize = 16;

/// Where a search looks, beyond the pattern as it is drawn and the main line.
#[derive(Clone, Copy, Debug)]
pub struct SearchScope {
    /// Also with Black and White swapped. It is the default.
    pub swaps_colors: bool,
    /// Also in the variations.
    pub has_variations: bool,
}

impl Default for SearchScope {
    fn default() -> SearchScope {
        SearchScope { swaps_colors: true, has_variations: false }
    }
}

/// A pattern, ready to be looked for on boards of any size.
#[derive(Clone, Debug)]
pub struct Search {
    pattern: Pattern,
    orientations: Vec<Orientation>,
    pub(crate) scope: SearchScope,
    pub(crate) to_play: Option<Color>,
    /// The stones that must be played next inside the pattern. A hit is the position after them.
    pub(crate) sequel: Vec<Continuation>,
    /// The pattern with those stones, which most games can be seen at once not to have.
    reached: Vec<Orientation>,
    /// A player, and the colour of the pattern that they must have.
    pub(crate) side: Option<(String, Color)>,
}

impl Search {
    /// It is looked for turned and mirrored in every way.
    pub fn new(pattern: Pattern, scope: SearchScope) -> Search {
        let orientations = Orientation::all(&pattern, scope.swaps_colors);
        Search { pattern, orientations, scope, to_play: None, sequel: Vec::new(), reached: Vec::new(), side: None }
    }

    /// Keeps only the hits after which this colour of the pattern is to play. `None` keeps all.
    #[must_use]
    pub fn with_to_play(self, to_play: Option<Color>) -> Search {
        Search { to_play, ..self }
    }

    /// Keeps only the hits that go on with these continuations, one after another.
    #[must_use]
    pub(crate) fn followed_by(self, sequel: Vec<Continuation>) -> Search {
        let reached = Orientation::all(&self.pattern.with_stones(&sequel), self.scope.swaps_colors);
        Search { reached: if sequel.is_empty() { Vec::new() } else { reached }, sequel, ..self }
    }

    /// Keeps only the hits in which this player has this colour of the pattern.
    #[must_use]
    pub(crate) fn with_side(self, side: Option<(String, Color)>) -> Search {
        Search { side, ..self }
    }

    fn may_be_followed(&self, size: Size, held: &ByColor<PointSet>) -> bool {
        self.sequel.is_empty() || self.reached.iter().any(|one| one.may_stand(size, held))
    }

    /// What is looked for.
    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    /// As [`hits_in`](Self::hits_in), for a game that has just been read.
    pub(crate) fn hits(&self, game: &GameView<'_>) -> Vec<Hit> {
        let Some(record) = game.record() else { return Vec::new() };
        let main_line = record.main_line;
        let variations = if self.scope.has_variations { record.variations } else { &[] };
        let held = &held_points(main_line, variations);
        let black = black_for_side(self.side.as_ref(), |color, name| record.is_player(color, name));
        self.hits_in(&GameSteps { size: record.size, main_line, variations, removed: game.removed, held }, black)
    }

    /// Whether a line of play can have a hit. It only has to `note` its times if the points that it `held` allow one.
    pub(crate) fn may_hit(&self, size: Size, held: &ByColor<PointSet>, note: impl FnOnce(&mut RoughTimes)) -> bool {
        let mut orientations = self.orientations.iter().filter(|one| one.may_stand(size, held)).peekable();
        if !self.may_be_followed(size, held) || orientations.peek().is_none() {
            return false;
        }
        let mut times = RoughTimes::new();
        note(&mut times);
        orientations.any(|orientation| {
            let mut has_place = false;
            if let Some(places) = orientation.places(size, size.into()) {
                sieve::for_each_place(orientation, places, &times, |_| has_place = true);
            }
            has_place
        })
    }

    /// In the order of play, and from the top left where one move makes several.
    ///
    /// `black` says which of the game's colours the pattern's Black may be.
    pub(crate) fn hits_in(&self, game: &GameSteps<'_>, black: ByColor<bool>) -> Vec<Hit> {
        let mut hits = Vec::new();
        let orientations: ArrayVec<_, MOST_ORIENTATIONS> =
            self.orientations.iter().filter(|one| one.may_stand(game.size, game.held)).collect();
        if orientations.is_empty() || !self.may_be_followed(game.size, game.held) {
            return hits;
        }
        let variations = if self.scope.has_variations { game.variations } else { &[] };
        let mut matcher = Matcher::default();
        let mut matches = Vec::with_capacity(32);
        let mut variation = 0;
        walk::for_each_line(&GameSteps { variations, ..*game }, |timeline, fork| {
            let area = if variation == 0 { Some(game.size.into()) } else { changed_area(timeline, fork) };
            // A variation can go on from a pattern that stood before it began.
            let after = if self.sequel.is_empty() { fork.time() } else { 0 };
            for orientation in &orientations {
                let Some(places) = area.and_then(|area| orientation.places(game.size, area)) else { continue };
                sieve::for_each_place(orientation, places, &timeline.rough, |top_left| {
                    matches.extend(matcher.first_match(orientation, top_left, timeline, after));
                });
            }
            let (to_play, sequel) = (self.to_play, &self.sequel[..]);
            let terms = HitTerms { to_play, black, sequel, timeline, fork: fork.time(), variation };
            hit::add_matches(&mut matches, &terms, &mut hits);
            matches.clear();
            variation += 1;
        });
        hits
    }
}

/// Which of a game's colours the pattern's Black may be, if a player must have one `side` of the pattern.
pub(crate) fn black_for_side<N>(side: Option<&(N, Color)>, plays: impl Fn(Color, &N) -> bool) -> ByColor<bool> {
    ByColor::from_fn(|black| {
        side.is_none_or(|(name, side)| plays(if *side == Color::Black { black } else { black.opponent() }, name))
    })
}

/// A variation can only have hits of its own where it changes the board.
fn changed_area(timeline: &Timeline, fork: TimelineMark) -> Option<Rectangle> {
    timeline.changed_since(fork).map(Rectangle::from).reduce(|area, point| {
        let top_left = Rectangle::between(area.top_left, point.top_left).top_left;
        let bottom_right = Rectangle::between(area.bottom_right, point.bottom_right).bottom_right;
        Rectangle { top_left, bottom_right }
    })
}
