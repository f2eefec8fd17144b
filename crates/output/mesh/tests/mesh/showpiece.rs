use std::io::{Cursor, Read};

use escalade_castle::Wealth;
use escalade_mesh::{Bed, Showpiece, bodies};
use proptest::prelude::*;

use crate::samples::{any, breach, cases, is_solid, plain, read_stl};

/// One watertight solid, which reaches from its plinth to the castle's highest point.
fn check(seed: u64) {
    let castle = any(seed);
    let print = Showpiece::default().of(&castle).unwrap();
    let mesh = read_stl(&print.stl());
    assert!(print.items.len() == 1 && is_solid(&mesh), "seed {seed}");
    // The inn is not on the model, and may stand higher than a ruin.
    let own = bodies(&castle).into_iter().filter(|body| !castle.piece(castle.part(body.part).piece).is_outbuilding());
    let summit_m = own.flat_map(|body| body.solids).map(|it| it.extent().1.z).fold(0.0, f64::max);
    let (min, max) = mesh.extent();
    assert!(min.z == 0.0 && min.min_element() >= 0.0, "seed {seed}");
    assert!(max.z * print.ratio / 1000.0 > summit_m - castle.entrance().0.base_m, "seed {seed}");
}

proptest! {
    #![proptest_config(cases(3))]

    #[test]
    fn it_is_watertight_as_written(seed in 0..10_000_u64) {
        check(seed);
    }
}

#[test]
#[ignore = "takes minutes"]
fn it_is_watertight_for_hundreds_of_castles() {
    (0..200).for_each(check);
}

#[test]
fn it_is_of_the_size_asked_for_and_shows_damage() {
    let mut castle = plain(1, Wealth::Poorest);
    let asked = Showpiece { size_mm: Some(123.0), bed: None };
    let whole = asked.of(&castle).unwrap();
    assert!((whole.items[0].size_mm().max_element() - 123.0).abs() < 0.05);
    assert!(whole.stl() == asked.of(&castle).unwrap().stl());
    breach(&mut castle);
    assert!(asked.of(&castle).unwrap().stl() != whole.stl());
}

#[test]
fn a_size_past_a_limit_is_refused_with_one_that_works() {
    let (castle, bed) = (plain(2, Wealth::Poorest), "100x140x60".parse::<Bed>().unwrap());
    for size_mm in [5.0, 150.0] {
        let fault = Showpiece { size_mm: Some(size_mm), bed: Some(bed) }.of(&castle).unwrap_err();
        let size_mm = fault.remedy.split(' ').find_map(|word| word.parse().ok());
        assert!(size_mm.is_some(), "{fault}");
        assert!(bed.holds(Showpiece { size_mm, bed: Some(bed) }.of(&castle).unwrap().items[0].size_mm()));
    }
    for size_mm in [f64::NAN, -1.0, f64::INFINITY] {
        assert!(Showpiece { size_mm: Some(size_mm), bed: None }.of(&castle).is_err());
    }
}

#[test]
fn a_bed_is_read_as_people_write_it() {
    for text in ["200x200x200", "200", "200 X 200", "200×200×200 mm", "200,200"] {
        assert_eq!(text.parse::<Bed>().unwrap().to_string(), "200x200x200");
    }
    for text in ["", "big", "22x22", "200x200x200x200", "nan", "200x"] {
        assert!(text.parse::<Bed>().is_err(), "{text}");
    }
}

#[test]
fn the_3mf_holds_the_same_mesh_and_keeps_a_name_as_text() {
    let mut castle = plain(3, Wealth::Poorest);
    castle.name = "<b> & \"Keep\"".into();
    let (print, mut xml) = (Showpiece::default().of(&castle).unwrap(), String::new());
    let mut archive = zip::ZipArchive::new(Cursor::new(print.three_mf())).unwrap();
    archive.by_name("3D/3dmodel.model").unwrap().read_to_string(&mut xml).unwrap();
    assert!(xml.contains("name=\"&lt;b&gt; &amp; &quot;Keep&quot;\"") && !xml.contains("<b>"));
    let vertices: std::collections::BTreeSet<_> = xml.lines().filter(|line| line.starts_with("<vertex ")).collect();
    assert_eq!(vertices.len(), print.items[0].mesh.points.len());
    assert_eq!(xml.matches("<triangle ").count(), print.items[0].mesh.faces.len());
}
