//! Battle maps.

use escalade_castle::{
    Castle, Colour, Form, FurnishingKind, KeepShape, Material, Part, PieceKind, RoomUse, STOREY_M, Wall, Wealth,
};
use escalade_map::{BattleMap, Bitmap, Frame, Look, Options, battle_map, cut_m};
use escalade_scenery::{Ambience, Light, Season, lamps};
use escalade_terrain::DVec2;

use crate::castles::{CASTLES, middling};

fn round_keep(castle: &Castle, margin_m: f64) -> Frame {
    Frame::round(castle, castle.refuge().footprint.points().iter().copied(), margin_m)
}

fn pixel(picture: &Bitmap, at: DVec2) -> [u8; 3] {
    picture.rgb.as_chunks().0[at.y as usize * picture.width as usize + at.x as usize]
}

#[test]
fn a_square_keep_lies_along_the_grid() {
    let is_square = |castle: &&Castle| matches!(castle.refuge().kind, PieceKind::Keep { shape: KeepShape::Square, .. });
    let castles: Vec<_> = CASTLES.iter().filter(is_square).collect();
    assert!(!castles.is_empty());
    for castle in castles {
        let frame = round_keep(castle, 3.0);
        for (a, b) in castle.refuge().footprint.edges() {
            assert!((frame.point(a) - frame.point(b)).abs().min_element() < 0.01);
        }
    }
}

#[test]
fn frames_hold_their_points_and_share_one_lattice() {
    for castle in CASTLES.iter() {
        for piece in &castle.pieces {
            let frame = Frame::round(castle, piece.footprint.points().iter().copied(), 1.5).squared();
            let corner = round_keep(castle, 0.0).point(frame.origin);
            assert!(corner.distance(corner.round()) < 1e-6);
            for at in piece.footprint.points().iter().map(|&point| frame.point(point)) {
                assert!(at.min_element() >= 0.999 && at.max_element() <= f64::from(frame.squares[0]) - 0.999);
            }
        }
    }
}

/// In print the stone that is cut is solid black, so this can be read from the pixels.
#[test]
fn walls_are_drawn_where_the_frame_and_the_cut_put_them() {
    const PIXELS: u32 = 24;
    for (castle, storey) in CASTLES.iter().filter(|castle| !castle.facts.ruin).zip([0, 1, 2].into_iter().cycle()) {
        let (frame, keep) = (round_keep(castle, 2.0), castle.refuge());
        let picture = battle_map(castle, storey, &frame, PIXELS, &Options { look: Look::Print, ..Options::default() });
        let picture = picture.unwrap();
        assert_eq!([picture.width, picture.height], frame.squares.map(|squares| squares * PIXELS));
        let walls = castle.parts_of(keep.id).filter(|part| part.material == Material::Stone);
        let walls: Vec<&Wall> =
            walls.filter_map(|it| if let Form::Wall(wall) = &it.form { Some(wall) } else { None }).collect();
        let recesses = walls.iter().flat_map(|wall| &wall.slits);
        let recesses: Vec<_> = recesses.map(|it| it.mouth.truncate() - it.outward * it.depth_m / 2.0).collect();
        let blocks = walls.iter().flat_map(|wall| &wall.blocks);
        let mut probes = 0;
        for block in blocks.filter(|block| (block.bottom_m..block.top_m).contains(&cut_m(keep, storey))) {
            for point in block.outline.points().iter().map(|corner| corner.midpoint(block.outline.centroid())) {
                if block.outline.signed_distance(point) < -0.2 && recesses.iter().all(|it| it.distance(point) > 1.0) {
                    assert_eq!(pixel(&picture, frame.point(point) * f64::from(PIXELS)), [0; 3], "{block:?}");
                    probes += 1;
                }
            }
        }
        assert!(probes > 0);
    }
}

#[test]
fn a_crop_matches_the_picture_that_it_is_cut_from() {
    const PIXELS: u32 = 30;
    let (wide, narrow) = (round_keep(middling(), 16.0), round_keep(middling(), 7.0));
    let [whole, crop] = [wide, narrow].map(|it| battle_map(middling(), 0, &it, PIXELS, &Options::default()).unwrap());
    let shift = (wide.point(narrow.origin) * f64::from(PIXELS)).round();
    let places = (0..crop.height).flat_map(|y| (0..crop.width).map(move |x| DVec2::new(x.into(), y.into())));
    let differs = |&at: &DVec2| pixel(&crop, at).iter().zip(pixel(&whole, at + shift)).any(|(a, b)| a.abs_diff(b) > 12);
    let share = places.filter(differs).count() as f64 / f64::from(crop.width * crop.height);
    assert!(share < 0.002, "{share}");
}

