//! What a siege brings to a castle, and the marks that it leaves.

use escalade_castle::{Castle, Form, Furnishing, PieceId, PlotKind, Scenery};
use escalade_terrain::geometry::{along, path_length};
use escalade_terrain::{DVec2, EarthworkKind, Polygon};

use super::room_for::Placer;

/// A siege as it stands on one day.
#[derive(Clone, Debug)]
pub struct Siege {
    pub camp: DVec2,
    pub besiegers: u32,
    /// The line of the blockade, once it is closed.
    pub ring: Option<Polygon>,
    /// Each with its kind of thing, its place, and the place that it is aimed at.
    pub works: Vec<(&'static str, DVec2, DVec2)>,
    pub alight: Vec<PieceId>,
}

/// Points that a picture must hold to show the besiegers' engines and the heart of their camp. None in time of peace.
pub fn siege_ground(castle: &Castle) -> Vec<DVec2> {
    use escalade_castle::FurnishingKind::{Mangonel, MineHead, Pavilion, Ram, SiegeTower, Trebuchet};
    let about = |thing: &Furnishing| {
        let reach_m = match thing.kind {
            Pavilion => 24.0,
            Trebuchet | Mangonel | SiegeTower | Ram | MineHead => 6.0,
            _ => return None,
        };
        let is_outside = castle.wards.iter().all(|ward| ward.outline.signed_distance(thing.centre) > 0.0);
        is_outside.then(|| [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].map(|way| thing.centre + way * reach_m))
    };
    let on_the_ground = castle.scenery().props.iter().filter(|prop| prop.floor.is_none());
    on_the_ground.filter_map(|prop| about(&prop.thing)).flatten().collect()
}

fn placer<'a>(castle: &'a Castle, concern: &str) -> Placer<'a> {
    Placer::new(castle, castle.scenery().clone(), castle.seed.stream("scenery").fork(concern))
}

/// Adds the marks of the harm that has been done since `before`: spent shot, arrows and scorched ground.
pub fn scar(castle: &mut Castle, before: &Castle) {
    let mut placer = placer(castle, "scars");
    for (part, was) in castle.parts.iter().zip(&before.parts).filter(|(part, was)| part.damage > was.damage) {
        let piece = castle.piece(part.piece);
        placer.turn_to("scars", u64::from(part.id.0) << 32 | u64::from(was.damage));
        let (middle, reach_m) = (piece.footprint.centroid(), piece.footprint.bounds().size().max_element() / 2.0);
        let marks: &[&str] = match &part.form {
            Form::Wall(_) if part.rests_on.is_empty() && piece.is_fortified() => &["spent-shot", "arrows"],
            Form::Wall(_) if piece.length().is_some() => &["spent-shot", "spent-shot", "spent-shot", "arrows"],
            Form::Roof(_) if !part.stands() => &["scorch"; 4],
            Form::Door(_) => &["scorch", "arrows"],
            _ => &[],
        };
        for name in marks {
            placer.put_near(name, middle, reach_m + 8.0, None);
        }
    }
    castle.scenery = Some(placer.scenery);
}

/// Adds the camp, the lines, the works and the fires, and takes away the beasts that grazed outside.
pub fn besiege(castle: &mut Castle, siege: &Siege) {
    use escalade_castle::FurnishingKind::{Cow, Goat, Sheep};
    let mut scenery: Scenery = castle.scenery().clone();
    scenery.props.retain(|prop| {
        let (at, is_beast) = (prop.thing.centre, matches!(prop.thing.kind, Sheep | Cow | Goat));
        let is_in_the_way = siege.works.iter().any(|work| work.1.distance(at) < 5.0) && prop.floor.is_none();
        !(is_in_the_way || is_beast && castle.ward_at(at).is_none())
    });
    // The camp does not spare the fields.
    let fields: Vec<_> = scenery.plots.extract_if(.., |plot| plot.kind.is_field()).collect();
    let mut placer = Placer::new(castle, scenery, castle.seed.stream("scenery").fork("siege"));
    for &(name, at, aim) in &siege.works {
        work(&mut placer, name, at, (aim - at).normalize_or(DVec2::X));
    }
    pitch(&mut placer, siege);
    siege.ring.iter().for_each(|ring| stake_out(&mut placer, ring));
    for piece in siege.alight.iter().map(|&id| castle.piece(id)) {
        let floors = castle.parts_of(piece.id).filter(|part| part.stands()).filter_map(|it| Some((it.id, it.floor()?)));
        for (id, floor) in floors {
            let facing = placer.any_way();
            placer.force("blaze", floor.outline.centroid(), facing, 1.0, Some(id));
        }
        placer.put_near("blaze", piece.footprint.centroid(), piece.footprint.bounds().size().length(), None);
    }
    let mut scenery = placer.scenery;
    scenery.plots.splice(..0, fields);
    castle.scenery = Some(scenery);
}

