//! A bout at one moment: the men, their units, and what they have done to the castle.

use std::collections::{BTreeMap, BTreeSet};

use escalade_battle::{
    BySide, Climb, Event, Fate, Favour, FigureId, FixtureKind, Kind, Ladder, Load, Nerve, ObstacleKind, Phase, Side,
    State, Tally, Unit, UnitId,
};
use escalade_castle::{Floor, FloorKind, Form, Part, PartId, PieceKind};
use escalade_game::{Bout, Record};
use escalade_navgraph::SpotId;
use escalade_rules::Mount;
use serde::Serialize;
use ts_rs::TS;

use super::entry::Entry;
use super::ground::Damage;
use super::log::Teller;
use super::model::Model;
use super::sight::{Point, Sight, rounded};
use crate::fight::cast::Cast;
use crate::fight::story;
use crate::fight::subject::Subject;

#[derive(Serialize, TS)]
pub struct Board {
    bout: usize,
    steps: usize,
    kind: Kind,
    night: bool,
    turn: u32,
    phase: Phase,
    tallies: BySide<Tally>,
    closing: Option<String>,
    pub units: Vec<Troop>,
    pub(crate) men: Vec<Man>,
    /// The dead, the taken and the fled, each where he last stood.
    pub(crate) lost: Vec<(FigureId, Side, Point, Fate)>,
    /// The foot, the head, the kind, and whether it is up.
    ladders: Vec<(Point, Point, Climb, bool)>,
    causeways: Vec<[Point; 2]>,
    /// In a raid by stealth: the prize, and the way out with the alarm.
    errands: Vec<(Point, String)>,
    obstacles: Vec<(Point, ObstacleKind)>,
    /// Each square of each, with the side whose it is.
    fixtures: Vec<(Point, FixtureKind, Side)>,
    /// The doors that are open and the drawbridges that are up.
    #[ts(as = "Vec<u32>")]
    aside: Vec<PartId>,
    #[serde(flatten)]
    damage: Damage,
    #[serde(flatten)]
    news: News,
}

/// What happened in the steps that are told.
#[derive(Default, Serialize, TS)]
struct News {
    log: Vec<Entry>,
    /// The step, the man, and a point on his way, so that he is not seen to go through a wall.
    ways: Vec<(usize, FigureId, Point)>,
    /// The step, and a place that a blast caught.
    blasts: Vec<(usize, Point)>,
}

/// His id, unit and place; his rank, from 0 to 2; his metres above the ground or yard; and whether he is under a roof.
#[derive(Clone, PartialEq, Serialize, TS)]
pub(crate) struct Man(pub FigureId, UnitId, Point, u8, u8, bool);

#[derive(Clone, PartialEq, Serialize, TS)]
pub struct Troop {
    pub id: UnitId,
    pub side: Side,
    name: String,
    band: String,
    /// Its weight, quality and arms.
    about: String,
    /// A hero's wounds and spells.
    condition: Option<String>,
    /// Those that it carries, and those that fell one of its figures.
    wounds: [u32; 2],
    men: u32,
    mustered: u32,
    /// Of one figure, in metres.
    radius: f64,
    model: Model,
    facing: [f64; 2],
    formation: String,
    nerve: Nerve,
    load: Option<Load>,
    led: bool,
    fighting: bool,
    favour: Favour,
    /// Whom it has declared a charge at in this turn, if they are in sight.
    charging: Option<UnitId>,
    /// It is a player's, and could still act in this phase. This and the rest are for a game to fill in.
    pub ready: bool,
    #[ts(type = r#""captain" | "hold" | "wait" | "go" | null"#)]
    pub duty: Option<&'static str>,
    /// Where it is going, in words, and the points on its way.
    pub errand: Option<(String, Vec<Point>)>,
}

/// Goes forward through a bout.
pub struct BoutView<'a> {
    subject: Subject<'a>,
    nth: usize,
    bout: &'a Bout,
    cast: Cast<'a>,
    sight: Sight,
    /// The floors within a keep that are open to the sky.
    courts: Vec<&'a Floor>,
    state: State,
    steps: usize,
    lost: Vec<(FigureId, Side, Point, Fate)>,
}

impl Board {
    /// After so many steps, with the log of this turn and the last.
    pub fn at(record: &Record, (nth, steps): (usize, usize), sight: Sight) -> Board {
        let mut view = BoutView::new(record, nth, sight);
        let begins_a_turn = |&step: &usize| view.bout.steps[step].events.iter().any(|it| matches!(it, Event::Turn(_)));
        let untold = (0..steps).rev().filter(begins_a_turn).nth(1).map_or(0, |step| step + 1);
        view.bout.steps[..untold].iter().flat_map(|step| &step.events).for_each(|event| view.apply(event));
        view.steps = untold;
        view.advance(steps)
    }
}

