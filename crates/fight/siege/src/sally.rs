//! A sally: the gate that it goes out by, the guard that it meets, and the help that comes from the camp.

use escalade_base::least;
use escalade_battle::{Arrival, Before, BySide, Fixture, FixtureId, FixtureKind, Gear, Kind, Objective, Setup, Side};
use escalade_castle::{Gate, GateRole, Piece};
use escalade_navgraph::INCH_M;
use escalade_rules::{Rule, Unit};
use escalade_terrain::DVec2;

use crate::siege::Engagement;
use crate::{Fight, Lines, Siege, WorkId};

/// The guard stands this far before its engine.
const GUARD_M: f64 = 8.0;
/// How far from a gate's ends the ground before it and behind it is looked for.
const THRESHOLD_M: f64 = 6.0;
/// What a party covers in a turn, for reckoning when it will be at the engine.
const PACE_M: f64 = 6.0 * INCH_M;

impl Lines {
    /// Of the gates from which men can walk to a point, the nearest.
    pub(crate) fn gate_toward(&self, point: DVec2) -> Option<(&Piece, &Gate)> {
        let field = &self.site.field;
        let outside = |at| field.nearest_ground(at, THRESHOLD_M, |spot| field.spot(spot).ward.is_none());
        let goal = outside(self.on_the_map(point))?;
        // The road takes the main gate's men over any bridge.
        let leads_there = |(_, gate): &(&Piece, &Gate)| {
            let ends =
                [gate.axis[0]].into_iter().chain((gate.role == GateRole::Main).then_some(self.on_the_map(self.camp)));
            ends.filter_map(outside).any(|end| field.share_ground(end, goal))
        };
        least(self.castle().gates().filter(leads_there), |(_, gate)| gate.axis[0].distance(point))
    }

    /// Makes a fight a sally against the fixture that stands at a point, with all the attacker's units for its guard.
    /// None if there is no such fixture, or no way to it.
    fn aim_sally(&self, setup: &mut Setup, at: DVec2) -> Option<()> {
        let ((piece, gate), before) = (self.gate_toward(at)?, &mut setup.before);
        let engine =
            before.fixtures.iter().position(|it| it.kind == FixtureKind::Engine && it.at == self.on_the_map(at))?;
        let (at, [outside, inside]) = (before.fixtures[engine].at, gate.axis);
        let (facing, units) = ((outside - at).normalize_or(DVec2::Y), 0..setup.armies.attacker.units.len());
        let gate = inside + (inside - outside).normalize_or_zero() * THRESHOLD_M / 2.0;
        before.night = true;
        before.objective = Some(Objective::Wreck { engine: FixtureId::at(engine), gate });
        before.open.extend(self.doors_of(|other| other.id == piece.id));
        before.arrivals = vec![Arrival { side: Side::Attacker, units, turn: 1, at: at + facing * GUARD_M, facing }];
        Some(())
    }

    /// For a sally that is no part of a siege: it goes against an engine that is being built by the road.
    pub fn stage_sally(&self, setup: &mut Setup) {
        let at = self.on_the_map(self.yard(0));
        let engine = Fixture::new(FixtureKind::Engine, Side::Attacker, at, self.castle().walled_bounds().centre() - at);
        setup.before.fixtures.push(engine);
        if self.aim_sally(setup, at).is_none() {
            setup.before = Before::default();
        }
    }
}

impl Siege<'_> {
    pub(crate) fn sally_party(&self) -> u32 {
        (f64::from(self.state.heads(Side::Defender)) * self.number(Rule::SallyShare)) as u32
    }

    /// A work's crew, and the watch that is near enough to help them.
    pub(crate) fn guard_of(&self, work: WorkId) -> u32 {
        let (men, kind) = (self.state.heads(Side::Attacker), self.state.work(work).kind);
        let crew = kind.crew(self.lines.rules()) * self.number(Rule::SallyCrew);
        // Each sally teaches them to keep a better guard.
        let sallies = self.state.fights.iter().filter(|(_, fight, _)| matches!(fight, Fight::Sally(_))).count();
        let guard = (crew + f64::from(men) * self.number(Rule::SallyWatch))
            * (1.0 + self.number(Rule::SallyLesson) * sallies as f64);
        (guard as u32).clamp(1, men.max(1))
    }

    pub(crate) fn sally(&mut self, work: WorkId) {
        let (fight, at) = (Fight::Sally(work), self.state.work(work).at);
        let mut setup =
            Setup { kind: Kind::Sally, armies: BySide::default(), gear: Gear::default(), before: self.before(fight) };
        let mut places = self.send(BySide { attacker: self.guard_of(work), defender: self.sally_party() }, &mut setup);
        self.lines.aim_sally(&mut setup, at);
        self.rouse_the_camp(&mut setup, &mut places.attacker);
        self.awaited = Some(Engagement { fight, setup, places });
    }

    /// Whole units that are not on guard come from the camp, once the party has been at its work a while.
    fn rouse_the_camp(&self, setup: &mut Setup, places: &mut Vec<usize>) {
        let Some(Objective::Wreck { engine, gate }) = setup.before.objective else { return };
        let mut room = (f64::from(setup.armies.defender.heads()) * self.number(Rule::SallyHelp)) as u32;
        let (first, next) = (places.len(), places.last().map_or(0, |last| last + 1));
        for (place, unit) in self.state.armies.attacker.units.iter().enumerate().skip(next) {
            if (1..=room).contains(&unit.heads()) && !unit.is_staff() {
                room -= unit.heads();
                places.push(place);
                setup
                    .armies
                    .attacker
                    .units
                    .push(Unit { superior: None, ..self.drafted(Side::Attacker, place, u32::MAX) });
            }
        }
        let (engine, at) = (setup.before.fixtures[engine.index()].at, self.lines.on_the_map(self.lines.camp));
        let turn = 2 + (engine.distance(gate) / PACE_M + self.number(Rule::SallyAlarm)) as u32;
        let help = Arrival { side: Side::Attacker, units: first..places.len(), turn, at, facing: engine - at };
        setup.before.arrivals.extend((places.len() > first).then_some(help));
    }
}
