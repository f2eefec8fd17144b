//! The country round a castle: given by a realm, or invented.

use escalade_base::words;
use escalade_castle::Castle;
use escalade_rules::Army;
use escalade_tradition::{Tradition, titled};
use strum::VariantArray;

use crate::prose::Compass;
use crate::{Arms, Sex, Tongue, saved};

const MOST_TRIES: usize = 1000;

/// What a realm knows of one of its castles. Whatever is left out is invented.
#[derive(Clone, Debug, Default)]
pub struct Surroundings {
    pub tongue: Option<Tongue>,
    /// The name is used as it is given, with no title added.
    pub castellan: Option<(String, Sex)>,
    /// The men who hold it: 1 or more.
    pub garrison: Option<Army>,
    /// How long its food lasts.
    pub food_days: Option<u32>,
    pub arms: Option<Arms>,
    pub realm: Option<String>,
    /// With a title: "Queen Maud".
    pub liege: Option<String>,
    /// The first town, friend and foe are the ones that stories name. A kind that is missing is invented.
    pub neighbours: Vec<Neighbour>,
}

saved! {
    pub struct Neighbour {
        pub name: String,
        pub kind: NeighbourKind,
        /// Who holds it, if it is a castle.
        pub lord: Option<String>,
        /// 0 for a town at the castle's foot.
        pub km: u32,
        pub bearing: Compass,
    }
}

words! {
    pub enum NeighbourKind {
        Town,
        Village,
        /// A castle of the same realm.
        Friend,
        /// A castle over the border.
        Foe,
    }
}

/// Surroundings with nothing missing.
pub(crate) struct Known {
    pub tongue: Tongue,
    /// The people of the garrison, if that is given.
    pub soldiers: Option<String>,
    pub realm: String,
    pub liege: String,
    pub neighbours: Vec<Neighbour>,
}

impl Surroundings {
    pub(crate) fn completed(&self, castle: &Castle, tradition: &Tradition) -> Known {
        use NeighbourKind::*;
        let stream = &mut castle.seed.stream("neighbours");
        let tongue = self.tongue.unwrap_or_else(|| tradition.people.tongue(&castle.seed));
        let (names, titles) = (tradition.people.names(tongue), &tradition.titles);
        let realm = names.place(stream);
        let sex = Sex::pick(0.3, stream);
        let liege = titled(&titles.monarch[sex as usize], &names.given_name(sex, stream));

        let mut neighbours = self.neighbours.clone();
        let mut bearings = Compass::VARIANTS.to_vec();
        stream.shuffle(&mut bearings);
        let wanted = [(Town, 8, 20), (Village, 1, 2), (Village, 2, 4), (Village, 3, 5), (Friend, 12, 30), (Foe, 7, 16)];
        for ((kind, nearest, farthest), bearing) in wanted.into_iter().zip(bearings) {
            if self.neighbours.iter().any(|given| given.kind == kind) {
                continue;
            }
            let draw = || if matches!(kind, Town | Village) { names.place(stream) } else { names.castle(stream) };
            let is_new = |name: &String| *name != castle.name && neighbours.iter().all(|other| other.name != *name);
            // A realm's neighbours may have taken every name of a short list.
            let name = std::iter::repeat_with(draw)
                .take(MOST_TRIES)
                .find(is_new)
                .unwrap_or_else(|| format!("{kind} {bearing}"));
            let km = if kind == Town && castle.facts.town { 0 } else { stream.whole(nearest, farthest) };
            let bearing = if kind == Town { Compass::of_road(castle) } else { bearing };
            neighbours.push(Neighbour { name, kind, lord: None, km, bearing });
        }
        for neighbour in neighbours.iter_mut().filter(|neighbour| matches!(neighbour.kind, Friend | Foe)) {
            neighbour.lord.get_or_insert_with(|| {
                let sex = Sex::pick(0.25, stream);
                titled(&titles.great[sex as usize], &names.noble(sex, stream))
            });
        }
        let (realm, liege) = (self.realm.clone().unwrap_or(realm), self.liege.clone().unwrap_or(liege));
        let soldiers = self.garrison.as_ref().and_then(|army| army.units.first()?.troop.people.clone());
        Known { tongue, soldiers, realm, liege, neighbours }
    }
}
