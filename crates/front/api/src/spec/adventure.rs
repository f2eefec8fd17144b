//! What makes a fight an adventure for a party.

use escalade_adventure::{Goal, Kind, MOST_LEVEL, Party};
use escalade_base::{Fault, Result, Seed};
use escalade_game::Undertaking;
use escalade_rules::{Army, Rules};
use escalade_siege::{Fortune, Mission};
use serde::{Deserialize, Serialize};

use super::army::ArmySpec;
use super::files::Files;
use super::{idle, within};

const USUAL_LEVEL: u32 = 5;
const MOST_MISSIONS: usize = 40;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ts_rs::TS)]
#[serde(default, deny_unknown_fields)]
pub struct AdventureSpec {
    pub kind: Option<Kind>,
    /// With none, four stock heroes.
    pub party: Option<ArmySpec>,
    pub level: Option<u32>,
    pub goal: Option<Goal>,
    /// The seed of the armies, the names and the choice of scenes, so that other dice leave those as they are.
    #[ts(as = "Option<String>")]
    pub muster: Option<Seed>,
}

impl AdventureSpec {
    pub(crate) fn undertaking(&self) -> Undertaking {
        if self.kind == Some(Kind::BreakIn) { Undertaking::Raid } else { Undertaking::Siege }
    }

    pub(super) fn over(mut self, under: AdventureSpec) -> AdventureSpec {
        filled!(self, under => kind, party, level, goal, muster);
        self
    }

    pub(super) fn check(&self) -> Result<()> {
        within("level", self.level, 1..=MOST_LEVEL)?;
        let has_idle_goal = self.goal.is_some() && self.kind != Some(Kind::BreakIn);
        idle(if has_idle_goal { &["goal"] } else { &[] }, "except in a break-in", "leave it out")
    }

    pub(crate) fn heroes(&self, rules: &Rules, files: &mut impl Files) -> Result<Army> {
        let raised = self.party.as_ref().map(|party| party.raise(rules, &Seed::default(), None, files));
        let stock = || Ok(Party::stock(self.level.unwrap_or(USUAL_LEVEL), rules));
        raised.unwrap_or_else(stock).map_err(|fault| fault.field("party"))
    }
}

/// The missions, with the result that each of `played` gives as `ID=won` or `ID=lost`.
pub(super) fn settled(missions: &[Mission], played: &[String]) -> Result<Vec<Mission>> {
    let mut missions = missions.to_vec();
    within("mission", Some(missions.len()), 0..=MOST_MISSIONS)?;
    for (nth, Mission { id, .. }) in missions.iter().enumerate() {
        if id.is_empty() || missions[..nth].iter().any(|earlier| earlier.id == *id) {
            let cause =
                if id.is_empty() { "a mission has no `id`".into() } else { format!("two missions are called `{id}`") };
            return Err(Fault::new(cause, "give each an id of its own"));
        }
    }
    let ids: Vec<String> = missions.iter().map(|mission| mission.id.clone()).collect();
    for text in played {
        let read =
            text.split_once('=').and_then(|(id, result)| Some((id.trim(), result.trim().parse::<Fortune>().ok()?)));
        let unread =
            || Fault::new(format!("`{text}` does not say how a mission went"), "write it as ID=won or ID=lost");
        let (id, result) = read.ok_or_else(|| unread().field("mission"))?;
        let unknown = || match ids.is_empty() {
            true => Fault::new("this fight has no missions", "give the scenario of a `storm` or a `defend` adventure"),
            false => Fault::unknown("mission", id, &ids),
        };
        missions.iter_mut().find(|it| it.id == id).ok_or_else(|| unknown().field("mission"))?.result = Some(result);
    }
    Ok(missions)
}
