//! Drawing up for the assault: who carries what, and where each unit starts.

use escalade_battle::{Gait, Load, Order, Seat, Unit, UnitId, abreast};
use escalade_navgraph::{Foothold, INCH_M, SpotId};
use escalade_rules::{Formation, Role};
use escalade_terrain::DVec2;

use super::fronts::{self, Front};
use super::{Stormer, Task};
use crate::sense::{self, Near, least, order};

/// At most this share of the units stands off to shoot.
const COVERING: f64 = 0.3;
/// More ladders than this make the fronts wider, not more.
const MOST_LADDERS_SPREAD: usize = 16;
const RESERVE: f64 = 0.2;
/// Archers stand this far from the wall: within short range, and beyond stones.
const COVER_M: f64 = 26.0;
/// The ground that a unit takes up in camp, and the units in each row of it.
const PLOT_M: f64 = 10.0;
const ROW: usize = 7;

impl Stormer {
    pub(super) fn draw_up(&mut self, seat: &mut Seat<'_, '_>) {
        let (mut line, archers, others) = self.sort_out(seat);
        if seat.before().held_wards > 0 {
            return self.draw_up_within(seat, &line);
        }
        let Some(scout) = line.first().or(others.first()).copied() else { return };
        let (gear, camps) = (seat.gear(), fronts::camps(seat));
        let gate = self.gateway.map(|[outside, _]| outside);
        let gate_camp = gate.and_then(|gate| fronts::camp_for(seat, scout, &camps, gate)).or(camps.first().copied());
        let Some(gate_camp) = gate_camp else { return };
        let mut plots = Plots::default();

        if let Some(&unit) = line.last().filter(|_| gear.rams > 0 && (line.len() > 1 || gear.ladders == 0))
            && order!(seat, Order::Equip { unit, load: Load::Ram }, "the stoutest men take the ram")
        {
            line.pop();
            self.party(unit).task = Task::Ram;
            plots.deploy(seat, unit, gate_camp, format_args!("the ram goes up the road to the gate"));
        }

        self.man_towers(seat, &mut line, &camps, &mut plots);

        // Inner walls need ladders too.
        let has_inner_walls = seat.site().castle().is_some_and(|castle| castle.wards.len() > 1);
        let climbers = line.iter().filter(|&&unit| gait(seat, unit) == Some(Gait::Climbing)).count();
        let means = ((gear.ladders + gear.grapples) as usize + climbers).min(line.len());
        let first_wave = match (seat.before().lost_wards, has_inner_walls) {
            (1.., _) => 0,
            (0, false) => means,
            (0, true) if fronts::is_outer_wall_manned(seat) => means - means / 4,
            (0, true) => means.div_ceil(4),
        };
        let wanted = first_wave.div_ceil(self.ladders_a_front).min(MOST_LADDERS_SPREAD / self.ladders_a_front).max(1);
        let reach_m =
            if gear.grapples > 0 || climbers > 0 { f64::MAX } else { seat.site().battle_rules.ladder_reach_m };
        let fronts =
            fronts::choose(seat, scout, &camps, (first_wave, wanted.min(first_wave), reach_m), &mut self.stream);
        line.reverse();
        for front in &fronts {
            self.man_front(seat, front, &mut line, &mut plots);
        }

        if fronts::is_on_a_rock(seat) {
            self.form_a_column(seat, &fronts);
        }

        let camp = |nth: usize| fronts.get(nth % fronts.len().max(1)).map_or(gate_camp, |front| front.camp);
        for (nth, &unit) in archers.iter().enumerate() {
            let front = fronts.get(nth % fronts.len().max(1));
            let wall = front.map(|front| front.footholds[nth / fronts.len() % front.footholds.len()]);
            self.post_archers(seat, unit, wall, camp(nth));
            plots.deploy(seat, unit, camp(nth), format_args!("archers go in with each attack"));
        }
        let reserves = (line.len() as f64 * RESERVE).round() as usize;
        for (nth, &unit) in line.iter().enumerate() {
            let has_ladder = [Load::Ladder, Load::Grapple]
                .into_iter()
                .any(|load| order!(seat, Order::Equip { unit, load }, "a spare, for an inner wall or a second try"));
            self.party(unit).task = if nth < reserves || has_ladder { Task::Reserve } else { Task::Support };
            plots.deploy(seat, unit, camp(nth), format_args!("wait behind the first wave"));
        }
        for (nth, &unit) in others.iter().enumerate() {
            let camp = if gait(seat, unit) == Some(Gait::Bulky) { gate_camp } else { camp(nth) };
            plots.deploy(seat, unit, camp, format_args!("keep behind the attack"));
        }
    }

