//! All that an adventure is made from.

use std::sync::Arc;

use escalade_base::{Fault, Result, Seed, Stream};
use escalade_battle::{Battlefield, BySide, Side};
use escalade_castle::{BuildingUse, Castle, GateRole, Piece};
use escalade_game::{Preparation, Record, Scenario};
use escalade_lore::{Lock, Lore, Office, Person, Place, Watch};
use escalade_siege::Lines;
use strum::VariantArray;

use crate::encounter::Muster;
use crate::kind::{Goal, Kind};
use crate::party::Party;
use crate::script::{Draft, Need, Script};

/// No child is left in charge of the proof.
const GROWN: u32 = 16;
/// Those who can be bought, or be up at night.
pub(crate) const SUSPECTS: [Office; 7] = [
    Office::Steward,
    Office::Chaplain,
    Office::Marshal,
    Office::Porter,
    Office::Cook,
    Office::Smith,
    Office::Laundress,
];

pub struct Setting {
    pub kind: Kind,
    pub site: Arc<Battlefield>,
    pub lore: Lore,
    /// A siege's has the missions. A break-in's is the party's raid.
    pub scenario: Scenario,
    pub party: Party,
    /// Of the names, the choice of scenes, and the trials of a siege.
    pub seed: Seed,
    /// Of the siege that is told, which is one of its trials.
    pub dice: Seed,
    pub(crate) goal: Goal,
    pub(crate) lines: Lines,
    pub(crate) musters: BySide<Muster>,
    pub(crate) commanders: BySide<String>,
    pub(crate) officers: BySide<Vec<String>>,
}

impl Setting {
    /// `seeds` are those of the names and of the dice. With no goal, a break-in's is drawn.
    pub fn new(
        (kind, goal): (Kind, Option<Goal>),
        site: Arc<Battlefield>,
        lore: Lore,
        scenario: Scenario,
        party: Party,
        [seed, dice]: [Seed; 2],
    ) -> Result<Setting> {
        let lines = Lines::of(&site).ok_or_else(|| Fault::new("an adventure needs a castle", "give one"))?;
        let record = Record { lore: Some(lore.clone()), ..scenario.stage(&site)?.opening(&seed) };
        let officers = BySide::new(|side| {
            let line = record.armies()[side].units.iter().filter(|unit| !unit.is_staff());
            line.map(|unit| record.leader(side, unit)).collect()
        });
        let (commanders, musters) = (
            BySide::new(|side| record.commander(side)),
            BySide::new(|side| Muster::of(&scenario.armies[side], &site.rules)),
        );
        let usual = Goal::Strongroom;
        let mut setting = Setting {
            kind,
            site,
            lore,
            scenario,
            party,
            seed,
            dice,
            goal: usual,
            lines,
            musters,
            commanders,
            officers,
        };
        let goals: Vec<Goal> =
            Goal::VARIANTS.iter().copied().filter(|&goal| setting.place_of(goal).is_some()).collect();
        setting.goal = goal.unwrap_or(*setting.stream("goal").pick(&goals));
        if !goals.contains(&setting.goal) {
            let cause = format!("{} has no {} to break in for", setting.castle().name, setting.goal);
            return Err(Fault::new(cause, "choose another goal").suggest("goal", Some(usual)));
        }
        Ok(setting)
    }

    pub fn castle(&self) -> &Castle {
        self.lines.castle()
    }

    /// What a break-in is for.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// The name of whoever leads a side.
    pub fn commander(&self, side: Side) -> &str {
        &self.commanders[side]
    }

