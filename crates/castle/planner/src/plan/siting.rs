//! Finding the ground for a plan, and settling what it leaves to the seed.

use std::sync::Arc;

use escalade_castle::{Castle, Moat, RoadKind, Wealth};
use escalade_terrain::{Country, DVec2, Ground, Land};
use escalade_tradition::Tradition;
use strum::VariantArray;

use super::lay::{self, Footing};
use super::{Built, Fabric, Fill, Kind, Plan, Problem, Problems, carry, limits};
use crate::attempts::with_parts;
use crate::choices;
use crate::shapes::{self, span};
use crate::{Brief, earth};

/// Builds a plan at a place in the land, or else on the best site that it fits. The brief's pins override the plan's.
///
/// With no `land`, it is built on the ground that it carries.
pub fn build(plan: &Plan, brief: &Brief, land: Option<&Land>, at: Option<DVec2>) -> Result<Castle, Problems> {
    Problems::check(limits::of_the_whole(plan))?;
    Problems::check(plan.idle_pins(brief))?;
    let mut old = plan.built.clone();
    if let Some(old) = old.as_mut().filter(|_| brief.road_bearing.is_some()) {
        old.roads.retain(|road| road.kind != RoadKind::Approach);
    }
    let old = old.as_deref();
    let spoilt = |fault: escalade_base::Fault| Problem::new(format!("[built] is spoilt: {}", fault.cause), "delete it");
    old.map_or(Ok(()), Built::check).map_err(spoilt)?;
    let plan = &plan.clone().with_ids(old);
    let brief = &plan.pins(brief)?;
    let on = |ground: Ground, is_cleared: bool| {
        let old = old.filter(|old| old.stood_on(&ground));
        let castle = with_parts(lay::castle(plan, brief, Footing { ground, old, is_cleared })?);
        old.map_or(Ok(()), |_| castle.check()).map_err(spoilt)?;
        Ok::<_, Problems>(castle)
    };
    let Some(land) = land else {
        let ground = old.and_then(|old| old.ground.clone());
        let ground = ground.map(|ground| Ground { climate: plan.climate.unwrap_or(ground.climate), ..ground });
        return on(ground.ok_or_else(|| Problem::new("the plan has no ground", "name one"))?, true);
    };
    if plan.wards.is_empty() && plan.pieces.is_empty() && !plan.fill.is_empty() {
        return Ok(at.map_or_else(|| crate::build_best(land, brief), |at| crate::build(land, at, brief))?);
    }
    let (radius_m, reach_m) = plan.extent_m(brief);
    let reach_m = old.and_then(|old| old.patch_m).unwrap_or(reach_m);
    if let Some(at) = at {
        land.site_at(at)?;
        return on(land.ground_at(at, reach_m), false);
    }
    let sites = |share: f64| land.sites(radius_m * share, &brief.seed);
    let sites = sites(1.4).or_else(|_| sites(1.0)).or_else(|_| sites(0.7))?;
    let at = |site: &escalade_terrain::BuildingSite| on(land.ground_at(site.at, reach_m), false);
    at(&sites[0]).or_else(|problems| sites[1..].iter().find_map(|site| at(site).ok()).ok_or(problems))
}

/// Builds a changed plan of a castle on the same ground. Whatever the change does not touch stays as it is.
pub fn edit(old: &Castle, plan: &Plan) -> Result<Castle, Problems> {
    Problems::check(limits::of_the_whole(plan))?;
    let built = Built::of(old);
    let plan = &plan.clone().with_ids(Some(&built));
    let is_the_same = plan.tradition.as_ref().is_none_or(|name| *name == old.tradition.name);
    let brief = Brief {
        tradition: is_the_same.then(|| Tradition::of(&old.tradition)),
        ..Brief::new(old.seed.clone(), plan.name.as_deref().unwrap_or(&old.name).trim())
    };
    let ground = Ground { climate: plan.climate.unwrap_or(old.terrain.ground.climate), ..old.terrain.ground.clone() };
    let footing = Footing { ground, old: Some(&built), is_cleared: true };
    let mut castle = with_parts(lay::castle(plan, &plan.pins(&brief)?, footing)?);
    if is_the_same {
        castle.look = old.look.clone();
    }
    carry::over(old, &mut castle);
    escalade_scenery::carry_over(old, &mut castle);
    Ok(castle)
}

impl Plan {
    /// A castle's plan with all that is needed to build it again: its seed, its site, what followed from it, and its
    /// natural ground too unless a seed gives that.
    pub fn whole(castle: &Castle) -> Plan {
        let (ground, tradition) = (&castle.terrain.ground, Some(Tradition::of(&castle.tradition)));
        let brief = Brief { tradition, ..Brief::new(castle.seed.clone(), &castle.name) };
        let (plan, built) = (Plan::of(castle), Built::of(castle));
        let patches_m = plan.pins(&brief).map(|brief| [crate::reach_m(&brief).unwrap_or(0.0), plan.extent_m(&brief).1]);
        let on = |country: Country| {
            let land = Land::generate(country, &castle.seed).in_climate(ground.climate);
            land.site_at(ground.origin)
                .ok()
                .filter(|_| built.stood_on(&land.ground_at(ground.origin, built.reach_m)))?;
            let patches_m = patches_m.iter().flatten().filter(|&&patch_m| patch_m + 10.0 > built.reach_m);
            let mut plans = patches_m.map(|&patch_m| Plan {
                ground: Some(country),
                site: Some(ground.origin),
                built: Some(Box::new(Built { patch_m: Some(patch_m), ..built.clone() })),
                ..plan.clone()
            });
            plans.find(|plan| build(plan, &brief, Some(&land), plan.site).is_ok_and(|it| it.terrain.ground == *ground))
        };
        Country::VARIANTS.iter().copied().find_map(on).unwrap_or_else(|| Plan {
            built: Some(Box::new(Built { ground: Some(ground.clone()), ..built.clone() })),
            ..plan.clone()
        })
    }

