//! A siege's scenes: choosing them from what happens in it.

use escalade_base::{Fault, Result};
use escalade_game::{Record, Scenario, Stage, Verdict};
use escalade_siege::{Consequence, Cue, Event, Mission, State};

use crate::scene::Scene;
use crate::script::Draft;
use crate::setting::Setting;
use crate::sites::Moment;
use crate::slots::Slots;

/// The sieges that are read closely, for one to tell.
const READ: usize = 4;
/// Walls that hold for so long leave room for the scenes that have no cue.
const ROOMY_DAYS: u32 = 12;
/// So many scenes are dealt, of which so many may wait for a cue.
const SCENES: usize = 7;
const MOST_CUED: usize = 4;

/// A mission's moment in one siege.
pub(crate) struct Halt {
    pub nth: usize,
    /// The place of its step among the record's days.
    pub step: usize,
    pub state: State,
}

pub(crate) fn halts(record: &Record) -> Vec<Halt> {
    let steps = record.siege.iter().flat_map(|days| &days.steps).enumerate();
    let is_scene = |event: &Event| matches!(event, Event::Played { .. });
    let mut steps = steps.filter(|(_, step)| step.events.iter().any(is_scene)).map(|(place, _)| place);
    let mut halts = Vec::new();
    record.replay_days(|state, _, event| {
        if let Event::Played { nth, .. } = *event {
            halts.extend(steps.next().map(|step| Halt { nth: nth as usize, step, state: state.clone() }));
        }
    });
    halts
}

impl Setting {
    pub(crate) fn missions(&self) -> &[Mission] {
        self.scenario.siege.as_ref().map_or(&[], |plan| &plan.missions)
    }

    pub(crate) fn staged(&self, missions: &[Mission]) -> Result<Stage> {
        let mut scenario: Scenario = self.scenario.clone();
        scenario.siege.iter_mut().for_each(|plan| plan.missions = missions.to_vec());
        scenario.stage(&self.site)
    }

    pub(crate) fn recorded(&self, stage: &Stage) -> Record {
        Record { lore: Some(self.lore.clone()), ..stage.record(&self.dice) }
    }

    pub(crate) fn is_success(&self, verdict: &Verdict) -> bool {
        verdict.winner == Some(self.kind.side())
    }

    pub(crate) fn mission(&self, draft: &Draft, day: u32, slots: &Slots) -> Mission {
        let told = |it: &Consequence| Consequence { told: slots.fill(&it.told), ..it.clone() };
        let (won, lost) = (told(&draft.won.siege), told(&draft.lost.siege));
        // A scene with no cue of its own is set at the gate or before it.
        let when = if draft.when == Cue::Day { Cue::Walls } else { draft.when };
        Mission { id: draft.id.clone(), title: String::new(), when, day, result: None, won, lost }
    }

    pub(crate) fn scene_at(&self, stage: &Stage, mission: &Mission, state: &State, slots: &Slots) -> Result<Scene> {
        let draft = self.script().draft(&mission.id).ok_or_else(|| {
            let ids = self.script().scene.iter().map(|draft| &draft.id);
            let unknown = Fault::unknown(&format!("scene of a `{}`", self.kind), &mission.id, ids);
            Fault {
                remedy: unknown.remedy + ". A mission of your own can be fought and forecast, but not written up",
                ..unknown
            }
        })?;
        let wall = stage.siege_at(state).and_then(|siege| siege.threatened_wall(mission.when));
        let moment = Moment { state, wall: wall.and_then(|wall| self.lines.target(wall)) };
        Ok(self.stage(draft, Some((mission, moment)), slots))
    }

