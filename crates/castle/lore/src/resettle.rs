//! A castle's lore after its fortunes have changed. All that they do not touch stays.

use escalade_castle::Castle;
use escalade_rules::Army;
use escalade_tradition::Tradition;

use crate::cut::Cut;
use crate::household::holder;
use crate::mention::{MARK, blank, redirect};
use crate::texts::TextKind;
use crate::{Arms, Lore, Named, Neighbour, Office, Surroundings, garrison, household, secrets};

impl Lore {
    /// Brings in whatever `now` gives: a new lord and his family, liege, neighbours, garrison or stores.
    pub fn resettle(&mut self, castle: &Castle, now: &Surroundings) {
        self.make_blanks(castle);
        let (tradition, tongue) = (Tradition::of(&castle.tradition), now.tongue.unwrap_or(self.tongue));
        let has_new_masters = now.realm.as_ref().is_some_and(|realm| *realm != self.realm);
        let lord = self.castellan().map(|lord| lord.name.clone());
        if let Some((name, sex)) = now.castellan.as_ref().filter(|(name, _)| lord.is_some_and(|lord| lord != *name)) {
            household::succeed(castle, &tradition, tradition.people.names(tongue), &mut self.household, name, *sex);
            self.arms = Arms::devise(&tradition.heraldry, &mut castle.seed.stream("arms").fork(name));
        }
        self.arms = now.arms.unwrap_or(self.arms);
        self.realm = now.realm.clone().unwrap_or_else(|| self.realm.clone());
        self.liege = now.liege.clone().unwrap_or_else(|| self.liege.clone());
        if !now.neighbours.iter().all(|neighbour| self.neighbours.contains(neighbour)) {
            self.take_neighbours(now.completed(castle, &tradition).neighbours);
        }
        let army = now.garrison.clone().or_else(|| has_new_masters.then(|| self.garrison.army.clone()));
        if let Some(army) = army.filter(|_| !castle.facts.ruin) {
            let stream = &mut castle.seed.stream("lore").fork("garrison").fork(&self.realm);
            let army = Army { name: self.garrison.army.name.clone(), ..army };
            let old = std::mem::replace(&mut self.garrison, garrison::posted(castle, &tradition, tongue, army, stream));
            if !has_new_masters {
                self.garrison.keep_officers_of(&old);
            }
            secrets::set_watch(castle, &mut self.secrets, self.garrison.army.heads());
            self.blank_places(castle, |kind| kind == TextKind::Measured);
        }
        if !castle.facts.ruin && (now.garrison.is_some() || now.food_days.is_some()) {
            let days = now.food_days.unwrap_or_else(|| self.stores.days_of_food());
            self.stores.victual(&self.garrison, &self.household, days);
        }
        self.fill_blanks(castle);
    }

    /// The same, after a conquest. The old lord keeps his part in the castle's story, and the new one has a manner and
    /// a want of his own.
    pub fn hand_over(&mut self, castle: &Castle, now: &Surroundings) {
        let family = [Office::Castellan, Office::Consort, Office::Heir];
        let people = family.into_iter().filter_map(|office| holder(&self.household, office)).map(Named::Person);
        let gone =
            people.chain([Named::Liege]).filter_map(|it| Some((blank(it), self.name_of(castle, it)?.to_owned())));
        let gone: Vec<_> = gone.collect();
        self.make_blanks(castle);
        for (path, _, text) in self.texts_mut() {
            if ["history", "rumour", "secrets.finds", "services.jobs"].iter().any(|told| path.starts_with(told)) {
                gone.iter().for_each(|(blank, name)| *text = text.replace(blank, name));
            }
        }
        let tradition = Tradition::of(&castle.tradition);
        let (mut teller, neighbours) = self.teller(castle, &tradition);
        teller.lord = None;
        let stream = &mut teller.stream("conquerors").fork(&self.history);
        teller.cut = Cut::afresh(stream.fork("decks"));
        self.house.clear();
        if let Some(kin) = self.household.iter_mut().find(|person| person.office == Office::Kin) {
            let [want, _] = household::want(&mut teller, Office::Prisoner, stream);
            (kin.called, kin.secret) = (Some("hostage from the old household".into()), want);
            kin.manner = household::manner(&mut teller, Office::Kin, stream);
        }
        for person in self.household.iter_mut().filter(|person| family.contains(&person.office)) {
            person.manner = household::manner(&mut teller, person.office, stream);
            person.secret = match person.office {
                Office::Castellan => teller.tell("conqueror", stream),
                office => household::want(&mut teller, office, stream)[0].clone(),
            };
            person.called = None;
        }
        self.neighbours = neighbours;
        self.fill_blanks(castle);
        self.resettle(castle, now);
    }

    /// Adds a sentence to the castle's history. The names in it stay as they are, whoever comes to hold the place.
    pub fn add_to_history(&mut self, castle: &Castle, sentence: &str) {
        self.make_blanks(castle);
        self.history = format!("{} {}", self.history, sentence.replace(MARK, ""));
        self.fill_blanks(castle);
    }

    /// A tale of a foe that has become a friend is told of the nearest foe that is left.
    fn take_neighbours(&mut self, new: Vec<Neighbour>) {
        let place_of = |old: &Neighbour| {
            let alike = || new.iter().enumerate().filter(|(_, new)| new.kind == old.kind);
            alike().find(|(_, new)| new.name == old.name).or(alike().next()).map_or(0, |(place, _)| place)
        };
        let places: Vec<usize> = self.neighbours.iter().map(place_of).collect();
        for (.., text) in self.texts_mut() {
            redirect(text, |named| match named {
                Named::Neighbour(nth) => Named::Neighbour(places[nth]),
                Named::Lord(nth) => Named::Lord(places[nth]),
                other => other,
            });
        }
        self.neighbours = new;
    }
}
