//! How a room is laid out: where its most telling things really stand, and then a list of the rest.

use std::collections::{BTreeMap, BTreeSet};

use escalade_base::text::{capitalised, listed};
use escalade_base::{Stream, least};
use escalade_castle::{Castle, Floor, Form, Furnishing, FurnishingKind, Part, PartId, Room, Slit};
use escalade_lore::prose::{Compass, a, plural, spelt};
use escalade_terrain::DVec2;

use super::Gazetteer;

/// Things with less than this between them are side by side.
const BESIDE_M: f64 = 0.9;

/// What is looked up for every room.
pub(super) struct Survey<'a> {
    /// How many rooms have each kind of thing.
    rooms_with: BTreeMap<FurnishingKind, u32>,
    slits: BTreeMap<PartId, Vec<&'a Slit>>,
}

impl<'a> Survey<'a> {
    pub fn of(castle: &'a Castle) -> Self {
        let mut survey = Survey { rooms_with: BTreeMap::new(), slits: BTreeMap::new() };
        for part in &castle.parts {
            match &part.form {
                Form::Wall(wall) => wall.slits.iter().for_each(|it| survey.slits.entry(it.floor).or_default().push(it)),
                Form::Floor(Floor { room: Some(room), .. }) => {
                    groups(room).iter().for_each(|group| *survey.rooms_with.entry(group.kind).or_default() += 1);
                }
                _ => {}
            }
        }
        survey
    }
}

/// All the things of one kind in a room.
struct Group<'a> {
    kind: FurnishingKind,
    things: Vec<&'a Furnishing>,
}

fn groups(room: &Room) -> Vec<Group<'_>> {
    let mut kinds: BTreeMap<_, Vec<_>> = BTreeMap::new();
    room.furnishings.iter().filter(|it| !it.kind.is_trifle()).for_each(|it| kinds.entry(it.kind).or_default().push(it));
    kinds.into_iter().map(|(kind, things)| Group { kind, things }).collect()
}

impl Group<'_> {
    /// "a table", "two benches", "sacks".
    fn named(&self) -> String {
        let word = self.kind.to_string().replace('-', " ").replace("butchers", "butcher's");
        match self.things.len() {
            _ if self.kind.is_plural() => word,
            1 => a(&word),
            count => format!("{} {}", spelt(count as u32), plural(&word)),
        }
    }

    fn is_seating(&self) -> bool {
        matches!(self.kind, FurnishingKind::Bench | FurnishingKind::Stool | FurnishingKind::Chair)
    }

    fn is_many(&self) -> bool {
        if self.kind.is_plural() { self.kind.to_string().ends_with('s') } else { self.things.len() > 1 }
    }

    /// What it does, where it is.
    fn verb(&self, stream: &mut Stream) -> String {
        use FurnishingKind::*;
        let verbs: &[&str] = match self.kind {
            Hearth | Oven | Forge | Dais | Stall | Tomb | Basin | PrivySeat => &["built"],
            Tapestry | Banner | Chains => &["hang", "hung"],
            Rug | Carpet | Pelt | Pallet => &["lie", "spread", "laid"],
            ArmourStand | CandleStand | Washstand => &["set"],
            Sigil => &["drawn"],
            Sacks | Hay | Firewood | Coal | Shot | Ingots | Bones | Hoard | Cushions => &["heaped", "piled", "lie"],
            Barrel | Cask | Crate | Jar | ArrowBarrel => &["stand", "stowed", "kept"],
            Hound | Cat | Hen => &["sleep", "sit"],
            Bed | CanopyBed | Throne | Settle | Desk | Loom | Workbench => &["stand", "stand", "set"],
            _ => &["stand"],
        };
        match (*stream.pick(verbs), self.is_many()) {
            (verb @ ("hang" | "lie" | "stand" | "sleep" | "sit"), many) => {
                format!("{verb}{}", if many { "" } else { "s" })
            }
            (done, many) => format!("{} {done}", if many { "are" } else { "is" }),
        }
    }

    fn is_beside(&self, other: &Group<'_>) -> bool {
        let reach = |thing: &Furnishing| thing.width_m.min(thing.depth_m) / 2.0 + BESIDE_M;
        let is_near = |thing: &&Furnishing| {
            other.things.iter().any(|it| it.outline().signed_distance(thing.centre) < reach(thing))
        };
        !self.kind.is_flat() && !other.kind.is_flat() && self.things.iter().all(is_near)
    }
}

/// What a thing can be placed by.
struct Bearings<'a> {
    floor: &'a Floor,
    slits: &'a [&'a Slit],
    exits: Vec<(DVec2, &'static str)>,
}