impl<'a> BoutView<'a> {
    pub fn new(record: &'a Record, nth: usize, sight: Sight) -> Self {
        let (subject, bout) = (Subject::of(record), &record.bouts[nth]);
        let courts = record.site.parts().iter().filter_map(Part::floor).filter(|it| it.kind == FloorKind::Court);
        let (cast, state) = (Cast::of(record, &bout.setup), record.start_of(bout));
        BoutView { subject, nth, bout, cast, sight, courts: courts.collect(), state, steps: 0, lost: Vec::new() }
    }

    /// The board after so many steps, which tells of those since the last that was asked for.
    pub fn advance(&mut self, steps: usize) -> Board {
        let (mut news, mut reached) = (News::default(), BTreeMap::new());
        for (place, step) in self.bout.steps.iter().enumerate().take(steps).skip(self.steps) {
            news.log.extend(self.teller(place).order(&self.state));
            let mut rolls = 0;
            for event in &step.events {
                // A tower falls as many parts that go by one name.
                let is_told = |entry: &Entry| {
                    matches!(event, Event::Broke(_)) && news.log.last().is_some_and(|last| last.words == entry.words)
                };
                let entry = self.teller(place).event(&self.state, event, &mut rolls).filter(|entry| !is_told(entry));
                news.log.extend(entry);
                if let Some((man, spot)) = self.waypoint(event, &reached) {
                    reached.insert(man, spot);
                    news.ways.push((place, man, self.at(spot)));
                } else if let Event::Blasted { at, .. } = event {
                    news.blasts.extend(at.iter().map(|&spot| (place, self.at(spot))));
                } else if let Event::Loosed { at, roll, needs, .. } = *event {
                    news.blasts.extend((roll <= needs).then(|| (place, self.at(at))));
                }
                self.apply(event);
            }
        }
        // The end of each man's way is where he now is.
        let mut ended = BTreeSet::new();
        news.ways.reverse();
        news.ways.retain(|&(_, man, _)| !ended.insert(man));
        news.ways.reverse();
        self.steps = steps;
        self.board(news)
    }

