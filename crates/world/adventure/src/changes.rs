//! What a scene changes, in words that are made from its figures and so cannot differ from them.

use escalade_base::text::{capitalised, counted};
use escalade_battle::Side;
use escalade_siege::{Consequence, Plan, Wreckage};

use crate::script::{Sequel, Step};

/// What a scene that is eased takes from its DCs.
pub(crate) const EASED: u32 = 3;

fn days(days: i32) -> String {
    counted(days.unsigned_abs(), "day", "days")
}

fn sentence(clauses: impl IntoIterator<Item = Option<String>>) -> String {
    let clauses: Vec<String> = clauses.into_iter().flatten().collect();
    if clauses.is_empty() { String::new() } else { capitalised(&clauses.join("; ")) + "." }
}

pub(crate) fn in_a_siege(it: &Consequence, plan: &Plan) -> String {
    let either = |by: i32, more: &'static str, less| if by > 0 { more } else { less };
    let whose = |side| if side == Side::Attacker { "the besiegers" } else { "the garrison" };
    let men = |side, share: u32| (share > 0).then(|| format!("{share}% of {} are lost", whose(side)));
    let resolve = |side, by: i32| (by != 0).then(|| format!("resolve {by:+} for {}", whose(side)).replace('-', "−"));
    let wrecked = it.wrecks.map(|wreckage| match wreckage {
        Wreckage::Engine => "that engine must be built again",
        Wreckage::Towers => "any siege tower or ram is lost",
        Wreckage::Mines if it.wall < 0 => "the mine is spent",
        Wreckage::Mines => "the mine is lost",
        Wreckage::Defences => "the castle's engines are lost",
    });
    let clock = if plan.relief.is_some() { "the relief comes" } else { "the besiegers must leave" };
    sentence([
        wrecked.map(String::from),
        it.slays.map(|side| format!("the mightiest of {} is gone", whose(side))),
        match it.wall {
            0 => None,
            ..=-100 => Some("the wall falls".into()),
            by => {
                Some(format!("the threatened wall {} {}% of its strength", either(by, "gets back", "loses"), by.abs()))
            }
        },
        it.ward.then(|| "the outermost ward that is held is lost".into()),
        it.gate.then(|| "the besiegers rush the open gate".into()),
        men(Side::Attacker, it.attacker_men),
        men(Side::Defender, it.defender_men),
        (it.pause_days > 0).then(|| format!("no work or assault for {}", counted(it.pause_days, "day", "days"))),
        (it.clock_days != 0)
            .then(|| format!("{clock} {} {}", days(it.clock_days), either(it.clock_days, "later", "sooner"))),
        (it.food_days != 0)
            .then(|| format!("the castle {} food for {}", either(it.food_days, "gains", "loses"), days(it.food_days))),
        (it.pay_days != 0)
            .then(|| format!("the besiegers {} pay for {}", either(it.pay_days, "gain", "lose"), days(it.pay_days))),
        resolve(Side::Attacker, it.attacker_resolve),
        resolve(Side::Defender, it.defender_resolve),
        it.cows.map(|side| format!("the commander of {} grows wary, and will risk less", whose(side))),
    ])
}

pub(crate) fn in_a_break_in(it: &Sequel) -> String {
    let eased = it.eases.map(|step| match step {
        Step::In => "on the way in",
        Step::Key => "in getting the key",
        _ => "in the scene at the goal, whose lock needs no check",
    });
    sentence([
        (it.alarm != 0)
            .then(|| format!("the alarm {} by {}", if it.alarm > 0 { "rises" } else { "falls" }, it.alarm.abs())),
        eased.map(|scene| format!("DCs are {EASED} lower {scene}")),
    ])
}
