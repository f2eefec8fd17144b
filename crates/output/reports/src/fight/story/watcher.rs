//! Watches a bout's events for the ones that are worth telling.

use std::collections::BTreeSet;

use escalade_base::text::{capitalised, listed};
use escalade_battle::{
    BySide, Event, Fate, FigureId, FixtureId, FixtureKind, Kind, Nerve, Shock, Side, State, Strike, Theft, Toppled,
    UnitId,
};
use escalade_castle::{DoorKind, Form, PartId, PieceKind};
use escalade_game::Bout;
use escalade_lore::prose::{a, spelt, the};
use escalade_navgraph::SpotId;
use escalade_rules::{Role, Rule};
use escalade_terrain::DVec3;

use super::ends;
use super::moment::{Deeds, Moment, Story, Weight};
use crate::fight::cast::Cast;
use crate::fight::subject::Subject;

impl<'a> Story<'a> {
    pub fn of(subject: Subject<'a>, bout: &'a Bout, day: Option<u32>) -> Story<'a> {
        let mut watcher = Watcher::new(subject, Cast::of(subject.record, &bout.setup));
        let last = subject.record.replay(bout, |state, _, event| watcher.see(state, event));
        let kind = if subject.record.is_relief(&bout.setup) { "battle".into() } else { bout.setup.kind.to_string() };
        let title = day.map_or(capitalised(&kind), |day| format!("Day {day}: {kind}"));
        Story { title, ..watcher.finish(&last) }
    }
}

struct Watcher<'a> {
    subject: Subject<'a>,
    story: Story<'a>,
    /// The things that are told only the first time.
    told: BTreeSet<String>,
    /// Who last struck or battered, and so who is to blame for what follows.
    striker: Option<UnitId>,
    /// Where men fell in each turn, from turn 0.
    deaths: Vec<BySide<Vec<DVec3>>>,
    /// The turn and place of each ladder's first raising.
    raised: Vec<(u32, DVec3)>,
    /// The turn of each ladder's fall, and the words for it.
    toppled: Vec<(u32, String)>,
    /// The deadliest single attack: its dead, its turn and the words for it.
    best_blow: (u32, u32, String),
}

impl<'a> Watcher<'a> {
    pub fn new(subject: Subject<'a>, cast: Cast<'a>) -> Self {
        let deeds = BySide::new(|side| vec![Deeds::default(); cast.setup.armies[side].units.len()]);
        Watcher {
            subject,
            story: Story { title: String::new(), cast, moments: Vec::new(), deeds, strengths: Vec::new() },
            told: BTreeSet::new(),
            striker: None,
            deaths: vec![BySide::default()],
            raised: Vec::new(),
            toppled: Vec::new(),
            best_blow: (0, 0, String::new()),
        }
    }

    fn tell(&mut self, turn: u32, weight: Weight, words: String) {
        self.story.moments.push(Moment { turn, weight, words: capitalised(&words) });
    }

    fn is_first(&mut self, topic: impl Into<String>) -> bool {
        self.told.insert(topic.into())
    }

    fn band(&self, state: &State, unit: UnitId) -> String {
        self.story.cast.band(state, unit)
    }

    fn where_is(&self, state: &State, unit: UnitId) -> String {
        self.subject.unit(state, unit).map(|at| self.subject.by(at)).unwrap_or_default()
    }

