//! What a siege brings to a castle, and the marks that it leaves.

use std::f64::consts::TAU;

use escalade_castle::{Castle, Form, Furnishing, PieceId, PlotKind, Rubble, Scenery, Ward};
use escalade_terrain::geometry::{along, path_length, to_mm};
use escalade_terrain::{DVec2, EarthworkKind, Noise, Polygon};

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
    // A map has a margin beyond these.
    let ground = castle.terrain.ground.bounds().grown(-10.0);
    let about = |thing: &Furnishing| {
        let reach_m = match thing.kind {
            Pavilion => 24.0,
            Trebuchet | Mangonel | SiegeTower | Ram | MineHead => 6.0,
            _ => return None,
        };
        let is_outside = castle.wards.iter().all(|ward| ward.outline.signed_distance(thing.centre) > 0.0);
        let ways = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];
        is_outside.then(|| ways.map(|way| (thing.centre + way * reach_m).max(ground.min).min(ground.max)))
    };
    let on_the_ground = castle.scenery().props.iter().filter(|prop| prop.passing && prop.floor.is_none());
    on_the_ground.filter_map(|prop| about(&prop.thing)).flatten().collect()
}

/// Adds the marks of the harm that has been done since `before`: spent shot, arrows and scorched ground. Takes away
/// what a falling wall has crushed.
pub fn scar(castle: &mut Castle, before: &Castle) {
    let mut scenery = castle.scenery().clone();
    let heaps: Vec<_> = castle.rubble().filter(|heap| before.part(heap.part).stands()).map(|it| it.outline).collect();
    let is_crushed = |at: DVec2| heaps.iter().any(|heap| heap.signed_distance(at) < 2.0 * Rubble::SPREAD_M);
    scenery.props.retain(|prop| prop.floor.is_some() || !is_crushed(prop.thing.centre));
    let mut placer = Placer::new(castle, scenery, castle.seed.stream("scenery").fork("scars"));
    for (part, was) in castle.parts.iter().zip(&before.parts).filter(|(part, was)| part.damage > was.damage) {
        let piece = castle.piece(part.piece);
        placer.turn_to("scars", u64::from(part.id.0) << 32 | u64::from(was.damage));
        let (middle, reach_m) = (piece.footprint.centroid(), piece.footprint.bounds().size().max_element() / 2.0);
        let marks: &[&str] = match &part.form {
            Form::Wall(_) if part.rests_on.is_empty() && piece.is_fortified() && !part.stands() => {
                &["spent-shot", "spent-shot", "spent-shot", "scorch", "scorch", "arrows", "arrows", "fallen-beam"]
            }
            Form::Wall(_) if part.rests_on.is_empty() && piece.is_fortified() => &["spent-shot", "arrows"],
            Form::Wall(_) if piece.length().is_some() => &["spent-shot", "spent-shot", "spent-shot", "arrows"],
            Form::Roof(_) if !part.stands() => &["scorch"; 4],
            Form::Door(_) => &["scorch", "arrows"],
            _ => &[],
        };
        for name in marks {
            placer.put_near(name, middle, reach_m + 8.0, None);
        }
        if let Some(heap) = castle.rubble_of(part).filter(|_| !part.stands() && piece.length().is_some()) {
            fought_over(&mut placer, heap.outline.centroid());
        }
    }
    castle.scenery = Some(placer.scenery);
}

/// The ground on both sides of a breach.
fn fought_over(placer: &mut Placer, breach: DVec2) {
    const REACH_M: f64 = 13.0;
    placer.patch(PlotKind::Trodden, breach, REACH_M);
    for name in ["arrows", "debris", "arrows", "spent-shot", "debris", "arrows", "scorch", "arrows"] {
        let at = placer.near(breach, REACH_M);
        placer.put_near(name, at, 4.0, None);
    }
}

/// Those who have fled into a ward camp in its yard, among what has been laid in, and wear its grass away.
fn crowd(placer: &mut Placer, ward: &Ward) {
    const EACH_M2: f64 = 220.0;
    const THINGS: [&str; 8] = ["tent", "stores", "mess-fire", "shot", "tent", "handcart", "barrels", "arms"];
    placer.turn_to("crowd", ward.id.0.into());
    let reach_m = ward.outline.area().sqrt() * 0.6;
    for name in THINGS.into_iter().cycle().take((ward.outline.area() / EACH_M2).min(40.0) as usize) {
        let is_taken = |placer: &mut Placer| {
            let (at, facing) = (placer.near(ward.muster, reach_m), placer.any_way());
            let is_within = placer.castle.ward_at(at).is_some_and(|it| it.id == ward.id);
            (is_within && placer.put(name, at, facing)).then_some(at)
        };
        if let Some(at) = (0..12).find_map(|_| is_taken(placer)) {
            placer.patch(PlotKind::Trodden, at, 4.0);
        }
    }
}

