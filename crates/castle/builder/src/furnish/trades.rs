//! What a room holds whose name says more than its use does: a bowyer's loft, or a granary.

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

#[rustfmt::skip]
const STORES: [(&str, &[Item]); 12] = [
    ("shot stone", &[Row("shot", 7.0), Tables("shot", 16.0), One("arrow-barrel"), One("crate"), Strewn("basket|rope|bucket", 9.0)]),
    ("granary oat meal flour", &[Row("sacks", 4.0), One("flour-bin"), Tables("sacks", 12.0), One("quern"), Strewn("basket|spill|cat|broom", 8.0)]),
    ("wool cotton bale tent", &[Row("sacks", 4.0), Tables("sacks", 10.0), One("shelves"), Strewn("basket|rope|stool", 9.0)]),
    ("timber lumber ski", &[One("logs"), Row("woodpile|firewood", 9.0), Middle("sawhorse"), One("ladder"), Strewn("wheel|rope|rushes", 8.0)]),
    ("beacon peat charcoal stokehole", &[Row("firewood", 6.0), Spread("coal", 14.0), One("barrel"), Strewn("basket|bucket|broom", 9.0)]),
    ("ale wine whey tar", &[Row("casks|cask", 9.0), Spread("barrels|barrel", 14.0), Middle("vat"), Strewn("jar|spill|bucket", 8.0)]),
    ("apple date mushroom herb", &[Row("shelves", 7.0), Spread("basket", 5.0), One("crate"), Strewn("basket|sacks|rushes", 7.0)]),
    ("oil spicery poison sherbet still", &[Row("shelves", 9.0), Spread("jars|jar", 8.0), Middle("kitchen-table"), Strewn("jar|basket", 8.0)]),
    ("cheese dairy", &[Row("cheese-rack", 7.0), Middle("tub"), Spread("churn", 12.0), One("shelves"), Strewn("bucket|stool|cat|spill", 7.0)]),
    ("meat smoke drying stockfish", &[Row("meat-rack", 6.0), Middle("butchers-block"), Spread("barrel", 12.0), Strewn("basket|spill", 9.0)]),
    ("linen robe wardrobe shroud fur revels mask box", &[Row("cupboard", 12.0), Row("chest", 7.0), One("shelves"), Strewn("basket|stool|pelt", 10.0)]),
    ("salt", &[Row("barrel", 4.0), One("sacks"), Middle("tub"), Strewn("spill|bucket", 8.0)]),
];

pub fn kit(room: &Room) -> Option<&'static [Item]> {
    let kits: &[_] = match room.purpose {
        RoomUse::Workshop => &TRADES,
        RoomUse::Store | RoomUse::Pantry => &STORES,
        _ => return None,
    };
    let name = room.name.to_lowercase();
    kits.iter().find(|(words, _)| words.split(' ').any(|word| name.starts_with(word))).map(|&(_, kit)| kit)
}
