//! The covert ways in that this castle's plan offers, measured from it.

mod beyond;
mod gates;
mod stealth;

use escalade_base::words;
use escalade_castle::{Castle, Floor, Guard, PassageKind, Piece};
use escalade_terrain::DVec2;

use crate::household::holder;
use crate::prose::Compass;
use crate::teller::Teller;
use crate::{Office, Patrol, Person, Place, Post, saved};

saved! {
    pub struct WayIn {
        pub kind: WayInKind,
        /// Where it crosses the line of the wall.
        #[schemars(with = "[f64; 2]")]
        pub at: DVec2,
        /// Where it comes out.
        pub leads_to: Place,
        pub how: String,
        /// What may go wrong.
        pub snag: String,
        /// How a party can learn of it.
        pub clue: String,
        /// The sentries near it, and the gates that are still ahead.
        pub beyond: String,
    }
}

words! {
    pub enum WayInKind { Breach, Garderobe, Cliff, Water, Path, Postern, Stakes, Unwatched, Porter, Cart, Window, Tunnel }
}

/// A way that the plan offers, which may or may not be chosen.
struct Chance {
    kind: WayInKind,
    at: DVec2,
    leads_to: Place,
    how: String,
}

struct Scout<'a> {
    castle: &'a Castle,
    posts: &'a [Post],
    patrols: &'a [Patrol],
}

/// One way by talk or money, where there is anyone to talk to, and the others by stealth.
pub(super) fn find(teller: &mut Teller<'_>, household: &[Person], posts: &[Post], patrols: &[Patrol]) -> Vec<WayIn> {
    const WAYS: usize = 3;
    const LEAST_WAYS: usize = 2;
    /// Two ways nearer than this would be one way.
    const APART_M: f64 = 10.0;
    let castle = teller.castle;
    let stream = &mut teller.stream("ways in");
    let scout = Scout { castle, posts, patrols };
    let mut peculiar = [scout.unbuilt(Guard::Cliff), scout.unbuilt(Guard::Water), scout.path(), scout.postern()];
    let mut common = match castle.facts.ruin {
        true => Vec::new(),
        false => vec![scout.garderobe(), scout.stakes(stream), scout.unwatched()],
    };
    stream.shuffle(&mut peculiar);
    stream.shuffle(&mut common);
    let by_talk = holder(household, Office::Porter).map(|porter| match scout.cart(stream) {
        Some(cart) if stream.chance(0.4) => cart,
        _ => scout.porter(porter, stream),
    });
    let mut chosen: Vec<Chance> = Vec::new();
    for chance in scout.breaches().into_iter().chain(peculiar.into_iter().chain(common).flatten()) {
        let is_apart = chosen.iter().all(|other| other.at.distance(chance.at) > APART_M);
        if is_apart && chosen.len() + usize::from(by_talk.is_some()) < WAYS {
            chosen.push(chance);
        }
    }
    if chosen.len() + usize::from(by_talk.is_some()) < LEAST_WAYS {
        chosen.push(scout.window());
    }
    let ways = chosen.into_iter().chain(by_talk).chain(scout.tunnel()).map(|way| {
        let Chance { kind, at, leads_to, how } = way;
        let beyond = scout.beyond(kind, at, leads_to);
        teller.name("side", scout.side(at));
        let deck = if castle.facts.ruin && !matches!(kind, WayInKind::Breach | WayInKind::Tunnel) {
            "ruin".into()
        } else {
            kind.to_string()
        };
        let [clue, snag] = ["clue", "snag"].map(|what| teller.tell(&format!("{what}-{deck}"), stream));
        WayIn { kind, at, leads_to, how, snag, clue, beyond }
    });
    ways.collect()
}

/// Says again what lies beyond each way, once the watch or the plan has changed.
pub(super) fn look_beyond(castle: &Castle, ways: &mut [WayIn], posts: &[Post], patrols: &[Patrol]) {
    let scout = Scout { castle, posts, patrols };
    ways.iter_mut().for_each(|way| way.beyond = scout.beyond(way.kind, way.at, way.leads_to));
}

impl Scout<'_> {
    fn side(&self, point: DVec2) -> Compass {
        Compass::of(point - self.castle.walled_bounds().centre())
    }

    fn tunnel(&self) -> Option<Chance> {
        let (piece, vaults) = self.castle.vaults()?;
        let path = &vaults.passages.iter().find(|it| it.kind == PassageKind::Tunnel)?.path;
        let is_its_room = |floor: &Floor| floor.room.is_some() && floor.outline.signed_distance(path[0]) < 0.1;
        let leads_to =
            Place::Floor(self.castle.parts_of(piece.id).find(|part| part.floor().is_some_and(is_its_room))?.id);
        let (at, room) = (*path.last()?, leads_to.name(self.castle));
        let (side, long_m) = (self.side(at), at.distance(path[0]));
        let how = format!(
            "A slab under brambles, outside the {side} wall, covers a shaft. From its foot a tunnel runs {long_m:.0} m to a secret door in {room}."
        );
        Some(Chance { kind: WayInKind::Tunnel, at, leads_to, how })
    }

    fn name(&self, piece: &Piece) -> String {
        Place::Piece(piece.id).name(self.castle)
    }

    /// The posts that are manned by night, each with its distance from a point.
    fn sentries(&self, point: DVec2) -> impl Iterator<Item = (&Post, f64)> {
        let manned = self.posts.iter().filter(|post| post.by_night > 0);
        manned.map(move |post| (post, post.point(self.castle).distance(point)))
    }
}
