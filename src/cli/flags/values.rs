//! How the library's values are spelt on the command line.

use std::fmt::Display;

use anyhow::{Context, Result, bail};

use crate::game::Split;
use crate::go::{Ending, KoRule, Rectangle, Size, Suicide};
use crate::record::diagnostic::{Severity, Verdict};

/// Lets a flag take an enum that knows nothing of clap. Each line is a variant, its spelling and perhaps its help.
macro_rules! flag_values {
    ($kind:ident { $($variant:ident $name:literal $($help:literal)?,)* }) => {
        impl clap::ValueEnum for $kind {
            fn value_variants<'a>() -> &'a [Self] {
                &[$($kind::$variant),*]
            }

            fn to_possible_value(&self) -> Option<clap::builder::PossibleValue> {
                Some(match self {
                    $($kind::$variant => clap::builder::PossibleValue::new($name)$(.help($help))?,)*
                })
            }
        }
    };
}

pub(crate) use flag_values;

flag_values!(KoRule {
    Simple "simple" "Only the immediate retake",
    Positional "positional" "Any earlier board",
    Situational "situational" "An earlier board with the same player to move",
    NaturalSituational "natural-situational" "A board that the player's own stone left before",
});

flag_values!(Suicide {
    Forbidden "forbidden" "Never",
    MultiStone "multi-stone" "Of two stones or more",
    Allowed "allowed" "Of any number of stones",
});

flag_values!(Ending {
    Count "count",
    Resignation "resignation",
    Time "time",
    Forfeit "forfeit",
    Draw "draw",
    Void "void",
});

flag_values!(Severity {
    Note "note",
    Warning "warning",
    Error "error",
});

flag_values!(Verdict {
    Valid "valid",
    Warning "warning",
    Invalid "invalid",
    Unreadable "unreadable",
});

flag_values!(Split {
    Train "train",
    Validation "validation",
    Test "test",
});

/// Komi values or ranges with commas between them, which must be told from the decimal comma of `7,5`.
#[derive(Clone, Debug)]
pub struct KomiList<T>(Vec<T>);

impl<T: Clone> KomiList<T> {
    pub fn parse<E: Display>(text: &str, item: impl Fn(&str) -> Result<T, E>) -> Result<KomiList<T>, String> {
        let pieces: Vec<_> = text.split(',').collect();
        let numbers: Option<Vec<f64>> = pieces.iter().map(|piece| piece.trim().parse().ok()).collect();
        let may_be_decimal = |pair: &[&str]| {
            let whole = pair[0].rsplit("..").next().unwrap_or_default();
            let fraction = pair[1].split("..").next().unwrap_or_default().trim_end();
            whole.trim().parse::<i32>().is_ok() && ["5", "50", "25", "75"].contains(&fraction)
        };
        let decimal_commas = pieces.windows(2).filter(|pair| may_be_decimal(pair)).count();
        let is_one = match numbers.as_deref() {
            _ if decimal_commas == 0 => false,
            // Nobody lists 7 and then 5, but 4 and 5 may be meant.
            Some(&[whole, fraction]) if whole >= 5.0 || fraction > 5.0 => true,
            Some(list @ [_, _, _, ..]) if list.is_sorted_by(|a, b| a < b) || list.is_sorted_by(|a, b| a > b) => false,
            None if decimal_commas + 1 == pieces.len() && text.matches("..").count() == 1 => true,
            _ => {
                return Err(
                    "a comma here may be a decimal comma or may separate values; write each komi with a point, as in 6.5,7.0"
                        .to_owned(),
                );
            }
        };
        let items = if is_one { vec![text] } else { pieces };
        items
            .into_iter()
            .map(|text| item(text).map_err(|error| error.to_string()))
            .collect::<Result<_, _>>()
            .map(KomiList)
    }

    /// The items of a flag that may be repeated.
    pub fn joined(lists: &[KomiList<T>]) -> Vec<T> {
        lists.iter().flat_map(|list| list.0.clone()).collect()
    }
}

/// The value of `--region`.
pub fn parse_region(corners: &str, size: Size) -> Result<Rectangle> {
    let names: Vec<_> = corners.split([':', '-', '–', '.', ',', ' ']).filter(|name| !name.is_empty()).collect();
    let [first, second] = names[..] else { bail!("--region needs two corners, such as A19:G13") };
    let corner = |name| {
        let board = format!("{}x{}", size.columns(), size.rows());
        size.point_named(name).with_context(|| format!("--region: `{name}` is not a point of the {board} board"))
    };
    Ok(Rectangle::between(corner(first)?, corner(second)?))
}
