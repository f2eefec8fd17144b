//! What stays the same through a fight, and from one trial of it to the next.

use escalade_base::{Fault, Result};
use escalade_castle::{Castle, DoorKind, End, FloorKind, Material, Part, PartId, PieceId, PieceKind};
use escalade_navgraph::{Field, FootholdId, Footing, LaneId, LaneKind, SpotId};
use escalade_rules::Rules;
use escalade_terrain::Terrain;
use serde::{Deserialize, Serialize};

use crate::zones::Zones;
use crate::{Arrival, BattleRules, BySide, Fixture, Objective, Setup, Side, TableGround, Tabletop};

/// The most men on one side of a fight.
pub const MOST_FIGURES: u32 = 20_000;
const MOST_ON_A_TABLE: u32 = 600;

/// What is fought over.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Site {
    Castle(Box<Castle>),
    Ground(Terrain),
}

impl Site {
    pub fn castle(&self) -> Option<&Castle> {
        match self {
            Site::Castle(castle) => Some(castle),
            Site::Ground(_) => None,
        }
    }

    pub fn terrain(&self) -> &Terrain {
        match self {
            Site::Castle(castle) => &castle.terrain,
            Site::Ground(terrain) => terrain,
        }
    }

    /// Checks a site that came from a file.
    pub fn check(&self) -> Result<()> {
        match self {
            Site::Castle(castle) => castle.check(),
            Site::Ground(terrain) => escalade_castle::check_terrain(terrain),
        }
    }

    pub fn parts(&self) -> &[Part] {
        self.castle().map_or(&[], |castle| &castle.parts)
    }
}

#[derive(Debug)]
pub struct Battlefield {
    pub site: Site,
    pub field: Field,
    pub rules: Rules,
    pub battle_rules: BattleRules,
    /// If the field is cut to a real table.
    pub table: Option<TableGround>,
    zones: Zones,
    /// The ground spots by a cart, a woodpile or the like, in order.
    sheltered: Vec<SpotId>,
    /// For each lane, whether riders and engines can use it.
    roomy: Vec<bool>,
    /// For each part, the lane that it bars or that opens when it falls.
    lanes_of: Vec<Option<LaneId>>,
    /// For each part, the lanes that change when it falls, opens or shuts.
    lanes_needing: Vec<Vec<LaneId>>,
    openings: Vec<LaneId>,
    keep: Option<Keep>,
}

#[derive(Clone, Copy, Debug)]
struct Keep {
    piece: PieceId,
    ground_floor: SpotId,
    stairhead: Option<SpotId>,
    top: SpotId,
}

impl Keep {
    fn of(castle: &Castle, field: &Field) -> Option<Keep> {
        let piece = castle.refuge().id;
        let floors = || castle.parts_of(piece).filter_map(|part| Some((part.floor()?.storey, field.spots_on(part.id))));
        let middle = |spots: &[SpotId]| spots.get(spots.len() / 2).copied();
        let (_, ground_floor) = floors().filter(|&(storey, _)| storey == 0).max_by_key(|(_, spots)| spots.len())?;
        let (_, top) = floors().max_by_key(|&(storey, spots)| (storey, spots.len()))?;
        let stairs = field.lanes().filter(|(_, lane)| matches!(lane.kind, LaneKind::Stair { .. }));
        let stairhead = stairs.filter(|(_, lane)| lane.mouths().any(|foot| ground_floor.contains(&foot)));
        let stairhead = stairhead.filter_map(|(_, lane)| lane.exits().next()).next();
        Some(Keep { piece, ground_floor: middle(ground_floor)?, stairhead, top: middle(top)? })
    }
}

fn sheltered(castle: &Castle, field: &Field) -> Vec<SpotId> {
    /// Half a square's diagonal, so that even a trunk shelters the nearest spot.
    const BESIDE_M: f64 = 1.07;
    let mut spots = Vec::new();
    let props = castle.scenery().props.iter().filter(|prop| prop.floor.is_none());
    for shelter in props.filter_map(|prop| prop.thing.shelter()) {
        let near = field.ground_near(shelter.bounds().centre(), shelter.bounds().size().length() / 2.0 + BESIDE_M);
        spots.extend(near.filter(|&spot| shelter.signed_distance(field.spot(spot).plan()) < BESIDE_M));
    }
    spots.sort_unstable();
    spots
}

impl Battlefield {
    pub fn new(site: Site, rules: Rules) -> Battlefield {
        let battle_rules = BattleRules::of(&rules);
        let field = match &site {
            Site::Castle(castle) => Field::of_castle(castle, battle_rules.going),
            Site::Ground(terrain) => Field::of_ground(terrain, battle_rules.going),
        };
        Battlefield::on(field, site, rules)
    }

