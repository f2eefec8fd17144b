//! Finding each kind of site in this castle, as its siege has left it.

use escalade_base::{least, most};
use escalade_battle::Side;
use escalade_castle::{BuildingUse, End, FloorKind, FurnishingKind, PassageKind, Piece, PieceId};
use escalade_lore::{Place, WayIn, WayInKind, part_name};
use escalade_siege::{State, Target, Work, WorkKind, camp, ring};
use escalade_terrain::DVec2;
use escalade_terrain::geometry::{along, path_length};

use crate::arena::Arena;
use crate::kind::Kind;
use crate::script::{Draft, Site, Step};
use crate::setting::Setting;

/// A siege at the dawn of a scene.
#[derive(Clone, Copy)]
pub(crate) struct Moment<'a> {
    pub state: &'a State,
    /// The one that is in most danger.
    pub wall: Option<&'a Target>,
}

/// A length of wall, or for a castle that has none, its way in.
pub(crate) struct Face {
    pub name: String,
    pub at: DVec2,
    pub outward: DVec2,
    pub height_m: f64,
}

impl Moment<'_> {
    /// The besiegers' work that a scene is at.
    pub fn work(&self, site: Site) -> Option<&Work> {
        let is_meant = |work: &&Work| match site {
            Site::Wheeled => matches!(work.kind, WorkKind::Tower | WorkKind::Ram),
            _ => work.kind.is_engine(),
        };
        let works = self.state.works_of(Side::Attacker).map(|(_, work)| work);
        works.filter(is_meant).min_by_key(|work| (!work.is_ready(), work.kind))
    }
}

impl Setting {
    pub(crate) fn face(&self, site: Site, moment: Option<Moment<'_>>) -> Face {
        let castle = self.castle();
        let target = moment.and_then(|moment| match site {
            Site::Breach => {
                let fallen = self
                    .lines
                    .targets
                    .iter()
                    .filter(|it| !moment.state.stands(it.part) && castle.part(it.part).stands());
                fallen.max_by_key(|it| it.line).or(moment.wall)
            }
            Site::Engine => moment.work(site).and_then(|work| self.lines.target(work.target?)).or(moment.wall),
            _ => moment.wall,
        });
        let keep = castle.refuge().footprint.centroid();
        let stands = |it: &Target| castle.part(it.part).stands() && moment.is_none_or(|now| now.state.stands(it.part));
        let outer = self.lines.targets.iter().filter(|it| it.behind == 0 && stands(it));
        let Some(target) = target.or_else(|| least(outer, |it| it.at.distance(keep))) else {
            let (piece, [outside, inside]) = castle.entrance();
            let (name, outward) = (Place::Piece(piece.id).name(castle), (outside - inside).normalize_or(DVec2::X));
            return Face { name, at: outside, outward, height_m: piece.height_m };
        };
        let height_m = castle.piece(castle.part(target.part).piece).height_m;
        Face { name: part_name(castle, target.part), at: target.at, outward: target.outward, height_m }
    }

    pub(crate) fn arena(&self, draft: &Draft, moment: Option<Moment<'_>>) -> Arena {
        let (castle, face) = (self.castle(), self.face(draft.site, moment));
        let (gate, axis) = castle.entrance();
        let door_of = |purpose| self.building(purpose).map(|piece| self.at_door(piece, false));
        let found = match draft.site {
            Site::Engine | Site::Wheeled => moment.as_ref().and_then(|it| it.work(draft.site)).map(|work| {
                let way = (face.at - work.at).normalize_or(DVec2::X);
                self.between(work.at, way, [-4.0, 15.0])
            }),
            Site::Mine => Some(Arena {
                is_underground: true,
                along: face.outward,
                ..self.between(face.at, -face.outward, [-1.0, 7.0])
            }),
            Site::Breach => Some(self.between(face.at, -face.outward, [-5.0, 3.0])),
            Site::Foot => Some(self.outside(face.at + face.outward * 2.5, face.outward.perp(), 9.0)),
            Site::Walk => self.on_the_walk(face.at, face.outward.perp()),
            Site::Gate => Some(self.in_gateway(gate, axis)),
            Site::InnerGate => {
                self.inner_gate().map(|(piece, gate)| self.in_gateway(piece, [gate.axis[1], gate.axis[0]]))
            }
            Site::BeforeGate => {
                let (at, way) = self.on_the_road(-22.0);
                Some(Arena { piece: gate.id, ..self.between(at, way, [-3.0, 6.0]) })
            }
            Site::Road => {
                let (at, way) = self.on_the_road(40.0);
                Some(Arena {
                    along: way,
                    foes_at: at + way * 4.0,
                    ..self.outside(at + way.perp() * 11.0, -way.perp(), 11.0)
                })
                .map(|arena| Arena { focus: at, ..arena })
            }
            Site::Camp => {
                let way = (castle.walled_bounds().centre() - camp(castle)).normalize_or(DVec2::X);
                let at = camp(castle) - way * 8.0;
                Some(Arena {
                    beside: Some(FurnishingKind::Pavilion),
                    focus: at,
                    ..self.outside(at + way * 12.0, -way, 9.0)
                })
            }
            Site::Pickets => self.at_the_pickets(),
            Site::Stores => door_of(BuildingUse::Storehouse),
            Site::Kennels => door_of(BuildingUse::Kennels),
            Site::KeepDoor => Some(self.at_door(castle.refuge(), self.kind == Kind::Defend)),
            Site::Top => moment.and_then(|moment| self.on_top(moment.state)),
            Site::Hall => Some(self.in_room(self.hall())),
            Site::Inn => self.building(BuildingUse::Inn).map(|inn| self.in_room(Place::Piece(inn.id))),
            Site::Key => self.holder().map(|holder| self.in_room(holder.by_night)),
            Site::Goal => Some(self.in_room(self.goal_place())),
            Site::Wakeful => {
                self.suspects().first().and_then(|it| it.by_night.piece(castle)).map(|it| self.at_door(it, true))
            }
            Site::Vault => self.in_the_vaults(self.kind == Kind::Defend || draft.step == Some(Step::Out)),
            Site::WayIn => self.at_way_in(),
            Site::Yard => {
                let way = self.stream("yard").fork(&draft.id).between(0.0, std::f64::consts::TAU);
                Some(self.outside(castle.inner_ward().muster, DVec2::from_angle(way), 7.0))
            }
        };
        let arena = found.unwrap_or_else(|| self.in_gateway(gate, axis));
        let piece = if castle.piece(arena.piece).name.is_some() { arena.piece } else { self.keyed_near(arena.focus) };
        Arena { piece, things: draft.things.clone(), is_night: draft.night, ..arena }
    }

