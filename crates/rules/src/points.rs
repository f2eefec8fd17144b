//! What troops are worth (P1), worked out by the rule function so that house rules change the prices too.

use crate::{
    Army, Fighters, Formation, Kind, Kit, Missile, Quality, Rule, Rules, Situation, Size, Troop, Unit, Weight, Word,
};

/// The morale of the fearless, above quality A's.
const FEARLESS: i32 = 2;
/// Men to the square inch in the circle of an area attack, which is seldom full.
const CAUGHT_A_SQUARE_INCH: f64 = 0.5;
/// Men keep apart by units, so that no circle is likely to catch more than these.
const MOST_CAUGHT: f64 = 10.0;
/// Whoever has an area attack is the enemy's first mark. He must last as long as so many soldiers to use all of it.
const TO_USE_IT_ALL: f64 = 4.0;
/// A wound that is mended, in soldiers.
const A_HEALING: f64 = 0.5;
/// The uses in one fight of an area attack that has no limit.
const USES_IN_A_FIGHT: u32 = 8;
/// Keeps a figure that house rules have put beyond harm from costing without end.
const LEAST_HARM: f64 = 1e-3;

impl Rules {
    /// The points of one figure.
    pub fn points(&self, troop: &Troop) -> f64 {
        let yardstick = Troop { shield: true, ..Troop::default() };
        let ((blows, endurance), (usual_blows, usual_endurance)) = (self.fight(troop), self.fight(&yardstick));
        let close = (blows / usual_blows.max(LEAST_HARM) * endurance / usual_endurance).sqrt();
        let by_area = self.felled_by_area(troop) * (endurance / usual_endurance / TO_USE_IT_ALL).min(1.0);
        let shooting = self.number(Rule::PointsShooting) * (self.felled_by_missiles(troop) + by_area);
        let healing = A_HEALING * f64::from(troop.traits.heals);
        let traits = &troop.traits;
        let morale = if traits.fearless { self.morale(Quality::A) + FEARLESS } else { self.morale(troop.quality) };
        let above_usual = morale + i32::from(traits.fear) - self.morale(Quality::C);
        let nerve = (1.0 + self.number(Rule::PointsNerve) * f64::from(above_usual)).max(0.0);
        let moves = self.move_allowance(troop).max(traits.flight.unwrap_or(0.0)) / self.usual_move();
        let pace = 1.0 + self.number(Rule::PointsPace) * (moves - 1.0);
        let extras = f64::from(traits.wall_breaking) + f64::from(traits.climbing);
        self.number(Rule::PointsSoldier) * (close + shooting + healing) * nerve * pace
            + self.number(Rule::PointsExtra) * extras
    }

    pub fn unit_points(&self, unit: &Unit) -> u32 {
        let Kit { caltrops, spikes, stakes, breastworks } = unit.kit;
        let carried = f64::from(caltrops.is_some()) + f64::from(spikes) + f64::from(stakes) + f64::from(breastworks);
        let in_the_fight = if unit.is_staff() && !unit.hero { self.number(Rule::PointsStaff) } else { 1.0 };
        let people = self.peoples().find(|people| unit.troop.people.as_ref() == Some(&people.name));
        let is_rabble = people.is_some_and(|people| people.company.is_none())
            && !unit.hero
            && self.fighters(&unit.troop).size < Size::Large;
        let led = if is_rabble { self.number(Rule::PointsRabble) } else { 1.0 };
        let each = self.points(&unit.troop) * in_the_fight * led + self.number(Rule::PointsExtra) * carried;
        (each * f64::from(unit.heads()) + self.number(Rule::PointsCommand) * f64::from(unit.command)).round() as u32
    }

    pub fn army_points(&self, army: &Army) -> u64 {
        army.units.iter().map(|unit| u64::from(self.unit_points(unit))).sum()
    }

    fn usual_move(&self) -> f64 {
        self.number(Rule::MoveFootMedium).max(1.0)
    }

    /// The hits that one figure deals in a typical fight, and the number of such fights that it would last.
    fn fight(&self, troop: &Troop) -> (f64, f64) {
        let own = self.fighters(troop);
        let formation = if own.troll || own.size >= Size::Large { Formation::Loose } else { Formation::Line };
        let own = Fighters { formation, ranks: 2, ..own };
        let rounds = self.number(Rule::PointsRounds);
        let harm = |attacker: Fighters, target: Fighters| {
            let charging = |side| Fighters { charging: true, ..side };
            self.mean_harm(&Situation::new(Kind::Shock, charging(attacker), charging(target)))
                + rounds * self.mean_harm(&Situation::new(Kind::Melee, attacker, target))
        };
        let archer = Fighters { missile: Some(Missile::ShortBow), ..Fighters::default() };
        let arrows =
            self.number(Rule::PointsVolleys) * self.mean_shot(archer, own, self.range(Missile::ShortBow) / 2.0);
        let taken = against_foes(|foe| harm(foe, own)) + arrows;
        (against_foes(|foe| harm(own, foe)), f64::from(self.wounds(&own)) / taken.max(LEAST_HARM))
    }

    fn felled_by_missiles(&self, troop: &Troop) -> f64 {
        let Some(missile) = troop.missile else { return 0.0 };
        let (own, range) = (self.fighters(troop), self.range(missile));
        let turns = range / self.usual_move();
        let volleys = (turns / f64::from(1 + self.reload(missile))).min(self.shots(troop).into());
        let in_each_band =
            [1.0, 3.0, 5.0].map(|sixths| against_foes(|foe| self.mean_shot(own, foe, range * sixths / 6.0)));
        // A bow that outranges the enemy's shoots first, and so goes on shooting longer.
        let outranges = (range / self.range(Missile::ShortBow).max(1.0)).max(1.0);
        outranges * outranges * volleys * in_each_band.iter().sum::<f64>() / 3.0
    }

    fn felled_by_area(&self, troop: &Troop) -> f64 {
        let Some(area) = &troop.traits.area else { return 0.0 };
        let caught = (std::f64::consts::PI * area.radius * area.radius * CAUGHT_A_SQUARE_INCH).clamp(1.0, MOST_CAUGHT);
        let uses = area.uses.unwrap_or(USES_IN_A_FIGHT).min(USES_IN_A_FIGHT);
        f64::from(uses) * caught * against_foes(|foe| self.mean_unsaved(&self.area_attack(area.die, &foe)))
    }

    fn mean_shot(&self, shooter: Fighters, target: Fighters, range: f64) -> f64 {
        self.mean_harm(&Situation { range, ..Situation::new(Kind::Missile, shooter, target) })
    }

    fn mean_harm(&self, situation: &Situation) -> f64 {
        self.attack(situation).map_or(0.0, |attack| self.mean_unsaved(&attack))
    }
}

/// The mean over the usual foes: loose light foot, and lines of medium and heavy foot with shields.
fn against_foes(measure: impl Fn(Fighters) -> f64) -> f64 {
    let foe = |&weight: &Weight| {
        let shield = weight != Weight::Light;
        let formation = if shield { Formation::Line } else { Formation::Loose };
        measure(Fighters { weight, shield, formation, ranks: 2, ..Fighters::default() })
    };
    Weight::ALL.iter().map(foe).sum::<f64>() / Weight::ALL.len() as f64
}
