use crate::program::Desk;

fn desk_with_castle() -> Desk {
    let desk = Desk::new();
    desk.run("castle --seed 1 --wealth poorest --ground flat --rock 0 -o c.json");
    desk
}

#[test]
fn each_extension_gives_its_model_and_nothing_beside_it() {
    let desk = desk_with_castle();
    desk.run("export c.json -o c.glb -o c.nav.json -o c.stl -o c.3mf --size 120mm");
    assert_eq!(desk.files(), ["c.3mf", "c.glb", "c.json", "c.nav.json", "c.stl"]);
    for (name, start) in [("c.glb", "glTF"), ("c.nav.json", r#"{"format":"escalade-nav""#), ("c.3mf", "PK")] {
        assert!(desk.bytes(name).starts_with(start.as_bytes()), "{name}");
    }
    desk.run("export c.json --detail low -o low.glb");
    assert!(desk.bytes("low.glb").len() < desk.bytes("c.glb").len());
}

#[test]
fn a_kit_comes_with_its_guide_and_as_stl_with_a_file_for_each_item() {
    let desk = desk_with_castle();
    desk.run("export c.json --kit 6mm --bed 120x120 -o k.stl -o k.3mf");
    let items = desk.files().iter().filter(|name| name.starts_with("k-0")).count();
    assert!(items > 5);
    assert!(desk.text("k-stl-guide.svg").contains(&format!("{items} items")));
    assert_eq!(desk.text("k-stl-guide.svg"), desk.text("k-3mf-guide.svg"));
}

#[test]
fn a_model_past_a_limit_is_refused_with_what_would_fit() {
    let desk = desk_with_castle();
    desk.refuses("export c.json --size 5 -o c.stl", &["c.stl", "--size", "or more"]);
    desk.refuses("export c.json --size 400 --bed 200 -o c.3mf", &["does not fit", "--size 199"]);
    desk.refuses("export c.json --kit 6 --base 40 -o c.stl", &["--base", "--kit 15"]);
    desk.refuses("export c.json --kit 20 -o c.stl", &["6, 10, 15 or 28"]);
    desk.refuses("export c.json --bed 22x22 -o c.stl", &["millimetres from 50"]);
}

#[test]
fn a_kit_is_weighed_before_it_is_written_and_its_zip_has_a_file_for_each_plate() {
    let desk = desk_with_castle();
    let kit = &desk.json("export c.json --kit 28 --building keep")["kit"];
    assert!(desk.files() == ["c.json"] && kit["grams"].as_u64() > Some(50) && kit["items"].as_u64() < Some(20));
    assert_eq!(&desk.json("export c.json --kit 28 --building keep -o k.zip -o k.3mf")["kit"], kit);
    let plates: Vec<_> = desk.files().into_iter().filter(|name| name.starts_with("k-plate-")).collect();
    assert_eq!(kit["plates"], plates.len());
    assert!(plates.iter().all(|name| String::from_utf8_lossy(&desk.bytes("k.zip")).contains(&name[2..])));
    desk.refuses("export c.json --kit 6 --building keep --tabletop foundry -o k.zip", &["--kit", "--tabletop"]);
}

#[test]
fn a_plan_on_real_ground_says_where_it_is() {
    let desk = desk_with_castle();
    desk.refuses("export c.json --lonlat -o c.geojson", &["no known place", "--lonlat"]);
    desk.write(
        "a.asc",
        format!("ncols 40\nnrows 40\nxllcorner -3.02\nyllcorner 55\ncellsize 0.001\n{}", "90 ".repeat(1600)),
    );
    desk.run("castle --seed 1 --wealth poorest --ground a.asc --near 55.02,-3 -o r.json -o r.geojson");
    assert!(desk.text("r.geojson").contains(r#""crs":{"type":"name","properties":{"name":"+proj=tmerc +lat_0=55.02"#));
    desk.run("export r.json --lonlat -o d.geojson");
    let plan: serde_json::Value = serde_json::from_str(&desk.text("d.geojson")).unwrap();
    let gate = plan["features"].as_array().unwrap().iter().find(|it| it["properties"]["kind"] == "gate").unwrap();
    for point in [&gate["geometry"]["coordinates"][0][0], &gate["properties"]["axis"][0]] {
        assert!((point[0].as_f64().unwrap() + 3.0).abs() < 0.003 && (point[1].as_f64().unwrap() - 55.02).abs() < 0.002);
    }
    assert!(plan.get("crs").is_none());
}
