//! All the paper that two players need to fight at the table.

mod counters;
mod damage;

use escalade_base::Result;
use escalade_base::text::counted;
use escalade_castle::Castle;
use escalade_document::{Block, Document};
use escalade_map::Options;
use escalade_reports::roster::roster;
use escalade_reports::rulebook::quick_reference;
use escalade_rules::{Army, Rules};

use crate::Paper;
use crate::booklet::bind;
use crate::colour::{BLUE, RED};
use crate::flow::Flow;
use crate::picture::Graphic;

#[derive(Clone, Copy)]
pub struct Scenario<'a> {
    pub title: &'a str,
    /// None in the field.
    pub castle: Option<&'a Castle>,
    pub attacker: &'a Army,
    pub defender: &'a Army,
    pub rules: &'a Rules,
    /// The terms of the fight, as sections that each start a page.
    pub chapters: &'a [Block],
}

/// The terms, the map, a roster and counters for each side, the damage sheet and the quick reference. Each starts a page, so
/// that they can be handed out.
pub fn scenario(scenario: &Scenario, paper: Paper) -> Result<Vec<u8>> {
    let Scenario { title, castle, attacker, defender, rules, chapters } = *scenario;
    let sides = [("Attacker", attacker, RED), ("Defender", defender, BLUE)];
    // Both sides read it.
    let shown = Options { players: true, ..Options::default() };
    let mut flow = Flow::on(paper);
    flow.handouts(chapters)?;
    if let Some(castle) = castle {
        flow.chapter("Map", "");
        flow.figure(Graphic::svg(&escalade_map::plan(castle, &shown).svg)?, &castle.name);
    }
    for (side, army, _) in sides {
        let roster = roster(rules, army);
        flow.chapter(&format!("{side}: {}", roster.title), &roster.subtitle);
        flow.blocks(&roster.blocks, 1)?;
        flow.paragraph(&roster.footer.into());
    }
    flow.chapter("Counters", "Two squares by one, at 100%. The coloured edge is the unit’s front.");
    for (side, army, colour) in sides {
        flow.heading(side, &army.name, 1);
        counters::lay(&mut flow, rules, army, colour);
    }
    if let Some(castle) = castle {
        flow.chapter("Damage sheet", "");
        damage::lay(&mut flow, castle, &shown)?;
    }
    flow.chapter("Quick reference", "");
    flow.blocks(&quick_reference(rules).blocks, 1)?;

    let [attackers, defenders] = [attacker, defender].map(|army| counted(army.heads(), "figure", "figures"));
    let subtitle = format!("{}, {attackers}  ·  {}, {defenders}", attacker.name, defender.name);
    bind(&Document { title: title.to_owned(), subtitle, ..Document::default() }, flow, paper)
}