    pub fn see(&mut self, state: &State, event: &Event) {
        let turn = state.turn;
        match *event {
            Event::Turn(_) => self.close_turn(state),
            Event::Step(figure, spot) if state.figure(figure).side == Side::Attacker => self.step(state, figure, spot),
            Event::Attack(ref strike) => self.strike(state, strike),
            Event::Lost(figure, fate) => self.loss(state, figure, fate),
            Event::Burgled { .. }
            | Event::Trapped { .. }
            | Event::Alarmed { .. }
            | Event::Healed { .. }
            | Event::Wounded { .. }
            | Event::Blasted { .. } => self.of_the_party(state, event),
            Event::Fall { .. } | Event::Ruled(_) | Event::Burnt { .. } | Event::Snared { .. } => self.striker = None,
            Event::Loosed { fixture, at, part: None, roll, needs, .. } if roll <= needs => {
                let engine = state.fixtures.all()[fixture.index()].fixture;
                self.striker = None;
                if self.is_first(format!("engine {}", engine.side)) {
                    let (owner, by) = (&self.story.cast.sides[engine.side], self.subject.by(self.subject.at(at)));
                    self.tell(turn, Weight::Colour, format!("A {} of {owner} found its mark{by}.", engine.name()));
                }
            }
            Event::Loosed { .. } => self.striker = None,
            Event::RamFired { unit, roll, needs } if roll <= needs => {
                self.tell(
                    turn,
                    Weight::Turning,
                    format!("Fire from above wrecked the ram{}.", self.where_is(state, unit)),
                );
            }
            Event::Hacked { unit, .. } => self.striker = Some(unit),
            Event::Removed(fixture) => self.wrecked(state, fixture),
            Event::Arrived { unit } if turn > 1 && self.is_first(format!("help {}", state.unit(unit).side)) => {
                let side = &self.story.cast.sides[state.unit(unit).side];
                self.tell(turn, Weight::Turning, format!("More of {side} came up."));
            }
            Event::Morale { unit, cause: Shock::CutOff, rolls: [a, b], morale, .. }
                if i32::from(a) + i32::from(b) > morale && self.is_first("cut off") =>
            {
                let (band, place) = (self.band(state, unit), self.where_is(state, unit));
                self.tell(
                    turn,
                    Weight::Notable,
                    format!("Cut off{place}, {band} were the first to throw down their arms."),
                );
            }
            Event::Restored(figure, _) => {
                if let Some(fate) = state.figure(figure).fate {
                    *self.count_of(state, figure, fate) -= 1;
                }
            }
            Event::Raised { foothold, .. } if self.is_first(format!("ladder {foothold}")) => {
                self.raised.push((turn, self.subject.foothold(foothold)[1]));
            }
            Event::Toppling { unit, foothold, result, .. } if result != Toppled::Held => {
                self.striker = Some(unit);
                let kind = state.ladder_at(foothold).map_or("ladder".into(), |ladder| ladder.kind.to_string());
                let words = format!(
                    "{} threw down {}{}",
                    self.band(state, unit),
                    a(&kind),
                    self.subject.by(self.subject.foothold(foothold)[1])
                );
                self.toppled.push((turn, words));
            }
            Event::Filling { unit, done: true, .. } if self.is_first("ditch") => {
                let words =
                    format!("{} made a way across the ditch{}.", self.band(state, unit), self.where_is(state, unit));
                self.tell(turn, Weight::Notable, words);
            }
            Event::Battered { unit, part, ram, .. } => {
                self.striker = Some(unit);
                if ram && self.is_first("ram") {
                    let words =
                        format!("{} brought the ram up to {}.", self.band(state, unit), self.subject.part_name(part));
                    self.tell(turn, Weight::Notable, words);
                }
            }
            Event::Broke(part) => self.broke(state, part),
            Event::Opened { door, by, .. }
                if state.unit(by).side == Side::Attacker
                    && self.is_gate(door)
                    && self.is_first(format!("opened {door}")) =>
            {
                let words = format!("{} opened {} from within.", self.band(state, by), self.subject.part_name(door));
                self.tell(turn, Weight::Turning, words);
            }
            Event::Morale { unit, nerve: Nerve::Routing, cause, .. }
                if self.is_first(format!("rout {}", state.unit(unit).side)) =>
            {
                let side = &self.story.cast.sides[state.unit(unit).side];
                let words = format!(
                    "The first of {side} to run: {}, at {cause}{}.",
                    self.band(state, unit),
                    self.where_is(state, unit)
                );
                self.tell(turn, Weight::Colour, words);
            }
            _ => {}
        }
    }

