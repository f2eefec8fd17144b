//! One attack for each engagement, as table pace has it.

use escalade_navgraph::SpotId;
use escalade_rules::Rules;

use crate::{Battle, Blow};

impl Battle<'_> {
    /// Any of the `marks` can fall to it, the nearest first.
    pub(crate) fn as_one_volley(&self, blows: &mut Vec<Blow>, marks: &[SpotId]) {
        let field = &self.site.field;
        merge(blows, &self.site.rules);
        for blow in blows {
            let from = field.spot(blow.from).at;
            (blow.victims, blow.situation.target.figures) = (marks.into(), marks.len() as u32);
            blow.victims.sort_by_key(|&spot| crate::tenths(field.spot(spot).at.distance(from)));
        }
    }
}

/// Joins all of one unit's blows at one enemy. They strike as most of them would; on a tie, at the better edge.
pub fn merge(blows: &mut Vec<Blow>, rules: &Rules) {
    let mut apart = std::mem::take(blows);
    while let Some(pair) = apart.first().map(|blow| (blow.unit, blow.target)) {
        let mut alike: Vec<Blow> = apart.extract_if(.., |blow| (blow.unit, blow.target) == pair).collect();
        if alike.len() > 1 {
            let edge = |blow: &Blow| rules.attack(&blow.situation).ok().and_then(|attack| attack.edge);
            alike.sort_by_cached_key(|blow| std::cmp::Reverse((blow.situation.attacker.figures, edge(blow))));
        }
        blows.extend(alike.into_iter().reduce(|mut all, blow| {
            all.situation.attacker.figures += blow.situation.attacker.figures;
            for spot in blow.victims {
                if !all.victims.contains(&spot) {
                    all.victims.push(spot);
                }
            }
            all.situation.target.figures = all.victims.len() as u32;
            all
        }));
    }
}
