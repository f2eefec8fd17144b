//! An adventure that is being played. Nothing is kept but how each scene went: the rest is fought again from those.

use escalade_base::text::{counted, figures};
use escalade_base::{Fault, Result};
use escalade_battle::Side;
use escalade_game::{Record, Stage, TrialRunner, Weight};
use escalade_siege::{Cue, Fortune, Mission, Order, Ruling, State};
use serde::Serialize;

use crate::break_in::Night;
use crate::kind::Kind;
use crate::odds::Stake;
use crate::party::Health;
use crate::play::{Play, Strain};
use crate::scene::Scene;
use crate::setting::Setting;
use crate::siege::halts;

/// The days between the scenes that are kept for a siege which outlasts its script.
const SPARE_DAYS: u32 = 5;

pub struct Sitting {
    pub story: Vec<Line>,
    /// How things stand, each with its label.
    pub standing: Vec<[String; 2]>,
    /// As they are now, after any rest.
    pub party: Vec<Health>,
    /// The one at which it has halted, and whether that is none of those that were written down.
    pub scene: Option<Scene>,
    pub is_new: bool,
    /// Once it is over: whether the party's side has won, and what comes of that.
    pub ending: Option<(bool, String)>,
    /// The siege, as it goes on if the party plays no more.
    pub record: Option<Record>,
    position: Position,
}

enum Position {
    Siege { missions: Vec<Mission>, halt: Option<(usize, Box<State>)> },
    BreakIn { night: Night, ahead: Vec<Scene> },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, ts_rs::TS)]
#[ts(rename = "StoryLine")]
pub struct Line {
    pub when: String,
    pub words: String,
    /// It tells of the party.
    pub is_scene: bool,
}

fn astray(play: &Play) -> Fault {
    Fault::new(
        format!("the scene `{}` does not come at that point of this adventure", play.id),
        "undo it, or begin again",
    )
}

impl Setting {
    pub fn sitting(&self, plays: &[Play]) -> Result<Sitting> {
        plays.iter().try_for_each(|play| self.party.admit(&play.party))?;
        if self.kind == Kind::BreakIn { self.night_so_far(plays) } else { self.siege_so_far(plays) }
    }

    /// The engine's own play of the scene at which it has halted, with any wounds that the game master has given.
    pub fn roll(&self, sitting: &Sitting, party: &[Health], foes_hp: &[u32]) -> Result<Play> {
        self.party.admit(party)?;
        let scene = sitting
            .scene
            .as_ref()
            .ok_or_else(|| Fault::new("the adventure is over", "undo a scene, or begin again"))?;
        let strain = match &sitting.position {
            Position::BreakIn { night, .. } => night.strain(scene),
            Position::Siege { .. } => Strain::default(),
        };
        Ok(scene.play(&self.party, party, strain, foes_hp, &mut self.dice.stream("live").fork(&scene.id)))
    }

    /// From where it has halted, what this scene is worth.
    pub fn weigh(&self, sitting: &Sitting, trials: u32, run: TrialRunner) -> Result<Option<Stake>> {
        let with = |result: Fortune| match &sitting.position {
            Position::Siege { halt: None, .. } => Ok(None),
            Position::Siege { missions, halt: Some((nth, state)) } => {
                let mut missions = missions.clone();
                // Fresh captains might not give the same cue again.
                missions[*nth] =
                    Mission { result: Some(result), when: due_at_once(missions[*nth].when), ..missions[*nth].clone() };
                let (stage, dice): (Stage, _) = (self.staged(&missions)?, &self.dice);
                let verdicts =
                    run(0..trials, &|nth| stage.decide_from(state, &dice.nth(nth.into())).expect("it is a siege"));
                Ok(Some(verdicts.iter().filter(|verdict| self.is_success(verdict)).count() as u32))
            }
            Position::BreakIn { night, ahead } => Ok(ahead.first().map(|first| {
                self.escapes(ahead, (night, &sitting.party), trials, |scene| (scene.id == first.id).then_some(result))
            })),
        };
        let [won, lost]: [Result<Option<u32>>; 2] = [Fortune::Won, Fortune::Lost].map(with);
        let counts = won?.zip(lost?).zip(sitting.scene.as_ref());
        Ok(counts.map(|(counts, scene)| Stake::counted(&scene.id, counts.into(), trials)))
    }

