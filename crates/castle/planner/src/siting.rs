//! Building in a land: finding a site, and naming another when the chosen one will not do.

use escalade_base::{Fault, Result};
use escalade_castle::{Castle, Wealth};
use escalade_terrain::{DVec2, Land};
use strum::VariantArray;

use crate::choices::Choices;
use crate::shapes::{compass, ranked};
use crate::{Brief, build_on, earth, plan_on};

/// How many other places are tried in full before giving up on naming one.
const MOST_OTHER_PLACES: usize = 24;

/// The wealth that the brief's pins and seed settle on.
pub fn wealth(brief: &Brief) -> Result<Wealth> {
    Ok(Choices::settle(brief)?.wealth)
}

/// About how far the castle's walls will stand from its middle.
pub fn radius_m(brief: &Brief) -> Result<f64> {
    let (least_m, most_m) = Choices::settle(brief)?.across_m;
    Ok(least_m.midpoint(most_m) / 2.0)
}

/// Builds at a place in the land. If nothing fits there, the fault names the nearest place found that works.
pub fn build(land: &Land, at: DVec2, brief: &Brief) -> Result<Castle> {
    let reach_m = reach_m(brief)?;
    land.site_at(at)?;
    build_on(land.ground_at(at, reach_m), brief).map_err(|fault| {
        let nearest = nearest_that_works(land, at, brief, reach_m).map(|site| format!("{:.0},{:.0}", site.x, site.y));
        let remedy = match &nearest {
            Some(site) => format!("the nearest site that works is {site}"),
            None => format!("no site near it works either: {}", fault.remedy),
        };
        Fault { remedy, ..fault }.suggest("at", nearest).at(format!("at {:.0},{:.0}", at.x, at.y))
    })
}

/// Builds on the best site that the castle fits. A wealth that is not pinned gives way where none does.
pub fn build_best(land: &Land, brief: &Brief) -> Result<Castle> {
    let wealth = wealth(brief)?;
    on_best_site(land, brief).or_else(|fault| {
        let lower = Wealth::VARIANTS.iter().rev().filter(|&&lower| lower < wealth && brief.wealth.is_none());
        let mut briefs = lower.map(|&lower| Brief { wealth: Some(lower), ..brief.clone() });
        briefs.find_map(|brief| on_best_site(land, &brief).ok()).ok_or(fault)
    })
}

fn on_best_site(land: &Land, brief: &Brief) -> Result<Castle> {
    let (radius_m, reach_m) = (radius_m(brief)?, reach_m(brief)?);
    // A plan can be made smaller than its wealth's usual size.
    let sites = land.sites(radius_m, &brief.seed).or_else(|_| land.sites(radius_m * 0.76, &brief.seed))?;
    let on = |at| build_on(land.ground_at(at, reach_m), brief);
    on(sites[0].at).or_else(|fault| sites[1..].iter().find_map(|site| on(site.at).ok()).ok_or(fault))
}

/// Enough ground for the longest plan, set off to one side, and the field about it.
pub fn reach_m(brief: &Brief) -> Result<f64> {
    Ok(2.0 * radius_m(brief)? + earth::field_m(brief) + 10.0)
}

fn nearest_that_works(land: &Land, at: DVec2, brief: &Brief, reach_m: f64) -> Option<DVec2> {
    let radius_m = radius_m(brief).ok()?;
    let roomy = |place: &DVec2| compass(8).all(|way| land.site_at(*place + way * radius_m * 0.5).is_ok());
    let around = [0.5, 1.0, 2.0, 4.0].into_iter().flat_map(|out| compass(8).map(move |way| at + way * out * radius_m));
    let near = around.filter(|&place| land.is_known(place)).filter(roomy).take(MOST_OTHER_PLACES / 2);
    let best = land.sites(radius_m, &brief.seed).unwrap_or_default().into_iter().map(|site| site.at);
    // Rounded first, so that the place is tried as the user will type it.
    let places = ranked(near.chain(best).map(DVec2::round), |place| place.distance(at));
    let works = |place: DVec2| land.site_at(place).is_ok() && plan_on(land.ground_at(place, reach_m), brief).is_ok();
    let mut site = places.into_iter().find(|&place| works(place))?;
    let mut failed = at;
    while site.distance(failed) > radius_m / 2.0 {
        let between = site.midpoint(failed).round();
        *if works(between) { &mut site } else { &mut failed } = between;
    }
    Some(site)
}
