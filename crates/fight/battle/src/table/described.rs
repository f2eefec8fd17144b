//! An attack as players describe it, who can see their figures where the engine cannot.

use escalade_base::words;
use escalade_rules::{Beset, Cover, Face, Fighters, Fired, Formation, Height, Kind, Missile, Place, Situation, Woods};
use serde::{Deserialize, Serialize};

words! {
    #[derive(ts_rs::TS)]
    pub enum Blows {
        /// The first round, after a charge or from a ladder.
        Shock,
        Melee,
        Shots,
        Stones,
    }

    #[derive(ts_rs::TS)]
    pub enum Stand { Ground, Woods, Rubble, Ladder, Tower, Wall, Stair, Indoors }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
#[serde(deny_unknown_fields)]
pub struct Described {
    pub blows: Blows,
    /// Those who strike, and those who can fall.
    pub figures: u32,
    pub exposed: u32,
    /// Where most of each stand.
    pub from: Stand,
    pub at: Stand,
    /// In inches.
    pub range: f64,
    #[ts(type = r#""front" | "left" | "right" | "rear""#)]
    pub side: Face,
    #[ts(type = r#""no" | "flank" | "rear""#)]
    pub beset: Beset,
    /// The strikers' ranks and the target's, on the ground.
    pub ranks: [u32; 2],
    #[ts(type = "[string, string]")]
    pub formations: [Formation; 2],
    pub charging: [bool; 2],
    pub moved: bool,
    #[ts(type = r#""no" | "yes" | "point-blank""#)]
    pub fired: Fired,
    pub indirect: bool,
    /// The target has mantelets, or an engine's roof.
    pub screened: bool,
}

impl Described {
    /// From the front, with nothing else to it. Only the top figure of a ladder can be struck down in close combat.
    pub fn new(blows: Blows, figures: u32, [from, at]: [Stand; 2], exposed: u32) -> Described {
        let is_close = matches!(blows, Blows::Shock | Blows::Melee);
        Described {
            blows,
            figures,
            exposed: if is_close && at == Stand::Ladder { 1 } else { exposed },
            from,
            at,
            range: 0.0,
            side: Face::Front,
            beset: Beset::No,
            ranks: [1; 2],
            formations: [Formation::Loose; 2],
            charging: [false; 2],
            moved: false,
            fired: Fired::No,
            indirect: false,
            screened: false,
        }
    }

    /// What players would say of an attack that the engine has read off the field.
    pub fn of(situation: &Situation, is_stones: bool) -> Described {
        let Situation { attacker, target, .. } = situation;
        let stand = |men: &Fighters| match men.place {
            Place::Ladder => Stand::Ladder,
            Place::SiegeTower => Stand::Tower,
            Place::WallWalk | Place::Slits => Stand::Wall,
            Place::Stair | Place::SpiralStair => Stand::Stair,
            Place::Indoors | Place::KillingPassage => Stand::Indoors,
            Place::Open if men.woods != Woods::None => Stand::Woods,
            Place::Open if men.cover == Cover::Natural => Stand::Rubble,
            Place::Open => Stand::Ground,
        };
        let blows = match situation.kind {
            _ if is_stones => Blows::Stones,
            Kind::Missile => Blows::Shots,
            Kind::Shock => Blows::Shock,
            _ => Blows::Melee,
        };
        Described {
            range: situation.range.round(),
            side: situation.side,
            beset: attacker.beset,
            ranks: [attacker.ranks, target.ranks],
            formations: [attacker.formation, target.formation],
            charging: [attacker.charging, target.charging],
            moved: attacker.moved,
            fired: attacker.fired,
            indirect: situation.indirect,
            screened: matches!(target.cover, Cover::Mantelet | Cover::Engine),
            ..Described::new(blows, attacker.figures, [stand(attacker), stand(target)], target.figures)
        }
    }

    /// `attacker` and `target` are one figure of each unit, with its nerve and its command.
    pub fn situation(&self, attacker: Fighters, target: Fighters) -> Situation {
        let is_thrown = matches!(self.blows, Blows::Shots | Blows::Stones);
        let mut attacker = Fighters {
            figures: self.figures,
            missile: if self.blows == Blows::Stones { Some(Missile::Dart) } else { attacker.missile },
            beset: self.beset,
            moved: self.moved,
            fired: self.fired,
            ..self.standing(attacker, 0)
        };
        let mut target = Fighters { figures: self.exposed, ..self.standing(target, 1) };
        let is_from_outside = is_thrown && self.from.level() < Stand::Wall.level();
        let is_at_the_crenels =
            self.at == Stand::Wall && (is_from_outside || matches!(self.from, Stand::Ladder | Stand::Tower));
        if is_at_the_crenels {
            target.cover = Cover::Battlements;
        } else if self.screened {
            target.cover = Cover::Mantelet;
        }
        attacker.charging &= self.blows == Blows::Shock;
        target.charging &= self.blows == Blows::Shock;
        let kind = match self.blows {
            Blows::Shock => Kind::Shock,
            Blows::Melee => Kind::Melee,
            Blows::Shots | Blows::Stones => Kind::Missile,
        };
        Situation {
            side: if self.at.is_ground() { self.side } else { Face::Front },
            height: [Height::Below, Height::Level, Height::Above]
                [(self.from.level().cmp(&self.at.level()) as i8 + 1) as usize],
            range: if self.blows == Blows::Shots { self.range } else { 0.0 },
            indirect: self.indirect && self.blows == Blows::Shots,
            fleeting: is_at_the_crenels && is_thrown,
            ..Situation::new(kind, attacker, target)
        }
    }

    fn standing(&self, men: Fighters, end: usize) -> Fighters {
        let stand = [self.from, self.at][end];
        let place = match stand {
            Stand::Ground | Stand::Woods | Stand::Rubble => Place::Open,
            Stand::Ladder => Place::Ladder,
            Stand::Tower => Place::SiegeTower,
            Stand::Wall => Place::WallWalk,
            Stand::Stair => Place::Stair,
            Stand::Indoors => Place::Indoors,
        };
        let (formation, ranks) =
            if stand.is_ground() { (self.formations[end], self.ranks[end].max(1)) } else { (Formation::Loose, 1) };
        let woods = if stand == Stand::Woods { Woods::Light } else { Woods::None };
        let cover = if stand == Stand::Rubble { Cover::Natural } else { Cover::None };
        Fighters { place, formation, ranks, woods, cover, charging: self.charging[end], ..men }
    }
}

impl Stand {
    fn is_ground(self) -> bool {
        matches!(self, Stand::Ground | Stand::Woods)
    }

    fn level(self) -> u8 {
        match self {
            Stand::Ground | Stand::Woods | Stand::Indoors => 0,
            Stand::Rubble => 1,
            Stand::Ladder | Stand::Stair => 2,
            Stand::Wall | Stand::Tower => 3,
        }
    }
}
