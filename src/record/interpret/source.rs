//! Who wrote a file, and what habits follow. No other code asks which server or program it was.

use strum::VariantArray;

use super::{Day, HeaderProperties, Provenance};
use crate::go::{Color, HandicapBonus, RuleSet};
use crate::record::sgf::Id;

/// The server or program that wrote a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::IntoStaticStr, strum::VariantArray)]
#[non_exhaustive]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Source {
    /// The Fox server, which names itself in a second AP.
    Fox,
    /// Older Fox downloads lack that marker, but keep the rest of its header.
    #[strum(serialize = "fox")]
    ProbablyFox,
    /// The KGS Go Server.
    Kgs,
    /// online-go.com.
    Ogs,
    /// The Computer Go Server.
    Cgos,
    /// Pandanet, once called IGS.
    Pandanet,
    /// The GoQuest app.
    #[strum(serialize = "goquest")]
    GoQuest,
    /// Leela Zero, or its offshoot SAI, playing itself.
    LeelaZero,
    /// Minigo playing itself.
    Minigo,
    /// KataGo playing itself or another network.
    #[strum(serialize = "katago")]
    KataGo,
}

/// What `KM[0]` means in an even game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ZeroKomi {
    NoKomi,
    /// The game may have had the usual komi.
    Doubtful,
    /// The game had the usual komi of its rules.
    Usual,
}

/// Which stones were taken off before the count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeadRemoval {
    /// Those that the players agreed were dead.
    Agreed,
    /// Those inside groups that cannot be captured even if their owner always passes.
    Proven,
    None,
}

/// How a source writes and counts its games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Habits {
    /// Any large komi is in hundredths, not only the well-known values.
    pub scales_komi: bool,
    pub zero_komi: ZeroKomi,
    /// Under area rules a margin is in stones, even where nothing else shows it.
    pub counts_in_stones: bool,
    /// A tie is written as a win by 0.
    pub writes_tie_as_win: bool,
    /// The player's rating of the day follows the name, in parentheses.
    pub appends_rating: bool,
    /// A program plays itself, with any komi that suits its training.
    pub is_self_play: bool,
    /// Black moves in a row at the start are a handicap, whatever HA says.
    pub plays_handicap_as_moves: bool,
    /// The fifth and sixth handicap stones go at the top and bottom.
    pub has_old_handicap_layout: bool,
    /// A handicap of one is compensated like any other.
    pub compensates_one_stone: bool,
    /// What White receives for a handicap under Ing rules.
    pub ing_bonus: HandicapBonus,
    /// The rules of a record that states none.
    pub rules: Option<RuleSet>,
    pub removal: DeadRemoval,
    /// Eyes in seki and false eyes count as territory.
    pub counts_every_surrounded_point: bool,
}

const USUAL: Habits = Habits {
    scales_komi: false,
    zero_komi: ZeroKomi::NoKomi,
    counts_in_stones: false,
    writes_tie_as_win: false,
    appends_rating: false,
    is_self_play: false,
    plays_handicap_as_moves: false,
    has_old_handicap_layout: false,
    compensates_one_stone: false,
    ing_bonus: HandicapBonus::None,
    rules: None,
    removal: DeadRemoval::Agreed,
    counts_every_surrounded_point: false,
};

const FOX_CHANGED_LAYOUT: Day = Day { year: 2018, month: 0, day: 0 };
/// The days on which OGS merged these changes. They will have reached its players a little later.
const OGS_COMPENSATED_ING: Day = Day { year: 2024, month: 6, day: 14 };
const OGS_RECOGNISED_SEKI: Day = Day { year: 2024, month: 6, day: 21 };

