//! Cuts a result or a komi into lexemes. Every character ends up in one, so that what is unknown is never passed over.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{take_till, take_while1};
use nom::character::complete::{anychar, char, digit1, one_of, space0, space1};
use nom::combinator::{opt, peek, recognize, value, verify};
use nom::sequence::delimited;

use super::quantity::{quantity, unit};
use super::{ParsedText, Quantity, term};
use crate::go::{Color, Victory};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lexeme {
    Color(Color),
    /// A player who is marked as the object of the verb.
    Object(Color),
    Wins,
    Loses,
    Ko,
    /// A way to win without a count.
    Way(Victory),
    /// The same, as something that the loser does.
    Concedes(Victory),
    Quantity(Quantity),
    /// A unit that has no number.
    Unit,
    /// Moves, hours or the like, with their number.
    OtherCount,
    /// A quantity that stands where a margin might, but is probably something else.
    Doubtful,
    Komi,
    Gives,
    Receives,
    Reverse,
    Minus,
    /// Says that the quantity beside it is something else than a margin or a komi.
    Label,
    By,
    To,
    And,
    /// Makes the quantity before it vague.
    Hedge,
    /// Starts a remark.
    Remark,
    Punctuation,
    /// Changes nothing, and is left out.
    Filler,
    Unknown {
        follows_blank: bool,
    },
}

/// The longest term that fits is taken.
const VOCABULARY: &[(Lexeme, &str)] = &[
    (Lexeme::Color(Color::Black), "b|black|黑|黒|흑|先番|黑先|黒先"),
    (Lexeme::Color(Color::White), "w|white|白|백"),
    (Lexeme::Object(Color::Black), "黒に|黒を|흑에게|흑을"),
    (Lexeme::Object(Color::White), "白に|白を|백에게|백을"),
    (
        Lexeme::Wins,
        "+|win|wins|wins ties|wins jigo|won|winner|victory|beat|beats|defeats|胜|勝|赢|贏|승|이김|이겼다|남김",
    ),
    (Lexeme::Loses, "lose|loses|lost|loss|负|負|敗|败|输|輸|패|졌다"),
    (Lexeme::Ko, "ko|half-point ko|half point ko|コウ|半コウ|劫|半劫|单劫|반패"),
    (Lexeme::Way(Victory::Resignation), "res|中盘|中盤|中押|不计|不計|불계"),
    (Lexeme::Concedes(Victory::Resignation), "resig|resign|resigns|resigned|resignation|认输|認輸|投了|投子"),
    (Lexeme::Way(Victory::Time), "time|时间|時間|시간"),
    (
        Lexeme::Concedes(Victory::Time),
        "timeout|time out|timed out|times out|out of time|超时|超時|時間切|시간 초과|시간초과",
    ),
    (
        Lexeme::Way(Victory::Forfeit),
        "illegal|offline|default|walkover|disconnect|disconnected|disconnection|\
         弃权|棄権|棄權|犯规|犯規|断线|斷線|反則|不戦|不战|不戰|기권|반칙|몰수|부전",
    ),
    (Lexeme::Concedes(Victory::Forfeit), "forf|forfeit|forfeits|forfeited|forfeiture|强退|逃跑"),
    (Lexeme::Komi, "komi|komi:|komi=|komi =|compensation|コミ|コミ:|こみ|込|込み|덤|덤:"),
    (Lexeme::Gives, "gives|gave|giving|pays|贴|貼|贴目|貼目|贴目:|貼目:|贴子|貼子|贴还|貼還|出し|コミ出し|込出し|공제"),
    (Lexeme::Receives, "receives|gets|もらい|받음"),
    (Lexeme::Reverse, "reverse|reversed|rev|rev.|reversal|inverse|gyaku|minus|negative|neg|neg.|逆|倒|反贴|反貼|역"),
    (Lexeme::Minus, "-"),
    (Lexeme::Label, "move|penalty|handicap|total|罚|罰|盘面|盤面|让|讓|还|還|提|反面|벌점|반면"),
    (Lexeme::By, "by"),
    (Lexeme::To, "to|for"),
    (Lexeme::And, "and|plus|&|又|と"),
    (
        Lexeme::Hedge,
        "or|more|less|about|approx|approximately|roughly|at least|at most|maybe|perhaps|~|〜|\
         或|多|余|餘|以上|以下|以内|左右|強|强|弱|または|ほど|くらい|ぐらい|程度|前後|이상|이하|정도|가량|또는",
    ),
    (
        Lexeme::Remark,
        "after|with|in|at|as|but|when|because|according|under|over|against|from|using|including|despite|see|\
         胜负|勝負|승부|用时|用時|用时间|用時間",
    ),
    (Lexeme::Punctuation, ",|.|;|:|=|!|?|、|。|- |(|)|[|]|{|}|【|】"),
    (
        Lexeme::Filler,
        "a|an|the|of|on|is|was|has|'s|game|margin|result|just|only|exactly|棋|方|番|执|執|以|获|獲|取|得|了|利",
    ),
    (
        Lexeme::Filler,
        "出|的|于|共|第|为|為|完|差|者|の|が|は|で|ち|け|し|れ|り|이|가|의|은|로|으로|차|차이|리|배|총|끝|번",
    ),
    // How the game was played or counted.
    (Lexeme::Filler, "on points|by points|rules|japanese|chinese|korean|互先|分先|定先|让先|讓先|先相先|点目|點目"),
    (
        Lexeme::Filler,
        "aga|ing|nz|area|territory|scoring|even|standard|usual|normal|agreed|agreement|none|中国|日本|韩国|应氏|规则|ルール",
    ),
    // Around a reason.
    (Lexeme::Filler, "opponent|played|made|ran|due to|对方|相手|상대|による|により"),
];

