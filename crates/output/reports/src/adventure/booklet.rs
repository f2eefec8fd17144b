//! The game master's booklet.

use escalade_adventure::{Adventure, Encounter, Foe, Kind, Odds, Scene, Setting, Stake, margin};
use escalade_base::Result;
use escalade_base::text::{capitalised, counted, listed};
use escalade_castle::Castle;
use escalade_document::{Block, Document, Picture, Section, Span, Text};
use escalade_map::Options;

use super::{handouts, map, secrets};
use crate::gazetteer::links::Links;

pub struct Booklet<'a> {
    pub setting: &'a Setting,
    pub adventure: &'a Adventure,
    pub odds: &'a Odds,
    /// Those of the castle's own maps.
    pub options: Options,
}

impl Booklet<'_> {
    /// `castle_at` gives the castle as it stands in a scene.
    pub fn document(&self, castle_at: &dyn Fn(&Scene) -> Result<Castle>) -> Result<Document> {
        let mut blocks = self.opening();
        for (nth, scene) in self.adventure.scenes.iter().enumerate() {
            let section = self.scene(scene, &castle_at(scene)?, self.odds.stake(&scene.id))?;
            blocks.push(Block::Section(Section { badge: Some((nth + 1).to_string()), ..section }));
        }
        blocks.push(self.ending());
        blocks.extend(secrets::all(self.setting, self.adventure, &self.options)?);
        blocks.extend(handouts::all(self.setting, self.adventure));
        let footer = format!("The game master's copy. Made by Escalade from seed {}.", self.setting.seed);
        Ok(Document { blocks, footer, ..self.cover() })
    }

    /// The handouts alone.
    pub fn players_copy(&self) -> Document {
        let (title, blocks) = (self.setting.castle().name.clone(), handouts::all(self.setting, self.adventure));
        Document { title, subtitle: "Handouts".into(), blocks, footer: "Made by Escalade.".into(), ..self.cover() }
    }

    fn cover(&self) -> Document {
        let (party, arms) = (&self.setting.party, &self.setting.lore.arms);
        let kind = match self.setting.kind {
            Kind::BreakIn => "A break-in",
            Kind::Storm => "A siege to be won",
            Kind::Defend => "A siege to be withstood",
        };
        let heroes = counted(party.heroes.len() as u64, "hero", "heroes");
        Document {
            title: self.adventure.title.clone(),
            subtitle: format!(
                "{kind}, in {} scenes, for {heroes} of level {}",
                self.adventure.scenes.len(),
                party.level
            ),
            emblem: Some(Picture::svg(arms.blazon(), &arms.svg())),
            ..Document::default()
        }
    }

    /// A few lines for a terminal.
    pub fn summary(&self) -> String {
        let Document { title, subtitle, .. } = self.cover();
        Document { title, subtitle, blocks: vec![Block::paragraph(self.stakes()), self.list()], ..Document::default() }
            .plain()
    }

    /// With each keyed name followed by its number on the plan.
    fn told(&self, words: &str) -> Text {
        let linked = Links::of(self.setting.castle()).within(words);
        Text(
            linked
                .0
                .into_iter()
                .map(|span| if let Span::Link { words, .. } = span { Span::Plain(words) } else { span })
                .collect(),
        )
    }

    fn stakes(&self) -> String {
        let (&Odds { idle, won, lost, .. }, success) = (self.odds, self.setting.kind.success());
        if self.setting.kind == Kind::BreakIn {
            return format!("With every scene left to the dice, {success} {idle} times in 100.");
        }
        let told = format!(
            "If the party does nothing, {success} {idle} times in 100. If it wins every scene, {won}; if it loses every one, {lost}."
        );
        match won.saturating_sub(lost) {
            ..20 => {
                told + " With these armies the party can do little to change the end. Leave the attacker out to be given a closer siege."
            }
            _ => told,
        }
    }

    fn list(&self) -> Block {
        let row = |(nth, scene): (usize, &Scene)| {
            let stake = self.odds.stake(&scene.id).map(|it| [it.won, it.lost].map(|figure| figure.to_string()));
            let [won, lost] = stake.unwrap_or_default().map(Text::from);
            let when = scene.day.map_or(nth + 1, |day| day as usize).to_string();
            [when.into(), Text::link(&scene.id, &scene.title), (&scene.place).into(), Text::from(&scene.id), won, lost]
        };
        let when = if self.setting.kind == Kind::BreakIn { "No." } else { "Day" };
        Block::table([when, "Scene", "Place", "Id", "Won", "Lost"], self.adventure.scenes.iter().enumerate().map(row))
    }

    /// All that comes before the scenes.
    fn opening(&self) -> Vec<Block> {
        let (adventure, castle) = (self.adventure, self.setting.castle());
        let mut situation: Vec<Block> =
            adventure.situation.iter().map(|words| Block::Paragraph(self.told(words))).collect();
        situation.extend([Block::paragraph("To begin, read this aloud."), Block::Quote((&adventure.hook).into())]);
        let cast = adventure.cast.iter().map(|it| {
            Text::strong(&it.name)
                + format!(" ({}). {} ", it.role, it.manner)
                + Text::emphasis("Wants:")
                + " "
                + &it.wants
        });
        let extras =
            Block::table(["Who", "Figures"], adventure.extras.iter().map(|row| row.each_ref().map(Text::from)));
        situation.push(Block::section("cast", "Who is who", vec![Block::List(cast.collect()), extras]));

        let (success, trials) = (self.setting.kind.success(), self.odds.trials);
        let (what, rest, how) = match self.setting.kind {
            Kind::BreakIn => ("nights", "left to the dice", "The scenes come in order, with no rest between them."),
            _ => (
                "sieges",
                "won as often as lost (in some a scene's cue never comes, so it is worth more when it does)",
                "Play each scene on its day. If the party has changed the course of things, play one that has a cue when \
                 the story brings that about, or leave it out. A night gives back spells, and each day a sixth of a \
                 hero's hit points, or a third with a healer. Resolve is the setbacks that a side will still bear.",
            ),
        };
        let method = format!(
            "Won and Lost are the times in 100 that {success}, with that scene won or lost and the others {rest}. Each is \
             counted over the same {trials} {what}, and could be out by {} either way.",
            margin(trials)
        );
        let mut scenes =
            vec![Block::paragraph(self.stakes()), self.list(), Block::Detail(method.into()), Block::paragraph(how)];
        if !adventure.alarm.is_empty() {
            let steps = adventure
                .alarm
                .iter()
                .enumerate()
                .map(|(nth, [name, effect])| [nth.to_string().into(), Text::strong(name), effect.into()]);
            scenes.push(Block::section(
                "alarm",
                "The alarm",
                vec![Block::table(["Step", "Name", "What it does"], steps)],
            ));
        }
        let timeline =
            adventure.timeline.iter().map(|[when, what]| [Text::strong(when.replace(' ', "\u{a0}")), self.told(what)]);
        scenes.push(Block::section(
            "timeline",
            "If the party does nothing",
            vec![Block::table(["When", "What happens"], timeline)],
        ));
        let plan = Picture::svg(&castle.name, &escalade_map::plan(castle, &self.options).svg);
        vec![
            Block::section("situation", "The situation", situation),
            Block::section("scenes", "The scenes", scenes),
            Block::section("map", "The castle", vec![Block::Figure(plan)]),
        ]
    }

    pub fn scene(&self, scene: &Scene, castle: &Castle, stake: Option<&Stake>) -> Result<Section> {
        let party = &self.setting.party;
        let heroes: Vec<&str> = party.heroes.iter().map(|hero| &hero.name[..]).collect();
        let caption = format!("Each square is 5 ft. The blue squares are {}.", listed(&heroes));
        let map = Picture::svg(caption, &map::draw(castle, scene, party, self.options.ambience)?);
        let ways = scene.ways.iter().map(|[name, how]| Text::strong(format!("{name}.")) + " " + self.told(how));
        let weight = stake.map(|stake| stake.told(self.setting.kind.success()));
        let blocks = vec![
            Block::Paragraph(self.told(&scene.brief)),
            Block::Quote((&scene.aloud).into()),
            Block::Figure(map),
            foes(&scene.encounter),
            Block::facts(
                [("Ground", &scene.ground), ("Tactics", &scene.tactics), ("Clock", &scene.clock)]
                    .map(|(it, words)| (it, self.told(words))),
            ),
            Block::paragraph(Text::strong("Ways through")),
            Block::List(ways.collect()),
            Block::facts(
                [("To be had", &scene.find), ("If it is won", &scene.won), ("If it is lost", &scene.lost)]
                    .map(|(it, words)| (it, self.told(words))),
            ),
        ];
        let when =
            [scene.day.map(|day| format!("day {day}")), Some(scene.cue.to_lowercase()).filter(|cue| !cue.is_empty())];
        let when = when.into_iter().flatten().chain([self.told(&escalade_lore::prose::the(&scene.place)).plain()]);
        Ok(Section {
            id: scene.id.clone(),
            badge: None,
            title: scene.title.clone(),
            note: Some(when.collect::<Vec<_>>().join("; ")),
            blocks: blocks.into_iter().chain(weight.map(|weight| Block::Aside("At stake", weight.into()))).collect(),
        })
    }

    /// How many of a scene's heroes and foes have a square on its map.
    pub fn figures_placed(&self, scene: &Scene, castle: &Castle) -> usize {
        let placing = super::squares::Placing::of(castle, scene, self.setting.party.heroes.len());
        placing.party.len() + placing.foes.iter().map(Vec::len).sum::<usize>()
    }

    fn ending(&self) -> Block {
        let Adventure { endings: [won, lost], letter, rough_plan, .. } = self.adventure;
        let (odds, kind) = (self.odds, self.setting.kind);
        let (first, second) = match kind {
            Kind::BreakIn => ("If it is done", "If it fails"),
            Kind::Storm => ("If the castle falls", "If it holds"),
            Kind::Defend => ("If the castle holds", "If it falls"),
        };
        let worth = |scene: &Scene| {
            odds.stake(&scene.id).map(|it| format!("{}, {}", scene.title, it.won.saturating_sub(it.lost) / 2))
        };
        let reckoning = format!(
            "To settle the siege at the table, begin from {}. Add each scene's worth if it was won, and take it away if it \
             was lost: {}. Keep the sum between 5 and 95, and have a player roll d100: on that or less, {}. That is a rough \
             reckoning. The web app's Adventure screen, or escalade siege with the scenario, fights it out.",
            odds.scenes.first().map_or(odds.idle, |it| it.won.midpoint(it.lost)),
            self.adventure.scenes.iter().filter_map(worth).collect::<Vec<_>>().join("; "),
            kind.success()
        );
        let mut blocks = Vec::from_iter((kind != Kind::BreakIn).then(|| Block::paragraph(reckoning)));
        blocks.push(Block::facts([(first, self.told(won)), (second, self.told(lost))]));
        let errors = self.told(&format!("{} What is wrong in it: {}", rough_plan.found, rough_plan.errors.join(" ")));
        let notes = [
            Text::strong("What everyone knows.") + " Give it out at the start.",
            Text::strong(format!("{}.", rough_plan.title)) + " " + errors,
            Text::strong(format!("{}.", letter.title)) + " " + self.told(&letter.found),
        ];
        blocks.push(Block::section("handouts", "The handouts", vec![Block::List(notes.into())]));
        Block::section("ending", "How it ends", blocks)
    }
}

fn foes(Encounter { foes, more, toll }: &Encounter) -> Block {
    let row = |mark: String, name: String, foe: &Foe| [Text::strong(mark), name.into(), foe.line.to_string().into()];
    let placed = foes.iter().enumerate().map(|(nth, foe)| row(map::letter(nth), foe.counted(), foe));
    let is_listed = foes.iter().any(|foe| foe.name == more.name && foe.line == more.line);
    let later = (!is_listed).then(|| row("Later".into(), capitalised(&more.name), more));
    let cost = match toll {
        ..8 => "little danger".into(),
        90.. => "hopeless in a straight fight".into(),
        _ => format!("a straight fight costs about {}% of the party's hp", (toll + 2) / 5 * 5),
    };
    Block::table(["Map", "Foes", &format!("Figures ({cost})")], placed.chain(later))
}
