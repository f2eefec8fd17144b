//! The rule book's vocabulary.

use crate::word::words;

words! {
    #[derive(Default)]
    Weight, "weight": Light = "light", #[default] Medium = "medium", Heavy = "heavy";

    #[derive(Default)]
    Quality, "quality": A = "A", B = "B", #[default] C = "C", D = "D";

    #[derive(Default)]
    Mount, "mount": #[default] Foot = "foot", Horse = "horse", Elephant = "elephant";

    #[derive(Default)]
    Weapon, "weapon":
    #[default] Slashing = "slashing", Bludgeoning = "bludgeoning", Piercing = "piercing",
    Spear = "spear", Polearm = "polearm", Pike = "pike", Lance = "lance";

    Missile, "missile":
    ShortBow = "short-bow", LongBow = "long-bow", Crossbow = "crossbow", HeavyCrossbow = "heavy-crossbow", Dart = "dart";

    #[derive(Default)]
    Size, "size": Small = "small", #[default] Man = "man", Large = "large", Huge = "huge";

    #[derive(Default)]
    Formation, "formation":
    #[default] Loose = "loose", Open = "open", Line = "line", Square = "square", ShieldRing = "shield-ring",
    ShieldWall = "shield-wall", Wedge = "wedge", Phalanx = "phalanx", Tortoise = "tortoise";

    /// The two schools of R2 whose pikemen change weight.
    Pikemen, "kind of pikemen": Swiss = "swiss", Scots = "scots";

    /// What harms the target.
    #[derive(Default)]
    Kind, "kind of attack":
    Shock = "shock", #[default] Melee = "melee", Missile = "missile", Caltrops = "caltrops", Spikes = "spikes",
    /// One die for each figure caught: a dragon's breath, a fall, a pot of hot sand.
    Area = "area";

    /// The side of the target that is struck.
    #[derive(Default)]
    Face, "side": #[default] Front = "front", Left = "left", Right = "right", Rear = "rear";

    /// How the attacker strikes: along a slope, or from another storey.
    #[derive(Default)]
    Height, "height":
    #[default] Level = "level", Downhill = "downhill", Uphill = "uphill", Above = "above", Below = "below";

    #[derive(Default)]
    Fired, "value of `fired`": #[default] No = "no", Yes = "yes", PointBlank = "point-blank";

    #[derive(Default)]
    Beset, "value of `beset`": #[default] No = "no", Flank = "flank", Rear = "rear";

    #[derive(Default)]
    Woods, "kind of woods": #[default] None = "none", Light = "light", Dense = "dense";

    #[derive(Default)]
    Cover, "cover":
    #[default] None = "none", Natural = "natural", Mantelet = "mantelet", Engine = "engine",
    Battlements = "battlements", Breastworks = "breastworks", Stakes = "stakes";

    #[derive(Default)]
    Place, "place":
    #[default] Open = "open", WallWalk = "wall-walk", Indoors = "indoors", Ladder = "ladder",
    SiegeTower = "siege-tower", Stair = "stair", SpiralStair = "spiral-stair", KillingPassage = "killing-passage",
    Slits = "slits";

    #[derive(Default)]
    Caltrops, "type of caltrops": #[default] Infantry = "infantry", Cavalry = "cavalry";

    /// A third of a missile's range.
    Band, "range": Short = "short", Medium = "medium", Long = "long";

    Role, "role":
    Soldier = "soldier", SubCommander = "sub-commander", Commander = "commander", Chief = "chief",
    SubChief = "sub-chief", Guard = "guard", Musician = "musician", Messenger = "messenger",
    StandardBearer = "standard-bearer"
}

impl Role {
    /// The leaders, from the most senior down.
    pub const OFFICERS: [Role; 4] = [Role::Chief, Role::SubChief, Role::Commander, Role::SubCommander];

    pub fn is_officer(self) -> bool {
        Role::OFFICERS.contains(&self)
    }
}
