//! A list that only grows, and whose copies share all but its last chunk.

use std::sync::Arc;

const CHUNK: usize = 256;

#[derive(Clone)]
pub(super) struct Chunked<T>(Vec<Arc<Vec<T>>>);

impl<T: Clone> Chunked<T> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    pub fn push(&mut self, item: T) {
        let Some(last) = self.0.last_mut().filter(|last| last.len() < CHUNK) else {
            return self.0.push(Arc::new(vec![item]));
        };
        // Left to double, a copy of a chunk would end up with room to spare for good.
        let last = Arc::make_mut(last);
        last.reserve_exact(CHUNK - last.len());
        last.push(item);
    }

    pub fn len(&self) -> usize {
        self.0.last().map_or(0, |last| CHUNK * (self.0.len() - 1) + last.len())
    }

    pub fn get(&self, index: usize) -> Option<&T> {
        self.0.get(index / CHUNK)?.get(index % CHUNK)
    }
}
