//! The choices that do not depend on the ground. Each has its own stream, so pinning one moves no other.

use escalade_base::{Fault, Result, Stream};
use escalade_castle::{GateKind, KeepShape, Layout, Moat, STOREY_M, Style, TowerShape, Wealth};
use escalade_terrain::{Climate, Polygon};
use escalade_tradition::{Planning, Span, Tradition, wealths_for};

use crate::Brief;

pub const MOST_ROCK_LEVELS: u8 = 4;
pub const PALISADE_HEIGHT_M: f64 = 4.0;
const STANDARD_KEEP_M: f64 = 12.0;

#[derive(Clone, Debug)]
pub struct Choices {
    pub wealth: Wealth,
    pub grand: bool,
    pub layout: Layout,
    /// The least and greatest mean of the length and width of the rectangle round the walls.
    pub across_m: Span,
    pub ranges: usize,
    /// Its walls are a palisade.
    pub palisade: bool,
    /// Counting rings, and an enclosed pair's further wall.
    pub wards: usize,
    pub wall_height_m: f64,
    pub outer_gate: GateKind,
    pub barbican: bool,
    pub keep: KeepChoice,
    pub towers: TowerChoice,
    /// Steep ground may raise this, unless it was pinned.
    pub rock_levels: u8,
    /// What it has if it stands on no rock and beside no water.
    pub moat: Moat,
    pub style: Style,
    pub spiral_stairs: bool,
    pub vaults: bool,
    pub cellar: bool,
    /// The wall lines that a plan fixes, one for each ward. If there are none, the planner draws its own.
    pub outlines: Vec<Polygon>,
}

#[derive(Clone, Copy, Debug)]
pub struct KeepChoice {
    pub shape: KeepShape,
    pub in_wall: bool,
    pub size_m: f64,
    pub height_m: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct TowerChoice {
    pub at_turns: TowerShape,
    pub along_stretches: Option<TowerShape>,
    pub size_m: f64,
    /// Above the wall.
    pub rise_m: f64,
}

impl TowerChoice {
    /// How far a tower reaches from the turn that it stands on.
    pub fn reach_m(&self) -> f64 {
        self.size_m * if self.at_turns == TowerShape::Round { 0.5 } else { 0.65 }
    }
}

impl Choices {
    pub fn settle(brief: &Brief) -> Result<Choices> {
        check_pins(brief)?;
        let stream = brief.seed.stream("castle choices");
        let chance = |concern, share| stream.fork(concern).chance(share);
        let wealth = wealth(brief, stream.fork("wealth"))?;
        let (layout, wards) = layout(brief, wealth, stream.fork("layout"));
        let plan = &brief.tradition().plan;
        let is_poor = wealth == Wealth::Poorest;
        let barbican = brief.barbican.unwrap_or(!is_poor && chance("barbican", plan.barbican[wealth]));
        let palisade = is_poor && plan.palisade;
        let usual_storeys = *stream.fork("wall height").weighted(&plan.wall_storeys[wealth]);
        let wall_height_m = match is_poor {
            true if palisade => PALISADE_HEIGHT_M,
            true => 2.0 * STOREY_M,
            false => f64::from(brief.wall_storeys.unwrap_or(usual_storeys)) * STOREY_M,
        };
        let ditched = matches!(brief.moat, Some(Moat::Dry | Moat::Wet));
        let rock_levels = *stream.fork("rock").weighted(&plan.rock_levels);
        let moat = *stream.fork("moat").weighted(&plan.moats);
        let grand = wealth == Wealth::Richest && brief.grand.unwrap_or(chance("grand", 0.25));
        let choices = Choices {
            wealth,
            grand,
            layout,
            across_m: if grand { (225.0, 270.0) } else { plan.across_m[wealth] },
            ranges: plan.ranges[wealth].into(),
            palisade,
            wards,
            wall_height_m,
            outer_gate: match wealth {
                Wealth::Poorest if palisade => GateKind::Palisade,
                Wealth::Poorest => GateKind::Arch,
                Wealth::Middling if !barbican && chance("outer gate", plan.arch_gate) => GateKind::Arch,
                _ => GateKind::Gatehouse,
            },
            barbican,
            keep: keep(brief, wealth, wall_height_m, &stream.fork("keep")),
            towers: towers(plan, wealth, &stream.fork("towers")),
            rock_levels: brief.rock_levels.unwrap_or(if ditched { 0 } else { rock_levels }),
            moat: brief.moat.unwrap_or(moat),
            style: Style {
                roofed: brief.roofed.unwrap_or(chance("roofs", plan.roofs)),
                corner_turrets: brief.corner_turrets.unwrap_or(chance("corner turrets", plan.corner_turrets)),
                stair_turret: brief.stair_turret.unwrap_or(chance("stair turret", plan.stair_turret)),
                hoardings: brief.hoardings.unwrap_or(chance("hoardings", plan.hoardings[wealth])),
            },
            spiral_stairs: brief.spiral_stairs.unwrap_or(chance("stairs", plan.spiral_stairs[wealth])),
            vaults: brief.vaults.unwrap_or(chance("vaults", plan.vaults)),
            cellar: chance("cellar", plan.cellar),
            outlines: Vec::new(),
        };
        Ok(if brief.borough { choices.for_a_borough(brief) } else { choices })
    }

