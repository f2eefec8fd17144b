//! The flags that choose a castle, which every command that needs one takes.

use std::path::PathBuf;

use escalade_api::spec::{Bearing, CastleSpec, Ground, PlanSource, Rank};
use escalade_castle::{KeepShape, Layout, Moat, Voice};
use escalade_terrain::{Climate, DVec2};

use super::flags::{number, pair, word};

#[derive(Clone, clap::Args)]
#[group(skip)]
pub struct CastleOptions {
    #[command(flatten)]
    pins: Pins,
    #[command(flatten)]
    site: Site,
    #[command(flatten)]
    people: People,
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "The castle (the seed settles what is not pinned)")]
struct Pins {
    /// Build this plan: a .plan.toml file, or bodiam, harlech, beaumaris, caerlaverock, rochester, kenilworth or toy
    #[arg(long, value_name = "FILE")]
    plan: Option<PathBuf>,

    /// How it is built, named and held: western, northern, levantine, dread, or a tradition's file [default: western]
    #[arg(long)]
    tradition: Option<PathBuf>,

    /// How large and strong it is; the grand are the largest of the richest
    #[arg(long, value_parser = word::<Rank>())]
    wealth: Option<Rank>,

    /// How its wards lie
    #[arg(long, value_parser = word::<Layout>())]
    layout: Option<Layout>,

    /// The keep's shape
    #[arg(long, value_name = "SHAPE", value_parser = word::<KeepShape>())]
    keep: Option<KeepShape>,

    /// The height of the rock that it stands on: 1 to 4 levels, or 0 for none
    #[arg(long, value_name = "LEVELS")]
    rock: Option<u8>,

    /// The ditch round it
    #[arg(long, value_parser = word::<Moat>())]
    moat: Option<Moat>,

    /// The height of its curtain: 2 to 4 storeys of 3 m
    #[arg(long, value_name = "STOREYS")]
    walls: Option<u8>,

    /// What it has or lacks, with commas between: roofs, hoardings, corner-turrets, stair-turret, spiral-stairs,
    /// barbican, vaults, or any of these after `no-`
    #[arg(long, value_name = "FEATURES", value_delimiter = ',')]
    style: Vec<String>,

    /// What it is called
    #[arg(long, value_name = "TEXT")]
    name: Option<String>,

    /// Make it the chief castle of a kingdom
    #[arg(long)]
    seat: bool,

    /// Make it a ruin
    #[arg(long)]
    ruin: bool,

    /// Put a town at its foot
    #[arg(long)]
    town: bool,
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Its site")]
struct Site {
    /// flat, rolling, hills, river, lake or cliff; or an elevation file: .asc, .hgt, .tif or .png [default: rolling]
    #[arg(long)]
    ground: Option<PathBuf>,

    /// Its woods, water and weather [default: the tradition's]
    #[arg(long, value_parser = word::<Climate>())]
    climate: Option<Climate>,

    /// Where to build, in metres east and north of the ground's south-west corner [default: the best site]
    #[arg(long, value_name = "X,Y", value_parser = pair, allow_hyphen_values = true)]
    at: Option<(f64, f64)>,

    /// Where to build, in degrees north and east
    #[arg(long, value_name = "LAT,LON", value_parser = pair, allow_hyphen_values = true)]
    near: Option<(f64, f64)>,

    /// Build on the walls or the footprint in a GeoJSON, KML or SVG file
    #[arg(long, value_name = "FILE")]
    outline: Option<PathBuf>,

    /// Build one feature of the outline's many: its name, its id or its number
    #[arg(long, value_name = "NAME")]
    feature: Option<String>,

    /// The side that the road comes from, such as SW or 225
    #[arg(long, value_name = "BEARING")]
    road: Option<Bearing>,

    /// The width of a cell of the elevation file, which a PNG needs
    #[arg(long, value_name = "METRES", value_parser = number)]
    cell: Option<f64>,

    /// The heights of black and white in a PNG [default: a pixel's value is metres]
    #[arg(long, value_name = "LOW,HIGH", value_parser = pair, allow_hyphen_values = true)]
    heights: Option<(f64, f64)>,

    /// The level of the sea in the elevation file [default: 0]
    #[arg(long, value_name = "METRES", value_parser = number, allow_negative_numbers = true)]
    sea: Option<f64>,
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Its people")]
struct People {
    /// Who holds it, such as "Lady Maud de Braose"
    #[arg(long, value_name = "NAME")]
    lord: Option<String>,

    /// The lord's title, such as Baron or Countess
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    /// Who lies in its dungeon
    #[arg(long, value_name = "NAME")]
    prisoner: Option<String>,

    /// The tone of its gazetteer [default: the tradition's]
    #[arg(long, value_parser = word::<Voice>())]
    voice: Option<Voice>,
}

impl CastleOptions {
    pub fn spec(&self) -> CastleSpec {
        let Pins { plan, tradition, wealth, layout, keep, rock, moat, walls, style, name, seat, ruin, town } =
            self.pins.clone();
        let Site { ground, climate, at, near, outline, feature, road, cell, heights, sea } = self.site.clone();
        let (ground, at) = (ground.map(Ground::from), at.map(DVec2::from));
        let People { lord, title, prisoner, voice } = self.people.clone();
        CastleSpec {
            lord,
            title,
            prisoner,
            name,
            tradition,
            climate,
            voice,
            wealth,
            layout,
            keep,
            rock,
            moat,
            walls,
            style,
            seat,
            ruin,
            town,
            ground,
            at,
            near,
            road,
            cell,
            heights,
            sea,
            outline,
            feature,
            plan: plan.map(PlanSource::Named),
            ..CastleSpec::default()
        }
    }
}