impl Bearings<'_> {
    /// The wall that a thing has its back to, if it stands against one.
    fn wall(&self, thing: &Furnishing) -> Option<Compass> {
        let back = thing.centre - thing.facing * thing.depth_m / 2.0;
        (self.floor.outline.signed_distance(back) > -0.4).then(|| Compass::of(-thing.facing))
    }

    /// "the door", or "a door" if there are others.
    fn exit(&self, word: &str) -> String {
        if self.exits.iter().filter(|exit| exit.1 == word).count() > 1 { a(word) } else { format!("the {word}") }
    }

    /// Each true way of saying where one thing is.
    fn of_one(&self, thing: &Furnishing) -> Vec<String> {
        let (outline, mut true_of_it) = (&self.floor.outline, Vec::new());
        let from_middle = thing.centre - outline.centroid();
        let Some(wall) = self.wall(thing) else {
            return match from_middle.length() < outline.area().sqrt() / 5.0 {
                true => ["in the middle of the floor", "in the middle", "clear of the walls"].map(String::from).into(),
                false => vec![format!("toward the {} side", Compass::of(from_middle))],
            };
        };
        let gap_to = |point: DVec2| thing.outline().signed_distance(point);
        let inner = |slit: &Slit| slit.mouth.truncate() - slit.outward * slit.depth_m;
        for slit in self.slits.iter().filter(|slit| gap_to(inner(slit)) < BESIDE_M) {
            true_of_it.push(format!(
                "by the {} {}",
                Compass::of(slit.outward),
                if slit.window { "window" } else { "slit" }
            ));
        }
        if let Some(&(at, word)) = least(&self.exits, |exit| gap_to(exit.0)) {
            if gap_to(at) < 1.5 {
                true_of_it.push(format!("close to {}", self.exit(word)));
            } else if (at - thing.centre).normalize_or_zero().dot(thing.facing) > 0.92 {
                true_of_it.push(format!("across from {}", self.exit(word)));
            }
        }
        let is_square = outline.points().len() == 4;
        let corner = outline.points().iter().find(|&&corner| is_square && gap_to(corner) < 0.6);
        true_of_it.extend(corner.map(|&corner| format!("in the {} corner", Compass::of(corner - outline.centroid()))));
        if true_of_it.is_empty() {
            let by = if thing.kind.is_flat() { "on" } else { "against" };
            true_of_it.extend([format!("{by} the {wall} wall"), format!("on the {wall} side")]);
        }
        true_of_it
    }

    fn of(&self, group: &Group<'_>, stream: &mut Stream) -> String {
        if let [thing] = group.things[..] {
            return stream.pick(&self.of_one(thing)).clone();
        }
        let walls: BTreeSet<_> = group.things.iter().map(|thing| self.wall(thing)).collect();
        match walls.into_iter().collect::<Vec<_>>()[..] {
            [None] => "out on the floor".into(),
            [None, ..] => "about the room".into(),
            [Some(wall)] => format!("along the {wall} wall"),
            [Some(one), Some(other)] => format!("along the {one} and {other} walls"),
            _ => "round the walls".into(),
        }
    }
}

impl Gazetteer<'_> {
    /// "By the east window stands a loom, with two baskets beside it. Also a stool and shelves."
    pub(super) fn arrangement(&self, part: &Part, room: &Room) -> Option<String> {
        let floor = part.floor()?;
        let stream = &mut self.castle.seed.stream("arrangement").fork_nth(part.id.0.into());
        let slits = self.survey.slits.get(&part.id).map_or(&[][..], Vec::as_slice);
        let bearings = Bearings { floor, slits, exits: self.exits.landmarks(part.id).collect() };
        // What is large, and what few other rooms have, comes last and is taken first.
        let note = |group: &Group<'_>| {
            let area: f64 = group.things.iter().map(|thing| thing.width_m * thing.depth_m).sum();
            area / f64::from(self.survey.rooms_with[&group.kind]).sqrt()
                * if group.kind.is_flat() || group.is_seating() { 0.2 } else { 1.0 }
        };
        let mut noted: Vec<_> = groups(room).into_iter().map(|it| (note(&it) * stream.between(0.5, 1.5), it)).collect();
        noted.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut left: Vec<_> = noted.into_iter().map(|(_, group)| group).collect();
        let mut told = Vec::from_iter(sentence(&mut left, &bearings, stream));
        left.sort_by_key(|group| group.kind);
        let rest: Vec<String> = left.iter().map(Group::named).collect();
        told.extend((!rest.is_empty()).then(|| format!("Also {}.", listed(&rest))));
        (!told.is_empty()).then(|| told.join(" "))
    }
}

/// Places the last of the groups, and then what is beside it or else the next. Those are taken out.
fn sentence(left: &mut Vec<Group<'_>>, bearings: &Bearings<'_>, stream: &mut Stream) -> Option<String> {
    let first = left.pop()?;
    let (what, does, place) = (first.named(), first.verb(stream), bearings.of(&first, stream));
    let opening = if !does.contains(' ') && stream.chance(0.5) {
        format!("{place} {does} {what}")
    } else {
        format!("{what} {does} {place}")
    };
    let close = if let Some(nth) = left.iter().rposition(|other| other.is_beside(&first)) {
        let (other, it) = (left.remove(nth), if first.is_many() { "them" } else { "it" });
        let near = if other.is_seating() { "drawn up to" } else { *stream.pick(&["beside", "next to", "close by"]) };
        format!(", with {} {near} {it}", other.named())
    } else if let Some(next) = left.pop() {
        match bearings.of(&next, stream) {
            same if same == place => format!(", along with {}", next.named()),
            its if opening.starts_with(&what)
                && next.kind.is_flat() == first.kind.is_flat()
                && does.starts_with("stand") =>
            {
                format!(", and {} {its}", next.named())
            }
            its => format!(", and {} {} {its}", next.named(), next.verb(stream)),
        }
    } else {
        String::new()
    };
    Some(capitalised(&format!("{opening}{close}.")))
}
