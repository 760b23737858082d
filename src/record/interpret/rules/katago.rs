//! KataGo's rule strings: `koPOSITIONALscoreAREAtaxNONEsui1`, or the same fields as JSON.

use super::super::prose::pattern;
use crate::go::{Counting, HandicapBonus, KoRule, RuleSet, Rules, Suicide, Tax};

pub struct RuleString {
    pub rules: Rules,
    /// The parts that are not understood. The usual rule stands in for each.
    pub unknown: Vec<String>,
}

/// `text` is [plain](crate::record::prose::plain). `None` if it is no rule string.
pub fn rule_string(text: &str) -> Option<RuleString> {
    let packed = text.replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "");
    if !pattern!("^ko.+score|(ko|tax|sui).*scor(e|ing)(area|territory)|scor(e|ing)(area|territory).*(ko[^m]|tax|sui)")
        .is_match(&packed)
    {
        return None;
    }
    let field = pattern!(
        r"(?x) (ko|score|scoring|tax|sui|suicide|whb|whitehandicapbonus|button|hasbutton|fpok|friendlypassok|komi)
        (simple|positional|situational|area|territory|none|seki|all|true|false|n-1|n|-?\d+)"
    );
    let mut unknown: Vec<_> = field.split(&packed).filter(|part| !part.is_empty()).map(str::to_owned).collect();
    let mut rules = Rules::from(RuleSet::KataGo);
    let mut ko = None;
    let mut tax = None;
    for parts in field.captures_iter(&packed) {
        match (&parts[1], &parts[2]) {
            ("ko", "simple") => ko = Some(KoRule::Simple),
            ("ko", "positional") => ko = Some(KoRule::Positional),
            ("ko", "situational") => ko = Some(KoRule::Situational),
            ("score" | "scoring", "area") => rules.counting = Counting::Area,
            ("score" | "scoring", "territory") => rules.counting = Counting::Territory,
            ("tax", "none") => tax = Some(Tax::None),
            ("tax", "seki") => tax = Some(Tax::Seki),
            ("tax", "all") => tax = Some(Tax::Groups),
            ("sui" | "suicide", "1" | "true") => rules.suicide = Suicide::MultiStone,
            ("whb" | "whitehandicapbonus", "n") => rules.bonus = HandicapBonus::N,
            ("whb" | "whitehandicapbonus", "n-1") => rules.bonus = HandicapBonus::NMinusOne,
            ("button" | "hasbutton", "1" | "true") => rules.button = true,
            ("fpok" | "friendlypassok" | "komi", _) | (_, "0" | "false") => {}
            _ => unknown.push(parts[0].to_owned()),
        }
    }
    let usual_tax = if rules.counting == Counting::Area { Tax::None } else { Tax::Seki };
    let rules =
        Rules { ko: ko.unwrap_or(rules.ko), doubts_cycles: ko.is_none(), tax: tax.unwrap_or(usual_tax), ..rules };
    Some(RuleString { rules, unknown })
}
