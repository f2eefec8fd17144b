//! The flags and the scenario that set up a fight, which `siege`, `forecast`, `table` and `adventure` share.

use std::path::{Path, PathBuf};

use escalade_api::spec::{ArmySpec, CastleSpec, Fight, FightSpec, SHIPPED, ScenarioFile, Size};
use escalade_base::{Fault, Result, Seed};
use escalade_battle_ai::Level;
use escalade_game::{Means, Preparation, Season, Temper, Terms, Undertaking};
use escalade_lore::Tongue;

use super::castle_options::CastleOptions;
use super::flags::word;
use super::spec_files::RulesFlag;
use super::{Reader, SeedFlag};

#[derive(clap::Args)]
pub struct FightOptions {
    /// Days of blockade and works, one attempt to storm, a raid by night, a sally by the garrison, or a battle on open
    /// ground [default: siege]
    #[arg(long, value_parser = word::<Undertaking>())]
    kind: Option<Undertaking>,

    /// How a scene of an adventure's scenario went. May be repeated
    #[arg(long, value_name = "ID=won|lost")]
    mission: Vec<String>,

    #[command(flatten)]
    sides: SideOptions,
}

/// All but the kind of fight.
#[derive(clap::Args)]
pub struct SideOptions {
    /// A TOML file whose keys are these flags, with the castle's in a [castle] table, or the name of a scenario that
    /// comes with Escalade, such as rochester-1215. Flags go over it
    #[arg(value_name = "SCENARIO.toml")]
    scenario: Option<PathBuf>,

    /// PEOPLE:MEN, such as vikings:400, an army's file, `garrison`, or several joined by + [default: vikings enough
    /// for a close fight]
    #[arg(long, value_name = "ARMY")]
    attacker: Option<String>,

    /// The same [default: garrison]
    #[arg(long, value_name = "ARMY")]
    defender: Option<String>,

    /// What the attacker has to get in with. Those after `tower` need a siege [default: in an assault,
    /// ladders,ram,mantelets; in a siege, all but grapples]
    #[arg(long, value_name = "MEANS", value_delimiter = ',', value_parser = word::<Means>())]
    with: Option<Vec<Means>>,

    /// What the defender has made ready [default: in a siege, caltrops, spikes and oil, and engines unless the castle is of the poorest]
    #[arg(long, value_name = "THINGS", value_delimiter = ',', value_parser = word::<Preparation>())]
    prepared: Option<Vec<Preparation>>,

    /// How well the attacker is commanded [default: captain]
    #[arg(long, value_name = "LEVEL", value_parser = word::<Level>())]
    attacker_ai: Option<Level>,

    /// How well the defender is commanded [default: captain]
    #[arg(long, value_name = "LEVEL", value_parser = word::<Level>())]
    defender_ai: Option<Level>,

    /// What the accounts call the attacker's commander
    #[arg(long, value_name = "TEXT")]
    attacker_name: Option<String>,

    /// The same of the defender's [default: the castellan]
    #[arg(long, value_name = "TEXT")]
    defender_name: Option<String>,

    /// The tongue in which the attacker's officers are named [default: their people's]
    #[arg(long, value_name = "TONGUE", value_parser = word::<Tongue>())]
    attacker_tongue: Option<Tongue>,

    /// The same of the defender's [default: the castle's]
    #[arg(long, value_name = "TONGUE", value_parser = word::<Tongue>())]
    defender_tongue: Option<Tongue>,

    #[command(flatten)]
    rules: RulesFlag,

    /// Use a saved castle instead of making one; with --realm, the name of one of its castles
    #[arg(long, value_name = "CASTLE.json")]
    castle: Option<PathBuf>,

    /// Take the castle from a saved realm or campaign
    #[arg(long, value_name = "REALM.json")]
    realm: Option<PathBuf>,

    /// The castle's own seed, so that many fights can be over one castle [default: --seed]
    #[arg(long, value_name = "SEED", conflicts_with_all = ["castle", "realm"], allow_negative_numbers = true)]
    castle_seed: Option<String>,

    #[command(flatten)]
    siege: SiegeOptions,

    #[command(flatten)]
    pins: CastleOptions,
}

#[derive(clap::Args)]
#[command(next_help_heading = "A whole siege")]
struct SiegeOptions {
    /// The garrison's food, on full rations [default: the castle's own]
    #[arg(long, value_name = "DAYS")]
    stores: Option<u32>,

    /// The most engines that the besiegers have at once [default: 4]
    #[arg(long, value_name = "N")]
    engines: Option<u32>,

    /// An army that marches to the castle's help [default: none, or against the usual attacker, sometimes]
    #[arg(long, value_name = "ARMY")]
    relief: Option<String>,

    /// The day that it comes [default: 40]
    #[arg(long, value_name = "DAY")]
    relief_day: Option<u32>,

    /// The season that the siege begins with [default: spring]
    #[arg(long, value_parser = word::<Season>())]
    season: Option<Season>,

    /// The best that the besiegers will grant: a free march out, their lives, or nothing [default: honours]
    #[arg(long, value_parser = word::<Terms>())]
    terms: Option<Terms>,

