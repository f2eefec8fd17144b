//! Kingdoms grow from castles far apart, a neighbouring claim at a time.

use std::sync::Arc;

use escalade_base::{Stream, least, most};
use escalade_castle::Voice;
use escalade_lore::{Arms, Sex};
use escalade_tradition::Tradition;

use super::claims::Claims;
use crate::{Hold, HoldId, Kingdom, KingdomId, Noble};

/// Unless more are asked for, a kingdom has about this many castles or more.
const LEAST_CASTLES: usize = 3;

/// Gives each castle its kingdom, and marks the seats. The names come later. The kingdoms take the traditions in turn.
pub fn found(
    castles: &mut [Hold],
    claims: &Claims,
    wanted: Option<usize>,
    (traditions, voice): (&[Arc<Tradition>], Option<Voice>),
    stream: &Stream,
) -> Vec<Kingdom> {
    let standing: Vec<HoldId> = castles.iter().filter(|castle| !castle.ruin).map(|castle| castle.id).collect();
    let usual = (stream.fork("count").whole(3, 6) as usize).min(standing.len() / LEAST_CASTLES).max(traditions.len());
    let hearts = hearts(castles, &standing, wanted.unwrap_or(usual).clamp(1, standing.len()));
    let owners = grow(castles, &hearts);
    for index in 0..castles.len() {
        // A ruin lies in another's claim. A castle that nothing borders goes with the nearest heart.
        let at = castles[index].at;
        let nearest = || least(0..hearts.len(), |&nth| castles[hearts[nth].index()].at.distance(at));
        castles[index].kingdom =
            owners[claims.at(at).0.index()].unwrap_or_else(|| KingdomId::at(nearest().unwrap_or(0)));
    }
    let kingdom = |nth: usize| {
        let tradition = &traditions[nth % traditions.len()];
        let (people, mut tongues) = (&tradition.people, tradition.people.tongues.clone());
        stream.fork("tongues").shuffle(&mut tongues);
        let tongue = tongues[nth % tongues.len()];
        let lord = people.lords.get(stream.fork("lords").fork_nth(nth as u64).below(people.lords.len()));
        let soldiers = lord.and_then(|lord| lord.soldiers.as_deref()).unwrap_or(people.soldiers_of(tongue));
        let id = KingdomId::at(nth);
        let seat = castles.iter_mut().find(|castle| castle.kingdom == id && !castle.ruin).expect("it has its heart");
        seat.seat = true;
        let monarch = Noble { name: String::new(), sex: Sex::Man, title: None };
        let arms = Arms::devise(&tradition.heraldry, &mut stream.fork_nth(nth as u64));
        let (tradition, people) = (tradition.source(voice), Some(soldiers.to_owned()));
        Kingdom { id, name: String::new(), tradition, people, tongue, monarch, arms, seat: seat.id }
    };
    (0..hearts.len()).map(kingdom).collect()
}

/// The wealthiest castle, then each time the one furthest from those chosen, with a leaning to wealth.
fn hearts(castles: &[Hold], standing: &[HoldId], count: usize) -> Vec<HoldId> {
    let mut hearts = vec![standing[0]];
    while hearts.len() < count {
        let worth = |id: &HoldId| {
            let distances = hearts.iter().map(|heart| castles[heart.index()].at.distance(castles[id.index()].at));
            distances.fold(f64::INFINITY, f64::min) * (1.0 - 0.7 * id.index() as f64 / castles.len() as f64)
        };
        hearts.extend(most(standing.iter().copied(), worth));
    }
    hearts
}

/// Each free claim goes to whoever can reach it soonest, and a large kingdom is slower to take more.
fn grow(castles: &[Hold], hearts: &[HoldId]) -> Vec<Option<KingdomId>> {
    // Each owned castle's kingdom, and its hours from that kingdom's heart.
    let mut owners: Vec<Option<(usize, f64)>> = vec![None; castles.len()];
    let mut sizes = vec![1.0_f64; hearts.len()];
    hearts.iter().enumerate().for_each(|(nth, heart)| owners[heart.index()] = Some((nth, 0.0)));
    loop {
        let owned = castles.iter().zip(&owners).filter_map(|(castle, owner)| Some((castle, (*owner)?)));
        let bids = owned.flat_map(|(castle, (nth, hours))| {
            castle.marches.iter().map(move |march| (march.to, nth, hours + march.hours))
        });
        let price = |bid: &(HoldId, usize, f64)| bid.2 * sizes[bid.1].sqrt();
        let best = least(bids.filter(|bid| owners[bid.0.index()].is_none()), price);
        let Some((castle, nth, hours)) = best else {
            return owners.into_iter().map(|owner| owner.map(|(nth, _)| KingdomId::at(nth))).collect();
        };
        owners[castle.index()] = Some((nth, hours));
        sizes[nth] += 1.0;
    }
}
