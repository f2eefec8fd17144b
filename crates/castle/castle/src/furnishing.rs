//! The things that stand in rooms and yards. The `scenery` crate has the shape of each.

use escalade_base::words;
use escalade_terrain::{DVec2, Polygon};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use FurnishingKind::*;

/// A thing that is no part of the fabric. It hinders nobody.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Furnishing {
    pub kind: FurnishingKind,
    #[schemars(with = "[f64; 2]")]
    pub centre: DVec2,
    /// The unit vector from its back to its front.
    #[schemars(with = "[f64; 2]")]
    pub facing: DVec2,
    /// From side to side.
    pub width_m: f64,
    /// From back to front.
    pub depth_m: f64,
}

impl Furnishing {
    pub fn outline(&self) -> Polygon {
        Polygon::rectangle(self.centre, self.facing, self.depth_m, self.width_m)
    }

    /// What a man can crouch behind, if anything: all of it, or a tree's trunk.
    pub fn shelter(&self) -> Option<Polygon> {
        const TRUNK_M: f64 = 0.6;
        if self.kind.is_tree() {
            return Some(Polygon::rectangle(self.centre, self.facing, TRUNK_M, TRUNK_M));
        }
        self.kind.is_bulky().then(|| self.outline())
    }
}

words! {
    pub enum FurnishingKind {
        Table, HighTable, RoundTable, GameTable, MapTable, KitchenTable, Bench, Stool, Chair, HighChair, Throne, Settle,
        Pew, Cushions, Bed, CanopyBed, Pallet, Bunk, Cradle, Chest, Strongbox, Hoard, Shelves, Bookcase, Dresser,
        Cupboard, Barrel, Cask, Crate, Sacks, Basket, Jar, Bucket, Tub, Vat, Rope, Broom, Hearth, FirePit, Brazier,
        CandleStand, Torch, Firewood, Dais, Rug, Carpet, Pelt, Rushes, Spill, Drain, Tapestry, Banner, Cobweb, Screen,
        Desk, Washstand, BathTub, ChamberPot, PrivySeat, Boots, Harp, Lute, SpinningWheel, Loom, Hound, Cat, Oven,
        Cauldron, Spit, ButchersBlock, Churn, Quern, FlourBin, MeatRack, CheeseRack, Pots, Counter, Altar, Font,
        Lectern, Statue, Tomb, Coffin, Reliquary, Kneeler, Alembic, Sigil, WeaponRack, ArmourStand, ShieldRack,
        ArrowBarrel, Shot, Winch, Forge, Anvil, Grindstone, Coal, Ingots, Workbench, Stall, Saddle, Hay, Trough, Perch,
        Cage, Chains, Rack, Stocks, Bones, Basin,

        Cart, Wagon, Handcart, Wheelbarrow, Wheel, Plough, Ladder, Boat, Woodpile, ChoppingBlock, Logs, Sawhorse,
        Blocks, LeanTo, Fence, Haystack, Pigsty, Sheepfold, Paddock, HenCoop, Dovecote, Beehives, Midden, Dung, Puddle,
        HerbBed, VegetableBed, FlowerBed, WashingLine, HideFrame, FishRack, Nets, Awning, Fountain, Grave, Campfire,
        Cresset, Gibbet, Pit, Horse, Camel, Cow, Pig, Sheep, Goat, Hen, Goose, HorseLine, Butt, Pell, Quintain, Tilt,
        Stand, Flagpole, Tree, FruitTree, Sapling, Conifer, Palm, DeadTree, Bush, ThornBush, Nettles, Boulder, Stump,
        Footings, FallenVault, FallenBeam, Debris, Tent, Pavilion, Trebuchet, Mangonel, Ballista, SiegeTower, Ram, Mantelet,
        Stakes, Fascines, MineHead, Barricade, Blaze, Scorch, SpentShot, Arrows,
    }
}

impl FurnishingKind {
    /// Whether it is solid enough, and high enough, to stop an arrow.
    #[rustfmt::skip]
    pub fn is_bulky(self) -> bool {
        matches!(
            self,
            Barrel | Cask | Crate | Hay | Vat | Cart | Wagon | Woodpile | Logs | Blocks | LeanTo | Haystack | Pigsty |
            Sheepfold | HenCoop | Dovecote | Midden | Awning | Fountain | Butt | Stand | Boulder | FallenVault | Tent |
            Pavilion | Trebuchet | Mangonel | SiegeTower | Ram | Mantelet | MineHead | Barricade
        )
    }

    /// Whether it has a trunk that a man could hide behind.
    #[rustfmt::skip]
    pub fn is_tree(self) -> bool {
        matches!(
            self,
            Tree | FruitTree | Conifer | Palm | DeadTree
        )
    }

    /// Whether it lies flat or hangs overhead, so that other things may share its place.
    #[rustfmt::skip]
    pub fn is_flat(self) -> bool {
        matches!(
            self,
            Dais | Rug | Carpet | Pelt | Rushes | Spill | Drain | Sigil | Tapestry | Banner | Cobweb | Torch | Dung |
            Puddle | Scorch | Arrows | Fascines
        )
    }

    /// Whether a list of a room's things would leave it out.
    #[rustfmt::skip]
    pub fn is_trifle(self) -> bool {
        matches!(
            self,
            Rushes | Spill | Drain | Cobweb | Torch | Dung | Puddle | Scorch | Boots | Broom | Bucket | ChamberPot |
            Rope | Debris | Nettles
        )
    }

    /// Whether its word takes no "a" and no count.
    #[rustfmt::skip]
    pub fn is_plural(self) -> bool {
        matches!(
            self,
            Shelves | Sacks | Hay | Chains | Cushions | Firewood | Rushes | Boots | Pots | Shot | Coal | Ingots | Stocks
            | Bones | Logs | Blocks | Beehives | Dung | Nets | Nettles | Debris | Stakes | Fascines | Arrows
            | Footings
        )
    }
}
