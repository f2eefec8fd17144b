//! Shooting.

use escalade_castle::FloorKind;
use escalade_navgraph::{INCH_M, Sight, SpotId};
use escalade_rules::{Band, Cover, Fighters, Kind, Missile, Place, Situation};
use smallvec::SmallVec;

use super::ladders::HEAD_M;
use super::situation::face_struck;
use super::{Blow, gather};
use crate::{Battle, Event, Ladder, Side, Unit, UnitId};

/// A man tries this many of the target's men for a clear shot.
const MARKS_TRIED: usize = 2;

/// What is the same for every man in one volley.
struct Volley<'u> {
    unit: &'u Unit,
    target: &'u Unit,
    missile: Missile,
    shooters: Fighters,
    struck: Fighters,
    /// The target's men who are not in close combat.
    marks: SmallVec<[SpotId; 20]>,
    /// The target has shown itself at its crenels and slits.
    exposed: bool,
}

impl Battle<'_> {
    pub(crate) fn missiles_left(&self, unit: &Unit) -> u32 {
        let has_stores =
            unit.side == Side::Defender && self.site.castle().is_some() && self.state.kind != crate::Kind::Sally;
        let stores = if has_stores { self.site.battle_rules.missile_stores } else { 1 };
        self.profile(unit)
            .shots
            .saturating_mul(stores)
            .saturating_mul(unit.mustered)
            .saturating_sub(unit.missiles_spent)
    }

    pub(crate) fn can_shoot(&self, unit: &Unit) -> bool {
        let Some(missile) = self.profile(unit).fighters.missile else { return false };
        let reloading = unit.last_turn.shot && self.site.rules.reload(missile) > 0;
        !unit.doings.acted && unit.doings.breaking.is_none() && !reloading && self.missiles_left(unit) > 0
    }

    pub(crate) fn has_shot_at(&self, unit: &Unit, target: &Unit) -> bool {
        self.draw(unit, target).is_some_and(|volley| self.shots(&volley, 1).next().is_some())
    }

    /// Whether one of a few men along the unit has a shot: a quick look, for a captain with many marks to choose from.
    pub(crate) fn has_fair_shot_at(&self, unit: &Unit, target: &Unit) -> bool {
        let every = unit.figures.len().div_ceil(3).max(1);
        self.draw(unit, target).is_some_and(|volley| self.shots(&volley, every).next().is_some())
    }

    pub(crate) fn volley(&self, unit: &Unit, target: &Unit) -> Vec<Blow> {
        let mut blows = Vec::new();
        if let Some(volley) = self.draw(unit, target) {
            for (ends, situation) in self.shots(&volley, 1).take(self.missiles_left(unit) as usize) {
                gather(&mut blows, unit.id, target.id, ends, &situation);
            }
            if self.site.rules.is_table_pace() {
                self.as_one_volley(&mut blows, &volley.marks);
            }
        }
        blows
    }

    pub(crate) fn shoot(&mut self, unit: UnitId, target: UnitId) {
        self.loose(unit, &self.volley(self.state.unit(unit), self.state.unit(target)));
    }

    pub(super) fn loose(&mut self, unit: UnitId, blows: &[Blow]) {
        let missiles = blows.iter().map(|blow| blow.situation.attacker.figures).sum();
        let point_blank = blows.iter().any(|blow| self.site.rules.is_point_blank(blow.situation.range));
        // Men who shoot into their own yard stay behind their battlements.
        let leans_out = |blow: &Blow| {
            self.site.field.lookout_toward(blow.from, blow.victims[0], |part| self.state.is_solid(part)).is_some()
        };
        self.emit(Event::Shot { unit, missiles, point_blank, exposed: blows.iter().any(leans_out) });
        blows.iter().for_each(|blow| self.strike(blow));
    }

    fn draw<'u>(&self, unit: &'u Unit, target: &'u Unit) -> Option<Volley<'u>> {
        let shooters = self.fighters(unit);
        let marks: SmallVec<_> =
            self.state.spots(target).filter(|&spot| !self.is_among_enemies(spot, target.side)).collect();
        // Each showing draws one reply: that of the next to shoot.
        let exposed = if self.state.first == target.side { target.doings.exposed } else { target.last_turn.exposed };
        let missile = shooters.missile.filter(|_| !marks.is_empty())?;
        Some(Volley { unit, target, missile, shooters, struck: self.fighters(target), marks, exposed })
    }

    /// Whether a shot at this man might as well hit the shooter's friends: he is fighting, or they are on a ladder
    /// just below him.
    fn is_among_enemies(&self, spot: SpotId, side: Side) -> bool {
        let field = &self.site.field;
        let is_climbed = |ladder: &Ladder| {
            field.spot(field.foothold(ladder.foothold).head).at.distance_squared(field.spot(spot).at) <= HEAD_M * HEAD_M
                && self.rungs(ladder.foothold).any(|rung| self.state.side_at(rung) == Some(side.other()))
        };
        self.touches_enemy(spot, side) || (!field.spot(spot).is_ground() && self.state.ladders.iter().any(is_climbed))
    }

    /// The shot of one man in `every` so many, if he has one: from where, at whom, and how.
    fn shots<'v>(
        &'v self,
        volley: &'v Volley<'_>,
        every: usize,
    ) -> impl Iterator<Item = ([SpotId; 2], Situation)> + 'v {
        let Volley { unit, target, marks, .. } = volley;
        let direct_men = (self.site.rules.direct_ranks(unit.formation) * unit.frontage) as usize;
        let toward_shooters = self.centre(unit) - self.centre(target);
        let is_trapped = |&spot: &SpotId| self.site.field.spot(spot).floor_kind() == Some(FloorKind::KillingPassage);
        let trapped: SmallVec<[SpotId; 8]> = marks.iter().copied().filter(is_trapped).collect();
        self.state.spots(unit).enumerate().step_by(every).filter_map(move |(index, from)| {
            if self.touches_enemy(from, unit.side) || self.site.foothold_under(from).is_some() {
                return None;
            }
            let over_friends = index >= direct_men && self.site.field.spot(from).is_ground();
            let mark = |nth: usize| marks[(index + nth * marks.len().div_ceil(MARKS_TRIED)) % marks.len()];
            // A slit shows only a few squares of a killing passage, so each man in it is tried, and first.
            let tried = trapped.iter().copied().chain((0..MARKS_TRIED.min(marks.len())).map(mark));
            let direct = tried.filter(|_| !over_friends).find_map(|at| Some((at, self.shot(volley, from, at, false)?)));
            let (at, mut situation) = direct.or_else(|| Some((mark(0), self.shot(volley, from, mark(0), true)?)))?;
            situation.side = face_struck(target, self.site.field.spot(at).is_ground(), toward_shooters);
            Some(([from, at], situation))
        })
    }

    fn shot(&self, volley: &Volley<'_>, from: SpotId, at: SpotId, indirect: bool) -> Option<Situation> {
        let (field, rules) = (&self.site.field, &self.site.rules);
        let (here, there) = (field.spot(from), field.spot(at));
        let inches = here.at.distance(there.at) / INCH_M;
        let band = rules.band(volley.missile, inches)?;
        let is_under_sky = here.is_under_sky() && there.is_under_sky();
        if indirect
            && (!is_under_sky || there.ward > here.ward || rules.is_point_blank(inches) || self.state.before.night)
        {
            return None;
        }
        let solid = |part| self.state.is_solid(part);
        let cover = field.lookout_toward(at, from, solid);
        if cover.is_some_and(|lookout| !volley.exposed || (lookout.slit && band != Band::Short)) {
            return None;
        }
        let from_slit = if indirect {
            cover.is_none().then_some(false)?
        } else {
            Some(self.sight(from, at)).filter(|&sight| sight != Sight::Blocked)? == Sight::FromSlit
        };
        let (mut shooter, mut struck) = (self.standing(volley.shooters, from), self.standing(volley.struck, at));
        if from_slit {
            shooter.place = Place::Slits;
        }
        if self.works_before(at, here.plan() - there.plan()) == Some(Cover::Breastworks) {
            struck.cover = Cover::Breastworks;
        }
        if let Some(lookout) = cover {
            struck.cover = Cover::Battlements;
            struck.place = if lookout.slit { Place::Slits } else { struck.place };
        }
        if shooter.place == Place::KillingPassage && struck.place == Place::Slits {
            return None;
        }
        Some(Situation {
            height: self.height(from, at),
            range: self.standard_range(volley.missile, band, inches),
            indirect,
            // A man at a crenel or slit shows for a moment only.
            fleeting: struck.retiring || cover.is_some(),
            ..Situation::new(Kind::Missile, shooter, struck)
        })
    }

    /// One range for all shots that the rules treat alike, so that they roll as one attack.
    fn standard_range(&self, missile: Missile, band: Band, inches: f64) -> f64 {
        let rules = &self.site.rules;
        match rules.is_point_blank(inches) {
            true if band == Band::Short => 0.0,
            true => inches,
            false => self.band_end(missile, band).max(inches),
        }
    }

    /// Just within the far end of a band, in inches.
    pub(super) fn band_end(&self, missile: Missile, band: Band) -> f64 {
        self.site.rules.range(missile) * f64::from(band as u8 + 1) / 3.0 - 1e-6
    }
}
