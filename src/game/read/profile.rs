//! How a game is to be read and judged.

use std::sync::Arc;

use encoding_rs::Encoding;

use super::SplitShares;
use crate::game::check::Policy;
use crate::record::RuleOverrides;
use crate::record::diagnostic::Levels;
use crate::record::name::Aliases;

#[derive(Clone, Debug, Default)]
pub struct Profile {
    pub encoding: Option<&'static Encoding>,
    pub rules: RuleOverrides,
    pub aliases: Option<Arc<Aliases>>,
    pub levels: Levels,
    pub allows_forfeits: bool,
    pub policy: Policy,
    pub split: SplitShares,
}
