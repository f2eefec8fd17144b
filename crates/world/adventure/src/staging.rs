//! A script's draft, made into a scene of this castle.

use escalade_base::text::capitalised;
use escalade_lore::prose::the;
use escalade_lore::{Sex, WayIn};
use escalade_siege::{Cue, Mission};

use crate::changes;
use crate::difficulty::way_checks;
use crate::measures::{feet, in_feet};
use crate::scene::Scene;
use crate::script::{Draft, Mix, Site};
use crate::setting::Setting;
use crate::sites::Moment;
use crate::slots::Slots;

fn cue(cue: Cue) -> &'static str {
    match cue {
        Cue::Day | Cue::Walls => "",
        Cue::Engine => "when their greatest engine is ready",
        Cue::Tower => "when a ram or siege tower is ready",
        Cue::Mine => "when a mine nears the wall",
        Cue::Tottering => "when a wall is half gone",
        Cue::Breach => "when a wall falls",
        Cue::Assault => "when they try the walls with no breach",
        Cue::Hunger => "when rations are cut",
        Cue::Keep => "when only the keep is left",
    }
}

fn way_in((nth, way): (usize, &WayIn)) -> [String; 2] {
    let WayIn { how, snag, clue, beyond, .. } = way;
    let told = format!("{how} It takes {}. The clue: {clue} The snag: {snag} {beyond}", way_checks(way.kind));
    [format!("Way {}", ('A'..='Z').nth(nth).unwrap_or('Z')), in_feet(&told)]
}

impl Setting {
    /// `played` is its mission and the moment at which that comes, if this is a siege.
    pub(crate) fn stage(&self, draft: &'static Draft, played: Option<(&Mission, Moment<'_>)>, common: &Slots) -> Scene {
        let (castle, mut slots, moment) = (self.castle(), common.clone(), played.map(|(_, moment)| moment));
        let (arena, face) = (self.arena(draft, moment), self.face(draft.site, moment));
        let side = if draft.foes == Mix::Own { self.kind.side() } else { self.kind.side().other() };
        // The last officer is kept for the plots, and each scene has the next of the others.
        let officers = &self.officers[side][..self.officers[side].len().saturating_sub(1)];
        let nth = self.script().scene.iter().position(|other| other.id == draft.id).unwrap_or(0);
        let people = self.scenario.armies[side].units.iter().find_map(|unit| unit.troop.people.as_deref());
        let leader = match officers.get(nth).filter(|_| draft.foes != Mix::Thieves) {
            Some(officer) => officer.clone(),
            None if side == escalade_battle::Side::Defender || people == Some("men-at-arms") => {
                self.stranger(Sex::Man, &draft.title)
            }
            None => {
                escalade_lore::officer_name(people.unwrap_or_default(), &mut self.stream("leaders").fork(&draft.id))
            }
        };
        let dice = self.stream("encounters").fork(&draft.id);
        let encounter =
            self.musters[side].encounter(draft.foes, draft.peril, &leader, &self.party, &self.site.rules, &dice);
        let piece = castle.piece(arena.piece);
        let place = piece.name.clone().unwrap_or_else(|| castle.name.clone());
        let is_at_piece = matches!(draft.site, Site::Top | Site::InnerGate);
        let from = if draft.site == Site::Engine { face.at } else { piece.footprint.nearest_on_edge(arena.focus) };
        let work = moment.as_ref().and_then(|moment| moment.work(draft.site)).map(|work| work.kind.name());
        slots.put("place", the(&place));
        slots.put("wall", &face.name);
        slots.put("height", feet(if is_at_piece { piece.height_m } else { face.height_m }));
        slots.put("range", feet(arena.focus.distance(from)));
        slots.put("engine", work.as_deref().unwrap_or("engine"));
        slots.put("wheeled", work.as_deref().unwrap_or("ram"));
        slots.put("tunnel_room", self.tunnel().map(|way| way.leads_to.name(castle)).unwrap_or_default());
        slots.put("leader", leader);
        slots
            .put("more", format!("{} more {}", escalade_lore::prose::spelt(encounter.more.count), encounter.more.name));
        slots.put("rounds", draft.rounds);
        slots.put("man", self.stranger(Sex::Man, &draft.id));
        slots.put("woman", self.stranger(Sex::Woman, &draft.id));

        let sequels = match played.zip(self.scenario.siege.as_ref()) {
            Some(((mission, _), plan)) => {
                [&mission.won, &mission.lost].map(|it| (it.told.clone(), changes::in_a_siege(it, plan)))
            }
            None => [&draft.won, &draft.lost].map(|it| (slots.fill(&it.siege.told), changes::in_a_break_in(it))),
        };
        let [won, lost] =
            sequels.map(|(told, changes)| format!("{}. {changes}", told.trim_end_matches('.')).trim().to_owned());
        let mut ways: Vec<_> = draft.ways.iter().map(|way| way.clone().map(|text| slots.fill(&text))).collect();
        if draft.site == Site::WayIn {
            ways.extend(self.lore.secrets.ways_in.iter().enumerate().map(way_in));
        }
        let day = moment.map(|moment| moment.state.day);
        Scene {
            id: draft.id.clone(),
            title: slots.fill(&draft.title),
            place,
            day,
            map_day: day.and_then(|day| match draft.site {
                Site::Road => None,
                // A wall that is burnt falls on the very day.
                Site::Breach => Some(day),
                _ => Some(day.saturating_sub(1).max(1)),
            }),
            cue: capitalised(played.map_or("", |(mission, _)| cue(mission.when))),
            brief: slots.fill(&draft.brief),
            aloud: slots.fill(&draft.aloud),
            ground: slots.fill(&draft.ground),
            tactics: slots.fill(&draft.tactics),
            clock: slots.fill(&draft.clock),
            find: slots.fill(&draft.find),
            encounter,
            ways,
            won,
            lost,
            arena,
            draft,
        }
    }
}
