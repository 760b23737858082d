//! Tells a date from the words and numbers around it.

use super::super::prose::pattern;

/// `plain` without its remarks in brackets, its weekdays and the numbers of its rounds.
pub fn without_remarks(plain: &str) -> String {
    let remark = pattern!(r"[(\[][^)\]]*[)\]]?|(星期|礼拜|周|週)[1-6日天]");
    let text = remark.replace_all(plain, " ");
    pattern!(r"(\b(?:round|game|board|no)\.?|[#第제])\s*\d+($|[^\d./-])").replace_all(&text, "$1$2").into_owned()
}

/// The stretch around the year that has only the words of a date. `None` if there is no year.
pub fn date_in(text: &str) -> Option<&str> {
    let stretch = pattern!(
        r"(?x) ( (\b|\d+) (jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mon|tue|wed|thu|fri|sat|sun) [a-z]*
        | \d+ ((st|nd|rd|th)\b)? | \b (of|de|the|and|to|till|until|through|thru) \b
        | から | 부터 | [[:punct:]\s年月日号號년월일至到和及と、・·〜…] )+"
    );
    let found = stretch.find_iter(text).find(|found| pattern!(r"\d{4}").is_match(found.as_str()))?;
    let mut date = found.as_str();
    // A number at either end may belong to the word beside it: `Table 5, 14 March 2021`, `2021-03-14, 3rd round`.
    if text[..found.start()].ends_with(char::is_alphabetic) {
        date = &date[pattern!(r"^\s*\d\d?\s*[,;]").find(date).map_or(0, |number| number.end())..];
    }
    if text[found.end()..].starts_with(char::is_alphabetic) {
        let before_number = pattern!(r"^(.*(\d{4}\s|[,;&~、・〜年月년월]|\s-))\s*\d\d?(st|nd|rd|th)?\s*$");
        date = before_number.captures(date).and_then(|parts| parts.get(1)).map_or(date, |part| part.as_str());
    }
    Some(date)
}
