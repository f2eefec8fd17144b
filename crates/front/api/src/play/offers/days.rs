//! The orders that a side could give today.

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

/// An order that must wait is shown with the reason, and one that is out of the question is not shown.
fn offer(view: &Knowledge<'_, '_>, label: impl Into<String>, detail: impl Into<String>, order: Order) -> Option<Offer> {
    let refusal = view.check(order).err();
    let offer =
        Offer { refused: refusal.map(|it| it.to_string()), ..Offer::new(label, detail, Action::DayOrder(order)) };
    let must_wait = |it| {
        matches!(it, Refusal::TooSoon | Refusal::TooFew | Refusal::Undiggable | Refusal::TooPoor | Refusal::TooKind)
    };
    refusal.is_none_or(must_wait).then_some(offer)
}

fn labour(view: &Knowledge<'_, '_>, kind: WorkKind) -> String {
    format!("{} of work.", counted(kind.days(view.lines().rules()).ceil() as u32, "day", "days"))
}

/// Those that can be given come first.
fn in_order(offers: Vec<Option<Offer>>) -> Vec<Offer> {
    let mut offers: Vec<_> = offers.into_iter().flatten().collect();
    offers.sort_by_key(|offer| offer.refused.is_some());
    offers
}

pub fn today(view: &Knowledge<'_, '_>, state: &State, record: &Record) -> Today {
    let subject = Subject::of(record);
    let standing = view.targets().chain(view.marks()).map(|wall| wall.part).filter(|&part| view.points_left(part) > 0);
    let wall = |part: PartId| {
        let name = capitalised(&subject.part_name(part));
        (format!("{name} ({} hit points)", view.points_left(part)), rounded(subject.part_at(part)))
    };
    let offers =
        if state.pending == Side::Attacker { besiegers(view, subject) } else { garrison(view, state, subject) };
    let parley = if state.pending == Side::Attacker { summonses(view) } else { requests(view) };
    let awaits_answer = match state.pending {
        Side::Attacker => state.parley.asked.is_some() || state.mouths == Mouths::TurnedOut,
        Side::Defender => state.parley.proposals.attacker.last().is_some_and(|&(day, _)| day == state.day),
    };
    let (offers, parley) = (in_order(offers), in_order(parley));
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

fn summonses(view: &Knowledge<'_, '_>) -> Vec<Option<Offer>> {
    const STANDS: &str = "The offer stands until the next assault.";
    let Some(camp) = view.camp() else { return Vec::new() };
    let grant = view.parley().asked.and_then(|Request { terms, days: wait }| {
        let (label, when) = if wait == 0 {
            ("Grant the terms", "now".into())
        } else {
            ("Grant the truce", format!("in {}", days(wait)))
        };
        offer(view, label, format!("They yield {when}, for {}. To refuse, end the day.", terms.words()), Order::Grant)
    });
    let summon = |label, terms| {
        let order = if terms == camp.best_terms { Order::Offer } else { Order::Summon(terms) };
        offer(view, label, STANDS, order).filter(|_| terms >= camp.best_terms)
    };
    vec![
        grant,
        offer(
            view,
            "Drive back those turned out",
            "They starve under the walls. To let them through, end the day.",
            Order::TurnBack,
        ),
        summon("Offer a free march out", Terms::Honours),
        summon("Offer their lives, for a ransom", Terms::Ransom),
        summon("Demand the castle, and promise nothing", Terms::None),
        offer(
            view,
            "Swear to give no quarter",
            "It frightens them, and must be done if the castle is stormed.",
            Order::Threaten,
        ),
        offer(
            view,
            "Try to buy a gate",
            format!("For {} marks. Weary men are more easily bought.", camp.bribe_marks),
            Order::Bribe,
        ),
        offer(view, "Ransom your knights", format!("For {} marks.", camp.ransom_marks), Order::Ransom),
        offer(view, "Break the truce", "Your men lose heart, and nobody will treat again.", Order::Renege),
    ]
}

fn requests(view: &Knowledge<'_, '_>) -> Vec<Option<Offer>> {
    const BINDS: &str = "The besiegers answer in the morning. If they agree, the siege ends.";
    let on_offer = view.parley().offer;
    let ask = |label, terms| {
        offer(view, label, BINDS, Order::Ask(Request { terms, days: 0 }))
            .filter(|_| on_offer.is_none_or(|it| it > terms))
    };
    let mut offers = vec![
        on_offer.and_then(|terms| {
            offer(view, "Accept the terms", format!("The castle is given up, for {}.", terms.words()), Order::Accept)
        }),
        ask("Ask for a free march out", Terms::Honours),
        ask("Ask for your lives", Terms::Ransom),
    ];
    let terms = on_offer.filter(|&it| it != Terms::None).unwrap_or_default();
    let detail = format!("You give hostages, and yield then for {}, unless you are relieved.", terms.words());
    let mut waits = vec![7, 15, view.lines().rules().number(Rule::RespiteMost) as u32];
    waits.extend(view.relief().map(|(left, _)| left + 1));
    waits.sort_unstable();
    waits.dedup();
    let truce = |wait| {
        offer(view, format!("Ask for a truce of {}", days(wait)), &detail, Order::Ask(Request { terms, days: wait }))
    };
    offers.extend(waits.into_iter().filter(|&wait| wait > 0).map(truce));
    offers.push(offer(view, "Break the truce", "The hostages hang, and there will be no quarter.", Order::Renege));
    offers
}

fn besiegers(view: &Knowledge<'_, '_>, subject: Subject<'_>) -> Vec<Option<Offer>> {
    let lines = view.lines();
    let ring = view.camp().map_or(0.0, |camp| camp.ring_men);
    let mut offers = vec![
        offer(
            view,
            "Assault",
            format!("The odds are {:.1} to 1 in points. It is fought in turns.", view.odds()),
            Order::Assault,
        ),
        offer(view, "Close the roads", format!("It takes {ring:.0} men to cut off all supply."), Order::Blockade),
        offer(view, "Fill the dry ditch", labour(view, WorkKind::Causeway), Order::Fill(LaneId::SCRAMBLE)),
        offer(
            view,
            "Creep up the garderobe",
            "If the watch misses them, the army rushes in by night.",
            Order::Creep(WayIn::Garderobe),
        ),
        offer(
            view,
            "Creep to the second gate",
            "If the watch misses them, the army rushes in by night.",
            Order::Creep(WayIn::Postern),
        ),
        offer(
            view,
            "Creep through the sally tunnel",
            "If the watch misses them, the army rushes in by night.",
            Order::Creep(WayIn::Tunnel),
        ),
    ];
    for kind in [WorkKind::Ram, WorkKind::Tower, WorkKind::Boom] {
        offers.push(offer(
            view,
            format!("Build a {}", kind.name()),
            labour(view, kind),
            Order::Begin { kind, target: None },
        ));
    }
    for (id, mine) in view.works(Side::Attacker) {
        offers.extend(mine.target.map(|wall| {
            offer(view, format!("Fire the mine under {}", subject.part_name(wall)), "", Order::Spring(id))
        }));
    }
    for (id, lane) in lines.site.field.lanes() {
        match lane.kind {
            LaneKind::Drawbridge { gate } => {
                offers.push(offer(
                    view,
                    format!("Fill the gap before {}", subject.part_name(gate)),
                    labour(view, WorkKind::Causeway),
                    Order::Fill(id),
                ));
            }
            LaneKind::Door { part, .. } if view.check(Order::Burn(part)) != Err(Refusal::OutOfReach) => {
                offers.push(offer(view, format!("Set fire to {}", subject.part_name(part)), "", Order::Burn(part)));
            }
            _ => {}
        }
    }
    offers
}

fn garrison(view: &Knowledge<'_, '_>, state: &State, subject: Subject<'_>) -> Vec<Option<Offer>> {
    let barricade = |wall: &Target| {
        let label = format!("Barricade the breach at {}", subject.part_name(wall.part));
        offer(view, label, labour(view, WorkKind::Barricade), Order::Barricade(wall.part))
    };
    let mut offers: Vec<_> = view.targets().map(barricade).collect();
    offers.extend([
        offer(view, "Join the relief", "Most of the garrison comes out when it gives battle.", Order::Sortie),
        offer(view, "Go on short rations", "The food lasts longer, and spirits suffer.", Order::Ration),
        offer(view, "Hang wet hides", "Timber is then harder to fire.", Order::Douse),
        offer(view, "Double the watch", "It hinders stealth and bribes, and tires the men.", Order::Watch),
        offer(
            view,
            "Turn out the useless mouths",
            "The food lasts longer. The besiegers may not let them by.",
            Order::Expel,
        ),
    ]);
    let mut hurt: Vec<_> = view.works(Side::Attacker).filter_map(|(_, work)| work.target).collect();
    hurt.sort_unstable();
    hurt.dedup();
    offers.extend(
        hurt.into_iter()
            .map(|wall| offer(view, format!("Mend {}", subject.part_name(wall)), "Every night.", Order::Mend(wall))),
    );
    for (id, work) in view.works(Side::Attacker) {
        let place = work.target.map(|wall| format!(" at {}", subject.part_name(wall))).unwrap_or_default();
        offers.push(offer(
            view,
            format!("Countermine{place}"),
            labour(view, WorkKind::Countermine),
            Order::Countermine(id),
        ));
        if !matches!(view.check(Order::Sally(id)), Err(Refusal::NoSuchWork)) {
            let (party, guard) = view.sally(id);
            let detail = format!("{party} men against a guard of {guard}. It is fought in turns.");
            offers.push(offer(view, format!("Sally against their {}", work_name(state, id)), detail, Order::Sally(id)));
        }
    }
    offers.push(offer(view, "Give up a ward", "By night, with the food that is in it.", Order::FallBack));
    offers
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
    let nearest = view
        .targets()
        .chain(view.marks())
        .filter(|wall| apart(wall) <= NEAR_M)
        .min_by(|a, b| apart(a).total_cmp(&apart(b)));
    let Some(&Target { part, causeway, .. }) = nearest.filter(|_| game.player().is_some()) else {
        return Aimed { place: "No wall that can be got at".into(), ..Aimed::default() };
    };
    let mut offers = Vec::new();
    for kind in [WorkKind::Trebuchet, WorkKind::Mangonel, WorkKind::Ballista] {
        offers.push(offer(
            view,
            format!("Build a {kind} against it"),
            labour(view, kind),
            Order::Begin { kind, target: Some(part) },
        ));
    }
    let mine = Order::Begin { kind: WorkKind::Mine, target: Some(part) };
    offers.push(offer(view, "Dig a mine under it", "The garrison does not know of it until it is heard.", mine));
    for (engine, _) in view.works(Side::Attacker) {
        offers.push(offer(
            view,
            format!("Turn {} on it", work_name(state, engine)),
            "",
            Order::Aim { engine, target: part },
        ));
    }
    offers.extend(
        causeway
            .map(|lane| offer(view, "Fill the ditch before it", labour(view, WorkKind::Causeway), Order::Fill(lane))),
    );
    offers.push(offer(view, "Set fire to it", "", Order::Burn(part)));
    offers.push(offer(view, "Mend it", "Every night.", Order::Mend(part)));
    offers.push(offer(view, "Barricade it", labour(view, WorkKind::Barricade), Order::Barricade(part)));
    let route = vec![rounded(subject.part_at(part))];
    let place = format!(
        "{}: {} of {} hit points",
        capitalised(&subject.part_name(part)),
        view.points_left(part),
        castle.part(part).hit_points
    );
    Aimed {
        place,
        offers: in_order(offers).into_iter().map(|it| Offer { route: route.clone(), ..it }).collect(),
        parts: Vec::new(),
    }
}
