//! An adventure as a module for Foundry VTT: its castle, its booklet, and a map for each scene with the foes on it.

use escalade_adventure::Scene;
use escalade_base::Result;
use escalade_reports::adventure::Placing;
use escalade_vtt::Preset;
use escalade_vtt::module::{Adventure, Encounter, Role, Token};

use super::Design;
use crate::folio::{Folio, Presentation, Table};

impl Design {
    /// `table` gives the version of Foundry, and the pixels to a square.
    pub fn module(&self, table: Table, players: bool) -> Result<Vec<u8>> {
        Presentation { players, ..Presentation::default() }.whole(Vec::new)?;
        let preset = if table.preset.is_module() { table.preset } else { Preset::FoundryModule };
        let shown = Presentation { d20: true, table: Table { preset, ..table }, ..Presentation::default() };
        let adventure = Adventure {
            booklet: self.document()?,
            handouts: self.booklet().players_copy(),
            encounters: self.adventure.scenes.iter().map(|scene| self.encounter(scene)).collect::<Result<_>>()?,
        };
        Folio { castle: self.setting.castle().clone(), lore: self.setting.lore.clone() }
            .foundry_module(&shown, Some(adventure))
    }

    fn encounter(&self, scene: &Scene) -> Result<Encounter> {
        let (castle, storey) = (self.castle_at(scene, self.adventure.record.as_ref())?, scene.arena.storey);
        let Placing { frame, foes, party, galleries, .. } =
            Placing::of(&castle, scene, self.setting.party.heroes.len());
        // They have the letters that the booklet's map gives them.
        let foes = scene.encounter.foes.iter().zip(foes).zip('A'..).flat_map(|((foe, squares), letter)| {
            let name = format!("{} {letter}", escalade_base::text::capitalised(&foe.name));
            squares.into_iter().map(move |at| Token {
                name: name.clone(),
                role: Role::Foe,
                at: frame.world(at),
                storey,
            })
        });
        Ok(Encounter {
            id: scene.id.clone(),
            title: scene.title.clone(),
            castle,
            storey,
            frame,
            is_night: scene.arena.is_night,
            start: party.first().map_or(scene.arena.party_at, |&at| frame.world(at)),
            foes: foes.collect(),
            galleries: galleries.into_iter().map(|at| frame.world(at)).collect(),
        })
    }
}
