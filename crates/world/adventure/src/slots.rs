//! The names and figures that fill a script's `{slot}`s.

use std::collections::BTreeMap;

use escalade_base::Stream;
use escalade_base::text::{capitalised, figures, listed};
use escalade_battle::{BySide, Side};
use escalade_lore::prose::the;
use escalade_lore::{NeighbourKind, Office, Person, Place, Sex, Watch, WayIn, chosen};
use escalade_siege::Teller;
use escalade_tradition::{Run, runs};

use crate::difficulty::{dcs, lock_dc, mishap_dice, skill, way_checks};
use crate::measures::{gold, in_feet, miles};
use crate::setting::Setting;

#[derive(Clone)]
pub(crate) struct Slots {
    words: BTreeMap<&'static str, String>,
    /// Settles each `[a|b]`.
    choices: Stream,
}

impl Slots {
    pub fn put(&mut self, slot: &'static str, words: impl ToString) {
        self.words.insert(slot, words.to_string());
    }

    pub fn get(&self, slot: &str) -> &str {
        self.words.get(slot).map_or("", String::as_str)
    }

    /// A slot that has no words is left as it is, for a test to find.
    pub fn fill(&self, text: &str) -> String {
        let mut filled = String::new();
        for run in runs(&chosen(text, &self.choices)) {
            let begins = filled.is_empty() || [". ", ".\" ", ".) "].iter().any(|stop| filled.ends_with(stop));
            match run {
                Run::Words(words) => filled += words,
                Run::Slot(slot) => match self.words.get(slot) {
                    Some(words) if begins => filled += &capitalised(words),
                    Some(words) => filled += words,
                    None => filled += &format!("{{{slot}}}"),
                },
            }
        }
        filled.split_whitespace().collect::<Vec<_>>().join(" ")
    }
}

/// "To be believed." as it follows a colon.
fn want(person: &Person) -> String {
    in_feet(&person.secret.strip_prefix("To ").map_or(person.secret.clone(), |rest| format!("to {rest}")))
}

/// "Proof against Odo. A knife. Look under the bed." as "a knife. Look under the bed. It tells against Odo."
fn after_a_colon(proof: &str) -> String {
    let against = proof.strip_prefix("Proof against ").and_then(|rest| rest.split_once(". "));
    let told = against.map_or(proof.into(), |(culprit, what)| format!("{what} It tells against {culprit}."));
    match told.split_once(' ') {
        Some((first @ ("A" | "An" | "The" | "Two" | "Three"), rest)) => format!("{} {rest}", first.to_lowercase()),
        _ => told,
    }
}

pub(crate) fn office(person: &Person) -> String {
    person.called.clone().unwrap_or_else(|| person.office.to_string().replace('-', " "))
}

/// What takes each of the suspects about the castle by night.
fn errand(office: Office) -> &'static str {
    match office {
        Office::Steward => "when you go round to count the candles",
        Office::Chaplain => "when you rise for the night's prayers",
        Office::Marshal => "when you go to see to the sick mare",
        Office::Porter => "when you try the locks",
        Office::Cook => "when you get up to set the dough",
        Office::Smith => "when you go to bank the forge",
        _ => "when you draw the water for the morning's wash",
    }
}

/// What honest people are hiding, who are up after curfew.
const BUSINESS: [&str; 12] = [
    "is feeding a litter of puppies that was to have been drowned",
    "is putting back, a coin at a time, what was borrowed from the alms box",
    "goes to be taught to read by a sentry, and is ashamed of it",
    "takes supper to a brother who is hiding in the loft from his creditors",
    "has been secretly married for a year, to somebody who sleeps on the other side of the yard",
    "is selling the candle ends over the wall, and has been for years",
    "goes to say a prayer at the spot where a child died, and does not want to be pitied",
    "has broken the castellan's best cup, and is getting it mended a piece at a time",
    "walks off a pain in the chest, and would lose the post if it were known",
    "has buried a life's savings in the yard, and cannot sleep without looking at the place",
    "is brewing something strong behind the woodpile",
    "owes a soldier more at dice than a year's wages, and is working it off by cleaning his mail",
];

impl Setting {
    /// Those that are the same in every scene.
    pub(crate) fn slots(&self) -> Slots {
        let mut slots = Slots { words: BTreeMap::new(), choices: self.stream("choices") };
        self.name_places(&mut slots);
        self.name_people(&mut slots);
        self.give_figures(&mut slots);
        self.tell_secrets(&mut slots);
        slots
    }

    /// The script's text for this goal or this story, or else for any.
    pub(crate) fn text(&self, key: &str, slots: &Slots) -> String {
        let keys = [format!("{key}-{}", self.goal), format!("{key}-{}", self.backstory()), key.into()];
        keys.iter().find_map(|key| self.script().texts.get(key)).map(|text| slots.fill(text)).unwrap_or_default()
    }

    pub(crate) fn stranger(&self, sex: Sex, concern: &str) -> String {
        self.lore.tongue.commoner(sex, &mut self.stream("strangers").fork(concern))
    }

