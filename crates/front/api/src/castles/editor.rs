//! What the editor asks: a plan as far as it can be built, the changes that need the planner, and the gallery.

use std::collections::BTreeMap;
use std::rc::Rc;

use escalade_base::{Fault, Result};
use escalade_castle::{BuildingUse, Castle, Piece};
use escalade_planner::plan::{GALLERY, Plan, Problem, Problems, is_listed, piece_id};
use escalade_terrain::{DVec2, Polygon};
use serde::{Deserialize, Serialize};
use strum::VariantNames;
use ts_rs::TS;

use crate::folio::Folio;
use crate::picture::PlanPicture;
use crate::spec::{CastleSpec, PlanSource};
use crate::{App, Call, Reply};

/// Leaving one piece out may show that another cannot stand without it.
const MOST_TRIMS: usize = 3;
/// A small ward has no room for what some rolls put in it.
const MOST_ROLLS: usize = 8;

/// A plan is sent as its file has it, and the page describes that format itself.
#[derive(Serialize, TS)]
struct PlanFile(#[ts(type = r#"import("../editor/plan").Plan"#)] Plan);

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Asked {
    castle: CastleSpec,
    /// The spec's `plan` is what is being drawn, and not a castle to make an `edit` of.
    new: bool,
}

#[derive(Serialize, TS)]
pub(super) struct Draft {
    /// What to make the next change to. All in it has an id, and all that was built its name.
    plan: PlanFile,
    /// The castle without what does not fit, with all that the planner chose. It is empty if nothing could be built.
    built: PlanFile,
    /// The ids that the castle had before any edit, which nothing new may take.
    taken: Vec<String>,
    #[ts(as = "BTreeMap<String, Vec<[f64; 2]>>")]
    footprints: BTreeMap<String, Polygon>,
    problems: Vec<Misfit>,
    picture: Option<PlanPicture>,
    uses: &'static [&'static str],
}

#[derive(Serialize, TS)]
struct Misfit {
    id: Option<String>,
    cause: String,
    remedy: String,
    #[ts(as = "Option<Vec<[f64; 2]>>")]
    footprint: Option<Polygon>,
    /// The nearest place that would do.
    #[ts(as = "Option<[f64; 2]>")]
    fits: Option<DVec2>,
}

#[derive(Serialize, TS)]
pub(super) struct Planned {
    plan: PlanFile,
}

/// A plan, and what it is to be built on.
struct Work {
    spec: CastleSpec,
    /// None for a castle that is drawn from nothing.
    original: Option<Rc<Folio>>,
    plan: Plan,
}

impl Work {
    fn of(app: &mut App, call: &Call) -> Result<Work> {
        let Asked { castle, new } = call.read()?;
        if new {
            let spec = castle.with_plan_read(&app.files())?;
            let Some(PlanSource::Given(plan) | PlanSource::Read(_, plan)) = spec.plan.clone() else {
                return Err(Fault::new("there is no plan to draw on", "start from one in the gallery").field("plan"));
            };
            return Ok(Work { spec, original: None, plan: plan.with_ids(None) });
        }
        let original = app.castle(&castle.unedited())?;
        let plan = match &castle.edit {
            Some(plan) if castle.names.is_empty() => Plan::clone(plan),
            // The new names become the plan's own.
            _ => Plan::of(&app.castle(&castle)?.castle),
        };
        Ok(Work { plan: with_locks(plan, castle.edit.as_deref()), spec: castle, original: Some(original) })
    }

    fn build(&self, app: &mut App, plan: &Plan) -> std::result::Result<Rc<Folio>, Problems> {
        match &self.original {
            Some(_) if self.spec.edit.is_none() && *plan == self.plan => Ok(app.castle(&self.spec)?),
            Some(original) => original.edit(plan).map(Rc::new),
            None => self.spec.commission(&mut app.files())?.build_plan(plan, &self.spec.seed()).map(Rc::new),
        }
    }

    /// The plan with all that was filled in, named and sited, so that the next change moves none of it.
    fn settled(&self, mut plan: Plan, castle: &Castle) -> Plan {
        let built = Plan::of(castle);
        if !plan.fill.is_empty() {
            let unlisted = built.pieces.iter().filter(|new| plan.pieces.iter().all(|own| own.id != new.id));
            plan.pieces.extend(unlisted.cloned().collect::<Vec<_>>());
            plan.fill.clear();
        }
        for piece in &mut plan.pieces {
            let Some(made) = built.pieces.iter().find(|other| other.id == piece.id) else { continue };
            piece.name = piece.name.take().or_else(|| made.name.clone());
            // Or a gatehouse would change its towers to match the next that is added.
            piece.shape = piece.shape.or(made.shape);
        }
        for ward in plan.wards.iter_mut().filter(|ward| ward.name.is_none()) {
            ward.name = built.wards.iter().find(|other| other.id == ward.id).and_then(|other| other.name.clone());
        }
        plan.site = plan.site.or(self.original.is_none().then_some(castle.terrain.ground.origin));
        plan
    }
}

fn with_locks(mut plan: Plan, earlier: Option<&Plan>) -> Plan {
    let locked = || earlier.into_iter().flat_map(|plan| &plan.pieces).filter(|piece| piece.locked);
    plan.pieces.iter_mut().for_each(|piece| piece.locked |= locked().any(|other| other.id == piece.id));
    plan
}

