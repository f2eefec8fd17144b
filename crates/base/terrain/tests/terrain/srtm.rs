use escalade_terrain::dvec2;

use crate::files::read;
use crate::{assert_near, assert_refused};

/// Rises a metre for each row southward, with a void in the north-east cell.
fn tile(side: i16) -> Vec<u8> {
    let mut bytes: Vec<u8> = (0..side).flat_map(|row| (300 + row).to_be_bytes().repeat(side as usize)).collect();
    bytes[2 * side as usize - 2..][..2].copy_from_slice(&i16::MIN.to_be_bytes());
    bytes
}

#[test]
fn a_tile_is_placed_by_its_name() {
    let bytes = tile(1201);
    for (name, south, west) in [("N44W072.hgt", 44.0, -72.0), ("n01e001/s34e018.SRTMGL3.HGT", -34.0, 18.0)] {
        let land = read(name, &bytes).unwrap();
        let cell_m = land.heights().cell_m;
        assert!(cell_m.x < 0.85 * cell_m.y);
        assert_near(cell_m.y, 92.5, 0.2);
        assert_near(land.locate(south, west).unwrap().distance(cell_m / 2.0), 0.0, 0.01);
        assert_near(land.height_at(land.locate(south + 0.75, west + 0.5).unwrap()), 600.0, 0.01);
        assert!(!land.is_known(land.locate(south + 1.0, west + 1.0).unwrap()) && land.is_known(dvec2(50.0, 50.0)));
    }
}

#[test]
fn a_tile_may_be_of_one_arc_second() {
    let land = read("N00E000.hgt", tile(3601)).unwrap();
    assert_near(land.heights().cell_m.x, 30.9, 0.1);
    assert_near(land.height_at(land.locate(0.75, 0.5).unwrap()), 1200.0, 0.01);
}

#[test]
fn a_short_or_renamed_tile_is_refused() {
    assert_refused(read("N44W072.hgt", [0; 1000]), &["2884802", "has 1000", "cut short"]);
    assert_refused(read("höhen-城.hgt", tile(1201)), &["name", "N44W072.hgt"]);
}

#[test]
fn a_patch_knows_its_place_on_the_earth() {
    let land = read("S34W072.hgt", tile(1201)).unwrap();
    let place = land.ground_at(land.locate(-33.9, -71.2).unwrap(), 30.0).earth.unwrap();
    assert_near(dvec2(place.longitude, place.latitude).distance(dvec2(-71.2, -33.9)), 0.0, 1e-7);
    assert_eq!(place.bearing_deg, 0.0);
    let far = place.degrees_at(dvec2(100.0, -100.0));
    assert_near(
        land.locate(far.y, far.x).unwrap().distance(land.locate(-33.9, -71.2).unwrap() + dvec2(100.0, -100.0)),
        0.0,
        0.6,
    );
}