    /// In a ward that he holds there is only the gear to hand out. Men who are given no place form up in its yard.
    fn draw_up_within(&mut self, seat: &mut Seat<'_, '_>, line: &[UnitId]) {
        let has_walls = seat.site().castle().is_some_and(|it| it.wards.len() > seat.before().held_wards as usize);
        for &unit in line.iter().rev() {
            if order!(seat, Order::Equip { unit, load: Load::Ram }, "the stoutest men take the ram") {
                self.party(unit).task = Task::Ram;
            } else if has_walls {
                let take = |load| order!(seat, Order::Equip { unit, load }, "for the next wall");
                let _ = [Load::Ladder, Load::Grapple].into_iter().any(take);
            }
        }
    }

    /// Units of the line with the cheapest first, archers, and those who neither climb nor shoot.
    fn sort_out(&mut self, seat: &Seat<'_, '_>) -> (Vec<UnitId>, Vec<UnitId>, Vec<UnitId>) {
        let mut units: Vec<&Unit> = seat.own_units().collect();
        units.sort_by_key(|unit| {
            let listed = seat.profile(unit).listed;
            (!listed.expendable, listed.hero, listed.troop.weight as u8, unit.men() < 8)
        });
        let seniority = |unit: &&&Unit| {
            let senior = seat.senior_officer(unit);
            Role::OFFICERS.iter().position(|&role| Some(role) == senior).unwrap_or(usize::MAX)
        };
        let chief = units.iter().filter(|unit| seat.profile(unit).is_staff).min_by_key(seniority).map(|unit| unit.id);
        let most_archers = (units.len() as f64 * COVERING) as usize;
        let (mut line, mut archers, mut others) = (Vec::new(), Vec::new(), Vec::new());
        for unit in &units {
            let profile = seat.profile(unit);
            let has_bow = profile.fighters.missile.is_some_and(|m| seat.site().rules.range(m) * INCH_M > 2.0 * COVER_M);
            if profile.is_staff
                || profile.gait == Gait::Bulky
                || profile.listed.police
                || profile.listed.troop.traits.flight.is_some()
            {
                let is_chief = Some(unit.id) == chief && units.len() > 1;
                self.party(unit.id).task = if is_chief { Task::Direct } else { Task::Reserve };
                others.push(unit.id);
            } else if has_bow && archers.len() < most_archers {
                archers.push(unit.id);
            } else {
                line.push(unit.id);
            }
        }
        (line, archers, others)
    }

    /// A ramp passes only so many men a turn. Those with furthest to go start first, so that all arrive together.
    fn form_a_column(&mut self, seat: &mut Seat<'_, '_>, fronts: &[Front]) {
        const MEN_A_TURN: u32 = 20;
        let mut parties = Vec::new();
        for me in sense::own(seat) {
            let is_his = |foothold: &&Foothold| self.parties[me.id.index()].task == Task::Scale(foothold.id);
            if let Some(foothold) = fronts.iter().flat_map(|front| &front.footholds).find(is_his) {
                parties.push((std::cmp::Reverse(seat.distance(me.id, me.spot, foothold.foot)), me.id, me.men));
            }
        }
        parties.sort();
        let mut ahead = 0;
        for (_, unit, men) in parties {
            self.party(unit).starts = ahead / MEN_A_TURN;
            ahead += men;
        }
    }

    /// A tower goes to the weakest wall that it can be rolled to.
    fn man_towers(&mut self, seat: &mut Seat<'_, '_>, line: &mut Vec<UnitId>, camps: &[SpotId], plots: &mut Plots) {
        let site = seat.site();
        while let Some(&unit) = line.last().filter(|_| seat.gear().towers > 0) {
            let towers = seat.gear().towers as usize;
            if !order!(seat, Order::Equip { unit, load: Load::Tower }, "good men, to be first out of the tower") {
                return;
            }
            line.pop();
            let fronts =
                fronts::choose(seat, unit, camps, (towers, towers, site.battle_rules.ladder_reach_m), &mut self.stream);
            let is_free =
                |front: &&Front| self.parties.iter().all(|party| party.task != Task::Scale(front.footholds[0].id));
            let Some(front) = fronts.iter().find(is_free) else {
                return plots.deploy(seat, unit, camps[0], format_args!("the tower has no way to the wall"));
            };
            let wall = front.footholds[0];
            self.party(unit).task = Task::Scale(wall.id);
            plots.deploy(seat, unit, front.camp, format_args!("the tower can reach {}", Near(site, wall.head)));
        }
    }

