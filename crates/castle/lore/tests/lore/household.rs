use std::collections::BTreeSet;

use escalade_castle::{Castle, PieceKind, Wealth};
use escalade_lore::prose::Compass;
use escalade_lore::{Lore, Neighbour, NeighbourKind, Office, Sex, Surroundings, Tongue};
use escalade_rules::Rules;

use crate::castles::{all, lived_in};

#[test]
fn no_two_people_share_a_name_and_no_two_places_a_sight() {
    for (castle, lore) in all() {
        let names: BTreeSet<_> = lore.household.iter().map(|person| &person.name).collect();
        let sights: BTreeSet<_> = lore.sights.iter().map(|sight| &sight.seen).collect();
        assert_eq!((names.len(), sights.len()), (lore.household.len(), lore.sights.len()), "seed {}", castle.seed);
    }
}

#[test]
fn nobody_is_called_after_a_neighbour() {
    let (plan, _) = lived_in().next().unwrap();
    for nth in 0..40 {
        let castle = Castle { seed: plan.seed.nth(nth), ..plan.clone() };
        let lore = Lore::within(&castle, &Surroundings { tongue: Some(Tongue::French), ..Surroundings::default() });
        let is_a_namesake = |name: &str| lore.neighbours.iter().any(|it| name.ends_with(&it.name));
        assert_eq!(lore.household.iter().find(|it| is_a_namesake(&it.name)), None);
    }
}

#[test]
fn a_garrison_keeps_its_establishment_and_grows_with_wealth() {
    let heads =
        |wealth| lived_in().filter(move |(it, _)| it.facts.wealth == wealth).map(|(_, it)| it.garrison.army.heads());
    for pair in [Wealth::Poorest, Wealth::Middling, Wealth::Rich, Wealth::Richest].windows(2) {
        assert!(heads(pair[0]).max().unwrap() < heads(pair[1]).min().unwrap());
    }
    for (castle, lore) in lived_in() {
        assert!(Rules::standard().breaches(&lore.garrison.army).is_empty(), "seed {}", castle.seed);
        assert!(lore.stores.days_of_food() >= 19 && lore.stores.missiles > 0, "seed {}", castle.seed);
    }
}

#[test]
fn a_ruin_has_lurkers_and_no_services() {
    let ruins: Vec<_> = all().filter(|(castle, _)| castle.facts.ruin).collect();
    assert!(!ruins.is_empty());
    for (_, lore) in ruins {
        assert_eq!(lore.household.iter().map(|person| person.office).collect::<Vec<_>>(), [Office::Leader]);
        assert_eq!((&lore.services, lore.secrets.locks.len()), (&Default::default(), 0));
    }
}

#[test]
fn a_joust_is_a_knock_out_held_where_there_are_lists() {
    let mut falls = 0;
    for (castle, lore) in lived_in() {
        let has_lists = castle.pieces.iter().any(|piece| piece.kind == PieceKind::Tiltyard);
        assert_eq!(lore.services.tournament.is_some(), has_lists);
        let Some(lists) = &lore.services.tournament else { continue };
        let mut left: BTreeSet<usize> = (0..lists.entrants.len()).collect();
        for round in &lists.rounds {
            assert_eq!(round.iter().flat_map(|bout| bout.riders).collect::<BTreeSet<_>>(), left);
            assert!(round.iter().all(|bout| bout.unhorsed || bout.lances[0] >= bout.lances[1]));
            left = round.iter().map(|bout| bout.riders[0]).collect();
            falls += round.iter().filter(|bout| bout.unhorsed).count();
        }
        assert_eq!(left.len(), 1);
    }
    assert!(falls > 0);
}

#[test]
fn a_realm_s_names_are_used_as_given() {
    let (castle, _) = lived_in().next().unwrap();
    let neighbour = |name: &str, kind| Neighbour { name: name.into(), kind, lord: None, km: 4, bearing: Compass::West };
    let villages = [neighbour("{town} [a|b]", NeighbourKind::Village), neighbour("Far Hold", NeighbourKind::Foe)];
    let surroundings = Surroundings {
        tongue: Some(Tongue::Norse),
        castellan: Some(("Ulla the Given".into(), Sex::Woman)),
        neighbours: villages.into(),
        ..Surroundings::default()
    };
    let lore = Lore::within(castle, &surroundings);
    assert_eq!(lore.castellan().unwrap().name, "Ulla the Given");
    assert!(lore.history.contains("Ulla the Given"));
    assert_eq!(lore.garrison.army.units[0].troop.people.as_deref(), Some("vikings"));
    assert_eq!(lore.neighbours.len(), 4, "a town and a friend are invented, and nothing else");
    let saved = serde_json::to_string(&lore).unwrap();
    assert!(saved.matches("{town} [a|b]").count() > 1 && saved.matches("Far Hold").count() > 1);
}

#[test]
fn a_castellan_who_sleeps_in_the_keep_has_a_bed_and_a_granary_has_sacks() {
    use escalade_castle::FurnishingKind::{Bed, CanopyBed, Pallet, Sacks};
    for (castle, lore) in lived_in() {
        let place = lore.household[0].by_night;
        if let Some(room) = place.room(castle).filter(|_| place.piece(castle) == Some(castle.refuge())) {
            assert!(room.furnishings.iter().any(|it| [Bed, CanopyBed, Pallet].contains(&it.kind)), "{}", castle.seed);
        }
        for granary in
            castle.parts.iter().filter_map(|part| part.floor()?.room.as_ref()).filter(|it| it.name == "Granary")
        {
            assert!(granary.furnishings.iter().any(|it| it.kind == Sacks), "{}", castle.seed);
        }
    }
}