    /// What heroes do and suffer, and what they do by stealth.
    fn of_the_party(&mut self, state: &State, event: &Event) {
        let Some(unit) = event.unit() else { return };
        let (who, by, listed) =
            (self.band(state, unit), self.where_is(state, unit), self.story.cast.listed(state, unit));
        let prize = state.before.burglary.as_ref().map_or("", |plan| &plan.prize);
        let (weight, words) = match *event {
            Event::Burgled { theft: Theft::Prize, .. } => (Weight::Turning, format!("{who} reached {prize}.")),
            Event::Burgled { theft: Theft::Key(_), .. } if self.is_first(format!("key {}", state.turn)) => {
                (Weight::Notable, format!("{who} lifted a key from a sleeper{by}."))
            }
            Event::Burgled { theft: Theft::Pick(door), .. }
                if state.burglary.thefts.contains(&Theft::Pick(door)) && self.is_first(format!("lock {door}")) =>
            {
                (Weight::Notable, format!("{who} worked at the lock of {}.", self.subject.part_name(door)))
            }
            Event::Trapped { trap, roll, needs, .. } => {
                let deed = if roll <= needs { "found and jammed" } else { "sprang" };
                (Weight::Notable, format!("{who} {deed} a trap in the vaults: {}.", a(&trap.to_string())))
            }
            Event::Alarmed { step, .. } if state.unit(unit).side == Side::Attacker => {
                (Weight::Turning, format!("{who} was heard{by}, and the alarm rose to {step}."))
            }
            Event::Alarmed { step, .. } => {
                let steps =
                    ["called a challenge", "shouted for torches", "sounded the horn", "roused the whole castle"];
                (Weight::Turning, format!("{who} {}{by}.", steps[(step as usize).clamp(1, steps.len()) - 1]))
            }
            Event::Healed { hero, .. } if hero != unit => {
                (Weight::Notable, format!("{who} tended {}.", self.band(state, hero)))
            }
            Event::Wounded { wounds, .. }
                if listed.hero && wounds > state.unit(unit).wounds && self.is_first(format!("hurt {unit}")) =>
            {
                (Weight::Notable, format!("{who} was first wounded{by}."))
            }
            Event::Blasted { .. } if listed.hero => {
                let spell = listed.troop.traits.area.as_ref().map_or("blast", |area| &area.name);
                (Weight::Notable, format!("{who} let fly with {}{by}.", a(spell)))
            }
            _ => return,
        };
        self.tell(state.turn, weight, words);
    }

    fn close_turn(&mut self, state: &State) {
        if self.story.strengths.is_empty() {
            let words = ends::opening(self.subject, &self.story.cast, state);
            self.tell(0, Weight::Frame, words);
        }
        let fighting = BySide::new(|side| state.tally(side).fighting);
        self.story.strengths.push(fighting);
        self.deaths.push(BySide::default());
        self.repulse(state);
        let half_gone = 2 * fighting.defender <= self.story.strengths[0].defender && fighting.defender > 0;
        if state.kind == Kind::Assault && state.ending.is_none() && half_gone && self.is_first("half") {
            let words = format!("The garrison was down to {}, against {}.", fighting.defender, fighting.attacker);
            self.tell(state.turn, Weight::Notable, words);
        }
    }

    /// Tells, once, of the walls being cleared after they were gained.
    fn repulse(&mut self, state: &State) {
        let is_within = |spot| self.subject.ward(spot).is_some_and(|ward| ward.id.0 >= state.before.held_wards);
        let is_clear = !state.units_of(Side::Attacker).flat_map(|unit| state.spots(unit)).any(is_within);
        let was_gained = self.told.iter().any(|topic| topic.starts_with("wall "));
        if is_clear && was_gained && state.ending.is_none() && self.is_first("cleared") {
            self.told.retain(|topic| !topic.starts_with("wall "));
            self.tell(state.turn, Weight::Turning, "The garrison swept the wall clear again.".into());
        }
    }

