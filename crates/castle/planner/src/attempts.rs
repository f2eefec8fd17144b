//! Runs the steps, and decides what to give up when a plan will not fit.

use escalade_base::{Fault, Result};
use escalade_castle::{Castle, Facts, Layout, Moat};
use escalade_terrain::{Ground, Terrain};

use crate::choices::{Choices, MOST_ROCK_LEVELS};
use crate::draft::{Draft, Fit, Misfit};
use crate::{Brief, earth, names, outside, steps};

const MOST_ATTEMPTS: u32 = 120;
/// From this attempt on, a castle does without the ranges and pleasures that it has no room for.
const THRIFTY_FROM: u32 = 70;
/// The smallest plan that is tried, as a share of the least that its wealth calls for.
const LEAST_SHARE: f64 = 0.6;

/// Builds a castle about the middle of the ground, which is cut down to what a siege needs.
pub fn build_on(ground: Ground, brief: &Brief) -> Result<Castle> {
    plan_on(ground, brief).map(with_parts)
}

pub fn with_parts(mut castle: Castle) -> Castle {
    escalade_builder::build(&mut castle);
    castle
}

/// As [`build_on`], but the pieces have no parts yet.
pub fn plan_on(ground: Ground, brief: &Brief) -> Result<Castle> {
    let choices = Choices::settle(brief)?.in_climate(brief, ground.climate);
    let mut terrain = Terrain { ground, earthworks: Vec::new() };
    let mut terms = Terms::first(brief, &choices);
    let mut misfits = Vec::new();
    for attempt in 0..MOST_ATTEMPTS {
        let stream = brief.seed.stream("castle plan").fork_nth(attempt.into());
        let mut draft = Draft::new(brief, &choices, &mut terrain, stream);
        match run_steps(&mut draft, &terms, attempt) {
            Ok(()) => {
                let terrain = earth::clearing::cut_down(&draft);
                return Ok(castle(draft, terrain));
            }
            Err(misfit) => {
                misfits.push(misfit);
                terms.give_way(brief, &choices, &misfits);
            }
        }
    }
    let commonest = misfits.iter().max_by_key(|&misfit| misfits.iter().filter(|&other| other == misfit).count());
    Err(refusal(&choices, commonest.copied().unwrap_or(Misfit::NoRoad)))
}

/// What one attempt aims for.
struct Terms {
    across_m: f64,
    layout: Layout,
    wards: usize,
    rock_levels: u8,
    greatest_fill_m: f64,
}

impl Terms {
    fn first(brief: &Brief, choices: &Choices) -> Terms {
        let (least_m, most_m) = choices.across_m;
        // Each further ward needs some of the room that the wealth allows.
        let from = 0.12 + 0.12 * (choices.wards - 1) as f64;
        Terms {
            across_m: least_m + (most_m - least_m) * brief.seed.stream("castle size").between(from, 0.97),
            layout: choices.layout,
            wards: choices.wards,
            rock_levels: choices.rock_levels,
            greatest_fill_m: earth::levels::GREATEST_FILL_M,
        }
    }

    /// Changes the terms to answer the last misfit.
    fn give_way(&mut self, brief: &Brief, choices: &Choices, misfits: &[Misfit]) {
        let (least_m, most_m) = choices.across_m;
        let Some(&last) = misfits.last() else { return };
        if let Misfit::Cramped(_) = last {
            self.across_m = (self.across_m * 1.015).min(most_m - 0.5);
            return;
        }
        let setbacks = misfits.iter().filter(|misfit| !matches!(misfit, Misfit::Cramped(_))).count();
        let floor_m = if setbacks < 16 { least_m } else { (least_m * LEAST_SHARE).max(30.0) };
        self.across_m = (self.across_m * 0.95).max(floor_m);
        if last == Misfit::Steep && setbacks >= 4 {
            let free = brief.rock_levels.is_none() && matches!(brief.moat, None | Some(Moat::None));
            if free && usize::from(self.rock_levels) < self.wards {
                self.rock_levels = (self.wards as u8).min(MOST_ROCK_LEVELS);
            } else if setbacks >= 10 {
                self.greatest_fill_m *= 1.2;
            }
        }
        // A lower rock has shorter ramps, and leaves more room for the road at its foot.
        let roadless = misfits.iter().filter(|&&misfit| misfit == Misfit::NoRoad).count();
        if last == Misfit::NoRoad && roadless % 3 == 0 && brief.rock_levels.is_none() {
            self.rock_levels = self.rock_levels.saturating_sub(1);
        }
        if setbacks >= 12 && setbacks % 6 == 0 {
            self.drop_a_ward(brief);
        }
    }

    fn drop_a_ward(&mut self, brief: &Brief) {
        match (self.layout, self.wards) {
            (Layout::Chain | Layout::Rings, 3..) => self.wards -= 1,
            _ if brief.layout.is_some() => {}
            (Layout::Enclosed, _) => (self.layout, self.wards) = (Layout::Chain, 2),
            _ => (self.layout, self.wards) = (Layout::Single, 1),
        }
    }
}

fn run_steps(draft: &mut Draft, terms: &Terms, attempt: u32) -> Fit<()> {
    (draft.layout, draft.rock_levels) = (terms.layout, terms.rock_levels);
    draft.thrifty = attempt >= THRIFTY_FROM;
    let sketch = steps::wards::sketch(draft, terms.across_m, terms.wards)?;
    let outlines = steps::outline::fit(draft, sketch)?;
    steps::outline::adopt(draft, outlines, terms.greatest_fill_m)?;
    steps::gates::place(draft)?;
    steps::keep::place(draft)?;
    steps::towers::place(draft)?;
    steps::curtain::close(draft);
    earth::reshape(draft, None, earth::Keeping::default())?;
    steps::inside::fill(draft)?;
    steps::finish::add(draft)?;
    outside::settle(draft)?;
    earth::close_hairlines(draft);
    names::give(draft);
    Ok(())
}

pub fn castle(draft: Draft, terrain: Terrain) -> Castle {
    let (brief, choices) = (draft.brief, draft.choices);
    Castle {
        name: brief.name.clone(),
        seed: brief.seed.clone(),
        facts: Facts {
            wealth: choices.wealth,
            grand: choices.grand,
            seat: brief.seat,
            ruin: brief.ruin,
            town: brief.town,
            borough: brief.borough,
            layout: draft.layout,
            rock_levels: draft.rock_levels,
            moat: draft.moat,
            style: choices.style,
            spiral_stairs: choices.spiral_stairs,
            vaults: choices.vaults,
        },
        tradition: brief.tradition().source(brief.voice),
        look: brief.tradition().look(&brief.seed),
        terrain,
        scenery: None,
        wards: draft.wards,
        unbuilt: draft.unbuilt,
        roads: draft.roads,
        pieces: draft.pieces,
        parts: Vec::new(),
        drawn: draft.drawn,
    }
}

fn refusal(choices: &Choices, misfit: Misfit) -> Fault {
    let smaller = "ask for a lower wealth";
    let (why, remedy) = match misfit {
        Misfit::Cramped(what) => (format!("the ground leaves no room for {what}"), smaller),
        Misfit::Wet => ("there is too little dry land".to_owned(), smaller),
        Misfit::OffTheMap => ("too little of the ground is known".to_owned(), smaller),
        Misfit::Steep => ("the ground is too steep to level".to_owned(), "allow a rock, or ask for a lower wealth"),
        Misfit::NoRoad => ("no road can reach the gate".to_owned(), "choose another site"),
    };
    Fault::new(format!("no {} castle fits here: {why}", choices.wealth), remedy)
}
