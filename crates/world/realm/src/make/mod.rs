//! Making a realm, in stages: land, rivers, towns and highways, castles, villages, wealth, claims, kingdoms, names.

mod cells;
mod claims;
mod country;
mod disc;
mod drainage;
mod kingdoms;
mod lines;
mod names;
mod network;
mod rivers;
mod settlements;
mod sites;
mod surveyed;
mod ways;
mod wealth;
mod woods;

use std::sync::Arc;

use escalade_base::text::counted;
use escalade_base::{Fault, Result, Seed};
use escalade_castle::Voice;
use escalade_terrain::{Climate, DVec2, Land, Region};
use escalade_tradition::Tradition;

pub(crate) use lines::rounded;

use crate::{Hold, HoldId, Place, PlaceId, PlaceKind, Realm, Stored, Survey, Tract, Waters, WayKind};
use claims::Claims;
use network::Network;
use sites::Sites;

/// A castle stands at least this far from every other, and from every town but its own.
pub const LEAST_APART_M: f64 = 3300.0;
/// The villages within this distance make a castle's wealth.
pub const WEALTH_REACH_M: f64 = 5000.0;
pub const MOST_CASTLES: usize = 500;
pub const MOST_KINGDOMS: usize = 8;
const STANDARD_CASTLES: usize = 34;
/// On an elevation file, the dry land for each castle.
const CASTLE_LAND_M2: f64 = 80e6;

/// What is asked of a realm. The seed settles the rest.
#[derive(Clone, Copy, Debug, Default)]
pub struct Charter<'a> {
    /// An elevation file, in place of the standard disc.
    pub ground: Option<&'a Land>,
    pub castles: Option<usize>,
    pub kingdoms: Option<usize>,
    /// The kingdoms take these in turn. With none, all are western.
    pub traditions: &'a [Arc<Tradition>],
    /// In place of that of the first tradition.
    pub climate: Option<Climate>,
    pub voice: Option<Voice>,
}

impl Charter<'_> {
    pub fn make(&self, seed: &Seed) -> Result<Realm> {
        self.check()?;
        let stream = seed.stream("realm");
        let country = match self.ground {
            None => disc::country(&stream.fork("disc")),
            Some(land) => surveyed::country(land)?,
        };
        let by_area = ((country.dry_m2() / CASTLE_LAND_M2).round() as usize).clamp(1, MOST_CASTLES);
        let usual = if self.ground.is_some() { by_area } else { STANDARD_CASTLES };
        let wanted = self.castles.unwrap_or(usual);
        let traditions =
            if self.traditions.is_empty() { std::slice::from_ref(Tradition::western()) } else { self.traditions };
        let climate = self.climate.unwrap_or(traditions[0].climate);
        let growth = woods::growth(&country, climate, &stream.fork("woods"));

        let mut sites = Sites::on_isles(&country, wanted, stream.fork("isles"));
        let mut towns = settlements::towns(&country, &sites.points, usual, stream.fork("towns"));
        let mut network = Network::new(&country, &growth, &stream.fork("roads"));
        let pairs = network.join_towns(&towns);
        sites.add_the_rest(wanted, &towns, &pairs, &network.crossings(), stream.fork("castles"))?;
        let villages = settlements::villages(&country, &growth, &towns, &sites.points, stream.fork("villages"));
        let mut castles = wealth::castles(&country, sites.sites, &villages, seed);
        castles.iter().for_each(|castle| network.join(castle.at, WayKind::Road));
        villages.iter().for_each(|&village| network.join(village, WayKind::Lane));

        let claims = Claims::new(&network, &mut castles);
        let kingdoms =
            kingdoms::found(&mut castles, &claims, self.kingdoms, (traditions, self.voice), &stream.fork("kingdoms"));
        let ways = network.ways();
        castles.iter_mut().for_each(|castle| ways::face_road(castle, &ways));
        settlements::castle_towns(&country, &mut castles, &mut towns, stream.fork("castle towns"));
        wealth::raise_rocks(&country, &mut castles, stream.fork("rocks"));

        let places = places(&towns, &villages, &claims, &castles, seed);
        let woods = woods::woods(&country, growth, &places, &castles);
        let tracts = |shapes: Vec<Region>| shapes.into_iter().map(|shape| Tract { name: None, shape }).collect();
        let notes = shortfalls(wanted, castles.len(), self.kingdoms.or(Some(self.traditions.len())), kingdoms.len());
        let mut realm = Realm {
            name: String::new(),
            seed: seed.clone(),
            climate,
            round: self.ground.is_none(),
            survey: Survey::new(&country.heights, &claims.holders),
            crossings: ways::crossings(&ways, &country.rivers),
            peaks: country.peaks(),
            woods: tracts(woods),
            ways,
            places,
            castles,
            kingdoms,
            notes,
            lands: tracts(country.shores.lands.clone()),
            waters: country.shores.waters.iter().map(|water| Waters { name: None, water: water.clone() }).collect(),
            extent: country.shores.extent.clone(),
            rivers: country.rivers.clone(),
        };
        names::bestow(&mut realm, &claims, &stream.fork("names"));
        Ok(realm)
    }

    fn check(&self) -> Result<()> {
        for (count, most, what) in [(self.castles, MOST_CASTLES, "castles"), (self.kingdoms, MOST_KINGDOMS, "kingdoms")]
        {
            if let Some(count) = count.filter(|count| !(1..=most).contains(count)) {
                let fault = Fault::new(format!("a realm cannot have {count} {what}"), format!("ask for 1 to {most}"));
                return Err(fault.field(what));
            }
        }
        let (given, most) = (self.traditions.len(), self.kingdoms.unwrap_or(MOST_KINGDOMS));
        if given > most {
            let cause = format!("{given} traditions are too many for {}", counted(most as u64, "kingdom", "kingdoms"));
            return Err(Fault::new(cause, "give one for each kingdom at most").field("tradition"));
        }
        Ok(())
    }
}

