//! A castle as a fight has left it, or as it stood on one day of a siege.

use escalade_base::{Fault, Result};
use escalade_battle::Side;
use escalade_castle::Castle;
use escalade_game::Record;
use escalade_lore::Lore;
use escalade_scenery::{Siege, besiege, scar};
use escalade_siege::{State, Work, WorkKind};
use escalade_terrain::DVec2;

use super::Folio;

impl Folio {
    /// With its damage and its scars, its holder, and the men and stores that are left.
    pub fn after(record: &Record) -> Result<Folio> {
        let none = || Fault::new("a field battle has no castle to save", "leave out the .castle.json");
        let ((mut castle, lore), before) = record.castle_afterwards().zip(record.site.castle()).ok_or_else(none)?;
        scar(&mut castle, before);
        Ok(Folio { castle, lore })
    }

    /// With the damage done by the end of that day, and the camp, lines and works about it. Its people are those whom
    /// the siege found there.
    pub fn on_day(record: &Record, day: u32) -> Result<Folio> {
        let mut then: Option<State> = None;
        let last = record.replay_days(|state, step, _| {
            if step.day > day && then.is_none() {
                then = Some(state.clone());
            }
        });
        let no_days = || Fault::new("only a siege has days", "ask for the castle as the fight left it").field("day");
        let (last, before) = last.zip(record.site.castle()).ok_or_else(no_days)?;
        if !(1..=last.day.max(1)).contains(&day) {
            let remedy = format!("give 1 to {}", last.day.max(1));
            return Err(Fault::new(format!("this siege has no day {day}"), remedy).field("day"));
        }
        let (state, mut castle) = (then.unwrap_or(last), before.clone());
        castle.parts.iter_mut().zip(&state.damage).for_each(|(part, &damage)| part.damage = damage);
        scar(&mut castle, before);
        let camp = escalade_siege::camp(before);
        let siege = Siege {
            camp,
            besiegers: state.armies.attacker.heads(),
            ring: state.blockaded.then(|| escalade_siege::ring(before)),
            works: state.works.iter().filter_map(|work| shown(work, before, camp)).collect(),
            alight: state.alight,
        };
        besiege(&mut castle, &siege);
        Ok(Folio { lore: record.lore.clone().unwrap_or_else(|| Lore::of(before)), castle })
    }
}

/// The kind of thing that stands for a work, its place, and what it is aimed at.
fn shown(work: &Work, castle: &Castle, camp: DVec2) -> Option<(&'static str, DVec2, DVec2)> {
    let name = match work.kind {
        WorkKind::Countermine | WorkKind::Boom => return None,
        WorkKind::Mine => "mine-head",
        _ if work.gone => "scorch",
        _ if !work.is_ready() => "logs",
        WorkKind::Trebuchet => "trebuchet",
        WorkKind::Mangonel => "mangonel",
        WorkKind::Ballista => "ballista",
        WorkKind::Tower => "siege-tower",
        WorkKind::Ram => "ram",
        WorkKind::Causeway => "fascines",
        WorkKind::Barricade => "barricade",
    };
    let target = work.target.map(|part| castle.piece(castle.part(part).piece).footprint.centroid());
    let enemy = if work.side == Side::Attacker { castle.wards[0].outline.nearest_on_edge(work.at) } else { camp };
    Some((name, work.at, target.unwrap_or(enemy)))
}
