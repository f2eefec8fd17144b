//! Shock and melee (R2 to R5).

use super::{Forbidden, Foregone, Tally};
use crate::{
    Beset, Cover, Face, Fighters, Fired, Formation, Height, Kind, Pikemen, Place, Rule, Situation, Weapon, Weight,
    Woods,
};

pub(super) fn work_out(tally: &mut Tally<'_>, situation: &Situation) -> Result<(), Forbidden> {
    let Situation { attacker, target, height, .. } = situation;
    if attacker.is_cavalry() && attacker.charging && matches!(height, Height::Above | Height::Below) {
        return Err(Forbidden::CavalryBetweenStoreys);
    }
    let is_stopped =
        |charger: &Fighters, other: &Fighters| charger.charging && !charger.is_formed() && other.is_formed();
    let is_shock = situation.kind == Kind::Shock && !is_stopped(attacker, target) && !is_stopped(target, attacker);
    let side = target.face(situation.side);
    let beset = if attacker.faces_all_ways() { Beset::No } else { attacker.beset };
    if is_shock {
        shock(tally, situation, side, beset);
    } else {
        melee(tally, situation, side, beset);
    }
    shock_and_melee(tally, attacker, target);
    tally.attack.resolved_as = if is_shock { Kind::Shock } else { Kind::Melee };
    tally.strike(if is_shock { Rule::BaseShock } else { Rule::BaseMelee }, situation.strikers());
    die(tally, situation, is_shock);
    armour(tally, target, side, is_shock);
    if attacker.place == Place::KillingPassage && target.place == Place::Slits {
        tally.settle(Foregone::Slits);
    }
    Ok(())
}

fn shock(tally: &mut Tally<'_>, situation: &Situation, side: Face, beset: Beset) {
    let Situation { attacker, target, height, .. } = situation;
    let (mounted, on_foot) = (attacker.is_cavalry(), !attacker.is_cavalry());
    let has_spears = |side: &Fighters| matches!(side.weapon, Weapon::Spear | Weapon::Polearm);
    let is_hedge = side == Face::Front && !target.is_cavalry() && target.ranks >= 2;
    let at_ladders = attacker.place == Place::WallWalk && target.place == Place::Ladder && *height == Height::Level;

    let most = tally.rules.whole(Rule::ShockRanksMost);
    let depth = (attacker.ranks.saturating_sub(2) as i32).saturating_mul(tally.rules.whole(Rule::ShockRanks));
    tally.edge += tally.list(Rule::ShockRanks, depth.clamp(-most, most));
    tally.edge(mounted && attacker.weapon == Weapon::Lance && !target.is_formed(), Rule::ShockLance);
    tally.edge(on_foot && has_spears(attacker), Rule::ShockSpear);
    tally.edge(on_foot && attacker.weapon == Weapon::Pike, Rule::ShockPike);
    tally.edge(mounted && attacker.fired != Fired::No, Rule::ShockFiredMounted);
    tally.edge(on_foot && attacker.fired == Fired::Yes, Rule::ShockFired);
    tally.edge(on_foot && attacker.fired == Fired::PointBlank, Rule::ShockFiredPointBlank);
    tally.edge(attacker.charging, Rule::ShockCharging);
    tally.edge(attacker.charging && !target.charging, Rule::ShockTargetStanding);
    tally.edge(beset == Beset::Flank, Rule::ShockBesetFlank);
    tally.edge(beset == Beset::Rear, Rule::ShockBesetRear);
    tally.edge(matches!(side, Face::Left | Face::Right), Rule::ShockFlank);
    tally.edge(side == Face::Rear, Rule::ShockRear);
    tally.edge(matches!(height, Height::Downhill | Height::Above) || at_ladders, Rule::ShockDownhill);
    tally.edge(matches!(height, Height::Uphill | Height::Below), Rule::ShockUphill);
    tally.edge(mounted && target.cover == Cover::Stakes, Rule::ShockStakes);
    tally.edge(attacker.place == Place::SiegeTower && target.cover == Cover::Battlements, Rule::ShockBattlements);
    tally.edge(meets_shield_wall(target, side) || target.cover == Cover::Breastworks, Rule::ShockShieldWall);
    tally.edge(is_hedge && has_spears(target), Rule::ShockSpearHedge);
    tally.edge(is_hedge && target.weapon == Weapon::Pike, Rule::ShockPikeHedge);
    tally.edge(attacker.disorganised, Rule::ShockDisorganised);
    tally.edge(target.disorganised, Rule::ShockTargetDisorganised);
}