    /// "Dame Richenza", for "Dame Richenza von Falkenfeld".
    fn familiar(&self, name: &str) -> String {
        Teller::new(self.castle(), BySide { attacker: name.into(), defender: String::new() }).leaders.attacker
    }

    fn name_places(&self, slots: &mut Slots) {
        let (castle, lore) = (self.castle(), &self.lore);
        slots.put("castle", &castle.name);
        slots.put("liege", &lore.liege);
        slots.put("keep", Place::Piece(castle.refuge().id).name(castle));
        slots.put("gate", Place::Piece(castle.entrance().0.id).name(castle));
        slots.put("hall", self.hall().name(castle));
        let (of_stone, of_timber) = (["dust", "flour", "stone", "masons"], ["smoke", "soot", "timber", "carpenters"]);
        let wreckage = ["dust", "powder", "stuff", "menders"].into_iter().zip(if self.lines.is_masonry() {
            of_stone
        } else {
            of_timber
        });
        wreckage.for_each(|(slot, words)| slots.put(slot, words));
        let neighbour = |kind| lore.neighbours.iter().find(|it| it.kind == kind);
        for (slot, kind) in
            [("town", NeighbourKind::Town), ("village", NeighbourKind::Village), ("friend", NeighbourKind::Friend)]
        {
            slots.put(slot, neighbour(kind).map_or("the next valley", |it| &it.name));
        }
        let lord = |kind| neighbour(kind).and_then(|it| it.lord.as_deref()).unwrap_or("a neighbour");
        slots.put("friend_lord", self.familiar(lord(NeighbourKind::Friend)));
        // In full, since the two may have one given name.
        slots.put("foe_lord", lord(NeighbourKind::Foe));
        slots.put("friend_miles", miles(neighbour(NeighbourKind::Friend).map_or(16, |it| it.km).into()));
    }

    pub(crate) fn hall(&self) -> Place {
        self.lore.household.first().map_or(Place::Piece(self.castle().refuge().id), |lord| lord.by_day)
    }

    fn name_people(&self, slots: &mut Slots) {
        use Office::*;
        slots.put("castellan", self.familiar(&self.commanders.defender));
        slots.put("besieger", self.familiar(&self.commanders.attacker));
        slots.put("host", the(&self.scenario.armies.attacker.name));
        let offices = [
            ("captain", Captain),
            ("carpenter", Carpenter),
            ("heir", Heir),
            ("huntsman", Huntsman),
            ("innkeeper", Innkeeper),
            ("page", Page),
            ("prisoner", Prisoner),
        ];
        for (slot, office) in offices {
            let unnamed = match office {
                Heir => format!("a small godchild, {},", self.stranger(Sex::Woman, slot)),
                Page => format!("the child {}", self.stranger(Sex::Woman, slot)),
                Captain => self.officers.defender.last().unwrap_or(&self.commanders.defender).clone(),
                _ => format!("{} the {slot}", self.stranger(Sex::Man, slot)),
            };
            slots.put(slot, self.person(office).map_or(unnamed, |person| person.name.clone()));
        }
        let mut about = |[manner, wants]: [&'static str; 2], person: Option<&Person>| {
            slots.put(manner, person.map_or(String::new(), |it| format!("(Manner: {})", it.manner)));
            slots.put(wants, person.map_or("to be left alone.".into(), want));
        };
        let suspects = self.suspects();
        about(["castellan_manner", "castellan_want"], self.lore.household.first());
        about(["innkeeper_manner", "innkeeper_want"], self.person(Innkeeper));
        about(["prisoner_manner", "prisoner_want"], self.person(Prisoner));
        about(["traitor_manner", "traitor_want"], suspects.first().copied());
        about(["holder_manner", "holder_want"], self.holder());
        slots.put("holder", self.holder().map_or("", |it| &it.name));
        slots.put("holder_bed", self.holder().map(|it| it.by_night.name(self.castle())).unwrap_or_default());
        slots.put("traitor", suspects.first().map_or("somebody", |it| &it.name));
        slots.put("traitor_bed", suspects.first().map(|it| it.by_night.name(self.castle())).unwrap_or_default());
        slots.put("errand", errand(suspects.first().map_or(Porter, |it| it.office)));
        let mut named: Vec<_> = suspects.iter().map(|it| format!("{} the {}", it.name, office(it))).collect();
        named.sort();
        slots.put("suspects", listed(&named));
        let mut business = BUSINESS;
        self.stream("business").shuffle(&mut business);
        let hidden: Vec<_> = suspects.iter().zip(business).map(|(it, does)| format!("{} {does}.", it.name)).collect();
        slots.put("business", hidden.first().map_or("", String::as_str));
        slots.put("herrings", hidden.get(1..).unwrap_or_default().join(" "));
        slots.put("keeper", self.keeper().map_or("somebody", |it| &it.name));
        slots.put("insider", suspects.last().map_or("somebody", |it| &it.name));
        slots.put("servant", self.stranger(Sex::Man, "servant"));
        slots.put("kinsman", self.stranger(Sex::Man, "kinsman"));
        slots.put("rival", self.officers.attacker.last().unwrap_or(&self.stranger(Sex::Man, "rival")));
        let patron = &mut self.stream("patron");
        slots.put("patron", self.lore.tongue.commoner(Sex::pick(0.5, patron), patron));
        let beast = self.musters[self.kind.side().other()].beast.as_ref();
        slots.put("beast", beast.map_or("beast", |(troop, _)| &troop.name));
    }

