//! The soldiers, where they stand at the alarm, and what is laid in for them.

use escalade_base::{Stream, most};
use escalade_castle::{BuildingUse, Castle, PieceKind, RoomUse, Wealth};
use escalade_rules::{Army, Mount, Rules, Unit, muster};
use escalade_tradition::{Tradition, has_own_names, titled};

use crate::mention::blank;
use crate::place::{buildings, rooms_for, stands};
use crate::story::Lurkers;
use crate::teller::Teller;
use crate::{Named, Person, Place, Sex, Tongue, officer_name, saved};

const FOOD_KG_A_DAY: f64 = 1.4;
const FODDER_KG_A_DAY: u32 = 9;
const WATER_LITRES_A_DAY: u32 = 4;

saved! {
    pub struct Garrison {
        pub army: Army,
        /// One for each of the army's units, in the same order.
        pub stations: Vec<Station>,
    }

    pub struct Station {
        pub leader: String,
        pub quarters: Place,
        /// Where the unit goes at the alarm.
        pub post: Place,
    }

    pub struct Stores {
        /// The garrison, the household and its servants.
        pub mouths: u32,
        pub horses: u32,
        pub food_kg: u32,
        pub fodder_kg: u32,
        pub wells: u32,
        /// In butts and cisterns, apart from the wells.
        pub water_litres: u32,
        /// Arrows, bolts and darts, beyond what the men carry.
        pub missiles: u32,
    }
}

pub(crate) fn raise(teller: &Teller<'_>, lurkers: Option<&Lurkers>, given: Option<Army>) -> Garrison {
    let castle = teller.castle;
    let stream = &mut teller.stream("garrison");
    let rules = Rules::standard();
    let mut army = given.filter(|_| lurkers.is_none()).unwrap_or_else(|| {
        let (people, men) = match lurkers {
            Some(lurkers) => {
                let unit = rules.people(&lurkers.people).expect("lurkers are of a people in the book").unit;
                (&lurkers.people[..], stream.whole(unit.div_ceil(2) + 1, unit * (2 + castle.facts.wealth as u32) / 2))
            }
            None => (people(teller, stream), strength(teller, stream)),
        };
        let raised = |people, men| muster(&rules, people, men, &castle.seed).expect("it is of a known people and size");
        let rank = castle.facts.wealth as u32;
        match teller.lord.and_then(|lord| lord.creatures.as_deref()).filter(|_| lurkers.is_none() && rank > 0) {
            Some(creatures) => Army::joined([raised(people, men), raised(creatures, rank)]).expect("they are few"),
            None => raised(people, men),
        }
    });
    army.name = format!("The {} of {}", lurkers.map_or("garrison", |lurkers| &lurkers.called), blank(Named::Castle));
    posted(castle, teller.tradition, teller.names.tongue, army, stream)
}

/// Gives each unit a leader, quarters and a post.
pub(crate) fn posted(
    castle: &Castle,
    tradition: &Tradition,
    tongue: Tongue,
    army: Army,
    stream: &mut Stream,
) -> Garrison {
    let names = tradition.people.names(tongue);
    let mut post_of = posts(castle);
    let beds: Vec<Place> =
        rooms_for(castle, RoomUse::Dormitory).filter(|&room| is_for_soldiers(castle, room)).collect();
    let mut lodged = vec![0; beds.len()];
    let mut stations: Vec<Station> = Vec::new();
    for unit in &army.units {
        let people = unit.troop.people.as_deref().unwrap_or_default();
        let is_gentle = unit.is_staff() || unit.troop.mount == Mount::Horse;
        let leader = match castle.facts.ruin {
            _ if has_own_names(people) => officer_name(people, stream),
            false if is_gentle => titled(&tradition.titles.knight, &names.noble(Sex::Man, stream)),
            true if !matches!(people, "levy" | "peasants") => officer_name(people, stream),
            _ => names.commoner(Sex::Man, stream),
        };
        let post = post_of(unit);
        let space = |bed: &usize| {
            beds[*bed].floor(castle).map_or(0.0, |it| it.outline.area()) / f64::from(lodged[*bed] + unit.heads())
        };
        let roomiest = most(0..beds.len(), space);
        let quarters = roomiest.map_or(Place::Piece(castle.refuge().id), |bed| {
            lodged[bed] += unit.heads();
            beds[bed]
        });
        stations.push(Station { leader, quarters, post });
    }
    // An officer stands with the first unit under him, but for the senior, who stays in the keep.
    for place in (0..stations.len()).rev().filter(|&place| army.units[place].is_staff() && Some(place) != army.chief())
    {
        if let Some(first) = army.under(Some(place)).next() {
            stations[place].post = stations[first].post;
        }
    }
    Garrison { army, stations }
}

