//! Ploughed strips.

use escalade_castle::Castle;
use escalade_terrain::DVec2;

use crate::draw::shapes::ruled;
use crate::draw::{Canvas, Pen, Svg};

pub fn draw(svg: &mut Svg, canvas: &Canvas, castle: &Castle) {
    let mut layers = canvas.layers();
    for plot in
        castle.scenery().plots.iter().filter(|it| it.kind.is_field() && it.outline.bounds().meets(canvas.window))
    {
        let corners = plot.outline.points();
        layers.pen(Pen::Field(plot.kind)).polygon(corners);
        for (a, b) in ruled(corners, (corners[1] - corners[0]).normalize_or(DVec2::X), canvas.view.metres(5.0).max(0.9))
        {
            layers.pen(Pen::Furrow).segment(a, b);
        }
    }
    svg.layers(layers);
}
