use escalade_api::folio::Folio;
use escalade_api::spec::{ArmySpec, CastleSpec, Contingent, Fight, FightSpec, HouseRules, ScenarioFile};
use escalade_base::{Fault, text};
use escalade_battle::Site;
use escalade_rules::Rules;

use super::files::Shelf;
use super::{Army, Castle, CastleOptions, Error, Side};

/// Who fights whom, where, and with what. Whatever is not set is as `escalade siege` has it.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct FightOptions {
    pub(super) scenario: ScenarioFile,
    pub(super) spec: FightSpec,
    castle: Option<Folio>,
    pub(super) files: Shelf,
    /// The first army that could not be read.
    pub(super) fault: Option<Fault>,
}

/// One side's men: an [`Army`], or text as the program takes it, such as `vikings:400` or `garrison+party.toml`.
#[derive(Clone, Debug)]
pub struct Forces(Result<ArmySpec, Fault>);

impl From<&str> for Forces {
    fn from(text: &str) -> Forces {
        Forces(ArmySpec::parse(text, |_| false))
    }
}

impl From<&Army> for Forces {
    fn from(army: &Army) -> Forces {
        Forces(Ok(ArmySpec(vec![Contingent::Ready(army.0.clone())])))
    }
}

mirror! {
    /// What is fought.
    FightKind of escalade_game::Undertaking {
        /// Days of blockade and works, with their assaults and sallies.
        Siege,
        /// One attempt to storm.
        Assault,
        /// A few men, by night.
        Raid,
        /// The garrison comes out.
        Sally,
        /// A battle on open ground, with no castle.
        Field,
    }
}

mirror! {
    /// Something that the attacker has to get in with. Those after `Tower` need a whole siege.
    Means of escalade_game::Means {
        /// To climb the walls.
        Ladders,
        /// Hooks and ropes, for the same.
        Grapples,
        /// For the gate.
        Ram,
        /// Screens for archers and working parties.
        Mantelets,
        /// A siege tower.
        Tower,
        /// It kills men, and does not harm walls.
        Ballista,
        /// The lighter stone-thrower.
        Mangonel,
        /// The heavier one.
        Trebuchet,
        /// A tunnel under a wall.
        Mine,
        /// For palisades and doors.
        Fire,
        /// By a garderobe chute or a second gate.
        Stealth,
        /// A blockade.
        Hunger,
    }
}

mirror! {
    /// Something that the defender has made ready.
    Preparation of escalade_game::Preparation {
        /// To scatter before the enemy.
        Caltrops,
        /// Set in the ground.
        Spikes,
        /// Planted against a charge.
        Stakes,
        /// Pots to pour from the walls.
        Oil,
        /// The castle's own, in a siege.
        Engines,
    }
}

mirror! {
    /// The season that a siege begins with.
    Season of escalade_game::Season {
        /// The usual one.
        Spring,
        /// The second.
        Summer,
        /// The third.
        Autumn,
        /// The fourth.
        Winter,
    }
}

mirror! {
    /// The best that the besiegers will grant.
    Terms of escalade_game::Terms {
        /// The garrison marches out free.
        Honours,
        /// It is spared, and held to ransom.
        Ransom,
        /// None are offered.
        None,
    }
}

mirror! {
    /// How a siege's commander weighs a risk, and how long his men will stand by him.
    Temper of escalade_game::Temper {
        /// He treats early, and storms only when he is sure.
        Wary,
        /// The usual one.
        Steady,
        /// He stands in any breach, and storms at even chances.
        Bold,
        /// He goes on until the food or the money is gone.
        Stubborn,
    }
}

mirror! {
    /// How well the computer commands a side.
    Skill of escalade_battle_ai::Level {
        /// Legal orders, by chance.
        Random,
        /// The usual commander.
        Captain,
        /// A captain who tries his plans first, and so takes longer.
        Marshal,
    }
}

impl FightOptions {
    /// A whole siege of a new castle, by enough Vikings for a close fight.
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts from a scenario's TOML, which can say all that the program's flags can. What is set afterwards goes over
    /// it. Hand over the files that it names with [`file`](Self::file).
    ///
    /// # Errors
    ///
    /// If it is not a scenario. The error gives the line.
    pub fn scenario(toml: &[u8]) -> Result<Self, Error> {
        Ok(FightOptions { scenario: ScenarioFile::read(toml).map_err(Error)?, ..Self::default() })
    }

    /// Hands over a file that an army or the scenario names.
    pub fn file(mut self, name: &str, bytes: &[u8]) -> Self {
        self.files.bytes.insert(name.into(), bytes.into());
        self
    }

