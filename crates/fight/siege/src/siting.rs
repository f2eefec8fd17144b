//! Where a new work goes, and what it can reach.

use escalade_battle::Side;
use escalade_castle::PartId;
use escalade_navgraph::LaneId;
use escalade_rules::Rule;

use crate::{Event, Refusal, Siege, Target, Work, WorkId, WorkKind};

impl<'a> Siege<'a> {
    /// Whether the besiegers can get at a wall that still matters.
    pub(crate) fn is_exposed(&self, target: &Target) -> bool {
        (target.behind..=target.line).contains(&self.state.lost_wards)
    }

    pub(crate) fn standing_target(&self, part: PartId) -> Result<&'a Target, Refusal> {
        let target = self.lines.target(part).filter(|target| self.is_exposed(target) && self.state.stands(part));
        target.ok_or(Refusal::OutOfReach)
    }

    /// A new work of the besiegers', with its place and its labour.
    pub(crate) fn laid_out(&self, kind: WorkKind, part: Option<PartId>) -> Result<Work, Refusal> {
        let days = kind.days(self.lines.rules());
        if !kind.is_engine() && kind != WorkKind::Mine {
            let afloat = (kind == WorkKind::Boom).then(|| self.lines.roadstead()).flatten();
            let at = afloat.unwrap_or_else(|| self.lines.yard(self.state.works.len()));
            return Ok(Work::new(kind, Side::Attacker, at, days));
        }
        let target = self.standing_target(part.ok_or(Refusal::OutOfReach)?)?;
        let (at, days) = if kind == WorkKind::Mine {
            let (start, pace) = self.lines.digging(target).ok_or(Refusal::Undiggable)?;
            (start, start.distance(target.at) / pace + days)
        } else {
            (self.lines.stand(kind, target, self.state.works.len()).ok_or(Refusal::OutOfReach)?, days)
        };
        Ok(Work { target: part, ..Work::new(kind, Side::Attacker, at, days) })
    }

    pub(crate) fn causeway(&self, lane: LaneId) -> Work {
        let field = &self.lines.site.field;
        let bank = field.lane(lane).mouths().next().map_or(self.lines.camp, |spot| field.spot(spot).plan());
        Work {
            lane: Some(lane),
            ..Work::new(WorkKind::Causeway, Side::Attacker, bank, self.number(Rule::CausewayDays))
        }
    }

    pub(crate) fn countermine(&self, mine: WorkId) -> Work {
        let target = self.state.work(mine).target;
        let at = target.and_then(|part| self.lines.target(part)).map_or(self.lines.camp, |wall| wall.at);
        // From vaults that are near the wall there is no shaft to sink.
        let days = self.number(Rule::CountermineDays) / if self.lines.has_vaults_by(at) { 3.0 } else { 1.0 };
        Work { target, ..Work::new(WorkKind::Countermine, Side::Defender, at, days) }
    }

    pub(crate) fn barricade(&self, breach: PartId) -> Result<Work, Refusal> {
        const WITHIN_M: f64 = 3.5;
        let is_open = |wall: &&Target| wall.part == breach && self.is_exposed(wall) && !self.state.stands(breach);
        let wall = self.lines.targets.iter().find(is_open).ok_or(Refusal::OutOfReach)?;
        let (at, days) = (wall.at - wall.outward * WITHIN_M, self.number(Rule::BarricadeDays));
        Ok(Work { target: Some(breach), ..Work::new(WorkKind::Barricade, Side::Defender, at, days) })
    }

    pub(crate) fn aimed(&self, engine: WorkId, part: PartId) -> Result<Event, Refusal> {
        let (work, target) = (self.state.work(engine), self.standing_target(part)?);
        let (at, idle_until) = match self.lines.bears_on(work.kind, work.at, target) {
            true => (work.at, work.idle_until),
            false => {
                let stand = self.lines.stand(work.kind, target, engine.index()).ok_or(Refusal::OutOfReach)?;
                ((stand * 10.0).round() / 10.0, self.state.day + self.number(Rule::EngineMove) as u32)
            }
        };
        Ok(Event::Aimed { engine, target: part, at, idle_until })
    }
}
