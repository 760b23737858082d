//! OT, which is free text.

use std::sync::LazyLock;

use regex_lite::Regex;

/// What a clock does beyond running down the main time. Times are in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Overtime {
    /// The record names none, which does not prove that there was none.
    Unstated,
    /// Some kind that begins only when the main time is over.
    AfterMainTime,
    /// A move that is made within a period keeps that period.
    ByoYomi { periods: u32, period: f64 },
    /// So many stones must be played in each period.
    Canadian { stones: u32, period: f64 },
    /// Each move adds time.
    Fischer { increment: f64 },
}

impl Overtime {
    /// Reads the forms of KGS, OGS and their clients. `None` if the text is another, and might mean an increment.
    pub fn read(text: &str) -> Option<Overtime> {
        static FORM: LazyLock<Regex> = LazyLock::new(|| {
            let count = r"(?:([1-9]\d{0,3}) ?(?:moves |stones )?([x×*/]) ?)?";
            let seconds = r"(\d{1,8}(?:\.\d+)?) ?(?:seconds|secs?|s)?(?:/move)?";
            Regex::new(&format!(r"^{count}{seconds} ?(byo[- ]?yomi|canadian|fischer|simple)?$"))
                .expect("the pattern is valid")
        });
        let text = text.trim().to_lowercase();
        if text.is_empty() || text == "0" || text.ends_with("none") || text.ends_with("absolute") {
            return Some(Overtime::Unstated);
        }
        let Some(parts) = FORM.captures(&text) else {
            let is_after_main_time =
                ["byo", "canadian", "读秒", "秒読み", "초읽기"].iter().any(|word| text.contains(word));
            return is_after_main_time.then_some(Overtime::AfterMainTime);
        };
        let part = |index| parts.get(index).map_or("", |part| part.as_str());
        let period = part(3).parse().ok()?;
        Some(match (part(1).parse().ok(), part(2), part(4)) {
            (None, _, "fischer") => Overtime::Fischer { increment: period },
            (None, _, "") | (_, _, "fischer") => return None,
            (None, _, "simple") => Overtime::ByoYomi { periods: 1, period },
            (None, ..) => Overtime::AfterMainTime,
            (Some(stones), "/", _) => Overtime::Canadian { stones, period },
            (Some(_), _, "canadian") => Overtime::AfterMainTime,
            (Some(periods), ..) => Overtime::ByoYomi { periods, period },
        })
    }
}