    /// The siege as it goes with no party, and the scenes in their order. One whose cue it never gives is set at its end.
    pub(crate) fn siege_scenes(&self) -> Result<(Record, Vec<Scene>)> {
        let idle: Vec<_> = self.missions().iter().map(|it| Mission { result: None, ..it.clone() }).collect();
        let (stage, slots) = (self.staged(&idle)?, self.slots());
        let record = self.recorded(&stage);
        let mut moments: Vec<(usize, State)> = halts(&record).into_iter().map(|halt| (halt.nth, halt.state)).collect();
        let missed: Vec<usize> = (0..idle.len()).filter(|nth| moments.iter().all(|(come, _)| come != nth)).collect();
        let last = record.replay_days(|_, _, _| {});
        moments.extend(missed.into_iter().filter_map(|nth| Some((nth, last.clone()?))));
        let scenes = moments.iter().map(|(nth, state)| self.scene_at(&stage, &idle[*nth], state, &slots));
        Ok((record, scenes.collect::<Result<_>>()?))
    }

    /// Of the trials with these verdicts, picks one that is worth telling, and that the party's side loses without it;
    /// and then scenes from what happens there.
    pub(crate) fn deal_missions(&mut self, verdicts: &[Verdict]) -> Result<()> {
        let slots = self.slots();
        let drafts: Vec<&Draft> = self.script().scene.iter().filter(|draft| self.allows(draft)).collect();
        let (timed, cued): (Vec<&Draft>, Vec<_>) = drafts.into_iter().partition(|draft| draft.when == Cue::Day);
        let stage = self.staged(&cued.iter().map(|draft| self.mission(draft, 0, &slots)).collect::<Vec<_>>())?;
        let seed = self.seed.clone();
        let mut order: Vec<usize> = (0..verdicts.len()).collect();
        order.sort_by_key(|&nth| {
            (self.is_success(&verdicts[nth]), verdicts[nth].days < ROOMY_DAYS, verdicts[nth].turns == 0)
        });
        let read = order.into_iter().take(READ).map(|nth| {
            let record = stage.record(&seed.nth(nth as u64));
            let mut days = record.verdict.days;
            record.replay_days(|state, _, _| days = if state.lost_wards > 0 { days.min(state.day) } else { days });
            let mut events = record.siege.iter().flat_map(|days| &days.steps).flat_map(|step| &step.events);
            let (has_truce, halts) = (events.any(|event| matches!(event, Event::Agreed(_))), halts(&record));
            let merit =
                (!self.is_success(&record.verdict), days.min(ROOMY_DAYS), !has_truce, halts.len().min(MOST_CUED));
            (merit, nth, halts, days)
        });
        let (_, nth, mut halts, days) = read.rev().max_by_key(|read| read.0).expect("some sieges are read");
        self.dice = seed.nth(nth as u64);

        let stream = &mut self.stream("scenes");
        stream.shuffle(&mut halts);
        halts.truncate(MOST_CUED);
        let mut dealt: Vec<(u32, Mission)> =
            halts.iter().map(|it| (it.state.day, self.mission(cued[it.nth], 0, &slots))).collect();
        let mut timed = timed;
        stream.shuffle(&mut timed);
        // Nobody leaves a dragon out.
        timed.sort_by_key(|draft| draft.id != "beast");
        for draft in timed.into_iter().take(SCENES - dealt.len()) {
            let due = ((draft.at * f64::from(days)).round() as u32).max(1);
            let is_free = |day: &u32| dealt.iter().all(|(other, _)| other.abs_diff(*day) > 1);
            let day =
                [0, -1, 1, -2, 2, -3].map(|by| due.saturating_add_signed(by).clamp(1, days)).into_iter().find(is_free);
            dealt.push((day.unwrap_or(due), self.mission(draft, day.unwrap_or(due), &slots)));
        }
        dealt.sort_by_key(|(day, _)| *day);
        self.set_missions(dealt.into_iter().map(|(_, mission)| mission).collect());
        let (_, scenes) = self.siege_scenes()?;
        let titled = |mission: &Mission| {
            let title = scenes.iter().find(|scene| scene.id == mission.id).map(|scene| scene.title.clone());
            Mission { title: title.unwrap_or_default(), ..mission.clone() }
        };
        self.set_missions(self.missions().iter().map(titled).collect());
        Ok(())
    }

    pub(crate) fn set_missions(&mut self, missions: Vec<Mission>) {
        self.scenario.siege.iter_mut().for_each(|plan| plan.missions.clone_from(&missions));
    }
}