    pub(crate) fn script(&self) -> &'static Script {
        Script::of(self.kind)
    }

    pub(crate) fn stream(&self, concern: &str) -> Stream {
        self.seed.stream("adventure").fork(&self.kind.to_string()).fork(concern)
    }

    /// Which of the script's stories lies behind it: a break-in's patron's, or the cause of a war. All but the first
    /// need a household.
    pub(crate) fn backstory(&self) -> &'static str {
        let stories: &[_] = match self.kind {
            Kind::BreakIn => &["followed", "false", "ruined", "inside", "officer"],
            Kind::Storm => &["robbers", "murder", "debt", "hostage"],
            Kind::Defend => &["road", "claim", "revenge", "silver"],
        };
        let has_household = self.suspects().len() == 3 && !self.castle().facts.ruin;
        stories[self.stream("patron's story").below(if has_household { stories.len() } else { 1 })]
    }

    pub(crate) fn person(&self, office: Office) -> Option<&Person> {
        self.lore.household.iter().find(|person| person.office == office)
    }

    /// The traitor first, and then two others.
    pub(crate) fn suspects(&self) -> Vec<&Person> {
        let mut all: Vec<_> = SUSPECTS.into_iter().filter_map(|office| self.person(office)).collect();
        all.retain(|person| !self.is_keeper(person));
        self.stream("suspects").shuffle(&mut all);
        all.truncate(3);
        all
    }

    pub(crate) fn building(&self, purpose: BuildingUse) -> Option<&Piece> {
        self.castle().pieces.iter().find(|piece| piece.is_building(purpose) && piece.name.is_some())
    }

    pub(crate) fn inner_gate(&self) -> Option<(&Piece, &escalade_castle::Gate)> {
        let goal = self.goal_place().piece(self.castle()).and_then(|piece| piece.ward);
        let is_on_the_way = |piece: &Piece| piece.name.is_some() && piece.ward <= goal;
        self.castle().gates().filter(|(piece, gate)| gate.role == GateRole::Inner && is_on_the_way(piece)).last()
    }

    fn place_of(&self, goal: Goal) -> Option<Place> {
        goal.prize(&self.lore).map(|(_, place)| place)
    }

    pub fn goal_place(&self) -> Place {
        self.place_of(self.goal).unwrap_or(self.lore.secrets.treasure.place)
    }

    /// That of the goal's own room, or else of the building that it is in.
    pub(crate) fn lock(&self) -> Option<&Lock> {
        let (goal, locks) = (self.goal_place(), &self.lore.secrets.locks);
        let whole = goal.piece(self.castle()).map(|piece| Place::Piece(piece.id));
        [Some(goal), whole].into_iter().find_map(|place| locks.iter().find(|lock| Some(lock.place) == place))
    }

    /// Whoever has a key to that lock, and does not sleep behind it.
    pub(crate) fn holder(&self) -> Option<&Person> {
        let (lock, castle) = (self.lock()?, self.castle());
        let is_behind =
            |person: &&Person| person.by_night.piece(castle).is_some_and(|it| Place::Piece(it.id) == lock.place);
        lock.holders.iter().rev().map(|&id| self.lore.person(id)).find(|it| !is_behind(it) && !self.is_keeper(it))
    }

    /// Who sits up with the proof that the party is sent for: the first that it, or else the truth, speaks of.
    pub(crate) fn keeper(&self) -> Option<&Person> {
        let proof = self.lore.proof().filter(|_| self.kind == Kind::BreakIn && self.goal == Goal::Proof)?;
        let told = format!("{} {}", proof.what, self.lore.rumour.secret);
        let able = self.lore.household.iter().filter(|it| it.office != Office::Prisoner && it.age >= GROWN);
        able.min_by_key(|person| told.find(&person.name).unwrap_or(usize::MAX))
    }

    fn is_keeper(&self, person: &Person) -> bool {
        self.keeper().is_some_and(|keeper| keeper.name == person.name)
    }

    /// Whether at least half of a side can be frightened.
    pub(crate) fn is_mortal(&self, side: Side) -> bool {
        let army = &self.scenario.armies[side];
        2 * army.units.iter().filter(|it| it.troop.traits.fearless).map(|it| it.heads()).sum::<u32>() <= army.heads()
    }

    pub(crate) fn allows(&self, draft: &Draft) -> bool {
        let (castle, secrets, enemy) = (self.castle(), &self.lore.secrets, self.kind.side().other());
        draft.needs.iter().all(|need| match need {
            Need::Beast => self.musters[enemy].beast.is_some(),
            Need::NoBeast => self.musters[enemy].beast.is_none(),
            Need::Defences => self.scenario.prepared(Some(castle)).contains(&Preparation::Engines),
            Need::Household => self.suspects().len() == 3,
            Need::Inn => self.building(BuildingUse::Inn).is_some(),
            Need::InnerGate => self.inner_gate().is_some(),
            Need::Kennels => self.building(BuildingUse::Kennels).is_some() && !castle.facts.ruin,
            Need::Key => self.holder().is_some(),
            Need::Masonry => self.lines.is_masonry(),
            Need::MortalEnemy => self.is_mortal(enemy),
            Need::MortalFriend => self.is_mortal(enemy.other()),
            Need::Patrol => secrets.patrols.iter().any(|patrol| patrol.watch == Watch::Night),
            Need::Prisoner => self.goal == Goal::Prisoner,
            Need::Proof => self.goal == Goal::Proof,
            Need::Strongroom => self.goal == Goal::Strongroom,
            Need::Relief => self.scenario.siege.as_ref().is_some_and(|plan| plan.relief.is_some()),
            Need::Stores => {
                self.building(BuildingUse::Storehouse).is_some_and(|it| it.ward.is_some()) && !castle.facts.ruin
            }
            Need::Tunnel => self.tunnel().is_some(),
            Need::Walls => castle.has_wall(castle.wards[0].id) && !castle.facts.ruin,
            Need::WayIn => !secrets.ways_in.is_empty() && castle.main_gate().is_some(),
        })
    }
}