pub(super) fn draft(app: &mut App, call: &Call) -> Result<Reply> {
    let work = Work::of(app, call)?;
    let (mut trimmed, mut problems) = (work.plan.clone(), Vec::new());
    let mut attempt = work.build(app, &trimmed);
    for round in 0..MOST_TRIMS {
        let Err(Problems(found)) = &attempt else { break };
        let count = trimmed.pieces.len();
        trimmed.pieces.retain(|piece| found.iter().all(|problem| problem.id.is_none() || problem.id != piece.id));
        // A ward that fails only once its gate is left out is not at fault.
        let is_of_piece = |problem: &&Problem| work.plan.pieces.iter().any(|piece| piece.id == problem.id);
        problems.extend(found.iter().filter(|problem| round == 0 || is_of_piece(problem)).cloned());
        if trimmed.pieces.len() == count {
            break;
        }
        attempt = work.build(app, &trimmed);
    }
    let castle = attempt.as_ref().ok().map(|folio| &folio.castle);
    let pieces = castle.into_iter().flat_map(|castle| &castle.pieces).filter(|piece| is_listed(piece));
    let original = work.original.as_ref().map(|folio| Plan::of(&folio.castle)).unwrap_or_default();
    let taken = original.wards.into_iter().map(|ward| ward.id).chain(original.pieces.into_iter().map(|piece| piece.id));
    let misfit = |Problem { id, cause, remedy, footprint, fits, .. }| Misfit {
        id,
        cause,
        remedy,
        footprint: footprint.map(|it| *it),
        fits,
    };
    // It shows no secrets, whoever is looking.
    let options = escalade_map::Options { players: true, blank_margin: true, ..Default::default() };
    Reply::json(&Draft {
        plan: PlanFile(castle.map_or_else(|| work.plan.clone(), |castle| work.settled(work.plan.clone(), castle))),
        built: PlanFile(castle.map(measured).unwrap_or_default()),
        taken: taken.flatten().collect(),
        footprints: pieces.map(|piece| (piece_id(piece), piece.footprint.clone())).collect(),
        problems: problems.into_iter().map(misfit).collect(),
        picture: castle.map(|it| PlanPicture::cropped(&escalade_map::plan(it, &options), escalade_map::window(it))),
        uses: BuildingUse::VARIANTS,
    })
}

/// A castle's plan, with the measures that a plan may leave to follow from the walls.
fn measured(castle: &Castle) -> Plan {
    let mut plan = Plan::of(castle);
    for entry in &mut plan.pieces {
        let piece = castle.pieces.iter().find(|piece| entry.id == Some(piece_id(piece)));
        entry.height = entry.height.or(piece.map(|piece| piece.height_m));
    }
    for (entry, ward) in plan.wards.iter_mut().zip(&castle.wards) {
        let wall = castle.pieces.iter().find(|piece| piece.length().is_some() && piece.ward == Some(ward.id));
        let thickness_m = |wall: &Piece| wall.footprint.points()[1].distance(wall.footprint.points()[2]);
        entry.thickness = entry.thickness.or(wall.map(thickness_m));
    }
    plan
}

/// Keeps the wards and the locked pieces, and fills in the rest in another way.
pub(super) fn roll(app: &mut App, call: &Call) -> Result<Reply> {
    let work = Work::of(app, call)?;
    let mut rolled = work.plan.rolled();
    for _ in 0..MOST_ROLLS {
        if let Ok(folio) = work.build(app, &rolled) {
            return Reply::json(&Planned { plan: PlanFile(work.settled(rolled, &folio.castle)) });
        }
        rolled = rolled.rolled();
    }
    let remedy = "mend or unlock whatever is red, widen the ward, or place the pieces by hand";
    Err(Fault::new("no way was found to fill these walls round the locked pieces", remedy))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Adjusting {
    plan: Plan,
    adjust: Adjustment,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(super) enum Adjustment {
    /// Draws the piece with this id on to a wall or corner that it is near.
    Snap(String),
    /// Moves a corner, with what stands on its walls. Both are counted from 0.
    Corner {
        ward: usize,
        corner: usize,
        #[ts(as = "[f64; 2]")]
        to: DVec2,
    },
}

/// It builds nothing, so it can follow the pointer.
pub(super) fn adjust(_: &mut App, call: &Call) -> Result<Reply> {
    let Adjusting { mut plan, adjust } = call.read()?;
    match adjust {
        Adjustment::Snap(id) => {
            let place = plan.pieces.iter().position(|piece| piece.id.as_ref() == Some(&id));
            plan.snap(place.ok_or_else(|| Fault::new(format!("the plan has no `{id}`"), "choose one of its pieces"))?);
        }
        Adjustment::Corner { ward, corner, to } => plan.move_corner(ward, corner, to),
    }
    Reply::json(&Planned { plan: PlanFile(plan) })
}

#[derive(Serialize, TS)]
pub(super) struct Gallery {
    plans: Vec<Shipped>,
}

#[derive(Serialize, TS)]
struct Shipped {
    id: &'static str,
    title: &'static str,
    plan: PlanFile,
}

pub(super) fn gallery(_: &mut App, call: &Call) -> Result<Reply> {
    call.read::<Asked>()?;
    let plans = GALLERY.iter().map(|it| Shipped { id: it.id, title: it.title, plan: PlanFile(it.plan()) });
    Reply::json(&Gallery { plans: plans.collect() })
}