    fn step(&mut self, state: &State, figure: FigureId, spot: SpotId) {
        const ALOFT_M: f64 = 2.0;
        const CLEAR_OF_THE_GATE_M: f64 = 2.0;
        let Some(ward) = self.subject.ward(spot).filter(|_| state.before.burglary.is_none()) else { return };
        let is_held = ward.id.0 < state.before.held_wards;
        let (at, unit) = (self.subject.at(spot), state.figure(figure).unit);
        let piece = self.subject.piece(spot);
        let gained = if self.told.contains("cleared") { "won a new footing on" } else { "gained" };
        let is_refuge =
            |piece: &&escalade_castle::Piece| self.subject.castle.is_some_and(|castle| castle.refuge().id == piece.id);
        let in_keep = piece.filter(is_refuge).filter(|piece| !matches!(piece.kind, PieceKind::Gate(_)));
        let (topic, words) = match (in_keep, at.z > ward.level_m + ALOFT_M, piece) {
            (Some(keep), ..) => {
                ("keep".into(), format!("forced a way into {}", the(keep.name.as_deref().unwrap_or("keep"))))
            }
            _ if is_held => return,
            (_, true, _) => (format!("wall {}", ward.id), format!("{gained} the wall{}", self.subject.by(at))),
            (_, false, None) if ward.outline.signed_distance(at.truncate()) < -CLEAR_OF_THE_GATE_M => {
                (format!("yard {}", ward.id), format!("broke into {}{}", the(&ward.name), self.subject.by(at)))
            }
            _ => return,
        };
        // Walls that are reached from within a ward are no feat.
        let is_feat = !(topic.starts_with("wall") && self.told.contains(&format!("yard {}", ward.id)));
        if is_feat && self.is_first(topic) {
            let words = format!("{} {words}.", self.band(state, unit));
            self.tell(state.turn, Weight::Turning, words);
        }
    }

    fn strike(&mut self, state: &State, strike: &Strike) {
        use escalade_rules::Kind::{Area, Caltrops, Melee, Missile, Shock, Spikes};
        self.striker = Some(strike.unit);
        let (who, whom) = (self.band(state, strike.unit), self.band(state, strike.target));
        let (kind, by) = (strike.attack.resolved_as, self.subject.by(self.subject.at(strike.at)));
        let has = |rules: [Rule; 2]| strike.attack.modifiers.iter().any(|modifier| rules.contains(&modifier.rule));
        let felled = if strike.losses > 0 { format!(", and felled {}", spelt(strike.losses)) } else { String::new() };
        let in_the_open = self.subject.castle.is_none() || state.kind == Kind::Sally;
        let side = state.unit(strike.unit).side;
        if strike.losses > 0 && kind == Missile && self.is_first("blood") {
            let range = self.subject.at(strike.from).distance(self.subject.at(strike.at));
            self.tell(
                state.turn,
                Weight::Colour,
                format!("{who} drew first blood, shooting into {whom} at {range:.0} m."),
            );
        } else if in_the_open && matches!(kind, Shock | Melee) && self.is_first("contact") {
            let verb = if state.unit(strike.unit).doings.charging.is_some() { "charged" } else { "met" };
            self.is_first("blood");
            self.tell(state.turn, Weight::Turning, format!("The lines closed: {who} {verb} {whom}{felled}."));
        } else if in_the_open
            && strike.losses > 0
            && has([Rule::ShockRear, Rule::MeleeRear])
            && self.is_first(format!("rear {side}"))
        {
            self.tell(state.turn, Weight::Notable, format!("{who} got behind {whom}{felled}."));
        } else if in_the_open
            && strike.losses > 0
            && has([Rule::ShockFlank, Rule::MeleeFlank])
            && self.is_first(format!("flank {side}"))
        {
            self.tell(state.turn, Weight::Notable, format!("{who} took {whom} in the flank{felled}."));
        } else if strike.losses > self.best_blow.0 {
            let how = match kind {
                _ if strike.stones => "with stones from the wall",
                Missile => "with one volley",
                Shock | Melee => "at a stroke",
                Caltrops => "with caltrops",
                Spikes => "on their spikes",
                Area if self.story.cast.listed(state, strike.unit).troop.traits.area.is_none() => "with one pot",
                Area => "at one blast",
            };
            self.best_blow =
                (strike.losses, state.turn, format!("{who} felled {} of {whom} {how}{by}.", spelt(strike.losses)));
        }
    }