impl Garrison {
    /// So that a name stands for one person.
    pub(crate) fn rename_namesakes_of(&mut self, household: &[Person], teller: &Teller<'_>) {
        let stream = &mut teller.stream("namesakes");
        for station in &mut self.stations {
            while household.iter().any(|person| station.leader == person.name) {
                station.leader = teller.names.commoner(Sex::Man, stream);
            }
        }
    }

    /// A unit that was there before has the leader that it had.
    pub(crate) fn keep_officers_of(&mut self, old: &Garrison) {
        for (unit, station) in self.army.units.iter().zip(&mut self.stations) {
            if let Some(place) = old.army.units.iter().position(|was| was.name == unit.name) {
                station.leader.clone_from(&old.stations[place].leader);
            }
        }
    }
}

pub(crate) fn is_for_soldiers(castle: &Castle, dormitory: Place) -> bool {
    dormitory.piece(castle).is_some_and(|piece| match &piece.kind {
        PieceKind::Building(building) => building.purpose == BuildingUse::Barracks,
        kind => !matches!(kind, PieceKind::Range { .. }),
    })
}

fn people<'a>(teller: &Teller<'a>, stream: &mut Stream) -> &'a str {
    let (people, tongue) = (&teller.tradition.people, teller.names.tongue);
    let (usual, is_poor) = (people.soldiers_of(tongue), teller.castle.facts.wealth == Wealth::Poorest);
    match (teller.lord.and_then(|lord| lord.soldiers.as_deref()), &people.militia) {
        (Some(own), _) => own,
        _ if !is_poor || usual != people.soldiers => usual,
        _ if people.native && tongue == Tongue::Gaelic => stream.pick::<&str>(&["irish", "scots"]),
        (_, Some(militia)) if stream.chance(0.5) => militia,
        _ => usual,
    }
}

fn strength(teller: &Teller<'_>, stream: &mut Stream) -> u32 {
    const MORE_IF_GRAND: u32 = 80;
    let castle = teller.castle;
    let (fewest, most) = teller.tradition.people.garrison[castle.facts.wealth];
    let men = stream.whole(fewest as u32, most as u32) + if castle.facts.grand { MORE_IF_GRAND } else { 0 };
    if castle.facts.seat { men + men / 4 } else { men }
}

/// Deals out in turn the places that are manned at the alarm.
fn posts(castle: &Castle) -> impl FnMut(&Unit) -> Place {
    let main_gate = Place::Piece(castle.entrance().0.id);
    // For those who shoot: the main gate, and then each tower that is farthest from any yet manned.
    let mut heights = spread(castle, vec![main_gate], towers(castle).collect());
    // For the others: the gates, and then the yards.
    let mut ground = vec![main_gate];
    ground.extend(castle.gates().map(|(piece, _)| Place::Piece(piece.id)).filter(|&gate| gate != main_gate));
    ground.extend(castle.wards.iter().map(|ward| Place::Ward(ward.id)));
    ground.extend(heights[1..].iter().rev());
    let keep = Place::Piece(castle.refuge().id);
    move |unit: &Unit| {
        if unit.is_staff() {
            return keep;
        }
        let places = if unit.troop.missile.is_some() { &mut heights } else { &mut ground };
        places.rotate_left(1);
        places[places.len() - 1]
    }
}