impl Habits {
    /// The habits of a source on the day of a game. A game without a date is taken to be recent.
    pub fn of(source: Option<Source>, day: Option<Day>) -> Habits {
        let is_before = |change: Day| day.is_some_and(|day| day < change);
        let fox =
            Habits { plays_handicap_as_moves: true, has_old_handicap_layout: is_before(FOX_CHANGED_LAYOUT), ..USUAL };
        let every_stone_alive = Habits { rules: Some(RuleSet::Chinese), removal: DeadRemoval::None, ..USUAL };
        match source {
            Some(Source::Fox) => {
                Habits { scales_komi: true, zero_komi: ZeroKomi::Usual, counts_in_stones: true, ..fox }
            }
            Some(Source::ProbablyFox) => Habits { zero_komi: ZeroKomi::Doubtful, ..fox },
            Some(Source::Ogs) => Habits {
                writes_tie_as_win: true,
                compensates_one_stone: true,
                ing_bonus: if is_before(OGS_COMPENSATED_ING) { HandicapBonus::None } else { HandicapBonus::N },
                counts_every_surrounded_point: is_before(OGS_RECOGNISED_SEKI),
                ..USUAL
            },
            Some(Source::Cgos) => every_stone_alive,
            Some(Source::LeelaZero | Source::Minigo) => Habits { is_self_play: true, ..every_stone_alive },
            Some(Source::KataGo) => Habits { is_self_play: true, removal: DeadRemoval::Proven, ..USUAL },
            Some(Source::GoQuest) => Habits { appends_rating: true, ..USUAL },
            Some(Source::Kgs | Source::Pandanet) | None => USUAL,
        }
    }

    /// A rewrite that records the source has put komi and result in points, so they must not be converted again.
    pub(super) fn after_rewrite(self, provenance: &Provenance) -> Habits {
        if provenance.source.is_none() {
            return self;
        }
        Habits {
            scales_komi: USUAL.scales_komi,
            zero_komi: USUAL.zero_komi,
            counts_in_stones: USUAL.counts_in_stones,
            counts_every_surrounded_point: self.counts_every_surrounded_point || provenance.counts_seki,
            ..self
        }
    }
}

impl Source {
    pub(super) fn of(header: &HeaderProperties<'_>) -> Option<Source> {
        let value = |id| header.get(id).map_or("", |property| property.value());
        let place = value(Id::PC);
        let application = value(Id::AP);
        let both_players = |hold: fn(&str) -> bool| Color::BOTH.iter().all(|&color| hold(value(Id::player(color))));
        let source = if header.applications().any(is_fox_marker) {
            Source::Fox
        } else if application == "GNU Go:3.8"
            && header.get_even_if_blank(Id::GN).is_some_and(|name| name.value().is_empty())
        {
            Source::ProbablyFox
        } else if ["The KGS", "The Kiseido Go Server", "The K Go Server"].iter().any(|name| place.starts_with(name)) {
            Source::Kgs
        } else if place.starts_with("OGS") || place.contains("online-go.com") {
            Source::Ogs
        } else if place.starts_with("(CGOS)") || place.starts_with("CGOS") {
            Source::Cgos
        } else if place.starts_with("IGS") || place.contains("Pandanet") {
            Source::Pandanet
        } else if application.starts_with("Minigo") {
            Source::Minigo
        } else if both_players(|name| name.starts_with("Leela Zero ") || name.starts_with("SAI ")) {
            Source::LeelaZero
        } else if is_strict_rule_string(value(Id::RU)) {
            Source::KataGo
        } else if place.is_empty() && both_players(|name| without_rating(name).is_some()) {
            Source::GoQuest
        } else {
            return None;
        };
        Some(source)
    }

    pub(super) fn named(name: &str) -> Option<Source> {
        Source::VARIANTS.iter().copied().find(|source| source.name() == name)
    }

    /// Whether knowing it changes how a record is read or counted.
    pub(crate) fn has_habits(self) -> bool {
        Habits::of(Some(self), None) != USUAL
    }

    /// The name that tables give it, such as `fox`.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// Whether a value of AP is the one by which Fox names itself.
pub fn is_fox_marker(application: &str) -> bool {
    application.as_bytes().get(..5).is_some_and(|start| start.eq_ignore_ascii_case(b"foxwq"))
}

/// KataGo's own spelling of its rules. With `fpok1` it passes as people do, and leaves dead stones standing.
fn is_strict_rule_string(rules: &str) -> bool {
    rules.starts_with("ko") && rules.contains("score") && !rules.contains("fpok1")
}

/// `orla` for `orla (2104)`.
pub(super) fn without_rating(name: &str) -> Option<&str> {
    let (name, rating) = name.strip_suffix(')')?.rsplit_once(" (")?;
    ((3..=4).contains(&rating.len()) && rating.bytes().all(|byte| byte.is_ascii_digit())).then_some(name)
}
