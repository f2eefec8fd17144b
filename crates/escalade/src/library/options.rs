use escalade_api::spec::{CastleSpec, Ground, PlanSource, Rank};
use escalade_terrain as land;
use escalade_tradition::Tradition;

use super::Error;
use super::files::Shelf;

/// The choices to pin for a castle. Its seed settles the rest.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct CastleOptions {
    pub(super) spec: CastleSpec,
    pub(super) files: Shelf,
}

mirror! {
    /// How large and strong a castle is.
    Wealth of Rank {
        /// A keep within a palisade.
        Poorest,
        /// One or two wards, walled in stone.
        Middling,
        /// Larger, with a gatehouse and a barbican.
        Rich,
        /// Three or four wards. One in four is grand.
        Richest,
        /// The largest of the richest, with a tilt yard and gardens.
        Grand,
    }
}

mirror! {
    /// A kind of generated ground.
    Country of land::Country {
        /// A plain.
        Flat,
        /// Low swells of land.
        Rolling,
        /// Steep ridges and valleys.
        Hills,
        /// The bank of a river.
        River,
        /// The shore of a lake.
        Lake,
        /// The brink of a cliff.
        Cliff,
    }
}

mirror! {
    /// What a castle's woods, water and weather are like.
    Climate of land::Climate {
        /// Green and mild.
        Temperate,
        /// Dry and almost treeless.
        Arid,
        /// Cold and forested.
        Boreal,
    }
}

mirror! {
    /// The tone of a castle's gazetteer.
    Voice of escalade_castle::Voice {
        /// Matter-of-fact.
        Plain,
        /// Dark.
        Grim,
        /// Comic.
        Wry,
    }
}

impl CastleOptions {
    /// Pins nothing, in rolling country.
    pub fn new() -> Self {
        Self::default()
    }

    /// Pins the castle's wealth.
    pub fn wealth(mut self, wealth: Wealth) -> Self {
        self.spec.wealth = Some(wealth.inner());
        self
    }

    /// Builds in a built-in tradition: `western`, which is the default, `northern`, `levantine` or `dread`.
    ///
    /// # Errors
    ///
    /// If there is none of that name.
    pub fn tradition(mut self, name: &str) -> Result<Self, Error> {
        Tradition::named(name).map_err(Error)?;
        self.spec.tradition = Some(name.into());
        Ok(self)
    }

    /// Builds in a tradition of your own: the text of its file.
    ///
    /// # Errors
    ///
    /// If it cannot be read.
    pub fn own_tradition(mut self, toml: &str) -> Result<Self, Error> {
        const FILE: &str = "tradition.toml";
        Tradition::read(toml.as_bytes()).map_err(Error)?;
        self.spec.tradition = Some(FILE.into());
        self.files.bytes.insert(FILE.into(), toml.as_bytes().into());
        Ok(self)
    }

    /// Sets the climate, in place of the tradition's.
    pub fn climate(mut self, climate: Climate) -> Self {
        self.spec.climate = Some(climate.inner());
        self
    }

    /// Sets the voice, in place of the tradition's.
    pub fn voice(mut self, voice: Voice) -> Self {
        self.spec.voice = Some(voice.inner());
        self
    }

    /// Sets the kind of ground in which the best site is found.
    pub fn country(mut self, country: Country) -> Self {
        self.spec.ground = Some(Ground::Generated(country.inner()));
        self
    }

    /// Builds on real ground: the bytes of an ESRI ASCII grid, an SRTM tile or a GeoTIFF. The file's name gives its
    /// format, and an SRTM tile's place.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or has no room for a castle.
    pub fn elevation(mut self, file_name: &str, bytes: &[u8]) -> Result<Self, Error> {
        let land = land::Land::read(file_name, bytes, &land::ReadOptions::default()).map_err(Error)?;
        self.spec.ground = Some(Ground::File(file_name.into()));
        self.files.lands.insert(file_name.into(), land.into());
        Ok(self)
    }

    /// Builds a plan: the text of a `.plan.toml` file. Its own ground, site and pins count where these options have none.
    ///
    /// # Errors
    ///
    /// If the plan cannot be read. One that cannot be built is refused when the castle is made.
    pub fn plan(mut self, toml: &str) -> Result<Self, Error> {
        let plan = escalade_planner::plan::Plan::read(toml.as_bytes()).map_err(|problems| Error(problems.into()))?;
        self.spec.plan = Some(PlanSource::Given(Box::new(plan)));
        Ok(self)
    }

    /// Builds here, in metres east and north of the ground's south-west corner, instead of on the best site.
    pub fn at(mut self, x: f64, y: f64) -> Self {
        self.spec.at = Some(land::dvec2(x, y));
        self
    }

    /// Names the castellan. No title is added.
    pub fn lord(mut self, name: &str) -> Self {
        self.spec.lord = Some(name.to_owned());
        self
    }

    /// Gives the castellan a title, such as "Countess", in place of any other.
    pub fn title(mut self, title: &str) -> Self {
        self.spec.title = Some(title.to_owned());
        self
    }

    /// Names the prisoner.
    pub fn prisoner(mut self, name: &str) -> Self {
        self.spec.prisoner = Some(name.to_owned());
        self
    }

    /// Names the castle.
    pub fn name(mut self, name: &str) -> Self {
        self.spec.name = Some(name.to_owned());
        self
    }
}
