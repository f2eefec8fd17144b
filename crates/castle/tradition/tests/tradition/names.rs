use std::collections::BTreeSet;

use escalade_base::{Seed, Stream};
use escalade_tradition::{Sex, Tongue, Tradition, officer_name};

/// How many of 300 draws differ. Each must be fit to print.
fn variety(mut draw: impl FnMut(&mut Stream) -> String) -> usize {
    let mut stream = Seed::from(1).stream("names");
    let names: BTreeSet<String> = (0..300).map(|_| draw(&mut stream)).collect();
    for name in &names {
        assert!(name.chars().all(|letter| letter.is_alphabetic() || " -'".contains(letter)), "{name}");
        assert!(name.len() > 2 && name.trim() == name, "{name}");
    }
    names.len()
}

#[test]
fn every_tongue_has_many_names() {
    for &tongue in Tongue::ALL {
        assert!(variety(|stream| tongue.castle(stream)) > 180, "{tongue:?}");
        assert!(variety(|stream| tongue.place(stream)) > 200, "{tongue:?}");
        assert!(variety(|stream| tongue.noble(Sex::Woman, stream)) > 230, "{tongue:?}");
        assert!(variety(|stream| tongue.commoner(Sex::Man, stream)) > 230, "{tongue:?}");
    }
}

#[test]
fn every_people_has_officers() {
    let peoples = "huns mongols turks bashi-bazouks vikings romans greeks landsknechts swiss later-scots irish scots \
        saxons north-germans men-at-arms arabs levy peasants orcs goblins ogres giants trolls undead dragon english own";
    for people in peoples.split_whitespace() {
        assert!(variety(|stream| officer_name(people, stream)) > 120, "{people}");
    }
}

#[test]
fn castles_seldom_share_a_name() {
    let names: BTreeSet<String> = (0..500).map(|seed| Tradition::western().people.castle_name(&seed.into())).collect();
    assert!(names.len() > 470, "{}", names.len());
}
