use escalade_base::Seed;
use escalade_lore::Arms;
use escalade_tradition::{BUILT_IN, Tradition};

fn devised(tradition: &Tradition) -> impl Iterator<Item = Arms> {
    (0..200_u64).map(|seed| Arms::devise(&tradition.heraldry, &mut Seed::from(seed).stream("arms")))
}

#[test]
fn each_tradition_bears_its_own_emblems_and_never_light_on_light() {
    for (name, _) in BUILT_IN {
        let tradition = Tradition::named(name).unwrap();
        let heraldry = &tradition.heraldry;
        let is_light = |tincture| heraldry.light.iter().any(|&(light, _)| light == tincture);
        for (arms, charges) in devised(&tradition).filter_map(|arms| Some((arms, arms.charges?))) {
            let beneath = arms.ordinary.filter(|_| charges.on_ordinary).map_or(arms.field, |it| it.tincture);
            assert_ne!(is_light(beneath), is_light(charges.tincture), "{name}: {}", arms.blazon());
            assert!(heraldry.emblems.contains(&charges.charge) || heraldry.charges.contains(&charges.charge));
            assert_eq!(arms.called() == "Arms", name == "western");
        }
    }
}

#[test]
fn a_file_chooses_the_emblems_and_the_words() {
    let file = "like = 'northern'\n[arms]\nlight-field = 0\narrangements = 'plain'\nemblems = 'axe'";
    let mut blazons: Vec<String> = devised(&Tradition::read(file.as_bytes()).unwrap()).map(|it| it.blazon()).collect();
    blazons.sort();
    blazons.dedup();
    assert_eq!(blazons[..3], ["A gold axe, on black", "A gold axe, on blue", "A gold axe, on red"]);
    assert_eq!(blazons.len(), 6);
}