    /// Lays house rules over those so far: the TOML of `escalade rules -o house.toml`.
    pub fn house_rules(mut self, toml: &[u8]) -> Self {
        self.spec.rules.push(HouseRules::Text { name: "house rules".into(), toml: text::decode(toml).into() });
        self
    }

    /// Sets what is fought.
    pub fn kind(mut self, kind: FightKind) -> Self {
        self.spec.kind = Some(kind.inner());
        self
    }

    /// Fights for this castle, as it now stands.
    pub fn castle(mut self, castle: &Castle) -> Self {
        self.spec.castle = CastleSpec { file: Some(castle.name().into()), ..CastleSpec::default() };
        self.castle = Some(castle.0.clone());
        self
    }

    /// Fights for the castle that this seed and these options give, or in a field battle on its ground.
    pub fn site(mut self, seed: &str, options: &CastleOptions) -> Self {
        (self.spec.castle, self.castle) = (CastleSpec { seed: Some(seed.into()), ..options.spec.clone() }, None);
        self.files.lands.extend(options.files.lands.clone());
        self.files.bytes.extend(options.files.bytes.clone());
        self
    }

    /// Sets the attacker's men.
    pub fn attacker(mut self, forces: impl Into<Forces>) -> Self {
        self.spec.attacker = self.read(forces.into(), "attacker");
        self
    }

    /// Sets the defender's men, in place of `garrison`.
    pub fn defender(mut self, forces: impl Into<Forces>) -> Self {
        self.spec.defender = self.read(forces.into(), "defender");
        self
    }

    /// Has an army come to a besieged castle's help on this day.
    pub fn relief(mut self, forces: impl Into<Forces>, day: u32) -> Self {
        (self.spec.relief, self.spec.relief_day) = (self.read(forces.into(), "relief"), Some(day));
        self
    }

    /// Sets all that the attacker has to get in with.
    pub fn with(mut self, means: &[Means]) -> Self {
        self.spec.with = Some(means.iter().map(|it| it.inner()).collect());
        self
    }

    /// Sets all that the defender has made ready.
    pub fn prepared(mut self, things: &[Preparation]) -> Self {
        self.spec.prepared = Some(things.iter().map(|it| it.inner()).collect());
        self
    }

    /// Sets how well the computer commands a side.
    pub fn skill(mut self, side: Side, skill: Skill) -> Self {
        *side.either(&mut self.spec.attacker_ai, &mut self.spec.defender_ai) = Some(skill.inner());
        self
    }

    /// Sets the garrison's days of food, in a siege.
    pub fn stores(mut self, days: u32) -> Self {
        self.spec.stores = Some(days);
        self
    }

    /// Sets the most engines that the besiegers have at once.
    pub fn engines(mut self, most: u32) -> Self {
        self.spec.engines = Some(most);
        self
    }

    /// Sets the season that a siege begins with.
    pub fn season(mut self, season: Season) -> Self {
        self.spec.season = Some(season.inner());
        self
    }

    /// Sets the best that the besiegers will grant.
    pub fn terms(mut self, terms: Terms) -> Self {
        self.spec.terms = Some(terms.inner());
        self
    }

    /// Has the besiegers leave after this day.
    pub fn deadline(mut self, day: u32) -> Self {
        self.spec.deadline = Some(day);
        self
    }

    /// Sets the setbacks and bad weeks that a side will stand in a siege.
    pub fn resolve(mut self, side: Side, setbacks: u32) -> Self {
        *side.either(&mut self.spec.attacker_resolve, &mut self.spec.defender_resolve) = Some(setbacks);
        self
    }

    /// Sets the temper of a side's commander in a siege, which the dice choose otherwise.
    pub fn temper(mut self, side: Side, temper: Temper) -> Self {
        *side.either(&mut self.spec.attacker_temper, &mut self.spec.defender_temper) = Some(temper.inner());
        self
    }

    /// Sets the days for which the besiegers can be paid, once their term of service is over.
    pub fn purse(mut self, days: u32) -> Self {
        self.spec.purse = Some(days);
        self
    }

    /// Sets what the accounts call a side's commander.
    pub fn name(mut self, side: Side, name: &str) -> Self {
        *side.either(&mut self.spec.attacker_name, &mut self.spec.defender_name) = Some(name.into());
        self
    }

    pub(super) fn gather(&self, spec: &FightSpec, files: &mut Shelf) -> Result<Fight<(Site, Rules)>, Fault> {
        spec.gather(Rules::standard(), files, |own, files| self.castle.clone().map_or_else(|| own.build(files), Ok))
    }

    fn read(&mut self, Forces(forces): Forces, field: &'static str) -> Option<ArmySpec> {
        forces.map_err(|fault| self.fault = self.fault.take().or(Some(fault.field(field)))).ok()
    }
}