const OTHER_COUNTERS: &str =
    "moves|hour|hours|min|minutes|seconds|手|局|番|번|小时|小時|時間|分钟|分鐘|秒|段|年|月|日|수|국|시간|단";
/// These follow the komi that is given.
const GIVES_AFTER: &str = "コミ出し|込出し|出し|공제";
const OPENING_BRACKETS: &str = "([{【";
const CLOSING_BRACKETS: &str = ")]}】";

/// What becomes of a remark in brackets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Remarks {
    /// It is left out, unless it is only a quantity or a way to win.
    Skipped,
    Read,
}

pub fn lexemes(mut text: &str, remarks: Remarks) -> Vec<Lexeme> {
    let mut lexemes = Vec::new();
    loop {
        let start = text.trim_start();
        if let (Remarks::Skipped, Ok((rest, remark))) = (remarks, in_brackets(start)) {
            let remark = self::lexemes(remark, Remarks::Read);
            lexemes.push(Lexeme::Punctuation);
            if remark
                .iter()
                .all(|lexeme| lexeme.way().is_some() || matches!(lexeme, Lexeme::Quantity(_) | Lexeme::Hedge))
            {
                lexemes.extend(remark);
                lexemes.push(Lexeme::Punctuation);
            }
            text = rest;
            continue;
        }
        let after_win = way_letter(start).ok().filter(|_| lexemes.last() == Some(&Lexeme::Wins));
        let unknown = Lexeme::Unknown { follows_blank: start.len() < text.len() };
        let Some((rest, lexeme)) =
            after_win.or_else(|| known(start)).or_else(|| value(unknown, other).parse(start).ok())
        else {
            return lexemes;
        };
        if lexeme != Lexeme::Filler {
            lexemes.push(lexeme);
        }
        text = rest;
    }
}

/// Whether the text has a word that is not understood, also in a remark.
pub fn has_unknown_words(text: &str) -> bool {
    lexemes(text, Remarks::Read).iter().any(Lexeme::is_unknown)
}

