//! A break-in: its scenes, the alarm that they raise, and what each is worth.

use escalade_siege::Fortune;
use strum::VariantArray;

use crate::changes::EASED;
use crate::odds::{Odds, Stake, in_100};
use crate::play::Strain;
use crate::scene::Scene;
use crate::script::{Draft, Step};
use crate::setting::Setting;

/// The step of the alarm at which the goal is out of reach.
const ROUSED: u32 = 4;

/// How a break-in stands.
#[derive(Clone, Debug, Default)]
pub(crate) struct Night {
    pub alarm: u32,
    eased: Vec<Step>,
    has_prize: bool,
    is_out: bool,
}

impl Night {
    /// Once the castle is roused, there is nothing left but to get out.
    pub fn comes_to(&self, scene: &Scene) -> bool {
        self.alarm < ROUSED || scene.draft.step == Some(Step::Out)
    }

    pub fn strain(&self, scene: &Scene) -> Strain {
        let is_eased = scene.draft.step.is_some_and(|step| self.eased.contains(&step));
        Strain { alarm: self.alarm, eased: if is_eased { EASED } else { 0 } }
    }

    pub fn note(&mut self, scene: &Scene, result: Option<Fortune>) {
        let is_won = result == Some(Fortune::Won);
        if result.is_some() {
            let sequel = if is_won { &scene.draft.won } else { &scene.draft.lost };
            self.alarm = self.alarm.saturating_add_signed(sequel.alarm).min(ROUSED);
            self.eased.extend(sequel.eases);
        }
        self.has_prize |= is_won && scene.draft.step == Some(Step::Goal);
        self.is_out |= is_won && scene.draft.step == Some(Step::Out);
    }

    pub fn is_won(&self) -> bool {
        self.has_prize && self.is_out
    }
}

impl Setting {
    /// One for each step that this castle has any for.
    pub(crate) fn night_scenes(&self) -> Vec<Scene> {
        let slots = self.slots();
        let dealt = Step::VARIANTS.iter().enumerate().filter_map(|(nth, &step)| {
            let drafts = self.script().scene.iter().filter(|draft| draft.step == Some(step) && self.allows(draft));
            let drafts: Vec<&'static Draft> = drafts.collect();
            drafts.get(self.stream("steps").fork_nth(nth as u64).below(drafts.len())).copied()
        });
        dealt.map(|draft| self.stage(draft, None, &slots)).collect()
    }

    /// The trials in which the party gets away with it, playing `scenes` from how things stand. A scene for which
    /// `settled` has a result goes that way, and costs what its dice say.
    pub(crate) fn escapes(
        &self,
        scenes: &[Scene],
        (night, health): (&Night, &[crate::party::Health]),
        trials: u32,
        settled: impl Fn(&Scene) -> Option<Fortune>,
    ) -> u32 {
        let escapes = |nth: &u32| {
            let (mut night, mut health) = (night.clone(), health.to_vec());
            for scene in scenes {
                if night.comes_to(scene) {
                    let dice = &mut self.dice.nth((*nth).into()).stream("break-in").fork(&scene.id);
                    let play = scene.play(&self.party, &health, night.strain(scene), &[], dice);
                    night.note(scene, settled(scene).or(play.result));
                    health = play.party;
                }
            }
            night.is_won()
        };
        (0..trials).filter(escapes).count() as u32
    }

    pub(crate) fn night_odds(&self, trials: u32) -> Odds {
        let (scenes, start) = (self.night_scenes(), (&Night::default(), &self.party.fresh()[..]));
        let stake = |id: Option<&str>| {
            let with = |result| {
                self.escapes(&scenes, start, trials, |scene| id.is_none_or(|id| id == scene.id).then_some(result))
            };
            Stake::counted(id.unwrap_or_default(), [Fortune::Won, Fortune::Lost].map(with), trials)
        };
        let (idle, Stake { won, lost, .. }) =
            (in_100(self.escapes(&scenes, start, trials, |_| None), trials), stake(None));
        Odds { trials, idle, won, lost, scenes: scenes.iter().map(|scene| stake(Some(&scene.id))).collect() }
    }
}
