//! All that is told of one castle.

use std::collections::BTreeMap;

use escalade_castle::Castle;
use escalade_tradition::Tradition;

use crate::cast::Cast;
use crate::plot::Plot;
use crate::teller::Teller;
use crate::{
    Arms, Find, Garrison, Mention, Neighbour, Office, Person, PersonId, Rumour, Secrets, Services, Sight, Stores,
    Surroundings, Tongue, garrison, household, saved, secrets, services, sights, story,
};

saved! {
    /// Players are not to see `secrets`, nor any field named `secret`, nor the stores, nor who is in a ruin.
    pub struct Lore {
        pub tongue: Tongue,
        pub arms: Arms,
        pub realm: String,
        /// Whom the castle is held from, with a title.
        pub liege: String,
        pub neighbours: Vec<Neighbour>,
        pub history: String,
        pub rumour: Rumour,
        /// How the household is made up, if anything is told of that.
        #[serde(default, skip_serializing_if = "String::is_empty")]
        pub house: String,
        /// In order of rank. A ruin has only the leader of those who lurk there.
        pub household: Vec<Person>,
        pub garrison: Garrison,
        pub stores: Stores,
        pub sights: Vec<Sight>,
        pub services: Services,
        pub secrets: Secrets,
        /// Where each text names a person or place, by the text's path. Names in any other text are found by spelling.
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        pub mentions: BTreeMap<String, Vec<Mention>>,
    }
}

impl Lore {
    /// The lore of a lone castle, which invents its neighbours from its seed.
    pub fn of(castle: &Castle) -> Lore {
        Lore::within(castle, &Surroundings::default())
    }

    /// The lore of a castle whose surroundings are known, wholly or in part.
    pub fn within(castle: &Castle, surroundings: &Surroundings) -> Lore {
        let mut lore = Lore::with_blanks(castle, surroundings, |_| false);
        lore.fill_blanks(castle);
        lore
    }

    /// `is_wanted` picks offices whose holders are to be named, however humble.
    pub(crate) fn with_blanks(
        castle: &Castle,
        surroundings: &Surroundings,
        is_wanted: impl Fn(Office) -> bool,
    ) -> Lore {
        let tradition = Tradition::of(&castle.tradition);
        let known = surroundings.completed(castle, &tradition);
        let mut teller = Teller::new(castle, &tradition, &known);
        let lurkers = castle.facts.ruin.then(|| story::Lurkers::deal(&mut teller));
        let mut garrison = garrison::raise(&teller, lurkers.as_ref(), surroundings.garrison.clone());
        let (mut household, plot) = if let Some(lurkers) = lurkers {
            (vec![household::leader(&mut teller, &lurkers, &mut garrison)], Plot::of_a_ruin(lurkers))
        } else {
            let cast = Cast::deal(&teller, is_wanted);
            let mut household = household::appoint(&mut teller, &cast, surroundings.castellan.as_ref());
            let plot = Plot::tell(&mut teller, &cast, &mut household);
            (household, plot)
        };
        garrison.rename_namesakes_of(&household, &teller);
        let mut finds = plot.finds;
        finds.extend(household::give_wants(&mut teller, &mut household));
        let sights = sights::deal(&mut teller, &household, &known.neighbours, &mut finds);
        let mut lore = Lore {
            tongue: known.tongue,
            arms: surroundings
                .arms
                .unwrap_or_else(|| Arms::devise(&tradition.heraldry, &mut castle.seed.stream("arms"))),
            history: story::history(&mut teller),
            rumour: plot.rumour,
            house: plot.house,
            stores: Stores::lay_in(&teller, &garrison, &household),
            services: services::offer(&mut teller, plot.job),
            secrets: secrets::hide(&mut teller, &household, &garrison, finds),
            household,
            garrison,
            sights,
            realm: known.realm,
            liege: known.liege,
            neighbours: known.neighbours,
            mentions: BTreeMap::new(),
        };
        if let Some(days) = surroundings.food_days.filter(|_| !castle.facts.ruin) {
            lore.stores.victual(&lore.garrison, &lore.household, days);
        }
        lore.blank_places(castle, |_| true);
        lore
    }

    /// A ruin has none.
    pub fn castellan(&self) -> Option<&Person> {
        self.household.iter().find(|person| person.office == Office::Castellan)
    }

    /// The thing that would settle the castle's trouble. A ruin has none.
    pub fn proof(&self) -> Option<&Find> {
        self.secrets.finds.iter().find(|find| find.is_proof())
    }

    pub fn person(&self, id: PersonId) -> &Person {
        &self.household[id.index()]
    }
}
