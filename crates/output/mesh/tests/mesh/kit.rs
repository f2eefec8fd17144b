use escalade_base::Result;
use escalade_castle::{Castle, Form, PieceKind, Wealth};
use escalade_mesh::{Bed, Face, Item, Kit, Print, Scale};
use escalade_terrain::{Bounds, DVec2};
use strum::VariantArray;

use crate::samples::{any, is_solid, plain, read_stl, top_at};

/// Each item is watertight, lies on the bed and fits it, and is in the guide under its number.
fn checked(castle: &Castle, scale: Scale, bed: &str) -> Result<Print> {
    let bed: Bed = bed.parse().unwrap();
    let print = Kit { bed, ..Kit::at(scale) }.of(castle)?;
    for (item, number) in print.items.iter().zip(1..) {
        let (mesh, which) = (read_stl(&item.stl()), format!("seed {}, {scale} mm: {}", castle.seed, item.name));
        assert!(is_solid(&mesh), "{which} is open");
        assert!(bed.holds(mesh.extent().1) && mesh.extent().0.z == 0.0, "{which} is {:?}", mesh.extent());
        assert!(item.name.starts_with(&format!("{number:03} ")), "{which}");
    }
    assert_eq!(print.guide.as_ref().unwrap().matches(" mm</text>").count(), print.items.len());
    assert_eq!(print.plates.iter().map(|plate| plate.items.len()).sum::<usize>(), print.items.len());
    for plate in &print.plates {
        let room = |&(item, at): &(usize, DVec2)| Bounds { min: at, max: at + print.items[item].size_mm().truncate() };
        for (nth, placed) in plate.items.iter().enumerate() {
            assert!(bed.holds(room(placed).max.extend(0.0)) && placed.1.min_element() > 0.0);
            assert!(!plate.items[..nth].iter().any(|other| room(other).meets(room(placed))));
            assert_eq!(print.items[placed.0].supports_from_mm.is_some(), plate.needs_supports);
        }
    }
    Ok(print)
}

fn is_engraved(item: &Item) -> bool {
    item.mesh.points.iter().filter(|point| (point.z - 0.5).abs() < 0.002).count() >= 8
}

#[test]
fn items_are_watertight_labelled_and_fit_the_bed() {
    let castle = plain(1, Wealth::Middling);
    for (scale, bed) in [(Scale::Mm6, "60x120x100"), (Scale::Mm28, "180")] {
        let print = checked(&castle, scale, bed).unwrap();
        let gates: Vec<_> = print.items.iter().filter(|item| item.name.ends_with(", gate")).collect();
        assert!(
            !gates.is_empty() && gates.iter().all(|gate| gate.size_mm().z < gate.size_mm().truncate().min_element())
        );
        let is_large = |item: &&Item| item.mesh.volume() > 3000.0;
        let plain: Vec<_> = print.items.iter().filter(is_large).filter(|item| !is_engraved(item)).collect();
        assert!(plain.is_empty(), "{:?}", plain.iter().map(|item| &item.name).collect::<Vec<_>>());
        assert!(is_solid(&read_stl(&print.stl())));
    }
}

#[test]
#[ignore = "takes minutes"]
fn items_are_sound_for_many_castles() {
    for seed in 0..40 {
        let (castle, scale) = (any(seed), Scale::VARIANTS[seed as usize % Scale::VARIANTS.len()]);
        // The largest are past the limit of items at 28 mm, and then the remedy must work.
        if let Err(fault) = checked(&castle, scale, "220x220x250") {
            println!("seed {seed}: {fault}");
            assert!(fault.cause.contains("over 999 items") && fault.remedy.contains("try 15 mm"), "{fault}");
            checked(&castle, Scale::Mm15, "220x220x250").unwrap();
        }
    }
}

#[test]
fn every_roof_lifts_off_with_its_chimneys() {
    let castle = plain(2, Wealth::Middling);
    let print = checked(&castle, Scale::Mm10, "300").unwrap();
    let roofs = castle.parts.iter().filter(|part| matches!(part.form, Form::Roof(_)));
    let names: Vec<_> = roofs.filter_map(|roof| castle.piece(roof.piece).name.as_ref()).collect();
    assert!(!names.is_empty());
    for name in names {
        assert!(print.items.iter().any(|item| item.name.contains(&format!("{name}, roof"))), "{name}");
    }
    for house in castle.pieces.iter().filter(|piece| matches!(piece.kind, PieceKind::Building(_))) {
        let is_its =
            |item: &&Item| house.name.as_ref().is_some_and(|name| item.name[4..].starts_with(&format!("{name} (")));
        assert_eq!(print.items.iter().filter(is_its).count(), 0, "{:?} came apart", house.name);
    }
}