    /// The part of a castle that is on a table. It is whole if there is no castle, or the top is not sound.
    pub fn on_table(site: Site, rules: Rules, top: Tabletop) -> Battlefield {
        let Some(castle) = site.castle().filter(|castle| top.is_sound(castle)) else {
            return Battlefield::new(site, rules);
        };
        let field = Field::of_table(castle, BattleRules::of(&rules).going, |it| top.frame.holds(it), &top.places);
        let table = Some(TableGround::new(top, castle, &field));
        Battlefield { table, ..Battlefield::on(field, site, rules) }
    }

    fn on(field: Field, site: Site, rules: Rules) -> Battlefield {
        let battle_rules = BattleRules::of(&rules);
        let mut lanes_of = vec![None; site.parts().len()];
        let mut lanes_needing = vec![Vec::new(); site.parts().len()];
        for (id, lane) in field.lanes() {
            lane.needs.iter().for_each(|part| lanes_needing[part.index()].push(id));
            if let LaneKind::Door { part, .. } | LaneKind::Breach(part) = lane.kind {
                lanes_of[part.index()] = Some(id);
            }
            if let LaneKind::Door { part, .. } | LaneKind::Breach(part) | LaneKind::Drawbridge { gate: part } =
                lane.kind
            {
                lanes_needing[part.index()].push(id);
            }
        }
        let roomy = field.lanes().map(|(id, _)| is_roomy(&site, &field, id)).collect();
        let is_opening = |kind: LaneKind| kind.is_gate() || matches!(kind, LaneKind::Breach(_));
        let openings = field.lanes().filter(|(_, lane)| is_opening(lane.kind)).map(|(id, _)| id).collect();
        let keep = site.castle().and_then(|castle| Keep::of(castle, &field));
        let zones = Zones::new(site.castle(), site.terrain(), &field, &battle_rules);
        let sheltered = site.castle().map_or_else(Vec::new, |castle| sheltered(castle, &field));
        Battlefield {
            site,
            field,
            rules,
            battle_rules,
            table: None,
            zones,
            sheltered,
            roomy,
            lanes_of,
            lanes_needing,
            openings,
            keep,
        }
    }

    pub fn castle(&self) -> Option<&Castle> {
        self.site.castle()
    }

    /// Whether the scenery gives natural cover to a man on this spot. None is set out on a table.
    pub fn is_sheltered(&self, spot: SpotId) -> bool {
        self.table.is_none() && self.sheltered.binary_search(&spot).is_ok()
    }

    pub fn parts(&self) -> &[Part] {
        self.site.parts()
    }

    pub fn part(&self, id: PartId) -> &Part {
        &self.site.parts()[id.index()]
    }

    /// Refuses armies that are empty, or that there is no room for.
    pub fn admit(&self, setup: &Setup) -> Result<()> {
        if setup.before.table.as_ref().map(|terms| &terms.top) != self.table.as_ref().map(|table| &table.top) {
            return Err(Fault::new("the table does not fit the castle", "restore the file from a copy"));
        }
        let room = BySide::new(|side| {
            (0..self.field.spots().len()).filter(|&spot| self.may_deploy(setup, side, SpotId::at(spot))).count() as u32
        });
        let is_sound = |it: &Arrival| {
            it.at.is_finite() && it.facing.is_finite() && it.units.end <= setup.armies[it.side].units.len()
        };
        let before = &setup.before;
        let is_aimless = matches!(before.objective, Some(Objective::Wreck { engine, gate })
            if engine.index() >= before.fixtures.len() || !gate.is_finite());
        let is_aimless = is_aimless || before.burglary.as_ref().is_some_and(|plan| !plan.is_sound());
        if is_aimless || !before.fixtures.iter().all(Fixture::is_sound) || !before.arrivals.iter().all(is_sound) {
            return Err(Fault::new(
                "a fixture, an objective or an arrival has no such place, size or units",
                "restore the file from a copy",
            ));
        }
        for side in Side::BOTH {
            // On a table, those who have no room come on later.
            let most = if self.table.is_some() { MOST_ON_A_TABLE } else { (room[side] * 3 / 4).min(MOST_FIGURES) };
            let men = setup.armies[side].heads();
            if men == 0 {
                return Err(Fault::new(format!("the {side} has no men"), "give an army of 1 man or more"));
            } else if men > most {
                return Err(Fault::new(
                    format!("the {side} has {men} men, and there is room here for {most}"),
                    "give a smaller army, or a larger castle or more open ground",
                ));
            }
        }
        Ok(())
    }

    #[inline]
    pub fn may_deploy(&self, setup: &Setup, side: Side, spot: SpotId) -> bool {
        match &self.table {
            Some(table) => table.zones[side].binary_search(&spot).is_ok(),
            None if let (Some(plan), Side::Attacker) = (&setup.before.burglary, side) => {
                self.field.spots().get(spot.index()).is_some_and(|spot| plan.way_at(spot).is_some())
            }
            None => self.zones.admit(setup, side, spot),
        }
    }

    /// Whether it is where an attacker who holds nothing of the castle forms up.
    pub fn is_beyond_bowshot(&self, spot: SpotId) -> bool {
        self.zones.is_ground_of(Side::Attacker, spot)
    }

