use escalade_battle as battle;

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Those outside.
    Attacker,
    /// The garrison.
    Defender,
}

impl Side {
    pub(super) fn of(side: battle::Side) -> Side {
        if side == battle::Side::Attacker { Side::Attacker } else { Side::Defender }
    }

    pub(super) fn inner(self) -> battle::Side {
        self.either(battle::Side::Attacker, battle::Side::Defender)
    }

    pub(super) fn either<T>(self, attacker: T, defender: T) -> T {
        if self == Side::Attacker { attacker } else { defender }
    }
}
