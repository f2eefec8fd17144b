//! A siege's diary as a story, with what its commanders had in mind at each turning point.

use escalade_game::{Entry, Weight as Worth};

use super::moment::{Moment, Weight};
use crate::fight::subject::Subject;

/// Each moment has its day for its turn.
pub(crate) fn diary(subject: Subject<'_>) -> Vec<Moment> {
    let mut thoughts = ["Reckoning", "Judging", "Persuaded", "In the belief"].into_iter().cycle();
    let moment = |entry: Entry| {
        let weight = match entry.weight {
            Worth::Routine => return None,
            Worth::Notable => Weight::Notable,
            Worth::TurningPoint => Weight::Turning,
            Worth::Frame => Weight::Frame,
        };
        let words = match entry.chooser.filter(|_| !entry.why.is_empty()) {
            Some(leader) if entry.words.starts_with(&leader) => {
                format!("{} that {}, {}", thoughts.next()?, entry.why, entry.words)
            }
            Some(leader) => format!("{leader} reckons that {}. {}", entry.why, entry.words),
            None => entry.words,
        };
        Some(Moment { turn: entry.day, weight, words })
    };
    subject.record.diary().into_iter().filter_map(moment).collect()
}