/// The towns, then the villages.
fn places(towns: &[DVec2], villages: &[DVec2], claims: &Claims, castles: &[Hold], seed: &Seed) -> Vec<Place> {
    let mut stream = seed.stream("people");
    let towns = towns.iter().map(|&at| (PlaceKind::Town, at));
    let all = towns.chain(villages.iter().map(|&at| (PlaceKind::Village, at)));
    let place = |(index, (kind, at))| {
        let id = PlaceId::at(index);
        let own: Option<HoldId> = castles.iter().find(|castle| castle.town == Some(id)).map(|castle| castle.id);
        let (least, most) = if kind == PlaceKind::Town { (700.0, 4000.0) } else { (60.0, 420.0) };
        // Small places are commoner than large.
        let people = (least + (most - least) * stream.unit().powi(2)) as u32 / 10 * 10;
        let (claimed_by, hours) = claims.at(at);
        Place {
            id,
            name: String::new(),
            kind,
            at,
            people,
            claimed_by: own.unwrap_or(claimed_by),
            hours,
            stored: Stored::default(),
        }
    };
    all.enumerate().map(place).collect()
}

fn shortfalls(castles_wanted: usize, castles: usize, kingdoms_wanted: Option<usize>, kingdoms: usize) -> Vec<String> {
    let few_castles = (castles < castles_wanted).then(|| {
        let fit = counted(castles as u64, "castle", "castles");
        format!(
            "the land has room for only {fit} of the {castles_wanted} asked for, 3.3 km from each other and from towns"
        )
    });
    let few_kingdoms = kingdoms_wanted
        .filter(|&wanted| kingdoms < wanted)
        .map(|wanted| format!("there are standing castles for only {kingdoms} of the {wanted} kingdoms asked for"));
    few_castles.into_iter().chain(few_kingdoms).collect()
}

/// The value that this share of `values` lie below.
fn quantile(mut values: Vec<f32>, share: f64) -> f32 {
    let nth = (values.len() as f64 * share) as usize;
    if nth < values.len() { *values.select_nth_unstable_by(nth, f32::total_cmp).1 } else { f32::MAX }
}

/// Whether `point` is at least `apart_m` from each of `others`.
fn is_apart(point: DVec2, others: &[DVec2], apart_m: f64) -> bool {
    others.iter().all(|other| other.distance_squared(point) >= apart_m * apart_m)
}
