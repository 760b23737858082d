//! The FF[4] table of properties.

use crate::go::Color;

/// Where a property may stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Root,
    GameInfo,
    Move,
    Setup,
    Anywhere,
}

/// The type of a property's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Flag,
    Number,
    /// A number from the first to the second.
    Bounded(u8, u8),
    Real,
    Seconds,
    Color,
    SimpleText,
    Text,
    Application,
    Figure,
    Move,
    Points,
    /// A list of points that may be a lone `[]`.
    PointsOrNone,
    Lines,
    Labels,
    /// Has dialects, so the record decides what it means and whether it is standard.
    Interpreted,
    /// Not in FF[4].
    Unknown,
}

impl Kind {
    pub fn is_list(self) -> bool {
        matches!(self, Kind::Points | Kind::PointsOrNone | Kind::Lines | Kind::Labels | Kind::Unknown)
    }

    /// Whether people type into it, so that it may hold a bracket.
    pub fn is_prose(self) -> bool {
        matches!(self, Kind::SimpleText | Kind::Text | Kind::Application | Kind::Interpreted | Kind::Unknown)
    }
}

macro_rules! properties {
    ($($scope:ident $kind:expr => $($id:ident)+;)*) => {
        /// A property that sgfkit knows, or `Private` for any other.
        #[allow(clippy::upper_case_acronyms)]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Id { $($($id,)+)* Private }

        const TABLE: &[(Id, &str, Scope, Kind)] =
            &[$($((Id::$id, stringify!($id), Scope::$scope, $kind),)+)* (Id::Private, "", Scope::Anywhere, Kind::Unknown)];
    };
}

properties! {
    Move Kind::Move => B W;
    Move Kind::Flag => KO DO IT;
    Move Kind::Bounded(1, 2) => BM TE;
    Move Kind::Number => MN OB OW;
    Move Kind::Real => BL WL;
    Setup Kind::Points => AB AW AE;
    Setup Kind::Color => PL;
    Anywhere Kind::Text => C;
    Anywhere Kind::SimpleText => N;
    Anywhere Kind::Bounded(1, 2) => DM GB GW UC HO;
    Anywhere Kind::Real => V;
    Anywhere Kind::Points => CR MA SL SQ TR;
    Anywhere Kind::Lines => AR LN;
    Anywhere Kind::Labels => LB;
    Anywhere Kind::PointsOrNone => DD VW TB TW;
    Anywhere Kind::Bounded(0, 2) => PM;
    Anywhere Kind::Figure => FG;
    Root Kind::Application => AP;
    Root Kind::SimpleText => CA;
    Root Kind::Bounded(1, 4) => FF;
    Root Kind::Bounded(0, 3) => ST;
    Root Kind::Interpreted => GM SZ;
    GameInfo Kind::SimpleText => PB PW BT WT BR WR RU EV RO PC GN ON OT AN CP SO US;
    GameInfo Kind::Text => GC;
    GameInfo Kind::Seconds => TM;
    GameInfo Kind::Interpreted => DT RE HA KM;
    // Before FF[4].
    Anywhere Kind::Unknown => L M KI;
    // Sina, Cyberoro and Nihon Ki-in headers.
    Anywhere Kind::Unknown => RD HD LT;
}

const fn slot(first: u8, second: u8) -> usize {
    (first % 32) as usize * 32 + (second % 32) as usize
}

static BY_NAME: [Id; 1024] = {
    let mut ids = [Id::Private; 1024];
    let mut index = 0;
    while index < Id::Private as usize {
        let name = TABLE[index].1.as_bytes();
        ids[slot(name[0], if name.len() > 1 { name[1] } else { 0 })] = TABLE[index].0;
        index += 1;
    }
    ids
};

impl Id {
    pub const COUNT: usize = TABLE.len();

    /// The property that these letters name. Lower-case ones are dropped, unless there are no others.
    pub fn from_name(name: &[u8]) -> Id {
        match *name {
            [first @ b'A'..=b'Z'] => BY_NAME[slot(first, 0)],
            [first @ b'A'..=b'Z', second @ b'A'..=b'Z'] => BY_NAME[slot(first, second)],
            _ => match *Id::standard_name(name).as_bytes() {
                [first] => BY_NAME[slot(first, 0)],
                [first, second] => BY_NAME[slot(first, second)],
                _ => Id::Private,
            },
        }
    }

    /// The FF[4] spelling of a name.
    pub fn standard_name(name: &[u8]) -> String {
        let has_capital = name.iter().any(u8::is_ascii_uppercase);
        let kept = name.iter().filter(|letter| !letter.is_ascii_lowercase() || !has_capital);
        kept.map(|letter| char::from(letter.to_ascii_uppercase())).collect()
    }

    /// PB or PW.
    pub fn player(color: Color) -> Id {
        [Id::PB, Id::PW][color as usize]
    }

    pub fn name(self) -> &'static str {
        TABLE[self as usize].1
    }

    pub fn scope(self) -> Scope {
        TABLE[self as usize].2
    }

    pub fn kind(self) -> Kind {
        TABLE[self as usize].3
    }

    /// The properties that this one competes with, named by the first of them: either for the
    /// node (annotations) or for each point (setup, markup and territory).
    pub fn family(self) -> Option<Id> {
        match self {
            Id::BM | Id::TE | Id::DO | Id::IT => Some(Id::BM),
            Id::DM | Id::GB | Id::GW | Id::UC => Some(Id::DM),
            Id::AB | Id::AW | Id::AE => Some(Id::AB),
            Id::CR | Id::MA | Id::SL | Id::SQ | Id::TR => Some(Id::CR),
            Id::TB | Id::TW => Some(Id::TB),
            _ => None,
        }
    }

    /// Whether it comments on a move and means nothing without one.
    pub fn needs_move(self) -> bool {
        matches!(self, Id::KO | Id::BM | Id::TE | Id::DO | Id::IT)
    }
}