    /// A dry land has no water to spare for a moat, unless one is asked for or a river runs by.
    pub fn in_climate(self, brief: &Brief, climate: Climate) -> Choices {
        let dries = climate == Climate::Arid && brief.moat.is_none() && self.moat == Moat::Wet;
        Choices { moat: if dries { Moat::Dry } else { self.moat }, ..self }
    }

    /// Townsmen build a long, low wall, and leave the heights to lords.
    fn for_a_borough(self, brief: &Brief) -> Choices {
        let low = self.wealth != Wealth::Poorest && brief.wall_storeys.is_none();
        let wall_height_m = if low { 2.0 * STOREY_M } else { self.wall_height_m };
        let shape = brief.keep.unwrap_or(KeepShape::Square);
        let strong_house =
            KeepChoice { shape, in_wall: false, size_m: 0.9 * STANDARD_KEEP_M, height_m: 4.0 * STOREY_M };
        Choices {
            grand: false,
            layout: Layout::Single,
            across_m: by_wealth(self.wealth, [(105.0, 125.0), (120.0, 145.0), (135.0, 160.0), (150.0, 180.0)]),
            ranges: 0,
            wards: 1,
            wall_height_m,
            barbican: brief.barbican.unwrap_or(false),
            keep: if shape == KeepShape::Shell { self.keep } else { strong_house },
            rock_levels: brief.rock_levels.unwrap_or(0),
            ..self
        }
    }