/// Adds the camp, the lines, the works and the fires, and takes away the stalls, the corn and the beasts that grazed outside.
pub fn besiege(castle: &mut Castle, siege: &Siege) {
    use escalade_castle::FurnishingKind::{Awning, Cow, Goat, Pavilion, Quintain, Sheep};
    let mut scenery: Scenery = castle.scenery().clone();
    scenery.props.retain(|prop| {
        let (at, is_beast) = (prop.thing.centre, matches!(prop.thing.kind, Sheep | Cow | Goat));
        let is_in_the_way = siege.works.iter().any(|work| work.1.distance(at) < 5.0) && prop.floor.is_none();
        let is_festive = matches!(prop.thing.kind, Awning | Pavilion | Quintain);
        !(is_in_the_way || is_festive || is_beast && castle.ward_at(at).is_none())
    });
    let lasting = scenery.props.len();
    // The camp does not spare the fields.
    let mut fields: Vec<_> = scenery.plots.extract_if(.., |plot| plot.kind.is_field()).collect();
    let mut placer = Placer::new(castle, scenery, castle.seed.stream("scenery").fork("siege"));
    for &(name, at, aim) in &siege.works {
        work(&mut placer, name, at, (aim - at).normalize_or(DVec2::X));
        let is_served = castle.ward_at(at).is_none() && name != "logs";
        placer.scenery.trails.extend(is_served.then(|| track(castle, siege.camp, at)));
    }
    pitch(&mut placer, siege);
    for &(_, at, _) in siege.works.iter().filter(|work| castle.ward_at(work.1).is_none()) {
        approach(&mut placer, at);
    }
    siege.ring.iter().for_each(|ring| stake_out(&mut placer, ring));
    for piece in siege.alight.iter().map(|&id| castle.piece(id)) {
        let floors = castle.parts_of(piece.id).filter(|part| part.stands()).filter_map(|it| Some((it.id, it.floor()?)));
        for (id, floor) in floors {
            let facing = placer.any_way();
            placer.force("blaze", floor.outline.centroid(), facing, 1.0, Some(id));
        }
        placer.put_near("blaze", piece.footprint.centroid(), piece.footprint.bounds().size().length(), None);
    }
    castle.wards.iter().for_each(|ward| crowd(&mut placer, ward));
    let mut scenery = placer.scenery;
    let brought = &mut scenery.props[lasting..];
    brought.iter_mut().for_each(|prop| prop.passing = true);
    fields.retain(|field| {
        !brought.iter().any(|it| it.thing.kind.is_bulky() && field.outline.signed_distance(it.thing.centre) < 12.0)
    });
    fields.iter_mut().for_each(|field| field.kind = PlotKind::Fallow);
    scenery.plots.splice(..0, fields);
    castle.scenery = Some(scenery);
}

/// Takes away all that [`besiege`] put up. The ground stays trampled.
pub fn strike_camp(castle: &mut Castle) {
    castle.scenery.iter_mut().for_each(|scenery| scenery.props.retain(|prop| !prop.passing));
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

/// The ground before the wall that a work threatens: churned, shot over, and dotted with what men shelter behind.
fn approach(placer: &mut Placer, work: DVec2) {
    const STEP_M: f64 = 7.0;
    let wall = placer.castle.wards[0].outline.nearest_on_edge(work);
    let (out, ground) = ((work - wall).normalize_or(DVec2::X), placer.castle.terrain.ground.bounds().grown(-20.0));
    let steps = (work.distance(wall).max(50.0) / STEP_M) as u32;
    for step in 2..steps {
        let at = placer.near(wall + out * STEP_M * f64::from(step), 7.0);
        if ground.contains(at) && placer.castle.ward_at(at).is_none() {
            placer.patch(if step % 3 == 0 { PlotKind::Mud } else { PlotKind::Trodden }, at, 6.5);
            let shelter = *placer.stream.pick(&["mantelet", "mantelet", "stakes", "logs", "ladder"]);
            let mark = *placer.stream.pick(&["arrows", "arrows", "scorch", "spent-shot", "puddle"]);
            for name in [shelter, mark] {
                placer.put_near(name, at, 6.0, Some(-out));
            }
        }
    }
}

/// The way from the camp to a work, which goes round the castle at the camp's distance before it turns in.
fn track(castle: &Castle, camp: DVec2, work: DVec2) -> Vec<DVec2> {
    const LEGS: u32 = 60;
    let (middle, ground) = (castle.walled_bounds().centre(), castle.terrain.ground.bounds().grown(-4.0));
    let (from, to) = (camp - middle, work - middle);
    let wander = Noise::new(&castle.seed.stream("scenery"), "tracks", 30.0, 2);
    let turn = to.to_angle() - from.to_angle();
    let turn = turn - TAU * (turn / TAU).round();
    let point = |leg: u32| {
        let share = f64::from(leg) / f64::from(LEGS);
        let way = DVec2::from_angle(turn * share * (2.0 - share)).rotate(from.normalize_or(DVec2::X));
        let far_m = from.length() + (to.length() - from.length()) * (share * 2.0 - 1.0).max(0.0).powi(3);
        // It wanders, in the same way as any other track that passes there.
        let far_m = far_m + 9.0 * wander.at(way * from.length()) * (4.0 * share * (1.0 - share)).sqrt();
        to_mm((middle + way * far_m).max(ground.min).min(ground.max))
    };
    (0..=LEGS).map(point).collect()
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
    // A line of stakes, which falls back at its ends.
    for along_m in (-11..=11).map(|nth| f64::from(nth) * 4.2) {
        let way = (facing + facing.perp() * along_m / 125.0).normalize();
        placer.put("stakes", siege.camp + facing * (19.0 - along_m * along_m / 250.0) + facing.perp() * along_m, way);
    }
    let mut wanted = (siege.besiegers / MEN_A_TENT).clamp(3, 90);
    for place in places {
        let at = placer.near(siege.camp + (-facing.perp()).rotate(place), 1.3);
        let askew = DVec2::from_angle(placer.stream.between(-0.3, 0.3)).rotate(facing);
        if wanted > 0 && placer.put("tent", at, askew) {
            wanted -= 1;
            placer.patch(
                if wanted.is_multiple_of(4) { PlotKind::Mud } else { PlotKind::Trodden },
                at + facing * 3.0,
                3.8,
            );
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