    /// What is told of the party in one scene, after the scene's own sentence.
    fn aftermath(&self, play: &Play) -> String {
        let states: Vec<String> =
            self.party.heroes.iter().zip(&play.party).map(|(hero, &now)| hero.state(now)).collect();
        states.join("; ") + "."
    }

    fn night_so_far(&self, plays: &[Play]) -> Result<Sitting> {
        let (mut night, mut story, mut ahead) = (Night::default(), Vec::new(), self.night_scenes());
        for play in plays {
            let scene = ahead.first().filter(|scene| scene.id == play.id).cloned().ok_or_else(|| astray(play))?;
            night.note(&scene, play.result);
            let told = match play.result {
                Some(Fortune::Won) => &scene.won,
                Some(Fortune::Lost) => &scene.lost,
                None => "The party leaves that alone.",
            };
            let words = [&play.log[..], &[told.to_owned(), self.aftermath(play)]].concat().join(" ");
            story.push(Line { when: scene.title, words, is_scene: true });
            ahead.remove(0);
            ahead.retain(|scene| night.comes_to(scene));
        }
        let alarm = &self.script().alarm[night.alarm as usize];
        let mut standing = vec![["Alarm".into(), format!("{}: {}. {}", night.alarm, alarm.name, alarm.effect)]];
        let eased = ahead.first().map_or(0, |scene| night.strain(scene).eased);
        standing.extend((eased > 0).then(|| ["Prepared".into(), format!("DCs are {eased} lower in this scene.")]));
        Ok(Sitting {
            story,
            standing,
            party: plays.last().map_or_else(|| self.party.fresh(), |play| play.party.clone()),
            scene: ahead.first().cloned(),
            is_new: false,
            ending: ahead.is_empty().then(|| (night.is_won(), self.ending(night.is_won()))),
            record: None,
            position: Position::BreakIn { night, ahead },
        })
    }

    /// The script's, and then the rest of what could happen here. None of those comes in the siege that was written down.
    fn live_missions(&self) -> Result<Vec<Mission>> {
        let (slots, written) = (self.slots(), self.missions().len());
        let is_spare = |id: &str| self.missions().iter().all(|mission| mission.id != id);
        let spares = self.script().scene.iter().filter(|draft| is_spare(&draft.id) && self.allows(draft));
        let unplayed = self.missions().iter().map(|it| Mission { result: None, ..it.clone() });
        let mut missions: Vec<Mission> =
            unplayed.chain(spares.map(|draft| self.mission(draft, u32::MAX, &slots))).collect();
        missions[written..].iter_mut().filter(|it| it.when != Cue::Walls).for_each(|it| it.day = 0);
        let record = self.recorded(&self.staged(&missions)?);
        let (come, mut day) = (halts(&record), record.verdict.days);
        for (nth, mission) in missions.iter_mut().enumerate().skip(written) {
            if mission.when == Cue::Walls || come.iter().any(|halt| halt.nth == nth) {
                day += if mission.when == Cue::Walls { SPARE_DAYS } else { 0 };
                mission.day = if mission.when == Cue::Walls { day } else { record.verdict.days + 1 };
            }
        }
        Ok(missions)
    }

