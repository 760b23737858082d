//! Tells whether two records are of one game, and says how they differ.

mod commentary;
mod copy;
mod difference;
mod fields;
mod fingerprint;
mod identity;
mod likeness;
mod matching;
mod runs;
mod serial;
mod sketch;
mod stones;
pub mod tree;

pub use copy::{Comparison, Description, FEWEST_STONES, GameCopy, Key, RecordId, Standing};
pub use difference::{Difference, MoveRun, MoveStretch, PlayDifference, PointDifference, Transcript};
pub(crate) use fields::Field;
pub use fingerprint::{DyerSignature, Fingerprint, decode, running_hashes, start};
pub use identity::{GameIdentity, is_one_game};
pub use likeness::{HeaderAgreement, overlap};
pub use matching::{Candidates, Traits, content_hash, match_games};
pub(crate) use runs::RunKind;
pub use runs::{gaps, runs};
pub use sketch::{Sketch, SketchedGame, candidates};
pub use stones::{Stone, Stones};
pub use tree::{ChangeKind, Outline, TreeChange};
