//! The castles that are tried, and how a man gets about in them.

use std::borrow::Borrow;
use std::sync::LazyLock;

use escalade_base::{Result, Seed};
use escalade_castle::{Castle, PartId, Piece, Wealth};
use escalade_navgraph::{Field, Going, Lane, LaneKind, Search, SpotId, Tolls};
use escalade_planner::plan::{self, Plan, PlanWard, tidied};
use escalade_planner::{Brief, build_best};
use escalade_terrain::{Climate, Country, DVec2, Land, Polygon};
use escalade_tradition::{BUILT_IN, Tradition};
use strum::VariantArray;

/// Two of each wealth in each country.
const WESTERN_CASES: u64 = 48;
/// And then each tradition in each climate.
const QUICK_CASES: u64 = WESTERN_CASES + 12;

pub static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| (0..QUICK_CASES).filter_map(Case::nth).collect());

/// Returns what is wrong with one castle.
pub type Property = fn(&Case) -> Vec<String>;

pub struct Case {
    pub castle: Castle,
    pub field: Field,
}

impl Case {
    /// Wealths and countries come in turn, and some castles are seats, have towns or are drawn.
    pub fn nth(n: u64) -> Option<Case> {
        let castle = build(n, &brief(n)).inspect_err(|fault| eprintln!("seed {n} is skipped: {fault}")).ok()?;
        Some(Case { field: Field::of_castle(&castle, Going::EASY), castle })
    }

    /// Where the approach comes on to the field.
    pub fn road(&self) -> SpotId {
        let road = self.castle.approach();
        let on_field = |at_m: u32| {
            let (point, _) = escalade_terrain::geometry::along(&road.path, f64::from(at_m));
            self.field.nearest_ground(point, 1.5, |_| true)
        };
        (5..100).find_map(on_field).expect("the road crosses dry ground")
    }

    pub fn ground_by(&self, point: DVec2) -> SpotId {
        self.field.nearest_ground(point, 6.0, |_| true).expect("there is ground near")
    }

    /// For each spot, whether a man can get there from `start`.
    pub fn reach(&self, start: SpotId, open: impl Fn(&Lane) -> bool) -> Vec<bool> {
        let tolls = Tolls::new(&self.field, |_, lane| [open(lane).then_some(0); 2]);
        let mut reached = vec![false; self.field.spots().len()];
        Search::new(&self.field).run(&self.field, [start], &tolls, u16::MAX, |spot, _| {
            reached[spot.index()] = true;
            Some(0)
        });
        reached
    }
}

pub fn land(n: u64) -> Land {
    let countries = Country::VARIANTS.len() as u64;
    let land = Land::generate(Country::VARIANTS[(n / 4 % countries) as usize], &Seed::from(n));
    if n < WESTERN_CASES { land } else { land.in_climate(Climate::VARIANTS[(n % 3) as usize]) }
}

pub fn build(n: u64, brief: &Brief) -> Result<Castle> {
    if n % 11 != 10 || brief.seat {
        return build_best(&land(n), brief);
    }
    let ward = |line: Polygon| PlanWard { corners: line.points().to_vec(), ..PlanWard::default() };
    let plan = Plan { wards: tidied(vec![drawn(n)], 1.2).into_iter().map(ward).collect(), ..Plan::default() };
    Ok(plan::build(&plan, brief, Some(&land(n)), None)?)
}

pub fn brief(n: u64) -> Brief {
    let wealth = Wealth::VARIANTS[(n % 4) as usize];
    let seat = wealth == Wealth::Richest && n % 5 == 3;
    let (name, _) = BUILT_IN[(n / 3 + n / 12) as usize % BUILT_IN.len()];
    let tradition = (n >= WESTERN_CASES).then(|| Tradition::named(name).expect("it is built in"));
    Brief { wealth: Some(wealth), tradition, seat, town: n % 7 == 6, ..Brief::new(n, "Test") }
}

/// A wall line as a user might draw it: with bends both ways, and more of them than there is room for towers.
fn drawn(n: u64) -> Polygon {
    let mut stream = Seed::from(n).stream("drawn");
    let (corners, radius_m) = (stream.whole(8, 18), 35.0 + 8.0 * (n % 4) as f64);
    let way = |corner| DVec2::from_angle(std::f64::consts::TAU * f64::from(corner) / f64::from(corners));
    Polygon::new((0..corners).map(|corner| way(corner) * radius_m * stream.between(0.85, 1.1) * DVec2::new(1.4, 0.9)))
}

/// Whether a lane can be walked when these parts have fallen, and the doors that stand are all open or all shut.
pub fn passable(lane: &Lane, doors_open: bool, fallen: &[PartId]) -> bool {
    let open = match lane.kind {
        LaneKind::Door { part, .. } | LaneKind::Drawbridge { gate: part } => doors_open || fallen.contains(&part),
        LaneKind::Breach(wall) => fallen.contains(&wall),
        LaneKind::Climb(_) | LaneKind::Causeway => false,
        _ => true,
    };
    open && !lane.needs.iter().any(|part| fallen.contains(part))
}

pub fn named(piece: &Piece) -> String {
    let kind = format!("{:?}", piece.kind);
    let kind = kind.split([' ', '(']).next().unwrap_or_default();
    format!("{kind} {} {} at {:.0}", piece.id, piece.name.as_deref().unwrap_or_default(), piece.footprint.centroid())
}

/// Fails with the first complaints that each property has of each castle.
pub fn holds(cases: impl IntoIterator<Item = impl Borrow<Case>>, properties: &[Property]) {
    let (mut complaints, mut count) = (Vec::new(), 0);
    for case in cases {
        let case = case.borrow();
        let found = properties.iter().flat_map(|property| property(case).into_iter().take(2));
        complaints.extend(found.map(|complaint| format!("seed {}: {complaint}", case.castle.seed)));
        count += 1;
    }
    assert!(count > 0, "no castle was built");
    assert!(complaints.is_empty(), "in {count} castles:\n{}", complaints.join("\n"));
}

/// Declares a test of each property, over the quick cases.
macro_rules! quick {
    ($($property:ident),*) => {
        mod quick {
            $(#[test]
            fn $property() {
                crate::castles::holds(&*crate::castles::CASES, &[super::$property]);
            })*
        }
    };
}
pub(crate) use quick;

#[test]
fn every_quick_case_is_built() {
    assert_eq!(CASES.len() as u64, QUICK_CASES);
}
