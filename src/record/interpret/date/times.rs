//! Leaves the times of day out of a date.

use super::super::prose::pattern;

/// What follows a time is kept if it is the year, as in `Sun Mar 14 15:12:20 JST 2021`, or the end of a range.
pub fn without_times(text: &str) -> String {
    let text = pattern!(r"([\s日일])\d\d?\s*[-~〜]\s*(\d\d?[时時시点點])").replace_all(text, "$1$2");
    let time = pattern!(
        r"(?x) ( (t|\b|_) \d\d? ( :\d\d? (:\d\d? (\.\d+)?)? | [时時시点點] (\s*\d\d?[分분])? (\s*\d\d?[秒초])? )
          | \s (0?\d|1[0-2]) (\.\d\d)? \s* [ap]\.?m\b )
        ( \s* ([ap]m)? \s* (gmt|utc?)? ( \+\d\d? (:?\d\d)? | -(0\d|1[0-2]) :? [03]0 \b | -\d\d? $ | \s-\d\d\s ) )?"
    );
    let mut pieces = time.split(&text).peekable();
    let mut dates = pieces.next().unwrap_or_default().to_owned();
    while let Some(piece) = pieces.next() {
        // These leave out the name of a time zone.
        let year = pattern!(r"^[a-z.\s]*((19|20)\d\d\b.*)").captures(piece);
        let next_day = pattern!(r"^[a-z.\s]*?(([-~〜…至到,/]|\.\.|から|\b(to|till|until)\b).*)")
            .captures(piece)
            .filter(|_| pieces.peek().is_some() || pattern!(r"\d{4}").is_match(piece));
        match year.or(next_day) {
            _ if dates.trim().is_empty() => piece.clone_into(&mut dates),
            Some(kept) => dates = format!("{} {}", dates.trim_end(), &kept[1]),
            None => break,
        }
    }
    without_time_that_has_no_colons(dates.trim())
}

/// Both ends of a range may have one.
fn without_time_that_has_no_colons(text: &str) -> String {
    let date_and_time = pattern!(
        r"(?x) ^ ( \d{4} [-/._\s] \d\d? [-/._\s] \d\d? \b | \d{4} [-/._] \d\d [-/._] \d\d | \d{8} | \d\d? [-/.] \d\d? [-/.] \d{4} )
        (?: (?:[t_.-]|\s*) (?:[01]\d|2[0-3]) [-._\sh]? [0-5]\d [-._\sm]? [0-5]\d
          | (?:[t_]|\s+) (?:[01]?\d|2[0-3]) [._\sh] [0-5]\d (?:[._\s] [0-5]\d)?
          | t (?:[01]\d|2[0-3]) [0-5]\d )
        \s* [a-z]* $"
    );
    let date = |text: &str| date_and_time.captures(text.trim()).map(|parts| parts[1].to_owned());
    let range = || {
        pattern!(r"[-~〜…至到,/]|\.\.|から|\b(to|till|until)\b").find_iter(text).find_map(|sign| {
            Some(format!("{} {} {}", date(&text[..sign.start()])?, sign.as_str(), date(&text[sign.end()..])?))
        })
    };
    date(text).or_else(range).unwrap_or_else(|| text.to_owned())
}
