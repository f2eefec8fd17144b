//! The headings of a roster's columns, and the fact that each gives.

use escalade_base::{Fault, Result};

use crate::word::alike;

/// Every column, in the order written, with the other headings that it may have.
const COLUMNS: &str = "name/unit/unit-name under/superior/reports-to hero \
    men/figures/heads/strength/count/number/quantity/qty/amount/models \
    times role chief/chiefs sub-chief/sub-chiefs commander/commanders sub-commander/sub-commanders soldier/soldiers \
    guard/guards musician/musicians messenger/messengers standard-bearer/standard-bearers people/nation \
    type/troops/troop-type weight quality mount weapon/weapons missile/missiles shield/shields wounds die \
    armour/armor/armour-rating ac/armour-class/armor-class hp/hit-points damage command size troll attacks move flight \
    climbing fear fearless wall-breaking shots area area.name area.range area.radius area.die area.uses area.fire heals \
    caltrops spikes stakes breastworks police expendable falls-back notes/note/comment/comments points";
/// Beside one of these, Strength is a d20 game's score too.
const SCORES: [&str; 10] =
    ["dexterity", "constitution", "intelligence", "wisdom", "charisma", "dex", "con", "int", "wis", "cha"];

pub(super) fn columns() -> impl Iterator<Item = &'static str> {
    COLUMNS.split_whitespace().filter_map(|headings| headings.split('/').next())
}

/// Whether a cell is this heading, whatever marks or remarks it has.
pub(super) fn is_headed(cell: &str, heading: &str) -> bool {
    alike(heading, cell.split('(').next().unwrap_or_default().trim().trim_matches(['"', '*', ':', '.', '#']))
}

fn column(cell: &str) -> Option<&'static str> {
    let headings = COLUMNS.split_whitespace().find(|headings| headings.split('/').any(|it| is_headed(cell, it)))?;
    headings.split('/').next()
}

pub(super) fn known_headings(cells: &[String]) -> usize {
    cells.iter().filter_map(|cell| column(cell)).count()
}

/// The fact that each column gives. A heading that is nearly one of ours is a slip; any other is the user's own.
pub(super) fn read(cells: &[String], place: &str, warnings: &mut Vec<String>) -> Result<Vec<Option<&'static str>>> {
    let counts_men = cells.iter().any(|cell| column(cell) == Some("men") && !is_headed(cell, "strength"));
    let has_scores = cells.iter().any(|cell| SCORES.iter().any(|score| is_headed(cell, score)));
    let read = |heading: &String| {
        let is_score = is_headed(heading, "strength") && (counts_men || has_scores);
        let (known, heading) = (column(heading).filter(|_| !is_score), heading.trim());
        if known.is_none() && !heading.is_empty() {
            let typed = heading.to_lowercase();
            let is_near = |name: &str| strsim::damerau_levenshtein(name, &typed) <= name.len() / 4;
            if columns().any(is_near) {
                return Err(Fault::unknown("column", heading, columns()).at(place));
            }
            warnings.push(format!("{place}: the column `{heading}` is not used"));
        }
        Ok(known.filter(|&name| name != "points"))
    };
    cells.iter().map(read).collect()
}