/// The standing, keyed towers.
pub(crate) fn towers(castle: &Castle) -> impl Iterator<Item = Place> {
    let towers = castle.pieces.iter().filter(|piece| matches!(piece.kind, PieceKind::Tower { .. }));
    towers.filter(|tower| tower.name.is_some() && stands(castle, tower)).map(|tower| Place::Piece(tower.id))
}

/// Adds the other places to the chosen ones, each time taking the one that is farthest from them.
pub(crate) fn spread(castle: &Castle, mut chosen: Vec<Place>, others: Vec<Place>) -> Vec<Place> {
    let mut taken: Vec<_> = chosen.iter().map(|place| place.point(castle)).collect();
    let mut others: Vec<_> = others.into_iter().map(|place| (place, place.point(castle))).collect();
    loop {
        let gap = |index: &usize| taken.iter().map(|point| point.distance(others[*index].1)).fold(f64::MAX, f64::min);
        let Some(farthest) = most(0..others.len(), gap) else { return chosen };
        let (place, point) = others.swap_remove(farthest);
        chosen.push(place);
        taken.push(point);
    }
}

/// There is a servant for every four soldiers.
fn mouths(garrison: &Garrison, household: &[Person]) -> u32 {
    let men = garrison.army.heads();
    men + household.len() as u32 + men / 4
}

impl Stores {
    pub(crate) fn lay_in(teller: &Teller<'_>, garrison: &Garrison, household: &[Person]) -> Stores {
        let castle = teller.castle;
        let stream = &mut teller.stream("stores");
        let rank = castle.facts.wealth as u32;
        let units = &garrison.army.units;
        let heads = |wanted: fn(&Unit) -> bool| units.iter().filter(|unit| wanted(unit)).map(Unit::heads).sum::<u32>();
        let (men, shooters) = (garrison.army.heads(), heads(|unit| unit.troop.missile.is_some()));
        let riders = heads(|unit| unit.troop.mount == Mount::Horse);
        let (days, mouths, horses, shots) = match castle.facts.ruin {
            true => (stream.whole(3, 10), men, riders, 12),
            false => (
                stream.whole(20 + 35 * rank, 40 + 55 * rank),
                mouths(garrison, household),
                riders + stream.whole(2 + 3 * rank, 4 + 5 * rank),
                stream.whole(60 + 60 * rank, 100 + 100 * rank),
            ),
        };
        let water_days = (f64::from(days / 5 + 2) * teller.tradition.people.water) as u32;
        Stores {
            mouths,
            horses,
            food_kg: ((f64::from(mouths * days) * FOOD_KG_A_DAY) as u32).next_multiple_of(10),
            fodder_kg: (horses * days / 2 * FODDER_KG_A_DAY).next_multiple_of(10),
            wells: buildings(castle, BuildingUse::Well).filter(|well| well.ward.is_some()).count() as u32,
            water_litres: (mouths * WATER_LITRES_A_DAY * water_days).next_multiple_of(50),
            missiles: (shooters * shots).next_multiple_of(50),
        }
    }

    /// Lays in food for just so many days.
    pub(crate) fn victual(&mut self, garrison: &Garrison, household: &[Person], days: u32) {
        self.mouths = mouths(garrison, household);
        if self.days_of_food() != days {
            self.food_kg = (f64::from(self.mouths * days) * FOOD_KG_A_DAY) as u32 + u32::from(days > 0);
        }
    }

    /// How long the food lasts on full rations.
    pub fn days_of_food(&self) -> u32 {
        (f64::from(self.food_kg) / (f64::from(self.mouths.max(1)) * FOOD_KG_A_DAY)) as u32
    }

    /// How long the water lasts with no well.
    pub fn days_of_water(&self) -> u32 {
        self.water_litres / self.mouths.max(1) / WATER_LITRES_A_DAY
    }
}
