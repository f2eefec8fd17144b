//! One fight, told in each of the forms that a user can ask for.

use crate::troops;
use escalade_base::Result;
use escalade_base::text::{capitalised, counted};
use escalade_battle::{BySide, Side};
use escalade_document::{Block, Document, Picture, Table, Text};
use escalade_game::{Losses, Record};
use escalade_lore::prose::figures;
use escalade_rules::Army;

use crate::fight::player;
use crate::fight::sheet::{self, Plate};
use crate::fight::story::{self, Story};
use crate::fight::subject::Subject;
use crate::fight::traces::Traces;
use crate::fight::view::Heading;

const MOMENTS_IN_BRIEF: usize = 9;
const DAYS_IN_BRIEF: usize = 24;
const MOMENTS_IN_FULL: usize = 24;
const PNG_WIDTH_PX: u32 = 2250;

pub struct Report<'a> {
    subject: Subject<'a>,
    /// One for each bout.
    stories: Vec<Story<'a>>,
    armies: &'a BySide<Army>,
    sides: BySide<String>,
    title: String,
    result: String,
}

impl<'a> Report<'a> {
    /// The record must have been made by a fight, or have passed [`Record::open`].
    pub fn of(record: &'a Record) -> Report<'a> {
        let subject = Subject::of(record);
        let fights = record.replay_days(|_, _, _| {}).map(|last| last.fights).unwrap_or_default();
        let stories =
            record.bouts.iter().enumerate().map(|(nth, bout)| Story::of(subject, bout, fights.get(nth).map(|it| it.0)));
        let Heading { title, sides, result } = Heading::of(record);
        Report { subject, stories: stories.collect(), armies: record.armies(), sides, title, result }
    }

    /// A screenful, for the terminal.
    pub fn account(&self) -> String {
        let (step, told) = match self.subject.record.siege {
            Some(_) => ("Day", story::told(&story::diary(self.subject), DAYS_IN_BRIEF)),
            None => ("Turn", story::told(&self.stories[0].moments, MOMENTS_IN_BRIEF)),
        };
        let moments = told.into_iter().map(|(turn, words)| [when(step, turn).into(), words.into()]);
        let head = format!("{} (seed {})\n{}.", self.title, self.subject.record.seed, self.result);
        for_the_terminal([head, Block::table(["", ""], moments).plain(), self.cost().plain()])
    }

    /// One self-contained page, on which the fight can be played.
    pub fn html(&self) -> String {
        self.document(false).html_with(&player::player(self.subject, &self.stories, &self.sides))
    }

    pub fn markdown(&self) -> String {
        self.document(true).markdown()
    }

    /// The ground afterwards, with the damage, the ladders and the dead.
    pub fn svg(&self) -> String {
        let mut traces = Traces::default();
        traces.add(self.subject.record);
        let plate = Plate::new(&self.subject.record.aftermath(), sheet::window(self.subject, &traces, true));
        plate.fight(&traces, &self.sides).finish(&self.title, &self.result)
    }

    pub fn png(&self) -> Result<Vec<u8>> {
        escalade_map::png(&self.svg(), PNG_WIDTH_PX)
    }

    /// `is_text` puts a table of strengths in place of the player's chart.
    fn document(&self, is_text: bool) -> Document {
        let record = self.subject.record;
        let mut cost = vec![self.cost()];
        cost.extend(self.damage());
        cost.extend(
            self.stories.first().filter(|_| is_text && record.siege.is_none()).map(|story| self.strengths(story)),
        );
        let mut blocks =
            vec![Block::section("story", "The story", self.story()), Block::section("cost", "The cost", cost)];
        blocks.extend(Side::BOTH.map(|side| self.army(side)));
        let commanders = format!("{} against {}", record.commanders.attacker, record.commanders.defender);
        Document {
            title: self.title.clone(),
            subtitle: self.result.clone(),
            emblem: record
                .lore
                .as_ref()
                .filter(|_| !is_text)
                .map(|lore| Picture::svg(lore.arms.blazon(), &lore.arms.svg())),
            blocks,
            footer: format!("Fought by Escalade with seed {}: {commanders}.", record.seed),
        }
    }

    /// A siege day by day and then each of its fights; or the one fight. Each paragraph links to its place in the player.
    fn story(&self) -> Vec<Block> {
        let paragraphs = |film: usize, step: &str, told: Vec<(u32, String)>| -> Vec<Block> {
            let link = |turn| Text::link(format!("play-{film}-{turn}"), format!("{}.", when(step, turn)));
            told.into_iter().map(|(turn, words)| Block::Paragraph(link(turn) + " " + words)).collect()
        };
        let fight = |film, story: &Story<'_>| paragraphs(film, "Turn", story::told(&story.moments, MOMENTS_IN_FULL));
        if self.subject.record.siege.is_none() {
            return fight(0, &self.stories[0]);
        }
        let mut blocks = paragraphs(0, "Day", story::told(&story::diary(self.subject), usize::MAX));
        let fights = self.stories.iter().zip(1..);
        blocks.extend(
            fights.map(|(story, film)| Block::section(format!("fight-{film}"), &story.title, fight(film, story))),
        );
        blocks
    }

    fn cost(&self) -> Block {
        let losses = self.subject.record.verdict.sides;
        let counts = |it: Losses| [it.men, it.killed, it.wounded, it.captured, it.fled, it.perished, it.recovered];
        let heads = ["Men", "Killed", "Wounded", "Taken", "Fled", "Sick or starved", "Healed"];
        let arose = |column: &usize| *column < 5 || Side::BOTH.iter().any(|&side| counts(losses[side])[*column] > 0);
        let columns: Vec<usize> = (0..heads.len()).filter(arose).collect();
        let row = |side: Side| -> Vec<Text> {
            let cells = columns.iter().map(|&column| Text::from(figures(counts(losses[side])[column])));
            [Text::strong(capitalised(&self.sides[side]))].into_iter().chain(cells).collect()
        };
        let heads = ["Side"].into_iter().chain(columns.iter().map(|&column| heads[column])).map(String::from).collect();
        Block::Table(Table { heads, rows: Side::BOTH.map(row).into() })
    }

    fn damage(&self) -> Option<Block> {
        const MOST_NAMED: usize = 12;
        let (before, after) = (self.subject.castle?, self.subject.record.aftermath());
        let fallen = before.parts.iter().zip(after.parts()).filter(|(was, is)| was.stands() && !is.stands());
        let mut names: Vec<String> = Vec::new();
        for name in fallen.map(|(part, _)| self.subject.part_name(part.id)) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        let more = names.len().saturating_sub(MOST_NAMED);
        names.truncate(MOST_NAMED);
        names.extend((more > 0).then(|| counted(more as u64, "thing more", "things more")));
        (!names.is_empty()).then(|| Block::paragraph(format!("Broken: {}.", names.join("; "))))
    }

    fn strengths(&self, story: &Story<'_>) -> Block {
        const ROWS: usize = 12;
        let (last, every) = (story.strengths.len() - 1, story.strengths.len().div_ceil(ROWS));
        let turns = story.strengths.iter().enumerate().filter(|&(turn, _)| turn.is_multiple_of(every) || turn == last);
        let rows =
            turns.map(|(turn, men)| [turn as u32, men.attacker, men.defender].map(|figure| figures(figure).into()));
        let heads = Side::BOTH.map(|side| format!("Still fighting: {}", self.sides[side]));
        Block::table(["Turn", &heads[0], &heads[1]], rows)
    }

    /// Each unit, with what it did and suffered in the bouts.
    fn army(&self, side: Side) -> Block {
        let row = |unit| (unit, self.subject.record.leader(side, unit), [0u32; 4]);
        let mut rows: Vec<_> = self.armies[side].units.iter().map(row).collect();
        for story in &self.stories {
            for (listed, (unit, deeds)) in
                story.cast.setup.armies[side].units.iter().zip(&story.deeds[side]).enumerate()
            {
                // A siege's bouts are fought by detachments, whose units keep their names but not their places.
                let named = || rows.iter().position(|row| row.0.name == unit.name);
                let Some(place) = self.subject.record.siege.as_ref().map_or(Some(listed), |_| named()) else {
                    continue;
                };
                let counts = [deeds.slew, deeds.killed, deeds.captured, deeds.fled];
                rows.get_mut(place)
                    .into_iter()
                    .flat_map(|row| row.2.iter_mut().zip(counts))
                    .for_each(|(total, more)| *total += more);
            }
        }
        let best = rows.iter().max_by_key(|row| row.2[0]).filter(|row| row.2[0] > 0);
        let best = best.map(|(unit, leader, counts)| {
            format!("The deadliest unit was {}, under {leader}, which struck down {}.", unit.name, counts[0])
        });
        let rows = rows.into_iter().map(|(unit, leader, counts)| {
            let [slew, killed, captured, fled] =
                counts.map(|men| if men > 0 { men.to_string().into() } else { Text::default() });
            let (arms, men) = (troops::arms(&unit.troop).into(), unit.heads().to_string().into());
            [Text::strong(&unit.name), leader.into(), arms, men, slew, killed, captured, fled]
        });
        let table = Block::table(["Unit", "Led by", "Troops", "Men", "Felled", "Fell", "Taken", "Fled"], rows);
        let note = self
            .subject
            .record
            .siege
            .as_ref()
            .filter(|_| !self.subject.record.bouts.is_empty())
            .map(|_| Block::Detail("These figures are of the assaults and sallies alone.".into()));
        let blocks = best.map(Block::paragraph).into_iter().chain([table]).chain(note).collect();
        Block::section(side.to_string(), capitalised(&self.sides[side]), blocks)
    }
}

fn when(step: &str, turn: u32) -> String {
    if turn == 0 { "At first".into() } else { format!("{step} {turn}") }
}

/// Names come from files, and must not be able to steer the terminal.
pub(crate) fn for_the_terminal(paragraphs: impl IntoIterator<Item = String>) -> String {
    let text = paragraphs.into_iter().collect::<Vec<_>>().join("\n\n");
    text.replace(|letter: char| letter.is_control() && letter != '\n', " ")
}
