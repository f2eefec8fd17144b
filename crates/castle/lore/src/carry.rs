//! A castle's lore after the castle has been altered. Names, people and text change only where the edit touched.

use std::collections::{BTreeMap, BTreeSet};

use escalade_castle::{Castle, FloorKind, PartId, Piece, PieceId, WardId};
use escalade_terrain::DVec2;

use crate::household::holder;
use crate::mention::{named_in, redirect, without_blanks};
use crate::place::workplace;
use crate::texts::TextKind;
use crate::{Find, FindKind, Lore, Named, PersonId, Place, Shop, Sight, Surroundings, WayIn, kind_of_room, secrets};

/// What stands this near to a way in has a bearing on it.
const NEAR_A_WAY_M: f64 = 6.0;

/// Where the old castle's places are in the new.
struct Moves<'a> {
    old: &'a Castle,
    new: &'a Castle,
    pieces: Vec<Option<PieceId>>,
    floors: BTreeMap<PartId, PartId>,
}

/// A room goes by its name, and any other floor by its kind and storey; then by its place among those that are alike.
type FloorKey<'a> = (PieceId, Result<&'a str, (FloorKind, i8)>, usize);

fn floors_of(castle: &Castle) -> BTreeMap<FloorKey<'_>, PartId> {
    let mut floors = BTreeMap::new();
    for (part, floor) in castle.parts.iter().filter_map(|part| Some((part, part.floor()?))) {
        let what = floor.room.as_ref().map(|room| &room.name[..]).ok_or((floor.kind, floor.storey));
        let nth = floors.range((part.piece, what, 0)..=(part.piece, what, usize::MAX)).count();
        floors.insert((part.piece, what, nth), part.id);
    }
    floors
}

impl<'a> Moves<'a> {
    fn of(old: &'a Castle, new: &'a Castle, same: impl Fn(PieceId) -> Option<PieceId>) -> Moves<'a> {
        // A length of wall has no id of its own in a plan.
        let in_its_place = |piece: &Piece| {
            let is_alike = |other: &&Piece| other.length().is_some() && other.footprint == piece.footprint;
            piece.length().and_then(|_| new.pieces.iter().find(is_alike)).map(|other| other.id)
        };
        let pieces: Vec<_> = old.pieces.iter().map(|piece| same(piece.id).or_else(|| in_its_place(piece))).collect();
        let now = floors_of(new);
        let floor = |((piece, what, nth), id): (FloorKey<'_>, PartId)| {
            Some((id, *now.get(&(pieces[piece.index()]?, what, nth))?))
        };
        Moves { old, new, floors: floors_of(old).into_iter().filter_map(floor).collect(), pieces }
    }

    /// By its name; or if that has gone, by its place in the list, unless another has moved there.
    fn ward(&self, id: WardId) -> Option<WardId> {
        let namesake = self.new.wards.iter().find(|ward| ward.name == self.old.ward(id).name);
        let is_renamed = |name: &String| self.old.wards.iter().all(|old| old.name != *name);
        namesake.or(self.new.wards.get(id.index()).filter(|ward| is_renamed(&ward.name))).map(|ward| ward.id)
    }

    fn place(&self, place: Place) -> Option<Place> {
        match place {
            Place::Ward(id) => self.ward(id).map(Place::Ward),
            Place::Piece(id) => self.pieces[id.index()].map(Place::Piece),
            Place::Floor(id) => self.floors.get(&id).copied().map(Place::Floor),
        }
    }

    fn named(&self, named: Named) -> Option<Named> {
        match named {
            Named::Ward(id) => self.ward(id).map(Named::Ward),
            Named::Piece(id) => {
                self.pieces[id.index()].filter(|&id| self.new.piece(id).name.is_some()).map(Named::Piece)
            }
            other => Some(other),
        }
    }

    /// Whether a way in, whose text has its blanks, is still just as it was told.
    fn spares(&self, way: &WayIn) -> bool {
        fn near(castle: &Castle, at: DVec2) -> impl Iterator<Item = &Piece> {
            castle.pieces.iter().filter(move |piece| piece.footprint.signed_distance(at) < NEAR_A_WAY_M)
        }
        let is_in = |piece: &Piece, castle| {
            near(castle, way.at).any(|other| (&other.footprint, other.top_m()) == (&piece.footprint, piece.top_m()))
        };
        let (old, new) = (&self.old.facts, &self.new.facts);
        (old.moat, old.rock_levels) == (new.moat, new.rock_levels)
            && self.new.terrain.ground.bounds().contains(way.at)
            && self.place(way.leads_to).is_some()
            && named_in(&way.how).all(|named| self.named(named).is_some())
            && near(self.old, way.at).all(|piece| is_in(piece, self.new))
            && near(self.new, way.at).all(|piece| is_in(piece, self.old))
    }
}

