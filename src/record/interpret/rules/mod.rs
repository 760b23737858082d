//! RU, by any of its names.

mod katago;

use katago::{RuleString, rule_string};

use super::{Habits, prose};
use crate::go::{Counting, KoRule, Komi, RuleSet, Rules, Score, Suicide, Tax};
use crate::record::diagnostic::{Code, Excerpt, Findings};
use crate::record::sgf::Property;

/// Words that name a rule set. The first set with a match wins, so the specific ones come first.
const NAMES: [(RuleSet, &[&str]); 10] = [
    (
        RuleSet::StoneScoring,
        &["stone scoring", "stonescoring", "ancientarea", "old chinese", "ancient", "古棋", "还棋头"],
    ),
    (RuleSet::TrompTaylor, &["tromp", "tromptaylor", "tt", "cgos"]),
    (RuleSet::NewZealand, &["nz", "new zealand", "newzealand"]),
    (RuleSet::Ing, &["ing", "goe", "sst", "应氏", "應氏", "応氏", "응씨"]),
    (RuleSet::Aga, &["aga", "agabutton", "american"]),
    (RuleSet::Bga, &["bga", "british"]),
    (RuleSet::French, &["french", "ffg"]),
    (RuleSet::Korean, &["korean", "korea", "kr", "kor", "韩国", "韓國", "韓国", "한국"]),
    (RuleSet::Japanese, &["japanese", "japan", "jp", "jpn", "territory", "日本", "日韩", "日式", "数目", "일본"]),
    (RuleSet::Chinese, &["chinese", "china", "cn", "chn", "zh", "area", "中国", "中國", "数子", "중국"]),
];

/// What the user says about the rules, which wins over the record.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct RuleOverrides {
    pub rules: Option<Rules>,
    pub ko: Option<KoRule>,
    pub suicide: Option<Suicide>,
}

impl RuleOverrides {
    pub(super) fn apply(&self, own: Rules) -> Rules {
        let rules = self.rules.unwrap_or(own);
        Rules {
            ko: self.ko.unwrap_or(rules.ko),
            doubts_cycles: rules.doubts_cycles && self.ko.is_none(),
            suicide: self.suicide.unwrap_or(rules.suicide),
            ..rules
        }
    }
}

pub(super) fn read(property: Property<'_>, habits: &Habits, findings: &mut Findings) -> Option<Rules> {
    let with_habits =
        |rules: Rules| if rules.set == RuleSet::Ing { Rules { bonus: habits.ing_bonus, ..rules } } else { rules };
    let at = property.offset;
    if let Some(rules) = rules_named(property.value()) {
        if let Some(word) = unread_word(property.value(), rules.set) {
            findings.add(Code::UnknownRules, at, format_args!("{property} is read without `{}`", Excerpt(&word)));
        }
        return Some(with_habits(rules));
    }
    let Some(RuleString { rules, unknown }) = rule_string(&prose::plain(property.value())) else {
        findings.add(Code::UnknownRules, at, format_args!("{property} is read as if no rules were stated"));
        return None;
    };
    let unknown = unknown.join("` and `");
    findings.add(Code::UnknownRules, at, format_args!("{property} is read without `{}`", Excerpt(&unknown)));
    Some(rules)
}

/// A word beside the name of the rules, which may change them.
fn unread_word(name: &str, set: RuleSet) -> Option<String> {
    const HARMLESS: &str = "rule rules ruleset scoring counting the style taylor button kgs ogs";
    let (_, names) = NAMES.iter().find(|(named, _)| *named == set && name.contains(' '))?;
    let is_known = |word: &str| names.iter().chain([&HARMLESS]).any(|known| known.split(' ').any(|part| part == word));
    let text = prose::plain(name);
    text.split(|c: char| !c.is_ascii_alphabetic()).find(|word| !word.is_empty() && !is_known(word)).map(str::to_owned)
}

/// The rules of a record that states none.
pub(super) fn assume(komi: Option<Komi>, komi_in_stones: bool, habits: &Habits) -> Rules {
    // 7.5 is the Chinese komi, and 8 is the same in Ing's notation.
    let is_area = komi_in_stones || komi.is_some_and(|komi| [Score::halves(15), Score::whole(8)].contains(&komi.0));
    let by_komi = if is_area { RuleSet::Chinese } else { RuleSet::Japanese };
    Rules { doubts_cycles: true, ..Rules::from(habits.rules.unwrap_or(by_komi)) }
}

/// The rules that a value of RU names, in no words but those that say so.
pub fn written_rules(name: &str) -> Option<String> {
    let rules = rules_named(name)?;
    if rule_string(&prose::plain(name)).is_some() {
        return Some(name.replace(|c: char| !c.is_ascii(), ""));
    }
    let known = || NAMES.iter().flat_map(|(_, names)| *names).chain(&["taylor", "button", "kgs", "ogs", "rules"]);
    let is_known = |word: &&str| known().flat_map(|name| name.split(' ')).any(|known| known.eq_ignore_ascii_case(word));
    let words: Vec<_> = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let plain = match words.iter().all(is_known) {
        true => name.to_owned(),
        false => words.into_iter().filter(is_known).collect::<Vec<_>>().join(" "),
    };
    [plain, rules.set.name().to_owned()].into_iter().find(|name| rules_named(name) == Some(rules))
}

/// `None` if it names no rules, or is a rule string with a part that is not understood.
pub fn rules_named(name: &str) -> Option<Rules> {
    match name {
        "Japanese" => return Some(RuleSet::Japanese.into()),
        "Chinese" => return Some(RuleSet::Chinese.into()),
        "AGA" => return Some(RuleSet::Aga.into()),
        _ => {}
    }
    let text = prose::plain(name);
    if let Some(RuleString { rules, unknown }) = rule_string(&text) {
        return unknown.is_empty().then_some(rules);
    }
    let words = format!(" {} ", text.replace(|c: char| !c.is_alphanumeric(), " "));
    let is_named =
        |name: &&str| if name.is_ascii() { words.contains(&format!(" {name} ")) } else { words.contains(name) };
    if ["ancient territory", "ancientterritory"].iter().any(is_named) {
        return Some(Rules { counting: Counting::Territory, tax: Tax::Groups, ..RuleSet::KataGo.into() });
    }
    let rules = Rules::from(NAMES.iter().find(|(_, names)| names.iter().any(is_named))?.0);
    let rules = Rules { button: is_named(&"button") || is_named(&"agabutton"), ..rules };
    // Servers enforce the superko that the written Chinese rules have.
    let on_server = rules.set == RuleSet::Chinese && ["kgs", "ogs"].iter().any(is_named);
    Some(if on_server { Rules { ko: KoRule::Positional, doubts_cycles: false, ..rules } } else { rules })
}