    /// Whether a spot is in a gate's passage or a barbican's court. It belongs to the ward, but a man there is not yet in.
    pub fn is_in_gateway(&self, spot: SpotId) -> bool {
        let spot = self.field.spot(spot);
        let piece = spot.piece.zip(self.castle()).map(|(piece, castle)| &castle.piece(piece).kind);
        matches!(piece, Some(PieceKind::Gate(_) | PieceKind::Barbican { .. }))
            && spot.floor_kind().is_none_or(is_roadway)
    }

    #[inline]
    pub(crate) fn takes_bulk(&self, lane: LaneId) -> bool {
        self.roomy[lane.index()]
    }

    /// Whether a door closes a ward or the keep, so that it is worth going a long way round.
    pub fn is_barrier(&self, door: PartId) -> bool {
        let part = self.part(door);
        let guards_keep = |castle: &Castle| matches!(castle.piece(part.piece).kind, PieceKind::Keep { .. });
        part.door().is_some_and(|door| {
            door.kind != DoorKind::Door || (door.way.ends[0] == End::Ground && self.castle().is_some_and(guards_keep))
        })
    }

    /// What a man must roll to harm a part with his axe. None if no axe can.
    pub fn hack_score(&self, part: PartId) -> Option<u8> {
        let (part, battle_rules) = (self.part(part), &self.battle_rules);
        match (part.door().map(|door| door.kind), part.material) {
            (Some(DoorKind::Portcullis | DoorKind::Bars), _) => Some(battle_rules.hack_iron),
            (Some(DoorKind::Door), _) => Some(battle_rules.hack_door),
            (Some(DoorKind::Gate), _) | (None, Material::Timber) => Some(battle_rules.hack_gate),
            (None, _) => None,
        }
    }

    /// The men who can hack at a part in one turn.
    pub fn room_to_hack(&self, part: PartId) -> u32 {
        self.lane_of(part).map_or(1, |lane| self.field.lane(lane).files.len() as u32) * self.battle_rules.hack_men
    }

    /// Whether there is water or a cliff behind a ladder's foot, so that it must stand too steeply.
    pub fn is_on_a_ledge(&self, id: FootholdId) -> bool {
        let foothold = self.field.foothold(id);
        let is_on_a_rock = self.castle().is_some_and(|castle| castle.facts.rock_levels > 0);
        foothold.causeway.is_some() || (is_on_a_rock && self.field.spot(foothold.foot).ward.is_none())
    }

    /// The lane that a door bars, or the breach that a wall would leave.
    pub fn lane_of(&self, part: PartId) -> Option<LaneId> {
        *self.lanes_of.get(part.index())?
    }

    pub(crate) fn lanes_needing(&self, part: PartId) -> &[LaneId] {
        &self.lanes_needing[part.index()]
    }

    /// The lanes of every gate and portcullis, and of every breach that could be made.
    pub fn openings(&self) -> &[LaneId] {
        &self.openings
    }

    /// The keep's ground floor, where the garrison makes its last stand.
    pub fn refuge(&self) -> Option<SpotId> {
        self.keep.map(|keep| keep.ground_floor)
    }

    /// The top of the first stair up from there.
    pub fn keep_stairhead(&self) -> Option<SpotId> {
        self.keep?.stairhead
    }

    pub fn keep_top(&self) -> Option<SpotId> {
        self.keep.map(|keep| keep.top)
    }

    pub fn is_in_keep(&self, spot: SpotId) -> bool {
        self.keep.is_some_and(|keep| self.field.spot(spot).piece == Some(keep.piece))
    }

    /// The name of the nearest thing that has one.
    pub fn landmark_near(&self, spot: SpotId) -> Option<&str> {
        self.castle()?.name_near(self.field.spot(spot).at)
    }

    /// The foothold whose rungs this spot is on.
    #[inline]
    pub fn foothold_under(&self, spot: SpotId) -> Option<FootholdId> {
        let Footing::Lane(lane) = self.field.spot(spot).footing else { return None };
        if let LaneKind::Climb(foothold) = self.field.lane(lane).kind { Some(foothold) } else { None }
    }
}

fn is_roadway(kind: FloorKind) -> bool {
    matches!(kind, FloorKind::Passage | FloorKind::KillingPassage | FloorKind::Court)
}

fn is_roomy(site: &Site, field: &Field, id: LaneId) -> bool {
    let lane = field.lane(id);
    let is_road = |part: &PartId| site.parts()[part.index()].floor().is_none_or(|floor| is_roadway(floor.kind));
    match lane.kind {
        LaneKind::OpenGround | LaneKind::Drawbridge { .. } | LaneKind::Causeway | LaneKind::Breach(_) => true,
        LaneKind::Floor | LaneKind::Doorway => lane.needs.iter().all(is_road),
        kind => kind.is_gate(),
    }
}