#[test]
fn a_picture_is_the_same_each_time_and_in_its_files() {
    let draw = || battle_map(middling(), 1, &round_keep(middling(), 2.0), 20, &Options::default()).unwrap();
    let picture = draw();
    assert!(picture == draw());
    assert_eq!(picture.rgb.len(), 3 * (picture.width * picture.height) as usize);
    assert!(picture.jpeg().starts_with(&[0xff, 0xd8]) && picture.jpeg_at(30).len() < picture.jpeg().len());
}

#[test]
fn a_size_past_the_limits_is_refused_with_one_that_fits() {
    let refusal = |squares, pixels| {
        let frame = Frame { squares, ..round_keep(middling(), 0.0) };
        battle_map(middling(), 0, &frame, pixels, &Options::default()).unwrap_err().remedy
    };
    assert!(refusal([200, 90], 100).contains("10 to 81 pixels"));
    assert!(refusal([4, 4], 0).contains("10 to 400 pixels"));
    assert!(refusal([0, 4], 70).contains("1 to 1638 squares"));
    assert!(refusal([u32::MAX, 4], 70).contains("1 to 1638 squares"));
}

fn brightness(pixel: [u8; 3]) -> u32 {
    pixel.into_iter().map(u32::from).sum()
}

#[test]
fn night_is_dark_but_for_its_fires_and_snow_is_bright() {
    const PIXELS: u32 = 20;
    let (castle, frame) = (middling(), round_keep(middling(), 20.0));
    let painted = |light, season| {
        let options = Options { ambience: Ambience { light, season, ..Ambience::default() }, ..Options::default() };
        battle_map(castle, 0, &frame, PIXELS, &options).unwrap()
    };
    let mean =
        |it: &Bitmap| it.rgb.as_chunks().0.iter().map(|&it| brightness(it)).sum::<u32>() / (it.width * it.height);
    let [night, dusk, day] = [Light::Night, Light::Dusk, Light::Day].map(|light| painted(light, Season::Summer));
    assert!([&night, &dusk, &day, &painted(Light::Day, Season::Winter)].map(mean).is_sorted_by(|a, b| a < b));
    let fires = lamps(castle).into_iter().map(|lamp| frame.point(lamp.at.truncate()) * f64::from(PIXELS));
    let shown = fires.filter(|at| at.min_element() > 0.0 && at.max_element() < night.width.min(night.height).into());
    assert!(shown.map(|at| brightness(pixel(&night, at))).max() > Some(2 * mean(&night)));
}

#[test]
fn every_prop_that_gives_cover_is_in_the_picture() {
    const PIXELS: u32 = 16;
    let (castle, mut swept) = (middling(), middling().clone());
    swept.scenery.as_mut().unwrap().props.clear();
    let frame = Frame::round(castle, castle.wards[0].outline.points().iter().copied(), 3.0);
    let [with, without] = [castle, &swept].map(|it| battle_map(it, 0, &frame, PIXELS, &Options::default()).unwrap());
    let props = castle.scenery().props.iter().filter(|prop| prop.floor.is_none() && prop.thing.shelter().is_some());
    let places: Vec<_> = props.filter(|prop| castle.ward_at(prop.thing.centre).is_some()).collect();
    assert!(places.len() > 5);
    for prop in places {
        let at = frame.point(prop.thing.centre) * f64::from(PIXELS);
        assert_ne!(pixel(&with, at), pixel(&without, at), "{prop:?}");
    }
}

#[test]
fn only_the_game_master_sees_each_of_the_strongrooms_chests() {
    const PIXELS: u32 = 16;
    let mut chests = 0;
    for (castle, floor) in
        CASTLES.iter().flat_map(|it| it.parts.iter().filter_map(move |part| Some((it, part.floor()?))))
    {
        let Some(room) = floor.room.as_ref().filter(|room| room.purpose == RoomUse::Strongroom) else { continue };
        let frame = Frame::round(castle, floor.outline.points().iter().copied(), 0.0);
        let painted =
            |players| battle_map(castle, floor.storey, &frame, PIXELS, &Options { players, ..Options::default() });
        let [hidden, shown] = [true, false].map(|players| painted(players).unwrap());
        for chest in room.furnishings.iter().filter(|thing| thing.kind == FurnishingKind::Chest) {
            let at = frame.point(chest.centre) * f64::from(PIXELS);
            assert_ne!(pixel(&hidden, at), pixel(&shown, at), "seed {}: {chest:?}", castle.seed);
            chests += 1;
        }
    }
    assert!(chests > 10, "{chests}");
}

