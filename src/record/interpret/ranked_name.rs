//! A rank that stands in a name: `吴清源 七段`, `古力九段`, `이창호9단`, `Go Seigen, 9p`, `orla [3k]`.

use super::Rank;
use super::prose::pattern;

/// No rank with its name is longer, and a longer text is not searched.
const MOST_BYTES: usize = 200;
const SEPARATORS: [char; 4] = [' ', ',', '，', '、'];
const ASIAN_SCALES: [char; 5] = ['段', '단', '级', '級', '급'];

pub struct RankedName<'a> {
    pub name: &'a str,
    pub rank: &'a str,
}

impl<'a> RankedName<'a> {
    /// Handles such as `飞上5段` and `Master 9d` are names as a whole, so only brackets set a rank apart from one.
    /// `stated` gives the rank that the record has in its own property.
    pub fn split(text: &'a str, is_handle: bool, stated: impl FnOnce() -> Option<Rank>) -> Option<RankedName<'a>> {
        if text.len() > MOST_BYTES || !text.contains(|c: char| c.is_ascii_digit() || ASIAN_SCALES.contains(&c)) {
            return None;
        }
        let split = match RankedName::in_brackets(text) {
            None if !is_handle => {
                let split = RankedName::apart(text).or_else(|| RankedName::joined(text))?;
                // Another rank shows that this one is part of a handle.
                let agrees = |stated| Rank::from_whole(split.rank).is_some_and(|rank| rank.is_like(stated));
                stated().map_or_else(|| !is_like_a_handle(text, split.name), agrees).then_some(split)
            }
            split => split,
        };
        // The last rank of a team is only that of its last player.
        let team = pattern!(
            r"(?xi) [&＆+/／] | \band\b | [一-龥가-힣][・、][一-龥가-힣]
            | [初초一二三四五六七八九十０-９0-9][段단级級급] | \b\d+\s?(d|k|p|dan|kyu)\b"
        );
        split.filter(|split| !team.is_match(split.name))
    }

    fn new(name: &'a str, rank: &'a str) -> Option<RankedName<'a>> {
        let split = RankedName { name: name.trim_matches(SEPARATORS), rank: rank.trim() };
        (!split.name.is_empty() && Rank::from_whole(split.rank).is_some()).then_some(split)
    }

    fn in_brackets(text: &'a str) -> Option<RankedName<'a>> {
        let (name, rank) = text.strip_suffix([')', ']', '）', '】'])?.rsplit_once(['(', '[', '（', '【'])?;
        // `orla[2k]` without a blank is a handle.
        RankedName::new(name, rank).filter(|_| name.ends_with(' ') || !text.ends_with(']'))
    }

    /// The longest rank after the name. In Chinese, Japanese and Korean it may also come first.
    fn apart(text: &'a str) -> Option<RankedName<'a>> {
        if Rank::from_whole(text).is_some() {
            return None;
        }
        let after = text
            .match_indices(SEPARATORS)
            .find_map(|(at, separator)| RankedName::new(&text[..at], &text[at + separator.len()..]));
        after.or_else(|| {
            let (rank, name) = text.split_once(' ').filter(|(rank, _)| rank.ends_with(ASIAN_SCALES))?;
            RankedName::new(name, rank)
        })
    }

    /// Those scripts need no blank. A name has two characters or more and may end in a numeral, as `小林光一九段` does.
    fn joined(text: &'a str) -> Option<RankedName<'a>> {
        let form = pattern!(
            r"(?x) ^ (.*? [^\x00-\x7F]{2}?)
            ( (?:P|职业|職業|专业|业余|業餘|プロ|アマ|프로|아마)? (?:[初초一二三四五六七八九１-９1-9][段단]格? | [1-3]?\d[级級급]) ) $"
        );
        let parts = form.captures(text).filter(|_| Rank::from_whole(text).is_none())?;
        RankedName::new(parts.get(1)?.as_str(), parts.get(2)?.as_str())
    }
}

/// Whether the rank ends a phrase, as in `road to 1d` and `目指せ初段`, or is a kyu without a blank, as in `만년1급`, or
/// may be the version of a program, as in `Zen 15.1d`.
fn is_like_a_handle(text: &str, name: &str) -> bool {
    (pattern!(r"\s[a-z]+$").is_match(name) || pattern!(r"\d\.\d+[a-z]$").is_match(text)) && !text.contains(',')
        || pattern!(r"[ぁ-ん].[段级級]$|[^\s\d,，、]\d+[级級급]$").is_match(text)
}
