//! Why a plan cannot be built.

use std::fmt;

use escalade_base::Fault;
use escalade_terrain::{DVec2, Polygon};
use serde::Serialize;

use super::{Plan, PlanPiece, PlanWard};

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Problem {
    /// The ward or piece that is at fault. None if it is the plan as a whole.
    pub id: Option<String>,
    pub line: Option<usize>,
    pub cause: String,
    pub remedy: String,
    /// The ground that the piece would have covered.
    pub footprint: Option<Box<Polygon>>,
    /// The nearest place at which the piece would fit.
    pub fits: Option<DVec2>,
}

/// All that was found wrong, and never nothing.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Problems(pub Vec<Problem>);

impl Problem {
    /// Both are lower-case clauses with no full stop.
    pub fn new(cause: impl Into<String>, remedy: impl Into<String>) -> Problem {
        Problem { cause: cause.into(), remedy: remedy.into(), ..Problem::default() }
    }

    pub(super) fn of_piece(self, piece: &PlanPiece) -> Problem {
        Problem { id: piece.id.clone(), line: piece.line, ..self }
    }

    pub(super) fn of_ward(self, ward: &PlanWard) -> Problem {
        Problem { id: ward.id.clone(), line: ward.line, ..self }
    }

    pub(super) fn over(self, footprint: &Polygon) -> Problem {
        Problem { footprint: Some(footprint.clone().into()), ..self }
    }

    /// Lays it at the door of the ward or piece with this id.
    #[must_use]
    pub fn of(self, id: String, plan: &Plan) -> Problem {
        let pieces = plan.pieces.iter().map(|piece| (&piece.id, piece.line));
        let mut listed = pieces.chain(plan.wards.iter().map(|ward| (&ward.id, ward.line)));
        let line = listed.find(|(other, _)| other.as_ref() == Some(&id)).and_then(|(_, line)| line);
        Problem { id: Some(id), line, ..self }
    }

    fn place(&self) -> Option<String> {
        let (line, id) = (self.line.map(|line| format!("line {line}")), self.id.as_ref().map(|id| format!("`{id}`")));
        line.into_iter().chain(id).reduce(|line, id| format!("{line}, {id}"))
    }
}

impl Problems {
    /// Ok if there are none. They are put in the order of the file.
    pub fn check(mut problems: Vec<Problem>) -> Result<(), Problems> {
        problems.sort_by_key(|problem| problem.line);
        if problems.is_empty() { Ok(()) } else { Err(Problems(problems)) }
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Problems {
        Problems(vec![problem])
    }
}

impl From<Fault> for Problem {
    fn from(fault: Fault) -> Problem {
        let place = fault.place.map(|place| format!("{place}: ")).unwrap_or_default();
        Problem::new(place + &fault.cause, fault.remedy)
    }
}

impl From<Fault> for Problems {
    fn from(fault: Fault) -> Problems {
        Problem::from(fault).into()
    }
}

impl From<Problems> for Fault {
    fn from(Problems(problems): Problems) -> Fault {
        if let [only] = &problems[..] {
            return Fault { place: only.place(), ..Fault::new(&only.cause, &only.remedy) };
        }
        let lines: String = problems.iter().map(|problem| format!("\n  {problem}")).collect();
        Fault::new(format!("the plan has {} problems{lines}", problems.len()), "mend each of them")
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = self.place().map(|place| format!("{place}: ")).unwrap_or_default();
        write!(f, "{place}{}; {}", self.cause, self.remedy)
    }
}

/// A point as it would be typed in a plan.
pub(super) fn typed(point: DVec2) -> String {
    format!("[{}, {}]", super::cm(point.x), super::cm(point.y))
}
