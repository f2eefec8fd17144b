//! Who fights whom, where, and with what.

use std::sync::Arc;

use escalade_base::{Fault, Result, Seed};
use escalade_battle::{Battlefield, Before, BySide, Gear, Kind, Scribe, Setup, Site, State, Unrecorded};
use escalade_battle_ai::Level;
use escalade_castle::{Castle, Wealth};
use escalade_rules::{Army, Rules};
use escalade_siege::{Lines, Means, Outset, Plan, Preparation, gear, prepare};
use strum::VariantArray;

use crate::game::DayRun;
use crate::record::ENGINE;
use crate::table::TablePlan;
use crate::{Atlas, Bout, Days, Game, Journal, Leader, Record, Verdict};

#[derive(Clone, Debug)]
pub struct Scenario {
    pub kind: Kind,
    pub armies: BySide<Army>,
    /// None leaves the choice to the attacker.
    pub means: Option<Vec<Means>>,
    /// None is what the garrison would have had time for.
    pub prepared: Option<Vec<Preparation>>,
    /// With this it is a whole siege, whatever the kind.
    pub siege: Option<Plan>,
    /// With this it is a game on a real table.
    pub table: Option<TablePlan>,
    /// With this it is a raid by stealth.
    pub raid: Option<crate::RaidPlan>,
    pub commanders: BySide<Level>,
    pub leaders: BySide<Leader>,
}

/// A scenario on its battlefield, ready to be fought any number of times.
#[derive(Debug)]
pub struct Stage {
    site: Arc<Battlefield>,
    commanders: BySide<Level>,
    leaders: BySide<Leader>,
    setup: Setup,
    siege: Option<(Arc<Lines>, Arc<Outset>)>,
}

impl Scenario {
    /// One fight in turns between captains, with the usual means.
    pub fn new(kind: Kind, armies: BySide<Army>) -> Scenario {
        let (commanders, leaders) = Default::default();
        Scenario {
            kind,
            armies,
            means: None,
            prepared: None,
            siege: None,
            table: None,
            raid: None,
            commanders,
            leaders,
        }
    }

    /// Surveys the ground that it is fought over, which takes longer than most fights.
    pub fn battlefield(&self, site: Site, rules: Rules) -> Battlefield {
        match &self.table {
            Some(plan) => plan.battlefield(site, rules),
            None => Battlefield::new(site, rules),
        }
    }

    pub fn stage(&self, site: &Arc<Battlefield>) -> Result<Stage> {
        if (self.kind == Kind::Assault || self.siege.is_some()) && site.castle().is_none() {
            return Err(Fault::new("a siege or an assault needs a castle", "give one, or fight a field battle"));
        }
        let (means, prepared) = (self.means(), self.prepared(site.castle()));
        // Horses are left in camp when there are walls to fight over.
        let on_foot = |army: &Army| if site.castle().is_some() { army.dismounted() } else { army.clone() };
        let mut armies = BySide::new(|side| on_foot(&self.armies[side]));
        prepare(&mut armies.defender, &prepared);
        let gear = site.castle().map_or(Gear::default(), |_| gear(&site.rules, &armies.attacker, &means, &prepared));
        let before = Before { night: self.kind == Kind::Raid && site.castle().is_some(), ..Before::default() };
        let mut setup = Setup { kind: self.kind, gear, armies, before };
        if let Some(plan) = &self.table {
            plan.lay(site, &mut setup)?;
        } else if let Some(plan) = &self.raid {
            plan.lay(site, &mut setup);
        } else if let Some(lines) =
            (self.kind == Kind::Sally && self.siege.is_none()).then(|| Lines::of(site)).flatten()
        {
            lines.stage_sally(&mut setup);
        }
        site.admit(&setup)?;
        let outset = |plan: &Plan| Outset { armies: setup.armies.clone(), means, prepared, plan: plan.clone() };
        let siege =
            self.siege.as_ref().map(outset).and_then(|outset| Some((Arc::new(Lines::of(site)?), Arc::new(outset))));
        Ok(Stage { site: site.clone(), commanders: self.commanders, leaders: self.leaders.clone(), setup, siege })
    }