    /// Those of a man's unit who have met this fate.
    fn count_of(&mut self, state: &State, id: FigureId, fate: Fate) -> &mut u32 {
        let unit = state.unit(state.figure(id).unit);
        let deeds = &mut self.story.deeds[unit.side][unit.listed];
        match fate {
            Fate::Killed => &mut deeds.killed,
            Fate::Fled => &mut deeds.fled,
            Fate::Captured => &mut deeds.captured,
        }
    }

    fn loss(&mut self, state: &State, id: FigureId, fate: Fate) {
        let figure = state.figure(id);
        let (side, listed) = (figure.side, state.unit(figure.unit).listed);
        *self.count_of(state, id, fate) += 1;
        let (Fate::Killed, Some(spot)) = (fate, figure.spot) else { return };
        let at = self.subject.at(spot);
        self.deaths.last_mut().into_iter().for_each(|turn| turn[side].push(at));
        let slayer = self.striker.map(|unit| state.unit(unit)).filter(|unit| unit.side != side);
        if let Some(slayer) = slayer {
            self.story.deeds[slayer.side][slayer.listed].slew += 1;
        }
        let army = &self.story.cast.setup.armies[side];
        let is_chief = army.chief() == Some(listed) && army.units[listed].men.senior() == Some(figure.role);
        if is_chief || army.units[listed].hero || figure.role == Role::Chief {
            let to = slayer.map(|slayer| format!(" before {}", self.band(state, slayer.id))).unwrap_or_default();
            let led = match (state.before.objective.filter(|_| state.kind == Kind::Sally), side) {
                (Some(_), Side::Attacker) => "the guard",
                (Some(_), Side::Defender) => "the party",
                (None, _) => &self.story.cast.sides[side],
            };
            let post = if is_chief { format!(", who led {led},") } else { String::new() };
            let fell = if army.units[listed].hero { "fell wounded" } else { "went down" };
            let words = format!("{}{post} {fell}{to}{}.", self.story.cast.leader(side, listed), self.subject.by(at));
            self.tell(state.turn, Weight::Turning, words);
        }
    }

    fn wrecked(&mut self, state: &State, id: FixtureId) {
        let fixture = state.fixtures.all()[id.index()].fixture;
        if let Some(unit) =
            self.striker.filter(|_| matches!(fixture.kind, FixtureKind::Barricade | FixtureKind::Engine))
        {
            self.tell(
                state.turn,
                Weight::Turning,
                format!("{} wrecked the {}.", self.band(state, unit), fixture.name()),
            );
        }
    }

    fn is_gate(&self, part: PartId) -> bool {
        let door = self.subject.castle.and_then(|castle| castle.part(part).door());
        door.is_some_and(|door| matches!(door.kind, DoorKind::Gate | DoorKind::Portcullis))
    }

    fn broke(&mut self, state: &State, id: PartId) {
        let Some(castle) = self.subject.castle else { return };
        let part = castle.part(id);
        let weight = match &part.form {
            Form::Door(_) if self.is_gate(id) => Weight::Turning,
            Form::Door(_) if part.piece == castle.refuge().id => Weight::Notable,
            Form::Wall(_) => Weight::Turning,
            _ => return,
        };
        let name = self.subject.part_name(id);
        if self.is_first(&name) {
            let words = self.striker.map_or(format!("{name} gave way."), |unit| {
                format!("{} broke through {name}.", self.band(state, unit))
            });
            self.tell(state.turn, weight, words);
        }
    }

