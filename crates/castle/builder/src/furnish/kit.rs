//! What each kind of room holds, and how big each thing is.

use escalade_castle::FurnishingKind::{
    self, Altar, Anvil, Barrel, Bed, Bench, Brazier, Cage, Chains, Chair, Chest, Counter, Crate, Desk, FlowerBed,
    Forge, Hay, Hearth, Oven, Pallet, Perch, Pew, PrivySeat, Rug, Sacks, Shelves, Stall, Stand, Table, Throne, Tilt,
    Tree, Trough, WeaponRack, Winch, Workbench,
};
use escalade_castle::RoomUse;

/// A thing, and where it goes.
#[derive(Clone, Copy)]
pub enum Item {
    /// In the middle of the wall furthest from the ways in.
    Head(FurnishingKind),
    /// Against any wall.
    One(FurnishingKind),
    /// Side by side along the walls, one to so many square metres of floor.
    Row(FurnishingKind, f64),
    /// Here and there along the walls, one to so many square metres.
    Spread(FurnishingKind, f64),
    /// As near the middle of the floor as it can be.
    Middle(FurnishingKind),
    /// Tables with a bench on each side, one to so many square metres.
    Boards(f64),
    /// Ranks of them facing the head of the room, with an aisle between.
    Ranks(FurnishingKind),
}

use Item::{Boards, Head, Middle, One, Ranks, Row, Spread};

/// The most needful first, since a small room fills up.
pub fn of(purpose: RoomUse) -> &'static [Item] {
    match purpose {
        RoomUse::Guardroom => &[Boards(40.0), One(WeaponRack), One(Brazier), One(Bench), Row(Barrel, 20.0), One(Chest)],
        RoomUse::Armoury => &[Row(WeaponRack, 6.0), One(Chest), One(Workbench), Row(Barrel, 12.0)],
        RoomUse::Store => &[One(Shelves), Row(Barrel, 6.0), Row(Crate, 9.0), Row(Sacks, 9.0)],
        RoomUse::Dormitory => &[Row(Pallet, 5.0), Spread(Chest, 16.0), Middle(Brazier)],
        RoomUse::Mess => &[Head(Hearth), Boards(20.0), One(Shelves), Row(Barrel, 16.0), One(Chest)],
        RoomUse::Chamber => &[Head(Bed), One(Chest), One(Hearth), Middle(Rug), One(Shelves), One(Desk), One(Chair)],
        RoomUse::Solar => {
            &[Head(Hearth), Middle(Table), One(Desk), Spread(Chair, 12.0), One(Shelves), One(Chest), Middle(Rug)]
        }
        RoomUse::Hall | RoomUse::KeepHall => {
            &[Head(Throne), One(Hearth), Boards(18.0), One(Chest), Spread(Brazier, 30.0), One(Bench)]
        }
        RoomUse::Kitchen => {
            &[Head(Hearth), One(Oven), Middle(Table), One(Shelves), One(Trough), Row(Barrel, 12.0), One(Sacks)]
        }
        RoomUse::Pantry => &[Row(Shelves, 6.0), Row(Barrel, 6.0), One(Sacks)],
        RoomUse::Chapel => &[Head(Altar), Ranks(Pew), Spread(Brazier, 25.0), One(Chest)],
        RoomUse::Vestry => &[One(Chest), One(Shelves), One(Desk), One(Chair)],
        RoomUse::Forge => &[Head(Forge), Middle(Anvil), One(Trough), One(Workbench), One(WeaponRack), Row(Sacks, 15.0)],
        RoomUse::Workshop => &[Row(Workbench, 12.0), One(Shelves), Row(Crate, 12.0), One(Barrel)],
        RoomUse::Stable => &[Row(Stall, 8.0), One(Trough), One(Hay)],
        RoomUse::TackRoom => &[Row(Shelves, 8.0), One(Chest), One(Workbench), One(Sacks)],
        RoomUse::Hayloft => &[Row(Hay, 6.0), One(Sacks)],
        RoomUse::Mews => &[Row(Perch, 4.0), One(Workbench), One(Cage)],
        RoomUse::Kennel => &[Row(Cage, 7.0), One(Trough), One(Hay)],
        RoomUse::Menagerie => &[Row(Cage, 8.0), Middle(Trough), One(Hay), One(Chains)],
        RoomUse::Taproom => &[Head(Counter), One(Hearth), Boards(12.0), One(Table), Row(Barrel, 10.0)],
        RoomUse::Library => &[One(Desk), Row(Shelves, 5.0), One(Chair), One(Chest)],
        RoomUse::Privy => &[Head(PrivySeat), Row(PrivySeat, 10.0)],
        RoomUse::Bath => &[Row(Trough, 9.0), One(Brazier), Spread(Bench, 12.0)],
        RoomUse::Cistern => &[Middle(Trough), Row(Barrel, 8.0)],
        RoomUse::Laboratory => &[Row(Workbench, 12.0), One(Shelves), Middle(Brazier), One(Cage), One(Desk)],
        RoomUse::Crypt => &[Head(Altar), Row(Chest, 6.0), One(Brazier)],
        RoomUse::TortureChamber => &[Middle(Table), Spread(Chains, 10.0), One(Brazier), One(Cage)],
        RoomUse::WinchRoom => &[Head(Winch), One(Brazier), Row(Barrel, 8.0), One(Chains)],
        RoomUse::FightingFloor => &[One(WeaponRack), One(Barrel), One(Brazier)],
        RoomUse::Strongroom => &[Row(Chest, 3.0), One(Shelves), One(Desk)],
        RoomUse::Cell => &[Head(Chains), One(Hay), One(Bench)],
        RoomUse::Cellar => &[Row(Barrel, 7.0), One(Chains), Row(Crate, 14.0), One(Chest)],
        RoomUse::Garden => &[Middle(Tree), Ranks(FlowerBed), Spread(Bench, 40.0)],
        RoomUse::Lists => &[Middle(Tilt), Head(Stand), Spread(WeaponRack, 250.0), One(Trough)],
    }
}

/// From side to side, and from back to front.
pub fn size_m(kind: FurnishingKind) -> (f64, f64) {
    match kind {
        Table => (2.0, 0.9),
        Bench => (1.8, 0.35),
        Chair | Brazier => (0.6, 0.6),
        Throne => (1.0, 0.9),
        Bed => (1.5, 2.1),
        Pallet => (0.85, 1.9),
        Chest => (1.0, 0.55),
        Shelves | WeaponRack => (1.5, 0.4),
        Desk => (1.2, 0.7),
        Rug => (2.0, 1.4),
        Hearth => (1.7, 0.7),
        Oven | Cage => (1.4, 1.3),
        Barrel => (0.7, 0.7),
        Crate => (0.85, 0.85),
        Sacks => (1.0, 0.7),
        Hay => (1.5, 1.1),
        Anvil => (0.8, 0.4),
        Forge => (1.8, 1.2),
        Trough | Pew => (1.6, 0.5),
        Stall => (1.5, 2.3),
        Perch | Chains => (1.0, 0.3),
        Altar | Workbench => (1.7, 0.75),
        Winch => (2.0, 0.9),
        PrivySeat => (1.0, 0.55),
        Counter => (2.6, 0.7),
        FlowerBed => (1.8, 1.1),
        Tree => (2.4, 2.4),
        Tilt => (36.0, 0.3),
        Stand => (12.0, 2.6),
    }
}
