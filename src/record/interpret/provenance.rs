//! What a rewrite knew of a record, and could not say in a standard property.
//!
//! It stands in the root, as in `SGFKIT[source:fox][assumed-komi:6.5]`. Other programs pass over it.

use strum::VariantArray;

use super::{HeaderProperties, Source};
use crate::go::{Komi, RuleSet};
use crate::record::sgf::DocumentProperty;

/// Each value only holds while the record still agrees with it, so a correction made in an editor wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Provenance {
    /// The source, whatever the header suggests. `Some(None)` says that it is unknown.
    pub source: Option<Option<Source>>,
    /// KM holds this guess, and not what the source wrote.
    pub assumed_komi: Option<Komi>,
    /// KM holds this komi, which the source is known to misstate.
    pub doubted_komi: Option<Komi>,
    /// The source named no rules, and these were assumed.
    pub assumed_rules: Option<RuleSet>,
    /// The handicap stones that compensation is paid for.
    pub compensated_stones: Option<u32>,
    /// The source counted eyes in seki as territory on the day of the game.
    pub counts_seki: bool,
    /// What HA said before the colours were swapped, if the stones do not show it.
    pub white_handicap: Option<u32>,
}

const UNKNOWN: &str = "unknown";

impl Provenance {
    pub const PROPERTY: &str = "SGFKIT";
    /// The line for the game comment of a record that no longer shows that it was cut off.
    pub const INCOMPLETE: &str = "The record is incomplete.";

    /// Whether a line of the game comment is one in which sgfkit tells what it did to the record.
    pub fn is_own_note(line: &str) -> bool {
        ["Original ", "Mended: ", "Filled in from other records", Provenance::INCOMPLETE]
            .iter()
            .any(|start| line.starts_with(start))
    }

    /// A value that is not understood is passed over, for a later release may have written it.
    pub fn read(header: &HeaderProperties<'_>) -> Provenance {
        let mut provenance = Provenance::default();
        for (key, value) in header.private_values(Provenance::PROPERTY).filter_map(|raw| raw.split_once(':')) {
            match key {
                "source" if value == UNKNOWN => provenance.source = Some(None),
                "source" => provenance.source = Source::named(value).map(Some),
                "assumed-komi" => provenance.assumed_komi = value.parse().ok(),
                "doubted-komi" => provenance.doubted_komi = value.parse().ok(),
                "assumed-rules" => {
                    provenance.assumed_rules = RuleSet::VARIANTS.iter().copied().find(|set| set.name() == value)
                }
                "compensated-stones" => provenance.compensated_stones = value.parse::<u8>().ok().map(u32::from),
                "white-handicap" => provenance.white_handicap = value.parse::<u8>().ok().map(u32::from),
                "seki" => provenance.counts_seki = value == "territory",
                _ => {}
            }
        }
        provenance
    }

    /// The property as SGF; empty if there is nothing to say.
    pub fn write(&self) -> String {
        self.property().map(|property| property.to_string()).unwrap_or_default()
    }

    /// `None` if there is nothing to say.
    pub fn property(&self) -> Option<DocumentProperty> {
        let values = [
            self.source.map(|source| format!("source:{}", source.map_or(UNKNOWN, Source::name))),
            self.assumed_komi.map(|komi| format!("assumed-komi:{komi}")),
            self.doubted_komi.map(|komi| format!("doubted-komi:{komi}")),
            self.assumed_rules.map(|set| format!("assumed-rules:{}", set.name())),
            self.compensated_stones.map(|stones| format!("compensated-stones:{stones}")),
            self.counts_seki.then(|| "seki:territory".to_owned()),
            self.white_handicap.map(|stones| format!("white-handicap:{stones}")),
        ];
        let property = DocumentProperty::private(Provenance::PROPERTY, values.into_iter().flatten());
        (!property.values.is_empty()).then_some(property)
    }
}
