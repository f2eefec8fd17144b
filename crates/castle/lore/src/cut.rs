//! The order in which one castle is dealt each deck.

use escalade_base::{Seed, Stream};

/// So many seeds in a row share one shuffle.
const RUN: u64 = 16;
const GOLDEN: u32 = 0x9E37_79B9;

/// Seeds that are counted on cut the same shuffle at places that step round it by the golden ratio. So castles that are
/// made in a row are dealt different cards, and any others are as unlike as chance makes them.
pub(crate) struct Cut {
    shuffle: Stream,
    /// From 0 to 1.
    at: f64,
}

impl Cut {
    pub fn of(seed: &Seed) -> Cut {
        let Some(number) = seed.number() else { return Cut::afresh(seed.stream("decks")) };
        let at = f64::from((number as u32).wrapping_mul(GOLDEN)) / f64::from(u32::MAX);
        Cut { shuffle: Seed::from(number / RUN).stream("decks"), at }
    }

    pub fn afresh(shuffle: Stream) -> Cut {
        Cut { shuffle, at: 0.0 }
    }

    /// Each card with its depth under the cut, from 0 to 1. A card of twice the weight is dealt as if it lay half as
    /// deep, and one of no weight is left out.
    pub fn order<'a, T>(&self, deck: &str, cards: &'a [T], weight: impl Fn(&T) -> f64) -> Vec<(f64, &'a T)> {
        let mut stream = self.shuffle.fork(deck);
        let mut cards: Vec<&T> = cards.iter().filter(|card| weight(card) > 0.0).collect();
        stream.shuffle(&mut cards);
        let (count, slip) = (cards.len() as f64, stream.unit());
        let depth = |nth: usize| (nth as f64 / count + slip - self.at).rem_euclid(1.0);
        let mut order: Vec<_> = cards.into_iter().enumerate().map(|(nth, card)| (depth(nth), card)).collect();
        order.sort_by(|a, b| (a.0 / weight(a.1)).total_cmp(&(b.0 / weight(b.1))));
        order
    }
}
