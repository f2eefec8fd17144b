//! All the paper of one game on a table.

use escalade_base::text::{counted, listed};
use escalade_base::{Fault, Result, Seed};
use escalade_battle::{Battlefield, Setup, Side, State};
use escalade_castle::{DoorKind, Part};
use escalade_document::{Block, Document, Picture, Table, Text};
use escalade_game::table::{Companion, FAIR, Fairness};
use escalade_lore::part_name;
use escalade_rules::Rule;

use super::cards;
use super::measures::measures;
use super::narrator::Narrator;
use super::plan::{TablePicture, picture};
use super::reference::{reference, solo_chart};
use super::terms::{Game, equipment};
use crate::prose;

pub struct Sheets<'a> {
    game: Game<'a>,
    fairness: Option<&'a Fairness>,
}

impl<'a> Sheets<'a> {
    pub fn of(site: &'a Battlefield, setup: &'a Setup, fairness: Option<&'a Fairness>) -> Result<Sheets<'a>> {
        let none = || Fault::new("this fight is not on a table", "make one with `escalade table`");
        Ok(Sheets { game: Game::of(site, setup).ok_or_else(none)?, fairness })
    }

    pub fn title(&self) -> String {
        self.game.title()
    }

    /// What the score counts.
    pub fn score(&self) -> &'static str {
        self.game.score()
    }

    pub fn victory(&self, side: Side) -> String {
        self.game.victory(side)
    }

    /// The gates and portcullises on the table that are shut at the start, with their names.
    pub fn doors(&self) -> Vec<(&'a Part, String)> {
        let gates =
            self.game.shut_doors().filter(|(_, door, _)| matches!(door.kind, DoorKind::Gate | DoorKind::Portcullis));
        gates.map(|(part, ..)| (part, part_name(self.game.castle, part.id))).collect()
    }