fn in_brackets(text: &str) -> ParsedText<'_, &str> {
    delimited(one_of(OPENING_BRACKETS), take_till(|c| CLOSING_BRACKETS.contains(c)), opt(anychar)).parse(text)
}

fn way_letter(text: &str) -> ParsedText<'_, Lexeme> {
    let ways =
        (value(Victory::Resignation, term("r")), value(Victory::Time, term("t")), value(Victory::Forfeit, term("f")));
    alt(ways).map(Lexeme::Way).parse(text)
}

fn known(text: &str) -> Option<(&str, Lexeme)> {
    let bare = verify(quantity, |quantity| quantity.is_bare());
    let no_handicap = verify(quantity, |quantity| !quantity.may_be_handicap());
    let built = alt((
        value(Lexeme::OtherCount, (quantity, space0, term(OTHER_COUNTERS))),
        value(Lexeme::OtherCount, (term("game|第|共|총"), space0, bare, opt((space0, term(OTHER_COUNTERS))))),
        // The komi of `6目半コミ出し 3目半`, whose word is joined to it and not to the next quantity.
        value(Lexeme::OtherCount, (quantity, term(GIVES_AFTER), space1, peek(quantity))),
        value(Lexeme::Doubtful, (quantity, space0, term(GIVES_AFTER), space0, quantity)),
        value(Lexeme::Wins, (term("wins with|won with"), space0, peek(no_handicap))),
        value(Lexeme::Hedge, (quantity, char('+'))),
        quantity.map(Lexeme::Quantity),
        value(Lexeme::Unit, unit),
    ))
    .parse(text);
    let listed = VOCABULARY.iter().map(|&(lexeme, terms)| value(lexeme, term(terms)).parse(text));
    listed.chain([built]).flatten().min_by_key(|(rest, _)| rest.len())
}

/// A word or a number that is not understood, or any one character.
fn other(text: &str) -> ParsedText<'_, &str> {
    alt((take_while1(|c: char| c.is_ascii_alphabetic() || c == '\''), digit1, recognize(anychar))).parse(text)
}

impl Lexeme {
    pub fn color(&self) -> Option<Color> {
        if let Lexeme::Color(color) = *self { Some(color) } else { None }
    }

    pub fn quantity(&self) -> Option<Quantity> {
        if let Lexeme::Quantity(quantity) = *self { Some(quantity) } else { None }
    }

    pub fn is_unknown(&self) -> bool {
        matches!(self, Lexeme::Unknown { .. })
    }

    pub fn way(&self) -> Option<Victory> {
        if let Lexeme::Way(way) | Lexeme::Concedes(way) = *self { Some(way) } else { None }
    }
}

/// The quantity at this place, unless a word beside it may be a part of it that is not understood.
pub fn whole_quantity(lexemes: &[Lexeme], at: usize) -> Option<Quantity> {
    let quantity = lexemes[at].quantity()?;
    let starts_here = !matches!(
        lexemes[..at].last(),
        Some(
            Lexeme::Unknown { .. }
                | Lexeme::Quantity(_)
                | Lexeme::Unit
                | Lexeme::And
                | Lexeme::To
                | Lexeme::Hedge
                | Lexeme::Minus
                | Lexeme::Label
                | Lexeme::Remark
        )
    );
    let ends_here = match lexemes[at + 1..] {
        [Lexeme::Quantity(_) | Lexeme::Hedge | Lexeme::Unit | Lexeme::Minus, ..]
        | [Lexeme::Punctuation, Lexeme::Hedge, ..] => false,
        [Lexeme::And, ..] => quantity.has_fraction(),
        [Lexeme::Unknown { follows_blank: true }, ..]
        | [Lexeme::Punctuation, Lexeme::Unknown { follows_blank: false }, ..] => !quantity.is_bare(),
        [Lexeme::Unknown { follows_blank: false }, ..] => quantity.has_fraction() && quantity.unit.is_some(),
        _ => true,
    };
    (starts_here && ends_here).then_some(quantity)
}