impl Lore {
    /// `same` gives the new id of each old piece that is still there. What is new gets lore of its own, and the watch
    /// and the locks are fitted to the new plan. People whose rooms have gone are lodged elsewhere.
    #[must_use]
    pub fn carried_over(&self, old: &Castle, new: &Castle, same: impl Fn(PieceId) -> Option<PieceId>) -> Lore {
        let known = Surroundings {
            tongue: Some(self.tongue),
            castellan: self.castellan().map(|lord| (lord.name.clone(), lord.sex)),
            garrison: (!old.facts.ruin).then(|| self.garrison.army.clone()),
            food_days: None,
            arms: Some(self.arms),
            realm: Some(self.realm.clone()),
            liege: Some(self.liege.clone()),
            neighbours: self.neighbours.clone(),
        };
        if old.facts.ruin != new.facts.ruin {
            return Lore::within(new, &known);
        }
        let (moves, mut lore) = (Moves::of(old, new, same), self.clone());
        let mut fresh = Lore::with_blanks(new, &known, |office| workplace(office, old).is_none());
        let refuge = new.refuge().id;
        lore.make_blanks(old);
        let ways = lore.secrets.ways_in.len();
        lore.secrets.ways_in.retain(|way| moves.spares(way));
        // What looked on a piece that has gone is described afresh.
        let names_what_is_gone = |sight: &mut Sight| named_in(&sight.seen).any(|named| moves.named(named).is_none());
        let stale: Vec<Place> = lore.sights.extract_if(.., names_what_is_gone).map(|sight| sight.place).collect();
        for (.., text) in lore.texts_mut() {
            redirect(text, |named| moves.named(named).unwrap_or(Named::Piece(refuge)));
        }
        lore.carry_household(&mut fresh, &moves);
        lore.carry_rooms(&fresh, &moves, &stale);
        lore.carry_services(&fresh, &moves);

        let to = |place, or: Option<Place>| moves.place(place).or(or).unwrap_or(Place::Piece(refuge));
        for (nth, station) in lore.garrison.stations.iter_mut().enumerate() {
            let now = fresh.garrison.stations.get(nth);
            station.post = to(station.post, now.map(|now| now.post));
            station.quarters = to(station.quarters, now.map(|now| now.quarters));
        }
        let secrets = &mut lore.secrets;
        secrets.treasure.place = to(secrets.treasure.place, Some(fresh.secrets.treasure.place));
        secrets.ways_in.iter_mut().for_each(|way| way.leads_to = to(way.leads_to, None));
        for way in fresh.secrets.ways_in {
            if secrets.ways_in.len() < ways.max(2) && secrets.ways_in.iter().all(|kept| kept.kind != way.kind) {
                secrets.ways_in.push(way);
            }
        }
        secrets::set_watch(new, secrets, lore.garrison.army.heads());
        secrets.locks = secrets::locks::fit(new, &lore.household);
        (lore.stores.wells, lore.neighbours) = (fresh.stores.wells, fresh.neighbours);
        lore.blank_places(new, |kind| kind == TextKind::Measured);
        lore.fill_blanks(new);
        lore
    }

