use escalade_api::folio::{self, Folio, Presentation};
use escalade_api::spec::CastleSpec;
use escalade_mesh::Detail;
use escalade_terrain::dvec2;

use super::{Army, CastleOptions, Error, Part, PartId};

/// A castle, with its ground, its rooms and its people.
#[derive(Clone, Debug)]
pub struct Castle(pub(super) Folio);

mirror! {
    /// What a castle can be exported as.
    Format of folio::Format {
        /// The plan, as GeoJSON in local metres.
        GeoJson,
        /// The plan as TOML, from which [`CastleOptions::plan`] and the castle's seed give it again.
        Plan,
        /// The map, as SVG.
        Svg,
        /// The map, as PNG.
        Png,
        /// The gazetteer, as one self-contained page.
        Html,
        /// The gazetteer, as Markdown.
        Markdown,
        /// The map, on one A4 page.
        Pdf,
        /// The ground floor as a battle map with its walls, doors and lights: a `.dd2vtt` file.
        UniversalVtt,
        /// The castle on its ground as binary glTF, with a node for each part.
        Glb,
        /// The walk graph that goes with the glTF: a `.nav.json` file.
        Nav,
        /// A watertight display model, as binary STL.
        Stl,
        /// The same model, as 3MF.
        ThreeMf,
    }
}

impl Castle {
    /// Makes the castle that `escalade castle --seed` makes. Within one release, the same seed and options always
    /// give the same castle; [save](Castle::save) one to keep it for longer.
    ///
    /// # Errors
    ///
    /// If the name cannot be used, or no castle fits the ground.
    pub fn generate(seed: &str, options: &CastleOptions) -> Result<Castle, Error> {
        let spec = CastleSpec { seed: Some(seed.into()), ..options.spec.clone() };
        spec.build(&mut options.files.clone()).map(Castle).map_err(Error)
    }

    /// Opens a castle that this or an earlier release saved, without generating it again.
    ///
    /// # Errors
    ///
    /// If the bytes are not a saved castle, or have been edited into an unsound one.
    pub fn open(bytes: &[u8]) -> Result<Castle, Error> {
        Folio::open(bytes).map(Castle).map_err(Error)
    }

    /// The whole castle, as the JSON file that the `escalade` program reads and writes.
    pub fn save(&self) -> Vec<u8> {
        self.0.save()
    }

    /// The bytes of a file in another format. Maps and text are the game master's, secrets and all.
    ///
    /// # Errors
    ///
    /// If the castle is past one of the format's limits.
    pub fn export(&self, format: Format) -> Result<Vec<u8>, Error> {
        self.0.export(format.inner(), &Presentation::default()).map_err(Error)
    }

    /// The model of [`Format::Glb`] with collision and lights, as `--detail game` writes it.
    ///
    /// ```
    /// use escalade::{Castle, CastleOptions, Format, Wealth};
    ///
    /// let castle = Castle::generate("1", &CastleOptions::new().wealth(Wealth::Poorest))?;
    /// let has_lights = |glb: Vec<u8>| String::from_utf8_lossy(&glb).contains("KHR_lights_punctual");
    /// assert!(has_lights(castle.game_model()?) && !has_lights(castle.export(Format::Glb)?));
    /// # Ok::<(), escalade::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Castle::export`].
    pub fn game_model(&self) -> Result<Vec<u8>, Error> {
        let shown = Presentation { detail: Detail::Game, ..Presentation::default() };
        self.0.export(folio::Format::Glb, &shown).map_err(Error)
    }

    /// What the castle is called.
    pub fn name(&self) -> &str {
        &self.0.castle.name
    }

    /// The men who hold it.
    pub fn garrison(&self) -> Army {
        Army(self.0.lore.garrison.army.clone())
    }

    /// Every part, standing or fallen, in the order of their ids.
    pub fn parts(&self) -> impl ExactSizeIterator<Item = Part<'_>> {
        self.0.castle.parts.iter().map(|part| Part { castle: &self.0.castle, part })
    }

    /// The part with this id, if the castle has one.
    pub fn part(&self, id: PartId) -> Option<Part<'_>> {
        self.0.castle.parts.get(id.index()).map(|part| Part { castle: &self.0.castle, part })
    }

    /// Takes hit points from a part, and returns all the parts that fall as a result, itself first. Nothing happens
    /// to a part that has fallen, or that the castle does not have. Damage is saved, and shows in every export.
    ///
    /// ```
    /// use escalade::{Castle, CastleOptions, PartKind, Wealth};
    ///
    /// let mut castle = Castle::generate("1", &CastleOptions::new().wealth(Wealth::Middling))?;
    /// let wall = castle.parts().find(|part| part.kind() == PartKind::Wall).expect("a castle has walls");
    /// let (id, strength) = (wall.id(), wall.hit_points());
    ///
    /// assert!(castle.damage(id, strength - 1).is_empty());
    /// let fallen = castle.damage(id, 1);
    /// assert_eq!(fallen[0], id);
    /// assert_eq!(castle.parts().filter(|part| !part.stands()).count(), fallen.len());
    /// # Ok::<(), escalade::Error>(())
    /// ```
    pub fn damage(&mut self, id: PartId, points: u32) -> Vec<PartId> {
        let Some(id) = self.part(id).map(|part| part.part.id) else { return Vec::new() };
        self.0.castle.damage(id, points).into_iter().map(PartId::of).collect()
    }

    /// The height of the ground, earthworks included, at a point in metres east and north of the castle's site.
    pub fn ground_height(&self, x: f64, y: f64) -> f64 {
        self.0.castle.terrain.height_at(dvec2(x, y))
    }
}
