//! The model of play: how likely a strong player is to make a move. It knows nothing of records or of mending,
//! so that `tools/mend` can train it on its own.

pub mod network;
pub mod shape;
