//! The orders that a side could give today.

use std::collections::BTreeSet;

use escalade_base::least;
use escalade_base::text::{capitalised, counted};
use escalade_battle::Side;
use escalade_castle::PartId;
use escalade_game::{Action, Game, Record};
use escalade_navgraph::{LaneId, LaneKind};
use escalade_reports::fight::Subject;
use escalade_reports::fight::view::{Point, rounded, work_name};
use escalade_rules::Rule;
use escalade_siege::{Knowledge, Mouths, Order, Refusal, Request, State, Target, Terms, WayIn, WorkKind};
use serde::Serialize;
use ts_rs::TS;

use super::offer::{Aim, Aimed, Offer};
use super::places::built_at;

#[derive(Default, Serialize, TS)]
pub struct Today {
    /// What else the side knows, a line each.
    facts: Vec<String>,
    offers: Vec<Offer>,
    /// The orders that are words, and not deeds.
    parley: Vec<Offer>,
    /// The enemy has just spoken or acted, and silence is an answer.
    awaits_answer: bool,
    /// Each wall that can be got at: its name and its place.
    walls: Vec<(String, Point)>,
}

/// Proposes an order, with its label and its detail.
type Propose<'a> = &'a mut dyn FnMut(&str, &str, Order);

/// The offers among the orders that are proposed. Those that can be given come first. One that must wait is shown with
/// the reason, and one that is out of the question is not shown.
fn offered(view: &Knowledge<'_, '_>, propose: impl FnOnce(Propose<'_>)) -> Vec<Offer> {
    use Refusal::{TooFew, TooKind, TooPoor, TooSoon, Undiggable};
    let mut offers = Vec::new();
    propose(&mut |label, detail, order| {
        let refusal = view.check(order).err();
        if matches!(refusal, None | Some(TooSoon | TooFew | Undiggable | TooPoor | TooKind)) {
            let refused = refusal.map(|it| it.to_string());
            offers.push(Offer { refused, ..Offer::new(label, detail, Action::DayOrder(order)) });
        }
    });
    offers.sort_by_key(|offer| offer.refused.is_some());
    offers
}

fn labour(view: &Knowledge<'_, '_>, kind: WorkKind) -> String {
    format!("{} of work.", counted(kind.days(view.lines().rules()).ceil() as u32, "day", "days"))
}

pub fn today(view: &Knowledge<'_, '_>, state: &State, record: &Record) -> Today {
    let subject = Subject::of(record);
    let standing = view.targets().chain(view.marks()).map(|wall| wall.part).filter(|&part| view.points_left(part) > 0);
    let wall = |part: PartId| {
        let name = capitalised(&subject.part_name(part));
        (format!("{name} ({} hit points)", view.points_left(part)), rounded(subject.part_at(part)))
    };
    let (offers, parley, awaits_answer) = match state.pending {
        Side::Attacker => (
            offered(view, |add| besiegers(view, subject, add)),
            offered(view, |add| summonses(view, add)),
            state.parley.asked.is_some() || state.mouths == Mouths::TurnedOut,
        ),
        Side::Defender => (
            offered(view, |add| garrison(view, state, subject, add)),
            offered(view, |add| requests(view, add)),
            state.parley.proposals.attacker.last().is_some_and(|&(day, _)| day == state.day),
        ),
    };
    Today { facts: facts(view), offers, parley, awaits_answer, walls: standing.map(wall).collect() }
}

fn days(days: u32) -> String {
    counted(days, "day", "days")
}

fn facts(view: &Knowledge<'_, '_>) -> Vec<String> {
    let (camp, parley, prospect) = (view.camp(), view.parley(), view.prospect());
    let stores = |left: f64| match left.is_finite() {
        true => format!("The stores will last {}.", days(left as u32)),
        false => "As much food comes in as is eaten.".into(),
    };
    let paid = camp.as_ref().filter(|camp| camp.days_of_pay.is_finite());
    let facts = [
        view.days_of_stores().map(stores),
        camp.as_ref().map(|camp| format!("{:.0} hands are free for work.", camp.spare_hands.max(0.0))),
        camp.as_ref().and_then(|camp| camp.days_left).map(|left| format!("The army must leave in {}.", days(left))),
        paid.map(|camp| {
            let (marks, left) = (camp.purse.unwrap_or(0), days(camp.days_of_pay as u32));
            format!("The purse holds {marks} marks, and with their term of service that keeps the men for {left}.")
        }),
        view.is_blockaded().then(|| "The roads are closed.".into()),
        (camp.is_some() && view.is_visibly_hungry()).then(|| "Deserters say that the food is nearly gone.".into()),
        Some(format!(
            "An assault today would have about {:.0} chances in 10: {}.",
            10.0 * prospect.chance,
            prospect.way
        )),
        parley.offer.filter(|_| parley.truce.is_none()).map(|terms| format!("The besiegers offer {}.", terms.words())),
        parley
            .truce
            .map(|truce| format!("There is a truce. Unless relieved, the castle yields on day {}.", truce.until)),
        parley.is_to_the_death.then(|| "There will be no quarter after a storm.".into()),
        view.relief().map(|(left, _)| match left {
            0 => "A relieving army gives battle today.".into(),
            _ => format!("A relieving army is {} off.", days(left)),
        }),
    ];
    facts.into_iter().flatten().collect()
}

fn summonses(view: &Knowledge<'_, '_>, add: Propose<'_>) {
    const SUMMONSES: [(&str, Terms); 3] = [
        ("Offer a free march out", Terms::Honours),
        ("Offer their lives, for a ransom", Terms::Ransom),
        ("Demand the castle, and promise nothing", Terms::None),
    ];
    let Some(camp) = view.camp() else { return };
    if let Some(Request { terms, days: wait }) = view.parley().asked {
        let (label, when) = match wait {
            0 => ("Grant the terms", "now".into()),
            _ => ("Grant the truce", format!("in {}", days(wait))),
        };
        add(label, &format!("They yield {when}, for {}. To refuse, end the day.", terms.words()), Order::Grant);
    }
    let starving = "They starve under the walls. To let them through, end the day.";
    add("Drive back those turned out", starving, Order::TurnBack);
    for (label, terms) in SUMMONSES.into_iter().filter(|&(_, terms)| terms >= camp.best_terms) {
        let order = if terms == camp.best_terms { Order::Offer } else { Order::Summon(terms) };
        add(label, "The offer stands until the next assault.", order);
    }
    add("Swear to give no quarter", "It frightens them, and must be done if the castle is stormed.", Order::Threaten);
    let price = format!("For {} marks. Weary men are more easily bought.", camp.bribe_marks);
    add("Try to buy a gate", &price, Order::Bribe);
    add("Ransom your knights", &format!("For {} marks.", camp.ransom_marks), Order::Ransom);
    add("Break the truce", "Your men lose heart, and nobody will treat again.", Order::Renege);
}

fn requests(view: &Knowledge<'_, '_>, add: Propose<'_>) {
    const BINDS: &str = "The besiegers answer in the morning. If they agree, the siege ends.";
    let on_offer = view.parley().offer;
    if let Some(terms) = on_offer {
        add("Accept the terms", &format!("The castle is given up, for {}.", terms.words()), Order::Accept);
    }
    for (label, terms) in [("Ask for a free march out", Terms::Honours), ("Ask for your lives", Terms::Ransom)] {
        if on_offer.is_none_or(|it| it > terms) {
            add(label, BINDS, Order::Ask(Request { terms, days: 0 }));
        }
    }
    let terms = on_offer.filter(|&it| it != Terms::None).unwrap_or_default();
    let detail = format!("You give hostages, and yield then for {}, unless you are relieved.", terms.words());
    let mut waits = BTreeSet::from([7, 15, view.lines().rules().number(Rule::RespiteMost) as u32]);
    waits.extend(view.relief().map(|(left, _)| left + 1));
    for &wait in waits.range(1..) {
        add(&format!("Ask for a truce of {}", days(wait)), &detail, Order::Ask(Request { terms, days: wait }));
    }
    add("Break the truce", "The hostages hang, and there will be no quarter.", Order::Renege);
}

fn besiegers(view: &Knowledge<'_, '_>, subject: Subject<'_>, add: Propose<'_>) {
    const RUSH: &str = "If the watch misses them, the army rushes in by night.";
    let (ring, filling) = (view.camp().map_or(0.0, |camp| camp.ring_men), labour(view, WorkKind::Causeway));
    add("Assault", &format!("The odds are {:.1} to 1 in points. It is fought in turns.", view.odds()), Order::Assault);
    add("Close the roads", &format!("It takes {ring:.0} men to cut off all supply."), Order::Blockade);
    add("Fill the dry ditch", &filling, Order::Fill(LaneId::SCRAMBLE));
    add("Creep up the garderobe", RUSH, Order::Creep(WayIn::Garderobe));
    add("Creep to the second gate", RUSH, Order::Creep(WayIn::Postern));
    add("Creep through the sally tunnel", RUSH, Order::Creep(WayIn::Tunnel));
    for kind in [WorkKind::Ram, WorkKind::Tower, WorkKind::Boom] {
        add(&format!("Build a {}", kind.name()), &labour(view, kind), Order::Begin { kind, target: None });
    }
    for (id, wall) in view.works(Side::Attacker).filter_map(|(id, mine)| Some((id, mine.target?))) {
        add(&format!("Fire the mine under {}", subject.part_name(wall)), "", Order::Spring(id));
    }
    for (id, lane) in view.lines().site.field.lanes() {
        match lane.kind {
            LaneKind::Drawbridge { gate } => {
                add(&format!("Fill the gap before {}", subject.part_name(gate)), &filling, Order::Fill(id));
            }
            LaneKind::Door { part, .. } if view.check(Order::Burn(part)) != Err(Refusal::OutOfReach) => {
                add(&format!("Set fire to {}", subject.part_name(part)), "", Order::Burn(part));
            }
            _ => {}
        }
    }
}

fn garrison(view: &Knowledge<'_, '_>, state: &State, subject: Subject<'_>, add: Propose<'_>) {
    for wall in view.targets() {
        let label = format!("Barricade the breach at {}", subject.part_name(wall.part));
        add(&label, &labour(view, WorkKind::Barricade), Order::Barricade(wall.part));
    }
    add("Join the relief", "Most of the garrison comes out when it gives battle.", Order::Sortie);
    add("Go on short rations", "The food lasts longer, and spirits suffer.", Order::Ration);
    add("Hang wet hides", "Timber is then harder to fire.", Order::Douse);
    add("Double the watch", "It hinders stealth and bribes, and tires the men.", Order::Watch);
    add("Turn out the useless mouths", "The food lasts longer. The besiegers may not let them by.", Order::Expel);
    for wall in BTreeSet::from_iter(view.works(Side::Attacker).filter_map(|(_, work)| work.target)) {
        add(&format!("Mend {}", subject.part_name(wall)), "Every night.", Order::Mend(wall));
    }
    for (id, work) in view.works(Side::Attacker) {
        let place = work.target.map(|wall| format!(" at {}", subject.part_name(wall))).unwrap_or_default();
        add(&format!("Countermine{place}"), &labour(view, WorkKind::Countermine), Order::Countermine(id));
        if !matches!(view.check(Order::Sally(id)), Err(Refusal::NoSuchWork)) {
            let (party, guard) = view.sally(id);
            let detail = format!("{party} men against a guard of {guard}. It is fought in turns.");
            add(&format!("Sally against their {}", work_name(state, id)), &detail, Order::Sally(id));
        }
    }
    add("Give up a ward", "By night, with the food that is in it.", Order::FallBack);
}

/// The orders that bear on the wall nearest to a point.
pub fn at_wall(game: &Game, view: &Knowledge<'_, '_>, state: &State, aim: &Aim, umpire: bool) -> Aimed {
    const NEAR_M: f64 = 12.0;
    let (subject, castle) = (Subject::of(game.record()), view.lines().castle());
    if umpire {
        let parts = built_at(subject, aim.point, |part| state.points_left(part.id), |_| None);
        return Aimed { place: String::new(), offers: Vec::new(), parts };
    }
    let apart = |wall: &&Target| subject.part_at(wall.part).truncate().distance(aim.point);
    let nearest = least(view.targets().chain(view.marks()).filter(|wall| apart(wall) <= NEAR_M), apart);
    let Some(&Target { part, causeway, .. }) = nearest.filter(|_| game.player().is_some()) else {
        return Aimed { place: "No wall that can be got at".into(), ..Aimed::default() };
    };
    let mut offers = offered(view, |add| {
        let build = |kind| Order::Begin { kind, target: Some(part) };
        for kind in [WorkKind::Trebuchet, WorkKind::Mangonel, WorkKind::Ballista] {
            add(&format!("Build a {kind} against it"), &labour(view, kind), build(kind));
        }
        add("Dig a mine under it", "The garrison does not know of it until it is heard.", build(WorkKind::Mine));
        for (engine, _) in view.works(Side::Attacker) {
            add(&format!("Turn {} on it", work_name(state, engine)), "", Order::Aim { engine, target: part });
        }
        if let Some(lane) = causeway {
            add("Fill the ditch before it", &labour(view, WorkKind::Causeway), Order::Fill(lane));
        }
        add("Set fire to it", "", Order::Burn(part));
        add("Mend it", "Every night.", Order::Mend(part));
        add("Barricade it", &labour(view, WorkKind::Barricade), Order::Barricade(part));
    });
    offers.iter_mut().for_each(|offer| offer.route = vec![rounded(subject.part_at(part))]);
    let (name, left) = (capitalised(&subject.part_name(part)), view.points_left(part));
    let place = format!("{name}: {left} of {} hit points", castle.part(part).hit_points);
    Aimed { place, offers, parts: Vec::new() }
}