/// The stone is made magenta, which nothing that could show in its place is.
#[test]
fn a_towers_wall_that_ends_below_a_floor_shows_its_top_there() {
    const PIXELS: u32 = 10;
    let mut probes = 0;
    for seed in [1, 2, 5, 9, 13, 17] {
        let mut castle = CASTLES.get(seed as usize).cloned().unwrap_or_else(|| crate::castles::castle(seed));
        assert!(castle.facts.wealth > Wealth::Poorest && !castle.facts.ruin);
        castle.look.colours.stone = Colour::from_hex(0xff00ff);
        for tower in castle.pieces.iter().filter(|piece| matches!(piece.kind, PieceKind::Tower { .. })) {
            let frame = Frame::round(&castle, tower.footprint.points().iter().copied(), 0.0);
            let walls = castle
                .parts_of(tower.id)
                .filter_map(|it| if let Form::Wall(wall) = &it.form { Some(wall) } else { None });
            let blocks: Vec<_> = walls.flat_map(|wall| &wall.blocks).collect();
            for storey in castle.parts_of(tower.id).filter_map(Part::floor).map(|it| it.storey).filter(|&it| it > 0) {
                let cut_m = cut_m(tower, storey);
                let ended = blocks.iter().filter(|block| (cut_m - STOREY_M..cut_m).contains(&block.top_m));
                let places = ended.flat_map(|block| {
                    let places = block.outline.points().iter().map(|corner| corner.midpoint(block.outline.centroid()));
                    places.filter(|&at| block.outline.signed_distance(at) < -0.35)
                });
                let floors: Vec<_> =
                    castle.parts.iter().filter_map(Part::floor).filter(|it| it.level_m < cut_m).collect();
                let is_bare = |&at: &DVec2| {
                    floors.iter().all(|floor| floor.outline.signed_distance(at) > 0.3)
                        && blocks
                            .iter()
                            .all(|it| !(it.bottom_m..it.top_m).contains(&cut_m) || it.outline.signed_distance(at) > 0.3)
                };
                let mut picture = None;
                for at in places.filter(is_bare) {
                    let paint = || battle_map(&castle, storey, &frame, PIXELS, &Options::default()).unwrap();
                    let [red, green, blue] =
                        pixel(picture.get_or_insert_with(paint), frame.point(at) * f64::from(PIXELS));
                    assert!(red.min(blue) > green, "seed {seed}, {:?}, floor {storey}, at {at}", tower.name);
                    probes += 1;
                }
            }
        }
    }
    assert!(probes > 20, "{probes}");
}

#[test]
fn a_jpeg_that_is_joined_from_strips_reads_as_one_that_is_encoded_whole() {
    // More strips than there are restart markers, and sides that are no multiple of a block.
    let frame = Frame { squares: [5, 41], ..round_keep(middling(), 0.0) };
    let map = BattleMap::new(middling(), 0, &frame, 33, &Options::default()).unwrap();
    let (picture, mut whole) = (map.bitmap(), Vec::new());
    jpeg_encoder::Encoder::new(&mut whole, 80).encode(&picture.rgb, 165, 1353, jpeg_encoder::ColorType::Rgb).unwrap();
    let read = |file: Vec<u8>| zune_jpeg::JpegDecoder::new(&file).decode().unwrap();
    assert!([map.jpeg(80), picture.jpeg_at(80)].map(read) == [whole.clone(), whole].map(read));
}

#[test]
fn any_building_lies_along_the_grid_of_its_own_map() {
    for piece in middling().pieces.iter().filter(|piece| piece.name.is_some() && piece.footprint.points().len() == 4) {
        let frame = Frame::along(middling(), piece, piece.footprint.points().iter().copied(), 1.5);
        let is_along = |(a, b)| (frame.point(a) - frame.point(b)).abs().min_element() < 0.01;
        assert!(piece.footprint.edges().any(is_along), "{:?}", piece.name);
    }
}
