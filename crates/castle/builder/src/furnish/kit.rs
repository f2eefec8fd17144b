//! What each kind of room holds. A name is a kind or a group of the scenery's catalogue.

use escalade_castle::{RoomUse, Wealth};

/// Where a thing goes. Of names that are parted by `|`, the first that fits is taken.
#[derive(Clone, Copy)]
pub enum Item {
    /// In the middle of the wall furthest from the ways in.
    Head(&'static str),
    /// The same, looking down the length of the room.
    End(&'static str),
    /// The same, at the end that is most to the east.
    East(&'static str),
    /// Against any wall.
    One(&'static str),
    /// The same, if the room has none yet.
    Lacking(&'static str),
    /// Side by side along the walls, one to so many square metres of floor.
    Row(&'static str, f64),
    /// Here and there along the walls, one to so many square metres.
    Spread(&'static str, f64),
    /// As near the middle of the floor as it can be.
    Middle(&'static str),
    /// Standing free from the middle outward, one to so many square metres.
    Tables(&'static str, f64),
    /// Ranks of them facing the head of the room, with an aisle between.
    Ranks(&'static str),
    /// A carpet from the head of the room, down its middle.
    Aisle,
    /// Any of them, at any angle, wherever there is room: one to so many square metres.
    Strewn(&'static str, f64),
    /// Only in a castle of at least this wealth.
    From(Wealth, &'static Item),
}

use Item::{Aisle, East, End, From, Head, Lacking, Middle, One, Ranks, Row, Spread, Strewn, Tables};
use Wealth::{Middling, Rich};

const TORCHES: Item = Spread("torch", 30.0);
const TAPESTRIES: Item = From(Middling, &Spread("tapestry", 26.0));
/// What a solar has besides, in a keep with no other room to sleep in.
pub const BEDS: [Item; 2] = [From(Middling, &Head("great-bed|bedside|bed")), Head("bedside|bed|pallet")];
const BOARDS: &str = "long-board|board";

/// The most needful first, since a small room fills up. `is_royal` if a throne may stand there.
#[rustfmt::skip]
#[expect(clippy::too_many_lines, reason = "it is a table")]
pub fn of(purpose: RoomUse, is_royal: bool) -> &'static [Item] {
    match purpose {
        RoomUse::Hall if is_royal => &[
            End("dais-and-throne|seat-and-throne|throne"), Aisle, One("hearth-and-wood|hearth"), Spread("statue", 45.0),
            Spread("settle", 35.0), Spread("armour-stand", 40.0), Spread("candle-stand", 24.0), TAPESTRIES, Spread("banner", 30.0),
        ],
        RoomUse::KeepHall => &[
            End("dais-and-throne|seat-and-throne|throne"), Tables(BOARDS, 20.0), One("hearth-and-wood|hearth"), One("chest"),
            One("armour-stand"), One("dresser"), Spread("candle-stand", 25.0), TAPESTRIES, Strewn("rushes", 14.0),
        ],
        RoomUse::Hall => &[
            End("dais-and-table|small-dais|low-dais"), End("seat-of-honour|high-chair"),
            One("hearth-and-wood|hearth"), Tables(BOARDS, 12.0),
            One("dresser"), One("cask|barrel"), One("chest"), From(Rich, &One("harp")), Spread("brazier", 50.0), TAPESTRIES,
            Spread("banner", 45.0), TORCHES, Strewn("rushes|rushes|spill|hound", 9.0),
        ],
        RoomUse::Guardroom => &[
            Middle("board|drinking-table|game"), One("arms|weapon-rack"), One("brazier"), One("cot"), One("barrel"), One("chest"),
            Spread("shield-rack", 40.0), One("torch"), Strewn("rushes|spill|stool|boots", 9.0),
        ],
        RoomUse::Armoury => &[
            Row("weapon-rack", 12.0), Row("armour-stand", 10.0), One("shield-rack"), Middle("workbench|grindstone"),
            Row("arrow-barrel", 12.0), One("chest"), One("shot"), One("torch"), Strewn("crate|rope", 18.0),
        ],
        RoomUse::Store => &[
            One("stores|crate"), One("casks|cask"), Spread("barrels|barrel", 18.0), One("shelves"), Tables("stores|barrels", 22.0),
            Spread("sacks", 14.0), Spread("crate", 14.0), Strewn("jar|basket|rope|spill|cobweb|cat", 7.0),
        ],
        RoomUse::Dormitory => &[
            Row("cot|pallet", 4.5), Middle("drinking-table|brazier"), Spread("chest", 14.0), One("washstand"), One("torch"),
            Strewn("rushes|boots|stool|chamber-pot", 9.0),
        ],
        RoomUse::Mess => &[
            Head("hearth-and-wood|hearth"), Tables(BOARDS, 15.0), Spread("table", 60.0), One("dresser|shelves"), One("cask|barrel"), One("chest"),
            TORCHES, Strewn("rushes|spill|stool|cat", 8.0),
        ],
        RoomUse::Chamber => &[
            BEDS[0], BEDS[1], One("hearth"), One("chest"), One("writing|desk"),
            Middle("rug|pelt"), One("cupboard"), One("washstand"), From(Rich, &One("bathing|screen")), One("candle-stand"),
            Spread("chair", 60.0), Strewn("boots|boots|stool|stool|cat|lute|cradle", 16.0),
        ],
        RoomUse::Solar => &[
            One("fireside|hearth"), Middle("council|game|round-table"), One("writing|desk"), One("settle"), One("spinning|chair"),
            One("bookcase|shelves"), One("chest"), From(Rich, &One("harp")), From(Rich, &One("cushions")), Tables("rug", 30.0),
            Spread("candle-stand", 20.0), TAPESTRIES, Strewn("lute|stool|basket", 20.0),
        ],
        RoomUse::Kitchen => &[
            Head("roasting|cooking|hearth"), Middle("kitchen-table|round-table"), One("baking|oven"), Lacking("kitchen-table"),
            One("butchers-block"), Lacking("cauldron"), One("shelves"), One("meat-rack"), One("tub"), Spread("barrel", 20.0), One("sacks"), One("churn"), One("quern"),
            Strewn("basket|spill|pots|bucket|broom|cat|drain", 5.0),
        ],
        RoomUse::Pantry => &[
            One("casks|cask"), Row("shelves", 12.0), One("cheese-rack"), One("meat-rack"), One("jars|jar"), Middle("vat|barrels"),
            One("flour-bin"), One("sacks"), Spread("barrel", 12.0), Strewn("basket|spill|jar", 8.0),
        ],
        RoomUse::Chapel => &[
            East("sanctuary|shrine|altar"), Aisle, Ranks("pew"), One("font"), From(Middling, &One("tomb")), One("reliquary"),
            Spread("statue", 35.0), Spread("candle-stand", 22.0), Spread("banner", 30.0),
        ],
        RoomUse::Vestry => &[One("cupboard"), One("writing|desk"), One("chest"), One("kneeler"), One("bookcase"), One("candle-stand"), Middle("rug|pelt")],
        RoomUse::Forge => &[
            Head("smithing|forge"), Middle("anvil"), One("trough"), One("workbench"), One("weapon-rack"), One("grindstone"),
            One("coal"), One("barrel"), Strewn("ingots|bucket|spill|wheel", 9.0),
        ],
        RoomUse::Workshop => &[
            One("workbench"), Middle("loom|sawhorse|workbench"), One("spinning"), One("shelves"), One("grindstone"),
            Spread("crate", 16.0), One("arrow-barrel"), One("torch"), Strewn("stool|basket|rope|rushes|broom", 7.0),
        ],
        RoomUse::Stable => &[Row("stall", 4.0), One("trough"), One("hay"), One("saddle"), Strewn("rushes|rushes|dung|bucket", 4.0)],
        RoomUse::TackRoom => &[Row("saddle", 4.0), One("shelves"), One("chest"), One("workbench"), Strewn("rope|bucket|boots|rushes", 5.0)],
        RoomUse::Hayloft => &[Row("hay", 5.0), Tables("hay", 14.0), One("sacks"), Strewn("rushes|rushes|cobweb|hen", 4.0)],
        RoomUse::Mews => &[Row("perch", 5.0), One("workbench"), Middle("perch"), One("cage"), Strewn("rushes|bucket|spill", 5.0)],
        RoomUse::Kennel => &[Row("cage", 10.0), One("trough"), One("hay"), Strewn("hound|hound|rushes|bones|dung", 3.0)],
        RoomUse::Menagerie => &[Row("cage", 8.0), Middle("trough"), One("hay"), One("chains"), Strewn("rushes|bones|dung", 6.0)],
        RoomUse::Taproom => &[
            Head("counter"), One("hearth-and-wood|hearth"), One("casks|cask"), Tables("drinking-table|board", 9.0), One("settle"),
            One("game"), Spread("barrel", 18.0), TORCHES, Strewn("rushes|spill|stool|lute", 7.0),
        ],
        RoomUse::Library => &[
            One("writing|desk"), Row("bookcase", 6.0), Middle("council|map-table|lectern"), One("lectern"), One("chest"),
            Spread("candle-stand", 16.0), Tables("rug", 40.0),
        ],
        RoomUse::Privy => &[Head("privy-seat"), Row("privy-seat", 10.0), Strewn("bucket|rushes", 4.0)],
        RoomUse::WinchRoom => &[
            Head("winch"), One("brazier"), Middle("cauldron"), One("shot"), One("chains"), Spread("barrel", 14.0), One("stool"),
            Strewn("rope|drain|bucket", 9.0),
        ],
        RoomUse::FightingFloor => &[
            One("weapon-rack"), Spread("arrow-barrel", 20.0), One("brazier"), One("shot"),
            Strewn("stool|rope|bucket|barrel|crate|firewood|bench|game-table|pallet|shield-rack", 6.0),
        ],
        RoomUse::Strongroom => &[One("treasure|strongbox"), Row("chest", 3.5), One("writing|desk"), One("shelves"), One("candle-stand"), Strewn("hoard", 9.0)],
        RoomUse::Cell => &[Head("chains"), One("pallet|hay"), Strewn("bucket|bones|rushes|cobweb", 2.0)],
        RoomUse::Cellar => &[
            One("casks|cask"), Spread("barrels|barrel", 16.0), One("chains"), Middle("vat|stores"), Spread("crate", 18.0), One("chest"),
            Strewn("cobweb|bones|puddle|drain|jar", 6.0),
        ],
        RoomUse::Bath => &[Middle("basin|bath-tub"), Spread("bench", 14.0), One("brazier"), One("screen"), One("jars|jar"), Strewn("spill|bucket|drain", 8.0)],
        RoomUse::Cistern => &[Tables("basin|trough", 16.0), Spread("jar", 8.0), Strewn("puddle|bucket|rope|cobweb", 8.0)],
        RoomUse::Laboratory => &[
            Head("alembic"), Middle("sigil|cauldron"), One("writing|desk"), Row("bookcase", 16.0), One("shelves"), One("cage"),
            One("lectern"), One("brazier"), Strewn("bones|spill|jar|cobweb", 8.0),
        ],
        RoomUse::Crypt => &[East("shrine|altar"), Row("tomb", 12.0), Tables("tomb|coffin", 18.0), Spread("statue", 25.0), Strewn("bones|cobweb|coffin", 7.0)],
        RoomUse::TortureChamber => &[
            Middle("rack"), One("stocks"), Spread("chains", 12.0), One("brazier"), One("cage"), One("workbench"), Strewn("bones|spill|drain|bucket", 6.0),
        ],
        RoomUse::Garden => &[
            Middle("fountain|fruit-tree"), Spread("fruit-tree", 90.0), Ranks("flower-bed"), Spread("bench", 50.0), One("beehives"), Spread("statue", 120.0),
        ],
        RoomUse::Lists => &[Middle("tilt"), Head("stand"), One("quintain"), Spread("weapon-rack", 250.0), Spread("flagpole", 150.0), One("trough")],
    }
}
