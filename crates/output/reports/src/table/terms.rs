//! A game's terms in words: who has what, who stands where, and who wins.

use escalade_base::text::{capitalised, counted, listed};
use escalade_battle::{Battlefield, Setup, Side, State, TableGame, TableGround, TableTerms};
use escalade_castle::{Castle, Door, Part};
use escalade_lore::prose::the;
use escalade_rules::{Rule, Unit};
use escalade_terrain::DVec2;

/// All that a game's paper and words are made from.
#[derive(Clone, Copy)]
pub struct Game<'a> {
    pub site: &'a Battlefield,
    pub setup: &'a Setup,
    pub castle: &'a Castle,
    pub ground: &'a TableGround,
    pub terms: &'a TableTerms,
}

impl<'a> Game<'a> {
    /// None unless it is a game on a table.
    pub fn of(site: &'a Battlefield, setup: &'a Setup) -> Option<Game<'a>> {
        Some(Game {
            site,
            setup,
            castle: site.castle()?,
            ground: site.table.as_ref()?,
            terms: setup.before.table.as_ref()?,
        })
    }

    /// The doors on the table that are shut at the start, each with its middle.
    pub fn shut_doors(self) -> impl Iterator<Item = (&'a Part, &'a Door, DVec2)> {
        let start = State::new(self.setup, self.site.parts());
        let shut = self.site.parts().iter().filter(move |part| start.is_solid(part.id));
        let doors = shut.filter_map(|part| part.door().map(|door| (part, door, door.leaf[0].midpoint(door.leaf[1]))));
        doors.filter(move |&(.., middle)| self.terms.top.frame.holds(middle))
    }

    pub fn kind(self) -> TableGame {
        self.terms.top.game
    }

    pub fn units(self) -> impl Iterator<Item = &'a Unit> + Clone {
        Side::BOTH.into_iter().flat_map(move |side| &self.setup.armies[side].units)
    }

    /// "23″ along, 14″ in".
    pub fn place(self, point: DVec2) -> String {
        let at = self.terms.top.frame.inches(point).round();
        format!("{}″ along, {}″ in", at.x + 0.0, at.y + 0.0)
    }

    pub fn title(self) -> String {
        let words = match self.kind() {
            TableGame::Escalade => "The escalade of",
            TableGame::Breach => "The breach at",
            TableGame::Gate => "The gate of",
            TableGame::Sally => "The sally from",
            TableGame::Raid => "The night raid on",
            TableGame::LastStand => "The last stand at",
        };
        format!("{words} {}", self.castle.name)
    }

    /// What the star on the plan marks.
    pub fn mark(self) -> &'static str {
        match self.kind() {
            TableGame::Escalade | TableGame::Raid => "the yard",
            TableGame::Breach => "the breach",
            TableGame::Gate => "the yard behind the gate",
            TableGame::Sally => "the engine",
            TableGame::LastStand => "the keep's door",
        }
    }

    /// What the score counts.
    pub fn score(self) -> &'static str {
        match self.kind() {
            TableGame::Sally => "Damage to the engine",
            TableGame::LastStand => "Defenders lost",
            _ => "Attackers over the wall",
        }
    }

    pub fn briefing(self, side: Side) -> String {
        let (name, keep) = (&self.castle.name, self.castle.refuge().name.as_deref().map_or("the keep".into(), the));
        match (self.kind(), side) {
            (TableGame::Escalade, Side::Attacker) => format!(
                "There is no time to starve {name} out. Get your ladders up in more places than they can hold, and put men on the wall before the rest of the castle wakes to it."
            ),
            (TableGame::Escalade, Side::Defender) => format!(
                "They are coming at {name} with ladders. One man at a ladder's head stops all below him, so leave none unmet, and throw back any who get over."
            ),
            (TableGame::Raid, Side::Attacker) => format!(
                "It is a moonless night, and most of {name} is asleep. Be over the wall before the garrison turns out."
            ),
            (TableGame::Raid, Side::Defender) => format!(
                "You have the night watch at {name}, and something is moving below the wall. Hold it until the sleepers come."
            ),
            (TableGame::Breach, Side::Attacker) => {
                format!("Your engines have brought down the wall of {name}. Storm the breach before it is mended.")
            }
            (TableGame::Breach, Side::Defender) => format!(
                "The wall of {name} is down. Only a few can come over the rubble at once: meet them there, and shoot at the rest."
            ),
            (TableGame::Gate, Side::Attacker) => {
                format!("One gate is all that still bars the way into {name}. Break it, and push through.")
            }
            (TableGame::Gate, Side::Defender) => format!(
                "The last gate of {name} will not stand long. Shoot down those who batter it, and have men ready behind it."
            ),
            (TableGame::Sally, Side::Attacker) => format!(
                "Your engine will have the wall of {name} down in a day or two, and they know it. Keep them from it until the camp turns out."
            ),
            (TableGame::Sally, Side::Defender) => {
                format!("Their engine is breaking {name}. Go out, and wreck it before their camp is up.")
            }
            (TableGame::LastStand, Side::Attacker) => format!(
                "The gates of {name} are down, and its garrison stands before {keep}. Break them before they can bar themselves in."
            ),
            (TableGame::LastStand, Side::Defender) => {
                format!("{name} is all but lost. Hold the yard before {keep} until the household is safe inside.")
            }
        }
    }

    pub fn victory(self, side: Side) -> String {
        let (TableTerms { target, turns, .. }, scorer) = (self.terms, self.kind().scorer());
        if side != scorer {
            let half = (f64::from(self.setup.armies[scorer].heads()) * self.site.rules.number(Rule::EndLosses)).ceil();
            return format!(
                "The {side} wins if {half} of the {scorer}'s figures are lost, or else when turn {turns} ends."
            );
        }
        let aim = match self.kind() {
            TableGame::Sally => {
                format!("the engine has taken {}", counted(*target, "point of damage", "points of damage"))
            }
            TableGame::LastStand => format!("{target} of the garrison are lost"),
            _ => format!(
                "{target} of his figures stand on or behind the wall (not on a ladder, in a gateway or on a breach's crest)"
            ),
        };
        format!("The {side} wins if, at the end of any turn, {aim}, or if no enemy is left.")
    }

    pub fn deployment(self, side: Side) -> String {
        let ground = match (self.kind(), side, self.terms.top.strip) {
            (TableGame::Sally, Side::Attacker, _) => "within 10″ of the engine".into(),
            (TableGame::Sally, Side::Defender, _) => "on the ground within 10″ of the gate".into(),
            (TableGame::LastStand, Side::Attacker, _) => {
                "on the ground, from 20″ to 40″ by foot from the keep's door".into()
            }
            (TableGame::LastStand, Side::Defender, _) => "on the ground within 10″ of the keep's door".into(),
            (_, Side::Defender, _) => "on the walls and towers, or in the yard".into(),
            (.., Some(depth)) => format!("within {depth}″ of his own edge"),
            (.., None) => "outside the walls, 14″ or more by foot from any way in".into(),
        };
        let (order, colour) = if side == Side::Defender { ("first", "blue") } else { ("second", "red") };
        format!("The {side} deploys {order}, {ground}, and only where the plan is {colour}.")
    }

    /// The turn in which a unit comes on, if it does not deploy.
    pub fn arrival(self, side: Side, listed: usize) -> Option<u32> {
        self.setup.before.arrivals.iter().find(|it| it.side == side && it.units.contains(&listed)).map(|it| it.turn)
    }

    pub fn reserve(self, side: Side) -> String {
        let units = self.setup.armies[side].units.iter().enumerate();
        let late: Vec<_> =
            units.filter_map(|(nth, unit)| Some((unit.name.as_str(), self.arrival(side, nth)?))).collect();
        let Some(&(_, turn)) = late.first() else { return String::new() };
        let place = match side {
            Side::Attacker => "anywhere on the red ground".into(),
            Side::Defender => format!("about the point R ({})", self.place(self.terms.top.entry)),
        };
        let names = listed(&late.iter().map(|&(name, _)| name).collect::<Vec<_>>());
        let first = counted(self.setup.at_hand(side), "figure starts", "figures start");
        format!(
            "Only {first} on the table. {names} come on at the start of turn {turn}, {place}, and may move in that turn."
        )
    }
}