    /// The brief's tradition, or else the one that the plan names, if it names one.
    pub fn tradition_under(&self, given: &Brief) -> escalade_base::Result<Option<Arc<Tradition>>> {
        let (None, Some(name)) = (&given.tradition, &self.tradition) else { return Ok(given.tradition.clone()) };
        let carried = self.built.as_ref().and_then(|built| built.tradition.as_ref()).filter(|it| it.name == *name);
        carried.map_or_else(|| Tradition::named(name), Tradition::open).map(Some).map_err(|fault| fault.at("tradition"))
    }

    /// The pins that the plan leaves nothing to do.
    fn idle_pins(&self, given: &Brief) -> Vec<Problem> {
        let lists = |kind| self.pieces.iter().any(|piece| piece.kind == kind);
        let adds = |fill, kind| self.fill.contains(&fill) && !lists(kind);
        let has_heights = !self.wards.is_empty() && self.wards.iter().all(|ward| ward.height.is_some());
        let pins = [
            (given.keep.is_some() && !adds(Fill::Keep, Kind::Keep), "the keep"),
            (given.wall_storeys.is_some() && has_heights, "the height of the walls"),
            (given.barbican.is_some() && !adds(Fill::Gates, Kind::Gate), "the barbican"),
        ];
        let idle = pins.into_iter().filter(|(is_idle, _)| *is_idle);
        idle.map(|(_, what)| Problem::new(format!("the plan settles {what}"), "leave out that pin, or change the plan"))
            .collect()
    }

    /// The brief, with the plan's pins where it has none.
    fn pins(&self, given: &Brief) -> Result<Brief, Problems> {
        let mut own = Brief::new(0, "");
        let unknown = self.style.iter().filter_map(|word| own.pin_style(word).err());
        Problems::check(unknown.map(|fault| fault.at("style").into()).collect())?;
        let is_ditched = matches!(given.moat, Some(Moat::Dry | Moat::Wet));
        let is_on_rock = given.rock_levels.is_some_and(|levels| levels > 0);
        Ok(Brief {
            tradition: self.tradition_under(given)?,
            voice: given.voice.or(self.voice),
            wealth: given.wealth.or(self.wealth),
            grand: given.grand.or(Some(self.grand && given.wealth.is_none_or(|wealth| wealth == Wealth::Richest))),
            keep: given.keep.or(self.keep),
            rock_levels: given.rock_levels.or(self.rock.filter(|_| !is_ditched)),
            moat: given.moat.or(self.moat.filter(|_| !is_on_rock)),
            roofed: given.roofed.or(own.roofed),
            corner_turrets: given.corner_turrets.or(own.corner_turrets),
            stair_turret: given.stair_turret.or(own.stair_turret),
            hoardings: given.hoardings.or(own.hoardings),
            spiral_stairs: given.spiral_stairs.or(own.spiral_stairs),
            vaults: given.vaults.or(own.vaults),
            barbican: given.barbican.or(own.barbican),
            wall_storeys: given.wall_storeys.or(self.walls),
            seat: given.seat || self.seat,
            ruin: given.ruin || self.ruin,
            town: given.town || self.town,
            borough: given.borough || self.borough,
            ..given.clone()
        })
    }

    /// As its size calls for. Only a castle that is walled with timber is taken for one of the poorest.
    pub(super) fn wealth_with(&self, brief: &Brief) -> Wealth {
        let corners = self.wards.iter().flat_map(|ward| &ward.corners).copied().filter(|corner| corner.is_finite());
        let corners: Vec<_> = corners.collect();
        let by_size = choices::wealth_for(if corners.len() > 2 { shapes::across_m(corners) } else { 0.0 });
        let is_timber = !self.wards.is_empty() && self.wards.iter().all(|ward| ward.material == Some(Fabric::Timber));
        let usual =
            if is_timber && brief.wall_storeys.is_none() { Wealth::Poorest } else { by_size.max(Wealth::Middling) };
        brief.wealth.unwrap_or(if brief.grand == Some(true) { Wealth::Richest } else { usual })
    }

    /// How far from the site its walls stand, and how much ground it needs.
    fn extent_m(&self, brief: &Brief) -> (f64, f64) {
        const LEAST_RADIUS_M: f64 = 25.0;
        const OUTWORKS_M: f64 = 30.0;
        let furthest_m = |points: Vec<DVec2>| span(points.iter().map(|point| point.length().min(750.0))).1;
        let corners = self.wards.iter().flat_map(|ward| &ward.corners).copied();
        let pieces = || self.pieces.iter().map(|piece| piece.at);
        let radius_m =
            furthest_m(corners.chain(pieces().filter(|_| self.wards.is_empty())).collect()).max(LEAST_RADIUS_M);
        let beyond_m =
            furthest_m(self.waters.iter().flat_map(|water| &water.corners).copied().chain(pieces()).collect());
        let rock_m = 15.0 * f64::from(brief.rock_levels.unwrap_or(0).min(choices::MOST_ROCK_LEVELS));
        let works_m = radius_m + OUTWORKS_M + self.moat_width.unwrap_or(0.0).clamp(0.0, 100.0) + rock_m;
        (radius_m, works_m.max(beyond_m) + earth::field_m(brief))
    }
}
