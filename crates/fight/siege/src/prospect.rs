//! How an assault would be likely to go, as anyone can judge who sees the walls and counts the men.

use escalade_battle::Side;
use escalade_castle::Moat;
use escalade_rules::{Rule, Unit};

use crate::{Means, Siege, Target, WorkKind};

/// The odds, in points, at which each way in is an even chance.
const BY_OPEN_WARD: f64 = 1.3;
const BY_BEASTS: f64 = 1.5;
const BY_BREACH: f64 = 2.0;
const BY_OPEN_GATE: f64 = 3.5;
const BY_TOWER: f64 = 4.0;
const BY_LADDERS: f64 = 4.5;
const BY_RAM: f64 = 5.5;
const BY_AXES: f64 = 9.0;
const BY_AXES_AT_A_GATE: f64 = 36.0;
/// What multiplies those odds: a barricade, a keep's narrow stairs, and each failure since the last success.
const BARRICADED: f64 = 1.3;
const IN_THE_KEEP: f64 = 1.7;
const ONCE_BITTEN: f64 = 1.3;
/// The wall that `BY_LADDERS` is for.
const WALL_M: f64 = 9.0;
/// How sharply the chance turns on the odds.
const STEEPNESS: f64 = 3.5;

/// The best way in that there is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prospect {
    /// That an assault takes the ward or keep that it goes against.
    pub chance: f64,
    /// As a clause: "the breach is open".
    pub way: &'static str,
    /// It needs no ladders, and no more battering.
    pub is_open: bool,
}

impl Siege<'_> {
    /// The points that would go into an assault, for each of the garrison's.
    pub(crate) fn odds(&self) -> f64 {
        let units = self.state.armies.attacker.units.iter().zip(&self.worth.attacker).enumerate();
        let mighty = units.filter(|&(place, _)| self.is_mighty(Side::Attacker, place));
        let mighty: f64 = mighty.map(|(_, (unit, worth))| f64::from(unit.heads()) * worth).sum();
        let sent = f64::from(self.storming_party()) / f64::from(self.state.heads(Side::Attacker).max(1));
        (mighty + (self.strength(Side::Attacker) - mighty) * sent) / self.strength(Side::Defender).max(1.0)
    }

    /// That of an assault through a breach in this ward's wall, or in the keep.
    pub(crate) fn chance_by_breach(&self, line: u32) -> f64 {
        self.chance_at(BY_BREACH * BARRICADED, line)
    }

    fn chance_at(&self, even: f64, line: u32) -> f64 {
        let failures = self.state.storms().rev().take_while(|(_, how)| how.is_failure()).count();
        let keep = if line >= self.lines.keep_line() { IN_THE_KEEP } else { 1.0 };
        let even = even * keep * libm::pow(ONCE_BITTEN, failures as f64);
        1.0 / (1.0 + libm::pow(even / self.odds().max(f64::MIN_POSITIVE), STEEPNESS))
    }

    pub(crate) fn prospect(&self) -> Prospect {
        let (lines, state, lost) = (self.lines, &self.state, self.state.lost_wards);
        let (facts, has_walls) = (&lines.castle().facts, lost < lines.keep_line());
        let gate = lines.gates.iter().find(|gate| gate.line == lost);
        let gate_is_reached = state.is_crossed(gate.and_then(|gate| gate.drawbridge));
        let is_crossed = lost > 0 || facts.moat == Moat::None || state.ready(WorkKind::Causeway) > 0;
        let is_broken =
            |mark: &Target| self.is_exposed(mark) && !state.stands(mark.part) && state.is_crossed(mark.causeway);
        let is_door = |mark: &&Target| lines.castle().part(mark.part).door().is_some();
        let is_stopped = self.breaches().all(|breach| state.is_barricaded(breach.part));
        let climbs = self.has(Means::Ladders) || self.has(Means::Grapples);
        let rock = if lost == 0 && facts.rock_levels > 0 { 1.4 } else { 1.0 };
        let water = if is_crossed || facts.moat == Moat::Dry { 1.0 } else { 1.4 };
        let ways = [
            (lines.lie_open.get(lost as usize) == Some(&true), BY_OPEN_WARD, "nothing bars the way", true),
            (self.has_beasts(), BY_BEASTS, "walls will not stop such troops", true),
            (
                self.breaches().next().is_some(),
                BY_BREACH * if is_stopped { BARRICADED } else { 1.0 },
                if is_stopped { "the barricade can be rushed" } else { "the breach is open" },
                true,
            ),
            (lines.marks.iter().filter(is_door).any(is_broken), BY_OPEN_GATE, "the door is down", true),
            (lines.marks.iter().any(is_broken), BY_OPEN_GATE * BARRICADED, "a tower is broken open", true),
            (lost == 0 && state.ready(WorkKind::Tower) > 0 && is_crossed, BY_TOWER, "the siege tower is ready", false),
            (has_walls && climbs, BY_LADDERS * rock * water * self.height(), "the walls can be climbed", false),
            (state.ready(WorkKind::Ram) > 0 && gate_is_reached, BY_RAM, "the ram is ready", false),
            (true, if has_walls { BY_AXES_AT_A_GATE } else { BY_AXES }, "axes must do for the door", false),
        ];
        let best = ways.into_iter().filter(|way| way.0).min_by(|a, b| a.1.total_cmp(&b.1));
        let (_, even, way, is_open) = best.expect("there are always axes");
        Prospect { chance: self.chance_at(even, self.threatened_line()), way, is_open }
    }

    /// What the lowest wall of the outermost ward that is held does to the odds for ladders.
    fn height(&self) -> f64 {
        let lengths = self.lines.castle().pieces.iter().filter(|piece| piece.length().is_some());
        let own = lengths.filter(|piece| piece.ward.is_some_and(|ward| ward.0 == self.state.lost_wards));
        let lowest_m = own.map(|piece| piece.height_m).min_by(f64::total_cmp).unwrap_or(WALL_M);
        let reach_m = self.number(Rule::LadderReach) * escalade_navgraph::INCH_M;
        if lowest_m > reach_m && !self.has(Means::Grapples) { f64::INFINITY } else { (lowest_m / WALL_M).sqrt() }
    }

    /// Whether the besiegers have a match for the garrison in those alone who fly, climb or break walls.
    fn has_beasts(&self) -> bool {
        let needs_no_ladder = |unit: &Unit| {
            let traits = &unit.troop.traits;
            traits.flight.is_some() || traits.climbing || traits.wall_breaking > 0
        };
        let units = self.state.armies.attacker.units.iter().zip(&self.worth.attacker);
        let beasts =
            units.filter(|(unit, _)| needs_no_ladder(unit)).map(|(unit, worth)| f64::from(unit.heads()) * worth);
        beasts.sum::<f64>() >= 0.75 * self.strength(Side::Defender).max(1.0)
    }
}
