//! What the page shows of a castle.

use crate::folio::{Folio, Presentation};
use escalade_base::{Fault, Result, Seed};
use escalade_castle::{Castle, Facts, PieceId, WardId};
use escalade_lore::Bout;
use escalade_map::Options;
use escalade_mesh::Detail;
use escalade_reports::gazetteer;
use escalade_terrain::{Bounds, DVec2, Polygon};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::document::{self, Block, Text};
use crate::picture::PlanPicture;
use crate::spec::CastleSpec;
use crate::{App, Call, Reply};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Asked {
    castle: CastleSpec,
    /// Leaves the secrets out.
    players: bool,
    floor: Option<i8>,
    /// A model with its furniture, and each part apart.
    furnished: bool,
    piece: Option<PieceId>,
    /// Of a tournament's dice.
    seed: Option<Seed>,
}

const PLAN: &[&str] = &["castle", "players", "floor"];
const WHOLE: &[&str] = &["castle", "players"];

#[derive(Serialize, TS)]
pub(super) struct CastleMap {
    generator: &'static str,
    name: String,
    /// As SVG.
    arms: String,
    #[ts(type = "Record<string, unknown>")]
    facts: Facts,
    #[ts(as = "[f64; 2]")]
    site: DVec2,
    /// Whether its place on the earth is known.
    is_placed: bool,
    floor: Option<i8>,
    floors: Vec<(i8, String)>,
    wards: Vec<WardLine>,
    key: Vec<Keyed>,
    /// What was guessed or left out in reading its ground and outline.
    warnings: Vec<String>,
    picture: PlanPicture,
}

#[derive(Serialize, TS)]
struct WardLine {
    #[ts(as = "u32")]
    id: WardId,
    name: String,
    #[ts(as = "Vec<[f64; 2]>")]
    outline: Polygon,
}

#[derive(Serialize, TS)]
struct Keyed {
    #[ts(as = "u32")]
    piece: PieceId,
    number: usize,
    name: String,
    #[ts(as = "Option<u32>")]
    ward: Option<WardId>,
    #[ts(as = "Vec<[f64; 2]>")]
    footprint: Polygon,
}

#[derive(Serialize, TS)]
pub(super) struct Gazetteer {
    subtitle: String,
    blocks: Vec<Block>,
}

#[derive(Serialize, TS)]
pub(super) struct Floors {
    svg: Option<String>,
}

#[derive(Serialize, TS)]
pub(super) struct Lists {
    prize: String,
    entrants: Vec<Entrant>,
    rounds: Vec<Vec<Joust>>,
}

#[derive(Serialize, TS)]
struct Entrant {
    name: String,
    arms: String,
}

#[derive(Serialize, TS)]
struct Joust {
    /// The winner's place among the entrants, and the loser's.
    riders: [usize; 2],
    told: Text,
}

impl Asked {
    fn options(&self, folio @ Folio { castle, lore }: &Folio) -> Options {
        Options {
            ambience: folio.ambience(&Presentation::default()),
            players: self.players,
            marks: gazetteer::marks(castle, lore),
            blank_margin: true,
            ..Options::default()
        }
    }
}

/// The plan or gazetteer of a castle that needs no file or realm, by a way that calls on none of their code.
pub(crate) fn of_generated(app: &mut App, route: &str, call: &Call) -> Option<Result<Reply>> {
    let (view, arguments): (fn(&Asked, &Folio) -> _, _) = match route {
        "castle/plan" => (|asked: &Asked, folio: &Folio| plan_of(asked, folio, Vec::new()), PLAN),
        "castle/gazetteer" => (gazetteer_of, WHOLE),
        _ => return None,
    };
    let asked: Asked = call.only(arguments).and_then(Call::read).ok()?;
    Some(app.generated_castle(&asked.castle)?.and_then(|folio| view(&asked, &folio)))
}

pub(super) fn plan(app: &mut App, call: &Call) -> Result<Reply> {
    let asked: Asked = call.only(PLAN)?.read()?;
    let (folio, mut files) = (app.castle(&asked.castle)?, app.files());
    if asked.castle.outline.is_some() {
        // Only building it tells how the castle departs from its outline.
        asked.castle.unedited().build(&mut files)?;
    } else if asked.castle.is_new() {
        asked.castle.commission(&mut files)?;
    }
    plan_of(&asked, &folio, files.warnings)
}

