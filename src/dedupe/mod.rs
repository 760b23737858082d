mod fingerprint;
pub use fingerprint::{DyerSignature, Fingerprint};
