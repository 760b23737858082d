//! Says which games a sweep of komi is made of, for its rates mislead without that.

use std::cmp::Reverse;

use crate::commands::score::describe_terms;
use crate::commands::stats::Sweep;
use crate::corpus::groups::Pool;
use crate::go::Rules;
use crate::record::diagnostic::text::{Counted, grouped};

/// An archive has a few usual komi values and many odd ones.
const MOST_KOMI_NAMED: usize = 5;

pub fn describe_coverage(sweep: &Sweep, rules: Option<Rules>) -> String {
    let terms = rules.map(|_| format!(" {}", describe_terms(rules, None))).unwrap_or_default();
    let mut standing = vec![
        Counted(sweep.resigned, "resigned game").to_string(),
        format!("{} won on time or by forfeit", grouped(sweep.forfeited)),
    ];
    if sweep.uncounted > 0 {
        standing.push(format!("{} decided otherwise without a count", grouped(sweep.uncounted)));
    }
    if sweep.kept > 0 {
        standing.push(format!("{} that cannot be rescored", grouped(sweep.kept)));
    }
    let last = standing.pop().unwrap_or_default();
    format!(
        "The sweep rescores {}{terms}. The overall rate adds {} and {last}, whose results stand. \
         Left out: {} without a result.",
        Counted(sweep.pool.games(), "counted game"),
        standing.join(", "),
        grouped(sweep.left_out),
    )
}

/// `None` if no game was rescored.
pub fn describe_pool(pool: &Pool) -> Option<String> {
    let mut by_komi: Vec<_> = pool.by_komi.iter().collect();
    by_komi.sort_by_key(|&(_, &games)| Reverse(games));
    let mut komi_values = Vec::new();
    for (komi, &games) in by_komi.iter().copied().take(MOST_KOMI_NAMED) {
        let komi = komi.map_or("unknown".to_owned(), |komi| komi.to_string());
        komi_values.push(format!("{komi} in {}", grouped(games)));
    }
    let others: u64 = by_komi.iter().skip(MOST_KOMI_NAMED).map(|&(_, games)| games).sum();
    if others > 0 {
        komi_values.push(format!("another in {}", grouped(others)));
    }

    let guessed = match pool.with_assumed_komi {
        0 => String::new(),
        games => format!(" (guessed in {})", grouped(games)),
    };

    let countings = [("territory", pool.by_territory), ("area", pool.by_area)].into_iter().filter(|&(_, n)| n > 0);
    let countings: Vec<_> = countings.map(|(name, games)| format!("by {name} in {}", grouped(games))).collect();
    let mut text =
        format!("Pooled: komi was {}{guessed}; counting was {}", komi_values.join(", "), countings.join(", "));
    if pool.with_handicap > 0 {
        text += &format!("; {} had a handicap", grouped(pool.with_handicap));
    }
    text += ". Players play to the komi that they have, so this is not how games at another komi would go.";
    (pool.games() > 0).then_some(text)
}