fn work(placer: &mut Placer, name: &str, at: DVec2, facing: DVec2) {
    const BUNDLES_M: f64 = 3.6;
    let terrain = &placer.castle.terrain;
    if name == "fascines" {
        let is_ditch = |at: &DVec2| {
            let kind = terrain.earthwork_at(*at).map(|earthwork| earthwork.kind);
            terrain.is_wet(*at) || kind == Some(EarthworkKind::DryDitch)
        };
        let line = (-5..=5).map(|step| at + facing * BUNDLES_M * f64::from(step));
        let is_needed = |at: &DVec2| [-1.5, 0.0, 1.5].iter().any(|&on_m| is_ditch(&(*at + facing * on_m)));
        let is_before_the_wall = |at: &DVec2| placer.castle.ward_at(*at).is_none();
        let line: Vec<DVec2> = line.take_while(is_before_the_wall).collect();
        // Only the ditch next to the wall is filled, and not a river beyond it.
        let places: Vec<DVec2> = line.into_iter().rev().skip_while(|at| !is_needed(at)).take_while(is_needed).collect();
        return places.into_iter().for_each(|at| placer.force(name, at, facing, 1.0, None));
    }
    if !placer.put(name, at, facing) {
        let mut floors = placer.castle.parts.iter().rev().filter(|part| part.stands());
        let deck = floors.find(|part| part.floor().is_some_and(|floor| floor.outline.contains(at)));
        placer.force(name, at, facing, 1.0, deck.map(|part| part.id));
    }
    if placer.castle.ward_at(at).is_none() && !terrain.is_wet(at) {
        placer.patch(PlotKind::Mud, at, 6.5);
        for side in [-2.4, 0.0, 2.4] {
            placer.put("mantelet", at + facing * 8.0 + facing.perp() * side, facing);
        }
        for name in ["shot", "logs", "barrel", "campfire"] {
            placer.put_near(name, at - facing * 5.0, 9.0, None);
        }
    }
}

/// Tents in rows about their fires, with the lords' in the middle.
fn pitch(placer: &mut Placer, siege: &Siege) {
    const MEN_A_TENT: u32 = 8;
    const PITCH_M: DVec2 = DVec2::new(5.2, 8.5);
    let facing = (placer.castle.walled_bounds().centre() - siege.camp).normalize_or(DVec2::X);
    for name in ["pavilion", "flagpole", "pavilion", "mess-fire", "horse-line", "wagon", "unloading", "wagon"] {
        let at = placer.put_near(name, siege.camp - facing * 8.0, 22.0, Some(facing));
        at.into_iter().for_each(|at| placer.patch(PlotKind::Trodden, at, 4.5));
    }
    let mut places: Vec<DVec2> =
        (-14..=14).flat_map(|x| (-6..=1).map(move |y| DVec2::new(x.into(), y.into()) * PITCH_M)).collect();
    places.sort_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
    let mut wanted = (siege.besiegers / MEN_A_TENT).clamp(3, 90);
    for place in places {
        let at = placer.near(siege.camp + (-facing.perp()).rotate(place), 0.6);
        let askew = DVec2::from_angle(placer.stream.between(-0.15, 0.15)).rotate(facing);
        if wanted > 0 && placer.put("tent", at, askew) {
            wanted -= 1;
            placer.patch(PlotKind::Trodden, at + facing * 3.5, 2.8);
            let name = *placer.stream.pick(&["campfire", "weapon-rack", "barrel", "campfire", "sacks", "firewood"]);
            placer.put(name, at + facing * 3.9, askew);
        }
    }
}

/// Stakes that face the castle, with a picket's fire now and then.
fn stake_out(placer: &mut Placer, ring: &Polygon) {
    const LENGTH_M: f64 = 4.3;
    let line: Vec<DVec2> = ring.points().iter().chain(ring.points().first()).copied().collect();
    for nth in 0..(path_length(&line) / LENGTH_M) as u32 {
        let (at, way) = along(&line, f64::from(nth) * LENGTH_M);
        if placer.put("stakes", at, way.perp()) && nth % 12 == 0 {
            placer.put("campfire", at - way.perp() * 4.0, way);
            placer.put("tent", at - way.perp() * 8.0, way.perp());
        }
    }
}