/// What a side has to hand, as a sentence.
pub fn equipment(setup: &Setup, side: Side) -> String {
    let (gear, kits) = (setup.gear, || setup.armies[side].units.iter().map(|unit| unit.kit));
    let loads: &[_] = match side {
        Side::Attacker => &[
            (gear.ladders, "ladder", "ladders"),
            (gear.grapples, "grapple", "grapples"),
            (gear.rams, "ram", "rams"),
            (gear.towers, "siege tower", "siege towers"),
            (gear.mantelets, "set of mantelets", "sets of mantelets"),
        ],
        Side::Defender => &[(gear.pots, "pot of oil", "pots of oil")],
    };
    let laid = [(kits().any(|it| it.caltrops.is_some()), "caltrops"), (kits().any(|it| it.spikes), "spikes")];
    let counts = loads.iter().filter(|load| load.0 > 0).map(|&(count, one, many)| counted(count, one, many));
    let all: Vec<String> = counts.chain(laid.into_iter().filter(|it| it.0).map(|it| it.1.into())).collect();
    match (all.is_empty(), side) {
        (true, Side::Attacker) => "No ladders or engines.".into(),
        (true, Side::Defender) => "No oil or obstacles.".into(),
        _ => capitalised(&listed(&all)) + ".",
    }
}