    fn siege_so_far(&self, plays: &[Play]) -> Result<Sitting> {
        let mut missions = self.live_missions()?;
        for play in plays {
            missions.iter_mut().find(|it| it.id == play.id).ok_or_else(|| astray(play))?.result = play.result;
        }
        let stage = self.staged(&missions)?;
        let record = self.recorded(&stage);
        let halts = halts(&record);
        let is_played =
            |(nth, play): &(usize, &Play)| halts.get(*nth).is_some_and(|halt| missions[halt.nth].id == play.id);
        plays.iter().enumerate().find(|it| !is_played(it)).map_or(Ok(()), |(_, play)| Err(astray(play)))?;
        let halt = halts.get(plays.len());
        let (state, _) = record.diary_until(halt.map_or(usize::MAX, |halt| halt.step), None).expect("it is a siege");
        let state = halt.map_or(state, |halt| halt.state.clone());
        let rest_days = plays.len().checked_sub(1).map_or(0, |last| state.day - halts[last].state.day);
        let scene =
            halt.map(|halt| self.scene_at(&stage, &missions[halt.nth], &halt.state, &self.slots())).transpose()?;
        let is_won = self.is_success(&record.verdict);
        Ok(Sitting {
            story: self.story(&record, halt.map_or(usize::MAX, |halt| halt.step), plays),
            standing: self.standing(&state),
            party: plays.last().map_or_else(|| self.party.fresh(), |play| self.party.rested(&play.party, rest_days)),
            is_new: halt.is_some_and(|halt| halt.nth >= self.missions().len()),
            ending: scene.is_none().then(|| (is_won, self.ending(is_won))),
            position: Position::Siege { halt: halt.map(|halt| (halt.nth, Box::new(halt.state.clone()))), missions },
            record: Some(record),
            scene,
        })
    }

    /// The diary of the first steps, with the party's part in each scene.
    fn story(&self, record: &Record, steps: usize, plays: &[Play]) -> Vec<Line> {
        let orders = record.siege.iter().flat_map(|days| &days.steps).take(steps).enumerate();
        let scenes = orders.filter(|(_, step)| matches!(step.order, Order::Umpire(Ruling::Mission { .. })));
        let diary = |steps| record.diary_until(steps, None).map(|(_, entries)| entries).unwrap_or_default();
        let played = scenes.zip(plays).filter(|(_, play)| play.result.is_some());
        let told: Vec<(usize, &Play)> = played.map(|((step, _), play)| (diary(step).len(), play)).collect();
        let mut story: Vec<Line> = Vec::new();
        for (nth, entry) in diary(steps).into_iter().enumerate().filter(|(_, entry)| entry.weight > Weight::Routine) {
            let (when, play) = (format!("Day {}", entry.day), told.iter().find(|(at, _)| *at == nth));
            match (play, story.last_mut()) {
                (Some((_, play)), _) => {
                    let words = [&play.log[..], &[entry.words, self.aftermath(play)]].concat().join(" ");
                    story.push(Line { when, words, is_scene: true });
                }
                (None, Some(last)) if last.when == when && !last.is_scene => last.words += &format!(" {}", entry.words),
                (None, _) => story.push(Line { when, words: entry.words, is_scene: false }),
            }
        }
        story
    }

    fn standing(&self, state: &State) -> Vec<[String; 2]> {
        let side = |side: Side| format!("{} men, resolve {}", figures(state.heads(side)), state.resolve[side]);
        let mut lines = vec![
            ["Day".into(), state.day.to_string()],
            ["Besiegers".into(), side(Side::Attacker)],
            ["Garrison".into(), side(Side::Defender)],
        ];
        let plan = self.scenario.siege.as_ref().filter(|_| state.ending.is_none());
        let relief = plan.and_then(|plan| plan.relief.as_ref()).filter(|_| !state.relief_beaten);
        let clocks =
            [("Relief", relief.map(|relief| relief.day)), ("They must leave", plan.and_then(|plan| plan.deadline))];
        for (label, day) in clocks {
            let left = day.map(|day| state.due(day).saturating_sub(state.day));
            lines.extend(left.map(|left| [label.into(), format!("in {}", counted(left, "day", "days"))]));
        }
        lines
    }
}

/// A cue that is given by the state alone.
fn due_at_once(cue: Cue) -> Cue {
    if cue == Cue::Assault { Cue::Day } else { cue }
}
