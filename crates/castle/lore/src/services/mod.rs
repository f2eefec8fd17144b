//! What a castle offers to those who come in by the gate. Money is in silver pennies.

mod shops;
mod tournament;

use escalade_base::Stream;
use escalade_castle::Castle;

pub use shops::{Shop, Ware};
pub use tournament::{Bout, Entrant, Tournament};

use crate::teller::Teller;
use crate::{Sex, saved};

saved! {
    /// A ruin has none.
    #[derive(Default)]
    pub struct Services {
        /// Work that the castellan offers.
        pub jobs: Vec<Notice>,
        /// Bounties, each under the name of the wanted person.
        pub heads: Vec<Notice>,
        pub tournament: Option<Tournament>,
        pub armourer: Option<Shop>,
        pub weaponsmith: Option<Shop>,
        pub stables: Option<Shop>,
    }

    /// Nailed up in the keep's hall.
    pub struct Notice {
        pub title: String,
        pub text: String,
        pub reward: u32,
        /// What the castellan leaves unsaid, or does not know.
        pub secret: String,
    }
}

impl Notice {
    pub(crate) fn reward(castle: &Castle, stream: &mut Stream) -> u32 {
        20 * stream.whole(2, 6) * (castle.facts.wealth as u32 + 1)
    }
}

/// `first_job` is the one that the castle's own trouble gives rise to.
pub(crate) fn offer(teller: &mut Teller<'_>, first_job: Option<Notice>) -> Services {
    let castle = teller.castle;
    if castle.facts.ruin {
        return Services::default();
    }
    let stream = &mut teller.stream("notices");
    let count = 2 + castle.facts.wealth as usize / 2;
    let (mut jobs, mut heads) = (Vec::from_iter(first_job), Vec::new());
    for _ in 0..count {
        let [title, text, secret] = teller.deal("job", stream);
        jobs.push(Notice { title, text, reward: Notice::reward(castle, stream), secret });
        let [text, secret] = teller.deal("head", stream);
        let title = teller.stranger(Sex::pick(0.3, stream), stream);
        heads.push(Notice { title, text, reward: Notice::reward(castle, stream), secret });
    }
    Services {
        jobs,
        heads,
        tournament: tournament::hold(teller),
        armourer: shops::smithy(teller, "armourer"),
        weaponsmith: shops::smithy(teller, "weaponsmith"),
        stables: shops::stables(teller),
    }
}