fn melee(tally: &mut Tally<'_>, situation: &Situation, side: Face, beset: Beset) {
    let Situation { attacker, target, height, .. } = situation;
    let is_fortified = matches!(target.cover, Cover::Battlements | Cover::Breastworks);
    tally.edge(attacker.ranks >= 4, Rule::MeleeRanks);
    tally.edge(beset == Beset::Flank, Rule::MeleeBesetFlank);
    tally.edge(beset == Beset::Rear, Rule::MeleeBesetRear);
    tally.edge(matches!(side, Face::Left | Face::Right), Rule::MeleeFlank);
    tally.edge(side == Face::Rear, Rule::MeleeRear);
    tally.edge(*height == Height::Downhill, Rule::MeleeDownhill);
    tally.edge(*height == Height::Uphill, Rule::MeleeUphill);
    tally.edge(*height == Height::Above, Rule::MeleeAbove);
    tally.edge(*height == Height::Below, Rule::MeleeBelow);
    tally.edge(attacker.place == Place::WallWalk && target.place == Place::SiegeTower, Rule::MeleeAgainstTower);
    tally.edge(is_fortified || meets_shield_wall(target, side), Rule::MeleePosition);
    tally.edge(attacker.disorganised, Rule::MeleeDisorganised);
    tally.edge(target.disorganised && !attacker.disorganised, Rule::MeleeTargetDisorganised);
}

fn shock_and_melee(tally: &mut Tally<'_>, attacker: &Fighters, target: &Fighters) {
    const ATTACKER: [Rule; 4] =
        [Rule::QualityAttackerA, Rule::QualityAttackerB, Rule::QualityAttackerC, Rule::QualityAttackerD];
    const TARGET: [Rule; 4] = [Rule::QualityTargetA, Rule::QualityTargetB, Rule::QualityTargetC, Rule::QualityTargetD];
    let rides_in_woods = |side: &Fighters| side.is_cavalry() && side.woods != Woods::None;
    tally.edge(rides_in_woods(attacker), Rule::WoodsCavalry);
    tally.edge(!attacker.is_cavalry() && rides_in_woods(target), Rule::WoodsAgainstCavalry);
    tally.edge(true, ATTACKER[attacker.quality as usize]);
    tally.edge(true, TARGET[target.quality as usize]);
    let most = tally.rules.whole(Rule::CommandDifference);
    let difference = i32::from(attacker.command) - i32::from(target.command);
    tally.edge += tally.list(Rule::CommandDifference, difference.clamp(-most, most));
}

fn meets_shield_wall(target: &Fighters, side: Face) -> bool {
    side == Face::Front && target.formed_as() == Some(Formation::ShieldWall)
}

impl Fighters {
    pub(super) fn pikemen(&self) -> Option<Pikemen> {
        self.drill.pikemen.filter(|_| self.weapon == Weapon::Pike)
    }

    /// The steps from their own weight to the one that they count as.
    pub(super) fn steps_to(&self, weight: Weight) -> i32 {
        weight as i32 - self.weight as i32
    }

    fn steps_for_pikes(&self, is_shock: bool) -> i32 {
        let weight = if is_shock && self.charging { Weight::Heavy } else { Weight::Medium };
        self.pikemen().map_or(0, |_| self.steps_to(weight))
    }
}

fn die(tally: &mut Tally<'_>, situation: &Situation, is_shock: bool) {
    let Situation { attacker, target, height, .. } = situation;
    let steps = attacker.steps_for_pikes(is_shock)
        + tally.when(attacker.is_cavalry() && !target.is_cavalry() && !target.is_formed(), Rule::CavalryWeight)
        + tally.when(!attacker.is_formed() && target.is_formed(), Rule::FormationUnformed);
    tally.attack.die = tally.rules.die(attacker, steps);

    let man_to_man = !attacker.is_formed() && !target.is_formed();
    let swings = matches!(attacker.weapon, Weapon::Slashing | Weapon::Bludgeoning);
    let upward = matches!(height, Height::Below | Height::Uphill);
    tally
        .each_die(man_to_man && attacker.weapon == Weapon::Polearm && attacker.place == Place::Open, Rule::DuelPolearm);
    tally.each_die(attacker.place == Place::SpiralStair && upward && swings, Rule::StairSpiral);
}

fn armour(tally: &mut Tally<'_>, target: &Fighters, side: Face, is_shock: bool) {
    let steps = if target.pikemen() == Some(Pikemen::Swiss) && side != Face::Front {
        target.steps_to(Weight::Light)
    } else {
        target.steps_for_pikes(is_shock) + tally.when(target.is_formed(), Rule::FormationDefence)
    };
    tally.attack.armour = tally.rules.armour(target, steps) + tally.when(target.trip_step, Rule::StairTripStep);
}
