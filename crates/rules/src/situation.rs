//! The facts of one attack. They are plain `Copy` data, since a forecast builds millions of them.

use crate::{
    Beset, Caltrops, Cover, Drill, Face, Fired, Formation, Height, Kind, Missile, Mount, Place, Quality, Rule, Rules,
    Size, Troop, Weapon, Weight, Woods,
};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Situation {
    pub kind: Kind,
    pub side: Face,
    pub height: Height,
    /// Missiles: in inches.
    pub range: f64,
    pub indirect: bool,
    pub fleeting: bool,
    pub caltrops: Caltrops,
    /// Spikes: the target comes against their points.
    pub against_points: bool,
    /// Obstacles ignore it. An area attack takes only its `die`.
    pub attacker: Fighters,
    pub target: Fighters,
}

/// One side of an attack.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fighters {
    /// Those able to strike; of a target, those who can be lost, or who enter an obstacle.
    pub figures: u32,
    pub weight: Weight,
    pub quality: Quality,
    pub mount: Mount,
    pub wounds: Option<u32>,
    pub weapon: Weapon,
    pub missile: Option<Missile>,
    /// What their people can do.
    pub drill: Drill,
    pub formation: Formation,
    pub ranks: u32,
    pub led: bool,
    pub command: u8,
    pub fired: Fired,
    pub beset: Beset,
    pub woods: Woods,
    pub cover: Cover,
    pub place: Place,
    pub troll: bool,
    pub shield: bool,
    pub disorganised: bool,
    pub charging: bool,
    pub moved: bool,
    pub retiring: bool,
    pub routing: bool,
    pub trip_step: bool,
    pub size: Size,
    pub attacks: u8,
    pub die: Option<u8>,
    pub armour: Option<u8>,
}

impl Situation {
    /// The figures that the attacker strikes as. A creature may count as several in close combat.
    pub fn strikers(&self) -> u32 {
        let Fighters { figures, attacks, .. } = self.attacker;
        if self.kind == Kind::Missile { figures } else { figures.saturating_mul(attacks.into()) }
    }

    /// An attack on the target's front, on the level.
    pub fn new(kind: Kind, attacker: Fighters, target: Fighters) -> Self {
        Situation { kind, attacker, target, against_points: true, ..Situation::default() }
    }
}

/// One medium foot soldier of quality C and of no people, loose in the open.
impl Default for Fighters {
    fn default() -> Self {
        Fighters::new(&Troop::default(), Drill::default())
    }
}

impl Fighters {
    pub(crate) fn new(troop: &Troop, drill: Drill) -> Self {
        Fighters {
            figures: 1,
            weight: troop.weight,
            quality: troop.quality,
            mount: troop.mount,
            wounds: troop.wounds,
            weapon: troop.weapon,
            missile: troop.missile,
            drill,
            formation: Formation::Loose,
            ranks: 1,
            led: true,
            command: 0,
            fired: Fired::No,
            beset: Beset::No,
            woods: Woods::None,
            cover: Cover::None,
            place: Place::Open,
            troll: troop.traits.troll,
            shield: troop.shield,
            disorganised: false,
            charging: false,
            moved: false,
            retiring: false,
            routing: false,
            trip_step: false,
            size: troop.traits.size,
            attacks: troop.traits.attacks.unwrap_or(1),
            die: troop.die,
            armour: troop.armour,
        }
    }

    pub fn is_cavalry(&self) -> bool {
        self.mount != Mount::Foot
    }

    pub fn is_large(&self) -> bool {
        self.is_cavalry() || self.troll || self.size >= Size::Large
    }
}

impl Rules {
    /// One figure of these troops, loose in the open. This looks the people up by name, so keep the answer.
    pub fn fighters(&self, troop: &Troop) -> Fighters {
        let people = troop.people.as_deref().and_then(|name| self.people(name).ok());
        Fighters::new(troop, people.map_or(Drill::new(&[], None), |people| people.drill()))
    }

    /// The unsaved hits that fell one figure.
    pub fn wounds(&self, fighters: &Fighters) -> u32 {
        let rule = match fighters.mount {
            Mount::Elephant => Rule::WoundsElephant,
            _ if fighters.troll => Rule::WoundsTroll,
            Mount::Horse => Rule::WoundsRider,
            Mount::Foot => Rule::WoundsMan,
        };
        fighters.wounds.unwrap_or(self.number(rule) as u32).max(1)
    }
}

impl Fighters {
    /// Whether their people and their place allow this formation.
    pub fn can_stand_in(&self, formation: Formation) -> bool {
        self.drill.allows(formation) && self.place.allows(formation)
    }

    /// Whether they may change to this formation now, which also takes a leader.
    pub fn may_take(&self, formation: Formation) -> bool {
        self.can_stand_in(formation) && (self.led || formation == Formation::ShieldRing)
    }

    pub fn is_formed(&self) -> bool {
        self.formation.is_close() && !self.disorganised
    }

    /// What their formation counts as, if they are formed: a led line or square may be a shield wall.
    pub fn formed_as(&self) -> Option<Formation> {
        let locks_shields = matches!(self.formation, Formation::Line | Formation::Square)
            && self.led
            && self.drill.owns(Formation::ShieldWall);
        self.is_formed().then_some(if locks_shields { Formation::ShieldWall } else { self.formation })
    }

    /// Whether every side of them is a front.
    pub fn faces_all_ways(&self) -> bool {
        self.is_formed() && matches!(self.formation, Formation::Square | Formation::ShieldRing)
    }

    /// What a blow on this side of them counts as.
    pub fn face(&self, side: Face) -> Face {
        if self.faces_all_ways() { Face::Front } else { side }
    }
}