    /// The shortest stretch that shows some wall between its two towers.
    pub fn least_stretch_m(&self) -> f64 {
        self.towers.size_m * 1.3 + by_wealth(self.wealth, [5.0, 8.0, 10.0, 10.0])
    }
}

pub fn by_wealth<T: Copy>(wealth: Wealth, values: [T; 4]) -> T {
    values[wealth as usize]
}

/// The least wealth that builds a castle this far across.
pub fn wealth_for(drawn_m: f64) -> Wealth {
    let mut wealths = <Wealth as strum::VariantArray>::VARIANTS.iter().copied();
    wealths.find(|&wealth| drawn_m <= Tradition::western().plan.across_m[wealth].1 + 10.0).unwrap_or(Wealth::Richest)
}

fn check_pins(brief: &Brief) -> Result<()> {
    let refuse = |cause: &str, remedy: &str| Err(Fault::new(cause, remedy));
    if let Some(levels) = brief.rock_levels.filter(|&levels| levels > MOST_ROCK_LEVELS) {
        return refuse(&format!("a rock cannot have {levels} levels"), "give 1 to 4 levels, or 0 for no rock");
    }
    if let Some(storeys) = brief.wall_storeys.filter(|storeys| !(2..=4).contains(storeys)) {
        return refuse(&format!("a curtain cannot be {storeys} storeys high"), "give 2, 3 or 4 storeys");
    }
    if let (Some(1..), Some(moat @ (Moat::Dry | Moat::Wet))) = (brief.rock_levels, brief.moat) {
        return refuse(&format!("a castle on a rock cannot have a {moat} moat"), "ask for rock 0, or for moat none");
    }
    if brief.road_bearing.is_some_and(|bearing| !bearing.is_finite()) {
        return refuse("the road's bearing is not a number", "give an angle, or leave the bearing out");
    }
    if brief.borough && (brief.layout.is_some_and(|layout| layout != Layout::Single) || brief.grand == Some(true)) {
        return refuse("a walled town has one ward, and is never grand", "leave out the layout and grandeur");
    }
    Ok(())
}

/// Each pin that only some wealths allow, in words, with those wealths.
fn demands(brief: &Brief) -> Vec<(String, &'static [Wealth])> {
    use Wealth::{Middling, Rich, Richest};
    const STONE: &[Wealth] = &[Middling, Rich, Richest];
    let layout = brief.layout.map(|layout| (format!("the {layout} layout"), wealths_for(layout)));
    let pins: [(bool, &str, &[Wealth]); 3] = [
        (brief.grand == Some(true), "a grand castle", &[Richest]),
        (brief.barbican == Some(true), "a barbican", STONE),
        (brief.wall_storeys.is_some(), "a curtain's height", STONE),
    ];
    let pinned = pins.into_iter().filter(|pin| pin.0).map(|(_, words, wealths)| (words.to_owned(), wealths));
    layout.into_iter().chain(pinned).collect()
}

fn wealth(brief: &Brief, mut stream: Stream) -> Result<Wealth> {
    use Wealth::{Middling, Poorest, Rich, Richest};
    let mut shares = vec![(Poorest, 3.0), (Middling, 4.0), (Rich, 3.0), (Richest, 2.0)];
    shares.retain(|&(wealth, _)| brief.wealth.is_none_or(|pinned| pinned == wealth));
    let mut before = brief.wealth.map(|wealth| format!("{wealth} wealth"));
    for (pin, allowed) in demands(brief) {
        shares.retain(|(wealth, _)| allowed.contains(wealth));
        if shares.is_empty() {
            let allowed: Vec<_> = allowed.iter().map(Wealth::to_string).collect();
            let cause = format!("{pin} does not go with {}", before.unwrap_or_default());
            return Err(Fault::new(cause, format!("leave one out: {pin} needs {} wealth", allowed.join(" or "))));
        }
        before.get_or_insert(pin);
    }
    // A king has the best that the other pins allow.
    if brief.seat && shares.iter().any(|(wealth, _)| *wealth >= Rich) {
        shares.retain(|(wealth, _)| *wealth >= Rich);
    }
    Ok(*stream.weighted(&shares))
}

fn layout(brief: &Brief, wealth: Wealth, mut stream: Stream) -> (Layout, usize) {
    use Layout::{Abreast, Chain, Enclosed, Rings, Single};
    let layout = brief.layout.unwrap_or(*stream.weighted(&brief.tradition().plan.layouts[wealth]));
    let wards = match layout {
        _ if wealth == Wealth::Richest => 3 + usize::from(stream.chance(0.35)),
        Single => 1,
        Chain | Abreast => 2,
        Enclosed | Rings => 3,
    };
    (layout, wards)
}

fn keep(brief: &Brief, wealth: Wealth, wall_height_m: f64, stream: &Stream) -> KeepChoice {
    let plan = &brief.tradition().plan;
    let shape = brief.keep.unwrap_or(*stream.fork("shape").weighted(&plan.keeps));
    let sized = |(low, high): Span| stream.fork("size").between(low, high);
    if shape == KeepShape::Shell {
        let size_m = sized(plan.shell_keep_m[wealth]);
        let storeys = (wall_height_m / STOREY_M).floor() + 1.0;
        return KeepChoice { shape, in_wall: false, size_m, height_m: storeys * STOREY_M };
    }
    let scale = if brief.seat { 1.3 } else { sized(plan.keep_scale[wealth]) };
    // Among the great towers of the rich, a keep must overtop them to be seen as one.
    let over_wall = if wealth >= Wealth::Rich { 2.0 } else { 1.0 };
    let storeys =
        (4.0 * scale).round().max(4.0).max(wall_height_m / STOREY_M + over_wall) + f64::from(plan.keep_storeys);
    let in_wall = stream.fork("in the wall").chance(plan.keep_in_wall);
    KeepChoice { shape, in_wall, size_m: STANDARD_KEEP_M * scale, height_m: storeys * STOREY_M }
}

fn towers(plan: &Planning, wealth: Wealth, stream: &Stream) -> TowerChoice {
    let is_poor = wealth == Wealth::Poorest;
    let is_round = !is_poor && stream.fork("round").chance(plan.round_towers);
    let at_turns = if is_round { TowerShape::Round } else { TowerShape::Square };
    let further =
        stream.fork("along").weighted(&plan.further_towers).map(|shape| if is_poor { at_turns } else { shape });
    let (low, high) = plan.tower_m[wealth];
    let size_m = stream.fork("size").between(low, high) + if is_round { 1.0 } else { 0.0 };
    TowerChoice { at_turns, along_stretches: further, size_m, rise_m: f64::from(plan.tower_storeys) * STOREY_M }
}
