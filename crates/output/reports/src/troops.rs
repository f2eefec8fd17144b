//! Troops and officers in words, for rosters and the rule book alike.

use escalade_base::text::{capitalised, counted};
use escalade_rules::{AreaAttack, Fighters, Kit, Men, Role, Rules, Size, Traits, Troop, Weapon};

use escalade_document::{Block, Text};

/// All that is needed to play each kind of troops at the table.
pub(crate) fn table<'a>(rules: &Rules, kinds: impl IntoIterator<Item = (String, &'a Troop, Kit)>) -> Block {
    let row = |(name, troop, kit): (String, &Troop, Kit)| {
        let fighters = rules.fighters(troop);
        let morale = if troop.traits.fearless { String::new() } else { rules.morale(troop.quality).to_string() };
        [
            Text::strong(capitalised(&name)),
            die(rules, &fighters).into(),
            rules.armour(&fighters, 0).to_string().into(),
            rules.wounds(&fighters).to_string().into(),
            format!("{}″", rules.move_allowance(troop)).into(),
            morale.into(),
            format!("{:.1}", rules.points(troop)).into(),
            described(troop, kit).into(),
        ]
    };
    Block::table(["Troops", "Die", "AR", "Wounds", "Move", "Morale", "Points", "Arms"], kinds.into_iter().map(row))
}

/// "d8", or "3×d10" for three attacks.
pub fn die(rules: &Rules, fighters: &Fighters) -> String {
    let attacks = if fighters.attacks > 1 { format!("{}×", fighters.attacks) } else { String::new() };
    format!("{attacks}d{}", rules.die(fighters, 0))
}

/// Their arms, their powers and what they carry.
pub(crate) fn described(troop: &Troop, kit: Kit) -> String {
    [arms(troop)].into_iter().chain(powers(&troop.traits)).chain(carried(kit)).collect::<Vec<_>>().join("; ")
}

/// "heavy horse B, lance, shield".
pub fn arms(troop: &Troop) -> String {
    let mut arms = vec![format!("{} {} {}", troop.weight, troop.mount, troop.quality)];
    arms.extend((troop.weapon != Weapon::default()).then(|| troop.weapon.to_string()));
    arms.extend(troop.missile.map(|missile| missile.to_string()));
    arms.extend(troop.shield.then(|| "shield".into()));
    arms.join(", ")
}

fn powers(traits: &Traits) -> impl Iterator<Item = String> {
    let powers = [
        traits.troll.then(|| "troll".into()),
        (traits.size != Size::Man).then(|| traits.size.to_string()),
        traits.flight.map(|inches| format!("flies {inches}″")),
        traits.climbing.then(|| "climbs".into()),
        (traits.fear > 0).then(|| format!("fear {}", traits.fear)),
        traits.fearless.then(|| "fearless".into()),
        (traits.wall_breaking > 0).then(|| format!("wall-breaking {}", traits.wall_breaking)),
        traits.shots.map(|shots| counted(shots, "shot", "shots")),
        traits.area.as_ref().map(area),
        (traits.heals > 0).then(|| format!("heals {}", traits.heals)),
    ];
    powers.into_iter().flatten()
}

fn area(AreaAttack { name, range, radius, die, uses, fire }: &AreaAttack) -> String {
    let uses = uses.map(|uses| format!(", {}", counted(uses, "use", "uses"))).unwrap_or_default();
    let fire = if *fire { ", sets fires" } else { "" };
    format!("{name} (d{die} on all within {radius}″, range {range}″{uses}{fire})")
}

fn carried(kit: Kit) -> impl Iterator<Item = String> {
    let caltrops = kit.caltrops.map(|caltrops| format!("{caltrops} caltrops"));
    [
        caltrops,
        kit.spikes.then(|| "spikes".into()),
        kit.stakes.then(|| "stakes".into()),
        kit.breastworks.then(|| "breastworks".into()),
    ]
    .into_iter()
    .flatten()
}

/// "1 chief, 3 guards, 2 musicians", from the most senior down.
pub(crate) fn roles(men: &Men) -> String {
    let mut roles: Vec<(Role, u32)> = men.iter().collect();
    let rank = |role: Role| Role::OFFICERS.iter().position(|&officer| officer == role).unwrap_or(Role::OFFICERS.len());
    roles.sort_by_key(|&(role, _)| (role == Role::Soldier, rank(role)));
    let words = roles.into_iter().map(|(role, heads)| counted(heads, &role.to_string(), &format!("{role}s")));
    words.collect::<Vec<_>>().join(", ")
}
