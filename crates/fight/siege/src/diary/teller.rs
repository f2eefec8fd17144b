//! What the people and places of a siege are called.

use escalade_base::text::figures;
use escalade_battle::{BySide, Side};
use escalade_castle::{Castle, PartId, PieceId, PieceKind};
use escalade_lore::part_name;
use escalade_lore::prose::{spelt, the};

use crate::{State, Work, WorkId, WorkKind};

/// How much the story would lose without a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    Routine,
    Notable,
    TurningPoint,
    /// The opening and the end.
    Frame,
}

pub(super) type Told = Option<(Weight, String)>;

pub struct Teller<'a> {
    pub(super) castle: &'a Castle,
    /// The commanders' names in full, and as they are after the first time.
    pub(super) titles: BySide<String>,
    pub leaders: BySide<String>,
}

/// "Jarl Floki of Rageng" is "Jarl Floki", and "Hubert de Burgh" stays as he is.
fn familiar(name: &str) -> &str {
    let mut gaps = name.match_indices(' ').map(|(at, _)| at);
    match gaps.next().zip(gaps.next()) {
        Some((first, second)) if name[first + 1..].starts_with(char::is_uppercase) => &name[..second],
        _ => name,
    }
}

impl<'a> Teller<'a> {
    pub fn new(castle: &'a Castle, titles: BySide<String>) -> Teller<'a> {
        let are_alike = familiar(&titles.attacker) == familiar(&titles.defender);
        let leaders = BySide::new(|side| if are_alike { &titles[side] } else { familiar(&titles[side]) }.to_owned());
        Teller { castle, titles, leaders }
    }
}

pub(super) fn whose(side: Side) -> &'static str {
    if side == Side::Attacker { "the besiegers" } else { "the garrison" }
}

/// "one man is", "12 men are".
pub(super) fn several(count: u32, one: &str, many: &str) -> String {
    format!("{} {}", if count > 12 { figures(count) } else { spelt(count) }, if count == 1 { one } else { many })
}

impl Teller<'_> {
    pub(super) fn name(&self, part: PartId) -> String {
        part_name(self.castle, part)
    }

    /// One of some things that might as well have happened, and always the same one at this castle.
    pub(super) fn one_of<T: Copy>(&self, concern: &str, things: &[T]) -> T {
        *self.castle.seed.stream("diary").fork(concern).pick(things)
    }

    /// What the besiegers call a trebuchet.
    pub(super) fn nickname(&self, id: WorkId, state: &State) -> Option<&'static str> {
        const NAMES: [&str; 12] = [
            "the Widow",
            "Long Patience",
            "the Doorkeeper",
            "the Bailiff",
            "Old Grumbler",
            "the Mason's Sorrow",
            "the Early Caller",
            "Grandmother",
            "the Last Word",
            "the Heron",
            "the Rent Collector",
            "Plain Speaking",
        ];
        let is_named = |work: &Work| work.kind == WorkKind::Trebuchet && work.side == Side::Attacker;
        let mut names = NAMES;
        self.castle.seed.stream("diary").shuffle(&mut names);
        let nth = state.works[..id.index()].iter().filter(|work| is_named(work)).count();
        names.get(nth).copied().filter(|_| is_named(state.work(id)))
    }

    /// "the mangonel", or "the trebuchet called the Widow" once it is built.
    pub(super) fn work(&self, id: WorkId, state: &State) -> String {
        let (work, kind) = (state.work(id), state.work(id).kind.name());
        let is_one_of_many = state.works_of(work.side).filter(|(_, it)| it.kind == work.kind).count() > 1;
        match self.nickname(id, state) {
            Some(name) if work.left == 0 => format!("the {kind} called {name}"),
            _ if work.left > 0 && work.kind.can_be_burnt() => format!("a half-built {kind}"),
            _ if is_one_of_many => format!("a {kind}"),
            _ if work.side == Side::Attacker => format!("the besiegers' {kind}"),
            _ => format!("the {kind}"),
        }
    }

    pub(super) fn against(&self, work: &Work) -> String {
        work.target.map_or("the wall".into(), |part| self.name(part))
    }

    pub(super) fn piece(&self, id: PieceId) -> String {
        let first = || self.castle.parts_of(id).next().map_or("a building".into(), |part| self.name(part.id));
        self.castle.piece(id).name.as_deref().map_or_else(first, the)
    }

    pub(super) fn line(&self, line: u32) -> String {
        let refuge = self.castle.refuge();
        let last = refuge.name.as_deref().filter(|_| !matches!(refuge.kind, PieceKind::Keep { .. }));
        the(self.castle.wards.get(line as usize).map_or(last.unwrap_or("keep"), |ward| &ward.name))
    }
}
