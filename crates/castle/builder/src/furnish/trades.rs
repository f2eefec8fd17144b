//! What the room of one trade holds, in place of a general workshop's kit.

use escalade_castle::{Room, RoomUse};

use super::kit::Item::{self, Middle, One, Row, Spread, Strewn, Tables};

/// Each kit, after the words of which a room's name has one.
#[rustfmt::skip]
const TRADES: [(&str, &[Item]); 8] = [
    ("bowyer fletcher", &[One("workbench"), Row("arrow-barrel", 9.0), One("weapon-rack"), Middle("sawhorse"), Strewn("stool|basket|rushes", 9.0)]),
    ("weaving sewing tapestry carpet sail", &[Middle("loom|spinning"), Spread("spinning", 16.0), One("chest"), One("shelves"), Strewn("basket|stool", 7.0)]),
    ("laundry soap chandlery", &[One("cauldron"), Tables("tub", 12.0), One("shelves"), One("firewood"), Strewn("basket|bucket|spill|jar", 6.0)]),
    ("cobbler saddler", &[One("workbench"), Spread("saddle", 18.0), One("shelves"), Middle("pelt"), Strewn("boots|boots|stool", 5.0)]),
    ("barber", &[Middle("chair"), One("washstand"), One("cupboard"), One("bench"), One("brazier"), Strewn("bucket|spill|jar", 9.0)]),
    ("oil", &[Middle("quern"), One("vat"), Row("jar", 5.0), Strewn("basket|spill", 7.0)]),
    ("rope boat", &[One("workbench"), Middle("sawhorse"), Spread("barrel", 20.0), One("cauldron"), Strewn("rope|rope|bucket", 4.0)]),
    ("workshop mason", &[One("workbench"), Middle("sawhorse|workbench"), One("shelves"), One("grindstone"), One("chest"), Strewn("stool|wheel|crate|rope|broom", 7.0)]),
];

pub fn kit(room: &Room) -> Option<&'static [Item]> {
    let name = (room.purpose == RoomUse::Workshop).then(|| room.name.to_lowercase())?;
    TRADES.into_iter().find(|(words, _)| words.split(' ').any(|word| name.starts_with(word))).map(|(_, kit)| kit)
}