    /// Nobody leaves. A new workplace brings its worker, and `fresh` then speaks of this household.
    fn carry_household(&mut self, fresh: &mut Lore, moves: &Moves<'_>) {
        let mut offices: Vec<_> = self.household.iter().map(|person| person.office).collect();
        let known = offices.len();
        let had_room = |office: crate::Office| workplace(office, moves.old).is_some();
        let ids: Vec<PersonId> = (fresh.household.iter())
            .map(|person| {
                let kept = holder(&self.household, person.office);
                // An office that was left empty on purpose stays so.
                kept.or(had_room(person.office).then_some(PersonId(0))).unwrap_or_else(|| {
                    offices.push(person.office);
                    PersonId::at(offices.len() - 1)
                })
            })
            .collect();
        for (.., text) in fresh.texts_mut() {
            redirect(text, |named| if let Named::Person(id) = named { Named::Person(ids[id.index()]) } else { named });
        }
        let refuge = Place::Piece(moves.new.refuge().id);
        let now = |office| fresh.household.iter().find(|person| person.office == office);
        for person in &mut self.household {
            let now = now(person.office);
            person.by_day = moves.place(person.by_day).or(now.map(|now| now.by_day)).unwrap_or(refuge);
            person.by_night = moves.place(person.by_night).or(now.map(|now| now.by_night)).unwrap_or(refuge);
        }
        self.household.extend(offices[known..].iter().filter_map(|&office| now(office).cloned()));
    }

    /// What was seen or hidden in a place goes with it, but the proof is moved to the refuge.
    fn carry_rooms(&mut self, fresh: &Lore, moves: &Moves<'_>, stale: &[Place]) {
        let pieces = moves.pieces.iter().flatten().copied().map(Place::Piece);
        let mut known: BTreeSet<Place> = pieces.chain(moves.floors.values().copied().map(Place::Floor)).collect();
        stale.iter().filter_map(|&place| moves.place(place)).for_each(|place| _ = known.remove(&place));
        let told: BTreeSet<String> = self.sights.iter().map(|sight| without_blanks(&sight.seen)).collect();
        self.sights.retain_mut(|sight| moves.place(sight.place).map(|now| sight.place = now).is_some());
        self.secrets.finds.retain_mut(|find| {
            let elsewhere = find.is_proof().then(|| Place::Piece(moves.new.refuge().id));
            moves.place(find.place).or(elsewhere).map(|now| find.place = now).is_some()
        });
        let kind = |sight: &Sight| sight.place.room(moves.new).filter(|_| sight.shared).map(kind_of_room);
        for sight in &fresh.sights {
            if sight.shared {
                let is_wanted = self.sights.iter().all(|other| kind(other) != kind(sight));
                self.sights.extend(is_wanted.then(|| sight.clone()));
            } else if !known.contains(&sight.place) && !told.contains(&without_blanks(&sight.seen)) {
                self.sights.push(sight.clone());
                let own = fresh
                    .secrets
                    .finds
                    .iter()
                    .filter(|find| find.place == sight.place && find.kind == FindKind::Hidden);
                let new: Vec<Find> = own.filter(|find| !self.secrets.finds.contains(find)).cloned().collect();
                self.secrets.finds.extend(new);
            }
        }
        self.sights.sort_by_key(|sight| sight.place);
        self.secrets.finds.sort_by_key(|find| find.place);
    }

    /// A trade whose building has gone moves to another that suits it, or ends.
    fn carry_services(&mut self, fresh: &Lore, moves: &Moves<'_>) {
        let (services, now) = (&mut self.services, &fresh.services);
        let moved = |piece: PieceId, or: Option<PieceId>| moves.pieces[piece.index()].or(or);
        let shops = [&mut services.armourer, &mut services.weaponsmith, &mut services.stables];
        for (shop, now) in shops.into_iter().zip([&now.armourer, &now.weaponsmith, &now.stables]) {
            *shop = match shop.take() {
                Some(old) => moved(old.piece, now.as_ref().map(|now| now.piece)).map(|piece| Shop { piece, ..old }),
                None => now.clone(),
            };
        }
        services.tournament = match services.tournament.take() {
            Some(old) => moved(old.piece, now.tournament.as_ref().map(|now| now.piece))
                .map(|piece| crate::Tournament { piece, ..old }),
            None => now.tournament.clone(),
        };
    }
}
