//! What lies behind a secret door, and the castle as it seems to those who have found none.

use std::borrow::Cow;
use std::collections::BTreeSet;

use crate::{Castle, End, Form, Part, PartId, PieceKind, Way};

impl Part {
    pub fn is_secret_door(&self) -> bool {
        self.door().is_some_and(|door| door.secret)
    }
}

impl Castle {
    /// The floors of the vaults that cannot be come at but through a secret door.
    pub fn hidden_floors(&self) -> BTreeSet<PartId> {
        let Some((vaults, _)) = self.vaults() else { return BTreeSet::new() };
        let open = || self.parts_of(vaults.id).filter(|part| !part.is_secret_door());
        let joins = |part: &Part| {
            let others = part.floor().into_iter().flat_map(|floor| &floor.joins);
            others.map(|&other| [part.id, other].map(End::Floor)).collect::<Vec<_>>()
        };
        let links: Vec<[End; 2]> =
            open().flat_map(Part::ways).map(|way| way.ends).chain(open().flat_map(joins)).collect();
        let mut hidden: BTreeSet<PartId> = open().filter(|part| part.floor().is_some()).map(|part| part.id).collect();
        loop {
            let within = |end| if let End::Floor(id) = end { hidden.get(&id).copied() } else { None };
            let Some(reached) = links.iter().find_map(|&[one, other]| within(one).xor(within(other))) else {
                return hidden;
            };
            hidden.remove(&reached);
        }
    }

    /// For `players`, a castle whose secret doors, traps and [hidden floors](Castle::hidden_floors) were never built.
    /// The parts of its vaults then have other ids, so no lore goes with it.
    pub fn as_shown(&self, players: bool) -> Cow<'_, Castle> {
        let Some((piece, vaults)) = self.vaults().filter(|_| players) else { return Cow::Borrowed(self) };
        let hidden = self.hidden_floors();
        let leads_there = |way: &Way| way.ends.iter().any(|end| matches!(end, End::Floor(id) if hidden.contains(id)));
        let mut castle = self.clone();
        castle.retain_parts(|part| match part.form {
            Form::Floor(_) => !hidden.contains(&part.id),
            _ => !part.is_secret_door() && !part.ways().iter().any(leads_there),
        });
        let mut vaults = vaults.clone();
        let floors = || castle.parts_of(piece.id).filter_map(Part::floor);
        vaults.passages.retain(|passage| floors().any(|floor| floor.outline.signed_distance(passage.middle()) < 0.1));
        vaults.passages.iter_mut().for_each(|passage| passage.trap = None);
        let lining = castle.lining(piece);
        vaults.spread_over(&lining);
        for wall in castle.parts.iter_mut().filter(|part| part.piece == piece.id).filter_map(Part::wall_mut) {
            wall.blocks.clone_from(&lining);
        }
        castle.pieces[piece.id.index()].kind = PieceKind::Vaults(vaults);
        Cow::Owned(castle)
    }

    /// Takes out the rest, with all that names or stands on them, and numbers those that are left afresh.
    fn retain_parts(&mut self, is_kept: impl Fn(&Part) -> bool) {
        self.parts.retain(is_kept);
        let kept: Vec<PartId> = self.parts.iter().map(|part| part.id).collect();
        let now = |id: PartId| kept.binary_search(&id).ok().map(PartId::at);
        self.parts.iter_mut().for_each(|part| part.renumber(now));
        if let Some(scenery) = &mut self.scenery {
            scenery.props.retain(|prop| prop.floor.is_none_or(|id| now(id).is_some()));
            scenery.props.iter_mut().for_each(|prop| prop.floor = prop.floor.and_then(now));
        }
    }
}
