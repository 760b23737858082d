//! Rule sets: what is legal and what counts.

/// Which repetitions are forbidden. Retaking a ko at once always is.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, strum::IntoStaticStr, strum::VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
pub enum KoRule {
    /// Only the immediate retake
    Simple,
    /// Any earlier board
    Positional,
    /// An earlier board with the same player to move
    Situational,
    /// A board that the player's own stone left before
    NaturalSituational,
}

impl KoRule {
    /// The name that flags and the configuration give it.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// Whether a move may capture its own chain.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, strum::IntoStaticStr, strum::VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Suicide {
    /// Never
    Forbidden,
    /// Of two stones or more
    MultiStone,
    /// Of any number of stones
    Allowed,
}

impl Suicide {
    /// The name that flags and the configuration give it.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Counting {
    Territory,
    Area,
}

/// Surrounded points that score nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Tax {
    None,
    /// Eyes in seki.
    Seki,
    /// Eyes in seki, and two eyes of every group.
    Groups,
}

/// What White receives for N handicap stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum HandicapBonus {
    None,
    N,
    NMinusOne,
}

impl HandicapBonus {
    pub fn points(self, stones: u32) -> u32 {
        match self {
            HandicapBonus::None => 0,
            HandicapBonus::N => stones,
            HandicapBonus::NMinusOne => stones.saturating_sub(1),
        }
    }
}

/// The name that a set of rules goes by.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    serde::Serialize,
    serde::Deserialize,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[non_exhaustive]
#[strum(serialize_all = "kebab-case")]
pub enum RuleSet {
    /// Territory counting.
    Japanese,
    /// Territory counting, as under Japanese rules.
    Korean,
    /// Area counting.
    Chinese,
    /// The American Go Association's rules.
    Aga,
    /// The British Go Association's rules.
    Bga,
    /// The French federation's rules.
    French,
    /// Area counting, with suicide allowed.
    NewZealand,
    /// The Ing Foundation's rules.
    Ing,
    /// Area counting with every stone alive, as programs play.
    TrompTaylor,
    /// Area counting, less two eyes for each group.
    StoneScoring,
    /// A KataGo rule string.
    #[strum(serialize = "katago")]
    KataGo,
}

impl RuleSet {
    /// The name that tables give it, such as `new-zealand`.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// Everything that decides legality and the count. It is made from a [`RuleSet`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Rules {
    pub(crate) set: RuleSet,
    pub(crate) ko: KoRule,
    /// Practice differs on long cycles, so a repeated board is suspect but not illegal.
    pub(crate) doubts_cycles: bool,
    pub(crate) suicide: Suicide,
    pub(crate) counting: Counting,
    pub(crate) tax: Tax,
    pub(crate) bonus: HandicapBonus,
    /// The first player to pass gains half a point.
    pub(crate) button: bool,
}

impl From<RuleSet> for Rules {
    fn from(set: RuleSet) -> Rules {
        let area = Rules {
            set,
            ko: KoRule::Simple,
            doubts_cycles: false,
            suicide: Suicide::Forbidden,
            counting: Counting::Area,
            tax: Tax::None,
            bonus: HandicapBonus::None,
            button: false,
        };
        let western = Rules { bonus: HandicapBonus::NMinusOne, ..area };
        match set {
            RuleSet::Japanese | RuleSet::Korean => Rules { counting: Counting::Territory, tax: Tax::Seki, ..area },
            RuleSet::Chinese => Rules { doubts_cycles: true, bonus: HandicapBonus::N, ..area },
            RuleSet::Aga => Rules { ko: KoRule::Situational, ..western },
            RuleSet::Bga | RuleSet::French => Rules { ko: KoRule::NaturalSituational, ..western },
            RuleSet::NewZealand => Rules { ko: KoRule::Situational, suicide: Suicide::Allowed, ..area },
            RuleSet::Ing => Rules { doubts_cycles: true, suicide: Suicide::MultiStone, ..area },
            RuleSet::TrompTaylor => Rules { ko: KoRule::Positional, suicide: Suicide::MultiStone, ..area },
            RuleSet::StoneScoring => Rules { tax: Tax::Groups, ..area },
            RuleSet::KataGo => area,
        }
    }
}
