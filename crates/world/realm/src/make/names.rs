//! Everything is named in the tongue of the kingdom where it lies, and no name is used twice.

use std::collections::BTreeSet;

use escalade_base::Stream;
use escalade_lore::Tongue;
use escalade_terrain::geometry::path_length;
use escalade_terrain::{DVec2, WaterKind};

use super::claims::Claims;
use crate::{Noble, Realm};

/// The least length and width of a river that is named.
const NAMED_RIVER_M: (f64, f64) = (7000.0, 15.0);
/// The least share of the realm that is named, for a wood, and for an isle or lake.
const NAMED_WOOD: f64 = 0.003;
const NAMED_ISLE: f64 = 0.0002;

/// How a tongue names each kind of thing, with `{}` for a word of its own.
struct Idiom {
    river: &'static str,
    lake: &'static str,
    wood: &'static str,
    peak: &'static str,
    isle: &'static str,
    /// Put before a name that is taken.
    other: [&'static str; 4],
}

fn idiom(tongue: Tongue) -> Idiom {
    let ([river, lake, wood, peak, isle], other) = match tongue {
        Tongue::English => {
            (["River {}", "{} Water", "{} Forest", "{} Fell", "Isle of {}"], ["Great", "Little", "Upper", "Long"])
        }
        Tongue::French => {
            (["Rivière de {}", "Lac de {}", "Forêt de {}", "Mont {}", "Île de {}"], ["Grand", "Petit", "Haut", "Vieux"])
        }
        Tongue::Norse => (["{}elv", "{}vatn", "{}skog", "{}fjell", "{}øy"], ["Store", "Lille", "Øvre", "Nedre"]),
        Tongue::Welsh => {
            (["Afon {}", "Llyn {}", "Coed {}", "Mynydd {}", "Ynys {}"], ["Hen", "Blaen", "Pentre", "Capel"])
        }
        Tongue::Gaelic => {
            (["Water of {}", "Loch {}", "{} Wood", "Ben {}", "Inch {}"], ["Easter", "Wester", "Meikle", "Nether"])
        }
        Tongue::German => (["{}ach", "{}see", "{}wald", "{}horn", "{}werder"], ["Groß", "Klein", "Ober", "Nieder"]),
        Tongue::Italian => (
            ["Fiume {}", "Lago di {}", "Selva di {}", "Monte {}", "Isola di {}"],
            ["Borgo", "Pieve", "Villa", "Poggio"],
        ),
        Tongue::Slavic => {
            (["{}ava", "{}sko Jezero", "{}ski Les", "{}ova Gora", "{}ski Otok"], ["Veliki", "Mali", "Gornji", "Donji"])
        }
        Tongue::Arabic => {
            (["Nahr {}", "Birkat {}", "Ghabat {}", "Jabal {}", "Jazirat {}"], ["Upper", "Lower", "Old", "New"])
        }
        Tongue::Fell => {
            (["{}flow", "Mere of {}", "{} Mirk", "Mount {}", "Rock of {}"], ["Black", "Nether", "Old", "Far"])
        }
    };
    Idiom { river, lake, wood, peak, isle, other }
}

struct Namer {
    taken: BTreeSet<String>,
    stream: Stream,
}

impl Namer {
    fn fresh(&mut self, tongue: Tongue, draw: impl Fn(Tongue, &mut Stream) -> String) -> String {
        const TRIES: usize = 24;
        let mut tried = (0..).map(|nth: usize| {
            let name = draw(tongue, &mut self.stream);
            match nth / TRIES {
                0 => name,
                1 => format!("{} {name}", self.stream.pick(&idiom(tongue).other)),
                _ => format!("{name} {}", draw(tongue, &mut self.stream)),
            }
        });
        tried.find(|name| self.taken.insert(name.to_lowercase())).expect("the tries never end")
    }

    fn feature(&mut self, tongue: Tongue, pattern: fn(Idiom) -> &'static str) -> String {
        self.fresh(tongue, |tongue, stream| {
            let (pattern, root) = (pattern(idiom(tongue)), tongue.root(stream));
            let elided = if root.starts_with(['A', 'E', 'I', 'O', 'U']) { " d’" } else { " de " };
            pattern.replace(" de ", elided).replace("{}", &root)
        })
    }

    fn noble(&mut self, new: impl Fn(&mut Stream) -> Noble) -> Noble {
        let mut born = std::iter::repeat_with(|| new(&mut self.stream));
        born.find(|noble| self.taken.insert(noble.name.to_lowercase())).expect("the tries never end")
    }
}

pub fn bestow(realm: &mut Realm, claims: &Claims, stream: &Stream) {
    let tongues: Vec<Tongue> = realm.castles.iter().map(|castle| realm.kingdom(castle.kingdom).tongue).collect();
    let tongue_at = |point: DVec2| tongues[claims.at(point).0.index()];
    let mut namer = Namer { taken: BTreeSet::new(), stream: stream.clone() };
    realm.name = namer.fresh(tongues[0], Tongue::place);
    for kingdom in &mut realm.kingdoms {
        kingdom.name = namer.fresh(kingdom.tongue, Tongue::place);
        kingdom.monarch = namer.noble(|stream| kingdom.new_monarch(stream));
    }
    for (castle, &tongue) in realm.castles.iter_mut().zip(&tongues) {
        castle.name = namer.fresh(tongue, Tongue::castle);
        castle.castellan =
            (!castle.ruin).then(|| namer.noble(|stream| realm.kingdoms[castle.kingdom.index()].new_castellan(stream)));
    }
    for place in &mut realm.places {
        place.name = namer.fresh(tongues[place.claimed_by.index()], Tongue::place);
    }
    for peak in &mut realm.peaks {
        peak.name = namer.feature(tongue_at(peak.at), |idiom| idiom.peak);
    }
    for river in &mut realm.rivers {
        let is_great = path_length(&river.path) >= NAMED_RIVER_M.0 && river.width_at_mouth_m() >= NAMED_RIVER_M.1;
        river.name = is_great.then(|| namer.feature(tongue_at(river.path[river.path.len() / 2]), |idiom| idiom.river));
    }
    let whole_m2 = realm.bounds().size().element_product();
    for wood in realm.woods.iter_mut().filter(|wood| wood.shape.area() >= NAMED_WOOD * whole_m2) {
        wood.name = Some(namer.feature(tongue_at(wood.shape.outline.centroid()), |idiom| idiom.wood));
    }
    for isle in realm.lands.iter_mut().skip(1).filter(|isle| isle.shape.area() >= NAMED_ISLE * whole_m2) {
        isle.name = Some(namer.feature(tongue_at(isle.shape.outline.centroid()), |idiom| idiom.isle));
    }
    for waters in &mut realm.waters {
        let (tongue, share) = (tongue_at(waters.water.shape.outline.centroid()), waters.water.shape.area() / whole_m2);
        waters.name = match waters.water.kind {
            WaterKind::Sea if share >= 0.02 => Some(format!("Sea of {}", namer.fresh(tongue, Tongue::place))),
            WaterKind::Lake if share >= NAMED_ISLE => Some(namer.feature(tongue, |idiom| idiom.lake)),
            _ => None,
        };
    }
}