    pub fn narrator(&self) -> Narrator<'a> {
        Narrator { game: self.game }
    }

    /// With the figures as they stand.
    pub fn picture(&self, state: &State) -> TablePicture {
        picture(self.game, state, true)
    }

    /// With the zones, and the obstacles as the captain lays them.
    pub fn plan(&self) -> TablePicture {
        let Game { site, setup, .. } = self.game;
        let mut state = State::new(setup, site.parts());
        if let Ok(mut companion) = Companion::resume(site, setup, &[], &Seed::default()) {
            companion.set_up();
            state = companion.battle.into_state();
        }
        picture(self.game, &state, false)
    }

    /// How fair it is, if that has been measured.
    pub fn verdict(&self) -> String {
        let Some(Fairness { trials, chance, interval, turns, attacks, advice, .. }) = self.fairness else {
            return String::new();
        };
        let [percent, low, high] = [*chance, interval[0], interval[1]].map(|share| (100.0 * share).round());
        let judgement = match (advice, self.game.terms.round) {
            (Some(advice), _) => format!("This is the nearest to a fair game that these figures make: {advice}."),
            _ if FAIR.contains(chance) => "The game is fair.".into(),
            (_, Some(2..)) => "The earlier games have tilted this one.".into(),
            _ => format!("The game leans to the {}.", if *chance > 0.5 { Side::Attacker } else { Side::Defender }),
        };
        format!(
            "{judgement} The attacker won {percent}% of {trials} trials between computer captains ({low}% to {high}%, with 95% \
             confidence). The middle game took {turns} turns and {attacks} attacks."
        )
    }

    /// The terms, in a few lines.
    pub fn terms(&self) -> Block {
        let (game, terms) = (self.game, self.game.terms);
        let size = terms.top.frame.size;
        let scale = match terms.inch_mm {
            25.4 => String::new(),
            mm => format!(
                " Every ″ on these sheets is {mm} mm, so that is {:.0} × {:.0} cm.",
                size.x * mm / 10.0,
                size.y * mm / 10.0
            ),
        };
        let side = |side: Side| {
            let army = &game.setup.armies[side];
            let figures = counted(army.heads(), "figure", "figures");
            format!("{}, {figures}. {} {}", army.name, equipment(game.setup, side), game.reserve(side))
                .trim_end()
                .to_owned()
        };
        let scorer = game.kind().scorer();
        Block::facts([
            ("Table", format!("{}″ × {}″.{scale}", size.x, size.y)),
            ("Attacker", side(Side::Attacker)),
            ("Defender", side(Side::Defender)),
            ("Victory", format!("{} {}", game.victory(scorer), game.victory(scorer.other()))),
            ("Balance", self.verdict()),
        ])
    }

    /// For a terminal.
    pub fn summary(&self) -> String {
        format!("{}\n\n{}", self.title(), self.terms().plain())
    }

    /// Each section of it starts a page.
    pub fn document(&self) -> Document {
        let game = self.game;
        let TablePicture { svg, key, .. } = self.plan();
        let plan = [[svg, key].map(|svg| Block::Figure(Picture::svg("", &svg))).into(), measures(game)].concat();
        let blocks = vec![
            Block::section("game", "The game", self.the_game()),
            Block::section("table", "The table", plan),
            self.briefing(Side::Attacker),
            self.briefing(Side::Defender),
            Block::section("reference", "Reference", reference(game)),
            Block::section("solo", "Solo chart", solo_chart(game)),
        ];
        let [attackers, defenders] =
            Side::BOTH.map(|side| format!("{} {}", game.setup.armies[side].heads(), game.setup.armies[side].name));
        let round = game.terms.round.map(|round| format!(". Game {round} of three")).unwrap_or_default();
        let footer = "For the rule book: escalade rules -o rules.pdf".into();
        Document {
            title: self.title(),
            subtitle: format!("{attackers} against {defenders}{round}"),
            blocks,
            footer,
            emblem: None,
        }
    }

    fn the_game(&self) -> Vec<Block> {
        let game = self.game;
        let turn = prose::blocks(include_str!("turn.txt"), &game.site.rules, &|_| true, &|_| Vec::new());
        let deployment = [Side::Defender, Side::Attacker].map(|side| game.deployment(side).into());
        let setting_up = deployment.into_iter().chain(self.special_rules().into_iter().map(Text::from)).collect();
        vec![
            self.terms(),
            Block::section("special", "Deployment and special rules", vec![Block::List(setting_up)]),
            Block::section("turn", "The turn", turn),
            Block::section("track", "Turn track", vec![self.track()]),
        ]
    }

    fn special_rules(&self) -> Vec<String> {
        let Game { site, setup, terms, .. } = self.game;
        let (gear, rules) = (setup.gear, &site.rules);
        let house: Vec<_> =
            rules.changed().map(|it| format!("{} is {}", it.id, it.shown(rules.number(it.rule)))).collect();
        let has_loads = gear.ladders + gear.grapples + gear.rams + gear.towers + gear.mantelets > 0;
        let is_strewn = setup.armies.defender.units.iter().any(|unit| unit.kit.caltrops.is_some() || unit.kit.spikes);
        let lines = [
            (has_loads, "The attacker gives out his equipment as he deploys: one thing to a unit. Any unit can carry it, and what is left over is not used.".to_owned()),
            (gear.ladders + gear.grapples + gear.towers > 0, "The wall can be climbed only at the lettered places.".into()),
            (gear.mantelets > 0, "A unit with mantelets is screened from shots. It may drop them as it moves.".into()),
            (gear.pots > 0, "Any of the garrison's units may pour one of its pots.".into()),
            (is_strewn, "Obstacles lie where the plan shows them, and no more are laid.".into()),
            (setup.before.night, format!("It is night: nobody sees or shoots beyond {}″, and nobody is formed.", rules.number(Rule::NightSight))),
            (!setup.before.open.is_empty(), "The gate stands open.".into()),
            (true, "The gates and doors that are shut are listed after the plan. Any other is down or open.".into()),
            (!house.is_empty(), format!("House rules: {}.", listed(&house))),
            (terms.round.is_some(), "This is one of three linked games, and two wins take the castle or save it. Note each side's losses: half of them miss the later games. Damage stays.".into()),
            (true, "A commander's unit is his guard, and he strikes only when they are all down. Small doors are opened from inside, or hacked through.".into()),
            (true, "A unit that routs counts as lost. Reserves that have yet to come count as fighting.".into()),
        ];
        lines.into_iter().filter(|line| line.0).map(|line| line.1).collect()
    }

    fn track(&self) -> Block {
        let (game, turns) = (self.game, 1..=self.game.terms.turns);
        let row = |name: &str, cell: &dyn Fn(u32) -> &'static str| {
            [name.into()].into_iter().chain(turns.clone().map(|it| cell(it).into())).collect()
        };
        let arrivals = |turn| match Side::BOTH
            .map(|side| game.setup.before.arrivals.iter().any(|it| (it.side, it.turn) == (side, turn)))
        {
            [true, true] => "both",
            [true, false] => "att.",
            [false, true] => "def.",
            [false, false] => "",
        };
        let target = format!("{}, of {}", game.score(), game.terms.target);
        let blank = ["Initiative", "Attacker's losses", "Defender's losses", &target].map(|name| row(name, &|_| ""));
        let reserves = (!game.setup.before.arrivals.is_empty()).then(|| row("Reserves", &arrivals));
        let heads = ["Turn".into()].into_iter().chain(turns.clone().map(|turn| turn.to_string())).collect();
        Block::Table(Table { heads, rows: reserves.into_iter().chain(blank).collect() })
    }

    fn briefing(&self, side: Side) -> Block {
        let (game, army) = (self.game, &self.game.setup.armies[side]);
        let facts = [
            ("Victory", game.victory(side)),
            ("Deployment", game.deployment(side)),
            ("Reserve", game.reserve(side)),
            ("Equipment", equipment(game.setup, side)),
        ];
        let opening =
            vec![Block::Quote(game.briefing(side).into()), Block::facts(facts), Block::Detail(cards::KEY.into())];
        Block::section(
            side.to_string(),
            format!("The {side}: {}", army.name),
            [opening, cards::cards(game, side)].concat(),
        )
    }
}