    /// Outside the walls, a tower or gate is a better landmark than a shed.
    fn keyed_near(&self, point: DVec2) -> PieceId {
        const SHED_M: f64 = 60.0;
        let castle = self.castle();
        let is_within = castle.wards.iter().any(|ward| ward.outline.signed_distance(point) < -3.0);
        let distance = |piece: &&Piece| {
            piece.footprint.signed_distance(point) + if is_within || piece.is_fortified() { 0.0 } else { SHED_M }
        };
        least(castle.pieces.iter().filter(|piece| piece.name.is_some()), distance).unwrap_or(castle.refuge()).id
    }

    /// The party is at a point, and its foes so far off.
    fn outside(&self, party_at: DVec2, way: DVec2, apart_m: f64) -> Arena {
        Arena {
            piece: self.keyed_near(party_at),
            storey: 0,
            party_at,
            foes_at: party_at + way * apart_m,
            focus: party_at + way * apart_m / 2.0,
            along: way.perp(),
            things: Vec::new(),
            beside: None,
            is_underground: false,
            is_night: false,
        }
    }

    /// The besiegers and the garrison stand so far from a point, along the way toward the castle.
    fn between(&self, focus: DVec2, inward: DVec2, metres: [f64; 2]) -> Arena {
        let [outer, inner] = metres.map(|metres| focus + inward * metres);
        let (party_at, foes_at) = if self.kind == Kind::Defend { (inner, outer) } else { (outer, inner) };
        Arena { party_at, foes_at, focus, ..self.outside(focus, inward, 0.0) }
    }

    /// The foes hold the passage, and the party is beyond its second end.
    fn in_gateway(&self, gate: &Piece, [first, second]: [DVec2; 2]) -> Arena {
        let way = (first - second).normalize_or(DVec2::X);
        let (foes_at, focus) = (second + way * 1.5, second.midpoint(first));
        Arena { piece: gate.id, foes_at, focus, ..self.outside(second - way * 8.0, way, 0.0) }
    }

    fn at_door(&self, piece: &Piece, party_holds_it: bool) -> Arena {
        let middle = piece.footprint.centroid();
        let door = piece.door().unwrap_or(piece.footprint.points()[0]);
        let way = (door - middle).normalize_or(DVec2::X);
        let [near, far] = [2.0, 12.0].map(|metres| door + way * metres);
        let (party_at, foes_at, focus) =
            if party_holds_it { (near, far, door + way * 5.0) } else { (far, near, door + way) };
        Arena { piece: piece.id, party_at, foes_at, focus, ..self.outside(door, way, 0.0) }
    }

    /// The party is at the way in, and its foes in the middle of the building.
    fn in_room(&self, place: Place) -> Arena {
        let castle = self.castle();
        let (piece, focus) = (place.piece(castle).unwrap_or(castle.refuge()), place.point(castle));
        let storey = place.floor(castle).map_or(0, |floor| floor.storey);
        let is_here =
            |end: End| matches!(end, End::Floor(id) if castle.part(id).floor().is_some_and(|it| it.storey == storey));
        let ways = castle.parts_of(piece.id).flat_map(|part| part.ways());
        let mut entries =
            ways.filter(|way| !is_here(way.ends[0]) && is_here(way.ends[1])).filter_map(|way| way.path.last());
        let party_at = entries.next().map_or(piece.door().unwrap_or(focus), |at| at.truncate());
        let foes_at = piece.footprint.centroid().midpoint(focus).move_towards(party_at, -1.5);
        Arena { piece: piece.id, storey, party_at, foes_at, focus, ..self.outside(focus, DVec2::X, 0.0) }
    }

