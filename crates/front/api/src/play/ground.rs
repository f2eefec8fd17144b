//! What a fight is shown on: the plan and the model of its site before any damage.

use escalade_battle::Site;
use escalade_game::Record;
use escalade_reports::fight::view::Ground;
use escalade_scenery::Ambience;
use serde::Serialize;
use ts_rs::TS;

use crate::picture::{Extent, PlanPicture};

#[derive(Serialize, TS)]
pub struct SitePlan {
    picture: PlanPicture,
    castle: Option<Extent>,
    #[serde(flatten)]
    ground: Ground,
}

pub fn plan(record: &Record) -> SitePlan {
    const WIDEST: f64 = 2800.0;
    let site = &record.site;
    SitePlan {
        picture: PlanPicture::of(Ground::sheet(site, site.terrain().ground.bounds(), WIDEST)),
        castle: site.castle().map(|castle| castle.walled_bounds().into()),
        ground: Ground::of(record),
    }
}

pub fn model(record: &Record) -> Vec<u8> {
    let usual = Ambience::default();
    let ambience = record.lore.as_ref().map_or(usual, |lore| Ambience { livery: lore.arms.livery(), ..usual });
    match &record.site {
        Site::Castle(castle) => escalade_mesh::glb_on(castle, castle.terrain.ground.bounds(), ambience),
        Site::Ground(terrain) => escalade_mesh::glb_of_ground(terrain, &record.seed),
    }
}
