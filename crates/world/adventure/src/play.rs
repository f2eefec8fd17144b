//! Having the engine play a scene: three checks, and a fight if it comes to one.

use escalade_base::Stream;
use escalade_base::text::listed;
use escalade_rules::Dice;
use escalade_siege::Fortune;
use serde::{Deserialize, Serialize};

use crate::clash::Clash;
use crate::difficulty::{dcs, skill};
use crate::encounter::Foe;
use crate::party::{Health, Party};
use crate::scene::Scene;
use crate::script::{Manner, Peril};

/// How one scene went.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
#[serde(deny_unknown_fields)]
pub struct Play {
    pub id: String,
    /// None if the party kept out of it.
    pub result: Option<Fortune>,
    /// As it left them.
    pub party: Vec<Health>,
    /// What the engine made of it, if it was the one to play.
    #[serde(default)]
    pub log: Vec<String>,
}

/// What earlier scenes have done to this one.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Strain {
    /// Each step adds to the DCs, and brings a soldier.
    pub alarm: u32,
    pub eased: u32,
}

impl Scene {
    /// `foes_hp` has the hit points of any of its first foes whom the game master has wounded.
    pub(crate) fn play(
        &self,
        party: &Party,
        before: &[Health],
        strain: Strain,
        foes_hp: &[u32],
        dice: &mut Stream,
    ) -> Play {
        let (mut health, draft) = (before.to_vec(), self.draft);
        let (passed, mut log) = self.checks(party, before, strain, dice);
        let is_won = match (draft.manner, passed) {
            (Manner::Talk, _) => passed >= 2,
            (Manner::Stealth, _) if draft.peril == Peril::Light => passed >= 2,
            (Manner::Stealth, 3) => true,
            (Manner::Stealth, 2) if draft.step.is_some() => true,
            _ => {
                let roused = Foe { count: strain.alarm, ..self.encounter.more.clone() };
                let mut foes: Vec<_> = self.encounter.foes.iter().flat_map(|foe| foe.figures(1)).collect();
                foes.iter_mut().zip(foes_hp).for_each(|(foe, &hp)| foe.hp = hp.min(foe.hp));
                foes.extend(roused.figures(1).chain(self.encounter.more.figures(if passed >= 2 {
                    draft.rounds
                } else {
                    2
                })));
                log.push(if passed >= 2 { "The party strikes first." } else { "The enemy are ready for it." }.into());
                let mut clash = Clash { party, health: &mut health, foes, dice, log, hurt: 0 };
                let is_won = clash.fight(passed >= 2);
                log = clash.log;
                is_won
            }
        };
        for ((hero, now), was) in party.heroes.iter().zip(&mut health).zip(before) {
            if now.hp == 0 && was.hp > 0 && was.is_wounded && !is_won {
                now.is_dead = true;
                log.push(format!("{}, who was wounded already, dies.", hero.name));
            }
        }
        Play {
            id: self.id.clone(),
            result: Some(if is_won { Fortune::Won } else { Fortune::Lost }),
            party: health,
            log,
        }
    }

    /// How many of three are passed, by heroes who are on their feet.
    fn checks(&self, party: &Party, health: &[Health], strain: Strain, dice: &mut Stream) -> (u32, Vec<String>) {
        let fit = party.heroes.iter().zip(health).filter(|(_, now)| now.hp > 0 && !now.is_dead);
        let mut heroes: Vec<&str> = fit.map(|(hero, _)| &hero.name[..]).collect();
        dice.shuffle(&mut heroes);
        let dc = (dcs(party.level)[1] + strain.alarm).saturating_sub(strain.eased);
        // Burglars choose their moment, and help each other.
        let bonus = skill(party.level) + u32::from(self.draft.step.is_some());
        let totals = heroes.iter().cycle().take(3).map(|hero| (hero, u32::from(dice.roll(20)) + bonus));
        let totals: Vec<_> = totals.collect();
        let told: Vec<String> = totals.iter().map(|(hero, total)| format!("{hero} {total}")).collect();
        let [way, _] = dice.pick(&self.ways);
        let line = match told.is_empty() {
            true => "Nobody is fit to go.".into(),
            false => format!("The plan: {}. Against DC {dc}: {}.", way.to_lowercase(), listed(&told)),
        };
        (totals.iter().filter(|(_, total)| *total >= dc).count() as u32, vec![line])
    }
}
