//! What a fight has when the user does not say, on the command line and in the web app alike.

use escalade_base::{Result, Seed};
use escalade_battle::BySide;
use escalade_castle::{Castle, Moat, Wealth};
use escalade_lore::Lore;
use escalade_rules::{Army, Rules, muster, muster_for_points};
use escalade_siege::{Relief, Stores};

use crate::Undertaking;

const FIELD_ARMY_MEN: u32 = 120;
/// The chance that a castle's lord sends help against the usual besiegers, the days that it takes, and its points for
/// each of theirs.
const RELIEF_CHANCE: f64 = 0.4;
const RELIEF_DAYS: (u32, u32) = (18, 70);
const RELIEF_ODDS: (f64, f64) = (0.7, 1.5);

/// The attacker's points for each of the defender's that make a close fight of it.
fn close_odds(kind: Undertaking, castle: Option<&Castle>) -> f64 {
    let walls = castle.map_or(1.0, |castle| {
        let facts = &castle.facts;
        let features = [
            (facts.ruin, 0.4),
            (facts.wealth == Wealth::Poorest, 0.7),
            (facts.rock_levels > 0, 1.3),
            (facts.moat == Moat::Wet, 1.2),
            (castle.wards.len() > 1, 1.2),
        ];
        features.into_iter().filter(|feature| feature.0).map(|(_, times)| times).product()
    });
    match kind {
        Undertaking::Siege => 3.6,
        Undertaking::Assault => 2.8 * walls,
        Undertaking::Raid => 2.2 * walls,
        Undertaking::Sally => 0.5,
        Undertaking::Field => 1.08,
    }
}

/// The armies that are given, and for the rest the garrison and enough Vikings for a close fight.
pub fn usual_armies(
    given: BySide<Option<Army>>,
    kind: Undertaking,
    place: Option<(&Castle, &Lore)>,
    rules: &Rules,
    seed: &Seed,
) -> Result<BySide<Army>> {
    let defender = given.defender.or_else(|| place.map(|(_, lore)| lore.garrison.army.clone()));
    let defender = defender.map_or_else(|| muster(rules, "men-at-arms", FIELD_ARMY_MEN, seed), Ok)?;
    let points = rules.army_points(&if place.is_some() { defender.dismounted() } else { defender.clone() });
    let points = points as f64 * close_odds(kind, place.map(|(castle, _)| castle));
    let attacker = given.attacker.map_or_else(|| worth(rules, "vikings", points, seed), Ok)?;
    Ok(BySide { attacker, defender })
}

/// The help that may come against the usual besiegers. Nobody relieves a ruin.
pub fn usual_relief(armies: &BySide<Army>, castle: &Castle, rules: &Rules, seed: &Seed) -> Option<Relief> {
    let stream = &mut seed.stream("relief");
    let people = armies.defender.units.iter().find_map(|unit| unit.troop.people.as_deref());
    let people = people.filter(|_| stream.chance(RELIEF_CHANCE) && !castle.facts.ruin)?;
    let points = rules.army_points(&armies.attacker) as f64 * stream.between(RELIEF_ODDS.0, RELIEF_ODDS.1);
    Some(Relief {
        day: stream.whole(RELIEF_DAYS.0, RELIEF_DAYS.1),
        army: worth(rules, people, points, &seed.nth(1)).ok()?,
    })
}

/// As many of a people as these points buy, and at least one.
fn worth(rules: &Rules, people: &str, points: f64, seed: &Seed) -> Result<Army> {
    let least = rules.army_points(&muster(rules, people, 1, seed)?);
    muster_for_points(rules, people, (points as u32).max(least as u32), seed)
}

/// The castle's own, but for any days of food that are given.
pub fn usual_stores(lore: &Lore, food_days: Option<u32>) -> Stores {
    let own = &lore.stores;
    Stores {
        food_days: food_days.unwrap_or(own.days_of_food()),
        water_days: own.days_of_water(),
        household: own.mouths.saturating_sub(lore.garrison.army.heads()),
        horses: own.horses,
        fodder_kg: own.fodder_kg,
    }
}