    fn teller(&self, place: usize) -> Teller<'_> {
        Teller { subject: self.subject, cast: &self.cast, sight: self.sight, step: &self.bout.steps[place], place }
    }

    fn at(&self, spot: SpotId) -> Point {
        rounded(self.subject.at(spot))
    }

    fn sees(&self, man: FigureId) -> bool {
        self.sight.sees(self.state.unit(self.state.figure(man).unit))
    }

    /// A spot that a man in sight reaches, or the near mouth of a door, stair or ladder that he goes into.
    fn waypoint(&self, event: &Event, reached: &BTreeMap<FigureId, SpotId>) -> Option<(FigureId, SpotId)> {
        let point = match *event {
            Event::Step(man, spot) => (man, spot),
            Event::Entered(man, lane) => {
                let from = self.subject.at(reached.get(&man).copied().or(self.state.figure(man).spot)?);
                let &[a, b] = self.subject.record.atlas.lanes.get(&lane)?;
                (man, if self.subject.at(a).distance(from) <= self.subject.at(b).distance(from) { a } else { b })
            }
            _ => return None,
        };
        self.sees(point.0).then_some(point)
    }

    fn apply(&mut self, event: &Event) {
        match *event {
            Event::Lost(id, fate) if self.sees(id) => {
                let man = self.state.figure(id);
                self.lost.extend(man.spot.map(|spot| (id, man.side, rounded(self.subject.at(spot)), fate)));
            }
            Event::Restored(id, _) => self.lost.retain(|&(other, ..)| other != id),
            _ => {}
        }
        self.state.apply(event);
    }

    fn board(&self, news: News) -> Board {
        let (state, atlas, at) = (&self.state, &self.subject.record.atlas, |spot| self.at(spot));
        let is_listed = |unit: &&Unit| {
            if unit.men() > 0 { self.sight.sees(unit) } else { self.sight == Sight::ALL && unit.mustered > 0 }
        };
        let units = || state.units.iter().filter(is_listed);
        let ladder = |it: &Ladder| {
            atlas.footholds.get(&it.foothold).map(|&[foot, head]| (at(foot), at(head), it.kind, it.raised))
        };
        let causeways = state.causeways.iter().filter(|it| it.done).filter_map(|it| atlas.lanes.get(&it.lane));
        let is_known = |&(_, id): &(SpotId, _)| {
            self.sight.0.is_none_or(|side| state.units_of(side).any(|unit| state.has_noticed(unit.id, id)))
        };
        let strewn =
            state.obstacles.iter().flat_map(|it| &it.spots).filter_map(|&spot| Some((spot, state.obstacle_at(spot)?)));
        let covered =
            state.fixtures.standing().flat_map(|(id, it)| it.spots.iter().map(move |&spot| (id, spot, &it.fixture)));
        let squares =
            covered.filter(|&(id, spot, _)| state.fixtures.id_at(spot) == Some(id)).map(|(_, spot, it)| (spot, it));
        let is_aside = |part: &&Part| match &part.form {
            Form::Bridge(bridge) => state.is_solid(bridge.gate),
            _ => state.parts[part.id.index()].open,
        };
        Board {
            bout: self.nth,
            steps: self.steps,
            kind: if self.subject.record.is_relief(&self.bout.setup) { Kind::Field } else { state.kind },
            night: state.before.night,
            turn: state.turn,
            phase: state.pending.phase,
            tallies: BySide::new(|side| state.tally(side)),
            closing: state.ending.map(|ending| story::closing(self.subject, &self.cast, state, ending)),
            units: units().map(|unit| self.troop(unit)).collect(),
            men: units().flat_map(|unit| state.places(unit)).map(|(id, spot)| self.man(id, spot)).collect(),
            lost: self.lost.clone(),
            ladders: state.ladders.iter().filter_map(ladder).collect(),
            errands: errands(state),
            causeways: causeways.map(|ends| ends.map(at)).collect(),
            obstacles: strewn.filter(is_known).map(|(spot, id)| (at(spot), state.obstacle(id).kind)).collect(),
            fixtures: squares.map(|(spot, it)| (at(spot), it.kind, it.side)).collect(),
            aside: self.subject.record.site.parts().iter().filter(is_aside).map(|part| part.id).collect(),
            damage: Damage::of(self.subject, state.parts.iter().map(|part| (!part.fallen).then_some(part.damage))),
            news,
        }
    }

    fn man(&self, id: FigureId, spot: SpotId) -> Man {
        let (figure, at, piece) = (self.state.figure(id), self.subject.at(spot), self.subject.piece(spot));
        let listed = self.cast.listed(&self.state, figure.unit);
        let rank = u8::from(figure.role.is_officer()) * (1 + u8::from(listed.is_staff() || listed.hero));
        let is_in_court = || {
            self.courts.iter().any(|court| (court.level_m - at.z).abs() < 1.0 && court.outline.contains(at.truncate()))
        };
        let is_roofed = piece.is_some_and(|piece| match piece.kind {
            PieceKind::Building(_) | PieceKind::Range { .. } => true,
            PieceKind::Tower { .. } | PieceKind::Gate(_) | PieceKind::Keep { .. } => {
                at.z < piece.top_m() - 1.0 && !is_in_court()
            }
            _ => false,
        });
        let base_m = piece.map_or_else(|| self.subject.record.site.terrain().height_at(at.truncate()), |it| it.base_m);
        Man(id, figure.unit, rounded(at), rank, (at.z - base_m).round() as u8, is_roofed)
    }

    fn troop(&self, unit: &Unit) -> Troop {
        let (state, troop) = (&self.state, &self.cast.listed(&self.state, unit.id).troop);
        let arms = troop.missile.map_or(troop.weapon.to_string(), |missile| format!("{}, {missile}", troop.weapon));
        let rules = &self.subject.record.rules;
        let is_large = !unit.dismounted && rules.fighters(troop).is_large();
        Troop {
            id: unit.id,
            side: unit.side,
            name: self.cast.name(state, unit.id),
            band: self.cast.band(state, unit.id),
            about: format!("{} {}, quality {}, {arms}", troop.weight, troop.mount, troop.quality).replace('-', " "),
            condition: self.cast.condition(state, unit.id, rules),
            wounds: [unit.wounds, rules.wounds(&rules.fighters(troop))],
            men: unit.men(),
            mustered: unit.mustered,
            radius: match (is_large, troop.mount) {
                (false, _) => 0.62,
                (true, Mount::Horse) => 0.85,
                (true, _) => 1.2,
            },
            model: Model::of(troop, unit.dismounted),
            facing: ((unit.facing * 100.0).round() / 100.0).into(),
            formation: unit.formation.to_string(),
            nerve: unit.nerve,
            load: unit.load,
            led: unit.led,
            fighting: unit.rounds_engaged > 0,
            favour: unit.favour,
            charging: unit
                .doings
                .charging
                .filter(|it| state.units.get(it.index()).is_some_and(|it| self.sight.sees(it))),
            ready: false,
            duty: None,
            errand: None,
        }
    }
}

fn errands(state: &State) -> Vec<(Point, String)> {
    let Some(plan) = &state.before.burglary else { return Vec::new() };
    let ways = plan.ways.iter().map(|way| (rounded(way.at), escalade_base::text::capitalised(&way.how)));
    let prize = format!("{} (alarm {})", escalade_base::text::capitalised(&plan.prize), state.burglary.alarm);
    let prize = (!state.burglary.has_prize()).then_some((rounded(plan.prize_at.at), prize));
    let labelled =
        |(at, how)| (at, if prize.is_some() { how } else { format!("Way out (alarm {})", state.burglary.alarm) });
    ways.map(labelled).chain(prize.clone()).collect()
}