#[test]
fn a_palisades_walk_is_widened_to_take_a_base() {
    const STEP_MM: f64 = 0.1;
    let kit = Kit { scale: Scale::Mm10, bed: "50x300x300".parse().unwrap(), base_mm: Some(22.0), ratio: None };
    let print = kit.of(&plain(3, Wealth::Poorest)).unwrap();
    // A straight run lies along the bed, so a line across its middle crosses the walk.
    let is_straight_run = |item: &&Item| item.name.ends_with(" palisade") && item.size_mm().x < 36.0;
    let runs: Vec<_> = print.items.iter().filter(is_straight_run).filter(|item| item.size_mm().y > 40.0).collect();
    assert!(!runs.is_empty());
    for run in runs {
        let across = (0..360).map(|step| glam::dvec2(f64::from(step) * STEP_MM, run.size_mm().y * 0.47));
        let tops: Vec<f64> = across.filter_map(|point| top_at(&run.mesh, point)).collect();
        let widest = tops.chunk_by(|a, b| (a - b).abs() < 0.01).map(<[f64]>::len).max().unwrap();
        assert!((widest + 1) as f64 * STEP_MM >= 22.0, "{} has {widest} level steps", run.name);
    }
}

#[test]
fn a_kit_past_a_limit_is_refused_with_what_would_fit() {
    let castle = plain(4, Wealth::Richest);
    let refusal = |scale, bed: &str, base_mm| {
        Kit { scale, bed: bed.parse().unwrap(), base_mm, ratio: None }.of(&castle).unwrap_err()
    };
    assert!(refusal(Scale::Mm6, "220", Some(25.0)).to_string().contains("`kit` = 10"));
    assert!(refusal(Scale::Mm28, "50", None).to_string().contains("`kit` = 15"));
    assert!(refusal(Scale::Mm28, "220", Some(f64::NAN)).cause.contains("base"));
}

#[test]
fn a_length_of_wall_is_hollow_has_stones_in_relief_and_needs_no_support() {
    let castle = plain(1, Wealth::Middling);
    let wall =
        castle.pieces.iter().find(|it| it.length().is_some_and(|it| it.line[0].distance(it.line[1]) > 2.5)).unwrap();
    let print = Kit::at(Scale::Mm28).of_some(&castle, &|piece| piece.id == wall.id).unwrap();
    let [item] = &print.items[..] else { panic!("not one item") };
    let solid_mm3 = wall.footprint.area() * wall.height_m * (1000.0 / print.ratio).powi(3);
    assert!(item.mesh.volume() < 0.7 * solid_mm3, "{} of {solid_mm3}", item.mesh.volume());
    assert!((0.15..1.0).contains(&(item.grams / 1.24e-3 / item.mesh.volume())));
    let is_chamfer = |face: &&Face| {
        (item.mesh.across(face).normalize().z - 0.707).abs() < 0.02 && item.mesh.across(face).length() < 30.0
    };
    assert!(item.mesh.faces.iter().filter(is_chamfer).count() > 20);
    assert_eq!(item.supports_from_mm, None);
}

#[test]
fn a_walk_on_posts_is_said_to_need_supports_under_its_planks() {
    let castle = plain(3, Wealth::Poorest);
    let wall =
        castle.pieces.iter().find(|it| it.length().is_some_and(|it| it.line[0].distance(it.line[1]) > 2.5)).unwrap();
    let kit = Kit { base_mm: Some(5.0), ..Kit::at(Scale::Mm28) };
    let print = kit.of_some(&castle, &|piece| piece.id == wall.id).unwrap();
    let walk_mm = wall.height_m * 1000.0 / print.ratio;
    assert!(
        print.items[0].supports_from_mm.is_some_and(|mm| (mm - walk_mm).abs() < 6.0),
        "{:?}",
        print.items[0].supports_from_mm
    );
    assert!(print.plate_list().contains("plate-01-supports"));
}
