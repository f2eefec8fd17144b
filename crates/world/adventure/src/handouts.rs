//! What is put into the players' hands, besides the page of common knowledge.

use escalade_castle::{BuildingUse, Piece, PieceId, PieceKind};
use escalade_lore::Place;
use escalade_lore::prose::{Compass, the};
use escalade_terrain::DVec2;

use crate::setting::Setting;
use crate::slots::Slots;

#[derive(Clone, Debug)]
pub struct Letter {
    pub title: String,
    pub text: String,
    /// For the game master: how the party comes by it.
    pub found: String,
}

/// A plan of the castle from memory.
#[derive(Clone, Debug)]
pub struct RoughPlan {
    pub title: String,
    /// The pieces that are drawn, each with any words that are written on it.
    pub pieces: Vec<(PieceId, Option<String>)>,
    pub notes: Vec<String>,
    /// For the game master: how the party comes by it, and what is wrong in it.
    pub found: String,
    pub errors: Vec<String>,
}

/// What a servant would call it.
fn label(piece: &Piece) -> Option<&'static str> {
    Some(match &piece.kind {
        PieceKind::Keep { .. } => "the great tower",
        PieceKind::Gate(_) => "gate",
        PieceKind::Building(building) => match building.purpose {
            BuildingUse::Well => "well",
            BuildingUse::Barracks => "soldiers",
            BuildingUse::Stables | BuildingUse::GreatStable => "horses",
            BuildingUse::Smithy => "smith",
            BuildingUse::Storehouse => "food",
            BuildingUse::Hall | BuildingUse::PalaceHall => "hall",
            BuildingUse::Temple | BuildingUse::Minster => "prayers",
            BuildingUse::Kitchens => "kitchen",
            BuildingUse::Kennels => "DOGS",
            _ => return None,
        },
        _ => return None,
    })
}

impl Setting {
    /// The traitor's, unless the script has another for an adventure without one.
    pub(crate) fn letter(&self, slots: &Slots, has_traitor: bool) -> Letter {
        let other = |key: &str| Some(self.text(&format!("other-{key}"), slots)).filter(|it| !it.is_empty());
        let text = |key| other(key).filter(|_| !has_traitor).unwrap_or_else(|| self.text(key, slots));
        let [title, text, found] = ["letter", "letter-text", "letter-found"].map(text);
        Letter { title, text, found }
    }

    pub(crate) fn rough_plan(&self, slots: &Slots) -> RoughPlan {
        let (castle, stream) = (self.castle(), &mut self.stream("sketch"));
        let is_drawn = |piece: &&Piece| {
            let is_built =
                piece.is_fortified() || matches!(piece.kind, PieceKind::Building(_) | PieceKind::Range { .. });
            is_built && piece.ward.is_some() && piece.name.is_some()
        };
        let drawn: Vec<&Piece> = castle.pieces.iter().filter(is_drawn).collect();
        let mut pieces: Vec<_> = drawn.iter().map(|piece| (piece.id, label(piece).map(String::from))).collect();
        let name = |nth: usize| Place::Piece(drawn[nth].id).name(castle);
        let mut errors = Vec::new();

        let is_house =
            |piece: &Piece| matches!(&piece.kind, PieceKind::Building(it) if it.purpose != BuildingUse::Well);
        let mut houses: Vec<usize> =
            (0..drawn.len()).filter(|&nth| is_house(drawn[nth]) && pieces[nth].1.is_some()).collect();
        stream.shuffle(&mut houses);
        houses.dedup_by_key(|nth| pieces[*nth].1.clone());
        if let [one, other, ..] = houses[..] {
            (pieces[one].1, pieces[other].1) = (pieces[other].1.take(), pieces[one].1.clone());
            errors.push(format!("The words on {} and {} have changed places.", name(one), name(other)));
        }
        let is_tower = |piece: &Piece| matches!(piece.kind, PieceKind::Tower { .. }) && piece.id != castle.refuge().id;
        let mut towers: Vec<usize> = (0..drawn.len()).filter(|&nth| is_tower(drawn[nth])).collect();
        stream.shuffle(&mut towers);
        let is_manned = |nth: &usize| {
            let mut posts = self.lore.secrets.posts.iter().filter(|post| post.by_night > 0);
            posts.any(|post| post.place.piece(castle).is_some_and(|piece| piece.id == drawn[*nth].id))
        };
        if let Some(manned) = towers.iter().copied().find(is_manned) {
            pieces[manned].1 = Some("empty at night".into());
            errors.push(format!(
                "{} is not empty at night: it has a sentry.",
                escalade_base::text::capitalised(&name(manned))
            ));
        }
        if let Some(forgotten) = towers.iter().copied().find(|nth| !is_manned(nth)) {
            errors.push(format!("It leaves out {}.", the(drawn[forgotten].name.as_deref().unwrap_or_default())));
            pieces.remove(forgotten);
        }
        let men = self.scenario.armies.defender.heads();
        let said = (men * 6 / 10).next_multiple_of(5).max(5);
        errors.extend((said != men).then(|| format!("The garrison is {men}, not {said}.")));
        let road = Compass::of(
            castle.approach().path.first().copied().unwrap_or(DVec2::ZERO) - castle.walled_bounds().centre(),
        );
        let notes = vec![format!("{said} soldiers, no more"), format!("road comes from the {road}")];
        let [title, found] = ["sketch", "sketch-found"].map(|key| self.text(key, slots));
        RoughPlan { title, pieces, notes, found, errors }
    }
}
