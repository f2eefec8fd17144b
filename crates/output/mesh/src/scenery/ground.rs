//! The ground with its earthworks and roads, and the water on it.

use escalade_terrain::geometry::{Corners, mm};
use escalade_terrain::{Bounds, DVec2, Earthwork, EarthworkKind, Region};

use super::Setting;
use super::block::Block;
use super::plots::Patch;
use super::sheet::Sheet;
use crate::{Finish, Mesh};

pub struct Relief<'a> {
    setting: Setting<'a>,
    sheet: Sheet,
    /// The earthwork that each triangle lies on.
    works: Vec<Option<&'a Earthwork>>,
    roads: Vec<Region>,
    patches: &'a [Patch],
}

impl<'a> Relief<'a> {
    /// There are about `cells` along the longer side.
    pub fn new(setting: Setting<'a>, bounds: Bounds, cells: f64, patches: &'a [Patch]) -> Relief<'a> {
        let bands = setting.roads().iter().flat_map(|road| Region::band(&road.path, road.width_m, Corners::Round));
        let roads = Region::union(&bands.collect::<Vec<_>>());
        let terrain = setting.terrain;
        let waters = terrain.ground.waters.iter().map(|water| &water.shape);
        let regions = terrain.earthworks.iter().map(|earthwork| &earthwork.shape).chain(waters).chain(&roads);
        let regions = regions.chain(patches.iter().map(|patch| &patch.shape));
        let wells = setting.castle.map_or_else(Vec::new, super::cellars::wells);
        let cell_m = (bounds.size().max_element() / cells).max(2.0);
        let sheet = Sheet::new(bounds, cell_m, regions.flat_map(Region::rings).chain(&wells));
        let works = (0..sheet.triangles.len()).map(|triangle| terrain.earthwork_at(sheet.middle(triangle))).collect();
        Relief { setting, sheet, works, roads, patches }
    }

    /// The ground as a closed mesh, `least_m` thick where it is lowest.
    pub fn block(&self, least_m: f64) -> Mesh {
        self.closed(least_m, |triangle| self.bed(triangle))
    }

    /// The same, with the water as solid as the land. Having no colour to show them, roads are sunk by `relief_m`,
    /// and water by three times that.
    pub fn carved_block(&self, least_m: f64, relief_m: f64) -> Mesh {
        self.closed(least_m, |triangle| {
            let (bed, water) = (self.bed(triangle), self.water_levels(triangle));
            let is_road = self.roads.iter().any(|road| road.contains(self.sheet.middle(triangle)));
            match water {
                Some(water) => [0, 1, 2].map(|corner| bed[corner].max(water[corner]) - 3.0 * relief_m),
                None => bed.map(|height_m| if is_road { height_m - relief_m } else { height_m }),
            }
        })
    }

    fn closed(&self, least_m: f64, heights: impl Fn(usize) -> [f64; 3]) -> Mesh {
        let heights = (0..self.works.len()).map(|triangle| heights(triangle).map(mm)).collect();
        let finish = |upper, lower: Option<usize>| lower.map_or(Finish::Earth, |lower| self.face_finish(upper, lower));
        Block::over(&self.sheet, heights, least_m).mesh(|triangle| self.surface_finish(triangle), finish)
    }

    /// The surfaces of rivers, lakes and moats.
    pub fn water(&self) -> Mesh {
        let mut mesh = Mesh::default();
        for triangle in 0..self.works.len() {
            if let Some(levels) = self.water_levels(triangle) {
                let corners = self.corners(triangle);
                mesh.add_polygon(&[0, 1, 2].map(|i| corners[i].extend(levels[i])), Finish::Water);
            }
        }
        mesh
    }

    fn kind(&self, triangle: usize) -> Option<EarthworkKind> {
        self.works[triangle].map(|earthwork| earthwork.kind)
    }

    fn corners(&self, triangle: usize) -> [DVec2; 3] {
        self.sheet.triangles[triangle].map(|corner| self.sheet.points[corner])
    }

    fn bed(&self, triangle: usize) -> [f64; 3] {
        self.corners(triangle).map(|corner| self.setting.terrain.height_on(self.works[triangle], corner))
    }

    fn water_levels(&self, triangle: usize) -> Option<[f64; 3]> {
        match self.kind(triangle) {
            Some(EarthworkKind::WetDitch) => Some(self.bed(triangle).map(|bed_m| bed_m + Earthwork::WATER_DEPTH_M)),
            None | Some(EarthworkKind::Ford) => {
                self.setting.terrain.ground.water_at(self.sheet.middle(triangle)).map(|water| [water.level_m; 3])
            }
            Some(_) => None,
        }
    }

    fn face_finish(&self, upper: usize, lower: usize) -> Finish {
        match (self.kind(upper), self.kind(lower)) {
            (Some(EarthworkKind::Ramp | EarthworkKind::Bridge), _) => Finish::Rubble,
            (Some(EarthworkKind::Terrace | EarthworkKind::Path), _) | (_, Some(EarthworkKind::Terrace)) => Finish::Rock,
            (Some(EarthworkKind::Yard), _) if self.setting.castle.is_some_and(|it| it.facts.rock_levels > 0) => {
                Finish::Rock
            }
            (Some(EarthworkKind::Yard), _) => Finish::Rubble,
            _ => Finish::Earth,
        }
    }

    fn surface_finish(&self, triangle: usize) -> Finish {
        let middle = self.sheet.middle(triangle);
        match self.kind(triangle) {
            Some(EarthworkKind::WetDitch) => Finish::Earth,
            Some(EarthworkKind::DryDitch) => Finish::Ditch,
            Some(EarthworkKind::Ramp | EarthworkKind::Path | EarthworkKind::Ford) => Finish::Road,
            Some(EarthworkKind::Bridge) => Finish::Planks,
            _ => match self.patches.iter().find(|patch| patch.shape.contains(middle)).map(|patch| patch.finish) {
                Some(Finish::Cobbles) => Finish::Cobbles,
                _ if self.roads.iter().any(|road| road.contains(middle)) => Finish::Road,
                finish => finish.unwrap_or(Finish::Grass),
            },
        }
    }
}
