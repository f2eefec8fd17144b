//! How hard things are. A castle's locks and walls are the same for anyone, and a scene's checks rise with the party.

use escalade_lore::{LockGrade, WayInKind};

pub fn lock_dc(grade: LockGrade) -> u32 {
    match grade {
        LockGrade::Simple => 12,
        LockGrade::Good => 16,
        LockGrade::Masterly => 20,
    }
}

/// What it takes to get in this way.
pub fn way_checks(kind: WayInKind) -> &'static str {
    match kind {
        WayInKind::Breach => "Stealth, DC 12",
        WayInKind::Garderobe => "Athletics, DC 13, and a Constitution save, DC 10",
        WayInKind::Cliff => "Athletics, DC 18 for the first and DC 10 by the rope",
        WayInKind::Water => "Athletics, DC 12, or a boat; and Stealth, DC 13",
        WayInKind::Path => "Acrobatics, DC 12, and Athletics, DC 14, for any wall",
        WayInKind::Postern => "Stealth, DC 11",
        WayInKind::Stakes => "Stealth, DC 12, and Acrobatics, DC 10",
        WayInKind::Unwatched => "Athletics, DC 14, and Stealth, DC 13",
        WayInKind::Porter => "Persuasion, DC 13, as well as the price",
        WayInKind::Cart => "Stealth, DC 13, and a Constitution save, DC 10",
        WayInKind::Tunnel => "Investigation, DC 14, to find the slab, and Athletics, DC 12, to lift it",
        WayInKind::Drain => "Acrobatics, DC 12, and a Constitution save, DC 11",
        WayInKind::Guise => "Deception, DC 13, or the skill that the part calls for",
        WayInKind::Window => "Athletics, DC 15, and Acrobatics, DC 12",
    }
}

/// The DCs of an easy, a fair and a hard check.
pub(crate) fn dcs(level: u32) -> [u32; 3] {
    [10, 13, 16].map(|dc| dc + level / 4)
}

/// What a hero adds to whatever he is good at.
pub(crate) fn skill(level: u32) -> u32 {
    5 + level / 4
}

/// The d6 of a mishap. A disaster has twice as many.
pub(crate) fn mishap_dice(level: u32) -> u32 {
    (2 * level).div_ceil(5)
}
