//! Stock and prices at the smithy and the stables.

use escalade_base::Stream;
use escalade_castle::{BuildingUse, PieceId, Wealth};
use escalade_tradition::Card;

use crate::place::buildings;
use crate::saved;
use crate::teller::Teller;

saved! {
    pub struct Shop {
        pub piece: PieceId,
        pub wares: Vec<Ware>,
        /// One thing with a story, which is going cheap.
        pub bargain: String,
    }

    pub struct Ware {
        pub name: String,
        /// What it is in the rules, or is good for.
        pub note: String,
        pub stock: u32,
        pub price: u32,
    }
}

pub(super) fn smithy(teller: &mut Teller<'_>, trade: &str) -> Option<Shop> {
    let piece = buildings(teller.castle, BuildingUse::Smithy).next()?.id;
    let stream = &mut teller.stream(trade);
    let wares = wares(teller, trade, stream);
    Some(Shop { piece, wares, bargain: teller.tell(&format!("bargain-{trade}"), stream) })
}

pub(super) fn stables(teller: &mut Teller<'_>) -> Option<Shop> {
    let castle = teller.castle;
    let piece = buildings(castle, BuildingUse::GreatStable).chain(buildings(castle, BuildingUse::Stables)).next()?.id;
    let stream = &mut teller.stream("stables");
    let wares = wares(teller, "stables", stream);
    let [name, breed, vice] = ["horse", "breed", "vice"].map(|deck| teller.tell(deck, stream));
    Some(Shop { piece, wares, bargain: format!("{name}, {breed}, who {vice}.") })
}

fn wares(teller: &Teller<'_>, trade: &str, stream: &mut Stream) -> Vec<Ware> {
    const SOLD_OUT: f64 = 0.12;
    /// Of anything dearer than this there is seldom more than one.
    const DEAR: f64 = 150.0;
    let markup = stream.between(0.9, 1.25);
    let (deck, wealth) = (teller.tradition.prose.deck(&format!("wares-{trade}")), teller.castle.facts.wealth);
    let stocked = deck.iter().map(Card::fields).filter_map(|[name, price, least, note]| {
        let (price, least): (f64, Wealth) = (price.parse().expect("a price"), least.parse().expect("a wealth"));
        let plenty = (wealth as u32).checked_sub(least as u32)? + 1;
        let stock = stream.whole(1, if price > DEAR { plenty } else { 4 * plenty });
        let price = round_price(price * markup * stream.between(0.92, 1.08));
        (!stream.chance(SOLD_OUT)).then(|| Ware { name: name.into(), note: note.into(), stock, price })
    });
    stocked.collect()
}

fn round_price(pennies: f64) -> u32 {
    let step = match pennies {
        ..30.0 => 1.0,
        ..300.0 => 5.0,
        _ => 20.0,
    };
    ((pennies / step).round() * step) as u32
}
