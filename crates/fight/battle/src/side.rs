//! The two sides.

use std::ops::{Index, IndexMut};

use escalade_base::words;
use serde::{Deserialize, Serialize};

words! {
    #[derive(Default, ts_rs::TS)]
    pub enum Side { #[default] Attacker, Defender }
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::Attacker, Side::Defender];

    #[must_use]
    pub fn other(self) -> Side {
        match self {
            Side::Attacker => Side::Defender,
            Side::Defender => Side::Attacker,
        }
    }
}

/// One of something for each side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ts_rs::TS)]
pub struct BySide<T> {
    pub attacker: T,
    pub defender: T,
}

impl<T> BySide<T> {
    pub fn new(mut make: impl FnMut(Side) -> T) -> BySide<T> {
        BySide { attacker: make(Side::Attacker), defender: make(Side::Defender) }
    }
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        match side {
            Side::Attacker => &self.attacker,
            Side::Defender => &self.defender,
        }
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::Attacker => &mut self.attacker,
            Side::Defender => &mut self.defender,
        }
    }
}