    /// The day after which the besiegers must leave
    #[arg(long, value_name = "DAY")]
    deadline: Option<u32>,

    /// The setbacks and bad weeks that the besiegers will stand [default: 4 to 13, by temper]
    #[arg(long, value_name = "N")]
    attacker_resolve: Option<u32>,

    /// The same of the garrison
    #[arg(long, value_name = "N")]
    defender_resolve: Option<u32>,

    /// How the besiegers' commander weighs a risk [default: by the dice]
    #[arg(long, value_name = "TEMPER", value_parser = word::<Temper>())]
    attacker_temper: Option<Temper>,

    /// The same of the castellan
    #[arg(long, value_name = "TEMPER", value_parser = word::<Temper>())]
    defender_temper: Option<Temper>,

    /// The days for which the besiegers can be paid, after their 40 of service [default: by the dice]
    #[arg(long, value_name = "DAYS")]
    purse: Option<u32>,
}

impl FightOptions {
    pub fn fight(&self, seed: &SeedFlag, mut reader: &Reader) -> Result<Fight> {
        let (scenario, top) = self.request(seed, reader)?;
        scenario.gather(&scenario.under(&top, &mut reader), &top, &mut reader).map(Fight::surveyed)
    }

    pub fn request(&self, seed: &SeedFlag, reader: &Reader) -> Result<(ScenarioFile, FightSpec)> {
        let (scenario, top) = self.sides.request(seed, reader)?;
        Ok((scenario, FightSpec { kind: self.kind, played: self.mission.clone(), ..top }))
    }
}

impl SideOptions {
    /// The scenario, and the flags that go over it.
    pub fn request(&self, seed: &SeedFlag, reader: &Reader) -> Result<(ScenarioFile, FightSpec)> {
        let scenario = self.scenario.as_deref().map(|path| scenario(path, reader)).transpose()?.unwrap_or_default();
        let seed = (seed.is_given() || !scenario.has_seed()).then(|| seed.settle());
        Ok((scenario, self.spec(seed)?))
    }

    fn spec(&self, seed: Option<Seed>) -> Result<FightSpec> {
        let army = |text: &Option<String>, field| {
            let army = text.as_deref().map(|text| ArmySpec::parse(text, Path::is_file));
            army.transpose().map_err(|fault| fault.field(field))
        };
        let (file, hold) = match (self.realm.clone(), self.castle.clone()) {
            (Some(_), None) => {
                return Err(Fault::new("--realm needs the name of one of its castles", "add `--castle NAME`"));
            }
            (Some(realm), Some(name)) => (Some(realm), Some(name.display().to_string())),
            (None, file) => (file, None),
        };
        let siege = &self.siege;
        Ok(FightSpec {
            castle: CastleSpec { file, hold, seed: self.castle_seed.as_deref().map(Seed::from), ..self.pins.spec() },
            seed,
            attacker: army(&self.attacker, "attacker")?,
            defender: army(&self.defender, "defender")?,
            with: self.with.clone(),
            prepared: self.prepared.clone(),
            attacker_ai: self.attacker_ai,
            defender_ai: self.defender_ai,
            attacker_name: self.attacker_name.clone(),
            defender_name: self.defender_name.clone(),
            attacker_tongue: self.attacker_tongue,
            defender_tongue: self.defender_tongue,
            rules: self.rules.spec(),
            stores: siege.stores,
            engines: siege.engines,
            relief: army(&siege.relief, "relief")?,
            relief_day: siege.relief_day,
            season: siege.season,
            terms: siege.terms,
            deadline: siege.deadline,
            attacker_resolve: siege.attacker_resolve,
            defender_resolve: siege.defender_resolve,
            attacker_temper: siege.attacker_temper,
            defender_temper: siege.defender_temper,
            purse: siege.purse,
            ..FightSpec::default()
        })
    }
}

/// A scenario's files are looked for beside it, so one that is written to another folder must name them in full.
pub fn make_absolute<'a>(spec: &mut FightSpec, mut scenarios: impl Iterator<Item = &'a Path>) -> Result<()> {
    if scenarios.any(|file| file.parent().is_some_and(|folder| !folder.as_os_str().is_empty())) {
        for file in spec.files().into_iter().filter(|file| file.exists()) {
            *file = file.canonicalize().map_err(|error| Fault::new(error.to_string(), "write the scenario here"))?;
        }
    }
    Ok(())
}

/// An installed program has no `scenarios` folder, so it holds those files itself.
fn scenario(path: &Path, reader: &Reader) -> Result<ScenarioFile> {
    let is_named = |name: &str| path == Path::new(name) || path == Path::new(&format!("scenarios/{name}.toml"));
    let read = match SHIPPED.iter().find(|(name, _)| is_named(name) && !path.exists()) {
        Some((_, toml)) => ScenarioFile::read(toml.as_bytes()),
        None if path.extension().is_none() && path != Path::new("-") && !path.exists() => {
            Err(Fault::unknown("scenario", &path.to_string_lossy(), SHIPPED.map(|(name, _)| name)))
        }
        None => reader.read(path, Size::Typed, ScenarioFile::read),
    };
    read.map(|scenario| scenario.at(path))
}