    /// Adds what can be told only once the whole is known.
    pub fn finish(mut self, last: &State) -> Story<'a> {
        const WORTH_TELLING: u32 = 3;
        self.close_turn(last);
        let during = std::mem::take(&mut self.story.moments);
        self.ladders();
        self.story.moments.extend(during);
        if let Some((turn, first)) = self.toppled.first().cloned() {
            let more = if self.toppled.len() > 1 {
                format!(", the first of {} to fall", spelt(self.toppled.len() as u32))
            } else {
                String::new()
            };
            self.tell(turn, Weight::Notable, format!("{first}{more}."));
        }
        if self.best_blow.0 >= WORTH_TELLING {
            self.tell(self.best_blow.1, Weight::Colour, self.best_blow.2.clone());
        }
        let worst = self.deaths.iter().enumerate().max_by_key(|(_, dead)| dead.attacker.len() + dead.defender.len());
        if let Some((turn, dead)) =
            worst.filter(|(_, dead)| dead.attacker.len() + dead.defender.len() > WORTH_TELLING as usize)
        {
            let tolls = Side::BOTH.into_iter().filter(|&side| !dead[side].is_empty());
            let tolls: Vec<_> = tolls
                .map(|side| format!("{} of {}", spelt(dead[side].len() as u32), self.story.cast.sides[side]))
                .collect();
            let near =
                thickest(&[&dead.attacker[..], &dead.defender[..]].concat()).and_then(|at| self.subject.landmark(at));
            let near = near.map(|name| format!(", thickest about {name}")).unwrap_or_default();
            self.tell(
                turn as u32,
                Weight::Notable,
                format!("The fighting was at its fiercest: {} fell{near}.", listed(&tolls)),
            );
        }
        if let Some(ending) = last.ending {
            let words = ends::closing(self.subject, &self.story.cast, last, ending);
            self.tell(last.turn, Weight::Frame, words);
            let (cast, rules) = (&self.story.cast, &self.subject.record.rules);
            let standing = last.units.iter().filter(|unit| unit.men() > 0);
            let heroes = standing
                .filter_map(|it| Some(format!("{} ({})", cast.band(last, it.id), cast.condition(last, it.id, rules)?)));
            let heroes: Vec<String> = heroes.collect();
            if !heroes.is_empty() {
                self.tell(last.turn, Weight::Frame, format!("Still on their feet: {}.", listed(&heroes)));
            }
        }
        self.story.moments.sort_by_key(|moment| moment.turn);
        self.story
    }

    fn ladders(&mut self) {
        const WAVE_TURNS: u32 = 3;
        const MOST_NAMED: usize = 3;
        let Some(&(turn, _)) = self.raised.first() else { return };
        let wave: Vec<DVec3> =
            self.raised.iter().filter(|it| it.0 <= turn.saturating_add(WAVE_TURNS)).map(|it| it.1).collect();
        let mut places: Vec<String> = Vec::new();
        for name in wave.iter().filter_map(|&at| self.subject.landmark(at)) {
            if !places.contains(&name) && places.len() < MOST_NAMED {
                places.push(name);
            }
        }
        let (count, later) = (wave.len() as u32, (self.raised.len() - wave.len()) as u32);
        let later = if later > 0 { format!(" {} more came later.", capitalised(&spelt(later))) } else { String::new() };
        let first = if count == 1 {
            "The first ladder went up".into()
        } else {
            format!("The ladders began to go up, {} of them,", spelt(count))
        };
        self.tell(turn, Weight::Turning, format!("{first} by {}.{later}", listed(&places)));
    }
}

/// The point that has the most others near it.
fn thickest(points: &[DVec3]) -> Option<DVec3> {
    const NEAR_M: f64 = 12.0;
    const MOST_LOOKED_AT: usize = 200;
    let near = |point: &&DVec3| points.iter().filter(|other| other.distance(**point) < NEAR_M).count();
    points.iter().take(MOST_LOOKED_AT).max_by_key(near).copied()
}
