use escalade_campaign::{Campaign, Deed};
use rayon::prelude::*;

use crate::{HALF_WAY, LATER, run, start};

/// What holds of every campaign, however long.
fn check(campaign: &Campaign) {
    let seed = &campaign.seed;
    campaign.check().unwrap();
    for year in 1..campaign.date.year() {
        let is_raided = campaign.chronicle.iter().any(|entry| entry.deed == Deed::Raid && entry.date.year() == year);
        assert!(is_raided, "seed {seed}: no raid in year {year}");
    }
    assert!(campaign.fights.iter().all(|fight| fight.verdict.is_some()), "seed {seed}: a fight could not be had");
    for hold in campaign.realm.standing() {
        let fief = campaign.fief(hold.id);
        assert!((1..=fief.establishment).contains(&fief.garrison) && fief.silver < 3000, "seed {seed}: {fief:?}");
    }
    for kingdom in campaign.realm.kingdoms.iter().filter(|kingdom| !campaign.has_fallen(kingdom.id)) {
        let crown = &campaign.crowns[kingdom.id.index()];
        assert!(crown.treasury < 8000 && campaign.fief(crown.seat).kingdom == kingdom.id, "seed {seed}: {crown:?}");
    }
    let prosperity: u32 = campaign.townships.iter().map(|township| township.prosperity).sum();
    assert!(prosperity > 90 * campaign.townships.len() as u32, "seed {seed}: the land is laid waste");
}

#[test]
fn raids_come_every_year_and_no_number_runs_away() {
    check(&LATER);
    assert!(LATER.townships.iter().any(|township| township.prosperity < 100));
}

#[test]
fn a_resumed_campaign_is_the_same_as_an_unbroken_one_in_any_order_of_fighting() {
    let mut resumed = Campaign::open(&HALF_WAY.save()).unwrap();
    for _ in 0..5 {
        resumed
            .advance_with(|campaign, fights| fights.par_iter().map(|fight| campaign.fight(fight)).collect())
            .unwrap();
    }
    assert!(resumed.save() == LATER.save());
}

#[test]
#[ignore = "slow: scripts/soak runs it"]
fn over_thirty_years_castles_change_hands_and_no_kingdom_soon_swallows_the_rest() {
    let thirty_years = |seed: u64| {
        let early = run(start(seed), 4 * 10);
        let largest = early.realm.kingdoms.iter().map(|kingdom| early.castles_of(kingdom.id).count()).max().unwrap();
        let campaign = run(early, 4 * 20);
        check(&campaign);
        assert!(campaign.count(Deed::CastleTaken) >= 2, "seed {seed}: castles do not change hands");
        let taken = campaign.count(Deed::CastleTaken) + campaign.count(Deed::TownTaken);
        (4 * largest > 3 * campaign.realm.standing().count(), taken, taken + campaign.count(Deed::Siege))
    };
    let ends: Vec<_> = (0..20).into_par_iter().map(thirty_years).collect();
    assert!(ends.iter().filter(|(is_swallowed, ..)| *is_swallowed).count() <= 2);
    let (taken, sieges) = ends.iter().fold((0, 0), |(taken, sieges), end| (taken + end.1, sieges + end.2));
    println!("{taken} of {sieges} sieges took the place");
    assert!(17 * taken < 15 * sieges);
}