    /// So far from the road's outer end, or if below 0 from the gate, with the way toward the castle.
    fn on_the_road(&self, metres: f64) -> (DVec2, DVec2) {
        let castle = self.castle();
        let (path, whole) = (&castle.approach().path, path_length(&castle.approach().path));
        let mut places = (0..).map(|step| along(path, (metres - f64::from(step)).rem_euclid(whole.max(1.0)))).take(60);
        let is_open = |&(at, _): &(DVec2, DVec2)| {
            !castle.terrain.is_wet(at) && castle.pieces.iter().all(|piece| piece.footprint.signed_distance(at) > 5.0)
        };
        if metres > 0.0 { None } else { places.find(is_open) }.unwrap_or(along(path, metres.clamp(0.0, whole)))
    }

    /// The nearest stretch of wall walk to a point.
    fn on_the_walk(&self, point: DVec2, way: DVec2) -> Option<Arena> {
        let standing = self.castle().parts.iter().filter(|part| part.stands()).filter_map(|part| part.floor());
        let walk = least(standing.filter(|it| it.kind == FloorKind::Walk), |it| it.outline.signed_distance(point))?;
        let at = walk.outline.centroid();
        Some(Arena {
            storey: walk.storey,
            along: way,
            focus: at + way.perp() * -2.0,
            ..self.outside(at - way * 5.0, way, 9.0)
        })
    }

    fn on_top(&self, state: &State) -> Option<Arena> {
        let castle = self.castle();
        let mut engines = state.works.iter().filter(|work| work.side == Side::Defender && work.kind.is_engine());
        let at = engines.next()?.at;
        let floors = castle.parts.iter().filter(|part| part.stands()).filter_map(|part| Some((part, part.floor()?)));
        let (part, deck) = most(floors.filter(|(_, it)| it.outline.contains(at)), |(_, floor)| floor.level_m)?;
        let way = (at - castle.walled_bounds().centre()).normalize_or(DVec2::X);
        Some(Arena { piece: part.piece, storey: deck.storey, ..self.outside(at + way * 2.5, -way, 4.0) })
    }

    /// Dry ground on the line of the blockade, well away from the camp.
    fn at_the_pickets(&self) -> Option<Arena> {
        let castle = self.castle();
        let (line, ground) = (ring(castle), castle.terrain.ground.bounds().grown(-15.0));
        let is_dry = |at: &DVec2| {
            [DVec2::X, DVec2::Y, -DVec2::X, -DVec2::Y].iter().all(|&way| !castle.terrain.is_wet(*at + way * 12.0))
        };
        let places = line.edges().map(|(a, b)| a.midpoint(b)).filter(is_dry);
        let at = most(places, |&at| at.distance(camp(castle)) + if ground.contains(at) { 1000.0 } else { 0.0 })?;
        let arena = self.between(at, (castle.walled_bounds().centre() - at).normalize_or(DVec2::X), [-4.0, 10.0]);
        Some(Arena { focus: at + arena.along * 7.0, ..arena })
    }

    pub(crate) fn tunnel(&self) -> Option<&WayIn> {
        self.lore.secrets.ways_in.iter().find(|way| way.kind == WayInKind::Tunnel)
    }

    /// One side is in the tunnel, and the other in the room that it leads to.
    fn in_the_vaults(&self, party_is_within: bool) -> Option<Arena> {
        let (castle, way) = (self.castle(), self.tunnel()?);
        let (piece, vaults) = castle.vaults()?;
        let door = vaults.passages.iter().find(|it| it.kind == PassageKind::Tunnel)?.path[0];
        let (outer, inner) = (door.move_towards(way.at, 2.5), way.leads_to.point(castle));
        let (party_at, foes_at) = if party_is_within { (inner, outer) } else { (outer, inner) };
        Some(Arena {
            piece: piece.id,
            storey: -1,
            party_at,
            foes_at,
            focus: door.midpoint(inner),
            ..self.outside(door, DVec2::X, 0.0)
        })
    }

    fn at_way_in(&self) -> Option<Arena> {
        let (castle, secrets) = (self.castle(), &self.lore.secrets);
        let way = secrets.ways_in.first()?;
        let outward = (way.at - castle.wards[0].outline.centroid()).normalize_or(DVec2::X);
        let posts = secrets.posts.iter().filter(|post| post.by_night > 0).map(|post| post.point(castle));
        let post = least(posts, |at| at.distance(way.at)).unwrap_or(way.at - outward * 8.0);
        let is_over = way.leads_to.piece(castle).is_some_and(|piece| piece.length().is_some());
        let storey = self.on_the_walk(way.at, outward).filter(|_| is_over).map_or(0, |walk| walk.storey);
        let foes_at = way.at.move_towards(post, 22.0);
        Some(Arena {
            storey,
            foes_at,
            focus: way.at,
            piece: self.keyed_near(way.at),
            ..self.outside(way.at + outward * 8.0, -outward, 0.0)
        })
    }
}
