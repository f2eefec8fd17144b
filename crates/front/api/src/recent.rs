//! The last few things that were costly to make.

use std::rc::Rc;

use escalade_base::Result;

pub(crate) struct Recent<K, V, const MOST: usize>(Vec<(K, Rc<V>)>);

impl<K, V, const MOST: usize> Default for Recent<K, V, MOST> {
    fn default() -> Self {
        Recent(Vec::new())
    }
}

impl<K: PartialEq, V, const MOST: usize> Recent<K, V, MOST> {
    /// What one of `owner`'s caches has under this key, or else what `make` gives, which is then kept there.
    pub fn recall<O>(
        owner: &mut O,
        cache: fn(&mut O) -> &mut Self,
        key: K,
        make: impl FnOnce(&mut O) -> Result<V>,
    ) -> Result<Rc<V>> {
        let Recent(kept) = cache(owner);
        if let Some(place) = kept.iter().position(|(other, _)| *other == key) {
            kept[..=place].rotate_right(1);
            return Ok(kept[0].1.clone());
        }
        make(owner).map(|value| cache(owner).keep(key, value))
    }

    pub fn keep(&mut self, key: K, value: V) -> Rc<V> {
        self.0.truncate(MOST - 1);
        self.0.insert(0, (key, Rc::new(value)));
        self.0[0].1.clone()
    }
}
