//! RE, in the standard form, in words or in stones.

use super::phrase::result::{Manner, win};
use super::phrase::{Unit, has_unknown_words};
use super::prose::{self, comment_pattern, pattern};
use super::{Habits, HeaderProperties, komi};
use crate::go::{Color, Counting, Outcome, Rules, Score, Size, Victory};
use crate::record::diagnostic::{Code, Findings, Severity};
use crate::record::sgf::{Id, value};

#[derive(Clone, Copy, Debug, Default)]
pub struct ResultReading {
    pub outcome: Option<Outcome>,
    pub is_partial: bool,
}

/// What the text says, before the habits of its source are applied.
struct StatedResult {
    outcome: Outcome,
    unit: Option<Unit>,
    /// As `1又1/2` is, which has no unit.
    is_bare_fraction: bool,
    is_margin_unclear: bool,
}

impl From<Outcome> for StatedResult {
    fn from(outcome: Outcome) -> StatedResult {
        StatedResult { outcome, unit: None, is_bare_fraction: false, is_margin_unclear: false }
    }
}

pub fn read(
    header: &HeaderProperties<'_>,
    size: Size,
    habits: &Habits,
    komi: &komi::KomiReading,
    rules: Option<Rules>,
    findings: &mut Findings,
) -> ResultReading {
    let Some(property) = header.get(Id::RE) else { return ResultReading::default() };
    let standard = standard(property.value());
    let in_words = || in_words(property.value(), size, header.text(Id::HA).parse().ok());
    let Some(mut written) = standard.map(StatedResult::from).or_else(in_words) else {
        findings.add(Code::BadResult, property.offset, format_args!("{property} is not understood"));
        return ResultReading::default();
    };
    let is_in_stones = |margin: Score| {
        margin.has_quarter()
            || written.unit.map_or_else(|| implies_stones(margin, habits, komi, rules), |unit| unit == Unit::Stones)
    };
    let outcome = match written.outcome {
        Outcome::Win(winner, Victory::Count(margin)) if is_in_stones(margin) => {
            Outcome::Win(winner, Victory::Count(margin.stones_to_points()))
        }
        // Stones are written so, but as stones it does not fit the komi.
        Outcome::Win(winner, Victory::Count(_)) if komi.in_stones && written.is_bare_fraction => {
            written.is_margin_unclear = true;
            Outcome::Win(winner, Victory::Unspecified)
        }
        Outcome::Win(..) if habits.writes_tie_as_win && is_win_by_nothing(property.value()) => Outcome::Draw,
        outcome => outcome,
    };
    if written.is_margin_unclear {
        findings.add(
            Code::UnclearMargin,
            property.offset,
            format_args!("{property} has no clear margin; read as {outcome}"),
        );
    } else if standard.is_none() && has_unread_words(property.value(), outcome, header) {
        let message = format_args!("{property} is read as {outcome}, without some words that are not understood");
        findings.add_as(Severity::Warning, Code::NonstandardResult, property.offset, message);
    } else if standard != Some(outcome) {
        findings.add(Code::NonstandardResult, property.offset, format_args!("{property} is read as {outcome}"));
    }
    ResultReading { outcome: Some(outcome), is_partial: standard.is_none() && says_partial(property.value()) }
}

/// A word that is not understood may take back what the others say, as in `B+3.5 annulled`.
fn has_unread_words(raw: &str, outcome: Outcome, header: &HeaderProperties<'_>) -> bool {
    let names = Color::BOTH.map(|color| prose::plain(&header.player(color)));
    let words = names.iter().flat_map(|name| name.split([' ', ','])).filter(|word| word.len() > 2);
    let text = words.fold(prose::plain(raw), |text, word| text.replace(word, " "));
    match outcome {
        _ if says_partial(raw) => false,
        Outcome::Win(..) => has_unknown_words(&text),
        Outcome::Draw => has_unknown_words(&draw_words().replace_all(&text, " ")),
        _ => false,
    }
}

fn draw_words() -> &'static regex_lite::Regex {
    pattern!(r"^(0(\.0+)?|r\+r|d|=)$|jigo|\bdrawn?\b|\btied?\b|和棋|和局|平局|^和$|持碁|ジゴ|무승부|^빅$")
}

fn is_win_by_nothing(raw: &str) -> bool {
    raw.split_once('+').is_some_and(|(_, margin)| value::hundredths(margin.trim()) == Some(0))
}

/// A margin without quarters is in stones if the record counts so and the doubled margin fits the komi.
fn implies_stones(margin: Score, habits: &Habits, komi: &komi::KomiReading, rules: Option<Rules>) -> bool {
    let is_area = rules.map_or(komi.in_stones, |rules| rules.counting == Counting::Area);
    let fits = komi.value.is_some_and(|komi| komi.0.is_whole() == margin.stones_to_points().is_whole());
    is_area && fits && (komi.in_stones || habits.counts_in_stones)
}

