//! The way for a unit's men to a goal: straight, by a route that all fights share, or by a search of its own.

use escalade_navgraph::{Field, INCH_M, Route, Search, SpotId, Tenths, Tolls, UNREACHED};
use escalade_terrain::{Bounds, DVec2};

use super::Spots;
use super::slope::{Form, Slope, Stretch};
use super::walker::Walker;
use crate::access::Scope;
use crate::{Battle, UnitId};

/// How far beyond this turn's move the exact distances reach. Past that, a shared route to a landmark serves.
const LOOK_AHEAD: Tenths = 60;
/// How far round the men who are a goal each finds his own best way to them. It reaches their landmark, but on wide ground.
const ABOUT_A_GOAL: Tenths = 60;
/// No spot is further than this from its landmark.
const FROM_LANDMARK: Tenths = 200;
/// Puts every spot that has only a shared route's distance behind all those with an exact one, and those that lead to a
/// detour behind all of that.
const AFAR: u32 = 2_000;
/// Men go round a friend who is already fighting, if there is a way round as short as this.
const ROUND_A_FRIEND: Tenths = 40;
/// A friend this near to the goal is in the front line.
const FRONT_LINE: Tenths = 20;

/// The distances to some goal spots.
pub struct Guide<'f> {
    field: &'f Field,
    near: Option<Box<Search>>,
    far: Far<'f>,
    /// The nearest goal.
    pub goal: DVec2,
}

enum Far<'f> {
    NoWay,
    Straight,
    Route(Route<'f>, Option<Detour>),
}

/// The wide ground about the men, searched again because there are obstacles on it.
struct Detour {
    search: Box<Search>,
    /// A spot of that ground.
    on: SpotId,
    /// Spots that it does not reach are beyond it if their distance is this or less, and otherwise lead to it.
    clear: Tenths,
}

impl Guide<'_> {
    /// What a spot's cost is read from, and what is added to that.
    #[inline(always)]
    fn far_stretch(&self, spot: SpotId) -> Option<(Form<'_>, u32)> {
        match &self.far {
            Far::NoWay => None,
            Far::Straight => Some((Form::Toward(self.goal, 1.0), AFAR)),
            Far::Route(route, detour) => {
                let searched = detour.as_ref().filter(|it| self.field.share_ground(spot, it.on));
                if let Some(it) = searched.filter(|it| it.search.distance(spot).is_some()) {
                    return Some((Form::Charted(it.search.distances()), AFAR));
                }
                let leg = route.leg(spot)?;
                let behind = if detour.as_ref().is_some_and(|it| leg.distance > it.clear) { AFAR } else { 0 };
                Some((Form::Charted(leg.distances), AFAR + behind + u32::from(leg.onward)))
            }
        }
    }
}

impl Slope for Guide<'_> {
    #[inline(always)]
    fn cost_to_goal(&self, spot: SpotId) -> Option<u32> {
        if let Some(exact) = self.near.as_ref().and_then(|near| near.distance(spot)) {
            return Some(exact.into());
        }
        self.far_stretch(spot).map(|(form, base)| Stretch::new(form, base).cost(self.field, spot))
    }

    #[inline]
    fn stretch(&self, spot: SpotId) -> Option<Stretch<'_>> {
        let near = self.near.as_ref().map(|near| near.distances());
        if let Some(near) = near.filter(|near| near.at(spot) != UNREACHED) {
            return Some(Stretch::new(Form::Charted(near), 0));
        }
        self.far_stretch(spot).map(|(form, base)| Stretch { form, base, until: near })
    }
}