    fn give_figures(&self, slots: &mut Slots) {
        let level = self.party.level;
        for (slot, dc) in ["easy", "fair", "hard"].into_iter().zip(dcs(level)) {
            slots.put(slot, dc);
        }
        slots.put("aim", skill(level) + 1);
        slots.put("hurt", format!("{}d6", mishap_dice(level)));
        slots.put("harm", format!("{}d6", 2 * mishap_dice(level)));
        let snags = slots.fill("(A snag is DC {fair} to notice or get round, and does {hurt} damage if it can.)");
        slots.put("snags", snags);
        for (slot, times) in [("purse", 2), ("bonus", 6), ("fee", 10)] {
            slots.put(slot, figures((times * level * level).next_multiple_of(10)));
        }
        for (slot, side) in [("attackers", Side::Attacker), ("defenders", Side::Defender)] {
            slots.put(slot, figures(self.scenario.armies[side].heads()));
        }
        if let Some(plan) = &self.scenario.siege {
            slots.put("food", plan.stores.food_days);
            slots.put("relief", figures(plan.relief.as_ref().map_or(0, |relief| relief.army.heads())));
            let day = plan.relief.as_ref().map(|relief| relief.day).or(plan.deadline).unwrap_or(0);
            slots.put(
                "clock",
                if plan.leeway == 0 { day.to_string() } else { format!("{day}, give or take {}", plan.leeway) },
            );
        }
    }

    fn tell_secrets(&self, slots: &mut Slots) {
        let (castle, secrets, goal) = (self.castle(), &self.lore.secrets, self.goal_place());
        slots.put("watchword", secrets.watchword.as_deref().unwrap_or("an owl's hoot, answered by two"));
        slots.put("rumour", in_feet(&self.lore.rumour.said));
        slots.put("truth", in_feet(&self.lore.rumour.secret));
        slots.put("house", &self.lore.house);
        slots.put("proof", self.lore.proof().map(|proof| after_a_colon(&proof.what)).unwrap_or_default());
        slots.put("vault", secrets.treasure.place.name(castle));
        slots.put("silver", figures(gold(secrets.treasure.silver)));
        slots.put("safeguard", in_feet(&secrets.treasure.safeguard));
        let things = secrets.treasure.things.iter().take(3).map(|thing| in_feet(thing.trim_end_matches('.')) + ".");
        slots.put("treasure", things.collect::<Vec<_>>().join(" "));
        slots.put("goal", goal.name(castle));
        slots.put("lock", self.lock().map_or(dcs(1)[0], |lock| lock_dc(lock.grade)));
        // What is seen there by day may have people in it, so only its first sentence is told.
        let seen = self
            .lore
            .sights
            .iter()
            .find(|sight| sight.place == goal)
            .and_then(|it| it.seen.split_inclusive(". ").next());
        let is_lifeless = |seen: &&str| self.lore.household.iter().all(|person| !seen.contains(&person.name));
        slots.put("seen", seen.filter(is_lifeless).unwrap_or_default());
        let whole = goal.piece(castle).map(|piece| Place::Piece(piece.id));
        let outer = secrets.locks.iter().find(|lock| Some(lock.place) == whole).map(|lock| {
            let guards: u32 = secrets.posts.iter().filter(|it| it.place == lock.place).map(|it| it.by_night).sum();
            let guarded = if guards > 0 { ", and has sentries" } else { "" };
            format!("the door of {} is locked by night (DC {}){guarded}.", lock.place.name(castle), lock_dc(lock.grade))
        });
        slots.put("keep_door", outer.unwrap_or_default());

        let mut rounds = secrets.patrols.iter().filter(|patrol| patrol.watch == Watch::Night);
        let round = rounds.next_back();
        slots.put("window", round.map_or(30, |round| round.every_minutes));
        let route = round.map(|round| {
            let stops: Vec<_> =
                round.stops.iter().map(|it| format!("{} at minute {}", it.place.name(castle), it.minute)).collect();
            format!("It sets out every {} minutes, and passes {}.", round.every_minutes, listed(&stops))
        });
        slots.put("patrol", route.unwrap_or_default());

        // No carts come to a besieged castle, and its gates are not opened for anyone.
        let is_covert = |way: &&WayIn| !way.kind.is_by_a_gate();
        let mut covert = secrets.ways_in.iter().filter(is_covert);
        let first = covert.next().or(secrets.ways_in.first());
        let names =
            [["way_how", "way_snag", "way_clue", "way_dc"], ["other_how", "other_snag", "other_clue", "other_dc"]];
        for (way, names) in [first, covert.next().or(first)].into_iter().flatten().zip(names) {
            let words = [&way.how, &way.snag, &way.clue, way_checks(way.kind)];
            names.into_iter().zip(words).for_each(|(slot, words)| slots.put(slot, in_feet(words)));
        }
    }
}
