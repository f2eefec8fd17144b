//! The first page: the view from the road, the castle at a glance, the map and the story.

use escalade_base::text::{capitalised, counted, listed};
use escalade_castle::{Form, GateKind, Guard, KeepShape, Layout, Material, Moat, Part, PieceKind, Wealth};
use escalade_lore::prose::{Compass, a, figures, spelt};
use escalade_lore::{NeighbourKind, Place};
use escalade_terrain::{Climate, WaterKind};

use super::links::anchor;
use super::{Gazetteer, fabric, sneaking};
use escalade_document::{Block, Picture, Text};

impl Gazetteer<'_> {
    pub(super) fn subtitle(&self) -> String {
        let (facts, lore) = (&self.castle.facts, self.lore);
        let kind = match facts.wealth {
            _ if !self.has_walls() => "tower house",
            Wealth::Poorest if self.has_palisade() => "timber fort",
            Wealth::Poorest => "small stone fort",
            Wealth::Middling if self.has_ramparts() => "stronghold of earth and timber",
            Wealth::Middling => "stone castle",
            Wealth::Rich => "strong castle",
            Wealth::Richest if facts.grand => "princely castle",
            Wealth::Richest => "great castle",
        };
        match lore.castellan() {
            None => format!("The ruin of {} in {}", a(kind), lore.realm),
            Some(lord) if facts.seat => {
                format!("The royal seat of {}, kept for {} by {}", lore.realm, lore.liege, lord.name)
            }
            Some(lord) => {
                format!("{} in {}, held for {} by {}", capitalised(&a(kind)), lore.realm, lore.liege, lord.name)
            }
        }
    }

    pub(super) fn overview(&self) -> Vec<Block> {
        let mut blocks = vec![Block::Quote(self.view_from_the_road().into()), Block::Glance(self.glance())];
        let plan = self.maps.map(|options| escalade_map::plan(self.castle, options));
        let plan = plan.map(|plan| Block::Figure(Picture::svg(format!("The plan of {}", self.castle.name), &plan.svg)));
        blocks.extend(plan.map(|plan| Block::section("map", "Map", vec![plan])));
        blocks
    }

    fn view_from_the_road(&self) -> String {
        let (castle, facts) = (self.castle, &self.castle.facts);
        let (gate, keep) = (castle.entrance(), castle.refuge());
        let road = match (facts.ruin, facts.town) {
            (true, _) => "What is left of the road comes",
            (_, true) => "The road comes through the town",
            _ => "The road comes",
        };
        let mut told = vec![format!(
            "{road} from the {}, and there is {}, {}.",
            Compass::of_road(castle),
            castle.name,
            self.site()
        )];
        told.extend(self.has_walls().then(|| self.walls()));
        let shape = match keep.kind {
            PieceKind::Keep { shape: KeepShape::Shell, .. } => "the ring of a shell keep",
            PieceKind::Keep { shape: KeepShape::Round, .. } => "a round keep",
            PieceKind::Keep { .. } => "a square keep",
            PieceKind::Tower { .. } => "the greatest of its towers",
            PieceKind::Gate(_) => "the top of the gate",
            _ => "the roof of the hall",
        };
        let crown = if facts.ruin {
            "open to the sky and loud with jackdaws".into()
        } else {
            format!("with a banner of {}", self.lore.arms.colours())
        };
        let stands = match (self.has_walls(), facts.ruin) {
            (true, true) => "Beyond stands the stump of",
            (true, false) => "Beyond rises",
            (false, true) => "No wall guards the stump of",
            (false, false) => "With no wall about it rises",
        };
        told.push(format!("{stands} {shape}, {crown}."));
        let others = castle.pieces.iter().filter(|it| matches!(it.kind, PieceKind::Keep { .. }) && it.id != keep.id);
        let others: Vec<String> = others.map(|piece| Place::Piece(piece.id).name(castle)).collect();
        told.extend((!others.is_empty()).then(|| format!("It shares the sky with {}.", listed(&others))));
        let has_barbican = castle
            .pieces
            .iter()
            .any(|piece| matches!(piece.kind, PieceKind::Barbican { gatehouse, .. } if gatehouse == gate.0.id));
        let entrance = match castle.main_gate().map(|(_, gate)| gate.kind) {
            Some(GateKind::Gatehouse) if has_barbican => {
                "the narrow mouth of a barbican, under the twin towers of the gatehouse"
            }
            Some(GateKind::Gatehouse) => "a gatehouse with twin towers",
            Some(GateKind::Arch) => "a single arch in the wall",
            Some(GateKind::Palisade) => "a gate of split logs",
            Some(GateKind::Postern) => "a narrow door in the wall",
            None => "its one stout door",
        };
        let way = match (facts.rock_levels, facts.moat) {
            (1.., _) => "climbs the rock by a ramp, in full view of the walls, to",
            (_, Moat::Wet) => "crosses the moat to",
            (_, Moat::Dry) => "crosses a dry ditch to",
            (_, Moat::None) => "runs straight up to",
        };
        told.push(format!("The way in {way} {entrance}."));
        told.join(" ")
    }

    fn site(&self) -> String {
        const BESIDE_M: f64 = 60.0;
        const RISE_M: f64 = 8.0;
        let castle = self.castle;
        let ground = &castle.terrain.ground;
        let keep = castle.refuge();
        let road_m = ground.height_at(castle.approach().path[0]);
        let stance = match (castle.facts.rock_levels, keep.base_m - road_m) {
            (1, _) => "on a sheer table of rock".to_owned(),
            (levels @ 2.., _) => format!("on a rock that rises in {} sheer steps", spelt(levels.into())),
            (_, rise @ RISE_M..) => format!("on a height some {:.0} m above the road", (rise / 5.0).round() * 5.0),
            _ => "on open ground".to_owned(),
        };
        let corners = || castle.wards.iter().flat_map(|ward| ward.outline.points());
        let water =
            ground.waters.iter().find(|water| corners().any(|&corner| water.shape.signed_distance(corner) < BESIDE_M));
        let stance = match ground.climate {
            Climate::Temperate => stance,
            Climate::Arid => format!("pale with dust, {stance}"),
            Climate::Boreal => format!("in cold country, {stance}"),
        };
        match water.map(|water| water.kind) {
            Some(WaterKind::River) => format!("{stance} beside a river"),
            Some(_) => format!("{stance} at the water's edge"),
            None => stance,
        }
    }

    fn walls(&self) -> String {
        let (castle, facts) = (self.castle, &self.castle.facts);
        let (towers, plural) = (spelt(self.towers()), if self.towers() == 1 { "" } else { "s" });
        let link = if self.towers() < 2 { "runs round it, with" } else { "links" };
        let is_timber = self.has_palisade();
        let wards = spelt(castle.wards.len() as u32);
        let walls = match facts.layout {
            Layout::Single if castle.wards[0].outline.edges().any(|side| castle.lies_open(side)) => {
                "Its wall does not go all the way round, and has".to_owned()
            }
            Layout::Single if !castle.unbuilt.is_empty() => {
                let walls = if is_timber || self.has_ramparts() { "stakes" } else { "battlements" };
                let guard = if castle.unbuilt[0].guarded_by == Guard::Water { "water" } else { "cliff" };
                format!("Its {walls} leave off where the {guard} guards it, and it has")
            }
            Layout::Single if is_timber => format!("A palisade of sharpened trunks {link}"),
            Layout::Single if self.has_ramparts() => format!("A turf rampart topped with stakes {link}"),
            Layout::Single => format!("One ring of battlements {link}"),
            Layout::Chain => format!("Its {wards} wards stand one behind another, with"),
            Layout::Abreast => "Its wards stand side by side, with".to_owned(),
            Layout::Rings => format!("Wall stands within wall, {wards} deep, with"),
            Layout::Enclosed => "An outer wall is thrown round two inner wards, with".to_owned(),
        };
        if facts.ruin {
            let walls = if is_timber { "palisade is grey and gapped" } else { "walls are gapped" };
            let remains =
                if self.towers() == 0 { "them".into() } else { format!("the remains of {towers} tower{plural}") };
            let decay = if castle.terrain.ground.climate == Climate::Arid {
                "sand has drifted against"
            } else {
                "grass grows on"
            };
            return format!("Its {walls} like an old jaw, and {decay} {remains}.");
        }
        let is_a_domed_tower =
            |part: &Part| fabric::is_dome(part) && matches!(castle.piece(part.piece).kind, PieceKind::Tower { .. });
        let roofs = match (self.towers(), facts.style.roofed) {
            (0, _) => "towers".to_owned(),
            (_, true) if castle.parts.iter().any(is_a_domed_tower) => format!("domed tower{plural}"),
            (1, true) => "tower under a pointed roof".to_owned(),
            (_, true) => "towers under pointed roofs".to_owned(),
            (_, false) => format!("open-topped tower{plural}"),
        };
        let hoardings = if facts.style.hoardings { ", and timber galleries hang out over the drop" } else { "" };
        format!("{walls} {towers} {roofs}{hoardings}.")
    }

    fn has_palisade(&self) -> bool {
        self.castle.pieces.iter().any(|piece| matches!(piece.kind, PieceKind::Palisade(_)))
    }

    fn has_ramparts(&self) -> bool {
        self.castle.parts.iter().any(|part| part.material == Material::Earth && matches!(part.form, Form::Wall(_)))
    }

    fn has_walls(&self) -> bool {
        self.castle.wards.iter().any(|ward| self.castle.has_wall(ward.id))
    }

    fn towers(&self) -> u32 {
        self.castle.pieces.iter().filter(|piece| matches!(piece.kind, PieceKind::Tower { .. })).count() as u32
    }

    fn glance(&self) -> Vec<(&'static str, Text)> {
        let (castle, lore) = (self.castle, self.lore);
        let mut facts = Vec::new();
        if let Some(lord) = lore.castellan() {
            let (label, called) =
                lord.called.as_ref().map_or(("Castellan", String::new()), |it| ("Held by", format!(", {it}")));
            facts.push((label, Text::strong(&lord.name) + format!("{called}, aged {}. {}", lord.age, lord.manner)));
        }
        facts.push((lore.arms.called(), Text::emphasis(lore.arms.blazon())));
        if self.shows_people() {
            let army = &lore.garrison.army;
            let mut kinds: Vec<&str> = lore.garrison.army.units.iter().map(|unit| &unit.troop.name[..]).collect();
            kinds.sort_unstable();
            kinds.dedup();
            let kinds = if kinds.len() > 1 { format!(": {}", listed(&kinds)) } else { String::new() };
            let roster = format!("{} in all{kinds}", figures(army.heads()));
            facts.push(match castle.facts.ruin {
                true => ("Held by", format!("{}, {roster}", army.name).into()),
                false => ("Garrison", roster.into()),
            });
        }
        if self.secrets.is_some() && !castle.facts.ruin {
            let stores = &lore.stores;
            let water = if stores.wells > 0 {
                counted(stores.wells, "well", "wells")
            } else {
                format!("water for {} days", stores.days_of_water())
            };
            facts.push((
                "Stores",
                format!("Food for {} days, {water} and {} missiles", stores.days_of_food(), figures(stores.missiles))
                    .into(),
            ));
        }
        let size = castle.walled_bounds().size();
        let walled = castle.wards.iter().filter(|ward| castle.has_wall(ward.id)).count();
        let wards = if walled == 0 { "no wall".to_owned() } else { counted(walled as u32, "ward", "wards") };
        let extent = format!("{:.0} × {:.0} m; {wards}", size.x, size.y);
        facts.push(("Size", format!("{extent}, {}", counted(self.towers(), "tower", "towers")).into()));
        let mut offered: Vec<Text> = Vec::new();
        for entry in castle.key() {
            let tabs = self.service_titles(entry.piece);
            if !tabs.is_empty() {
                offered.push(Text::link(anchor(entry.piece.id), format!("{}\u{a0}({})", listed(&tabs), entry.number)));
            }
        }
        if !offered.is_empty() && !castle.facts.ruin {
            facts.push(("Services", Text::joined(offered, "; ")));
        }
        if let Some(secrets) = self.secrets {
            let ways = secrets.ways_in.iter().enumerate().map(|(place, way)| sneaking::link(place, way));
            facts.push(("Ways in", Text::joined(ways, "; ")));
            let silver = format!("{} silver, in ", figures(secrets.treasure.silver));
            facts.push(("Treasure", Text::from(silver) + self.place(secrets.treasure.place)));
        }
        facts
    }

    pub(super) fn story(&self) -> Block {
        let lore = self.lore;
        let mut blocks = vec![
            Block::Paragraph(self.told(&lore.history)),
            Block::Paragraph(Text::strong("What people say.") + " " + self.told(&lore.rumour.said)),
        ];
        blocks.extend(self.secret("The truth", &lore.rumour.secret));
        let neighbours = lore.neighbours.iter().map(|neighbour| {
            let lord = neighbour.lord.as_ref().map(|lord| format!(", held by {lord}")).unwrap_or_default();
            let what = match neighbour.kind {
                NeighbourKind::Town => "A market town",
                NeighbourKind::Village => "A village",
                NeighbourKind::Friend => "A castle of the same realm",
                NeighbourKind::Foe => "An enemy's castle",
            };
            let way = match neighbour.km {
                0 => "At the gate".to_owned(),
                km => format!("{km} km {}", neighbour.bearing),
            };
            [Text::strong(&neighbour.name), format!("{what}{lord}").into(), way.into()]
        });
        blocks.push(Block::table(["Neighbour", "What", "Where"], neighbours));
        Block::section("story", "Story", blocks)
    }
}
