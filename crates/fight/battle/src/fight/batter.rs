//! Breaking doors, gates and walls, and what follows when a part falls (S2).

use escalade_castle::{Material, Moat, PartId, WardId};
use escalade_navgraph::{INCH_M, SpotId};
use escalade_rules::{Dice, Rule};

use crate::{Battle, Event, Load, Nerve, Side, Unit, UnitId};

/// Men this near to a door take their turn at it.
const AT_THE_DOOR_M: f64 = 3.0 * INCH_M;
const DIE: u8 = 6;
/// Men who fall with a part look this far for ground to land on.
const RUBBLE_M: f64 = 20.0;

impl Battle<'_> {
    fn men_at<'u>(&'u self, unit: &'u Unit, part: PartId) -> impl Iterator<Item = SpotId> + 'u {
        let field = &self.site.field;
        let lane = self.site.lane_of(part).map(|lane| field.lane(lane));
        self.state.spots(unit).filter(move |&spot| {
            let is_near = |mouth: SpotId| field.spot(mouth).at.distance(field.spot(spot).at) <= AT_THE_DOOR_M;
            lane.is_some_and(|lane| lane.mouths().any(is_near)) && !self.touches_enemy(spot, unit.side)
        })
    }

    pub(crate) fn is_at(&self, unit: &Unit, part: PartId) -> bool {
        self.men_at(unit, part).next().is_some()
    }

    /// A door has room for so many men, whichever units they belong to, and for one ram.
    pub(crate) fn break_parts(&mut self) {
        let mut breakers: Vec<(UnitId, PartId)> = (self.state.units.iter())
            .filter(|unit| unit.men() > 0 && unit.nerve != Nerve::Routing)
            .filter_map(|unit| Some((unit.id, unit.doings.breaking?)))
            .collect();
        breakers.sort_by_key(|&(id, part)| (part, std::cmp::Reverse(self.ram_crew(self.state.unit(id)))));
        for at_one_part in breakers.chunk_by(|a, b| a.1 == b.1) {
            let part = at_one_part[0].1;
            let mut room = self.site.room_to_hack(part);
            for &(id, _) in at_one_part {
                if room > 0 && self.state.is_solid(part) {
                    room -= self.batter(id, part, room);
                }
            }
        }
    }

    /// The garrison drops fire on each ram that is under its walls.
    pub(crate) fn fire_rams(&mut self) {
        const ABOVE_M: f64 = 2.0;
        const D100: u8 = 100;
        let (field, rules) = (&self.site.field, &self.site.rules);
        for id in self.roll_call(|unit| unit.load == Some(Load::Ram)) {
            let Some(ram) = self.extent(self.state.unit(id)).map(|extent| field.spot(extent.foremost)) else {
                continue;
            };
            let reach_m = rules.number(Rule::RamFireReach) * INCH_M;
            let is_above = |spot: SpotId| {
                field.spot(spot).at.z >= ram.at.z + ABOVE_M && field.spot(spot).plan().distance(ram.plan()) <= reach_m
            };
            let is_over_it = |unit: &Unit| unit.nerve != Nerve::Routing && self.state.spots(unit).any(is_above);
            if !self.state.units_of(Side::Defender).any(is_over_it) {
                continue;
            }
            let is_hoarded = field.footholds().iter().any(|wall| is_above(wall.head) && self.has_hoarding(wall.id));
            // Between a cliff or a moat and the gate there is no room to draw it back.
            let is_cramped =
                self.site.castle().is_some_and(|it| it.facts.rock_levels > 0 || it.facts.moat == Moat::Wet);
            let times = 1 + u8::from(is_hoarded) + u8::from(is_cramped && ram.ward <= Some(WardId(0)));
            let needs = (rules.number(Rule::RamFire) * f64::from(times) * f64::from(D100)).round() as u8;
            if needs > 0 {
                let roll = self.roll(|dice| dice.roll(D100));
                self.emit(Event::RamFired { unit: id, roll, needs });
                if roll <= needs {
                    self.emit(Event::Carrying { unit: id, load: None });
                }
            }
        }
    }

    /// The men on its ram, or what its creatures are worth as such.
    fn ram_crew(&self, unit: &Unit) -> u32 {
        let strength = u32::from(self.profile(unit).listed.troop.traits.wall_breaking);
        if unit.load == Some(Load::Ram) {
            unit.men().min(self.site.battle_rules.ram_crew)
        } else {
            strength * unit.men().min(2)
        }
    }

    /// Returns the room that the unit took up.
    fn batter(&mut self, id: UnitId, target: PartId, room: u32) -> u32 {
        let (unit, battle_rules, part) = (self.state.unit(id), &self.site.battle_rules, self.site.part(target));
        let men = (self.men_at(unit, target).count() as u32).min(room);
        let (crew, score) = (self.ram_crew(unit), self.site.hack_score(target));
        let ram = crew > 0;
        if men == 0 || (!ram && score.is_none()) {
            return 0;
        }
        let count = if ram { crew.div_ceil(battle_rules.ram_men_a_die) } else { men };
        let dice: Vec<u8> = self.roll(|dice| (0..count).map(|_| dice.roll(DIE)).collect());
        let damage = if ram {
            let share =
                if matches!(part.material, Material::Stone | Material::Earth) { battle_rules.ram_stone } else { 1.0 };
            (dice.iter().map(|&face| f64::from(face)).sum::<f64>() * share).round() as u32
        } else {
            dice.iter().filter(|&&face| Some(face) >= score).count() as u32
        };
        self.harm(Event::Battered { unit: id, part: target, ram, dice, damage }, target);
        if ram { room } else { men }
    }

    /// Emits the event that damages a part, and brings the part down if that was enough.
    pub(crate) fn harm(&mut self, event: Event, part: PartId) {
        self.emit(event);
        if self.state.parts[part.index()].damage >= self.site.part(part).hit_points {
            self.bring_down(part);
        }
    }

    /// The part falls, with all that it carried and everyone who stood on those.
    pub(crate) fn bring_down(&mut self, part: PartId) {
        let (Some(castle), field) = (self.site.castle(), &self.site.field) else { return };
        for fallen in castle.brought_down_by(part, |other| self.state.stands(other)) {
            self.emit(Event::Broke(fallen));
            self.strew_rubble(fallen);
        }
        let spots = self.state.figures.iter().filter_map(|figure| figure.spot);
        let is_clinging = |spot| {
            let stands = |at| field.lane(field.foothold(at).lane).needs.iter().all(|&part| self.state.stands(part));
            self.site.foothold_under(spot).is_some_and(stands)
        };
        let in_the_air: Vec<_> = spots.filter(|&spot| !self.has_footing(spot) && !is_clinging(spot)).collect();
        self.drop_men(&in_the_air, |spot| {
            let (plan, ward) = (field.spot(spot).plan(), field.spot(spot).ward);
            field.nearest_ground(plan, RUBBLE_M, |ground| field.spot(ground).ward == ward).unwrap_or(spot)
        });
    }
}