/// Whether a remark says that the record stops before the game did.
pub fn says_partial(remark: &str) -> bool {
    let english = comment_pattern!(
        r"(?ix-u)
        \b(moves?|rest|ko)\b (?u-i:[^.]){0,40}
            \b(not\s(been\s)?(recorded|known|given|published|reported)|unknown|omitted|missing)
        | \bno\s(further|more|later)\smoves\s(are\s|were\s)?(recorded|known|given|published|reported)
        | \b(incomplete|partial)\s(game\s)?record | \brecord\s(is\s)?incomplete | \bomits\smoves"
    );
    english.is_match(remark) || comment_pattern!("后略|後略|下略|이하 ?(생략|줄임)").is_match(remark)
}

/// Whether a remark says that points were taken off a player's score.
pub fn says_penalty(remark: &str) -> bool {
    comment_pattern!(r"(?i-u:penal|\bfined\b)|罚|罰|벌점|ペナルティ").is_match(remark)
}

/// Whether a result has a word for a draw that was counted.
pub fn says_jigo(result: &str) -> bool {
    pattern!("jigo|持碁|ジゴ|^빅$").is_match(&prose::plain(result))
}

/// Fox writes these for games that nearly all stop long before a count.
pub fn is_code(result: &str) -> bool {
    ["+0.0", "+0.02", "+0.03"].iter().any(|code| result.trim_end().ends_with(code))
}

pub fn standard(raw: &str) -> Option<Outcome> {
    let (winner, way) = match raw.as_bytes() {
        b"0" | b"Draw" => return Some(Outcome::Draw),
        b"Void" => return Some(Outcome::Void),
        b"?" => return Some(Outcome::Unknown),
        [b'B', b'+', ..] => (Color::Black, &raw[2..]),
        [b'W', b'+', ..] => (Color::White, &raw[2..]),
        _ => return None,
    };
    let victory = match way {
        "" => Victory::Unspecified,
        "R" | "Resign" => Victory::Resignation,
        "T" | "Time" => Victory::Time,
        "F" | "Forfeit" => Victory::Forfeit,
        _ => Victory::Count(margin(value::hundredths(way)?)?),
    };
    Some(Outcome::Win(winner, victory))
}

/// Fox's 0.0, 0.02 and 0.03 are codes, not margins.
fn margin(hundredths: i64) -> Option<Score> {
    Score::from_hundredths(hundredths).filter(|&margin| margin > Score::ZERO)
}

fn in_words(raw: &str, size: Size, handicap: Option<i64>) -> Option<StatedResult> {
    let plain = prose::plain(raw);
    // What follows a question mark is a second opinion.
    let text = plain.split(" ? ").next()?;
    let Some((winner, manner)) = win(text, size, handicap) else { return without_winner(text).map(StatedResult::from) };
    let (victory, unit) = match manner {
        Manner::Way(way) => (Some(way), None),
        Manner::Margin(quantity) => (margin(quantity.hundredths).map(Victory::Count), quantity.unit),
        Manner::UnclearMargin => (None, None),
    };
    let outcome = Outcome::Win(winner, victory.unwrap_or(Victory::Unspecified));
    let is_bare_fraction = unit.is_none() && pattern!("1 ?[/⁄] ?2|分之|半").is_match(text);
    Some(StatedResult { outcome, unit, is_bare_fraction, is_margin_unclear: victory.is_none() })
}

fn without_winner(text: &str) -> Option<Outcome> {
    let without_count = pattern!(r"共?\s*\d+\s*(手|수|moves?\b)").replace_all(text, " ");
    let text = without_count.split(['(', '{', ';']).map(str::trim).find(|text| !text.is_empty())?;
    let is_void = pattern!(
        "void|unfinished|suspended|adjourn|no result|not played|both los|annul|cancel|abort|\
         打挂|打掛|打ち掛|無勝負|无胜负|停止|中断|未完|[双雙両2](方|者)?[负負]|무효|중단"
    );
    let is_unknown =
        pattern!(r"^(\?+|unknown|不明|不详|미상|未知|[暂暫]无(结果)?|[暂暫]無(結果)?|结果不[明详]|結果不[明詳])$");
    let outcomes = [(is_void, Outcome::Void), (draw_words(), Outcome::Draw), (is_unknown, Outcome::Unknown)];
    outcomes.into_iter().find(|(words, _)| words.is_match(text)).map(|(_, outcome)| outcome)
}
