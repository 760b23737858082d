//! Keeps a page small, however many games there are.

use serde::Serialize;

use crate::record::diagnostic::text::grouped;

/// The first items, as far as they fit into some bytes, and how many did not.
#[derive(Serialize)]
pub struct Room<T> {
    pub items: Vec<T>,
    #[serde(serialize_with = "unless_none")]
    pub left_out: u64,
    #[serde(skip)]
    free_bytes: usize,
}

/// So that a template can test it, and print it as people read it.
fn unless_none<S: serde::Serializer>(count: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    (*count > 0).then(|| grouped(*count)).serialize(serializer)
}

/// The markup around an item.
const FRAME_BYTES: usize = 250;

impl<T: Serialize> Room<T> {
    pub fn of(free_bytes: usize) -> Room<T> {
        Room { items: Vec::new(), left_out: 0, free_bytes }
    }

    /// Gives the item back if the room is full.
    pub fn offer(&mut self, item: T) -> Option<T> {
        // Escaping makes a few characters six times as long, but a drawing is written as it is.
        let size = |text: String| text.len() + 5 * text.matches(['&', '\'']).count() + FRAME_BYTES;
        let bytes = || serde_json::to_string(&item).map_or(usize::MAX, size);
        match Some(self.free_bytes).filter(|&free| free > 0).and_then(|free| free.checked_sub(bytes())) {
            Some(free) => {
                self.free_bytes = free;
                self.items.push(item);
                None
            }
            None => {
                self.free_bytes = 0;
                Some(item)
            }
        }
    }

    pub fn add(&mut self, item: T) {
        self.left_out += u64::from(self.offer(item).is_some());
    }
}