impl<'a> Battle<'a> {
    /// A guide for some of a unit's men to the nearest of `goals`. Those that are `held` have men on them, to be
    /// surrounded.
    pub(super) fn guide(&mut self, walker: Walker, goals: &[SpotId], held: bool, from: &[SpotId]) -> Guide<'a> {
        let field = &self.site.field;
        let mut guide = Guide { field, near: None, far: Far::NoWay, goal: DVec2::ZERO };
        let Some(&middle) = from.get(from.len() / 2) else { return guide };
        let apart = |a: SpotId, b: SpotId| field.spot(a).at.distance_squared(field.spot(b).at);
        let Some(&goal) = goals.iter().min_by_key(|&&goal| apart(goal, middle).to_bits()) else { return guide };
        guide.goal = field.spot(goal).plan();
        let whole = self.extent(self.state.unit(walker.unit)).map_or(Bounds::EMPTY, |extent| extent.bounds);
        let men = whole.with(Bounds::of([field.spot(from[from.len() - 1]).plan()]));
        let (between, tolls) = (men.with(Bounds::of([guide.goal])), self.tolls_of(walker.unit, Scope::Everywhere));
        let is_straight = field.is_wide(goal)
            && field.squares().are_easy(between)
            && from.iter().all(|&spot| field.is_wide(spot))
            && tolls.hindered_in(field, between).next().is_none();
        // Men move about, so routes to their very spots would seldom be wanted twice.
        let is_exact = is_straight || (!held && field.has_own_route(goal));
        let (reach, off) = (walker.allowance.saturating_add(LOOK_AHEAD), crate::tenths(gap(men, guide.goal).length()));
        let reach_m = f64::from(reach) * INCH_M / 10.0;
        if !is_exact && field.is_wide(goal) && off < reach {
            guide.near = Some(self.search_near(walker, goals, (from, men), &tolls, [reach; 2]));
        } else if (held || goals.len() > 1) && off < walker.allowance.saturating_add(ABOUT_A_GOAL) {
            let reaches = [ABOUT_A_GOAL, off.saturating_add(ABOUT_A_GOAL)];
            guide.near = Some(self.search_near(walker, goals, (from, men), &tolls, reaches));
        }
        if is_straight {
            return Guide { far: Far::Straight, ..guide };
        }
        let is_lost = |search: &Search, spot: SpotId| search.distance(spot).is_none();
        let lost: Option<Spots> =
            guide.near.as_ref().map(|near| from.iter().copied().filter(|&spot| is_lost(near, spot)).collect());
        let lost = lost.as_deref().unwrap_or(from);
        let Some(route) = self.route(walker.unit, if is_exact { goal } else { field.landmark(goal) }, lost) else {
            return guide;
        };
        // Men who are at the landmark must know the way on from there.
        if !is_exact && lost.iter().any(|&spot| route.distance(spot).is_some_and(|far| far <= 10)) {
            self.searches.extend(guide.near.take());
            let reach = walker.allowance.saturating_add(FROM_LANDMARK);
            guide.near = Some(self.search_near(walker, goals, (from, men), &tolls, [reach; 2]));
        }
        let ahead = || [lost.first(), lost.last()].into_iter().flatten().flat_map(|&spot| route.ahead(spot, reach));
        let mut detour = None;
        if tolls.hindered_in(field, men.grown(reach_m)).next().is_some()
            && let Some(blocked) = ahead().find(|&spot| field.is_wide(spot) && tolls.on(spot) != Some(0))
        {
            let bounds = men.with(Bounds::of(ahead().map(|spot| field.spot(spot).plan())));
            let mut search = self.spare_search();
            let clear = route.detour(blocked, bounds, &tolls, &mut search);
            let serves = lost.iter().all(|&spot| !field.share_ground(spot, blocked) || !is_lost(&search, spot));
            match clear.filter(|_| serves) {
                Some(clear) => detour = Some(Detour { search, on: blocked, clear }),
                None => self.searches.push(search),
            }
        }
        Guide { far: Far::Route(route, detour), ..guide }
    }

    /// For men of a unit on `from`, to a goal or its landmark. None if none of them has a way.
    pub(crate) fn route(&mut self, unit: UnitId, goal: SpotId, from: &[SpotId]) -> Option<Route<'a>> {
        from.first()?;
        let field = &self.site.field;
        let is_within = |&spot: &SpotId| field.spot(spot).ward.is_some();
        let scope = if is_within(&goal) { Scope::WithinWalls } else { Scope::BeforeWalls };
        let mut route = |scope| field.route(goal, &self.tolls_of(unit, scope), from, &mut self.router);
        let on_one_side = from.iter().all(|spot| is_within(spot) == is_within(&goal)).then(|| route(scope)).flatten();
        on_one_side.filter(Route::serves_all).or_else(|| route(Scope::Everywhere))
    }

    fn spare_search(&mut self) -> Box<Search> {
        self.searches.pop().unwrap_or_else(|| Box::new(Search::new(&self.site.field)))
    }

    /// As far as `reach` from the goals, and only where a way of at most `enough` to the men could lie.
    fn search_near(
        &mut self,
        walker: Walker,
        goals: &[SpotId],
        (from, men): (&[SpotId], Bounds),
        tolls: &Tolls,
        [reach, mut enough]: [Tenths; 2],
    ) -> Box<Search> {
        // Nothing beyond the unit's hindmost man matters, but for a step or two to the side.
        let (mut unfound, is_whole_unit) =
            (from.len(), from.iter().copied().eq(self.state.spots(self.state.unit(walker.unit))));
        let (field, mut search) = (&self.site.field, self.spare_search());
        search.run(field, goals.iter().copied(), tolls, reach, |spot, distance| {
            // Nor does a spot from which the men could not be reached even as the crow flies.
            let at = field.spot(spot).plan();
            let left_m = f64::from(enough.checked_sub(distance)?.saturating_add(FRONT_LINE)) * (INCH_M / 10.0);
            if gap(men, at).length_squared() > left_m * left_m {
                return None;
            }
            let Some(figure) = self.state.occupant(spot).map(|figure| self.state.figure(figure)) else {
                return Some(0);
            };
            if figure.unit == walker.unit && (is_whole_unit || from.contains(&spot)) {
                unfound -= 1;
                enough = if unfound == 0 { enough.min(distance.saturating_add(FRONT_LINE)) } else { enough };
            }
            let is_fighting = figure.side == walker.side && (1..=FRONT_LINE).contains(&distance);
            Some(if is_fighting { ROUND_A_FRIEND } else { 0 })
        });
        search
    }

    pub(super) fn put_away(&mut self, guide: Guide<'_>) {
        self.searches.extend(guide.near);
        if let Far::Route(_, Some(detour)) = guide.far {
            self.searches.push(detour.search);
        }
    }
}

/// From the nearest point of a box to a point.
fn gap(bounds: Bounds, point: DVec2) -> DVec2 {
    point - point.max(bounds.min).min(bounds.max)
}
