//! The slope of stone or turf at a wall's foot, hatched down its fall.

use escalade_castle::{Material, Talus};
use escalade_terrain::DVec2;

use super::Easel;
use crate::draw::{Pen, sunlight};

impl Easel<'_> {
    pub(super) fn talus(&mut self, talus: &Talus) {
        if self.cut_m < self.piece.base_m {
            return;
        }
        let (face, foot) = (&talus.line, talus.foot());
        let fill = if talus.material == Material::Earth { Pen::Turf } else { Pen::Stone };
        let pitch_m = self.canvas.view.metres(4.0).max(0.6);
        let layers = self.layers.at_height(self.piece.base_m + 0.25);
        for leg in 0..face.len() - 1 {
            let outline = [foot[leg], foot[leg + 1], face[leg + 1], face[leg]];
            layers.pen(fill).polygon(&outline);
            if sunlight((foot[leg] - face[leg]).normalize_or(DVec2::X)) < 0.0 {
                layers.pen(Pen::Shade).polygon(&outline);
            }
            let strokes = (face[leg].distance(face[leg + 1]) / pitch_m).ceil();
            for share in (0..strokes as u32).map(|stroke| (f64::from(stroke) + 0.5) / strokes) {
                layers
                    .pen(Pen::Joint)
                    .segment(face[leg].lerp(face[leg + 1], share), foot[leg].lerp(foot[leg + 1], share));
            }
            layers.pen(Pen::Joint).segment(foot[leg], foot[leg + 1]);
        }
    }
}
