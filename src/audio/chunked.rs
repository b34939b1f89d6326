//! A list that only grows, and whose copies share all but its last chunk.

use std::sync::Arc;

const CHUNK: usize = 256;

#[derive(Clone, Default)]
pub(super) struct Chunked<T>(Vec<Arc<Vec<T>>>);

impl<T: Clone> Chunked<T> {
    pub fn push(&mut self, item: T) {
        match self.0.last_mut().filter(|last| last.len() < CHUNK) {
            Some(last) => Arc::make_mut(last).push(item),
            None => self.0.push(Arc::new(vec![item])),
        }
    }

    pub fn len(&self) -> usize {
        self.0.last().map_or(0, |last| CHUNK * (self.0.len() - 1) + last.len())
    }

    pub fn get(&self, index: usize) -> Option<&T> {
        self.0.get(index / CHUNK)?.get(index % CHUNK)
    }
}
