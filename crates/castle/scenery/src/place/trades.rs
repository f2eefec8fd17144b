//! What each building keeps out of doors. A name is a kind or a group of the catalogue.

use escalade_castle::{BuildingUse, Castle, Piece, PieceKind, PropSet};

/// What stands with its back to a wall, and what stands free.
pub type Needs = [&'static [&'static str]; 2];

#[rustfmt::skip]
pub fn of(piece: &Piece) -> Needs {
    use BuildingUse::*;
    let purpose = match &piece.kind {
        PieceKind::Building(building) => building.purpose,
        PieceKind::Range { .. } => return [&["woodpile", "bench", "casks", "cresset", "stores"], &["laundry", "handcart"]],
        PieceKind::Keep { .. } => return [&["cresset", "flagpole", "barrels"], &["stocks"]],
        PieceKind::Tower { door: Some(_), .. } => return [&["tower-stores"], &[]],
        _ => return [&[], &[]],
    };
    match purpose {
        Well => [&["bucket"], &["watering", "tub", "geese"]],
        Barracks => [&["weapon-rack", "bench", "barrel", "shield-rack"], &["drill", "mess-fire", "archery"]],
        Stables => [&["hay", "trough", "saddle"], &["horse-line", "haystack", "cart", "midden", "wheelbarrow"]],
        GreatStable => [&["hay", "trough", "saddle"], &["paddock", "horse-line", "haystack", "wagon", "midden"]],
        Smithy => [&["coal", "barrel", "wheel", "ingots"], &["anvil", "grindstone", "plough"]],
        Storehouse => [&["stores", "barrels", "ladder"], &["unloading", "handcart"]],
        Hall | PalaceHall => [&["cresset", "hall-door", "hall-stores", "house-stores"], &["hound", "wagon"]],
        Temple | Minster => [&["flower-bed", "bench"], &["churchyard", "fruit-tree", "beehives"]],
        Kitchens => [&["wood-yard", "barrel", "basket", "jars"], &["kitchen-garden", "hen-coop", "pigsty", "hens"]],
        Mews => [&["perch"], &["dovecote"]],
        Kennels => [&["trough", "hay"], &["hound", "hound", "hide-frame", "bones"]],
        Workshop => [&["workbench", "wheel", "ladder"], &["timber-yard", "blocks"]],
        Lodgings | HouseholdLodgings => [&["bench", "barrel", "herb-bed"], &["laundry"]],
        Menagerie => [&["cage", "hay"], &["bones", "camel"]],
        Inn => [&["casks", "cresset", "trough", "woodpile"], &["board", "cart", "horse"]],
        House => [&["house-stores"], &["house-garden"]],
    }
}

/// What fills the rest of a yard, in turn: along its walls, and in the open.
#[rustfmt::skip]
pub const SPARE: Needs = [
    &["lean-to", "woodpile", "barrels", "herb-bed", "stores", "logs", "hay", "shot", "crate", "beehives", "bush", "blocks",
        "casks", "nettles", "hen-coop", "ladder"],
    &["cart", "awning", "fruit-tree", "quintain", "sheepfold", "puddle", "kitchen-garden", "wagon", "hens", "haystack",
        "tent", "tree", "archery", "handcart", "pigsty", "timber-yard", "pavilion", "goat", "paddock", "wood-yard"],
];

/// What a name comes to in this castle's land. A name may stand for several things, of which the `nth` is taken.
#[rustfmt::skip]
pub fn suited(castle: &Castle, name: &'static str, nth: usize) -> &'static str {
    let has = |set: PropSet| castle.look.props.contains(&set);
    let one_of = |names: &[&'static str]| names[nth % names.len()];
    let name = match name {
        "tower-stores" => one_of(&["barrels", "shot", "crate", "firewood", "arrow-barrel"]),
        "hall-door" => one_of(&["bench", "cresset", "trough"]),
        "hall-stores" => one_of(&["casks", "flower-bed", "lean-to", "barrels", "wood-yard"]),
        "house-stores" => one_of(&["woodpile", "barrel", "bench", "stores", "herb-bed"]),
        "house-garden" => one_of(&["vegetable-bed", "hen-coop", "washing-line", "awning", "handcart", "fruit-tree"]),
        _ => name,
    };
    match name {
        "flower-bed" | "herb-bed" | "beehives" | "hens" | "geese" | "hen-coop" if has(PropSet::Grim) => one_of(&["bones", "cage", "chains", "thorn-bush"]),
        "laundry" | "washing-line" | "kitchen-garden" | "vegetable-bed" | "sheepfold" | "awning" | "dovecote" | "stocks"
            if has(PropSet::Grim) => one_of(&["gibbet", "pit", "campfire", "stakes", "rack"]),
        "flock" | "herd" if has(PropSet::Grim) => "bones",
        "pigsty" | "wagon" | "herd" if has(PropSet::Caravan) => "caravan",
        "barrels" | "casks" | "woodpile" if has(PropSet::Caravan) => "jars",
        "haystack" | "timber-yard" | "puddle" if has(PropSet::Caravan) => "awning",
        "flock" if has(PropSet::Caravan) => "goats",
        "quintain" | "pavilion" | "awning" if has(PropSet::Seafaring) => one_of(&["fishing", "fish-rack", "hide-frame"]),
        "quintain" | "pavilion" if !has(PropSet::Chivalry) => one_of(&["drill", "fountain", "tent"]),
        _ => super::plants::native(castle.terrain.ground.climate, has(PropSet::Grim), name),
    }
}