    /// Those that are given, or else the usual ones.
    pub fn means(&self) -> Vec<Means> {
        self.means.clone().unwrap_or_else(|| match self.kind {
            _ if self.siege.is_some() => Means::VARIANTS.iter().copied().filter(|&m| m != Means::Grapples).collect(),
            Kind::Raid => vec![Means::Ladders, Means::Mantelets],
            _ => vec![Means::Ladders, Means::Ram, Means::Mantelets],
        })
    }

    pub fn prepared(&self, castle: Option<&Castle>) -> Vec<Preparation> {
        let usual = match castle.filter(|_| self.siege.is_some()).map(|castle| castle.facts.wealth) {
            None => &[][..],
            Some(Wealth::Poorest) => &[Preparation::Caltrops, Preparation::Spikes, Preparation::Oil],
            Some(_) => &[Preparation::Caltrops, Preparation::Spikes, Preparation::Oil, Preparation::Engines],
        };
        self.prepared.clone().unwrap_or(usual.into())
    }
}

impl Stage {
    pub fn site(&self) -> &Arc<Battlefield> {
        &self.site
    }

    /// Of a siege: an assault by the whole army on the first day.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub(crate) fn commanders(&self) -> BySide<Level> {
        self.commanders
    }

    /// A game in which no order has been given yet.
    pub fn game(&self, seed: &Seed) -> Game {
        self.begun(Game::recording(self.opening(seed), self.site.clone()), seed)
    }

    /// Fights it to its end, and keeps all that happened.
    pub fn record(&self, seed: &Seed) -> Record {
        let mut game = self.game(seed);
        game.play_on();
        game.into_record()
    }

    /// Fights it to its end, and keeps only that. `scribe` hears every order of every bout.
    pub fn decide(&self, seed: &Seed, scribe: &mut dyn Scribe) -> Verdict {
        let mut game = self.begun(Game::new(self.site.clone(), seed.clone(), self.commanders, scribe), seed);
        game.play_on();
        game.verdict().expect("it has begun")
    }

    /// The same from a moment of a siege, with fresh dice and captains. None if it is no siege.
    pub fn decide_from(&self, state: &escalade_siege::State, seed: &Seed) -> Option<Verdict> {
        let ((lines, outset), scribe) = (self.siege.clone()?, &mut Unrecorded as &mut dyn Scribe);
        let mut days = DayRun::new(lines, outset, seed, self.commanders);
        days.change(|siege| siege.adopt(state.clone()));
        let mut game = Game::new(self.site.clone(), seed.clone(), self.commanders, scribe);
        game.days = Some(days);
        game.play_on();
        game.verdict()
    }

    /// A copy of its siege at some moment, to look at.
    pub fn siege_at(&self, state: &escalade_siege::State) -> Option<escalade_siege::Siege<'_>> {
        let (lines, outset) = self.siege.as_ref()?;
        let mut siege = escalade_siege::Siege::new(lines, outset, Seed::default().stream("look"));
        siege.adopt(state.clone());
        Some(siege)
    }

    fn begun<J: Journal>(&self, mut game: Game<J>, seed: &Seed) -> Game<J> {
        match self.siege.clone() {
            Some((lines, outset)) => game.days = Some(DayRun::new(lines, outset, seed, self.commanders)),
            None => game.begin_bout(self.setup.clone()),
        }
        game
    }

    /// The record of a fight in which no order has been given yet.
    pub fn opening(&self, seed: &Seed) -> Record {
        let (verdict, bouts, siege) = match &self.siege {
            Some((lines, outset)) => {
                let verdict = Verdict::of_siege(&escalade_siege::State::new(outset, lines.castle()), &[]);
                let days = Days { outset: (**outset).clone(), steps: Vec::new(), under_way: None, table: Vec::new() };
                (verdict, Vec::new(), Some(days))
            }
            None => {
                let verdict = Verdict::of(&State::new(&self.setup, self.site.parts()));
                (verdict, vec![Bout { setup: self.setup.clone(), steps: Vec::new() }], None)
            }
        };
        Record {
            engine: ENGINE,
            seed: seed.clone(),
            commanders: self.commanders,
            verdict,
            rules: self.site.rules.clone(),
            site: self.site.site.clone(),
            lore: None,
            leaders: self.leaders.clone(),
            atlas: Atlas::default(),
            bouts,
            siege,
        }
    }
}
