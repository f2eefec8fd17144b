//! The covert ways in that this castle's plan offers, measured from it.

mod beyond;
mod gates;
mod stealth;

use escalade_base::{Stream, words};
use escalade_castle::{Castle, Floor, Guard, Material, PassageKind, Piece, PieceKind};
use escalade_terrain::DVec2;

use crate::prose::Compass;
use crate::teller::Teller;
use crate::{Patrol, Place, Post, saved};

saved! {
    pub struct WayIn {
        pub kind: WayInKind,
        /// Its heading, if it has one of its own.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub called: Option<String>,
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
    pub enum WayInKind {
        Breach, Garderobe, Cliff, Water, Path, Postern, Stakes, Unwatched, Porter, Cart, Window, Tunnel, Drain,
        /// In at the gate by day, on some pretext.
        Guise,
    }
}

impl WayInKind {
    /// Whether a gate has to be opened for it.
    pub fn is_by_a_gate(self) -> bool {
        matches!(self, WayInKind::Postern | WayInKind::Porter | WayInKind::Cart | WayInKind::Guise)
    }
}

/// A way that the plan offers, which may or may not be chosen.
struct Chance {
    kind: WayInKind,
    at: DVec2,
    leads_to: Place,
    /// What its card may name, besides the `side` and what is `inside`.
    slots: Vec<(&'static str, String)>,
    /// What is measured of it, in sentences that follow the card's.
    measured: String,
}

fn metres(length_m: f64) -> String {
    format!("{length_m:.0} m")
}

struct Scout<'a> {
    castle: &'a Castle,
    posts: &'a [Post],
    patrols: &'a [Patrol],
}

/// One way by talk or money, where there is anyone to talk to, and the others by stealth.
pub(super) fn find(teller: &mut Teller<'_>, posts: &[Post], patrols: &[Patrol]) -> Vec<WayIn> {
    /// Two ways nearer than this would be one way.
    const APART_M: f64 = 10.0;
    let castle = teller.castle;
    let stream = &mut teller.stream("ways in");
    let scout = Scout { castle, posts, patrols };
    let peculiar = [scout.unbuilt(Guard::Cliff), scout.unbuilt(Guard::Water), scout.path(), scout.postern(stream)];
    let mut offered: Vec<Chance> = peculiar.into_iter().flatten().collect();
    stream.shuffle(&mut offered);
    if !castle.facts.ruin {
        // The first is peculiar to the site, if any is.
        let sure = offered.len().min(1);
        // Nearly every castle has a garderobe, and a reader soon tires of them.
        let garderobe = scout.garderobe().filter(|_| stream.chance(0.5));
        let common = [garderobe, scout.stakes(stream), scout.unwatched(), scout.slit(stream), scout.drain(stream)];
        offered.extend(common.into_iter().flatten());
        stream.shuffle(&mut offered[sure..]);
    }
    let by_talk = (!castle.facts.ruin).then(|| scout.by_talk(stream));
    let (fewest, most) = if by_talk.is_some() { (1, 2) } else { (2, 3) };
    let mut chosen: Vec<Chance> = Vec::new();
    for chance in scout.breaches().into_iter().chain(offered) {
        if chosen.len() < most && chosen.iter().all(|other| other.at.distance(chance.at) > APART_M) {
            chosen.push(chance);
        }
    }
    chosen.extend((chosen.len() < fewest).then(|| scout.window()));
    chosen.into_iter().chain(by_talk).chain(scout.tunnel()).map(|way| scout.tell(teller, way, stream)).collect()
}

/// Says again what lies beyond each way, once the watch or the plan has changed.
pub(super) fn look_beyond(castle: &Castle, ways: &mut [WayIn], posts: &[Post], patrols: &[Patrol]) {
    let scout = Scout { castle, posts, patrols };
    ways.iter_mut().for_each(|way| way.beyond = scout.beyond(way.kind, way.at, way.leads_to));
}

impl Scout<'_> {
    /// A card gives its heading and its tale, and may give a clue and a snag that go with that tale.
    fn tell(&self, teller: &mut Teller<'_>, way: Chance, stream: &mut Stream) -> WayIn {
        let Chance { kind, at, leads_to, slots, measured } = way;
        teller.name("side", self.side(at));
        teller.name("inside", leads_to.name(self.castle));
        slots.into_iter().for_each(|(slot, words)| teller.name(slot, words));
        let mut here = self.castle.pieces.iter().filter(|piece| piece.footprint.signed_distance(at) < 0.1);
        let is_timber =
            here.any(|it| matches!(it.kind, PieceKind::Palisade(_)) || it.material == Some(Material::Timber));
        let lacks = teller.lacks.len();
        teller.lacks.extend(is_timber.then_some("stone"));
        let [called, tale, clue, snag] = teller.deal(&format!("way-{kind}"), stream);
        teller.lacks.truncate(lacks);
        let is_forsaken = self.castle.facts.ruin && !matches!(kind, WayInKind::Breach | WayInKind::Tunnel);
        let [clue, snag] = [("clue", clue), ("snag", snag)].map(|(what, own)| match own {
            _ if is_forsaken => teller.tell(&format!("{what}-ruin"), stream),
            own if own.is_empty() => teller.tell(&format!("{what}-{kind}"), stream),
            own => own,
        });
        let (how, beyond) = (format!("{tale} {measured}").trim_end().to_owned(), self.beyond(kind, at, leads_to));
        WayIn { kind, called: Some(called), at, leads_to, how, snag, clue, beyond }
    }

    fn side(&self, point: DVec2) -> Compass {
        Compass::of(point - self.castle.walled_bounds().centre())
    }

    fn tunnel(&self) -> Option<Chance> {
        let (piece, vaults) = self.castle.vaults()?;
        let path = &vaults.passages.iter().find(|it| it.kind == PassageKind::Tunnel)?.path;
        let is_its_room = |floor: &Floor| floor.room.is_some() && floor.outline.signed_distance(path[0]) < 0.1;
        let leads_to =
            Place::Floor(self.castle.parts_of(piece.id).find(|part| part.floor().is_some_and(is_its_room))?.id);
        let at = *path.last()?;
        let slots = vec![("length", metres(at.distance(path[0])))];
        Some(Chance { kind: WayInKind::Tunnel, at, leads_to, slots, measured: String::new() })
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