    fn man_front(&mut self, seat: &mut Seat<'_, '_>, front: &Front, line: &mut Vec<UnitId>, plots: &mut Plots) {
        let site = seat.site();
        let mut footholds = front.footholds.clone();
        // Parties start in the order of their ladders along the wall, so that they do not cross.
        let along = front.footholds[0].outward.perp();
        let offset = |spot| (site.field.spot(spot).plan() - site.field.spot(front.footholds[0].foot).plan()).dot(along);
        footholds.sort_by(|a, b| offset(a.foot).abs().total_cmp(&offset(b.foot).abs()));
        for foothold in footholds {
            let Some(&unit) = line.last() else { return };
            let reaches = foothold.height_m <= site.battle_rules.ladder_reach_m;
            let is_equipped = gait(seat, unit) == Some(Gait::Climbing)
                || (reaches && order!(seat, Order::Equip { unit, load: Load::Ladder }, "the first wave takes ladders"))
                || order!(seat, Order::Equip { unit, load: Load::Grapple }, "a grapple, where no ladder is to be had");
            if is_equipped {
                line.pop();
                self.party(unit).task = Task::Scale(foothold.id);
                let why = format_args!("the wall by {} is {:.0} m high", Near(site, foothold.head), foothold.height_m);
                let before =
                    site.field.spot(foothold.foot).plan() + foothold.outward * (site.battle_rules.from_walls_m + 3.0);
                let is_by_camp = before.distance(site.field.spot(front.camp).plan()) < 6.0 * PLOT_M
                    && site.field.share_ground(site.field.square_at(before), front.camp);
                if !(is_by_camp && sense::deploy_near(seat, unit, [before], -foothold.outward, why)) {
                    plots.deploy(seat, unit, front.camp, why);
                }
            }
        }
    }

    /// They face this wall, or else the gate.
    fn post_archers(&mut self, seat: &mut Seat<'_, '_>, unit: UnitId, wall: Option<Foothold>, camp: SpotId) {
        let field = &seat.site().field;
        let Some(mark) = wall.map(|wall| wall.foot).or(self.gateway.map(|[outside, _]| outside)) else { return };
        let mark = field.spot(mark).plan();
        let out = wall.map_or((field.spot(camp).plan() - mark).normalize_or_zero(), |wall| wall.outward);
        let stands = |spot| field.share_ground(spot, camp) && field.spot(spot).ward.is_none();
        if let Some(stand) = field.nearest_ground(mark + out * COVER_M, COVER_M, stands) {
            self.party(unit).task = Task::Cover(stand);
            let frontage = seat.unit(unit).map_or(1, |unit| unit.men().div_ceil(2));
            let form = Order::Form { unit, formation: Formation::Loose, frontage };
            let _ = order!(seat, form, "two ranks, so that all can aim");
            let _ =
                order!(seat, Order::Equip { unit, load: Load::Mantelets }, "screens, to shoot from under the walls");
        }
    }
}

fn gait(seat: &Seat<'_, '_>, unit: UnitId) -> Option<Gait> {
    seat.unit(unit).map(|unit| seat.profile(unit).gait)
}

/// How many units have been put in each camp.
#[derive(Default)]
struct Plots(Vec<(SpotId, usize)>);

impl Plots {
    /// Fills a camp row by row, away from the castle.
    fn deploy(&mut self, seat: &mut Seat<'_, '_>, unit: UnitId, camp: SpotId, why: std::fmt::Arguments<'_>) {
        const PLOTS_TRIED: usize = 40;
        let (site, field) = (seat.site(), &seat.site().field);
        let middle = field.spot(camp).plan();
        let walls =
            site.castle().into_iter().flat_map(|castle| &castle.wards).map(|w| w.outline.nearest_on_edge(middle));
        let facing =
            least(walls, |wall| wall.distance(middle)).map_or(DVec2::Y, |wall| (wall - middle).normalize_or(DVec2::Y));
        let index = self.0.iter().position(|&(other, _)| other == camp).unwrap_or_else(|| {
            self.0.push((camp, 0));
            self.0.len() - 1
        });
        let used = &mut self.0[index].1;
        let plots = std::iter::repeat_with(|| {
            *used += 1;
            let (row, place) = ((*used - 1) / ROW, (*used - 1) % ROW);
            middle + (facing.perp() * abreast(place) - facing * (row as f64 + 0.9)) * PLOT_M
        });
        let plots = plots.take(PLOTS_TRIED).filter(|&plot| field.share_ground(field.square_at(plot), camp));
        sense::deploy_near(seat, unit, plots, facing, why);
    }
}