fn plan_of(asked: &Asked, folio: &Folio, warnings: Vec<String>) -> Result<Reply> {
    let (castle, options, storeys) = (&folio.castle, asked.options(folio), escalade_map::storeys(&folio.castle));
    // The next castle may lack the floor that was being looked at.
    let floor = asked.floor.filter(|floor| storeys.contains(floor));
    let picture = match floor {
        Some(floor) => {
            let built = built_at(&castle.as_shown(asked.players), floor);
            PlanPicture::cropped(&escalade_map::floor(castle, floor, &options)?, built)
        }
        None => PlanPicture::cropped(&escalade_map::plan(castle, &options), escalade_map::window(castle)),
    };
    let key = castle.key().into_iter().map(|entry| Keyed {
        piece: entry.piece.id,
        number: entry.number,
        name: entry.name.into(),
        ward: entry.piece.ward,
        footprint: entry.piece.footprint.clone(),
    });
    let wards = castle.wards.iter();
    let wards = wards.map(|ward| WardLine { id: ward.id, name: ward.name.clone(), outline: ward.outline.clone() });
    Reply::json(&CastleMap {
        generator: env!("CARGO_PKG_VERSION"),
        name: castle.name.clone(),
        arms: folio.lore.arms.svg(),
        facts: castle.facts.clone(),
        site: castle.terrain.ground.origin,
        is_placed: castle.terrain.ground.earth.is_some(),
        floor,
        floors: storeys.iter().map(|&storey| (storey, escalade_map::storey_name(storey))).collect(),
        wards: wards.collect(),
        key: key.collect(),
        warnings,
        picture,
    })
}

/// No more than a floor plan shows within its margin.
fn built_at(castle: &Castle, storey: i8) -> Bounds {
    let floors = castle.parts.iter().filter_map(|part| part.floor());
    let cellars = floors.filter(|floor| floor.storey == storey).map(|floor| floor.outline.bounds());
    match storey {
        0.. => castle.pieces.iter().map(|piece| piece.footprint.bounds()).fold(Bounds::EMPTY, Bounds::with).grown(6.5),
        ..0 => cellars.fold(Bounds::EMPTY, Bounds::with).grown(13.0),
    }
}

pub(super) fn model(app: &mut App, call: &Call) -> Result<Reply> {
    let asked: Asked = call.only(&["castle", "players", "furnished"])?.read()?;
    let folio = app.castle(&asked.castle)?;
    let detail = if asked.furnished { Detail::High } else { Detail::Low };
    let shown = Presentation { players: asked.players, detail, ..Presentation::default() };
    Reply::file(&folio.castle.name, "glb", folio.glb(&shown, true))
}

pub(super) fn gazetteer(app: &mut App, call: &Call) -> Result<Reply> {
    let asked: Asked = call.only(WHOLE)?.read()?;
    gazetteer_of(&asked, &*app.castle(&asked.castle)?)
}

fn gazetteer_of(asked: &Asked, folio: &Folio) -> Result<Reply> {
    let text = gazetteer::text(&folio.castle, &folio.lore, asked.players);
    Reply::json(&Gazetteer { blocks: document::blocks(&text.blocks), subtitle: text.subtitle })
}

/// One building's floors, side by side.
pub(super) fn floors(app: &mut App, call: &Call) -> Result<Reply> {
    let asked: Asked = call.only(&["castle", "players", "piece"])?.read()?;
    let folio = app.castle(&asked.castle)?;
    let piece = asked.piece.filter(|piece| piece.index() < folio.castle.pieces.len());
    let sheet = piece.and_then(|piece| escalade_map::floors_of(&folio.castle, piece, &asked.options(&folio)));
    Reply::json(&Floors { svg: sheet.map(|sheet| sheet.svg) })
}

pub(super) fn tournament(app: &mut App, call: &Call) -> Result<Reply> {
    let asked: Asked = call.only(&["castle", "seed"])?.read()?;
    let folio = app.castle(&asked.castle)?;
    let none = || Fault::new("no tournament is held here", "choose a grand castle, which has a tilt yard");
    let held = folio.lore.services.tournament.as_ref().ok_or_else(none)?;
    let lists = asked.seed.map_or_else(|| held.clone(), |seed| held.run_again(&mut seed.stream("tournament")));
    let bout = |bout: &Bout| Joust { riders: bout.riders, told: document::text(&gazetteer::bout_result(&lists, bout)) };
    let entrants = lists.entrants.iter().map(|it| Entrant { name: it.name.clone(), arms: it.arms.svg() });
    Reply::json(&Lists {
        prize: lists.prize.clone(),
        entrants: entrants.collect(),
        rounds: lists.rounds.iter().map(|round| round.iter().map(bout).collect()).collect(),
    })
}
