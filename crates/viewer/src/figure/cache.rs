//! What was made for the last picture, kept with what it was made from.

use std::sync::{Arc, Weak};

use super::layer::Layer;
use crate::scan::{Fault, Scan};

pub struct Cache<K, V>(Vec<Entry<K, V>>);

struct Entry<K, V> {
    /// Weak, so that a scan that is no longer shown is freed.
    scan: Weak<Scan>,
    frame: usize,
    key: K,
    value: Arc<V>,
    is_used: bool,
}

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K: Clone + PartialEq, V> Cache<K, V> {
    /// The value for `key` and the layer's present frame, which is made if it is not kept.
    pub fn get(
        &mut self,
        layer: &Layer,
        key: &K,
        make: impl FnOnce() -> Result<V, Fault>,
    ) -> Result<Arc<V>, Fault> {
        let frame = layer.frame.number;
        let scan = Arc::downgrade(&layer.scan);
        let is_same = |entry: &&mut Entry<K, V>| {
            entry.scan.ptr_eq(&scan) && (entry.frame, &entry.key) == (frame, key)
        };
        if let Some(entry) = self.0.iter_mut().find(is_same) {
            entry.is_used = true;
            return Ok(Arc::clone(&entry.value));
        }
        let value = Arc::new(make()?);
        self.0.push(Entry {
            scan,
            frame,
            key: key.clone(),
            value: Arc::clone(&value),
            is_used: true,
        });
        Ok(value)
    }

    /// Drops whatever has not been asked for since this was last called.
    pub fn forget_unused(&mut self) {
        self.0.retain(|entry| entry.is_used);
        self.0.iter_mut().for_each(|entry| entry.is_used = false);
    }
}
