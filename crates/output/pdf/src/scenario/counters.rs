//! A counter to cut out for each unit.

use escalade_base::text::capitalised;
use escalade_reports::troops;
use escalade_rules::{Army, Rules, Unit};
use escalade_terrain::{DVec2, dvec2};

use crate::colour::{Colour, FAINT, INK, WHITE};
use crate::flow::Flow;
use crate::page::{HAIRLINE_MM, Mark, rectangle};
use crate::run::Style;

/// Two inches by one.
const SIZE_MM: DVec2 = dvec2(50.8, 25.4);
const FRONT_MM: f64 = 6.5;
const PADDING_MM: f64 = 2.0;

pub fn lay(flow: &mut Flow, rules: &Rules, army: &Army, colour: Colour) {
    let units = army.tree().into_iter().map(|(place, _)| counter(rules, &army.units[place], colour));
    flow.cells(units.collect(), SIZE_MM);
}

fn counter(rules: &Rules, unit: &Unit, colour: Colour) -> Vec<Mark> {
    let (troop, width) = (&unit.troop, SIZE_MM.x - 2.0 * PADDING_MM);
    let missile = troop.missile.map(|missile| format!(", {missile} {}″", rules.range(missile))).unwrap_or_default();
    let kind = capitalised(&format!("{}: {} {} {}{missile}", troop.name, troop.weight, troop.mount, troop.quality));
    let mut marks = vec![
        Mark::Fill { bounds: rectangle(DVec2::ZERO, dvec2(SIZE_MM.x, FRONT_MM)), colour },
        Style::points(10.5).bold().coloured(WHITE).fit(&unit.name, width).centred(dvec2(SIZE_MM.x, FRONT_MM) / 2.0),
        Style::points(8.0).italic().fit(&kind, width).centred(dvec2(SIZE_MM.x / 2.0, FRONT_MM + 3.2)),
        Mark::outline(rectangle(DVec2::ZERO, SIZE_MM), HAIRLINE_MM, INK),
    ];
    let fighters = rules.fighters(troop);
    let figures = [
        ("men", unit.heads().to_string()),
        ("die", troops::die(rules, &fighters)),
        ("AR", rules.armour(&fighters, 0).to_string()),
        ("move", format!("{}″", rules.move_allowance(troop))),
        ("morale", if troop.traits.fearless { "–".to_owned() } else { rules.morale(troop.quality).to_string() }),
    ];
    let step = width / figures.len() as f64;
    for (nth, (name, figure)) in figures.iter().enumerate() {
        let x = PADDING_MM + (nth as f64 + 0.5) * step;
        marks.push(Style::points(13.0).bold().fit(figure, step).centred(dvec2(x, SIZE_MM.y - 8.5)));
        marks.push(Style::points(7.0).coloured(FAINT).set(name).centred(dvec2(x, SIZE_MM.y - 3.8)));
    }
    marks
}
