//! `[plan]`: the shares and proportions that the planner draws from.

use escalade_base::{Result, words};
use escalade_castle::{KeepShape, Layout, Moat, TowerShape, Wealth};
use escalade_rules::Fact;
use strum::VariantArray;

use crate::table::{ByWealth, Shares, Span, Table, chance, flag, shares, span, word, word_among};

words! {
    /// The shape of a lone ward, or of the innermost of rings.
    pub enum Outline { Quadrangle, Wedge, Kite, Shield, Dee, Polygon, Chamfered, Crook, Notched, Ring }
}

/// A bare `f64` is a chance, and lengths are metres.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Planning {
    pub across_m: ByWealth<Span>,
    pub layouts: ByWealth<Shares<Layout>>,
    pub outlines: Shares<Outline>,
    pub elongated: f64,
    /// The poorest have a palisade, and not a low wall.
    pub palisade: bool,
    pub wall_storeys: ByWealth<Shares<u8>>,
    pub rock_levels: Shares<u8>,
    pub moats: Shares<Moat>,
    /// That a middling castle's outer gate is an arch, and not a gatehouse.
    pub arch_gate: f64,
    pub barbican: ByWealth<f64>,
    pub ranges: ByWealth<u8>,
    pub keeps: Shares<KeepShape>,
    pub keep_in_wall: f64,
    /// Times the standard keep.
    pub keep_scale: ByWealth<Span>,
    /// Added to what its size calls for.
    pub keep_storeys: u8,
    pub shell_keep_m: ByWealth<Span>,
    pub cellar: f64,
    pub vaults: f64,
    pub round_towers: f64,
    /// Along the stretches of wall.
    pub further_towers: Shares<Option<TowerShape>>,
    pub tower_m: ByWealth<Span>,
    /// Above the wall.
    pub tower_storeys: u8,
    pub roofs: f64,
    pub corner_turrets: f64,
    pub stair_turret: f64,
    pub hoardings: ByWealth<f64>,
    pub spiral_stairs: ByWealth<f64>,
}

/// The wealths that can have a layout.
pub fn wealths_for(layout: Layout) -> &'static [Wealth] {
    use Wealth::{Middling, Poorest, Rich, Richest};
    match layout {
        Layout::Single => &[Poorest, Middling, Rich],
        Layout::Chain => &[Middling, Rich, Richest],
        Layout::Abreast => &[Middling, Rich],
        Layout::Enclosed => &[Rich],
        Layout::Rings => &[Richest],
    }
}

impl Planning {
    pub(crate) fn read(&mut self, table: &mut Table) -> Result<()> {
        table.for_each_wealth("across", &mut self.across_m, |wealth, fact| {
            span(fact, [30.0, 70.0, 110.0, 150.0][wealth as usize]..=270.0)
        })?;
        table.for_each_wealth("layouts", &mut self.layouts, |wealth, fact| {
            let mut allowed = Layout::VARIANTS.to_vec();
            allowed.retain(|&layout| wealths_for(layout).contains(&wealth));
            shares(fact, |layout| word_among(&allowed, &layout))
        })?;
        table.set("outlines", &mut self.outlines, |fact| shares(fact, word))?;
        table.set("elongated", &mut self.elongated, chance)?;
        table.set("palisade", &mut self.palisade, flag)?;
        table.by_wealth("wall-storeys", &mut self.wall_storeys, |fact| shares(fact, |it| it.whole(2..=4)))?;
        table.set("rock", &mut self.rock_levels, |fact| shares(fact, |it| it.whole(0..=4)))?;
        table.set("moats", &mut self.moats, |fact| shares(fact, word))?;
        table.set("arch-gate", &mut self.arch_gate, chance)?;
        table.by_wealth("barbican", &mut self.barbican, chance)?;
        table.by_wealth("ranges", &mut self.ranges, |fact| fact.whole(0..=3))?;
        table.set("keeps", &mut self.keeps, |fact| shares(fact, word))?;
        table.set("keep-in-wall", &mut self.keep_in_wall, chance)?;
        table.by_wealth("keep-scale", &mut self.keep_scale, |fact| span(fact, 0.85..=1.4))?;
        table.set("keep-storeys", &mut self.keep_storeys, |fact| fact.whole(0..=6))?;
        table.by_wealth("shell-keep-size", &mut self.shell_keep_m, |fact| span(fact, 14.0..=30.0))?;
        table.set("cellar", &mut self.cellar, chance)?;
        table.set("vaults", &mut self.vaults, chance)?;
        table.set("round-towers", &mut self.round_towers, chance)?;
        table.set("further-towers", &mut self.further_towers, |fact| shares(fact, further_tower))?;
        table.by_wealth("tower-size", &mut self.tower_m, |fact| span(fact, 8.0..=12.0))?;
        table.set("tower-storeys", &mut self.tower_storeys, |fact| fact.whole(1..=3))?;
        table.set("roofs", &mut self.roofs, chance)?;
        table.set("corner-turrets", &mut self.corner_turrets, chance)?;
        table.set("stair-turret", &mut self.stair_turret, chance)?;
        table.by_wealth("hoardings", &mut self.hoardings, chance)?;
        table.by_wealth("spiral-stairs", &mut self.spiral_stairs, chance)
    }
}

fn further_tower(fact: Fact) -> Result<Option<TowerShape>> {
    Ok(word_among(&["none", "square", "d"], &fact)?.parse().ok())
}
