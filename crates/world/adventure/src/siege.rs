//! A siege's scenes: choosing them from what happens in it, and measuring what each is worth.

use escalade_base::{Fault, Result};
use escalade_game::{Record, Scenario, Stage, Trial, TrialRunner, Verdict};
use escalade_siege::{Consequence, Cue, Event, Fortune, Mission, State};

use crate::odds::{Odds, Stake};
use crate::scene::Scene;
use crate::script::Draft;
use crate::setting::Setting;
use crate::sites::Moment;
use crate::slots::Slots;

/// The sieges that are looked through for one to tell, and those of them that are read closely.
const SEARCHED: u32 = 14;
const READ: usize = 4;
/// So many scenes are measured, of which so many may wait for a cue.
const MEASURED: usize = 6;
const MOST_CUED: usize = 4;
/// Beyond the fewest, a scene is kept only if it is worth so many sieges in 100.
const FEWEST: usize = 4;
const WORTH_PLAYING: u32 = 6;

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

    /// Picks the dice of a siege that is worth telling, and that the party's side loses without it; and then scenes
    /// from what happens there.
    pub(crate) fn deal_missions(&mut self, run: TrialRunner) -> Result<()> {
        let slots = self.slots();
        let drafts: Vec<&Draft> = self.script().scene.iter().filter(|draft| self.allows(draft)).collect();
        let (timed, cued): (Vec<&Draft>, Vec<_>) = drafts.into_iter().partition(|draft| draft.when == Cue::Day);
        let stage = self.staged(&cued.iter().map(|draft| self.mission(draft, 0, &slots)).collect::<Vec<_>>())?;
        let seed = self.dice.clone();
        let verdicts = run(0..SEARCHED, &|nth| Trial::fight(&stage, &seed, nth).verdict);
        let mut order: Vec<usize> = (0..verdicts.len()).collect();
        order.sort_by_key(|&nth| (self.is_success(&verdicts[nth]), verdicts[nth].days < 12, verdicts[nth].turns == 0));
        let read = order.into_iter().take(READ).map(|nth| {
            let record = stage.record(&seed.nth(nth as u64));
            let mut days = record.verdict.days;
            record.replay_days(|state, _, _| days = if state.lost_wards > 0 { days.min(state.day) } else { days });
            let mut events = record.siege.iter().flat_map(|days| &days.steps).flat_map(|step| &step.events);
            let (has_truce, halts) = (events.any(|event| matches!(event, Event::Agreed(_))), halts(&record));
            ((!self.is_success(&record.verdict), !has_truce, halts.len().min(MOST_CUED)), nth, halts, days)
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
        for draft in timed.into_iter().take(MEASURED - dealt.len()) {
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

    fn set_missions(&mut self, missions: Vec<Mission>) {
        self.scenario.siege.iter_mut().for_each(|plan| plan.missions.clone_from(&missions));
    }

    /// As many as take about half a minute in all on two cores. The work is reckoned and not timed, so that any machine
    /// gives the same figures.
    pub(crate) fn affordable_trials(&self, run: TrialRunner) -> Result<u32> {
        /// In turns of one man: for each way that a scene may go; and what a siege's days come to.
        const BUDGET: u32 = 480_000;
        const DAYS: u32 = 2_500;
        const SAMPLE: u32 = 6;
        let (stage, dice, armies) = (self.staged(&[])?, &self.dice, &self.scenario.armies);
        let turns: u32 = run(0..SAMPLE, &|nth| Trial::fight(&stage, dice, nth).verdict).iter().map(|it| it.turns).sum();
        let work = (turns / SAMPLE).saturating_mul(armies.attacker.heads() + armies.defender.heads());
        Ok((BUDGET / work.saturating_add(DAYS) / 5 * 5).clamp(25, 100))
    }

    /// With `may_drop`, scenes that turn out to be worth little are left out.
    pub(crate) fn siege_odds(&mut self, trials: u32, may_drop: bool, run: TrialRunner) -> Result<Odds> {
        let with = |setting: &Setting, id: Option<&str>, result: Option<Fortune>| -> Result<u32> {
            let settled =
                |it: &Mission| Mission { result: result.filter(|_| id.is_none_or(|id| id == it.id)), ..it.clone() };
            let stage = setting.staged(&setting.missions().iter().map(settled).collect::<Vec<_>>())?;
            let dice = &setting.dice;
            let verdicts = run(0..trials, &|nth| Trial::fight(&stage, dice, nth).verdict);
            Ok(verdicts.iter().filter(|verdict| setting.is_success(verdict)).count() as u32)
        };
        let [won, lost] = [Fortune::Won, Fortune::Lost].map(Some);
        let stake = |Mission { id, .. }: &Mission| {
            Ok(Stake { id: id.clone(), won: with(self, Some(id), won)?, lost: with(self, Some(id), lost)? })
        };
        let mut scenes = self.missions().iter().map(stake).collect::<Result<Vec<_>>>()?;
        let worth = |stake: &Stake| i64::from(stake.won) - i64::from(stake.lost);
        while may_drop && scenes.len() > FEWEST {
            let Some(least) = scenes.iter().filter(|it| it.id != "beast").min_by_key(|it| worth(it)).cloned() else {
                break;
            };
            if 100 * worth(&least) >= i64::from(WORTH_PLAYING * trials) {
                break;
            }
            scenes.retain(|stake| *stake != least);
            self.set_missions(self.missions().iter().filter(|it| it.id != least.id).cloned().collect());
        }
        Ok(Odds {
            trials,
            idle: with(self, None, None)?,
            won: with(self, None, won)?,
            lost: with(self, None, lost)?,
            scenes,
        })
    }
}
