//! Castles from plans: built or edited, and then walked to see that they are sound.

use escalade_castle::Castle;
use escalade_navgraph::{Flaw, flaws};
use escalade_planner::plan::{self, Plan, Problem, Problems, piece_id, ward_id};

use crate::folio::{Folio, checked_name};

impl Folio {
    /// The castle as a changed plan of it has it, on the same ground. What the change does not touch stays as it is.
    pub fn edit(&self, plan: &Plan) -> Result<Folio, Problems> {
        plan.name.as_deref().map(checked_name).transpose()?;
        let (old, castle) = (&self.castle, plan::edit(&self.castle, plan)?);
        let mut found = problems(&castle, plan);
        if !found.is_empty() {
            // What was wrong before is no reason to refuse an edit.
            let known = problems(old, plan);
            found.retain(|problem| {
                !known.iter().any(|known| (&known.id, &known.cause) == (&problem.id, &problem.cause))
            });
        }
        Problems::check(found)?;
        let lore = self.lore.carried_over(old, &castle, |id| plan::successor(old, &castle, id));
        Ok(Folio { castle, lore })
    }
}

/// Where men could walk in past shut gates, or could not get with them open.
pub(super) fn problems(castle: &Castle, plan: &Plan) -> Vec<Problem> {
    let flaws = flaws(castle);
    // What lies in a ward that cannot be reached need not be listed too.
    let is_cut_off = |ward| flaws.contains(&Flaw::CutOff(ward));
    let problem = |flaw: &Flaw| {
        let of_ward = |ward, cause, remedy| (ward_id(castle.ward(ward)), &castle.ward(ward).outline, cause, remedy);
        let (id, footprint, cause, remedy) = match *flaw {
            Flaw::Open(ward) => {
                let remedy = "close its wall, and let no door of a piece in it open on the field";
                of_ward(ward, "men can walk into it with its gates shut", remedy)
            }
            Flaw::CutOff(ward) => {
                let remedy = "leave a way 2.5 m wide from the road through each gate to the middle of its yard";
                of_ward(ward, "its yard cannot be reached", remedy)
            }
            Flaw::Unreached(piece) => {
                let piece = castle.piece(piece);
                let ward = castle.ward(piece.ward.filter(|&ward| !is_cut_off(ward))?);
                if plan::is_listed(piece) {
                    let remedy = "leave a way 2.5 m wide to its door, or to a stair up to its wall";
                    (piece_id(piece), &piece.footprint, "men cannot get into all of it", remedy)
                } else {
                    let remedy = "leave room for a stair against that wall, or for the door of a tower on it";
                    (ward_id(ward), &piece.footprint, "men cannot get on to part of its wall", remedy)
                }
            }
        };
        Some(Problem { footprint: Some(footprint.clone().into()), ..Problem::new(cause, remedy).of(id, plan) })
    };
    let mut problems: Vec<Problem> = Vec::new();
    for problem in flaws.iter().filter_map(problem) {
        if problems.iter().all(|other| (&other.id, &other.cause) != (&problem.id, &problem.cause)) {
            problems.push(problem);
        }
    }
    problems
}
